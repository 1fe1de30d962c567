//! The schema baseline, which refuses a change that readers already in use would misread.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::source::{Diagnostic, Report, quoted};
use crate::tables::build::columns::{Column, Element, name_parts};
use crate::tables::build::stored::VERSION;
use crate::tables::model::TableType;
use crate::tables::site::Site;

/// Each table's columns by tag. A table that is gone keeps its entry, since its files may not be.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Baseline {
    version: u32,
    tables: BTreeMap<String, BTreeMap<u32, Entry>>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    name: String,
    /// It is `None` for a column that was a tombstone already when it was first met.
    element: Option<Element>,
    array: bool,
    retired: bool,
}

impl Entry {
    fn of(column: &Column) -> Self {
        let (name, element) = (column.name.clone(), Some(column.element));
        Self { name, element, array: column.is_array(), retired: false }
    }

    fn type_name(&self) -> String {
        self.element.map(Element::name).unwrap_or_default() + if self.array { "[]" } else { "" }
    }
}

/// The names in `accept_schema_changes`, each with whether a change has needed it.
pub(super) struct Accepted(Vec<(Vec<String>, bool)>);

impl Accepted {
    pub(super) fn new<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        Self(names.map(|name| (name_parts(name), false)).collect())
    }

    pub(super) fn are_used(&self) -> impl Iterator<Item = bool> {
        self.0.iter().map(|(_, is_used)| *is_used)
    }

    /// The name of a group accepts the changes to all its members.
    fn accepts(&mut self, table: &TableType, column: &str) -> bool {
        let whole = name_parts(&format!("{}.{column}", table.name.written()));
        let matching = self.0.iter_mut().filter(|it| it.0.len() > 1 && whole.starts_with(&it.0));
        matching.map(|(_, is_used)| *is_used = true).count() > 0
    }
}

impl Default for Baseline {
    fn default() -> Self {
        Self { version: VERSION, tables: BTreeMap::new() }
    }
}

impl Baseline {
    /// Reports each change to the table that is not allowed, and records the table as it is now.
    pub(super) fn update(
        &mut self,
        table: &TableType,
        columns: &[Column],
        accepted: &mut Accepted,
        report: &mut Report,
    ) {
        let entries = self.tables.entry(table.name.pascal().to_owned()).or_default();
        let mut gone = std::mem::take(entries);
        for column in columns {
            let new = Entry::of(column);
            if let Some(old) = gone.remove(&column.tag) {
                report.keep(compare(&old, &new, column, table, accepted));
            }
            entries.insert(column.tag, new);
        }
        for (tag, old) in gone {
            // One tombstone stands for all the members that its cell had.
            let is_buried = table
                .tombstones
                .iter()
                .any(|it| it.tag == tag || (it.tag < tag && is_member(&old.name, &it.name)));
            if !old.retired && !is_buried && !accepted.accepts(table, &old.name) {
                let message =
                    format!("the column {} is gone, and left no tombstone", quoted(&old.name));
                let fault = refusal(&table.entity.declaration(), message, table, &old.name);
                report.add(fault.help(format!("or keep a column named `#{}@{tag}`", old.name)));
            }
            entries.insert(tag, Entry { retired: true, ..old });
        }
        for tombstone in &table.tombstones {
            let name = tombstone.name.clone();
            let entry = Entry { name, element: None, array: false, retired: true };
            entries.entry(tombstone.tag).or_insert(entry);
        }
    }
}

fn is_member(column: &str, group: &str) -> bool {
    let group = name_parts(group.split('[').next().unwrap_or_default());
    !group.is_empty() && name_parts(column).starts_with(&group)
}

fn compare(
    old: &Entry,
    new: &Entry,
    column: &Column,
    table: &TableType,
    accepted: &mut Accepted,
) -> Result<(), Diagnostic> {
    let (tag, site) = (column.tag, column.site(table));
    let (old_name, name) = (quoted(&old.name), quoted(&new.name));
    if old.retired {
        let message = format!("{name} has the tag {tag}, which was retired with {old_name}");
        return Err(site
            .error("retired-tag", message)
            .note("an older reader would take it for that column, so this cannot be accepted")
            .help("give it a tag that was never used, written as `name@N`"));
    }
    let (old_parts, parts) = (name_parts(&old.name), name_parts(&new.name));
    // The members of a tagged cell are told apart only by their order, as untagged columns are.
    let is_moved = match column.source.tag {
        None => old_parts != parts,
        Some(_) => column.is_part && old_parts.last() != parts.last(),
    };
    let message = if is_moved {
        format!("{name} is where {old_name} was, and so takes its tag, {tag}")
    } else if (old.element, old.array) != (new.element, new.array) {
        format!("{name} was stored as {}, and is now {}", old.type_name(), new.type_name())
    } else {
        return Ok(());
    };
    if accepted.accepts(table, &new.name) | accepted.accepts(table, &old.name) {
        return Ok(());
    }
    let fault = refusal(&site, message, table, &new.name);
    Err(match is_moved && column.source.tag.is_none() {
        true => fault.help("or write each column's tag as the baseline has it, as in `name@3`"),
        false => fault,
    })
}

fn refusal(site: &Site, message: String, table: &TableType, column: &str) -> Diagnostic {
    let name = format!("{}.{column}", table.name.written());
    site.error("schema-change", message).help(format!(
        "if new code goes out with this data, add \"{name}\" to `accept_schema_changes`"
    ))
}
