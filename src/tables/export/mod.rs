//! Checked data as JSON, as a workbook, or as a folder of sources.

mod destination;
mod drop_downs;
mod json;
mod lists;
mod names;
mod one_side;
mod sources;
mod stamp;
mod translation;
mod workbook;

use std::path::PathBuf;
use std::sync::Arc;

use super::grid::{Sheet, blocks};
use super::{Database, Files, Side};
use crate::source::Diagnostic;
pub(crate) use destination::is_untouched_workbook;
use lists::Lists;
pub(super) use names::title;

pub(crate) struct Export<'a> {
    pub(crate) files: &'a Files,
    /// The result of loading `files`, which must have had no errors.
    pub(crate) database: &'a Database,
    pub(crate) side: Side,
    /// Whether to export only the strings that are marked for translation.
    pub(crate) is_text_only: bool,
}

impl Export<'_> {
    pub(crate) fn json(&self) -> serde_json::Value {
        match self.is_text_only {
            true => translation::json(self.database, self.side),
            false => json::entities(self.database, self.side),
        }
    }

    /// The bytes of an `.xlsx` file.
    pub(crate) fn workbook(&self) -> Result<Vec<u8>, Diagnostic> {
        self.workbook_of(&self.sheets()?)
    }

    /// It has drop-down lists if the database has its types.
    pub(super) fn workbook_of(&self, sheets: &[Arc<Sheet>]) -> Result<Vec<u8>, Diagnostic> {
        let lists =
            if self.is_text_only { Lists::default() } else { Lists::of(&self.database.model) };
        workbook::write(sheets, &lists)
    }

    /// Each file's path inside the folder, and its text.
    pub(crate) fn sources(&self) -> Result<Vec<(PathBuf, String)>, Diagnostic> {
        // Rules are written for both sides, and would fail on one and tell of the other.
        let has_rules = !self.is_text_only && self.side == Side::Both;
        sources::write(&self.sheets()?, self.files, !self.is_text_only, has_rules)
    }

    pub(super) fn sheets(&self) -> Result<Vec<Arc<Sheet>>, Diagnostic> {
        let sheets = match (self.is_text_only, self.side) {
            (true, side) => translation::sheets(self.database, side)?,
            (false, Side::Both) => self.files.sheets.clone(),
            (false, side) => one_side::sheets(self.files, self.database, side)?,
        };
        Ok(sheets.into_iter().filter(|sheet| !blocks(sheet).is_empty()).collect())
    }
}
