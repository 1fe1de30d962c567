//! Standard output and error. Colour is dropped unless they are terminals that want it.

use std::io::{self, Stdout, Write};
use std::path::Path;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use crate::Error;
use crate::platform::output::{cannot_write, failure_of};
use crate::source::printable_json;

/// Prints a line.
pub(super) fn print(line: &str) -> Result<(), Error> {
    explain(writeln!(anstream::stdout().lock(), "{line}"))
}

/// Sends bytes that are not text to standard output. An [`Error`] that `contents` wraps in its own
/// comes back as it was.
pub(super) fn stream(contents: impl FnOnce(&mut Stdout) -> io::Result<()>) -> Result<(), Error> {
    let mut stdout = io::stdout();
    explain(contents(&mut stdout).and_then(|()| stdout.flush()))
}

/// A closed pipe, such as `head` leaves, is not a failure.
fn explain(written: io::Result<()>) -> Result<(), Error> {
    match written {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(failure_of(Path::new("the standard output"), cause))
        }
        _ => Ok(()),
    }
}

pub(super) fn print_json(value: &impl Serialize) -> Result<(), Error> {
    let json = serde_json::to_string(value);
    print(&printable_json(&json.map_err(|cause| cannot_write(Path::new("JSON"), &cause.into()))?))
}

/// Writes to standard error. Warnings must wait until it is known that `failure` will not follow.
pub(super) fn message(text: &str) {
    // If this fails there is nowhere left to say so.
    let _ = anstream::stderr().lock().write_all(text.as_bytes());
}

/// Prints a failure. The 42 subject requires that it begin with `Error` and a newline.
pub(super) fn failure(text: &str) {
    message(&format!("Error\n{text}"));
}

/// Makes a progress bar, which is shown only on a terminal and cleared when it is dropped.
pub(super) fn progress_bar(frames: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} frames, {eta} left");
    ProgressBar::new(frames)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_finish(ProgressFinish::AndClear)
}

/// Puts a count before a noun, as in "1 file" and "2 files".
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
