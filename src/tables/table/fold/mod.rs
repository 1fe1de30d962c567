//! Folding a header's columns into a [`Shape`]: cells and arrays here, and records in `groups`.

mod groups;

use std::collections::{BTreeMap, BTreeSet};

use super::header::{Header, Written};
use super::shape::{Layout, Shape};
use crate::source::Diagnostic;
use crate::tables::catalog::Catalog;
use crate::tables::constraints::Size;
use crate::tables::notation::{Metadata, Step};
use crate::tables::texts::Texts;
use crate::tables::types::{Base, Type};
use crate::tables::value::Side;

struct Folder<'a> {
    header: &'a Header,
    catalog: &'a Catalog<'a>,
    texts: &'a mut Texts,
    /// The structs around the columns being folded. Any of their columns may repeat their names.
    enclosing: Vec<Type>,
}

pub(super) fn shape(header: &Header, catalog: &Catalog, texts: &mut Texts) -> Shape {
    let mut columns: Vec<usize> = header.fields().map(|(id, _)| id).collect();
    // So that every element of an array has its type on the same, first, column.
    columns.sort_by_key(|&id| header.columns[id].model_index);
    Folder { header, catalog, texts, enclosing: Vec::new() }.fold(&columns, 0, None)
}

impl<'a> Folder<'a> {
    /// `columns` share their first `depth` steps. `expected` is what a schema says they are.
    fn fold(&mut self, columns: &[usize], depth: usize, expected: Option<&Type>) -> Shape {
        let sides = columns.iter().map(|&id| self.header.columns[id].side);
        Shape {
            layout: self.layout(columns, depth, expected).unwrap_or(Layout::Broken),
            columns: columns.to_vec(),
            side: sides.reduce(Side::union).unwrap_or(Side::Both),
        }
    }

    fn layout(
        &mut self,
        columns: &[usize],
        depth: usize,
        expected: Option<&Type>,
    ) -> Option<Layout> {
        let what = |id: usize| match self.step(id, depth) {
            None => "a single column",
            Some(Step::Member(_) | Step::Selector) => "a record",
            Some(Step::Index(_)) => "an indexed array",
            Some(Step::Rows) => "a multi-row array",
        };
        let first = columns[0];
        if let Some(&other) = columns.iter().find(|&&id| what(id) != what(first)) {
            let message = format!("one name cannot be both {} and {}", what(first), what(other));
            let fault = self.header.name_site(other).error("bad-column", message);
            return self.refuse(fault.at(&self.header.name_site(first), "first here"));
        }
        if let Some(Base::Struct(id)) = expected.map(|expected| expected.base)
            && self.catalog.structs[id].is_broken
        {
            return None;
        }
        match self.step(first, depth) {
            None => self.cell(first, expected).map(Layout::Cell),
            Some(Step::Member(_) | Step::Selector) => self.group(columns, depth, expected),
            Some(Step::Index(_) | Step::Rows) => self.array(columns, depth, expected),
        }
    }

    fn step(&self, column: usize, depth: usize) -> Option<&'a Step> {
        self.header.columns[column].path.get(depth)
    }

    fn refuse<T>(&self, fault: Diagnostic) -> Option<T> {
        self.catalog.faults.refuse(fault)
    }

    fn refuse_type<T>(&self, column: usize, code: &'static str, message: &str) -> Option<T> {
        self.refuse(self.header.type_site(column).error(code, message))
    }

    /// The type written on a column, without its constraints. The inner `None` is a blank.
    fn written(&self, id: usize) -> Option<Option<Type>> {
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

    /// A column's metadata, and apart from it a `size` that is for the array around the column.
    fn metadata(&self, id: usize) -> (Metadata, Metadata) {
        let column = &self.header.columns[id];
        let Some(text) = column.type_text() else { return Default::default() };
        let mut own = text.metadata.clone();
        let is_element = !text.form.array && column.path.iter().any(is_array_step);
        let size = if is_element { own.split_off("size") } else { Metadata::default() };
        (own, size)
    }

    fn cell(&mut self, id: usize, expected: Option<&Type>) -> Option<Type> {
        let (header, catalog) = (self.header, self.catalog);
        let site = header.type_site(id);
        let mut resolved = match (self.written(id)?, expected) {
            (Some(written), None) => written,
            (None, None) => {
                let message = format!("{} has no type", header.quoted_name(id));
                return self.refuse_type(id, "missing-type", &message);
            }
            (Some(written), Some(expected))
                if !self.enclosing.iter().chain([expected]).any(|it| it.agrees_with(&written)) =>
            {
                let message = "the schema gives this member another type; leave the cell blank";
                return self.refuse_type(id, "type-mismatch", message);
            }
            (_, Some(expected)) => expected.clone(),
        };
        if let Some(obstacle) = catalog.obstacle_to_one_cell(&resolved) {
            return self.refuse_type(id, "bad-type", &obstacle);
        }
        catalog.faults.keep(resolved.constrain(&self.metadata(id).0, catalog, &site), &site);
        self.texts.declare(&resolved, &header.entity.name, &site, catalog);
        let column = &header.columns[id];
        // A missing `name[]` is an empty array, and needs no `?`.
        resolved.form.optional |= column.path.last() != Some(&Step::Rows)
            && column.alternatives.iter().any(|&id| header.columns[id].is_ever_missing);
        Some(resolved)
    }

    fn array(
        &mut self,
        columns: &[usize],
        depth: usize,
        expected: Option<&Type>,
    ) -> Option<Layout> {
        let first = columns[0];
        if expected.is_some_and(|expected| !expected.form.array) {
            let message = "the schema does not make this member an array";
            return self.refuse(self.header.name_site(first).error("type-mismatch", message));
        }
        let constraints = expected.iter().flat_map(|expected| &expected.constraints);
        let mut sizes: Vec<Size> = constraints.filter_map(|it| it.size).collect();
        for &id in columns {
            if self.header.columns[id].path.iter().rposition(is_array_step) == Some(depth) {
                let size = Size::of(&self.metadata(id).1);
                sizes.extend(self.catalog.faults.keep(size, &self.header.type_site(id)).flatten());
            }
        }
        let element_type = expected.map(Type::element);
        if self.step(first, depth) == Some(&Step::Rows) {
            let element = self.fold(columns, depth + 1, element_type.as_ref());
            if expected.map_or(element.is_optional(), |expected| expected.form.optional) {
                let message = "a `[]` group cannot be optional; without elements it is empty";
                return self.refuse_type(first, "bad-type", message);
            }
            return Some(Layout::MultiRow { element: Box::new(element), sizes });
        }
        let elements = self.elements(columns, depth)?;
        let elements = elements.iter().map(|it| self.fold(it, depth + 1, element_type.as_ref()));
        Some(Layout::Indexed { elements: elements.collect(), sizes })
    }

    /// The columns of each element, which must all have the same members.
    fn elements(&self, columns: &[usize], depth: usize) -> Option<Vec<Vec<usize>>> {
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

fn is_array_step(step: &Step) -> bool {
    matches!(step, Step::Index(_) | Step::Rows)
}
