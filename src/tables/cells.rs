//! Reading one cell's text as a checked value.

use std::sync::Arc;

use super::catalog::Catalog;
use super::constraints::Constraints;
use super::entity::Entity;
use super::name::Name;
use super::notation::{Scalar, without_parentheses};
use super::references::Reference;
use super::site::Site;
use super::texts::{Text, Texts};
use super::types::{Base, Type};
use super::value::{Node, Side, Value};
use crate::source::{Diagnostic, quoted};

/// The limit on the memory for values. Without it, defaults and missing columns would let a small
/// file ask for any amount.
const MAX_VALUE_BYTES: usize = 512 << 20;
/// The estimated cost of a value: a node, its name, and its share of what later checks need.
const BYTES_PER_VALUE: usize = 128;

pub(super) const ABSENT: &str = "-";
const ESCAPED_HYPHEN: &str = r"\-";

pub(super) struct Cell<'a> {
    pub(super) site: Site,
    pub(super) side: Side,
    /// The cell's field. It and `variant` are used only in the id of a string for translation.
    pub(super) field: &'a str,
    pub(super) variant: &'a str,
}

impl Cell<'_> {
    pub(super) fn node(&self, value: Value) -> Node {
        Node { value, at: self.site.at(), side: self.side }
    }
}

pub(super) struct CellReader<'a> {
    pub(super) catalog: &'a Catalog<'a>,
    /// The references to rows, which are checked when every table has been read.
    pub(super) references: Vec<Reference>,
    pub(super) texts: Texts,
    /// The primary key of the record that is being read.
    pub(super) row_key: String,
    entity: Name,
    table: Name,
    row_set: Option<Name>,
    side: Side,
    spent: usize,
}

impl<'a> CellReader<'a> {
    pub(super) fn new(catalog: &'a Catalog<'a>) -> Self {
        Self {
            catalog,
            references: Vec::new(),
            texts: Texts::default(),
            row_key: String::new(),
            entity: Name::new(""),
            table: Name::new(""),
            row_set: None,
            side: Side::Both,
            spent: 0,
        }
    }

    /// Sets the entity whose cells come next. `table` differs from `entity` only for a row set.
    pub(super) fn enter(&mut self, entity: &Entity, table: &Entity, row_set: Option<&Name>) {
        (self.entity, self.table) = (entity.name.clone(), table.name.clone());
        self.side = table.side.unwrap_or(Side::Both);
        self.row_set = row_set.cloned();
        self.row_key.clear();
    }

    /// Whether to stop reading, because the memory limit is passed or the report is full.
    pub(super) fn is_exhausted(&self) -> bool {
        self.spent > MAX_VALUE_BYTES || self.catalog.faults.is_full()
    }

    /// Counts one more value against the memory limit, and returns whether there was room.
    pub(super) fn spend(&mut self, text: &str, site: &Site) -> bool {
        if self.is_exhausted() {
            return false;
        }
        self.spent += BYTES_PER_VALUE + text.len();
        if self.is_exhausted() {
            let message = format!("the values take more than {} MiB", MAX_VALUE_BYTES >> 20);
            self.catalog.faults.add(site.error("too-large", message));
        }
        true
    }

    pub(super) fn read(&mut self, wanted: &Type, text: &str, cell: &Cell) -> Node {
        let text = wanted.default.as_deref().filter(|_| text.is_empty()).unwrap_or(text);
        if text == ABSENT && !wanted.form.optional {
            let fault =
                Diagnostic::error("not-optional", "`-` is absence, and the type has no `?`");
            return self.refuse(fault.help("give a value, or write `\\-` for a hyphen"), cell);
        }
        if !wanted.form.array || text == ABSENT {
            return self.single(wanted, text, cell);
        }
        let parts = text.split(self.catalog.config.array_separator());
        self.array(wanted, parts.filter(|_| !text.is_empty()).map(str::trim), cell)
    }

    fn refuse(&self, fault: Diagnostic, cell: &Cell) -> Node {
        self.catalog.faults.add(cell.site.mark(fault));
        cell.node(Value::Invalid)
    }

    fn array<'t>(
        &mut self,
        wanted: &Type,
        parts: impl Iterator<Item = &'t str>,
        cell: &Cell,
    ) -> Node {
        let element = wanted.element();
        let mut elements = Vec::new();
        for part in parts {
            elements.push(self.single(&element, part, cell));
            if self.is_exhausted() {
                return cell.node(Value::Invalid);
            }
        }
        for size in wanted.constraints.iter().filter_map(|constraints| constraints.size) {
            self.catalog.faults.keep(size.check(elements.len()), &cell.site);
        }
        cell.node(Value::Array(elements))
    }

    /// Reads one value: a whole cell, an element of an array, or a part of a packed struct.
    fn single(&mut self, wanted: &Type, text: &str, cell: &Cell) -> Node {
        if !self.spend(text, &cell.site) {
            return cell.node(Value::Invalid);
        }
        let is_escaped = text == ESCAPED_HYPHEN;
        let text = if is_escaped { ABSENT } else { text };
        let parsed = match (text, wanted.base) {
            (ABSENT, _) if !is_escaped && wanted.form.optional => Ok(Value::Absent),
            (ABSENT, _) if !is_escaped => {
                Err(Diagnostic::error("not-optional", "`-` is absence, which this part cannot be")
                    .help("elements may be absent in a type like `int?[]`"))
            }
            ("", Base::Scalar(Scalar::String)) => Ok(Value::Text(String::new())),
            ("", Base::Scalar(Scalar::Bool)) => Ok(Value::Bool(false)),
            ("", _) if wanted.form.optional => Ok(Value::Absent),
            ("", _) => Err(Diagnostic::error("blank", "a value is missing")
                .help("fill it in, or make its type optional with `?`")),
            (_, Base::Struct(id)) => self.packed(id, text, cell),
            (_, Base::Composite(composite)) => {
                composite.parse(text).map(|(components, warning)| {
                    warning.into_iter().for_each(|it| self.catalog.faults.add(cell.site.mark(it)));
                    self.spent += BYTES_PER_VALUE * components.len();
                    let components = components.into_iter().map(|value| cell.node(value));
                    Value::Record(composite.members().iter().cloned().zip(components).collect())
                })
            }
            (_, base) => self.catalog.parse_single(base, text),
        };
        match parsed {
            Ok(value @ (Value::Absent | Value::Record(_))) => cell.node(value),
            Ok(value) => {
                self.check(wanted, &value, cell);
                cell.node(value)
            }
            Err(fault) => self.refuse(fault, cell),
        }
    }

    fn packed(&mut self, id: usize, text: &str, cell: &Cell) -> Result<Value, Diagnostic> {
        let catalog = self.catalog;
        let parts = without_parentheses(text).split(catalog.structs[id].separator.unwrap_or(','));
        let (count, needed) = (parts.clone().count(), catalog.fields(id).count());
        if count != needed {
            let names: Vec<_> = catalog.fields(id).map(|field| field.name.written()).collect();
            let message = format!("{} needs {needed} parts, and has {count}", quoted(text));
            return Err(Diagnostic::error("part-count", message).note(format!(
                "{} is {}",
                catalog.structs[id].name,
                quoted(&names.join(", "))
            )));
        }
        let members = catalog.fields(id).zip(parts).map(|(field, part)| {
            let member = &field.resolved;
            let part = match part.trim() {
                "" if member.form.optional => ABSENT,
                "" => member.default.as_deref().unwrap_or(""),
                part => part,
            };
            (field.name.clone(), self.single(member, part, cell))
        });
        Ok(Value::Record(members.collect()))
    }

    fn check(&mut self, wanted: &Type, value: &Value, cell: &Cell) {
        if let Base::Foreign { table, .. } = wanted.base
            && *value != Value::Integer(0)
        {
            self.refer(Arc::new([table]), value, true, cell);
        }
        for constraints in &wanted.constraints {
            let is_empty = match (value, self.catalog.enum_of(wanted.base)) {
                (Value::Text(label), Some(labels)) => labels.is_zero(label),
                (Value::Text(text), None) => text.is_empty(),
                _ => [Value::Integer(0), Value::Real(0.0), Value::Bool(false)].contains(value),
            };
            self.catalog.faults.keep(constraints.check(value, is_empty), &cell.site);
            self.look_up(constraints, value, cell);
        }
        // The sheet's group comes last, and wins over the schema's.
        if let Some(marked) = wanted.constraints.iter().rev().find_map(|it| it.text.as_ref())
            && let Some(text) = value.text().filter(|text| !text.is_empty())
        {
            let parts = [self.entity.written(), &self.row_key, cell.field, cell.variant];
            let id = parts.into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(".");
            self.spent += id.len() + text.len();
            let group = self.texts.group(marked.group.as_ref().unwrap_or(&self.table));
            group.strings.push(Text { id, text: text.into_owned(), sides: [self.side, cell.side] });
        }
    }

    /// Checks the constraints `asset` and `refs`, by which a value names something. A blank passes.
    fn look_up(&mut self, constraints: &Constraints, value: &Value, cell: &Cell) {
        if matches!(value, Value::Text(text) if text.is_empty()) {
            return;
        }
        let Catalog { assets, faults, config, .. } = self.catalog;
        if let (Some(kind), Value::Text(name)) = (&constraints.asset, value)
            && let Err(fault) = assets.check(kind, name, faults)
        {
            faults.add_as(config.assets.missing, cell.site.mark(fault));
        }
        if let Some(tables) = &constraints.refs {
            self.refer(tables.clone(), value, false, cell);
        }
    }

    fn refer(&mut self, tables: Arc<[usize]>, value: &Value, is_link: bool, cell: &Cell) {
        self.references.push(Reference {
            tables,
            is_link,
            id: value.text().unwrap_or_default().into_owned(),
            from: self.table.clone(),
            row_set: self.row_set.clone(),
            site: cell.site.clone(),
        });
    }
}
