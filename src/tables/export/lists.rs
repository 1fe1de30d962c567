//! What the drop-down list of each column of a workbook offers.

use std::collections::BTreeMap;

use crate::tables::entity::HeaderRow;
use crate::tables::model::{Kind, Leaf, Meaning, Model, TableType, ValueType};
use crate::tables::name::pascal;

#[derive(Clone, PartialEq)]
pub(super) enum List {
    Labels(Vec<String>),
    /// The keys of a table: its PascalCase name, and its key's column as [`column_key`] gives it.
    Keys(String, String),
}

/// By the PascalCase name of a table or a row set, and then by [`column_key`].
#[derive(Default)]
pub(in crate::tables) struct Lists(pub(super) BTreeMap<String, BTreeMap<String, List>>);

/// What a column's heading has in common with the same column's in a row set.
pub(super) fn column_key(heading: &str) -> String {
    pascal(heading.split('@').next().unwrap_or_default())
}

impl Lists {
    pub(in crate::tables) fn of(model: &Model) -> Self {
        let mut all = BTreeMap::new();
        for table in model.tables.values() {
            let mut lists = BTreeMap::new();
            add(&table.row, table, model, &mut lists);
            for name in [&table.name].into_iter().chain(table.sets.iter().map(|(_, whole)| whole)) {
                all.insert(name.pascal().to_owned(), lists.clone());
            }
        }
        Self(all)
    }
}

/// Adds the columns under `value` whose cells hold one label or one reference, and no more.
fn add(value: &ValueType, table: &TableType, model: &Model, lists: &mut BTreeMap<String, List>) {
    let heading = |value: &ValueType| table.entity.header(HeaderRow::Field, value.source.column);
    let mut set = |list: List| drop(lists.insert(column_key(heading(value)), list));
    match &value.kind {
        Kind::Leaf(Leaf { meaning: Meaning::Enum(name), .. }) => {
            let labels =
                model.enums[name.pascal()].labels.iter().map(|it| it.name.written().into());
            set(List::Labels(labels.collect()));
        }
        Kind::Leaf(Leaf { meaning: Meaning::Reference(name), .. }) => {
            let key = model.tables.get(name.pascal()).and_then(|it| it.keys.first()?.first());
            key.into_iter()
                .for_each(|key| set(List::Keys(name.pascal().into(), key.pascal().into())));
        }
        Kind::Polymorphic { variants, .. } => {
            set(List::Labels(variants.iter().map(|(_, it)| it.pascal().to_owned()).collect()));
        }
        Kind::List(element) if heading(value).contains("[]") && element.element(0).is_none() => {
            add(element, table, model, lists);
        }
        Kind::Indexed(elements) => elements.iter().for_each(|it| add(it, table, model, lists)),
        _ => {}
    }
    // The members of a packed struct share a column, whose heading names none of them.
    for field in
        value.fields().filter(|it| column_key(heading(&it.value)).contains(it.name.pascal()))
    {
        let is_cell_array = matches!(field.value.kind, Kind::List(_))
            && !heading(&field.value).contains(&format!("{}[]", field.name.written()));
        if !is_cell_array {
            add(&field.value, table, model, lists);
        }
    }
}
