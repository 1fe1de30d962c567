//! Notation that other tools have, and that this one refuses by name.

use crate::source::{Diagnostic, quoted};

pub(super) fn unsupported(what: &str, instead: &str) -> Diagnostic {
    Diagnostic::error("unsupported", format!("{} is not supported", quoted(what))).help(instead)
}
