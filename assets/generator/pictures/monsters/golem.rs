//! Slabs of basalt on a core of magma, bound with iron. It walks bowed by its own shoulders.

use glam::Vec3;

use super::Pose;
use super::anatomy::{chain, joint};
use super::hides::{basalt, rusty, seams, smouldering, stained};
use crate::figure::flare::{Element::Ember, fireball};
use crate::figure::grain::furrows;
use crate::figure::paint::{Paint, glossy, hollow};
use crate::figure::{Pen, SIDES, dice, scatter, spread, v};
use crate::material::rgb;
use crate::noise::ramp;
use crate::shapes::{rounded_box, turned};

fn stone() -> Paint {
    stained(
        basalt(rgb(20, 18, 20), rgb(92, 84, 82)),
        basalt(rgb(36, 30, 28), rgb(136, 122, 108)),
        6.0,
        0.3,
    )
}

/// Stone whose cracks are alight within `reach` of a point.
fn split(pose: Pose, centre: Vec3, reach: f32) -> Paint {
    smouldering(stone(), Ember, move |point| {
        let near = ramp(reach * (0.6 + 0.4 * pose.heat()), 0.0, point.distance(centre));
        if near > 0.0 { near.sqrt() * pose.heat().min(1.0) - 0.1 - 7.0 * seams(point) } else { 0.0 }
    })
}

fn magma(pose: Pose) -> Paint {
    smouldering(basalt(rgb(14, 10, 10), rgb(50, 34, 30)), Ember, move |point| {
        (0.68 + 0.16 * pose.heat()) * pose.heat().min(1.0) - 0.8 * furrows(point * 21.0)
    })
}

/// Draws a boulder with broad facets and chipped edges.
pub fn slab(pen: &Pen, centre: Vec3, half: Vec3, seed: u32) {
    let facets: Vec<(Vec3, f32)> = (0..18)
        .map(|index| {
            let (up, round) = (1.0 - (index as f32 + 0.5) / 9.0, 2.4 * index as f32);
            let even = v(round.cos(), 0.0, round.sin()) * (1.0 - up * up).sqrt() + Vec3::Y * up;
            let normal = ((even + 0.3 * dice(index, seed)) / half).normalize();
            (normal, 0.92 * (normal * half).length())
        })
        .collect();
    pen.rough(0.0035, 24.0).shape(centre, 1.3 * half.max_element(), move |point| {
        facets.iter().map(|(normal, out)| normal.dot(point - centre) - out).fold(f32::MIN, f32::max)
    });
}

pub fn shard(pen: &Pen, root: Vec3, reach: Vec3, radius: f32) {
    let (place, length) = (pen.at(root).growing(reach).rough(0.002, 35.0), reach.length());
    place.shape(Vec3::Y * length / 2.0, length / 2.0 + radius, move |point| {
        let side = (point.x.abs() * 0.866 + point.z.abs() * 0.5).max(point.z.abs());
        let tip = 0.8 * side + 0.3 * point.x + 0.45 * (point.y - length);
        (side - radius * (1.0 - 0.5 * point.y / length)).max(tip).max(-point.y)
    });
}

pub fn draw(pen: &Pen, pose: Pose) {
    if pose.is_dead() {
        return rubble(pen, pose);
    }
    let height =
        pose.pick([0.35 + 0.014 * pose.sway(0.25).abs(), 0.32, 0.27, 0.34, 0.32, 0.17, 0.0]);
    let angles = [
        [14.0, 8.0 * pose.sway(0.0), 3.0 * pose.sway(0.25)],
        [-10.0, 0.0, 0.0],
        [44.0, 0.0, 0.0],
        [-6.0, 20.0, 7.0],
        [-20.0, -10.0, -8.0],
        [34.0, 8.0, 12.0],
        [0.0; 3],
    ];
    let body = pose.turn(&pen.at(v(0.0, height, -0.05)), angles).with(stone());
    trunk(&body, pose);
    for side in SIDES {
        leg(pen, &body, pose, side);
        arm(&body.side(side), pose, side);
    }
    let nod = pose.pick([-8.0, 0.0, -36.0, -12.0, -16.0, 5.0, 0.0]);
    head(&body.at(v(0.0, 0.415, 0.135)).pitch(nod).scaled(1.25), pose);
    let blast = pose.pick([0.0, 0.0, 0.13, 0.0, 0.0, 0.0, 0.0]);
    pen.flare(v(0.0, 0.13, 0.42), blast, Ember, fireball(0.3));
    pose.bleed(&body, v(0.0, 0.27, 0.15), 0.3, Ember);
    for (seed, chance) in (0..).zip(scatter(pose.pick([0, 0, 7, 4, 9, 9, 0]), pose.seed())) {
        let height = pose.pick([0.0, 0.0, 0.2, 0.6, 0.55, 0.25, 0.0]);
        let place = v(0.0, height, 0.2) + chance * v(0.38, 0.6 * height, 0.1);
        slab(&pen.with(stone()), place, Vec3::splat(0.02 + 0.008 * chance.z), seed);
    }
}

fn trunk(body: &Pen, pose: Pose) {
    let heart = v(0.0, 0.25, 0.12);
    body.with(magma(pose)).limb([Vec3::ZERO, Vec3::Y * 0.13, Vec3::Y * 0.28], [0.07, 0.082, 0.135]);
    body.with(pose.glow(Ember)).rough(0.005, 40.0).ball(heart - Vec3::Z * 0.02, 0.045);
    pose.lamp(body, heart + Vec3::Z * 0.04, 0.075, Ember);
    let rock = body.with(split(pose, heart, 0.27));
    slab(&rock, v(0.0, -0.01, 0.0), v(0.115, 0.07, 0.1), 1);
    slab(&rock, v(0.0, -0.05, 0.07), v(0.05, 0.075, 0.04), 2);
    slab(
        &body.with(basalt(rgb(12, 11, 12), rgb(56, 50, 52))),
        v(0.0, 0.41, -0.04),
        v(0.14, 0.11, 0.125),
        3,
    );
    for (side, seed) in [(-1.0, 10), (1.0, 30)] {
        let half = rock.side(side);
        // Each plate stands a little off the next, so that the core shows between them.
        let plates = [
            (v(0.112, 0.325, 0.09), v(0.1, 0.075, 0.072)),
            (v(0.11, 0.215, 0.06), v(0.065, 0.05, 0.066)),
            (v(0.043, 0.152, 0.076), v(0.043, 0.036, 0.042)),
            (v(0.038, 0.083, 0.068), v(0.038, 0.033, 0.04)),
            (v(0.088, 0.12, 0.0), v(0.036, 0.06, 0.062)),
            (v(0.095, 0.29, -0.08), v(0.1, 0.115, 0.08)),
            (v(0.046, 0.12, -0.07), v(0.046, 0.062, 0.042)),
        ];
        for (index, (centre, size)) in (seed..).zip(plates) {
            slab(&half, centre, size, index);
        }
        for (root, length) in [
            (v(0.06, 0.45, -0.04), 0.17),
            (v(0.13, 0.41, -0.07), 0.19),
            (v(0.05, 0.36, -0.13), 0.18),
            (v(0.1, 0.27, -0.13), 0.11),
        ] {
            let lean = v(3.0 * root.x, 1.0, 6.0 * root.z).normalize();
            shard(&body.side(side), root, lean * length * (1.0 + 0.08 * side), 0.042);
        }
    }
}

fn leg(pen: &Pen, body: &Pen, pose: Pose, side: f32) {
    let (half, seed) = (body.side(side), (55.0 + 5.0 * side) as u32);
    let back = pose.pick([-0.03, -0.03, -0.12, -0.03, -0.08, -0.24, 0.0]);
    let foot =
        pen.at(v(0.15 * side, 0.0, back) + pose.step(side, 0.1, 0.06)).side(side).with(stone());
    let (hip, ankle) = (v(0.09, -0.01, 0.0), half.locate(&foot, Vec3::Y * 0.06));
    let knee = joint(hip, ankle, 0.33, v(0.5, 0.0, 1.0));
    half.with(magma(pose)).limb([hip, knee, ankle], [0.05, 0.048, 0.04]);
    slab(
        &half.at(hip.lerp(knee, 0.42)).growing(knee - hip),
        Vec3::ZERO,
        v(0.074, 0.088, 0.078),
        seed,
    );
    slab(
        &half.at(knee.lerp(ankle, 0.62)).growing(ankle - knee),
        Vec3::ZERO,
        v(0.072, 0.085, 0.074),
        seed + 1,
    );
    slab(&half, knee + v(0.01, 0.0, 0.045), v(0.045, 0.045, 0.032), seed + 2);
    slab(&foot, v(0.0, 0.032, 0.01), v(0.085, 0.04, 0.09), seed + 3);
    for (index, x) in (seed..).zip([-0.052, 0.0, 0.056]) {
        slab(&foot, v(x, 0.024, 0.092), v(0.028, 0.028, 0.042), index);
    }
}

fn arm(half: &Pen, pose: Pose, side: f32) {
    let seed = (80.0 + 10.0 * side) as u32;
    let wrist = pose.pick([
        v(0.32, 0.03, 0.13) + pose.step(-side, 0.08, 0.0),
        v(0.22, 0.5, 0.17),
        v(0.14, 0.1, 0.33),
        v(0.3 - 0.04 * side, 0.14 + 0.06 * side, 0.18),
        v(0.35, 0.18 - 0.09 * side, 0.13),
        v(0.28, 0.1 - 0.05 * side, 0.2),
        Vec3::ZERO,
    ]);
    let shoulder = v(0.235, 0.355, 0.0);
    let elbow = joint(
        shoulder,
        wrist,
        0.41,
        v(1.0, 0.0, pose.pick([-1.0, 0.3, -0.5, -1.0, -1.0, -1.0, 0.0])),
    );
    half.with(magma(pose)).limb([shoulder - Vec3::X * 0.08, elbow, wrist], [0.06, 0.046, 0.045]);
    pose.lamp(half, elbow + Vec3::Z * 0.05, 0.04, Ember);
    slab(&half.at(shoulder).roll(-22.0), Vec3::Y * 0.025, v(0.115, 0.085, 0.11), seed);
    shard(half, shoulder + v(0.02, 0.06, 0.0), v(0.06, 0.12, -0.01), 0.036);
    shard(half, shoulder + v(0.06, 0.03, 0.02), v(0.09, 0.06, 0.01), 0.028);
    slab(
        &half.at(shoulder.lerp(elbow, 0.56)).growing(elbow - shoulder),
        Vec3::ZERO,
        v(0.076, 0.088, 0.08),
        seed + 1,
    );

    let hand = half.at(wrist).facing(v(-0.5, 0.0, 1.0));
    let hand = hand.growing(hand.locate(half, wrist) - hand.locate(half, elbow));
    let hand = hand.with(split(pose, Vec3::Y * 0.03, 0.17));
    slab(&hand, Vec3::NEG_Y * 0.095, v(0.094, 0.11, 0.094), seed + 2);
    slab(&hand, Vec3::Y * 0.06, v(0.082, 0.062, 0.07), seed + 3);
    for (index, x) in (seed..).zip(spread(4, -0.06, 0.06)) {
        slab(&hand, v(x, 0.108, -0.035), v(0.024, 0.034, 0.036), index);
        slab(&hand, v(x, 0.118, 0.022), v(0.021, 0.026, 0.036), index + 4);
    }
    slab(&hand, v(-0.07, 0.07, 0.045), v(0.028, 0.046, 0.028), seed + 9);
    shackle(&hand);
    if pose.0 < 4 {
        let (top, swing) = (wrist + v(0.075, -0.01, 0.04), 0.03 * pose.sway(0.25));
        chain(
            &half.with(rusty()),
            &[top, top + v(0.03, -0.09, 0.03), top + v(0.03, -0.21, 0.06 + swing)],
            0.046,
        );
    }
}

fn shackle(wrist: &Pen) {
    let iron = wrist.with(rusty());
    iron.shape(Vec3::ZERO, 0.095, |point| {
        rounded_box(turned(point), (0.075, -0.005), (0.012, 0.022), 0.004)
    });
    for stud in iron.all_round(9) {
        stud.spike(v(0.083, -0.005, 0.0), Vec3::X * 0.024, 0.011);
    }
}

fn head(head: &Pen, pose: Pose) {
    let rock = head.with(basalt(rgb(40, 34, 32), rgb(146, 132, 120)));
    slab(&rock, v(0.0, 0.012, -0.005), v(0.07, 0.06, 0.068), 5);
    let jaw =
        rock.at(v(0.0, -0.04, -0.03)).pitch(pose.pick([16.0, 34.0, 30.0, 28.0, 40.0, 20.0, 10.0]));
    head.with(pose.glow(Ember)).egg(v(0.0, -0.052, 0.015), v(0.046, 0.03, 0.036));
    pose.lamp(head, v(0.0, -0.055, 0.05), 0.03, Ember);
    slab(&jaw, v(0.0, -0.034, 0.045), v(0.07, 0.026, 0.062), 6);
    for side in SIDES {
        let half = rock.side(side);
        slab(&half, v(0.046, -0.02, 0.04), v(0.028, 0.018, 0.028), 7);
        let eye = half.at(v(0.031, 0.008, 0.056)).yaw(18.0).roll(20.0);
        eye.with(hollow()).carving().egg(Vec3::Z * 0.005, v(0.026, 0.016, 0.024));
        pose.eye(&eye, v(0.018, 0.008, 0.008), Ember);
        slab(&eye, v(0.006, 0.023, 0.0), v(0.046, 0.016, 0.028), 8);
        let glass = half.with(glossy(rgb(30, 26, 28), 0.8));
        for (x, z, length) in [(0.01, 0.06, 0.026), (0.03, 0.054, 0.032)] {
            glass.spike(v(x, -0.028, z), Vec3::NEG_Y * length, 0.009);
        }
        shard(&jaw.side(side), v(0.046, -0.025, 0.08), v(0.012, 0.062, 0.014), 0.013);
        shard(&jaw.side(side), v(0.018, -0.025, 0.094), v(0.0, 0.036, 0.004), 0.01);
        shard(&half, v(0.045, 0.04, 0.0), v(0.045, 0.07, 0.01), 0.022);
    }
}

fn rubble(pen: &Pen, pose: Pose) {
    let rock = pen.with(stone());
    for (seed, chance) in (0..).zip(scatter(34, 4)) {
        let out = chance.with_y(0.0) * v(0.36, 0.0, 0.26);
        let size = (0.125 - 0.21 * out.length()) * (1.0 + 0.25 * chance.y);
        let place = rock.at(out + Vec3::Y * size * (1.3 - 2.0 * out.length())).yaw(90.0 * chance.y);
        slab(&place, Vec3::ZERO, v(1.2, 0.8, 1.0) * size, seed);
        if seed % 7 == 0 {
            shard(&place, Vec3::ZERO, chance.with_y(0.5) * 0.15, 0.035);
        }
    }
    head(&rock.at(v(0.05, 0.13, 0.22)).roll(24.0).pitch(-20.0).scaled(1.12), pose);
    shackle(&pen.at(v(-0.26, 0.07, 0.15)).roll(50.0));
    chain(
        &pen.with(rusty()),
        &[v(-0.25, 0.02, 0.22), v(-0.15, 0.012, 0.29), v(-0.04, 0.012, 0.28)],
        0.046,
    );
}
