//! Checked data as JSON, as a workbook, or as a folder of sources.

mod json;
mod one_side;
mod sources;
mod translation;
mod workbook;

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use super::grid::{Sheet, blocks};
use super::{Database, Files, Side};
use crate::source::Diagnostic;

pub(crate) struct Export<'a> {
    pub(crate) files: &'a Files,
    /// What `files` loaded as, without errors.
    pub(crate) database: &'a Database,
    pub(crate) side: Side,
    /// Only the strings that are marked for translation.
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
        workbook::write(&self.sheets()?)
    }

    /// Each file's path inside the folder, and its text.
    pub(crate) fn sources(&self) -> Result<Vec<(PathBuf, String)>, Diagnostic> {
        sources::write(&self.sheets()?, self.files, !self.is_text_only)
    }

    fn sheets(&self) -> Result<Vec<Arc<Sheet>>, Diagnostic> {
        let sheets = match (self.is_text_only, self.side) {
            (true, side) => translation::sheets(self.database, side)?,
            (false, Side::Both) => self.files.sheets.clone(),
            (false, side) => one_side::sheets(self.files, self.database, side)?,
        };
        Ok(sheets.into_iter().filter(|sheet| !blocks(sheet).is_empty()).collect())
    }
}

/// Takes the first free `name`, in any letter case, with no suffix or else ` 2`, ` 3` and so on.
fn unique(taken: &mut HashSet<String>, name: impl Fn(&str) -> String) -> String {
    let mut candidate = name("");
    let mut attempt = 1;
    while !taken.insert(candidate.to_lowercase()) {
        attempt += 1;
        candidate = name(&format!(" {attempt}"));
    }
    candidate
}

/// What a sheet is called, in characters that both a tab and a file can have in their names.
fn title(sheet: &Sheet) -> String {
    let stem = sheet.path().file_stem().unwrap_or_default().to_string_lossy();
    let is_barred = |each: char| each.is_control() || "[]:*?/\\<>|\"'".contains(each);
    let title = sheet.tab().unwrap_or(&stem).replace(is_barred, "_");
    // These would have it skipped when it is read back.
    if title.is_empty() || title.starts_with(['#', '.', '~']) { format!("_{title}") } else { title }
}
