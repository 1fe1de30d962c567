//! Changing several files so that a failure leaves every one as it was.

use std::path::{Path, PathBuf};
use std::{fs, io};

use tempfile::TempPath;

use super::inputs;
use super::output::{OutputFile, cannot_write};
use crate::Error;

/// New contents wait beside their targets until [`Batch::commit`]. Dropping it undoes all.
#[derive(Default)]
pub(crate) struct Batch {
    /// Each target with its new contents, or with `None` if it is to go.
    changes: Vec<(PathBuf, Option<TempPath>)>,
    /// The folders that were made for the targets, outermost first.
    new_folders: Vec<PathBuf>,
}

impl Batch {
    pub(crate) fn write(&mut self, path: &Path, bytes: &[u8]) -> Result<(), Error> {
        let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
        let missing: Vec<_> = path.ancestors().skip(1).take_while(is_missing).collect();
        for folder in missing.into_iter().rev() {
            // `new/..` is there as soon as `new` is.
            if !folder.exists() {
                fs::create_dir(folder).map_err(|cause| cannot_write(folder, &cause))?;
                self.new_folders.push(folder.to_owned());
            }
        }
        let (temporary, target) = OutputFile::check(path)?.stage(bytes)?;
        self.changes.push((target, Some(temporary)));
        Ok(())
    }

    /// Says whether there is such a file to remove. One of the process's inputs is left alone.
    pub(crate) fn remove(&mut self, path: &Path) -> bool {
        let is_removable = path.is_file() && !inputs::contains(path);
        self.changes.extend(is_removable.then(|| (path.to_owned(), None)));
        is_removable
    }

    /// Makes the changes in order. If one fails, as it does on Windows for a file that another
    /// program has open, those before it are taken back.
    pub(crate) fn commit(mut self) -> Result<(), Error> {
        let mut done = Vec::new();
        for (target, contents) in std::mem::take(&mut self.changes) {
            let changed = back_up(&target).and_then(|backup| {
                match contents {
                    Some(contents) => contents.persist(&target)?,
                    None if backup.is_some() => fs::remove_file(&target)?,
                    None => {}
                }
                Ok(backup)
            });
            match changed {
                Ok(backup) => done.push((target, backup)),
                Err(cause) => {
                    done.into_iter().rev().for_each(restore);
                    return Err(cannot_write(&target, &cause));
                }
            }
        }
        self.new_folders.clear();
        Ok(())
    }
}

/// A second name for the file, if there is one. Where there are no hard links, it is a copy.
fn back_up(target: &Path) -> io::Result<Option<TempPath>> {
    let Some(folder) = target.parent().filter(|_| target.is_file()) else { return Ok(None) };
    let backup = tempfile::Builder::new().prefix(".cub3d-").make_in(folder, |path| {
        fs::hard_link(target, path).or_else(|cause| match cause.kind() {
            io::ErrorKind::AlreadyExists => Err(cause),
            _ => fs::copy(target, path).map(drop),
        })
    })?;
    Ok(Some(backup.into_temp_path()))
}

fn restore((target, backup): (PathBuf, Option<TempPath>)) {
    // The first failure is the one to report, and the next build mends whatever is left.
    let _ = match backup {
        Some(backup) => backup.persist(target).map_err(io::Error::from),
        None => fs::remove_file(target),
    };
}

impl Drop for Batch {
    fn drop(&mut self) {
        self.changes.clear();
        for folder in self.new_folders.iter().rev() {
            let _ = fs::remove_dir(folder);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_in_the_midst_of_a_commit_takes_back_what_came_before() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        fs::write(path("changed"), "old").unwrap();
        fs::write(path("removed"), "kept").unwrap();
        let mut batch = Batch::default();
        batch.write(&path("changed"), b"new").unwrap();
        batch.write(&path("new/inner/added"), b"new").unwrap();
        assert!(batch.remove(&path("removed")));
        batch.write(&path("blocked"), b"new").unwrap();
        batch.write(&path("new/later"), b"new").unwrap();
        fs::create_dir(path("blocked")).unwrap();

        assert!(batch.commit().unwrap_err().to_string().contains("blocked"));
        assert_eq!(fs::read_to_string(path("changed")).unwrap(), "old");
        assert_eq!(fs::read_to_string(path("removed")).unwrap(), "kept");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
    }
}
