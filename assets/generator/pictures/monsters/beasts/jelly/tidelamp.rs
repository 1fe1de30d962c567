//! A tall jellyfish like a ship's lantern, with a flame in its ribs and long ribbons below.

use glam::{Vec3, Vec3Swizzles};

use super::{frill, trailing};
use crate::figure::flare::Element::{Arc, Brine};
use crate::figure::paint::glossy;
use crate::figure::{Pen, along, v};
use crate::material::rgb;
use crate::monsters::Pose;
use crate::monsters::beasts::coats::{inlaid, light, luminous, shaded};
use crate::monsters::beasts::gaze::Gaze;
use crate::shapes::{stripes, turns};

pub fn draw(pen: &Pen, pose: Pose) {
    let height = pose.pick([0.79 + 0.018 * pose.sway(0.25), 0.76, 0.78, 0.78, 0.74, 0.56, 0.17]);
    let centre = pen.at(Vec3::Y * height);
    let body = pose.posture(&centre, [5.0, -8.0, -22.0], 4.0, [-14.0, 10.0, 8.0]);
    let lamp = pose.squash(&body, [1.0 + 0.05 * pose.sway(0.0), 0.88, 1.06, 0.92, 1.0, 0.92, 0.72]);
    lantern(&lamp, pose);
    let hem = lamp.at(Vec3::NEG_Y * 0.16);
    let blues = shaded([rgb(40, 110, 190), rgb(110, 210, 220)], 0.7, |point| -point.y / 0.06);
    frill(&hem.with(luminous(blues, 0.35, pose)), [0.12, 0.21], 0.055, 9.0);
    let pinks = shaded([rgb(130, 130, 214), rgb(244, 160, 196)], 0.6, |point| -point.y / 0.1);
    frill(&hem.yaw(20.0).with(luminous(pinks, 0.4, pose)), [0.08, 0.16], 0.11, 9.0);

    let root = centre.at(centre.locate(&hem, Vec3::ZERO));
    let root = root.pitch(pose.pick([9.0, 0.0, -24.0, -8.0, -8.0, 0.0, 0.0]));
    let root = if pose.is_dead() { pen.at(Vec3::Y * 0.05) } else { root };
    let colours = [rgb(60, 130, 210), rgb(90, 214, 214), rgb(190, 170, 236), rgb(250, 160, 196)];
    let silk = luminous(shaded(colours, 0.6, |point| point.y / 0.62), 0.45, pose);
    for (spoke, index) in root.yaw(36.0).all_round(5).iter().zip(0..) {
        let course = trailing(pose, 0.07, 0.6, 0.4 * index as f32);
        spoke.with(silk.clone()).ribbon(&course, &[0.02, 0.042, 0.03, 0.04, 0.004], 0.007);
    }
    pose.cast(&body, [v(0.0, -0.27, 0.22), v(0.0, -0.2, 0.3)], 0.21, Brine);
}

fn lantern(lamp: &Pen, pose: Pose) {
    // Each pane is hottest in its middle, as if the flame were behind it.
    let colours = [rgb(255, 246, 196), rgb(250, 220, 130), rgb(120, 214, 190), rgb(30, 140, 180)];
    let from_rib = |point: Vec3| stripes(turns(point.xz()) + 0.13, 0.148);
    let pane = shaded(colours, 0.8, |point| ((point.y + 0.02) / 0.17).powi(2));
    let ribbed = inlaid(luminous(pane, 0.8, pose), glossy(rgb(36, 104, 170), 0.7), move |point| {
        let is_face = turns(point.xz()).abs() < 0.1;
        if is_face {
            1.0
        } else {
            from_rib(point.with_x(-point.x.abs())) * 6.3 * point.xz().length() - 0.007
        }
    });
    let gaze =
        Gaze { centre: v(0.068, -0.005, 0.175), turn: 21.0, size: 0.04, slant: 0.1, iris: Arc };
    let smile = inlaid(gaze.on(ribbed, pose), glossy(rgb(40, 40, 80), 0.0), move |point| {
        let open = 0.003 + pose.attack(0.003, 0.014);
        ((point.y + 0.066 - 18.0 * point.x * point.x).abs() - open)
            .max(point.x.abs() - 0.022)
            .max(-point.z)
    });
    lamp.with(smile).egg(Vec3::ZERO, v(0.19, 0.2, 0.19));
    let gold = lamp.with(glossy(rgb(214, 172, 84), 0.8));
    gold.ring(Vec3::NEG_Y * 0.15, 0.128, 0.015);

    let blues = [rgb(120, 214, 220), rgb(50, 140, 206), rgb(32, 76, 170)];
    let hood = lamp.with(luminous(shaded(blues, 0.85, |point| (point.y - 0.06) / 0.17), 0.3, pose));
    hood.egg(Vec3::Y * 0.16, v(0.175, 0.085, 0.175));
    hood.soft(0.04).spike(Vec3::Y * 0.2, Vec3::Y * 0.1, 0.06);
    let eaves = lamp.at(Vec3::Y * 0.165);
    let blues = shaded([blues[1], blues[0]], 0.8, |point| -point.y / 0.07);
    frill(&eaves.with(luminous(blues, 0.3, pose)), [0.16, 0.27], 0.06, 8.0);
    gold.at(Vec3::Y * 0.32).yaw(25.0).hoop(0.0, 0.036, 0.011);

    // Strings of pearls hang from the eaves, and leave the face clear.
    for (round, late) in
        [(67.0, 0.0), (-67.0, 0.5), (112.0, 0.3), (-112.0, 0.8), (158.0, 0.6), (-158.0, 0.1)]
    {
        let string = lamp.at(Vec3::Y * if pose.is_dead() { -0.1 } else { 0.11 }).yaw(round);
        let course = trailing(pose, 0.26, 0.42, late);
        string.with(light(rgb(110, 200, 220), pose)).strand(&course, &[0.007, 0.005]);
        for (share, radius) in [(0.4, 0.012), (0.7, 0.015), (1.0, 0.022)] {
            string.with(light(rgb(255, 226, 150), pose)).ball(along(&course, share), radius);
        }
    }
}
