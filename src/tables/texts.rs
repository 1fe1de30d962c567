//! The strings marked `text`, collected for translation.

use std::collections::BTreeMap;

use super::catalog::Catalog;
use super::name::Name;
use super::site::Site;
use super::types::{Base, Type};
use super::value::Side;

/// The groups, by their PascalCase names.
#[derive(Debug, Default)]
pub(super) struct Texts(pub(super) BTreeMap<String, Group>);

#[derive(Debug)]
pub(super) struct Group {
    pub(super) name: Name,
    pub(super) namespace: Option<(String, Site)>,
    pub(super) strings: Vec<Text>,
}

#[derive(Debug)]
pub(super) struct Text {
    /// The string's id, such as `Monster.rat.name`. The elements of an array share one.
    pub(super) id: String,
    pub(super) text: String,
    /// The side of the string's entity, and the side of its column.
    pub(super) sides: [Side; 2],
}

impl Texts {
    pub(super) fn group(&mut self, name: &Name) -> &mut Group {
        let empty = || Group { name: name.clone(), namespace: None, strings: Vec::new() };
        self.0.entry(name.pascal().to_owned()).or_insert_with(empty)
    }

    /// Notes the namespaces that a column of `owner` gives to its groups.
    pub(super) fn declare(&mut self, column: &Type, owner: &Name, site: &Site, catalog: &Catalog) {
        let members = match column.base {
            Base::Struct(id) => catalog.fields(id).map(|field| &field.resolved).collect(),
            _ => vec![column],
        };
        let constraints = members.iter().flat_map(|member| &member.constraints);
        for text in constraints.filter_map(|constraints| constraints.text.as_ref()) {
            let Some(namespace) = &text.namespace else { continue };
            let name = text.group.as_ref().unwrap_or(owner);
            let held = &mut self.group(name).namespace;
            let (first, first_site) = held.get_or_insert_with(|| (namespace.clone(), site.clone()));
            if first != namespace {
                let message = format!("the text group {name} already has the namespace `{first}`");
                catalog.faults.add(site.error("bad-constraint", message).at(&*first_site, "here"));
            }
        }
    }
}
