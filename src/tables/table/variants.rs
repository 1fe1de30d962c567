//! `:variant`: alternative columns for one field, and the choice among them.

use std::collections::BTreeMap;

use super::Table;
use super::header::Header;
use crate::source::{Diagnostic, quoted};
use crate::tables::catalog::{Catalog, Declared};
use crate::tables::config::Selection;
use crate::tables::faults::{Faults, all, suggest};
use crate::tables::grid::HeaderRow;
use crate::tables::name::Name;

/// Gathers the columns that have one name, and lets the default one stand for them.
pub(super) fn group(header: &mut Header, faults: &Faults) -> Option<()> {
    let mut groups: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (id, column) in header.columns.iter().enumerate() {
        groups.entry(column.identity()).or_default().push(id);
    }
    all(groups.into_values().map(|ids| {
        check_labels(header, &ids, faults)?;
        let default = ids.iter().copied().find(|&id| header.columns[id].label.is_empty());
        let lead = default.unwrap_or(ids[0]);
        for &id in ids.iter().filter(|&&id| id != lead) {
            check_repeats(header, id, lead, faults);
            header.columns[id].side = header.columns[lead].side;
        }
        header.columns[lead].chosen = default;
        header.columns[lead].alternatives = ids;
        Some(())
    }))
    .map(drop)
}

fn check_labels(header: &Header, ids: &[usize], faults: &Faults) -> Option<()> {
    for (position, &id) in ids.iter().enumerate() {
        let column = &header.columns[id];
        let same_label = |earlier: &&usize| header.columns[**earlier].label == column.label;
        if let Some(&first) = ids[..position].iter().find(same_label) {
            let (row, what) = match column.label.as_str() {
                "" => (HeaderRow::Field, format!("the column name {}", header.quoted_name(id))),
                label => (HeaderRow::Variant, format!("the variant {}", quoted(label))),
            };
            let first = header.site(row, first);
            return faults.refuse(header.site(row, id).repeats("duplicate-column", &what, &first));
        }
        if !column.label.is_empty() && column.plain_name().is_none() {
            let message = "record members and array elements cannot have variants";
            return faults
                .refuse(header.site(HeaderRow::Variant, id).error("bad-variant", message));
        }
    }
    Some(())
}

fn check_repeats(header: &Header, id: usize, lead: usize, faults: &Faults) {
    header.demand_same_type(id, header, lead, faults);
    let (repeat, first) = (&header.columns[id], &header.columns[lead]);
    let is_written = |row| !header.cell(row, id).is_empty();
    let description = |column| header.cell(HeaderRow::Description, column);
    for (row, differs) in [
        (HeaderRow::Field, repeat.tag.is_some() && repeat.tag != first.tag),
        (HeaderRow::Description, description(id) != description(lead)),
        (HeaderRow::Target, repeat.side != first.side),
    ] {
        if differs && is_written(row) {
            let message = "a variant must agree with its field's default column, or else the first";
            let fault = header.site(row, id).error("bad-variant", message);
            faults.add(fault.at(&header.site(row, lead), "this one"));
        }
    }
}

pub(super) fn select(selection: &Selection, tables: &mut [Table], catalog: &Catalog) {
    if let Err(fault) = try_select(selection, tables, catalog) {
        catalog.faults.add(match &selection.span {
            Some(span) => catalog.config.mark(fault, span.clone()),
            None => fault,
        });
    }
}

fn try_select(
    selection: &Selection,
    tables: &mut [Table],
    catalog: &Catalog,
) -> Result<(), Diagnostic> {
    let Selection { field, label, .. } = selection;
    let refuse = |why: String| {
        let message = format!("cannot choose {} for {}: {why}", quoted(label), quoted(field));
        Diagnostic::error("unknown-variant", message)
    };
    let (table, field) =
        field.split_once('.').ok_or_else(|| refuse("write `Table.field`".into()))?;
    let (table, field) = (Name::new(table), Name::new(field));
    let Some(Declared::Table(id)) = catalog.find(&table) else {
        return Err(catalog.suggest_table(refuse(format!("there is no table {table}")), &table));
    };
    // A table that is declared but not here has a fault of its own.
    let Some(Table { header, .. }) = tables.iter_mut().find(|it| it.id == id) else {
        return Ok(());
    };
    let Some((lead, column)) = header.fields().find(|it| it.1.plain_name() == Some(&field)) else {
        let fault = header.entity.declaration().mark(refuse(format!("there is no field {field}")));
        return Err(suggest(fault, field.written(), header.fields().map(|it| header.name(it.0))));
    };
    let labels = column.alternatives.iter().map(|&id| (id, header.columns[id].label.as_str()));
    let chosen =
        labels.clone().find(|(_, known)| known == label).map(|(id, _)| id).ok_or_else(|| {
            let fault =
                header.site(HeaderRow::Variant, lead).mark(refuse("no column has it".into()));
            suggest(fault, label, labels.map(|(_, label)| label).filter(|label| !label.is_empty()))
        });
    // Some column is chosen anyway, so that the lack of a choice is not reported too.
    header.columns[lead].chosen = Some(*chosen.as_ref().unwrap_or(&lead));
    chosen.map(drop)
}

pub(super) fn demand_choices(header: &Header, catalog: &Catalog) {
    for (id, column) in header.fields().filter(|(_, column)| column.chosen.is_none()) {
        let field = format!("{}.{}", header.entity.name.written(), header.name(id));
        let message = format!("`{field}` has no default column, and none is chosen");
        let help = format!("in tables.toml, put `{field} = {:?}` under [variants]", column.label);
        let fault = header.site(HeaderRow::Variant, id).error("unchosen-variant", message);
        catalog.faults.add(fault.help(help));
    }
}
