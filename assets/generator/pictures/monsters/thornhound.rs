//! A dead wolf that briars have grown through. Roots are its muscles, and sap burns in its ribs.

use glam::Vec3;

use super::Pose;
use super::anatomy::{braid, enamel, fangs, joint};
use super::hides::{fibres, flesh, smouldering, stained, weathered};
use crate::figure::flare::Element::Thorn;
use crate::figure::grain::furrows;
use crate::figure::paint::{Paint, glossy, hollow};
use crate::figure::{Pen, SIDES, along, scatter, spread, v};
use crate::material::rgb;

fn bark() -> Paint {
    let moss = flesh(rgb(20, 32, 14), rgb(74, 96, 38));
    stained(fibres(rgb(18, 14, 11), rgb(112, 92, 68), 0.4), moss, 11.0, 0.3)
}

fn bone() -> Paint {
    weathered(rgb(190, 178, 146), 1.3)
}

fn sap(pose: Pose) -> Paint {
    smouldering(hollow(), Thorn, move |point| {
        (0.5 + 0.2 * pose.heat()) * pose.heat().min(1.0) - 0.62 * furrows(point * 26.0)
    })
}

fn thorn(pen: &Pen, root: Vec3, reach: Vec3, radius: f32) {
    let hook = v(0.0, 0.08, 0.1) * reach.length();
    let pen = pen.with(glossy(rgb(40, 28, 20), 0.4)).tipped(glossy(rgb(190, 164, 112), 0.5));
    pen.strand(&[root, root + 0.5 * reach + hook, root + reach], &[radius, 0.45 * radius, 0.001]);
}

pub fn draw(pen: &Pen, pose: Pose) {
    let bob = 0.014 * pose.sway(0.25).abs();
    let height = pose.pick([0.415 + bob, 0.31, 0.47, 0.41, 0.44, 0.27, 0.12]);
    let angles = [
        [-10.0, 3.0 * pose.sway(0.0), 2.5 * pose.sway(0.25)],
        [10.0, 0.0, 0.0],
        [-14.0, 0.0, 0.0],
        [-12.0, -10.0, 12.0],
        [-34.0, 8.0, -16.0],
        [12.0, 24.0, -42.0],
        [0.0, 50.0, -80.0],
    ];
    let body = pose.turn(&pen.at(v(0.0, height, -0.04)), angles).with(bark());
    trunk(&body, pose);
    for side in SIDES {
        legs(pen, &body, pose, side);
    }
    let angles = [
        [20.0, -3.0 * pose.sway(0.0), 0.0],
        [-12.0, 0.0, 0.0],
        [-4.0, 0.0, 8.0],
        [-10.0, 42.0, 10.0],
        [-22.0, -20.0, 0.0],
        [6.0, 14.0, 0.0],
        [25.0, 12.0, 25.0],
    ];
    let poll = v(0.0, pose.pick([0.06, 0.07, 0.07, 0.12, 0.1, 0.02, 0.02]), 0.27);
    braid(&body, &[v(0.0, 0.07, 0.1), v(0.0, 0.1, 0.19), poll], &[0.11, 0.07], 6, 0.2);
    head(
        &pose
            .turn(&body.at(poll), angles)
            .scaled(pose.pick([1.55, 1.55, 1.7, 1.55, 1.55, 1.5, 1.4])),
        pose,
    );
    pose.bleed(&body, v(0.0, 0.05, 0.15), 0.27, Thorn);
    pose.pool(pen, 0.27, rgb(20, 30, 10));
}

fn trunk(body: &Pen, pose: Pose) {
    body.with(sap(pose)).egg(v(0.0, -0.04, 0.07), v(0.075, 0.1, 0.13));
    pose.lamp(body, v(0.0, -0.1, 0.17), 0.07, Thorn);
    let spine = [v(0.0, 0.1, 0.18), v(0.0, 0.12, 0.05), v(0.0, 0.07, -0.11), v(0.0, 0.05, -0.25)];
    braid(body, &spine, &[0.1, 0.085, 0.052, 0.07], 7, 0.4);
    for half in body.both_sides() {
        for share in spread(6, 0.0, 1.0) {
            let (z, size) = (0.17 - 0.23 * share, along(&[0.8, 1.0, 0.95, 0.66], share));
            let rib = [
                v(0.05, 0.09, 0.0),
                v(0.115, 0.0, -0.015),
                v(0.085, -0.11, 0.0),
                v(0.02, -0.17, 0.03),
            ];
            half.with(weathered(rgb(132, 120, 94), 1.3))
                .strand(&rib.map(|at| at * size + Vec3::Z * z), &[0.012, 0.012, 0.005]);
        }
        let vine =
            [v(0.04, 0.02, -0.22), v(0.035, -0.04, -0.1), v(0.06, -0.13, 0.0), v(0.0, -0.17, 0.16)];
        half.strand(&vine, &[0.02, 0.011, 0.014]);
    }
    // A mane of thorns and dead leaves makes it broad from the front.
    let bristle = pose.pick([1.25, 1.65, 1.2, 1.1, 1.0, 0.75, 0.45]);
    let leaf = body.with(fibres(rgb(10, 16, 8), rgb(42, 58, 24), 0.4));
    let leaf = leaf.tipped(fibres(rgb(34, 44, 16), rgb(104, 122, 48), 0.4));
    for (row, z) in spread(3, 0.2, 0.06).enumerate() {
        for (angle, chance) in spread(15, -125.0, 125.0).zip(scatter(15, row as u32)) {
            let place = |pen: &Pen| pen.at(v(0.0, 0.08, z)).roll(angle + 7.0 * chance.z);
            let tip = v(0.03 * chance.x, 0.12 + 0.035 * chance.y, -0.09) * bristle;
            let course = [Vec3::ZERO, tip * v(0.3, 0.6, 0.25), tip].map(|at| at + Vec3::Y * 0.075);
            place(&leaf).ribbon(&course, &[0.012, 0.02, 0.008, 0.0], 0.003);
        }
    }
    for (angle, chance) in spread(9, -80.0, 80.0).zip(scatter(9, 7)) {
        let reach = v(0.0, 0.22 + 0.04 * chance.y - 0.0004 * angle.abs(), -0.07) * bristle;
        thorn(
            &body.at(v(0.0, 0.09, 0.12 + 0.03 * chance.z)).roll(angle),
            Vec3::Y * 0.06,
            reach,
            0.019,
        );
    }
    for (share, chance) in spread(9, 0.35, 1.0).zip(scatter(9, 3)) {
        let reach = v(0.25 * chance.x, 1.0, -0.6) * (0.26 - 0.16 * share) * bristle;
        thorn(body, along(&spine, share) + Vec3::Y * 0.02, reach, 0.018);
    }
    let (wag, lift) = (0.06 * pose.sway(0.1), pose.pick([0.2, 0.28, 0.16, -0.1, 0.15, 0.0, -0.12]));
    let tail = [
        spine[3],
        v(0.0, 0.05, -0.35),
        v(0.5 * wag, 0.04 + 0.5 * lift, -0.41),
        v(wag, 0.04 + lift, -0.39),
    ];
    braid(body, &tail, &[0.034, 0.022, 0.006], 3, 1.0);
    for (share, chance) in spread(9, 0.25, 0.95).zip(scatter(9, 4)) {
        thorn(body, along(&tail, share), chance.normalize() * 0.055, 0.009);
    }
}

fn legs(pen: &Pen, body: &Pen, pose: Pose, side: f32) {
    let half = body.side(side);
    let floor = |x: f32, z: f32, step: f32| {
        pen.at(v(x * side, 0.025, z) + pose.step(step, 0.12, 0.1)).side(side).yaw(10.0)
    };
    let aloft = |place: Vec3, pitch: f32| half.at(place).pitch(pitch);
    let limp = |z: f32| aloft(v(-0.01 + 0.07 * side, -0.3, z + 0.07 * side), 50.0);
    let fore = match pose.0 {
        4 => floor(0.28, 0.2, 0.0),
        7 => aloft(v(0.25, -0.2 + 0.03 * side, 0.3), 30.0),
        5 => aloft(v(0.3, -0.14, 0.37), -10.0),
        8 if side > 0.0 => aloft(v(0.1, -0.17, 0.3), 20.0),
        8 | 9 => limp(0.16),
        _ => floor(0.225, 0.18, side),
    };
    let hind = match pose.0 {
        5 => floor(0.13, -0.33, 0.0),
        8 if side > 0.0 => aloft(v(0.08, -0.2, -0.3), 20.0),
        8 | 9 => limp(-0.26),
        _ => floor(0.15, pose.pick([-0.28, -0.2, 0.0, -0.26, -0.17, 0.0, 0.0]), -side),
    };

    let (shoulder, wrist) = (v(0.115, 0.06, 0.14), half.locate(&fore, v(0.0, 0.07, -0.015)));
    let elbow = joint(shoulder, wrist, 0.5, v(1.0, 0.0, -1.0));
    braid(
        &half,
        &[shoulder + v(-0.03, 0.06, 0.0), shoulder.lerp(elbow, 0.35) + Vec3::X * 0.02, elbow],
        &[0.05, 0.078, 0.04],
        6,
        0.25,
    );
    braid(&half, &[elbow, wrist], &[0.046, 0.04, 0.026], 4, 0.45);
    let out = pose.pick([1.0, 1.0, 1.0, 1.0, 1.0, 0.6, 0.3]);
    thorn(&half, elbow, v(0.09 * out, 0.06, -0.08), 0.018);
    thorn(&half, elbow.midpoint(wrist), v(0.065 * out, 0.04, -0.04), 0.012);
    thorn(&half, shoulder.lerp(elbow, 0.35), v(0.16 * out, 0.07, 0.0), 0.024);

    let (hip, hock) = (v(0.06, 0.05, -0.22), half.locate(&hind, v(0.0, 0.14, -0.05)));
    let knee = joint(hip, hock, 0.39, v(0.6, 0.0, 1.0));
    braid(&half, &[hip, knee], &[0.06, 0.078, 0.044], 5, 0.25);
    braid(&half, &[knee, hock], &[0.05, 0.028], 4, 0.4);
    thorn(&half, hock, v(0.01, 0.04, -0.06), 0.013);
    for (paw, ankle, size) in [(fore, wrist, 1.15), (hind, hock, 1.05)] {
        let paw = paw.scaled(size).with(bark());
        let ankle = paw.locate(&half, ankle);
        for place in spread(4, -1.0, 1.0) {
            let toe = v(0.042 * place, -0.004, 0.055 - 0.018 * place * place);
            let course = [ankle + Vec3::X * 0.008 * place, v(0.02 * place, 0.022, 0.005), toe];
            paw.strand(&course, &[0.018, 0.013, 0.013]);
            let tip = toe + v(0.014 * place, -0.018, 0.04);
            paw.with(enamel()).horn(&[toe, toe.midpoint(tip) + Vec3::Y * 0.008, tip], 0.009);
        }
    }
}

fn head(head: &Pen, pose: Pose) {
    let skull = head.with(bone()).rough(0.0011, 70.0);
    skull.egg(v(0.0, 0.005, 0.0), v(0.056, 0.048, 0.066));
    skull.soft(0.02).strand(
        &[v(0.0, 0.0, 0.04), v(0.0, -0.012, 0.1), v(0.0, -0.016, 0.15)],
        &[0.036, 0.025, 0.021],
    );
    skull
        .soft(0.01)
        .strand(&[v(0.0, 0.052, -0.05), v(0.0, 0.05, 0.0), v(0.0, 0.03, 0.05)], &[0.009, 0.004]);
    let gape = pose.pick([32.0, 46.0, 64.0, 36.0, 52.0, 28.0, 22.0]);
    let jaw = skull.at(v(0.0, -0.035, 0.0)).pitch(gape);
    let gullet = v(0.0, -0.06, 0.02);
    head.with(pose.core(Thorn, gullet, 0.037)).egg(gullet, v(0.036, 0.04, 0.035));
    pose.lamp(head, v(0.0, -0.065, 0.07), 0.028, Thorn);
    for side in SIDES {
        let (half, jaw) = (skull.side(side), jaw.side(side));
        let cheek = [
            v(0.02, -0.018, 0.085),
            v(0.05, -0.016, 0.045),
            v(0.064, -0.004, 0.0),
            v(0.045, 0.005, -0.045),
        ];
        half.soft(0.008).strand(&cheek, &[0.01, 0.009, 0.006]);
        half.soft(0.006).spike(cheek[1], v(0.04, -0.016, -0.03), 0.009);
        let eye = half.at(v(0.037, 0.014, 0.05)).yaw(25.0).roll(26.0);
        eye.with(hollow()).denting(0.004).egg(Vec3::Z * 0.006, v(0.025, 0.019, 0.026));
        pose.eye(&eye.at(Vec3::NEG_Z * 0.005), v(0.012, 0.007, 0.008), Thorn);
        let brow = [v(0.012, 0.018, 0.074), v(0.036, 0.034, 0.06), v(0.066, 0.042, 0.028)];
        half.soft(0.006).strand(&brow, &[0.006, 0.01, 0.005]);
        half.with(hollow()).carving().rod(
            v(0.008, -0.013, 0.169),
            v(0.002, 0.004, 0.142),
            [0.01, 0.006],
        );
        jaw.strand(
            &[
                v(0.052, 0.015, -0.01),
                v(0.04, -0.014, 0.03),
                v(0.02, -0.01, 0.1),
                v(0.009, -0.006, 0.148),
            ],
            &[0.012, 0.014, 0.009, 0.01],
        );
        let (upper, lower) = (half.with(enamel()), jaw.with(enamel()));
        fangs(
            &upper,
            &[v(0.04, -0.024, 0.055), v(0.024, -0.026, 0.11), v(0.004, -0.03, 0.163)],
            8,
            Vec3::NEG_Y * 0.02,
            0.0055,
        );
        upper.horn(
            &[v(0.019, -0.022, 0.146), v(0.025, -0.05, 0.152), v(0.023, -0.08, 0.143)],
            0.008,
        );
        fangs(
            &lower,
            &[v(0.036, -0.004, 0.045), v(0.02, -0.002, 0.1), v(0.004, 0.0, 0.152)],
            7,
            Vec3::Y * 0.019,
            0.005,
        );
        lower
            .horn(&[v(0.014, -0.004, 0.138), v(0.02, 0.018, 0.144), v(0.021, 0.042, 0.138)], 0.007);

        let antler = [
            v(0.032, 0.03, -0.01),
            v(0.07, 0.085, -0.035),
            v(0.13, 0.135, -0.04),
            v(0.135, 0.225, -0.03),
        ];
        let antler =
            antler.map(|at| at * v(pose.pick([1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 0.7]), 1.0, 1.0));
        let wood = half.with(bark()).tipped(bone()).rough(0.0015, 70.0);
        wood.horn(&antler, 0.018);
        for (share, tine) in [
            (0.25, v(-0.012, 0.065, 0.03)),
            (0.5, v(0.06, 0.005, 0.02)),
            (0.66, v(-0.04, 0.05, 0.02)),
        ] {
            let root = along(&antler, share);
            wood.horn(&[root, root + tine * v(0.7, 0.4, 0.7), root + tine], 0.009);
        }
    }
}
