//! A column's name: `*code`, `drop[1].id@3`, `hit[].$type`, `#armor@4` or a matrix's `2`.

use super::unsupported::unsupported;
use crate::source::{Diagnostic, quoted};
use crate::tables::name::Name;

/// The limit on the steps in a path, and on the depth of structs within structs.
pub(in crate::tables) const MAX_NESTING: usize = 16;

#[derive(Clone, Debug, PartialEq)]
pub(in crate::tables) enum Step {
    Member(Name),
    /// `$type`, which selects a polymorphic record's variant.
    Selector,
    /// An element of an indexed array, such as `[2]`.
    Index(usize),
    /// `[]`, an array with one element in each row.
    Rows,
}

#[derive(Debug, Default)]
pub(in crate::tables) struct Heading {
    /// The steps to the column's field. It is empty for a memo, a dropped field or a matrix's
    /// column.
    pub(in crate::tables) path: Vec<Step>,
    pub(in crate::tables) matrix_id: Option<i32>,
    pub(in crate::tables) is_starred: bool,
    pub(in crate::tables) tag: Option<u32>,
}

impl Heading {
    pub(in crate::tables) fn parse(text: &str) -> Result<Self, Diagnostic> {
        let (name, tag) = text.split_once('@').map_or((text, None), |(a, b)| (a, Some(b.trim())));
        if text.starts_with('#') {
            // A memo's title may have an `@` that is no tag.
            let tag = tag.filter(|tag| tag.parse::<f64>().is_ok());
            return Ok(Self { tag: tag.map(parse_tag).transpose()?, ..Self::default() });
        }
        let tag = tag.map(parse_tag).transpose()?;
        let is_starred = name.starts_with('*');
        let name = name.strip_prefix('*').unwrap_or(name).trim();
        let matrix_id = name.parse().ok();
        let path = if matrix_id.is_some() { Vec::new() } else { parse_path(name)? };
        Ok(Self { path, matrix_id, is_starred, tag })
    }
}

pub(in crate::tables) fn parse_tag(text: &str) -> Result<u32, Diagnostic> {
    text.parse().ok().filter(|tag| *tag >= 1).ok_or_else(|| {
        let message = format!("{} is not a whole number from 1", quoted(&format!("@{text}")));
        Diagnostic::error("bad-tag", message)
    })
}

fn parse_path(text: &str) -> Result<Vec<Step>, Diagnostic> {
    let refuse = |why: &str| Diagnostic::error("bad-column", format!("{} {why}", quoted(text)));
    let mut path = Vec::new();
    for part in text.split('.') {
        let (name, mut brackets) = part.split_at(part.find('[').unwrap_or(part.len()));
        path.push(match name {
            "$key" | "$value" => return Err(unsupported(name, "use an array of records")),
            "$type" => Step::Selector,
            _ => Step::Member(Name::parse(name)?),
        });
        while !brackets.is_empty() {
            let index;
            (index, brackets) = (brackets.strip_prefix('['))
                .and_then(|inside| inside.split_once(']'))
                .ok_or_else(|| refuse("has brackets that do not match"))?;
            path.push(match index.parse::<u16>() {
                Ok(index) => Step::Index(index.into()),
                Err(_) if index.is_empty() => Step::Rows,
                Err(_) => return Err(refuse("has an index that is not a number from 0")),
            });
        }
    }
    let multi_rows = path.iter().filter(|step| **step == Step::Rows).count();
    let selector = path.iter().position(|step| *step == Step::Selector);
    if path.len() > MAX_NESTING {
        let message = format!("{} nests deeper than {MAX_NESTING} levels", quoted(text));
        Err(Diagnostic::error("too-deep", message))
    } else if multi_rows > 1 {
        Err(refuse("has `[]` twice, and multi-row arrays do not nest"))
    } else if multi_rows == 1 && path.iter().any(|step| matches!(step, Step::Index(_))) {
        Err(refuse("mixes `[]` with a numbered index"))
    } else if selector.is_some_and(|at| at == 0 || at + 1 < path.len()) {
        Err(refuse("must have `$type` last, after the name of its group"))
    } else {
        Ok(path)
    }
}
