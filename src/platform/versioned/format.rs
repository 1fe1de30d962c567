//! The text of a versioned file: TOML or JSON, with a `version` at its top level.

use std::io;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::source::{Place, Source};

/// The contents of one kind of file.
pub(crate) trait Format: DeserializeOwned {
    type Syntax: Syntax;
    /// The newest version that this program reads.
    const VERSION: u32;
    /// Text that is written before the contents, such as a comment.
    const PREAMBLE: &str = "";

    /// Refuses values that have the right types but cannot be used.
    fn validate(&self) -> Result<(), String> {
        Ok(())
    }
}

/// It is a type and not a value, so that each format is compiled for its own syntax alone.
pub(crate) trait Syntax {
    fn parse<T: DeserializeOwned>(source: &Arc<Source>) -> Result<T, Refusal>;
    fn print<T: Serialize>(contents: &T) -> io::Result<String>;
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

    let Header { version } = T::Syntax::parse(source)?;
    if version > T::VERSION.into() {
        return Err(Refusal::Newer { version });
    }
    let contents: T = T::Syntax::parse(source)?;
    contents.validate().map_err(|cause| Refusal::Damaged { cause, place: None })?;
    Ok(contents)
}

pub(super) fn print<T: Format + Serialize>(contents: &T) -> io::Result<String> {
    Ok(T::PREAMBLE.to_owned() + &T::Syntax::print(contents)?)
}

pub(crate) struct Toml;

impl Syntax for Toml {
    fn parse<T: DeserializeOwned>(source: &Arc<Source>) -> Result<T, Refusal> {
        toml::from_str(source.whole().text).map_err(|fault| {
            damaged(source, fault.span().unwrap_or_default().start, fault.message())
        })
    }

    fn print<T: Serialize>(contents: &T) -> io::Result<String> {
        toml::to_string(contents).map_err(io::Error::other)
    }
}

pub(crate) struct Json;

impl Syntax for Json {
    fn parse<T: DeserializeOwned>(source: &Arc<Source>) -> Result<T, Refusal> {
        let text = source.whole().text;
        serde_json::from_str(text).map_err(|fault| {
            let earlier = text.split_inclusive('\n').take(fault.line().saturating_sub(1));
            let offset = earlier.map(str::len).sum::<usize>() + fault.column().saturating_sub(1);
            let cause = fault.to_string();
            let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
            damaged(source, offset, cause)
        })
    }

    fn print<T: Serialize>(contents: &T) -> io::Result<String> {
        Ok(serde_json::to_string(contents)? + "\n")
    }
}

fn damaged(source: &Arc<Source>, offset: usize, cause: &str) -> Refusal {
    let whole = source.whole();
    let start = (0..=offset).rfind(|&at| whole.text.is_char_boundary(at)).unwrap_or(0);
    Refusal::Damaged { cause: cause.to_owned(), place: Some(whole.slice(start..start).into()) }
}
