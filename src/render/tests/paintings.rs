//! Built-in pictures: trimmed, mirrored, soft at the edges, and magnified smoothly.

use glam::Vec2;

use super::*;
use crate::scene::{Cut, Fill, Quad};

const SIDE: u32 = 64;
const CUT: UVec2 = UVec2::new(24, 40);

/// Five views, each stored as a box at a place of its own, with its number in its texels.
fn half_way_round() -> Texture {
    let cut = |view: u32| Cut {
        low: UVec2::new(3 + 7 * view, 24 - 5 * view),
        size: CUT,
        stored_at: UVec2::X * CUT * view,
    };
    let texel =
        |x: u32, y: u32| Rgba([40 * (x / CUT.x) as u8, 10 * (x % CUT.x) as u8, y as u8, 255]);
    let image = move || RgbaImage::from_fn(5 * CUT.x, CUT.y, texel);
    let sheet = Texture::painting(UVec2::splat(SIDE), UVec2::new(1, 5), image);
    sheet.with_holes(Some((0..5).map(cut).collect())).mirrored()
}

/// A sprite one tile away fills a square picture, and shows this many eighths of a turn.
fn facing(texture: Texture, direction: u32, filter: Filter) -> Scene {
    let mut scene = Scene { filter, ..scene(&hall(9, 9, "."), [4.5, 5.5, 0.0]) };
    let texture = add_texture(&mut scene, Arc::new(texture));
    let yaw = 180.0 - 45.0 * direction as f32;
    scene.sprites = [Sprite { yaw, ..Sprite::at(Vec2::splat(4.5), texture) }].into();
    scene
}

#[test]
fn five_trimmed_views_give_eight_each_in_its_place() {
    for (direction, view) in [(0, 0), (3, 3), (4, 4), (5, 3), (7, 1)] {
        for filter in [Filter::Nearest, Filter::Smooth] {
            let scene = facing(half_way_round(), direction, filter);
            let without = frames(&Scene { sprites: [].into(), ..scene.clone() }, [SIDE; 2]);
            for ((setup, frame), (_, behind)) in frames(&scene, [SIDE; 2]).into_iter().zip(without)
            {
                for (x, y, found) in frame.enumerate_pixels() {
                    let across = if direction > 4 { SIDE - 1 - x } else { x };
                    let at = [across.wrapping_sub(3 + 7 * view), y.wrapping_sub(24 - 5 * view)];
                    let wanted = match at {
                        [x @ ..24, y @ ..40] => [40 * view, 10 * x, y].map(|it| it as u8),
                        _ => behind[(x, y)].0,
                    };
                    let is_near = (0..3).all(|at| found[at].abs_diff(wanted[at]) <= 2);
                    assert!(
                        is_near,
                        "{setup}, {filter:?}, view {direction}: {found:?} at {x}, {y}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_whole_sheet_has_the_far_side_mirrored() {
    let sheet = half_way_round().whole_sheet();
    // The cut of view 1 starts at 10, 19, so the last view has that column 10 from the right.
    assert_eq!(sheet.dimensions(), (SIDE, 8 * SIDE));
    assert_eq!([53, 54].map(|x| sheet[(x, 7 * SIDE + 19)].0), [[40, 0, 0, 255], [0; 4]]);
}

/// Draws a texture over the whole of a black picture, as a sprite and then as a quad.
fn magnified(texture: &Texture, filter: Filter) -> Vec<(Setup, RgbImage)> {
    let mut sprite = facing(texture.clone(), 0, filter);
    let black = add_texture(&mut sprite, plain([0, 0, 0, 255]));
    sprite.materials[0].textures = [black; 4];
    (sprite.environment.floor, sprite.environment.ceiling) =
        (Plane::Colour([0; 3]), Plane::Colour([0; 3]));
    let fill = Fill::Picture { texture: sprite.sprites[0].texture, frame: 0 };
    let quad = Quad { low: Vec2::ZERO, high: Vec2::splat(40.0), colour: [255; 4], fill };
    let overlay = Scene { sprites: [].into(), overlay: vec![quad], ..sprite.clone() };
    [sprite, overlay].iter().flat_map(|scene| frames(scene, [40; 2])).collect()
}

fn painting(image: RgbaImage) -> Texture {
    Texture::painting(image.dimensions().into(), UVec2::ONE, move || image.clone()).with_holes(None)
}

#[test]
fn smoothing_blends_the_texels_of_a_painting_and_keeps_any_other_crisp() {
    let image = RgbaImage::from_fn(2, 2, |x, _| Rgba([200 * x as u8, 0, 0, 255]));
    // The texels' middles are 10 and 30 pixels across, so the middle of pixel 14 is 0.225 of the way.
    for (texture, filter, wanted) in [
        (painting(image.clone()), Filter::Smooth, [45, 155]),
        (painting(image.clone()), Filter::Nearest, [0, 200]),
        (Texture::new(image, 1, 1), Filter::Smooth, [0, 200]),
    ] {
        for (setup, frame) in magnified(&texture, filter) {
            let found = [14, 25].map(|x| frame[(x, 20)][0]);
            assert!((0..2).all(|at| found[at].abs_diff(wanted[at]) <= 2), "{setup}: {found:?}");
        }
    }
}

#[test]
fn a_paintings_alpha_is_its_coverage() {
    let veil = painting(RgbaImage::from_pixel(2, 2, Rgba([250, 100, 0, 51])));
    for (setup, frame) in magnified(&veil, Filter::Smooth) {
        let [red, green, _] = frame[(20, 20)].0;
        assert!(red.abs_diff(50) <= 1 && green.abs_diff(20) <= 1, "{setup}: {red}, {green}");
    }
}

#[test]
fn a_single_picture_does_not_decode_the_sheets_that_it_does_not_show() {
    let mut scene = facing(half_way_round(), 6, Filter::Nearest);
    let whole = frames(&scene, [SIDE; 2]);
    let cut = Cut { low: UVec2::ZERO, size: CUT, stored_at: UVec2::ZERO };
    let unseen = Texture::painting(CUT, UVec2::ONE, || panic!("it is decoded"));
    add_texture(&mut scene, Arc::new(unseen.with_holes(Some([cut].into()))));
    let pruned = frames(&scene.without_unseen_sheets(), [SIDE; 2]);
    assert!(whole.iter().zip(&pruned).all(|(whole, pruned)| whole.1 == pruned.1));
}
