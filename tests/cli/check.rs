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
    command.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/maps"));
    Run::of(command).succeeds();
}
