//! Filling the [`Model`] from the catalog's types.

use std::sync::Arc;

use super::catalog::Catalog;
use super::entity::Entity;
use super::model::{
    EnumType, Field, Kind, Leaf, Meaning, Model, RecordName, RecordType, Source, TableType,
    ValueType,
};
use super::name::Name;
use super::notation::{Composite, Scalar};
use super::types::{Base, Type};
use super::value::Side;

/// The limit on the fields of all tables together. A packed struct makes one column into many.
const MAX_FIELDS: usize = 250_000;

pub(super) struct Describer<'a> {
    pub(super) catalog: &'a Catalog<'a>,
    model: Model,
    count: usize,
}

impl<'a> Describer<'a> {
    pub(super) fn new(catalog: &'a Catalog<'a>) -> Self {
        Self { catalog, model: Model::default(), count: 0 }
    }

    pub(super) fn value(
        &mut self,
        kind: Kind,
        is_optional: bool,
        source: Source,
    ) -> Arc<ValueType> {
        self.count += 1;
        Arc::new(ValueType { kind, is_optional, source })
    }

    pub(super) fn is_exhausted(&self) -> bool {
        self.count > MAX_FIELDS
    }

    /// The type of what one cell holds.
    pub(super) fn cell(&mut self, resolved: &Type, source: Source) -> Arc<ValueType> {
        let kind = match resolved.base {
            _ if resolved.form.array => Kind::List(self.cell(&resolved.element(), source)),
            Base::Struct(id) => Kind::Record(self.packed(id, source)),
            Base::Composite(composite) => Kind::Record(self.composite(composite, source)),
            _ => Kind::Leaf(self.leaf(resolved)),
        };
        self.value(kind, resolved.form.optional, source)
    }

    fn leaf(&self, resolved: &Type) -> Leaf {
        let meaning = match (resolved.base, self.catalog.enum_of(resolved.base)) {
            (_, Some(labels)) => Meaning::Enum(labels.name.clone()),
            (Base::Foreign { table, .. }, _) => {
                Meaning::Reference(self.catalog.tables[table].0.clone())
            }
            _ => Meaning::Plain,
        };
        Leaf {
            scalar: resolved.base.scalar().unwrap_or(Scalar::Int),
            meaning,
            is_text: resolved.constraints.iter().any(|it| it.text.is_some()),
            asset: resolved.constraints.iter().find_map(|it| it.asset.clone()),
        }
    }

    fn packed(&mut self, id: usize, source: Source) -> RecordType {
        let parts = self.catalog.fields(id).take(if self.is_exhausted() { 0 } else { usize::MAX });
        let fields = parts.map(|part| Field {
            name: part.name.clone(),
            description: part.description.clone(),
            value: self.cell(&part.resolved, source),
        });
        let fields = fields.collect();
        self.named(id, fields)
    }

    pub(super) fn named(&self, id: usize, fields: Vec<Field>) -> RecordType {
        let definition = &self.catalog.structs[id];
        let name = RecordName::Struct(definition.name.clone());
        RecordType { name, description: definition.description.clone(), fields }
    }

    fn composite(&mut self, composite: Composite, source: Source) -> RecordType {
        let scalar = match composite {
            Composite::Vector(_, scalar) => scalar,
            Composite::ByteColour => Scalar::Int,
            Composite::Quaternion | Composite::Colour => Scalar::Float,
        };
        let fields = composite.members().iter().map(|name| self.plain_field(name, scalar, source));
        let name = Composite::NAMED.iter().find(|it| it.1 == composite).map_or("", |it| it.0);
        let (name, fields) = (RecordName::Composite(name), fields.collect());
        RecordType { name, description: "".into(), fields }
    }

    pub(super) fn plain_field(&mut self, name: &Name, scalar: Scalar, source: Source) -> Field {
        let value = self.value(Kind::Leaf(Leaf::plain(scalar)), false, source);
        Field { name: name.clone(), description: "".into(), value }
    }

    /// A table of these fields, which has no keys, row sets or tombstones yet.
    pub(super) fn table(
        &mut self,
        name: &Name,
        entity: &Arc<Entity>,
        fields: Vec<Field>,
    ) -> TableType {
        let source = Source { column: entity.block.columns.start, side: Side::Both, tag: None };
        let description = entity.description().into();
        let record = RecordType { name: RecordName::Anonymous, description, fields };
        let row = self.value(Kind::Record(record), false, source);
        let (keys, sets, tombstones) = Default::default();
        TableType { name: name.clone(), entity: entity.clone(), row, keys, sets, tombstones }
    }

    pub(super) fn add_table(&mut self, table: TableType) {
        if self.is_exhausted() {
            let message = format!("the tables have more than {MAX_FIELDS} fields in all");
            self.catalog.faults.add(table.entity.declaration().error("too-large", message));
        }
        self.model.tables.insert(table.name.pascal().to_owned(), table);
    }

    pub(super) fn add_constants(&mut self, entity: &Arc<Entity>, fields: Vec<Field>) {
        let set = self.table(&entity.name, entity, fields);
        self.model.constants.insert(entity.name.pascal().to_owned(), set);
    }

    /// Adds the enums. `entities` has the declaration of each that is in a sheet.
    pub(super) fn finish(mut self, entities: &[Option<&Arc<Entity>>]) -> Model {
        for (defined, entity) in self.catalog.enums.iter().zip(entities) {
            let Some(defined) = defined else { continue };
            let numbers =
                defined.labels.iter().map(|it| (it.name.pascal().into(), it.number as i32));
            let described = EnumType {
                name: defined.name.clone(),
                description: defined.description.clone(),
                side: entity.and_then(|entity| entity.side).unwrap_or(Side::Both),
                labels: defined.labels.clone(),
                numbers: numbers.collect(),
            };
            self.model.enums.insert(defined.name.pascal().to_owned(), described);
        }
        self.model
    }
}
