//! The particles' pictures. They are a few formulas, and so are drawn here and not stored.

use std::sync::Arc;

use glam::{UVec2, Vec2};
use image::{Rgba, RgbaImage};

use crate::render::layout::{CHIP, FADE_STEPS, FLAKE, PUFF, SPARK, STREAK, TRAIL, TRAIL_ANGLES};
use crate::scene::Texture;

const SIDE: u32 = 48;
const SHAPES: u32 = TRAIL + TRAIL_ANGLES;

/// A sprite sheet that has each shape in [`FADE_STEPS`] frames, from faint to whole.
pub(in crate::render) fn particle_sheet() -> Arc<Texture> {
    let grid = UVec2::new(SHAPES * FADE_STEPS, 1);
    let image = move || {
        RgbaImage::from_fn(SIDE * grid.x, SIDE, |x, y| {
            let (shape, step) = (x / SIDE / FADE_STEPS, x / SIDE % FADE_STEPS + 1);
            let at = (Vec2::new((x % SIDE) as f32, y as f32) + 0.5) / SIDE as f32 * 2.0 - 1.0;
            let ([red, green, blue], coverage) = texel(shape, at);
            let alpha = (255.0 * coverage.clamp(0.0, 1.0)) as u32 * step / FADE_STEPS;
            // An even alpha glows, and an odd one takes light.
            let alpha =
                if shape == SPARK || shape >= TRAIL || alpha == 0 { alpha & !1 } else { alpha | 1 };
            Rgba([red, green, blue, alpha as u8])
        })
    };
    Arc::new(Texture::painting(UVec2::splat(SIDE), grid, image).with_holes(None))
}

/// The colour and the coverage of a shape, in a square from -1 to 1.
fn texel(shape: u32, at: Vec2) -> ([u8; 3], f32) {
    let within = (1.0 - at.length_squared()).max(0.0);
    match shape {
        SPARK => ([255; 3], 1.1 * within.powi(3)),
        CHIP => {
            let sides =
                [Vec2::new(1.0, -0.6), Vec2::new(-1.1, -0.4), Vec2::new(0.2, -1.5), Vec2::Y];
            let outside = sides.iter().map(|side| side.dot(at)).fold(0.0, f32::max);
            let grey = if at.x + at.y < 0.0 { 130 } else { 70 };
            ([grey, grey - 6, grey - 14], 12.0 * (0.85 - outside).min(within))
        }
        PUFF => {
            let wave = |a: f32, b: f32| libm::sinf(a * at.x + 1.7 * libm::sinf(b * at.y));
            let lumps = 1.0 + 0.3 * wave(4.0, 3.0) + 0.15 * wave(-7.0, 8.0);
            let grey = (150.0 - 35.0 * at.y) as u8;
            ([grey; 3], 0.42 * within * within * lumps)
        }
        STREAK => {
            let is_middle = at.x > 0.0 && at.x < 2.0 / SIDE as f32;
            ([215, 225, 240], if is_middle { 0.45 * within * (1.0 + at.y) } else { 0.0 })
        }
        FLAKE => ([255; 3], 1.6 * within * within),
        trail => {
            let angle = std::f32::consts::PI * (trail - TRAIL) as f32 / TRAIL_ANGLES as f32;
            let aside = Vec2::from_angle(-angle).perp_dot(at) / 0.11;
            ([255; 3], 1.2 * within * (1.0 - aside * aside).max(0.0))
        }
    }
}
