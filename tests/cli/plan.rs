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

#[test]
fn keys_props_bosses_and_encounters_each_have_a_mark_and_a_folder_is_one_picture() {
    const BOSS: [u8; 3] = [110, 10, 30];
    const ENCOUNTER: [u8; 3] = [196, 84, 130];
    let sandbox = Sandbox::new();
    let kinds =
        "DEF k item key\nDEF s item silver_key\nDEF p prop n.png\nDEF d locked silver_key\n";
    sandbox.write("all/keys.cub", format!("S n.png\n{HEAD}{kinds}11111111\n1Nksp2d1\n11111111"));
    let plan = sandbox.frame("plan all/keys.cub");
    let (left, top, _) = plan.enumerate_pixels().find(|(.., pixel)| pixel.0 == WALL).unwrap();
    let has = |x: u32, colour| {
        (0..32 * 32).any(|at| plan[(left + 32 * x + at % 32, top + 32 + at / 32)].0 == colour)
    };
    let (gold, silver, prop) = ([245, 195, 0], [170, 200, 235], [96, 112, 60]);
    assert!(has(2, gold) && has(3, silver) && has(4, prop) && has(5, SPRITE) && has(6, silver));
    assert!(!has(3, gold) && !has(5, prop));

    let stage = |number, kind| crate::stage::corridor(number, true).replace("KEY", kind);
    sandbox.write("all/a.stage", stage(1, "BOSS"));
    sandbox.write("all/b.stage", stage(2, "NORMAL"));
    let marks = ["all/a.stage", "all/b.stage", "all"].map(|path| {
        let plan = sandbox.frame(&format!("plan {path}"));
        [BOSS, ENCOUNTER, silver].map(|colour| plan.pixels().any(|it| it.0 == colour))
    });
    assert_eq!(marks, [[true, false, false], [false, true, false], [true; 3]]);
}
