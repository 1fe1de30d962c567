//! `.tbs` files: the structs and enums that tables share.

mod comments;
mod parse;
mod structs;

use std::sync::Arc;

use super::catalog::{Catalog, Declared};
use super::enums::{Enum, Label};
use super::faults::Faults;
use super::name::Name;
use super::naming::Role;
use crate::source::{Place, Source};
use parse::{Declaration, EnumText, StructText, ValueText};

/// Structs that are declared but not yet defined, since their fields may refer to tables.
pub(super) struct Pending(Vec<StructText>);

/// What a struct or an enum is called and extends, and its first line, from 1.
pub(super) struct Outline {
    pub(super) name: Name,
    pub(super) base: Option<Name>,
    pub(super) line: usize,
}

pub(super) fn outlines(source: &Arc<Source>, faults: &Faults) -> Vec<Outline> {
    let outline = |declaration| {
        let (name, base, site) = match declaration {
            Declaration::Struct(it) => (it.name, it.base.map(|(name, _)| name), it.site),
            Declaration::Enum(it) => (it.name, None, it.site),
        };
        Outline { name, base, line: Place::from(&site).line_and_column().0 }
    };
    parse::declarations(source, faults).into_iter().map(outline).collect()
}

/// The number of each line that declares something, and its text with the comments blanked.
pub(super) fn code_lines(source: &Arc<Source>, faults: &Faults) -> Vec<(usize, String)> {
    let lines = comments::lines(source, faults).into_iter();
    lines.map(|line| (Place::from(line.written).line_and_column().0, line.code)).collect()
}

/// Declares everything, and defines the enums.
pub(super) fn declare(sources: &[Arc<Source>], catalog: &mut Catalog) -> Pending {
    let faults = catalog.faults;
    let mut structs = Vec::new();
    for declaration in sources.iter().flat_map(|source| parse::declarations(source, faults)) {
        let (name, site, declared) = match &declaration {
            Declaration::Struct(it) => (&it.name, &it.site, Declared::Struct(structs.len())),
            Declaration::Enum(it) => (&it.name, &it.site, Declared::Enum(catalog.enums.len())),
        };
        if !catalog.declare(name, declared, site) {
            continue;
        }
        catalog.naming.check(Role::Entity, name, site);
        match declaration {
            Declaration::Struct(text) => structs.push(text),
            Declaration::Enum(text) => {
                let labels = define_enum(text, catalog);
                catalog.enums.push(Some(labels));
            }
        }
    }
    Pending(structs)
}

impl Pending {
    pub(super) fn define(self, catalog: &mut Catalog) {
        structs::define(&self.0, catalog);
    }
}

fn define_enum(text: EnumText, catalog: &Catalog) -> Enum {
    let mut labels = Enum::new(&text.name, text.description);
    let mut next = 0;
    for ValueText { name, description, site, number } in text.values {
        let number = number.unwrap_or(next);
        if number > i32::MAX.into() {
            catalog.faults.add(site.error("overflow", format!("{name} counts on past an int")));
        }
        next = number + 1;
        labels.add(
            Label { name, description, number, site: site.clone() },
            &site,
            &catalog.naming,
            catalog.faults,
        );
    }
    labels
}
