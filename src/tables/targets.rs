//! The `[[targets]]` of `tables.toml`: what a build writes, and where.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Component, Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;

use super::value::Side;
use crate::source::quoted;

const DEFAULT_EXTENSION: &str = ".bytes";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum TargetKind {
    Binary,
    Csharp,
    Json,
    Xlsx,
    Text,
}

/// All kinds share one struct, since TOML keeps no places inside a tagged enum.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Target {
    #[serde(rename = "type")]
    pub(super) kind: TargetKind,
    pub(super) path: Spanned<String>,
    side: Option<Spanned<String>>,
    pub(super) extension: Option<Spanned<String>>,
    pub(super) encoding_report: Option<Spanned<String>>,
    pub(super) schema_baseline: Option<Spanned<String>>,
    pub(super) accept_schema_changes: Option<Spanned<Vec<Spanned<String>>>>,
    pub(super) namespace: Option<Spanned<String>>,
    pub(super) write_updater: Option<Spanned<bool>>,
    pub(super) workbooks: Option<Spanned<Workbooks>>,
}

/// Each workbook's name, and its tabs.
type Workbooks = BTreeMap<Spanned<String>, Vec<Spanned<String>>>;

impl Target {
    /// Returns what is wrong with the first setting that is, and its bytes in the file.
    pub(super) fn check(&self) -> Result<(), (String, Range<usize>)> {
        use TargetKind::{Binary, Csharp, Xlsx};
        fn span<T>(setting: &Option<Spanned<T>>) -> Option<Range<usize>> {
            setting.as_ref().map(Spanned::span)
        }
        let accepted = span(&self.accept_schema_changes);
        for (key, span, kinds, owners) in [
            ("extension", span(&self.extension), &[Binary, Csharp][..], "`binary` or `csharp`"),
            ("encoding_report", span(&self.encoding_report), &[Binary], "`binary`"),
            ("schema_baseline", span(&self.schema_baseline), &[Binary], "`binary`"),
            ("accept_schema_changes", accepted.clone(), &[Binary], "`binary`"),
            ("namespace", span(&self.namespace), &[Csharp], "`csharp`"),
            ("write_updater", span(&self.write_updater), &[Csharp], "`csharp`"),
            ("workbooks", span(&self.workbooks), &[Xlsx], "`xlsx`"),
        ] {
            if let Some(span) = span.filter(|_| !kinds.contains(&self.kind)) {
                return Err((format!("`{key}` is for a target of the type {owners}"), span));
            }
        }
        if let Some(span) = accepted.filter(|_| self.schema_baseline.is_none()) {
            return Err(("`accept_schema_changes` needs a `schema_baseline`".into(), span));
        }
        if let Some(span) = span(&self.workbooks).filter(|_| self.file_extension().is_some()) {
            return Err(("with `workbooks`, the `path` is a folder".into(), span));
        }
        let paths = [&self.path].into_iter().chain(&self.encoding_report);
        demand(paths.chain(&self.schema_baseline), "a path", |it| !it.trim().is_empty())?;
        demand(&self.side, "`c`, `s` or `c,s`", |it| Side::parse(it).is_ok())?;
        demand(&self.extension, "an extension such as `.bytes`", |it| {
            it.starts_with('.') && is_plain_file_name(&format!("a{it}"))
        })?;
        demand(&self.namespace, "a namespace such as `Game.Data`", |it| {
            it.split('.').all(|part| {
                part.starts_with(|first: char| !first.is_ascii_digit())
                    && part.chars().all(|each| each.is_ascii_alphanumeric() || each == '_')
            })
        })?;
        let workbooks = self.workbooks.iter().flat_map(|it| it.get_ref().keys());
        demand(workbooks, "a file's name", is_plain_file_name)
    }

    pub(super) fn side(&self) -> Side {
        self.side.as_ref().and_then(|it| Side::parse(it.get_ref()).ok()).unwrap_or(Side::Both)
    }

    /// The extension of the binary files. C# reads those of the first binary target by default.
    pub(super) fn data_extension<'a>(&'a self, all: &'a [Self]) -> &'a str {
        let binary = all.iter().find(|it| it.kind == TargetKind::Binary);
        let inherited = binary.filter(|_| self.kind == TargetKind::Csharp);
        let written = self.extension.as_ref().or_else(|| inherited?.extension.as_ref());
        written.map_or(DEFAULT_EXTENSION, |it| it.get_ref())
    }

    /// `json` or `xlsx`, if the path names the one file to write, and not a folder.
    pub(super) fn file_extension(&self) -> Option<&'static str> {
        let known: &[_] = match self.kind {
            TargetKind::Json => &["json"],
            TargetKind::Xlsx => &["xlsx"],
            TargetKind::Text => &["json", "xlsx"],
            TargetKind::Binary | TargetKind::Csharp => &[],
        };
        let extension = Path::new(self.path.get_ref()).extension()?;
        known.iter().copied().find(|it| extension.eq_ignore_ascii_case(it))
    }

    /// Whether this workbook is where the target writes its own, and so is not a source.
    pub(super) fn claims_workbook(&self, folder: &Path, workbook: &Path) -> bool {
        let own = path_in(folder, self.path.get_ref());
        match self.file_extension() {
            Some(_) => workbook == own,
            None => self.kind == TargetKind::Xlsx && workbook.parent() == Some(&own),
        }
    }
}

fn demand<'a>(
    settings: impl IntoIterator<Item = &'a Spanned<String>>,
    what: &str,
    is_valid: impl Fn(&str) -> bool,
) -> Result<(), (String, Range<usize>)> {
    match settings.into_iter().find(|it| !is_valid(it.get_ref())) {
        Some(it) => Err((format!("{} is not {what}", quoted(it.get_ref())), it.span())),
        None => Ok(()),
    }
}

/// A path from `tables.toml`, which is in `folder`. Either slash parts it, on any system.
pub(super) fn path_in(folder: &Path, written: &str) -> PathBuf {
    let path = PathBuf::from(written.replace('\\', "/"));
    folder.join(path.components().filter(|part| *part != Component::CurDir).collect::<PathBuf>())
}

/// Whether every system takes this for a visible file directly in a folder.
pub(super) fn is_plain_file_name(name: &str) -> bool {
    !(name.is_empty()
        || name.starts_with('.')
        || name.ends_with(['.', ' '])
        || name.contains(|each: char| each.is_control() || "/\\:*?\"<>|".contains(each)))
}
