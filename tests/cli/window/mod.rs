//! Drives the real window under Xvfb, and compares its screenshots with `--save`.

mod desktop;
mod laboratory;
mod menus;
mod trials;
mod tutorial;
mod wayland;

use std::time::Duration;

use image::GenericImageView;

use crate::sandbox::*;
use desktop::{DISPLAY_SIZE, Desktop, eventually};

/// X11's codes for the keys where QWERTY has W, A, S and D.
const KEYS: [u8; 4] = [25, 38, 39, 40];

/// The window's default filter depends on the adapter, so these tests always name one.
impl Sandbox {
    fn with_maze() -> Self {
        let sandbox = Self::new();
        sandbox.write("maze.cub", include_str!("../../../maps/maze.cub"));
        sandbox
    }

    fn exact(&self, arguments: &str) -> std::process::Command {
        self.command(&format!("{arguments} --filter nearest"))
    }

    fn exact_frame(&self, arguments: &str) -> image::RgbImage {
        self.frame(&format!("{arguments} --filter nearest"))
    }
}

#[test]
fn it_shows_the_saved_bytes_through_resizing_and_minimising_with_each_renderer_and_backend() {
    let (sandbox, desktop) = (Sandbox::with_maze(), Desktop::new());
    let adapters = sandbox.run("--list-adapters").succeeds().stdout;
    // Only software drivers can present to Xvfb, so the window may choose another adapter than
    // `--save`.
    let software =
        adapters.lines().filter_map(|line| line.split_once('[')?.1.split_once(", software]"));
    let mut choices: Vec<String> =
        software.map(|(backend, _)| format!("--adapter {backend}")).collect();
    choices.resize(choices.len().max(1), String::new());
    let with_each = |adapter| ["gpu", "software"].map(|it| format!("{adapter} --renderer {it}"));
    for adapter in choices.into_iter().flat_map(with_each) {
        let game = desktop.launch(sandbox.exact(&format!("maze.cub --size 320x200 {adapter}")));
        game.wait_to_show(
            "the first frame",
            &sandbox.exact_frame(&format!("maze.cub --size 320x200 {adapter}")),
        );
        for size in ["1 1", "700 90", "90 500", "333 217"] {
            game.tell("windowsize", size);
        }
        let resized = sandbox.exact_frame(&format!("maze.cub --size 333x217 {adapter}"));
        game.wait_to_show("the resized frame", &resized);
        game.minimise();
        game.focus();
        game.wait_to_show("the restored frame", &resized);
        game.press_close_button();
        assert_eq!(game.wait_for_exit().succeeds().stderr, "");
    }
}

#[test]
fn keys_are_physical_and_escape_quits() {
    let (sandbox, desktop) = (Sandbox::new(), Desktop::new());
    desktop.run("setxkbmap fr");
    let game = desktop.launch(sandbox.exact("room.cub --size 240x80 --fov 150"));
    // Each key is held until the player stands against a wall, which is an exact place.
    for (key, pose) in
        KEYS.into_iter().zip(["3.5,1.25,0", "1.25,1.25,0", "1.25,5.75,0", "5.75,5.75,0"])
    {
        let wanted =
            sandbox.exact_frame(&format!("room.cub --size 240x80 --fov 150 --pose {pose}"));
        desktop.run(&format!("xdotool keydown {key}"));
        game.wait_to_show(pose, &wanted);
        // The last steps change no pixel.
        assert!(game.settled() == wanted);
        desktop.run(&format!("xdotool keyup {key}"));
    }
    desktop.run("xdotool key Escape");
    game.wait_for_exit().succeeds();
}

#[test]
fn the_arrows_turn_their_own_ways() {
    let (sandbox, desktop) = (Sandbox::new(), Desktop::new());
    for (key, wanted) in [("Right", EAST), ("Left", WEST)] {
        let game = desktop.launch(sandbox.exact("room.cub --size 160x100"));
        game.wait_to_show("the first frame", &sandbox.exact_frame("room.cub --size 160x100"));
        // By taps, since a held key could turn past a wall between two screenshots.
        let first_new_wall = eventually("another wall", || {
            desktop.run(&format!("xdotool key {key}"));
            Some(centre(&game.screenshot()?)).filter(|&wall| wall != NORTH)
        });
        assert_eq!(first_new_wall, wanted);
        game.press_close_button();
        game.wait_for_exit().succeeds();
    }
}

#[test]
fn a_key_released_in_another_window_does_not_stick() {
    let (sandbox, desktop) = (Sandbox::with_maze(), Desktop::new());
    let other = desktop.launch(sandbox.exact("room.cub --size 100x100"));
    other.tell("windowmove", "0 0");
    let game = desktop.launch(sandbox.exact("maze.cub --size 160x100"));
    let first = sandbox.exact_frame("maze.cub --size 160x100");
    game.wait_to_show("the first frame", &first);
    desktop.run("xdotool keydown Right");
    eventually("the view to turn", || game.screenshot().filter(|shown| *shown != first));
    other.focus();
    let left_at = game.settled();
    desktop.run("xdotool keyup Right");
    game.focus();
    assert!(game.settled() == left_at);
}

#[test]
fn a_minimised_window_stops_drawing() {
    let (sandbox, desktop) = (Sandbox::with_maze(), Desktop::new());
    let game = desktop.launch(sandbox.exact("maze.cub --no-vsync --size 640x400"));
    game.wait_to_show("the first frame", &sandbox.exact_frame("maze.cub --size 640x400"));
    game.minimise();
    eventually("an idle second", || {
        let before = game.processor_time();
        std::thread::sleep(Duration::from_secs(1));
        (game.processor_time() - before <= 3).then_some(())
    });
}

#[test]
fn the_size_comes_from_r_within_the_display_and_fullscreen_fills_it() {
    let (sandbox, desktop) = (Sandbox::new(), Desktop::new());
    sandbox.write("wide.cub", format!("R 5000 300\n{HEAD}{ROOM}"));
    let open = |arguments: &str| {
        let mut command = sandbox.exact(arguments);
        command.env("WINIT_X11_SCALE_FACTOR", "2");
        desktop.launch(command)
    };
    let wide = open("wide.cub");
    // The window manager takes a little for its borders.
    assert!(
        wide.size().is_some_and(
            |(width, height)| (1000..=DISPLAY_SIZE.0).contains(&width) && height == 300
        )
    );
    open("wide.cub --fullscreen")
        .wait_to_show("a full screen", &sandbox.exact_frame("wide.cub --size 1024x768"));
}

#[test]
fn a_failure_to_start_still_says_error_first() {
    let (sandbox, desktop) = (Sandbox::new(), Desktop::new());
    sandbox.write("wide.cub", format!("R 9999 300\n{HEAD}{ROOM}"));
    Run::of(desktop.attach(sandbox.command("wide.cub --adapter voodoo"))).fails(3, "voodoo");
}

#[test]
fn what_is_played_with_keys_and_mouse_replays_to_the_identical_state() {
    let (sandbox, desktop) = (Sandbox::new(), Desktop::new());
    let other = desktop.launch(sandbox.exact("room.cub --size 100x100"));
    other.tell("windowmove", "0 0");
    for pace in ["", "--no-vsync"] {
        let game = desktop.launch(
            sandbox.exact(&format!("room.cub --size 200x120 --record play.txt --state {pace}")),
        );
        let first = sandbox.exact_frame("room.cub --size 200x120");
        game.wait_to_show("the first frame", &first);
        game.tell("mousemove --window", "50 50");
        desktop.run("xdotool mousemove_relative 30 0");
        assert!(game.settled() == first, "the mouse looks only after a click");
        desktop.run("xdotool click 1 sleep 0.3 mousemove_relative -- 40 -20");
        eventually("the mouse to look", || game.screenshot().filter(|shown| *shown != first));

        other.focus();
        let left_at = game.settled();
        desktop.run("xdotool mousemove_relative 30 0");
        game.focus();
        assert!(game.settled() == left_at, "losing the focus frees the mouse");

        desktop.run("xdotool keydown w keydown Shift_L sleep 0.2 keyup Shift_L key space key e key c key Down sleep 0.2 keyup w key Escape");
        let state = game.wait_for_exit().succeeds().stdout;
        assert_eq!(sandbox.run("room.cub --script play.txt --state").succeeds().stdout, state);
        let recording = std::fs::read_to_string(sandbox.path("play.txt")).unwrap();
        assert!(!recording.contains("turn=-"), "{recording}");
        for input in ["forward", "run", "jump", "use", "crouch", " turn=", "look=-"] {
            assert!(recording.contains(input), "no {input} in {recording}");
        }
    }
}

#[test]
fn a_script_plays_in_the_window_and_closes_it() {
    let (sandbox, desktop) = (Sandbox::new(), Desktop::new());
    sandbox.write("key.stage", crate::stage::corridor(1, true));
    let headless = sandbox.state("key.stage", "1 turn=180\n60 forward\n1 turn=180\n200 forward");
    // It would be reported if it were read.
    sandbox.write("config/cub3d/settings.toml", "damaged");
    let played =
        sandbox.exact("key.stage --size 160x100 --mute --script script.txt --record again.txt");
    assert_eq!(Run::of(desktop.attach(played)).succeeds().stderr, "");
    assert_eq!(headless["status"], "won");
    assert_eq!(sandbox.run("key.stage --script again.txt --state").succeeds().json(), headless);
}

#[test]
fn watching_reloads_the_map_and_its_textures_and_outlives_a_broken_save() {
    let (sandbox, desktop) = (Sandbox::new(), Desktop::new());
    let view = "room.cub --size 120x80 --pose 2.2,4.4,20";
    let game = desktop.launch(sandbox.exact(&format!("{view} --watch")));
    game.wait_to_show("the first frame", &sandbox.exact_frame(view));
    sandbox.plain_texture("n.png", [1, 2, 3]);
    let repainted = sandbox.exact_frame(view);
    game.wait_to_show("the new texture", &repainted);

    // The fault is a texture that is not there yet, so the fix is in a file that was never loaded.
    sandbox.write(
        "room.cub",
        format!("{}{}", HEAD.replace("n.png", "new.png"), ROOM.replacen("1000001", "1001001", 1)),
    );
    eventually("the fault in the title", || game.title().starts_with("Not reloaded").then_some(()));
    let below_the_banner = |shown: &image::RgbImage| shown.view(0, 30, 120, 50).to_image();
    let warned = game.settled();
    assert!(warned != repainted && below_the_banner(&warned) == below_the_banner(&repainted));
    sandbox.plain_texture("new.png", [4, 5, 6]);
    game.wait_to_show("the new map", &sandbox.exact_frame(view));

    // A wall where the player stands moves them to the nearest floor.
    sandbox.write(
        "room.cub",
        format!("{HEAD}{}", ROOM.replace("100N001\n1000001", "100N001\n1010001")),
    );
    game.wait_to_show(
        "the nearest floor",
        &sandbox.exact_frame("room.cub --size 120x80 --pose 1.5,4.5,20"),
    );
    game.press_close_button();
    assert!(game.wait_for_exit().succeeds().stderr.contains("cannot find the texture `new.png`"));
}

#[test]
fn watching_follows_a_mods_new_and_changed_files() {
    let (sandbox, desktop) = (Sandbox::new(), Desktop::new());
    sandbox.write("m/maps/a.cub", format!("{}{ROOM}", HEAD.replace("n.png", "builtin:brick")));
    let view = "a.cub --mod m --size 120x80";
    let game = desktop.launch(sandbox.exact(&format!("{view} --watch")));
    game.wait_to_show("the first frame", &sandbox.exact_frame(view));
    for colour in [[1, 2, 3], [4, 5, 6]] {
        sandbox.plain_texture("m/pictures/brick.png", colour);
        eventually("the mod's picture", || game.screenshot().filter(|it| centre(it) == colour));
    }
    for (name, contents) in [("m/sounds/a.wav", "RIFF"), ("m/tables/a.csv", ":table Monster")] {
        sandbox.write(name, contents);
        eventually("the fault", || game.title().starts_with("Not reloaded").then_some(()));
        std::fs::remove_file(sandbox.path(name)).unwrap();
        eventually("the repair", || (!game.title().starts_with("Not reloaded")).then_some(()));
    }
}
