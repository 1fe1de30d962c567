//! Tables. A header's columns fold into a tree, its *shape*, by which the rows are then read.

mod fold;
mod header;
mod keys;
mod records;
mod row_sets;
mod shape;
mod variants;

use std::collections::BTreeSet;
use std::sync::Arc;

use super::catalog::{Catalog, Declared, PrimaryKey};
use super::cells::CellReader;
use super::config::Selection;
use super::database::{Contents, Stored};
use super::grid::{At, Entity, HeaderRow};
use super::name::{Name, Role};
use super::notation::Scalar;
use super::references::Ids;
use super::value::{Node, Side, Value};
use header::Header;
use keys::Keys;
use records::RecordReader;
use row_sets::RowSet;

pub(super) struct Table {
    /// Its position in the catalog.
    id: usize,
    header: Header,
    keys: Keys,
    sets: Vec<RowSet>,
    /// For a matrix, the position and name of the table that lists its columns.
    companion: Option<(usize, Name)>,
}

/// Reads the headers, which is enough to know what every table's key is like.
pub(super) fn declare(entities: &[Arc<Entity>], catalog: &mut Catalog) -> Vec<Table> {
    let (mut tables, mut sets) = (Vec::new(), Vec::new());
    for entity in entities {
        match row_sets::split_name(&entity.name, catalog.config) {
            Some(names) => sets.push((entity, names)),
            None => tables.extend(Table::declare(entity, catalog)),
        }
    }
    for (entity, (base, set)) in sets {
        row_sets::attach(entity, &base, set, &mut tables, catalog);
    }
    tables
}

/// Applies the choices of `:variant` columns, of which later ones win.
pub(super) fn select_variants(tables: &mut [Table], selections: &[Selection], catalog: &Catalog) {
    for selection in selections {
        variants::select(selection, tables, catalog);
    }
    tables.iter().for_each(|table| variants::demand_choices(&table.header, catalog));
}

impl Table {
    fn declare(entity: &Arc<Entity>, catalog: &mut Catalog) -> Option<Self> {
        let (id, site) = (catalog.tables.len(), entity.declaration());
        if !catalog.declare(&entity.name, Declared::Table(id), &site) {
            return None;
        }
        catalog.naming.check(Role::Entity, &entity.name, &site);
        catalog.tables.push((entity.name.clone(), PrimaryKey::Unknown));
        let header = Header::read(entity, catalog)?;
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
        Some(Self { id, header, keys, sets: Vec::new(), companion })
    }

    /// Reads the base rows and every row set, and notes their keys in `ids`.
    pub(super) fn read(&self, reader: &mut CellReader, ids: &mut [Ids]) -> Vec<Stored> {
        let (base, catalog) = (&self.header.entity, reader.catalog);
        let shape = fold::shape(&self.header, catalog, &mut reader.texts);
        self.keys.check_types(&self.header, &shape, catalog.faults);
        let own = self.header.columns.iter().map(|column| Some(column.index)).collect();
        let sets =
            self.sets.iter().map(|set| (&set.entity, Some(&set.name), set.positions.as_ref()));
        let mut stored = Vec::new();
        for (entity, set, positions) in [(base, None, Some(&own))].into_iter().chain(sets) {
            reader.enter(entity, base, set);
            let read = positions.map(|positions| {
                let header = &self.header;
                let records =
                    RecordReader { reader, header, entity, positions }.all(&shape, &self.keys);
                let primary_keys = self.keys.check_values(&records, header, entity, catalog.faults);
                let sides = positions.iter().zip(&header.columns);
                stored.push(Stored {
                    name: entity.name.clone(),
                    side: header.side(),
                    contents: Contents::Rows(records.into_iter().map(Arc::new).collect()),
                    entity: Some(entity.clone()),
                    row_set: set.map(|set| (base.name.clone(), set.clone())),
                    columns: Some(sides.filter_map(|(at, it)| Some(((*at)?, it.side))).collect()),
                });
                primary_keys
            });
            match set {
                Some(set) => ids[self.id].sets.push((set.clone(), read.flatten())),
                None => ids[self.id].base = read.flatten(),
            }
        }
        stored.extend(
            self.companion.as_ref().map(|(id, name)| self.list_columns(name, &mut ids[*id])),
        );
        stored
    }

    /// A matrix's companion: each heading, and where it is in `value`.
    fn list_columns(&self, name: &Name, ids: &mut Ids) -> Stored {
        let entity = &self.header.entity;
        let headings = self.header.columns.iter().filter_map(|it| Some((it.matrix_id?, it.index)));
        let names = ["id", "at"].map(Name::new);
        let row = |(position, (id, column)): (usize, (i32, usize))| {
            let at: At = entity.header_site(HeaderRow::Field, column).at();
            let node = |value| Node { value, at, side: Side::Both };
            let values = [id.into(), position as i128].map(|it| node(Value::Integer(it)));
            Arc::new(node(Value::Record(names.clone().into_iter().zip(values).collect())))
        };
        ids.base = Some(headings.clone().map(|(id, _)| id.to_string()).collect::<BTreeSet<_>>());
        Stored {
            name: name.clone(),
            side: self.header.side(),
            contents: Contents::Rows(headings.enumerate().map(row).collect()),
            entity: Some(entity.clone()),
            row_set: None,
            columns: None,
        }
    }
}
