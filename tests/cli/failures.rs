use std::fs;
use std::process::Stdio;

use crate::sandbox::*;

#[test]
fn a_wrong_command_line_exits_with_2() {
    let sandbox = Sandbox::new();
    for (arguments, cause) in [
        ("--sav", "--save"),
        ("room.cub other.cub", "other.cub"),
        ("--save --size 0x10", "from 1 to 8192"),
        ("--save --size 99999999999x10", "from 1 to 8192"),
        ("--save --size 640", "WIDTHxHEIGHT"),
        ("--save --fov 180", "from 1 to 179"),
        ("--save --pose 1,2", "X,Y,YAW"),
        ("--save --pose nan,1,1", "finite"),
        ("--save --pose 1,1,1,90", "pitch"),
        ("room.cub --save --pose 0.5,1.5,0", "inside a wall"),
        ("room.cub --save --pose -4,1e300,0", "outside the map"),
        ("room.cub -o frame.jpg", "`.png`"),
        ("room.cub --poses list.txt", "--output"),
        ("check --strict=2019 room.cub", "2020 and 2021"),
        ("--record room.cub --state", "room.cub is a level"),
        ("chek room.cub", "did you mean `check`?"),
        ("--mute check room.cub", "comes first"),
        ("check", "PATH"),
        ("bench --frames 0", "--frames"),
    ] {
        sandbox.run(arguments).fails(2, cause);
    }
}

#[test]
fn bad_files_exit_with_1_before_the_adapter_is_touched() {
    let sandbox = Sandbox::new();
    sandbox.write("open.cub", format!("{HEAD}111\n1N0\n111"));
    sandbox.write("folder.cub/file", "");
    sandbox.write("folder.png/file", "");
    sandbox.write("bad.txt", "5 forwrad");
    sandbox.write("walled.txt", "@pose 0,0,0");
    sandbox.write("poses.txt", "1.5,1.5,0\n0.5,0.5,0");
    for (arguments, cause) in [
        ("absent.cub", "cannot read absent.cub: no such file"),
        ("n.png", "ends in `.cub`"),
        ("folder.cub", "folder"),
        ("open.cub --save", "open.cub:8:3"),
        ("open.cub --script bad.txt", "did you mean `forward`?"),
        ("room.cub --script walled.txt", "walled.txt:1:7"),
        ("room.cub -o absent/frame.png", "its folder does not exist"),
        ("room.cub -o folder.png", "it is a folder"),
        ("room.cub --poses poses.txt -o frames", "poses.txt:2:1"),
        ("bench open.cub", "not closed"),
    ] {
        let mut command = sandbox.command(arguments);
        command.env("WGPU_BACKEND", "none");
        Run::of(command).fails(1, cause);
    }
}

#[test]
fn no_adapter_exits_with_3_keeps_the_old_file_and_holds_back_warnings() {
    let sandbox = Sandbox::new();
    sandbox.write("cub3d.bmp", "old");
    sandbox.write("wide.cub", format!("R 9999 1\n{HEAD}{ROOM}"));
    for arguments in ["wide.cub --save", "--list-adapters", "bench"] {
        let mut command = sandbox.command(arguments);
        command.env("WGPU_BACKEND", "none");
        Run::of(command).fails(3, "install");
    }
    sandbox.run("wide.cub --save --adapter voodoo").fails(3, "no adapter matches `voodoo`");
    assert_eq!(fs::read_to_string(sandbox.path("cub3d.bmp")).unwrap(), "old");
    assert!(
        sandbox.run("wide.cub --save").succeeds().stderr.starts_with("warning[resolution-clamped]")
    );
}

#[cfg(target_os = "linux")]
#[test]
fn no_display_exits_with_3_and_suggests_saving() {
    Sandbox::new().run("room.cub").fails(3, "`--save`");
}

#[test]
fn help_and_version_succeed() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run("--help").succeeds().stdout.contains("--default-textures"));
    assert_eq!(
        sandbox.run("--version").succeeds().stdout,
        format!("cub3d {}\n", env!("CARGO_PKG_VERSION"))
    );
}

#[test]
fn completions_and_the_manual_know_every_command() {
    let sandbox = Sandbox::new();
    for command in ["completions bash", "completions zsh", "completions fish", "man"] {
        let text = sandbox.run(command).succeeds().stdout.replace("\\-", "-");
        for word in ["default-textures", "difficulty", "export", "compare"] {
            assert!(text.contains(word), "{command} lacks {word}");
        }
    }
}

#[test]
fn closed_pipes_change_no_exit_code() {
    let sandbox = Sandbox::new();
    for (arguments, code) in [
        ("--help", 0),
        ("--state", 0),
        ("completions bash", 0),
        ("man", 0),
        ("tables check", 0),
        ("check room.cub", 0),
        ("check absent.cub", 1),
        ("--nonsense", 2),
    ] {
        let closed = || Stdio::from(std::io::pipe().unwrap().1);
        assert_eq!(
            sandbox.command(arguments).stdout(closed()).stderr(closed()).status().unwrap().code(),
            Some(code),
            "{arguments}"
        );
    }
}

#[test]
fn an_unknown_ending_lists_all_that_the_command_can_write() {
    let sandbox = Sandbox::new();
    sandbox.run("room.cub -o a.mp4").fails(2, "`.bmp` or `.png`, or in `.gif`");
    assert!(!sandbox.run("plan room.cub -o a.mp4").fails(2, "`.png`").stderr.contains("gif"));
}
