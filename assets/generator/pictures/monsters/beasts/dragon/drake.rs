//! A dragon with the sunrise in its wings: gold at their roots, then rose, and night at their tips.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{bellied, gills, torch};
use crate::figure::flare::Element::{Arc, Ember};
use crate::figure::flare::{fireball, glint};
use crate::figure::paint::{Paint, blended, glossy};
use crate::figure::{Pen, SIDES, spread, v};
use crate::material::rgb;
use crate::monsters::Pose;
use crate::monsters::anatomy::joint;
use crate::monsters::beasts::coats::{light, luminous, shaded};
use crate::monsters::beasts::gaze::Gaze;
use crate::monsters::beasts::spine::Spine;
use crate::monsters::beasts::{blade, sheet};
use crate::monsters::young::velvet;
use crate::noise::ramp;
use crate::shapes::polygon;

fn rose() -> Paint {
    velvet(rgb(56, 48, 122), rgb(86, 66, 150), 14.0, 0.55)
}

fn plum() -> Paint {
    velvet(rgb(92, 40, 104), rgb(126, 52, 116), 14.0, 0.55)
}

fn gold() -> Paint {
    glossy(rgb(226, 190, 112), 0.7)
}

pub fn draw(pen: &Pen, pose: Pose) {
    let height =
        pose.pick([0.38 + 0.012 * pose.sway(0.25).abs(), 0.4, 0.36, 0.38, 0.37, 0.27, 0.13]);
    let body =
        pose.posture(&pen.at(v(0.0, height, 0.02)), [0.0, -12.0, 18.0], 3.0, [52.0, 55.0, 0.0]);
    let slump = pose.pick([0.0, 0.0, 0.2, 0.0, 0.0, 0.4, 1.0]);
    let wag = 0.07 * pose.sway(0.2) + 0.08 + 0.12 * slump;
    let poll = v(
        0.0,
        0.46 - pose.attack(0.0, 0.03) - 0.1 * slump,
        0.17 + pose.attack(-0.05, 0.03) + 0.12 * slump,
    );
    let tip = v(wag, 0.05, -0.54).lerp(v(wag, -0.42, -0.3), slump);
    let course = [
        poll,
        v(0.0, 0.31, 0.1 + 0.1 * slump),
        v(0.0, 0.13, 0.09),
        v(0.0, -0.05, -0.02),
        v(0.0, -0.18, -0.2 + 0.08 * slump),
        v(0.4 * wag, -0.17, -0.43).lerp(v(0.3 * wag, -0.34, -0.23), slump),
        tip,
    ];
    let spine = Spine::new(&course, &[0.055, 0.066, 0.125, 0.145, 0.085, 0.048, 0.018]);
    let round = spine.clone();
    let back = blended(rose(), plum(), move |point| ramp(-0.45, -0.9, round.place(point).1));
    spine.draw(&body.with(bellied(back, &spine, [rgb(190, 120, 60), rgb(224, 192, 120)], 26.0)));
    for share in spread(13, 0.06, 0.92) {
        let length = 0.1 - 0.11 * (share - 0.45).abs();
        let fin = spine.seat(&body, share, 0.0).at(Vec3::NEG_Y * 0.02).pitch(-25.0).yaw(90.0);
        blade(&fin.with(light(rgb(255, 190, 90), pose)), length + 0.02, 0.3 * length);
    }
    spine
        .seat(&body, 0.3, 180.0)
        .with(light(rgb(255, 236, 160), pose))
        .egg(Vec3::ZERO, v(0.03, 0.016, 0.04));
    for side in SIDES {
        limbs(pen, &body, pose, side);
        wing(&body.side(side), pose);
    }
    torch(pen, &body, tip, 0.17, pose);
    let neck = pose.posture(&body.at(poll), [8.0, -14.0, -16.0], -4.0, [-48.0, -20.0, 20.0]);
    head(&neck.scaled(1.2), pose);
    pose.bleed(&body, v(0.0, 0.15, 0.15), 0.28, Ember);
}

fn limbs(pen: &Pen, body: &Pen, pose: Pose, side: f32) {
    let hip = pen.locate(body, v(0.1 * side, -0.06, -0.03));
    let (out, ahead) =
        if pose.0 < 8 { (0.06, 0.02 + pose.attack(0.0, 0.1) * side) } else { (0.13, -0.1) };
    let foot = v(hip.x + out * side, 0.03, hip.z + ahead) + pose.step(side, 0.11, 0.08);
    let ankle = foot + v(0.0, 0.06, -0.04);
    let knee = joint(hip, ankle, 0.31, v(0.5 * side, 0.0, 1.0));
    let skin = pen.with(rose());
    skin.soft(0.025).rod(hip, knee, [0.095, 0.055]);
    skin.soft(0.012).limb([knee, ankle, foot], [0.05, 0.034, 0.038]);
    let half = body.side(side).with(rose());
    let hand = v(0.12, 0.05, 0.26)
        + v(0.08, 0.1, -0.02) * pose.attack(1.0, 0.4)
        + 0.3 * pose.step(-side, 0.08, 0.0);
    half.soft(0.015).limb([v(0.095, 0.14, 0.12), v(0.16, 0.05, 0.16), hand], [0.042, 0.028, 0.025]);
    for spread in [-32.0, 0.0, 32.0] {
        let toe = skin.at(foot).yaw(spread + 12.0 * side);
        toe.soft(0.008).rod(Vec3::ZERO, v(0.0, -0.008, 0.065), [0.026, 0.02]);
        toe.with(gold()).spike(v(0.0, -0.006, 0.075), v(0.0, -0.018, 0.04), 0.016);
        half.at(hand).yaw(spread).with(gold()).spike(Vec3::Z * 0.015, v(0.0, -0.03, 0.04), 0.012);
    }
}

fn wing(half: &Pen, pose: Pose) {
    let sweep = pose.pick([36.0 + 9.0 * pose.sway(0.0), 20.0, 52.0, 50.0, 28.0, 45.0, 14.0]);
    let lift = pose.pick([7.0 * pose.sway(0.25), 14.0, -4.0, 10.0, -14.0, -30.0, -42.0]);
    let hinge = half.at(v(0.06, 0.19, 0.01)).pitch(if pose.is_dead() { 28.0 } else { 8.0 });
    let pen = hinge.yaw(sweep).roll(lift).scaled(if pose.is_dead() { 0.8 } else { 1.0 });
    let (elbow, wrist) = (Vec2::new(0.13, 0.09), Vec2::new(0.23, 0.35));
    let tips =
        [(0.64, 0.42), (0.62, 0.11), (0.46, -0.1), (0.24, -0.17), (0.0, -0.15)].map(Vec2::from);
    let corners = [[Vec2::ZERO, elbow, wrist, Vec2::new(0.44, 0.42)].as_slice(), &tips].concat();
    // A circle bites into the edge between each two fingers.
    let bites = Vec::from_iter(tips.windows(2).map(|pair| {
        let centre = pair[0].midpoint(pair[1]) + 0.55 * (pair[1] - pair[0]).perp();
        (centre, centre.distance(pair[0]))
    }));
    let dawn = [
        rgb(255, 232, 150),
        rgb(255, 180, 84),
        rgb(244, 112, 96),
        rgb(190, 78, 140),
        rgb(96, 64, 160),
    ];
    let sky = shaded(dawn, 0.3, |point| point.xy().distance(Vec2::new(0.16, -0.14)) / 0.66);
    sheet(
        &pen.with(luminous(sky, 0.55, pose)),
        (Vec2::new(0.3, 0.13), 0.47),
        [0.006, 0.0],
        move |at| {
            bites
                .iter()
                .map(|bite| bite.1 - at.distance(bite.0))
                .fold(polygon(at, &corners), f32::max)
        },
    );
    let bone = pen.with(plum());
    let [elbow, wrist] = [elbow, wrist].map(|at| at.extend(0.0));
    pen.with(rose()).soft(0.012).limb([Vec3::ZERO, elbow, wrist], [0.04, 0.027, 0.021]);
    bone.strand(&[wrist, v(0.44, 0.42, 0.0), tips[0].extend(0.0)], &[0.02, 0.014, 0.006]);
    for tip in tips[1..4].iter().map(|tip| tip.extend(0.0)) {
        bone.strand(&[wrist, wrist.midpoint(tip) + v(0.02, 0.015, 0.0), tip], &[0.014, 0.008]);
    }
    pen.with(gold()).spike(wrist, v(-0.025, 0.08, 0.0), 0.019);
}

fn head(head: &Pen, pose: Pose) {
    let skin = blended(rose(), plum(), |at| ramp(0.035, 0.06, at.y - 0.4 * at.x.abs()));
    let gaze =
        Gaze { centre: v(0.053, 0.018, 0.052), turn: 45.0, size: 0.025, slant: 0.3, iris: Arc };
    let skull = head.with(gaze.on(skin, pose));
    skull.egg(v(0.0, 0.005, 0.005), v(0.074, 0.064, 0.08));
    skull.soft(0.025).egg(v(0.0, -0.01, 0.1), v(0.044, 0.03, 0.075));
    head.with(gold()).spike(v(0.0, 0.01, 0.135), v(0.0, 0.04, -0.004), 0.014);
    let gape = pose.pick([3.0, 18.0, 40.0, 26.0, 30.0, 16.0, 3.0]);
    let jaw = head.at(v(0.0, -0.036, 0.01)).pitch(gape);
    let chin = blended(gold(), light(rgb(255, 120, 50), pose), |at| ramp(0.0, 0.008, at.y));
    jaw.with(chin).egg(v(0.0, -0.006, 0.065), v(0.042, 0.021, 0.088));
    for half in skull.both_sides() {
        half.with(plum()).soft(0.006).strand(
            &[v(0.026, 0.036, 0.074), v(0.052, 0.048, 0.048), v(0.072, 0.056, 0.0)],
            &[0.007, 0.011, 0.005],
        );
        half.with(gold()).horn(
            &[
                v(0.036, 0.045, -0.01),
                v(0.062, 0.095, -0.07),
                v(0.07, 0.125, -0.13),
                v(0.06, 0.18, -0.16),
            ],
            0.022,
        );
        half.with(glossy(rgb(50, 14, 20), 0.0)).ball(v(0.019, 0.004, 0.154), 0.006);
        half.with(glossy(rgb(230, 224, 206), 0.5)).spike(
            v(0.03, -0.024, 0.13),
            v(0.002, -0.028, 0.0),
            0.007,
        );
        gills(&half.at(v(0.055, -0.008, -0.02)), 0.115, pose);
    }
    head.flare(v(0.0, -0.04, 0.19), pose.attack(0.11, 0.0), Ember, glint);
    head.flare(v(0.0, -0.07, 0.21), pose.attack(0.0, 0.12), Ember, fireball(0.0));
}
