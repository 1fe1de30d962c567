//! A level's text, whether its file has that or was drawn in Tiled.

use std::path::Path;
use std::sync::Arc;

use super::{stage_heading, tiled};
use crate::Error;
use crate::level::{Level, cub};
use crate::platform::files;
use crate::source::{Diagnostic, Report, Source};

/// Returns the text, and whether it is a stage's. It is `None` only after an error.
pub(super) fn read(path: &Path, report: &mut Report) -> Option<(Arc<Source>, bool)> {
    if tiled::is_world(path) || tiled::is_map(path) {
        return Some((report.keep(tiled::read(path))?, tiled::is_world(path)));
    }
    let is_stage = stage_heading(path).is_some();
    if files::is_file(path) && !is_stage && !cub::has_extension(path) {
        let message = format!("{} is neither a scene nor a stage", path.display());
        let help = "a scene's name ends in `.cub`, and a stage's in `.stage`";
        report.add(Diagnostic::error("bad-name", message).help(help));
        return None;
    }
    Some((files::read_source(path, report)?, is_stage))
}

/// The name that a level's file has once it is text.
pub(super) fn name_as_text(name: &str) -> String {
    let path = Path::new(name);
    let extension = if tiled::is_world(path) { "stage" } else { "cub" };
    match name.rsplit_once('.').filter(|_| tiled::is_world(path) || tiled::is_map(path)) {
        Some((stem, _)) => format!("{stem}.{extension}"),
        None => name.to_owned(),
    }
}

/// The text that `level` was parsed from, for another folder. `texture` gives the new path for one
/// that is written, and `next` is that of the next scene.
pub(super) fn with_paths(
    path: &Path,
    level: &Level,
    next: Option<String>,
    texture: impl Fn(&str) -> Option<String>,
) -> Result<String, Error> {
    let textures = level.textures.mentions.iter();
    let textures = textures.filter_map(|(written, place)| Some((place, texture(written)?)));
    let mut edits = Vec::from_iter(textures.chain(level.next.iter().map(|it| &it.1).zip(next)));
    edits.sort_by_key(|(place, _)| place.bytes.start);
    let Some(old) = edits.first().map(|(place, _)| place.file_text()) else {
        let mut report = Report::default();
        let read = read(path, &mut report).map(|(source, _)| source.whole().text.to_owned());
        return read.ok_or(Error::file(report));
    };
    let (mut text, mut done) = (String::new(), 0);
    for (place, new) in edits {
        // What was in quotes may need them still.
        let quote = old[place.bytes.clone()].matches(['"', '\'']).next();
        let quote = quote.filter(|it| old[place.bytes.clone()].starts_with(it)).unwrap_or_default();
        text.extend([&old[done..place.bytes.start], quote, &new, quote]);
        done = place.bytes.end;
    }
    Ok(text + &old[done..])
}
