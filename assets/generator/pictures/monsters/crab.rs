//! A spined crab from the deep, crusted with barnacles, that holds its claws before its maw.

use glam::Vec3;

use super::Pose;
use super::anatomy::{barnacles, enamel, fangs, joint};
use super::hides::{chitin, flesh, kelp, ringed, stained};
use crate::figure::flare::{Element::Brine, star};

use crate::figure::paint::{Paint, blended, glossy, hollow};
use crate::figure::{Pen, SIDES, along, scatter, spread, v};
use crate::material::rgb;
use crate::noise::ramp;

fn shell() -> Paint {
    stained(
        chitin(rgb(14, 34, 42), rgb(74, 122, 124)),
        chitin(rgb(30, 26, 24), rgb(112, 104, 84)),
        9.0,
        0.25,
    )
}

fn coral() -> Paint {
    stained(chitin(rgb(84, 30, 20), rgb(200, 120, 78)), shell(), 16.0, 0.15)
}

fn belly() -> Paint {
    ringed(rgb(70, 54, 42), rgb(170, 146, 110))
}

fn spine(pen: &Pen, root: Vec3, reach: Vec3, radius: f32) {
    let course = [root, root + 0.5 * reach - Vec3::Y * 0.06 * reach.length(), root + reach];
    let pen = pen.with(shell()).tipped(glossy(rgb(212, 160, 110), 0.6)).soft(0.3 * radius);
    pen.strand(&course, &[radius, 0.42 * radius, 0.0015]);
}

pub fn draw(pen: &Pen, pose: Pose) {
    let height =
        pose.pick([0.37 + 0.008 * pose.sway(0.25).abs(), 0.37, 0.32, 0.35, 0.37, 0.19, 0.13]);
    let angles = [
        [10.0, 0.0, 3.0 * pose.sway(0.0)],
        [-16.0, 0.0, 0.0],
        [12.0, 0.0, 0.0],
        [-10.0, 10.0, 12.0],
        [-36.0, -6.0, -14.0],
        [14.0, 8.0, 20.0],
        [-6.0, 20.0, 174.0],
    ];
    let body = pose.turn(&pen.at(v(0.0, height, -0.07)), angles).with(shell());
    carapace(&body, pose);
    face(&body.at(v(0.0, 0.0, 0.19)), pose);
    for side in SIDES {
        for index in 0..3 {
            leg(pen, &body, pose, side, index);
        }
        arm(&body.side(side), pose, side);
    }
    let spray = pose.pick([0.0, 0.0, 0.2, 0.0, 0.0, 0.0, 0.0]);
    body.flare(v(0.0, 0.0, 0.42), spray, Brine, star(9, 4));
    pose.bleed(&body, v(0.0, 0.05, 0.2), 0.28, Brine);
    pose.pool(pen, 0.3, rgb(10, 32, 34));
}

fn carapace(body: &Pen, pose: Pose) {
    let tall = if pose.is_dead() { 0.3 } else { 1.0 };
    body.with(belly()).pitch(90.0).egg(v(0.0, 0.0, 0.05), v(0.18, 0.19, 0.085));
    let back = body.rough(0.006, 22.0);
    back.egg(v(0.0, 0.055, -0.01), v(0.235, 0.1, 0.21));
    back.soft(0.015).egg(v(0.0, 0.11, -0.03), v(0.1, 0.06 + 0.06 * tall, 0.17));
    for half in back.both_sides() {
        half.soft(0.012).egg(v(0.115, 0.1, -0.03), v(0.09, 0.05 + 0.035 * tall, 0.125));
        let rim = [
            v(0.0, 0.062, 0.22),
            v(0.12, 0.095, 0.18),
            v(0.235, 0.075, 0.06),
            v(0.21, 0.05, -0.11),
            v(0.06, 0.03, -0.21),
        ];
        half.soft(0.015).strand(&rim, &[0.018, 0.024, 0.016]);
        for share in spread(8, 0.24, 0.9) {
            let (root, length) =
                (along(&rim, share), along(&[0.03, 0.06, 0.15, 0.07, 0.05], share));
            spine(&half, root, (root.normalize() + Vec3::Y * 0.45 * tall) * length, 0.023);
        }
        for (root, length) in [
            (v(0.05, 0.17, 0.06), 0.1),
            (v(0.12, 0.16, -0.02), 0.17),
            (v(0.045, 0.2, -0.06), 0.2),
            (v(0.1, 0.13, -0.13), 0.12),
        ] {
            spine(
                &half,
                root * v(1.0, 0.7 + 0.3 * tall, 1.0),
                v(3.5 * root.x, 1.0, -0.15) * length * tall,
                0.028,
            );
        }
        for (x, z, length) in
            [(0.2, 0.1, 0.17), (0.17, 0.14, 0.1), (0.13, -0.18, 0.2), (0.03, -0.215, 0.16)]
        {
            let drift = 0.02 * pose.sway(0.3);
            let course = [
                v(0.85 * x, 0.11, 0.85 * z),
                v(1.1 * x, 0.05, 1.14 * z),
                v(1.1 * x + drift, 0.03 - length * tall, 1.15 * z),
            ];
            half.with(kelp()).rough(0.003, 45.0).ribbon(&course, &[0.008, 0.014, 0.003], 0.003);
        }
    }
    for (seed, chance) in (0..).zip(scatter(7, 4)) {
        let out = chance.with_y(0.75).normalize();
        barnacles(
            &body.at(v(0.0, 0.075, 0.0) + out * v(0.22, 0.115, 0.2)).growing(out),
            4,
            0.028,
            seed,
        );
    }
}

fn face(face: &Pen, pose: Pose) {
    let gape = pose.pick([0.3 + 0.15 * pose.sway(0.0), 1.0, 0.8, 0.6, 1.0, 0.4, 0.2]);
    let maw = v(0.0, -0.05, -0.015);
    face.with(flesh(rgb(30, 12, 14), rgb(110, 56, 50))).egg(maw, v(0.085, 0.075, 0.045));
    face.with(pose.core(Brine, maw, 0.052))
        .denting(0.008)
        .egg(maw + Vec3::Z * 0.03, v(0.055, 0.055, 0.05));
    pose.lamp(face, maw + Vec3::Z * 0.02, 0.035, Brine);
    spine(face, v(0.0, 0.06, 0.02), v(0.0, -0.025, 0.075), 0.022);
    for half in face.both_sides() {
        let teeth = half.with(enamel());
        fangs(
            &teeth,
            &[v(0.009, 0.0, 0.026), v(0.046, -0.016, 0.02)],
            3,
            v(-0.006, -0.04, 0.01),
            0.007,
        );
        fangs(
            &teeth,
            &[v(0.01, -0.105, 0.014), v(0.046, -0.086, 0.014)],
            3,
            v(-0.008, 0.036, 0.014),
            0.007,
        );
        for (root, size) in [(v(0.075, -0.02, 0.01), 1.0), (v(0.06, -0.085, -0.005), 0.75)] {
            let jaw = half.at(root).roll(32.0 * gape).scaled(size).with(coral()).tipped(enamel());
            jaw.horn(
                &[
                    Vec3::ZERO,
                    v(0.012, -0.045, 0.045),
                    v(-0.012, -0.09, 0.06),
                    v(-0.055, -0.115, 0.055),
                ],
                0.021,
            );
        }
        for (place, size) in [(v(0.062, 0.04, 0.014), 1.0), (v(0.118, 0.048, -0.012), 0.62)] {
            let eye = half.at(place).yaw(20.0).roll(20.0).scaled(size);
            eye.with(hollow()).denting(0.006).egg(Vec3::Z * 0.006, v(0.04, 0.024, 0.03));
            pose.eye(&eye.at(Vec3::NEG_Z * 0.004), v(0.026, 0.013, 0.016), Brine);
        }
        let brow = [
            v(0.015, 0.046, 0.038),
            v(0.07, 0.072, 0.034),
            v(0.14, 0.088, 0.0),
            v(0.18, 0.14, -0.01),
        ];
        half.with(shell()).tipped(coral()).strand(&brow, &[0.012, 0.017, 0.013, 0.002]);
    }
}

fn leg(pen: &Pen, body: &Pen, pose: Pose, side: f32, index: usize) {
    let (half, z) = (body.side(side), [0.04, -0.05, -0.13][index]);
    let step = pose.step(if index == 1 { -side } else { side }, 0.06, 0.08);
    let stood = [v(0.4, 0.0, 0.1), v(0.44, 0.0, -0.12), v(0.27, 0.0, -0.33)][index];
    let hip = v(0.16, -0.03, z);
    let (foot, bend) = match pose.is_dead() {
        true => (v(0.13 + 0.4 * z.abs(), -0.13, 1.6 * z), v(1.0, 0.0, 3.0 * z)),
        false => (half.locate(pen, stood * v(side, 1.0, 1.0) + step), v(0.5, 1.0, 0.0)),
    };
    let out = (foot - hip).with_y(0.0).normalize();
    let ankle =
        foot + if pose.is_dead() { v(0.15, 0.02, 0.0) } else { Vec3::Y * 0.17 + out * 0.025 };
    let knee = joint(hip, ankle, if pose.is_dead() { 0.32 } else { 0.43 }, bend);
    half.with(belly()).limb([hip, knee, ankle], [0.022, 0.019, 0.015]);
    for (from, to, girth) in [(hip, knee, 0.036), (knee, ankle, 0.032)] {
        let girths = [0.6, 1.05, 0.85, 0.62, 0.8].map(|share| share * girth);
        half.rough(0.004, 40.0).strand(&[from.lerp(to, 0.1), from.lerp(to, 0.9)], &girths);
        for share in [0.35, 0.65] {
            spine(&half, from.lerp(to, share), (out + Vec3::Y) * 0.04, 0.013);
        }
    }
    spine(&half, knee, (knee - hip.midpoint(ankle)).normalize() * 0.075, 0.02);
    let course = [ankle.lerp(foot, 0.1), ankle.midpoint(foot) + out * 0.014, foot];
    half.tipped(coral()).strand(&course, &[0.025, 0.014, 0.002]);
}

fn arm(half: &Pen, pose: Pose, side: f32) {
    let guard = v(0.3, -0.05 + 0.015 * side * pose.sway(0.25), 0.23);
    let (wrist, aim) = pose.pick([
        (guard, v(-0.5, -0.26, 0.62)),
        (v(0.29, 0.17, 0.17), v(-0.12, 1.0, 0.4)),
        (v(0.27, 0.03 * side - 0.06, 0.26), v(-0.8, 0.25 * side, 0.6)),
        (v(0.29, 0.02 - 0.05 * side, 0.2), v(-0.45, 0.2 - 0.7 * side, 0.5)),
        (v(0.29, 0.03, 0.18), v(0.05, 0.1 - 0.5 * side, 0.8)),
        (v(0.29, -0.02 - 0.07 * side, 0.2), v(-0.4, 0.1, 0.7)),
        (v(0.27, 0.05, 0.17), v(-0.35, 0.0, 0.8)),
    ]);
    let shoulder = v(0.13, -0.05, 0.1);
    let elbow = joint(shoulder, wrist, 0.31, v(1.0, -0.1, -0.5));
    half.with(belly()).limb([shoulder, elbow, wrist], [0.03; 3]);
    half.muscle(shoulder, elbow, 0.042);
    half.rough(0.004, 30.0).muscle(elbow.lerp(wrist, -0.15), wrist, 0.052);
    spine(half, elbow, v(0.08, 0.04, 0.0), 0.024);

    // The hand points along z, and its thumb is on top.
    let hand =
        half.at(wrist).facing(aim).roll(pose.pick([-20.0, 70.0, -10.0, 0.0, 30.0, -70.0, -85.0]));
    let hand = hand.scaled(if side < 0.0 { 1.16 } else { 1.06 });
    let palm = blended(shell(), coral(), |point| ramp(0.1, 0.19, point.z - 0.4 * point.y));
    hand.with(palm).rough(0.005, 28.0).egg(Vec3::Z * 0.075, v(0.062, 0.088, 0.108));
    for (place, chance) in spread(5, 0.0, 1.0).zip(scatter(5, 2)) {
        let root = v(0.0, along(&[0.05, 0.078, 0.066], place), 0.015 + 0.11 * place);
        spine(&hand, root, v(0.01 * chance.x, 0.05, 0.025), 0.015);
        spine(&hand, v(0.05, 0.04 * chance.y, root.z), v(0.04, 0.01, 0.02), 0.013);
    }
    barnacles(&hand.at(v(0.05, 0.02, 0.05)).roll(-75.0), 4, 0.028, 3);
    let gape = pose.pick([16.0 + 6.0 * pose.sway(0.0), 32.0, 4.0, 20.0, 28.0, 14.0, 10.0]);
    for (up, girth) in [(1.0, 0.036), (-1.0, 0.044)] {
        let finger = hand.stretched(v(1.0, up, 1.0)).at(v(0.0, 0.04, 0.135)).pitch(-gape);
        let course = [Vec3::ZERO, v(0.0, 0.018, 0.07), v(0.0, 0.0, 0.135), v(0.0, -0.048, 0.18)];
        finger.with(coral()).tipped(glossy(rgb(26, 18, 16), 0.8)).soft(0.01).horn(&course, girth);
        let gum = [v(0.0, -0.016, 0.045), v(0.0, -0.006, 0.085), v(0.0, -0.012, 0.13)];
        fangs(&finger.with(enamel()), &gum, 5, Vec3::NEG_Y * 0.026, 0.01);
    }
}
