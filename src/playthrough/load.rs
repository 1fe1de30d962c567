//! From a path to a playable level with its textures.

use std::path::Path;
use std::sync::Arc;

use image::RgbaImage;

use super::textures;
use crate::Error;
use crate::level::cub::{self, Edition};
use crate::level::{Draft, Level};
use crate::source::{Diagnostic, Report, Source};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LoadOptions {
    pub(crate) strict: Option<Edition>,
    /// Use built-in textures, and do not open the level's own.
    pub(crate) default_textures: bool,
}

/// A valid level and its decoded textures.
#[derive(Clone, Debug)]
pub(crate) struct Loaded {
    pub(crate) level: Arc<Level>,
    /// In the order of [`Level::textures`].
    pub(crate) textures: Arc<[Arc<RgbaImage>]>,
    pub(crate) warnings: Report,
}

impl Loaded {
    pub(crate) fn from_file(path: &Path, options: LoadOptions) -> Result<Self, Error> {
        let mut report = Report::default();
        let draft = read_draft(path, options.strict, &mut report);
        Self::finish(draft, path, options, report)
    }

    /// A scene that is part of the program.
    pub(crate) fn from_text(name: &str, text: &str) -> Result<Self, Error> {
        let mut report = Report::default();
        let source = Source::decode(Path::new(name), text.into(), &mut report);
        let draft = source.map(|source| cub::parse(&source, None, &mut report));
        Self::finish(draft.unwrap_or_default(), Path::new(name), LoadOptions::default(), report)
    }

    /// What `cub3d` plays when it is given no map.
    pub(crate) fn builtin() -> Result<Self, Error> {
        Self::from_text("maze.cub", include_str!("../../maps/maze.cub"))
    }

    fn finish(
        draft: Draft,
        path: &Path,
        options: LoadOptions,
        mut report: Report,
    ) -> Result<Self, Error> {
        // Even after other errors, so that one run reports them all.
        let textures =
            textures::load(&draft.level.textures, path, options.default_textures, &mut report);
        if report.has_errors() {
            return Err(Error::file(report));
        }
        Ok(Self { level: Arc::new(draft.level), textures: textures.into(), warnings: report })
    }
}

/// Parses a level file as far as it goes, without opening its textures.
pub(crate) fn read_draft(path: &Path, strict: Option<Edition>, report: &mut Report) -> Draft {
    if path.is_file() && !cub::has_extension(path) {
        let fault = Diagnostic::error("bad-name", format!("{} is not a scene", path.display()));
        report.add(fault.help("a scene's name ends in `.cub`"));
        return Draft::default();
    }
    Source::read(path, report).map(|source| cub::parse(&source, strict, report)).unwrap_or_default()
}
