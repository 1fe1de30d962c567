//! A lean wolf of bark and briars.

use glam::Vec3;

use super::Pose;
use crate::figure::flare::{Element::Thorn, star};
use crate::figure::paint::{Paint, bone, glossy, hollow, leaf, marked, mottled};
use crate::figure::{Pen, SIDES, scatter, spread, v};
use crate::material::rgb;
use crate::noise::lumps;

fn bark() -> Paint {
    mottled(rgb(48, 42, 26), rgb(116, 96, 58), v(70.0, 22.0, 22.0), 0.1)
}

/// Bark that is split by veins of sap.
fn hide(pose: Pose) -> Paint {
    let grain = v(26.0, 9.0, 11.0);
    marked(bark(), pose.glow(Thorn), move |point| {
        lumps(point * grain).abs() < 0.06 * pose.heat() * (0.5 + lumps(point * 7.0))
    })
}

fn thorn() -> Paint {
    glossy(rgb(196, 206, 120), 0.4)
}

pub fn draw(pen: &Pen, pose: Pose) {
    let height =
        pose.pick([0.44 + 0.012 * pose.sway(0.25).abs(), 0.47, 0.42, 0.42, 0.42, 0.29, 0.15]);
    let body = pen
        .at(v(0.0, height, pose.pick([-0.03, -0.02, -0.03, -0.02, 0.0, 0.0, -0.03])))
        .pitch(pose.pick([-5.0, -30.0, 0.0, -12.0, -20.0, 10.0, 0.0]))
        .roll(pose.pick([2.0 * pose.sway(0.0), 0.0, 0.0, 10.0, 20.0, 45.0, 88.0]))
        .with(hide(pose));
    trunk(&body, pose);
    for side in SIDES {
        legs(pen, &body, pose, side);
    }
    let neck = body.at(v(0.0, pose.pick([0.15, 0.13, 0.08, 0.17, 0.17, 0.08, 0.05]), 0.22));
    let turned = neck.yaw(pose.pick([4.0 * pose.sway(0.0), 0.0, 0.0, 35.0, -20.0, -10.0, -10.0]));
    head(
        &turned.pitch(pose.pick([12.0, 24.0, -20.0, -15.0, -30.0, 20.0, 20.0])).scaled(1.35),
        pose,
    );
    pose.bleed(&body, v(0.0, 0.05, 0.05), 0.36, Thorn);
}

fn trunk(body: &Pen, pose: Pose) {
    let is_gap = move |point: Vec3| {
        let rib = ((point.z + 0.25 * point.y) * 125.0).sin();
        rib > 0.75 - 0.25 * pose.heat() && (point.y + 0.03).hypot(point.z - 0.02) < 0.085
    };
    body.with(marked(hide(pose), pose.glow(Thorn), is_gap))
        .egg(v(0.0, 0.0, 0.07), v(0.13, 0.145, 0.16));
    let flesh = body.soft(0.03);
    flesh.limb([v(0.0, 0.03, 0.0), v(0.0, 0.05, -0.12), v(0.0, 0.03, -0.21)], [0.08, 0.05, 0.07]);
    flesh.rod(v(0.0, 0.04, 0.13), v(0.0, 0.12, 0.2), [0.1, 0.075]);

    let bristle = pose.pick([1.0, 1.35, 1.2, 1.1, 1.0, 0.8, 0.5]);
    for z in spread(7, -0.22, 0.12) {
        let length = (0.13 + 0.25 * z) * bristle;
        body.with(thorn()).spike(v(0.0, 0.09 + 0.1 * z, z), v(0.0, 1.0, -0.5) * length, 0.02);
    }
    // A ruff of leaves makes it broad from the front.
    for (angle, chance) in spread(15, -165.0, 165.0).zip(scatter(15, 2)) {
        let ruff = body.at(v(0.0, 0.1, 0.215)).pitch(-22.0).roll(angle).with(leaf());
        let tip = v(0.02 * chance.x, 0.16 + 0.04 * chance.y, -0.06) * bristle;
        ruff.spike(Vec3::Y * 0.06, tip, 0.042);
        ruff.roll(12.0).spike(v(0.0, 0.08, -0.05), v(0.0, 0.09, -0.11), 0.032);
    }
    body.with(leaf()).at(Vec3::Y * 0.045).pitch(90.0).helix([-0.24, -0.05], 2.5, 0.064, 0.011);

    let wag = 0.07 * pose.sway(0.1);
    let tip = v(wag, pose.pick([0.27, 0.3, 0.2, 0.05, 0.12, 0.1, -0.05]), -0.34);
    body.curve([v(0.0, 0.05, -0.25), v(0.0, 0.05, -0.38), tip], [0.03, 0.014]);
    for chance in scatter(6, 3) {
        body.with(leaf()).spike(tip - Vec3::Y * 0.05, chance * 0.05 + Vec3::Y * 0.06, 0.018);
    }
}

fn legs(pen: &Pen, body: &Pen, pose: Pose, side: f32) {
    let half = body.side(side);
    let floor =
        |z: f32, step: f32| half.locate(pen, v(0.16 * side, 0.03, z) + pose.step(step, 0.11, 0.09));
    let (fore, hind) = (floor(0.14, side), floor(-0.25, -side));
    let (clawing, limp) = (v(0.25, -0.2, 0.24), v(0.02 - 0.08 * side, -0.33, 0.14 + 0.06 * side));
    let fore = pose.pick([fore, clawing, v(0.24, -0.24, 0.33), fore, clawing, limp, limp]);
    let limp = limp - Vec3::Z * 0.42;
    let hind = pose.pick([hind, floor(-0.15, 0.0), floor(-0.38, 0.0), hind, hind, limp, limp]);

    let (shoulder, hip) = (v(0.11, 0.0, 0.12), v(0.06, 0.02, -0.21));
    let elbow = shoulder.lerp(fore, 0.45) + v(0.045, 0.0, -0.06);
    half.soft(0.02).limb([shoulder, elbow, fore], [0.07, 0.04, 0.026]);
    if !pose.is_dead() {
        half.with(thorn()).spike(shoulder, v(0.15, 0.05, -0.04), 0.03);
    }
    half.with(thorn()).spike(elbow, v(0.07, 0.05, -0.07), 0.02);
    let knee = hip.lerp(hind, 0.36) + v(0.025, 0.0, 0.07);
    let hock = hip.lerp(hind, 0.66) - Vec3::Z * 0.05;
    half.soft(0.02).limb([hip, knee, hock, hind], [0.072, 0.044, 0.026, 0.024]);
    for paw in [fore, hind] {
        half.egg(paw + Vec3::Z * 0.015, v(0.044, 0.03, 0.05));
        for x in spread(3, -0.022, 0.022) {
            half.with(thorn()).spike(paw + v(x, 0.0, 0.04), v(0.5 * x, -0.018, 0.045), 0.011);
        }
    }
}

fn head(head: &Pen, pose: Pose) {
    let pale = head.with(mottled(rgb(96, 80, 48), rgb(164, 142, 92), v(70.0, 70.0, 14.0), 0.1));
    pale.egg(Vec3::ZERO, v(0.076, 0.064, 0.075));
    pale.soft(0.025).rod(v(0.0, -0.005, 0.05), v(0.0, -0.015, 0.15), [0.042, 0.026]);
    head.with(hollow()).ball(v(0.0, -0.003, 0.168), 0.016);
    let gape = pose.pick([24.0, 46.0, 58.0, 34.0, 45.0, 25.0, 18.0]);
    let jaw = pale.at(v(0.0, -0.04, 0.02)).pitch(gape);
    jaw.rod(Vec3::ZERO, v(0.0, -0.005, 0.125), [0.036, 0.018]);
    head.with(pose.glow(Thorn)).egg(v(0.0, -0.045, 0.055), v(0.032, 0.024, 0.045));
    head.flare(
        v(0.0, -0.075, 0.13),
        pose.pick([0.0, 0.1, 0.0, 0.0, 0.0, 0.0, 0.0]),
        Thorn,
        star(7, 2),
    );
    for side in SIDES {
        let half = pale.side(side);
        half.spike(v(0.055, 0.03, -0.02), v(0.06, 0.085, -0.02), 0.03);
        let antler = [
            v(0.03, 0.05, 0.0),
            v(0.045, 0.095, -0.04),
            v(0.085, 0.115, -0.08),
            v(0.09, 0.16, -0.1),
        ];
        half.with(bark()).limb(antler, [0.016, 0.013, 0.01, 0.003]);
        half.with(thorn()).spike(antler[1], v(-0.01, 0.05, 0.02), 0.011);
        half.with(thorn()).spike(antler[2], v(0.045, 0.01, 0.0), 0.009);
        half.spike(v(0.06, -0.02, 0.0), v(0.06, -0.02, -0.04), 0.025);
        half.with(bark()).rod(v(0.014, 0.028, 0.074), v(0.064, 0.052, 0.04), [0.011, 0.013]);
        let eye = half.with(pose.glow(Thorn)).at(v(0.043, 0.02, 0.056)).roll(25.0);
        eye.egg(Vec3::ZERO, v(0.023, 0.013, 0.02));
        for (z, length) in [(0.085, 0.024), (0.115, 0.028), (0.145, 0.045)] {
            half.with(bone()).spike(v(0.022, -0.032, z), Vec3::NEG_Y * length, 0.009);
            jaw.side(side).with(bone()).spike(v(0.015, 0.008, z - 0.025), Vec3::Y * 0.028, 0.008);
        }
    }
}
