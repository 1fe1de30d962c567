//! Folding a header's columns into a [`Shape`]. Arrays and records nest, so this recurses.

mod columns;
mod groups;

use super::header::Header;
use super::shape::{Layout, Members, Shape, Variant};
use crate::tables::catalog::Catalog;
use crate::tables::constrain::constrain;
use crate::tables::constraints::Size;
use crate::tables::name::Name;
use crate::tables::notation::Step;
use crate::tables::structs::Field;
use crate::tables::texts::Texts;
use crate::tables::types::{Base, Type};
use crate::tables::value::Side;
use columns::{Columns, is_array_step};
use groups::{Group, RecordType};

struct ShapeBuilder<'a> {
    source: Columns<'a>,
    texts: &'a mut Texts,
    /// The structs around the columns being folded. Any of their columns may repeat their names.
    enclosing: Vec<Type>,
}

pub(super) fn shape(header: &Header, catalog: &Catalog, texts: &mut Texts) -> Shape {
    let mut columns: Vec<usize> = header.fields().map(|(id, _)| id).collect();
    // This order puts the column that has the type first in every element of an array.
    columns.sort_by_key(|&id| header.columns[id].model_index);
    ShapeBuilder { source: Columns { header, catalog }, texts, enclosing: Vec::new() }
        .fold(&columns, 0, None)
}

impl ShapeBuilder<'_> {
    /// Folds `columns`, which share their first `depth` steps. `expected` is the type that a schema
    /// gives them.
    fn fold(&mut self, columns: &[usize], depth: usize, expected: Option<&Type>) -> Shape {
        let sides = columns.iter().map(|&id| self.source.header.columns[id].side);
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
        let what = |id: usize| match self.source.step(id, depth) {
            None => "a single column",
            Some(Step::Member(_) | Step::Selector) => "a record",
            Some(Step::Index(_)) => "an indexed array",
            Some(Step::Rows) => "a multi-row array",
        };
        let first = columns[0];
        if let Some(&other) = columns.iter().find(|&&id| what(id) != what(first)) {
            let message = format!("one name cannot be both {} and {}", what(first), what(other));
            let fault = self.source.header.name_site(other).error("bad-column", message);
            return self
                .source
                .refuse(fault.at(&self.source.header.name_site(first), "first here"));
        }
        if let Some(Base::Struct(id)) = expected.map(|expected| expected.base)
            && self.source.catalog.structs[id].is_broken
        {
            return None;
        }
        match self.source.step(first, depth) {
            None => self.cell(first, expected).map(Layout::Cell),
            Some(Step::Member(_) | Step::Selector) => self.record(columns, depth, expected),
            Some(Step::Index(_) | Step::Rows) => self.array(columns, depth, expected),
        }
    }

    fn cell(&mut self, id: usize, expected: Option<&Type>) -> Option<Type> {
        let Columns { header, catalog } = self.source;
        let site = header.type_site(id);
        let mut resolved = match (self.source.written(id)?, expected) {
            (Some(written), None) => written,
            (None, None) => {
                let message = format!("{} has no type", header.quoted_name(id));
                return self.source.refuse_type(id, "missing-type", &message);
            }
            (Some(written), Some(expected))
                if !self.enclosing.iter().chain([expected]).any(|it| it.agrees_with(&written)) =>
            {
                let message = "the schema gives this member another type; leave the cell blank";
                return self.source.refuse_type(id, "type-mismatch", message);
            }
            (_, Some(expected)) => expected.clone(),
        };
        if let Some(obstacle) = catalog.obstacle_to_one_cell(&resolved) {
            return self.source.refuse_type(id, "bad-type", &obstacle);
        }
        let (metadata, _) = self.source.metadata(id);
        catalog.faults.keep(constrain(&mut resolved, &metadata, catalog, &site), &site);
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
            return self
                .source
                .refuse(self.source.header.name_site(first).error("type-mismatch", message));
        }
        let constraints = expected.iter().flat_map(|expected| &expected.constraints);
        let mut sizes: Vec<Size> = constraints.filter_map(|it| it.size).collect();
        for &id in columns {
            if self.source.header.columns[id].path.iter().rposition(is_array_step) == Some(depth) {
                let size = Size::of(&self.source.metadata(id).1);
                sizes.extend(
                    self.source
                        .catalog
                        .faults
                        .keep(size, &self.source.header.type_site(id))
                        .flatten(),
                );
            }
        }
        let element_type = expected.map(Type::element);
        if self.source.step(first, depth) == Some(&Step::Rows) {
            let element = self.fold(columns, depth + 1, element_type.as_ref());
            if expected.map_or(element.is_optional(), |expected| expected.form.optional) {
                let message = "a `[]` group cannot be optional; without elements it is empty";
                return self.source.refuse_type(first, "bad-type", message);
            }
            return Some(Layout::MultiRow { element: Box::new(element), sizes });
        }
        let elements = self.source.elements(columns, depth)?;
        let elements = elements.iter().map(|it| self.fold(it, depth + 1, element_type.as_ref()));
        Some(Layout::Indexed { elements: elements.collect(), sizes })
    }

    fn record(
        &mut self,
        columns: &[usize],
        depth: usize,
        expected: Option<&Type>,
    ) -> Option<Layout> {
        let groups = groups::by_member(self.source, columns, depth);
        match groups::record_type(self.source, columns, depth, &groups, expected)? {
            RecordType::AdHoc => {
                let members = groups
                    .iter()
                    .map(|(name, columns)| ((*name).clone(), self.fold(columns, depth + 1, None)));
                Some(Layout::Record { of: None, members: members.collect(), is_optional: false })
            }
            RecordType::Struct(id, declared) => {
                self.enclosing.push(declared);
                let layout = self.declared_struct(id, &groups, columns[0], depth);
                self.enclosing.pop();
                layout
            }
        }
    }

    fn declared_struct(
        &mut self,
        id: usize,
        groups: &[Group],
        first: usize,
        depth: usize,
    ) -> Option<Layout> {
        let Columns { header, catalog } = self.source;
        let definition = &catalog.structs[id];
        let is_valid = groups::check_members(self.source, id, groups);
        let (members, lacking) = self.members(catalog.fields(id), groups, depth);
        if let Some(name) = lacking.filter(|_| is_valid) {
            let message = format!("the field {name} of {} has no column", definition.name);
            return self.source.refuse(header.name_site(first).error("missing-column", message));
        }
        let is_optional = self.enclosing.last().is_some_and(|declared| declared.form.optional);
        if !definition.is_abstract {
            return is_valid.then_some(Layout::Record { of: Some(id), members, is_optional });
        }
        let variants = definition.variants.iter().map(|&id| {
            let variant = &catalog.structs[id];
            let (members, lacking) = self.members(variant.own_fields.iter(), groups, depth);
            Variant { id, name: variant.name.clone(), members, lacking }
        });
        let variants = variants.collect();
        is_valid.then_some(Layout::Polymorphic { of: id, base: members, variants, is_optional })
    }

    /// Returns the fields that have columns, and the first field that has none.
    fn members<'f>(
        &mut self,
        fields: impl Iterator<Item = &'f Field>,
        groups: &[Group],
        depth: usize,
    ) -> (Members, Option<Name>) {
        let (mut members, mut lacking) = (Vec::new(), None);
        for field in fields {
            match groups.iter().find(|(name, _)| **name == field.name) {
                Some((_, columns)) => {
                    members.push((
                        field.name.clone(),
                        self.fold(columns, depth + 1, Some(&field.resolved)),
                    ));
                }
                None => lacking = lacking.or_else(|| Some(field.name.clone())),
            }
        }
        (members, lacking)
    }
}
