//! Healing and ammunition.

use std::f32::consts::TAU;

use glam::{Vec3, Vec3Swizzles};

use super::twinkle;
use crate::figure::flare::Element::{Arc, Brine, Ember, Gloom, Spark, Thorn};
use crate::figure::flare::{flame, lightning};
use crate::figure::paint::{
    Paint, brass, burning, cracked, gem, gold, iron, leaf, leather, marked, metal, mottled, plain,
    self_lit, steel,
};
use crate::figure::{Pen, scatter, spread, v};
use crate::material::rgb;
use crate::noise::cells as specks;
use crate::shapes::{polygon, stripes};

/// Glass, with a red draught up to `level` that sways and bubbles.
fn draught(level: f32, time: f32) -> Paint {
    let is_bubble =
        move |point: Vec3| specks(point * 8.0 + 0.3 * Vec3::Y * (TAU * time).sin()).0 < 0.2;
    let liquid = marked(gem(rgb(226, 22, 44)), gem(rgb(255, 130, 130)), is_bubble);
    marked(gem(rgb(150, 186, 206)), liquid, move |point| {
        point.y < level + 0.15 * point.x * (TAU * time).sin()
    })
}

fn cork() -> Paint {
    mottled(rgb(150, 106, 60), rgb(200, 156, 100), Vec3::splat(30.0), 0.0)
}

pub fn tonic(pen: &Pen, time: f32) {
    let glass = pen.with(draught(0.5, time));
    glass.ball(Vec3::Y * 0.31, 0.31);
    glass.soft(0.03).rod(Vec3::Y * 0.5, Vec3::Y * 0.74, [0.1; 2]);
    glass.ring(Vec3::Y * 0.79, 0.1, 0.035);
    pen.with(cork()).lathe(&[(0.0, 0.78), (0.07, 0.78), (0.09, 0.93), (0.0, 0.93)], 0.01);
    pen.with(leather()).ring(Vec3::Y * 0.66, 0.1, 0.022);
    for half in [v(0.11, 0.036, 0.03), v(0.036, 0.11, 0.03)] {
        pen.with(gem(rgb(255, 244, 230))).at(Vec3::Y * 0.31).pitch(-12.0).block(
            Vec3::Z * 0.29,
            half,
            0.012,
        );
    }
}

pub fn elixir(pen: &Pen, time: f32) {
    // Two lobes make a heart.
    for half in pen.with(draught(0.68, time)).both_sides() {
        half.soft(0.03).rod(v(0.0, 0.17, 0.0), v(0.15, 0.52, 0.0), [0.07, 0.21]);
    }
    let gilt = pen.with(gold());
    gilt.lathe(
        &[(0.0, 0.0), (0.21, 0.0), (0.18, 0.04), (0.05, 0.08), (0.13, 0.2), (0.0, 0.2)],
        0.008,
    );
    gilt.lathe(
        &[(0.0, 0.66), (0.14, 0.68), (0.06, 0.76), (0.06, 0.84), (0.11, 0.88), (0.0, 0.88)],
        0.008,
    );
    pen.with(gem(rgb(255, 60, 90))).rock(Vec3::Y * 0.96, v(0.075, 0.1, 0.075), 2);
    for half in gilt.both_sides() {
        half.curve([v(0.06, 0.8, 0.0), v(0.5, 0.95, 0.0), v(0.39, 0.48, 0.0)], [0.02, 0.028]);
        half.curve([v(0.39, 0.48, 0.0), v(0.3, 0.28, 0.0), v(0.1, 0.16, 0.0)], [0.028, 0.02]);
        for y in spread(3, 0.5, 0.7) {
            half.spike(v(0.39, y, 0.0), v(0.11, 0.5 * y - 0.2, 0.0), 0.03);
        }
    }
    twinkle(pen, v(-0.18, 0.62, 0.25), Ember, time, 0.3);
}

pub fn cells(pen: &Pen, time: f32) {
    let bolt =
        [(0.05, 0.52), (-0.09, 0.31), (-0.01, 0.31), (-0.05, 0.14), (0.09, 0.37), (0.01, 0.37)]
            .map(Into::into);
    for (x, z) in [(-0.26, -0.08), (0.26, -0.08), (0.0, 0.14)] {
        let cell = pen.at(v(x, 0.0, z));
        let is_sign = move |point: Vec3| point.z > 0.0 && polygon(point.xy(), &bolt) < 0.008;
        cell.with(marked(burning(Spark, 0.65), plain(rgb(40, 30, 24)), is_sign)).rod(
            Vec3::Y * 0.15,
            Vec3::Y * 0.52,
            [0.14; 2],
        );
        for y in [0.0, 0.56] {
            cell.at(Vec3::Y * y)
                .with(metal(rgb(204, 116, 62)))
                .lathe(&[(0.0, 0.0), (0.14, 0.0), (0.14, 0.08), (0.0, 0.08)], 0.015);
        }
        cell.with(steel()).rod(Vec3::Y * 0.64, Vec3::Y * 0.71, [0.035, 0.045]);
    }
    pen.flare(v(0.0, 0.73, 0.2), 0.24, Arc, lightning(3, 0.0, 0.08, (time * 8.0) as u32));
}

pub fn shells(pen: &Pen, time: f32) {
    let is_gap = |point: Vec3| stripes(point.y, 0.13) < 0.01;
    let planks = mottled(rgb(104, 82, 58), rgb(164, 138, 100), v(4.0, 40.0, 20.0), 0.0);
    pen.with(marked(planks, plain(rgb(40, 30, 22)), is_gap)).block(
        Vec3::Y * 0.18,
        v(0.42, 0.18, 0.22),
        0.015,
    );
    for half in pen.with(brass()).both_sides() {
        half.block(v(0.37, 0.18, 0.0), v(0.04, 0.19, 0.235), 0.01);
    }
    pen.with(burning(Brine, 0.7)).at(v(0.0, 0.18, 0.22)).roll(45.0).block(
        Vec3::ZERO,
        v(0.075, 0.075, 0.02),
        0.01,
    );
    for (z, height) in [(-0.1, 0.66), (0.1, 0.52)] {
        for (x, chance) in spread(4, -0.26, 0.26).zip(scatter(4, 3)) {
            let shell = pen.at(v(x, height + 0.03 * chance.x, z)).roll(-18.0 * x);
            shell.with(gem(rgb(36, 180, 160))).rod(Vec3::Y * -0.3, Vec3::ZERO, [0.072; 2]);
            shell.with(brass()).ring(Vec3::ZERO, 0.066, 0.018);
            shell.with(gem(rgb(236, 252, 248))).spike(Vec3::Y * 0.03, Vec3::Y * 0.13, 0.06);
        }
    }
    twinkle(pen, v(0.26, 0.66, 0.25), Brine, time, 0.4);
}

pub fn embers(pen: &Pen, time: f32) {
    let outline = [(0.0, 0.07), (0.2, 0.08), (0.33, 0.18), (0.36, 0.3), (0.3, 0.44), (0.0, 0.4)];
    let is_vent = |point: Vec3| {
        (point.y - 0.27).abs() < 0.045 && stripes(point.x.atan2(point.z), TAU / 14.0) < 0.08
    };
    pen.with(marked(iron(), burning(Ember, 0.7), is_vent)).lathe(&outline, 0.02);
    pen.with(brass()).ring(Vec3::Y * 0.46, 0.33, 0.035);
    for leg in pen.yaw(60.0).with(iron()).all_round(3) {
        leg.rod(v(0.0, 0.14, 0.22), v(0.0, 0.02, 0.29), [0.06, 0.035]);
    }
    for half in pen.with(brass()).both_sides() {
        half.at(v(0.41, 0.33, 0.0)).pitch(90.0).ring(Vec3::ZERO, 0.07, 0.018);
    }
    for (chance, seed) in scatter(14, 6).zip(0..) {
        let coal = pen.with(cracked(rgb(110, 40, 24), 9.0, Ember, 3.0));
        coal.rock(
            v(0.21 * chance.x, 0.55 - 0.07 * chance.xz().length(), 0.21 * chance.z),
            Vec3::splat(0.085),
            seed,
        );
    }
    pen.flare(v(0.0, 0.72, 0.0), 0.34, Ember, flame(time));
}

pub fn souls(pen: &Pen, time: f32) {
    pen.with(gem(rgb(58, 30, 112)))
        .lathe(&[(0.0, 0.1), (0.24, 0.1), (0.26, 0.6), (0.14, 0.7), (0.0, 0.7)], 0.07);
    let pewter = pen.with(metal(rgb(150, 144, 172)));
    pewter.lathe(&[(0.0, 0.0), (0.34, 0.0), (0.32, 0.08), (0.0, 0.08)], 0.01);
    pewter.lathe(&[(0.0, 0.74), (0.25, 0.74), (0.25, 0.82), (0.08, 0.88), (0.0, 0.88)], 0.01);
    pewter.at(Vec3::Y * 0.93).pitch(90.0).ring(Vec3::ZERO, 0.06, 0.018);
    for late in [0.0, 1.0, 2.0] {
        let (across, up) = (TAU * (time + late) / 3.0).sin_cos();
        let wisp = flame(time);
        // Each soul has two hollow eyes.
        pen.flare(v(0.15 * across, 0.53 + 0.14 * up, 0.4), 0.22, Gloom, move |point| {
            let is_eye = (point.x.abs() - 0.16).hypot(0.7 * (point.y + 0.42)) < 0.08;
            if is_eye { 0.0 } else { 1.5 * wisp(point) }
        });
    }
}

pub fn vigour(pen: &Pen, _: f32) {
    let sprig = pen.at(v(-0.3, 0.1, 0.0)).pitch(-15.0).roll(-38.0);
    let is_vein =
        |point: Vec3| point.x.abs() < 0.014 || stripes(point.y - point.x.abs(), 0.17) < 0.014;
    let blade = marked(self_lit(leaf()), burning(Thorn, 0.75), is_vein);
    let outline = [
        (-0.01, 0.08),
        (0.16, 0.14),
        (0.27, 0.3),
        (0.28, 0.48),
        (0.21, 0.68),
        (0.1, 0.85),
        (-0.01, 1.0),
    ];
    for half in sprig.with(blade).both_sides() {
        half.yaw(-18.0).plate(&outline, 0.012, 0.002);
    }
    sprig.with(leaf()).curve([Vec3::Y * 0.15, Vec3::ZERO, v(0.05, -0.1, 0.0)], [0.02, 0.026]);
}
