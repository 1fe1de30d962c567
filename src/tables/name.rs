//! Names, which are equal if their PascalCase forms are.

use std::fmt;
use std::sync::Arc;

use heck::{ToPascalCase, ToSnakeCase};

use crate::source::{Diagnostic, quoted};

const MAX_NAME_LENGTH: usize = 128;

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
        } else if text.chars().count() > MAX_NAME_LENGTH {
            format!("{} is longer than {MAX_NAME_LENGTH} characters", quoted(text))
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

/// A name is displayed in backticks, for messages.
impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "`{}`", self.written())
    }
}

pub(super) fn pascal(text: &str) -> String {
    text.to_pascal_case()
}
