//! A level as Tiled's files: a map for each room, a world that places them, and tilesets.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::IVec2;
use serde_json::{Value, json};

use super::meanings::{PLAIN_FLOOR, Part, split};
use super::outline::{self, Outline};
use super::properties::*;
use super::thumbnails::SIDE;
use super::tiles::{self, Tile};
use super::tilesets::Tilesets;
use super::{FORMAT_VERSION, json_file, layer_data, neighbours};
use crate::content::{LoadedLevel, Ruleset};
use crate::level::{self, Cell, Room, slots};
use crate::source::Source;

const LAYERS: [&str; 3] = ["Terrain", "Walls", "Things"];
/// The tiles between rooms in a world.
const GAP: i32 = 2;

/// Returns each file's path and bytes. `source` is the level's text, with paths as from `output`.
pub(super) fn files(
    source: &Arc<Source>,
    loaded: &LoadedLevel,
    output: &Path,
) -> Vec<(PathBuf, Vec<u8>)> {
    let (level, ruleset) = (&loaded.level, &loaded.options.ruleset);
    let folder = output.with_extension("files");
    let from_output = format!("{}/", folder.file_name().unwrap_or_default().to_string_lossy());
    let mut tilesets =
        Tilesets::new(tiles::palette(&level.rooms[0], level.number.is_some(), ruleset));
    let mut files = Vec::new();
    if level.number.is_none() {
        let outline = outline::of_scene(source, level.rooms[0].tiles.size().y as usize);
        let mut map = map(&outline, &level.rooms[0], Vec::new(), &mut tilesets, ruleset);
        map["tilesets"] = tilesets.references(&from_output);
        files.push((output.to_owned(), json_file(&map)));
    } else {
        let slots = slots(&level.rooms);
        let maps = outline::of_stage(source).into_iter().map(|outline| {
            let own = room_properties(&outline, &level.rooms, &slots);
            map(&outline, &level.rooms[outline.id], own, &mut tilesets, ruleset)
        });
        let name = |id: usize| format!("room-{id}.tmj");
        for (id, mut map) in Vec::from_iter(maps).into_iter().enumerate() {
            map["tilesets"] = tilesets.references("");
            files.push((folder.join(name(id)), json_file(&map)));
        }
        let places = corners(&level.rooms, &slots).into_iter().enumerate().map(|(id, corner)| {
            let [corner, size] = [corner, level.rooms[id].tiles.size()].map(|it| it * SIDE as i32);
            let file = format!("{from_output}{}", name(id));
            json!({"fileName": file, "x": corner.x, "y": corner.y, "width": size.x, "height": size.y})
        });
        let world = json!({"type": "world", "onlyShowAdjacentMaps": false, "maps": Value::from_iter(places)});
        files.push((output.to_owned(), json_file(&world)));
    }
    [tilesets.write(&folder, loaded), files].concat()
}

/// Where each room goes, in tiles. It is centred in a column and a row that fit their largest.
fn corners(rooms: &[Room], slots: &[IVec2]) -> Vec<IVec2> {
    let mut corners = vec![IVec2::ZERO; rooms.len()];
    for axis in 0..2 {
        let (mut order, mut start) = (Vec::from_iter(0..rooms.len()), 0);
        order.sort_by_key(|&id| slots[id][axis]);
        for line in order.chunk_by(|&a, &b| slots[a][axis] == slots[b][axis]) {
            let length = |&id: &usize| rooms[id].tiles.size()[axis];
            let longest = line.iter().map(length).max().unwrap_or(0);
            line.iter().for_each(|id| corners[*id][axis] = start + (longest - length(id)) / 2);
            start += longest + GAP;
        }
    }
    corners
}

fn room_properties(outline: &Outline, rooms: &[Room], slots: &[IVec2]) -> Vec<(String, Value)> {
    let room = &rooms[outline.id];
    let mut properties =
        vec![(ROOM.into(), outline.id.into()), (TYPE.into(), room.kind.name().into())];
    properties.extend(room.position.is_none().then(|| (HAS_POSITION.into(), false.into())));
    let origin = slots.iter().copied().reduce(IVec2::min).unwrap_or_default();
    if outline.id == 0 && origin != IVec2::ZERO && rooms.iter().any(|it| it.position.is_some()) {
        properties
            .push((format!("{OF_STAGE}{ORIGIN}"), format!("{} {}", origin.x, origin.y).into()));
    }
    // Connections are written only where the rooms' places would not give them.
    let is_gate = |cell| matches!(room.tiles.get(cell), level::Tile::Gate(_));
    let implied =
        neighbours::connections(outline.id, slots, room.tiles.size(), is_gate).into_iter();
    let mut implied =
        Vec::from_iter(implied.map(|(side, to)| format!("{} {to}", side.name().to_uppercase())));
    let mut written = outline.connections.clone();
    for list in [&mut implied, &mut written] {
        list.sort_unstable();
    }
    if implied != written {
        properties.push((CONNECT.into(), outline.connections.join(", ").into()));
    }
    properties
}

/// One map, without its tilesets, which are not all known yet.
fn map(
    outline: &Outline,
    room: &Room,
    own: Vec<(String, Value)>,
    tilesets: &mut Tilesets,
    ruleset: &Ruleset,
) -> Value {
    let size = room.tiles.size();
    let mut data = LAYERS.map(|_| vec![0; size.element_product() as usize]);
    let mut known = HashMap::new();
    for &(cell, symbol, terrain) in &outline.cells {
        let gids = known.entry((symbol, terrain)).or_insert_with(|| {
            let tiles = tiles_of(&outline.lines(symbol, terrain), room, cell, ruleset);
            let symbols = [if ". ".contains(terrain) { symbol } else { terrain }, symbol, symbol];
            [0, 1, 2].map(|at| {
                tiles[at].clone().map_or(0, |tile| {
                    let symbol = Some(symbols[at]).filter(|_| tile.meaning != PLAIN_FLOOR);
                    tilesets.gid(tile, symbol)
                })
            })
        });
        (0..LAYERS.len()).for_each(|at| data[at][(cell.y * size.x + cell.x) as usize] = gids[at]);
    }
    let layer = |id: usize, name: &str, kind: &str| json!({"id": id, "name": name, "type": kind, "visible": true, "opacity": 1, "x": 0, "y": 0});
    let mut layers = Vec::new();
    for (name, data) in LAYERS.into_iter().zip(data) {
        let mut tiles = layer(layers.len() + 1, name, "tilelayer");
        (tiles["width"], tiles["height"]) = (size.x.into(), size.y.into());
        layer_data::encode(&data, &mut tiles);
        if layers.is_empty() {
            // Darker ground sets the walls and the things off.
            tiles["tintcolor"] = "#b0b0b0".into();
        }
        layers.push(tiles);
    }
    let objects = (1..).zip(&outline.spawns).map(|(id, (cell, meaning))| {
        let gid = tilesets.gid(Tile::of_spawn(meaning, ruleset), None);
        let IVec2 { x, y } = (*cell + Cell::Y) * SIDE as i32;
        json!({"id": id, "gid": gid, "x": x, "y": y, "width": SIDE, "height": SIDE, "rotation": 0, "visible": true, "name": "", "type": ""})
    });
    let mut spawns = layer(layers.len() + 1, "Spawns", "objectgroup");
    (spawns["objects"], spawns["draworder"]) = (objects.collect(), "index".into());
    layers.push(spawns);
    let written =
        outline.properties.iter().map(|(name, value)| (name.clone(), value.as_str().into()));
    let properties =
        [(VERSION_NAME.to_owned(), VERSION.into())].into_iter().chain(own).chain(written);
    json!({
        "type": "map", "version": FORMAT_VERSION, "orientation": "orthogonal", "renderorder": "right-down",
        "infinite": false, "width": size.x, "height": size.y, "tilewidth": SIDE, "tileheight": SIDE,
        "nextlayerid": layers.len() + 1, "nextobjectid": outline.spawns.len() + 1,
        "properties": Value::from_iter(properties.map(property)), "layers": layers,
    })
}

fn property((name, value): (String, Value)) -> Value {
    let kind = match value {
        Value::Bool(_) => "bool",
        Value::Number(_) => "int",
        _ => "string",
    };
    json!({"name": name, "type": kind, "value": value})
}

/// A cell's tile in each of the [`LAYERS`]. Every cell has a floor, to be seen when a wall is erased.
fn tiles_of(lines: &[String], room: &Room, cell: Cell, ruleset: &Ruleset) -> [Option<Tile>; 3] {
    let is_plane = |line: &&String| matches!(Part::of(line), Part::Floor | Part::Ceiling);
    let (planes, rest): (Vec<_>, Vec<_>) =
        lines.iter().filter(|it| *it != PLAIN_FLOOR).partition(is_plane);
    let tile = |lines: &[&String]| Tile::of_cell(lines, room, cell, ruleset);
    let stands = |line: &&String| {
        let (kind, rest) = split(line);
        ["sprite", "prop", "item", "trap", "monster", "light", "player"].contains(&&*kind)
            || rest == "sprite"
    };
    let other = (!rest.is_empty()).then(|| tile(&rest));
    let (wall, thing) =
        if rest.first().is_some_and(stands) { (None, other) } else { (other, None) };
    [Some(tile(&planes)), wall, thing]
}
