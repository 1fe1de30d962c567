//! Enums, from sheets and from schemas.

use std::collections::HashMap;
use std::sync::Arc;

use super::entity::Entity;
use super::faults::Faults;
use super::listing;
use super::name::Name;
use super::naming::{Naming, Role};
use super::notation::Scalar;
use super::site::Site;
use super::value::Value;
use crate::source::{Diagnostic, quoted};

#[derive(Debug)]
pub(super) struct Enum {
    pub(super) name: Name,
    pub(super) description: Arc<str>,
    pub(super) labels: Vec<Label>,
    /// The index of each label, by its written name, its PascalCase name and its alias.
    by_text: HashMap<String, usize>,
    by_number: HashMap<i128, usize>,
}

#[derive(Clone, Debug)]
pub(super) struct Label {
    pub(super) name: Name,
    pub(super) description: Arc<str>,
    pub(super) number: i128,
    pub(super) site: Site,
}

impl Enum {
    pub(super) fn new(name: &Name, description: Arc<str>) -> Self {
        let (by_text, by_number) = Default::default();
        Self { name: name.clone(), description, labels: Vec::new(), by_text, by_number }
    }

    pub(super) fn from_sheet(
        entity: &Entity,
        adds_none_label: bool,
        naming: &Naming,
        faults: &Faults,
    ) -> Option<Self> {
        let mut labels = Self::new(&entity.name, entity.description().into());
        let mut aliases = Vec::new();
        for [(name, site), (number, number_site), alias, (description, _)] in
            listing::rows(entity, ["label", "value", "alias", "desc"], 2, faults)?
        {
            let (name, description) = (faults.keep(Name::parse(name), &site), description.into());
            if let Some((name, number)) = name.zip(faults.keep(parse_number(number), &number_site))
                && let Some(index) = labels.add(
                    Label { name, description, number, site },
                    &number_site,
                    naming,
                    faults,
                )
                && !alias.0.is_empty()
            {
                aliases.push((index, alias));
            }
        }
        let has_none = labels.by_number.contains_key(&0) || labels.by_text.contains_key("None");
        if adds_none_label && !has_none {
            let (name, description) = (Name::new("None"), "".into());
            labels.insert(Label { name, description, number: 0, site: entity.declaration() });
        }
        // Aliases are added after all the labels, since an alias may not be a later label either.
        for (index, (alias, site)) in aliases {
            let owner = *labels.by_text.entry(alias.to_owned()).or_insert(index);
            if owner != index {
                let other = &labels.labels[owner];
                let message = format!("{} already means {}", quoted(alias), other.name);
                faults.add(site.error("duplicate-label", message).at(&other.site, "here"));
            }
        }
        Some(labels)
    }

    /// Adds a label and returns its index, unless its name is taken.
    pub(super) fn add(
        &mut self,
        label: Label,
        number_site: &Site,
        naming: &Naming,
        faults: &Faults,
    ) -> Option<usize> {
        if let Some(&first) = self.by_text.get(label.name.pascal()) {
            let what = format!("the label {}", label.name);
            let fault = label.site.repeats("duplicate-label", &what, &self.labels[first].site);
            return faults.refuse(fault);
        }
        if let Some(&first) = self.by_number.get(&label.number) {
            let what = format!("the number {}", label.number);
            faults.add(number_site.repeats("duplicate-number", &what, &self.labels[first].site));
        }
        naming.check(Role::Label, &label.name, &label.site);
        Some(self.insert(label))
    }

    fn insert(&mut self, label: Label) -> usize {
        let index = self.labels.len();
        for text in [label.name.written(), label.name.pascal()] {
            self.by_text.insert(text.to_owned(), index);
        }
        self.by_number.entry(label.number).or_insert(index);
        self.labels.push(label);
        index
    }

    pub(super) fn parse(&self, text: &str, faults: &Faults) -> Result<Value, Diagnostic> {
        let index =
            self.by_text.get(text).or_else(|| self.by_number.get(&parse_number(text).ok()?));
        index.map(|&index| Value::Text(self.labels[index].name.pascal().to_owned())).ok_or_else(
            || {
                let message = format!("{} is not a label of {}", quoted(text), self.name);
                let labels = self.labels.iter().map(|label| label.name.written());
                faults.suggest(Diagnostic::error("unknown-label", message), text, labels)
            },
        )
    }

    pub(super) fn is_zero(&self, label: &str) -> bool {
        self.by_number.get(&0).is_some_and(|&zero| self.labels[zero].name.pascal() == label)
    }
}

pub(super) fn parse_number(text: &str) -> Result<i128, Diagnostic> {
    Scalar::Int.parse(text).map(|number| if let Value::Integer(it) = number { it } else { 0 })
}
