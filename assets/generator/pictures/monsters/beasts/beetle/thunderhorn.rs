//! A rhinoceros beetle in blue plate, with lightning between the prongs of its horn.

use glam::{Vec2, Vec3};

use super::{arc, armour, brass, charge};
use crate::figure::flare::Element::{Arc, Spark};
use crate::figure::flare::{lightning, star};
use crate::figure::paint::{blended, glossy};
use crate::figure::tooling::{bevelled, oval};
use crate::figure::{Pen, SIDES, v};
use crate::material::rgb;
use crate::monsters::Pose;
use crate::monsters::anatomy::joint;
use crate::monsters::beasts::coats::{inlaid, luminous};
use crate::monsters::beasts::gaze::Gaze;
use crate::monsters::beasts::spine::Spine;
use crate::noise::ramp;
use crate::shapes::{polygon, stripes};

pub fn draw(pen: &Pen, pose: Pose) {
    let height =
        pose.pick([0.33 + 0.01 * pose.sway(0.25).abs(), 0.38, 0.31, 0.33, 0.34, 0.24, 0.13]);
    let centre = pen.at(v(0.0, height, pose.attack(-0.04, 0.0)));
    let body = pose.posture(&centre, [-12.0, -26.0, 4.0], 2.5, [0.0, 24.0, 0.0]);
    let belly = luminous(glossy(rgb(226, 180, 70), 0.5), 0.2 + pose.attack(0.5, 0.3), pose);
    let belly = inlaid(belly, armour(1.0), |point| stripes(point.z, 0.07) - 0.01);
    body.with(belly).egg(v(0.0, -0.02, -0.15), v(0.22, 0.15, 0.29));
    for half in body.both_sides() {
        wing_case(&half, pose);
    }
    thorax(&body, pose);
    for side in SIDES {
        legs(pen, &body, pose, side);
    }
    let neck = body.at(v(0.0, -0.01, 0.26));
    head(&pose.posture(&neck, [10.0, 8.0, 26.0], -3.0, [6.0, 0.0, 72.0]), pose);
    pose.bleed(&body, v(0.0, 0.2, 0.15), 0.3, Spark);
}

/// Draws half of its back, which has a bolt on it, and lifts as it winds up.
fn wing_case(half: &Pen, pose: Pose) {
    const RADII: Vec3 = v(0.28, 0.27, 0.35);
    let open = pose.pick([0.0, 30.0, 12.0, 10.0, 18.0, 6.0, 3.0]);
    let case = half.at(v(0.0, 0.14, 0.05)).roll(open).pitch(0.7 * open).at(v(0.0, -0.14, -0.2));
    let bolt = [
        (0.17, 0.5),
        (0.17, 0.95),
        (0.0, 0.8),
        (0.02, 1.1),
        (-0.28, 0.6),
        (-0.07, 0.7),
        (-0.09, 0.38),
        (0.03, 0.55),
    ]
    .map(Vec2::from);
    let bolt = bolt.map(|corner| corner * Vec2::new(1.0, 0.25));
    let shell = inlaid(armour(0.27), charge(pose), move |point| {
        polygon(Vec2::new(point.z + 0.02, 0.25 * point.x.atan2(point.y)), &bolt)
    });
    let shell = inlaid(shell, brass(), |point| (point.y + 0.005).min(point.x - 0.02));
    case.with(shell).shape(Vec3::ZERO, 0.36, |point| {
        bevelled(oval(point, Vec3::ZERO, RADII), (0.004 - point.x).max(-0.04 - point.y), 0.01)
    });
}

fn thorax(body: &Pen, pose: Pose) {
    let shield = body.at(v(0.0, 0.06, 0.13));
    let plate = inlaid(armour(0.2), brass(), |point| point.y + 0.075);
    shield.with(plate).egg(Vec3::ZERO, v(0.235, 0.2, 0.16));
    shield.stretched(v(1.0, 0.88, 1.0)).with(brass()).hoop(-0.045, 0.226, 0.016);
    let tipped =
        |from: f32| blended(armour(0.2), brass(), move |at| ramp(from, from + 0.04, at.length()));
    let crest = [v(0.0, 0.13, 0.0), v(0.0, 0.26, 0.03), v(0.0, 0.34, 0.12)];
    Spine::new(&crest, &[0.07, 0.036, 0.006]).draw(&shield.with(tipped(0.28)).soft(0.025));
    for half in shield.both_sides() {
        let spur = [v(0.17, 0.06, 0.02), v(0.27, 0.11, 0.05), v(0.31, 0.18, 0.13)];
        Spine::new(&spur, &[0.06, 0.032, 0.005]).draw(&half.with(tipped(0.3)).soft(0.02));
        half.with(charge(pose)).ball(v(0.125, 0.11, 0.095), 0.025);
    }
}

fn legs(pen: &Pen, body: &Pen, pose: Pose, side: f32) {
    let splay = pose.pick([0.0, 0.0, 0.02, 0.0, 0.0, 0.06, 0.08]);
    for (z, ahead, step) in [(0.15, 0.3, side), (-0.03, -0.03, -side), (-0.2, -0.36, side)] {
        let hip = pen.locate(body, v(0.15 * side, -0.08, z));
        let foot = match pose.0 {
            4 | 7 if z > 0.0 => hip + v(0.2 * side, -0.04, 0.18),
            _ => {
                v((0.35 + splay - 0.15 * f32::abs(ahead)) * side, 0.02, ahead)
                    + pose.step(step, 0.075, 0.08)
            }
        };
        let knee = joint(hip, foot, 0.42, v(side, 0.8, 0.0));
        let limb = pen.with(armour(0.5));
        limb.rod(hip, knee, [0.05, 0.036]);
        limb.muscle(knee, knee.lerp(foot, 0.85), 0.048);
        let gilt = pen.with(brass());
        gilt.ball(knee, 0.04);
        gilt.spike(knee, v(0.05 * side, 0.07, 0.0), 0.026);
        gilt.rod(knee.lerp(foot, 0.7), foot, [0.028, 0.02]);
        for toe in SIDES {
            gilt.spike(foot, v(0.03 * (side + toe), -0.012, 0.06), 0.018);
        }
    }
}

fn head(head: &Pen, pose: Pose) {
    let gaze =
        Gaze { centre: v(0.092, 0.0, 0.112), turn: 42.0, size: 0.046, slant: 0.35, iris: Spark };
    head.with(gaze.on(armour(0.1), pose)).egg(Vec3::Z * 0.03, v(0.145, 0.115, 0.12));
    let fork = v(0.0, 0.44, 0.22);
    let horn = Spine::new(
        &[v(0.0, 0.02, 0.11), v(0.0, 0.13, 0.22), v(0.0, 0.29, 0.255), fork],
        &[0.055, 0.054, 0.042, 0.038],
    );
    let vein = inlaid(armour(0.3), charge(pose), |point| {
        // One zigzag runs up its front and back, and another up each side.
        let zig = 0.5 * stripes(point.y, 0.11) - 0.014;
        let middle = 0.255 - 1.6 * (point.y - 0.29).powi(2);
        let line = (point.x - zig).abs().min((point.z - middle - zig).abs());
        (line - 0.009).max(0.1 - point.y)
    });
    horn.draw(&head.with(vein).soft(0.02));
    let tip = fork + v(0.15, 0.2, -0.07);
    for half in head.both_sides() {
        let prong = half.with(blended(armour(0.4), charge(pose), move |at| {
            ramp(0.07, 0.17, at.distance(fork))
        }));
        let elbow = fork + v(0.11, 0.075, -0.02);
        Spine::new(&[fork, elbow, tip], &[0.036, 0.03, 0.006]).draw(&prong.soft(0.012));
        prong.soft(0.01).spike(elbow, v(0.1, 0.03, 0.03), 0.024);
        let jaw = [
            v(0.06, -0.07, 0.09),
            v(0.07 + pose.attack(0.02, 0.03), -0.1, 0.15),
            v(0.025, -0.1, 0.2),
        ];
        half.with(brass()).horn(&jaw, 0.026);
    }
    let gap = fork.lerp(tip, 0.75);
    arc(head, gap.with_x(0.135), gap.with_x(-0.135), 0.007, pose);
    head.flare(gap.with_x(0.0), pose.attack(0.22, 0.0), Arc, lightning(6, 0.08, 0.035, 2));
    head.flare(fork + Vec3::Z * 0.05, pose.attack(0.0, 0.17), Spark, star(8, 3));
}
