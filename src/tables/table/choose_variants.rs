//! Choosing one `:variant` column for each field that has several.

use super::definition::Table;
use super::header::{Column, Header};
use crate::source::Diagnostic;
use crate::tables::catalog::{Catalog, Declared};
use crate::tables::config::Selection;
use crate::tables::entity::HeaderRow;
use crate::tables::name::Name;
use crate::tables::suggest::suggest;
use crate::tables::variants::{cannot_choose, find_label};

/// Applies the choices of `:variant` columns, of which later ones win.
pub(in crate::tables) fn choose_variants(
    tables: &mut [Table],
    selections: &[Selection],
    catalog: &Catalog,
) {
    for selection in selections {
        select(selection, tables, catalog);
    }
    tables.iter().for_each(|table| demand_choices(&table.header, catalog));
}

pub(in crate::tables) fn set_fallbacks(tables: &mut [Table], fallbacks: &[(String, String)]) {
    for (path, label) in fallbacks {
        let (table, field) = path.split_once('.').unwrap_or_default();
        let (table, field) = (Name::new(table), Name::new(field));
        for Table { header, .. } in tables.iter_mut().filter(|it| it.header.entity.name == table) {
            let is_own = |column: &Column| column.plain_name() == Some(&field);
            let found = header.columns.iter().position(|it| is_own(it) && it.label == *label);
            header.columns.iter_mut().filter(|it| is_own(it)).for_each(|it| it.fallback = found);
        }
    }
}

fn select(selection: &Selection, tables: &mut [Table], catalog: &Catalog) {
    if let Err(fault) = try_select(selection, tables, catalog) {
        catalog.faults.add(match &selection.place {
            Some(place) => fault.at(place.clone(), ""),
            None => fault,
        });
    }
}

fn try_select(
    selection: &Selection,
    tables: &mut [Table],
    catalog: &Catalog,
) -> Result<(), Diagnostic> {
    let Selection { field: path, label, .. } = selection;
    let refuse = |why: &str| cannot_choose(path, label, why);
    let (table, field) = path.split_once('.').ok_or_else(|| refuse("write `Table.field`"))?;
    let (table, field) = (Name::new(table), Name::new(field));
    let Some(Declared::Table(id)) = catalog.find(&table) else {
        return Err(catalog.suggest_table(refuse(&format!("there is no table {table}")), &table));
    };
    // A table that is declared but not here has a fault of its own.
    let Some(Table { header, .. }) = tables.iter_mut().find(|it| it.id == id) else {
        return Ok(());
    };
    let Some((lead, column)) = header.fields().find(|it| it.1.plain_name() == Some(&field)) else {
        let fault = header.entity.declaration().mark(refuse(&format!("there is no field {field}")));
        return Err(suggest(fault, field.written(), header.fields().map(|it| header.name(it.0))));
    };
    let labels = column.alternatives.iter().map(|&id| header.columns[id].label.as_str());
    let position = find_label(path, label, labels, &header.site(HeaderRow::Variant, lead));
    let chosen = position.map(|position| column.alternatives[position]);
    // Some column is chosen anyway, so that the lack of a choice is not reported too.
    header.columns[lead].chosen = Some(*chosen.as_ref().unwrap_or(&lead));
    chosen.map(drop)
}

fn demand_choices(header: &Header, catalog: &Catalog) {
    for (id, column) in header.fields().filter(|(_, column)| column.chosen.is_none()) {
        let field = format!("{}.{}", header.entity.name.written(), header.name(id));
        let message = format!("`{field}` has no default column, and none is chosen");
        let help = format!("in tables.toml, put `{field} = {:?}` under [variants]", column.label);
        let fault = header.site(HeaderRow::Variant, id).error("unchosen-variant", message);
        catalog.faults.add(fault.help(help));
    }
}
