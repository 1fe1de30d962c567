//! Tables, rows and records as a rule holds them. Each still knows its cells.

use std::rc::Rc;
use std::sync::Arc;

use rhai::{Array, Dynamic, Map};

use super::view::{Rows, View};
use crate::source::{nearest, quoted};
use crate::tables::model::{Field, Kind, Leaf, Meaning, ValueType};
use crate::tables::name::Name;
use crate::tables::site::Site;
use crate::tables::value::{Node, SELECTOR, Value};

/// The error for a name that a rule has wrong. `what` is like "Monster has no field".
pub(super) fn unknown<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> String {
    let hint = nearest(name, known).map(|meant| format!("; did you mean `{meant}`?"));
    format!("{what} {}{}", quoted(name), hint.unwrap_or_default())
}

fn field_of<'a>(owner: &'a ValueType, table: &Name, name: &str) -> Result<&'a Field, String> {
    let found = owner.fields().find(|it| it.name.written() == name).or_else(|| {
        let name = Name::new(name);
        owner.fields().find(|it| it.name == name)
    });
    let known = owner.fields().map(|it| it.name.written());
    found.ok_or_else(|| unknown(&format!("{table} has no field"), name, known))
}

#[derive(Clone)]
pub(super) struct Table {
    pub(super) view: Rc<View>,
    pub(super) rows: Rc<Rows>,
}

impl Table {
    pub(super) fn row(&self, row: usize) -> Record {
        Record { table: self.clone(), row, path: Vec::new(), of: self.rows.row_type.clone() }
    }

    pub(super) fn pick(&self, rows: impl IntoIterator<Item = usize>) -> Array {
        rows.into_iter().map(|row| Dynamic::from(self.row(row))).collect()
    }

    pub(super) fn find(&self, key: &[String]) -> Dynamic {
        self.rows.find(key).map_or(Dynamic::UNIT, |row| Dynamic::from(self.row(row)))
    }

    /// What the header says of each field that is a single value.
    pub(super) fn columns(&self) -> Array {
        let columns = self.rows.row_type.fields().filter_map(|field| {
            let Kind::Leaf(leaf) = &field.value.kind else { return None };
            let column = [
                ("name", field.name.written().into()),
                ("is_text", leaf.is_text.into()),
                ("asset", leaf.asset.as_ref().map_or(Dynamic::UNIT, Into::into)),
            ];
            Some(Map::from_iter(column.map(|(name, value)| (name.into(), value))).into())
        });
        columns.collect()
    }

    pub(super) fn having(&self, field: &str, value: &Dynamic) -> Result<Array, String> {
        let field = field_of(&self.rows.row_type, &self.rows.name, field)?;
        if !matches!(field.value.kind, Kind::Leaf(_)) {
            return Err(format!("{} is an array or a record, and not a single value", field.name));
        }
        Ok(self.pick(self.rows.having(&field.name, &key_texts(value))))
    }
}

/// A key in the spelling by which keys are compared. A row stands for its own.
pub(super) fn key_texts(key: &Dynamic) -> Vec<String> {
    if let Some(record) = key.read_lock::<Record>() {
        return record.key();
    }
    if let Some(parts) = key.read_lock::<Array>() {
        return parts.iter().flat_map(key_texts).collect();
    }
    match key.as_float() {
        Ok(number) => vec![number.to_string()],
        Err(_) => Vec::from_iter((!key.is_unit()).then(|| key.to_string())),
    }
}

/// A row, or a value inside one. A rule only ever holds those that are records.
#[derive(Clone)]
pub(super) struct Record {
    table: Table,
    row: usize,
    /// The position of each member or element on the way from the row.
    path: Vec<usize>,
    of: Arc<ValueType>,
}

impl Record {
    fn node(&self) -> &Node {
        self.path.iter().fold(&*self.table.rows.nodes[self.row], |node, &at| match &node.value {
            Value::Array(elements) => &elements[at],
            Value::Record(members) => &members[at].1,
            _ => node,
        })
    }

    fn child(&self, position: usize, of: &Arc<ValueType>) -> Self {
        Self { path: [&self.path[..], &[position]].concat(), of: of.clone(), ..self.clone() }
    }

    /// It is `None` for a field of another variant, or of a record that is absent.
    fn member(&self, name: &str) -> Result<Option<Self>, String> {
        let (name, of) = match &self.of.kind {
            Kind::Polymorphic { selector, .. } if name == SELECTOR.written() => {
                (&*SELECTOR, selector)
            }
            _ => field_of(&self.of, &self.table.rows.name, name).map(|it| (&it.name, &it.value))?,
        };
        let Value::Record(members) = &self.node().value else { return Ok(None) };
        Ok(members.iter().position(|it| it.0 == *name).map(|position| self.child(position, of)))
    }

    fn elements(&self) -> impl Iterator<Item = Self> {
        let count =
            if let Value::Array(elements) = &self.node().value { elements.len() } else { 0 };
        (0..count).filter_map(|index| Some(self.child(index, self.of.element(index)?)))
    }

    pub(super) fn get(&self, name: &str) -> Result<Dynamic, String> {
        Ok(self.member(name)?.map_or(Dynamic::UNIT, Self::into_value))
    }

    fn into_value(self) -> Dynamic {
        let value = &self.node().value;
        if let Kind::Leaf(Leaf { meaning: Meaning::Reference(target), .. }) = &self.of.kind {
            let view = self.table.view.clone();
            let found = value.text().zip(view.table(target.pascal()));
            return found
                .map_or(Dynamic::UNIT, |(key, rows)| Table { view, rows }.find(&[key.into()]));
        }
        match value {
            Value::Absent | Value::Invalid => Dynamic::UNIT,
            Value::Bool(flag) => (*flag).into(),
            // A bitset's highest flag becomes the sign.
            Value::Integer(number) => (*number as i64).into(),
            Value::Real(number) => (*number).into(),
            Value::Text(text) => text.into(),
            Value::Array(_) => self.elements().map(Self::into_value).collect::<Array>().into(),
            Value::Record(_) => Dynamic::from(self),
        }
    }

    /// The primary key of the row that this is, or is in.
    pub(super) fn key(&self) -> Vec<String> {
        self.table.rows.texts(self.row, &self.table.rows.primary_key)
    }

    pub(super) fn is_same(&self, other: &Self) -> bool {
        (&self.table.rows.name, self.row, &self.path)
            == (&other.table.rows.name, other.row, &other.path)
    }

    /// The cell of a field such as `costs[1].amount`, or the nearest that this row has.
    pub(super) fn site(&self, path: &str) -> Result<Site, String> {
        let mut reached = self.clone();
        for step in path.split(['.', '[', ']']).filter(|step| !step.is_empty()) {
            let next = match step.parse() {
                Ok(index) => reached.elements().nth(index),
                Err(_) => reached.member(step)?,
            };
            let Some(next) = next else { break };
            reached = next;
        }
        let at = reached.node().at;
        Ok(self.table.rows.entity.site(at.row, at.column))
    }
}
