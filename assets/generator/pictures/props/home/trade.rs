//! The shop's stall, and the cart that goes on expeditions.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};

use super::gear::{beam, bedroll, canvas, chest, hemp, lamp, oak, pole, sack, slab, spirit};
use crate::material::rgb;
use crate::noise::ramp;
use crate::props::statues::folds;
use crate::props::{in_ball, v};
use crate::shapes::{bulge, rounded_box, spun, stripes, turns, upright_ring};
use crate::solid::Model;
use crate::solid::paint::{Look, cloth, glowing, gold, iron, plain, rope, wood};

/// A counter of wares under a striped awning, with a great coin for its sign.
pub fn stall(model: &mut Model) {
    for x in [-0.35, 0.35] {
        beam(model, v(x, 0.0, 0.12), v(x, 0.6, 0.12), [0.012; 2]);
        beam(model, v(0.9 * x, 0.0, -0.14), v(0.9 * x, 0.72, -0.14), [0.012; 2]);
    }
    let width = |y: f32| 0.41 - 0.45 * (y - 0.6).max(0.0);
    let striped = canvas().then(move |cloth, spot| {
        let across = spot.point.x / width(spot.point.y);
        cloth.stained(rgb(236, 92, 60), ramp(0.095, 0.087, stripes(across, 4.0 / 11.0)))
    });
    model.field(&striped, v(0.0, 0.64, 0.02), v(0.42, 0.14, 0.18), move |point| {
        let (back, across) = ((0.17 - point.z) / 0.32, point.x / width(point.y));
        let scallop = bulge(stripes(across, 2.0 / 11.0), 1.0 / 11.0);
        let roof =
            (point.y - 0.6 - 0.15 * back * (0.5 + 0.5 * back) - 0.06 * scallop).abs() - 0.004;
        let roof = (0.7 * roof).max((point.z - 0.01).abs() - 0.16);
        let valance = ((point.z - 0.168 - 0.06 * scallop).abs() - 0.004)
            .max(point.y - 0.606)
            .max(0.57 - 0.35 * scallop - point.y);
        0.6 * roof.min(valance).max(point.x.abs() - width(point.y))
    });
    model.field(&cloth(rgb(70, 50, 62)), v(0.0, 0.36, -0.15), v(0.32, 0.36, 0.03), |point| {
        0.6 * ((point.z + 0.16 - 0.012 * folds(point.x, point.y, 22, 1)).abs() - 0.004)
            .max(point.x.abs() - 0.315)
            .max((point.y - 0.36).abs() - 0.35)
    });
    let struck = gold().then(|gold, spot| {
        let at = spot.point.xy() - Vec2::Y * 0.83;
        let sun = ramp(0.003, -0.003, at.length() - 0.058 + 0.055 * stripes(turns(at) * 10.0, 1.0));
        let proud = sun.max(ramp(0.066, 0.071, at.length()));
        gold.raised(0.004 * proud).shaded(1.3 + 1.2 * proud)
    });
    model.field(&struck.looking(Look::SelfLit), v(0.0, 0.83, -0.1), v(0.09, 0.09, 0.02), |point| {
        rounded_box(
            Vec2::new(point.xy().distance(Vec2::Y * 0.83), point.z + 0.1),
            (0.0, 0.0),
            (0.085, 0.012),
            0.006,
        )
    });
    for plank in 0..12 {
        let boards = wood(rgb(128, 94, 62) * (1.0 + 0.4 * in_ball(plank, 3).x), Vec3::Y, 0.3);
        model.block(
            &boards,
            v(0.057 * (plank as f32 - 5.5), 0.1, 0.12),
            v(0.0275, 0.1, 0.006),
            0.003,
        );
    }
    model.block(&oak(Vec3::X), v(0.0, 0.207, 0.07), v(0.375, 0.011, 0.085), 0.004);
    let runner = cloth(rgb(34, 112, 108)).then(|cloth, spot| {
        let hem = spot.point.y - 0.07 - 0.4 * spot.point.x.abs();
        cloth.tinted(rgb(236, 190, 96), ramp(0.006, 0.004, (hem - 0.016).abs()))
    });
    model.field(&runner, v(0.0, 0.15, 0.1), v(0.14, 0.09, 0.07), |point| {
        let draped = rounded_box(point.zy(), (0.1, 0.14), (0.06, 0.082), 0.006);
        0.8 * draped.max(point.x.abs() - 0.13).max(0.07 + 0.4 * point.x.abs() - point.y)
    });
    wares(model);
    lamp(model, v(0.0, 0.55, 0.06), 0.085);
    sack(model, v(-0.41, 0.0, 0.14), 0.15, rgb(178, 148, 104));
    chest(model, v(0.41, 0.0, 0.13), v(0.055, 0.05, 0.05), 0.4);
}

/// Adds fruit and coins on the counter, flasks on a shelf, and snares on hooks.
fn wares(model: &mut Model) {
    let basket = [(0.0, 0.0), (0.05, 0.0), (0.072, 0.045), (0.0, 0.04)];
    for (x, fruit) in [(-0.25, rgb(204, 44, 32)), (0.25, rgb(232, 164, 44))] {
        model.lathe(&rope(rgb(170, 128, 72), 0.01), v(x, 0.218, 0.08), &basket, 0.003);
        for index in 0..18 {
            let out = (index as f32 / 18.0).sqrt();
            let place = spun(v(0.0, 0.305 - 0.04 * out * out, 0.056 * out), 0.382 * index as f32);
            let skin = plain(fruit * (1.0 + 0.4 * in_ball(index, 2).x), 0.35);
            model.egg(&skin, v(x, 0.0, 0.08) + place, Vec3::splat(0.017));
        }
    }
    for (x, count) in [(-0.06, 4), (-0.01, 8), (0.04, 5), (0.085, 2)] {
        for level in 0..count {
            let centre = v(x + 0.004 * in_ball(level, 7).x, 0.226 + 0.008 * level as f32, 0.11);
            model.egg(&plain(rgb(255, 204, 84), 0.3), centre, v(0.021, 0.005, 0.021));
        }
    }
    model.block(&oak(Vec3::X), v(0.0, 0.325, -0.1), v(0.3, 0.007, 0.035), 0.003);
    let draughts = [
        rgb(226, 44, 44),
        rgb(70, 196, 96),
        rgb(240, 180, 50),
        rgb(60, 150, 236),
        rgb(176, 84, 226),
    ];
    for (index, colour) in (0..).zip(draughts) {
        let (foot, tall) =
            (v(0.062 * (index as f32 - 2.0), 0.332, -0.09), 0.022 + 0.009 * (index % 2) as f32);
        let glass = plain(colour, 0.15).looking(Look::SelfLit);
        model.egg(&glass, foot + Vec3::Y * tall, v(0.045 - tall, tall, 0.02));
        model.rod(&glass, foot + Vec3::Y * tall, foot + Vec3::Y * (2.0 * tall + 0.012), [0.007; 2]);
        model.egg(&oak(Vec3::Y), foot + Vec3::Y * (2.0 * tall + 0.02), Vec3::splat(0.007));
    }
    for (x, y) in [(-0.27, 0.44), (-0.17, 0.47), (0.24, 0.455)] {
        let centre = v(x, y, 0.1);
        model.rod(&hemp(), centre + Vec3::Y * 0.035, centre.with_y(0.6), [0.002; 2]);
        model.field(&hemp(), centre, Vec3::splat(0.045), move |point| {
            upright_ring(point - centre, Vec2::ZERO, 0.033, 0.006)
        });
        for spoke in 0..3 {
            let out = Vec2::from_angle(TAU * spoke as f32 / 6.0).extend(0.0) * 0.03;
            model.rod(&glowing(|_| spirit()), centre - out, centre + out, [0.002; 2]);
        }
    }
}

/// A covered wagon, packed for the road.
pub fn cart(model: &mut Model) {
    const TURN: f32 = 0.075;
    const MIDDLE: Vec3 = v(0.07, 0.0, -0.06);
    // In its own space the wagon faces -x.
    let own = |point: Vec3| spun(point - MIDDLE, -TURN);
    let placed = |x: f32, y: f32, z: f32| spun(v(x, y, z), TURN) + MIDDLE;
    let turn = Quat::from_rotation_y(TURN * TAU);
    for board in 0..3 {
        let blue = wood(rgb(58, 104, 134) * (0.85 + 0.15 * board as f32), Vec3::X, 0.35);
        slab(
            model,
            &blue,
            placed(0.0, 0.215 + 0.046 * board as f32, 0.0),
            v(0.29, 0.022, 0.145),
            turn,
        );
    }
    for x in [-0.28, -0.1, 0.08, 0.28] {
        beam(model, placed(x, 0.18, 0.15), placed(x, 0.345, 0.15), [0.009, 0.007]);
    }
    let beyond_tilt = |at: Vec3| {
        let slack = 0.012 * (PI * at.x / 0.135).sin().abs();
        let flare = 0.5 * at.x * at.x;
        Vec2::new(at.z, 0.85 * (at.y - 0.5).max(0.0)).length()
            - 0.155
            - flare * ramp(0.33, 0.6, at.y)
            + slack
    };
    let patched = canvas().then(move |cloth, spot| {
        let at = own(spot.point);
        let patch = rounded_box(at.xy(), (0.06, 0.52), (0.04, 0.035), 0.004);
        let stitch =
            ramp(0.006, 0.004, patch.abs()) * ramp(0.003, 0.002, stripes(at.x + at.y, 0.012));
        cloth.tinted(rgb(176, 110, 70), ramp(0.002, 0.0, patch)).shaded(1.0 - 0.8 * stitch)
    });
    let (centre, half) = (MIDDLE + Vec3::Y * 0.54, v(0.39, 0.23, 0.34));
    model.field(&patched, centre, half, move |point| {
        let at = own(point);
        let wrinkles = 0.004 * folds(at.x + 0.1 * at.y, at.y, 30, 6);
        let hem = 0.335 + 0.018 * (PI * at.x / 0.135).sin().abs();
        let ends = at.x.abs() - 0.26 - 0.15 * (at.y - 0.33);
        0.7 * ((beyond_tilt(at) - wrinkles).abs() - 0.005).max(ends).max(hem - at.y)
    });
    model.field(&plain(rgb(44, 32, 24), 1.0), centre, half, move |point| {
        let at = own(point);
        (beyond_tilt(at) + 0.01).max(at.x.abs() - 0.17).max(0.33 - at.y)
    });
    sack(model, placed(-0.23, 0.32, 0.05), 0.15, rgb(178, 148, 104));
    chest(model, placed(-0.22, 0.33, -0.07), v(0.05, 0.06, 0.05), TURN * TAU);
    bedroll(model, placed(-0.1, 0.365, 0.185), placed(0.1, 0.365, 0.185), 0.032, rgb(170, 62, 46));
    for z in [-0.18, 0.18] {
        wheel(model, placed(0.17, 0.16, z), 0.16, turn);
        wheel(model, placed(-0.18, 0.125, z), 0.125, turn);
        pole(model, placed(-0.25, 0.19, 0.6 * z), placed(-0.55, 0.012, 0.45 * z), 0.011);
    }
    pole(model, placed(-0.48, 0.055, -0.1), placed(-0.48, 0.055, 0.1), 0.008);
    model.curve(
        &iron(),
        [placed(-0.3, 0.7, 0.0), placed(-0.38, 0.76, 0.0), placed(-0.43, 0.7, 0.0)],
        [0.005; 2],
    );
    lamp(model, placed(-0.43, 0.7, 0.0), 0.12);
}

/// Adds a wheel with ten spokes and an iron tyre, whose axle is z before it is turned.
fn wheel(model: &mut Model, hub: Vec3, radius: f32, turn: Quat) {
    let own = move |point: Vec3| turn.inverse() * (point - hub);
    let ochre = wood(rgb(200, 146, 64), Vec3::Y, 0.15);
    for (paint, out, thick) in [(&ochre, radius - 0.016, 0.012), (&iron(), radius - 0.003, 0.004)] {
        model.field(paint, hub, Vec3::splat(radius + 0.005), move |point| {
            let at = own(point);
            rounded_box(Vec2::new(at.xy().length(), at.z), (out, 0.0), (thick, 0.012), 0.003)
        });
    }
    for spoke in 0..10 {
        let out = Vec2::from_angle(TAU * (spoke as f32 + 0.3) / 10.0).extend(0.0);
        model.rod(&ochre, hub, hub + turn * out * (radius - 0.016), [0.008, 0.006]);
    }
    model.rod(&ochre, hub, hub + turn * Vec3::Z * 0.008, [0.026, 0.022]);
    model.egg(&iron(), hub + turn * Vec3::Z * 0.028, Vec3::splat(0.012));
}
