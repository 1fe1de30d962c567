//! Sheets of text from `.tsv` files and workbooks, and the rectangle that each declaration owns.

mod block;
mod sheet;
pub(super) mod tsv;
pub(super) mod xlsx;

pub(super) use block::{Block, Kind, blocks, declaration, is_ignored_marker};
pub(super) use sheet::{At, CellDefect, Sheet};
