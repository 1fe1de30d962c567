//! Tiled's files as far as we read them. The fields are named as in its JSON, and `xml` fills the
//! same ones.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::xml::{self, FromXml};
use crate::platform::files;
use crate::source::{Diagnostic, Report, quoted};

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct World {
    pub(super) maps: Vec<WorldMap>,
}

#[derive(Deserialize)]
pub(super) struct WorldMap {
    #[serde(rename = "fileName")]
    pub(super) file_name: String,
    #[serde(default)]
    pub(super) x: f64,
    #[serde(default)]
    pub(super) y: f64,
}

#[derive(Deserialize)]
pub(super) struct Map {
    pub(super) orientation: String,
    pub(super) tilewidth: u32,
    pub(super) tileheight: u32,
    pub(super) layers: Vec<Layer>,
    #[serde(default)]
    pub(super) tilesets: Vec<Tileset>,
    #[serde(default)]
    pub(super) properties: Vec<Property>,
}

/// A layer of any kind: it has tiles, or chunks of them, or objects, or further layers.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    pub(super) name: String,
    pub(super) encoding: String,
    pub(super) compression: String,
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) data: Option<Data>,
    pub(super) chunks: Vec<Chunk>,
    pub(super) objects: Vec<Object>,
    pub(super) layers: Vec<Layer>,
}

#[derive(Deserialize)]
pub(super) struct Chunk {
    pub(super) x: i32,
    pub(super) y: i32,
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) data: Data,
}

#[derive(Deserialize)]
#[serde(untagged)]
pub(super) enum Data {
    Numbers(Vec<u32>),
    Text(String),
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Object {
    pub(super) id: u32,
    pub(super) gid: Option<u32>,
    pub(super) template: Option<String>,
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) width: f64,
    pub(super) height: f64,
    pub(super) rotation: f64,
    pub(super) properties: Vec<Property>,
}

/// A tileset in its own file, one inside a map, or a map's reference to the first kind.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    pub(super) firstgid: u32,
    pub(super) source: Option<String>,
    pub(super) name: String,
    pub(super) objectalignment: String,
    pub(super) tiles: Vec<Tile>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub(super) id: u32,
    pub(super) image: Option<String>,
    pub(super) properties: Vec<Property>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Property {
    pub(super) name: String,
    #[serde(rename = "type")]
    pub(super) kind: String,
    pub(super) value: Value,
}

impl Property {
    /// The value as a level's text has it. `path` turns a file's name into a path from the level.
    pub(super) fn text(&self, path: impl Fn(&str) -> String) -> String {
        let text = self.value.as_str().map_or_else(|| self.value.to_string(), str::to_owned);
        let colour = text.strip_prefix('#').and_then(|digits| u32::from_str_radix(digits, 16).ok());
        match (&*self.kind, colour.map(u32::to_be_bytes)) {
            ("color", Some([_, red, green, blue])) => format!("{red},{green},{blue}"),
            ("file", _) if !text.is_empty() => path(&text),
            _ => text.trim().to_owned(),
        }
    }
}

pub(super) fn find<'a>(properties: &'a [Property], name: &str) -> Option<&'a Property> {
    properties.iter().find(|it| it.name.trim().eq_ignore_ascii_case(name))
}

/// Reads a file as JSON or as XML, by its first character.
pub(super) fn read<T: DeserializeOwned + FromXml>(path: &Path) -> Result<T, Diagnostic> {
    let mut report = Report::default();
    let source = files::read_source(path, &mut report);
    let source = source.ok_or_else(|| report.diagnostics()[0].clone())?;
    let text = source.whole().text;
    let parsed = match text.trim_start().starts_with('<') {
        true => xml::parse(text),
        false => serde_json::from_str(text).map_err(|error| (error.to_string(), error.line())),
    };
    parsed.map_err(|(cause, line)| {
        let line = source.nearest_line(line);
        let message = format!("this is not a {} of Tiled's, or it is damaged: {cause}", T::WHAT);
        Diagnostic::error("bad-tiled-file", message).at(line.trim(), "")
    })
}

/// The file that one of Tiled's files names.
pub(super) fn named_in(file: &Path, written: &str) -> Result<PathBuf, Diagnostic> {
    files::beside(file, written).filter(|path| files::exists(path)).ok_or_else(|| {
        let message = format!("{} names {}, which is not there", file.display(), quoted(written));
        Diagnostic::error("missing-file", message)
    })
}
