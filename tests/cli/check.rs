use serde_json::{Value, json};

use crate::sandbox::*;

fn with_folder() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("maps/a.cub", format!("R 9999 1\n{HEAD}{ROOM}"));
    sandbox.write("maps/deep/b.CUB", format!("{HEAD}111\n1N0\n111"));
    sandbox.write("maps/notes.txt", "not a scene");
    sandbox
}

#[cfg(unix)]
#[test]
fn it_prints_a_line_a_file_and_error_comes_before_an_earlier_files_warning() {
    let sandbox = with_folder();
    let mut command = sandbox.command("check maps room.cub");
    command.env("WGPU_BACKEND", "none");
    let run = Run::of(command).fails(1, "maps/deep/b.CUB:8:3");
    assert!(run.stderr.contains("warning[resolution-clamped]"));
    let wanted = "ok    maps/a.cub (1 warning)\nFAIL  maps/deep/b.CUB: the map is not closed\nok    room.cub\n3 files: 2 passed, 1 failed\n";
    assert_eq!(run.stdout, wanted);
    assert!(sandbox.run("check maps/a.cub").succeeds().stderr.starts_with("warning"));
}

#[test]
fn json_has_an_object_a_file() {
    let run =
        with_folder().run("check --json room.cub maps/deep/b.CUB absent.cub").fails(1, "2 failed");
    let lines: Vec<Value> =
        run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let fault = json!({"severity": "error", "code": "open-map", "message": "the map is not closed", "line": 8, "column": 3});
    assert_eq!(lines[0], json!({"path": "room.cub", "ok": true, "diagnostics": []}));
    assert_eq!(lines[1], json!({"path": "maps/deep/b.CUB", "ok": false, "diagnostics": [fault]}));
    assert_eq!((lines.len(), &lines[2]["diagnostics"][0]["line"]), (3, &Value::Null));
}

#[test]
fn bare_strict_means_2020() {
    let sandbox = Sandbox::new();
    sandbox.run("check --strict room.cub").fails(1, "`R`, is missing");
    sandbox.run("check --strict=2021 room.cub").succeeds();
}

#[test]
fn a_folder_without_scenes_fails() {
    let sandbox = Sandbox::new();
    sandbox.write("empty/notes.txt", "");
    sandbox.run("check empty").fails(1, "empty is a folder with no");
}

#[cfg(target_os = "linux")]
#[test]
fn textures_are_decoded_and_a_missing_one_says_where_it_was_sought() {
    let sandbox = Sandbox::new();
    sandbox.plain_texture("Art/Wall.png", NORTH);
    sandbox.write("e.xpm", "/* XPM */\n\"2 1 1 1\"\n\"a c red\"\n\"a\"");
    sandbox.write(
        "a/b/c/d/room.cub",
        format!(
            "{}{ROOM}",
            HEAD.replace("n.png", "./art/wall.png").replace("w.png", "builtin:brik")
        ),
    );
    let folder = sandbox.path("").canonicalize().unwrap();
    let run = sandbox.run("check a/b/c/d/room.cub").fails(1, "");
    insta::assert_snapshot!(run.stderr.replace(folder.to_str().unwrap(), "/project"));
    sandbox.run("check room.cub --default-textures").succeeds();
}

/// `script` runs a command with a terminal for its output.
#[cfg(target_os = "linux")]
#[test]
fn colour_is_only_for_a_terminal_that_wants_it() {
    let sandbox = with_folder();
    let on_terminal = |no_colour: &str| {
        let mut command = sandbox.program("script");
        command
            .args(["-qc", &format!("'{BINARY}' check maps"), "/dev/null"])
            .env("TERM", "xterm")
            .env("NO_COLOR", no_colour);
        Run::of(command).stdout
    };
    assert!(on_terminal("").contains("\x1b["));
    for plain in [on_terminal("1"), sandbox.run("check maps").stderr] {
        assert!(plain.contains("open-map") && !plain.contains('\x1b'));
    }
}

#[test]
fn the_shipped_maps_are_valid() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("check --default-textures");
    // The Wilds' stages need their own tables, so `orders.rs` checks those.
    let maps = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/maps")).unwrap();
    let is_level = |path: &std::path::PathBuf| path.extension().is_none_or(|it| it != "txt");
    let paths = maps.map(|entry| entry.unwrap().path()).filter(is_level);
    command.args(paths.filter(|path| !path.ends_with("wilds")));
    Run::of(command).succeeds();
}

fn codes(run: &Run) -> Vec<String> {
    let record = run.json();
    let diagnostics = record["diagnostics"].as_array().unwrap().iter();
    diagnostics.map(|it| it["code"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn strict_passes_but_warns_of_what_most_programs_refuse() {
    let sandbox = Sandbox::new();
    let xpm = std::fs::read(sandbox.path("e.xpm")).unwrap();
    sandbox.write("project/far.xpm", &xpm);
    sandbox.write("project/maps/near.xpm", &xpm);
    sandbox.write("xpm.txt", &xpm);
    sandbox.write("png.xpm", std::fs::read(sandbox.path("n.png")).unwrap());
    let tabbed = "\t111\n\t1N1\n\t111";
    for (name, north, map, wanted) in [
        ("a.cub", "near.xpm", ROOM, None),
        ("a.cub", "far.xpm", ROOM, Some("distant-texture")),
        ("a.cub", "n.png", ROOM, Some("not-xpm")),
        ("a.cub", "png.xpm", ROOM, Some("not-xpm")),
        ("a.cub", "xpm.txt", ROOM, Some("not-xpm")),
        ("a.cub", "e.xpm", tabbed, Some("tabs-in-map")),
        (".cub", "e.xpm", ROOM, Some("bare-name")),
    ] {
        let path = format!("project/maps/{name}");
        let head = format!("NO {north}\nSO e.xpm\nWE e.xpm\nEA e.xpm\nF 1,1,1\nC 2,2,2\n");
        sandbox.write(&path, head + map);
        let strict = sandbox.run(&format!("check --json --strict=2021 {path}")).succeeds();
        assert_eq!(codes(&strict), Vec::from_iter(wanted), "{north}");
        assert!(codes(&sandbox.run(&format!("check --json {path}")).succeeds()).is_empty());
    }
}

#[test]
fn a_scene_fails_if_any_scene_after_it_does_and_a_circle_ends() {
    let sandbox = Sandbox::new();
    let scene = |next: &str| format!("{HEAD}NEXT {next}\nDEF x exit\n1111\n1E0x\n1111");
    sandbox.write("a.cub", scene("b.cub"));
    sandbox.write("b.cub", scene("c.cub"));
    sandbox.write("c.cub", scene("a.cub"));
    assert_eq!(sandbox.run("check a.cub b.cub").succeeds().stderr, "");
    sandbox.write("c.cub", format!("{HEAD}111\n1N0\n111"));
    let run = sandbox.run("check a.cub b.cub").fails(1, "in c.cub, the map is not closed (line 8)");
    assert!(run.stdout.contains("0 passed") && run.stderr.contains("a.cub:7:6"), "{run:#?}");
}

#[test]
fn a_stage_warns_of_a_broken_next_stage_and_of_an_item_out_of_reach() {
    let sandbox = Sandbox::new();
    let stage = |number: u32, rows: &str| {
        let head =
            "@DEF s secret\n@DEF c item chest\n@ROOM 0 START\n@SIZE 6 6\n@SPAWN PLAYER 1 1\n@MAP";
        format!("@STAGE {number}\n{head}\nWWWWWW\nW....E\n{rows}\nWWWWWW\n@END")
    };
    let check = |rows: &str| {
        sandbox.write("1.stage", stage(1, rows));
        codes(&sandbox.run("check --json 1.stage").succeeds())
    };
    assert_eq!(check("W....W\nWWsWWW\nWc..WW"), ["unreachable-item"]);
    assert_eq!(check("W....W\nWWWWWW\nWc..WW"), ["unreachable-item"]);
    assert!(check("WWsWWW\nWc.WWW\nWW.WWW").is_empty());
    sandbox.write("2.stage", stage(2, "too short"));
    assert_eq!(check("W....W\nW....W\nWc...W"), ["bad-next"]);
}

#[cfg(unix)]
#[test]
fn json_escapes_what_could_control_a_terminal() {
    let (sandbox, name) = (Sandbox::new(), "a\u{9b}2J\u{202e}b.cub");
    sandbox.write(name, format!("{HEAD}{ROOM}"));
    let run = sandbox.run(&format!("check --json {name}")).succeeds();
    assert!(run.stdout.is_ascii() && run.json()["path"] == name, "{run:#?}");
}

#[test]
fn a_misspelt_option_is_named_and_a_path_may_still_have_an_equals_sign() {
    let sandbox = Sandbox::new();
    sandbox.plain_texture("my size=2.png", NORTH);
    let check = |definition: &str| {
        sandbox.write("a.cub", format!("{HEAD}DEF t {definition}\n{ROOM}"));
        sandbox.run("check a.cub")
    };
    check("prop n.png sise=2").fails(1, "unknown option `sise`").fails(1, "did you mean `size`?");
    check("wall n.png heigth=2 frames=1").fails(1, "did you mean `height`?");
    check("sprite n.png colour=red").fails(1, "unknown option `colour`");
    check("prop my size=2.png").succeeds();
}

#[test]
fn an_unknown_xpm_colour_is_one_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("e.xpm", "\"2 1 2 1\"\n\"a c opaque\"\n\"b c blurple\"\n\"ab\"");
    assert_eq!(codes(&sandbox.run("check --json room.cub").succeeds()), ["unknown-colour"]);
}
