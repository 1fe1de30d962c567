//! Tab-separated text. A tab always ends a cell, so a stray quote cannot swallow its neighbours.

use std::borrow::Cow;
use std::sync::Arc;

use super::{At, Sheet};
use crate::source::{Diagnostic, Source};

pub(in crate::tables) fn read(source: &Arc<Source>) -> Result<Sheet, Diagnostic> {
    let mut sheet = Sheet::new(source.path(), None);
    let (mut rest, mut at) = (source.whole().text, At::default());
    while !rest.is_empty() {
        let (text, length) = quoted_cell(rest).unwrap_or_else(|| {
            let length = memchr::memchr2(b'\t', b'\n', rest.as_bytes()).unwrap_or(rest.len());
            (rest[..length].into(), length)
        });
        sheet.set(at, &text)?;
        at = match rest.as_bytes().get(length) {
            Some(b'\t') => At { column: at.column + 1, ..at },
            _ => At { row: at.row + 1, column: 0 },
        };
        rest = rest.get(length + 1..).unwrap_or("");
    }
    Ok(sheet)
}

/// The contents and length of the cell that `text` starts with, if it is wholly in quotes.
fn quoted_cell(text: &str) -> Option<(Cow<'_, str>, usize)> {
    let inside = text.trim_start_matches(' ').strip_prefix('"')?;
    let mut end = 0;
    loop {
        end += inside[end..].find(['"', '\t'])?;
        let after = inside[end..].strip_prefix('"')?;
        if after.starts_with('"') {
            end += 2;
            continue;
        }
        let after = after.trim_start_matches(' ');
        return (after.is_empty() || after.starts_with(['\t', '\n']))
            .then(|| (inside[..end].replace("\"\"", "\"").into(), text.len() - after.len()));
    }
}

pub(in crate::tables) fn write(sheet: &Sheet) -> Result<String, Diagnostic> {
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
            if cell.starts_with(['"', '\u{feff}']) || cell.contains('\n') {
                text += &format!("\"{}\"", cell.replace('"', "\"\""));
            } else {
                text += cell;
            }
        }
        text.push('\n');
    }
    Ok(text)
}
