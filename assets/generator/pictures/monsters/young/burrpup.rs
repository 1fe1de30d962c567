//! A chestnut of a puppy, which wears its burr. Its pale mask and twigs will be a skull and antlers.

use glam::{Vec2, Vec3};

use super::face::Face;
use super::{all_over, cone, velvet};
use crate::figure::flare::{Element::Thorn, star};
use crate::figure::paint::{Paint, blended, glossy};
use crate::figure::tooling::bevelled;
use crate::figure::{Pen, SIDES, v};
use crate::material::rgb;
use crate::monsters::Pose;
use crate::noise::ramp;
use crate::shapes::stripes;

fn chestnut() -> Paint {
    velvet(rgb(88, 44, 22), rgb(130, 72, 36), 20.0, 0.3)
}

fn cream() -> Paint {
    velvet(rgb(184, 162, 122), rgb(210, 194, 156), 18.0, 0.2)
}

/// Draws a broad leaf with a pale rib, which grows along y and faces along z.
fn leaf(pen: &Pen, length: f32) {
    let green = blended(glossy(rgb(58, 108, 36), 0.35), glossy(rgb(150, 180, 72), 0.35), |point| {
        let vein = stripes(point.y - 0.9 * point.x.abs(), 0.22) + 0.012;
        ramp(0.04, 0.015, point.x.abs().min(vein))
    });
    pen.scaled(length).with(green).shape(Vec3::Y * 0.5, 0.62, |point| {
        let outline = Vec2::new(point.x.abs() + 0.29, point.y - 0.5).length() - 0.58;
        let bow = 0.7 * (point.y - 0.5).powi(2) + 0.9 * point.x * point.x - 0.17;
        0.8 * bevelled(outline, (point.z + bow).abs() - 0.045, 0.03)
    });
}

pub fn draw(pen: &Pen, pose: Pose) {
    let height =
        pose.pick([0.35 + 0.025 * pose.sway(0.25).abs(), 0.3, 0.42, 0.37, 0.36, 0.27, 0.17]);
    let angles = [
        [0.0, 4.0 * pose.sway(0.0), 5.0 * pose.sway(0.25)],
        [24.0, 0.0, 0.0],
        [-18.0, 0.0, 0.0],
        [-16.0, -10.0, 12.0],
        [-20.0, 8.0, -14.0],
        [10.0, 12.0, 22.0],
        [6.0, 10.0, 0.0],
    ];
    let body = pose.turn(&pen.at(v(0.0, height, -0.08)), angles);
    burr(&pose.squash(&body, [1.0, 1.0, 1.0, 0.92, 1.0, 0.9, 0.74]), pose);
    for side in SIDES {
        legs(pen, &body, pose, side);
    }
    let angles = [
        [-4.0, -4.0 * pose.sway(0.0), -2.0 * pose.sway(0.25) - 4.0],
        [-20.0, 0.0, 0.0],
        [6.0, 0.0, 0.0],
        [4.0, 18.0, 6.0],
        [10.0, -12.0, -6.0],
        [-8.0, 0.0, 4.0],
        [-14.0, 0.0, 12.0],
    ];
    let neck = v(0.0, pose.pick([0.1, 0.06, 0.07, 0.08, 0.08, 0.06, 0.05]), 0.2);
    head(&pose.turn(&body.at(neck), angles), pose);
    pose.dazed(pen, v(0.0, height + 0.4, 0.05), 0.27);
}

fn burr(body: &Pen, pose: Pose) {
    let husk = velvet(rgb(46, 80, 30), rgb(70, 110, 38), 14.0, 0.2);
    body.with(husk.clone()).egg(v(0.0, 0.035, 0.02), v(0.28, 0.27, 0.24));
    body.with(chestnut()).egg(v(0.0, -0.09, 0.04), v(0.18, 0.16, 0.2));
    body.with(cream()).egg(v(0.0, -0.09, 0.15), v(0.12, 0.13, 0.11));
    let length = pose.pick([0.11, 0.17, 0.13, 0.13, 0.1, 0.08, 0.06]);
    for out in all_over(54).filter(|out| out.y > -0.45 && out.z < 0.62) {
        let root = v(0.0, 0.035, 0.02) + out * v(0.265, 0.255, 0.225);
        let paints = [husk.clone(), glossy(rgb(176, 182, 88), 0.3)];
        cone(body, paints, root, out * (length + 0.015) - Vec3::Z * 0.015, 0.044);
    }
    let (wag, lift) = (0.09 * pose.sway(0.1), pose.pick([0.2, 0.2, 0.12, 0.0, 0.1, 0.0, -0.06]));
    let tip = v(0.5 * wag, 0.5 * lift - 0.03, -0.36);
    body.with(chestnut()).strand(&[v(0.0, -0.06, -0.2), v(0.0, -0.04, -0.32), tip], &[0.04, 0.022]);
    leaf(&body.at(tip).growing(v(wag, lift, -0.03)).yaw(135.0), 0.17);
}

fn legs(pen: &Pen, body: &Pen, pose: Pose, side: f32) {
    let floor = |x: f32, z: f32, step: f32| v(x * side, 0.045, z) + pose.step(step, 0.085, 0.08);
    let aloft = |x: f32, y: f32, z: f32| pen.locate(body, v(x * side, y, z));
    let fore = match pose.0 {
        4 => floor(0.2, 0.22, 0.0),
        5 => aloft(0.22, -0.17, 0.33),
        6 | 7 => aloft(0.17, -0.22 + 0.03 * side, 0.25),
        8 | 9 => floor(0.26, 0.25, 0.0),
        _ => floor(0.12, 0.08, side),
    };
    let hind = match pose.0 {
        5 => floor(0.13, -0.26, 0.0),
        8 | 9 => floor(0.26, -0.3, 0.0),
        _ => floor(0.15, -0.19, -side),
    };
    for (paw, z) in [(fore, 0.12), (hind, -0.1)] {
        pen.with(chestnut()).rod(
            pen.locate(body, v(0.11 * side, -0.12, z)),
            paw + Vec3::Y * 0.025,
            [0.075, 0.05],
        );
        let sock = pen.at(paw).with(cream());
        sock.egg(Vec3::Z * 0.012, v(0.06, 0.046, 0.066));
        for x in [-0.033, 0.0, 0.033] {
            sock.ball(v(x, -0.016, 0.06 - 0.3 * f32::abs(x)), 0.026);
        }
    }
}

fn head(head: &Pen, pose: Pose) {
    // The mask covers its cheeks, and runs up between its eyes.
    let coat = blended(chestnut(), cream(), |point| {
        let blaze = point.x.abs() - 0.03 + 0.12 * point.y;
        ramp(0.008, -0.008, blaze.min(point.y + 0.015 + 0.1 * point.x.abs()).max(-point.z))
    });
    let face = Face {
        eyes: &[-31.0, 31.0],
        level: 6.0,
        size: 18.5,
        iris: Thorn,
        pupil: 0.6,
        mouth: Some((-23.0, 10.0)),
        ink: rgb(30, 16, 10),
        blush: None,
        has_fangs: true,
    };
    let fur = head.with(face.on(coat, pose));
    fur.egg(Vec3::ZERO, v(0.225, 0.2, 0.19));
    fur.soft(0.03).egg(v(0.0, -0.075, 0.15), v(0.095, 0.075, 0.095));
    head.with(glossy(rgb(30, 22, 22), 0.8)).egg(v(0.0, -0.036, 0.235), v(0.036, 0.025, 0.024));
    let flap = pose.pick([12.0 * pose.sway(0.3), 45.0, 55.0, 35.0, 10.0, -10.0, -5.0]);
    for half in fur.both_sides() {
        half.soft(0.03).spike(v(0.15, -0.07, 0.03), v(0.11, -0.025, -0.02), 0.06);
        leaf(&half.at(v(0.13, 0.16, 0.0)).roll(flap - 128.0).yaw(-35.0).pitch(8.0), 0.27);
        let twig = half.with(glossy(rgb(96, 70, 44), 0.3)).tipped(cream());
        let twig = twig.at(v(0.07, 0.17, 0.02)).scaled(if pose.is_dead() { 0.7 } else { 1.0 });
        twig.strand(&[Vec3::ZERO, v(0.03, 0.08, 0.0), v(0.03, 0.16, 0.0)], &[0.026, 0.012]);
        twig.strand(&[v(0.025, 0.07, 0.0), v(0.085, 0.12, 0.01)], &[0.017, 0.01]);
    }
    head.flare(
        v(0.0, -0.22, 0.24),
        pose.pick([0.0, 0.0, 0.11, 0.0, 0.0, 0.0, 0.0]),
        Thorn,
        star(7, 2),
    );
}
