//! Every level of `maps/` goes to Tiled, is saved there, and comes back.

use std::fs;
use std::path::Path;

use crate::sandbox::*;

/// Saves the open map, and every other room of its stage, as Tiled writes them.
const SAVE_ALL: &str = "
    for (let room = 0, path = map.fileName; File.exists(path); ) {
        tiled.mapFormat('json').write(tiled.open(path), path);
        path = map.fileName.includes('room-0') ? map.fileName.replace('room-0', `room-${++room}`) : '';
    }";

/// `walks` has the level that each walkthrough plays, and its file.
fn assert_survives(folder: &str, flags: &str, walks: &[(&str, &str)]) {
    let sandbox = Sandbox::new();
    let mut levels = Vec::new();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap() {
        let (path, name) =
            entry.map(|it| (it.path(), it.file_name().into_string().unwrap())).unwrap();
        let Ok(bytes) = fs::read(path) else { continue };
        for copy in ["old", "new"] {
            sandbox.write(&format!("{copy}/{name}"), &bytes);
        }
        let drawn = name.replace(".cub", ".tmj").replace(".stage", ".world");
        levels.extend((drawn != name).then_some((name, drawn)));
    }
    assert!(levels.len() >= 5);
    for (name, drawn) in &levels {
        sandbox.run(&format!("convert new/{name} -o new/{drawn} {flags}")).succeeds();
        sandbox.in_tiled(&format!("new/{drawn}"), SAVE_ALL);
        let first = sandbox.read(&format!("new/{}", drawn.replace(".world", ".files/room-0.tmj")));
        assert!(first.contains("tiledversion"));
        sandbox.run(&format!("convert new/{drawn} -o new/{name} --force {flags}")).succeeds();
        fs::remove_file(sandbox.path(&format!("new/{drawn}"))).unwrap();
    }
    for (name, _) in &levels {
        let stand_ins = if name == "subject.cub" { "--default-textures" } else { "" };
        for command in ["plan", "--size 192x108 --filter nearest"] {
            let [old, new] = ["old", "new"]
                .map(|copy| sandbox.frame(&format!("{command} {copy}/{name} {flags} {stand_ins}")));
            assert!(old == new, "{command} {name}");
        }
    }
    for (level, script) in walks {
        let [old, new] = ["old", "new"].map(|copy| {
            sandbox.run(&format!("{copy}/{level} --script old/{script} --state")).succeeds().json()
        });
        assert!(old == new && new["status"] == "won", "{old}\n{new}");
    }
}

#[test]
fn the_examples_survive() {
    assert_survives("maps", "", &[("tutorial.stage", "tutorial-walkthrough.txt")]);
}

#[test]
fn the_showcase_survives() {
    assert_survives("maps/showcase", "", &[("forest.cub", "walkthrough.txt")]);
}

#[test]
fn the_classic_campaign_survives() {
    assert_survives("maps/campaign", "", &[("", "walkthrough.txt")]);
}

#[test]
fn the_wilds_survive() {
    assert_survives("maps/wilds", "--campaign wilds", &[("", "walkthrough.txt")]);
}
