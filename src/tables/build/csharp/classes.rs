//! The classes that hold rows and records, and the names of all generated types.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::syntax::{Code, Scope, identifier, keyword};
use crate::tables::model::{
    Field, Kind, Leaf, Meaning, Model, RecordName, RecordType, TableType, ValueType,
};
use crate::tables::name::{Name, pascal};
use crate::tables::notation::Scalar;
use crate::tables::value::Side;

pub(super) const ACCESSOR: &str = "Tables";

pub(super) struct Types<'a> {
    pub(super) model: &'a Model,
    pub(super) side: Side,
    /// The type of each enum, constant set and struct, by its PascalCase name.
    declared: BTreeMap<String, String>,
    pub(super) used_enums: BTreeSet<String>,
    /// Only the tables of this side, by their PascalCase names.
    pub(super) tables: BTreeMap<String, TableNames>,
    /// A struct is under its name, and an anonymous record under its path, as in `Boss.Reward`.
    pub(super) classes: BTreeMap<String, Class>,
    scope: Scope,
}

pub(super) struct TableNames {
    pub(super) class: String,
    pub(super) record: String,
    /// The accessor's property.
    pub(super) property: String,
    /// What follows `FindBy` for each key.
    pub(super) keys: Vec<String>,
}

pub(super) struct Class {
    pub(super) name: String,
    pub(super) file: String,
    description: Arc<str>,
    /// The key of its base class.
    base: Option<String>,
    is_abstract: bool,
    pub(super) properties: Vec<Property>,
}

pub(super) struct Property {
    pub(super) field: Field,
    pub(super) type_name: String,
    /// The table whose rows it refers to, unless that is on the other side.
    target: Option<String>,
    is_optional: bool,
    pub(super) name: String,
    pub(super) has_name: Option<String>,
    row_name: String,
}

/// The key of a record's class. `path` leads to the record from its table.
pub(super) fn class_key(record: &RecordType, path: &str) -> String {
    match &record.name {
        RecordName::Anonymous => path.to_owned(),
        RecordName::Struct(name) => name.pascal().to_owned(),
        RecordName::Composite(name) => format!("${name}"),
    }
}

pub(super) fn row_key(table: &TableType) -> String {
    format!("{}.", table.name.pascal())
}

impl<'a> Types<'a> {
    pub(super) fn new(model: &'a Model, side: Side) -> Self {
        let scope = Scope::reserving(&[ACCESSOR, "Runtime", "TableReader", "TableUpdater"]);
        let (declared, used_enums, tables, classes) = Default::default();
        let mut types = Self { model, side, declared, used_enums, tables, classes, scope };
        for name in model.enums.keys().chain(model.constants.keys()) {
            types.declared(name);
        }
        let own = model.tables.values().filter(|table| table.side().is_in(side));
        let mut accessor = Scope::of_class(ACCESSOR);
        accessor.claim("Load".into());
        own.clone().for_each(|table| types.name_table(table, &mut accessor));
        for table in own {
            let TableNames { class, record, .. } = &types.tables[table.name.pascal()];
            let (key, file, name) = (row_key(table), class.clone(), record.clone());
            types.add_class(&key, name, &file, "".into());
            types.add_fields(&key, table.fields());
        }
        types.name_properties();
        types
    }

    pub(super) fn declared(&mut self, name: &str) -> String {
        let claim = || self.scope.claim(identifier(name));
        self.declared.entry(name.to_owned()).or_insert_with(claim).clone()
    }

    fn name_table(&mut self, table: &TableType, accessor: &mut Scope) {
        let name = identifier(table.name.pascal());
        // The suffix of every method is free if that of one is, and none may name its class.
        let class = self.scope.claim(format!("{name}Table"));
        let prefixes = ["FindBy", "Contains"].map(|it| class.strip_prefix(it).unwrap_or_default());
        let mut methods = Scope::reserving(&prefixes);
        let keys = table.keys.iter().map(|key| {
            methods.claim(Vec::from_iter(key.iter().map(|it| identifier(it.pascal()))).join("And"))
        });
        let names = TableNames {
            keys: keys.collect(),
            record: self.scope.claim(format!("{name}Record")),
            property: accessor.claim(name),
            class,
        };
        self.tables.insert(table.name.pascal().to_owned(), names);
    }

    fn add_class(&mut self, key: &str, name: String, file: &str, description: Arc<str>) {
        let (file, properties) = (file.to_owned(), Vec::new());
        let class = Class { name, file, description, base: None, is_abstract: false, properties };
        self.classes.insert(key.to_owned(), class);
    }

    /// Returns the key of the record's class. One struct can have other members in each table.
    fn add_record(&mut self, record: &RecordType, path: &str, file: Option<&str>) -> String {
        let key = class_key(record, path);
        if !self.classes.contains_key(&key) {
            let name = match &record.name {
                RecordName::Anonymous => self.scope.claim(identifier(&path.replace('.', ""))),
                RecordName::Struct(name) => self.declared(name.pascal()),
                // Unity has a `Color` and a `Color32`, which these must not make ambiguous.
                RecordName::Composite(name) => {
                    self.scope.claim(pascal(&name.replace("color", "rgba")))
                }
            };
            let file = file.unwrap_or(&name).to_owned();
            self.add_class(&key, name, &file, record.description.clone());
        }
        self.add_fields(&key, record.fields.iter());
        key
    }

    fn add_fields<'f>(&mut self, key: &str, fields: impl Iterator<Item = &'f Field>) {
        let (side, file) = (self.side, self.classes[key].file.clone());
        for field in fields.filter(|field| field.value.source.side.is_in(side)) {
            let path = format!("{key}.{}", field.name.pascal());
            let type_name = self.type_of(&field.value, &path, &file);
            let target = target_of(&field.value).map(|name| name.pascal().to_owned());
            let target = target.filter(|name| self.tables.contains_key(name));
            let is_optional = field.value.is_optional && !field.value.is_quaternion();
            let Some(class) = self.classes.get_mut(key) else { return };
            match class.properties.iter_mut().find(|it| it.field.name == field.name) {
                // A row set that lacks a column makes it optional in its own table alone.
                Some(known) => {
                    known.is_optional |= is_optional;
                    if type_name.contains('?') {
                        known.type_name = type_name;
                    }
                }
                None => {
                    let (field, (name, has_name, row_name)) = (field.clone(), Default::default());
                    let property = Property {
                        field,
                        type_name,
                        target,
                        is_optional,
                        name,
                        has_name,
                        row_name,
                    };
                    class.properties.push(property);
                }
            }
        }
    }

    /// The C# type of a value, with any class that it needs added. `file` is its owner's.
    pub(super) fn type_of(&mut self, value: &ValueType, path: &str, file: &str) -> String {
        let key = match &value.kind {
            Kind::Leaf(Leaf { meaning: Meaning::Enum(name), .. }) => {
                self.used_enums.insert(name.pascal().to_owned());
                return self.declared(name.pascal());
            }
            Kind::Leaf(leaf) => return keyword(leaf.scalar).to_owned(),
            Kind::List(element) => return self.array_of(element, path, file),
            Kind::Indexed(elements) => {
                // Each may have a member that the others give to the other side.
                let types = elements.iter().map(|element| self.array_of(element, path, file));
                return types.fold(String::new(), |_, each| each);
            }
            Kind::Record(record) => {
                let is_anonymous = matches!(record.name, RecordName::Anonymous);
                self.add_record(record, path, is_anonymous.then_some(file))
            }
            Kind::Polymorphic { base, variants, .. } => {
                let key = self.add_record(base, path, None);
                let file = self.classes[&key].file.clone();
                for (_, variant) in variants {
                    let own = self.add_record(variant, path, Some(&file));
                    self.classes.entry(own).and_modify(|it| it.base = Some(key.clone()));
                }
                self.classes.entry(key.clone()).and_modify(|it| it.is_abstract = true);
                key
            }
        };
        self.classes[&key].name.clone()
    }

    fn array_of(&mut self, element: &ValueType, path: &str, file: &str) -> String {
        let is_value = matches!(&element.kind, Kind::Leaf(leaf) if leaf.scalar != Scalar::String);
        let mark = if is_value && element.is_optional { "?" } else { "" };
        format!("{}{mark}[]", self.type_of(element, path, file))
    }

    /// A base class is named first, so that its variants can keep clear of its members.
    fn name_properties(&mut self) {
        let mut keys = Vec::from_iter(self.classes.keys().cloned());
        keys.sort_by_key(|key| self.classes[key].base.is_some());
        for key in keys {
            let mut scope = Scope::of_class(&self.classes[&key].name);
            let base = self.classes[&key].base.iter().map(|base| &self.classes[base]);
            for it in base.flat_map(|base| &base.properties) {
                let names = [&it.name, &it.row_name].into_iter().chain(&it.has_name);
                names.for_each(|name| drop(scope.claim(name.clone())));
            }
            let Some(Class { properties, .. }) = self.classes.get_mut(&key) else { continue };
            for it in properties.iter_mut() {
                it.name = scope.claim(identifier(it.field.name.pascal()));
            }
            for it in properties {
                let own = identifier(it.field.name.pascal());
                it.has_name = it.is_optional.then(|| scope.claim(format!("Has{own}")));
                if it.target.is_some() {
                    let plural = if it.type_name.ends_with(']') { "s" } else { "" };
                    it.row_name = scope.claim(format!("{own}Row{plural}"));
                }
            }
        }
    }

    /// Whether its objects keep the accessor, in which to look their references up.
    pub(super) fn keeps_tables(&self, class: &Class) -> bool {
        class.is_abstract
            || class.base.is_some()
            || class.properties.iter().any(|it| it.target.is_some())
    }

    pub(super) fn write_class(&self, class: &Class, code: &mut Code) {
        code.gap();
        code.summary(&class.description);
        let kind = if class.is_abstract { "abstract" } else { "sealed" };
        let base = class.base.as_ref().map(|base| format!(" : {}", self.classes[base].name));
        code.line(format!(
            "public {kind} partial class {}{}\n{{",
            class.name,
            base.unwrap_or_default()
        ));
        if self.keeps_tables(class) && class.base.is_none() {
            code.line(format!("internal {ACCESSOR} tables;"));
        }
        for it in &class.properties {
            code.gap();
            code.summary(&it.field.description);
            code.line(format!("public {} {} {{ get; internal set; }}", it.type_name, it.name));
            if let Some(has) = &it.has_name {
                code.line(format!("public bool {has} {{ get; internal set; }}"));
            }
            if let Some(target) = it.target.as_ref().map(|name| &self.tables[name]) {
                let depth = it.type_name.matches("[]").count();
                let guard = it.has_name.as_ref().filter(|_| depth == 0);
                let guard = guard.map(|has| format!("!{has} ? null : ")).unwrap_or_default();
                let (row, arrays) = (&target.record, "[]".repeat(depth));
                let lookup = lookup(target, &it.name, &it.type_name);
                code.line(format!("public {row}{arrays} {} => {guard}{lookup};", it.row_name));
            }
        }
        code.line("}");
    }
}

fn target_of(value: &ValueType) -> Option<&Name> {
    match &value.kind {
        Kind::Leaf(Leaf { meaning: Meaning::Reference(table), .. }) => Some(table),
        _ => target_of(value.element(0)?),
    }
}

/// The expression for the row or the rows that `key` names.
fn lookup(target: &TableNames, key: &str, key_type: &str) -> String {
    let find = format!("tables.{}.FindBy{}", target.property, target.keys[0]);
    match key_type.strip_suffix("[]") {
        Some(element) => {
            let each = format!("key{}", element.matches("[]").count());
            // An array inside another is null where it is absent.
            let guard = if element.ends_with(']') {
                format!("{each} == null ? null : ")
            } else {
                String::new()
            };
            let rows = lookup(target, &each, element);
            format!("global::System.Array.ConvertAll({key}, {each} => {guard}{rows})")
        }
        None if key_type.ends_with('?') => format!("{key} == null ? null : {find}({key}.Value)"),
        None => format!("{find}({key})"),
    }
}
