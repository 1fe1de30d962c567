//! The window under a private Wayland compositor.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};
use std::time::Duration;

use image::RgbImage;

use super::desktop::{Process, eventually, housed};
use crate::sandbox::*;

fn on_wayland(sandbox: &Sandbox, command: Command) -> Command {
    let mut command = housed(command);
    command.env("XDG_RUNTIME_DIR", sandbox.path("runtime")).env("WAYLAND_DISPLAY", "own");
    command.stdout(Stdio::null()).stderr(Stdio::null());
    command
}

fn start_weston(sandbox: &Sandbox) -> Process {
    fs::create_dir(sandbox.path("runtime")).unwrap();
    fs::set_permissions(sandbox.path("runtime"), PermissionsExt::from_mode(0o700)).unwrap();
    // `--debug` allows screenshots.
    let options = "--backend=headless-backend.so --use-pixman --debug --no-config --socket=own \
        --width=320 --height=200";
    let weston = Process::start(
        on_wayland(sandbox, sandbox.program("weston")).args(options.split_whitespace()),
    );
    eventually("the compositor", || sandbox.path("runtime/own").exists().then_some(()));
    weston
}

fn screenshot(sandbox: &Sandbox) -> Option<RgbImage> {
    let shots = tempfile::tempdir().unwrap();
    let mut shooter = on_wayland(sandbox, sandbox.program("weston-screenshooter"));
    shooter.current_dir(&shots).env("XDG_PICTURES_DIR", shots.path()).status().unwrap();
    let shot = fs::read_dir(&shots).unwrap().next()?.unwrap().path();
    Some(image::open(shot).unwrap().into_rgb8())
}

#[test]
fn it_shows_the_saved_bytes() {
    let sandbox = Sandbox::with_maze();
    let _weston = start_weston(&sandbox);
    let wanted = sandbox.exact_frame("maze.cub --size 320x200");
    let _game = Process::start(&mut on_wayland(&sandbox, sandbox.exact("maze.cub --fullscreen")));
    eventually("the frame", || screenshot(&sandbox).filter(|shown| *shown == wanted));
}

/// A compositor asks a hidden window for no frames, and nor does one that is stopped.
#[test]
fn a_window_that_is_asked_for_no_frames_still_saves_on_ctrl_c() {
    let sandbox = Sandbox::new();
    let weston = start_weston(&sandbox);
    sandbox.write("spin.txt", "60000 turn=90000");
    let arguments = "room.cub --fullscreen --script spin.txt --record again.txt";
    let game = Process::start(&mut on_wayland(&sandbox, sandbox.exact(arguments)));
    eventually("the view to turn", || screenshot(&sandbox).filter(|shown| centre(shown) == EAST));

    weston.signal("STOP");
    std::thread::sleep(Duration::from_millis(500));
    // A recording is also saved now and then during play.
    let _ = fs::remove_file(sandbox.path("again.txt"));
    game.signal("INT");
    eventually("the recording", || sandbox.path("again.txt").exists().then_some(()));
    weston.signal("CONT");
}
