//! A kraken that wears a ship's bell for a helmet, and swings the anchor.

use glam::Vec3;

use super::{bell, cast_metal};
use crate::figure::flare::Element::Brine;
use crate::figure::grain::waves;
use crate::figure::paint::{Paint, glossy};
use crate::figure::{Pen, SIDES, along, spread, v};
use crate::material::rgb;
use crate::monsters::Pose;
use crate::monsters::anatomy::barnacles;
use crate::monsters::beasts::coats::{light, shaded};
use crate::monsters::beasts::gaze::Gaze;

fn skin() -> Paint {
    shaded([rgb(72, 18, 44), rgb(150, 48, 56)], 0.75, |at| {
        0.55 + 0.4 * waves(at * 9.0) + 0.3 * waves(at * 46.0)
    })
}

pub fn draw(pen: &Pen, pose: Pose) {
    let height = pose.pick([0.36 + 0.018 * pose.sway(0.25), 0.42, 0.3, 0.37, 0.32, 0.19, 0.16]);
    let angles = [
        [-4.0, 0.0, 3.0 * pose.sway(0.0)],
        [-16.0, 0.0, 0.0],
        [14.0, 0.0, 0.0],
        [-12.0, -8.0, 10.0],
        [-4.0, 8.0, -14.0],
        [4.0, 0.0, 0.0],
        [-62.0, 40.0, 0.0],
    ];
    let body = pose.turn(&pen.at(Vec3::Y * height), angles);
    let gaze =
        Gaze { centre: v(0.105, 0.03, 0.155), turn: 30.0, size: 0.062, slant: 0.4, iris: Brine };
    let flesh = body.with(gaze.on(skin(), pose));
    flesh.egg(Vec3::Y * 0.03, v(0.205, 0.19, 0.19));
    flesh.soft(0.03).egg(v(0.0, -0.13, 0.0), v(0.18, 0.1, 0.17));
    for half in body.with(skin()).both_sides() {
        half.soft(0.015).strand(
            &[v(0.025, 0.045, 0.185), v(0.1, 0.088, 0.165), v(0.185, 0.1, 0.08)],
            &[0.016, 0.026, 0.018],
        );
    }
    let gape = pose.pick([0.0, 0.035, 0.02, 0.025, 0.02, 0.0, 0.01]);
    body.with(pose.glow(Brine)).egg(v(0.0, -0.09, 0.155), v(0.04, 0.012 + gape, 0.03));
    let beak = body.with(glossy(rgb(44, 34, 40), 0.9));
    beak.horn(&[v(0.0, -0.045, 0.16), v(0.0, -0.06, 0.215), v(0.0, -0.11 + gape, 0.225)], 0.04);
    beak.horn(
        &[v(0.0, -0.135 - gape, 0.14), v(0.0, -0.135 - gape, 0.19), v(0.0, -0.11 - gape, 0.205)],
        0.032,
    );

    let helm = body.at(v(0.0, 0.1, -0.02)).pitch(-12.0).at(Vec3::Y * 0.47).scaled(0.48);
    bell(&helm, cast_metal([rgb(70, 56, 36), rgb(138, 106, 56)], rgb(44, 110, 100)), Brine, pose);
    for (place, seed) in
        [(v(0.24, -0.36, 0.16), 2), (v(-0.2, -0.1, 0.14), 5), (v(-0.2, -0.42, -0.22), 7)]
    {
        barnacles(&helm.at(place).growing(place.with_y(0.08)).scaled(3.0), 5, 0.026, seed);
    }
    for side in SIDES {
        for (round, late) in [(24.0, 0.0), (98.0, 0.33), (150.0, 0.66)] {
            crawler(&pen.side(side).yaw(round), height, pose.sway(late + 0.25 * side), pose);
        }
        arm(&pen.side(side), height, pose, side);
    }
}

/// Draws a tentacle, with suckers on the side that is towards `inner`.
fn tentacle(pen: &Pen, course: &[Vec3], inner: Vec3, pose: Pose) {
    let radii = [0.075, 0.056, 0.036, 0.009];
    pen.with(skin()).tipped(glossy(rgb(186, 90, 74), 0.75)).soft(0.02).strand(course, &radii);
    for share in spread(8, 0.3, 0.9) {
        let (radius, ahead) =
            (along(&radii, share), along(course, share + 0.03) - along(course, share));
        let out = inner.reject_from(ahead).normalize_or(Vec3::Y);
        pen.with(light(rgb(150, 236, 214), pose))
            .ball(along(course, share) + out * 0.78 * radius, 0.4 * radius);
    }
}

/// Draws one of the tentacles that it walks on, along z.
fn crawler(pen: &Pen, height: f32, wave: f32, pose: Pose) {
    let curl = pose.pick([1.0, 1.3, 0.7, 1.2, 0.8, 0.35, 0.1]);
    let course = [
        v(0.0, (height - 0.12).max(0.06), 0.09),
        v(0.02 * wave, 0.1 + 0.03 * wave, 0.24),
        v(-0.03 * wave, 0.045, 0.37),
        v(0.02, 0.04 + 0.08 * curl, 0.47 + 0.02 * wave),
        v(0.04, 0.03 + 0.19 * curl, 0.46 - 0.02 * wave),
        v(0.05, 0.03 + 0.18 * curl, 0.39),
    ];
    tentacle(pen, &course, v(0.0, -0.2, 1.0), pose);
}

/// Draws one of the two that it fights with. The right one has the anchor.
fn arm(half: &Pen, height: f32, pose: Pose, side: f32) {
    let root = v(0.14, (height - 0.1).max(0.06), 0.05);
    let [bend, high, tip] = pose.pick([
        [v(0.33, 0.27, 0.12), v(0.42, 0.5, 0.1), v(0.36 + 0.03 * pose.sway(0.0), 0.66, 0.14)],
        [v(0.34, 0.42, 0.02), v(0.44, 0.7, -0.06), v(0.34, 0.92, -0.1)],
        [v(0.32, 0.36, 0.18), v(0.34, 0.34, 0.38), v(0.26, 0.2, 0.5)],
        [v(0.34, 0.32, 0.06), v(0.46, 0.5, 0.0), v(0.46, 0.72, 0.04)],
        [v(0.32, 0.2, 0.1), v(0.44, 0.36, 0.12), v(0.47, 0.3 - 0.1 * side, 0.2)],
        [v(0.3, 0.08, 0.14), v(0.42, 0.06, 0.24), v(0.36, 0.04, 0.36)],
        [v(0.3, 0.06, 0.14), v(0.42, 0.04, 0.2), v(0.46, 0.03, 0.32)],
    ]);
    tentacle(half, &[root, bend, high, tip, tip + v(-0.07, -0.01, 0.02)], v(-0.3, 0.0, 1.0), pose);
    if side > 0.0 {
        return;
    }
    let iron = half
        .at(high.lerp(tip, 0.55) + Vec3::Z * 0.04)
        .growing(tip - high)
        .with(glossy(rgb(70, 76, 84), 0.7));
    iron.rod(Vec3::NEG_Y * 0.13, Vec3::Y * 0.19, [0.014, 0.019]);
    iron.rod(v(-0.06, -0.09, 0.0), v(0.06, -0.09, 0.0), [0.012, 0.012]);
    for fluke in iron.both_sides() {
        fluke.strand(&[Vec3::Y * 0.2, v(0.08, 0.17, 0.0), v(0.125, 0.09, 0.0)], &[0.021, 0.014]);
        fluke.spike(v(0.115, 0.115, 0.0), v(0.022, -0.075, 0.0), 0.028);
    }
}
