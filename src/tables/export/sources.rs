//! A folder to edit: a `.tsv` file for each sheet, the schemas, and `tables.toml`.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::names::{title, unique};
use crate::source::Diagnostic;
use crate::tables::Files;
use crate::tables::config::FILE_NAME;
use crate::tables::grid::{Sheet, delimited};
use crate::tables::version::VERSION;

/// Returns each file's path and text. Without `has_schemas`, the sheets stand alone and need none
/// of the settings.
pub(super) fn write(
    sheets: &[Arc<Sheet>],
    files: &Files,
    has_schemas: bool,
) -> Result<Vec<(PathBuf, String)>, Diagnostic> {
    let mut taken = HashSet::new();
    let mut place = |source: &Path, stem: &str, extension: &str| {
        // A source from outside the folder must not lead out of the export.
        let inside = source.strip_prefix(&files.folder).ok().and_then(Path::parent);
        let inside =
            inside.filter(|it| it.components().all(|it| matches!(it, Component::Normal(_))));
        let stem = inside.unwrap_or(Path::new("")).join(stem);
        PathBuf::from(unique(&mut taken, |suffix| {
            format!("{}{suffix}.{extension}", stem.display())
        }))
    };
    let mut written = Vec::new();
    for sheet in sheets {
        written.push((place(sheet.path(), &title(sheet), "tsv"), delimited::write_tsv(sheet)?));
    }
    for schema in files.schemas.iter().filter(|_| has_schemas) {
        let stem = schema.path().file_stem().unwrap_or_default().to_string_lossy();
        written.push((place(schema.path(), &stem, "tbs"), schema.whole().text.to_owned()));
    }
    let nothing = Files::default();
    written.push((FILE_NAME.into(), moved_config(if has_schemas { files } else { &nothing })));
    Ok(written)
}

/// `tables.toml` with its comments, changed only so that it means the same in another folder.
fn moved_config(files: &Files) -> String {
    let config = &files.config;
    let mut text = config.source.as_ref().map_or("", |source| source.whole().text).to_owned();
    let roots = config.assets.roots.values().map(|root| {
        let path = files.folder.join(root.get_ref());
        let path = std::path::absolute(&path).unwrap_or(path);
        (root.span(), toml::Value::from(path.to_string_lossy().as_ref()).to_string())
    });
    let sources = config.sources.iter().map(|sources| (sources.span(), r#"["."]"#.to_owned()));
    let mut edits: Vec<_> = roots.chain(sources).collect();
    edits.sort_by_key(|(span, _)| span.start);
    for (span, replacement) in edits.into_iter().rev() {
        text.replace_range(span, &replacement);
    }
    if config.has_version() { text } else { format!("version = {VERSION}\n{text}") }
}
