//! Noticing that files have been saved.
//!
//! It polls, which costs a few `stat` calls and works however an editor saves, on any file system.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::SystemTime;

/// A file, with when it was last changed and how long it is, if it exists.
type Stamp = (PathBuf, Option<(SystemTime, u64)>);

pub(crate) struct Changes {
    seen: Vec<Stamp>,
    /// A change has been seen, and is waiting for the files to be still.
    is_pending: bool,
}

impl Changes {
    pub(crate) fn from_now(paths: Vec<PathBuf>) -> Self {
        Self { seen: stamps(paths), is_pending: false }
    }

    /// Whether the files have changed, and then stayed the same between two calls.
    pub(crate) fn have_settled(&mut self, paths: Vec<PathBuf>) -> bool {
        let now = stamps(paths);
        let has_changed = now != self.seen;
        self.seen = now;
        std::mem::replace(&mut self.is_pending, has_changed) && !has_changed
    }

    /// Watches these from now on. A change since the last call to one that it knew still counts.
    pub(crate) fn follow(&mut self, paths: Vec<PathBuf>) {
        let known: HashMap<_, _> = self.seen.drain(..).collect();
        self.seen = stamps(paths);
        for (path, facts) in &mut self.seen {
            *facts = known.get(path).copied().unwrap_or(*facts);
        }
    }
}

fn stamps(paths: Vec<PathBuf>) -> Vec<Stamp> {
    let stamp = |path: PathBuf| {
        let facts = path.metadata().ok().and_then(|file| Some((file.modified().ok()?, file.len())));
        (path, facts)
    };
    paths.into_iter().map(stamp).collect()
}
