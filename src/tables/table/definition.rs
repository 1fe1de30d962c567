//! A table whose header has been read, and whose rows have not.

use std::sync::Arc;

use super::header::Header;
use super::keys::Keys;
use crate::tables::entity::Entity;
use crate::tables::name::Name;

pub(in crate::tables) struct Table {
    /// Its position in the catalog.
    pub(super) id: usize,
    pub(super) header: Header,
    pub(super) keys: Keys,
    pub(super) sets: Vec<RowSet>,
    /// For a matrix, the position in the catalog and the name of the table that lists its columns.
    pub(super) companion: Option<(usize, Name)>,
}

pub(super) struct RowSet {
    pub(super) name: Name,
    pub(super) entity: Arc<Entity>,
    /// Where each column of the base table is in the set's sheet. `None` if the set is at fault.
    pub(super) positions: Option<Vec<Option<usize>>>,
}
