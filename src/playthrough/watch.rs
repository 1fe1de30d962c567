//! Noticing that a level's files or the tables have been saved, and loading them again.
//!
//! It polls, which costs a few `stat` calls and works however an editor saves, on any file system.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use walkdir::WalkDir;

use super::{LoadOptions, Loaded, Ruleset, campaign, read_draft};
use crate::Error;
use crate::assets::TextureSearch;
use crate::level::{Level, TextureOrigin};
use crate::rules::RuleBook;
use crate::source::Report;

/// A file, with when it was last changed and how long it is, if it exists.
type Stamp = (PathBuf, Option<(SystemTime, u64)>);

pub(crate) struct Watcher {
    /// The last version that loaded.
    loaded: Loaded,
    /// The level's file, and every path where one of its textures is or could appear.
    level_files: Vec<Stamp>,
    table_files: Vec<Stamp>,
    /// A change has been seen, and is waiting for the files to be still.
    is_pending: bool,
}

impl Watcher {
    /// `None` if neither the level nor the tables have a file.
    pub(crate) fn new(loaded: &Loaded) -> Option<Self> {
        let tables = loaded.options.ruleset.book.folder.as_deref();
        (loaded.path.is_some() || tables.is_some()).then(|| Self {
            level_files: loaded
                .path
                .iter()
                .flat_map(|path| level_files(&loaded.level, path))
                .collect(),
            table_files: table_files(tables),
            loaded: loaded.clone(),
            is_pending: false,
        })
    }

    /// Whether it is the same stage, at the same difficulty and in the same language.
    pub(crate) fn watches(&self, loaded: &Loaded) -> bool {
        let identity = |loaded: &Loaded| {
            let rules = &loaded.options.ruleset.rules;
            (loaded.is_campaign().then_some(loaded.level.number), rules.difficulty, rules.language)
        };
        loaded.path == self.loaded.path && identity(loaded) == identity(&self.loaded)
    }

    /// Loads the level once its files have changed and then stayed the same between two calls.
    pub(crate) fn poll(&mut self) -> Option<Result<Loaded, Error>> {
        let level: Vec<_> =
            self.level_files.iter().map(|(path, _)| stamped(path.clone())).collect();
        let tables = table_files(self.loaded.options.ruleset.book.folder.as_deref());
        if level != self.level_files || tables != self.table_files {
            (self.level_files, self.table_files, self.is_pending) = (level, tables, true);
            return None;
        }
        std::mem::take(&mut self.is_pending).then(|| self.load())
    }

    fn load(&mut self) -> Result<Loaded, Error> {
        let Ruleset { book, rules, .. } = &self.loaded.options.ruleset;
        let ruleset = Ruleset::read(
            RuleBook::open(book.folder.as_deref())?,
            rules.difficulty,
            rules.language,
        )?;
        let options = LoadOptions { ruleset, ..self.loaded.options };
        let Some(path) = &self.loaded.path else {
            return campaign::builtin(self.loaded.level.number.unwrap_or(1), options);
        };
        let mut report = Report::default();
        let draft = read_draft(path, &options, &mut report);
        // Stamped before they are read, so that a save during loading is noticed next time.
        self.level_files.splice(1.., level_files(&draft.level, path).into_iter().skip(1));
        Loaded::finish(draft, Some(path), options, report)
    }
}

fn level_files(level: &Level, path: &Path) -> Vec<Stamp> {
    let search = TextureSearch::for_scene(path);
    let candidates = level.textures.list.iter().flat_map(|(texture, _)| match &texture.origin {
        TextureOrigin::File(written) => search.candidates(Path::new(written)),
        TextureOrigin::Builtin(_) => Vec::new(),
    });
    std::iter::once(path.to_owned()).chain(candidates).map(stamped).collect()
}

/// The folder is listed anew each time, since a sheet can be added to it.
fn table_files(folder: Option<&Path>) -> Vec<Stamp> {
    let is_source = |path: &PathBuf| {
        let is_named = |wanted: &&str| {
            path.extension().is_some_and(|found| found.eq_ignore_ascii_case(wanted))
        };
        ["tsv", "tbs", "xlsx", "toml"].iter().any(is_named)
    };
    let entries =
        folder.into_iter().flat_map(|folder| WalkDir::new(folder).sort_by_file_name()).flatten();
    entries.map(|entry| entry.into_path()).filter(is_source).map(stamped).collect()
}

fn stamped(path: PathBuf) -> Stamp {
    let stamp = fs::metadata(&path)
        .ok()
        .and_then(|metadata| Some((metadata.modified().ok()?, metadata.len())));
    (path, stamp)
}
