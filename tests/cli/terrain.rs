//! Play through height in `maps/showcase/waterworks.cub`, by script and against arithmetic.
//!
//! The player walks 0.05 a tick, has a radius of 0.25, and has their eye 0.5 above their feet.

use serde_json::Value;

use crate::sandbox::*;

const WATERWORKS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/maps/showcase/waterworks.cub");

fn play(options: &str, script: &str) -> Value {
    let sandbox = Sandbox::new();
    sandbox.write("map.cub", std::fs::read(WATERWORKS).unwrap());
    sandbox.state(&format!("map.cub {options}"), script)
}

/// Where the eye is after a script that begins at a pose, with no monsters.
fn eye_after(pose: &str, script: &str) -> [f64; 3] {
    let state = play(&format!("--no-enemies --pose {pose}"), script);
    ["x", "y", "z"].map(|axis| (state[axis].as_f64().unwrap() * 1e6).round() / 1e6)
}

fn health_after(pose: &str, script: &str) -> u64 {
    play(&format!("--pose {pose}"), script)["health"].as_u64().unwrap()
}

#[test]
fn the_scene_passes_its_proof_without_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("map.cub", std::fs::read(WATERWORKS).unwrap());
    assert_eq!(
        sandbox.run("check map.cub --json").succeeds().json()["diagnostics"],
        Value::Array(vec![])
    );
}

#[test]
fn stairs_are_walked_at_full_speed_and_a_fall_does_no_harm() {
    assert_eq!(eye_after("1.5,15.5,0", "80 forward\n60 wait"), [1.5, 11.5, 1.0 + 0.5]);
    assert_eq!(eye_after("1.5,15.5,0", "180 forward\n60 wait"), [1.5, 6.5, 2.0 + 0.5]);
    assert_eq!(eye_after("1.5,6.5,180", "180 forward\n60 wait"), [1.5, 15.5, 0.5]);
    // The body clears the edge on its 15th tick. In 0.6 s more it falls ½ × 20/3 × 0.6².
    assert_eq!(eye_after("4.5,7.5,180", "15 forward\n36 wait"), [4.5, 8.25, 2.5 - 1.2]);
    let fallen = play("--no-enemies --pose 4.5,7.5,180", "20 forward\n60 wait");
    assert_eq!((&fallen["z"], &fallen["health"]), (&0.5.into(), &100.into()));
}

#[test]
fn a_jump_reaches_a_ledge_of_a_half_and_not_one_of_three_quarters() {
    assert_eq!(eye_after("4.5,15.5,180", "60 forward"), [4.5, 15.75, 0.5]);
    assert_eq!(eye_after("4.5,15.5,180", "1 jump\n100 forward"), [4.5, 16.75, 0.5 + 0.5]);
    assert_eq!(eye_after("5.5,15.5,180", "108 forward jump"), [5.5, 15.75, 0.5]);
    assert_eq!(eye_after("4.5,7.5,0", "18 jump"), [4.5, 7.5, 2.5 + 0.3]);
}

#[test]
fn a_low_hole_takes_a_crouch_and_keeps_the_player_down() {
    assert_eq!(eye_after("10.5,16.5,180", "60 forward"), [10.5, 16.75, 0.5]);
    assert_eq!(eye_after("10.5,16.5,180", "40 forward crouch\n60 wait"), [10.5, 17.5, 0.5 - 0.2]);
    let state = play("--no-enemies --pose 10.5,16.5,180", "40 forward crouch\n60 forward");
    assert_eq!((&state["z"], &state["weapon"]), (&0.5.into(), &"scattergun".into()));
}

#[test]
fn water_slows_a_walker_to_three_fifths_and_lava_takes_twenty_a_second() {
    assert_eq!(eye_after("4.5,12.5,90", "100 forward"), [4.5 + 100.0 * 0.05 * 0.6, 12.5, 0.25]);
    assert_eq!(play("--no-enemies --pose 17.5,9.5,0", "150 wait")["health"], 100 - 50);
    assert_eq!(play("--no-enemies --pose 17.5,9.5,0", "300 wait")["status"], "dead");
}

#[test]
fn a_lift_carries_whoever_steps_on_it_and_comes_back_empty() {
    // It starts on the first tick, at 1.5 tiles a second.
    assert_eq!(eye_after("13.5,8.5,0", "40 wait"), [13.5, 8.5, 0.5 + 1.0]);
    assert_eq!(eye_after("13.5,8.5,0", "900 wait"), [13.5, 8.5, 2.5]);
    assert_eq!(eye_after("13.5,8.5,0", "100 wait\n1 use\n100 wait"), [13.5, 8.5, 0.5]);
    assert_eq!(eye_after("13.5,9.5,0", "20 forward\n80 wait\n40 forward"), [13.5, 6.5, 2.5]);
    // Left for 3 s, it goes home, so a step back is a fall down its shaft, which sends it up again.
    let away = "100 wait\n20 forward\n300 wait\n20 back";
    assert!(eye_after("13.5,8.5,0", &format!("{away}\n30 wait"))[2] < 1.5);
    assert_eq!(eye_after("13.5,8.5,0", &format!("{away}\n200 wait")), [13.5, 8.5, 2.5]);
}

#[test]
fn a_door_with_a_tag_obeys_its_switch_alone() {
    assert_eq!(eye_after("13.5,14.5,90", "100 forward use")[0], 13.75);
    let through = "40 right\n600 wait\n40 forward";
    assert_eq!(eye_after("13.5,12.5,90", &format!("30 use\n{through}")), [15.5, 14.5, 0.5]);
    assert_eq!(eye_after("13.5,12.5,90", &format!("1 use\n1 wait\n1 use\n{through}"))[0], 13.75);
}

#[test]
fn the_scene_is_won_by_its_stairs_both_switches_and_its_bridge() {
    let to_gallery = "180 forward\n120 right\n20 forward";
    let to_door = "60 back\n60 wait\n100 right\n80 back\n20 right\n1 turn=90\n1 use\n40 right";
    let across = "120 forward\n1 turn=-90\n400 forward";
    let pose = "--no-enemies --pose 1.5,15.5,0";
    let script = |first: &str| format!("{to_gallery}\n{first}\n{to_door}\n{across}");
    assert_eq!(play(pose, &script("1 use"))["status"], "won");
    assert_eq!(play(pose, &script("1 wait"))["status"], "playing");
}

#[test]
fn the_musketeer_shoots_down_from_the_gallery_but_not_at_its_foot() {
    assert!(health_after("7.5,14.5,0", "400 wait") < 100);
    assert_eq!(health_after("7.5,8.3,0", "400 wait"), 100);
}

#[test]
fn a_stage_whose_only_push_shuts_its_exit_fails_its_check_but_opens_as_it_always_has() {
    let sandbox = Sandbox::new();
    let stage = |row: &str| {
        format!(
            "@STAGE 1\n@DEF s secret\n@ROOM 0 START\n@SIZE 6 3\n@MAP\nWWWWWW\n{row}\nWWWWWW\n@SPAWN PLAYER 1 1\n@END"
        )
    };
    sandbox.write("a.stage", stage("W.s..E"));
    sandbox.run("check a.stage").fails(1, "the player cannot reach this exit");
    assert!(sandbox.run("a.stage --state").succeeds().stderr.contains("warning[unreachable]"));
    sandbox.run("a.stage --state --strict").fails(1, "the player cannot reach this exit");
    sandbox.write("a.stage", stage("W.s.WE"));
    sandbox.run("a.stage --state").fails(1, "the player cannot reach this exit");
}

#[test]
fn a_pushed_wall_buries_an_item_only_in_the_first_releases_recordings() {
    let sandbox = Sandbox::new();
    sandbox
        .write("map.cub", format!("{HEAD}DEF ? secret\nDEF T item staff\n111111\n1E?0T1\n111111"));
    let weapon = |options: &str, header: &str| {
        sandbox.state(&format!("map.cub {options}"), &format!("{header}1 use\n99 wait\n60 forward"))
            ["weapon"]
            .clone()
    };
    let replayed =
        || sandbox.run("map.cub --script again.txt --state").succeeds().json()["weapon"].clone();
    assert_eq!([weapon("--record again.txt", ""), replayed()], ["staff", "staff"]);
    let released = "@version 1\n@seed 0\n@difficulty normal\n@room 0\n@pose 1.5,1.5,90,0\n";
    assert_eq!([weapon("--record again.txt", released), replayed()], ["pistol", "pistol"]);
}
