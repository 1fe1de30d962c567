//! The overlay, and the world drawn small beneath it.

use glam::Vec2;

use super::*;
use crate::scene::{Fill, Quad, Stamp};

fn quad(corners: [f32; 4], colour: [u8; 4], fill: Fill) -> Quad {
    let (low, high) = (Vec2::from_slice(&corners), Vec2::from_slice(&corners[2..]));
    Quad { low, high, colour, fill }
}

/// A stamp of random pixels, of which some are clear.
fn stamp(width: u32, height: u32, seed: u64) -> Fill {
    let mut random = fastrand::Rng::with_seed(seed);
    let pixels = (0..width * height).map(|_| {
        let opacity = [0, 255, random.u8(..)][random.usize(..3)];
        [random.u8(..=opacity), random.u8(..=opacity), random.u8(..=opacity), opacity]
    });
    Fill::Stamp(Stamp { size: UVec2::new(width, height), pixels: pixels.collect() }.into())
}

fn room() -> Scene {
    scene(&hall(9, 9, "."), [4.5, 7.5, 10.0])
}

/// What a quad makes of one pixel, as `scene` defines it.
fn covered(scene: &Scene, quad: &Quad, pixel: UVec2, behind: [u8; 3]) -> [u8; 3] {
    let (low, high) = (quad.low.as_dvec2(), quad.high.as_dvec2());
    let uv = (pixel.as_dvec2() + 0.5 - low) / (high - low);
    if uv.min_element() < 0.0 || uv.max_element() >= 1.0 {
        return behind;
    }
    // Its colour is multiplied by its opacity.
    let (fill, glows) = match &quad.fill {
        Fill::Solid => ([255; 4], false),
        Fill::Stamp(stamp) if stamp.pixels.is_empty() => ([0; 4], false),
        Fill::Stamp(stamp) => {
            let at = (pixel.as_dvec2() + 0.5 - low).as_uvec2().min(stamp.size - 1);
            (stamp.pixels[(at.x * stamp.size.y + at.y) as usize], false)
        }
        &Fill::Picture { texture, frame } => {
            let texture = &scene.textures[texture as usize];
            let (image, frames, size) = (texture.image(), texture.frames, texture.picture_size());
            let at = (uv * size.as_dvec2()).as_uvec2();
            match image[(frame % frames * size.x + at.x, at.y)].0 {
                [.., 0] => ([0; 4], false),
                [red, green, blue, alpha] => ([red, green, blue, 255], alpha == Texture::GLOWING),
            }
        }
    };
    let [opacity, coverage] = [quad.colour[3], fill[3]].map(|byte| f64::from(byte) / 255.0);
    std::array::from_fn(|channel| {
        let tint = if glows { 255 } else { quad.colour[channel] };
        let own = f64::from(fill[channel]) * f64::from(tint) / 255.0;
        (own * opacity + f64::from(behind[channel]) * (1.0 - opacity * coverage)).round() as u8
    })
}

#[track_caller]
fn assert_matches_arithmetic(scene: &Scene, size: [u32; 2], scale: f32) {
    let bare = scaled_frames(&Scene { overlay: Vec::new(), ..scene.clone() }, size, scale);
    for ((name, frame), (_, bare)) in scaled_frames(scene, size, scale).into_iter().zip(bare) {
        for (x, y, pixel) in frame.enumerate_pixels() {
            let over = |behind, quad| covered(scene, quad, UVec2::new(x, y), behind);
            let wanted = scene.overlay.iter().fold(bare[(x, y)].0, over);
            // A stamp's sums may fall so near a half that single precision rounds them the other way.
            let has_stamp = scene.overlay.iter().any(|quad| matches!(quad.fill, Fill::Stamp(_)));
            let errors = pixel.0.iter().zip(wanted).map(|(found, wanted)| found.abs_diff(wanted));
            assert!(
                errors.max() <= Some(has_stamp.into()),
                "{name}: {x},{y}: {pixel:?}, {wanted:?}"
            );
        }
    }
}

#[test]
fn quads_blend_in_order_over_the_fade_across_slabs_and_at_any_render_scale() {
    let mut scene = Scene { fade: 0.5, ..room() };
    let sheet = RgbaImage::from_fn(15, 14, |x, y| {
        Rgba([17 * x as u8, 19 * y as u8, 77, [255, 0, Texture::GLOWING][(x + y) as usize % 3]])
    });
    let texture = add_texture(&mut scene, Arc::new(Texture::new(sheet, 3, 2)));
    scene.overlay = vec![
        quad([-9.0, -9.0, 999.0, 999.0], [0, 0, 60, 100], Fill::Solid),
        quad([10.4, 20.6, 170.5, 140.51], [250, 9, 9, 255], Fill::Solid),
        quad([60.0, 50.0, 160.0, 190.0], [255, 128, 9, 200], Fill::Picture { texture, frame: 4 }),
        quad([3.0, 5.0, 11.0, 21.0], [255; 4], stamp(8, 16, 1)),
        quad([-7.3, -20.0, 20.0, 9.0], [255, 200, 90, 255], stamp(40, 40, 2)),
        quad([150.6, 90.0, 218.0, 178.0], [9, 250, 9, 77], stamp(31, 70, 3)),
        quad([20.0, 100.0, 190.0, 110.0], [200, 9, 250, 150], stamp(1, 10, 4)),
        quad([140.0, 80.0, 160.0, 105.0], [90, 90, 9, 128], Fill::Solid),
        quad([0.0, 0.0, 50.0, 50.0], [255; 4], stamp(0, 0, 5)),
        quad([300.0, 0.0, 400.0, 50.0], [255; 4], Fill::Solid),
        quad([30.6, 0.0, 31.4, 50.0], [255; 4], Fill::Solid),
    ];
    for scale in [1.0, 0.37] {
        assert_matches_arithmetic(&scene, [203, 180], scale);
    }
}

/// The worst case for Mesa's loop limit.
#[test]
fn the_last_of_three_thousand_quads_on_one_spot_still_shows() {
    let white = Stamp { size: UVec2::ONE, pixels: vec![[255; 4]] };
    for fill in [Fill::Solid, Fill::Stamp(white.into())] {
        let layer = |index: u32| {
            quad(
                [0.0, 0.0, 8.0, 70.0 - (index / 50) as f32],
                [index as u8, 7, 7, 255],
                fill.clone(),
            )
        };
        let scene = Scene { overlay: (0..3000).map(layer).collect(), ..room() };
        assert_matches_arithmetic(&scene, [8, 72], 1.0);
    }
}

#[test]
fn a_glyph_is_exact_in_the_far_corner_of_the_largest_picture() {
    for (size, corner) in [([8192, 16], [8144.0, 0.0]), ([48, 8192], [0.0, 8176.0])] {
        let corners = [corner[0], corner[1], corner[0] + 48.0, corner[1] + 16.0];
        let overlay = vec![quad(corners, [255; 4], stamp(48, 16, 6))];
        assert_matches_arithmetic(&Scene { overlay, ..room() }, size, 1.0);
    }
}

#[test]
fn stamps_that_come_and_go_make_no_object_and_one_that_stays_is_seldom_uploaded() {
    let (size, room) = (UVec2::new(240, 200), room());
    let stays = quad([0.0, 0.0, 100.0, 100.0], [255; 4], stamp(100, 100, 0));
    for mut renderer in both_renderers() {
        let bare = renderer.capture(&room, size).unwrap();
        let mut uploads = Vec::new();
        // These are three times what there is room for.
        for seed in 1..=40 {
            let passes = quad([90.0, 50.0, 240.0, 190.0], [255; 4], stamp(150, 140, seed));
            let scene = Scene { overlay: vec![stays.clone(), passes], ..room.clone() };
            let frame = renderer.capture(&scene, size).unwrap();
            for at in (0..200).map(UVec2::splat) {
                let over = |behind, quad| covered(&scene, quad, at, behind);
                assert_eq!(frame[at.into()].0, scene.overlay.iter().fold(bare[at.into()].0, over));
            }
            assert!(Event::ObjectMade.take() == 0 || seed == 1);
            uploads.push(Event::ByteUploaded.take());
        }
        let with_both = uploads.iter().filter(|&&bytes| bytes > 4 * (150 * 140 + 100 * 100));
        assert_eq!(with_both.count(), 4, "{uploads:?}");
    }
}

#[test]
fn a_smooth_picture_shown_small_is_its_average_wherever_it_is() {
    let mut scene = Scene { filter: Filter::Smooth, ..room() };
    let chequer = RgbaImage::from_fn(64, 64, |x, y| Rgba([200 * ((x + y) % 2) as u8, 0, 9, 255]));
    let fill = Fill::Picture { texture: add_texture(&mut scene, single(chequer)), frame: 0 };
    for left in [2.0, 2.3] {
        scene.overlay = vec![quad([left, 2.0, left + 13.0, 15.0], [255; 4], fill.clone())];
        for (name, frame) in frames(&scene, [20, 20]) {
            assert!((2..15).all(|at| frame[(at, at)].0 == [100, 0, 9]), "{name}");
        }
    }
}

#[test]
fn a_render_scale_enlarges_the_smaller_picture() {
    for filter in [Filter::Nearest, Filter::Smooth] {
        let scene = Scene { filter, ..room() };
        let (small, large) = (frames(&scene, [81, 100]), scaled_frames(&scene, [203, 250], 0.4));
        for ((name, small), (_, large)) in small.into_iter().zip(large) {
            for (x, y, found) in large.enumerate_pixels() {
                let at = (UVec2::new(x, y).as_dvec2() + 0.5) * DVec2::new(81.0, 100.0)
                    / DVec2::new(203.0, 250.0);
                let at = if filter == Filter::Smooth { at - 0.5 } else { at.floor() };
                let at = at.clamp(DVec2::ZERO, DVec2::new(80.0, 99.0));
                let texel = |x: f64, y: f64| f64::from(small[(x as u32, y as u32)][2]);
                let mix = |a: f64, b: f64, at: f64| a + (b - a) * at.fract();
                let row = |y: f64| mix(texel(at.x, y), texel(at.x.ceil(), y), at.x);
                let wanted = mix(row(at.y), row(at.y.ceil()), at.y);
                let allowed = if filter == Filter::Smooth { 2.5 } else { 0.0 };
                assert!((f64::from(found[2]) - wanted).abs() <= allowed, "{name}: {x},{y}");
            }
        }
    }
}
