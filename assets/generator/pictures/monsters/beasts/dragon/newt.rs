//! A coral newt with a wide smile, which holds its flame up like a candle.

use glam::Vec3;

use super::{bellied, crawl, gills, torch};
use crate::figure::flare::Element::{Arc, Ember};
use crate::figure::paint::{Paint, blended, glossy};
use crate::figure::{Pen, spread, v};
use crate::material::rgb;
use crate::monsters::Pose;
use crate::monsters::beasts::coats::light;
use crate::monsters::beasts::spine::Spine;
use crate::monsters::young::face::Face;
use crate::monsters::young::velvet;
use crate::noise::ramp;

fn coral() -> Paint {
    velvet(rgb(206, 128, 140), rgb(222, 156, 156), 9.0, 0.65)
}

pub fn draw(pen: &Pen, pose: Pose) {
    let height =
        pose.pick([0.19 + 0.012 * pose.sway(0.25).abs(), 0.22, 0.18, 0.2, 0.21, 0.15, 0.1]);
    let body = pose.posture(&pen.at(Vec3::Y * height), [0.0, -16.0, 8.0], 6.0, [0.0, 40.0, 0.0]);
    let slump = pose.pick([0.0, 0.0, 0.0, 0.1, 0.1, 0.5, 1.0]);
    let wag = 0.07 * pose.sway(0.2) + 0.1 + 0.12 * slump;
    let poll = v(0.0, 0.25 - 0.2 * slump, 0.19 + 0.06 * slump + pose.attack(0.0, 0.03));
    let tip = v(wag, 0.38 - 0.42 * slump + pose.attack(0.06, 0.0), -0.33 + pose.attack(0.07, 0.0));
    let course = [
        poll,
        v(0.0, 0.05 - 0.04 * slump, 0.11),
        v(0.0, -0.01, -0.08),
        v(0.1 * wag, 0.01, -0.26),
        v(0.5 * wag, 0.16 - 0.19 * slump, -0.38),
        tip,
    ];
    let spine = Spine::new(&course, &[0.1, 0.13, 0.125, 0.085, 0.055, 0.025]);
    spine.draw(&body.with(bellied(coral(), &spine, [rgb(206, 160, 96), rgb(220, 192, 130)], 18.0)));
    for share in spread(6, 0.25, 0.8) {
        let (spot, size) = (light(rgb(255, 196, 80), pose), 1.2 - share);
        spine
            .seat(&body, share, 0.0)
            .with(spot.clone())
            .egg(Vec3::ZERO, v(0.018, 0.055, 0.045) * size);
        for round in [-52.0, 52.0] {
            let seat = spine.seat(&body, share + 0.03, round);
            seat.with(spot.clone()).egg(Vec3::ZERO, v(0.028, 0.008, 0.028) * size);
        }
    }
    crawl(
        &pen.with(coral()),
        &body,
        [v(0.09, 0.01, 0.14), v(0.08, -0.04, -0.15)],
        [0.21, 0.042],
        pose,
    );
    torch(pen, &body, tip, 0.2, pose);
    head(&pose.posture(&body.at(poll), [-3.0, -8.0, -2.0], -8.0, [4.0, -30.0, 10.0]), pose);
    pose.dazed(pen, v(0.0, height + 0.48, 0.14), 0.27);
}

fn head(head: &Pen, pose: Pose) {
    let skin = blended(coral(), glossy(rgb(220, 192, 130), 0.5), |point| {
        ramp(0.008, -0.008, (point.y + 0.06 - 0.5 * point.x * point.x).max(-point.z - 0.05))
    });
    let face = Face {
        eyes: &[-35.0, 35.0],
        level: 10.0,
        size: 17.5,
        iris: Arc,
        pupil: 0.62,
        mouth: Some((-13.0, 12.0)),
        has_fangs: false,
        ink: rgb(52, 16, 16),
        blush: Some(rgb(250, 150, 110)),
    };
    let face = head.with(face.on(skin, pose));
    face.egg(Vec3::ZERO, v(0.215, 0.175, 0.185));
    face.soft(0.04).egg(v(0.0, -0.05, 0.05), v(0.2 + pose.attack(0.04, 0.0), 0.1, 0.16));
    for half in head.both_sides() {
        gills(&half.at(v(0.16, 0.04, -0.04)), 0.22, pose);
    }
    pose.cast(head, [v(0.0, -0.05, 0.24), v(0.0, -0.09, 0.28)], 0.14, Ember);
}
