//! Sheets as text: `.tsv` with tabs between its cells, and `.csv` with commas or semicolons.

use std::borrow::Cow;
use std::sync::Arc;

use super::builder::SheetBuilder;
use super::{At, CellDefect, Sheet, blocks};
use crate::source::{Diagnostic, Piece, Source, has_ambiguous_comma};

/// It goes before text that a spreadsheet would run as a formula. An apostrophe alone could be
/// the text's own, but a cell's text never begins with a space.
const FORMULA_GUARD: &str = " '";

pub(in crate::tables) fn read_tsv(source: &Arc<Source>) -> Result<Sheet, Diagnostic> {
    let sheet = read(source, b'\t')?;
    let other = separator_in(source).filter(|separator| separator.text != "\t");
    let Some(other) = other.filter(|_| sheet.cells().all(|(_, text)| text != ":field")) else {
        return Ok(sheet);
    };
    if blocks(&read(source, other.text.as_bytes()[0])?).is_empty() {
        return Ok(sheet);
    }
    let name = if other.text == "," { "commas" } else { "semicolons" };
    let message = format!("the cells are separated by {name}, and a .tsv file needs tabs");
    Err(Diagnostic::error("wrong-separator", message)
        .at(other, "")
        .help("rename the file to end in .csv, or save it with tabs"))
}

pub(in crate::tables) fn read_csv(source: &Arc<Source>) -> Result<Sheet, Diagnostic> {
    read(source, separator_in(source).map_or(b',', |separator| separator.text.as_bytes()[0]))
}

/// What follows the first cell that is `:field`. Every entity has one, with a cell after it.
fn separator_in(source: &Arc<Source>) -> Option<Piece<'_>> {
    const SEPARATORS: [char; 3] = ['\t', ',', ';'];
    let whole = source.whole();
    whole.text.match_indices(":field").find_map(|(start, marker)| {
        let before = whole.text[..start].trim_end_matches([' ', '"']);
        let after = whole.text[start + marker.len()..].trim_start_matches([' ', '"']);
        let is_cell = (before.ends_with(SEPARATORS) || before.ends_with('\n'))
            && after.starts_with(SEPARATORS);
        is_cell.then(|| whole.skip(whole.text.len() - after.len()).slice(0..1))
    })
}

fn read(source: &Arc<Source>, separator: u8) -> Result<Sheet, Diagnostic> {
    let mut sheet = SheetBuilder::new(Sheet::new(source.path(), None));
    let (mut rest, mut at) = (source.whole().text, At::default());
    while !rest.is_empty() {
        let (text, length) = quoted_cell(rest, separator).unwrap_or_else(|| {
            let length = memchr::memchr2(separator, b'\n', rest.as_bytes()).unwrap_or(rest.len());
            (rest[..length].into(), length)
        });
        let text = text.strip_prefix(FORMULA_GUARD).filter(|it| is_formula(it)).unwrap_or(&text);
        // Spreadsheets save semicolons where the decimal mark is a comma.
        let is_ambiguous = separator == b';' && has_ambiguous_comma(text.trim());
        sheet.add(at, text, is_ambiguous.then_some(CellDefect::AmbiguousComma))?;
        at = match rest.as_bytes().get(length) == Some(&separator) {
            true => At { column: at.column + 1, ..at },
            false => At { row: at.row + 1, column: 0 },
        };
        rest = rest.get(length + 1..).unwrap_or("");
    }
    Ok(sheet.finish())
}

/// The contents and length of the cell that `text` starts with, if it is wholly in quotes. A tab
/// ends a cell even there, so that a stray quote cannot swallow its neighbours.
fn quoted_cell(text: &str, separator: u8) -> Option<(Cow<'_, str>, usize)> {
    let inside = text.trim_start_matches(' ').strip_prefix('"')?;
    let mut end = 0;
    loop {
        end += inside[end..].find(|it| it == '"' || (it == '\t' && separator == b'\t'))?;
        let after = inside[end..].strip_prefix('"')?;
        if after.starts_with('"') {
            end += 2;
            continue;
        }
        let after = after.trim_start_matches(' ');
        return (after.is_empty() || after.starts_with([separator.into(), '\n']))
            .then(|| (inside[..end].replace("\"\"", "\"").into(), text.len() - after.len()));
    }
}

/// Whether a spreadsheet would work this text out, and not show it.
fn is_formula(text: &str) -> bool {
    let is_number = |digits: &str| digits.bytes().all(|it| it.is_ascii_digit() || it == b'.');
    text.starts_with(['=', '+', '@']) || text.strip_prefix('-').is_some_and(|it| !is_number(it))
}

pub(in crate::tables) fn write_tsv(sheet: &Sheet) -> Result<String, Diagnostic> {
    let mut text = String::new();
    for row in 0..sheet.height() {
        for (column, cell) in sheet.row(row).iter().enumerate() {
            if cell.contains(['\t', '\0']) {
                let message = "a .tsv file cannot hold a tab or a zero byte inside a cell";
                return Err(Diagnostic::error("unwritable-cell", message)
                    .at(sheet.place(At { row, column }), "")
                    .help("replace it with a space, or export to .xlsx"));
            }
            if column > 0 {
                text.push('\t');
            }
            let guard = if is_formula(cell) { FORMULA_GUARD } else { "" };
            if cell.starts_with(['"', '\u{feff}']) || cell.contains('\n') {
                text += &format!("\"{guard}{}\"", cell.replace('"', "\"\""));
            } else {
                text.extend([guard, cell]);
            }
        }
        text.push('\n');
    }
    Ok(text)
}
