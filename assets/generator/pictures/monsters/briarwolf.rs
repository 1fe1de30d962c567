//! The thornhound come back to life: a tall white wolf, maned with briar roses and crowned with thorns.

use glam::Vec3;

use super::Pose;
use super::anatomy::{braid, enamel, fangs, joint};
use super::hides::smouldering;
use crate::figure::flare::Element::{Spark, Thorn};
use crate::figure::flare::slash;
use crate::figure::grain::waves;
use crate::figure::paint::{Paint, blended, glossy, mottled};
use crate::figure::{Pen, SIDES, along, dice, scatter, spread, v};
use crate::material::rgb;
use crate::noise::ramp;

fn fur() -> Paint {
    mottled(rgb(150, 146, 130), rgb(190, 186, 168), v(26.0, 22.0, 8.0), 0.15)
}

fn bark() -> Paint {
    mottled(rgb(70, 52, 36), rgb(104, 80, 54), v(40.0, 10.0, 40.0), 0.3)
}

fn ivory() -> Paint {
    glossy(rgb(222, 206, 160), 0.5)
}

/// Draws a leaf of this length, which grows along y and curls back along z.
fn leaf(pen: &Pen, length: f32) {
    let pen = pen.with(glossy(rgb(26, 60, 32), 0.45)).tipped(glossy(rgb(66, 120, 48), 0.45));
    let course = [Vec3::ZERO, v(0.0, 0.55, -0.14), v(0.0, 0.9, -0.5)].map(|at| at * length);
    pen.ribbon(&course, &[0.09, 0.2, 0.13, 0.0].map(|width| width * length), 0.004);
}

/// Draws a rose of this radius, which opens along y.
fn rose(pen: &Pen, radius: f32, pose: Pose) {
    let bloom = pen.scaled(radius);
    let pink = blended(glossy(rgb(172, 24, 66), 0.3), glossy(rgb(244, 122, 152), 0.3), |point| {
        ramp(0.1, 1.0, point.z)
    });
    for (turn, size, lift) in [(0.0, 1.0, 14.0), (36.0, 0.66, 44.0)] {
        for petal in bloom.yaw(turn).scaled(size).with(pink.clone()).all_round(5) {
            petal.pitch(-lift).egg(Vec3::Z * 0.58, v(0.44, 0.12, 0.46));
        }
    }
    let heart = if pose.is_dead() { ivory() } else { pose.glow(Spark) };
    bloom.with(heart).ball(Vec3::Y * 0.2, 0.21);
}

fn thorn(pen: &Pen, root: Vec3, reach: Vec3, radius: f32) {
    let course = [root, root + 0.5 * reach - Vec3::Y * 0.1 * reach.length(), root + reach];
    pen.with(bark()).tipped(ivory()).horn(&course, radius);
}

pub fn draw(pen: &Pen, pose: Pose) {
    let height =
        pose.pick([0.44 + 0.01 * pose.sway(0.25).abs(), 0.35, 0.45, 0.43, 0.42, 0.27, 0.12]);
    let angles = [
        [-5.0, 2.0 * pose.sway(0.0), 2.0 * pose.sway(0.25)],
        [13.0, 0.0, 0.0],
        [-20.0, 0.0, 0.0],
        [-10.0, -8.0, 10.0],
        [-14.0, 6.0, -12.0],
        [12.0, 14.0, -14.0],
        [0.0, 30.0, -8.0],
    ];
    let body = pose.turn(&pen.at(v(0.0, height, -0.03)), angles).with(fur());
    trunk(&body, pose);
    for side in SIDES {
        legs(pen, &body, pose, side);
    }
    let poll = pose.pick([
        v(0.0, 0.23, 0.27),
        v(0.0, 0.16, 0.3),
        v(0.0, 0.15, 0.32),
        v(0.0, 0.22, 0.23),
        v(0.0, 0.22, 0.25),
        v(0.0, 0.16, 0.3),
        v(0.0, 0.0, 0.31),
    ]);
    let neck = [v(0.0, 0.02, 0.12), poll.lerp(v(0.0, 0.08, 0.16), 0.5), poll - Vec3::Z * 0.02];
    body.soft(0.02).strand(&neck, &[0.13, 0.12, 0.095]);
    let angles = [
        [14.0, -2.0 * pose.sway(0.0), 0.0],
        [0.0; 3],
        [14.0, 0.0, 6.0],
        [-10.0, 30.0, 8.0],
        [-8.0, -18.0, -6.0],
        [14.0, 0.0, 14.0],
        [4.0, -16.0, 30.0],
    ];
    let skull = pose.turn(&body.at(poll), angles).scaled(1.55);
    head(&skull, pose);
    mane(&body, poll, pose);
    let rake = slash(-0.3, 0.3);
    let reach = pose.pick([0.0, 0.0, 0.24, 0.0, 0.0, 0.0, 0.0]);
    pen.flare(v(0.0, 0.4, 0.36), reach, Thorn, move |point| 1.6 * rake(-point));
    // A blow shakes petals from its mane.
    for chance in scatter(pose.pick([0, 0, 0, 8, 10, 7, 0]), pose.seed()) {
        let petal = body.at(v(0.0, 0.2, 0.1) + chance * v(0.36, 0.22, 0.25)).growing(chance);
        petal.with(glossy(rgb(236, 104, 140), 0.3)).egg(Vec3::ZERO, v(0.016, 0.022, 0.007));
    }
}

fn trunk(body: &Pen, pose: Pose) {
    // Sap runs in stripes down its flanks.
    let coat = body.with(smouldering(fur(), Thorn, move |point| {
        let stripe = (point.z * 62.0 + 34.0 * point.y + 1.5 * waves(point * 16.0)).sin();
        let flank = ramp(-0.06, 0.05, point.y) * ramp(0.04, -0.02, point.z);
        (1.7 * flank * stripe - 1.1) * pose.heat().min(1.3)
    }));
    coat.egg(v(0.0, -0.01, 0.08), v(0.135, 0.15, 0.18));
    coat.soft(0.04).rod(v(0.0, 0.02, 0.0), v(0.0, 0.03, -0.21), [0.105, 0.086]);
    let spine = [v(0.0, 0.13, 0.06), v(0.0, 0.11, -0.08), v(0.0, 0.1, -0.22), v(0.0, 0.07, -0.29)];
    braid(&body.with(bark()), &spine, &[0.03, 0.024], 3, 1.0);
    for share in spread(5, 0.2, 0.85) {
        thorn(body, along(&spine, share), v(0.0, 0.1 - 0.06 * share, -0.05), 0.015);
    }
    let (wag, lift) = (0.05 * pose.sway(0.1), pose.pick([0.2, 0.26, 0.2, -0.08, 0.05, -0.1, -0.1]));
    let tail = [
        spine[3],
        v(0.0, 0.07 + 0.2 * lift, -0.37),
        v(0.5 * wag, 0.07 + 0.7 * lift, -0.42),
        v(wag, 0.07 + 1.2 * lift, -0.41),
    ];
    // The tail is a plume of fur, in leaf.
    for (share, radius) in [(0.0, 0.04), (0.22, 0.066), (0.45, 0.078), (0.68, 0.064)] {
        let (root, ahead) = (along(&tail, share), along(&tail, share + 0.3) - along(&tail, share));
        body.soft(0.02).spike(root, ahead.normalize() * 0.16, radius);
        for sprig in body.at(root).growing(ahead).yaw(300.0 * share).all_round(2) {
            leaf(&sprig.at(Vec3::Z * 0.85 * radius).pitch(42.0), 0.12);
            sprig.yaw(90.0).spike(
                Vec3::Z * 0.5 * radius,
                v(0.0, 0.11, 0.9 * radius),
                0.55 * radius,
            );
        }
    }
    rose(&body.at(along(&tail, 0.4) - Vec3::Z * 0.08).pitch(-100.0), 0.046, pose);
}

fn mane(body: &Pen, poll: Vec3, pose: Pose) {
    let bristle = pose.pick([1.0, 1.25, 1.1, 1.0, 0.95, 0.85, 0.65]);
    let withers = v(0.0, 0.04, 0.1);
    for (row, share) in (0..).zip(spread(3, 0.15, 0.95)) {
        let collar = body.at(poll.lerp(withers, share)).pitch(-14.0);
        let radius = 0.1 + 0.035 * share;
        for (index, angle) in (0..).zip(spread(13, -138.0, 138.0)) {
            let chance = dice(index, row);
            let place = collar.roll(angle + 9.0 * chance.x).at(Vec3::Y * radius);
            let lean = -2.0 - 36.0 * share + 3.0 * pose.sway(share);
            leaf(&place.pitch(lean), (0.19 + 0.025 * chance.y) * bristle);
            if row == 1 && index % 2 == 0 {
                thorn(&place, Vec3::ZERO, v(0.0, 0.21, -0.08) * bristle, 0.02);
            }
        }
    }
    for half in body.both_sides() {
        // A cane arches out of the leaves, and roots again in its back.
        let arch = [
            poll + v(0.1, 0.02, -0.07),
            poll.lerp(withers, 0.5) + v(0.19, 0.13, -0.13) * bristle,
            v(0.17, 0.17, -0.04) * bristle,
            v(0.07, 0.09, -0.1),
        ];
        half.with(bark()).strand(&arch, &[0.014, 0.009]);
        for (share, chance) in spread(5, 0.25, 0.85).zip(scatter(5, 6)) {
            thorn(&half, along(&arch, share), (v(0.6, 0.8, -0.3) + 0.5 * chance) * 0.04, 0.009);
        }
        for (share, angle, size) in
            [(0.12, 78.0, 0.052), (0.16, 120.0, 0.064), (0.7, 92.0, 0.06), (0.95, 30.0, 0.056)]
        {
            let collar = half.at(poll.lerp(withers, share)).pitch(-14.0).roll(-angle);
            let out = 0.1 + 0.035 * share + (0.07 + 0.06 * share) * bristle;
            rose(
                &collar.at(v(0.0, out, -0.1 * share * share)).pitch(66.0 - 115.0 * share),
                size,
                pose,
            );
        }
    }
    // A white bib parts over the heart of sap that burnt in the hound's ribs.
    let heart = v(0.0, -0.03, 0.255);
    for share in spread(7, -1.0, 1.0) {
        let root = poll.lerp(heart, 0.45) + v(0.075 * share, 0.0, 0.005 - 0.03 * share * share);
        let reach = v(0.035 * share, -0.07 - 0.15 * share.abs(), 0.025);
        body.soft(0.008).spike(root, reach, 0.04);
    }
    body.with(pose.glow(Thorn)).egg(heart, v(0.028, 0.042, 0.022));
    pose.lamp(body, heart + Vec3::Z * 0.04, 0.05, Thorn);
}

fn legs(pen: &Pen, body: &Pen, pose: Pose, side: f32) {
    let half = body.side(side);
    let floor = |x: f32, z: f32, step: f32| {
        pen.at(v(x * side, 0.026, z) + pose.step(step, 0.12, 0.09)).side(side)
    };
    let fore = match pose.0 {
        4 => floor(0.21, 0.27, 0.0),
        5 => half.at(v(0.21, -0.17 + 0.04 * side, 0.42)).pitch(10.0),
        7 if side > 0.0 => half.at(v(0.12, -0.28, 0.24)).pitch(50.0),
        8 => floor(0.15, 0.3, 0.0),
        9 => half.at(v(0.11, -0.085, 0.4)),
        _ => floor(0.14, 0.15, side),
    };
    let hind = match pose.0 {
        5 => floor(0.11, -0.33, 0.0),
        9 => half.at(v(0.17, -0.085, -0.08)),
        _ => floor(0.13, -0.28, -side),
    };
    let (shoulder, wrist) = (v(0.105, 0.0, 0.14), half.locate(&fore, v(0.0, 0.06, -0.015)));
    let elbow = joint(shoulder, wrist, 0.39, v(0.2, 0.0, -1.0));
    half.soft(0.03).rod(shoulder, elbow, [0.075, 0.044]);
    let ankle = if pose.is_dead() { v(0.0, 0.02, -0.12) } else { v(0.0, 0.13, -0.04) };
    let (hip, hock) = (v(0.06, 0.02, -0.21), half.locate(&hind, ankle));
    let knee = joint(hip, hock, 0.35, v(0.3, 0.0, 1.0));
    half.soft(0.03).rod(hip, knee, [0.088, 0.048]);
    // Below the knee it is still all roots.
    for (paw, top, low) in [(fore, elbow, wrist), (hind, knee, hock)] {
        half.soft(0.01).rod(top, top.lerp(low, 0.5), [0.045, 0.036]);
        let roots = half.with(bark());
        braid(
            &roots,
            &[top.lerp(low, 0.25), low, half.locate(&paw, Vec3::Y * 0.01)],
            &[0.043, 0.034, 0.04],
            4,
            0.6,
        );
        thorn(&half, top.lerp(low, 0.6), v(0.04, 0.045, -0.06), 0.013);
        for sprig in half.at(top.lerp(low, 0.45)).growing(top - low).all_round(4) {
            leaf(&sprig.at(Vec3::Z * 0.036).pitch(36.0), 0.085);
        }
        let paw = paw.scaled(1.25);
        for place in spread(4, -1.0, 1.0) {
            let toe = v(0.032 * place, -0.008, 0.048 - 0.016 * place * place);
            paw.with(bark()).rod(v(0.012 * place, 0.008, 0.0), toe, [0.02, 0.016]);
            paw.with(ivory()).spike(toe, v(0.008 * place, -0.014, 0.036), 0.009);
        }
    }
}

fn head(head: &Pen, pose: Pose) {
    let pale = head.with(mottled(rgb(180, 174, 156), rgb(204, 198, 180), v(60.0, 60.0, 20.0), 0.2));
    let dark = glossy(rgb(24, 22, 20), 0.6);
    pale.egg(Vec3::ZERO, v(0.062, 0.056, 0.068));
    pale.soft(0.02).rod(v(0.0, -0.008, 0.04), v(0.0, -0.022, 0.112), [0.038, 0.024]);
    head.with(dark.clone()).egg(v(0.0, -0.013, 0.131), v(0.015, 0.011, 0.011));
    let gape = pose.pick([0.0, 18.0, 44.0, 26.0, 30.0, 10.0, 0.0]);
    let jaw = pale.at(v(0.0, -0.036, 0.02)).pitch(gape);
    jaw.rod(Vec3::ZERO, v(0.0, -0.012, 0.088), [0.031, 0.015]);
    jaw.with(glossy(rgb(110, 30, 44), 0.5)).rod(
        v(0.0, 0.01, 0.02),
        v(0.0, -0.003, 0.08),
        [0.023, 0.011],
    );
    for side in SIDES {
        let half = pale.side(side);
        if gape > 0.0 {
            let gum = [v(0.024, -0.036, 0.07), v(0.013, -0.04, 0.118)];
            fangs(&half.with(enamel()), &gum, 4, Vec3::NEG_Y * 0.018, 0.005);
            jaw.side(side).with(enamel()).spike(v(0.009, 0.0, 0.085), Vec3::Y * 0.022, 0.005);
        }
        for (y, length) in [(0.0, 0.05), (-0.022, 0.06), (-0.042, 0.04)] {
            half.soft(0.01).spike(v(0.045, y, 0.0), v(length, 0.7 * y - 0.008, -0.025), 0.022);
        }
        let eye = half.at(v(0.034, 0.016, 0.05)).yaw(34.0).roll(20.0);
        let open = pose.pick([1.0, 0.85, 0.85, 0.4, 0.6, 0.4, 0.15]);
        eye.with(dark.clone()).egg(Vec3::ZERO, v(0.026, 0.016 * open, 0.011));
        pose.eye(&eye.at(Vec3::Z * 0.005), v(0.016, 0.01 * open, 0.008), Thorn);
        half.soft(0.008).strand(
            &[v(0.014, 0.02, 0.064), v(0.036, 0.034, 0.048), v(0.055, 0.036, 0.02)],
            &[0.007, 0.008, 0.005],
        );
        let back = pose.pick([0.0, 30.0, 35.0, 30.0, 20.0, 30.0, 40.0]);
        let ear = half
            .at(v(0.05, 0.035, 0.0))
            .roll(-34.0 - 0.5 * back)
            .pitch(-back)
            .stretched(v(1.0, 1.0, 0.55));
        ear.soft(0.008).spike(Vec3::ZERO, Vec3::Y * 0.095, 0.031);
        ear.with(glossy(rgb(96, 116, 62), 0.1)).spike(
            v(0.0, 0.014, 0.016),
            v(0.0, 0.052, -0.01),
            0.016,
        );
        antler(
            &half.at(v(0.02, 0.045, -0.012)).scaled(if pose.is_dead() { 0.7 } else { 0.85 }),
            pose,
        );
    }
    head.at(v(0.0, 0.042, 0.044))
        .pitch(-45.0)
        .with(pose.glow(Thorn))
        .egg(Vec3::ZERO, v(0.007, 0.017, 0.006));
}

fn antler(half: &Pen, pose: Pose) {
    let beam = [
        Vec3::ZERO,
        v(0.04, 0.06, -0.02),
        v(0.12, 0.1, -0.06),
        v(0.16, 0.165, -0.06),
        v(0.125, 0.235, -0.02),
    ];
    let wood = half.with(bark()).tipped(ivory());
    wood.horn(&beam, 0.02);
    for (share, tine) in [
        (0.12, v(-0.008, 0.07, 0.04)),
        (0.33, v(-0.022, 0.095, 0.01)),
        (0.48, v(0.08, 0.025, 0.02)),
        (0.58, v(-0.045, 0.065, -0.03)),
        (0.72, v(0.055, 0.05, -0.02)),
    ] {
        let root = along(&beam, share);
        wood.horn(&[root, root + tine * v(0.7, 0.4, 0.7), root + tine], 0.012);
    }
    rose(&half.at(along(&beam, 0.45) + Vec3::Z * 0.012).pitch(75.0), 0.024, pose);
}
