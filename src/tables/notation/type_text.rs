//! A type as it is written, before its name is looked up: `foreign Ammo?[]? (size=1..4)`.

use super::Metadata;
use super::unsupported::unsupported;
use crate::source::{Diagnostic, quoted};
use crate::tables::name::Name;

/// The `?` and `[]` after a type's name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::tables) struct Form {
    pub(in crate::tables) array: bool,
    pub(in crate::tables) optional: bool,
    pub(in crate::tables) optional_elements: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::tables) struct TypeText {
    pub(in crate::tables) name: Name,
    pub(in crate::tables) is_foreign: bool,
    pub(in crate::tables) form: Form,
    pub(in crate::tables) metadata: Metadata,
}

impl TypeText {
    pub(in crate::tables) fn parse(text: &str) -> Result<Self, Diagnostic> {
        let (head, metadata) = text.split_at(text.find('(').unwrap_or(text.len()));
        match head.trim().split_once('<').map(|(container, _)| container.trim()) {
            Some("set") => return Err(unsupported("set<…>", "use an array, `T[]`")),
            Some("map") => {
                return Err(unsupported("map<…>", "use a table, or an array of records"));
            }
            _ if head.trim() == "text" && !metadata.is_empty() => {
                return Err(unsupported("text(Group)", "write `string (text=Group)`"));
            }
            _ => {}
        }
        let (metadata, late_mark) = match metadata.trim_end().strip_suffix('?') {
            Some(metadata) => (metadata, "?"),
            None => (metadata, ""),
        };
        let (name, marks) = head.split_at(head.find(['?', '[']).unwrap_or(head.len()));
        let refuse = |why: &str| Diagnostic::error("bad-type", format!("{} {why}", quoted(text)));
        let form = |optional_elements, array, optional| Form { array, optional, optional_elements };
        let form = match (marks.replace(' ', "") + late_mark).as_str() {
            "" => form(false, false, false),
            "?" => form(false, false, true),
            "[]" => form(false, true, false),
            "[]?" => form(false, true, true),
            "?[]" => form(true, true, false),
            "?[]?" => form(true, true, true),
            marks if marks.matches("[]").count() > 1 => {
                return Err(refuse("is an array of arrays, which one cell cannot hold")
                    .help("spread it over columns named like `phase[0][1]`"));
            }
            _ => return Err(refuse("is not a type").help("a type can end in `?`, `[]` or both")),
        };
        let (name, is_foreign) = match name.trim().split_once(char::is_whitespace) {
            Some(("foreign", table)) => (table.trim(), true),
            _ => (name.trim(), false),
        };
        if is_foreign && name.contains(['|', ',', ';', ' ']) {
            return Err(refuse("has several targets, and `foreign` takes one")
                .help("`string (refs=\"A;B\")` checks a value against several tables"));
        }
        if name == "foreign" {
            return Err(refuse("needs the name of a table"));
        }
        let name = Name::parse(name).map_err(|_| refuse("is not a type"))?;
        Ok(Self { name, is_foreign, form, metadata: Metadata::parse(metadata)? })
    }

    /// Whether this is the same type as `first`. It may leave the metadata out.
    pub(in crate::tables) fn repeats(&self, first: &Self) -> bool {
        (&self.name, self.is_foreign, self.form) == (&first.name, first.is_foreign, first.form)
            && (self.metadata.is_empty() || self.metadata == first.metadata)
    }
}
