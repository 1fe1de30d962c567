//! A declared table, enum or constant set, with its rows told apart by their markers.

mod strays;

use std::ops::Range;
use std::sync::Arc;

use super::faults::Faults;
use super::grid::{
    At, Block, CellDefect, HEADER_MARKERS, Kind, Sheet, blocks, declaration, is_ignored_marker,
};
use super::name::Name;
use super::notation::Metadata;
use super::site::Site;
use super::suggest::suggest;
use super::value::Side;
use crate::source::{Diagnostic, quoted};

/// They are in the order of [`HEADER_MARKERS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum HeaderRow {
    Field,
    Type,
    Description,
    Target,
    Variant,
}

impl HeaderRow {
    pub(super) const ALL: [Self; 5] =
        [Self::Field, Self::Type, Self::Description, Self::Target, Self::Variant];
}

#[derive(Debug)]
pub(super) struct Entity {
    pub(super) name: Name,
    pub(super) sheet: Arc<Sheet>,
    pub(super) block: Block,
    /// The declaration's `key=`, as it is written.
    pub(super) keys: Option<String>,
    pub(super) side: Option<Side>,
    /// Whether its declaration or header is at fault, so that only its name can be trusted.
    pub(super) is_broken: bool,
    header_rows: [Option<usize>; 5],
    /// The data rows, and the ignored ones among them.
    body: Vec<usize>,
}

impl Entity {
    pub(super) fn all_in(sheet: &Arc<Sheet>, faults: &Faults) -> Vec<Arc<Self>> {
        Self::read_all(sheet, true, faults)
    }

    /// A table of a layer needs no `:type` row, since the one below may have the types.
    pub(super) fn all_in_layer(sheet: &Arc<Sheet>, faults: &Faults) -> Vec<Arc<Self>> {
        Self::read_all(sheet, false, faults)
    }

    fn read_all(sheet: &Arc<Sheet>, needs_types: bool, faults: &Faults) -> Vec<Arc<Self>> {
        let blocks = blocks(sheet);
        strays::report(sheet, &blocks, faults);
        let enabled = blocks.into_iter().filter(|block| !block.is_disabled);
        enabled
            .filter_map(|block| Self::read(sheet, block, needs_types, faults).map(Arc::new))
            .collect()
    }

    fn read(sheet: &Arc<Sheet>, block: Block, needs_types: bool, faults: &Faults) -> Option<Self> {
        let at = block.corner();
        let site = Site::Cell { sheet: sheet.clone(), at, heading_row: None };
        let (_, text) = declaration(sheet.text(at.row, at.column))?;
        let (name, metadata) = text.split_at(text.find('(').unwrap_or(text.len()));
        let mut entity = Self {
            name: faults.keep(Name::parse(name.trim()), &site)?,
            sheet: sheet.clone(),
            block,
            keys: None,
            side: None,
            is_broken: false,
            header_rows: [None; 5],
            body: Vec::new(),
        };
        let declared = faults.keep(entity.read_metadata(metadata), &site);
        entity.is_broken = entity.sort_rows(needs_types, faults).and(declared).is_none();
        entity.refuse_defects(faults);
        Some(entity)
    }

    fn read_metadata(&mut self, text: &str) -> Result<(), Diagnostic> {
        let metadata = Metadata::parse(text)?;
        metadata.allow(if self.block.kind == Kind::Table {
            &["key", "side"]
        } else {
            &["side"]
        })?;
        self.keys = metadata.value("key")?.map(str::to_owned);
        self.side = metadata.value("side")?.map(Side::parse).transpose()?;
        Ok(())
    }

    fn sort_rows(&mut self, needs_types: bool, faults: &Faults) -> Option<()> {
        let is_table = self.block.kind == Kind::Table;
        let mut has_data = false;
        for row in self.block.rows.clone().skip(1) {
            let marker = self.sheet.text(row, self.block.columns.start);
            if marker.is_empty() || is_ignored_marker(marker) {
                has_data |= marker.is_empty();
                self.body.push(row);
                continue;
            }
            let site = self.site(row, self.block.columns.start);
            let refuse = |why: &str| site.error("bad-marker", format!("{} {why}", quoted(marker)));
            match HEADER_MARKERS.iter().position(|known| *known == marker) {
                None => {
                    let fault = refuse("is not a row marker")
                        .note("data leaves the declaration's column blank, and `#` ignores a row");
                    faults.add(suggest(fault, marker, HEADER_MARKERS.into_iter()));
                }
                Some(1..) if !is_table => faults.add(refuse("is only for tables")),
                Some(index) if self.header_rows[index].is_some() => {
                    faults.add(refuse("is given twice"));
                }
                Some(index) => {
                    if has_data {
                        faults.add(refuse("must come before the data"));
                    }
                    self.header_rows[index] = Some(row);
                }
            }
        }
        let missing = (0..if is_table && needs_types { 2 } else { 1 })
            .find(|&at| self.header_rows[at].is_none());
        missing.map_or(Some(()), |index| {
            let message = format!("{} has no `{}` row", self.name, HEADER_MARKERS[index]);
            let fault = self.declaration().error("missing-header", message);
            faults.refuse(fault.note("an entity ends at its first blank row"))
        })
    }

    fn refuse_defects(&self, faults: &Faults) {
        let start = |row| At { row, column: 0 };
        let Range { start: top, end: bottom } = self.block.rows;
        for (at, defect) in self.sheet.defects.range(start(top + 1)..start(bottom)) {
            let is_name = Some(at.row) == self.header_row(HeaderRow::Field);
            let is_memo = self.header(HeaderRow::Field, at.column).starts_with('#') && !is_name;
            if !self.columns().contains(&at.column) || is_memo || self.is_ignored(at.row) {
                continue;
            }
            let (code, message, help) = match defect {
                CellDefect::FormulaError => {
                    ("formula-error", "the formula failed", "fix the formula")
                }
                CellDefect::Uncalculated => (
                    "formula-error",
                    "the formula has not been calculated",
                    "open the workbook in a spreadsheet and save it",
                ),
                CellDefect::Date => (
                    "date-cell",
                    "the spreadsheet holds this as a date or a time",
                    "format the cell as text, and type it again",
                ),
                CellDefect::AmbiguousComma => (
                    "bad-value",
                    "in a file with semicolons, this comma may be a decimal mark or group thousands",
                    "write a decimal point, or no comma",
                ),
            };
            faults.add(self.site(at.row, at.column).error(code, message).help(help));
        }
    }

    /// Reports the first value in a column that has no name.
    pub(super) fn refuse_unnamed(&self, column: usize, faults: &Faults) {
        let mut rows = self.header_row(HeaderRow::Type).into_iter().chain(self.data_rows());
        if let Some(row) = rows.find(|&row| !self.sheet.text(row, column).is_empty()) {
            let fault = self.site(row, column).error("unnamed-column", "this column has no name");
            faults.add(fault.help("name it in the `:field` row, or put `#` there for a memo"));
        }
    }

    /// The columns after the marker column.
    pub(super) fn columns(&self) -> Range<usize> {
        self.block.columns.start + 1..self.block.columns.end
    }

    pub(super) fn body(&self) -> &[usize] {
        &self.body
    }

    pub(super) fn data_rows(&self) -> impl Iterator<Item = usize> {
        self.body.iter().copied().filter(|&row| !self.is_ignored(row))
    }

    pub(super) fn is_ignored(&self, row: usize) -> bool {
        is_ignored_marker(self.sheet.text(row, self.block.columns.start))
    }

    /// Whether the cell was refused for what a spreadsheet made of it.
    pub(super) fn has_defect(&self, row: usize, column: usize) -> bool {
        self.sheet.defects.contains_key(&At { row, column })
    }

    pub(super) fn header_row(&self, header: HeaderRow) -> Option<usize> {
        self.header_rows[header as usize]
    }

    pub(super) fn header(&self, header: HeaderRow, column: usize) -> &str {
        self.header_row(header).map_or("", |row| self.sheet.text(row, column))
    }

    /// The site of a column's cell in a header row, or of the column's name if there is no such
    /// row.
    pub(super) fn header_site(&self, header: HeaderRow, column: usize) -> Site {
        let row = self.header_row(header).or(self.header_row(HeaderRow::Field));
        self.site(row.unwrap_or(self.block.rows.start), column)
    }

    pub(super) fn site(&self, row: usize, column: usize) -> Site {
        let heading_row = self.header_row(HeaderRow::Field);
        Site::Cell { sheet: self.sheet.clone(), at: At { row, column }, heading_row }
    }

    /// The cell beside the declaration.
    pub(super) fn description(&self) -> &str {
        self.columns().next().map_or("", |column| self.sheet.text(self.block.rows.start, column))
    }

    pub(super) fn declaration(&self) -> Site {
        self.site(self.block.rows.start, self.block.columns.start)
    }
}
