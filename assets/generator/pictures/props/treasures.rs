//! Precious things: the urn, the key and crystals.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::statues::pedestal;
use super::{in_ball, rubble, v};
use crate::masonry::patterns::{cracks, crazing, facets, grain, jostled};
use crate::material::{Surface, rgb};
use crate::noise::{lumps, ramp};
use crate::picture::Sample;
use crate::shapes::{
    blend, block, crystal, rod, rounded_box, spun, stripes, turned, turns, upright_ring,
};
use crate::solid::Model;
use crate::solid::paint::{Look, Paint, gold, plain, stone};
use crate::themes::ash::molten;

/// A glazed urn with gilt handles, on a stone plinth.
pub fn urn(model: &mut Model) {
    pedestal(model, &stone(rgb(150, 144, 132), 1.6, |_| 0.15), 0.145, 0.1, 0.08);
    let glaze = Paint::new(|spot| {
        let (place, y) = (spot.wrapped(), spot.point.y);
        let wave = Vec2::new((place.x * 16.0).fract() - 0.5, (y - 0.405) * 16.0);
        let scroll = stripes(wave.length() * 5.0 + turns(wave), 1.0) < 0.22 && wave.length() < 0.46;
        let runs = grain(place, (24, 4), 50);
        let colour = match ((0.37..0.44).contains(&y), scroll) {
            (true, true) => rgb(104, 48, 36),
            (true, false) => rgb(200, 184, 148),
            (false, _) => rgb(22, 72, 84).lerp(rgb(62, 128, 122), 0.4 + runs),
        };
        let bare = ramp(0.5, 0.54, grain(place, (12, 12), 53));
        (Surface::new(0.0, colour)
            .rough(0.15)
            .shaded(1.0 - 0.35 * ramp(0.05, 0.0, crazing(place, (44, 44), 51))))
        .cracked(cracks(place, 0.5, 52))
        .covered(Surface::new(-0.001, rgb(150, 112, 84)), bare)
    });
    model.upright(&glaze, 0.18, [0.09, 0.66], |point| {
        let profile = turned(point);
        let belly = blend(
            profile.distance(Vec2::Y * 0.38) - 0.165,
            profile.distance(Vec2::Y * 0.24) - 0.075,
            0.12,
        );
        let neck = rounded_box(profile, (0.0, 0.38), (0.052, 0.27), 0.01);
        let foot = rounded_box(profile, (0.0, 0.112), (0.095, 0.014), 0.012);
        let flutes = 0.003
            * (turns(point.xz()) * 24.0 * TAU).cos()
            * ramp(0.35, 0.32, point.y)
            * ramp(0.15, 0.2, point.y);
        (blend(blend(belly, neck, 0.05), foot, 0.04) + flutes).max(-rod(
            point,
            Vec3::Y * 0.5,
            Vec3::Y,
            [0.045; 2],
        ))
    });
    for (radius, height, thickness) in
        [(0.062, 0.65, 0.013), (0.165, 0.366, 0.005), (0.153, 0.444, 0.005), (0.054, 0.58, 0.005)]
    {
        model.hoop(&gold(), Vec3::Y * height, radius, thickness);
    }
    for side in [-1.0, 1.0] {
        let at = |x: f32, y: f32| v(x * side, y, 0.0);
        model.curve(&gold(), [at(0.13, 0.47), at(0.21, 0.57), at(0.16, 0.625)], [0.011, 0.009]);
        model.curve(&gold(), [at(0.16, 0.625), at(0.11, 0.66), at(0.055, 0.6)], [0.009, 0.007]);
    }
}

/// A key that turns and bobs above a ring of light.
pub fn key(model: &mut Model, time: f32) {
    let posed =
        move |point: Vec3| spun(point - Vec3::Y * 0.015 * (time * TAU).sin(), time / 2.0 + 0.03);
    model.upright(
        &gold().then(|gold, _| gold.shaded(1.35)).looking(Look::SelfLit),
        0.12,
        [0.18, 0.68],
        move |point| {
            let local = posed(point);
            let half = local.with_x(local.x.abs());
            let bow = upright_ring(local, (0.0, 0.55), 0.056, 0.013)
                .min(upright_ring(half, (0.074, 0.525), 0.024, 0.007))
                .min(upright_ring(local, (0.0, 0.63), 0.02, 0.007));
            let collars = Vec2::new(local.xz().length() - 0.014, (local.y - 0.455).abs() - 0.012)
                .length()
                - 0.008;
            let shaft = rod(local, (0.0, 0.49, 0.0), (0.0, 0.22, 0.0), [0.014, 0.012]);
            let teeth = block(half, (0.03, 0.245, 0.0), (0.034, 0.011, 0.008), 0.003).min(block(
                half,
                (0.02, 0.285, 0.0),
                (0.028, 0.01, 0.008),
                0.003,
            ));
            bow.min(collars).min(shaft).min(teeth)
        },
    );
    model.upright(
        &plain(rgb(60, 240, 170), 0.1).looking(Look::SelfLit),
        0.05,
        [0.48, 0.62],
        move |point| (posed(point) - Vec3::Y * 0.55).abs().element_sum() * 0.577 - 0.024,
    );
    model.flame(Vec3::Y * 0.012, Vec2::new(0.17, 0.03), Vec3::ZERO, |local| Sample {
        coverage: 0.8 * ramp(0.22, 0.0, (local.length() - 0.76).abs()),
        ..Sample::glowing(rgb(255, 220, 120))
    });
}

/// Adds a spray of six-sided crystals, the tallest of which is `height` tall.
fn cluster(model: &mut Model, paint: &Paint, height: f32, seed: u32) {
    for index in 0..17 {
        let (stray, size) = (in_ball(index, seed), 0.86_f32.powi(index));
        let out = spun(Vec3::X, index as f32 * 0.382 + 0.1) * (1.0 - size).sqrt();
        let (foot, radius) = (out * 0.13, 0.012 + 0.05 * size);
        let axis = (Vec3::Y + out * 0.55 + stray * 0.12)
            * height
            * (0.14 + 0.86 * size)
            * (1.0 - 0.25 * out.z.max(0.0));
        model.field(paint, foot + axis / 2.0, axis.abs() / 2.0 + 1.3 * radius, move |point| {
            crystal(spun(point - foot, stray.x), spun(axis, stray.x), radius).max(-point.y)
        });
    }
}

pub fn crystals(model: &mut Model) {
    let amethyst = Paint::new(|spot| {
        // Each face bends the view into the crystal its own way.
        let inside = spot.point.xy() + 0.12 * spot.normal.xz();
        let flaws = ramp(0.1, 0.0, crazing(jostled(inside, 20, 0.004, 7), (16, 9), 8))
            * ramp(-0.2, 0.5, grain(inside, (12, 8), 9));
        let clarity = 1.3 * spot.point.y
            + 0.45 * grain(inside, (14, 5), 10)
            + 0.5 * flaws
            + 0.3 * spot.normal.y
            - 0.25 * spot.normal.z;
        let colour = rgb(52, 18, 108)
            .lerp(rgb(150, 76, 230), ramp(-0.1, 0.6, clarity))
            .lerp(rgb(236, 200, 255), ramp(0.55, 1.2, clarity));
        Surface::new(0.0003 * lumps(spot.point * v(10.0, 160.0, 10.0)), colour).rough(0.1)
    });
    cluster(model, &amethyst.looking(Look::SelfLit), 0.56, 11);
    rubble(model, &stone(rgb(96, 90, 108), 2.0, |_| -0.4), 30, 0.23, 0.055);
}

/// Black glass, with fire still in its cracks.
pub fn obsidian(model: &mut Model) {
    let glass = Paint::new(|spot| {
        let place = jostled(spot.flat(), 16, 0.006, 29);
        let heat = 0.95 - 22.0 * crazing(place, (13, 7), 30) - 2.3 * spot.point.y
            + 0.5 * grain(place, (9, 9), 33);
        let shells = facets(place, (16, 10), 34);
        let glass = Surface::new(0.012 * shells * shells, rgb(40, 36, 46))
            .rough(0.08)
            .tinted(molten(0.0), 0.3 * ramp(-1.2, 0.0, heat));
        if heat > 0.0 { glass.glowing(molten(heat)) } else { glass }
    });
    cluster(model, &glass, 0.66, 12);
    rubble(model, &stone(rgb(84, 80, 82), 2.0, |_| -0.4), 30, 0.24, 0.055);
}
