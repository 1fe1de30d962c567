//! Where something was written. It is cheap to keep, since its row is only quoted for a fault.

use std::sync::Arc;

use super::grid::{At, Sheet};
use crate::source::{Diagnostic, Piece, Place, quoted};

#[derive(Clone, Debug)]
pub(super) enum Site {
    Cell {
        sheet: Arc<Sheet>,
        at: At,
        /// The row that has the name of the cell's column.
        heading_row: Option<usize>,
    },
    Text(Place),
}

impl Site {
    pub(super) fn error(&self, code: &'static str, message: impl AsRef<str>) -> Diagnostic {
        self.mark(Diagnostic::error(code, message))
    }

    /// The error for something that was already written at `first`.
    pub(super) fn repeats(&self, code: &'static str, what: &str, first: &Self) -> Diagnostic {
        self.error(code, format!("{what} is used twice")).at(first, "first here")
    }

    pub(super) fn mark(&self, fault: Diagnostic) -> Diagnostic {
        match self.heading() {
            "" => fault.at(self, ""),
            heading => fault.at(self, format!("in {}", quoted(heading))),
        }
    }

    /// The name of the column, for a cell below it.
    fn heading(&self) -> &str {
        match self {
            Self::Cell { sheet, at, heading_row: Some(row) } if *row != at.row => {
                Some(sheet.text(*row, at.column))
                    .filter(|name| !name.starts_with(':'))
                    .unwrap_or("")
            }
            _ => "",
        }
    }

    pub(super) fn at(&self) -> At {
        match self {
            Self::Cell { at, .. } => *at,
            Self::Text(_) => At::default(),
        }
    }
}

impl From<Piece<'_>> for Site {
    fn from(piece: Piece<'_>) -> Self {
        Self::Text(piece.into())
    }
}

impl From<&Site> for Place {
    fn from(site: &Site) -> Self {
        match site {
            Site::Cell { sheet, at, .. } => sheet.place(*at),
            Site::Text(place) => place.clone(),
        }
    }
}
