//! The files that this process has read, so that it never writes over one of them.
//!
//! Reading notes a file here, and writing asks. A command therefore needs no list of its own
//! inputs, which it could not have in advance: a scene names textures, and further scenes.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

fn canonical_paths() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    static PATHS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    PATHS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Notes a file as an input. Call it for one that belongs to the job although it is never opened.
pub(crate) fn add(path: &Path) {
    if let Ok(path) = fs::canonicalize(path) {
        canonical_paths().insert(path);
    }
}

/// Whether the path leads to an input, by whatever links.
pub(super) fn contains(path: &Path) -> bool {
    fs::canonicalize(path).is_ok_and(|path| canonical_paths().contains(&path))
}
