//! Grids of text from `.tsv` files and workbooks, and the entities declared in them.

mod block;
mod entity;
mod sheet;
mod strays;
pub(super) mod tsv;
pub(super) mod xlsx;

pub(super) use block::{Block, Kind, blocks};
pub(super) use entity::{Entity, HeaderRow, is_ignored_marker};
pub(super) use sheet::{At, Sheet};
