//! A puffball that waddles on two roots, under the bud of a red cap. It swells up to blow spores.

use glam::Vec3;

use super::face::Face;
use super::{all_over, cone, velvet};
use crate::figure::flare::{Element::Thorn, cloud};
use crate::figure::paint::{Paint, blended, burning, glossy};
use crate::figure::tooling::bevelled;
use crate::figure::{Pen, SIDES, along, scatter, v};
use crate::material::rgb;
use crate::monsters::Pose;
use crate::noise::ramp;
use crate::shapes::turned;

fn skin() -> Paint {
    let (tan, white) = (velvet(rgb(128, 96, 62), rgb(160, 130, 88), 16.0, 0.1), flake());
    blended(tan, white, |point| ramp(-0.3, -0.05, point.y))
}

fn flake() -> Paint {
    velvet(rgb(178, 160, 124), rgb(204, 190, 156), 16.0, 0.15)
}

pub fn draw(pen: &Pen, pose: Pose) {
    let angles = [
        [0.0, 8.0 * pose.sway(0.0), 9.0 * pose.sway(0.25)],
        [-10.0, 0.0, 0.0],
        [4.0, 0.0, 0.0],
        [-14.0, 12.0, 12.0],
        [-10.0, -8.0, -16.0],
        [6.0, 0.0, 18.0],
        [-8.0, 0.0, 0.0],
    ];
    let hips = pose.pick([0.08 + 0.015 * pose.sway(0.25).abs(), 0.06, 0.07, 0.08, 0.08, 0.02, 0.0]);
    let swell = pose.pick([1.0, 1.2, 0.98, 1.0, 1.0, 0.98, 0.95]);
    let base = pose.turn(&pen.at(Vec3::Y * hips), angles).scaled(swell);
    let body = pose.squash(&base, [1.0, 0.92, 0.88, 0.9, 1.04, 0.86, 0.76]).at(Vec3::Y * 0.28);
    ball(&body, pose);
    let hop = pose.pick([0.0, 0.0, 0.07, 0.06, 0.0, 0.0, 0.0]);
    let crown = body.roll(-14.0 - 4.0 * pose.sway(0.4)).pitch(-10.0).at(Vec3::Y * (0.235 + hop));
    cap(&if pose.is_dead() { pen.at(v(0.27, 0.24, 0.0)).roll(-52.0).scaled(0.85) } else { crown });
    cap(&body.yaw(-15.0).roll(58.0).at(Vec3::Y * 0.35).roll(-22.0).scaled(0.3));
    for side in SIDES {
        let sprawl = pose.pick([0.0, 0.02, 0.02, 0.0, 0.0, 0.1, 0.12]);
        let place =
            v((0.13 + sprawl) * side, 0.045, 0.02 + 1.6 * sprawl) + pose.step(side, 0.1, 0.08);
        let foot = pen.at(place).side(side).yaw(18.0).pitch(-400.0 * sprawl);
        let foot = foot.with(velvet(rgb(104, 76, 48), rgb(146, 112, 72), 22.0, 0.2));
        foot.rod(Vec3::ZERO, foot.locate(&body, v(0.1 * side, -0.2, 0.0)), [0.052, 0.06]);
        for x in [-0.05, 0.0, 0.05] {
            foot.soft(0.015).rod(
                Vec3::ZERO,
                v(x, -0.018, 0.095 - 0.4 * f32::abs(x)),
                [0.044, 0.025],
            );
        }
    }
    let puff = pose.pick([0.0, 0.0, 0.18, 0.0, 0.0, 0.0, 0.0]);
    body.flare(v(0.0, -0.12, 0.42), puff, Thorn, cloud(0.1, 3));
    pose.dazed(&body, Vec3::Y * 0.36, 0.33);
}

fn ball(body: &Pen, pose: Pose) {
    let face = Face {
        eyes: &[-24.0, 24.0],
        level: 2.0,
        size: 15.5,
        iris: Thorn,
        pupil: 0.62,
        mouth: Some((-14.0, 7.5)),
        ink: rgb(52, 34, 22),
        blush: Some(rgb(214, 116, 96)),
        has_fangs: false,
    };
    let puff = body.with(face.on(skin(), pose));
    puff.egg(Vec3::ZERO, v(0.32, 0.29, 0.3));
    for side in SIDES {
        let half = puff.side(side);
        if pose.0 == 4 {
            half.soft(0.03).ball(v(0.15, -0.08, 0.18), 0.1);
        }
        let lift = pose.pick([-0.07, 0.07, -0.02, 0.08, 0.05 * side, -0.08, -0.12]);
        let hand = v(0.37, lift - 0.07, 0.08) + pose.step(-side, 0.07, 0.0);
        half.soft(0.025).rod(v(0.26, -0.07, 0.04), hand, [0.052, 0.04]);
    }
    // Warts stud all but its face, and some of them are ripe with spores.
    for (index, out) in all_over(40).enumerate().filter(|(_, out)| out.z < 0.45 && out.y > -0.5) {
        let place = out * v(0.31, 0.28, 0.29);
        if index % 6 == 1 && !pose.is_dead() {
            body.with(burning(Thorn, 0.5 + 0.15 * pose.heat()))
                .ball(place, 0.03 + 0.006 * pose.heat());
        } else {
            cone(body, [flake(), glossy(rgb(134, 98, 62), 0.1)], place * 0.96, out * 0.055, 0.036);
        }
    }
    // Its outer skin has peeled back into points, as an earthstar's does.
    let peel = body.with(velvet(rgb(92, 62, 40), rgb(132, 96, 60), 16.0, 0.2)).yaw(20.0);
    for point in peel.all_round(9) {
        let place = point.at(v(0.0, -0.215, 0.19)).pitch(98.0 + 6.0 * pose.sway(0.3));
        place.stretched(v(1.0, 1.0, 0.4)).spike(Vec3::ZERO, Vec3::Y * 0.15, 0.075);
    }
}

fn cap(pen: &Pen) {
    const HEIGHTS: [f32; 4] = [0.2, 0.155, 0.075, 0.0];
    const RADIUS: f32 = 0.26;
    let red = pen.with(velvet(rgb(104, 20, 26), rgb(158, 42, 38), 14.0, 0.45));
    red.shape(Vec3::Y * 0.05, 0.3, |point| {
        let out = turned(point).x / RADIUS;
        let height = point.y - 0.012 * out * (7.0 * point.x.atan2(point.z)).sin();
        0.7 * bevelled(
            height - along(&HEIGHTS, out.min(1.0)) + 0.25 * (out - 1.0).max(0.0),
            -height - 0.012,
            0.012,
        )
    });
    pen.with(glossy(rgb(150, 140, 96), 0.1)).egg(Vec3::NEG_Y * 0.012, v(0.21, 0.016, 0.21));
    pen.with(flake()).rod(Vec3::ZERO, Vec3::NEG_Y * 0.11, [0.06, 0.075]);
    for (index, chance) in (0..).zip(scatter(13, 2)) {
        let out = 0.82 * ((index as f32 + 0.6) / 13.0).sqrt();
        let place = pen.yaw(137.5 * index as f32).at(v(0.0, along(&HEIGHTS, out), out * RADIUS));
        let size = 0.03 + 0.008 * chance.x;
        place
            .pitch(22.0 + 26.0 * out)
            .with(flake())
            .rough(0.004, 40.0)
            .egg(Vec3::ZERO, v(size, 0.015, size));
    }
}
