//! A hermit crab with one great claw. It lives in a whelk's shell until its own spines harden.

use std::f32::consts::TAU;

use glam::{Vec3, Vec3Swizzles};

use super::face::Face;
use super::{cone, velvet};
use crate::figure::flare::{Element::Brine, star};
use crate::figure::paint::{Paint, blended};
use crate::figure::{Pen, SIDES, spread, v};
use crate::material::rgb;
use crate::monsters::Pose;
use crate::monsters::anatomy::joint;
use crate::noise::ramp;
use crate::shapes::{stripes, turns};

fn teal() -> Paint {
    velvet(rgb(30, 92, 106), rgb(58, 138, 144), 22.0, 0.6)
}

fn coral() -> Paint {
    velvet(rgb(162, 64, 40), rgb(208, 104, 62), 24.0, 0.65)
}

fn pearl() -> Paint {
    velvet(rgb(186, 166, 136), rgb(210, 196, 170), 14.0, 0.6)
}

pub fn draw(pen: &Pen, pose: Pose) {
    let height =
        pose.pick([0.21 + 0.012 * pose.sway(0.25).abs(), 0.22, 0.2, 0.19, 0.22, 0.15, 0.11]);
    let angles = [
        [0.0, 4.0 * pose.sway(0.0), 4.0 * pose.sway(0.25)],
        [-12.0, -14.0, -5.0],
        [10.0, 18.0, 0.0],
        [-14.0, 8.0, 10.0],
        [-12.0, -8.0, -12.0],
        [6.0, 0.0, 12.0],
        [0.0; 3],
    ];
    let body = pose.turn(&pen.at(v(0.0, height, 0.08)), angles);
    let tip = pose.pick([-3.0 * pose.sway(0.4), 0.0, 0.0, 6.0, -10.0, 18.0, 0.0]);
    let seat = body.at(v(0.0, 0.14, -0.15)).roll(-16.0 - tip).pitch(-12.0);
    let dropped = body.at(v(-0.04, 0.05, -0.17)).roll(-80.0).scaled(0.77);
    shell(&if pose.is_dead() { dropped } else { seat }.yaw(200.0));
    let face = Face {
        eyes: &[],
        level: 0.0,
        size: 46.0,
        iris: Brine,
        pupil: 0.6,
        mouth: Some((8.0, 15.0)),
        ink: rgb(12, 30, 40),
        blush: None,
        has_fangs: false,
    };
    let chest = blended(teal(), pearl(), |point| ramp(-0.045, -0.06, point.y));
    body.with(face.on(chest, pose)).egg(Vec3::ZERO, v(0.2, 0.14, 0.16));
    for side in SIDES {
        let half = body.side(side).with(teal());
        let droop = pose.pick([0.0, 0.0, 0.01, 0.04, 0.0, 0.04, 0.09]);
        let eye =
            v(0.1 + 0.4 * droop, 0.215 - droop + 0.008 * side * pose.sway(0.3), 0.1 + 0.4 * droop);
        half.soft(0.02).rod(v(0.07, 0.06, 0.05), eye, [0.036, 0.03]);
        let stalked = Face { eyes: &[0.0], mouth: None, ..face };
        let ball = half.at(eye).yaw(14.0).with(stalked.on(teal(), pose));
        ball.egg(Vec3::ZERO, v(0.088, 0.096, 0.085));
        claw(&half, pose, side);
        for (index, z) in spread(3, 0.04, -0.22).enumerate() {
            let (beat, splay) = (
                if index == 1 { -side } else { side },
                pose.pick([0.0, 0.0, 0.0, 0.0, 0.0, 0.03, 0.05]),
            );
            let foot = half.locate(
                pen,
                v((0.3 + splay) * side, 0.012, z + 0.04) + pose.step(beat, 0.055, 0.07),
            );
            let hip = v(0.12, -0.03, 0.5 * z - 0.02);
            let knee = joint(hip, foot, 0.33 - 0.8 * splay, Vec3::Y);
            half.rod(hip, knee, [0.034, 0.036]);
            cone(&half, [teal(), coral()], knee, foot - knee, 0.042);
        }
    }
    pose.dazed(&body, v(0.0, 0.38, 0.02), 0.28);
}

/// Draws a spire of whorls round the y axis, of which the widest is at the origin.
fn shell(pen: &Pen) {
    let banded =
        blended(pearl(), velvet(rgb(150, 84, 70), rgb(182, 116, 88), 14.0, 0.6), |point| {
            ramp(0.2, 0.14, stripes(7.0 * turns(point.xz()) + 4.0 * point.y, 1.0))
        });
    let whorl = |share: f32| {
        let (size, (sin, cos)) = (0.12_f32.powf(share), (TAU * 3.3 * share).sin_cos());
        (v(0.085 * size * sin, 0.52 * (1.0 - size) - 0.02, 0.085 * size * cos), 0.225 * size)
    };
    pen.with(banded).sweep(56, whorl);
    for share in spread(15, 0.05, 0.62) {
        let (centre, radius) = whorl(share);
        let out = (centre.with_y(0.0).normalize() + Vec3::Y * 0.45).normalize() * radius;
        cone(pen, [pearl(), coral()], centre + 0.92 * out, 0.5 * out, 0.21 * radius);
    }
}

fn claw(half: &Pen, pose: Pose, side: f32) {
    let is_great = side < 0.0;
    let carried = v(0.27, -0.06, 0.13) + pose.step(side, 0.025, 0.03);
    let (wrist, aim, gape) = pose.pick([
        (carried, v(0.25, 1.0, 0.5), 26.0 + 12.0 * pose.sway(0.0)),
        (v(0.28, 0.17, 0.06), v(0.1, 1.0, 0.2), 52.0),
        if is_great {
            (v(0.27, 0.0, 0.16), v(-0.7, 0.1, 1.0), 0.0)
        } else {
            (carried, v(0.5, 0.6, 0.4), 30.0)
        },
        (v(0.27, 0.0, 0.12), v(0.6, 1.0, 0.1), 10.0),
        (v(0.27, 0.04, 0.08), v(0.5, 1.0, 0.4), 40.0),
        (v(0.25, -0.02, 0.14), v(0.1, 0.0, 1.0), 25.0),
        (v(0.22, -0.03, 0.12), v(-0.2, 0.0, 1.0), 10.0),
    ]);
    half.rod(v(0.12, -0.03, 0.06), wrist, [0.04, 0.036]);
    let hand = half
        .at(wrist)
        .growing(aim)
        .yaw(25.0)
        .scaled(if is_great { 1.25 } else { 0.8 })
        .with(coral());
    hand.egg(Vec3::Y * 0.045, v(0.072, 0.075, 0.054));
    for (way, size) in [(1.0, 1.0), (-1.0, 0.78)] {
        let finger = hand.at(Vec3::Y * 0.07).side(way).roll(-0.6 * gape).scaled(size).soft(0.01);
        let knuckle = v(0.05, 0.085, 0.0);
        finger.rod(Vec3::X * 0.03, knuckle, [0.046, 0.034]);
        cone(&finger, [coral(), pearl()], knuckle, v(-0.05, 0.09, 0.0), 0.034);
    }
    if is_great && pose.0 == 5 {
        hand.flare(Vec3::Y * 0.19, 0.1, Brine, star(8, 1));
    }
}
