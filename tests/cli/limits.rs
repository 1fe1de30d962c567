//! The largest inputs, and the ones that only pretend to be files.

use std::fs::File;

use crate::sandbox::*;

/// Caps the address space, which suits commands that start no graphics driver.
fn within_a_gibibyte(sandbox: &Sandbox, arguments: &str) -> Run {
    let mut command = sandbox.program("sh");
    command.args(["-c", &format!("ulimit -v 1048576 && exec '{BINARY}' {arguments}")]);
    Run::of(command)
}

#[test]
fn pipes_devices_folders_and_oversized_files_are_refused_at_once() {
    let sandbox = Sandbox::new();
    assert!(sandbox.program("mkfifo").arg("pipe.cub").status().unwrap().success());
    std::os::unix::fs::symlink("/dev/zero", sandbox.path("zero.cub")).unwrap();
    File::create(sandbox.path("huge.cub")).unwrap().set_len(4 << 30).unwrap();
    sandbox.write("folder.cub/file", "");
    for (name, cause) in [
        ("pipe.cub", "not a regular file"),
        ("zero.cub", "not a regular file"),
        ("huge.cub", "the limit is"),
        ("folder.cub", "folder"),
    ] {
        sandbox.write("uses.cub", format!("{}{ROOM}", HEAD.replace("n.png", name)));
        for arguments in [
            format!("{name} --save"),
            "check uses.cub".to_owned(),
            format!("room.cub --state --script {name}"),
        ] {
            within_a_gibibyte(&sandbox, &arguments).fails(1, cause);
        }
    }
}

#[test]
fn the_largest_map_is_checked_within_a_gibibyte_and_drawn() {
    let sandbox = Sandbox::new();
    let (wall, row) = ("1".repeat(4096), format!("1{}1\n", "0".repeat(4094)));
    sandbox.write(
        "vast.cub",
        format!("{HEAD}{wall}\n{}{}{wall}", row.repeat(4093), row.replace("01", "S1")),
    );
    within_a_gibibyte(&sandbox, "check vast.cub").succeeds();
    assert_eq!(centre(&sandbox.frame("vast.cub --size 64x64")), SOUTH);

    sandbox.write("faults.cub", format!("{}\n", "0 0X".repeat(1024)).repeat(4096));
    within_a_gibibyte(&sandbox, "check faults.cub").fails(1, "only the first 20 errors");
}

#[test]
fn the_largest_picture_is_saved_whole() {
    let sandbox = Sandbox::new();
    sandbox.run("room.cub --save --size 8192x8192 --pose 3.5,3,0").succeeds();
    let image = sandbox.image("cub3d.bmp");
    assert_eq!(image.dimensions(), (8192, 8192));
    for (y, row) in image.as_raw().chunks(3 * 8192).enumerate() {
        assert!(row == [CEILING, NORTH, NORTH, FLOOR][y / 2048].repeat(8192), "row {y}");
    }
}

#[test]
fn too_many_texels_are_refused_before_any_are_decoded() {
    let sandbox = Sandbox::new();
    image::GrayImage::new(8192, 8192).save(sandbox.path("0.png")).unwrap();
    (1..5).for_each(|copy| {
        _ = std::fs::copy(sandbox.path("0.png"), sandbox.path(&format!("{copy}.png")))
    });
    let head = "NO 0.png\nSO 1.png\nWE 2.png\nEA 3.png\nF 4.png\nC 1,1,1\n";
    sandbox.write("big.cub", format!("{head}{ROOM}"));
    // Four of them decoded would take the whole gibibyte.
    within_a_gibibyte(&sandbox, "check big.cub")
        .fails(1, "256 million texels")
        .fails(1, "big.cub:5:3");
}
