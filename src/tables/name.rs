//! Names, which are equal if their PascalCase forms are, and the styles that they can be held to.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use heck::{ToLowerCamelCase, ToPascalCase, ToShoutySnakeCase, ToSnakeCase};
use serde::Deserialize;

use super::config::Level;
use super::faults::Faults;
use super::site::Site;
use crate::source::{Diagnostic, quoted};

const LONGEST_NAME: usize = 128;

#[derive(Clone, Debug)]
pub(super) struct Name(Arc<Spellings>);

#[derive(Debug)]
struct Spellings {
    written: String,
    pascal: String,
    snake: String,
}

impl Name {
    pub(super) fn new(text: &str) -> Self {
        let (pascal, snake) = (pascal(text), text.to_snake_case());
        Self(Arc::new(Spellings { written: text.to_owned(), pascal, snake }))
    }

    /// A name that keeps its spelling in every style, such as `$type`.
    pub(super) fn verbatim(text: &str) -> Self {
        Self(Arc::new(Spellings { written: text.into(), pascal: text.into(), snake: text.into() }))
    }

    pub(super) fn parse(text: &str) -> Result<Self, Diagnostic> {
        let message = if text.is_empty() {
            "a name is missing".to_owned()
        } else if text.chars().count() > LONGEST_NAME {
            format!("{} is longer than {LONGEST_NAME} characters", quoted(text))
        } else if text.starts_with(char::is_numeric)
            || !text.chars().all(|each| each.is_alphanumeric() || each == '_')
        {
            format!("{} is not a name", quoted(text))
        } else {
            return Ok(Self::new(text));
        };
        Err(Diagnostic::error("bad-name", message)
            .help("a name has letters, digits and `_`, and does not start with a digit"))
    }

    pub(super) fn written(&self) -> &str {
        &self.0.written
    }

    pub(super) fn pascal(&self) -> &str {
        &self.0.pascal
    }

    pub(super) fn snake(&self) -> &str {
        &self.0.snake
    }

    /// Whether Rust code means this name by `field`. `Stage1` is both `stage1` and `stage_1`.
    pub(super) fn answers_to(&self, field: &str) -> bool {
        let is_letter = |byte: &u8| *byte != b'_';
        self.snake().bytes().filter(is_letter).eq(field.bytes().filter(is_letter))
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.pascal() == other.pascal()
    }
}

/// In backticks, for messages.
impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "`{}`", self.written())
    }
}

pub(super) fn pascal(text: &str) -> String {
    text.to_pascal_case()
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Style {
    Pascal,
    Camel,
    Snake,
    UpperSnake,
}

impl Style {
    /// What the style is called, and `text` in it.
    fn apply(self, text: &str) -> (&'static str, String) {
        match self {
            Self::Pascal => ("PascalCase", pascal(text)),
            Self::Camel => ("camelCase", text.to_lower_camel_case()),
            Self::Snake => ("snake_case", text.to_snake_case()),
            Self::UpperSnake => ("UPPER_SNAKE_CASE", text.to_shouty_snake_case()),
        }
    }
}

/// The `[naming]` section of `tables.toml`.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct NamingRules {
    fields: Option<Style>,
    entities: Option<Style>,
    labels: Option<Style>,
    constants: Option<Style>,
    violations: Option<Level>,
    spelling: Option<Level>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Role {
    Field,
    Entity,
    Label,
    Constant,
}

/// Each spelling of one name, and where it was first met.
type Sightings = Vec<(Name, Site)>;

/// Holds names to the rules. Each spelling is judged once, where it is first met.
pub(super) struct Naming<'a> {
    rules: &'a NamingRules,
    faults: &'a Faults<'a>,
    seen: RefCell<HashMap<(Role, String), Sightings>>,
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
        if let Some((style, styled)) = style.map(|style| style.apply(name.written()))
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
