//! What cells turn into. Every value remembers its cell, so that later checks can point at it.

use std::borrow::Cow;
use std::sync::LazyLock;

use super::grid::At;
use super::name::Name;
use crate::source::{Diagnostic, quoted};

/// The member of a polymorphic record that names its variant.
pub(super) static SELECTOR: LazyLock<Name> = LazyLock::new(|| Name::verbatim("$type"));

/// Who gets an entity or a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Client,
    Server,
    Both,
}

impl Side {
    pub(super) fn parse(text: &str) -> Result<Self, Diagnostic> {
        match text.replace(' ', "").to_lowercase().as_str() {
            "c" => Ok(Self::Client),
            "s" => Ok(Self::Server),
            "" | "c,s" | "s,c" | "cs" | "sc" => Ok(Self::Both),
            _ => Err(Diagnostic::error("bad-side", format!("{} is not a side", quoted(text)))
                .help("it can be `c`, `s`, `c,s` or `cs`")),
        }
    }

    pub(super) fn union(self, other: Self) -> Self {
        if self == other { self } else { Self::Both }
    }

    /// Whether an export for `wanted` includes what is on this side.
    pub(super) fn is_in(self, wanted: Self) -> bool {
        self == wanted || self == Self::Both || wanted == Self::Both
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value {
    Absent,
    /// The cell could not be read, and that has been reported.
    Invalid,
    Bool(bool),
    /// An integer, wide enough for both `bigint` and `bitset`.
    Integer(i128),
    Real(f64),
    /// A string, or an enum's label.
    Text(String),
    Array(Vec<Node>),
    Record(Vec<(Name, Node)>),
}

impl Value {
    /// The one spelling of a single value, by which keys are compared.
    pub(super) fn text(&self) -> Option<Cow<'_, str>> {
        match self {
            Self::Bool(flag) => Some(flag.to_string().into()),
            Self::Integer(number) => Some(number.to_string().into()),
            Self::Real(number) => Some(number.to_string().into()),
            Self::Text(text) => Some(text.into()),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Node {
    pub(super) value: Value,
    /// The value's cell, or the first of its cells.
    pub(super) at: At,
    pub(super) side: Side,
}

impl Node {
    pub(super) fn member(&self, is_wanted: impl Fn(&Name) -> bool) -> Option<&Self> {
        let Value::Record(members) = &self.value else { return None };
        members.iter().find(|(name, _)| is_wanted(name)).map(|(_, node)| node)
    }

    /// Returns a copy of this record in which `member` has another value.
    pub(super) fn with_member(&self, member: &Name, value: &Self) -> Self {
        let mut copy = self.clone();
        if let Value::Record(members) = &mut copy.value
            && let Some((_, node)) = members.iter_mut().find(|(name, _)| name == member)
        {
            *node = value.clone();
        }
        copy
    }

    /// The node at a path such as `effects[2].power`, or the last one on the way that exists.
    pub(super) fn follow(&self, path: &str) -> &Self {
        let mut node = self;
        for step in path.split(['.', '[', ']']).filter(|step| !step.is_empty()) {
            let next = match (&node.value, step.parse::<usize>()) {
                (Value::Array(elements), Ok(index)) => elements.get(index),
                _ => node.member(|name| name.written() == step || name.answers_to(step)),
            };
            let Some(next) = next else { break };
            node = next;
        }
        node
    }

    pub(super) fn is_valid(&self) -> bool {
        match &self.value {
            Value::Invalid => false,
            Value::Array(elements) => elements.iter().all(Self::is_valid),
            Value::Record(members) => members.iter().all(|(_, node)| node.is_valid()),
            _ => true,
        }
    }
}
