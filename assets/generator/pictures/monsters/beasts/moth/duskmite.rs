//! A sleepy caterpillar, swaddled in a blanket that it has spun from the dusk.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{crescent, down, moonlight, plume, stars};
use crate::figure::flare::Element::{Gloom, Spark};
use crate::figure::paint::{Paint, glossy};
use crate::figure::{Pen, SIDES, spread, v};
use crate::material::rgb;
use crate::monsters::Pose;
use crate::monsters::beasts::coats::{inlaid, shaded};
use crate::monsters::beasts::spine::Spine;
use crate::monsters::young::face::Face;
use crate::shapes::turns;

fn skin() -> Paint {
    glossy(rgb(150, 128, 200), 0.3)
}

/// Paints a sunset at the hem, and a starry night above it with a moon behind.
fn blanket(pose: Pose) -> Paint {
    let sky = [
        rgb(226, 140, 84),
        rgb(170, 74, 128),
        rgb(84, 50, 146),
        rgb(50, 42, 126),
        rgb(42, 38, 110),
    ];
    let cloth = shaded(sky, 0.25, |point| (point.y + 0.24) / 0.7);
    inlaid(cloth, moonlight(pose), |point| {
        let from_moon = Vec2::new(point.x, point.y - 0.07);
        if point.z < 0.0 && from_moon.length() < 0.14 {
            return crescent(from_moon.rotate(Vec2::from_angle(-0.5)), 0.105);
        }
        let flat = Vec2::new(turns(point.xz()) * 1.35, point.y + 0.03);
        if point.y < -0.1 { 1.0 } else { stars(flat, 0.15, 0.026) }
    })
}

pub fn draw(pen: &Pen, pose: Pose) {
    let height =
        pose.pick([0.28 + 0.03 * pose.sway(0.25).abs(), 0.26, 0.3, 0.28, 0.28, 0.25, 0.22]);
    let body =
        pose.posture(&pen.at(Vec3::Y * height), [3.0, -16.0, 18.0], 9.0, [-14.0, 10.0, 80.0]);
    let body = pose.squash(&body, [1.0, 0.9, 1.06, 0.92, 1.0, 0.94, 0.9]);
    let cloth = body.with(blanket(pose));
    cloth.egg(Vec3::ZERO, v(0.25, 0.25, 0.235));
    cloth.soft(0.04).egg(v(0.0, 0.3, 0.0), v(0.235, 0.215, 0.2));
    let tassel = v(0.05 * pose.sway(0.4), 0.43, -0.33);
    Spine::new(&[v(0.0, 0.38, -0.04), v(0.0, 0.49, -0.2), tassel], &[0.14, 0.06, 0.018])
        .draw(&cloth.soft(0.02));
    body.with(moonlight(pose)).ball(tassel - Vec3::Y * 0.03, 0.042);

    // Its two ends cross over the chest.
    let trim = body.with(down());
    trim.at(v(0.0, 0.02, 0.0)).roll(24.0).stretched(v(1.0, 1.0, 0.95)).shape(
        Vec3::ZERO,
        0.29,
        |point| {
            Vec2::new(point.xz().length() - 0.245, point.y).length()
                - 0.022
                - 0.25 * (point.z - 0.05).min(0.0)
        },
    );
    trim.ring(Vec3::NEG_Y * 0.19, 0.17, 0.03);
    head(&body.at(v(0.0, 0.29, 0.075)), pose);
    for side in SIDES {
        let hand = v(
            0.09 + pose.attack(0.1, 0.07),
            0.09 + pose.attack(0.08, 0.02),
            0.24 + pose.attack(-0.02, 0.05),
        );
        body.side(side).with(skin()).rod(v(0.11, 0.07, 0.17), hand, [0.04, 0.036]);
        let foot = v(0.1 * side, -0.245, 0.08) + pose.step(side, 0.07, 0.04);
        body.with(skin()).egg(foot, v(0.055, 0.04, 0.075));
    }
    for share in spread(3, 0.0, 1.0) {
        let place =
            v(0.06 * share * pose.sway(0.3), -0.17 + 0.07 * share * share, -0.21 - 0.19 * share);
        let band = inlaid(skin(), down(), move |point| (point.z - place.z).abs() - 0.012);
        body.with(band).ball(place, 0.095 - 0.04 * share);
    }
    pose.cast(&body, [v(0.0, 0.66, 0.14), v(0.0, 0.1, 0.38)], 0.18, Gloom);
    pose.dazed(&body, Vec3::Y * 0.58, 0.28);
}

fn head(head: &Pen, pose: Pose) {
    let face = Face {
        eyes: &[-27.0, 27.0],
        level: 2.0,
        size: 19.0,
        iris: Spark,
        pupil: 0.62,
        mouth: Some((-23.0, 7.0)),
        has_fangs: false,
        ink: rgb(30, 18, 52),
        blush: Some(rgb(230, 126, 170)),
    };
    head.with(face.on(skin(), pose)).egg(Vec3::ZERO, v(0.185, 0.165, 0.175));
    for tuft in spread(17, 0.0, 360.0).skip(1) {
        let (sin, cos) = tuft.to_radians().sin_cos();
        head.with(down()).soft(0.012).ball(v(0.188 * sin, 0.168 * cos, 0.045), 0.04);
    }
    let droop = pose.pick([24.0 + 6.0 * pose.sway(0.3), 10.0, 30.0, 60.0, 45.0, 60.0, 14.0]);
    for half in head.both_sides() {
        plume(&half.at(v(0.07, 0.17, 0.03)).roll(-droop).pitch(8.0).yaw(35.0), 0.27, pose);
    }
}
