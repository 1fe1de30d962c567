//! A hooded spectre with a scythe.

use glam::{Vec3, Vec3Swizzles};

use super::Pose;
use crate::figure::flare::{Element::Gloom, flame, glint, lightning, motes, slash};
use crate::figure::paint::{Paint, bone, burning, glossy, hollow, marked, mottled, steel};
use crate::figure::{Pen, SIDES, spread, v};
use crate::material::rgb;
use crate::noise::lumps;
use crate::shapes::{stripes, turned, turns};
use crate::skull::{EYE, skull};

fn shroud() -> Paint {
    mottled(rgb(44, 28, 82), rgb(88, 58, 140), v(30.0, 6.0, 30.0), 0.1)
}

pub fn draw(pen: &Pen, pose: Pose) {
    let height = pose.pick([0.63 + 0.015 * pose.sway(0.0), 0.64, 0.6, 0.64, 0.62, 0.38, 0.1]);
    let body = pen
        .at(Vec3::Y * height)
        .pitch(pose.pick([10.0, -6.0, 22.0, -16.0, -20.0, 10.0, 0.0]))
        .yaw(pose.pick([0.0, -18.0, 20.0, 12.0, 0.0, 0.0, 0.0]))
        .with(shroud());
    let robe = body.stretched(pose.pick([
        Vec3::ONE,
        Vec3::ONE,
        Vec3::ONE,
        Vec3::ONE,
        v(1.1, 0.9, 1.1),
        v(1.25, 0.56, 1.25),
        v(1.5, 0.16, 1.5),
    ]));
    tatters(&robe, pose, 0.63, 0.09, 0.3);
    tatters(&robe.at(Vec3::Y * 0.04).yaw(20.0), pose, 0.27, 0.13, 0.46);
    robe.soft(0.02).egg(v(0.0, 0.02, 0.0), v(0.15, 0.06, 0.11));
    robe.with(steel()).at(v(0.0, -0.04, 0.135)).pitch(80.0).ring(Vec3::ZERO, 0.03, 0.009);
    robe.with(pose.glow(Gloom)).ball(v(0.0, -0.04, 0.135), 0.026);
    let nod = pose.pick([-6.0, 4.0, -16.0, -14.0, -25.0, 15.0, -35.0]);
    hood(
        &body.at(v(0.0, if pose.is_dead() { 0.02 } else { 0.135 }, 0.035)).scaled(1.2).pitch(nod),
        pose,
    );

    let (carried, flung) = ((v(-0.27, -0.02, 0.13), v(-0.12, 1.0, -0.2), 0.0), v(-0.3, -0.13, 0.1));
    let (grip, shaft, twist) = pose.pick([
        carried,
        (v(-0.2, 0.02, 0.1), v(-0.8, 1.0, -0.3), 10.0),
        (v(0.0, -0.16, 0.24), v(1.0, 0.1, 0.45), 20.0),
        (v(-0.25, -0.16, 0.16), v(-0.45, 1.0, 0.3), 0.0),
        (flung, v(-0.3, 1.0, 0.3), -20.0),
        (v(-0.26, -0.1, 0.12), v(-0.6, 1.0, 0.1), 0.0),
        (v(0.0, -0.06, 0.26), v(-1.0, 0.0, 0.0), 105.0),
    ]);
    scythe(&body.at(grip).growing(shaft).yaw(twist - 25.0), pose);
    if !pose.is_dead() {
        let (reach, high) = (v(0.27, -0.13 + 0.02 * pose.sway(0.25), 0.19), v(0.33, 0.1, 0.12));
        let claw =
            pose.pick([reach, high, v(0.24, -0.1, 0.05), v(0.12, 0.04, 0.22), high, reach, reach]);
        for (side, hand) in SIDES.into_iter().zip([grip * v(-1.0, 1.0, 1.0), claw]) {
            arm(&body.side(side), hand);
        }
    }
    pen.flare(
        v(0.0, 0.42, 0.2),
        pose.pick([0.0, 0.0, 0.42, 0.0, 0.0, 0.0, 0.0]),
        Gloom,
        slash(-0.2, 0.3),
    );
    let aura = pose.pick([0.0, 0.4, 0.0, 0.0, 0.0, 0.0, 0.0]);
    pen.flare(Vec3::Y * 0.68, aura, Gloom, lightning(11, 0.3, 0.04, 1));
    let soul = pose.pick([0.0, 0.0, 0.0, 0.0, 0.32, 0.36, 0.0]);
    pen.flare(v(0.0, 0.74, -0.06), soul, Gloom, flame(pose.time()));
    let ashes = pose.pick([0.25, 0.42, 0.25, 0.4, 0.42, 0.42, 0.0]);
    pen.flare(Vec3::Y * ashes, ashes, Gloom, motes(9, [0.6, 0.95], 0.04, pose.seed()));
}

/// A cone of cloth that hangs from the origin, and burns away at its ragged hem.
fn tatters(pen: &Pen, pose: Pose, length: f32, neck: f32, flare: f32) {
    let ripple = pose.time() * std::f32::consts::TAU;
    let blown = move |point: Vec3| {
        point + v(0.07 * (ripple + 9.0 * point.y).sin(), 0.0, 0.18) * point.y * point.y
    };
    let above_hem = move |point: Vec3| {
        let rag = stripes(turns(point.xz()) * 9.0, 1.0) + 0.2 * lumps(point.with_y(0.0) * 17.0);
        point.y + length * (0.94 - 0.55 * rag)
    };
    let mut paint = shroud();
    for (part, heat) in [(0.13, 0.15), (0.08, 0.45), (0.035, 0.8)] {
        let depth = part * length * pose.heat();
        if !pose.is_dead() {
            paint =
                marked(paint, burning(Gloom, heat), move |point| above_hem(blown(point)) < depth);
        }
    }
    pen.with(paint).shape(Vec3::NEG_Y * length / 2.0, length * 0.5 + 0.19, move |point| {
        let (point, low) = (blown(point), -point.y);
        let folds = 0.045 * low.min(0.35) * (turns(point.xz()) * 56.55).cos();
        let radius = neck + flare * low * (1.0 - 0.6 * low) + folds;
        let tube = (turned(point).x - radius).abs() - 0.011;
        0.7 * tube.max(-0.35 * above_hem(point)).max(point.y)
    });
}

fn hood(head: &Pen, pose: Pose) {
    head.egg(Vec3::ZERO, v(0.105, 0.118, 0.115));
    head.soft(0.03)
        .curve([v(0.0, 0.06, 0.02), v(0.0, 0.16, -0.06), v(0.0, 0.09, -0.17)], [0.06, 0.008]);
    head.with(hollow()).carving().egg(v(0.0, -0.015, 0.085), v(0.076, 0.092, 0.11));
    let gape = pose.pick([8.0, 25.0, 34.0, 30.0, 38.0, 30.0, 15.0]);
    let face = head.at(v(0.0, 0.0, 0.018)).scaled(0.068);
    for half in face.both_sides() {
        half.flare(EYE + Vec3::Z * 0.35, 0.46 * pose.heat().sqrt(), Gloom, glint);
    }
    skull(&face, glossy(rgb(122, 114, 146), 0.2), gape, (!pose.is_dead()).then_some(Gloom));
    for half in head
        .with(mottled(rgb(120, 84, 180), rgb(150, 112, 206), Vec3::splat(30.0), 0.2))
        .both_sides()
    {
        half.curve([v(0.0, 0.085, 0.105), v(0.15, 0.0, 0.06), v(0.015, -0.115, 0.065)], [0.012; 2]);
    }
}

fn arm(half: &Pen, hand: Vec3) {
    let shoulder = v(0.12, -0.01, 0.0);
    let elbow = shoulder.midpoint(hand) + v(0.04, -0.04, -0.03);
    let cuff = elbow.lerp(hand, 0.5);
    half.limb([shoulder, elbow, cuff], [0.042, 0.038, 0.044]);
    half.spike(cuff, v(0.0, -0.17, -0.04), 0.038);
    half.spike(elbow, v(0.0, -0.13, -0.04), 0.032);
    let bones = half.with(bone());
    bones.rod(cuff, hand, [0.012, 0.017]);
    for angle in spread(4, -45.0, 45.0) {
        let finger = bones.at(hand).growing(hand - elbow).roll(angle);
        finger.limb([Vec3::ZERO, v(0.0, 0.05, -0.01), v(0.0, 0.09, 0.025)], [0.009, 0.008, 0.003]);
    }
}

/// Draws a scythe that is held at the origin, with its blade along x.
fn scythe(pen: &Pen, pose: Pose) {
    let shaft = [v(0.01, -0.36, 0.0), v(-0.02, 0.05, 0.0), v(0.0, 0.42, 0.0)];
    pen.with(glossy(rgb(128, 104, 90), 0.3)).curve(shaft, [0.013, 0.016]);
    let blade = pen.at(Vec3::Y * 0.4);
    let outline = [
        (-0.06, 0.02),
        (0.08, 0.065),
        (0.2, 0.06),
        (0.31, 0.015),
        (0.41, -0.09),
        (0.29, -0.035),
        (0.19, -0.015),
        (0.08, -0.02),
        (0.0, -0.04),
    ];
    let keen = 0.045 + 0.012 * pose.heat();
    let is_edge = move |point: Vec3| point.y + 1.4 * (point.x - 0.14).powi(2) < keen - 0.045;
    blade.with(marked(steel(), pose.glow(Gloom), is_edge)).plate(&outline, 0.01, 0.02);
    blade.with(pose.glow(Gloom)).ball(Vec3::ZERO, 0.024);
}
