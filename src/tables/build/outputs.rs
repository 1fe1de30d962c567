//! All that a build is to write and remove. Nothing touches the disk until all of it is known.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::Error;
use crate::platform::batch::Batch;
use crate::platform::files;
use crate::source::{Diagnostic, Report};

#[derive(Default)]
pub(crate) struct Outputs {
    pub(in crate::tables) files: Vec<(PathBuf, Vec<u8>)>,
    /// The position of each in `files`, by its [`identity`].
    positions: HashMap<String, usize>,
    stale: Vec<PathBuf>,
    pub(super) faults: Report,
}

/// How many files a build wrote, found right already, and removed.
#[derive(Default)]
pub(crate) struct Written {
    pub(crate) changed: usize,
    pub(crate) unchanged: usize,
    pub(crate) removed: usize,
}

/// Windows and macOS take names that differ only in case for one file.
fn identity(path: &Path) -> String {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    path.to_string_lossy().to_lowercase()
}

impl Outputs {
    pub(super) fn add(&mut self, path: PathBuf, bytes: Vec<u8>) {
        let position = *self.positions.entry(identity(&path)).or_insert(self.files.len());
        match self.files.get(position) {
            None => self.files.push((path, bytes)),
            Some((first, same)) if *first == path && *same == bytes => {}
            Some(_) => {
                let message = format!("two different files would be written to {}", path.display());
                let help = "give each target its own `path`, and each table a name that differs by \
                    more than its capitals";
                self.faults.add(Diagnostic::error("same-output", message).help(help));
            }
        }
    }

    /// Notes a file that an earlier build made.
    pub(super) fn remove_unless_added(&mut self, path: PathBuf) {
        self.stale.push(path);
    }

    /// Writes all or nothing. A file that is right already keeps its date, unless `is_full`.
    pub(crate) fn write(&self, is_full: bool) -> Result<Written, Error> {
        let (mut batch, mut written) = (Batch::default(), Written::default());
        for (path, bytes) in &self.files {
            if !is_full && files::holds(path, bytes).unwrap_or(false) {
                written.unchanged += 1;
            } else {
                batch.write(path, bytes)?;
                written.changed += 1;
            }
        }
        let is_stale = |path: &&PathBuf| !self.positions.contains_key(&identity(path));
        for path in self.stale.iter().filter(is_stale) {
            written.removed += usize::from(batch.remove(path));
        }
        batch.commit().map(|()| written)
    }
}
