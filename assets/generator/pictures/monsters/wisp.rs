//! A storm's eye, set in toothed lids of iron. Bladed rings turn behind it, and its nerves trail.

use std::f32::consts::TAU;
use std::rc::Rc;

use glam::{Vec3, Vec3Swizzles};

use super::Pose;
use super::anatomy::enamel;
use super::hides::{corroded, flesh, ringed, smouldering};
use crate::figure::flare::{Element::Spark, lightning, star};
use crate::figure::grain::{crags, furrows, waves};
use crate::figure::paint::{Finish, Paint, blended};
use crate::figure::{Pen, along, scatter, spread, v};
use crate::material::rgb;
use crate::noise::ramp;
use crate::shapes::{rounded_box, stripes, turned, turns};

const BALL: f32 = 0.2;

fn bronze() -> Paint {
    corroded(rgb(158, 134, 96), rgb(62, 58, 50))
}

fn blued() -> Paint {
    corroded(rgb(84, 94, 116), rgb(46, 50, 62))
}

fn nerve() -> Paint {
    flesh(rgb(16, 18, 32), rgb(88, 96, 128))
}

pub fn draw(pen: &Pen, pose: Pose) {
    let height = pose.pick([0.54 + 0.012 * pose.sway(0.0), 0.54, 0.54, 0.54, 0.52, 0.4, 0.12]);
    let centre = pen.at(v(0.0, height, 0.06));
    let angles = [
        [5.0, 0.0, 0.0],
        [-4.0, 0.0, 0.0],
        [8.0, 0.0, 0.0],
        [-12.0, 18.0, 18.0],
        [-26.0, -12.0, -24.0],
        [14.0, 10.0, 40.0],
        [-22.0, -15.0, 28.0],
    ];
    let gaze = pose.turn(&centre, angles).scaled(pose.pick([1.0, 1.06, 1.0, 1.0, 1.0, 0.95, 0.72]));
    gaze.with(eyeball(pose)).ball(Vec3::ZERO, BALL);
    lids(&gaze, pose);
    horns(&gaze, pose);
    nerves(&centre, pose);

    // Each ring has eight blades, so the walk loops after an eighth of a turn.
    let spin = 45.0 * pose.time();
    let slip = pose.pick([0.0, 0.0, 0.0, 12.0, -24.0, 38.0, 0.0]);
    let [outer, inner] = match pose.is_dead() {
        true => [v(0.02, 0.025, 0.02), v(-0.12, 0.06, -0.1)].map(|at| pen.at(at).scaled(0.8)),
        false => [-0.07, -0.25].map(|z| centre.at(Vec3::Z * z).yaw(slip).pitch(90.0 + slip)),
    };
    ring(&outer.yaw(spin), pose);
    ring(&inner.yaw(22.5 - spin).scaled(0.66), pose);

    let reach = pose.pick([0.42, 0.5, 0.5, 0.45, 0.5, 0.38, 0.0]);
    let bolts = lightning(pose.pick([3, 9, 5, 2, 5, 2, 1]), 0.5, 0.016, pose.seed());
    centre.flare(Vec3::NEG_Z * 0.04, reach, Spark, bolts);
    let flash = pose.pick([0.0, 0.0, 0.24, 0.0, 0.0, 0.0, 0.0]);
    centre.flare(Vec3::Z * 0.26, flash, Spark, star(10, 1));
    pose.bleed(&centre, Vec3::Z * 0.15, 0.36, Spark);
    pose.pool(pen, 0.24, rgb(16, 18, 32));
}

fn eyeball(pose: Pose) -> Paint {
    let pupil = pose.pick([0.022, 0.01, 0.04, 0.012, 0.04, 0.055, 0.06]);
    let (white, rim, blood) = (rgb(214, 206, 184), rgb(96, 52, 58), rgb(104, 14, 18));
    Rc::new(move |point| {
        let out = if point.z > 0.0 { point.xy().length() } else { 1.0 };
        let round = point.xy().normalize_or_zero();
        let vein =
            ramp(0.3, 0.0, furrows((round * 4.0).extend(out * 16.0))) * ramp(0.09, 0.15, out);
        let white = white.lerp(rim, ramp(0.12, 0.2, out)).lerp(blood, vein);
        let slit = point.x.abs() / pupil + (point.y / 0.088).powi(2);
        let fibre = crags((round * 7.0).extend(out * 18.0));
        let iris = ramp(0.104, 0.088, out) * ramp(0.9, 1.15, slit);
        let heat = 0.45 - 6.5 * out + 0.36 * fibre + 0.2 * pose.heat() + 0.3 * ramp(2.2, 1.0, slit);
        let life = pose.heat().min(1.0);
        Finish {
            colour: white * ramp(0.102, 0.116, out) + Vec3::splat(0.06) * iris * (1.0 - life),
            glow: Spark.colour(heat) * (0.2 + 0.8 * ramp(-0.25, 0.2, heat)) * iris * life,
            relief: 0.0008 * vein,
            gloss: 1.0,
            ..Finish::default()
        }
    })
}

fn lids(eye: &Pen, pose: Pose) {
    let open = pose.pick([
        [21.0, 38.0],
        [42.0, 48.0],
        [32.0, 44.0],
        [6.0, 20.0],
        [42.0, 45.0],
        [14.0, 30.0],
        [12.0, 30.0],
    ]);
    eye.with(nerve()).rough(0.008, 22.0).egg(Vec3::NEG_Z * 0.1, v(0.19, 0.19, 0.21));
    for (up, open) in [1.0, -1.0].into_iter().zip(open) {
        for half in eye.stretched(v(1.0, up, 1.0)).both_sides() {
            // The upper lid dips in the middle, as a frown does.
            let lid = half.pitch(-open).roll(if up > 0.0 { 22.0 } else { 0.0 });
            let quarter = |pen: Pen, radius: f32| {
                let seam = pen.locate(&half, Vec3::X);
                pen.shape(Vec3::ZERO, radius, move |point| {
                    (point.length() - radius).max(-point.y).max(-point.dot(seam))
                });
            };
            let rim = |radius: f32| -> Vec<Vec3> {
                spread(5, 0.0, 1.6).map(|angle| v(angle.sin(), 0.0, angle.cos()) * radius).collect()
            };
            let gum = lid.with(flesh(rgb(36, 12, 18), rgb(116, 62, 68)));
            gum.strand(&rim(BALL + 0.004), &[0.012, 0.014]);
            for (back, radius) in [(4.0, 0.03), (27.0, 0.042), (52.0, 0.05)] {
                let (plate, radius) = (lid.pitch(-back), BALL + radius);
                let honed = blended(blued(), bronze(), |point| ramp(0.014, 0.008, point.y));
                quarter(plate.with(honed).rough(0.0015, 30.0), radius);
                for share in spread(5, 0.1, 0.85) {
                    plate
                        .with(bronze())
                        .ball(along(&rim(radius - 0.003), share) + Vec3::Y * 0.03, 0.008);
                }
            }
            for (angle, chance) in spread(6, 9.0, 66.0).zip(scatter(6, (4.0 + up) as u32)) {
                let length = 0.07 - 0.0011 * (angle - 38.0).abs() + 0.014 * chance.x;
                let course =
                    [v(0.0, 0.01, 0.012), v(0.0, -0.45 * length, 0.024), v(0.0, -length, 0.012)];
                lid.yaw(angle).with(enamel()).horn(&course.map(|at| at + Vec3::Z * BALL), 0.013);
            }
        }
    }
}

fn horns(eye: &Pen, pose: Pose) {
    let horn = eye.with(ringed(rgb(14, 16, 24), rgb(62, 68, 88)));
    let horn = horn.tipped(ringed(rgb(110, 104, 96), rgb(204, 194, 170)));
    let grown = if pose.is_dead() { 0.5 } else { 1.0 };
    for half in horn.both_sides() {
        for (angle, size) in [(-32.0, 1.0), (-72.0, 0.8), (-118.0, 0.65)] {
            let course = [Vec3::ZERO, v(0.0, 0.1, 0.0), v(0.03, 0.17, 0.05), v(0.075, 0.2, 0.12)];
            let course = course.map(|at| at * v(-1.0, 1.0, 1.0) * size * grown + v(0.0, 0.2, 0.06));
            half.roll(angle).horn(&course, 0.04 * size);
            let quill =
                [v(0.0, 0.12, -0.2), v(0.0, 0.17, -0.29), v(0.0, 0.17, -0.3 - 0.12 * grown)];
            half.roll(angle * 1.25).horn(&quill, 0.028);
        }
    }
}

fn nerves(centre: &Pen, pose: Pose) {
    let lit = smouldering(nerve(), Spark, move |point| {
        ramp(0.3, 0.42, point.y) * 0.75 * pose.heat().min(1.0)
    });
    let drop = pose.pick([1.0, 0.92, 1.0, 0.95, 0.92, 0.74, 0.22]);
    for (index, chance) in scatter(8, 2).enumerate() {
        let turn = 45.0 * index as f32 + 22.0;
        let pen = centre.at(Vec3::NEG_Z * 0.06).yaw(turn).with(nerve()).tipped(lit.clone());
        let point = |share: f32| {
            let wave = 0.045 * share * (TAU * (pose.time() - share + chance.x)).sin();
            let out = 0.11 + (0.06 + 0.05 * chance.z + 0.25 * (1.0 - drop)) * share * share;
            v(wave, -(0.15 + (0.33 + 0.04 * chance.y) * share) * drop, out)
        };
        let course: Vec<Vec3> = spread(5, 0.0, 1.0).map(point).collect();
        pen.rough(0.003, 45.0).strand(&course, &[0.036, 0.017, 0.003]);
    }
}

fn ring(ring: &Pen, pose: Pose) {
    const RADIUS: f32 = 0.375;
    let runes = smouldering(blued(), Spark, move |point| {
        let (place, out) = (stripes(turns(point.xz()) * 8.0, 1.0), turned(point).x - RADIUS);
        let stroke = waves(v(place * 11.0, out * 60.0, 0.5)).abs();
        let band = ramp(0.012, 0.009, out.abs()) * f32::from(place > 0.22);
        (0.3 + 0.25 * pose.heat()) * pose.heat().min(1.0) * band * ramp(0.2, 0.08, stroke)
    });
    let edged =
        blended(runes, bronze(), |point| ramp(0.013, 0.016, (turned(point).x - RADIUS).abs()));
    ring.with(edged).shape(Vec3::ZERO, RADIUS + 0.03, |point| {
        rounded_box(turned(point), (RADIUS, 0.0), (0.021, 0.014), 0.008)
    });
    let blade = [
        (-0.03, 0.0),
        (-0.046, 0.05),
        (-0.018, 0.042),
        (0.0, 0.135),
        (0.018, 0.042),
        (0.046, 0.05),
        (0.03, 0.0),
        (0.0, -0.065),
    ];
    for spoke in ring.all_round(8) {
        let seat = spoke.at(Vec3::Z * RADIUS).pitch(90.0);
        seat.with(corroded(rgb(150, 156, 168), rgb(46, 50, 62))).plate(&blade, 0.022, 0.03);
        seat.with(bronze()).egg(Vec3::Y * 0.005, v(0.011, 0.011, 0.027));
    }
}
