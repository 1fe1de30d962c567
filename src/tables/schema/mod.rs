//! `.tbs` files: the structs and enums that tables share.

mod comments;
mod parse;
mod structs;

use std::sync::Arc;

use super::catalog::{Catalog, Declared};
use super::enums::{Enum, Label};
use super::naming::Role;
use crate::source::Source;
use parse::{Declaration, EnumText, StructText};

/// Structs that are declared but not yet defined, since their fields may refer to tables.
pub(super) struct Pending(Vec<StructText>);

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
    let mut labels = Enum::new(&text.name);
    let mut next = 0;
    for (name, number, site) in text.values {
        let number = number.unwrap_or(next);
        if number > i32::MAX.into() {
            catalog.faults.add(site.error("overflow", format!("{name} counts on past an int")));
        }
        next = number + 1;
        labels.add(
            Label { name, number, site: site.clone() },
            &site,
            &catalog.naming,
            catalog.faults,
        );
    }
    labels
}
