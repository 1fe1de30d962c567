//! A table as the columns of its binary file: one for each leaf of its row's type.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;

use serde::{Deserialize, Serialize};

use crate::source::{Diagnostic, quoted};
use crate::tables::entity::HeaderRow;
use crate::tables::model::{Kind, Leaf, Meaning, Source, TableType, ValueType};
use crate::tables::name::{Name, pascal};
use crate::tables::notation::Scalar;
use crate::tables::site::Site;
use crate::tables::value::SELECTOR;

/// How a single value is stored. The numbers are the format's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(in crate::tables) enum Element {
    Enum = 0,
    Bool = 1,
    I32 = 2,
    I64 = 3,
    F32 = 4,
    F64 = 5,
    String = 6,
}

impl Element {
    fn of(leaf: &Leaf) -> Self {
        match leaf.scalar {
            _ if matches!(leaf.meaning, Meaning::Enum(_)) => Self::Enum,
            Scalar::Bool => Self::Bool,
            Scalar::Int => Self::I32,
            Scalar::BigInt | Scalar::Bitset => Self::I64,
            Scalar::Float => Self::F32,
            Scalar::Double => Self::F64,
            Scalar::String => Self::String,
        }
    }

    pub(super) fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Step {
    Member(Name),
    Index(usize),
    /// Every element of an array whose length varies.
    Each,
}

/// Where on a path its column's array is. Only the innermost array is stored as one.
pub(super) fn array_position(path: &[Step]) -> Option<usize> {
    path.iter().rposition(|step| !matches!(step, Step::Member(_)))
}

/// The name of the column that holds the leaf at `path`, such as `costs.amount` or `pattern[1]`.
pub(super) fn column_name(path: &[Step]) -> String {
    let (mut name, array) = (String::new(), array_position(path));
    for (position, step) in path.iter().enumerate() {
        match step {
            _ if Some(position) == array => {}
            Step::Member(member) if position == 0 => name += member.written(),
            Step::Member(member) => name.extend([".", member.written()]),
            Step::Index(index) => drop(write!(name, "[{index}]")),
            Step::Each => name += "[]",
        }
    }
    name
}

/// The steps of a column's name, in the spelling by which names are compared.
pub(super) fn name_parts(name: &str) -> Vec<String> {
    let parts = name.split(['.', '[', ']']).filter(|part| !part.is_empty());
    parts.map(|part| if part == "$type" { part.into() } else { pascal(part) }).collect()
}

pub(super) struct Column {
    pub(super) name: String,
    pub(super) path: Vec<Step>,
    pub(super) tag: u32,
    pub(super) element: Element,
    pub(super) meaning: Meaning,
    pub(super) source: Source,
    /// Whether it is one of several that a cell's written tag stands for.
    pub(super) is_part: bool,
    pub(super) is_optional: bool,
    pub(super) has_optional_elements: bool,
    /// Whether it is a quaternion's W, which is 1 where the quaternion is absent.
    pub(super) is_rotation_w: bool,
    /// For a `$type`, the number of each variant by its PascalCase name.
    pub(super) variants: BTreeMap<String, i32>,
}

impl Column {
    pub(super) fn is_array(&self) -> bool {
        array_position(&self.path).is_some()
    }

    pub(super) fn site(&self, table: &TableType) -> Site {
        table.entity.header_site(HeaderRow::Field, self.source.column)
    }
}

/// The columns of both sides, so that a tag means the same in the files of either.
pub(super) fn columns_of(table: &TableType) -> Result<Vec<Column>, Diagnostic> {
    let mut walk = Walk::default();
    walk.visit(&table.row);
    let mut columns = walk.columns;
    columns.sort_by_key(|column| column.source.column);
    let is_nested = |column: &&Column| {
        let outer = &column.path[..array_position(&column.path).unwrap_or(0)];
        outer.iter().any(|step| matches!(step, Step::Each))
    };
    if let Some(column) = columns.iter().find(is_nested) {
        let message = "a binary file cannot hold an array inside a multi-row array";
        let help = "number the outer array's columns, as in `name[0]`, or move it to a table";
        return Err(column.site(table).error("unbuildable", message).help(help));
    }
    number(&mut columns, table)?;
    Ok(columns)
}

/// A tagged cell that splits gives its parts the tags from its own on. The others take the lowest
/// that are free.
fn number(columns: &mut [Column], table: &TableType) -> Result<(), Diagnostic> {
    let tombstones = table.tombstones.iter().map(|it| (it.tag, format!("#{}", it.name)));
    let mut owners: HashMap<u32, String> = tombstones.collect();
    let mut parts: HashMap<u32, u32> = HashMap::new();
    for column in columns.iter_mut() {
        let Some(written) = column.source.tag else { continue };
        let part = parts.entry(written).and_modify(|part| *part += 1).or_insert(0);
        column.tag = written.saturating_add(*part);
        let (tag, name) = (column.tag, quoted(&column.name));
        if i32::try_from(tag).is_err() {
            let message = format!("a binary file's tags end at {}", i32::MAX);
            return Err(column.site(table).error("bad-tag", message));
        }
        if let Some(other) = owners.insert(tag, column.name.clone()) {
            let message = format!("{name} and {} both have the tag {tag}", quoted(&other));
            let note = "a cell with several members takes a tag for each, from its own on";
            return Err(column.site(table).error("duplicate-tag", message).note(note));
        }
    }
    for column in columns.iter_mut() {
        column.is_part = column.source.tag.is_some_and(|written| parts[&written] > 0);
    }
    let untagged = columns.iter_mut().filter(|column| column.source.tag.is_none());
    for (column, tag) in untagged.zip((1..).filter(|tag| !owners.contains_key(tag))) {
        column.tag = tag;
    }
    Ok(())
}

#[derive(Default)]
struct Walk {
    columns: Vec<Column>,
    positions: HashMap<String, usize>,
    path: Vec<Step>,
    /// The lengths of `path` at which the value is optional.
    optional_at: Vec<usize>,
}

impl Walk {
    fn visit(&mut self, value: &ValueType) {
        // An absent quaternion is the identity, and a polymorphic record's bitmap is its `$type`'s.
        let has_bitmap = value.is_optional
            && !value.is_quaternion()
            && !matches!(value.kind, Kind::Polymorphic { .. });
        let outer = self.optional_at.len();
        self.optional_at.extend(has_bitmap.then_some(self.path.len()));
        match &value.kind {
            Kind::Leaf(leaf) => self.add(leaf, value.source),
            Kind::List(element) => self.enter(Step::Each, element),
            Kind::Indexed(elements) => {
                for (index, element) in elements.iter().enumerate() {
                    self.enter(Step::Index(index), element);
                }
            }
            Kind::Polymorphic { selector, variants, .. } => {
                let first = self.columns.len();
                self.enter(Step::Member(SELECTOR.clone()), selector);
                let numbers = variants.iter().map(|(number, it)| (it.pascal().into(), *number));
                if let Some(column) = self.columns.get_mut(first) {
                    column.variants = numbers.collect();
                }
            }
            Kind::Record(_) => {}
        }
        let before = self.columns.len();
        for field in value.fields() {
            self.enter(Step::Member(field.name.clone()), &field.value);
        }
        if let Some(last) = self.columns[before..].last_mut().filter(|_| value.is_quaternion()) {
            last.is_rotation_w = true;
        }
        self.optional_at.truncate(outer);
    }

    fn enter(&mut self, step: Step, value: &ValueType) {
        self.path.push(step);
        self.visit(value);
        self.path.pop();
    }

    /// Adds the leaf's column, unless an earlier element or another variant has done so.
    fn add(&mut self, leaf: &Leaf, source: Source) {
        let name = column_name(&self.path);
        let position =
            *self.positions.entry(name_parts(&name).join(".")).or_insert(self.columns.len());
        if let Some(shared) = self.columns.get_mut(position) {
            shared.source.side = shared.source.side.union(source.side);
            return;
        }
        let array = array_position(&self.path).unwrap_or(usize::MAX);
        self.columns.push(Column {
            name,
            path: self.path.clone(),
            tag: 0,
            element: Element::of(leaf),
            meaning: leaf.meaning.clone(),
            source,
            is_part: false,
            is_optional: self.optional_at.iter().any(|&length| length <= array),
            has_optional_elements: self.optional_at.iter().any(|&length| length > array),
            is_rotation_w: false,
            variants: BTreeMap::new(),
        });
    }
}
