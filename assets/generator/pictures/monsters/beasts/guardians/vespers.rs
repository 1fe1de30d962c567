//! A great boar under a turf of moss, with the abbey's bell-cote standing on its back.

use glam::Vec3;

use super::{bell, cast_metal, tongue};
use crate::figure::flare::Element::Thorn;
use crate::figure::grain::waves;
use crate::figure::paint::{Paint, blended, glossy, hollow};
use crate::figure::{Pen, SIDES, scatter, spread, v};
use crate::material::rgb;
use crate::monsters::Pose;
use crate::monsters::anatomy::joint;
use crate::monsters::beasts::blade;
use crate::monsters::beasts::coats::{light, shaded};
use crate::monsters::beasts::gaze::Gaze;
use crate::noise::ramp;

fn hide() -> Paint {
    shaded([rgb(40, 30, 26), rgb(104, 74, 54)], 0.2, |at| {
        0.5 + 0.8 * waves(at * v(60.0, 9.0, 40.0))
    })
}

fn moss() -> Paint {
    shaded([rgb(30, 58, 24), rgb(92, 124, 46)], 0.1, |at| 0.5 + 0.7 * waves(at * 34.0))
}

fn ivory() -> Paint {
    glossy(rgb(226, 212, 176), 0.5)
}

pub fn draw(pen: &Pen, pose: Pose) {
    let height =
        pose.pick([0.37 + 0.012 * pose.sway(0.25).abs(), 0.41, 0.32, 0.36, 0.34, 0.2, 0.23]);
    let angles = [
        [-3.0, 3.0 * pose.sway(0.0), 2.5 * pose.sway(0.25)],
        [-22.0, 0.0, 0.0],
        [10.0, 0.0, 0.0],
        [-9.0, -9.0, 7.0],
        [-2.0, 8.0, -11.0],
        [0.0, 0.0, 0.0],
        [0.0, 12.0, 86.0],
    ];
    let aside = if pose.is_dead() { 0.16 } else { 0.0 };
    let body = pose.turn(&pen.at(v(aside, height, -0.06)), angles);
    // It is so stout that its corpse would hide a companion.
    let body = if pose.is_dead() { body.stretched(v(0.8, 0.92, 0.92)) } else { body };
    let coat =
        body.with(blended(hide(), moss(), |at| ramp(0.07, 0.12, at.y + 0.06 * waves(at * 11.0))));
    coat.egg(v(0.0, 0.03, 0.07), v(0.28, 0.24, 0.25));
    coat.soft(0.03).egg(v(0.0, -0.02, -0.17), v(0.215, 0.18, 0.23));
    body.with(hide())
        .horn(&[v(0.0, 0.04, -0.38), v(0.02, 0.0, -0.46), v(0.0, -0.12, -0.46)], 0.022);
    for side in SIDES {
        legs(pen, &body, pose, side);
        undergrowth(&body.side(side), pose, side);
    }
    let nod = pose.pick([10.0, -10.0, 16.0, -8.0, 18.0, 2.0, 0.0]);
    head(&body.at(v(0.0, -0.005, 0.26)).pitch(nod).scaled(1.15), pose);
    cote(&body.at(v(0.0, 0.21, -0.02)), pose);
}

fn legs(pen: &Pen, body: &Pen, pose: Pose, side: f32) {
    for (root, ahead) in [(v(0.18, -0.06, 0.13), 1.0), (v(0.14, -0.06, -0.24), -1.0)] {
        let hip = pen.locate(&body.side(side), root);
        let hoof = match pose.0 {
            4 if ahead > 0.0 => hip + v(0.04 * side, -0.2, 0.14),
            8 => v(hip.x + 0.1 * side, 0.04, hip.z + 0.18),
            9 => pen.locate(&body.side(side), root + v(0.0, -0.26, 0.06)),
            _ => v(hip.x + 0.02 * side, 0.04, hip.z) + pose.step(side * ahead, 0.08, 0.06),
        };
        let knee = joint(hip, hoof, 0.3, Vec3::Z * ahead);
        pen.with(hide()).soft(0.025).limb([hip, knee, hoof], [0.115, 0.068, 0.048]);
        for toe in SIDES {
            pen.with(glossy(rgb(34, 28, 26), 0.6))
                .egg(hoof + v(0.026 * toe, -0.006, 0.02), v(0.03, 0.038, 0.052));
        }
    }
}

fn undergrowth(half: &Pen, pose: Pose, side: f32) {
    let green = shaded([rgb(30, 84, 40), rgb(140, 186, 70)], 0.3, |at| at.y / 0.17);
    for (share, chance) in spread(8, 0.0, 1.0).zip(scatter(8, 3)) {
        let root = v(0.2 - 0.07 * share, 0.15 - 0.07 * share, 0.19 - 0.48 * share);
        let frond = half.at(root).roll(-48.0 - 26.0 * chance.x).yaw(40.0 * chance.z).pitch(-14.0);
        blade(&frond.with(green.clone()), 0.16 + 0.04 * chance.y, 0.04);
    }
    for (root, size) in
        [(v(0.25, 0.07, 0.16), 0.05), (v(0.19, 0.17, 0.2), 0.036), (v(0.2, 0.05, -0.2), 0.04)]
    {
        let top = root + v(0.03, 0.04 + 0.012 * side, 0.012);
        half.with(ivory()).rod(root, top, [0.014, 0.01]);
        half.with(light(rgb(90, 226, 190), pose)).egg(top, v(size, 0.4 * size, size));
    }
}

fn head(head: &Pen, pose: Pose) {
    let gaze =
        Gaze { centre: v(0.088, 0.045, 0.1), turn: 34.0, size: 0.034, slant: 0.45, iris: Thorn };
    let pale = blended(hide(), glossy(rgb(168, 150, 128), 0.2), |at| {
        ramp(0.04, 0.015, at.x.abs()) * ramp(0.0, 0.03, at.y)
    });
    let fur = head.with(gaze.on(pale, pose));
    fur.egg(Vec3::ZERO, v(0.155, 0.15, 0.15));
    fur.soft(0.025).rod(v(0.0, -0.02, 0.08), v(0.0, -0.06, 0.215), [0.098, 0.06]);
    head.with(glossy(rgb(150, 96, 88), 0.6)).egg(v(0.0, -0.058, 0.262), v(0.066, 0.052, 0.026));
    let jaw =
        head.at(v(0.0, -0.08, 0.03)).pitch(pose.pick([6.0, 34.0, 12.0, 26.0, 22.0, 4.0, 14.0]));
    head.with(pose.glow(Thorn)).egg(v(0.0, -0.095, 0.1), v(0.05, 0.03, 0.08));
    jaw.with(hide()).rod(v(0.0, -0.02, 0.0), v(0.0, -0.03, 0.17), [0.075, 0.036]);
    for side in SIDES {
        let half = head.side(side);
        half.with(hollow()).carving().ball(v(0.026, -0.056, 0.285), 0.017);
        let tusk =
            [v(0.055, -0.09, 0.16), v(0.15, -0.07, 0.24), v(0.22, 0.04, 0.27), v(0.19, 0.17, 0.24)];
        half.with(glossy(rgb(150, 126, 84), 0.4)).tipped(ivory()).horn(&tusk, 0.036);
        half.with(ivory())
            .horn(&[v(0.045, -0.09, 0.21), v(0.09, -0.07, 0.26), v(0.1, 0.0, 0.28)], 0.017);
        half.with(hide()).soft(0.012).rod(
            v(0.03, 0.062, 0.135),
            v(0.115, 0.095, 0.075),
            [0.015, 0.024],
        );
        blade(&half.at(v(0.1, 0.1, -0.01)).roll(-48.0).with(hide()), 0.15, 0.052);
        for y in spread(4, -0.1, 0.02) {
            let whisker = half.with(hide()).tipped(glossy(rgb(190, 178, 156), 0.2));
            whisker
                .horn(&[v(0.11, y, 0.04), v(0.17, y - 0.02, 0.03), v(0.22, y - 0.06, 0.0)], 0.028);
        }
    }
}

/// Draws two piers and a gable of stone, with the bell between them.
fn cote(seat: &Pen, pose: Pose) {
    let stone =
        shaded([rgb(132, 126, 106), rgb(196, 186, 156)], 0.15, |at| 0.55 + 0.6 * waves(at * 14.0));
    for half in seat.with(stone).both_sides() {
        for (y, chance) in spread(4, 0.02, 0.26).zip(scatter(4, 9)) {
            half.block(v(0.15 + 0.004 * chance.x, y, 0.0), v(0.034, 0.041, 0.055), 0.008);
        }
        let slope = half.at(v(0.098, 0.365, 0.0)).roll(-38.0);
        slope.block(Vec3::ZERO, v(0.135, 0.026, 0.07), 0.008);
        slope.with(moss()).egg(v(0.02, 0.026, 0.0), v(0.11, 0.018, 0.07));
        let vine =
            [v(0.2, -0.03, 0.04), v(0.15, 0.08, 0.065), v(0.19, 0.17, 0.02), v(0.15, 0.28, 0.06)];
        half.with(moss()).strand(&vine, &[0.016, 0.008]);
    }
    seat.with(hide()).rod(v(-0.15, 0.325, 0.0), v(0.15, 0.325, 0.0), [0.014, 0.014]);
    let swing = pose.pick([10.0 * pose.sway(0.1), -30.0, 34.0, -16.0, 12.0, 0.0, 0.0]);
    let hung = seat.at(v(0.0, 0.305, 0.0)).pitch(swing).scaled(0.215);
    bell(&hung, cast_metal([rgb(96, 68, 34), rgb(170, 126, 58)], rgb(58, 112, 92)), Thorn, pose);
    tongue(&hung, swing / 2.0, Thorn, pose);
}
