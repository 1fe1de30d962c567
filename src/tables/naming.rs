//! Checking that names have the styles that `tables.toml` asks for, and one spelling each.

use std::cell::RefCell;
use std::collections::HashMap;

use heck::{ToLowerCamelCase, ToShoutySnakeCase, ToSnakeCase};

use super::config::{Level, NamingRules, Style};
use super::faults::Faults;
use super::name::{Name, pascal};
use super::site::Site;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Role {
    Field,
    Entity,
    Label,
    Constant,
}

/// Each spelling of one name, and where it was first met.
type Occurrences = Vec<(Name, Site)>;

/// Checks names against the naming rules. Each spelling is checked once, where it is first met.
pub(super) struct Naming<'a> {
    rules: &'a NamingRules,
    faults: &'a Faults<'a>,
    seen: RefCell<HashMap<(Role, String), Occurrences>>,
}

impl<'a> Naming<'a> {
    pub(super) fn new(rules: &'a NamingRules, faults: &'a Faults<'a>) -> Self {
        Self { rules, faults, seen: RefCell::default() }
    }

    pub(super) fn check(&self, role: Role, name: &Name, site: &Site) {
        let mut seen = self.seen.borrow_mut();
        let spellings = seen.entry((role, name.pascal().to_owned())).or_default();
        if spellings.iter().any(|(earlier, _)| earlier.written() == name.written()) {
            return;
        }
        let style = match role {
            Role::Field => self.rules.fields,
            Role::Entity => self.rules.entities,
            Role::Label => self.rules.labels,
            Role::Constant => self.rules.constants,
        };
        if let Some((style, styled)) = style.map(|style| restyle(name.written(), style))
            && styled != name.written()
        {
            let fault = site.error("naming-style", format!("{name} is not in {style}"));
            let level = self.rules.violations.unwrap_or(Level::Error);
            self.faults.add_as(level, fault.help(format!("write `{styled}`")));
        }
        let level = self.rules.spelling.unwrap_or(Level::Warning);
        if name.written().trim_matches('_').contains("__") {
            self.faults.add_as(level, site.error("spelling", format!("{name} has a double `_`")));
        } else if let Some((first, first_site)) = spellings.first() {
            let fault = site.error("spelling", format!("{name} is spelt {first} elsewhere"));
            self.faults.add_as(level, fault.at(first_site, "here"));
        }
        spellings.push((name.clone(), site.clone()));
    }
}

/// Returns what the style is called, and `text` in that style.
fn restyle(text: &str, style: Style) -> (&'static str, String) {
    match style {
        Style::Pascal => ("PascalCase", pascal(text)),
        Style::Camel => ("camelCase", text.to_lower_camel_case()),
        Style::Snake => ("snake_case", text.to_snake_case()),
        Style::UpperSnake => ("UPPER_SNAKE_CASE", text.to_shouty_snake_case()),
    }
}
