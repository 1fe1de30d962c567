//! What a type's metadata demands of its values.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use regex::Regex;

use super::name::Name;
use super::notation::Metadata;
use super::suggest::suggest;
use super::value::Value;
use crate::source::{Diagnostic, quoted};

#[derive(Debug, Default)]
pub(super) struct Constraints {
    pub(super) min: Option<Value>,
    pub(super) max: Option<Value>,
    pub(super) allowed: Option<BTreeSet<String>>,
    pub(super) regex: Option<Arc<Regex>>,
    pub(super) not_default: bool,
    pub(super) size: Option<Size>,
    pub(super) text: Option<Translation>,
    pub(super) asset: Option<String>,
    /// The tables of which one must have the value as an id.
    pub(super) refs: Option<Arc<[usize]>>,
}

#[derive(Debug)]
pub(super) struct Translation {
    pub(super) group: Option<Name>,
    pub(super) namespace: Option<String>,
}

/// The lengths that an array may have, inclusive.
#[derive(Clone, Copy, Debug)]
pub(super) struct Size {
    least: usize,
    most: Option<usize>,
}

pub(super) fn bad_constraint(message: impl AsRef<str>) -> Diagnostic {
    Diagnostic::error("bad-constraint", message)
}

impl Size {
    pub(super) fn of(metadata: &Metadata) -> Result<Option<Self>, Diagnostic> {
        let Some(text) = metadata.value("size")? else { return Ok(None) };
        let (least, most) = text.split_once("..").unwrap_or((text, text));
        let bound = |text: &str| Some(text).filter(|it| !it.is_empty()).map(str::parse).transpose();
        match (bound(least), bound(most)) {
            (Ok(least), Ok(most)) if text != ".." && most.is_none_or(|it| least <= Some(it)) => {
                Ok(Some(Self { least: least.unwrap_or(0), most }))
            }
            _ => Err(bad_constraint(format!("{} is not a size", quoted(text)))
                .help("a size is like `3`, `1..4`, `2..` or `..6`")),
        }
    }

    pub(super) fn check(self, length: usize) -> Result<(), Diagnostic> {
        if length >= self.least && self.most.is_none_or(|most| length <= most) {
            return Ok(());
        }
        Err(Diagnostic::error(
            "size",
            format!("the array's length is {length}, and must be {self}"),
        ))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.least, self.most) {
            (least, None) => write!(formatter, "at least {least}"),
            (least, Some(most)) if least == most => write!(formatter, "{most}"),
            (least, Some(most)) => write!(formatter, "from {least} to {most}"),
        }
    }
}

impl Constraints {
    /// Refuses constraints that contradict those of `other`, which may be this very set.
    pub(super) fn reconcile(&self, other: &Self) -> Result<(), Diagnostic> {
        let crosses = |low: &Self, high: &Self| {
            low.min.as_ref().zip(high.max.as_ref()).is_some_and(|(min, max)| exceeds(min, max))
        };
        let regexes = self.regex.as_ref().zip(other.regex.as_ref());
        let lists = self.allowed.as_ref().zip(other.allowed.as_ref());
        let either = |has: fn(&Self) -> bool| has(self) || has(other);
        Err(bad_constraint(if crosses(self, other) || crosses(other, self) {
            "`min` is above `max`"
        } else if regexes.is_some_and(|(a, b)| a.as_str() != b.as_str()) {
            "the schema gives this member a different `regex`"
        } else if lists.is_some_and(|(a, b)| a.is_disjoint(b)) {
            "`allowed` shares nothing with the schema's list"
        } else if either(|it| it.text.is_some()) && either(|it| it.asset.is_some()) {
            "`text` and `asset` exclude each other"
        } else {
            return Ok(());
        }))
    }

    /// Checks a single value against the constraints that need nothing but the value.
    pub(super) fn check(&self, value: &Value, is_empty: bool) -> Result<(), Diagnostic> {
        let shown = |value: &Value| quoted(&value.text().unwrap_or_default());
        let fail = |code, why: String| Diagnostic::error(code, format!("{} {why}", shown(value)));
        if let Some(min) = self.min.as_ref().filter(|min| exceeds(min, value)) {
            return Err(fail("min", format!("is below the minimum, {}", shown(min))));
        }
        if let Some(max) = self.max.as_ref().filter(|max| exceeds(value, max)) {
            return Err(fail("max", format!("is above the maximum, {}", shown(max))));
        }
        if let Some(allowed) = &self.allowed
            && let Some(text) = value.text().filter(|text| !allowed.contains(&**text))
        {
            let fault = fail("allowed", "is not allowed here".into());
            return Err(suggest(fault, &text, allowed.iter().map(String::as_str)));
        }
        if let (Some(regex), Value::Text(text)) = (&self.regex, value)
            && !regex.is_match(text)
        {
            return Err(fail("regex", format!("does not match {}", quoted(regex.as_str()))));
        }
        if self.not_default && is_empty {
            let message = "`notDefault` refuses 0, false and empty text";
            return Err(Diagnostic::error("not-default", message));
        }
        Ok(())
    }
}

fn exceeds(first: &Value, second: &Value) -> bool {
    match (first, second) {
        (Value::Integer(first), Value::Integer(second)) => first > second,
        (Value::Real(first), Value::Real(second)) => first > second,
        _ => false,
    }
}
