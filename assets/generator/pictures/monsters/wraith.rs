//! A hooded reaper, whose shroud comes apart into cold fire where its legs should be.

use std::f32::consts::TAU;

use glam::Vec3;

use super::Pose;
use super::anatomy::{SOCKET, chain, grinning_skull, joint, ribs, talons};
use super::hides::{cloth, corroded, fibres, rusty, smouldering, stained, weathered};
use super::rags::Drape;
use crate::figure::flare::{Element::Gloom, flame, lightning, slash};
use crate::figure::grain::furrows;
use crate::figure::paint::{Paint, blended, hollow};
use crate::figure::{Pen, along, scatter, spread, v};
use crate::material::rgb;
use crate::noise::ramp;

const BLEACHED: [u8; 3] = [200, 194, 196];

fn shroud() -> Paint {
    let dust = cloth(rgb(34, 32, 40), rgb(120, 114, 130), 0.1);
    stained(cloth(rgb(16, 13, 24), rgb(78, 68, 100), 0.2), dust, 8.0, 0.28)
}

fn bone() -> Paint {
    weathered(rgb(BLEACHED[0], BLEACHED[1], BLEACHED[2]), 1.5)
}

/// Cloth that catches fire at one height, and is all fire by another.
fn fraying(pose: Pose, from: f32, to: f32) -> Paint {
    let gone = move |point: Vec3| (point.y - from) / (to - from) * pose.heat().min(1.15);
    let drift = v(pose.sway(0.0), 0.0, pose.sway(0.25)) * 0.35;
    let charred = blended(shroud(), hollow(), move |point| ramp(-0.5, 0.6, gone(point)));
    smouldering(charred, Gloom, move |point| {
        if gone(point) <= 0.0 {
            return 0.0;
        }
        0.95 * gone(point).min(1.0) - 0.62 * furrows(point * v(15.0, 3.5, 15.0) + drift)
    })
}

pub fn draw(pen: &Pen, pose: Pose) {
    if pose.is_dead() {
        return remains(pen, pose);
    }
    let height = pose.pick([0.72 + 0.012 * pose.sway(0.0), 0.7, 0.66, 0.72, 0.68, 0.38, 0.0]);
    let angles = [
        [10.0, 0.0, 1.5 * pose.sway(0.25)],
        [-4.0, -26.0, -4.0],
        [24.0, 24.0, 4.0],
        [-14.0, 14.0, 9.0],
        [-24.0, 0.0, -5.0],
        [12.0, 0.0, 8.0],
        [0.0; 3],
    ];
    let body = pose.turn(&pen.at(v(0.0, height, 0.03)), angles).with(shroud());
    robes(&body.stretched(if pose.0 == 8 { v(1.25, 0.52, 1.2) } else { Vec3::ONE }), pose);
    let angles = [
        [0.0; 3],
        [6.0, 22.0, 0.0],
        [-18.0, -18.0, 0.0],
        [-10.0, 18.0, 8.0],
        [-16.0, 0.0, 0.0],
        [-28.0, 0.0, 14.0],
        [0.0; 3],
    ];
    hood(&pose.turn(&body.at(v(0.0, 0.085, 0.075)), angles).scaled(1.18), pose);

    let (grip, shaft, twist) = pose.pick([
        (v(-0.32, -0.15, 0.13), v(-0.28, 1.0, -0.17), 0.0),
        (v(-0.08, -0.03, 0.2), v(-0.8, 0.5, -0.1), 180.0),
        (v(-0.04, -0.14, 0.24), v(1.0, -0.1, 0.35), 0.0),
        (v(-0.27, -0.22, 0.13), v(-0.3, 1.0, 0.3), 0.0),
        (v(-0.27, -0.22, 0.06), v(-0.3, 1.0, 0.8), -20.0),
        (v(-0.27, -0.08, 0.12), v(-0.35, 1.0, 0.1), 0.0),
        (Vec3::ZERO, Vec3::Y, 0.0),
    ]);
    scythe(&body.at(grip).growing(shaft).yaw(twist - 8.0), pose);
    let (reach, high) = (v(0.31, -0.13 + 0.02 * pose.sway(0.25), 0.18), v(0.29, 0.07, 0.1));
    let claw = pose.pick([
        reach,
        v(0.1, -0.13, 0.24),
        v(0.3, -0.1, -0.02),
        v(0.13, -0.03, 0.22),
        high,
        reach,
        reach,
    ]);
    arm(&body.side(-1.0), pose, grip * v(-1.0, 1.0, 1.0) + v(-0.02, 0.0, -0.045), 0.85);
    arm(&body, pose, claw, 0.05);
    let trail = slash(-0.25, 0.3);
    pen.flare(
        v(0.0, 0.42, 0.1),
        pose.pick([0.0, 0.0, 0.44, 0.0, 0.0, 0.0, 0.0]),
        Gloom,
        move |point| 1.7 * trail(point),
    );
    let soul = pose.pick([0.0, 0.0, 0.0, 0.0, 0.24, 0.3, 0.0]);
    pen.flare(
        v(0.0, pose.pick([0.0, 0.0, 0.0, 0.0, 0.78, 0.62, 0.0]), -0.14),
        soul,
        Gloom,
        flame(pose.time()),
    );
    pose.bleed(&body, v(0.0, -0.1, 0.1), 0.28, Gloom);
}

fn robes(body: &Pen, pose: Pose) {
    let time = pose.time();
    let deep = body.stretched(v(1.0, 1.0, 0.78));
    let skirt = Drape {
        length: 0.52,
        radii: [0.06, 0.105, 0.14, 0.15],
        gap: [0.0; 2],
        torn: 0.45,
        trail: 0.05,
        time,
    };
    skirt.draw(&deep.at(v(0.0, -0.19, 0.02)).with(fraying(pose, -0.2, -0.5)));
    let cloak = Drape {
        length: 0.66,
        radii: [0.13, 0.15, 0.21, 0.3],
        gap: [0.065, 0.12],
        torn: 0.45,
        trail: 0.08,
        time,
    };
    cloak.draw(&deep.with(fraying(pose, -0.4, -0.7)));
    let mantle = Drape {
        length: 0.24,
        radii: [0.08, 0.19, 0.225, 0.24],
        gap: [0.03, 0.13],
        torn: 0.5,
        trail: 0.01,
        time,
    };
    mantle.draw(&deep.at(Vec3::Y * 0.06));
    body.with(hollow()).egg(v(0.0, -0.1, -0.03), v(0.1, 0.15, 0.05));
    let soul = v(0.0, -0.11, 0.03);
    body.with(pose.core(Gloom, soul, 0.06)).egg(soul, v(0.055, 0.075, 0.03));
    pose.lamp(body, v(0.0, -0.14, 0.08), 0.045, Gloom);
    for half in body.both_sides() {
        ribs(&half.at(v(0.0, -0.02, 0.0)).with(bone()), 0.07, 0.006);
        // Spurs of bone have grown out through its shoulders.
        for (x, length) in [(0.12, 0.13), (0.16, 0.09), (0.19, 0.06)] {
            let root = v(x, 0.1 - 0.7 * x, -0.01);
            let course = [Vec3::ZERO, v(0.4, 0.45, 0.0), v(0.5, 1.0, -0.1)];
            half.tipped(bone()).horn(&course.map(|at| root + at * length), 0.017);
        }
    }
    let iron = body.with(rusty());
    chain(&iron, &[v(-0.09, -0.19, 0.06), v(0.0, -0.245, 0.095), v(0.09, -0.19, 0.06)], 0.032);
    chain(&iron, &[v(0.0, -0.25, 0.1), v(0.012 * pose.sway(0.3), -0.42, 0.115)], 0.032);
}

fn hood(head: &Pen, pose: Pose) {
    let cloth = head.rough(0.004, 24.0);
    cloth.egg(v(0.0, 0.005, -0.02), v(0.088, 0.108, 0.1));
    cloth.soft(0.03).strand(
        &[v(0.0, 0.06, 0.03), v(0.0, 0.08, -0.05), v(0.0, 0.02, -0.15)],
        &[0.05, 0.04, 0.008],
    );
    head.with(hollow()).carving().egg(v(0.0, -0.025, 0.065), v(0.068, 0.098, 0.11));
    cloth.soft(0.02).rod(v(0.0, 0.082, 0.03), v(0.0, 0.06, 0.098), [0.034, 0.016]);
    for half in cloth.both_sides() {
        let rim = [
            v(0.0, 0.052, 0.116),
            v(0.05, 0.045, 0.085),
            v(0.08, -0.04, 0.05),
            v(0.045, -0.125, 0.05),
        ];
        half.soft(0.02).strand(&rim, &[0.006, 0.008, 0.01]);
        let fold = rim.map(|at| at * v(1.2, 1.15, 1.0) + v(0.0, 0.03, -0.045));
        half.soft(0.018).strand(&fold, &[0.006, 0.008, 0.014]);
    }
    // Its crown has rusted into the hood.
    for angle in spread(7, -100.0, 100.0) {
        let tine = head.at(v(0.0, 0.06, -0.015)).yaw(angle).with(rusty()).tipped(bone());
        let length = 0.105 - 0.0003 * angle.abs();
        tine.horn(&[Vec3::Z * 0.07, v(0.0, 0.5 * length, 0.092), v(0.0, length, 0.1)], 0.011);
    }
    face(&head.at(v(0.0, -0.004, 0.028)).pitch(6.0), pose);
}

fn face(head: &Pen, pose: Pose) {
    let skull = head.stretched(v(0.064, 0.072, 0.066));
    let gape = pose.pick([26.0, 34.0, 44.0, 38.0, 50.0, 40.0, 15.0]);
    grinning_skull(&skull, rgb(BLEACHED[0], BLEACHED[1], BLEACHED[2]), gape, 0.27);
    for half in skull.both_sides() {
        pose.eye(&half.at(SOCKET).roll(20.0), v(0.12, 0.085, 0.1), Gloom);
    }
}

fn arm(half: &Pen, pose: Pose, wrist: Vec3, grip: f32) {
    let shoulder = v(0.13, -0.02, 0.0);
    let elbow = joint(shoulder, wrist, 0.33, v(0.6, -0.7, -0.6));
    let cuff = elbow.lerp(wrist, 0.45);
    half.rough(0.005, 28.0).limb([shoulder, elbow, cuff], [0.04, 0.034, 0.034]);
    for (share, chance) in spread(6, 0.3, 1.0).zip(scatter(6, 2)) {
        let (top, length) = (along(&[shoulder, elbow, cuff], share), 0.27 + 0.08 * chance.y);
        let flutter = 0.02 * (TAU * pose.time() + 3.0 * chance.x).sin();
        let course = [
            top,
            top + v(0.02 + flutter, -0.5 * length, -0.01),
            top + v(0.04 - flutter, -length, -0.07),
        ];
        let rag = half.with(fraying(pose, 0.55 * length, 1.1 * length)).rough(0.004, 30.0);
        rag.ribbon(&course, &[0.026, 0.02, 0.01, 0.0], 0.003);
    }
    let bones = half.with(bone());
    for x in [-0.007, 0.007] {
        bones.rod(cuff + Vec3::Y * x, wrist + Vec3::Y * 0.6 * x, [0.006, 0.007]);
    }
    let aim = (wrist - elbow).normalize() + v(0.6, 0.5, 0.0) * (0.85 - grip);
    talons(&bones.at(wrist).growing(aim).yaw(-10.0).scaled(1.4), &bone(), grip, 0.0042);
}

/// Draws a scythe that is held at the origin, with its blade along x.
fn scythe(pen: &Pen, pose: Pose) {
    let shaft =
        [v(0.02, -0.36, 0.0), v(-0.005, -0.05, 0.0), v(0.01, 0.2, 0.0), v(-0.015, 0.43, 0.0)];
    pen.with(fibres(rgb(22, 18, 18), rgb(96, 82, 72), 0.3)).strand(&shaft, &[0.008, 0.012, 0.016]);
    let blade = pen.at(v(-0.01, 0.4, 0.0)).roll(-16.0).stretched(v(0.8, 0.95, 1.0));
    let edge = |x: f32| -0.018 - 1.05 * (x - 0.12).powi(2);
    let back = spread(9, -0.02, 0.44).map(|x| (x, edge(x) + 0.088 * (1.0 - (x / 0.44).powi(2))));
    let notched = spread(14, 0.41, 0.0)
        .zip(scatter(14, 1))
        .map(|(x, it)| (x, edge(x) + 0.02 * (it.x - 0.5).max(0.0)));
    let outline: Vec<(f32, f32)> = back.chain(notched).collect();
    let keen = smouldering(corroded(rgb(150, 150, 158), rgb(62, 48, 50)), Gloom, move |point| {
        pose.heat().min(1.2) * 0.85 - (point.y - edge(point.x)) * 45.0 / pose.heat().max(1.0)
    });
    blade.with(keen).plate(&outline, 0.007, 0.03);
    let charge = pose.pick([0.0, 0.15, 0.0, 0.0, 0.0, 0.0, 0.0]);
    blade.flare(v(0.16, -0.04, 0.0), charge, Gloom, lightning(7, 0.05, 0.04, 3));
    let iron = blade.with(rusty());
    iron.horn(&[v(0.0, 0.01, 0.0), v(-0.05, 0.02, 0.0), v(-0.095, -0.01, 0.0)], 0.016);
    for y in spread(4, -0.06, 0.02) {
        iron.ring(Vec3::Y * y, 0.017, 0.005);
    }
}

fn remains(pen: &Pen, pose: Pose) {
    let cloth = pen.with(shroud());
    let heap = Drape {
        length: 0.3,
        radii: [0.02, 0.11, 0.2, 0.34],
        gap: [0.0; 2],
        torn: 0.3,
        trail: 0.0,
        time: 0.0,
    };
    heap.draw(&cloth.at(Vec3::Y * 0.13).stretched(v(1.0, 0.42, 0.8)));
    cloth.rough(0.012, 16.0).egg(Vec3::Y * 0.04, v(0.17, 0.07, 0.13));
    hood(&cloth.at(v(0.02, 0.12, 0.1)).roll(28.0).pitch(-28.0), pose);
    talons(
        &pen.at(v(0.2, 0.035, 0.14)).yaw(40.0).pitch(70.0).scaled(1.15).with(bone()),
        &bone(),
        0.1,
        0.005,
    );
    scythe(&pen.at(v(0.02, 0.025, 0.25)).roll(90.0).yaw(80.0).scaled(0.9), pose);
}
