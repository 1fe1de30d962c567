//! Sheets of text from `.tsv`, `.csv` and `.xlsx` files, and the rectangle that each
//! declaration owns.

mod block;
mod builder;
pub(super) mod delimited;
mod sheet;
pub(super) mod xlsx;

pub(super) use block::{Block, HEADER_MARKERS, Kind, blocks, declaration, is_ignored_marker};
pub(super) use sheet::{At, CellDefect, Origin, Sheet};
