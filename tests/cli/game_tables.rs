//! The steps of `docs/game-tables.md`.

use std::fs;

use crate::sandbox::*;

fn exported() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run("tables export -o data").succeeds();
    sandbox
}

#[test]
fn an_exported_walking_speed_changes_the_state() {
    let sandbox = exported();
    let y = || sandbox.state("room.cub --tables data", "20 forward")["y"].as_f64().unwrap();
    assert!((y() - 2.5).abs() < 1e-9);
    sandbox.edit("data/Constants.tsv", "WalkSpeed\tdouble\t3", "WalkSpeed\tdouble\t4.5");
    assert!((y() - 2.0).abs() < 1e-9);
}

#[test]
fn a_new_item_can_be_placed_in_a_level() {
    let sandbox = exported();
    let row = "\tgem\tchest\titem-rune\t0.3\t777\ttake-gold\tSupply\tgold\t\t\t5\n\tcoins\t";
    sandbox.edit("data/Item.tsv", "\n\tcoins\t", &format!("\n{row}"));
    sandbox.write("map.cub", format!("{HEAD}DEF g item gem\n1111\n1Eg1\n1111"));
    sandbox.run("check map.cub").fails(1, "unknown item `gem`");
    sandbox.run("check map.cub --tables data").succeeds();
    let state = sandbox.state("map.cub --tables data", "20 forward");
    assert!(state["score"] == 777 && state["gold"] == 5, "{state}");
}

#[test]
fn checking_applies_the_games_own_rules_to_every_difficulty() {
    let sandbox = exported();
    assert_eq!(sandbox.run("tables check").succeeds().stderr, "");
    sandbox.edit("data/GrowthCurve_Hard.tsv", "\tElite\t2\t", "\tElite\t12\t");
    sandbox.run("--tables data --state").succeeds();
    sandbox.run("--tables data --state --difficulty hard").fails(1, "GrowthCurve_Hard.tsv C15");
    sandbox.run("tables check data").fails(1, "this should be 2");
    sandbox.run("--tables absent --state").fails(1, "absent");
}

#[test]
fn the_game_plays_the_same_from_a_workbook() {
    let sandbox = exported();
    sandbox.run("tables export -o data/game.xlsx").succeeds();
    let paths = fs::read_dir(sandbox.path("data")).unwrap().map(|entry| entry.unwrap().path());
    paths
        .filter(|path| path.extension().unwrap() == "tsv")
        .for_each(|path| fs::remove_file(path).unwrap());
    let [own, built_in] = ["--tables data", ""]
        .map(|tables| sandbox.state(&format!("--room 3 {tables}"), "400 fire turn=720"));
    assert_eq!(own, built_in);
}

#[test]
fn an_id_that_a_later_stage_misses_is_reported_before_play() {
    let sandbox = exported();
    sandbox.edit("data/Item.tsv", "\tfeather\tfeather", "\tplume\tfeather");
    sandbox.run("--tables data --state").fails(1, "unknown item `feather`");
    sandbox.run("room.cub --tables data --state").succeeds();
}
