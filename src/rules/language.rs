//! A language of the text on screen, which is a `:variant` column of the string table.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

const MAX_BYTES: usize = 31;

/// A column's label, such as `en` or `pt-BR`. It is held in place, so that it can be copied.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Language([u8; MAX_BYTES]);

impl Language {
    /// The two that all tables must have.
    pub(crate) const EN: Self = Self::of(b"en");
    pub(crate) const KO: Self = Self::of(b"ko");

    const fn of(label: &[u8]) -> Self {
        let mut bytes = [0; MAX_BYTES];
        bytes.split_at_mut(label.len()).0.copy_from_slice(label);
        Self(bytes)
    }

    pub(crate) fn label(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default().trim_end_matches('\0')
    }
}

impl Default for Language {
    fn default() -> Self {
        Self::EN
    }
}

impl FromStr for Language {
    type Err = String;

    fn from_str(label: &str) -> Result<Self, String> {
        match label.len() {
            1..=MAX_BYTES => Ok(Self::of(label.as_bytes())),
            _ => Err(format!("a language is a label such as `en`, of up to {MAX_BYTES} bytes")),
        }
    }
}

impl TryFrom<String> for Language {
    type Error = String;

    fn try_from(label: String) -> Result<Self, String> {
        label.parse()
    }
}

impl From<Language> for String {
    fn from(language: Language) -> Self {
        language.label().to_owned()
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.label())
    }
}
