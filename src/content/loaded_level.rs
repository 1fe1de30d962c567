//! From a path to a playable level with its textures.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::pictures::{TextureSearch, relief_paths};
use super::{Ruleset, campaign, level_text, level_textures, tiled, trims};
use crate::Error;
use crate::level::cub::{self, Reading, assume};
use crate::level::{Draft, Level, TextureOrigin, stage};
use crate::platform::{files, inputs};
use crate::scene::Texture;
use crate::source::{Diagnostic, Report, Source};

#[derive(Clone, Debug, Default)]
pub(crate) struct LoadOptions {
    pub(crate) ruleset: Ruleset,
    /// How a scene is read. For a stage, any strict reading just means that warnings are errors.
    pub(crate) reading: Reading,
    /// Use built-in textures, and do not open the level's own.
    pub(crate) default_textures: bool,
    /// The level is loaded for a verdict, and not to be played.
    pub(crate) is_check: bool,
}

/// A valid level and its decoded textures.
#[derive(Clone, Debug)]
pub(crate) struct LoadedLevel {
    pub(crate) level: Arc<Level>,
    /// The textures, in the order in which the level lists them.
    pub(crate) textures: Arc<[Arc<Texture>]>,
    pub(crate) warnings: Report,
    /// The level's file, or `None` for a level that is built into the program.
    pub(crate) path: Option<PathBuf>,
    pub(crate) options: LoadOptions,
}

impl LoadedLevel {
    /// Loads a level file, or the first stage of a folder of them.
    pub(crate) fn open(path: &Path, options: LoadOptions) -> Result<Self, Error> {
        if files::is_folder(path) {
            campaign::open_folder(path, options)
        } else {
            Self::from_file(path, options)
        }
    }

    pub(crate) fn from_file(path: &Path, options: LoadOptions) -> Result<Self, Error> {
        let mut report = Report::default();
        let draft = read_draft(path, &options, &mut report);
        Self::finish(draft, Some(path), options.clone(), report).map_err(|mut error| {
            suggest_lenient(path, &options, &mut error.report);
            error
        })
    }

    /// Loads a scene that is built into the program.
    pub(crate) fn from_text(name: &str, text: &str) -> Result<Self, Error> {
        Self::from_bytes(name, text.as_bytes(), LoadOptions::default())
    }

    /// Loads a scene if `name` ends in `.cub`, and otherwise a stage.
    pub(crate) fn from_bytes(
        name: &str,
        bytes: &[u8],
        options: LoadOptions,
    ) -> Result<Self, Error> {
        let mut report = Report::default();
        let draft = draft_from_bytes(name, bytes, &options, &mut report);
        Self::finish(draft, None, options, report)
    }

    /// The tables' warnings and the level's own.
    pub(crate) fn all_warnings(&self) -> Report {
        let mut all = self.options.ruleset.all_warnings();
        all.merge(self.warnings.clone());
        all
    }

    /// Whether it is a stage of the built-in campaign.
    pub(crate) fn is_campaign(&self) -> bool {
        self.path.is_none() && self.level.number.is_some()
    }

    pub(super) fn finish(
        mut draft: Draft,
        path: Option<&Path>,
        options: LoadOptions,
        mut report: Report,
    ) -> Result<Self, Error> {
        // A stage that opened in a release still has to, even if it turns out that it cannot be
        // won.
        if draft.was_once_accepted && !options.is_check && options.reading.strict().is_none() {
            report.forgive("unreachable");
        }
        // Textures are loaded even after other errors, so that one run reports them all.
        let location = path.unwrap_or(Path::new(""));
        trims::add(&mut draft.level, location, &options);
        let mut textures = level_textures::load(&draft.level, location, &options, &mut report);
        match campaign::find_next_scene(&draft.level, location) {
            Err(fault) if options.reading == Reading::Lenient => {
                let place = draft.level.next.take().map(|(_, place)| place);
                assume(&mut report, format!("{}, so this line is ignored", fault.message), place);
            }
            found => drop(report.keep(found)),
        }
        if report.has_errors() {
            return Err(Error::file(report));
        }
        trims::mark_bands(&draft.level, &mut textures);
        Ok(Self {
            level: Arc::new(draft.level),
            textures: textures.into(),
            warnings: report,
            path: path.map(Path::to_owned),
            options,
        })
    }
}

/// Ends the report on a refused scene with a word about `--lenient`, if that would open it.
pub(crate) fn suggest_lenient(path: &Path, options: &LoadOptions, report: &mut Report) {
    // No guess lifts a limit, and input past one has to be refused quickly.
    let is_past_limit = |it: &&Diagnostic| matches!(it.code, "too-many" | "map-too-large");
    let is_worth_trying = options.reading == Reading::Default
        && cub::has_extension(path)
        && !report.diagnostics().iter().any(is_past_limit);
    let lenient = LoadOptions { reading: Reading::Lenient, ..options.clone() };
    if is_worth_trying && LoadedLevel::from_file(path, lenient).is_ok() {
        report.end_with("help: `--lenient` opens this scene, by guessing at what it does not know");
    }
}

/// Looks at the start of a file, and returns `Some` if it is a stage.
pub(crate) fn stage_heading(path: &Path) -> Option<stage::Heading> {
    const START_BYTES: u64 = 64 << 10;
    if tiled::is_world(path) {
        let heading = || stage::heading(tiled::read(path).ok().as_ref(), true);
        return tiled::is_level(path).then(heading).flatten();
    }
    stage::recognise(path, || files::read_start(path, START_BYTES).ok())
}

/// Whether a file that is met in a folder is a scene or a stage.
pub(crate) fn is_level(path: &Path) -> bool {
    cub::has_extension(path) || tiled::is_level(path) || stage_heading(path).is_some()
}

/// Parses a level file as far as it goes, without opening its textures.
pub(crate) fn read_draft(path: &Path, options: &LoadOptions, report: &mut Report) -> Draft {
    let (source, is_stage) = level_text::read(path, report).unzip();
    let draft = parse(source, is_stage.unwrap_or(false), options, report);
    // The textures are the level's even for a command that never opens them.
    let search = TextureSearch::for_scene(path);
    for (texture, _) in &draft.level.textures.list {
        if let TextureOrigin::File(written) = &texture.origin
            && let Some(file) = level_textures::find_file(written, &search, options.reading)
        {
            inputs::add(&file);
            relief_paths(&file).iter().for_each(|map| inputs::add(map));
        }
    }
    draft
}

pub(super) fn draft_from_bytes(
    name: &str,
    bytes: &[u8],
    options: &LoadOptions,
    report: &mut Report,
) -> Draft {
    let source = Source::decode(Path::new(name), bytes.into(), report);
    parse(source, !cub::has_extension(Path::new(name)), options, report)
}

fn parse(
    source: Option<Arc<Source>>,
    is_stage: bool,
    options: &LoadOptions,
    report: &mut Report,
) -> Draft {
    let (reading, vocabulary) = (options.reading, &options.ruleset.vocabulary);
    match source {
        Some(source) if is_stage => {
            stage::parse(&source, reading.strict().is_some(), vocabulary, report)
        }
        Some(source) => cub::parse(&source, reading, vocabulary, report),
        None => Draft::default(),
    }
}
