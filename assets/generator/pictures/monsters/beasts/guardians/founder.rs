//! An iron smith whose body is the last bell that it cast, with the furnace still alight inside.

use glam::Vec3;

use super::{bell, bronze, cast_metal};
use crate::figure::flare::{Element::Ember, flame};
use crate::figure::grain::waves;
use crate::figure::paint::{Paint, glossy};
use crate::figure::{Pen, SIDES, spread, v};
use crate::material::rgb;
use crate::monsters::Pose;
use crate::monsters::anatomy::joint;
use crate::monsters::beasts::coats::{inlaid, light, shaded};

fn iron() -> Paint {
    shaded([rgb(36, 36, 42), rgb(84, 80, 84)], 0.7, |at| 0.5 + 0.6 * waves(at * 9.0))
}

fn hot(pose: Pose) -> Paint {
    light(Ember.colour(0.42), pose)
}

pub fn draw(pen: &Pen, pose: Pose) {
    let height =
        pose.pick([0.25 + 0.012 * pose.sway(0.25).abs(), 0.24, 0.2, 0.25, 0.22, 0.03, 0.2]);
    let angles = [
        [3.0, 6.0 * pose.sway(0.0), 3.5 * pose.sway(0.25)],
        [-10.0, 8.0, 0.0],
        [24.0, -8.0, 0.0],
        [-9.0, 14.0, 6.0],
        [-13.0, -10.0, -9.0],
        [8.0, 0.0, 0.0],
        [-84.0, 50.0, 0.0],
    ];
    let back = if pose.is_dead() { v(0.2, 0.0, 0.2) } else { Vec3::ZERO };
    let body = pose.turn(&pen.at(back + Vec3::Y * height), angles);
    let metal = cast_metal([rgb(72, 40, 28), rgb(136, 78, 42)], rgb(52, 44, 44));
    bell(&body.at(Vec3::Y * 0.48).stretched(v(0.58, 0.5, 0.52)), metal, Ember, pose);
    furnace(&body.at(v(0.0, 0.31, 0.145)), pose);
    head(
        &body.at(v(0.0, 0.52, 0.035)).pitch(pose.pick([0.0, -14.0, -10.0, -12.0, 14.0, 26.0, 0.0])),
        pose,
    );
    for side in SIDES {
        let half = body.side(side);
        let [foot, top] = [v(0.09, 0.36, -0.12), v(0.135, 0.66 + 0.03 * side, -0.16)];
        half.with(iron()).rod(foot, top, [0.04, 0.034]);
        half.with(bronze()).ring(top, 0.04, 0.014);
        let fire = 0.075 * pose.heat().min(1.5) * f32::from(pose.0 < 8);
        half.flare(
            top + Vec3::Y * (0.02 + 0.8 * fire),
            fire,
            Ember,
            flame(pose.time() + 0.3 * side),
        );
        arm(&half, pose, side);
        if pose.0 != 8 {
            leg(pen, &half, pose, side);
        }
    }
}

fn furnace(door: &Pen, pose: Pose) {
    door.with(pose.core(Ember, Vec3::ZERO, 0.13)).egg(Vec3::ZERO, v(0.088, 0.088, 0.026));
    door.with(iron()).at(Vec3::Z * 0.012).pitch(90.0).ring(Vec3::ZERO, 0.088, 0.017);
    for x in spread(4, -0.051, 0.051) {
        let half = (0.088_f32.powi(2) - x * x).sqrt();
        door.with(iron()).rod(v(x, -half, 0.028), v(x, half, 0.028), [0.007, 0.007]);
    }
}

fn head(head: &Pen, pose: Pose) {
    let visor = inlaid(iron(), hot(pose), |at| {
        let eye = ((at.x.abs() - 0.036).abs() - 0.024)
            .max((at.y - 0.022 - 0.3 * at.x.abs()).abs() - 0.009);
        eye.max(-at.z)
    });
    head.with(visor).block(Vec3::Y * 0.02, v(0.074, 0.07, 0.07), 0.035);
    // An anvil is its crown.
    head.with(iron()).block(Vec3::Y * 0.1, v(0.085, 0.02, 0.06), 0.008);
    for half in head.with(iron()).both_sides() {
        half.spike(v(0.07, 0.102, 0.0), v(0.1, 0.022, 0.0), 0.024);
    }
    for x in spread(5, -0.05, 0.05) {
        head.with(bronze()).spike(
            v(x, -0.012, 0.066),
            v(0.2 * x, -0.09 + 0.7 * x.abs(), 0.03),
            0.014,
        );
    }
}

fn leg(pen: &Pen, half: &Pen, pose: Pose, side: f32) {
    let foot = match pose.is_dead() {
        true => half.at(v(0.13, -0.2, 0.0)),
        false => pen.at(v(0.15 * side, 0.0, 0.0) + pose.step(side, 0.08, 0.05)).side(side),
    };
    let (hip, ankle) = (v(0.11, 0.04, 0.0), half.locate(&foot, Vec3::Y * 0.06));
    let knee = joint(hip, ankle, 0.26, v(0.4, 0.0, 1.0));
    half.with(iron()).limb([hip, knee, ankle], [0.06, 0.056, 0.066]);
    half.with(bronze()).ball(knee + Vec3::Z * 0.03, 0.044);
    foot.with(iron()).block(v(0.0, 0.036, 0.03), v(0.078, 0.036, 0.11), 0.02);
}

/// The right hand has a hammer, and the left is a fist.
fn arm(half: &Pen, pose: Pose, side: f32) {
    let shoulder = v(0.215, 0.41, 0.0);
    let wrist = pose.pick([
        v(0.37, 0.13, 0.13) + pose.step(-side, 0.05, 0.0),
        v(0.34, 0.5 - 0.06 * side, 0.06),
        v(0.24, 0.2, 0.3),
        v(0.38, 0.24 + 0.06 * side, 0.1),
        v(0.38, 0.12, 0.02),
        v(0.36, 0.07, 0.14),
        v(0.36, 0.14, -0.1),
    ]);
    let elbow = joint(shoulder, wrist, 0.37, v(1.0, -0.2, -0.7));
    half.with(hot(pose)).limb([shoulder, elbow, wrist], [0.035, 0.04, 0.03]);
    half.with(iron()).rod(shoulder, shoulder.lerp(elbow, 0.7), [0.06, 0.046]);
    half.with(iron()).rod(elbow.lerp(wrist, 0.36), wrist, [0.052, 0.07]);
    for tier in [0.0, 1.0] {
        let plate = half.at(shoulder + v(0.035, -0.04, 0.0) * tier).roll(-24.0 - 16.0 * tier);
        plate.with(iron()).egg(Vec3::Y * 0.02, v(0.105, 0.058, 0.1));
        plate.with(bronze()).ring(Vec3::Y * 0.008, 0.1, 0.011);
    }
    let hand = half.at(wrist).pitch(pose.pick([38.0, -34.0, 76.0, 10.0, 100.0, 84.0, 0.0]));
    hand.with(iron()).block(Vec3::ZERO, v(0.066, 0.064, 0.07), 0.025);
    for y in spread(3, -0.04, 0.04) {
        hand.with(bronze()).ball(v(0.0, y, 0.068), 0.022);
    }
    if side < 0.0 {
        hand.with(glossy(rgb(84, 56, 38), 0.3)).rod(
            Vec3::NEG_Y * 0.1,
            Vec3::Y * 0.24,
            [0.017, 0.02],
        );
        let face = inlaid(iron(), hot(pose), |at| 0.085 - at.z.abs());
        hand.with(face).block(Vec3::Y * 0.23, v(0.06, 0.062, 0.11), 0.012);
    }
}
