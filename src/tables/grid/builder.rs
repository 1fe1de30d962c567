//! Filling a sheet from a file. The limits bind only a sheet that declares something.

use super::{At, CellDefect, Sheet, declaration};
use crate::source::Diagnostic;

pub(super) struct SheetBuilder {
    sheet: Sheet,
    has_declaration: bool,
    /// The first cell past a limit. Later cells are only searched for a declaration.
    excess: Option<Diagnostic>,
}

impl SheetBuilder {
    pub(super) fn new(sheet: Sheet) -> Self {
        Self { sheet, has_declaration: false, excess: None }
    }

    pub(super) fn add(
        &mut self,
        at: At,
        text: &str,
        defect: Option<CellDefect>,
    ) -> Result<(), Diagnostic> {
        self.has_declaration |= declaration(text.trim()).is_some();
        if self.excess.is_none() {
            self.excess = self.sheet.set(at, text).err();
            self.sheet.defects.extend(defect.map(|defect| (at, defect)));
        }
        self.excess.take_if(|_| self.has_declaration).map_or(Ok(()), Err)
    }

    pub(super) fn finish(self) -> Sheet {
        self.sheet
    }
}
