//! A plump grub in a helmet, which carries its tail up like a lightning rod.

use glam::{Vec2, Vec3};

use super::{arc, armour, brass, charge};
use crate::figure::flare::Element::{Arc, Spark};
use crate::figure::flare::{lightning, star};
use crate::figure::paint::{Paint, glossy};
use crate::figure::{Pen, SIDES, v};
use crate::material::rgb;
use crate::monsters::Pose;
use crate::monsters::beasts::coats::{inlaid, shaded};
use crate::monsters::young::face::Face;

fn butter() -> Paint {
    shaded([rgb(206, 150, 70), rgb(218, 196, 126)], 0.5, |point| 0.7 + 4.0 * point.y)
}

pub fn draw(pen: &Pen, pose: Pose) {
    // Its length sets its scale, so it is drawn short to stand tall enough.
    let pen = &pen.stretched(v(1.0, 1.04, 0.88));
    let body = pose.posture(pen, [0.0; 3], 4.0, [0.0, 40.0, 0.0]);
    let (rear, lunge) = (pose.attack(0.1, -0.04), pose.attack(-0.1, 0.06));
    let slump = pose.pick([0.0, 0.0, 0.0, 0.0, 0.1, 0.5, 1.0]);
    // Each ring is a height, a place along z, a radius and a pitch. A hump runs through them.
    let rings = [
        (0.2 + 0.6 * rear, 0.13 + 0.5 * lunge, 0.19, -25.0),
        (0.21, -0.02, 0.205, 0.0),
        (0.19, -0.17, 0.18, 15.0),
        (0.26 - 0.12 * slump, -0.29, 0.14, 50.0 - 40.0 * slump),
        (0.38 - 0.27 * slump, -0.35 - 0.05 * slump, 0.1, 80.0 - 70.0 * slump),
    ];
    for (index, (y, z, radius, pitch)) in rings.into_iter().enumerate() {
        let late = 0.25 * index as f32;
        let place = v(0.0, y + 0.04 * pose.sway(late).max(0.0), z + 0.015 * pose.sway(late + 0.25));
        let ring = body.at(place).pitch(pitch);
        segment(&ring, radius, pose);
        for side in SIDES.into_iter().filter(|_| index < 3) {
            let foot = v((0.15 + 0.05 * slump) * side, 0.04, z + 0.02)
                + pose.step(side * [1.0, -1.0][index % 2], 0.04, 0.04);
            body.with(glossy(rgb(196, 112, 40), 0.5)).rod(
                place + v(0.1 * side, -0.1, 0.0),
                foot,
                [0.055, 0.04],
            );
        }
        if index == 4 {
            let bolt = [
                (-0.025, 0.0),
                (0.035, 0.0),
                (0.07, 0.15),
                (0.015, 0.14),
                (0.05, 0.3),
                (-0.075, 0.08),
                (-0.01, 0.09),
            ];
            ring.pitch(-90.0)
                .at(Vec3::Y * 0.05)
                .yaw(55.0)
                .with(charge(pose))
                .plate(&bolt, 0.02, 0.015);
        }
    }
    let neck =
        v(0.0, 0.37 + rear - 0.18 * slump + 0.012 * pose.sway(0.75), 0.23 + lunge + 0.06 * slump);
    head(&pose.posture(&body.at(neck), [-3.0, -20.0, 26.0], -5.0, [12.0, -30.0, 48.0]), pose);
    pose.dazed(pen, neck + Vec3::Y * 0.3, 0.27);
}

/// Draws a ring of the body, with a plate on its back and a lamp on each flank.
fn segment(ring: &Pen, radius: f32, pose: Pose) {
    let spot =
        move |point: Vec3| Vec2::new(point.y + 0.05 * radius, point.z).length() - 0.19 * radius;
    let skin = inlaid(butter(), armour(radius), move |point| spot(point) - 0.013);
    ring.with(inlaid(skin, charge(pose), spot))
        .soft(0.012)
        .egg(Vec3::ZERO, v(1.0, 1.0, 0.68) * radius);
    let plate = inlaid(armour(radius), brass(), move |point| point.y - 0.5 * radius);
    ring.with(plate).egg(Vec3::Y * 0.36 * radius, v(0.9, 0.74, 0.6) * radius);
}

fn head(head: &Pen, pose: Pose) {
    let face = Face {
        eyes: &[-30.0, 30.0],
        level: -2.0,
        size: 17.0,
        iris: Arc,
        pupil: 0.6,
        mouth: Some((-23.0, 9.0)),
        has_fangs: true,
        ink: rgb(44, 28, 20),
        blush: Some(rgb(240, 130, 60)),
    };
    head.with(face.on(butter(), pose)).egg(Vec3::ZERO, v(0.215, 0.19, 0.19));
    let helmet = head.at(Vec3::Y * 0.02).pitch(-22.0);
    helmet.with(armour(0.2)).shape(Vec3::ZERO, 0.23, |point| {
        ((point * v(0.92, 1.0, 1.0)).length() - 0.205).max(0.01 - point.y)
    });
    helmet.stretched(v(1.08, 1.0, 1.0)).with(brass()).ring(Vec3::Y * 0.015, 0.202, 0.016);
    let fork = v(0.0, 0.33, 0.14);
    let horn = head.with(armour(0.3)).soft(0.025);
    horn.rod(v(0.0, 0.17, 0.08), fork, [0.055, 0.028]);
    let tip = fork + v(0.085, 0.1, -0.01);
    for half in head.both_sides() {
        let prong = half.with(armour(0.01)).tipped(charge(pose));
        prong.strand(&[fork, fork + v(0.06, 0.035, 0.0), tip], &[0.028, 0.019]);
        half.with(charge(pose)).ball(tip, 0.028);
    }
    arc(head, tip, tip.with_x(-tip.x), 0.008, pose);
    head.flare(tip.with_x(0.0), pose.attack(0.17, 0.0), Arc, lightning(5, 0.1, 0.045, 2));
    head.flare(tip.with_x(0.0), pose.attack(0.0, 0.15), Spark, star(8, 3));
}
