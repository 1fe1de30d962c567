//! A little jellyfish in the shape of a bell, with a pearl for its clapper.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{frill, trailing};
use crate::figure::flare::Element::{Arc, Brine};
use crate::figure::paint::glossy;
use crate::figure::{Pen, v};
use crate::material::rgb;
use crate::monsters::Pose;
use crate::monsters::beasts::coats::{inlaid, light, luminous, shaded};
use crate::monsters::young::face::Face;
use crate::shapes::{stripes, turns};

pub fn draw(pen: &Pen, pose: Pose) {
    let height = pose.pick([0.6 + 0.025 * pose.sway(0.25), 0.56, 0.6, 0.6, 0.57, 0.43, 0.15]);
    let body = pose.posture(&pen.at(Vec3::Y * height), [5.0, 14.0, -20.0], 7.0, [-6.0, 10.0, 0.0]);
    let pulse = 1.0 + 0.07 * pose.sway(0.0);
    let bell = pose.squash(&body, [pulse, 0.82, 1.12, 0.88, 1.0, 0.9, 0.72]);
    dome(&bell, pose);

    let under = bell.at(Vec3::NEG_Y * 0.15);
    let pinks = shaded([rgb(120, 200, 220), rgb(244, 160, 196)], 0.6, |point| -point.y / 0.07);
    frill(&under.with(luminous(pinks, 0.35, pose)), [0.255, 0.33], 0.07, 10.0);
    let arm = luminous(glossy(rgb(84, 176, 214), 0.6), 0.35, pose);
    let tip = luminous(glossy(rgb(190, 232, 236), 0.6), 0.35, pose);
    for (spoke, index) in under.yaw(30.0).all_round(6).iter().zip(0..) {
        let course = trailing(pose, 0.17, 0.33, 0.5 * index as f32);
        spoke.with(arm.clone()).tipped(tip.clone()).strand(&course, &[0.045, 0.03, 0.02]);
        spoke.with(light(rgb(255, 190, 214), pose)).ball(course[5], 0.03);
    }
    let clapper =
        v(0.06 * pose.sway(0.5), pose.pick([-0.2, -0.14, -0.2, -0.2, -0.2, -0.16, 0.0]), 0.0);
    under.with(tip).rod(Vec3::ZERO, clapper, [0.02, 0.012]);
    under.with(light(rgb(255, 220, 120), pose)).ball(clapper, 0.068);
    pose.cast(&body, [v(0.0, 0.27, 0.16), v(0.0, -0.3, 0.26)], 0.19, Brine);
    pose.dazed(&body, Vec3::Y * 0.28, 0.3);
}

fn dome(bell: &Pen, pose: Pose) {
    let blues = [rgb(168, 226, 222), rgb(84, 190, 214), rgb(44, 116, 200)];
    let skin = shaded(blues, 0.85, |point| (point.y + 0.12) / 0.38);
    let skin = inlaid(skin, glossy(rgb(206, 240, 240), 0.8), |point| {
        let round = turns(point.xz());
        let spot = |turn: f32, y: f32| {
            Vec2::new(stripes(turn, 0.125) * 6.3 * point.xz().length(), 1.4 * (point.y - y))
                .length()
        };
        let behind = if point.z < -0.03 { spot(round + 0.0625, 0.05) - 0.036 } else { 1.0 };
        behind.min(spot(round, 0.19) - 0.026)
    });
    let face = Face {
        eyes: &[-27.0, 27.0],
        level: 3.0,
        size: 15.5,
        iris: Arc,
        pupil: 0.62,
        mouth: Some((-13.0, 7.0)),
        has_fangs: false,
        ink: rgb(16, 34, 72),
        blush: Some(rgb(246, 150, 186)),
    };
    let jelly = bell.with(luminous(face.on(skin, pose), 0.3, pose));
    jelly.shape(Vec3::ZERO, 0.33, |point| {
        let flare = 0.9 * point.y.min(0.0).powi(2);
        let round = point.with_y(point.y.max(0.0)).length() - 0.255 - flare.min(0.03);
        round.max(-0.16 - point.y)
    });
    let gold = bell.with(glossy(rgb(214, 172, 84), 0.8));
    gold.egg(Vec3::Y * 0.25, v(0.06, 0.022, 0.06));
    gold.at(Vec3::Y * 0.305).yaw(25.0).hoop(0.0, 0.045, 0.016);
}
