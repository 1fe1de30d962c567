//! What the header says about single columns and the elements of arrays.

use std::collections::{BTreeMap, BTreeSet};

use crate::source::Diagnostic;
use crate::tables::catalog::Catalog;
use crate::tables::notation::{Metadata, Step};
use crate::tables::table::header::{Header, Written};
use crate::tables::types::{Base, Type};

/// A header, with the catalog in which its types are looked up.
#[derive(Clone, Copy)]
pub(super) struct Columns<'a> {
    pub(super) header: &'a Header,
    pub(super) catalog: &'a Catalog<'a>,
}

impl<'a> Columns<'a> {
    pub(super) fn step(&self, column: usize, depth: usize) -> Option<&'a Step> {
        self.header.columns[column].path.get(depth)
    }

    pub(super) fn refuse<T>(&self, fault: Diagnostic) -> Option<T> {
        self.catalog.faults.refuse(fault)
    }

    pub(super) fn refuse_type<T>(
        &self,
        column: usize,
        code: &'static str,
        message: &str,
    ) -> Option<T> {
        self.refuse(self.header.type_site(column).error(code, message))
    }

    /// The type written on a column, without its constraints. The inner `None` is a blank.
    pub(super) fn written(&self, id: usize) -> Option<Option<Type>> {
        let column = &self.header.columns[id];
        let text = match &column.written {
            Written::Blank => return Some(None),
            Written::Broken => return None,
            Written::Type(text) => text,
        };
        if text.form.array && column.is_multi_row() {
            return self.refuse_type(
                id,
                "bad-type",
                "`[]` cannot be in both the name and the type",
            );
        }
        let resolved = self.catalog.resolve(text, &self.header.type_site(id))?;
        match resolved.base {
            Base::Struct(id) if self.catalog.structs[id].is_broken => None,
            Base::Struct(removed) if self.catalog.structs[removed].is_removed => {
                self.refuse_type(id, "bad-type", "this variant is removed")
            }
            _ => Some(Some(resolved)),
        }
    }

    /// Returns a column's metadata, and separately any `size` that is for the array around it.
    pub(super) fn metadata(&self, id: usize) -> (Metadata, Metadata) {
        let column = &self.header.columns[id];
        let Some(text) = column.type_text() else { return Default::default() };
        let mut own = text.metadata.clone();
        let is_element = !text.form.array && column.path.iter().any(is_array_step);
        let size = if is_element { own.split_off("size") } else { Metadata::default() };
        (own, size)
    }

    /// The columns of each element, which must all have the same members.
    pub(super) fn elements(&self, columns: &[usize], depth: usize) -> Option<Vec<Vec<usize>>> {
        let header = self.header;
        let mut elements: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for &id in columns {
            if let Some(Step::Index(index)) = self.step(id, depth) {
                elements.entry(*index).or_default().push(id);
            }
        }
        let members = |columns: &[usize]| -> BTreeSet<String> {
            columns.iter().map(|&id| header.columns[id].model_identity()).collect()
        };
        let model = elements.get(&0).map(|columns| members(columns));
        for (position, (&index, columns)) in elements.iter().enumerate() {
            let is_matrix = |id: &usize| header.columns[*id].matrix_id.is_some();
            let message = if index != position {
                format!("there is no element {position}; indices start at 0 and have no gaps")
            } else if model.as_ref() != Some(&members(columns)) {
                format!("element {index} must have the same columns as element 0")
            } else if columns.len() > 1 && columns.iter().any(is_matrix) {
                "a matrix already has an array named `value`".to_owned()
            } else {
                continue;
            };
            return self.refuse(header.name_site(columns[0]).error("bad-column", message));
        }
        Some(elements.into_values().collect())
    }
}

pub(super) fn is_array_step(step: &Step) -> bool {
    matches!(step, Step::Index(_) | Step::Rows)
}
