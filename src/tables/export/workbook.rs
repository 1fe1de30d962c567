//! A styled workbook with a tab for each sheet. Every cell is where its source has it.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use rust_xlsxwriter::{
    DocProperties, Format, FormatAlign, FormatBorder, IgnoreError, Workbook, Worksheet, XlsxError,
};

use super::drop_downs;
use super::lists::Lists;
use super::names::{title, unique};
use super::stamp::{STAMP_PROPERTY, fingerprint};
use crate::source::Diagnostic;
use crate::tables::grid::xlsx::number_text;
use crate::tables::grid::{At, Block, Kind, Sheet, blocks, is_ignored_marker};
use crate::tables::version::{VERSION, VERSION_PROPERTY};

const DECLARATION_FILL: u32 = 0xE3EDF8;
const HEADER_FILL: u32 = 0xF1F6FB;
const MARKER_INK: u32 = 0x1A5FA8;
const MEMO_INK: u32 = 0x9AA1A8;
const HASH_INK: u32 = 0xC0392B;
const GRID_LINE: u32 = 0xD8DDE2;

/// Excel's limit on the length of a tab's name, in UTF-16 units.
const MAX_TAB_NAME_CHARS: usize = 31;
/// The narrowest and the widest column, in characters.
const COLUMN_WIDTHS: (usize, usize) = (6, 60);
/// Spreadsheets round numbers that have more digits than this.
const EXACT_DIGITS: usize = 15;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct CellStyle {
    fill: Option<u32>,
    ink: Option<u32>,
    is_bold: bool,
    is_number: bool,
    /// For a cell of an entity: whether its top, bottom, left and right are on the outline.
    outline: Option<[bool; 4]>,
}

pub(super) fn write(sheets: &[Arc<Sheet>], lists: &Lists) -> Result<Vec<u8>, Diagnostic> {
    let attempt = || {
        let mut workbook = Workbook::new();
        let properties =
            DocProperties::new().set_custom_property(VERSION_PROPERTY, VERSION.to_string());
        workbook.set_properties(&properties);
        // Excel keeps this name for itself.
        let mut taken = HashSet::from(["history".to_owned()]);
        let mut tabs = Vec::new();
        for sheet in sheets {
            let name = unique(&mut taken, |suffix| tab_name(&title(sheet), suffix));
            write_sheet(workbook.add_worksheet().set_name(&name)?, sheet)?;
            tabs.push(name);
        }
        drop_downs::add(&mut workbook, sheets, &tabs, lists)?;
        // The stamp is a hash of the saved parts, so they are saved once without it.
        let stamp = fingerprint(&workbook.save_to_buffer()?).unwrap_or_default();
        workbook.set_properties(&properties.set_custom_property(STAMP_PROPERTY, stamp));
        workbook.save_to_buffer()
    };
    attempt().map_err(|cause| {
        Diagnostic::error("unwritable-file", format!("cannot make the workbook: {cause}"))
    })
}

fn tab_name(title: &str, suffix: &str) -> String {
    let mut length = suffix.len();
    let fits = |each: &char| {
        length += each.len_utf16();
        length <= MAX_TAB_NAME_CHARS
    };
    title.chars().take_while(fits).chain(suffix.chars()).collect()
}

fn write_sheet(tab: &mut Worksheet, sheet: &Sheet) -> Result<(), XlsxError> {
    let blocks = blocks(sheet);
    let mut cells: HashMap<At, CellStyle> =
        sheet.cells().map(|(at, _)| (at, CellStyle::default())).collect();
    let mut widths = vec![COLUMN_WIDTHS.0; sheet.width()];
    for block in &blocks {
        let style = BlockStyle::new(sheet, block);
        for row in block.rows.clone() {
            for column in block.columns.clone() {
                let at = At { row, column };
                cells.insert(at, style.of_cell(at));
                // Descriptions run on over their neighbours or are cut, and do not widen a column.
                let marker = sheet.text(row, block.columns.start);
                if at == block.corner() || (row > block.rows.start && marker != ":desc") {
                    widths[column] = widths[column].max(shown_width(sheet.text(row, column)));
                }
            }
        }
    }
    let mut cells: Vec<_> = cells.into_iter().collect();
    cells.sort_by_key(|(at, _)| *at);
    let mut formats = HashMap::new();
    for (at, style) in cells {
        let format = formats.entry(style).or_insert_with(|| style.format());
        let (row, column, text) = (at.row as u32, at.column as u16, sheet.text(at.row, at.column));
        match exact_number(text).filter(|_| style.is_number) {
            Some(number) => tab.write_number_with_format(row, column, number, format)?,
            None => tab.write_string_with_format(row, column, text, format)?,
        };
    }
    for (column, width) in widths.into_iter().enumerate() {
        // The three extra characters make room for the filter's button.
        tab.set_column_width(column as u16, (width.min(COLUMN_WIDTHS.1) + 3) as f64)?;
    }
    let (last_row, last_column) = (sheet.height() as u32 - 1, sheet.width() as u16 - 1);
    tab.ignore_error_range(0, 0, last_row, last_column, IgnoreError::NumberStoredAsText)?;
    blocks.first().map_or(Ok(()), |first| freeze_and_filter(tab, sheet, first))
}

/// Freezes a block's header and adds a filter. A tab has one of each, so its first block gets them.
fn freeze_and_filter(tab: &mut Worksheet, sheet: &Sheet, block: &Block) -> Result<(), XlsxError> {
    let Some(names) = block.row_marked(sheet, ":field") else { return Ok(()) };
    let (left, right) = (block.columns.start as u16, block.columns.end as u16 - 1);
    let is_header = |row: &usize| sheet.text(*row, left.into()).starts_with(':');
    let last_header = block.rows.clone().rfind(is_header).unwrap_or(names);
    tab.set_freeze_panes(last_header as u32 + 1, left + 2)?;
    tab.autofilter(names as u32, left, block.rows.end as u32 - 1, right).map(drop)
}

/// The width of the longest line, where Hangul and other East Asian characters count twice.
fn shown_width(text: &str) -> usize {
    let width = |line: &str| line.chars().map(|each| if each < '\u{1100}' { 1 } else { 2 }).sum();
    text.lines().map(width).max().unwrap_or(0)
}

/// Parses a number, but only if a spreadsheet would give back exactly this text for it.
fn exact_number(text: &str) -> Option<f64> {
    let is_short = text.bytes().filter(u8::is_ascii_digit).count() <= EXACT_DIGITS && text != "-0";
    text.parse().ok().filter(|it: &f64| is_short && it.is_finite() && number_text(*it) == text)
}

struct BlockStyle<'a> {
    sheet: &'a Sheet,
    block: &'a Block,
    names: Option<usize>,
    /// For each column, whether the type at or before it is `string`.
    strings: Vec<bool>,
}

impl<'a> BlockStyle<'a> {
    fn new(sheet: &'a Sheet, block: &'a Block) -> Self {
        let types = block.row_marked(sheet, ":type");
        let strings = block.columns.clone().scan(false, |is_string, column| {
            let written = types.map(|row| sheet.text(row, column)).filter(|it| !it.is_empty());
            *is_string = written.map_or(*is_string, |written| written.starts_with("string"));
            Some(*is_string)
        });
        Self { sheet, block, names: block.row_marked(sheet, ":field"), strings: strings.collect() }
    }

    fn name(&self, column: usize) -> &str {
        self.names.map_or("", |row| self.sheet.text(row, column))
    }

    fn holds_strings(&self, at: At) -> bool {
        let is_string_type = |column| {
            self.name(column) == "type" && self.sheet.text(at.row, column).starts_with("string")
        };
        match self.block.kind {
            Kind::Constants => self.block.columns.clone().any(is_string_type),
            _ => self.strings[at.column - self.block.columns.start],
        }
    }

    fn of_cell(&self, at: At) -> CellStyle {
        let Block { rows, columns, is_disabled, .. } = self.block;
        let (text, marker) =
            (self.sheet.text(at.row, at.column), self.sheet.text(at.row, columns.start));
        let (is_declaration, is_marker) = (at.row == rows.start, at.column == columns.start);
        let is_header = marker.starts_with(':');
        let is_unread = *is_disabled
            || is_ignored_marker(marker)
            || (!is_declaration && self.name(at.column).starts_with('#'));
        let ink = match is_unread {
            true if is_ignored_marker(text) => Some(HASH_INK),
            true => Some(MEMO_INK),
            false => is_marker.then_some(MARKER_INK),
        };
        CellStyle {
            fill: if is_declaration {
                Some(DECLARATION_FILL)
            } else {
                is_header.then_some(HEADER_FILL)
            },
            ink,
            is_bold: (is_declaration && is_marker) || marker == ":field",
            is_number: exact_number(text).is_some() && !is_header && !self.holds_strings(at),
            outline: Some([
                is_declaration,
                at.row + 1 == rows.end,
                is_marker,
                at.column + 1 == columns.end,
            ]),
        }
    }
}

impl CellStyle {
    fn format(self) -> Format {
        let mut format = Format::new().set_align(FormatAlign::Top);
        if !self.is_number {
            // The text format keeps what is typed over the cell from becoming a date or a formula.
            format = format.set_num_format("@");
        }
        if self.is_bold {
            format = format.set_bold();
        }
        if let Some(fill) = self.fill {
            format = format.set_background_color(fill);
        }
        if let Some(ink) = self.ink {
            format = format.set_font_color(ink);
        }
        let Some(outline) = self.outline else { return format };
        let [top, bottom, left, right] = outline
            .map(|is_outer| if is_outer { FormatBorder::Medium } else { FormatBorder::Thin });
        let format =
            format.set_border_color(GRID_LINE).set_border_top(top).set_border_bottom(bottom);
        format.set_border_left(left).set_border_right(right)
    }
}
