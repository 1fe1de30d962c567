//! The one error type, shared by the library and the command line.

use crate::source::{Diagnostic, Report};

/// What an [`Error`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file is invalid, or cannot be read or written.
    File,
    /// An argument makes no sense, such as a pose inside a wall.
    Argument,
    /// There is no usable graphics adapter or display, or it stopped working.
    Graphics,
}

/// A failure. It displays as the messages that the `cub3d` command prints.
#[derive(Clone, thiserror::Error)]
#[error("{}", .report.render(false).trim_end())]
#[non_exhaustive]
pub struct Error {
    kind: ErrorKind,
    pub(crate) report: Report,
}

impl Error {
    /// What went wrong, broadly.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Both values, or the faults of both, so that one run reports them all.
    pub(crate) fn both<A, B>(
        first: Result<A, Self>,
        second: Result<B, Self>,
    ) -> Result<(A, B), Self> {
        match (first, second) {
            (Ok(first), Ok(second)) => Ok((first, second)),
            (Err(mut first), Err(second)) => {
                first.report.merge(second.report);
                Err(first)
            }
            (Err(error), _) | (_, Err(error)) => Err(error),
        }
    }

    pub(crate) fn file(report: impl Into<Report>) -> Self {
        Self { kind: ErrorKind::File, report: report.into() }
    }

    pub(crate) fn argument(message: impl AsRef<str>) -> Self {
        Self { kind: ErrorKind::Argument, report: Diagnostic::error("argument", message).into() }
    }

    pub(crate) fn graphics(fault: Diagnostic) -> Self {
        Self { kind: ErrorKind::Graphics, report: fault.into() }
    }
}

// `unwrap` and a failing `main` print this form, so it has to be readable too.
impl std::fmt::Debug for Error {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{self}")
    }
}
