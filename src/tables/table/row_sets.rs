//! Row sets: other rows for a table, under a name such as `Spawn_Hard`.

use std::collections::HashMap;
use std::sync::Arc;

use super::definition::{RowSet, Table};
use super::header::Header;
use super::keys::Keys;
use super::read_header::read_header;
use crate::tables::catalog::{Catalog, Declared};
use crate::tables::config::Config;
use crate::tables::entity::{Entity, HeaderRow};
use crate::tables::faults::{Faults, all};
use crate::tables::name::Name;

/// The limit on one table's row sets, since a reference to the table is checked in each.
const MAX_SETS: usize = 64;

/// The table and the set, if this is the name of a row set.
pub(in crate::tables) fn split_row_set_name(name: &Name, config: &Config) -> Option<(Name, Name)> {
    let groups = config.row_set_pattern.as_ref()?.captures(name.written())?;
    let set = groups.name("set")?.as_str().trim_matches('_');
    let table = groups.name("table")?.as_str();
    (!set.is_empty()).then(|| (Name::new(table), Name::new(set)))
}

pub(super) fn attach(
    entity: &Arc<Entity>,
    base: &Name,
    name: Name,
    tables: &mut [Table],
    catalog: &mut Catalog,
) {
    let site = entity.declaration();
    if !catalog.declare(&entity.name, Declared::RowSet, &site) {
        return;
    }
    let is_generated =
        |id| tables.iter().any(|it| it.companion.as_ref().is_some_and(|it| it.0 == id));
    let id = match catalog.find(base) {
        Some(Declared::Table(id)) if !is_generated(id) => id,
        _ => {
            let message = format!("{} is a row set of {base}, which is no table", entity.name);
            let fault = catalog.suggest_table(site.error("unknown-table", message), base);
            return catalog.faults.add(fault);
        }
    };
    let Some(table) = tables.iter_mut().find(|table| table.id == id) else { return };
    if let Some(first) = table.sets.iter().find(|set| set.name == name) {
        let what = format!("the row set {name}");
        return catalog.faults.add(site.repeats(
            "duplicate-name",
            &what,
            &first.entity.declaration(),
        ));
    }
    if table.sets.len() == MAX_SETS {
        let message = format!("a table can have {MAX_SETS} row sets, and no more");
        return catalog.faults.add(site.error("too-large", message));
    }
    let positions = read_header(entity, catalog)
        .and_then(|header| match_columns(&header, table, catalog.faults));
    for (column, position) in table.header.columns.iter_mut().zip(positions.iter().flatten()) {
        column.is_ever_missing |= position.is_none();
    }
    table.sets.push(RowSet { name, entity: entity.clone(), positions });
}

fn match_columns(set: &Header, table: &Table, faults: &Faults) -> Option<Vec<Option<usize>>> {
    let base = &table.header;
    let columns = base.columns.iter().enumerate();
    let by_name: HashMap<_, _> = columns.map(|(id, it)| ((it.identity(), &it.label), id)).collect();
    let matches = all(set.columns.iter().enumerate().map(|(id, column)| {
        let Some(&model) = by_name.get(&(column.identity(), &column.label)) else {
            let message = format!("{} has no column {}", base.entity.name, set.quoted_name(id));
            let fault = set.name_site(id).error("unknown-column", message);
            let names = base.fields().map(|(id, _)| base.name(id));
            return faults.refuse(match column.label.as_str() {
                "" => faults.suggest(fault, set.name(id), names),
                label => fault.note(format!("that is, none with the variant `{label}`")),
            });
        };
        check_column(set, id, base, model, faults);
        Some(model)
    }))?;
    let mut positions = vec![None; base.columns.len()];
    for (column, &model) in set.columns.iter().zip(&matches) {
        positions[model] = Some(column.index);
    }
    let site = set.entity.declaration();
    if let Some(key) = table.keys.columns().find(|&key| positions[key].is_none()) {
        let message = format!("{} needs the key column {}", set.entity.name, base.quoted_name(key));
        return faults.refuse(site.error("missing-column", message));
    }
    let has_other_keys =
        set.entity.keys.is_some() && !Keys::declared(set, faults)?.are_among(&table.keys, &matches);
    if has_other_keys || set.entity.side.is_some_and(|side| side != base.side()) {
        let fault = site.error("row-set-mismatch", "a row set has the keys and side of its table");
        faults.add(fault.at(&base.entity.declaration(), "the table"));
    }
    Some(positions)
}

fn check_column(set: &Header, id: usize, base: &Header, model: usize, faults: &Faults) {
    set.demand_same_type(id, base, model, faults);
    let (column, first) = (&set.columns[id], &base.columns[model]);
    let has_target = !set.cell(HeaderRow::Target, id).is_empty();
    for (row, differs) in [
        (HeaderRow::Target, has_target && column.side != first.side),
        (HeaderRow::Field, column.tag.is_some() && column.tag != first.tag),
        (HeaderRow::Field, column.is_starred && !first.is_starred),
    ] {
        if differs {
            let message = "a row set's column must agree with its table's";
            let fault = set.site(row, id).error("row-set-mismatch", message);
            faults.add(fault.at(&base.site(row, model), "the table's"));
        }
    }
}
