use std::fs;

use serde_json::{Value, json};

use crate::sandbox::*;

const TUTORIAL: &str = include_str!("../../maps/tutorial.stage");
const WALKTHROUGH: &str = include_str!("../../maps/tutorial-walkthrough.txt");

/// A corridor from the start eastward to the exit. With a key, that lies in a room to the west.
pub fn corridor(number: u32, with_key: bool) -> String {
    let key_room = "@CONNECT WEST 1\n@END\n@ROOM 1 KEY\n@SIZE 5 3\n@MAP\nWWWWW\nW...D\nWWWWW\n@CONNECT EAST 0\n";
    let (west, rest) = if with_key { ("D", key_room) } else { ("W", "") };
    format!(
        "@STAGE {number}\n@ROOM 0 START\n@SIZE 5 3\n@SPAWN PLAYER 2 1 EAST\n@MAP\nWWWWW\n{west}...E\nWWWWW\n{rest}@END\n"
    )
}

fn progress(state: &Value) -> Value {
    json!([state["status"], state["stage"], state["room"], state["keys"]])
}

#[test]
fn the_tutorial_is_played_through_each_door_both_ways_and_won() {
    let sandbox = Sandbox::new();
    sandbox.write("tutorial.stage", TUTORIAL);
    let legs: Vec<&str> = WALKTHROUGH.split("\n\n").collect();
    let rooms: Vec<Value> = (1..=legs.len())
        .map(|count| sandbox.state("tutorial.stage", &legs[..count].join("\n"))["room"].clone())
        .collect();
    assert_eq!(rooms, [0, 1, 2, 1, 0, 1, 2, 2]);
    assert_eq!(sandbox.state("tutorial.stage", WALKTHROUGH)["status"], "won");
    assert_eq!(
        sandbox
            .run("check tutorial.stage")
            .succeeds()
            .stderr
            .matches("warning[door-placement]")
            .count(),
        4
    );
    sandbox.run("check --strict tutorial.stage").fails(1, "error[door-placement]");
}

#[test]
fn the_exit_stays_shut_and_looks_it_until_the_key_is_fetched() {
    let sandbox = Sandbox::new();
    sandbox.write("key.stage", corridor(1, true));
    let fetch = "1 turn=180\n60 forward\n1 turn=180\n52 forward\n";
    assert_eq!(progress(&sandbox.state("key.stage", "200 forward")), json!(["playing", 1, 0, 0]));
    assert_eq!(progress(&sandbox.state("key.stage", fetch)), json!(["playing", 1, 0, 1]));
    // The room remembers that its key has gone.
    assert_eq!(
        progress(&sandbox.state("key.stage", &fetch.repeat(2))),
        json!(["playing", 1, 0, 1])
    );
    let won = sandbox.state("key.stage", &format!("{fetch}1000 forward"));
    assert!(won["status"] == "won" && won["tick"].as_u64() < Some(200));

    let exit_is_green = |script: &str| {
        sandbox.write("look.txt", script);
        let frame = sandbox.frame("key.stage --script look.txt --size 64x64 --no-hud");
        frame.pixels().filter(|pixel| pixel[1] > 150 && pixel[0] < 90).count() > 100
    };
    assert!(!exit_is_green("20 wait") && exit_is_green(&format!("{fetch}20 wait")));
}

#[test]
fn a_new_room_fades_in_from_black() {
    let sandbox = Sandbox::new();
    sandbox.write("key.stage", corridor(1, true));
    let brightness = [0, 7, 14, 30].map(|ticks| {
        // The door is a quarter of a tile away: 5 ticks.
        sandbox.write(
            "cross.txt",
            format!("@pose 1.5,1.5,270\n5 forward\n{}", "1 wait\n".repeat(ticks)),
        );
        u32::from(sandbox.frame("key.stage --script cross.txt --size 32x32 --no-hud")[(0, 31)][0])
    });
    assert!(
        brightness[0] < brightness[3] / 10
            && brightness[1].abs_diff(brightness[3] * 8 / 15) <= 1
            && brightness[2] == brightness[3],
        "{brightness:?}"
    );
}

#[test]
fn a_folder_is_a_campaign_in_order_of_number_whatever_its_files_are_called() {
    let sandbox = Sandbox::new();
    sandbox.write("campaign/z.stage", corridor(1, false));
    sandbox.write("campaign/a.txt", format!("# no extension of ours\n{}", corridor(2, false)));
    sandbox.write("campaign/notes.txt", "@NAME not a stage");
    for map in ["campaign", "campaign/z.stage"] {
        let second = sandbox.state(map, "25 forward");
        assert_eq!((progress(&second), &second["x"]), (json!(["playing", 2, 0, 0]), &json!(2.5)));
        assert_eq!(progress(&sandbox.state(map, "100 forward")), json!(["won", 2, 0, 0]));
    }
    assert!(
        sandbox.run("check campaign").succeeds().stdout.ends_with("2 files: 2 passed, 0 failed\n")
    );
    assert_eq!(
        sandbox.run("bench campaign --size 32x32 --frames 1 --json").succeeds().json()["results"]
            [0]["baseline_ms"],
        Value::Null
    );
}

#[test]
fn repeated_missing_and_broken_stages_are_reported_for_the_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("walk.txt", "100 forward");
    for (second, cause) in [
        (corridor(1, false), "two files in this folder are stage 1"),
        (corridor(3, false), "no stage 2"),
        ("@STAGE 2".to_owned(), "no `START` room"),
    ] {
        sandbox.write("campaign/1.stage", corridor(1, false));
        sandbox.write("campaign/2.stage", second);
        sandbox.run("check campaign").fails(1, cause);
        sandbox.run("campaign --state").fails(1, cause);
        sandbox.run("campaign/1.stage --state").succeeds();
    }
    sandbox.run("campaign/1.stage --state --script walk.txt --record kept.txt").fails(1, "2.stage");
    assert!(fs::read_to_string(sandbox.path("kept.txt")).unwrap().ends_with("25 forward\n"));
}

#[test]
fn room_picks_where_to_start_and_a_recording_keeps_it() {
    let sandbox = Sandbox::new();
    sandbox.write("tutorial.stage", TUTORIAL);
    let state = sandbox.state(
        "tutorial.stage --room 1 --pose 3.25,2.1,77.7 --seed 5 --record again.txt",
        "7 turn=10 left\n50 forward jump look=1\n33 back run",
    );
    let recording = fs::read_to_string(sandbox.path("again.txt")).unwrap();
    assert!(
        recording.starts_with(
            "@version 1\n@seed 5\n@difficulty normal\n@room 1\n@pose 3.25,2.1,77.7,0\n"
        ),
        "{recording}"
    );
    assert_eq!(sandbox.state("tutorial.stage", &recording), state);
    sandbox.run("tutorial.stage --state --room 3").fails(2, "there is no room 3");
}

/// Its end was worked out apart from the game, and debug and release builds must both reach it.
#[test]
fn a_winding_walk_ends_on_the_same_bits_in_every_build() {
    let sandbox = Sandbox::new();
    let state = sandbox.state("room.cub", "60 forward turn=180");
    let step = |tick: u32| f64::from(3 * tick).to_radians().sin_cos();
    let (x, y) =
        (1..=60).map(step).fold((3.5, 3.5), |(x, y), (sin, cos)| (x + 0.05 * sin, y - 0.05 * cos));
    assert!(
        (state["x"].as_f64().unwrap() - x).abs() < 1e-12
            && (state["y"].as_f64().unwrap() - y).abs() < 1e-12
    );
    let line = sandbox.run("room.cub --script script.txt --state").stdout;
    assert!(line.contains(r#""x":5.409422964851279,"y":3.5499999999999994,"#), "{line}");
}

#[test]
fn a_gif_has_a_frame_for_every_third_tick_and_both_ends() {
    use image::AnimationDecoder;
    let sandbox = Sandbox::new();
    sandbox.write("turn.txt", "10 turn=90");
    sandbox.run("room.cub --script turn.txt -o play.gif --size 48x32").succeeds();
    let file = std::io::BufReader::new(fs::File::open(sandbox.path("play.gif")).unwrap());
    let frames =
        image::codecs::gif::GifDecoder::new(file).unwrap().into_frames().collect_frames().unwrap();
    assert_eq!((frames.len(), frames[0].delay().numer_denom_ms()), (5, (50, 1)));
    assert_eq!([0, 4].map(|index| frames[index].buffer()[(24, 16)].0[..3].to_vec()), [NORTH, EAST]);
    sandbox.run("room.cub -o play.gif").fails(2, "--script");
}

#[test]
fn a_plan_lays_rooms_out_by_position_or_else_by_their_connections() {
    let sandbox = Sandbox::new();
    let exit_from_player = |text: String| {
        sandbox.write("map.stage", text);
        sandbox.run("plan map.stage -o plan.png").succeeds();
        let plan = sandbox.image("plan.png");
        let [player, exit] = [[30, 100, 230], [40, 190, 90]]
            .map(|colour| plan.enumerate_pixels().find(|(.., pixel)| pixel.0 == colour).unwrap());
        [exit.0 > player.0 + 200, exit.1 > player.1 + 200]
    };
    assert_eq!(exit_from_player(TUTORIAL.to_owned()), [true, true]);
    assert_eq!(exit_from_player(TUTORIAL.replace("@POS", "#")), [true, true]);
    assert_eq!(exit_from_player(TUTORIAL.replace("@POS 1 1", "@POS 1 0")), [true, false]);
}

#[test]
fn a_secret_wall_blocks_where_it_comes_to_rest_and_never_rests_by_a_door() {
    let sandbox = Sandbox::new();
    let stage = |rows: &str| {
        format!(
            "@STAGE 1\n@DEF s secret\n@ROOM 0 START\n@SIZE 7 4\n@SPAWN PLAYER 2 1 EAST\n@MAP\nWWWWWWW\n{rows}\nWWWWWWW\n"
        )
    };
    sandbox.write("a.stage", stage("W..s..E\nWWWW.WW") + "@END");
    sandbox.run("check a.stage").fails(1, "cannot reach this exit");
    sandbox.write("a.stage", stage("W..s..W\nWWWWEWW") + "@END");
    sandbox.run("check a.stage").succeeds();

    let beyond = "@CONNECT EAST 1\n@END\n@ROOM 1 EXIT\n@SIZE 3 3\n@MAP\nWWW\nD.W\nWWW\n@CONNECT WEST 0\n@END";
    sandbox.write("a.stage", stage("E..s..D\nWWWWWWW") + beyond);
    assert_eq!(sandbox.state("a.stage", "300 use forward")["x"], 3.75);
}
