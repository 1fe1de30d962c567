//! A ball of soot with a flame for hair, and the horns, wings and tail of the imp that it will be.

use glam::{Vec2, Vec3};

use super::face::Face;
use super::{all_over, cone, velvet};
use crate::figure::flare::{Element::Ember, fireball, flame};
use crate::figure::paint::{Paint, blended, glossy};
use crate::figure::{Pen, SIDES, dice, v};
use crate::material::rgb;
use crate::monsters::Pose;
use crate::noise::ramp;

fn soot() -> Paint {
    velvet(rgb(44, 38, 42), rgb(64, 56, 60), 16.0, 0.1)
}

fn red() -> Paint {
    velvet(rgb(150, 40, 30), rgb(196, 68, 42), 18.0, 0.45)
}

pub fn draw(pen: &Pen, pose: Pose) {
    let height =
        pose.pick([0.35 + 0.035 * pose.sway(0.25).abs(), 0.3, 0.37, 0.35, 0.35, 0.25, 0.2]);
    let angles = [
        [2.0, 7.0 * pose.sway(0.0), 6.0 * pose.sway(0.25)],
        [-14.0, 0.0, 0.0],
        [12.0, 0.0, 0.0],
        [-14.0, 12.0, 14.0],
        [-12.0, -8.0, -16.0],
        [4.0, 0.0, 20.0],
        [-10.0, 0.0, 8.0],
    ];
    let body = pose.turn(&pen.at(Vec3::Y * height), angles);
    let body = pose.squash(&body, [1.0, 0.9, 1.04, 0.9, 1.0, 0.9, 0.8]);
    fluff(&body, pose);
    for side in SIDES {
        limbs(pen, &body, pose, side);
    }
    let wag = 0.07 * pose.sway(0.2);
    let tail = [v(0.0, -0.14, -0.2), v(0.03, -0.17, -0.33), v(0.1 + wag, -0.05, -0.39)];
    body.with(red()).strand(&tail, &[0.03, 0.015]);
    let barb = body.at(tail[2]).growing(tail[2] - tail[1]).with(red());
    barb.stretched(v(1.0, 1.0, 0.6)).spike(Vec3::ZERO, Vec3::Y * 0.11, 0.052);

    let size = pose.pick([0.21, 0.27, 0.2, 0.16, 0.14, 0.09, 0.0]);
    let tuft = pen.locate(&body, v(0.0, 0.27, 0.07)) + Vec3::Y * 0.55 * size;
    let fire = flame(pose.time());
    pen.flare(tuft, size, Ember, move |point| 1.5 * fire(point * Vec2::new(0.8, 1.0)));
    let spit = pose.pick([0.0, 0.0, 0.15, 0.0, 0.0, 0.0, 0.0]);
    body.flare(v(0.0, -0.12, 0.35), spit, Ember, fireball(0.3));
    pose.dazed(&body, Vec3::Y * 0.36, 0.3);
}

fn fluff(body: &Pen, pose: Pose) {
    let face = Face {
        eyes: &[-26.0, 26.0],
        level: 5.0,
        size: 18.0,
        iris: Ember,
        pupil: 0.45,
        mouth: Some((-17.0, 12.0)),
        ink: if pose.0 < 6 { rgb(226, 92, 26) } else { rgb(232, 160, 96) },
        blush: Some(rgb(170, 52, 30)),
        has_fangs: true,
    };
    // Its belly is still warm from the hearth.
    let coat = blended(soot(), red(), |point| ramp(-0.12, -0.3, point.y));
    body.with(face.on(coat, pose)).ball(Vec3::ZERO, 0.255);
    // The soot billows behind its face, and wisps of it lick upward.
    let billow = pose.pick([1.0, 1.25, 1.05, 1.2, 1.0, 0.9, 0.8]);
    let smoke = velvet(rgb(52, 46, 52), rgb(80, 72, 78), 30.0, 0.0);
    for (index, out) in (0..).zip(all_over(44)).filter(|(_, out)| out.z < 0.42 && out.y > -0.7) {
        let (chance, root) = (dice(index, 3), out * 0.215);
        body.with(smoke.clone()).soft(0.012).ball(root, (0.075 + 0.014 * chance.x) * billow);
        if index % 3 == 0 {
            let wisp = (out + v(0.0, 0.7, -0.2)).normalize() * 0.12 * billow;
            cone(body, [smoke.clone(), glossy(rgb(150, 62, 40), 0.0)], root * 1.12, wisp, 0.05);
        }
    }
    for half in body.both_sides() {
        let horn =
            half.with(glossy(rgb(150, 112, 78), 0.5)).tipped(glossy(rgb(208, 190, 154), 0.5));
        let course = [v(0.13, 0.17, 0.09), v(0.205, 0.26, 0.11), v(0.19, 0.36, 0.12)];
        horn.strand(&course, &[0.056, 0.044, 0.01]);
    }
}

fn limbs(pen: &Pen, body: &Pen, pose: Pose, side: f32) {
    let half = body.side(side).with(red());
    let sprawl = pose.pick([0.0, 0.03, 0.0, 0.0, 0.0, 0.08, 0.08]);
    let place = v((0.11 + sprawl) * side, 0.036, 0.02 + 1.6 * sprawl) + pose.step(side, 0.1, 0.09);
    let foot = pen.at(place).side(side).yaw(15.0).with(red());
    foot.rod(Vec3::ZERO, foot.locate(&half, v(0.09, -0.2, 0.0)), [0.028, 0.036]);
    foot.soft(0.015).egg(Vec3::Z * 0.03, v(0.052, 0.036, 0.075));

    let lift = pose.pick([-0.14, 0.03, -0.1, 0.02, 0.06 * side, -0.16, -0.19]);
    let hand = v(0.29, lift, 0.17) + pose.step(-side, 0.05, 0.0);
    half.rod(v(0.19, -0.09, 0.1), hand, [0.03, 0.024]);
    half.soft(0.012).ball(hand, 0.04);

    let flap = pose.pick([16.0 * pose.sway(0.0), 22.0, -8.0, 20.0, 0.0, -25.0, -20.0]);
    let wing = half.at(v(0.22, 0.04, -0.15)).yaw(32.0).roll(flap);
    let (wrist, tips) =
        (v(0.14, 0.15, 0.0), [v(0.3, 0.1, 0.0), v(0.23, -0.02, 0.0), v(0.12, -0.06, 0.0)]);
    let outline = [
        (0.0, 0.0),
        (0.14, 0.15),
        (0.3, 0.1),
        (0.23, 0.06),
        (0.23, -0.02),
        (0.16, 0.0),
        (0.12, -0.06),
    ];
    wing.with(glossy(rgb(206, 84, 48), 0.3)).plate(&outline, 0.008, 0.005);
    let bone = wing.with(glossy(rgb(112, 30, 26), 0.4));
    bone.rod(Vec3::ZERO, wrist, [0.022, 0.018]);
    for tip in tips {
        bone.rod(wrist, tip, [0.015, 0.008]);
    }
}
