//! One sheet: rows of trimmed text.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::source::{CellAddress, Diagnostic, Place, is_formula_error};

const MAX_ROWS: usize = 100_000;
const MAX_COLUMNS: usize = 1_024;
/// The limit on a sheet's rows times its columns.
const MAX_CELLS: usize = 2_000_000;
/// The limit on the characters in a cell, which is also Excel's.
const MAX_CELL_CHARS: usize = 32_767;

/// A cell's position, from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::tables) struct At {
    pub(in crate::tables) row: usize,
    pub(in crate::tables) column: usize,
}

/// Why a cell's text is not what its author meant.
#[derive(Clone, Copy, Debug, Hash)]
pub(in crate::tables) enum CellDefect {
    FormulaError,
    Uncalculated,
    Date,
    AmbiguousComma,
}

/// A cell of another sheet.
#[derive(Debug)]
pub(in crate::tables) struct Origin {
    pub(in crate::tables) sheet: Arc<Sheet>,
    pub(in crate::tables) at: At,
}

impl Origin {
    pub(in crate::tables) fn text(&self) -> &str {
        self.sheet.text(self.at.row, self.at.column)
    }
}

#[derive(Debug, Default)]
pub(in crate::tables) struct Sheet {
    path: PathBuf,
    tab: Option<String>,
    /// The cells, with no blank ones at the end of a row, and no blank rows at the end.
    rows: Vec<Vec<Box<str>>>,
    width: usize,
    pub(in crate::tables) defects: BTreeMap<At, CellDefect>,
    /// For each row that was copied, the cells that it came from.
    origins: BTreeMap<usize, Vec<Option<Origin>>>,
}

impl Sheet {
    pub(in crate::tables) fn new(path: &Path, tab: Option<&str>) -> Self {
        Self { path: path.to_owned(), tab: tab.map(str::to_owned), ..Self::default() }
    }

    /// Fills a cell, unless that would pass a limit.
    pub(in crate::tables) fn set(&mut self, at: At, text: &str) -> Result<(), Diagnostic> {
        let text = text.trim();
        if text.is_empty() {
            return Ok(());
        }
        let (height, width) = (self.height().max(at.row + 1), self.width.max(at.column + 1));
        let passed = if height > MAX_ROWS {
            Some(format!("a sheet can have {MAX_ROWS} rows"))
        } else if width > MAX_COLUMNS {
            Some(format!("a sheet can have {MAX_COLUMNS} columns"))
        } else if width * height > MAX_CELLS {
            Some(format!("a sheet can span {MAX_CELLS} cells"))
        } else if text.len() > MAX_CELL_CHARS && text.chars().count() > MAX_CELL_CHARS {
            Some(format!("a cell can have {MAX_CELL_CHARS} characters"))
        } else {
            None
        };
        if let Some(limit) = passed {
            let fault = Diagnostic::error("too-large", format!("{limit}, and no more"));
            return Err(fault.at(self.place(at), "this cell passes that"));
        }
        self.width = width;
        self.rows.resize_with(height, Vec::new);
        let row = &mut self.rows[at.row];
        row.resize_with(row.len().max(at.column + 1), Box::default);
        row[at.column] = text.into();
        if is_formula_error(text) {
            self.defects.insert(at, CellDefect::FormulaError);
        }
        Ok(())
    }

    pub(in crate::tables) fn set_row<'a>(
        &mut self,
        row: usize,
        cells: impl IntoIterator<Item = &'a str>,
    ) -> Result<(), Diagnostic> {
        cells
            .into_iter()
            .enumerate()
            .try_for_each(|(column, text)| self.set(At { row, column }, text))
    }

    /// Fills a row from other sheets, which is then where its faults point.
    pub(in crate::tables) fn copy_row(
        &mut self,
        row: usize,
        cells: Vec<Option<Origin>>,
    ) -> Result<(), Diagnostic> {
        self.set_row(row, cells.iter().map(|cell| cell.as_ref().map_or("", Origin::text)))?;
        self.origins.insert(row, cells);
        Ok(())
    }

    /// Where a copied cell came from. One that its row lacked is at that row's start.
    fn origin(&self, at: At) -> Option<&Origin> {
        let row = self.origins.get(&at.row)?;
        row.get(at.column).and_then(Option::as_ref).or(row.first()?.as_ref())
    }

    pub(in crate::tables) fn has_cells_of(&self, other: &Self) -> bool {
        self.rows == other.rows
    }

    pub(in crate::tables) fn path(&self) -> &Path {
        &self.path
    }

    pub(in crate::tables) fn tab(&self) -> Option<&str> {
        self.tab.as_deref()
    }

    pub(in crate::tables) fn height(&self) -> usize {
        self.rows.len()
    }

    pub(in crate::tables) fn width(&self) -> usize {
        self.width
    }

    pub(in crate::tables) fn row(&self, row: usize) -> &[Box<str>] {
        self.rows.get(row).map_or(&[], Vec::as_slice)
    }

    pub(in crate::tables) fn text(&self, row: usize, column: usize) -> &str {
        self.row(row).get(column).map_or("", |text| text)
    }

    /// Every cell that has text, row by row.
    pub(in crate::tables) fn cells(&self) -> impl Iterator<Item = (At, &str)> {
        let cells = self.rows.iter().enumerate().flat_map(|(row, cells)| {
            cells.iter().enumerate().map(move |(column, text)| (At { row, column }, &**text))
        });
        cells.filter(|(_, text)| !text.is_empty())
    }

    /// The place of a cell, in a one-line preview of its row. A wide row keeps its start, which
    /// usually has its key.
    pub(in crate::tables) fn place(&self, at: At) -> Place {
        const KEPT_AT_START: usize = 2;
        const SHOWN_BEFORE: usize = 4;
        const SHOWN_AFTER: usize = 8;
        if let Some(origin) = self.origin(at) {
            return origin.sheet.place(origin.at);
        }
        let resume = at.column.saturating_sub(SHOWN_BEFORE).max(KEPT_AT_START);
        let end = self.row(at.row).len().clamp(at.column + 1, at.column + 1 + SHOWN_AFTER);
        let (mut preview, mut marked) = (String::new(), 0..0);
        for column in (0..KEPT_AT_START.min(end)).chain(resume..end) {
            if column == resume && resume > KEPT_AT_START {
                preview += " | …";
            }
            if column > 0 {
                preview += " | ";
            }
            let start = preview.len();
            let mut text = self.text(at.row, column).chars().map(|c| if c < ' ' { ' ' } else { c });
            preview.extend(text.by_ref().take(if column == at.column { 60 } else { 24 }));
            preview.extend(text.next().map(|_| '…'));
            if column == at.column {
                if preview.len() == start {
                    preview.push(' ');
                }
                marked = start..preview.len();
            }
        }
        let cell = CellAddress { tab: self.tab.clone(), row: at.row, column: at.column };
        Place::in_grid(&self.path, cell, preview, marked)
    }
}
