//! Parsing a schema's lines into declarations, with no name looked up yet.

use std::sync::Arc;

use super::comments::{self, Line};
use crate::source::{Diagnostic, Source, quoted};
use crate::tables::enums::parse_number;
use crate::tables::faults::Faults;
use crate::tables::name::Name;
use crate::tables::notation::{Metadata, TypeText, parse_tag, quoted_string};
use crate::tables::site::Site;
use crate::tables::suggest::suggest;

/// The limit on a struct's fields, so that it fits in a sheet.
const MAX_FIELDS: usize = 1_024;

pub(super) enum Declaration {
    Struct(StructText),
    Enum(EnumText),
}

pub(super) struct StructText {
    pub(super) name: Name,
    pub(super) description: Arc<str>,
    pub(super) site: Site,
    pub(super) is_abstract: bool,
    pub(super) base: Option<(Name, Site)>,
    pub(super) number: Option<u32>,
    pub(super) separator: Option<char>,
    pub(super) is_removed: bool,
    pub(super) fields: Vec<FieldText>,
    /// Whether one of the struct's lines is at fault.
    pub(super) is_broken: bool,
}

pub(super) struct FieldText {
    pub(super) name: Name,
    pub(super) description: Arc<str>,
    pub(super) site: Site,
    pub(super) tag: Option<u32>,
    pub(super) written: TypeText,
    pub(super) type_site: Site,
    pub(super) default: Option<(String, Site)>,
    pub(super) is_removed: bool,
}

pub(super) struct EnumText {
    pub(super) name: Name,
    pub(super) description: Arc<str>,
    pub(super) site: Site,
    pub(super) values: Vec<ValueText>,
}

pub(super) struct ValueText {
    pub(super) name: Name,
    pub(super) description: Arc<str>,
    pub(super) site: Site,
    pub(super) number: Option<i128>,
}

pub(super) fn declarations(source: &Arc<Source>, faults: &Faults) -> Vec<Declaration> {
    let mut declarations = Vec::new();
    // After a faulty `struct` or `enum` line, its members have nothing to join.
    let mut has_no_owner = false;
    for line in comments::lines(source, faults) {
        let mut cursor = Cursor { line: &line, offset: 0 };
        let (keyword, site) = cursor.word();
        let outcome = match (keyword, declarations.last_mut()) {
            ("field" | "value", _) if has_no_owner => continue,
            ("field", Some(Declaration::Struct(owner))) => {
                let added = cursor.field().and_then(|field| add_field(owner, field));
                owner.is_broken |= added.is_err();
                added
            }
            ("value", Some(Declaration::Enum(owner))) => {
                cursor.value().map(|value| owner.values.push(value))
            }
            ("field", _) => Err(site.error("bad-schema", "a `field` must follow a `struct`")),
            ("value", _) => Err(site.error("bad-schema", "a `value` must follow an `enum`")),
            ("abstract" | "struct" | "enum", _) => {
                let declared = cursor.declaration(keyword);
                has_no_owner = declared.is_err();
                declared.map(|declaration| declarations.push(declaration))
            }
            _ => {
                let keywords = ["abstract", "struct", "field", "enum", "value"];
                let fault = site.error("bad-schema", "a line must start with a keyword");
                Err(suggest(fault, keyword, keywords.into_iter()))
            }
        };
        outcome.unwrap_or_else(|fault| faults.add(fault));
        if faults.is_full() {
            break;
        }
    }
    declarations
}

fn add_field(owner: &mut StructText, field: FieldText) -> Result<(), Diagnostic> {
    if owner.fields.len() == MAX_FIELDS {
        let message = format!("a struct can have {MAX_FIELDS} fields, and no more");
        return Err(field.site.error("too-large", message));
    }
    owner.fields.push(field);
    Ok(())
}

struct Cursor<'a> {
    line: &'a Line<'a>,
    offset: usize,
}

impl<'a> Cursor<'a> {
    /// What is left, from its first character that is not a space.
    fn rest(&mut self) -> &'a str {
        let rest = self.line.code[self.offset..].trim_start();
        self.offset = self.line.code.len() - rest.len();
        rest
    }

    /// Takes the next `length` bytes, and returns them trimmed.
    fn take(&mut self, length: usize) -> (&'a str, Site) {
        let text = self.rest()[..length].trim_end();
        let site = self.line.written.slice(self.offset..self.offset + text.len()).into();
        self.offset += length;
        (text, site)
    }

    fn take_until(&mut self, is_end: impl Fn(char) -> bool) -> (&'a str, Site) {
        let rest = self.rest();
        self.take(rest.find(is_end).unwrap_or(rest.len()))
    }

    fn word(&mut self) -> (&'a str, Site) {
        self.take_until(|each| each.is_whitespace() || "@(=".contains(each))
    }

    fn skips(&mut self, mark: char) -> bool {
        let is_next = self.rest().starts_with(mark);
        self.offset += usize::from(is_next);
        is_next
    }

    fn name(&mut self) -> Result<(Name, Site), Diagnostic> {
        let (text, site) = self.word();
        if !text.is_ascii() {
            return Err(site.error("bad-name", format!("{} is not in ASCII", quoted(text))));
        }
        Ok((Name::parse(text).map_err(|fault| site.mark(fault))?, site))
    }

    fn tag(&mut self) -> Result<Option<u32>, Diagnostic> {
        if !self.skips('@') {
            return Ok(None);
        }
        let (text, site) = self.word();
        parse_tag(text).map(Some).map_err(|fault| site.mark(fault))
    }

    /// Reads the rest of the line, which may only be metadata with these keys.
    fn metadata(&mut self, keys: &[&str]) -> Result<(Metadata, Site), Diagnostic> {
        let (text, site) = self.take_until(|_| false);
        let parsed = Metadata::parse(text).and_then(|it| it.allow(keys).map(|()| it));
        Ok((parsed.map_err(|fault| site.mark(fault))?, site))
    }

    fn declaration(&mut self, keyword: &str) -> Result<Declaration, Diagnostic> {
        let description = self.line.description.clone();
        if keyword == "enum" {
            let (name, site) = self.name()?;
            self.metadata(&[])?;
            return Ok(Declaration::Enum(EnumText { name, description, site, values: Vec::new() }));
        }
        let is_abstract = keyword == "abstract";
        if is_abstract
            && let (word, site) = self.word()
            && word != "struct"
        {
            return Err(site.error("bad-schema", "`struct` must follow `abstract`"));
        }
        let (name, site) = self.name()?;
        let (mut base, mut number) = (None, None);
        if self.rest().split_whitespace().next() == Some("extends") {
            self.word();
            (base, number) = (Some(self.name()?), self.tag()?);
        }
        let (metadata, metadata_site) = self.metadata(&["sep", "removed"])?;
        let mark = |fault| metadata_site.mark(fault);
        let separator = metadata.value("sep").map_err(mark)?.map(str::parse).transpose();
        let separator = separator
            .map_err(|_| metadata_site.error("bad-metadata", "`sep` must be one character"))?;
        Ok(Declaration::Struct(StructText {
            is_removed: metadata.flag("removed").map_err(mark)?,
            fields: Vec::new(),
            is_broken: false,
            name,
            description,
            site,
            is_abstract,
            base,
            number,
            separator,
        }))
    }

    fn field(&mut self) -> Result<FieldText, Diagnostic> {
        let ((name, site), tag) = (self.name()?, self.tag()?);
        let (head, type_site) = self.take_until(|each| "=(".contains(each));
        if head.is_empty() {
            return Err(site.error("missing-type", format!("the field {name} has no type")));
        }
        let default = self.skips('=').then(|| self.default()).transpose()?;
        let (metadata, metadata_site) = self.take_until(|_| false);
        if !metadata.starts_with('(') {
            Metadata::parse(metadata).map_err(|fault| metadata_site.mark(fault))?;
        }
        let mut written = TypeText::parse(&format!("{head} {metadata}")).map_err(|fault| {
            if TypeText::parse(head).is_ok() { &metadata_site } else { &type_site }.mark(fault)
        })?;
        let is_removed = written.metadata.split_off("removed").flag("removed");
        let is_removed = is_removed.map_err(|fault| metadata_site.mark(fault))?;
        let description = self.line.description.clone();
        Ok(FieldText { name, description, site, tag, written, type_site, default, is_removed })
    }

    /// Reads a field's default: a quoted string, a tuple, or whatever comes before the metadata.
    fn default(&mut self) -> Result<(String, Site), Diagnostic> {
        let rest = self.rest();
        if rest.starts_with('"') {
            let parsed = quoted_string(rest);
            let (_, site) = self.take(rest.len() - parsed.as_ref().map_or(0, |it| it.1.len()));
            return Ok((parsed.map_err(|fault| site.mark(fault))?.0, site));
        }
        match rest.find(')').filter(|_| rest.starts_with('(')) {
            Some(end) => Ok(self.take(end + 1)),
            None => match self.take_until(|each| each == '(') {
                ("", site) => Err(site.error("bad-schema", "a default must follow `=`")),
                default => Ok(default),
            },
        }
        .map(|(text, site)| (text.to_owned(), site))
    }

    fn value(&mut self) -> Result<ValueText, Diagnostic> {
        let (name, site) = self.name()?;
        let number = self.skips('=').then(|| {
            let (text, site) = self.take_until(|each| each == '(');
            parse_number(text).map_err(|fault| site.mark(fault))
        });
        let number = number.transpose()?;
        self.metadata(&[])?;
        Ok(ValueText { name, description: self.line.description.clone(), site, number })
    }
}
