//! A mast, rigging and chain.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::statues::folds;
use super::{in_ball, v};
use crate::material::rgb;
use crate::noise::{lumps, mix, ramp, smooth};
use crate::shapes::{spun, stripes, upright_ring};
use crate::solid::paint::{Paint, cloth, iron, rope, wood};
use crate::solid::{Model, bezier};

fn spar(axis: Vec3) -> Paint {
    wood(rgb(116, 88, 62), axis, 0.15)
}

/// Adds a rope that hangs between two points, `sag` below the straight line at its middle.
fn cord(model: &mut Model, paint: &Paint, [from, to]: [Vec3; 2], sag: f32, radius: f32) {
    model.curve(paint, [from, from.midpoint(to) - Vec3::Y * 2.0 * sag, to], [radius; 2]);
}

/// Adds ropes that fan down from `tops` to `feet`, with `rungs` lighter ones tied across them.
fn shrouds(model: &mut Model, [tops, feet]: [[Vec3; 2]; 2], count: i32, rungs: i32, radius: f32) {
    let (tarred, hemp) =
        (rope(rgb(92, 74, 56), 2.6 * radius), rope(rgb(144, 122, 88), 2.0 * radius));
    let line = |index: i32| {
        let [top, foot] = [tops, feet].map(|[a, b]| a.lerp(b, index as f32 / (count - 1) as f32));
        [foot, top.midpoint(foot) - Vec3::Y * 0.02, top]
    };
    for index in 0..count {
        model.curve(&tarred, line(index), [radius; 2]);
        for rung in 1..=rungs {
            let knot = |index: i32| {
                bezier(
                    line(index),
                    (rung as f32 + 0.1 * in_ball(index, rung as u32).x) / (rungs + 2) as f32,
                )
            };
            model.egg(&hemp, knot(index), Vec3::splat(1.35 * radius));
            if index > 0 {
                let (ends, luck) =
                    ([knot(index - 1), knot(index)], in_ball(index, 50 + rung as u32));
                // A few rungs have parted, and hang by one end.
                let loose = ends[0] + v(0.15, -0.8, 0.1) * ends[0].distance(ends[1]);
                let sag = ends[0].distance(ends[1]) * (0.09 + 0.07 * luck.y);
                cord(
                    model,
                    &hemp,
                    [ends[0], if luck.x > 0.72 { loose } else { ends[1] }],
                    sag,
                    0.6 * radius,
                );
            }
        }
    }
}

/// Adds a yard of this half length, with its sail furled beneath it.
fn yard(model: &mut Model, height: f32, half: f32, tilt: f32) {
    let (canvas, hemp) = (cloth(rgb(200, 188, 160)), rope(rgb(110, 90, 66), 0.004));
    let at = move |along: f32| v(along, height + tilt * along, 0.024);
    for side in [-1.0, 1.0] {
        model.rod(&spar(Vec3::X), at(0.0), at(side * half), [0.004 + 0.013 * half, 0.0035]);
        cord(
            model,
            &hemp,
            [at(side * half * 0.94), Vec3::Y * (height + 0.04 + 0.36 * half)],
            0.004,
            0.0011,
        );
        cord(model, &hemp, [at(side * half * 0.92), at(0.0) - Vec3::Y * 0.02], 0.028, 0.001);
        model.egg(&spar(Vec3::Y), at(side * half * 0.96) - Vec3::Y * 0.011, v(0.004, 0.007, 0.004));
    }
    let bay = half / 3.5;
    let tied = canvas.then(move |canvas, spot| {
        canvas.tinted(rgb(70, 56, 42), ramp(0.0024, 0.0014, stripes(spot.point.x - bay / 2.0, bay)))
    });
    model.field(&tied, at(0.0), v(half, 0.06 + half * tilt.abs(), 0.04), move |point| {
        let slack = (stripes(point.x - bay / 2.0, bay) * 2.0 / bay * std::f32::consts::FRAC_PI_2)
            .sin()
            .sqrt();
        let size = (0.005 + 0.028 * half)
            * ramp(half, 0.55 * half, point.x.abs()).sqrt()
            * mix(0.55, 1.0 + 0.3 * lumps(point.with_y(height) * 17.0), slack);
        let local = (point - at(point.x)).yz() + Vec2::new(1.2 * size, -0.005);
        let creases = 0.3 * size * folds(local.x / size.max(1e-3) * 0.1, point.x * 3.0, 12, 20);
        0.55 * ((local * Vec2::new(0.7, 1.0)).length() - size + creases)
            .max(point.x.abs() - 0.92 * half)
    });
}

pub fn mast(model: &mut Model) {
    let (timber, hemp) = (spar(Vec3::Y), rope(rgb(126, 104, 76), 0.004));
    model.rod(&timber, Vec3::ZERO, Vec3::Y * 0.58, [0.018, 0.012]);
    model.rod(&timber, v(0.0, 0.5, 0.012), v(0.0, 0.985, 0.008), [0.01, 0.0035]);
    model.egg(&iron(), v(0.0, 0.988, 0.008), v(0.007, 0.004, 0.007));
    for height in (0..8).map(|index| 0.045 + 0.06 * index as f32) {
        for turn in [-1.0, 0.0, 1.0] {
            model.hoop(&hemp, Vec3::Y * (height + 0.0035 * turn), 0.0175 - 0.01 * height, 0.002);
        }
    }
    model.lathe(
        &timber,
        Vec3::ZERO,
        &[(0.0, 0.0), (0.034, 0.0), (0.03, 0.014), (0.0, 0.03)],
        0.001,
    );
    for (height, half) in [(0.515, 0.062), (0.78, 0.034)] {
        model.block(&spar(Vec3::X), Vec3::Y * height, v(half, 0.004, 0.04), 0.001);
        for side in [-1.0, 1.0] {
            model.rod(
                &timber,
                v(0.9 * half * side, height, 0.02),
                Vec3::Y * (height - 0.8 * half),
                [0.002; 2],
            );
        }
    }
    for post in 0..7 {
        let foot = v(0.02 * (post - 3) as f32, 0.515, 0.038);
        model.rod(&timber, foot, foot + Vec3::Y * 0.026, [0.0016; 2]);
    }
    model.block(&spar(Vec3::X), v(0.0, 0.542, 0.038), v(0.064, 0.0022, 0.003), 0.001);
    for (height, half, tilt) in [(0.44, 0.37, 0.035), (0.69, 0.27, -0.03), (0.865, 0.16, 0.02)] {
        yard(model, height, half, tilt);
    }
    for side in [-1.0, 1.0] {
        let at = |x: f32, y: f32| v(x * side, y, -0.02);
        shrouds(
            model,
            [[at(0.012, 0.5), at(0.03, 0.5)], [at(0.12, 0.0), at(0.24, 0.0)]],
            4,
            18,
            0.0018,
        );
        shrouds(
            model,
            [[at(0.006, 0.775), at(0.014, 0.775)], [at(0.028, 0.52), at(0.06, 0.52)]],
            3,
            10,
            0.0014,
        );
        cord(model, &hemp, [at(0.0, 0.95), at(0.44, 0.0)], 0.03, 0.0011);
        cord(model, &hemp, [at(0.35, 0.44 + 0.012 * side), at(0.29, 0.0)], 0.0, 0.001);
    }
    // A rag of the middle sail has broken loose, and a pennant flies from the top.
    model.field(&cloth(rgb(188, 176, 150)), v(0.15, 0.6, 0.024), v(0.11, 0.09, 0.03), |point| {
        let (down, across) = (0.68 - point.y, point.x - 0.15 - 0.12 * (0.68 - point.y));
        let sheet =
            (point.z - 0.012 - 0.1 * down * folds(across / (1.0 - 2.5 * down), point.y, 28, 23))
                .abs()
                - 0.002;
        let hem = 0.15 - 1.3 * (across - 0.02).abs() + 0.035 * smooth(point.xy(), (70, 6), 24);
        0.5 * sheet.max(0.4 * (down - hem)).max(-down).max(across.abs() - 0.07)
    });
    model.field(&cloth(rgb(150, 44, 38)), v(0.09, 0.96, 0.008), v(0.09, 0.035, 0.03), |point| {
        let wave = (point.x * 70.0).sin() * point.x;
        let edge = (point.y - 0.968 + 0.1 * point.x - 0.06 * wave).abs() - 0.012 + 0.066 * point.x;
        0.6 * ((point.z - 0.008 - 0.1 * wave).abs() - 0.0015).max(edge).max(-point.x)
    });
}

/// Shrouds and ratlines, set up with deadeyes on a length of rail.
pub fn rigging(model: &mut Model) {
    let (hemp, oak) = (rope(rgb(144, 122, 88), 0.007), wood(rgb(92, 68, 48), Vec3::X, 0.2));
    shrouds(
        model,
        [[v(-0.05, 1.01, 0.0), v(0.05, 1.01, 0.0)], [v(-0.28, 0.2, 0.0), v(0.28, 0.2, 0.0)]],
        5,
        13,
        0.0048,
    );
    model.block(&oak, Vec3::Y * 0.018, v(0.37, 0.02, 0.03), 0.004);
    for index in -2..=2 {
        let [upper, lower] =
            [(0.14, 0.185), (0.154, 0.075)].map(|(pitch, y)| v(pitch * index as f32, y, 0.0));
        for eye in [upper, lower] {
            model.egg(&oak, eye, v(0.023, 0.023, 0.012));
            model.field(&iron(), eye, Vec3::splat(0.03), move |point| {
                upright_ring(point, eye.xy(), 0.023, 0.004)
            });
        }
        for (x, y) in [(-0.011, 0.002), (0.0, 0.01), (0.011, 0.002)] {
            model.rod(&hemp, upper + v(x, y, 0.012), lower + v(x, -y, 0.012), [0.0027; 2]);
        }
        model.block(&iron(), v(lower.x, 0.028, 0.03), v(0.007, 0.028, 0.003), 0.002);
        model.egg(&iron(), v(lower.x, 0.016, 0.033), Vec3::splat(0.005));
    }
    // A spare coil hangs from the rail's end of the shrouds.
    for turn in 0..6 {
        let (top, stray) = (v(0.215, 0.255, 0.014 + 0.002 * turn as f32), in_ball(turn, 25));
        for side in [-1.0, 1.0] {
            let foot = top + v(0.008 * stray.x, -0.13 + 0.025 * stray.y, 0.0);
            model.curve(
                &hemp,
                [top, foot + Vec3::X * side * (0.05 + 0.015 * stray.z), foot],
                [0.0036; 2],
            );
        }
    }
}

/// Adds `count` links that hang straight down from `top`. Each adds `pitch` to the chain's length.
fn links(model: &mut Model, top: Vec3, count: i32, pitch: f32) {
    for index in 0..count {
        let (centre, turn) = (
            top - Vec3::Y * pitch * index as f32,
            0.25 * index as f32 + 0.045 + 0.025 * in_ball(index, 26).x,
        );
        model.field(&iron(), centre, v(0.5, 0.8, 0.5) * pitch, move |point| {
            let local = spun(point - centre, turn);
            let folded = local.with_y((local.y.abs() - 0.33 * pitch).max(0.0));
            upright_ring(folded, Vec2::ZERO, 0.3 * pitch, 0.125 * pitch)
        });
    }
}

/// A heavy chain that hangs from the top of its picture, and ends in a hook.
pub fn chain(model: &mut Model) {
    links(model, Vec3::Y, 16, 0.052);
    model.field(&iron(), Vec3::Y * 0.172, Vec3::splat(0.035), |point| {
        upright_ring(point, (0.0, 0.172), 0.02, 0.008)
    });
    model.curve(
        &iron(),
        [v(0.0, 0.15, 0.0), v(0.0, 0.12, 0.0), v(-0.028, 0.09, 0.0)],
        [0.011, 0.013],
    );
    model.curve(
        &iron(),
        [v(-0.028, 0.09, 0.0), v(-0.062, 0.035, 0.0), v(-0.005, 0.022, 0.0)],
        [0.013, 0.014],
    );
    model.curve(
        &iron(),
        [v(-0.005, 0.022, 0.0), v(0.05, 0.018, 0.0), v(0.046, 0.1, 0.0)],
        [0.014, 0.002],
    );
}
