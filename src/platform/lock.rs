//! Keeping two running copies of the program from using one file.

use std::fs::{self, File, TryLockError};
use std::path::Path;

/// A claim that lasts until it is dropped, or until the process ends in any way.
pub(crate) struct Lock {
    file: Option<File>,
}

impl Lock {
    /// Returns `None` if another holds the lock at `path`. Where the folder cannot have a lock, as
    /// on some network drives, the claim is granted.
    pub(crate) fn take(path: &Path) -> Option<Self> {
        let _ = path.parent().map(fs::create_dir_all);
        let file = File::options().append(true).create(true).open(path).ok();
        (!file.as_ref().is_some_and(is_held_elsewhere)).then(|| Self { file })
    }

    /// Whether another holds the lock at `path`. Asking makes no file.
    pub(crate) fn is_taken(path: &Path) -> bool {
        path.is_file() && Self::take(path).is_none()
    }
}

/// Closing the file is not enough, as a child process that is starting has a copy of it.
impl Drop for Lock {
    fn drop(&mut self) {
        let _ = self.file.as_ref().map(File::unlock);
    }
}

fn is_held_elsewhere(file: &File) -> bool {
    matches!(file.try_lock(), Err(TryLockError::WouldBlock))
}
