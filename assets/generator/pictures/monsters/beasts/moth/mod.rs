//! The moth of the night sky, with a dark face, a pale ruff, plumes and a crescent.

pub mod duskmite;
pub mod moonmoth;

use glam::{Vec2, Vec3};

use super::coats::{light, luminous, shaded};
use super::{lens, sheet};
use crate::figure::paint::Paint;
use crate::figure::{Pen, scatter, v};
use crate::material::rgb;
use crate::monsters::Pose;
use crate::monsters::young::velvet;
use crate::shapes::stripes;

fn down() -> Paint {
    velvet(rgb(176, 164, 204), rgb(210, 204, 224), 22.0, 0.1)
}

fn moonlight(pose: Pose) -> Paint {
    light(rgb(255, 240, 176), pose)
}

/// Returns the distance to a crescent round the origin, whose horns point along x.
fn crescent(point: Vec2, radius: f32) -> f32 {
    (point.length() - radius).max(0.82 * radius - point.distance(Vec2::X * 0.42 * radius))
}

/// Returns the distance to the nearest of some four-pointed stars, which are `pitch` apart.
fn stars(point: Vec2, pitch: f32, size: f32) -> f32 {
    let shift = 0.5 * pitch * (point.y / pitch).round();
    let from = Vec2::new(stripes(point.x + shift, pitch), stripes(point.y, pitch));
    0.5 * (from.max_element() + 2.2 * from.min_element() - size)
}

/// Draws a feathered antenna, which grows along y.
fn plume(pen: &Pen, length: f32, pose: Pose) {
    let golds =
        shaded([rgb(190, 130, 150), rgb(244, 214, 150)], 0.2, move |at| 1.3 * at.y / length);
    let feather = pen.with(luminous(golds, 0.35, pose));
    feather.rod(Vec3::ZERO, Vec3::Y * 0.4 * length, [0.011, 0.008]);
    let circle = (Vec2::Y * 0.4 * length, 0.45 * length);
    sheet(&feather.at(Vec3::Y * 0.2 * length), circle, [0.008, -0.08 * length], move |at| {
        let barb = stripes(at.y - 0.8 * at.x.abs(), 0.15 * length);
        0.7 * (lens(at, 0.8 * length, 0.21 * length)
            + barb * (at.x.abs() / (0.15 * length)).min(1.0))
    });
}

/// Draws a collar of tufts round the y axis.
fn ruff(pen: &Pen, radius: f32, tuft: f32) {
    let fur = pen.with(down());
    for (spoke, chance) in fur.all_round(13).iter().zip(scatter(13, 2)) {
        let root = v(0.0, 0.15 * tuft * chance.y, radius);
        spoke.soft(0.01).ball(root, tuft);
        spoke.soft(0.012).spike(root, v(0.4 * chance.x, -1.5, 1.2) * tuft, 0.85 * tuft);
    }
}
