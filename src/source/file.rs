//! Opening input files without hanging on a pipe or swallowing a device.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use super::Diagnostic;

/// Opens a regular file of at most `limit_mib` MiB, and returns it with its length.
pub(crate) fn open_regular_file(path: &Path, limit_mib: u64) -> io::Result<(File, u64)> {
    // Asked before opening, because opening a pipe waits for a writer.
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
pub(crate) fn read_file(path: &Path, limit_mib: u64) -> Result<Vec<u8>, Diagnostic> {
    let bytes = open_regular_file(path, limit_mib).and_then(|(file, length)| {
        let mut bytes = Vec::with_capacity(length as usize);
        file.take(limit_mib << 20).read_to_end(&mut bytes)?;
        Ok(bytes)
    });
    bytes.map_err(|error| unreadable(path, &describe_io_error(&error)))
}

pub(crate) fn unreadable(path: &Path, cause: &str) -> Diagnostic {
    Diagnostic::error("unreadable-file", format!("cannot read {}: {cause}", path.display()))
}

/// The cause in words, without the "(os error 2)" that helps nobody.
pub(crate) fn describe_io_error(error: &io::Error) -> String {
    let text = error.to_string();
    match text.split_once(" (os error") {
        Some((cause, _)) => cause.to_lowercase(),
        None => text,
    }
}
