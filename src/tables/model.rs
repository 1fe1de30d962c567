//! The types of the checked data. Builds and validation rules need them, and a game does not.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::entity::Entity;
use super::enums::Label;
use super::name::Name;
use super::notation::Scalar;
use super::value::Side;

/// Each map is keyed by the PascalCase name.
#[derive(Debug, Default)]
pub(super) struct Model {
    pub(super) tables: BTreeMap<String, TableType>,
    pub(super) constants: BTreeMap<String, TableType>,
    pub(super) enums: BTreeMap<String, EnumType>,
}

/// A table with its row sets, or a constant set.
#[derive(Debug)]
pub(super) struct TableType {
    pub(super) name: Name,
    pub(super) entity: Arc<Entity>,
    /// The type of a row, which is always a record.
    pub(super) row: Arc<ValueType>,
    /// The primary key comes first.
    pub(super) keys: Vec<Vec<Name>>,
    /// Each row set's own name, such as `Hard`, and its whole name, such as `Spawn_Hard`.
    pub(super) sets: Vec<(Name, Name)>,
    pub(super) tombstones: Vec<Tombstone>,
}

/// A column such as `#wick@6`.
#[derive(Clone, Debug)]
pub(super) struct Tombstone {
    pub(super) name: String,
    pub(super) tag: u32,
}

#[derive(Debug)]
pub(super) struct EnumType {
    pub(super) name: Name,
    pub(super) description: Arc<str>,
    pub(super) side: Side,
    pub(super) labels: Vec<Label>,
    /// The number of each label, by its PascalCase name.
    pub(super) numbers: BTreeMap<String, i32>,
}

#[derive(Debug)]
pub(super) struct ValueType {
    pub(super) kind: Kind,
    pub(super) is_optional: bool,
    pub(super) source: Source,
}

/// The column of the sheet that a value comes from, or the first of several.
#[derive(Clone, Copy, Debug)]
pub(super) struct Source {
    pub(super) column: usize,
    pub(super) side: Side,
    pub(super) tag: Option<u32>,
}

#[derive(Debug)]
pub(super) enum Kind {
    Leaf(Leaf),
    Record(RecordType),
    /// An array in one cell, or over several rows.
    List(Arc<ValueType>),
    /// An array over numbered columns. Its elements differ only in their sources.
    Indexed(Vec<Arc<ValueType>>),
    Polymorphic {
        selector: Arc<ValueType>,
        base: RecordType,
        variants: Vec<(i32, RecordType)>,
    },
}

/// A single value.
#[derive(Clone, Debug)]
pub(super) struct Leaf {
    /// How it is stored. For an enum it is `Int`, and for a reference the type of the key.
    pub(super) scalar: Scalar,
    pub(super) meaning: Meaning,
    pub(super) is_text: bool,
    pub(super) asset: Option<String>,
}

#[derive(Clone, Debug)]
pub(super) enum Meaning {
    Plain,
    Enum(Name),
    Reference(Name),
}

#[derive(Clone, Debug, Default)]
pub(super) struct RecordType {
    pub(super) name: RecordName,
    pub(super) description: Arc<str>,
    pub(super) fields: Vec<Field>,
}

#[derive(Clone, Debug, Default)]
pub(super) enum RecordName {
    /// A table's row, or a group of columns that names no struct.
    #[default]
    Anonymous,
    Struct(Name),
    /// A vector, a quaternion or a colour, by its name in the notation.
    Composite(&'static str),
}

#[derive(Clone, Debug)]
pub(super) struct Field {
    pub(super) name: Name,
    pub(super) description: Arc<str>,
    pub(super) value: Arc<ValueType>,
}

impl Leaf {
    pub(super) fn plain(scalar: Scalar) -> Self {
        Self { scalar, meaning: Meaning::Plain, is_text: false, asset: None }
    }
}

impl TableType {
    pub(super) fn side(&self) -> Side {
        self.entity.side.unwrap_or(Side::Both)
    }

    pub(super) fn fields(&self) -> impl Iterator<Item = &Field> + Clone {
        self.row.fields()
    }
}

impl ValueType {
    /// The fields of a record, with those of all its variants.
    pub(super) fn fields(&self) -> impl Iterator<Item = &Field> + Clone {
        let (own, variants) = match &self.kind {
            Kind::Record(record) => (&record.fields[..], &[][..]),
            Kind::Polymorphic { base, variants, .. } => (&base.fields[..], &variants[..]),
            _ => Default::default(),
        };
        own.iter().chain(variants.iter().flat_map(|(_, variant)| &variant.fields))
    }

    pub(super) fn element(&self, index: usize) -> Option<&Arc<Self>> {
        match &self.kind {
            Kind::List(element) => Some(element),
            Kind::Indexed(elements) => elements.get(index),
            _ => None,
        }
    }

    pub(super) fn is_quaternion(&self) -> bool {
        matches!(&self.kind, Kind::Record(RecordType { name: RecordName::Composite("quat"), .. }))
    }
}

impl RecordType {
    /// The struct's name as a `$type` holds it. It is empty for any other record.
    pub(super) fn pascal(&self) -> &str {
        if let RecordName::Struct(name) = &self.name { name.pascal() } else { "" }
    }
}
