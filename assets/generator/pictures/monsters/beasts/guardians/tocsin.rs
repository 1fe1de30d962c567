//! A storm bird that carries the spire's alarm bell in its talons.

use glam::Vec3;

use super::{bell, cast_metal, tongue};
use crate::figure::flare::{Element::Spark, lightning};
use crate::figure::paint::{Paint, blended, glossy};
use crate::figure::{Pen, SIDES, along, spread, v};
use crate::material::rgb;
use crate::monsters::Pose;
use crate::monsters::beasts::blade;
use crate::monsters::beasts::coats::{inlaid, light, shaded};
use crate::monsters::beasts::gaze::Gaze;
use crate::noise::ramp;

fn slate() -> Paint {
    glossy(rgb(52, 72, 132), 0.35)
}

fn down() -> Paint {
    glossy(rgb(214, 222, 236), 0.2)
}

fn horn() -> Paint {
    glossy(rgb(236, 180, 50), 0.7)
}

/// Draws a flight feather along y, which is dark at its root and lit at its tip.
fn quill(pen: &Pen, length: f32, pose: Pose) {
    let vane = shaded([rgb(30, 40, 86), rgb(64, 96, 170), rgb(190, 210, 240)], 0.35, move |at| {
        1.2 * at.y / length
    });
    let lit = inlaid(vane, light(Spark.colour(0.5), pose), move |at| {
        0.8 * length - at.y + 1.5 * at.x.abs()
    });
    blade(&pen.with(lit), length, 0.036);
}

pub fn draw(pen: &Pen, pose: Pose) {
    let height = pose.pick([0.54 - 0.02 * pose.sway(0.0), 0.55, 0.52, 0.54, 0.48, 0.41, 0.1]);
    let angles = [
        [14.0, 0.0, 0.0],
        [-6.0, 0.0, 0.0],
        [36.0, 0.0, 0.0],
        [-10.0, -10.0, 12.0],
        [16.0, 10.0, -16.0],
        [8.0, 0.0, 0.0],
        [86.0, 20.0, 0.0],
    ];
    let body = pose.turn(&pen.at(Vec3::Y * height), angles);
    let plumage =
        body.with(blended(slate(), down(), |at| ramp(0.02, 0.07, at.z - 0.5 * at.x.abs())));
    plumage.egg(Vec3::ZERO, v(0.105, 0.16, 0.1));
    plumage.soft(0.03).rod(v(0.0, 0.08, 0.01), v(0.0, 0.2, 0.03), [0.08, 0.052]);
    for round in spread(7, -100.0, 100.0) {
        blade(
            &body.at(v(0.0, 0.16, 0.015)).yaw(round).at(Vec3::Z * 0.06).pitch(152.0).with(down()),
            0.12,
            0.028,
        );
    }
    for fan in spread(5, -36.0, 36.0) {
        quill(
            &body.at(v(0.0, -0.1, -0.06)).pitch(-138.0).roll(fan),
            0.34 - 0.002 * fan.abs(),
            pose,
        );
    }
    let nod = pose.pick([-6.0, -24.0, -26.0, -20.0, 20.0, 44.0, -60.0]);
    head(&body.at(v(0.0, 0.235, 0.04)).pitch(nod).scaled(1.25), pose);

    let crown = if pose.is_dead() { v(0.3, 0.1, 0.24) } else { v(0.0, height - 0.215, 0.05) };
    let swing = pose.pick([8.0 * pose.sway(0.2), 22.0, -34.0, 14.0, -10.0, 0.0, 76.0]);
    let hung = pen.at(crown).pitch(swing).scaled(0.27);
    bell(&hung, cast_metal([rgb(70, 74, 90), rgb(140, 138, 134)], rgb(56, 72, 104)), Spark, pose);
    tongue(&hung, swing / 2.0, Spark, pose);
    let bolts = pose.attack(0.2, 0.26);
    pen.flare(crown + v(0.0, -0.1, 0.16), bolts, Spark, lightning(5, 0.3, 0.03, pose.seed()));
    for side in SIDES {
        wing(&body.side(side), pose);
        let hip = pen.locate(&body.side(side), v(0.055, -0.09, 0.02));
        let grip = if pose.is_dead() {
            hip + Vec3::NEG_Z * 0.14
        } else {
            crown + v(0.035 * side, 0.025, 0.0)
        };
        pen.with(slate()).soft(0.015).rod(hip, hip.lerp(grip, 0.5), [0.048, 0.026]);
        pen.with(horn()).rod(hip.lerp(grip, 0.5), grip, [0.016, 0.016]);
        for claw in pen.at(grip).with(horn()).all_round(3) {
            claw.horn(&[Vec3::ZERO, v(0.0, -0.006, 0.035), v(0.0, -0.05, 0.05)], 0.014);
        }
    }
}

fn head(head: &Pen, pose: Pose) {
    let gaze =
        Gaze { centre: v(0.036, 0.012, 0.046), turn: 36.0, size: 0.021, slant: 0.5, iris: Spark };
    let mask =
        blended(down(), slate(), |at| ramp(0.024, 0.014, (at.y - 0.012 - 0.3 * at.x.abs()).abs()));
    head.with(gaze.on(mask, pose)).egg(Vec3::ZERO, v(0.058, 0.056, 0.066));
    head.with(horn())
        .horn(&[v(0.0, 0.002, 0.05), v(0.0, -0.002, 0.11), v(0.0, -0.05, 0.128)], 0.026);
    let jaw =
        head.at(v(0.0, -0.024, 0.04)).pitch(pose.pick([8.0, 44.0, 34.0, 36.0, 26.0, 4.0, 20.0]));
    jaw.with(horn()).spike(Vec3::ZERO, Vec3::Z * 0.068, 0.018);
    for fan in spread(5, -52.0, 52.0) {
        let crest = head.at(v(0.0, 0.03, -0.01)).pitch(-22.0).roll(fan).scaled(0.5);
        quill(&crest, 0.3 - 0.0016 * fan.abs(), pose);
    }
}

fn wing(half: &Pen, pose: Pose) {
    let beat = 12.0 + 24.0 * pose.sway(0.0);
    let [lift, sweep] = pose.pick([
        [beat, 10.0],
        [40.0, 18.0],
        [-4.0, -26.0],
        [28.0, 24.0],
        [-14.0, 10.0],
        [-62.0, -24.0],
        [-44.0, -8.0],
    ]);
    let wing = half.at(v(0.07, 0.09, -0.02)).yaw(sweep).roll(lift);
    let edge = [Vec3::ZERO, v(0.1, 0.07, 0.01), v(0.2, 0.1, 0.015), v(0.28, 0.085, 0.0)];
    wing.with(slate()).soft(0.015).strand(&edge, &[0.045, 0.03, 0.016]);
    for share in spread(11, 0.06, 1.0) {
        let root = wing.at(along(&edge, share)).roll(-178.0 + 96.0 * share * share);
        quill(&root.at(Vec3::Z * -0.008 * share).yaw(12.0), 0.22 + 0.08 * share, pose);
        for face in SIDES {
            blade(&root.at(Vec3::Z * 0.014 * face).with(slate()), 0.125, 0.028);
        }
    }
}
