//! Text files in any encoding, places in them, and diagnostics about those places.

mod cell;
mod changes;
mod diagnostic;
mod encoding;
mod excerpt;
mod file;
mod report;
mod suggest;
mod text;

pub(crate) use cell::CellAddress;
pub(crate) use changes::Changes;
pub(crate) use diagnostic::{Diagnostic, Severity};
pub(crate) use excerpt::{TAB_STOP, printable, quoted};
pub(crate) use file::{describe_io_error, open_regular_file, read_file, unreadable};
pub(crate) use report::Report;
pub(crate) use suggest::{nearest, unknown_word};
pub(crate) use text::{Piece, Place, Source};
