//! A walking mushroom.

use glam::{Vec3, Vec3Swizzles};

use super::Pose;
use crate::figure::flare::{Element::Thorn, cloud, motes};
use crate::figure::paint::{Paint, burning, hollow, leaf, marked, mottled, plain};
use crate::figure::{Pen, SIDES, scatter, spread, v};
use crate::material::rgb;
use crate::shapes::{egg, stripes, turns};

fn flesh() -> Paint {
    mottled(rgb(172, 152, 116), rgb(226, 212, 176), v(45.0, 7.0, 45.0), 0.1)
}

fn skin() -> Paint {
    mottled(rgb(122, 22, 58), rgb(190, 48, 60), Vec3::splat(9.0), 0.5)
}

pub fn draw(pen: &Pen, pose: Pose) {
    let squash: f32 = pose.pick([1.0, 1.08, 0.86, 0.94, 0.9, 0.62, 0.25]);
    let girth = squash.powf(-0.4).min(1.08);
    let body = pen
        .at(Vec3::Y * pose.pick([0.16, 0.16, 0.14, 0.15, 0.13, 0.08, 0.03]))
        .roll(pose.pick([6.0 * pose.sway(0.25), 0.0, 0.0, 10.0, -12.0, -8.0, 0.0]))
        .pitch(pose.pick([0.0, -10.0, 10.0, -12.0, -8.0, 8.0, 0.0]))
        .with(flesh());
    let stalk = body.stretched(v(girth, squash, girth));
    stalk.egg(v(0.0, 0.13, 0.0), v(0.185, 0.17, 0.17));
    stalk.soft(0.03).rod(Vec3::Y * 0.2, Vec3::Y * 0.45, [0.15, 0.125]);
    for side in SIDES {
        let foot = v(0.13, 0.04, 0.0) + pose.step(side, 0.1, 0.07);
        let foot = if pose.is_dead() { v(0.2, 0.04, 0.28) } else { foot };
        let half = pen.side(side).with(flesh());
        half.soft(0.03).rod(half.locate(&body.side(side), v(0.09, 0.04, 0.0)), foot, [0.07, 0.048]);
        for x in spread(3, -0.05, 0.07) {
            half.soft(0.015).spike(foot, v(x, -0.025, 0.115), 0.036);
        }
        arm(&stalk.side(side), pose, side);
    }
    face(&stalk, pose);
    for (x, y, size) in [(0.16, 0.13, 0.2), (0.12, 0.06, 0.14), (-0.1, 0.1, 0.17)] {
        let root = v(x, y, (0.032 - x * x).sqrt() * x.signum() * 0.9);
        let sprout = stalk.at(root).growing(root.with_y(0.2));
        sprout.rod(Vec3::ZERO, Vec3::Y * 0.3 * size, [0.07 * size; 2]);
        sprout.with(skin()).egg(Vec3::Y * 0.33 * size, v(0.24, 0.12, 0.24) * size);
    }

    let crown = body.at(Vec3::Y * 0.46 * squash);
    let tipped = crown.pitch(pose.pick([-12.0, -14.0, -14.0, -14.0, -20.0, 5.0, 4.0]));
    let swell = pose.pick([1.0, 1.15, 0.85, 0.95, 0.9, 0.8, 0.6]);
    cap(&tipped.roll(4.0 * pose.sway(0.5)).stretched(v(1.0, swell, 1.0)), pose);
    let haze = pose.pick([0.0, 0.45, 0.45, 0.0, 0.43, 0.43, 0.0]);
    pen.flare(Vec3::Y * 0.46, haze, Thorn, motes(22, [0.6, 0.95], 0.028, pose.seed()));
    let puff = pose.pick([0.0, 0.0, 0.18, 0.0, 0.0, 0.0, 0.0]);
    pen.flare(v(0.0, 0.22, 0.3), puff, Thorn, cloud(0.2, 1));
}

fn arm(half: &Pen, pose: Pose, side: f32) {
    let hanging = v(0.29, 0.1, 0.06) + pose.step(-side, 0.09, 0.0);
    let (raised, thrust) = (v(0.33, 0.33, 0.1), v(0.26, 0.22, 0.16));
    let hand = pose.pick([hanging, raised, thrust, v(0.16, 0.3, 0.2), raised, hanging, hanging]);
    half.soft(0.02).curve([v(0.13, 0.27, 0.0), v(0.27, 0.24, -0.02), hand], [0.04, 0.026]);
    for chance in scatter(4, 8) {
        half.spike(hand, (hand - v(0.27, 0.22, -0.02)).normalize() * 0.07 + chance * 0.045, 0.02);
    }
    half.with(leaf()).egg(v(0.14, 0.29, -0.01), v(0.06, 0.03, 0.06));
}

fn face(stalk: &Pen, pose: Pose) {
    let gape = pose.pick([0.03, 0.022, 0.07, 0.05, 0.06, 0.04, 0.02]);
    let pit = stalk.with(hollow()).carving();
    pit.egg(v(0.0, 0.19, 0.16), v(0.085, gape, 0.07));
    for half in pit.both_sides() {
        half.at(v(0.064, 0.315, 0.125)).roll(24.0).egg(Vec3::ZERO, v(0.052, 0.034, 0.05));
    }
    for half in stalk.both_sides() {
        half.with(pose.glow(Thorn)).ball(v(0.058, 0.313, 0.102), 0.024);
        half.rod(v(0.015, 0.33, 0.14), v(0.105, 0.375, 0.09), [0.014, 0.018]);
    }
    stalk.with(pose.glow(Thorn)).egg(v(0.0, 0.185, 0.095), v(0.05, gape * 0.6, 0.02));
    for x in spread(4, -0.05, 0.05) {
        stalk.spike(v(x, 0.195 + gape, 0.145), Vec3::NEG_Y * 0.04, 0.013);
    }
}

fn cap(cap: &Pen, pose: Pose) {
    let radii = v(0.39, 0.28, 0.39);
    let is_gill = move |point: Vec3| stripes(turns(point.xz()) * 30.0, 1.0) < 0.12 * pose.heat();
    let gills = marked(plain(rgb(120, 92, 80)), pose.glow(Thorn), is_gill);
    cap.with(gills).egg(Vec3::ZERO, v(0.36, 0.045, 0.36));
    cap.with(skin()).shape(Vec3::ZERO, 0.42, move |point| {
        let hem = 0.012 * (turns(point.xz()) * 44.0).sin();
        egg(point, Vec3::ZERO, radii).max(0.9 * (hem - point.y))
    });
    let spots = if pose.is_dead() { flesh() } else { burning(Thorn, 0.75 + 0.3 * pose.heat()) };
    for (index, chance) in scatter(22, 5).enumerate() {
        // Steps of the golden angle spread them evenly.
        let up = 0.98 - 0.036 * index as f32;
        let out = v(0.0, up, (1.0 - up * up).sqrt());
        let spot = cap.with(spots.clone()).yaw(137.5 * index as f32).at(out * radii);
        let size = (0.036 + 0.012 * chance.x) * (0.8 + 0.2 * pose.heat());
        spot.growing(out / radii).egg(Vec3::ZERO, v(size, 0.015, size));
    }
}
