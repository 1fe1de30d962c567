//! A great moth whose wings are the night sky, with a crescent shining on each.

use std::rc::Rc;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{crescent, down, moonlight, plume, ruff, stars};
use crate::figure::flare::Element::{Gloom, Spark};
use crate::figure::paint::glossy;
use crate::figure::tooling::Outline;
use crate::figure::{Pen, v};
use crate::material::rgb;
use crate::monsters::Pose;
use crate::monsters::beasts::coats::{inlaid, luminous, shaded};
use crate::monsters::beasts::gaze::Gaze;
use crate::monsters::beasts::sheet;
use crate::shapes::{stripes, turns};

const FOREWING: [(f32, f32); 8] = [
    (-0.02, 0.02),
    (0.1, 0.25),
    (0.38, 0.43),
    (0.66, 0.46),
    (0.56, 0.24),
    (0.54, 0.0),
    (0.3, -0.07),
    (0.0, -0.06),
];
const HINDWING: [(f32, f32); 10] = [
    (-0.02, 0.02),
    (0.3, 0.02),
    (0.48, -0.12),
    (0.42, -0.3),
    (0.29, -0.37),
    (0.3, -0.5),
    (0.42, -0.64),
    (0.23, -0.6),
    (0.17, -0.4),
    (0.04, -0.24),
];

pub fn draw(pen: &Pen, pose: Pose) {
    let height = pose.pick([0.62 + 0.02 * pose.sway(0.25), 0.62, 0.6, 0.62, 0.58, 0.45, 0.09]);
    let body = pose.posture(&pen.at(Vec3::Y * height), [10.0, -10.0, 22.0], 2.0, [82.0, 24.0, 0.0]);
    // The wings are swept back by this angle, so they are seldom edge on from the side.
    let sweep = pose.pick([36.0 + 21.0 * pose.sway(0.0), 14.0, -32.0, 55.0, 30.0, 58.0, 5.0]);
    let lift = pose.pick([5.0 * pose.sway(0.25), 12.0, -4.0, 8.0, -12.0, -20.0, -14.0]);
    for half in body.both_sides() {
        let hinge = half.at(v(0.04, 0.02, -0.05)).scaled(if pose.is_dead() { 0.85 } else { 1.0 });
        wing(&hinge.yaw(sweep).roll(lift), &FOREWING, (Vec2::new(0.36, 0.19), 0.115), pose);
        let hind = hinge.at(v(0.0, -0.04, 0.018)).yaw(sweep - 4.0 + 9.0 * pose.sway(0.25));
        wing(&hind.roll(0.4 * lift), &HINDWING, (Vec2::new(0.27, -0.17), 0.07), pose);
        for (y, reach) in [(0.0, 1.0), (-0.06, 0.8)] {
            let hand = v(
                0.035 + pose.attack(0.08, 0.05),
                y - 0.04 + pose.attack(0.06, 0.03),
                0.16 * reach,
            );
            let leg = half.with(glossy(rgb(62, 48, 116), 0.4));
            leg.limb([v(0.05, y, 0.04), v(0.1, y - 0.05, 0.1 * reach), hand], [0.02, 0.015, 0.011]);
        }
    }
    body.with(down()).egg(Vec3::ZERO, v(0.085, 0.11, 0.085));
    let belly = body.at(Vec3::NEG_Y * 0.08).pitch(12.0 + 6.0 * pose.sway(0.4));
    for (index, radius) in [0.078, 0.078, 0.066, 0.048].into_iter().enumerate() {
        let ring = belly.at(Vec3::NEG_Y * (0.03 + 0.058 * index as f32));
        let fur = inlaid(glossy(rgb(84, 60, 150), 0.2), down(), |point| point.y + 0.012);
        ring.with(fur).egg(Vec3::ZERO, v(radius, 0.052, radius));
    }
    belly.with(moonlight(pose)).egg(Vec3::NEG_Y * 0.26, v(0.028, 0.04, 0.028));
    ruff(&body.at(v(0.0, 0.085, 0.01)), 0.075, 0.042);
    head(
        &pose.posture(&body.at(v(0.0, 0.19, 0.035)), [-8.0, 4.0, -14.0], 0.0, [-40.0, 0.0, 10.0]),
        pose,
    );
    pose.cast(&body, [v(0.0, 0.45, 0.1), v(0.0, -0.02, 0.3)], 0.2, Gloom);
    pose.bleed(&body, Vec3::ZERO, 0.3, Gloom);
}

/// Draws a wing along x, with a moon of this centre and radius.
fn wing(pen: &Pen, points: &[(f32, f32)], (moon, radius): (Vec2, f32), pose: Pose) {
    let outline = Rc::new(Outline::smooth(points));
    let (edge, rim) = (outline.clone(), outline.clone());
    let sky = [
        rgb(226, 140, 120),
        rgb(156, 72, 156),
        rgb(78, 50, 152),
        rgb(44, 38, 120),
        rgb(34, 30, 96),
    ];
    let night = shaded(sky, 0.2, move |point| {
        let scallop = 0.35 * stripes(turns(point.xy()), 0.035);
        (-edge.distance(point.xy()) - 0.012 + scallop) / 0.12
    });
    let night = inlaid(luminous(night, 0.3, pose), luminous(down(), 0.4, pose), move |point| {
        -rim.distance(point.xy()) - 0.011
    });
    let paint = inlaid(night, moonlight(pose), move |point| {
        let from = point.xy() - moon;
        match from.length() / radius {
            ..1.3 => crescent(from.rotate(Vec2::from_angle(-2.2)), radius),
            ..2.3 => stars(point.xy(), 0.105, 0.016),
            _ => 1.0,
        }
    });
    sheet(&pen.with(paint), outline.circle(), [0.007, 0.04], move |at| outline.distance(at));
}

fn head(head: &Pen, pose: Pose) {
    let fur = inlaid(glossy(rgb(136, 114, 190), 0.25), down(), |point| {
        (0.035 + 0.5 * point.x.abs() - point.y).min(point.z + 0.01)
    });
    let gaze =
        Gaze { centre: v(0.047, -0.004, 0.075), turn: 30.0, size: 0.034, slant: 0.25, iris: Spark };
    head.with(gaze.on(fur, pose)).egg(Vec3::ZERO, v(0.1, 0.088, 0.088));
    let droop = pose.pick([20.0 + 4.0 * pose.sway(0.3), 14.0, 26.0, 50.0, 40.0, 55.0, 60.0]);
    for half in head.both_sides() {
        plume(&half.at(v(0.03, 0.07, 0.025)).roll(-droop).pitch(12.0).yaw(35.0), 0.26, pose);
    }
}
