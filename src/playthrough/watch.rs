//! Noticing that a level's files have been saved, and loading them again.
//!
//! It polls, which costs a few `stat` calls and works however an editor saves, on any file system.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::{LoadOptions, Loaded, read_draft};
use crate::Error;
use crate::assets::TextureSearch;
use crate::level::{Level, TextureOrigin};
use crate::source::Report;

/// When a file was last changed and how long it is, if it exists.
type Stamp = Option<(SystemTime, u64)>;

pub(crate) struct Watcher {
    level: PathBuf,
    options: LoadOptions,
    /// The level's file, and every path where one of its textures is or could appear.
    files: Vec<(PathBuf, Stamp)>,
    /// A change has been seen, and is waiting for the files to be still.
    is_pending: bool,
}

impl Watcher {
    /// `None` for a level that has no file.
    pub(crate) fn new(loaded: &Loaded) -> Option<Self> {
        let path = loaded.path.clone()?;
        let files = std::iter::once(path.clone())
            .chain(texture_paths(&loaded.level, &path))
            .map(stamped)
            .collect();
        Some(Self { level: path, options: loaded.options, files, is_pending: false })
    }

    pub(crate) fn watches(&self, loaded: &Loaded) -> bool {
        loaded.path.as_ref() == Some(&self.level)
    }

    /// Loads the level once its files have changed and then stayed the same between two calls.
    pub(crate) fn poll(&mut self) -> Option<Result<Loaded, Error>> {
        let current: Vec<_> = self.files.iter().map(|(path, _)| stamped(path.clone())).collect();
        if current != self.files {
            (self.files, self.is_pending) = (current, true);
            return None;
        }
        std::mem::take(&mut self.is_pending).then(|| self.load())
    }

    fn load(&mut self) -> Result<Loaded, Error> {
        let mut report = Report::default();
        let draft = read_draft(&self.level, self.options.strict, &mut report);
        // Stamped before they are read, so that a save during loading is noticed next time.
        self.files.truncate(1);
        self.files.extend(texture_paths(&draft.level, &self.level).into_iter().map(stamped));
        Loaded::finish(draft, Some(&self.level), self.options, report)
    }
}

fn texture_paths(level: &Level, path: &Path) -> Vec<PathBuf> {
    let search = TextureSearch::for_scene(path);
    let candidates = level.textures.list.iter().flat_map(|(texture, _)| match &texture.origin {
        TextureOrigin::File(written) => search.candidates(Path::new(written)),
        TextureOrigin::Builtin(_) => Vec::new(),
    });
    candidates.collect()
}

fn stamped(path: PathBuf) -> (PathBuf, Stamp) {
    let stamp = fs::metadata(&path)
        .ok()
        .and_then(|metadata| Some((metadata.modified().ok()?, metadata.len())));
    (path, stamp)
}
