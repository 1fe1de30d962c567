//! Columns, whole and broken.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};

use super::plants::{creeper, grass};
use super::{chipped, rubble, v};
use crate::material::rgb;
use crate::noise::{lumps, ramp};
use crate::shapes::{block, bulge, rounded_box, spun, stripes, turned, turns};
use crate::solid::Model;
use crate::solid::paint::{Paint, stone};

fn marble() -> Paint {
    stone(rgb(172, 164, 146), 2.6, |height| 0.55 * ramp(0.25, 0.0, height))
}

/// A fluted shaft of drums, about 0.06 in radius.
fn shaft(point: Vec3) -> f32 {
    let radius = 0.062 - 0.014 * point.y * point.y;
    let out = point.xz().length() - radius;
    if out > 0.01 {
        return out;
    }
    let flute =
        bulge(stripes(turns(point.xz()) * 20.0, 1.0), 0.42) * 0.013 * ramp(0.105, 0.12, point.y);
    let from_joint = stripes(point.y - 0.1, 0.148);
    let joint = 0.003 * ramp(0.0025, 0.0, from_joint);
    let worn = chipped(point, 34.0) * (1.0 + 1.6 * ramp(0.025, 0.0, from_joint));
    0.7 * (out + flute.max(worn) + joint)
}

/// A square plinth under two rolls.
fn base(point: Vec3) -> f32 {
    let profile = turned(point);
    let roll = |radius: f32, height: f32, half: f32| {
        rounded_box(profile, (0.0, height), (radius, half), half)
    };
    block(spun(point, 0.05), Vec3::Y * 0.015, v(0.092, 0.027, 0.092), 0.002)
        .min(roll(0.089, 0.055, 0.013))
        .min(roll(0.072, 0.074, 0.012))
        .min(roll(0.077, 0.089, 0.008))
        .min(roll(0.068, 0.1, 0.004))
        + 1.4 * chipped(point, 30.0)
}

/// A bell of leaves, with a scroll under each corner of its slab.
fn capital(point: Vec3) -> f32 {
    let (profile, around) = (turned(point), turns(point.xz()));
    let bell =
        rounded_box(profile, (0.0, 0.905), (0.05 + 0.02 * ramp(0.88, 0.96, point.y), 0.055), 0.002);
    let leaves = |foot: f32, shift: f32, out: f32| {
        let (across, up) = (stripes(around * 10.0 + shift, 1.0), (point.y - foot) / 0.042);
        let veins = 0.0012 * ((across * 5.0 - up) * TAU).cos();
        let curl = out + 0.017 * up.clamp(0.0, 1.0).powi(3) - 0.012 * across + veins;
        (0.6 * (profile.x - curl))
            .max(0.03 * (up - 1.0 + 2.6 * across * across))
            .max(0.85 - point.y)
    };
    let square = spun(point, 0.05);
    let corner = spun(square.abs(), 0.125);
    let from_eye = Vec2::new(corner.x - 0.084, point.y - 0.945);
    let groove = 0.004 * stripes(from_eye.length() / 0.008 + turns(from_eye), 1.0);
    let scroll = (from_eye.length() - 0.019).max(corner.z.abs() - 0.012 + groove);
    let slab = block(square, Vec3::Y * 0.972, v(0.076, 0.009, 0.076), 0.002).min(block(
        square,
        Vec3::Y * 0.988,
        v(0.084, 0.009, 0.084),
        0.002,
    ));
    bell.min(leaves(0.852, 0.0, 0.06))
        .min(leaves(0.884, 0.5, 0.059))
        .min(scroll)
        .min(slab)
        .min(rounded_box(profile, (0.0, 0.848), (0.06, 0.005), 0.005))
        + chipped(point, 34.0)
}

pub fn column(model: &mut Model) {
    model.upright(&marble(), 0.13, [0.0, 0.11], base);
    model.upright(&marble(), 0.065, [0.1, 0.85], |point| {
        shaft(point).max((point.y - 0.475).abs() - 0.375)
    });
    model.upright(&marble(), 0.12, [0.84, 1.0], capital);
    creeper(model, 0.063, 0.42, 0.012);
}

/// The stump of a column, with one of its drums lying beside it.
pub fn broken_column(model: &mut Model) {
    const SCALE: f32 = 1.9;
    let fracture = |point: Vec3| 0.02 * lumps(point * 24.0) + 0.007 * lumps(point * 70.0);
    model.upright(&marble(), 0.25, [0.0, 0.21], |point| SCALE * base(point / SCALE));
    model.upright(&marble(), 0.125, [0.19, 0.99], move |point| {
        let broken = point.y - 0.83 + 0.75 * point.x + 0.9 * point.z + fracture(point);
        (SCALE * shaft(point / SCALE)).max(0.45 * broken).max(0.19 - point.y)
    });
    let (centre, fallen) =
        (v(0.29, 0.1, 0.2), Quat::from_rotation_x(1.45) * Quat::from_rotation_y(0.95));
    model.field(&marble(), centre, Vec3::splat(0.19), move |point| {
        let local = fallen * (point - centre);
        let socket = block(local.abs(), Vec3::Y * 0.11, v(0.018, 0.04, 0.018), 0.002);
        (SCALE * shaft(local / SCALE + Vec3::Y * 0.47))
            .max(0.7 * (local.y.abs() - 0.11 + 0.4 * fracture(point)))
            .max(-socket)
    });
    rubble(model, &marble(), 30, 0.42, 0.055);
    creeper(model, 0.12, 0.7, 0.022);
    grass(model, 0.44, 0.055, rgb(88, 108, 50));
}
