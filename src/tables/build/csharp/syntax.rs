//! Users' names and text as C#. Whatever they hold, they stay a name, a string or a comment.

use std::collections::HashSet;
use std::fmt::Write;
use std::sync::LazyLock;

use regex::Regex;

use crate::source::printable;
use crate::tables::notation::Scalar;

/// A PascalCase name as an identifier. It is never a keyword, since those are in lower case.
pub(super) fn identifier(pascal: &str) -> String {
    // C# takes fewer characters for letters than Rust does, and none that UTF-16 has as a pair.
    static OTHER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"[^\p{L}0-9]|[^\x00-\uffff]").expect("it is valid"));
    let name = OTHER.replace_all(pascal, |found: &regex::Captures| {
        found[0].chars().map(|each| format!("_u{:x}", u32::from(each))).collect::<String>()
    });
    let needs_prefix = name.chars().next().is_none_or(|first| first.is_ascii_digit());
    if needs_prefix { format!("_{name}") } else { name.into_owned() }
}

/// The names in use in a namespace or a class. Case is ignored, since types also name files.
pub(super) struct Scope(HashSet<String>);

impl Scope {
    pub(super) fn reserving(names: &[&str]) -> Self {
        Self(names.iter().map(|name| name.to_lowercase()).collect())
    }

    /// The members of a class, which cannot have its own name or hide those of every object.
    pub(super) fn of_class(name: &str) -> Self {
        let inherited =
            "Equals Finalize GetHashCode GetType MemberwiseClone ReferenceEquals ToString";
        Self::reserving(&Vec::from_iter(inherited.split(' ').chain([name])))
    }

    /// Takes a name, with as many `_` after it as make it free.
    pub(super) fn claim(&mut self, mut name: String) -> String {
        while !self.0.insert(name.to_lowercase()) {
            name.push('_');
        }
        name
    }
}

pub(super) fn keyword(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::Int => "int",
        Scalar::BigInt => "long",
        Scalar::Bitset => "ulong",
        Scalar::Float => "float",
        Scalar::Double => "double",
        Scalar::Bool => "bool",
        Scalar::String => "string",
    }
}

pub(super) fn string(text: &str) -> String {
    let mut literal = String::from('"');
    for each in text.chars() {
        let own = each.to_string();
        match each {
            '"' | '\\' => literal.extend(['\\', each]),
            // Some of these end a line in C#, and others hide what a line says.
            _ if printable(&own) != own => drop(write!(literal, "\\u{:04x}", u32::from(each))),
            _ => literal.push(each),
        }
    }
    literal + "\""
}

/// Source text that indents itself by its braces.
#[derive(Default)]
pub(super) struct Code {
    pub(super) text: String,
    depth: usize,
}

impl Code {
    pub(super) fn line(&mut self, line: impl AsRef<str>) {
        for line in line.as_ref().split('\n') {
            self.depth -= usize::from(line.starts_with('}'));
            let indent = if line.is_empty() { 0 } else { self.depth + 1 };
            let _ = writeln!(self.text, "{}{line}", "    ".repeat(indent));
            self.depth += usize::from(line == "{");
        }
    }

    /// Leaves a blank line, unless a file or a block has just begun.
    pub(super) fn gap(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with(" {\n") {
            self.line("");
        }
    }

    pub(super) fn summary(&mut self, description: &str) {
        let escaped = description.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let lines = Vec::from_iter(escaped.lines().map(printable));
        if !lines.is_empty() {
            self.line(format!("/// <summary>{}</summary>", lines.join("\n/// ")));
        }
    }
}
