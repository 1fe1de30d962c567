//! Numbering a level's tiles, and writing them as Tiled's tilesets with a picture for each.

use std::collections::{HashMap, HashSet};
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use image::{ImageFormat, RgbaImage};
use serde_json::{Value, json};

use super::meanings::{MEANING, SYMBOL};
use super::thumbnails::{self, SIDE};
use super::tiles::{NO_TINT, Picture, Tile};
use super::{FORMAT_VERSION, json_file};
use crate::content::LoadedLevel;
use crate::platform::threads;

/// The tileset of what the level has and the palette does not.
const OWN: &str = "this-level";

/// The palette's tilesets, and last the level's own, which alone grows.
pub(super) struct Tilesets {
    sets: Vec<(&'static str, Vec<Tile>)>,
    gids: HashMap<Tile, u32>,
    symbols: HashMap<u32, char>,
    count: u32,
}

impl Tilesets {
    pub(super) fn new(palette: impl IntoIterator<Item = (&'static str, Vec<Tile>)>) -> Self {
        let sets = Vec::from_iter(palette.into_iter().chain([(OWN, Vec::new())]));
        let tiles = sets.iter().flat_map(|(_, tiles)| tiles);
        let (gids, count) = (tiles.clone().cloned().zip(1..).collect(), tiles.count() as u32);
        Self { sets, gids, symbols: HashMap::new(), count }
    }

    /// The tile's number in a map. `symbol` is its character in the level's text.
    pub(super) fn gid(&mut self, tile: Tile, symbol: Option<char>) -> u32 {
        let gid = *self.gids.entry(tile).or_insert_with_key(|tile| {
            self.sets.iter_mut().rev().take(1).for_each(|(_, own)| own.push(tile.clone()));
            self.count += 1;
            self.count
        });
        symbol.into_iter().for_each(|symbol| _ = self.symbols.entry(gid).or_insert(symbol));
        gid
    }

    /// Each tileset with the number of its first tile.
    fn numbered(&self) -> impl Iterator<Item = (u32, &str, &[Tile])> {
        self.sets.iter().scan(1, |next, (name, tiles)| {
            *next += tiles.len() as u32;
            Some((*next - tiles.len() as u32, *name, &tiles[..]))
        })
    }

    /// What a map says of them. `folder` leads to their files from its own, and ends in a slash.
    pub(super) fn references(&self, folder: &str) -> Value {
        let used = self.numbered().filter(|(.., tiles)| !tiles.is_empty());
        used.map(
            |(first, name, _)| json!({"firstgid": first, "source": format!("{folder}{name}.tsj")}),
        )
        .collect()
    }

    pub(super) fn write(&self, folder: &Path, loaded: &LoadedLevel) -> Vec<(PathBuf, Vec<u8>)> {
        let (pictures, mut files) = (self.pictures(loaded), Vec::new());
        for (first, name, tiles) in self.numbered().filter(|(.., tiles)| !tiles.is_empty()) {
            let mut listed = Vec::new();
            for (id, tile) in (0..).zip(tiles) {
                let tint = if let Picture::Named(_, tint) = tile.picture { tint } else { NO_TINT };
                let image =
                    thumbnails::marked(pictures[&tile.picture].clone(), tint, &tile.meaning);
                let (image_name, mut png) =
                    (format!("tiles/{name}-{id}.png"), Cursor::new(Vec::new()));
                image.write_to(&mut png, ImageFormat::Png).expect("memory can be written to");
                files.push((folder.join(&image_name), png.into_inner()));
                let symbol = self.symbols.get(&(first + id)).map(|it| (SYMBOL, it.to_string()));
                let properties = [(MEANING, tile.meaning.clone())].into_iter().chain(symbol);
                let properties = properties
                    .map(|(name, value)| json!({"name": name, "type": "string", "value": value}));
                listed.push(json!({
                    "id": id, "image": image_name, "imagewidth": SIDE, "imageheight": SIDE,
                    "properties": Value::from_iter(properties),
                }));
            }
            let tileset = json!({
                "type": "tileset", "version": FORMAT_VERSION, "name": name, "columns": 0, "margin": 0, "spacing": 0,
                "tilewidth": SIDE, "tileheight": SIDE, "tilecount": tiles.len(), "tiles": listed,
            });
            files.push((folder.join(format!("{name}.tsj")), json_file(&tileset)));
        }
        files
    }

    /// Decoding the game's pictures takes most of a conversion's time, so it uses every core.
    fn pictures(&self, loaded: &LoadedLevel) -> HashMap<&Picture, RgbaImage> {
        let wanted = HashSet::<&Picture>::from_iter(self.gids.keys().map(|it| &it.picture));
        let done = Mutex::new(HashMap::new());
        threads::parallel_for_each(threads::cores(), Vec::from_iter(wanted), |picture| {
            let image = match picture {
                Picture::None => None,
                Picture::Colour(colour) => Some(thumbnails::of_colour(*colour)),
                Picture::Texture(id) => {
                    Some(thumbnails::of_texture(&loaded.textures[*id as usize]))
                }
                Picture::Named(name, _) => loaded
                    .options
                    .ruleset
                    .store
                    .picture_for_table(name)
                    .map(|it| thumbnails::of_texture(&it)),
            };
            let image = image.unwrap_or_else(|| RgbaImage::new(SIDE, SIDE));
            done.lock().into_iter().for_each(|mut done| _ = done.insert(picture, image.clone()));
        });
        done.into_inner().unwrap_or_default()
    }
}
