//! Finding and reading files, on disk or in a mounted zip, without hanging on a pipe or swallowing a
//! device.

use std::fs::{self, File};
use std::io::{self, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use super::archives::{self, locate};
use super::inputs;
use crate::source::{Report, Source, describe_io_error, unreadable};

const MAX_TEXT_MIB: u64 = 64;

pub(crate) trait OpenFile: Read + Seek {}

impl<T: Read + Seek> OpenFile for T {}

/// Whether anything is at the path, once links are followed.
pub(crate) fn exists(path: &Path) -> bool {
    locate(path).map_or_else(|| path.exists(), |it| it.is_folder() || it.length().is_some())
}

/// Whether the name is in use, even if only by a broken link.
pub(crate) fn is_name_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

pub(crate) fn is_file(path: &Path) -> bool {
    locate(path).map_or_else(|| path.is_file(), |it| it.length().is_some())
}

pub(crate) fn is_folder(path: &Path) -> bool {
    locate(path).map_or_else(|| path.is_dir(), |it| it.is_folder())
}

/// The absolute path with no links in it, if anything is there.
pub(crate) fn canonical(path: &Path) -> Option<PathBuf> {
    match locate(path) {
        Some(entry) => Some(entry.archive.roots[1].join(entry.inside?)).filter(|it| exists(it)),
        None => fs::canonicalize(path).ok(),
    }
}

/// Where a path that is written in `file` leads. From a file in a zip it never leads out.
pub(crate) fn beside(file: &Path, written: &str) -> Option<PathBuf> {
    let path = file.parent().unwrap_or(Path::new("")).join(written);
    (archives::root_of(file).is_none_or(|root| archives::root_of(&path) == Some(root)))
        .then_some(path)
}

/// The size and the date of this program's own file, which tell one build of it from another.
pub(crate) fn stamp_of_program() -> Option<(u64, SystemTime)> {
    let metadata = std::env::current_exe().and_then(fs::metadata).ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}

/// Opens a regular file of at most `limit_mib` MiB, and returns it with its length. From then on
/// it is one of the [`inputs`].
pub(crate) fn open(path: &Path, limit_mib: u64) -> io::Result<(Box<dyn OpenFile>, u64)> {
    let Some(entry) = locate(path) else {
        return open_on_disk(path, limit_mib).map(|(file, length)| (Box::new(file) as _, length));
    };
    let length = check_length(entry.length().unwrap_or(0), limit_mib)?;
    Ok((Box::new(Cursor::new(entry.read(length)?)), length))
}

pub(super) fn open_on_disk(path: &Path, limit_mib: u64) -> io::Result<(File, u64)> {
    inputs::add(path);
    open_regular(path, limit_mib)
}

fn open_regular(path: &Path, limit_mib: u64) -> io::Result<(File, u64)> {
    // The kind of file is checked first, because opening a pipe waits for a writer.
    let metadata = fs::metadata(path)?;
    if metadata.is_dir() {
        return Err(io::Error::other("it is a folder, not a file"));
    }
    if !metadata.is_file() {
        return Err(io::Error::other("it is a pipe or a device, not a regular file"));
    }
    let length = check_length(metadata.len(), limit_mib)?;
    Ok((File::open(path)?, length))
}

fn check_length(length: u64, limit_mib: u64) -> io::Result<u64> {
    match length > limit_mib << 20 {
        true => Err(io::Error::other(format!(
            "it has {length} bytes, and the limit is {limit_mib} MiB"
        ))),
        false => Ok(length),
    }
}

/// The bytes of a regular file of at most `limit_mib` MiB.
pub(crate) fn read(path: &Path, limit_mib: u64) -> io::Result<Vec<u8>> {
    let (file, length) = open(path, limit_mib)?;
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(limit_mib << 20).read_to_end(&mut bytes).map(|_| bytes)
}

/// The last part of a path, as text.
pub(crate) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Whether a file has just these bytes. Such a look does not make it an input.
pub(crate) fn holds(path: &Path, bytes: &[u8]) -> io::Result<bool> {
    // One byte more than it should have is enough to tell a longer file.
    Ok(read_start(path, bytes.len() as u64 + 1)? == bytes)
}

/// The first `count` bytes of a regular file of any size. Such a look does not make it an input.
pub(crate) fn read_start(path: &Path, count: u64) -> io::Result<Vec<u8>> {
    if let Some(entry) = locate(path) {
        return entry.read(count);
    }
    let (file, _) = open_regular(path, u64::MAX >> 20)?;
    let mut bytes = Vec::new();
    file.take(count).read_to_end(&mut bytes).map(|_| bytes)
}

/// Reads and decodes a text file. Returns `None` only after reporting an error.
pub(crate) fn read_source(path: &Path, report: &mut Report) -> Option<Arc<Source>> {
    let bytes = read(path, MAX_TEXT_MIB);
    let bytes = report.keep(bytes.map_err(|cause| unreadable(path, &describe_io_error(&cause))))?;
    Source::decode(path, bytes, report)
}
