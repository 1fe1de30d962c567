//! The options that several commands share.

use std::path::{Path, PathBuf};

use clap::Args;
use glam::UVec2;

use crate::Error;
use crate::content::{LoadOptions, LoadedLevel, Mods, Ruleset, campaign};
use crate::level::cub::{Edition, Reading};
use crate::level::{check_field_of_view, check_picture_size};
use crate::platform::files;
use crate::rules::text::Language;
use crate::rules::{Campaign, Difficulty};

#[derive(Clone, Debug, Args)]
pub(super) struct GameData {
    /// Which built-in campaign; with a MAP, whose tables [default: classic, or that of --tables]
    #[arg(long, help_heading = "Game")]
    pub(super) campaign: Option<Campaign>,

    /// Use this folder's tables in place of the built-in ones; `cub3d tables export` makes one
    #[arg(long, value_name = "DIR", help_heading = "Game")]
    pub(super) tables: Option<PathBuf>,

    /// Lay this folder or zip of pictures, sounds, tables and maps over the game's; the later wins
    #[arg(long = "mod", value_name = "PATH", help_heading = "Game")]
    pub(super) mods: Vec<PathBuf>,
}

impl GameData {
    /// Returns these options with a mod that was named in place of a level. It goes under the others,
    /// so that a translation, say, can be laid over it.
    pub(super) fn over_mod(&self, path: Option<&Path>) -> Self {
        let mods = path.map(Path::to_owned).into_iter().chain(self.mods.iter().cloned());
        Self { mods: mods.collect(), ..self.clone() }
    }

    /// `scripted` is the campaign that a script asks for, over which the flag wins.
    pub(super) fn read(
        &self,
        scripted: Option<Campaign>,
        difficulty: Difficulty,
        language: Option<Language>,
    ) -> Result<Ruleset, Error> {
        Ruleset::of_campaign(
            self.campaign.or(scripted),
            self.tables.as_deref(),
            &Mods::read(&self.mods)?,
            difficulty,
            language,
        )
    }

    /// Reads the tables at the default difficulty and language, for a command that needs only ids.
    pub(super) fn read_default(&self) -> Result<Ruleset, Error> {
        self.read(None, Difficulty::default(), Some(Language::default()))
    }
}

#[derive(Clone, Copy, Debug, Args)]
pub(super) struct Loading {
    /// Accept only that edition of the subject: 2020 (if no year is given) or 2021.
    /// In a stage, warnings become errors
    #[arg(long, value_name = "YEAR", num_args = 0..=1, require_equals = true, default_missing_value = "2020", value_parser = edition)]
    pub(super) strict: Option<Edition>,

    /// Open another project's bonus scene by guessing, with a warning for each guess. It shows
    /// their map, and not their game
    #[arg(long, conflicts_with = "strict")]
    lenient: bool,

    /// Use built-in textures, and do not open the scene's own
    #[arg(long)]
    pub(super) default_textures: bool,
}

impl Loading {
    pub(super) fn options(self, ruleset: Ruleset) -> LoadOptions {
        let loose = if self.lenient { Reading::Lenient } else { Reading::Default };
        let reading = self.strict.map_or(loose, Reading::Strict);
        LoadOptions { ruleset, reading, default_textures: self.default_textures, is_check: false }
    }

    /// Loads `map`, or without one the built-in campaign.
    pub(super) fn load(self, map: Option<&Path>, ruleset: Ruleset) -> Result<LoadedLevel, Error> {
        match map {
            Some(map) => LoadedLevel::open(map, self.options(ruleset)),
            None => campaign::open(self.options(ruleset)),
        }
    }
}

/// The level that a command means by `map`: itself, or else a mod's of that name. For a mod, which
/// `ruleset` must have, it is the mod's own start, and `None` for the campaign.
pub(super) fn level_of(map: &Path, is_mod: bool, ruleset: &Ruleset) -> Option<PathBuf> {
    let mods = ruleset.store.mods();
    match is_mod {
        true => mods.all().iter().find(|it| it.path == map)?.start(),
        false => mods.level(map).filter(|_| !files::exists(map)).or(Some(map.to_owned())),
    }
}

/// The name of the built-in stage that `--stage` asks for.
pub(super) fn stage_name(number: u32, options: &LoadOptions) -> Result<PathBuf, Error> {
    campaign::stage_name(number, options).ok_or_else(|| {
        let name = options.ruleset.campaign().name();
        Error::argument(format!("the campaign `{name}` has no stage {number}"))
    })
}

fn edition(text: &str) -> Result<Edition, &'static str> {
    match text {
        "2020" => Ok(Edition::Of2020),
        "2021" => Ok(Edition::Of2021),
        _ => Err("the editions are 2020 and 2021"),
    }
}

pub(super) fn size(text: &str) -> Result<UVec2, String> {
    let side = |digits: &str| {
        let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then(|| digits.parse().unwrap_or(u32::MAX))
    };
    let size = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    check_picture_size(size.ok_or("a size is WIDTHxHEIGHT, such as 1920x1080")?)
}

pub(super) fn field_of_view(text: &str) -> Result<f64, &'static str> {
    check_field_of_view(text.parse().unwrap_or(f64::NAN))
}
