//! Which character of the file stands on which cell of the map.

use glam::IVec2;

use crate::level::{Cell, MAX_MAP_SIDE};
use crate::source::{Diagnostic, Piece, TAB_STOP};

pub(super) struct Rows<'a> {
    lines: &'a [Piece<'a>],
    /// Whether every row is written like `1 0 1`, so that a cell is two columns wide.
    pub(super) gapped: bool,
    pub(super) size: IVec2,
}

impl<'a> Rows<'a> {
    /// Measures the map, and refuses one past the limit. The lines have no trailing blanks.
    pub(super) fn new(lines: &'a [Piece<'a>]) -> Result<Self, Diagnostic> {
        let too_large = |what: &str, place: Piece| {
            Diagnostic::error(
                "map-too-large",
                format!("the map has more than the limit of {MAX_MAP_SIDE} {what}"),
            )
            .at(place, "past the limit")
        };
        if let Some(&line) = lines.get(MAX_MAP_SIDE) {
            return Err(too_large("rows", line));
        }
        let mut rows =
            Self { lines, gapped: is_gapped(lines), size: IVec2::new(0, lines.len() as i32) };
        for y in 0..rows.size.y {
            let text = lines[y as usize].text;
            if text.len() <= MAX_MAP_SIDE && rows.is_a_byte_a_cell(y) {
                rows.size.x = rows.size.x.max(text.len() as i32);
                continue;
            }
            for (cell, _) in rows.row(y) {
                if cell.x as usize >= MAX_MAP_SIDE {
                    return Err(too_large("columns", rows.place(cell)));
                }
                rows.size.x = rows.size.x.max(cell.x + 1);
            }
        }
        Ok(rows)
    }

    fn is_a_byte_a_cell(&self, y: i32) -> bool {
        let text = self.lines[y as usize].text;
        !self.gapped && text.is_ascii() && !text.contains('\t')
    }

    /// The row's bytes, if they are one to a cell and all `0`, `1` or space, as most of a large
    /// map's are.
    pub(super) fn simple_row(&self, y: i32) -> Option<&'a [u8]> {
        let bytes = self.lines[y as usize].text.as_bytes();
        // Unlike `all`, a fold does not stop early, and so it is vectorised.
        let is_simple =
            bytes.iter().fold(true, |so_far, byte| so_far & matches!(byte, b'0' | b'1' | b' '));
        (is_simple && !self.gapped).then_some(bytes)
    }

    /// The cells of a row that are not blank.
    pub(super) fn row(&self, y: i32) -> impl Iterator<Item = (Cell, char)> + use<'a> {
        let shift = u32::from(self.gapped);
        columns(self.lines[y as usize].text)
            .map(move |(column, _, symbol)| (Cell::new((column >> shift) as i32, y), symbol))
    }

    /// The character on a cell that is not blank.
    pub(super) fn place(&self, cell: Cell) -> Piece<'a> {
        let line = self.lines[cell.y as usize];
        let found = columns(line.text)
            .find(|(column, ..)| column >> u32::from(self.gapped) == cell.x as usize);
        found.map_or(line.end(), |(_, offset, symbol)| {
            line.slice(offset..offset + symbol.len_utf8())
        })
    }

    pub(super) fn first_tab(&self) -> Option<Piece<'a>> {
        self.lines.iter().find_map(|line| line.text.find('\t').map(|at| line.slice(at..at + 1)))
    }
}

/// The column, byte offset and value of each character that is not blank.
fn columns(line: &str) -> impl Iterator<Item = (usize, usize, char)> {
    let mut next_column = 0;
    line.char_indices().filter_map(move |(offset, symbol)| {
        let column = next_column;
        next_column += if symbol == '\t' { TAB_STOP - column % TAB_STOP } else { 1 };
        (symbol != ' ' && symbol != '\t').then_some((column, offset, symbol))
    })
}

/// Whether every other column is blank throughout, with cells on both sides of some gap.
fn is_gapped(lines: &[Piece]) -> bool {
    let mut parities =
        lines.iter().flat_map(|line| columns(line.text)).map(|(column, ..)| column % 2);
    let first = parities.next();
    parities.all(|parity| Some(parity) == first)
        && lines.iter().any(|line| line.trim().text.contains(' '))
}
