//! The catalog of every declared table, enum and struct, in which types are looked up.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;

use regex::Regex;

use super::assets::AssetNames;
use super::config::Config;
use super::enums::Enum;
use super::faults::Faults;
use super::name::Name;
use super::naming::Naming;
use super::notation::{Composite, MAX_NESTING, Regexes, Scalar, TypeText};
use super::site::Site;
use super::structs::{Field, Struct};
use super::types::{Base, Type};
use super::value::Value;
use crate::source::{Diagnostic, quoted};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Declared {
    Table(usize),
    Enum(usize),
    Struct(usize),
    RowSet,
    Constants,
}

impl Declared {
    fn is_type(self) -> bool {
        matches!(self, Self::Enum(_) | Self::Struct(_))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum PrimaryKey {
    Id(Scalar),
    /// The key is `foreign`, and so has the type of the named table's key.
    Like(Name),
    Enum,
    Composite,
    /// The table is at fault, and that has been reported.
    Unknown,
}

pub(super) struct Catalog<'a> {
    pub(super) config: &'a Config,
    pub(super) faults: &'a Faults<'a>,
    pub(super) naming: Naming<'a>,
    pub(super) assets: AssetNames,
    /// The enums by id, with `None` for one that is at fault.
    pub(super) enums: Vec<Option<Enum>>,
    pub(super) structs: Vec<Struct>,
    pub(super) tables: Vec<(Name, PrimaryKey)>,
    names: BTreeMap<String, (Name, Declared, Site)>,
    regexes: RefCell<Regexes>,
}

fn built_in_types() -> impl Iterator<Item = (&'static str, Base)> + Clone {
    let scalars = Scalar::NAMED.into_iter().map(|(name, it)| (name, Base::Scalar(it)));
    scalars.chain(Composite::NAMED.into_iter().map(|(name, it)| (name, Base::Composite(it))))
}

pub(super) fn built_in_type(name: &Name) -> Option<Base> {
    built_in_types().find(|(known, _)| *known == name.written()).map(|(_, base)| base)
}

impl<'a> Catalog<'a> {
    pub(super) fn new(config: &'a Config, faults: &'a Faults<'a>, assets: AssetNames) -> Self {
        Self {
            config,
            faults,
            naming: Naming::new(&config.naming, faults),
            assets,
            enums: Vec::new(),
            structs: Vec::new(),
            tables: Vec::new(),
            names: BTreeMap::new(),
            regexes: RefCell::default(),
        }
    }

    /// Enters a name in the catalog. Returns false, after reporting it, if the name is taken.
    pub(super) fn declare(&mut self, name: &Name, declared: Declared, site: &Site) -> bool {
        let fault = match self.names.entry(name.pascal().to_owned()) {
            _ if declared.is_type() && built_in_type(name).is_some() => {
                site.error("duplicate-name", format!("{name} is a built-in type"))
            }
            Entry::Occupied(first) => {
                site.repeats("duplicate-name", &format!("the name {name}"), &first.get().2)
            }
            Entry::Vacant(entry) => {
                entry.insert((name.clone(), declared, site.clone()));
                return true;
            }
        };
        self.faults.add(fault);
        false
    }

    pub(super) fn find(&self, name: &Name) -> Option<Declared> {
        self.names.get(name.pascal()).map(|(_, declared, _)| *declared)
    }

    /// The struct that a type names, if it is one.
    pub(super) fn struct_named(&self, text: &TypeText) -> Option<usize> {
        match self.find(&text.name) {
            _ if text.is_foreign || built_in_type(&text.name).is_some() => None,
            Some(Declared::Struct(id)) => Some(id),
            _ => None,
        }
    }

    /// A struct's fields, after those of its base.
    pub(super) fn fields(&self, id: usize) -> impl Iterator<Item = &Field> + Clone {
        let owners = self.structs[id].base.into_iter().chain([id]);
        owners.flat_map(|owner| &self.structs[owner].own_fields)
    }

    /// Why one cell cannot hold this type, if it cannot.
    pub(super) fn obstacle_to_one_cell(&self, wanted: &Type) -> Option<String> {
        let separator = self.config.array_separator();
        match wanted.base {
            Base::Composite(_) if wanted.form.array => Some(
                "one cell cannot hold an array of composites; use `name[0]` or `name[]`".into(),
            ),
            Base::Struct(id) => match &self.structs[id] {
                Struct { name, is_abstract: true, .. } => {
                    Some(format!("{name} is abstract, so its first column must end in `.$type`"))
                }
                Struct { name, separator: None, .. } => {
                    Some(format!("{name} has no `sep`, so each member needs a column"))
                }
                packed => (wanted.form.array && packed.separator == Some(separator)).then(|| {
                    format!("`{separator}` would split both the array and {}", packed.name)
                }),
            },
            _ => None,
        }
    }

    /// Looks up a type, without its constraints. Returns `None` only if a fault has been reported.
    pub(super) fn resolve(&self, text: &TypeText, site: &Site) -> Option<Type> {
        let name = &text.name;
        let base = match (built_in_type(name), self.find(name)) {
            _ if text.is_foreign => self.foreign(name, site)?,
            (Some(base), _) => base,
            (_, Some(Declared::Enum(id))) => self.enums[id].as_ref().map(|_| Base::Enum(id))?,
            (_, Some(Declared::Struct(id))) => Base::Struct(id),
            (_, declared) => {
                let fault = site.error("unknown-type", format!("{name} is not a type"));
                let types = self.names.values().filter(|(_, declared, _)| declared.is_type());
                let types = types.map(|(name, ..)| name.written());
                let types = types.chain(built_in_types().map(|(name, _)| name));
                return self.faults.refuse(match declared {
                    Some(Declared::Table(_)) => {
                        fault.help(format!("to refer to a row, write `foreign {}`", name.written()))
                    }
                    _ => self.faults.suggest(fault, name.written(), types),
                });
            }
        };
        Some(Type::new(base, text.form))
    }

    fn foreign(&self, name: &Name, site: &Site) -> Option<Base> {
        let Some(Declared::Table(table)) = self.find(name) else {
            let fault = site.error("unknown-table", format!("there is no table {name}"));
            return self.faults.refuse(self.suggest_table(fault, name));
        };
        let why = match self.primary_key(table) {
            PrimaryKey::Id(key) => return Some(Base::Foreign { table, key }),
            PrimaryKey::Unknown => return None,
            PrimaryKey::Like(_) => "is `foreign`, and never leads to an integer or a string",
            PrimaryKey::Enum => "is an enum",
            PrimaryKey::Composite => "is composite",
        };
        let message = format!("{name} cannot be referred to, since its primary key {why}");
        self.faults.refuse(site.error("bad-target", message))
    }

    /// The kind of a table's primary key. `foreign` keys are followed, unless they form a cycle.
    pub(super) fn primary_key(&self, table: usize) -> PrimaryKey {
        let mut key = &self.tables[table].1;
        for _ in 0..MAX_NESTING {
            let PrimaryKey::Like(target) = key else { break };
            key = match self.find(target) {
                Some(Declared::Table(target)) => &self.tables[target].1,
                _ => &PrimaryKey::Unknown,
            };
        }
        key.clone()
    }

    pub(super) fn suggest_table(&self, fault: Diagnostic, name: &Name) -> Diagnostic {
        self.faults.suggest(fault, name.written(), self.tables.iter().map(|it| it.0.written()))
    }

    /// Reads a scalar, a reference or a label.
    pub(super) fn parse_single(&self, base: Base, text: &str) -> Result<Value, Diagnostic> {
        match (base.scalar(), self.enum_of(base)) {
            (Some(scalar), _) => scalar.parse(text),
            (_, Some(labels)) => labels.parse(text, self.faults),
            _ => {
                Err(Diagnostic::error("bad-value", format!("{} is no single value", quoted(text))))
            }
        }
    }

    pub(super) fn enum_of(&self, base: Base) -> Option<&Enum> {
        if let Base::Enum(id) = base { self.enums[id].as_ref() } else { None }
    }

    pub(super) fn regex(&self, pattern: &str) -> Result<Arc<Regex>, Diagnostic> {
        self.regexes.borrow_mut().get(pattern)
    }
}
