//! A lidless storm of an eye, caged in iron jaws and bladed rings, that trails its nerves.

use std::f32::consts::TAU;
use std::rc::Rc;

use glam::{Vec3, Vec3Swizzles};

use super::Pose;
use super::anatomy::enamel;
use super::hides::{corroded, flesh, smouldering};
use crate::figure::flare::{Element::Spark, lightning, star};
use crate::figure::grain::{crags, furrows, waves};
use crate::figure::paint::{Finish, Paint, engraved};
use crate::figure::{Pen, SIDES, scatter, spread, v};
use crate::material::rgb;
use crate::noise::ramp;
use crate::shapes::{rounded_box, stripes, turned, turns};

const BALL: f32 = 0.185;

fn bronze() -> Paint {
    corroded(rgb(176, 136, 78), rgb(52, 66, 66))
}

fn blued() -> Paint {
    corroded(rgb(104, 122, 156), rgb(40, 46, 62))
}

fn nerve() -> Paint {
    flesh(rgb(20, 22, 42), rgb(92, 100, 142))
}

pub fn draw(pen: &Pen, pose: Pose) {
    let height = pose.pick([0.53 + 0.012 * pose.sway(0.0), 0.53, 0.53, 0.54, 0.5, 0.36, 0.16]);
    let centre = pen.at(Vec3::Y * height);
    let angles = [
        [4.0, 0.0, 0.0],
        [-4.0, 0.0, 0.0],
        [6.0, 0.0, 0.0],
        [-14.0, 20.0, 18.0],
        [-28.0, -12.0, -24.0],
        [20.0, 10.0, 40.0],
        [-14.0, -15.0, 28.0],
    ];
    let gaze = pose.turn(&centre, angles).scaled(pose.pick([1.0, 1.06, 1.0, 1.0, 1.0, 0.95, 0.8]));
    gaze.with(eyeball(pose)).ball(Vec3::ZERO, BALL);
    jaws(&gaze, pose);
    nerves(&centre, pose);

    for (index, radius) in [0.365, 0.3].into_iter().enumerate() {
        let way = SIDES[index];
        // Each ring has eight blades, so the walk loops after an eighth of a turn.
        let spin = 45.0 * pose.time() * way;
        let angles = match index {
            0 => [
                [90.0, 0.0, 0.0],
                [90.0, 0.0, 0.0],
                [90.0, 0.0, 0.0],
                [70.0, -20.0, 0.0],
                [55.0, 25.0, 20.0],
                [35.0, 0.0, -20.0],
                [3.0, 0.0, 5.0],
            ],
            _ => [
                [-32.0, 90.0 + 6.0 * pose.sway(0.0), 0.0],
                [90.0, 0.0, 0.0],
                [90.0, 0.0, 0.0],
                [-40.0, 30.0, 20.0],
                [120.0, -35.0, 0.0],
                [-25.0, 0.0, 25.0],
                [-8.0, 0.0, -12.0],
            ],
        };
        let hub = if pose.is_dead() {
            pen.at(v(0.03 * way, 0.06 + 0.02 * way, 0.0)).scaled(0.85)
        } else {
            centre.clone()
        };
        if index == 1 && pose.0 < 4 {
            for half in hub.both_sides() {
                ring(
                    &half
                        .at(Vec3::NEG_Z * 0.02)
                        .yaw(48.0 + 5.0 * pose.sway(0.0))
                        .pitch(90.0)
                        .yaw(spin),
                    radius,
                    pose,
                    0.045,
                );
            }
        } else {
            ring(
                &pose.turn(&hub, angles).yaw(spin + 22.5 * index as f32),
                radius,
                pose,
                [0.125, 0.045][index],
            );
        }
    }
    let reach = pose.pick([0.42, 0.52, 0.52, 0.45, 0.5, 0.36, 0.0]);
    centre.flare(
        Vec3::ZERO,
        reach,
        Spark,
        lightning(pose.pick([4, 11, 7, 3, 8, 3, 1]), 0.45, 0.016, pose.seed()),
    );
    centre.flare(
        Vec3::Z * 0.26,
        pose.pick([0.0, 0.0, 0.24, 0.0, 0.0, 0.0, 0.0]),
        Spark,
        star(10, 1),
    );
    pose.lamp(&gaze, Vec3::Z * 0.22, 0.08, Spark);
    pose.bleed(&centre, Vec3::ZERO, 0.36, Spark);
    pose.pool(pen, 0.24, rgb(16, 18, 32));
}

fn eyeball(pose: Pose) -> Paint {
    let pupil = pose.pick([0.02, 0.009, 0.04, 0.012, 0.04, 0.055, 0.06]);
    Rc::new(move |point| {
        let out = if point.z > 0.0 { point.xy().length() } else { 1.0 };
        let round = point.xy().normalize_or_zero();
        let vein =
            ramp(0.22, 0.0, furrows((round * 3.0).extend(out * 14.0))) * ramp(0.1, 0.16, out);
        let white = rgb(186, 184, 170).lerp(rgb(90, 70, 84), ramp(0.11, 0.19, out));
        let slit = point.x.abs() / pupil + (point.y / 0.085).powi(2);
        let fibre = crags((round * 9.0).extend(out * 16.0));
        let iris = ramp(0.106, 0.092, out) * ramp(0.9, 1.15, slit);
        let heat = 0.62 - 5.5 * out + 0.3 * fibre + 0.16 * pose.heat() + 0.3 * ramp(2.2, 1.0, slit);
        let life = pose.heat().min(1.0);
        Finish {
            colour: white.lerp(rgb(96, 16, 22), vein) * ramp(0.104, 0.118, out)
                + rgb(70, 66, 56) * iris * (1.0 - life),
            glow: Spark.colour(heat) * ramp(-0.45, 0.25, heat) * iris * life,
            relief: 0.0008 * vein,
            gloss: 1.0,
            ..Finish::default()
        }
    })
}

/// Draws the eye's lids, which are plates of armour with teeth.
fn jaws(eye: &Pen, pose: Pose) {
    let open = pose.pick([
        [27.0, 36.0],
        [48.0, 48.0],
        [40.0, 44.0],
        [10.0, 16.0],
        [45.0, 45.0],
        [18.0, 28.0],
        [14.0, 26.0],
    ]);
    for (up, open) in [1.0, -1.0].into_iter().zip(open) {
        for half in eye.stretched(v(1.0, up, 1.0)).both_sides() {
            // The upper lid dips in the middle, as a frown does.
            let lid = half.roll(if up > 0.0 { 15.0 } else { 4.0 }).pitch(-open);
            let quarter = |pen: Pen, radius: f32| {
                let seam = pen.locate(&half, Vec3::X);
                pen.shape(Vec3::ZERO, radius, move |point| {
                    (point.length() - radius).max(-point.y).max(-point.dot(seam))
                });
            };
            quarter(lid.with(nerve()).pitch(3.0), BALL + 0.012);
            for (plate, back) in [0.0, 24.0, 48.0].into_iter().enumerate() {
                let radius = BALL + 0.026 + 0.009 * plate as f32;
                let plate = lid.pitch(-back - 3.0);
                quarter(plate.with(engraved(blued(), 26.0)), radius);
                let rim: Vec<Vec3> = spread(5, 0.08, 1.6)
                    .map(|angle| v(angle.sin(), 0.0, angle.cos()) * radius)
                    .collect();
                plate.with(bronze()).strand(&rim, &[0.011, 0.007]);
                for at in &rim[1..4] {
                    plate.with(bronze()).spike(
                        *at + Vec3::Y * 0.02,
                        *at * 0.2 + Vec3::Y * 0.02,
                        0.011,
                    );
                }
            }
            for (angle, chance) in spread(6, 12.0, 68.0).zip(scatter(6, open as u32 / 60 + 3)) {
                let length = 0.022 + 0.0004 * angle + 0.01 * chance.x;
                lid.yaw(angle).with(enamel()).spike(
                    Vec3::Z * (BALL + 0.014),
                    v(0.0, -length, 0.006),
                    0.009,
                );
            }
        }
    }
    for half in eye.with(bronze()).both_sides() {
        let hinge = half.at(Vec3::X * 0.2).roll(-90.0);
        hinge.lathe(&[(0.0, 0.0), (0.055, 0.0), (0.05, 0.045), (0.022, 0.055), (0.0, 0.14)], 0.003);
    }
}

fn nerves(centre: &Pen, pose: Pose) {
    let lit = smouldering(nerve(), Spark, move |point| {
        0.6 * pose.heat().min(1.0) - 0.8 * furrows(point * 26.0)
    });
    let drop = pose.pick([1.0, 0.9, 1.0, 0.95, 0.9, 0.68, 0.28]);
    for (index, chance) in scatter(9, 2).enumerate() {
        let pen = centre.yaw(40.0 * index as f32).with(nerve()).tipped(lit.clone());
        let point = |share: f32| {
            let wave = 0.035 * share * (TAU * (pose.time() - share + chance.x)).sin();
            let out = 0.09 + (0.04 + 0.35 * (1.0 - drop)) * share + 0.03 * chance.z * share;
            v(wave, -(0.15 + (0.31 + 0.05 * chance.y) * share) * drop, out)
        };
        pen.strand(&spread(5, 0.0, 1.0).map(point).collect::<Vec<_>>(), &[0.026, 0.012, 0.003]);
    }
}

fn ring(ring: &Pen, radius: f32, pose: Pose, blade: f32) {
    let runes = smouldering(bronze(), Spark, move |point| {
        let place = turns(point.xz()) * 8.0;
        let stroke = waves(v(stripes(place, 1.0) * 13.0, turned(point).x * 75.0, 0.5)).abs();
        let band = ramp(0.011, 0.008, (turned(point).x - radius).abs());
        (0.3 + 0.25 * pose.heat()) * pose.heat().min(1.0) * band * ramp(0.16, 0.06, stroke)
    });
    let wide = 0.008 + 0.11 * blade;
    ring.with(if blade > 0.1 { runes } else { blued() }).shape(
        Vec3::ZERO,
        radius + 0.03,
        move |point| rounded_box(turned(point), (radius, 0.0), (wide, 0.011), 0.005),
    );
    for spoke in ring.all_round(8) {
        let outline = [
            (-0.26, 0.0),
            (-0.3, 0.3),
            (-0.12, 0.38),
            (0.0, 1.0),
            (0.12, 0.38),
            (0.3, 0.3),
            (0.26, 0.0),
            (0.0, -0.4),
        ];
        let seat = spoke.at(Vec3::Z * radius).pitch(90.0);
        seat.with(blued()).plate(&outline.map(|(x, y)| (x * blade, y * blade)), 0.017, 0.03);
        seat.with(bronze()).egg(Vec3::Y * 0.005, v(0.011, 0.011, 0.022));
    }
}
