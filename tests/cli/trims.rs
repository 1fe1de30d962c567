//! The files beside a user's wall texture that give it a base, a cornice, a shaft and variants.

use std::collections::BTreeSet;

use image::{Rgb, RgbImage};

use crate::sandbox::*;

const BASE: [u8; 3] = [1, 1, 1];
const CORNICE: [u8; 3] = [2, 2, 2];
const SHAFT: [u8; 3] = [3, 3, 3];
const VARIANTS: [[u8; 3]; 2] = [[4, 4, 4], [5, 5, 5]];

/// Has `tall.cub`, which is the usual room at this height, and these trims of its north wall.
fn with_trims(height: u32, trims: &[(&str, [u8; 3])]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("tall.cub", format!("HEIGHT {height}\n{HEAD}{ROOM}"));
    trims.iter().for_each(|&(name, colour)| sandbox.plain_texture(name, colour));
    sandbox
}

#[test]
fn each_file_shows_on_its_own_storey() {
    let trims = [("n_base.png", BASE), ("n_cornice.png", CORNICE), ("n_shaft.png", SHAFT)];
    let frame = with_trims(3, &trims).frame("tall.cub --size 100x200 --fov 90 --filter nearest");
    // The focal length is 50 and the wall is 2.5 away, so a height z is in row 110 - 20z.
    let rows = [49, 50, 69, 70, 89, 90, 109, 110].map(|y| frame[(50, y)].0);
    assert_eq!(rows, [CEILING, CORNICE, CORNICE, SHAFT, SHAFT, BASE, BASE, FLOOR]);
}

#[test]
fn variants_are_numbered_from_two_without_a_gap() {
    let [second, third] = VARIANTS;
    let trims = [("n_variant2.png", second), ("n_variant3.png", third), ("n_variant5.png", BASE)];
    let frame = with_trims(12, &trims).frame("tall.cub --size 100x500 --fov 90 --filter nearest");
    let colours = BTreeSet::from_iter(frame.pixels().map(|pixel| pixel.0));
    assert_eq!(colours, BTreeSet::from([NORTH, second, third, FLOOR, CEILING]));
}

#[test]
fn a_flat_scene_never_opens_them_and_a_tall_one_says_which_is_broken() {
    let sandbox = with_trims(3, &[]);
    let view = "room.cub --size 120x60 --fov 100";
    let before = sandbox.frame(view);
    sandbox.plain_texture("n_variant2.png", VARIANTS[0]);
    sandbox.write("n_base.png", "no picture");
    assert!(sandbox.frame(view) == before);
    let run = sandbox.run("tall.cub --save").fails(1, "n_base.png");
    assert!(run.stderr.contains("its name makes it a trim of this wall"), "{run:#?}");
    assert!(run.stderr.contains("tall.cub:2:4"), "{run:#?}");
    sandbox.run("tall.cub --save --size 8x8 --default-textures").succeeds();
}

#[test]
fn only_a_file_beside_the_wall_s_own_counts() {
    let sandbox = with_trims(3, &[("deep/own.png", NORTH), ("own_base.png", BASE)]);
    sandbox.write("deep/a.cub", format!("HEIGHT 3\n{}{ROOM}", HEAD.replace("n.png", "own.png")));
    assert_eq!(centre(&sandbox.frame("deep/a.cub --size 9x9")), NORTH);
    sandbox.plain_texture("deep/own_base.png", SHAFT);
    assert_eq!(centre(&sandbox.frame("deep/a.cub --size 9x9")), SHAFT);
}

#[test]
fn the_smooth_filter_blends_no_plinth_into_the_top_of_its_base() {
    let sandbox = with_trims(3, &[]);
    let base = RgbImage::from_fn(64, 64, |_, y| Rgb(if y < 56 { NORTH } else { BASE }));
    base.save(sandbox.path("n_base.png")).unwrap();
    let frame = sandbox.frame("tall.cub --size 100x200 --fov 90 --filter smooth");
    // The base is from row 90 to row 110, at about three texels a row.
    assert!((80..100).all(|y| frame[(50, y)].0 == NORTH) && frame[(50, 109)][0] < 60);
}
