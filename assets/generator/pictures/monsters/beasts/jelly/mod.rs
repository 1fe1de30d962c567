//! Jellyfish that swim in the air. Each has a loop on top to hang it by, and pearls below.

pub mod driftbell;
pub mod tidelamp;

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::figure::{Pen, spread, v};
use crate::monsters::Pose;
use crate::shapes::{segment, turned, turns};

/// Draws a skirt that hangs from a ring round the y axis, and flares to a hem with `folds` waves.
fn frill(pen: &Pen, [top, hem]: [f32; 2], drop: f32, folds: f32) {
    pen.shape(Vec3::NEG_Y * 0.5 * drop, hem.max(top).hypot(drop) + 0.04, move |point| {
        let (at, wave) = (turned(point), (TAU * folds * turns(point.xz())).cos());
        let edge = Vec2::new(hem + 0.012 * wave, -drop * (1.0 + 0.22 * wave));
        0.75 * (segment(at, Vec2::X * top, edge) - 0.014)
    });
}

/// Returns the course of a tentacle that hangs from `out` along z. A wave runs down it as the
/// creature swims, and it curls up to wind up, flies out to strike, and lies flat on the corpse.
fn trailing(pose: Pose, out: f32, length: f32, late: f32) -> Vec<Vec3> {
    let [splay, drop, curl] = pose.pick([
        [0.1 - 0.09 * pose.sway(0.2), 1.0, 0.0],
        [0.55, 0.95, 0.65],
        [0.42, 0.85, 0.0],
        [0.3, 0.9, 0.3],
        [0.25, 0.95, 0.1],
        [0.45, 0.6, 0.1],
        [0.62, 0.06, 0.0],
    ]);
    let point = |share: f32| {
        let (sin, cos) = (TAU * (pose.time() - 1.1 * share + late)).sin_cos();
        let down = drop * share - curl * share.powi(3);
        v(0.08 * share * cos, -down, splay * share + 0.08 * share * sin) * length + Vec3::Z * out
    };
    spread(6, 0.0, 1.0).map(point).collect()
}
