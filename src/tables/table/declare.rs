//! Entering tables and their row sets in the catalog.

use std::sync::Arc;

use super::definition::Table;
use super::keys::Keys;
use super::read_header::read_header;
use super::row_sets;
use crate::tables::catalog::{Catalog, Declared, PrimaryKey};
use crate::tables::entity::Entity;
use crate::tables::name::Name;
use crate::tables::naming::Role;
use crate::tables::notation::Scalar;

/// Reads the headers, which is enough to know what every table's key is like.
pub(in crate::tables) fn declare(entities: &[Arc<Entity>], catalog: &mut Catalog) -> Vec<Table> {
    let (mut tables, mut sets) = (Vec::new(), Vec::new());
    for entity in entities {
        match row_sets::split_row_set_name(&entity.name, catalog.config) {
            Some(names) => sets.push((entity, names)),
            None => tables.extend(declare_table(entity, catalog)),
        }
    }
    for (entity, (base, set)) in sets {
        row_sets::attach(entity, &base, set, &mut tables, catalog);
    }
    tables
}

fn declare_table(entity: &Arc<Entity>, catalog: &mut Catalog) -> Option<Table> {
    let (id, site) = (catalog.tables.len(), entity.declaration());
    if !catalog.declare(&entity.name, Declared::Table(id), &site) {
        return None;
    }
    catalog.naming.check(Role::Entity, &entity.name, &site);
    catalog.tables.push((entity.name.clone(), PrimaryKey::Unknown));
    let header = read_header(entity, catalog)?;
    let keys = Keys::declared(&header, catalog.faults)?;
    catalog.tables[id].1 = keys.primary_kind(&header, catalog);
    let mut companion = None;
    if header.columns.iter().any(|column| column.matrix_id.is_some()) {
        let name = Name::new(&format!("{}Column", entity.name.written()));
        if catalog.declare(&name, Declared::Table(id + 1), &site) {
            catalog.tables.push((name.clone(), PrimaryKey::Id(Scalar::Int)));
            companion = Some((id + 1, name));
        }
    }
    Some(Table { id, header, keys, sets: Vec::new(), companion })
}
