//! How lights flicker and move. It is only for show, so the game's own state has no part in it.

use glam::Vec2;

use super::unit_colour;
use crate::level::{self, Motion};
use crate::scene::Light;

const HEIGHT: f32 = 0.6;
/// Keeps the light a quarter of a tile from any wall.
const ORBIT_RADIUS: f32 = 0.24;

pub(super) fn at_time(light: &level::Light, seconds: f64) -> Light {
    // Neighbours get unrelated phases, so that a row of torches does not pulse as one.
    let phase = f64::from(light.cell.x * 7 + light.cell.y * 13);
    let wave = |radians_a_second: f64, offset: f64| {
        libm::sin(seconds * radians_a_second + phase + offset) as f32
    };
    let (offset, strength) = match light.motion {
        Motion::Steady => (Vec2::ZERO, 1.0),
        Motion::Flicker => (
            Vec2::new(wave(9.1, 1.0), wave(7.3, 2.0)) * 0.02,
            0.9 + 0.05 * wave(5.0, 0.0) + 0.03 * wave(13.7, 3.0) + 0.02 * wave(29.3, 4.0),
        ),
        Motion::Orbit => {
            (Vec2::new(wave(1.5, 0.0), wave(1.5, std::f64::consts::FRAC_PI_2)) * ORBIT_RADIUS, 1.0)
        }
    };
    Light {
        position: light.cell.as_vec2() + 0.5 + offset,
        height: HEIGHT,
        radius: light.radius,
        colour: unit_colour(light.colour) * strength,
    }
}
