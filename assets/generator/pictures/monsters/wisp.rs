//! An eye that floats in spinning rings of brass.

use glam::{Vec3, Vec3Swizzles};

use super::Pose;
use crate::figure::flare::Element::{Arc, Spark};
use crate::figure::flare::{lightning, star};
use crate::figure::paint::{brass, burning, cracked, glossy, hollow, marked, metal, self_lit};
use crate::figure::{Pen, SIDES, v};
use crate::material::rgb;
use crate::shapes::{rounded_box, stripes, turned, turns};

pub fn draw(pen: &Pen, pose: Pose) {
    let height = pose.pick([0.52 + 0.015 * pose.sway(0.0), 0.52, 0.52, 0.53, 0.48, 0.36, 0.15]);
    let centre = pen.at(Vec3::Y * height);
    let gaze = centre.pitch(pose.pick([0.0, -5.0, 0.0, -20.0, -30.0, 30.0, -25.0]));
    eye(
        &gaze
            .roll(pose.pick([0.0, 0.0, 0.0, 20.0, -25.0, 40.0, 25.0]))
            .scaled(pose.pick([1.0, 1.1, 1.0, 0.95, 1.0, 0.9, 0.8])),
        pose,
    );

    for (index, radius) in [0.29, 0.35, 0.41].into_iter().enumerate() {
        let third = index as f32;
        // Each ring has four studs, so the walk loops after a quarter of a turn.
        let spin = 90.0 * pose.time() + 30.0 * third;
        let (lean, wobble) = ([28.0, -32.0, 0.0][index], 9.0 * pose.sway(third / 3.0));
        let tilt = pose.pick([
            [-38.0, 52.0, 80.0][index] + wobble,
            90.0,
            90.0,
            50.0 * third - 40.0,
            70.0 - 55.0 * third,
            30.0 - 28.0 * third,
            5.0 - 5.0 * third,
        ]);
        let ring = if pose.is_dead() {
            pen.at(v(0.03 * third - 0.03, 0.03 + 0.015 * third, 0.0)).roll(lean * 0.15)
        } else {
            centre.roll(lean * pose.pick([1.0, 1.0, 1.0, 1.5, 2.0, 0.6, 0.0]))
        };
        gimbal(&ring.pitch(tilt).yaw(spin), radius, pose, index == 2);
    }
    let reach = pose.pick([0.42, 0.52, 0.5, 0.45, 0.5, 0.36, 0.0]);
    let (count, element) =
        pose.pick([(5, Arc), (11, Arc), (7, Spark), (3, Arc), (8, Arc), (3, Arc), (1, Arc)]);
    centre.flare(Vec3::ZERO, reach, element, lightning(count, 0.35, 0.04, pose.seed()));
    centre.flare(
        Vec3::Z * 0.26,
        pose.pick([0.0, 0.0, 0.27, 0.0, 0.0, 0.0, 0.0]),
        Spark,
        star(10, 1),
    );
    pose.bleed(&centre, Vec3::ZERO, 0.42, Spark);
}

fn eye(eye: &Pen, pose: Pose) {
    let pupil = pose.pick([0.028, 0.012, 0.05, 0.015, 0.05, 0.06, 0.06]);
    let out = |point: Vec3| if point.z > 0.0 { point.xy().length() } else { 1.0 };
    let is_fibre =
        move |point: Vec3| out(point) > 0.07 && stripes(turns(point.xy()) * 18.0, 1.0) < 0.22;
    let iris = marked(
        burning(Spark, 0.3 + 0.25 * pose.heat()),
        burning(Spark, 0.15 * pose.heat()),
        is_fibre,
    );
    let white = self_lit(glossy(rgb(190, 220, 255), 1.0));
    let ball = marked(white, burning(Arc, 0.15), move |point| out(point) < 0.118);
    let ball = marked(ball, iris, move |point| out(point) < 0.1);
    let ball = marked(ball, hollow(), move |point| {
        point.z > 0.0 && (point.x / pupil).hypot(point.y / 0.08) < 1.0
    });
    let dead = cracked(rgb(110, 124, 150), 9.0, Arc, 0.0);
    eye.with(if pose.is_dead() { dead } else { ball }).ball(Vec3::ZERO, 0.19);

    let open = pose.pick([36.0, 58.0, 50.0, 12.0, 50.0, 22.0, 14.0]);
    let is_vent = |point: Vec3| {
        stripes(turns(point.xz()) * 10.0, 1.0) < 0.09 && (0.07..0.18).contains(&point.y)
    };
    for side in SIDES {
        let lid = eye.stretched(v(1.0, side, 1.0)).pitch(4.0 * side - open);
        let armour = marked(metal(rgb(62, 92, 160)), pose.glow(Arc), is_vent);
        lid.with(armour).shape(Vec3::ZERO, 0.21, |point| (point.length() - 0.205).max(-point.y));
        lid.with(brass()).ring(Vec3::ZERO, 0.2, 0.014);
        eye.side(side).with(brass()).spike(Vec3::X * 0.2, Vec3::X * 0.075, 0.036);
    }
}

fn gimbal(ring: &Pen, radius: f32, pose: Pose, is_spiked: bool) {
    ring.with(brass()).shape(Vec3::ZERO, radius + 0.03, move |point| {
        rounded_box(turned(point), (radius, 0.0), (0.015, 0.02), 0.007)
    });
    for stud in ring.all_round(4) {
        stud.with(pose.glow(if is_spiked { Spark } else { Arc })).ball(Vec3::X * radius, 0.03);
        if is_spiked {
            stud.yaw(45.0).with(brass()).spike(Vec3::X * radius, Vec3::X * 0.085, 0.024);
        }
    }
}
