//! Things that stand in rooms, as distance fields.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::material::rgb;
use crate::noise::{ramp, rough};
use crate::solid::Solid;

/// A point's distance from the upright axis, and its height: the plane of a lathe.
fn turned(point: Vec3) -> Vec2 {
    Vec2::new(point.xz().length(), point.y)
}

fn rounded_box(point: Vec2, centre: Vec2, half: Vec2, radius: f32) -> f32 {
    let beyond = (point - centre).abs() - half + radius;
    beyond.max(Vec2::ZERO).length() + beyond.max_element().min(0.0) - radius
}

/// The union of two shapes, with a fillet of about `width` where they meet.
fn blend(a: f32, b: f32, width: f32) -> f32 {
    a.min(b) - (width - (a - b).abs()).max(0.0).powi(2) / (4.0 * width)
}

/// A glazed urn with gilt handles, on a stone plinth.
pub fn urn(point: Vec3) -> Solid {
    let profile = turned(point);
    let around = point.x.atan2(point.z) / std::f32::consts::TAU;
    let mottle = rough(Vec2::new(around, point.y), (12, 12), 50);

    let step = |height: f32, radius: f32| {
        rounded_box(profile, Vec2::Y * height, Vec2::new(radius, 0.026), 0.01)
    };
    let plinth = Solid {
        distance: step(0.026, 0.2).min(step(0.074, 0.16)) + 0.002 * mottle,
        colour: rgb(150, 144, 132) * (1.0 + 0.4 * mottle),
        gloss: 0.0,
    };

    let belly = blend(
        profile.distance(Vec2::Y * 0.38) - 0.165,
        profile.distance(Vec2::Y * 0.24) - 0.075,
        0.12,
    );
    let neck = rounded_box(profile, Vec2::Y * 0.38, Vec2::new(0.052, 0.27), 0.01);
    let foot = rounded_box(profile, Vec2::Y * 0.112, Vec2::new(0.095, 0.014), 0.012);
    let flutes = 0.003
        * (around * 20.0 * std::f32::consts::TAU).cos()
        * ramp(0.34, 0.3, point.y)
        * ramp(0.15, 0.2, point.y);
    let zigzag = ((around * 14.0).rem_euclid(1.0) - 0.5).abs() * 0.08 + 0.385;
    let in_band = (0.37..0.44).contains(&point.y);
    let colour = match (in_band, (point.y - zigzag).abs() < 0.008) {
        (true, true) => rgb(130, 52, 36),
        (true, false) => rgb(232, 216, 176),
        (false, _) => rgb(22, 112, 124).lerp(rgb(60, 160, 150), 0.4 + mottle),
    };
    let body = Solid {
        distance: blend(blend(belly, neck, 0.05), foot, 0.04) + flutes,
        colour,
        gloss: 0.7,
    };

    let hoop = |radius: f32, height: f32, thickness: f32| {
        profile.distance(Vec2::new(radius, height)) - thickness
    };
    let from_handle = Vec2::new(point.x.abs() - 0.125, point.y - 0.545).length() - 0.066;
    let handles = Vec2::new(from_handle, point.z).length() - 0.012;
    let gilt = Solid {
        distance: handles
            .min(hoop(0.066, 0.65, 0.016))
            .min(hoop(0.165, 0.366, 0.007))
            .min(hoop(0.152, 0.444, 0.007)),
        colour: rgb(224, 170, 66),
        gloss: 1.0,
    };
    plinth.or(body).or(gilt)
}
