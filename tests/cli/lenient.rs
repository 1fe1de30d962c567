//! Other projects' bonus scenes. The guesses about a scene's text have unit tests.

use image::{Rgb, RgbImage};

use crate::sandbox::*;

const NOTE: &str = "note: `--lenient` shows the other project's map, and not its game";

fn last_line(run: &Run) -> &str {
    run.stderr.trim_end().lines().last().unwrap_or("")
}

#[test]
fn a_refusal_ends_with_a_word_about_it_only_if_it_would_open_the_scene() {
    let sandbox = Sandbox::new();
    sandbox.write("bonus.cub", format!("{HEAD}LAMP n.png\n11111\n1QNQ1\n11111"));
    sandbox.write("open.cub", format!("{HEAD}11111\n1QNQ0\n11111"));
    for command in ["check", "plan", "--state"] {
        let refused = sandbox.run(&format!("{command} bonus.cub")).fails(1, "unknown cell `Q`");
        assert!(last_line(&refused).starts_with("help: `--lenient` opens"), "{refused:#?}");
        let opened = sandbox.run(&format!("{command} bonus.cub --lenient")).succeeds();
        assert_eq!((opened.stderr.matches("warning[").count(), last_line(&opened)), (2, NOTE));
        let hopeless = sandbox.run(&format!("{command} open.cub")).fails(1, "not closed");
        assert!(!hopeless.stderr.contains("--lenient"));
    }
    assert!(!sandbox.run("check --strict bonus.cub").fails(1, "").stderr.contains("--lenient"));
    sandbox.run("check --strict --lenient bonus.cub").fails(2, "--lenient");
    assert_eq!(sandbox.run("check --lenient room.cub").succeeds().stderr, "");
}

#[test]
fn the_player_walks_over_spaces_and_through_a_two() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "spaces.cub",
        format!("{HEAD}111111111\n1       1\n1 E     1\n1       1\n111111111"),
    );
    assert_eq!(sandbox.state("spaces.cub", "200 forward")["x"], 2.75);
    assert_eq!(sandbox.state("spaces.cub --lenient", "200 forward")["x"], 7.75);
    sandbox.write("door.cub", format!("{HEAD}11111\n1E201\n11111"));
    assert_eq!(sandbox.state("door.cub --lenient", "200 forward")["x"], 1.75);
    assert_eq!(sandbox.state("door.cub --lenient", "1 use\n100 forward")["x"], 3.75);
}

#[cfg(target_os = "linux")]
#[test]
fn a_path_may_differ_in_case_from_one_file_but_not_from_two() {
    let sandbox = Sandbox::new();
    sandbox.plain_texture("Art/Tile.PNG", [9, 90, 190]);
    sandbox.write("case.cub", format!("{}{ROOM}", HEAD.replace("n.png", "art/tile.png")));
    assert_eq!(centre(&sandbox.frame("case.cub --lenient --size 32x32")), [9, 90, 190]);
    sandbox.run("plan case.cub --lenient -o Art/Tile.PNG").fails(1, "inputs");
    sandbox.plain_texture("Art/TILE.png", NORTH);
    sandbox.run("check case.cub --lenient").fails(1, "TILE.png differs only in letter case");
}

#[test]
fn a_green_or_magenta_background_is_keyed_out() {
    let sandbox = Sandbox::new();
    sandbox.write("post.cub", format!("{HEAD}S post.png\n111\n101\n121\n1N1\n111"));
    for key in [[0, 255, 0], [255, 0, 255]] {
        let post = RgbImage::from_fn(8, 8, |x, _| Rgb(if x == 7 { [1, 2, 3] } else { key }));
        post.save(sandbox.path("post.png")).unwrap();
        let seen = |flag| centre(&sandbox.frame(&format!("post.cub --size 32x32 {flag}")));
        assert_eq!((seen(""), seen("--lenient")), (key, NORTH));
    }
}

#[test]
fn a_missing_door_or_next_scene_is_forgiven_but_a_missing_wall_is_not() {
    let sandbox = Sandbox::new();
    sandbox.write("door.cub", format!("{HEAD}DO ./doors/\nNEXT gone.cub\n11111\n1ED01\n11111"));
    let run = sandbox.run("check door.cub --lenient").succeeds();
    assert!(run.stderr.contains("a built-in one is used") && run.stderr.contains("gone.cub"));
    sandbox.write("wall.cub", format!("{}{ROOM}", HEAD.replace("n.png", "gone.png")));
    sandbox.run("check wall.cub --lenient").fails(1, "cannot find the texture `gone.png`");
}
