//! The campaign's menus, and the files that they keep.

use std::fs;

use serde_json::Value;

use super::desktop::{DISPLAY_SIZE, Desktop, Game, eventually};
use crate::sandbox::*;

const SAVE: &str = "data/cub3d/save.json";
const SETTINGS: &str = "config/cub3d/settings.toml";
const SMALL: &str = "--size 320x240";

impl Sandbox {
    fn text(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.path(name)).ok()
    }

    fn saved(&self) -> Option<Value> {
        Some(serde_json::from_str::<Value>(&self.text(SAVE)?).unwrap()["save"].take())
    }
}

fn at_title<'a>(desktop: &'a Desktop, command: std::process::Command) -> Game<'a> {
    let game = desktop.launch(command);
    game.first_still();
    game
}

/// Returns once the game has been seen to run.
fn wait_for_play(game: &Game) {
    const MINIMAP_FLOOR: image::Rgb<u8> = image::Rgb([74, 64, 58]);
    let has_hud = |shown: &image::RgbImage| {
        shown.pixels().filter(|&&pixel| pixel == MINIMAP_FLOOR).count() > 300
    };
    eventually("the HUD", || game.screenshot().filter(has_hud));
}

#[test]
fn however_the_game_is_ended_it_is_saved_and_continue_goes_on_from_there() {
    let (sandbox, desktop) = (Sandbox::new(), Desktop::new());
    let mut ticks = Vec::new();
    for (keys, signal) in
        [("Down Return Up Return", None), ("Return", Some("INT")), ("Return", Some("TERM"))]
    {
        let game = at_title(&desktop, sandbox.exact(SMALL));
        desktop.run(&format!("xdotool key {keys}"));
        wait_for_play(&game);
        let early = game.screenshot();
        eventually("time to pass", || (game.screenshot() != early).then_some(()));
        signal.map_or_else(|| desktop.run("xdotool key Escape"), |signal| game.signal(signal));
        let stderr = game.wait_for_exit().succeeds().stderr;
        assert_eq!(stderr.matches("warning").count() - stderr.matches("this warning").count(), 1);
        assert!(stderr.contains("playing without sound"), "{stderr}");
        let saved = sandbox.saved().unwrap();
        assert_eq!(saved["difficulty"], "easy");
        ticks.push(saved["moment"]["tick"].as_u64().unwrap());
    }
    assert!(0 < ticks[0] && ticks[0] < ticks[1] && ticks[1] < ticks[2], "{ticks:?}");
    assert_eq!(sandbox.text(SETTINGS), None);
}

#[test]
fn a_slot_is_one_games_at_a_time_and_is_free_and_whole_once_that_game_is_killed() {
    let (sandbox, desktop) = (Sandbox::new(), Desktop::new());
    let stored = |slot: u32| {
        let text = sandbox.text(&format!("data/cub3d/profile-{slot}.json"))?;
        Some(serde_json::from_str::<Value>(&text).unwrap()["save"].take())
    };
    let open = || at_title(&desktop, sandbox.exact(&format!("{SMALL} --mute --campaign wilds")));
    let first = open();
    desktop.run("xdotool key Return Return Up Return");
    let begun = eventually("the first profile", || stored(1));

    // The first slot's page offers only to go back, so these keys begin a profile in the second.
    let second = open();
    desktop.run("xdotool key Return Return Return Down Return Return");
    assert_eq!(eventually("the second profile", || stored(2))["difficulty"], "normal");
    for game in [first, second] {
        game.signal("KILL");
        assert_eq!(game.wait_for_exit().code, None);
    }

    let third = open();
    desktop.run("xdotool key Return Return Return");
    wait_for_play(&third);
    third.signal("TERM");
    assert_eq!(third.wait_for_exit().succeeds().stderr, "");
    let end = stored(1).unwrap();
    assert_eq!((&end["difficulty"], &end["stage"]), (&"easy".into(), &0.into()));
    assert_eq!(end["moment"]["setup"], begun["moment"]["setup"]);
    assert!(end != begun && sandbox.text(SAVE).is_none());
}

#[test]
fn losing_the_focus_pauses_and_the_mouse_works_the_menus() {
    let (sandbox, desktop) = (Sandbox::new(), Desktop::new());
    let other = desktop.launch(sandbox.exact("room.cub --size 100x100"));
    other.tell("windowmove", "0 0");
    let game = at_title(&desktop, sandbox.exact("--size 640x360 --mute"));
    desktop.run("xdotool key Down Return Return");
    wait_for_play(&game);
    other.focus();
    let paused = game.settled();
    game.focus();
    // The highlight is on the first of five rows, each 24 pixels high. The last is Quit.
    let top = (0..360).find(|&y| matches!(paused[(360, y)].0, [70..=255, ..40, ..40])).unwrap();
    game.tell("mousemove --window", &format!("320 {}", top + 108));
    desktop.run("xdotool click 1");
    assert_eq!(game.wait_for_exit().succeeds().stderr, "");
}

#[test]
fn a_rebound_wheel_and_full_screen_hold_in_the_next_run_and_a_flag_is_not_stored() {
    let (sandbox, desktop) = (Sandbox::new(), Desktop::new());
    let game = at_title(&desktop, sandbox.exact(&format!("room.cub {SMALL} --lang ko --fov 100")));
    // Off the menu, where it would select a row whenever the resizing window moved under it.
    desktop.run("xdotool mousemove 0 0");
    desktop.run("xdotool key p Down Return Up Up Up Up Up Return");
    eventually("a full screen", || game.size().filter(|&size| size == DISPLAY_SIZE));
    desktop.run("xdotool key Down Down Down Return Return sleep 0.2 click 4");
    desktop.run("xdotool key Escape Escape Escape");
    game.wait_for_exit().succeeds();
    let settings = sandbox.text(SETTINGS).unwrap();
    for line in ["version = 1", "language = \"en\"", "filter = \"auto\"", "fullscreen = true"] {
        assert!(settings.lines().any(|written| written == line), "no {line} in {settings}");
    }
    assert!(!settings.contains("field_of_view"), "{settings}");
    let has_wheel = |line: &str| line.starts_with("forward") && line.contains("WheelUp");
    assert!(settings.lines().any(has_wheel), "{settings}");

    let game = desktop.launch(sandbox.exact("room.cub --record play.txt"));
    let first = sandbox.exact_frame("room.cub --size 1024x768");
    game.wait_to_show("a full screen", &first);
    // Not a click, whose press and release would each be a notch, in one tick or in two.
    desktop.run("xdotool mousedown 4");
    eventually("a step", || game.screenshot().filter(|shown| *shown != first));
    // A recording is finished on Ctrl-C too.
    game.signal("INT");
    game.wait_for_exit().succeeds();
    assert!(sandbox.text("play.txt").unwrap().contains("\n1 forward\n"));
}

#[test]
fn damaged_and_newer_files_are_reported_and_outlive_a_new_game() {
    let (sandbox, desktop) = (Sandbox::new(), Desktop::new());
    let (newer, cut_short) = ("version = 99\n", "{\"version\":1,\"save\":{\"sta");
    sandbox.write(SETTINGS, newer);
    sandbox.write(SAVE, cut_short);
    let game = desktop.launch(sandbox.exact(&format!("{SMALL} --mute --campaign classic")));
    let has_banner = |shown: &image::RgbImage| shown.pixels().any(|pixel| pixel.0 == [255, 88, 72]);
    eventually("a banner", || game.screenshot().filter(has_banner));
    desktop.run("xdotool key Down Return Return Escape Up Return Return");
    wait_for_play(&game);
    desktop.run("xdotool key Escape");
    let stderr = game.wait_for_exit().succeeds().stderr;
    assert_eq!(stderr.matches("settings.toml is from a newer cub3d").count(), 1, "{stderr}");
    assert!(stderr.contains("save.json is damaged"), "{stderr}");
    assert_eq!(sandbox.text(SETTINGS).unwrap(), newer);
    assert_eq!(sandbox.text("data/cub3d/save.damaged-1.json").unwrap(), cut_short);
    assert_eq!(sandbox.saved().unwrap()["stage"], 1);
}

#[test]
fn a_save_that_does_not_fit_on_the_disk_leaves_the_old_one_and_play_goes_on() {
    let (sandbox, desktop) = (Sandbox::new(), Desktop::new());
    let old = include_str!("../../fixtures/save-1.json");
    sandbox.write(SAVE, old);
    let mut limited = sandbox.program("sh");
    limited.args(["-c", "trap '' XFSZ; exec \"$0\" \"$@\"", BINARY, "--mute", "--size", "320x240"]);
    let game = at_title(&desktop, limited);
    game.limit_files_to(512);
    desktop.run("xdotool key Return");
    wait_for_play(&game);
    desktop.run("xdotool key Escape");
    let stderr = game.wait_for_exit().succeeds().stderr;
    assert_eq!(stderr.matches("save.json: file too large").count(), 1, "{stderr}");
    assert_eq!(sandbox.text(SAVE).unwrap(), old);
    assert_eq!(fs::read_dir(sandbox.path("data/cub3d")).unwrap().count(), 1);
}

#[cfg(debug_assertions)]
#[test]
fn a_lost_device_is_replaced_and_one_that_stays_lost_ends_the_game_saved() {
    let (sandbox, desktop) = (Sandbox::new(), Desktop::new());
    let mut command = sandbox.exact("--size 320x240 --mute");
    command.env("CUB3D_DEVICE_LOSS", "lost");
    let game = at_title(&desktop, command);
    desktop.run("xdotool key Down Return Return");
    wait_for_play(&game);

    sandbox.write("lost", "");
    std::thread::sleep(std::time::Duration::from_secs(1));
    fs::remove_file(sandbox.path("lost")).unwrap();
    let before = game.screenshot();
    eventually("a new frame", || (game.screenshot() != before).then_some(()));

    sandbox.write("lost", "");
    let end = game.wait_for_exit();
    assert!(end.code == Some(3) && end.stderr.contains("Error\nerror[adapter-failed]"), "{end:#?}");
    assert!(sandbox.saved().unwrap()["moment"]["tick"].as_u64() > Some(10));
}
