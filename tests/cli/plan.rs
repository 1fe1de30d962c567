use image::RgbImage;

use crate::sandbox::*;

const WALL: [u8; 3] = [62, 70, 88];
const PLAYER: [u8; 3] = [30, 100, 230];
const SPRITE: [u8; 3] = [28, 150, 110];
const ERROR: [u8; 3] = [226, 44, 44];

/// The colour in the middle of a cell, on a small map whose top left cell is a wall.
fn cell(plan: &RgbImage, x: u32, y: u32) -> [u8; 3] {
    let (left, top, _) = plan.enumerate_pixels().find(|(.., pixel)| pixel.0 == WALL).unwrap();
    plan[(left + 32 * x + 16, top + 32 * y + 16)].0
}

#[test]
fn it_marks_the_player_and_sprites_and_opens_no_texture_or_adapter() {
    let sandbox = Sandbox::new();
    sandbox.write("map.cub", format!("S absent.xpm\n{HEAD}11111\n1E021\n11111"));
    let mut command = sandbox.command("plan map.cub -o plan.png");
    command.env("WGPU_BACKEND", "none");
    Run::of(command).succeeds();
    let plan = sandbox.image("plan.png");
    assert_eq!([1, 3, 4].map(|x| cell(&plan, x, 1)), [PLAYER, SPRITE, WALL]);
    assert!(plan.pixels().all(|pixel| pixel.0 != ERROR));
}

#[test]
fn an_invalid_map_is_drawn_with_each_fault_marked() {
    let sandbox = Sandbox::new();
    sandbox.write("map.cub", "11111\n1X0N1\n10011");
    sandbox.run("plan map.cub -o plan.png").fails(1, "not closed");
    let plan = sandbox.image("plan.png");
    assert_eq!(
        [(1, 1), (1, 2), (2, 2), (3, 2)].map(|(x, y)| cell(&plan, x, y)),
        [ERROR, ERROR, ERROR, WALL]
    );
}

#[test]
fn a_file_with_no_map_gives_no_picture() {
    let sandbox = Sandbox::new();
    sandbox.write("map.cub", HEAD);
    sandbox.run("plan map.cub -o plan.png").fails(1, "no map");
    assert!(!sandbox.path("plan.png").exists());
}

#[test]
fn floors_are_shaded_by_height_and_a_crushed_cell_is_marked() {
    let sandbox = Sandbox::new();
    let kinds = "DEF a floor height=-1\nDEF b floor height=0.25\nDEF c floor height=0.75\n";
    sandbox.write(
        "map.cub",
        format!("{HEAD}{kinds}DEF x floor height=1\n11111111\n1a0bcxN1\n11111111"),
    );
    sandbox.run("plan map.cub -o plan.png").fails(1, "floor at 1, ceiling at 1");
    let plan = sandbox.image("plan.png");
    let [pit, level, low, high, crushed] = [1, 2, 3, 4, 5].map(|x| cell(&plan, x, 1));
    // Lower floors are bluer, and higher ones browner.
    assert!(pit[2] > pit[0] && level[2] > low[2] && low[2] > high[2], "{pit:?} {low:?} {high:?}");
    assert_eq!(crushed, ERROR);
}
