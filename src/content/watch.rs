//! Noticing that a level's files, the tables or a mod have been saved, and loading them again.

use std::path::{Path, PathBuf};

use super::pictures::{TextureSearch, relief_paths};
use super::{LoadOptions, LoadedLevel, campaign, read_draft, tiled, trims};
use crate::Error;
use crate::level::{Level, TextureOrigin};
use crate::platform::changes::Changes;
use crate::platform::folders;
use crate::source::Report;

pub(crate) struct Watcher {
    /// The level as it was when watching began.
    loaded: LoadedLevel,
    /// The level's file, and every path where one of its textures or their relief could appear.
    level_files: Vec<PathBuf>,
    changes: Changes,
}

impl Watcher {
    /// Begins watching. Returns `None` if neither the level nor the tables come from a file.
    pub(crate) fn new(loaded: &LoadedLevel) -> Option<Self> {
        (loaded.path.is_some() || loaded.options.ruleset.is_users()).then(|| {
            let level_files: Vec<_> =
                file_of(loaded).iter().flat_map(|path| level_files(&loaded.level, path)).collect();
            let changes = Changes::from_now(with_tables(&level_files, loaded));
            Self { loaded: loaded.clone(), level_files, changes }
        })
    }

    /// Whether `loaded` is the watched level, at the same difficulty and in the same language.
    pub(crate) fn watches(&self, loaded: &LoadedLevel) -> bool {
        let identity = |loaded: &LoadedLevel| {
            let rules = &loaded.options.ruleset.rules;
            let stage = (loaded.options.ruleset.campaign(), loaded.level.number);
            (loaded.is_campaign().then_some(stage), rules.difficulty, rules.language)
        };
        loaded.path == self.loaded.path && identity(loaded) == identity(&self.loaded)
    }

    /// Loads the level once its files have changed and then stayed the same between two calls.
    pub(crate) fn poll(&mut self) -> Option<Result<LoadedLevel, Error>> {
        self.changes.have_settled(with_tables(&self.level_files, &self.loaded)).then(|| self.load())
    }

    fn load(&mut self) -> Result<LoadedLevel, Error> {
        let ruleset = self.loaded.options.ruleset.reopen()?;
        let options = LoadOptions { ruleset, ..self.loaded.options };
        // A mod can have gained or lost this stage of the campaign.
        let Some(path) = &file_of(&LoadedLevel { options: options.clone(), ..self.loaded.clone() })
        else {
            return campaign::stage(self.loaded.level.number.unwrap_or(1), options);
        };
        let mut report = Report::default();
        let draft = read_draft(path, &options, &mut report);
        // The files are noted before they are read, so that a save during loading is noticed next time.
        self.level_files = level_files(&draft.level, path);
        self.changes.follow(with_tables(&self.level_files, &self.loaded));
        let loaded = LoadedLevel::finish(draft, Some(path), options, report)?;
        Ok(LoadedLevel { path: self.loaded.path.clone(), ..loaded })
    }
}

/// The level's file, which for a stage of the campaign is a mod's.
fn file_of(loaded: &LoadedLevel) -> Option<PathBuf> {
    let in_mod = || loaded.options.ruleset.store.stage(loaded.level.number?)?.path.clone();
    loaded.path.clone().or_else(in_mod)
}

fn level_files(level: &Level, path: &Path) -> Vec<PathBuf> {
    let search = TextureSearch::for_scene(path);
    let candidates = level.textures.list.iter().flat_map(|(texture, _)| match &texture.origin {
        TextureOrigin::File(written) => {
            let relief = search.find(Path::new(written)).map(|file| relief_paths(&file));
            [search.candidates(Path::new(written)), relief.unwrap_or_default()].concat()
        }
        TextureOrigin::Builtin(_) => Vec::new(),
    });
    std::iter::once(path.to_owned())
        .chain(tiled::files_of(path))
        .chain(candidates)
        .chain(trims::files_to_watch(level, &search))
        .collect()
}

/// Adds the files of the tables and the mods to `level_files`. Their folders are listed anew each
/// time, since a file can be added to them.
fn with_tables(level_files: &[PathBuf], loaded: &LoadedLevel) -> Vec<PathBuf> {
    let folder = loaded.options.ruleset.folder();
    let is_source = |path: &PathBuf| {
        let is_named = |wanted: &&str| {
            path.extension().is_some_and(|found| found.eq_ignore_ascii_case(wanted))
        };
        ["tsv", "csv", "tbs", "xlsx", "toml"].iter().any(is_named)
    };
    let entries = folder.into_iter().flat_map(folders::walk).flatten();
    let tables = entries.map(|entry| entry.into_path()).filter(is_source);
    let mods = loaded.options.ruleset.store.mods().files_to_watch();
    level_files.iter().cloned().chain(tables).chain(mods).collect()
}
