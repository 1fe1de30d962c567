//! `foreign` and `refs`: whether the rows that cells name exist.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::catalog::{Catalog, Declared};
use super::config::Level;
use super::name::Name;
use super::site::Site;
use crate::source::quoted;

pub(super) struct Reference {
    /// The tables to look in, of which one must have the row.
    pub(super) tables: Arc<[usize]>,
    /// Whether the reference is `foreign`, so that a program will follow it.
    pub(super) is_link: bool,
    pub(super) id: String,
    /// The table that the cell is in. `row_set` is its row set.
    pub(super) from: Name,
    pub(super) row_set: Option<Name>,
    pub(super) site: Site,
}

/// The primary keys of one table. `None` stands for rows that could not be read.
#[derive(Default)]
pub(super) struct Ids {
    pub(super) base: Option<BTreeSet<String>>,
    pub(super) sets: Vec<(Name, Option<BTreeSet<String>>)>,
}

impl Ids {
    fn set(&self, name: &Name) -> Option<&Option<BTreeSet<String>>> {
        self.sets.iter().find(|(known, _)| known == name).map(|(_, ids)| ids)
    }
}

impl Reference {
    /// Reports the reference if its row is missing. `ids` has an entry for each table of the
    /// catalog.
    pub(super) fn check(&self, ids: &[Ids], chosen_set: Option<&Name>, catalog: &Catalog) {
        let in_set = |table: usize| self.row_set.as_ref().and_then(|set| ids[table].set(set));
        let targets = self.tables.iter().map(|&table| in_set(table).unwrap_or(&ids[table].base));
        if targets.clone().any(|ids| ids.as_ref().is_none_or(|ids| ids.contains(&self.id))) {
            return self.check_other_sets(ids, chosen_set, catalog);
        }
        let describe = |&table: &usize| match (in_set(table), &self.row_set) {
            (Some(_), Some(set)) => format!("the {set} rows of {}", catalog.tables[table].0),
            _ => catalog.tables[table].0.to_string(),
        };
        let tables = self.tables.iter().map(describe).collect::<Vec<_>>().join(" or ");
        let fault =
            self.site.error("missing-row", format!("{} is not in {tables}", quoted(&self.id)));
        let known = targets.flatten().flatten().map(String::as_str);
        catalog.faults.add(catalog.faults.suggest(fault, &self.id, known));
    }

    /// Checks a base row's link in each row set that its own table lacks, since the row is used
    /// with those sets too.
    fn check_other_sets(&self, ids: &[Ids], chosen_set: Option<&Name>, catalog: &Catalog) {
        let (true, None, &[table]) = (self.is_link, &self.row_set, &*self.tables) else { return };
        for (set, target) in &ids[table].sets {
            if target.as_ref().is_some_and(|ids| !ids.contains(&self.id))
                && let Some(Declared::Table(from)) = catalog.find(&self.from)
                && ids[from].set(set).is_none()
            {
                let (id, name) = (quoted(&self.id), &catalog.tables[table].0);
                let message = format!("{id} is not in the {set} rows of {name}");
                let level = if chosen_set == Some(set) { Level::Error } else { Level::Warning };
                let why = format!("{} has no such set, so this row is used with it", self.from);
                catalog.faults.add_as(level, self.site.error("missing-row", message).note(why));
            }
        }
    }
}
