//! The window in hard conditions, and with other shaders and scales.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;
use std::time::{Duration, Instant};

use super::desktop::{Desktop, Process, eventually, housed};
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

#[test]
fn wayland_shows_the_saved_bytes() {
    let sandbox = Sandbox::with_maze();
    let runtime = sandbox.path("runtime");
    fs::create_dir(&runtime).unwrap();
    fs::set_permissions(&runtime, PermissionsExt::from_mode(0o700)).unwrap();
    let on_wayland = |command| {
        let mut command = housed(command);
        command.env("XDG_RUNTIME_DIR", &runtime).env("WAYLAND_DISPLAY", "own");
        command.stdout(Stdio::null()).stderr(Stdio::null());
        command
    };
    // `--debug` allows screenshots.
    let options = "--backend=headless-backend.so --use-pixman --debug --no-config --socket=own \
        --width=320 --height=200";
    let _weston =
        Process::start(on_wayland(sandbox.program("weston")).args(options.split_whitespace()));
    eventually("the compositor", || runtime.join("own").exists().then_some(()));

    let wanted = sandbox.exact_frame("maze.cub --size 320x200");
    let _game = Process::start(&mut on_wayland(sandbox.exact("maze.cub --fullscreen")));
    eventually("the frame", || {
        let shots = tempfile::tempdir().unwrap();
        let mut shooter = on_wayland(sandbox.program("weston-screenshooter"));
        shooter.current_dir(&shots).env("XDG_PICTURES_DIR", shots.path()).status().unwrap();
        let shot = fs::read_dir(&shots).unwrap().next()?.unwrap().path();
        (image::open(shot).unwrap().into_rgb8() == wanted).then_some(())
    });
}
