//! An armoured crab with one great claw.

use glam::Vec3;

use super::Pose;
use crate::figure::flare::Element::{Brine, Spark};
use crate::figure::flare::star;
use crate::figure::paint::{Paint, bone, hollow, leaf, mottled};
use crate::figure::{Pen, SIDES, scatter, spread, v};
use crate::material::rgb;

fn shell() -> Paint {
    mottled(rgb(16, 84, 100), rgb(52, 160, 148), Vec3::splat(24.0), 0.6)
}

fn coral() -> Paint {
    mottled(rgb(214, 92, 52), rgb(244, 146, 84), Vec3::splat(22.0), 0.5)
}

fn belly() -> Paint {
    mottled(rgb(170, 156, 120), rgb(220, 208, 170), v(6.0, 50.0, 30.0), 0.3)
}

pub fn draw(pen: &Pen, pose: Pose) {
    let body = pen
        .at(v(0.0, pose.pick([0.27, 0.3, 0.22, 0.26, 0.29, 0.27, 0.14]), -0.06))
        .pitch(pose.pick([-2.0, -22.0, 4.0, -18.0, -32.0, -10.0, 0.0]))
        .roll(pose.pick([4.0 * pose.sway(0.0), -5.0, 0.0, 12.0, 25.0, 115.0, 176.0]))
        .with(shell());
    carapace(&body, pose);
    for side in SIDES {
        let half = body.side(side);
        for (index, z) in spread(3, -0.14, 0.06).enumerate() {
            let step = pose.step(if index == 1 { -side } else { side }, 0.06, 0.08);
            let hip = v(0.18, -0.04, z);
            let stood =
                half.locate(pen, v(side * (0.42 - z.abs() * 0.8), 0.01, 2.0 * z - 0.02) + step);
            let curled = v(0.2, -0.17, 1.5 * z);
            let foot = pose.pick([stood, stood, stood, stood, stood, curled, curled]);
            let knee = v(
                0.38 - 0.2 * z.abs(),
                pose.pick([0.08, 0.03, 0.11, 0.06, 0.02, -0.05, -0.04]),
                1.7 * z,
            ) + step * 0.5;
            let ankle = knee.lerp(foot, 0.55) + Vec3::X * 0.03;
            half.limb([hip, knee, ankle], [0.03, 0.036, 0.026]);
            half.with(coral()).spike(ankle, foot - ankle, 0.027);
            half.with(bone()).spike(knee, v(0.03, 0.065, 0.0), 0.018);
        }
        let stalk = v(0.08, pose.pick([0.24, 0.27, 0.19, 0.16, 0.22, 0.12, 0.05]), 0.21);
        half.with(coral()).rod(v(0.06, 0.03, 0.18), stalk, [0.018, 0.014]);
        half.with(pose.glow(Spark)).ball(stalk, 0.04);
        half.with(hollow()).egg(stalk + v(-0.004, -0.004, 0.034), v(0.009, 0.022, 0.01));
        half.at(stalk + v(-0.006, 0.028, 0.0)).roll(25.0).egg(Vec3::ZERO, v(0.054, 0.022, 0.048));
        for x in [0.025, 0.06] {
            half.with(bone()).curve(
                [v(x, 0.0, 0.2), v(x + 0.02, -0.04, 0.26), v(x - 0.02, -0.09, 0.23)],
                [0.016, 0.004],
            );
        }
    }

    let (guard, high, low) = (v(-0.29, 0.06, 0.2), v(-0.29, 0.17, 0.1), v(-0.27, 0.02, 0.15));
    let guard = guard + Vec3::Y * 0.02 * pose.sway(0.25);
    let wrist = pose.pick([guard, high, v(-0.27, 0.0, 0.18), guard, high, low, low]);
    let (ahead, up, flat) = (v(0.0, 1.0, 0.25), v(0.1, 1.0, 0.3), v(0.7, 0.0, 0.8));
    let aim = pose.pick([ahead, up, v(0.75, 0.3, 0.75), v(0.5, 0.8, 0.2), up, flat, flat]);
    claw(&body, pose, wrist, aim, 1.22);
    claw(
        &body.side(-1.0),
        pose,
        v(-0.26, -0.05, 0.25),
        v(0.2, pose.pick([0.9, 2.0, 0.3, 0.9, 1.2, 0.0, 0.0]), 0.5),
        0.6,
    );
    pose.bleed(&body, v(0.0, 0.08, 0.1), 0.36, Brine);
}

fn carapace(body: &Pen, pose: Pose) {
    let (centre, radii) = (v(0.0, 0.04, -0.01), v(0.27, 0.14, 0.22));
    body.with(belly()).egg(v(0.0, -0.04, 0.0), v(0.22, 0.09, 0.2));
    body.egg(centre, radii);
    body.with(pose.glow(Brine)).egg(v(0.0, -0.03, 0.185), v(0.07, 0.028, 0.03));
    for angle in spread(11, 40.0, 320.0) {
        let rim = body.stretched(v(1.2, 1.0, 1.0)).yaw(angle);
        rim.with(coral()).spike(v(0.0, 0.04, 0.2), v(0.0, 0.035, 0.075), 0.026);
    }
    for z in spread(3, -0.12, 0.08) {
        body.soft(0.025).spike(
            v(0.0, 0.14, z),
            v(0.0, 0.1 - 0.3 * z, -0.06) * if pose.is_dead() { 0.2 } else { 1.0 },
            0.045,
        );
    }
    for chance in scatter(15, 4) {
        let out = chance.with_y(0.3 + 0.6 * chance.y.abs()).normalize();
        let barnacle = body.at(centre + out * radii).growing(out).scaled(1.0 + 0.35 * chance.y);
        barnacle
            .with(bone())
            .lathe(&[(0.0, -0.02), (0.034, -0.02), (0.018, 0.032), (0.0, 0.02)], 0.002);
        let lip = if chance.x > -0.3 { pose.glow(Brine) } else { hollow() };
        barnacle.with(lip).ball(Vec3::Y * 0.028, 0.013);
    }
    for x in [-0.12, 0.03, 0.15] {
        let points =
            [v(x, 0.14, -0.13), v(x, 0.08, -0.28), v(x + 0.03 * pose.sway(0.0), -0.1, -0.24)];
        body.with(leaf()).curve(points, [0.018, 0.007]);
    }
}

fn claw(body: &Pen, pose: Pose, wrist: Vec3, aim: Vec3, size: f32) {
    let elbow = v(-0.29, wrist.y * 0.4 - 0.04, 0.1);
    body.limb([v(-0.15, -0.04, 0.1), elbow, wrist], [0.035, 0.025 + 0.025 * size, 0.04 * size]);
    let hand = body.at(wrist).growing(aim).scaled(size);
    hand.with(coral()).ring(Vec3::ZERO, 0.055, 0.018);
    hand.egg(Vec3::Y * 0.09, v(0.105, 0.125, 0.075));
    for chance in scatter(7, 6) {
        let out = chance.normalize();
        hand.with(bone()).spike(Vec3::Y * 0.09 + out * v(0.095, 0.11, 0.065), out * 0.04, 0.016);
    }
    let gape = pose.pick([9.0 + 5.0 * pose.sway(0.0), 30.0, -3.0, 20.0, 26.0, 16.0, 10.0]);
    for (side, thickness) in [(-1.0, 0.058), (1.0, 0.042)] {
        let finger = hand.side(side).at(v(0.045, 0.16, 0.0)).roll(-gape).with(coral());
        finger
            .soft(0.015)
            .curve([Vec3::ZERO, v(0.055, 0.12, 0.0), v(-0.04, 0.21, 0.0)], [thickness, 0.008]);
        for y in spread(3, 0.06, 0.14) {
            finger.with(bone()).spike(v(0.0, y, 0.0), Vec3::NEG_X * 0.045, 0.015);
        }
    }
    let charge = pose.pick([0.0, 0.12, 0.1, 0.0, 0.0, 0.0, 0.0]);
    hand.flare(Vec3::Y * 0.28, charge, Brine, star(8, pose.seed()));
}
