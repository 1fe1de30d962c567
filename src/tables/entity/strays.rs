//! Cells that lie outside every entity, but look as if they were meant to be read.

use crate::source::{Diagnostic, quoted};
use crate::tables::faults::Faults;
use crate::tables::grid::{At, Block, HEADER_MARKERS, Sheet, declaration, is_ignored_marker};

/// The limit on stray cells to look at. Each is compared with every block, and a report shows fewer
/// anyway.
const MAX_STRAYS: usize = 64;
/// How many notes below a block are passed over in looking for its lost rows.
const MAX_NOTES: usize = 8;

pub(super) fn report(sheet: &Sheet, blocks: &[Block], faults: &Faults) {
    let is_stray = |at: &At| {
        !blocks
            .iter()
            .any(|block| block.rows.contains(&at.row) && block.columns.contains(&at.column))
    };
    let mut owned: Vec<At> = (blocks.iter())
        .flat_map(|block| block.rows.clone().map(|row| At { row, column: block.columns.start }))
        .collect();
    owned.sort();
    let headers =
        sheet.cells().filter(|(at, text)| *text == ":field" && owned.binary_search(at).is_err());
    for (at, _) in headers.take(MAX_STRAYS) {
        faults.add(lost_header(sheet, at));
    }
    let rows = blocks.iter().filter_map(|block| rows_after_gap(sheet, block));
    for at in rows.take(MAX_STRAYS).filter(is_stray) {
        let warning = Diagnostic::warning("lost-rows", "rows after a blank row are not read")
            .help("delete the blank row, or put `#` in its marker column");
        faults.add(warning.at(sheet.place(at), ""));
    }
}

fn lost_header(sheet: &Sheet, at: At) -> Diagnostic {
    const DECLARATIONS: &str = "`:table Name`, `:enum Name` or `:const Name`";
    let mut above = (0..at.row).rev().map(|row| (row, sheet.text(row, at.column)));
    let is_header = |text| HEADER_MARKERS.contains(&text) || is_ignored_marker(text);
    match above.find(|(_, text)| !is_header(*text)) {
        Some((row, text)) if text.starts_with(':') && declaration(text).is_none() => {
            let keyword = text.split(char::is_whitespace).next().unwrap_or(text);
            let message = format!("unknown declaration {}", quoted(keyword));
            Diagnostic::error("unknown-declaration", message)
                .at(sheet.place(At { row, ..at }), "")
                .help(format!(
                    "write {DECLARATIONS}, or put `#` before it to leave the rows unread"
                ))
        }
        _ => Diagnostic::warning("lost-header", "these rows belong to no declaration")
            .at(sheet.place(at), "")
            .help(format!("put {DECLARATIONS} right above")),
    }
}

/// The start of the first row below the block that is a header, or has more in it than a note would.
fn rows_after_gap(sheet: &Sheet, block: &Block) -> Option<At> {
    let filled = |row| block.columns.clone().filter(move |&it| !sheet.text(row, it).is_empty());
    let marker = |row| sheet.text(row, block.columns.start);
    let is_header = |row| HEADER_MARKERS[1..].contains(&marker(row));
    let begins_another = |row| {
        (marker(row).starts_with(':') && !is_header(row))
            || filled(row).any(|column| declaration(sheet.text(row, column)).is_some())
    };
    let is_data =
        |row| marker(row).is_empty() && filled(row).count() >= 2.min(block.columns.len() - 1);
    let row = (block.rows.end..sheet.height())
        .filter(|&row| !block.is_disabled && filled(row).next().is_some())
        .take_while(|&row| !begins_another(row))
        .filter(|&row| !is_ignored_marker(marker(row)))
        .take(MAX_NOTES + 1)
        .find(|&row| is_header(row) || is_data(row))?;
    Some(At { row, column: filled(row).next()? })
}
