//! The text of a versioned file: TOML or JSON, with a `version` at its top level.

use std::io;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::source::{Place, Source};

/// The contents of one kind of file.
pub(crate) trait Format: DeserializeOwned {
    /// The newest version that this program reads.
    const VERSION: u32;
    const SYNTAX: Syntax;
    /// Text that is written before the contents, such as a comment.
    const PREAMBLE: &str = "";

    /// Refuses values that have the right types but cannot be used.
    fn validate(&self) -> Result<(), String> {
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Syntax {
    Toml,
    Json,
}

/// Why a file's text cannot be used.
pub(crate) enum Refusal {
    Newer { version: u64 },
    Damaged { cause: String, place: Option<Place> },
}

/// Reads the version before the rest, so that a newer file is never taken for a damaged one.
pub(crate) fn parse<T: Format>(source: &Arc<Source>) -> Result<T, Refusal> {
    #[derive(Deserialize)]
    struct Header {
        version: u64,
    }

    let Header { version } = T::SYNTAX.parse(source)?;
    if version > T::VERSION.into() {
        return Err(Refusal::Newer { version });
    }
    let contents: T = T::SYNTAX.parse(source)?;
    contents.validate().map_err(|cause| Refusal::Damaged { cause, place: None })?;
    Ok(contents)
}

pub(super) fn print<T: Format + Serialize>(contents: &T) -> io::Result<String> {
    let text = match T::SYNTAX {
        Syntax::Toml => toml::to_string(contents).map_err(io::Error::other)?,
        Syntax::Json => serde_json::to_string(contents)? + "\n",
    };
    Ok(T::PREAMBLE.to_owned() + &text)
}

impl Syntax {
    fn parse<T: DeserializeOwned>(self, source: &Arc<Source>) -> Result<T, Refusal> {
        let whole = source.whole();
        let damaged = |offset: usize, cause: &str| {
            let start = (0..=offset).rfind(|&at| whole.text.is_char_boundary(at)).unwrap_or(0);
            let place = Some(whole.slice(start..start).into());
            Refusal::Damaged { cause: cause.to_owned(), place }
        };
        match self {
            Self::Toml => toml::from_str(whole.text)
                .map_err(|fault| damaged(fault.span().unwrap_or_default().start, fault.message())),
            Self::Json => serde_json::from_str(whole.text).map_err(|fault| {
                let earlier = whole.text.split_inclusive('\n').take(fault.line().saturating_sub(1));
                let offset =
                    earlier.map(str::len).sum::<usize>() + fault.column().saturating_sub(1);
                let cause = fault.to_string();
                damaged(offset, cause.rsplit_once(" at line ").map_or(&cause, |(cause, _)| cause))
            }),
        }
    }
}
