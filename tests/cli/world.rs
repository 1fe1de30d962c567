//! Doors, secret walls, props, jumping and crouching, by script.

use serde_json::Value;

use crate::sandbox::*;

const DEFINITIONS: &str = "DEF L locked key\nDEF k item key\nDEF ? secret\nDEF p prop builtin:urn\nDEF w window builtin:ash-window\nDEF X exit\n";

/// The state after a script in a corridor that runs east, whose first cell is at x = 1.
fn corridor(cells: &str, script: &str) -> Value {
    let (sandbox, wall) = (Sandbox::new(), "1".repeat(cells.len() + 2));
    sandbox.write("map.cub", format!("{HEAD}{DEFINITIONS}{wall}\n1{cells}1\n{wall}"));
    sandbox.state("map.cub", script)
}

fn x_after(cells: &str, script: &str) -> f64 {
    (corridor(cells, script)["x"].as_f64().unwrap() * 1e6).round() / 1e6
}

#[test]
fn a_door_opens_with_use_within_reach_and_closes_by_itself() {
    assert_eq!(x_after("ED00", "200 forward"), 1.75);
    assert_eq!(x_after("ED00", "1 use\n200 forward"), 4.75);
    assert_eq!(x_after("ED00", "1 use\n28 forward"), 1.75);
    assert_eq!(x_after("E00D0", "1 use\n200 forward"), 3.75);
    assert_eq!(x_after("ED00", "1 turn=180\n1 use\n200 back"), 1.75);
    assert_eq!(x_after("ED00", "1 use\n400 wait\n200 forward"), 1.75);
}

#[test]
fn a_door_never_closes_on_the_player() {
    // The player waits in the doorway, or with only an edge in it, for far longer than it stays
    // open.
    for ticks in [20, 7] {
        assert_eq!(
            x_after("ED00", &format!("30 use\n{ticks} forward\n1000 wait\n200 forward")),
            4.75
        );
    }
    assert_eq!(x_after("ED00", "30 use\n200 forward\n400 wait\n200 back"), 3.25);
}

#[test]
fn a_locked_door_needs_the_key() {
    assert_eq!(x_after("k0EL0", "200 use forward"), 3.75);
    assert_eq!(x_after("k0EL0", "40 back\n200 use forward"), 5.75);
}

#[test]
fn a_secret_wall_slides_back_two_cells_or_as_far_as_it_can_and_only_once() {
    assert_eq!(x_after("E?0000", "300 forward"), 1.75);
    assert_eq!(x_after("E?0000", "300 use forward"), 3.75);
    assert_eq!(x_after("E?0100", "300 use forward"), 2.75);
    assert_eq!(x_after("E?p000", "300 use forward"), 1.75);
    assert_eq!(x_after("E?0000", "40 use forward"), 1.75);
}

#[test]
fn props_and_windows_block_and_nothing_is_used_through_a_window() {
    assert_eq!(x_after("E0p00", "200 forward run jump"), 2.9);
    assert_eq!(x_after("E0w00", "200 forward"), 2.75);
}

#[test]
fn a_jump_rises_and_lands_and_crouching_lowers_and_slows() {
    let height =
        |script: &str| (corridor("E000", script)["z"].as_f64().unwrap() * 1e6).round() / 1e6;
    assert_eq!(
        [
            "1 jump\n8 wait",
            "1 jump\n17 wait",
            "1 jump\n35 wait",
            "4 crouch",
            "99 crouch",
            "99 crouch\n8 wait"
        ]
        .map(height),
        [0.725, 0.8, 0.5, 0.4, 0.3, 0.5]
    );
    assert_eq!(x_after("E000", "40 forward crouch run"), 2.5);
}

#[test]
fn a_scenes_exit_leads_to_its_next_and_the_last_one_wins() {
    let sandbox = Sandbox::new();
    sandbox.write("maps/one.cub", format!("{HEAD}{DEFINITIONS}NEXT two.cub\n111\n1EX\n111"));
    sandbox.run("check maps/one.cub").fails(1, "cannot find the next scene");
    sandbox.write("maps/two.cub", format!("{HEAD}{DEFINITIONS}111\n101\n101\n1S1\n1X1"));
    assert_eq!(sandbox.state("maps/one.cub", "5 forward")["y"], 3.5);
    assert_eq!(sandbox.state("maps/one.cub", "99 forward")["status"], "won");
}

#[test]
fn a_sheet_from_a_file_animates_at_eight_frames_a_second() {
    let sandbox = Sandbox::new();
    image::RgbImage::from_fn(3, 1, |x, _| image::Rgb([50 * x as u8, 9, 9]))
        .save(sandbox.path("sheet.png"))
        .unwrap();
    sandbox.write("map.cub", format!("{HEAD}DEF a wall sheet.png frames=3\n1a1\n1N1\n111"));
    let shades = [7, 8, 15, 23].map(|ticks| {
        sandbox.write("wait.txt", format!("{ticks} wait"));
        centre(&sandbox.frame("map.cub --script wait.txt --size 8x8"))[0]
    });
    assert_eq!(shades, [0, 50, 100, 0]);
    sandbox.write("map.cub", format!("{HEAD}DEF a wall sheet.png frames=2\n1a1\n1N1\n111"));
    sandbox.run("check map.cub").fails(1, "3x1 does not divide into 2 across");
}

#[test]
fn the_showcase_is_won_by_its_walkthrough() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/maps/showcase");
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("forest.cub --script walkthrough.txt --state");
    command.current_dir(folder);
    let state = Run::of(command).succeeds().json();
    assert!(state["status"] == "won" && state["keys"] == 1, "{state}");
}

#[test]
fn every_showcase_and_every_default_theme_draws_a_rich_picture() {
    let sandbox = Sandbox::new();
    for (number, theme) in (1..).zip(["forest", "coast", "ash", "storm", "shadow"]) {
        sandbox.write(
            "theme.stage",
            crate::stage::corridor(number, true)
                .replace("@MAP\nWWWWW\nD...E", "@DEF d door\n@MAP\nWWWWW\nD..dE"),
        );
        for map in [
            format!("{}/maps/showcase/{theme}.cub", env!("CARGO_MANIFEST_DIR")),
            "theme.stage".to_owned(),
        ] {
            let mut command = sandbox.command("-o frame.png --size 160x90 --no-hud");
            command.arg(&map);
            assert_eq!(Run::of(command).succeeds().stderr, "");
            assert!(
                sandbox.image("frame.png").pixels().collect::<std::collections::HashSet<_>>().len()
                    > 1000,
                "{map}"
            );
        }
    }
}
