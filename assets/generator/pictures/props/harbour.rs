//! What lies about a quay.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};

use super::fire::taper;
use super::{rubble, v};
use crate::masonry::metal::Metal;
use crate::masonry::patterns::grain;
use crate::masonry::timber::planks;
use crate::material::{Surface, rgb};
use crate::noise::{lumps, ramp};
use crate::picture::Sample;
use crate::shapes::{
    blend, block, egg, polygon, rod, rounded_box, spun, stripes, turned, turns, upright_ring,
};
use crate::solid::Model;
use crate::solid::paint::{Paint, iron, metal, plain, rope, stone, wood};

pub fn barrel(model: &mut Model) {
    let girth = |y: f32| 0.185 - 0.7 * (y - 0.24).powi(2);
    let oak = Paint::new(|spot| {
        let place = if spot.normal.y > 0.8 { spot.point.zx() + 0.5 } else { spot.wrapped() };
        let staves =
            planks(place, 18, [rgb(112, 82, 54), rgb(144, 110, 74)]).streaked(place.into(), 0.4);
        Surface { height: 0.5 * staves.height, ..staves }.wet(ramp(0.14, 0.0, spot.point.y))
    });
    model.upright(&oak, 0.19, [0.0, 0.49], move |point| {
        let (profile, rim) = (turned(point), 0.003 * lumps(point.with_y(0.0) * 40.0));
        let hollow = rounded_box(profile, (0.0, 0.5), (0.128, 0.04), 0.002);
        (0.9 * (profile.x - girth(point.y))).max((point.y - 0.24).abs() - 0.24 + rim).max(-hollow)
    });
    for height in [0.03, 0.095, 0.16, 0.32, 0.385, 0.45] {
        model.upright(&iron(), 0.2, [height - 0.02, height + 0.02], move |point| {
            let rivet =
                Vec2::new(stripes(turns(point.xz()) + 0.2 * height, 0.125), point.y - height)
                    .length();
            let thickness = 0.003 + 0.004 * ramp(0.006, 0.002, rivet);
            0.8 * ((turned(point).x - girth(point.y)).abs() - thickness)
                .max((point.y - height).abs() - 0.012)
        });
    }
    model.egg(&plain(rgb(84, 62, 44), 0.9), v(0.05, 0.24, 0.176), v(0.017, 0.017, 0.01));
}

/// A street lamp of cast iron, with a flame behind smoked glass.
pub fn lantern(model: &mut Model) {
    let paint = metal(Metal(rgb(66, 86, 90), rgb(100, 70, 52)));
    let foot = [
        (0.0, 0.0),
        (0.07, 0.0),
        (0.07, 0.018),
        (0.05, 0.028),
        (0.04, 0.05),
        (0.036, 0.12),
        (0.044, 0.13),
        (0.026, 0.145),
        (0.018, 0.19),
        (0.0, 0.19),
    ];
    model.lathe(&paint, Vec3::ZERO, &foot, 0.002);
    model.upright(&paint, 0.025, [0.15, 0.54], |point| {
        0.8 * (rod(point, Vec3::Y * 0.17, Vec3::Y * 0.52, [0.019, 0.013])
            + 0.004 * stripes(turns(point.xz()) * 10.0, 1.0))
    });
    for height in [0.2, 0.44, 0.46] {
        model.hoop(&paint, Vec3::Y * height, 0.017, 0.006);
    }
    for side in 0..6 {
        let at =
            |step: i32, out: f32, y: f32| spun(v(0.0, y, out), ((side + step) as f32 + 0.5) / 6.0);
        model.curve(
            &paint,
            [at(0, 0.012, 0.47), at(0, 0.06, 0.49), at(0, 0.044, 0.545)],
            [0.004; 2],
        );
        model.rod(&paint, at(0, 0.046, 0.545), at(0, 0.078, 0.715), [0.004; 2]);
        model.rod(&paint, at(0, 0.046, 0.545), at(1, 0.046, 0.545), [0.005; 2]);
        model.rod(&paint, at(0, 0.08, 0.715), at(1, 0.08, 0.715), [0.006; 2]);
        model.rod(&paint, at(0, 0.08, 0.715), at(0, 0.092, 0.742), [0.005, 0.001]);
    }
    let roof = [
        (0.0, 0.718),
        (0.078, 0.718),
        (0.045, 0.745),
        (0.022, 0.775),
        (0.032, 0.785),
        (0.008, 0.8),
        (0.0, 0.835),
    ];
    model.lathe(&paint, Vec3::ZERO, &roof, 0.002);
    model.lathe(
        &paint,
        Vec3::ZERO,
        &[(0.0, 0.52), (0.044, 0.54), (0.012, 0.555), (0.01, 0.585), (0.0, 0.585)],
        0.002,
    );
    model.flame(v(0.0, 0.63, 0.002), Vec2::new(0.085, 0.088), rgb(255, 170, 80), |local| {
        let inside = ramp(0.02, -0.02, local.x.abs() - 0.72 - 0.19 * local.y);
        let clear = ramp(1.2, 0.0, local.length() + 0.4 * grain(local * 0.1, (24, 10), 1));
        Sample {
            coverage: inside * (0.62 + 0.3 * clear),
            ..Sample::glowing(rgb(190, 100, 34).lerp(rgb(255, 204, 116), clear))
        }
    });
    taper(model, Vec3::Y * 0.588, 0.1, 0.1);
}

/// An anchor that leans in a heap of sand, with its cable still bent on.
pub fn anchor(model: &mut Model) {
    let rusty = metal(Metal(rgb(92, 88, 88), rgb(136, 80, 48)));
    let leant = Quat::from_rotation_z(0.16);
    let fluke = [(0.168, 0.2), (0.228, 0.335), (0.238, 0.19), (0.2, 0.17)].map(Vec2::from);
    model.field(&rusty, Vec3::Y * 0.35, v(0.31, 0.36, 0.07), move |point| {
        let local = leant * point;
        let half = local.with_x(local.x.abs());
        let shank = block(local, Vec3::Y * 0.33, v(0.027 - 0.016 * local.y, 0.27, 0.018), 0.009);
        let arms = upright_ring(local, (0.0, 0.29), 0.21, 0.03 - 0.06 * half.x).max(local.y - 0.25);
        let palm =
            polygon(half.xy(), &fluke).max(0.8 * (half.z.abs() - 0.006 - 0.36 * (0.335 - half.y)));
        0.8 * (blend(shank, arms, 0.04).min(palm).min(upright_ring(
            local,
            (0.0, 0.635),
            0.048,
            0.01,
        )) + 0.002 * lumps(point * 60.0))
    });
    let stock = wood(rgb(128, 112, 92), Vec3::X, 0.4).then(move |wood, spot| {
        let band = stripes((leant * spot.point).x - 0.045, 0.09) < 0.009;
        if band { Metal::iron().at(spot.flat(), 0.002) } else { wood }
    });
    model.field(&stock, v(0.08, 0.51, 0.0), v(0.2, 0.07, 0.04), move |point| {
        let local = leant * point;
        block(local, Vec3::Y * 0.52, v(0.175, 0.026 - 0.05 * local.x.abs(), 0.028), 0.006)
    });
    let (cable, wound) = (rope(rgb(150, 128, 92), 0.016), |part: f32| {
        leant.inverse() * spun(v(0.0, 0.6 - 0.56 * part, 0.036 + 0.1 * part.powi(4)), 3.1 * part)
    });
    for step in 0..48 {
        model.rod(&cable, wound(step as f32 / 48.0), wound((step + 1) as f32 / 48.0), [0.009; 2]);
    }
    model.upright(&plain(rgb(184, 162, 126), 1.0), 0.27, [0.0, 0.09], |point| {
        (egg(point, Vec3::Y * -0.02, v(0.25, 0.085, 0.2)) + 0.006 * lumps(point * 22.0))
            .max(-point.y)
    });
    rubble(model, &stone(rgb(132, 124, 114), 2.0, |_| 0.2), 16, 0.25, 0.045);
}
