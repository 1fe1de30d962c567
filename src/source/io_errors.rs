//! The system's errors in words for users.

use std::io;
use std::path::Path;

use super::Diagnostic;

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
