//! Writing a file so that a failure, or being killed, leaves any old one whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

use super::inputs;
use crate::Error;
use crate::source::{Diagnostic, describe_io_error};

/// A path that was found to be writable, before any work is spent on its contents.
#[derive(Clone, Debug)]
pub(crate) struct OutputFile {
    path: PathBuf,
    is_durable: bool,
    may_be_input: bool,
}

impl OutputFile {
    /// Refuses a file that this process has read, now and again when it is written.
    pub(crate) fn check(path: &Path) -> Result<Self, Error> {
        Self { path: path.to_owned(), is_durable: false, may_be_input: false }.checked()
    }

    /// For a file that the caller has read in order to replace it, such as a save.
    pub(crate) fn check_replacement(path: &Path) -> Result<Self, Error> {
        Self { path: path.to_owned(), is_durable: false, may_be_input: true }.checked()
    }

    fn checked(self) -> Result<Self, Error> {
        self.refuse_input()?;
        self.create_temporary().map_err(|cause| cannot_write(&self.path, &cause))?;
        Ok(self)
    }

    fn refuse_input(&self) -> Result<(), Error> {
        if self.may_be_input || !inputs::contains(&self.path) {
            return Ok(());
        }
        let message =
            format!("cannot write {}: it is one of this command's inputs", self.path.display());
        Err(Error::file(Diagnostic::error("would-replace", message).help("name another file")))
    }

    /// Writing then waits for the disk, so that a power cut too leaves the old file or the new.
    pub(crate) fn durable(self) -> Self {
        Self { is_durable: true, ..self }
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Writes beside the target, and renames over it only when all is written.
    /// An [`Error`] that `contents` wraps in its own comes back as it was.
    pub(crate) fn write(
        &self,
        contents: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
    ) -> Result<(), Error> {
        let attempt = self.create_temporary().and_then(|(temporary, target)| {
            let mut writer = BufWriter::with_capacity(1 << 16, temporary.as_file());
            contents(&mut writer)?;
            writer.into_inner()?;
            if self.is_durable {
                temporary.as_file().sync_all()?;
            }
            // Making the contents can read more files, as when a script plays on to the next scene.
            self.refuse_input().map_err(io::Error::other)?;
            temporary.persist(&target)?;
            if let Some(folder) = target.parent().filter(|_| self.is_durable) {
                // Not every system can open a folder, and the file is whole either way.
                let _ = File::open(folder).and_then(|folder| folder.sync_all());
            }
            Ok(())
        });
        attempt.map_err(|cause| failure_of(&self.path, cause))
    }

    /// Writes beside the target and no more. Returns that file, and the path that it is to take.
    pub(super) fn stage(&self, bytes: &[u8]) -> Result<(TempPath, PathBuf), Error> {
        let attempt = self.create_temporary().and_then(|(temporary, target)| {
            temporary.as_file().write_all(bytes)?;
            Ok((temporary.into_temp_path(), target))
        });
        attempt.map_err(|cause| cannot_write(&self.path, &cause))
    }

    /// An empty file beside the target, and the target with any links followed.
    fn create_temporary(&self) -> io::Result<(NamedTempFile, PathBuf)> {
        let target = fs::canonicalize(&self.path).or_else(|_| std::path::absolute(&self.path))?;
        let old = fs::metadata(&target).ok();
        let folder = target.parent().filter(|folder| folder.is_dir());
        let refusal = match (&old, folder) {
            (Some(old), _) if old.is_dir() => "it is a folder",
            (Some(old), _) if !old.is_file() => "it is not a regular file",
            (Some(old), _) if old.permissions().readonly() => "it is read-only",
            (_, None) => "its folder does not exist",
            (_, Some(folder)) => {
                // Made by hand to get the usual permissions, and not those of a private file.
                let temporary = tempfile::Builder::new()
                    .prefix(".cub3d-")
                    .make_in(folder, |path| File::create_new(path))?;
                if let Some(old) = old {
                    temporary.as_file().set_permissions(old.permissions())?;
                }
                return Ok((temporary, target));
            }
        };
        Err(io::Error::other(refusal))
    }
}

/// The [`Error`] that `cause` wraps, or else that `path` could not be written.
pub(crate) fn failure_of(path: &Path, cause: io::Error) -> Error {
    cause.downcast::<Error>().unwrap_or_else(|cause| cannot_write(path, &cause))
}

pub(crate) fn cannot_write(path: &Path, cause: &io::Error) -> Error {
    let message = format!("cannot write {}: {}", path.display(), describe_io_error(cause));
    Error::file(Diagnostic::error("unwritable-file", message))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_keeps_the_old_file_and_leaves_nothing_behind() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("frame.bmp");
        fs::write(&path, "old").unwrap();
        let outcome = OutputFile::check(&path).unwrap().write(|writer| {
            writer.write_all(&[0; 100_000])?;
            Err(io::ErrorKind::StorageFull.into())
        });
        assert!(outcome.unwrap_err().to_string().contains("frame.bmp: no storage space"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_file_that_is_read_while_its_contents_are_made_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("wall.png");
        fs::write(&path, "old").unwrap();
        let outcome = OutputFile::check(&path)
            .unwrap()
            .write(|writer| writer.write_all(&crate::platform::files::read(&path, 1)?.repeat(2)));
        assert!(outcome.unwrap_err().to_string().contains("one of this command's inputs"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
