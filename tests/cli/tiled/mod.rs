//! `cub3d convert`, and levels that the real Tiled has saved.

mod editor;
mod round_trip;

use serde_json::{Value, json};

use crate::sandbox::*;
use crate::stage::corridor;

const SAVE: &str = "tiled.trigger('Save');";

/// The map of `room.tmj`, as `convert` writes it back.
fn rows(sandbox: &Sandbox, drawn: &str) -> String {
    sandbox.run(&format!("convert {drawn} -o back.cub --force")).succeeds();
    sandbox.read("back.cub").split_once("\n\n").unwrap().1.trim_end().to_owned()
}

fn with_room() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run("convert room.cub -o room.tmj").succeeds();
    sandbox
}

fn edit_json(sandbox: &Sandbox, name: &str, edit: impl FnOnce(&mut Value)) {
    let mut value = serde_json::from_str(&sandbox.read(name)).unwrap();
    edit(&mut value);
    sandbox.write(name, value.to_string());
}

#[test]
fn every_encoding_of_either_format_is_read_with_its_flipped_tiles_and_either_kind_of_tileset() {
    let sandbox = with_room();
    let actions = "
        const flips = Tile.FlippedHorizontally | Tile.FlippedVertically | Tile.FlippedAntiDiagonally;
        paint(map, 'Walls', 'basics', 'plain wall', 1, 2, flips);
        for (const infinite of [false, true]) {
            map.infinite = infinite;
            for (const name of ['XML', 'CSV', 'Base64', 'Base64Gzip', 'Base64Zlib', 'Base64Zstandard']) {
                map.layerDataFormat = TileMap[name];
                const stem = map.fileName.replace('room.tmj', `${name}-${infinite}`);
                tiled.mapFormat('tmx').write(map, stem + '.tmx');
                tiled.mapFormat('json').write(map, stem + '.tmj');
            }
        }";
    sandbox.in_tiled("room.tmj", actions);
    let wanted = "1111111\n1000001\n1100001\n100N001\n1000001\n1000001\n1111111";
    for (name, mark) in [
        ("XML", "<tile gid="),
        ("CSV", "\"csv\""),
        ("Base64", "\"base64\">"),
        ("Base64Gzip", "\"gzip\""),
        ("Base64Zlib", "\"zlib\""),
        ("Base64Zstandard", "\"zstd\""),
    ] {
        for infinite in [false, true] {
            let xml = sandbox.read(&format!("{name}-{infinite}.tmx"));
            assert!(xml.contains(mark) && xml.contains("<chunk") == infinite, "{xml}");
            for extension in ["tmx", "tmj"] {
                assert_eq!(rows(&sandbox, &format!("{name}-{infinite}.{extension}")), wanted);
            }
        }
    }
    for (arguments, output) in [
        ("--embed-tilesets --export-map tmx CSV-false.tmx", "embedded.tmx"),
        ("--embed-tilesets --export-map json CSV-false.tmx", "embedded.tmj"),
        ("--export-tileset tsx room.files/basics.tsj", "room.files/basics.tsx"),
    ] {
        let mut command = sandbox.program("tiled");
        command.args(arguments.split(' ')).arg(output).env("QT_QPA_PLATFORM", "offscreen");
        command.env("XDG_CONFIG_HOME", sandbox.path("plain-home"));
        Run::of(command).succeeds();
    }
    std::fs::remove_file(sandbox.path("room.files/basics.tsj")).unwrap();
    sandbox
        .run("check CSV-false.tmx")
        .fails(1, "names `room.files/basics.tsj`, which is not there");
    sandbox.edit("CSV-false.tmx", "basics.tsj", "basics.tsx");
    for name in ["embedded.tmx", "embedded.tmj", "CSV-false.tmx"] {
        assert_eq!(rows(&sandbox, name), wanted);
    }
}

#[test]
fn a_large_map_is_packed_and_tiled_reads_that() {
    let sandbox = Sandbox::new();
    let (wall, floor) = ("1".repeat(300), format!("1{}1\n", "0".repeat(298)));
    let map = format!("{wall}\n{}{}{wall}", floor.repeat(297), floor.replacen('0', "N", 1));
    sandbox.write("large.cub", format!("{HEAD}{map}"));
    sandbox.run("convert large.cub -o large.tmj").succeeds();
    assert!(sandbox.read("large.tmj").len() < 20_000);
    let actions = "map.layerDataFormat = TileMap.CSV;";
    sandbox.in_tiled("large.tmj", &format!("{actions}{SAVE}"));
    assert!(sandbox.read("large.tmj").len() > 3 * 300 * 300 && rows(&sandbox, "large.tmj") == map);
}

#[test]
fn every_tile_of_the_palette_is_one_that_the_game_knows() {
    for campaign in ["classic", "wilds"] {
        let sandbox = Sandbox::new();
        sandbox.write("a.stage", corridor(1, false));
        sandbox.run(&format!("convert a.stage -o a.world --campaign {campaign}")).succeeds();
        let mut meanings = Vec::new();
        for set in ["terrain", "walls", "props", "monsters", "items"] {
            let tileset: Value =
                serde_json::from_str(&sandbox.read(&format!("a.files/{set}.tsj"))).unwrap();
            let tiles = tileset["tiles"].as_array().unwrap();
            assert!(tiles.len() >= 16, "{set}");
            for tile in tiles {
                let picture =
                    sandbox.image(&format!("a.files/{}", tile["image"].as_str().unwrap()));
                let meaning = tile["properties"][0]["value"].as_str().unwrap();
                assert!(picture.pixels().any(|it| *it != picture[(0, 0)]), "{meaning}");
                meanings.push(meaning.to_owned());
            }
        }
        let definitions = ('一'..).zip(meanings).map(|(symbol, it)| format!("DEF {symbol} {it}\n"));
        sandbox.write("all.cub", format!("{HEAD}{}{ROOM}", String::from_iter(definitions)));
        sandbox.run(&format!("check all.cub --campaign {campaign}")).succeeds();
    }
}

#[test]
fn a_fault_names_the_map_the_layer_and_the_tile() {
    let sandbox = Sandbox::new();
    sandbox.write("a.stage", corridor(1, true));
    sandbox.run("convert a.stage -o a.world").succeeds();
    let erase = "const edit = layer(map, 'Walls').edit(); edit.setTile(2, 0, null); edit.apply();";
    sandbox.in_tiled("a.files/room-1.tmj", &format!("{erase}{SAVE}"));
    let place = "a.files/room-1.tmj, layer `Terrain`, tile 2,0";
    sandbox.run("check a.world").fails(1, place);
    let verdict = sandbox.run("check a.world --json").json();
    assert_eq!(verdict["diagnostics"][0]["place"], place);
    sandbox.run("check a.files/room-1.tmj").fails(1, "is one room of a stage");
}

#[test]
fn a_damaged_or_enormous_map_is_refused_with_its_cause() {
    let sandbox = with_room();
    let whole = sandbox.read("room.tmj");
    let version = json!([{"name": "cub3d", "type": "int", "value": 2}]);
    for (pointer, value, cause) in [
        ("/layers/1/data/9", json!(99_999), "layer `Walls`, tile 2,1: tile"),
        ("/layers/0/width", json!(6), "layer `Terrain`: it does not have the 42 tiles"),
        ("/layers/0/width", json!(4_000_000_000_u32), "at most 4096 tiles a side"),
        ("/layers/2/data", json!("????"), "layer `Things`"),
        ("/orientation", json!("isometric"), "must be orthogonal"),
        ("/layers", json!([]), "it has no tiles"),
        ("/layers", json!(7), "or it is damaged"),
        ("/layers/3/objects", json!([{"id": 4, "template": "a.tx"}]), "layer `Spawns`, object 4"),
        ("/layers/3/objects", json!([{"id": 4, "gid": 1, "x": 1e300}]), "far outside the map"),
        ("/properties", version, "only 1 can be read"),
    ] {
        sandbox.write("room.tmj", &whole);
        edit_json(&sandbox, "room.tmj", |map| *map.pointer_mut(pointer).unwrap() = value);
        sandbox.run("check room.tmj").fails(1, "room.tmj").fails(1, cause);
    }
    sandbox.write("deep.tmx", format!("<map>{}", "<group>".repeat(1_000_000)));
    sandbox.run("check deep.tmx").fails(1, "nests over 64 deep");
}

#[test]
fn a_room_that_is_added_to_the_world_is_joined_by_its_gate() {
    let sandbox = Sandbox::new();
    sandbox.write("a.stage", corridor(1, false));
    sandbox.run("convert a.stage -o a.world").succeeds();
    let actions = "
        paint(map, 'Walls', 'basics', 'gate', 0, 1);
        tiled.trigger('Save');
        paint(map, 'Walls', 'basics', 'plain wall', 0, 1);
        paint(map, 'Walls', 'basics', 'gate', 4, 1);
        map.removeLayer(layer(map, 'Spawns'));
        map.setProperties({type: 'KEY'});
        tiled.mapFormat('tmx').write(map, map.fileName.replace('room-0.tmj', 'west.tmx'));";
    sandbox.in_tiled("a.world", actions);
    let west = json!({"fileName": "a.files/west.tmx", "x": -400, "y": 30});
    edit_json(&sandbox, "a.world", |world| world["maps"].as_array_mut().unwrap().push(west));
    assert_eq!(sandbox.run("check --strict a.world").succeeds().stderr, "");
    let state = sandbox.state("a.world", "1 turn=180\n60 forward\n1 turn=180\n200 forward");
    assert_eq!(state["status"], "won");
}

#[test]
fn a_picture_that_is_added_to_a_tileset_is_a_wall_and_paths_follow_a_level_to_another_folder() {
    let sandbox = Sandbox::new();
    sandbox.plain_texture("art/my wall.png", [9, 8, 7]);
    sandbox.write("drawn/keep", "");
    sandbox.run("convert room.cub -o drawn/room.tmj").succeeds();
    let actions = "
        const own = new Tileset('own'), added = own.addTile();
        added.imageFileName = map.fileName.replace('drawn/room.tmj', 'art/my wall.png');
        map.addTileset(own);
        const edit = layer(map, 'Walls').edit();
        edit.setTile(3, 1, added);
        edit.apply();";
    sandbox.in_tiled("drawn/room.tmj", &format!("{actions}{SAVE}"));
    let seen =
        |yaw| {
            centre(&sandbox.frame(&format!(
                "drawn/room.tmj --size 32x32 --filter nearest --pose 3.5,3.5,{yaw}"
            )))
        };
    assert_eq!([seen(0), seen(90)], [[9, 8, 7], EAST]);
}

#[test]
fn converting_again_does_not_replace_what_was_drawn() {
    let sandbox = with_room();
    sandbox.run("convert room.cub -o room.tmj").succeeds();
    sandbox
        .in_tiled("room.tmj", &format!("paint(map, 'Walls', 'basics', 'plain wall', 1, 1);{SAVE}"));
    let drawn = sandbox.read("room.tmj");
    sandbox.run("convert room.cub -o room.tmj").fails(1, "--force");
    sandbox.run("convert room.tmj -o room.cub").fails(1, "--force");
    sandbox.run("convert room.cub -o room.world").fails(2, "must end in .tmj");
    assert_eq!(
        [sandbox.read("room.tmj"), sandbox.read("room.cub")],
        [drawn, format!("{HEAD}{ROOM}")]
    );
}
