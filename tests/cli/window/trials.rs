//! The window in hard conditions, and with other shaders and scales.

use std::fs;
use std::time::{Duration, Instant};

use super::desktop::{Desktop, eventually};
use crate::sandbox::*;

#[test]
fn menus_and_the_hud_outlast_a_window_of_one_pixel_and_a_storm_of_resizes() {
    let (sandbox, desktop) = (Sandbox::new(), Desktop::new());
    let game = desktop.launch(sandbox.exact("room.cub --hud --size 1x1"));
    eventually("a pixel of wall", || game.screenshot().filter(|shown| centre(shown) != [0; 3]));
    for step in 0..60 {
        game.tell("windowsize", &format!("{} {}", 1 + step * 397 % 900, 1 + step * 211 % 700));
        if step % 15 == 0 {
            desktop.run("xdotool key p");
        }
    }
    game.tell("windowsize", "333 217");
    game.wait_to_show("the last size", &sandbox.exact_frame("room.cub --hud --size 333x217"));
    game.press_close_button();
    assert_eq!(game.wait_for_exit().succeeds().stderr, "");
}

#[test]
fn time_spent_suspended_is_not_played() {
    let (sandbox, desktop) = (Sandbox::new(), Desktop::new());
    let began = Instant::now();
    let game = desktop.launch(sandbox.exact("room.cub --size 100x100 --record play.txt --state"));
    game.first_still();
    game.signal("STOP");
    let stopped = Instant::now();
    std::thread::sleep(Duration::from_secs(4));
    let away = stopped.elapsed();
    game.signal("CONT");
    game.settled();
    game.press_close_button();
    let ticks = game.wait_for_exit().succeeds().json()["tick"].as_f64().unwrap();
    // However slow the machine, it cannot have played more than it was awake for, and a moment.
    let awake = (began.elapsed() - away).as_secs_f64();
    assert!(0.0 < ticks && ticks / 60.0 < awake + 0.25, "{ticks} ticks in {awake} s");
}

#[test]
fn a_render_scale_draws_the_world_smaller_and_enlarges_it() {
    let (sandbox, desktop) = (Sandbox::with_maze(), Desktop::new());
    for maze in ["maze.cub --renderer gpu", "maze.cub --renderer software"] {
        let small = sandbox.exact_frame(&format!("{maze} --size 160x100"));
        let doubled = image::RgbImage::from_fn(320, 200, |x, y| small[(x / 2, y / 2)]);
        let game =
            desktop.launch(sandbox.exact(&format!("{maze} --size 320x200 --render-scale 50")));
        game.wait_to_show("pixels twice as large", &doubled);
    }
    sandbox.run("--render-scale 5").fails(2, "25");
}

#[test]
fn watched_shaders_are_reloaded_and_a_broken_one_leaves_the_last_good_ones() {
    let (sandbox, desktop) = (Sandbox::new(), Desktop::new());
    let (view, shade) =
        ("room.cub --size 120x80", include_str!("../../../shaders/software/shade.wgsl"));
    sandbox.write("own/shade.wgsl", shade);
    let game = desktop.launch(sandbox.exact(&format!("{view} --shaders own --watch")));
    game.wait_to_show("the first frame", &sandbox.exact_frame(view));

    sandbox.write("own/shade.wgsl", shade.replace("view.ceiling", "view.floor"));
    let changed = sandbox.exact_frame(&format!("{view} --shaders own"));
    assert_eq!(changed[(60, 0)].0, FLOOR);
    game.wait_to_show("the new shader", &changed);

    sandbox.write("own/shade.wgsl", shade.replace("view.ceiling", "view.roof"));
    eventually("the fault in the title", || game.title().starts_with("Not reloaded").then_some(()));
    game.press_close_button();
    assert!(game.wait_for_exit().succeeds().stderr.contains("own/shade.wgsl:"));
    sandbox.run(&format!("{view} --shaders own --save")).fails(1, "roof");
}

#[cfg(debug_assertions)]
#[test]
fn while_shaders_compile_the_window_says_so_plays_no_ticks_and_can_be_closed() {
    use super::desktop::LOADING;

    let (sandbox, desktop) = (Sandbox::new(), Desktop::new());
    let stalled = || {
        sandbox.write("stall", "");
        let mut command = sandbox.exact("room.cub --size 320x200 --record play.txt --state");
        command.env("CUB3D_COMPILER_STALL", "stall");
        let game = desktop.launch(command);
        let is_loading = |shown: &image::RgbImage| {
            LOADING.iter().all(|colour| shown.pixels().any(|pixel| pixel.0 == *colour))
        };
        eventually("the loading screen", || game.screenshot().filter(is_loading));
        eventually("the title", || game.title().starts_with("Compiling shaders").then_some(()));
        game
    };

    let game = stalled();
    desktop.run("xdotool key Escape");
    game.wait_to_hide();
    fs::remove_file(sandbox.path("stall")).unwrap();
    assert_eq!(game.wait_for_exit().succeeds().json()["tick"], 0);

    let game = stalled();
    fs::remove_file(sandbox.path("stall")).unwrap();
    game.wait_to_show("the first frame", &sandbox.exact_frame("room.cub --size 320x200"));
    eventually("the usual title", || (game.title() == "room.cub - cub3d").then_some(()));
}

#[test]
fn a_hundred_counts_of_the_mouse_turn_ten_degrees() {
    let (sandbox, desktop) = (Sandbox::new(), Desktop::new());
    let game = desktop.launch(sandbox.exact("room.cub --size 200x120 --record play.txt --state"));
    let first = game.first_still();
    game.tell("mousemove --window", "50 50");
    desktop.run("xdotool click 1");
    // Until the cursor is captured the mouse does nothing. Looking down leaves the yaw alone.
    eventually("the mouse to look", || {
        desktop.run("xdotool mousemove_relative 0 20");
        game.screenshot().filter(|shown| *shown != first)
    });
    // Equal reports in a row must each count, although the X server's copies of them do not.
    (0..4).for_each(|_| desktop.run("xdotool mousemove_relative 25 0"));
    game.settled();
    game.press_close_button();
    assert_eq!(game.wait_for_exit().succeeds().json()["yaw"], 10.0);
}
