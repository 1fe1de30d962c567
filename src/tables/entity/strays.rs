//! Warnings about cells that lie outside every entity, but look as if they were meant to be read.

use crate::source::Diagnostic;
use crate::tables::faults::Faults;
use crate::tables::grid::{At, Block, Sheet};

/// The limit on stray cells to look at. Each is compared with every block, and a report shows fewer
/// anyway.
const MAX_STRAYS: usize = 64;

pub(super) fn warn(sheet: &Sheet, blocks: &[Block], faults: &Faults) {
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
        let warning = Diagnostic::warning("lost-header", "these rows belong to no declaration")
            .help("put `:table Name`, `:enum Name` or `:const Name` right above");
        faults.add(warning.at(sheet.place(at), ""));
    }
    let rows = blocks.iter().filter_map(|block| data_after_gap(sheet, block));
    for at in rows.take(MAX_STRAYS).filter(is_stray) {
        let warning = Diagnostic::warning("lost-rows", "rows after a blank row are not read")
            .help("delete the blank row, or put `#` in its marker column");
        faults.add(warning.at(sheet.place(at), ""));
    }
}

/// The start of the next row below the block, if it has more in it than a note would.
fn data_after_gap(sheet: &Sheet, block: &Block) -> Option<At> {
    let filled = |row| block.columns.clone().filter(move |&it| !sheet.text(row, it).is_empty());
    let row = (block.rows.end..sheet.height()).find(|&row| filled(row).next().is_some())?;
    let column = filled(row).next().filter(|&column| column != block.columns.start)?;
    let is_data = filled(row).count() >= 2.min(block.columns.len() - 1);
    (is_data && !block.is_disabled).then_some(At { row, column })
}
