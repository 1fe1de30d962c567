//! Carved letters, with light in them.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2, Vec3};

use super::patterns::grain;
use crate::material::Surface;
use crate::noise::{ramp, random};
use crate::shapes::{segment, turns};

/// Returns the distance to the nearest stroke of a ring of invented letters round the origin.
pub fn rune_ring(point: Vec2, radius: f32, letters: i32, seed: u32) -> f32 {
    let around = (turns(point) + 0.5) * letters as f32;
    let (letter, half) = (around.floor() as i32, radius * 2.1 / letters as f32);
    let within =
        Vec2::new((around.fract() - 0.5) * TAU * radius / letters as f32, point.length() - radius);
    let pick = |index: i32, count: f32| (random(IVec2::new(letter, index), seed) * count).floor();
    let twig = |index: i32| {
        let root = Vec2::Y * (pick(index, 3.0) - 1.0) * 0.5;
        let reach = Vec2::new(1.2 * pick(index + 3, 2.0) - 0.6, pick(index + 6, 2.0) - 0.5);
        segment(within, root * half, (root + reach) * half)
    };
    (0..3).map(twig).fold(segment(within, Vec2::Y * -half, Vec2::Y * half), f32::min)
}

/// Cuts a groove into a surface, with an uneven light in the bottom of it.
pub fn inlaid(surface: Surface, point: Vec2, distance: f32, light: Vec3) -> Surface {
    if distance > 0.04 {
        return surface;
    }
    let life = (0.7 + 0.8 * grain(point, (6, 6), 75)).clamp(0.3, 1.0);
    let groove = ramp(0.0085, 0.004, distance);
    let cut = surface.raised(-0.006 * groove).shaded(1.0 - 0.75 * groove);
    let lit =
        Surface { colour: cut.colour + light * 0.09 * life * ramp(0.035, 0.0, distance), ..cut };
    if distance < 0.0036 {
        lit.glowing(light.lerp(Vec3::ONE, 0.3 * life * ramp(0.003, 0.0, distance)) * life)
    } else {
        lit
    }
}
