//! The built-in campaign, and the options that change a game.

use std::fs;

use serde_json::json;

use crate::sandbox::*;

const WALKTHROUGH: &str = include_str!("../../maps/campaign/walkthrough.txt");
const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/maps/campaign");

#[test]
fn the_walkthrough_wins_at_stage_five_in_an_empty_folder() {
    let state = Sandbox::new().state("", WALKTHROUGH);
    assert_eq!([&state["status"], &state["stage"]], [&json!("won"), &json!(5)]);
    // Far more than the pickups alone are worth, so it has fought its way there.
    assert!(state["score"].as_u64() > Some(80_000), "{state}");
}

#[test]
fn the_stages_are_clean_under_strict_and_each_has_every_type_of_room() {
    let mut command = Sandbox::new().command("check --strict");
    command.arg(FOLDER).current_dir(FOLDER);
    let run = Run::of(command).succeeds();
    assert!(run.stderr.is_empty() && run.stdout.ends_with("5 passed, 0 failed\n"), "{run:#?}");
    for path in fs::read_dir(FOLDER).unwrap().map(|entry| entry.unwrap().path()) {
        let text = fs::read_to_string(&path).unwrap();
        let rooms: Vec<&str> = text.lines().filter(|line| line.starts_with("@ROOM")).collect();
        let has = |kind: &&str| rooms.iter().any(|room| room.ends_with(kind));
        let is_whole = ["START", "NORMAL", "ITEM", "KEY", "BOSS", "EXIT"].iter().all(has);
        assert!(path.ends_with("walkthrough.txt") || (is_whole && (6..=10).contains(&rooms.len())));
    }
}

#[test]
fn difficulty_seed_and_no_enemies_change_the_game_and_a_recording_keeps_them() {
    let sandbox = Sandbox::new();
    // A room that the encounter table fills.
    let after_a_fight = |options: &str| {
        let state =
            sandbox.state(&format!("--room 3 --record again.txt {options}"), "420 fire turn=360");
        assert_eq!(
            sandbox.state("", &fs::read_to_string(sandbox.path("again.txt")).unwrap()),
            state
        );
        (
            state["health"].as_u64().unwrap(),
            state["enemies"].as_u64().unwrap(),
            state["score"].clone(),
        )
    };
    let [easy, normal, hard] = ["--difficulty easy", "", "--difficulty hard"].map(after_a_fight);
    assert!(easy.0 > hard.0 && easy.1 < hard.1, "{easy:?} {hard:?}");
    assert_ne!(after_a_fight("--seed 1"), normal);
    assert_eq!(after_a_fight("--no-enemies"), (100, 0, json!(0)));
}

#[test]
fn a_script_stops_when_the_player_dies() {
    let state = Sandbox::new().state("--room 3 --difficulty hard", "1 fire\n100000 wait");
    assert!(
        state["status"] == "dead" && state["health"] == 0 && state["tick"].as_u64() < Some(9000)
    );
}

#[test]
fn a_level_that_names_what_the_tables_lack_is_told_the_nearest() {
    let sandbox = Sandbox::new();
    for (line, cause) in [
        ("DEF a monster golum", "did you mean `golem`?"),
        ("DEF a item spikes", "unknown item `spikes`"),
        ("DEF a trap spike", "did you mean `spikes`?"),
        ("DEF a locked silverkey", "did you mean `silver_key`?"),
    ] {
        sandbox.write("map.cub", format!("{HEAD}{line}\n{ROOM}"));
        sandbox.run("check map.cub").fails(1, cause);
    }
    sandbox.write("map.cub", format!("{HEAD}MUSIC forrest\n{ROOM}"));
    assert!(sandbox.run("check map.cub").succeeds().stderr.contains("did you mean `forest`?"));

    let stage = crate::stage::corridor(1, true)
        .replace("@MAP\nWWWWW\nD...E", "@DEF L locked silver_key\n@MAP\nWWWWW\nD..LE");
    sandbox.write("map.stage", &stage);
    sandbox.run("check map.stage").fails(1, "needs `silver_key`, which is nowhere");
    sandbox.write(
        "map.stage",
        stage.replace("@ROOM 1 KEY", "@ROOM 1 KEY\n@SPAWN ITEM 1 1 silver_key"),
    );
    sandbox.run("check --strict map.stage").succeeds();
}

/// Every later release must play it to the same end.
#[test]
fn the_first_version_of_a_recording_still_replays() {
    let sandbox = Sandbox::new();
    sandbox.write("tutorial.stage", include_str!("../../maps/tutorial.stage"));
    let state = sandbox.state("tutorial.stage", include_str!("../fixtures/recording-1.txt"));
    assert_eq!([&state["status"], &state["room"]], [&json!("won"), &json!(2)]);
}
