//! Finding and reading files, without hanging on a pipe or swallowing a device.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use super::inputs;
use crate::source::{Report, Source, describe_io_error, unreadable};

const MAX_TEXT_MIB: u64 = 64;

/// Whether anything is at the path, once links are followed.
pub(crate) fn exists(path: &Path) -> bool {
    path.exists()
}

/// Whether the name is in use, even if only by a broken link.
pub(crate) fn is_name_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

pub(crate) fn is_file(path: &Path) -> bool {
    path.is_file()
}

pub(crate) fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

/// The absolute path with no links in it, if anything is there.
pub(crate) fn canonical(path: &Path) -> Option<PathBuf> {
    fs::canonicalize(path).ok()
}

/// The size and the date of this program's own file, which tell one build of it from another.
pub(crate) fn stamp_of_program() -> Option<(u64, SystemTime)> {
    let metadata = std::env::current_exe().and_then(fs::metadata).ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}

/// Opens a regular file of at most `limit_mib` MiB, and returns it with its length. From then on
/// it is one of the [`inputs`].
pub(crate) fn open(path: &Path, limit_mib: u64) -> io::Result<(File, u64)> {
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
    if metadata.len() > limit_mib << 20 {
        return Err(io::Error::other(format!(
            "it has {} bytes, and the limit is {limit_mib} MiB",
            metadata.len()
        )));
    }
    Ok((File::open(path)?, metadata.len()))
}

/// The bytes of a regular file of at most `limit_mib` MiB.
pub(crate) fn read(path: &Path, limit_mib: u64) -> io::Result<Vec<u8>> {
    let (file, length) = open(path, limit_mib)?;
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(limit_mib << 20).read_to_end(&mut bytes).map(|_| bytes)
}

/// The first `count` bytes of a regular file of any size. Such a look does not make it an input.
pub(crate) fn read_start(path: &Path, count: u64) -> io::Result<Vec<u8>> {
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
