//! Parsing metadata: `(flag, key=value, key="quoted, value")`.

use super::unsupported::unsupported;
use crate::source::{Diagnostic, quoted};
use crate::tables::suggest::suggest;

const MAX_ENTRIES: usize = 32;

/// Keys with their values. They are sorted, so that the written order does not affect equality.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::tables) struct Metadata(Vec<(String, Option<String>)>);

pub(super) fn malformed(message: impl AsRef<str>) -> Diagnostic {
    Diagnostic::error("bad-metadata", message)
}

impl Metadata {
    /// Parses `text`, which is blank, or has nothing but the parentheses and their contents.
    pub(in crate::tables) fn parse(text: &str) -> Result<Self, Diagnostic> {
        if text.trim().is_empty() {
            return Ok(Self::default());
        }
        let Some(mut rest) = text.trim().strip_prefix('(').map(str::trim_start) else {
            return Err(malformed(format!("{} is unexpected here", quoted(text.trim()))));
        };
        let mut metadata = Self::default();
        while !rest.starts_with(')') {
            rest = metadata.parse_entry(rest)?.trim_start();
            rest = match rest.strip_prefix(',') {
                Some(next) => next.trim_start(),
                None if rest.starts_with(')') => rest,
                None if rest.is_empty() => return Err(malformed("the `(` is never closed")),
                None => {
                    return Err(malformed(format!("expected `,` or `)` before {}", quoted(rest)))
                        .help("put a value in double quotes if it has commas, spaces or `)`"));
                }
            };
        }
        if rest != ")" {
            return Err(malformed(format!("{} follows the metadata", quoted(rest[1..].trim()))));
        }
        metadata.0.sort();
        Ok(metadata)
    }

    /// Adds the entry that `text` starts with, and returns what follows it.
    fn parse_entry<'a>(&mut self, text: &'a str) -> Result<&'a str, Diagnostic> {
        let is_end = |each: char| each.is_whitespace() || ",)".contains(each);
        let (key, rest) = split_before(text, |each| is_end(each) || "=(".contains(each));
        let (value, rest) = match rest.trim_start().strip_prefix('=').map(str::trim_start) {
            Some(value) if value.starts_with('"') => {
                quoted_string(value).map(|(value, rest)| (Some(value), rest))?
            }
            Some(value) => {
                let (value, rest) = split_before(value, is_end);
                (Some(value.to_owned()), rest)
            }
            None => (None, rest),
        };
        match key {
            "" if rest.is_empty() => return Err(malformed("the `(` is never closed")),
            "" => return Err(malformed(format!("a key is missing before {}", quoted(text)))),
            "text" if rest.starts_with('(') => {
                return Err(unsupported("text(Group)", "write `string (text=Group)`"));
            }
            "uniqueBy" => return Err(unsupported(key, "move the rows to a table with a key")),
            "alias" => return Err(unsupported(key, "an `:enum` in a sheet can have aliases")),
            "comment" => return Err(unsupported(key, "write `///` above, or a `:desc` row")),
            _ if self.get(key).is_some() => {
                return Err(malformed(format!("{} is given twice", quoted(key))));
            }
            _ if self.0.len() == MAX_ENTRIES => return Err(malformed("there are too many keys")),
            _ => self.0.push((key.to_owned(), value)),
        }
        Ok(rest)
    }

    pub(in crate::tables) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(in crate::tables) fn allow(&self, known: &[&str]) -> Result<(), Diagnostic> {
        let Some((key, _)) = self.0.iter().find(|(key, _)| !known.contains(&key.as_str())) else {
            return Ok(());
        };
        let message = format!("{} is not a metadata key here", quoted(key));
        Err(suggest(Diagnostic::error("unknown-metadata", message), key, known.iter().copied()))
    }

    /// Returns `None` if the key is absent, and `Some(None)` if it is there without a value.
    pub(in crate::tables) fn get(&self, key: &str) -> Option<Option<&str>> {
        self.0.iter().find(|(known, _)| known == key).map(|(_, value)| value.as_deref())
    }

    pub(in crate::tables) fn value(&self, key: &str) -> Result<Option<&str>, Diagnostic> {
        match self.get(key) {
            Some(None | Some("")) => Err(malformed(format!("`{key}` needs a value: `{key}=…`"))),
            found => Ok(found.flatten()),
        }
    }

    pub(in crate::tables) fn flag(&self, key: &str) -> Result<bool, Diagnostic> {
        match self.get(key) {
            Some(Some(_)) => Err(malformed(format!("`{key}` takes no value"))),
            found => Ok(found.is_some()),
        }
    }

    /// Moves one key into metadata of its own.
    pub(in crate::tables) fn split_off(&mut self, key: &str) -> Self {
        Self(self.0.extract_if(.., |(known, _)| known == key).collect())
    }
}

fn split_before(text: &str, is_end: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(is_end).unwrap_or(text.len()))
}

/// The string that `text` opens with a quote, and what follows it. Only `\"` and `\\` are escapes.
pub(in crate::tables) fn quoted_string(text: &str) -> Result<(String, &str), Diagnostic> {
    let mut contents = String::new();
    let mut characters = text.char_indices().skip(1).peekable();
    while let Some((offset, character)) = characters.next() {
        contents.push(match character {
            '"' => return Ok((contents, &text[offset + 1..])),
            '\\' => characters.next_if(|(_, next)| "\"\\".contains(*next)).map_or('\\', |it| it.1),
            other => other,
        });
    }
    Err(Diagnostic::error("open-quote", "the quote is never closed"))
}
