//! The subject's bonus features that show in a `.cub` scene's picture or state. The table in
//! `docs/game.md` names the tests of the others.

use image::RgbImage;
use serde_json::Value;

use crate::sandbox::*;

/// A corridor that runs east, three cells wide so that there is floor to see.
fn corridor(lines: &str, cells: &str) -> Sandbox {
    let (sandbox, wall, floor) =
        (Sandbox::new(), "1".repeat(cells.len() + 2), "0".repeat(cells.len()));
    sandbox.write(
        "map.cub",
        format!("{HEAD}{lines}\n{wall}\n1{floor}1\n1{cells}1\n1{floor}1\n{wall}"),
    );
    sandbox
}

fn frame(sandbox: &Sandbox, options: &str, script: &str) -> RgbImage {
    sandbox.write("script.txt", script);
    sandbox.frame(&format!("map.cub --script script.txt --size 640x480 --filter nearest {options}"))
}

fn number(state: &Value, field: &str) -> u64 {
    state[field].as_u64().unwrap()
}

fn differing(a: &RgbImage, b: &RgbImage) -> usize {
    a.pixels().zip(b.pixels()).filter(|(a, b)| a != b).count()
}

#[test]
fn a_sky_a_floor_and_a_ceiling_take_textures() {
    for (lines, wanted) in [("SKY n.png\nFT s.png", [NORTH, SOUTH]), ("CT w.png", [WEST, FLOOR])] {
        let frame = frame(&corridor(lines, "E000"), "", "");
        assert_eq!([0, 479].map(|y| frame[(320, y)].0), wanted);
    }
}

#[test]
fn a_wall_is_darker_with_distance() {
    // 200 less a tenth of it for each tile.
    let shade = |cells: &str| centre(&frame(&corridor("FOG 0,0,0 10", cells), "", ""))[0];
    assert_eq!(["E00", "E000000"].map(shade), [150, 70]);
}

#[test]
fn looking_up_and_down_shows_the_ceiling_and_the_floor() {
    let sandbox = corridor("", "E000");
    assert_eq!(
        ["1 look=20", "1 look=-20"].map(|script| centre(&frame(&sandbox, "", script))),
        [CEILING, FLOOR]
    );
}

#[test]
fn the_hud_shows_in_a_game_in_either_language_and_in_a_plain_scene_only_if_asked() {
    let (plain, game) = (corridor("", "E000"), corridor("DEF $ item coins", "$0E000"));
    let shown = |sandbox: &Sandbox, options: &str| {
        differing(&frame(sandbox, options, ""), &frame(sandbox, "--no-hud", ""))
    };
    assert!(shown(&plain, "") == 0 && shown(&plain, "--hud") > 10_000 && shown(&game, "") > 10_000);
    assert!(differing(&frame(&game, "--lang ko", ""), &frame(&game, "", "")) > 100);
}

#[test]
fn a_trap_takes_health_and_the_life_bar_shrinks_with_it() {
    let sandbox = corridor("DEF ^ trap spikes", "E0^00");
    let bar = |script: &str| {
        let (health, frame) =
            (number(&sandbox.state("map.cub", script), "health"), frame(&sandbox, "", script));
        let is_red = |x: u32, y: u32| frame[(x, y)][0] > 140 && frame[(x, y)][1] < 70;
        (health, (440..480).map(|y| (0..240).filter(|&x| is_red(x, y)).count()).max().unwrap())
    };
    let (full, hurt) = (bar("1 wait"), bar("40 forward\n200 wait\n40 forward\n200 wait"));
    assert_eq!((full.0, hurt.0), (100, 60));
    assert!((hurt.1 as f64 / full.1 as f64 - 0.6).abs() < 0.02, "{full:?} {hurt:?}");
}

#[test]
fn nineteen_kinds_of_item_are_picked_up_for_points() {
    let items = "key silver_key tonic elixir cells shells embers souls coins chest rune fury aegis feather clover pistol scattergun staff skull";
    let lines: String = items
        .split(' ')
        .zip('a'..)
        .map(|(item, symbol)| format!("DEF {symbol} item {item}\n"))
        .collect();
    // The spikes make room for the two potions.
    let sandbox = corridor(&format!("{lines}DEF ^ trap spikes"), "E^^^abcdefghijklmnopqrs");
    let state = sandbox.state("map.cub", "500 forward");
    assert_eq!(
        number(&state, "score"),
        2 * 200 + 10 + 30 + 4 * 10 + 50 + 500 + 200 + 4 * 100 + 4 * 300
    );
    assert!(state["keys"] == 2 && state["weapon"] == "skull" && state["health"] == 100, "{state}");
}

#[test]
fn the_gun_moves_when_it_fires_and_an_item_by_itself() {
    let sandbox = corridor("DEF k item key", "E0k0000000000");
    assert!(
        differing(
            &frame(&sandbox, "--pose 4.5,2.5,90", "3 fire"),
            &frame(&sandbox, "--pose 4.5,2.5,90", "3 wait")
        ) > 3000
    );
    assert!(
        differing(&frame(&sandbox, "--no-hud", "1 wait"), &frame(&sandbox, "--no-hud", "16 wait"))
            > 100
    );
}

#[test]
fn an_enemy_is_seen_and_either_kills_or_is_killed() {
    let sandbox = corridor("DEF c monster crab", "E000c");
    assert!(
        differing(&frame(&sandbox, "--no-hud", ""), &frame(&sandbox, "--no-hud --no-enemies", ""))
            > 1000
    );
    assert_eq!(sandbox.state("map.cub", "9000 wait")["status"], "dead");
    let won = sandbox.state("map.cub", "300 fire");
    assert!(
        won["enemies"] == 0 && won["status"] == "playing" && number(&won, "score") >= 200,
        "{won}"
    );
}
