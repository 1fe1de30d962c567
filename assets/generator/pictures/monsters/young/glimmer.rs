//! A plump little star in its first iron ring, which trails three sparks on threads.

use std::f32::consts::TAU;

use glam::{Vec3, Vec3Swizzles};

use super::face::Face;
use super::velvet;
use crate::figure::flare::Element::{Arc, Spark};
use crate::figure::flare::{lightning, star};
use crate::figure::paint::{Paint, blended, glossy};
use crate::figure::{Pen, spread, v};
use crate::material::rgb;
use crate::monsters::Pose;
use crate::noise::ramp;

fn blued() -> Paint {
    velvet(rgb(50, 60, 104), rgb(72, 88, 138), 12.0, 0.7)
}

fn bulb(pose: Pose) -> Paint {
    if pose.is_dead() { glossy(rgb(170, 140, 70), 0.6) } else { pose.glow(Spark) }
}

pub fn draw(pen: &Pen, pose: Pose) {
    // Its own light falls on all of it.
    let pen = &if pose.is_dead() { pen.clone() } else { pen.self_lit() };
    let height = pose.pick([0.56 + 0.022 * pose.sway(0.0), 0.56, 0.55, 0.56, 0.52, 0.38, 0.2]);
    let angles = [
        [4.0, 0.0, 7.0 * pose.sway(0.25) - 5.0],
        [-14.0, 0.0, 0.0],
        [16.0, 0.0, 0.0],
        [-14.0, 14.0, 20.0],
        [-10.0, -10.0, -28.0],
        [0.0, 0.0, 30.0],
        [-48.0, 0.0, 12.0],
    ];
    let centre = pen.at(v(0.0, height, 0.04));
    let body = pose.turn(&centre, angles);
    points(&body, pose);
    shell(&body, pose);
    let fallen = pen.at(v(0.04, 0.04, -0.02)).pitch(-84.0);
    ring(&if pose.is_dead() { fallen } else { body.at(Vec3::NEG_Z * 0.1) }, pose);
    let drop = pose.pick([1.0, 0.85, 0.8, 0.9, 0.9, 0.66, 0.26]);
    for x in [-1.0, 0.0, 1.0] {
        let point = |share: f32| {
            let wave = 0.04 * share * (TAU * (pose.time() - 0.8 * share + 0.3 * x)).sin();
            let down = (0.12 + (0.37 - 0.05 * f32::abs(x)) * share) * drop;
            v(
                x * (0.03 + (0.4 - 0.3 * drop) * share) + wave,
                -down,
                -0.08 - (0.2 - 0.14 * f32::abs(x)) * share * share,
            )
        };
        let course: Vec<Vec3> = spread(4, 0.0, 1.0).map(point).collect();
        centre.with(blued()).strand(&course, &[0.04, 0.02, 0.013]);
        centre.with(bulb(pose)).ball(course[3], 0.036);
    }
    let charge = pose.pick([0.0, 0.46, 0.0, 0.0, 0.0, 0.0, 0.0]);
    centre.flare(Vec3::ZERO, charge, Arc, lightning(5, 0.5, 0.028, 4));
    body.flare(
        v(0.0, -0.12, 0.28),
        pose.pick([0.0, 0.0, 0.17, 0.0, 0.0, 0.0, 0.0]),
        Spark,
        star(8, 1),
    );
    pose.dazed(&centre, Vec3::Y * 0.3, 0.3);
}

fn points(body: &Pen, pose: Pose) {
    let face = Face {
        eyes: &[-27.0, 27.0],
        level: 3.0,
        size: 20.0,
        iris: Arc,
        pupil: 0.58,
        mouth: Some((-19.0, 9.0)),
        ink: rgb(62, 34, 18),
        blush: Some(rgb(250, 126, 60)),
        has_fangs: false,
    };
    let life = 0.55 + 0.45 * pose.heat().min(1.0);
    let (middle, tips) =
        (glossy(rgb(240, 204, 92) * life, 0.4), glossy(rgb(236, 128, 24) * life, 0.4));
    let gold = blended(middle, tips, |point| ramp(0.12, 0.34, point.xy().length()));
    let skin = body.with(face.on(gold, pose));
    skin.egg(Vec3::ZERO, v(0.225, 0.215, 0.2));
    // Its points curl in as it gathers a bolt, and fly out as it lets go.
    let reach = pose.pick([0.335, 0.28, 0.37, 0.3, 0.33, 0.31, 0.31]);
    let curl = pose.pick([0.0, 0.09, -0.05, 0.06, 0.0, 0.03, -0.04]);
    for turn in spread(5, -0.4, 0.4) {
        let (sin, cos) = (TAU * turn + 0.5 * turn * pose.sway(0.0)).sin_cos();
        let out = v(sin, cos, 0.0);
        skin.soft(0.04).rod(out * 0.12, out * reach + Vec3::Z * curl, [0.125, 0.016]);
    }
}

/// Draws a firefly's tail. Its plates will close over the wisp's eye as lids.
fn shell(body: &Pen, pose: Pose) {
    body.with(bulb(pose)).egg(Vec3::NEG_Z * 0.26, v(0.095, 0.095, 0.11));
    for (z, radius) in [(-0.1, 0.195), (-0.18, 0.15)] {
        body.with(blued()).egg(Vec3::Z * z, v(radius, radius, 0.7 * radius));
        body.with(glossy(rgb(196, 156, 78), 0.7)).hoop(z - 0.3 * radius, 0.89 * radius, 0.012);
    }
}

/// Draws a ring round the z axis. It has five studs, so the walk loops after a fifth of a turn.
fn ring(pen: &Pen, pose: Pose) {
    const RADIUS: f32 = 0.3;
    pen.with(blued()).hoop(0.0, RADIUS, 0.024);
    for index in 0..5 {
        let seat = pen.roll(72.0 * (index as f32 + 0.5 + pose.time())).at(Vec3::Y * RADIUS);
        seat.with(glossy(rgb(190, 200, 220), 0.8)).spike(Vec3::ZERO, Vec3::Y * 0.085, 0.034);
    }
}
