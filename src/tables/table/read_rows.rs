//! Reading a table's base rows and row sets into what the database stores.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::definition::Table;
use super::header::Header;
use super::records::RecordReader;
use super::{describe_shape, fold};
use crate::tables::cells::CellReader;
use crate::tables::database::{Contents, StoredEntity};
use crate::tables::describe::Describer;
use crate::tables::entity::HeaderRow;
use crate::tables::grid::At;
use crate::tables::name::Name;
use crate::tables::references::Ids;
use crate::tables::value::{Node, Side, Value};
use crate::tables::variants::{FieldVariants, VariantColumn};

/// Reads the base rows and every row set, and notes their keys in `ids`.
pub(in crate::tables) fn read_rows(
    table: &Table,
    reader: &mut CellReader,
    ids: &mut [Ids],
    describer: &mut Option<Describer>,
) -> Vec<StoredEntity> {
    let (base, catalog) = (&table.header.entity, reader.catalog);
    let shape = fold::shape(&table.header, catalog, &mut reader.texts);
    table.keys.check_types(&table.header, &shape, catalog.faults);
    if let Some(describer) = describer.as_mut().filter(|it| !it.is_exhausted()) {
        describe_shape::describe(table, &shape, describer);
    }
    let own = table.header.columns.iter().map(|column| Some(column.index)).collect();
    let sets = table.sets.iter().map(|set| (&set.entity, Some(&set.name), set.positions.as_ref()));
    let mut stored = Vec::new();
    for (entity, set, positions) in [(base, None, Some(&own))].into_iter().chain(sets) {
        reader.enter(entity, base, set);
        let read = positions.map(|positions| {
            let header = &table.header;
            let unchosen = &mut vec![Vec::new(); header.columns.len()];
            let records = RecordReader { reader, header, entity, positions, unchosen }
                .all(&shape, &table.keys);
            let primary_keys = table.keys.check_values(&records, header, entity, catalog.faults);
            let sides = positions.iter().zip(&header.columns);
            stored.push(StoredEntity {
                name: entity.name.clone(),
                side: header.side(),
                contents: Contents::Rows(records.into_iter().map(Arc::new).collect()),
                entity: Some(entity.clone()),
                row_set: set.map(|set| (base.name.clone(), set.clone())),
                columns: Some(sides.filter_map(|(at, it)| Some(((*at)?, it.side))).collect()),
                variants: field_variants(header, unchosen),
            });
            primary_keys
        });
        match set {
            Some(set) => ids[table.id].sets.push((set.clone(), read.flatten())),
            None => ids[table.id].base = read.flatten(),
        }
    }
    stored.extend(
        table.companion.as_ref().map(|(id, name)| list_columns(table, name, &mut ids[*id])),
    );
    stored
}

/// Sorts the values of the columns that were not chosen by their field.
fn field_variants(header: &Header, unchosen: &mut [Vec<Node>]) -> Vec<FieldVariants> {
    let fields = header.fields().filter_map(|(lead, column)| {
        let columns = column.alternatives.iter().map(|&id| VariantColumn {
            label: header.columns[id].label.clone(),
            values: std::mem::take(&mut unchosen[id]),
        });
        Some(FieldVariants {
            field: column.plain_name()?.clone(),
            site: header.site(HeaderRow::Variant, lead),
            columns: columns.collect(),
            lead: column.alternatives.iter().position(|&id| id == lead)?,
        })
    });
    fields.collect()
}

/// Makes a matrix's companion table, which lists each heading and its index in `value`.
fn list_columns(table: &Table, name: &Name, ids: &mut Ids) -> StoredEntity {
    let entity = &table.header.entity;
    let headings = table.header.columns.iter().filter_map(|it| Some((it.matrix_id?, it.index)));
    let names = ["id", "at"].map(Name::new);
    let row = |(position, (id, column)): (usize, (i32, usize))| {
        let at: At = entity.header_site(HeaderRow::Field, column).at();
        let node = |value| Node { value, at, side: Side::Both };
        let values = [id.into(), position as i128].map(|it| node(Value::Integer(it)));
        Arc::new(node(Value::Record(names.clone().into_iter().zip(values).collect())))
    };
    ids.base = Some(headings.clone().map(|(id, _)| id.to_string()).collect::<BTreeSet<_>>());
    StoredEntity {
        name: name.clone(),
        side: table.header.side(),
        contents: Contents::Rows(headings.enumerate().map(row).collect()),
        entity: Some(entity.clone()),
        row_set: None,
        columns: None,
        variants: Vec::new(),
    }
}
