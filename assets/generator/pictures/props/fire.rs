//! Props that burn or spark. `time` runs from 0 to 1 over each animation.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::statues::pedestal;
use super::{boulder, in_ball, v};
use crate::masonry::metal::Metal;
use crate::material::{Surface, rgb};
use crate::noise::{lumps, mix, ramp, random, rough, smooth};
use crate::picture::Sample;
use crate::shapes::{rounded_box, segment, spun, stripes, turned, turns};
use crate::solid::Model;
use crate::solid::paint::{Look, Paint, glowing, gold, iron, metal, plain, stone};
use crate::themes::ash::molten;
use crate::themes::storm::spark;

/// Fire is red and thin where it is coolest, at a heat of 0, and white and dense at 1.
fn burning(heat: f32) -> Sample {
    let colour = rgb(226, 60, 10)
        .lerp(rgb(255, 150, 32), ramp(0.1, 0.55, heat))
        .lerp(rgb(255, 240, 180), ramp(0.55, 1.15, heat));
    Sample {
        coverage: 0.62 * ramp(0.0, 0.22, heat) + 0.3 * ramp(0.2, 0.8, heat),
        ..Sample::glowing(colour)
    }
}

/// Tongues of fire, and the sparks above them.
pub fn blaze(local: Vec2, time: f32) -> Sample {
    let up = (local.y + 1.0) / 2.0;
    let rising = Vec2::new(local.x * 0.4, up * 0.62 - time);
    let across = local.x
        + 0.42 * up * smooth(rising, (3, 3), 62)
        + 0.13 * up.sqrt() * smooth(rising, (8, 6), 64);
    let tongues = rough(Vec2::new(across * 0.4, rising.y), (10, 3), 63);
    let heat =
        1.08 - 1.5 * up - (across / mix(0.66, 0.5, up)).powi(2) + mix(0.5, 1.3, up) * tongues;
    let ember = |index: i32| {
        let stray = in_ball(index, 65);
        let age = (time + index as f32 / 7.0).fract();
        let place = Vec2::new(
            stray.x * (0.4 + 0.5 * age) + 0.1 * (age * 9.0 + stray.y * 9.0).sin(),
            1.3 * age - 0.35,
        );
        ramp(0.028, 0.006, local.distance(place)) * (0.9 - 0.6 * age)
    };
    burning(
        heat.max(0.0) * ramp(0.0, 0.08, up) * ramp(1.0, 0.85, up) + (0..7).map(ember).sum::<f32>(),
    )
}

/// Adds the flame of a candle or a lamp, which stands on `wick`.
pub fn taper(model: &mut Model, wick: Vec3, size: f32, time: f32) {
    model.flame(
        wick + v(0.0, 0.42 * size, 0.004),
        Vec2::new(0.3, 0.55) * size,
        rgb(255, 170, 80),
        move |local| {
            let up = (local.y + 1.0) / 2.0 / (0.88 + 0.1 * (time * 2.0 * TAU).sin());
            let across = local.x - 0.35 * up * up * (TAU * (time - 0.6 * up)).sin();
            let width = 1.5 * up.sqrt() * (1.0 - up).max(0.0);
            burning(
                (1.25 - 0.5 * up)
                    * (1.0 - (across / width.max(1e-3)).powi(2))
                    * ramp(0.0, 0.25, up),
            )
        },
    );
}

/// A basket of coals on three legs.
pub fn brazier(model: &mut Model, time: f32) {
    let sooty = iron().then(|iron, spot| iron.shaded(mix(1.0, 0.4, ramp(0.28, 0.4, spot.point.y))));
    for leg in 0..3 {
        let at = |out: f32, y: f32| spun(v(0.0, y, out), leg as f32 / 3.0 + 0.5);
        model.curve(&sooty, [at(0.15, 0.012), at(0.15, 0.1), at(0.055, 0.16)], [0.01, 0.013]);
        model.curve(&sooty, [at(0.055, 0.16), at(0.02, 0.22), at(0.09, 0.29)], [0.013, 0.01]);
        model.curve(&sooty, [at(0.15, 0.012), at(0.2, 0.0), at(0.185, 0.045)], [0.011, 0.005]);
    }
    model.hoop(&sooty, Vec3::Y * 0.175, 0.055, 0.011);
    model.lathe(
        &sooty,
        Vec3::ZERO,
        &[(0.0, 0.22), (0.02, 0.26), (0.09, 0.28), (0.118, 0.31), (0.0, 0.31)],
        0.003,
    );
    for bar in 0..14 {
        let at = |out: f32, y: f32| spun(v(0.0, y, out), (bar as f32 + 0.5) / 14.0);
        model.curve(&sooty, [at(0.112, 0.3), at(0.15, 0.34), at(0.148, 0.4)], [0.007; 2]);
        model.curve(&sooty, [at(0.148, 0.4), at(0.148, 0.43), at(0.172, 0.455)], [0.007, 0.002]);
    }
    model.lathe(
        &sooty,
        Vec3::ZERO,
        &[(0.15, 0.382), (0.155, 0.382), (0.155, 0.398), (0.15, 0.398)],
        0.002,
    );
    let coals = glowing(|spot| {
        molten(
            0.45 + 0.55 * lumps(spot.point * 45.0) + 0.25 * lumps(spot.point * 130.0)
                - 0.5 * spot.normal.z * spot.normal.z,
        )
    });
    model.egg(&glowing(|_| molten(0.85)), Vec3::Y * 0.35, v(0.11, 0.045, 0.11));
    for index in 0..46 {
        let place = in_ball(index, 29).normalize() * v(0.108, 0.042, 0.108);
        boulder(model, &coals, Vec3::Y * 0.355 + place, Vec3::splat(0.028), index as u32);
    }
    model.flame(v(0.0, 0.62, 0.06), Vec2::new(0.2, 0.26), rgb(255, 130, 40) * 2.5, move |local| {
        blaze(local, time)
    });
}

pub fn candelabra(model: &mut Model, time: f32) {
    let brass = gold();
    let foot = [
        (0.0, 0.0),
        (0.1, 0.0),
        (0.1, 0.01),
        (0.075, 0.018),
        (0.068, 0.032),
        (0.03, 0.05),
        (0.014, 0.085),
        (0.0, 0.085),
    ];
    model.lathe(&brass, Vec3::ZERO, &foot, 0.002);
    model.upright(&brass, 0.02, [0.05, 0.57], |point| {
        let twist = 0.002 * ((turns(point.xz()) * 3.0 + point.y * 40.0) * TAU).cos();
        0.7 * rounded_box(turned(point), (0.0, 0.31), (0.01 + twist, 0.25), 0.0)
    });
    for height in [0.1, 0.25, 0.39] {
        model.egg(&brass, Vec3::Y * height, v(0.023, 0.016, 0.023));
        model.hoop(&brass, Vec3::Y * (height + 0.022), 0.012, 0.004);
        model.hoop(&brass, Vec3::Y * (height - 0.022), 0.012, 0.004);
    }
    for (index, (x, y, length)) in [
        (0.0, 0.56, 0.1),
        (-0.075, 0.53, 0.06),
        (0.075, 0.53, 0.085),
        (-0.145, 0.49, 0.08),
        (0.145, 0.49, 0.045),
    ]
    .into_iter()
    .enumerate()
    {
        let cup = v(x, y, 0.0);
        if index > 0 {
            let root = Vec3::Y * (y - 0.1);
            model.curve(&brass, [root, v(1.1 * x, y - 0.13, 0.0), cup], [0.0065, 0.005]);
            model.curve(
                &brass,
                [
                    v(0.62 * x, y - 0.094, 0.0),
                    v(0.75 * x, y - 0.04, 0.0),
                    v(0.38 * x, y - 0.06, 0.0),
                ],
                [0.004, 0.002],
            );
        }
        model.lathe(
            &brass,
            cup,
            &[(0.0, -0.012), (0.027, 0.002), (0.014, 0.002), (0.015, 0.016), (0.0, 0.016)],
            0.001,
        );
        let wax = Paint::new(move |spot| {
            Surface::new(
                0.0,
                rgb(170, 148, 116)
                    .lerp(rgb(255, 206, 136), ramp(y + length - 0.05, y + length, spot.point.y)),
            )
            .rough(0.5)
        });
        let wax = wax.looking(Look::SelfLit);
        model.field(
            &wax,
            cup + Vec3::Y * length / 2.0,
            v(0.02, length / 2.0 + 0.005, 0.02),
            move |point| {
                let drips = 0.003 * lumps(point * v(170.0, 22.0, 170.0)).max(0.0);
                0.8 * rounded_box(
                    turned(point - cup),
                    (0.0, length / 2.0),
                    (0.0105 + drips, length / 2.0),
                    0.003,
                )
            },
        );
        model.rod(
            &wax,
            cup + v(0.02, 0.0, 0.014),
            cup + v(0.02, -0.3 * length, 0.014),
            [0.004, 0.0015],
        );
        taper(model, cup + Vec3::Y * length, 0.062, time + 0.37 * index as f32);
    }
}

/// Returns the strokes of some forked bolts that leap from the origin, and the width of each.
fn bolts(time: f32) -> Vec<(Vec2, Vec2, f32)> {
    let chance = |index: i32, seed: u32| random(IVec2::new(index, (time * 64.0) as i32), seed);
    let mut strokes = Vec::new();
    for bolt in 0..5 {
        let heading = Vec2::from_angle(-0.7 + 4.5 * (bolt as f32 + chance(bolt, 25)) / 5.0);
        let mut trunk = heading * 0.22;
        let (steps, mut fork) = (7 + (5.0 * chance(bolt, 27)) as i32, trunk);
        for step in 0..steps {
            let stride = |seed, bias: f32| {
                Vec2::from_angle(2.4 * (chance(bolt * 16 + step, seed) - 0.5) + bias)
                    .rotate(heading)
                    * 0.075
            };
            let width = 0.014 * (1.1 - step as f32 / steps as f32);
            strokes.push((trunk, trunk + stride(26, 0.0), width));
            trunk += stride(26, 0.0);
            let next = if step < 3 { trunk } else { fork + 0.7 * stride(28, 0.8) };
            strokes.push((fork, next, 0.5 * width));
            fork = next;
        }
    }
    strokes
}

/// A lightning catcher, with arcs that leap from its globe.
pub fn coil(model: &mut Model, time: f32) {
    let copper = metal(Metal(rgb(196, 124, 84), rgb(84, 140, 128)));
    pedestal(model, &stone(rgb(122, 128, 140), 1.6, |_| -0.3), 0.115, 0.13, 0.09);
    model.upright(&copper, 0.05, [0.13, 0.46], |point| {
        0.8 * rounded_box(
            turned(point),
            (0.0, 0.3),
            (0.036 + 0.5 * stripes(point.y, 0.008), 0.16),
            0.0,
        )
    });
    for (height, radius) in
        [(0.145, 0.075), (0.165, 0.06), (0.44, 0.058), (0.465, 0.05), (0.49, 0.04)]
    {
        model.egg(&plain(rgb(150, 160, 168), 0.2), Vec3::Y * height, v(radius, 0.012, radius));
    }
    for height in [0.24, 0.36] {
        model.hoop(&copper, Vec3::Y * height, 0.085, 0.008);
    }
    for prong in 0..4 {
        let at = |out: f32, y: f32| spun(v(0.0, y, out), prong as f32 / 4.0 + 0.15);
        model.rod(&iron(), at(0.088, 0.13), at(0.08, 0.42), [0.007; 2]);
        model.curve(&iron(), [at(0.08, 0.42), at(0.03, 0.5), at(0.075, 0.55)], [0.007; 2]);
        model.curve(&copper, [at(0.075, 0.55), at(0.115, 0.62), at(0.05, 0.7)], [0.008, 0.002]);
    }
    let strokes = bolts(time);
    model.flame(v(0.0, 0.6, 0.03), Vec2::splat(0.26), spark() * 1.5, move |local| {
        let arcs = strokes.iter().map(|&(from, to, width)| {
            let distance = segment(local, from, to);
            ramp(width + 0.008, 0.0, distance) + 0.25 * ramp(5.0 * width + 0.01, 0.0, distance)
        });
        let veins =
            ramp(0.2, 0.0, rough(Vec2::new(turns(local), local.length() - time), (5, 2), 27).abs());
        let globe = ramp(0.25, 0.22, local.length())
            * (0.4 + 0.3 * veins + 0.8 * ramp(0.2, 0.03, local.length()));
        let charge = arcs.fold(globe.max(0.3 * ramp(0.42, 0.2, local.length())), f32::max);
        let colour = rgb(50, 120, 255)
            .lerp(spark(), ramp(0.1, 0.55, charge))
            .lerp(Vec3::ONE, ramp(0.55, 1.1, charge));
        Sample { coverage: (1.3 * charge).min(0.95), ..Sample::glowing(colour) }
    });
}
