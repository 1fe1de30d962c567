//! Decoded text, places in it, and diagnostics about those places.

mod cell;
mod diagnostic;
mod encoding;
mod excerpt;
mod io_errors;
mod report;
mod suggest;
mod text;

pub(crate) use cell::{CellAddress, has_ambiguous_comma, is_formula_error};
pub(crate) use diagnostic::{Diagnostic, Severity};
pub(crate) use excerpt::{TAB_STOP, printable, printable_json, quoted};
pub(crate) use io_errors::{describe_io_error, unreadable};
pub(crate) use report::Report;
pub(crate) use suggest::{nearest, unknown_word};
pub(crate) use text::{LineOrigin, Piece, Place, Source};
