//! A horned and winged devil that throws fire.

use glam::Vec3;

use super::Pose;
use crate::figure::flare::Element::{Ember, Spark};
use crate::figure::flare::{fireball, flame};
use crate::figure::paint::{Paint, bone, glossy, hollow, mottled};
use crate::figure::{Pen, SIDES, spread, v};
use crate::material::rgb;

fn hide(pose: Pose) -> Paint {
    let life = pose.pick([1.0, 1.0, 1.0, 1.2, 0.9, 0.7, 0.45]);
    mottled(rgb(168, 34, 28) * life, rgb(212, 62, 40) * life, Vec3::splat(20.0), 0.4)
}

fn horn() -> Paint {
    glossy(rgb(58, 42, 44), 0.7)
}

pub fn draw(pen: &Pen, pose: Pose) {
    let height =
        pose.pick([0.34 + 0.02 * pose.sway(0.25).abs(), 0.35, 0.31, 0.33, 0.32, 0.2, 0.12]);
    let body = pen
        .at(v(0.0, height, pose.pick([0.0, 0.03, -0.04, 0.03, 0.05, -0.1, -0.12])))
        .pitch(pose.pick([12.0, -6.0, 24.0, -14.0, -24.0, 50.0, 80.0]))
        .yaw(pose.pick([8.0 * pose.sway(0.0), -18.0, 20.0, 10.0, -10.0, 0.0, 0.0]))
        .with(hide(pose));
    body.egg(v(0.0, 0.04, 0.01), v(0.078, 0.085, 0.072));
    body.soft(0.03).egg(v(0.0, 0.18, 0.0), v(0.11, 0.09, 0.075));
    body.soft(0.02).rod(Vec3::Y * 0.22, v(0.0, 0.31, 0.02), [0.04; 2]);
    let belly = body.with(mottled(rgb(196, 90, 48), rgb(232, 140, 70), v(5.0, 60.0, 5.0), 0.3));
    belly.egg(v(0.0, 0.07, 0.04), v(0.052, 0.085, 0.048));
    for y in spread(4, 0.04, 0.23) {
        body.with(horn()).spike(v(0.0, y, -0.06), v(0.0, 0.02, -0.06), 0.016);
    }
    for side in SIDES {
        let half = body.side(side);
        half.soft(0.01).block(v(0.046, 0.205, 0.04), v(0.044, 0.032, 0.028), 0.02);
        leg(pen, &half, pose, side);
        arm(&half, pose, side);
        wing(&half, pose);
    }
    let tip = if pose.is_dead() {
        v(0.2, -0.25, 0.02)
    } else {
        v(0.16 * pose.sway(0.2) + 0.08, 0.06, -0.33)
    };
    body.curve([v(0.0, -0.01, -0.05), v(0.0, -0.22, tip.z * 0.8), tip], [0.024, 0.009]);
    body.with(pose.glow(Ember)).spike(tip, Vec3::Y * 0.08, 0.026);
    let nod = pose.pick([-10.0, 4.0, -22.0, -14.0, -25.0, -10.0, -45.0]);
    head(
        &body
            .at(v(0.0, 0.365, 0.05))
            .scaled(1.25)
            .pitch(nod)
            .yaw(pose.pick([0.0, 15.0, -15.0, 20.0, 0.0, 20.0, 35.0])),
        pose,
    );
    pose.bleed(&body, Vec3::Y * 0.2, 0.35, Ember);
}

fn leg(pen: &Pen, half: &Pen, pose: Pose, side: f32) {
    let stood = half.locate(pen, v(0.11 * side, 0.028, 0.0) + pose.step(side, 0.12, 0.09));
    let hoof =
        pose.pick([stood, stood, stood, stood, stood, v(0.11, -0.27, -0.08), v(0.13, -0.3, 0.02)]);
    let hip = v(0.05, 0.0, 0.0);
    let knee = hip.lerp(hoof, 0.36) + v(0.04, 0.0, if pose.is_dead() { 0.0 } else { 0.08 });
    let hock = hip.lerp(hoof, 0.68) + v(0.01, 0.0, -0.04);
    let fur = half.with(mottled(rgb(54, 24, 30), rgb(112, 48, 42), v(70.0, 16.0, 70.0), 0.0));
    fur.soft(0.015).limb([hip, knee, hock, hoof], [0.062, 0.042, 0.024, 0.022]);
    fur.spike(hock, v(0.02, 0.03, -0.06), 0.022);
    half.with(bone()).spike(knee, v(0.02, 0.04, 0.07), 0.018);
    for x in [-0.014, 0.014] {
        half.with(horn()).egg(hoof + v(x, 0.0, 0.015), v(0.02, 0.028, 0.042));
    }
}

fn arm(half: &Pen, pose: Pose, side: f32) {
    let (low, wide) = (v(0.22, 0.04, 0.13) + pose.step(-side, 0.06, 0.0), v(0.3, 0.26, 0.08));
    let throws = side < 0.0;
    let attack = if throws {
        [v(0.25, 0.41, 0.04), v(0.08, 0.3, 0.25)]
    } else {
        [v(0.2, 0.18, 0.2), v(0.24, 0.06, -0.06)]
    };
    let hand = pose.pick([
        low,
        attack[0],
        attack[1],
        v(0.13, 0.24, 0.16),
        wide,
        wide,
        v(0.24, 0.34, 0.04),
    ]);
    let shoulder = v(0.115, 0.22, 0.0);
    let elbow = shoulder.midpoint(hand) + v(0.05, -0.03, -0.04);
    half.soft(0.012)
        .limb([shoulder, elbow, elbow.lerp(hand, 0.3), hand], [0.042, 0.023, 0.029, 0.02]);
    half.with(horn()).spike(shoulder, v(0.06, 0.07, 0.0), 0.02);
    let palm = half.at(hand).growing(hand - elbow);
    palm.ball(Vec3::ZERO, 0.027);
    for finger in palm.with(horn()).all_round(4) {
        finger.limb(
            [v(0.018, 0.01, 0.0), v(0.036, 0.04, 0.0), v(0.024, 0.075, 0.0)],
            [0.011, 0.009, 0.003],
        );
    }
    if throws {
        let size = pose.pick([0.0, 0.19, 0.16, 0.0, 0.0, 0.0, 0.0]);
        palm.flare(Vec3::Y * 0.075, size, Ember, fireball(pose.time()));
        let size = pose.pick([0.08, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]);
        half.flare(hand + v(0.0, 0.055, 0.06), size, Ember, flame(pose.time()));
    }
}

fn wing(half: &Pen, pose: Pose) {
    let swept = pose.pick([28.0 + 14.0 * pose.sway(0.25), 12.0, 42.0, 35.0, 15.0, 35.0, -14.0]);
    let raised = pose.pick([6.0 * pose.sway(0.25), 14.0, 0.0, -10.0, 10.0, -15.0, -45.0]);
    let wing = half.at(v(0.04, 0.2, -0.06)).yaw(swept).roll(raised);
    let (wrist, tips) = (v(0.19, 0.27, 0.0), [(0.44, 0.17), (0.38, -0.03), (0.22, -0.13)]);
    let outline = [
        (0.0, 0.0),
        (0.19, 0.27),
        (0.33, 0.25),
        tips[0],
        (0.36, 0.13),
        (0.34, 0.06),
        tips[1],
        (0.29, 0.01),
        (0.23, -0.03),
        tips[2],
        (0.15, -0.06),
        (0.08, -0.06),
        (0.0, -0.12),
    ];
    let skin = mottled(rgb(66, 20, 44), rgb(132, 40, 52), v(9.0, 16.0, 9.0), 0.2);
    wing.with(skin).plate(&outline, 0.005, 0.001);
    wing.limb([Vec3::ZERO, v(0.11, 0.1, 0.0), wrist], [0.022, 0.016, 0.016]);
    wing.with(bone()).spike(wrist, v(-0.015, 0.07, 0.0), 0.013);
    for (x, y) in tips {
        let tip = v(x, y, 0.0);
        wing.curve([wrist, wrist.midpoint(tip) + v(0.04, 0.035, 0.0), tip], [0.011, 0.006]);
    }
}

fn head(head: &Pen, pose: Pose) {
    head.egg(Vec3::ZERO, v(0.085, 0.078, 0.078));
    head.soft(0.03).rod(v(0.0, -0.03, 0.025), v(0.0, -0.095, 0.055), [0.055, 0.016]);
    let gape = pose.pick([0.016, 0.022, 0.03, 0.03, 0.034, 0.025, 0.012]);
    head.with(hollow()).carving().egg(v(0.0, -0.043, 0.075), v(0.056, gape, 0.04));
    head.with(pose.glow(Ember)).egg(v(0.0, -0.046, 0.04), v(0.036, gape * 0.7, 0.015));
    head.spike(v(0.0, 0.005, 0.07), v(0.0, -0.02, 0.04), 0.016);
    for half in head.both_sides() {
        let eye = half.at(v(0.038, 0.012, 0.063)).roll(26.0);
        eye.with(pose.glow(Spark)).egg(Vec3::ZERO, v(0.027, 0.015, 0.016));
        eye.with(horn()).rod(v(-0.026, 0.016, 0.014), v(0.034, 0.02, -0.008), [0.008, 0.01]);
        half.stretched(v(1.0, 1.0, 0.5)).spike(v(0.075, 0.0, 0.0), v(0.09, 0.045, -0.04), 0.028);
        half.with(bone()).curve(
            [v(0.045, 0.055, 0.01), v(0.135, 0.1, 0.01), v(0.085, 0.175, 0.0)],
            [0.026, 0.004],
        );
        for (x, length) in [(0.012, 0.018), (0.034, 0.032)] {
            half.with(bone()).spike(
                v(x, gape - 0.043, 0.075 - 0.3 * x),
                Vec3::NEG_Y * length,
                0.009,
            );
        }
    }
}
