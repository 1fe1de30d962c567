//! A small ghost in a hood too big for it, which holds up a lantern because it fears the dark.

use std::f32::consts::TAU;

use glam::{Vec3, Vec3Swizzles};

use super::face::Face;
use super::velvet;
use crate::figure::flare::{Element::Gloom, halo, star};
use crate::figure::paint::{Paint, glossy};
use crate::figure::{Pen, along, v};
use crate::material::rgb;
use crate::monsters::Pose;
use crate::monsters::hides::smouldering;
use crate::noise::ramp;
use crate::shapes::{turned, turns};

fn cloth() -> Paint {
    velvet(rgb(54, 42, 86), rgb(78, 62, 116), 11.0, 0.15)
}

fn pallor() -> Paint {
    glossy(rgb(204, 198, 216), 0.25)
}

fn brass() -> Paint {
    glossy(rgb(176, 136, 70), 0.7)
}

pub fn draw(pen: &Pen, pose: Pose) {
    let height = pose.pick([0.45 + 0.022 * pose.sway(0.0), 0.45, 0.44, 0.46, 0.44, 0.26, 0.1]);
    let angles = [
        [8.0, 0.0, 4.0 * pose.sway(0.25)],
        [-10.0, -18.0, -6.0],
        [20.0, 20.0, 0.0],
        [-16.0, 12.0, 12.0],
        [-12.0, -8.0, -14.0],
        [8.0, 0.0, 14.0],
        [0.0; 3],
    ];
    let body = pose.turn(&pen.at(v(0.0, height, 0.02)), angles).with(cloth());
    robe(&pose.squash(&body, [1.0, 1.0, 1.0, 0.9, 1.0, 0.62, 0.26]), pose);
    body.with(brass()).ball(v(0.0, -0.06, 0.165), 0.026);
    let angles = [
        [-10.0, 0.0, -5.0],
        [6.0, 14.0, 0.0],
        [-14.0, -16.0, 0.0],
        [4.0, 0.0, 6.0],
        [4.0, 0.0, -8.0],
        [-6.0, 0.0, 10.0],
        [-20.0, 0.0, 24.0],
    ];
    let neck = v(0.0, if pose.is_dead() { 0.1 } else { 0.17 }, 0.02);
    let head = pose.turn(&body.at(neck), angles);
    hood(&head, pose);

    let (grip, swing) = pose.pick([
        (v(0.3, 0.0, 0.17), 14.0 * pose.sway(0.3)),
        (v(0.35, 0.27, 0.02), 30.0),
        (v(0.14, -0.03, 0.24), -45.0),
        (v(0.3, 0.04, 0.1), -30.0),
        (v(0.3, -0.04, 0.1), 30.0),
        (v(0.3, 0.04, 0.15), 0.0),
        (v(0.24, -0.03, 0.2), 0.0),
    ]);
    let free = v(0.23, pose.pick([-0.12, -0.02, -0.04, 0.05, 0.04, -0.12, -0.06]), 0.14);
    for (half, hand) in body.both_sides().into_iter().zip([grip, free]) {
        let shoulder = v(0.09, -0.04, 0.02);
        half.soft(0.02).rod(shoulder, shoulder.lerp(hand, 0.72), [0.04, 0.055]);
        half.with(pallor()).ball(hand, 0.036);
    }
    let hook = pen.at(pen.locate(&body, grip * v(-1.0, 1.0, 1.0)));
    lantern(
        &if pose.is_dead() { hook.yaw(20.0).roll(-88.0).scaled(0.8) } else { hook.pitch(swing) },
        pose,
    );
    pose.dazed(&head, Vec3::Y * 0.22, 0.3);
}

/// Draws a bell of cloth, whose hem hangs in points that ripple and burn.
fn robe(body: &Pen, pose: Pose) {
    const LENGTH: f32 = 0.42;
    let hem = move |point: Vec3| {
        let round = TAU * (7.0 * turns(point.xz()) + pose.time());
        -LENGTH + 0.11 * (0.5 * round).sin().abs()
    };
    let straight = |point: Vec3| point + Vec3::Z * 0.6 * point.y * point.y;
    let burning = smouldering(cloth(), Gloom, move |point| {
        0.8 * pose.heat().min(1.0) * ramp(0.13, -0.02, point.y - hem(straight(point)))
    });
    body.with(burning).shape(v(0.0, -0.2, -0.04), 0.38, move |point| {
        let (point, low) = (straight(point), (-point.y / LENGTH).clamp(0.0, 1.0));
        let fold = 0.12 * low * (hem(point) + LENGTH - 0.06);
        let side = turned(point).x - along(&[0.1, 0.155, 0.18, 0.16], low) + 2.0 * fold;
        let within = (side + 0.015).abs();
        0.6 * (within - 0.015).max(point.y).max(0.5 * (hem(point) - point.y + 2.0 * within))
    });
    body.egg(v(0.0, -0.16, -0.02), v(0.15, 0.13, 0.15));
    for point in body.yaw(20.0).all_round(8) {
        let mantle = point.at(v(0.0, -0.025, 0.11)).pitch(148.0).stretched(v(1.0, 1.0, 0.35));
        mantle.spike(Vec3::ZERO, Vec3::Y * 0.16, 0.07);
    }
}

fn hood(head: &Pen, pose: Pose) {
    head.egg(v(0.0, 0.01, -0.02), v(0.245, 0.22, 0.22));
    let flop = 0.03 * pose.sway(0.35);
    let peak = [
        v(0.0, 0.1, -0.06),
        v(0.03, 0.235, -0.13),
        v(0.14, 0.275 + flop, -0.21),
        v(0.24, 0.17 + flop, -0.24),
    ];
    let peak = peak.map(|at| if pose.is_dead() { at * v(1.2, 0.4, 1.2) } else { at });
    head.soft(0.04).strand(&peak, &[0.14, 0.075, 0.04, 0.014]);
    head.with(pose.glow(Gloom)).ball(peak[3], 0.032);
    head.with(glossy(rgb(26, 16, 48), 0.0)).carving().egg(v(0.0, -0.02, 0.15), v(0.19, 0.16, 0.17));
    for half in head.with(velvet(rgb(84, 68, 126), rgb(108, 90, 154), 11.0, 0.15)).both_sides() {
        let rim = [
            v(0.0, 0.125, 0.215),
            v(0.12, 0.1, 0.16),
            v(0.205, -0.03, 0.11),
            v(0.15, -0.15, 0.11),
            v(0.0, -0.2, 0.13),
        ];
        half.soft(0.03).strand(&rim, &[0.018, 0.026, 0.022]);
    }
    head.soft(0.03).rod(v(0.0, 0.18, 0.06), v(0.0, 0.135, 0.205), [0.06, 0.018]);
    let face = Face {
        eyes: &[-27.0, 27.0],
        level: 0.0,
        size: 21.0,
        iris: Gloom,
        pupil: 0.58,
        mouth: Some((-27.0, 8.0)),
        ink: rgb(34, 20, 58),
        blush: Some(rgb(190, 140, 216)),
        has_fangs: false,
    };
    head.at(v(0.0, -0.02, 0.035))
        .with(face.on(pallor(), pose))
        .egg(Vec3::ZERO, v(0.17, 0.148, 0.16));
    // These are the milk teeth of a crown.
    for (angle, length) in [(-26.0, 0.07), (0.0, 0.1), (26.0, 0.07)] {
        head.roll(angle).with(pallor()).spike(v(0.0, 0.205, 0.07), v(0.0, length, 0.015), 0.024);
    }
}

/// Draws a lantern that hangs from the origin.
fn lantern(hook: &Pen, pose: Pose) {
    let frame = hook.at(Vec3::NEG_Y * 0.15).with(brass());
    frame.at(Vec3::Y * 0.12).hoop(0.0, 0.03, 0.008);
    frame.lathe(&[(0.0, 0.1), (0.064, 0.052), (0.0, 0.052)], 0.005);
    frame.lathe(&[(0.0, -0.06), (0.052, -0.06), (0.04, -0.075), (0.0, -0.075)], 0.005);
    for bar in frame.yaw(20.0).all_round(4) {
        bar.strand(&[v(0.052, 0.05, 0.0), v(0.066, 0.0, 0.0), v(0.046, -0.06, 0.0)], &[0.007; 2]);
    }
    frame.with(pose.glow(Gloom)).egg(Vec3::ZERO, v(0.058, 0.07, 0.058));
    match pose.0 {
        4 => frame.flare(Vec3::ZERO, 0.17, Gloom, halo(2.2)),
        5 => frame.flare(Vec3::ZERO, 0.21, Gloom, star(8, 2)),
        _ => pose.lamp(&frame, Vec3::ZERO, 0.1, Gloom),
    }
}
