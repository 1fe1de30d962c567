//! The rectangle of a sheet that each declaration owns.

use std::cmp::Reverse;
use std::ops::Range;

use super::{At, Sheet};

pub(in crate::tables) const HEADER_MARKERS: [&str; 5] =
    [":field", ":type", ":desc", ":target", ":variant"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::tables) enum Kind {
    Table,
    Enum,
    Constants,
}

#[derive(Clone, Debug)]
pub(in crate::tables) struct Block {
    pub(in crate::tables) kind: Kind,
    pub(in crate::tables) is_disabled: bool,
    /// The block's rows. The first has the declaration.
    pub(in crate::tables) rows: Range<usize>,
    /// The block's columns. The first is the marker column.
    pub(in crate::tables) columns: Range<usize>,
}

impl Block {
    pub(in crate::tables) fn corner(&self) -> At {
        At { row: self.rows.start, column: self.columns.start }
    }

    /// The first row that has this marker.
    pub(in crate::tables) fn row_marked(&self, sheet: &Sheet, marker: &str) -> Option<usize> {
        self.rows.clone().find(|&row| sheet.text(row, self.columns.start) == marker)
    }
}

/// Whether a row with this marker is left unread.
pub(in crate::tables) fn is_ignored_marker(marker: &str) -> bool {
    matches!(marker, "#" | "//")
}

/// What a cell declares, and its text after the keyword.
pub(in crate::tables) fn declaration(text: &str) -> Option<(Kind, &str)> {
    let text = text.strip_prefix('#').map_or(text, str::trim_start).strip_prefix(':')?;
    let (keyword, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    let kind = match keyword {
        "table" => Kind::Table,
        "enum" => Kind::Enum,
        "const" => Kind::Constants,
        _ => return None,
    };
    Some((kind, rest.trim()))
}

/// Finds every block of a sheet, in reading order.
pub(in crate::tables) fn blocks(sheet: &Sheet) -> Vec<Block> {
    let declared = |(at, text): (At, &str)| Some((at, declaration(text)?.0, text.starts_with('#')));
    let mut corners: Vec<_> = sheet.cells().filter_map(declared).collect();
    // Blocks are measured from the right, since a block's width depends on how far down its
    // neighbours reach.
    corners.sort_by_key(|(at, ..)| Reverse(at.column));
    let mut taken_from = vec![sheet.width(); sheet.height()];
    let mut blocks = Vec::new();
    for (corner, kind, is_disabled) in corners {
        let (rows, columns) = extent(sheet, corner, &taken_from);
        taken_from[rows.clone()].fill(corner.column);
        blocks.push(Block { kind, is_disabled, rows, columns });
    }
    blocks.sort_by_key(Block::corner);
    blocks
}

/// Measures a block's rows and columns. `taken_from` has, for each row, the column where the blocks
/// to the right begin.
fn extent(sheet: &Sheet, corner: At, taken_from: &[usize]) -> (Range<usize>, Range<usize>) {
    let left = corner.column;
    let (mut right, mut named_until) = (taken_from[corner.row], left);
    let mut row = corner.row + 1;
    while row < sheet.height() {
        let declares = |column| declaration(sheet.text(row, column)).is_some();
        // A declaration under a named column is stacked below this block, and not beside it.
        // One just to the left has its description in this block's marker column.
        if declares(left) || taken_from[row] < named_until || (left > 0 && declares(left - 1)) {
            break;
        }
        let narrowed = right.min(taken_from[row]);
        let Some(last) = (left..narrowed).rfind(|&column| !sheet.text(row, column).is_empty())
        else {
            break;
        };
        right = narrowed;
        if sheet.text(row, left) == ":field" {
            named_until = last + 1;
        }
        row += 1;
    }
    (corner.row..row, left..right)
}
