//! A table's [`Shape`] as the model's types.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::definition::Table;
use super::header::Header;
use super::shape::{Layout, Members, Shape};
use crate::tables::describe::Describer;
use crate::tables::entity::HeaderRow;
use crate::tables::model::{Field, Kind, Leaf, RecordType, Source, TableType, ValueType};
use crate::tables::name::Name;
use crate::tables::notation::{Scalar, Step};
use crate::tables::value::Side;

struct ShapeDescriber<'a, 'c> {
    describer: &'a mut Describer<'c>,
    header: &'a Header,
    /// The written tags, by the column's position in the sheet.
    tags: HashMap<usize, u32>,
    /// The columns of element 0 whose match in any element is missing from a row set.
    ever_missing: HashSet<usize>,
}

pub(super) fn describe(table: &Table, shape: &Shape, describer: &mut Describer) {
    let header = &table.header;
    let Layout::Record { members, .. } = &shape.layout else { return };
    let tags = header.columns.iter().filter_map(|it| Some((it.index, it.tag?))).collect();
    let missing = header.columns.iter().filter(|it| it.is_ever_missing);
    let missing = missing.filter(|it| it.path.last() != Some(&Step::Rows));
    let ever_missing = missing.map(|it| it.model_index).collect();
    let fields = ShapeDescriber { describer, header, tags, ever_missing }.fields(members, None);
    let described = TableType {
        keys: table.keys.names(header),
        sets: table.sets.iter().map(|set| (set.name.clone(), set.entity.name.clone())).collect(),
        tombstones: header.tombstones.clone(),
        ..describer.table(&header.entity.name, &header.entity, fields)
    };
    describer.add_table(described);
    if let Some((_, name)) = &table.companion {
        let source = Source { column: header.columns[0].index, side: Side::Both, tag: None };
        let names = ["id", "at"].map(Name::new);
        let fields =
            names.iter().map(|it| describer.plain_field(it, Scalar::Int, source)).collect();
        let keys = vec![vec![names[0].clone()]];
        let described = TableType { keys, ..describer.table(name, &header.entity, fields) };
        describer.add_table(described);
    }
}

impl ShapeDescriber<'_, '_> {
    /// `owner` is the struct that has these members, and describes them in place of the sheet.
    fn fields(&mut self, members: &Members, owner: Option<usize>) -> Vec<Field> {
        let catalog = self.describer.catalog;
        let fields = members.iter().filter_map(|(name, shape)| {
            let declared = owner.and_then(|id| catalog.fields(id).find(|it| it.name == *name));
            let in_sheet = || self.header.cell(HeaderRow::Description, shape.columns[0]).into();
            let description = declared.map_or_else(in_sheet, |it| it.description.clone());
            Some(Field { name: name.clone(), description, value: self.value(shape)? })
        });
        fields.collect()
    }

    fn record(&mut self, members: &Members, id: Option<usize>) -> RecordType {
        let fields = self.fields(members, id);
        match id {
            Some(id) => self.describer.named(id, fields),
            None => RecordType { fields, ..RecordType::default() },
        }
    }

    fn value(&mut self, shape: &Shape) -> Option<Arc<ValueType>> {
        let first = &self.header.columns[shape.columns[0]];
        let tag = self.tags.get(&first.model_index).copied();
        let source = Source { column: first.index, side: shape.side, tag };
        let is_ever_missing = self.ever_missing.contains(&first.model_index);
        let mut is_optional = shape.is_optional();
        let kind = match &shape.layout {
            _ if self.describer.is_exhausted() => return None,
            Layout::Broken => return None,
            Layout::Cell(resolved) => {
                let mut resolved = resolved.clone();
                resolved.form.optional |= is_ever_missing;
                return Some(self.describer.cell(&resolved, source));
            }
            Layout::Record { members, of, .. } => Kind::Record(self.record(members, *of)),
            Layout::MultiRow { element, .. } => Kind::List(self.value(element)?),
            Layout::Indexed { elements, .. } => {
                Kind::Indexed(elements.iter().map(|it| self.value(it)).collect::<Option<_>>()?)
            }
            Layout::Polymorphic { base, variants, of, .. } => {
                is_optional |= is_ever_missing;
                let (leaf, own) = (Leaf::plain(Scalar::Int), Source { side: first.side, ..source });
                let selector = self.describer.value(Kind::Leaf(leaf), is_optional, own);
                let structs = &self.describer.catalog.structs;
                let variants = variants.iter().zip(1..).map(|(variant, position)| {
                    let number = structs[variant.id].number.map_or(position, u32::cast_signed);
                    (number, self.record(&variant.members, Some(variant.id)))
                });
                let variants = variants.collect();
                Kind::Polymorphic { selector, base: self.record(base, Some(*of)), variants }
            }
        };
        Some(self.describer.value(kind, is_optional, source))
    }
}
