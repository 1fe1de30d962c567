//! A folder to edit: a `.tsv` file for each sheet, the schemas, the rules, and `tables.toml`.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::names::{title, unique};
use crate::source::Diagnostic;
use crate::tables::Files;
use crate::tables::config::FILE_NAME;
use crate::tables::grid::{Sheet, delimited};
use crate::tables::scripts::EXPORTED_FOLDER;

/// Returns each file's path and text. Without `has_schemas`, the sheets stand alone and need none
/// of the settings.
pub(super) fn write(
    sheets: &[Arc<Sheet>],
    files: &Files,
    has_schemas: bool,
    has_rules: bool,
) -> Result<Vec<(PathBuf, String)>, Diagnostic> {
    let mut taken = HashSet::new();
    let mut place = |source: &Path, stem: &str, extension: &str| {
        // A source from outside the folder must not lead out of the export.
        let inside = source.strip_prefix(&files.folder).ok().and_then(Path::parent);
        let inside = inside.filter(|_| !files.is_layered);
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
        let text = schema.whole().text;
        let text = if files.is_layered { without_gaps(text) } else { text.to_owned() };
        written.push((place(schema.path(), &stem, "tbs"), text));
    }
    let scripts = files.scripts.all.iter().filter(|_| has_rules);
    written.extend(scripts.map(|script| {
        (Path::new(EXPORTED_FOLDER).join(&script.name), script.source.whole().text.to_owned())
    }));
    let nothing = Files::default();
    let settings = if has_schemas { files } else { &nothing };
    let has_rules = has_rules && !files.scripts.all.is_empty();
    written.push((FILE_NAME.into(), settings.portable_config(has_rules)));
    Ok(written)
}

/// Closes the gaps that a layer leaves in a schema, where it replaces declarations.
fn without_gaps(text: &str) -> String {
    let parts = text.split("\n\n").map(|part| part.trim_matches('\n')).filter(|it| !it.is_empty());
    parts.collect::<Vec<_>>().join("\n\n") + "\n"
}
