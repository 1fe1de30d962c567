//! Reading a workbook's tabs as sheets of text.

use std::io::{self, Cursor, Read};
use std::path::Path;

use calamine::{DataRef, Reader, SheetType, Xlsx};
use zip::ZipArchive;

use super::builder::SheetBuilder;
use super::sheet::CellDefect;
use super::{At, Sheet};
use crate::source::{Diagnostic, quoted, unreadable};
use crate::tables::version::{VERSION, VERSION_PROPERTY};

/// The limit on a workbook's unpacked size. It applies again to the cells, which can repeat one
/// shared string.
const MAX_UNPACKED_MIB: u64 = 256;

/// Reads the tabs whose names do not start with `#`.
pub(in crate::tables) fn read(path: &Path, bytes: &[u8]) -> Result<Vec<Sheet>, Diagnostic> {
    let refuse = |cause: &dyn std::fmt::Display| {
        unreadable(path, &format!("it is not a sound .xlsx workbook ({cause})"))
    };
    let too_large = || {
        let message = format!("{} unpacks to more than {MAX_UNPACKED_MIB} MiB", path.display());
        Diagnostic::error("too-large", message)
    };
    if !unpacks_within_limit(bytes).map_err(|cause| refuse(&cause))? {
        return Err(too_large());
    }
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(|cause| refuse(&cause))?;
    let properties = workbook.workbook_properties().map_err(|cause| refuse(&cause))?;
    if let Some(version) = properties.custom_properties.get(VERSION_PROPERTY)
        && *version != VERSION.to_string()
    {
        let cause = format!("it is version {}, and only {VERSION} can be read", quoted(version));
        return Err(unreadable(path, &cause).help("a newer cub3d may read it"));
    }
    let (mut sheets, mut spent) = (Vec::new(), 0);
    for tab in workbook.sheets_metadata().to_vec() {
        if tab.typ != SheetType::WorkSheet || tab.name.starts_with('#') {
            continue;
        }
        let mut sheet = SheetBuilder::new(Sheet::new(path, Some(&tab.name)));
        let mut cells = workbook.worksheet_cells_reader(&tab.name).map_err(|it| refuse(&it))?;
        while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(|it| refuse(&it))? {
            let at = At { row: cell.pos.0 as usize, column: cell.pos.1 as usize };
            let (text, defect) = text_of(cell.value, cell.formula.is_some());
            sheet.add(at, &text, defect)?;
            // Blank cells count too, since many tabs can name one part.
            spent += text.len() as u64 + size_of::<Box<str>>() as u64;
            if spent > MAX_UNPACKED_MIB << 20 {
                return Err(too_large());
            }
        }
        let sheet = sheet.finish();
        spent += (sheet.height() * (sheet.width() + 1) * size_of::<Box<str>>()) as u64;
        sheets.push(sheet);
    }
    Ok(sheets)
}

/// Checks the unpacked size by unpacking, since the sizes that an archive states can be false.
pub(in crate::tables) fn unpacks_within_limit(bytes: &[u8]) -> io::Result<bool> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))?;
    let mut room = MAX_UNPACKED_MIB << 20;
    for index in 0..archive.len() {
        let length = io::copy(&mut archive.by_index(index)?.take(room + 1), &mut io::sink())?;
        let Some(left) = room.checked_sub(length) else { return Ok(false) };
        room = left;
    }
    Ok(true)
}

fn text_of(value: DataRef, has_formula: bool) -> (String, Option<CellDefect>) {
    match value {
        DataRef::String(text) => (unify_line_ends(&text), None),
        DataRef::SharedString(text) => (unify_line_ends(text), None),
        DataRef::Int(number) => (number.to_string(), None),
        DataRef::Float(number) => (number_text(number), None),
        DataRef::Bool(flag) => (if flag { "TRUE" } else { "FALSE" }.into(), None),
        DataRef::Error(error) => (error.to_string(), Some(CellDefect::FormulaError)),
        DataRef::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            (format!("{year}-{month:02}-{day:02}"), Some(CellDefect::Date))
        }
        DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => (text, Some(CellDefect::Date)),
        DataRef::Empty if has_formula => ("=…".into(), Some(CellDefect::Uncalculated)),
        DataRef::Empty => (String::new(), None),
    }
}

fn unify_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Writes a number as a spreadsheet shows it. Fractions get 15 digits, so that `=0.1*30` is a whole
/// number.
pub(in crate::tables) fn number_text(number: f64) -> String {
    let shown = format!("{number:.14e}").parse().ok().filter(|_| number.fract() != 0.0);
    shown.unwrap_or(number).to_string()
}
