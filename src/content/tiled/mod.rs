//! Levels in the files of the Tiled editor. `docs/tiled.md` is their reference.
//!
//! A map becomes a level's text, so there is one parser and one set of checks for both.

mod document;
mod export;
mod import;
mod layer_data;
mod meanings;
mod neighbours;
mod outline;
mod painting;
mod properties;
#[cfg(test)]
mod tests;
mod thumbnails;
mod tiles;
mod tilesets;
mod xml;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::pictures::TextureSearch;
use super::{LoadOptions, LoadedLevel, campaign, level_text};
use crate::Error;
use crate::platform::files;
use crate::source::{Diagnostic, Report, Severity, Source};
use document::{Map, World, find, named_in};

/// The oldest version of Tiled that has `.tmj` and `.tsj` files.
const FORMAT_VERSION: &str = "1.8";

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
}

pub(super) fn is_world(path: &Path) -> bool {
    has_extension(path, "world")
}

pub(super) fn is_map(path: &Path) -> bool {
    has_extension(path, "tmj") || has_extension(path, "tmx")
}

/// Whether a file that is met in a folder is a level of ours. A stage's room is not one, and nor is
/// another game's map. One that is ours and damaged is, so that its fault is reported.
pub(super) fn is_level(path: &Path) -> bool {
    let is_marked = |path: &Path| {
        let bytes = files::read(path, 64).unwrap_or_default();
        memchr::memmem::find(&bytes, format!("\"{}\"", properties::VERSION_NAME).as_bytes())
            .is_some()
    };
    if is_world(path) {
        return match document::read::<World>(path) {
            Ok(world) => world
                .maps
                .iter()
                .any(|it| named_in(path, &it.file_name).is_ok_and(|it| is_marked(&it))),
            Err(_) => files::is_folder(&path.with_extension("files")),
        };
    }
    let is_room = |map: Map| {
        [properties::ROOM, properties::TYPE].iter().any(|it| find(&map.properties, it).is_some())
    };
    is_map(path) && is_marked(path) && !document::read(path).is_ok_and(is_room)
}

/// A world as the text of a stage, or a map as that of a scene.
pub(super) fn read(path: &Path) -> Result<Arc<Source>, Diagnostic> {
    if is_world(path) { import::stage(path) } else { import::scene(path) }
}

/// The maps and the tilesets that a level's file names, whether they are there or not.
pub(super) fn files_of(path: &Path) -> Vec<PathBuf> {
    let world = is_world(path).then(|| document::read::<World>(path).ok()).flatten();
    let rooms = world
        .into_iter()
        .flat_map(|it| it.maps)
        .filter_map(|it| files::beside(path, &it.file_name));
    let mut all = Vec::from_iter(rooms.chain(is_map(path).then(|| path.to_owned())));
    for map in all.clone() {
        let tilesets = document::read::<Map>(&map).into_iter().flat_map(|it| it.tilesets);
        all.extend(tilesets.filter_map(|it| files::beside(&map, &it.source?)));
    }
    all.sort();
    all.dedup();
    all
}

/// How a level at `level` names `file`. Neither need be there yet.
fn path_from(level: &Path, file: &Path) -> String {
    let full = |path: &Path| {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let known = path
            .ancestors()
            .skip(1)
            .find_map(|it| Some((files::canonical(it)?, path.strip_prefix(it).ok()?)));
        known.map_or(path.clone(), |(folder, rest)| folder.join(rest))
    };
    let (file, folder) = (full(file), full(level).with_file_name(""));
    let path = pathdiff::diff_paths(&file, folder).unwrap_or(file);
    let start = if path.is_absolute() || path.starts_with("..") { "" } else { "./" };
    format!("{start}{}", path.to_string_lossy().replace('\\', "/"))
}

fn json_file(value: &serde_json::Value) -> Vec<u8> {
    format!("{value}\n").into_bytes()
}

/// Each file's path and bytes, and the level's warnings.
type Converted = (Vec<(PathBuf, Vec<u8>)>, Report);

/// Converts a level's text to Tiled's files, or those to text.
pub(crate) fn convert(
    input: &Path,
    output: &Path,
    options: LoadOptions,
) -> Result<Converted, Error> {
    if files::is_folder(input) {
        return Err(Error::argument(format!(
            "{} is a folder: convert one level at a time",
            input.display()
        )));
    }
    let loaded = open(input, options)?;
    let (is_drawn, is_stage) = (is_world(input) || is_map(input), loaded.level.number.is_some());
    let wanted = [["tmj", "world"], ["cub", "stage"]][usize::from(is_drawn)][usize::from(is_stage)];
    if !has_extension(output, wanted) {
        let (input, what) = (input.display(), if is_stage { "stage" } else { "scene" });
        return Err(Error::argument(format!(
            "{input} is a {what}, so the output must end in .{wanted}"
        )));
    }
    // A path stays as it is written if it leads to the same file from the output's folder.
    let moved = |written: &str, file: PathBuf| {
        let is_same = files::beside(output, written).and_then(|it| files::canonical(&it))
            == files::canonical(&file);
        (!is_same).then(|| path_from(output, &file))
    };
    let next = campaign::find_next_scene(&loaded.level, input).map_err(Error::file)?;
    let next =
        loaded.level.next.as_ref().zip(next).and_then(|((written, _), file)| moved(written, file));
    let search = TextureSearch::for_scene(input);
    let text = level_text::with_paths(input, &loaded.level, next, |it| {
        moved(it, search.find(Path::new(it))?)
    })?;
    let files = match is_drawn {
        true => vec![(output.to_owned(), text.into_bytes())],
        false => export::files(&Source::new(input, text), &loaded, output),
    };
    Ok((files, loaded.all_warnings()))
}

/// A level whose textures are not to hand can still be drawn, with stand-ins for them.
fn open(path: &Path, options: LoadOptions) -> Result<LoadedLevel, Error> {
    LoadedLevel::from_file(path, options.clone()).or_else(|error| {
        let options = LoadOptions { default_textures: true, ..options };
        let mut loaded = LoadedLevel::from_file(path, options).map_err(|_| error.clone())?;
        for mut fault in error
            .report
            .diagnostics()
            .into_iter()
            .filter(|it| it.severity == Severity::Error)
            .cloned()
        {
            fault.severity = Severity::Warning;
            loaded.warnings.add(fault);
        }
        Ok(loaded)
    })
}
