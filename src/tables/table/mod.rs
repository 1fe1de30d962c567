//! Tables. A header's columns fold into a tree, its *shape*, by which the rows are then read.

mod choose_variants;
mod declare;
mod definition;
mod describe_shape;
mod fold;
mod header;
mod keys;
mod read_header;
mod read_rows;
mod records;
mod row_sets;
mod shape;
mod variant_columns;

pub(super) use choose_variants::{choose_variants, set_fallbacks};
pub(super) use declare::declare;
pub(super) use definition::Table;
pub(super) use read_rows::read_rows;
pub(super) use row_sets::split_row_set_name;
