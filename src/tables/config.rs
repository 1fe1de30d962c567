//! The settings in `tables.toml`.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use regex::Regex;
use serde::Deserialize;
use toml::Spanned;

use super::name::Name;
use super::notation::Regexes;
use super::scripts::EXPORTED_FOLDER;
use super::targets::Target;
use super::version::VERSION;
use crate::source::{Diagnostic, Place, Severity, Source};

pub(super) const FILE_NAME: &str = "tables.toml";

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Config {
    version: Option<Spanned<i64>>,
    /// The files and folders to read, in place of the whole folder.
    pub(super) sources: Option<Spanned<Vec<Spanned<String>>>>,
    /// In a layer, the lower tables that are dropped whole.
    pub(super) replaces: Vec<Spanned<String>>,
    array_separator: Option<char>,
    add_none_label: Option<bool>,
    row_sets: Option<Spanned<String>>,
    variants: BTreeMap<Spanned<String>, toml::Value>,
    pub(super) assets: Assets,
    pub(super) naming: NamingRules,
    pub(super) known_problems: Vec<Spanned<KnownProblem>>,
    pub(super) targets: Vec<Target>,
    validation: Validation,
    #[serde(skip)]
    pub(super) source: Option<Arc<Source>>,
    #[serde(skip)]
    pub(super) row_set_pattern: Option<Regex>,
    #[serde(skip)]
    pub(super) selections: Vec<Selection>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Assets {
    pub(super) roots: BTreeMap<String, Spanned<String>>,
    pub(super) missing: Level,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Validation {
    rules: Option<Spanned<String>>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Level {
    Error,
    #[default]
    #[serde(alias = "warn")]
    Warning,
    Ignore,
}

/// The `[naming]` section of `tables.toml`.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct NamingRules {
    pub(super) fields: Option<Style>,
    pub(super) entities: Option<Style>,
    pub(super) labels: Option<Style>,
    pub(super) constants: Option<Style>,
    pub(super) violations: Option<Level>,
    pub(super) spelling: Option<Level>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Style {
    Pascal,
    Camel,
    Snake,
    UpperSnake,
}

/// The choice of one `:variant` column for `Table.field`.
#[derive(Clone, Debug)]
pub(super) struct Selection {
    pub(super) field: String,
    pub(super) label: String,
    /// Where `tables.toml` makes this choice, or `None` if the program made it.
    pub(super) place: Option<Place>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct KnownProblem {
    pub(super) code: String,
    /// The sheet that has the problem: a tab, or a file's name with or without its extension.
    sheet: Option<String>,
    cell: Option<String>,
    contains: Option<String>,
    /// How many faults it excuses. Without it, all that it covers.
    pub(super) count: Option<NonZeroUsize>,
    reason: String,
    #[serde(skip)]
    place: Option<Place>,
}

impl KnownProblem {
    /// Points a fault at where this is listed.
    pub(super) fn mark(&self, fault: Diagnostic) -> Diagnostic {
        self.place.iter().fold(fault, |fault, place| fault.at(place.clone(), ""))
    }

    /// Turns a fault that this covers into a warning that gives the reason.
    pub(super) fn excuse(&self, mut fault: Diagnostic) -> Diagnostic {
        fault.severity = Severity::Warning;
        fault.note(format!("a known problem: {}", self.reason))
    }

    pub(super) fn covers(&self, fault: &Diagnostic) -> bool {
        let cell = fault.place().and_then(|place| place.cell());
        let is_in = |sheet: &str| {
            let file = fault.place().map(|place| place.path());
            cell.is_some_and(|cell| cell.tab.as_deref() == Some(sheet))
                || file.is_some_and(|file| {
                    file.ends_with(sheet) || file.file_stem() == Some(sheet.as_ref())
                })
        };
        let is_at = |name: &str| cell.is_some_and(|cell| cell.name().eq_ignore_ascii_case(name));
        self.code == fault.code
            && self.sheet.as_deref().is_none_or(is_in)
            && self.cell.as_deref().is_none_or(is_at)
            && self.contains.as_deref().is_none_or(|words| fault.message.contains(words))
    }
}

impl Config {
    pub(super) fn parse(source: &Arc<Source>) -> Result<Self, Diagnostic> {
        #[derive(Deserialize)]
        struct Versioned {
            version: Option<Spanned<i64>>,
        }
        let text = source.whole().text;
        let refuse = |message: &str, span: Range<usize>| {
            let span = Some(span).filter(|span| text.get(span.clone()).is_some()).unwrap_or(0..0);
            Diagnostic::error("bad-config", message).at(source.whole().slice(span), "")
        };
        let malformed =
            |error: toml::de::Error| refuse(error.message(), error.span().unwrap_or(0..0));
        // The version is read first, since a newer file may have settings that this reader refuses.
        if let Some(version) = toml::from_str::<Versioned>(text).map_err(malformed)?.version
            && *version.get_ref() != VERSION
        {
            let message = format!("this is version {}, and only {VERSION} can be read", version);
            return Err(refuse(&message, version.span()).help("a newer cub3d may read it"));
        }
        let mut config: Self = toml::from_str(text).map_err(malformed)?;
        config.source = Some(source.clone());
        let place = |span| Some(Place::from(source.whole().slice(span)));
        for known in &mut config.known_problems {
            known.get_mut().place = place(known.span());
        }
        for target in &config.targets {
            target.check().map_err(|(message, span)| refuse(&message, span))?;
        }
        if let Some(pattern) = &config.row_sets {
            let regex = Regexes::default()
                .compile(pattern.get_ref())
                .map_err(|fault| refuse(&fault.message, pattern.span()))?;
            let has_group = |name| regex.capture_names().any(|group| group == Some(name));
            if !has_group("table") || !has_group("set") {
                return Err(refuse(
                    "`row_sets` needs the groups `table` and `set`",
                    pattern.span(),
                )
                .help("for example '^(?<table>.+?)(?<set>_(Easy|Hard))$'"));
            }
            config.row_set_pattern = Some(regex);
        }
        for (key, value) in &config.variants {
            // TOML reads `Table.field` as a nested key unless it is quoted.
            let choices = match value.as_table() {
                Some(fields) => {
                    fields.iter().map(|(field, label)| (format!("{key}.{field}"), label)).collect()
                }
                None => vec![(key.to_string(), value)],
            };
            for (field, label) in choices {
                let wrong = || refuse("a variant is chosen as Table.field = \"label\"", key.span());
                let label = label.as_str().ok_or_else(wrong)?.to_owned();
                config.selections.push(Selection { field, label, place: place(key.span()) });
            }
        }
        Ok(config)
    }

    pub(super) fn array_separator(&self) -> char {
        self.array_separator.unwrap_or(';')
    }

    pub(super) fn adds_none_label(&self) -> bool {
        self.add_none_label.unwrap_or(true)
    }

    /// The folder of validation rules, if there is one.
    pub(super) fn rules(&self) -> Option<&Spanned<String>> {
        self.validation.rules.as_ref().filter(|folder| !folder.get_ref().is_empty())
    }

    pub(super) fn replaces(&self, name: &Name) -> bool {
        self.replaces.iter().any(|written| Name::new(written.get_ref()) == *name)
    }

    /// `tables.toml` with its comments, changed only so that it means the same in another folder.
    pub(super) fn moved(&self, folder: &Path, has_rules: bool) -> String {
        let mut text = self.source.as_ref().map_or("", |source| source.whole().text).to_owned();
        let roots = self.assets.roots.values().map(|root| {
            let path = folder.join(root.get_ref());
            let path = std::path::absolute(&path).unwrap_or(path);
            (root.span(), toml::Value::from(path.to_string_lossy().as_ref()).to_string())
        });
        let sources = self.sources.iter().map(|sources| (sources.span(), r#"["."]"#.to_owned()));
        let new_rules = format!("{:?}", if has_rules { EXPORTED_FOLDER } else { "" });
        let rules = self.rules().map(|rules| (rules.span(), new_rules));
        let mut edits: Vec<_> = roots.chain(sources).chain(rules).collect();
        edits.sort_by_key(|(span, _)| span.start);
        for (span, replacement) in edits.into_iter().rev() {
            text.replace_range(span, &replacement);
        }
        if self.version.is_some() { text } else { format!("version = {VERSION}\n{text}") }
    }

    /// Points a fault at a part of the file.
    pub(super) fn mark(&self, fault: Diagnostic, span: Range<usize>) -> Diagnostic {
        match &self.source {
            Some(source) => fault.at(source.whole().slice(span), ""),
            None => fault,
        }
    }
}
