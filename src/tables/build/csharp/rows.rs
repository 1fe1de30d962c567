//! The expression that makes a row's object from the columns of its file.

use std::collections::HashMap;

use super::classes::{Types, class_key};
use super::syntax::keyword;
use crate::tables::build::columns::{Column, Step, array_position, column_name, name_parts};
use crate::tables::model::{Kind, Meaning, RecordType, ValueType};
use crate::tables::name::pascal;
use crate::tables::value::SELECTOR;

/// The presence of a value that has no column in this table.
const NEVER: &str = "false";

pub(super) struct RowReader<'a> {
    types: &'a Types<'a>,
    /// The columns of this side, by the parts of their names.
    columns: HashMap<Vec<String>, &'a Column>,
    /// The way from the row to the value in hand.
    path: Vec<Step>,
}

pub(super) fn variable(column: &Column) -> String {
    format!("column{}", column.tag)
}

impl<'a> RowReader<'a> {
    pub(super) fn new(types: &'a Types<'a>, columns: &[&'a Column]) -> Self {
        let columns = columns.iter().map(|&it| (name_parts(&it.name), it)).collect();
        Self { types, columns, path: Vec::new() }
    }

    fn inside<T>(&mut self, step: Step, work: impl FnOnce(&mut Self) -> T) -> T {
        self.path.push(step);
        let result = work(self);
        self.path.pop();
        result
    }

    fn column(&self) -> Option<&'a Column> {
        self.columns.get(&name_parts(&column_name(&self.path))).copied()
    }

    fn variable(&self) -> String {
        self.column().map_or("Runtime.Column.Missing".to_owned(), variable)
    }

    /// The arguments that pick a value of the column in hand, as far as `length` steps lead.
    fn position(&self, length: usize) -> String {
        match array_position(&self.path).filter(|&at| at < length).map(|at| &self.path[at]) {
            Some(Step::Index(index)) => format!("row, {index}"),
            Some(_) => "row, i".to_owned(),
            None => "row".to_owned(),
        }
    }

    /// Gives `describe` each column under the value in hand, and joins what it returns.
    fn each_column(
        &mut self,
        value: &ValueType,
        describe: &impl Fn(&Self, &Column) -> String,
    ) -> Vec<String> {
        let mut children: Vec<(Step, &ValueType)> =
            value.fields().map(|it| (Step::Member(it.name.clone()), &*it.value)).collect();
        match &value.kind {
            Kind::Leaf(_) => return Vec::from_iter(self.column().map(|it| describe(self, it))),
            Kind::Polymorphic { selector, .. } => {
                children = vec![(Step::Member(SELECTOR.clone()), selector)];
            }
            Kind::List(element) => children.push((Step::Each, element)),
            Kind::Indexed(elements) => {
                children
                    .extend(elements.iter().enumerate().map(|(at, it)| (Step::Index(at), &**it)));
            }
            Kind::Record(_) => {}
        }
        let mut found = Vec::new();
        for (step, child) in children {
            found.extend(self.inside(step, |this| this.each_column(child, describe)));
        }
        found.sort();
        found.dedup();
        found
    }

    /// A value is there if any of its columns says so.
    fn presence(&mut self, value: &ValueType) -> String {
        let length = self.path.len();
        let has =
            |this: &Self, it: &Column| format!("{}.Has({})", variable(it), this.position(length));
        let tests = self.each_column(value, &has);
        if tests.is_empty() { NEVER.to_owned() } else { tests.join(" || ") }
    }

    /// `records` are a class's and its base's, each with the key of its class.
    pub(super) fn object(&mut self, records: &[(&RecordType, String)]) -> String {
        let types = self.types;
        let own = &types.classes[&records[records.len() - 1].1];
        let mut text = format!("new {}\n{{\n", own.name);
        if types.keeps_tables(own) {
            text += "tables = tables,\n";
        }
        for (record, key) in records {
            for property in &types.classes[key].properties {
                let field = record.fields.iter().find(|it| it.name == property.field.name);
                let value = &field.unwrap_or(&property.field).value;
                let path = format!("{key}.{}", property.field.name.pascal());
                self.inside(Step::Member(property.field.name.clone()), |this| {
                    let is_record =
                        value.element(0).is_none() && !matches!(value.kind, Kind::Leaf(_));
                    let read = match is_record {
                        true => this.nullable(value, &property.type_name, &path),
                        false => this.value(value, &property.type_name, &path),
                    };
                    text += &format!("{} = {read},\n", property.name);
                    if let Some(has) = &property.has_name {
                        text += &format!("{has} = {},\n", this.presence(value));
                    }
                });
            }
        }
        text + "}"
    }

    fn nullable(&mut self, value: &ValueType, type_name: &str, path: &str) -> String {
        let read = self.value(value, type_name, path);
        if !value.is_optional || value.is_quaternion() {
            return read;
        }
        match &*self.presence(value) {
            NEVER => "null".to_owned(),
            presence => format!("!({presence}) ? ({type_name})null : {read}"),
        }
    }

    /// `path` is the key that the value's class has if it is an anonymous record.
    fn value(&mut self, value: &ValueType, type_name: &str, path: &str) -> String {
        let element_type = type_name.strip_suffix("[]").unwrap_or(type_name);
        match &value.kind {
            Kind::Leaf(leaf) => {
                let column = self.variable();
                let method = pascal(keyword(leaf.scalar));
                let read = format!("{column}.{method}({})", self.position(usize::MAX));
                match leaf.meaning {
                    Meaning::Enum(_) => format!("({}){read}", type_name.trim_end_matches('?')),
                    _ => read,
                }
            }
            Kind::Record(record) => self.object(&[(record, class_key(record, path))]),
            Kind::Polymorphic { selector, base, variants } => {
                let step = Step::Member(SELECTOR.clone());
                let (number, column) =
                    self.inside(step, |this| (this.value(selector, "int", path), this.variable()));
                let mut text = String::new();
                for (own, variant) in variants {
                    let records = [base, variant].map(|it| (it, class_key(it, path)));
                    text += &format!("{number} == {own} ? {} : ", self.object(&records));
                }
                format!("{text}{column}.NoVariant<{type_name}>({number})")
            }
            // Only the innermost array is stored as one, so an outer one has a fixed length.
            Kind::Indexed(elements) if has_array(&elements[0]) => {
                let elements = elements.iter().enumerate().map(|(index, element)| {
                    self.inside(Step::Index(index), |this| {
                        this.nullable(element, element_type, path)
                    })
                });
                format!("new {type_name}\n{{\n{},\n}}", Vec::from_iter(elements).join(",\n"))
            }
            Kind::List(element) => self.array(value, element, element_type, path),
            Kind::Indexed(elements) => self.array(value, &elements[0], element_type, path),
        }
    }

    fn array(
        &mut self,
        array: &ValueType,
        element: &ValueType,
        type_name: &str,
        path: &str,
    ) -> String {
        let columns =
            self.each_column(array, &|_, column| format!(", {}", variable(column))).concat();
        let read = self.inside(Step::Each, |this| this.nullable(element, type_name, path));
        format!("Runtime.Column.Array<{type_name}>(row, i => {read}{columns})")
    }
}

fn has_array(value: &ValueType) -> bool {
    value.element(0).is_some() || value.fields().any(|field| has_array(&field.value))
}
