//! A spider with a sleeper's mask for a face, which drags the vault's cracked bell behind it.

use glam::{Vec2, Vec3};

use super::{bell, bronze, cast_metal};
use crate::figure::flare::Element::Gloom;
use crate::figure::paint::{Paint, glossy};
use crate::figure::{Pen, SIDES, spread, v};
use crate::material::rgb;
use crate::monsters::Pose;
use crate::monsters::anatomy::joint;
use crate::monsters::beasts::coats::{inlaid, light, luminous};
use crate::monsters::beasts::gaze::Gaze;

fn shell() -> Paint {
    glossy(rgb(62, 48, 88), 0.8)
}

fn porcelain(pose: Pose) -> Paint {
    luminous(glossy(rgb(200, 192, 204), 0.7), 0.25, pose)
}

fn violet(pose: Pose) -> Paint {
    light(Gloom.colour(0.55), pose)
}

pub fn draw(pen: &Pen, pose: Pose) {
    let height =
        pose.pick([0.33 + 0.012 * pose.sway(0.25).abs(), 0.42, 0.26, 0.35, 0.28, 0.11, 0.09]);
    let angles = [
        [0.0, 3.0 * pose.sway(0.0), 0.0],
        [-22.0, 0.0, 0.0],
        [12.0, 0.0, 0.0],
        [-12.0, -10.0, 9.0],
        [4.0, 10.0, -13.0],
        [4.0, 0.0, 0.0],
        [-8.0, 24.0, 20.0],
    ];
    let body = pose.turn(&pen.at(v(0.0, height, 0.06)), angles);
    body.with(shell()).egg(Vec3::ZERO, v(0.13, 0.085, 0.16));
    let lean = pose.pick([-14.0, 10.0, -10.0, -14.0, -22.0, -8.0, -78.0]);
    let hung = body.at(v(0.0, 0.06, -0.17)).pitch(lean).at(Vec3::Y * 0.5).scaled(0.52);
    let crack = |at: Vec3| {
        let wander = 0.09 * ((5.0 * at.y).rem_euclid(1.0) - 0.5).abs();
        ((at.x - 0.08 - wander).abs() - 0.016).max(at.y + 0.1) / 2.0
    };
    let metal = cast_metal([rgb(40, 36, 54), rgb(104, 96, 120)], rgb(44, 34, 62));
    bell(&hung, inlaid(metal, violet(pose), crack), Gloom, pose);
    for (candle, length) in hung.all_round(7).iter().zip([0.16, 0.1, 0.2, 0.12, 0.18, 0.09, 0.14]) {
        let (foot, top) = (v(0.0, -0.12, 0.24), v(0.0, length - 0.06, 0.25));
        candle.with(glossy(rgb(222, 208, 176), 0.3)).rod(foot, top, [0.036, 0.024]);
        if pose.0 < 8 {
            candle.with(violet(pose)).spike(top + Vec3::Y * 0.05, Vec3::Y * 0.11, 0.028);
        }
    }
    let nod = pose.pick([0.0, 4.0, -14.0, -14.0, 18.0, 16.0, -20.0]);
    face(&body.at(v(0.0, 0.045, 0.17)).pitch(nod).scaled(1.5), pose);
    for side in SIDES {
        (0..4).for_each(|rank| leg(pen, &body, pose, side, rank));
    }
}

fn face(head: &Pen, pose: Pose) {
    head.with(shell()).egg(Vec3::NEG_Z * 0.035, v(0.1, 0.115, 0.07));
    let gape = pose.pick([0.002, 0.022, 0.016, 0.012, 0.01, 0.002, 0.008]);
    let mouth =
        move |at: Vec3| (Vec2::new(at.x / 0.026, (at.y + 0.056) / gape).length() - 1.0) * gape;
    let tears = |at: Vec3| ((at.x.abs() - 0.038).abs() - 0.004).max((at.y + 0.03).abs() - 0.04);
    let marked = inlaid(porcelain(pose), violet(pose), move |at| mouth(at).min(tears(at)));
    let gaze =
        Gaze { centre: v(0.035, 0.018, 0.044), turn: 20.0, size: 0.022, slant: 0.35, iris: Gloom };
    let mask = head.with(gaze.on(marked, pose));
    mask.egg(Vec3::ZERO, v(0.078, 0.1, 0.055));
    mask.soft(0.012).rod(v(0.0, 0.025, 0.048), v(0.0, -0.022, 0.06), [0.005, 0.01]);
    for fan in spread(7, -78.0, 78.0) {
        let ray = head.at(Vec3::NEG_Z * 0.02).roll(fan);
        ray.with(bronze()).spike(Vec3::Y * 0.11, Vec3::Y * (0.1 - 0.0005 * fan.abs()), 0.014);
        ray.with(violet(pose)).ball(v(0.0, 0.105, 0.025), 0.013);
    }
    for half in head.both_sides() {
        let fang =
            [v(0.06, -0.07, 0.0), v(0.085 + gape, -0.13, 0.04), v(0.03 + 2.0 * gape, -0.19, 0.06)];
        half.with(shell()).tipped(porcelain(pose)).horn(&fang, 0.024);
    }
}

/// Legs count from the front. The first pair rears up to strike, and a corpse's all curl.
fn leg(pen: &Pen, body: &Pen, pose: Pose, side: f32, rank: u32) {
    let (along, gait) = (rank as f32, if rank.is_multiple_of(2) { side } else { -side });
    let hip = pen.locate(&body.side(side), v(0.1, 0.0, 0.1 - 0.065 * along));
    let [out, ahead] = [[0.25, 0.47], [0.47, 0.24], [0.52, -0.1], [0.36, -0.4]][rank as usize];
    let toe = match (pose.0, rank) {
        (4, 0) => v(0.3 * side, 0.88, 0.3),
        (5, 0) => v(0.14 * side, 0.0, 0.54),
        (8, _) => v(0.7 * out * side, 0.0, 0.7 * ahead),
        (9, _) => v(0.6 * out * side, 0.03, 0.6 * ahead),
        _ => v(out * side, 0.0, ahead) + pose.step(gait, 0.05, 0.07),
    };
    let length = if pose.is_dead() { 0.5 } else { 0.92 };
    let outward = if toe.y > hip.y { 3.0 } else { 0.1 };
    let knee = joint(hip, toe, length, v(outward * side, 1.0, 0.0));
    pen.with(shell()).soft(0.012).rod(hip, knee, [0.034, 0.022]);
    pen.with(violet(pose)).ball(knee, 0.027);
    pen.with(shell()).spike(knee, (knee - hip).normalize() * 0.09, 0.017);
    let bowed = knee.lerp(toe, 0.45) + (knee - hip).with_y(0.0) * 0.2;
    pen.with(shell()).tipped(porcelain(pose)).strand(&[knee, bowed, toe], &[0.022, 0.026, 0.004]);
}
