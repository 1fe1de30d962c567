//! A fawn with a collar of leaves, and two sprouts where its antlers will be.

use glam::Vec3;

use super::{Legs, cream, dappled, ear, leaf, tawny};
use crate::figure::flare::Element::Thorn;
use crate::figure::paint::{blended, glossy};
use crate::figure::{Pen, v};
use crate::material::rgb;
use crate::monsters::Pose;
use crate::monsters::beasts::coats::light;
use crate::monsters::young::face::Face;
use crate::noise::ramp;

pub fn draw(pen: &Pen, pose: Pose) {
    let height =
        pose.pick([0.37 + 0.018 * pose.sway(0.25).abs(), 0.42, 0.35, 0.37, 0.36, 0.25, 0.12]);
    let body =
        pose.posture(&pen.at(v(0.0, height, -0.08)), [-4.0, -26.0, 12.0], 3.0, [0.0, 24.0, 0.0]);
    let coat = body.with(dappled(cream(), 0.085));
    coat.egg(Vec3::ZERO, v(0.13, 0.125, 0.21));
    coat.soft(0.03).ball(v(0.0, 0.005, -0.1), 0.122);
    let legs = Legs {
        shoulder: v(0.07, -0.04, 0.12),
        hip: v(0.07, -0.02, -0.12),
        length: 0.345,
        girth: 0.027,
    };
    legs.draw(pen, &body, pose);

    let tail = body.at(v(0.0, 0.06, -0.2)).roll(22.0 * pose.sway(0.1)).pitch(-35.0);
    let fluff = blended(tawny(), cream(), |point| ramp(0.02, -0.005, point.z));
    tail.with(fluff).egg(Vec3::Y * 0.06, v(0.05, 0.085, 0.042));

    let [up, ahead] = pose.pick([
        [0.29, 0.2],
        [0.26, 0.24],
        [0.24, 0.25],
        [0.29, 0.18],
        [0.28, 0.2],
        [0.24, 0.24],
        [0.06, 0.3],
    ]);
    let (nape, poll) = (v(0.0, 0.02, 0.12), v(0.0, up, ahead));
    let throat = blended(tawny(), cream(), |point| ramp(0.17, 0.21, point.z - 0.15 * point.y));
    body.with(throat).soft(0.03).rod(nape, poll, [0.095, 0.06]);
    for spoke in body.at(nape.lerp(poll, 0.45)).growing(poll - nape).all_round(9) {
        leaf(&spoke.at(Vec3::Z * 0.06).pitch(122.0), 0.13);
    }
    head(&pose.posture(&body.at(poll), [2.0, 14.0, 14.0], -5.0, [4.0, -30.0, 24.0]), pose);
    pose.dazed(pen, v(0.0, height + 0.52, 0.08), 0.28);
}

fn head(head: &Pen, pose: Pose) {
    let coat = blended(tawny(), cream(), |point| {
        ramp(0.012, -0.012, (point.y + 0.045 - 0.1 * point.x.abs()).max(-point.z - 0.02))
    });
    let face = Face {
        eyes: &[-36.0, 36.0],
        level: 3.0,
        size: 19.0,
        iris: Thorn,
        pupil: 0.62,
        mouth: Some((-29.0, 6.0)),
        has_fangs: false,
        ink: rgb(36, 20, 12),
        blush: Some(rgb(226, 132, 116)),
    };
    let fur = head.with(face.on(coat, pose));
    fur.egg(Vec3::ZERO, v(0.18, 0.16, 0.165));
    fur.soft(0.05).egg(v(0.0, -0.06, 0.13), v(0.068, 0.06, 0.095));
    head.with(glossy(rgb(40, 26, 26), 0.8)).egg(v(0.0, -0.04, 0.218), v(0.026, 0.018, 0.016));

    let droop = pose.pick([62.0 + 7.0 * pose.sway(0.3), 45.0, 70.0, 100.0, 85.0, 105.0, 105.0]);
    let wilt = pose.pick([0.0, -6.0, 0.0, 14.0, 20.0, 35.0, 62.0]);
    for half in head.both_sides() {
        ear(&half.at(v(0.13, 0.06, -0.03)).roll(-droop).yaw(15.0).pitch(-14.0), 0.24);
        let sprout = half.at(v(0.055, 0.14, 0.0)).roll(-14.0 - wilt - 4.0 * pose.sway(0.4));
        let top = v(0.012, 0.115, -0.01);
        let stem = sprout.with(glossy(rgb(96, 140, 52), 0.3));
        stem.strand(&[Vec3::ZERO, v(-0.004, 0.06, 0.004), top], &[0.021, 0.011]);
        leaf(&sprout.at(top).yaw(35.0).roll(-62.0).yaw(-25.0), 0.13);
        leaf(&sprout.at(0.7 * top).yaw(50.0).roll(58.0).yaw(25.0), 0.09);
        let bud = 0.024 + pose.attack(0.012, 0.006);
        sprout
            .with(light(rgb(255, 150, 190), pose))
            .egg(top + Vec3::Y * bud, v(1.0, 1.3, 1.0) * bud);
    }
    pose.cast(head, [v(0.0, 0.27, 0.1), v(0.0, 0.2, 0.17)], 0.15, Thorn);
}
