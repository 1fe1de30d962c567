use serde_json::json;

use crate::sandbox::*;

fn position(script: &str) -> [f64; 2] {
    let state = Sandbox::new().state("room.cub", script);
    ["x", "y"].map(|axis| (state[axis].as_f64().unwrap() * 1e6).round() / 1e6)
}

#[test]
fn state_alone_needs_no_adapter_and_starts_exactly_at_the_pose() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("room.cub --state --pose 1,1.0625,-90,12.5");
    command.env("WGPU_BACKEND", "none");
    let wanted = json!({
        "tick": 0, "status": "playing", "stage": 1, "room": 0, "x": 1.0, "y": 1.0625, "z": 0.5,
        "yaw": 270.0, "pitch": 12.5, "health": 100, "score": 0, "keys": 0, "enemies": 0,
        "weapon": "pistol", "ammunition": 60, "gold": 0,
        "campaign": "classic", "party": [], "owned": 0, "codex": {"recorded": 0, "total": 0},
    });
    assert_eq!(Run::of(command).succeeds().json(), wanted);
}

#[test]
fn the_player_walks_three_tiles_a_second_and_runs_five() {
    assert_eq!(position("20 forward"), [3.5, 2.5]);
    assert_eq!(position("20 back"), [3.5, 4.5]);
    assert_eq!(position("20 left"), [2.5, 3.5]);
    assert_eq!(position("12 right run"), [4.5, 3.5]);
    assert_eq!(position("20 forward right"), [4.207107, 2.792893]);
    assert_eq!(position("20 forward back"), [3.5, 3.5]);
    assert_eq!(position("7 turn=90\n20 forward"), [4.5, 3.5]);
    assert_eq!(position("@pose 1.5,1.5,180\n20 forward"), [1.5, 2.5]);
}

#[test]
fn the_player_slides_along_a_wall_into_the_corner() {
    assert_eq!(position("1 turn=10\n600 forward run"), [5.75, 1.25]);
}

#[test]
fn the_saved_frame_is_the_one_after_the_script() {
    let sandbox = Sandbox::new();
    sandbox.write("turn.txt", "15 turn=450 look=-100\r\n30 look=60\r\n");
    let state =
        sandbox.run("room.cub --script turn.txt --state -o end.png --size 32x32").succeeds().json();
    assert_eq!(
        [&state["tick"], &state["yaw"], &state["pitch"]],
        [&json!(45), &json!(90.0), &json!(0.0)]
    );
    assert_eq!(centre(&sandbox.image("end.png")), EAST);
}
