//! A cairn of warm stones round a live coal. Its fists have outgrown it, so it walks on them.

use glam::Vec3;

use super::face::Face;
use super::velvet;
use crate::figure::flare::{Element::Ember, fireball};
use crate::figure::grain::waves;
use crate::figure::paint::{Paint, burning, glossy};
use crate::figure::{Pen, SIDES, spread, v};
use crate::material::rgb;
use crate::monsters::Pose;
use crate::monsters::golem::{shard, slab};
use crate::monsters::hides::smouldering;
use crate::noise::ramp;

fn stone() -> Paint {
    velvet(rgb(92, 82, 80), rgb(122, 112, 104), 13.0, 0.25)
}

fn basalt() -> Paint {
    velvet(rgb(54, 48, 52), rgb(86, 76, 76), 13.0, 0.3)
}

pub fn draw(pen: &Pen, pose: Pose) {
    if pose.is_dead() {
        return heap(pen, pose);
    }
    let height =
        pose.pick([0.28 + 0.018 * pose.sway(0.25).abs(), 0.29, 0.24, 0.28, 0.28, 0.18, 0.0]);
    let angles = [
        [12.0, -9.0 * pose.sway(0.0), 5.0 * pose.sway(0.25)],
        [-12.0, 0.0, 0.0],
        [30.0, 0.0, 0.0],
        [-12.0, 14.0, 10.0],
        [-14.0, -8.0, -12.0],
        [16.0, 0.0, 14.0],
        [0.0; 3],
    ];
    let body = pose.turn(&pen.at(v(0.0, height, -0.06)), angles).with(basalt());
    body.with(pose.core(Ember, Vec3::ZERO, 0.15)).ball(v(0.0, 0.01, 0.025), 0.125);
    pose.lamp(&body, v(0.0, 0.0, 0.17), 0.08, Ember);
    slab(&body, v(0.0, -0.115, 0.02), v(0.14, 0.06, 0.13), 1);
    slab(&body, v(0.0, 0.03, -0.11), v(0.13, 0.13, 0.08), 2);
    for side in SIDES {
        let half = body.side(side);
        slab(&half, v(0.12, 0.0, 0.03), v(0.055, 0.095, 0.11), 3);
        shard(&half, v(0.05, 0.06, -0.14), v(0.05, 0.1, -0.13), 0.045);
        let foot = pen.at(v(0.115 * side, 0.05, -0.1) + pose.step(-side, 0.07, 0.06)).side(side);
        slab(&foot.with(stone()), Vec3::ZERO, v(0.07, 0.055, 0.09), 4);
        half.rod(v(0.08, -0.12, 0.0), half.locate(&foot, Vec3::ZERO), [0.045; 2]);
        arm(pen, &half, pose, side);
    }
    // Its head is only balanced there, and jumps when it is hit.
    let jolt = pose.pick([0.01 * pose.sway(0.4).abs(), 0.0, 0.0, 0.06, 0.03, 0.0, 0.0]);
    let angles = [
        [-14.0, 7.0 * pose.sway(0.0), -7.0 * pose.sway(0.3) - 4.0],
        [6.0, 0.0, 0.0],
        [-22.0, 0.0, 0.0],
        [4.0, 0.0, 10.0],
        [6.0, 0.0, -14.0],
        [-16.0, 0.0, 18.0],
        [0.0; 3],
    ];
    let top = pose.turn(&body.at(v(0.0, 0.275 + jolt, 0.05)), angles);
    head(&top, pose);
    pen.flare(
        v(0.0, 0.13, 0.44),
        pose.pick([0.0, 0.0, 0.14, 0.0, 0.0, 0.0, 0.0]),
        Ember,
        fireball(0.3),
    );
    pose.dazed(&top, Vec3::Y * 0.2, 0.29);
}

fn arm(pen: &Pen, half: &Pen, pose: Pose, side: f32) {
    let knuckles = pose.pick([
        v(0.29, 0.11, 0.1) + pose.step(side, 0.11, 0.09),
        v(0.31, 0.72, 0.0),
        v(0.15, 0.11, 0.3),
        v(0.33, 0.3 + 0.06 * side, 0.1),
        v(0.33, 0.3 - 0.14 * side, 0.04),
        v(0.33, 0.11, 0.13),
        Vec3::ZERO,
    ]);
    let (shoulder, hand) = (v(0.2, 0.08, 0.0), half.locate(pen, knuckles * v(side, 1.0, 1.0)));
    half.with(burning(Ember, 0.3 + 0.15 * pose.heat())).rod(shoulder, hand, [0.034; 2]);
    slab(half, shoulder, v(0.075, 0.07, 0.075), 5);
    slab(half, shoulder.lerp(hand, 0.45), Vec3::splat(0.064), 6);
    fist(&half.at(hand).growing(shoulder - hand));
}

/// Draws a fist whose wrist is along y.
fn fist(pen: &Pen) {
    let rock = pen.with(stone());
    slab(&rock, Vec3::ZERO, v(0.115, 0.105, 0.11), 7);
    for (seed, x) in (8..).zip(spread(3, -0.066, 0.066)) {
        slab(&rock, v(x, -0.06, 0.075), v(0.037, 0.052, 0.048), seed);
    }
}

fn head(head: &Pen, pose: Pose) {
    let face = Face {
        eyes: &[-29.0, 29.0],
        level: 3.0,
        size: 20.0,
        iris: Ember,
        pupil: 0.5,
        mouth: Some((-17.0, 10.0)),
        ink: rgb(26, 18, 18),
        blush: Some(rgb(190, 96, 56)),
        has_fangs: false,
    };
    // The back of its head has cracked in the heat.
    let skin = smouldering(stone(), Ember, move |point| {
        let heat = (0.6 + 0.2 * pose.heat()) * pose.heat().min(1.0);
        heat * ramp(0.06, -0.08, point.z) - 7.0 * waves(point * 7.0 + 3.3).abs()
    });
    head.with(face.on(skin, pose)).rough(0.004, 12.0).rock(Vec3::ZERO, v(0.235, 0.175, 0.19), 4);
    slab(&head.with(basalt()).roll(7.0), v(0.0, 0.165, -0.01), v(0.17, 0.05, 0.15), 12);
    let glass =
        head.with(glossy(rgb(58, 50, 58), 0.6)).scaled(if pose.is_dead() { 0.85 } else { 1.0 });
    for (x, length) in [(-0.09, 0.12), (0.0, 0.17), (0.09, 0.11)] {
        shard(&glass, v(x, 0.16, -0.01), v(4.0 * x, 1.0, -0.1) * length, 0.045);
    }
}

fn heap(pen: &Pen, pose: Pose) {
    for (seed, (x, z)) in (0..).zip([(-0.2, -0.16), (0.03, -0.22), (0.22, -0.14), (-0.13, 0.24)]) {
        slab(
            &pen.with(basalt()),
            v(x, 0.06, z),
            v(0.1, 0.07, 0.09) * (1.0 - 0.12 * seed as f32),
            seed,
        );
    }
    for half in pen.both_sides() {
        fist(&half.at(v(0.31, 0.1, 0.08)).roll(70.0).scaled(0.9));
    }
    head(&pen.at(v(0.0, 0.2, 0.04)).roll(16.0).pitch(-20.0), pose);
}
