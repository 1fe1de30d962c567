//! Full disks, kills, odd paths and files from other systems.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::time::Duration;

use crate::sandbox::*;

/// The size of each.
fn hidden_files(sandbox: &Sandbox) -> Vec<u64> {
    let entries = fs::read_dir(sandbox.path("")).unwrap().flatten();
    let hidden = entries.filter(|entry| entry.file_name().as_bytes().starts_with(b"."));
    hidden.filter_map(|entry| Some(entry.metadata().ok()?.len())).collect()
}

#[test]
fn a_picture_that_does_not_fit_on_the_disk_leaves_the_old_one_and_no_litter() {
    let sandbox = Sandbox::new();
    sandbox.write("cub3d.bmp", "old");
    // A limit on a file's size fails a write part of the way through, as a full disk does.
    let mut command = sandbox.program("sh");
    command.args(["-c", "trap '' XFSZ; ulimit -f 2000; exec \"$0\" room.cub --save", BINARY]);
    Run::of(command).fails(1, "cannot write cub3d.bmp");
    assert_eq!(
        (fs::read(sandbox.path("cub3d.bmp")).unwrap(), hidden_files(&sandbox)),
        (b"old".into(), vec![])
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_folder_that_not_even_root_can_write_is_named() {
    Sandbox::new().run("room.cub -o /proc/frame.png").fails(1, "cannot write /proc/frame.png");
}

fn send(sandbox: &Sandbox, signal: &str, child: &std::process::Child) {
    sandbox.program("sh").args(["-c", &format!("kill {signal} {}", child.id())]).status().unwrap();
}

#[test]
fn a_kill_or_ctrl_c_in_mid_save_leaves_the_old_file() {
    for (name, signal, most_litter) in
        [("play.gif", "-KILL", 1), ("play.gif", "-INT", 0), ("play.y4m", "-INT", 0)]
    {
        let sandbox = Sandbox::new();
        sandbox.write(name, "old");
        sandbox.write("long.txt", "1000000 turn=9000");
        let mut child = sandbox
            .command(&format!("room.cub --script long.txt -o {name} --size 320x240"))
            .spawn()
            .unwrap();
        // Its first check of the folder makes a file too, but leaves that empty.
        while hidden_files(&sandbox).iter().all(|&size| size == 0) {
            assert_eq!(child.try_wait().unwrap(), None);
            std::thread::sleep(Duration::from_millis(20));
        }
        send(&sandbox, signal, &child);
        assert!(!child.wait().unwrap().success());
        assert_eq!(fs::read(sandbox.path(name)).unwrap(), b"old");
        assert!(hidden_files(&sandbox).len() <= most_litter);
    }
}

#[test]
fn poses_outlast_a_hangup_under_nohup_and_leave_no_litter_when_they_are_stopped() {
    let sandbox = Sandbox::new();
    sandbox.write("poses.txt", "3.5,3.5,0\n".repeat(9999));
    let mut command = sandbox.program("nohup");
    command
        .arg(BINARY)
        .args("room.cub --poses poses.txt -o . --size 640x480 --with labels".split(' '));
    let mut child = command.stdout(std::process::Stdio::null()).spawn().unwrap();
    for (count, signal) in [(5, "-HUP"), (40, "-TERM")] {
        let files = || fs::read_dir(sandbox.path("")).unwrap().count();
        let wanted = files() + count;
        while files() < wanted {
            assert_eq!(child.try_wait().unwrap(), None);
            std::thread::sleep(Duration::from_millis(20));
        }
        send(&sandbox, signal, &child);
    }
    assert_eq!(child.wait().unwrap().code(), Some(1));
    // The cameras are those of exactly the pictures that were finished.
    let cameras: serde_json::Value =
        serde_json::from_slice(&fs::read(sandbox.path("cameras.json")).unwrap()).unwrap();
    let count = cameras["pictures"].as_array().unwrap().len();
    let exists = |number: usize| sandbox.path(&format!("{number:04}.labels.png")).exists();
    assert_eq!([count, count + 1].map(exists), [true, false]);
    assert_eq!(hidden_files(&sandbox), [0; 0]);
}

#[test]
fn poses_that_do_not_fit_on_the_disk_fail_and_leave_no_litter() {
    let sandbox = Sandbox::new();
    sandbox.write("poses.txt", "3.5,3.5,0\n".repeat(9999));
    let arguments = "room.cub --poses poses.txt -o . --size 1280x720 --with depth";
    let mut command = sandbox.program("sh");
    command.args(["-c", &format!("trap '' XFSZ; ulimit -f 2000; exec \"$0\" {arguments}"), BINARY]);
    Run::of(command).fails(1, ".depth.npy");
    assert_eq!(hidden_files(&sandbox), [0; 0]);
    assert!(["0999.png", "cameras.json"].iter().all(|name| !sandbox.path(name).exists()));
}

// Other systems refuse a name that is not UTF-8.
#[cfg(target_os = "linux")]
#[test]
fn paths_may_have_spaces_korean_or_bytes_that_are_not_utf_8() {
    let sandbox = Sandbox::new();
    for name in ["my maps".as_bytes(), "내 지도".as_bytes(), b"\xb3\xbb \xff"] {
        let folder = sandbox.path("").join(OsStr::from_bytes(name));
        let inside =
            |suffix: &str| folder.join(OsStr::from_bytes(&[name, suffix.as_bytes()].concat()));
        fs::create_dir(&folder).unwrap();
        fs::copy(sandbox.path("room.cub"), inside(".cub")).unwrap();
        fs::write(inside(".txt"), "3 turn=90").unwrap();

        let mut export = sandbox.command("tables export -o");
        export.arg(inside(""));
        Run::of(export).succeeds();
        let mut check = sandbox.command("check --json");
        check.arg(&folder);
        assert_eq!(Run::of(check).succeeds().json()["ok"], true);
        let mut play = sandbox.command("--size 8x8 --script");
        play.arg(inside(".txt")).arg(inside(".cub")).arg("-o").arg(inside(".png"));
        play.arg("--record").arg(inside(".again")).arg("--tables").arg(inside(""));
        Run::of(play).succeeds();
        assert_eq!(centre(&image::open(inside(".png")).unwrap().into_rgb8()), EAST);
    }
}

#[test]
fn a_next_that_loops_goes_round_for_as_long_as_it_is_played() {
    let sandbox = Sandbox::new();
    for (name, next) in [("a", "b"), ("b", "a")] {
        let map = format!("{HEAD}DEF X exit\nDEF $ item coins\nNEXT {next}.cub\n1111\n1E$X\n1111");
        sandbox.write(&format!("{name}.cub"), map);
    }
    sandbox.run("check a.cub b.cub").succeeds();
    // A round is the 25 ticks from x = 1.5 to 2.75, and has 10 gold.
    let state = sandbox.state("a.cub", "250 forward");
    assert!(state["status"] == "playing" && state["gold"] == 100, "{state}");
}

#[test]
fn a_script_of_a_billion_ticks_is_refused_at_its_line() {
    let sandbox = Sandbox::new();
    sandbox.write("long.txt", "1 wait\n1000000000 forward");
    sandbox.run("--script long.txt --state").fails(1, "long.txt:2:1");
}

#[test]
fn files_saved_by_windows_editors_play_the_same() {
    let files = [
        ("map.cub", format!("{HEAD}DEF h monster imp\n11111\n1E0h1\n11111\n")),
        ("map.stage", format!("# 한글\n{}", crate::stage::corridor(1, true))),
        ("play.txt", "# 한글\n@seed 3\n200 fire\n".to_owned()),
    ];
    let states = |encode: fn(String) -> Vec<u8>| {
        let sandbox = Sandbox::new();
        sandbox.run("tables export -o data").succeeds();
        files.iter().for_each(|(name, text)| sandbox.write(name, encode(text.clone())));
        for path in fs::read_dir(sandbox.path("data")).unwrap().map(|entry| entry.unwrap().path()) {
            fs::write(&path, encode(fs::read_to_string(&path).unwrap())).unwrap();
        }
        ["map.cub", "map.stage"].map(|map| {
            sandbox.run(&format!("{map} --script play.txt --tables data --state")).succeeds().json()
        })
    };
    fn notepad(text: String) -> String {
        format!("\u{feff}{}", text.trim_start_matches('\u{feff}').replace('\n', "\r\n"))
    }
    let plain = states(String::into_bytes);
    assert_eq!(states(|text| notepad(text).into_bytes()), plain);
    assert_eq!(
        states(|text| notepad(text).encode_utf16().flat_map(u16::to_le_bytes).collect()),
        plain
    );
}
