//! A skeleton sailor with a musket.

use glam::{Vec3, Vec3Swizzles};

use super::Pose;
use crate::figure::flare::{Element::Brine, glint, star};
use crate::figure::paint::{Paint, bone, brass, iron, leaf, leather, marked, mottled, walnut};
use crate::figure::{Pen, SIDES, spread, v};
use crate::material::rgb;
use crate::noise::lumps;
use crate::shapes::{stripes, turned, turns};
use crate::skull::{old_bone, skull};

fn coat() -> Paint {
    mottled(rgb(32, 62, 100), rgb(54, 106, 132), v(24.0, 9.0, 24.0), 0.1)
}

fn facings() -> Paint {
    mottled(rgb(128, 34, 38), rgb(176, 56, 48), Vec3::splat(25.0), 0.0)
}

pub fn draw(pen: &Pen, pose: Pose) {
    let height =
        pose.pick([0.45 + 0.012 * pose.sway(0.25).abs(), 0.44, 0.44, 0.43, 0.38, 0.22, 0.08]);
    let hips = pen
        .at(v(0.0, height, pose.pick([0.0, -0.08, -0.1, 0.0, 0.0, 0.0, 0.0])))
        .yaw(pose.pick([0.0, 0.0, 0.0, 0.0, 10.0, 30.0, 55.0]))
        .pitch(pose.pick([5.0, 5.0, -6.0, -14.0, -22.0, -48.0, -88.0]))
        .roll(pose.pick([3.0 * pose.sway(0.25), 0.0, 0.0, 8.0, -8.0, 0.0, 0.0]));
    for side in SIDES {
        leg(pen, &hips, pose, side);
    }
    let chest = hips.yaw(pose.pick([5.0 * pose.sway(0.0), -22.0, -22.0, 15.0, -10.0, 0.0, 0.0]));
    torso(&chest, pose);
    let head = hips
        .at(v(0.0, 0.4, 0.025))
        .scaled(1.18)
        .pitch(pose.pick([-4.0, 0.0, -4.0, -18.0, -25.0, 20.0, 20.0]))
        .roll(pose.pick([-5.0, 8.0, 6.0, 14.0, -15.0, 20.0, 25.0]));
    let gape = pose.pick([6.0, 4.0, 24.0, 28.0, 32.0, 25.0, 20.0]);
    skull(&head.scaled(0.082), old_bone(), gape, (!pose.is_dead()).then_some(Brine));
    let worn = head.at(Vec3::Y * pose.pick([0.05, 0.05, 0.055, 0.065, 0.11, 0.14, 0.0]));
    tricorn(&if pose.is_dead() { pen.at(v(0.22, 0.02, -0.12)) } else { worn.pitch(-10.0) });

    let (port, level) = ((v(-0.11, 0.07, 0.13), v(0.75, 0.8, 0.2)), v(-0.07, 0.31, 0.13));
    let (flung, dropped) = (v(-0.26, 0.15, 0.08), (v(-0.25, 0.0, -0.02), v(-0.1, 1.0, 0.02)));
    let (grip, aim) = pose.pick([
        port,
        (level, v(0.1, 0.1, 1.0)),
        (level - Vec3::Z * 0.03, v(0.1, 0.0, 1.0)),
        (port.0, v(0.4, 1.0, 0.2)),
        (flung, v(-0.2, 1.0, 0.4)),
        (flung, v(-0.2, 1.0, 0.1)),
        dropped,
    ]);
    let gun = hips.at(grip).facing(aim);
    musket(&gun, pose);
    let (held, loose) = (chest.locate(&gun, v(0.0, -0.015, 0.17)), v(0.28, 0.24, 0.02));
    let other = pose.pick([held, held, held, loose, loose, loose, v(0.26, 0.1, -0.02)]);
    arm(&chest.side(-1.0), chest.side(-1.0).locate(&gun, Vec3::ZERO));
    arm(&chest, other);
    pose.bleed(&chest, Vec3::Y * 0.18, 0.33, Brine);
}

fn leg(pen: &Pen, hips: &Pen, pose: Pose, side: f32) {
    let half = hips.side(side);
    let stance = pose.pick([0.0, 0.1, 0.1, 0.05, 0.08, 0.0, 0.0]) * side
        - pose.pick([0.0, 0.08, 0.08, 0.0, 0.0, 0.0, 0.0]);
    let stood = half.locate(pen, v(0.08 * side, 0.03, stance) + pose.step(side, 0.13, 0.07));
    let foot =
        pose.pick([stood, stood, stood, stood, stood, v(0.1, -0.36, 0.1), v(0.11, -0.41, -0.03)]);
    let hip = v(0.05, 0.0, 0.0);
    let knee = hip.midpoint(foot) + v(0.01, 0.0, 0.03 + 0.7 * (0.42 - foot.length()).max(0.0));
    half.with(mottled(rgb(110, 108, 92), rgb(160, 154, 130), Vec3::splat(30.0), 0.0)).rod(
        hip,
        hip.lerp(knee, 0.7),
        [0.042, 0.036],
    );
    half.with(bone()).limb([hip, knee, foot], [0.014, 0.013, 0.012]);
    half.with(bone()).ball(knee, 0.025);
    // The sailor has only one boot.
    if side < 0.0 {
        let boot = half.with(leather());
        boot.rod(knee.lerp(foot, 0.3), foot, [0.038, 0.029]);
        boot.at(knee.lerp(foot, 0.25)).growing(knee - foot).ring(Vec3::ZERO, 0.034, 0.017);
        boot.egg(foot + Vec3::Z * 0.035, v(0.036, 0.03, 0.072));
    } else {
        for x in spread(3, -0.026, 0.026) {
            half.with(bone()).rod(foot, foot + v(x, -0.018, 0.085), [0.016, 0.009]);
        }
    }
}

fn torso(chest: &Pen, pose: Pose) {
    let flutter = 0.12 * pose.sway(0.25);
    let is_edge = |point: Vec3| point.z > 0.0 && point.x.abs() < 0.085;
    let cloth = chest.stretched(v(1.0, 1.0, 0.75)).with(marked(coat(), facings(), is_edge));
    cloth.shape(Vec3::Y * 0.02, 0.36, move |point| {
        let (round, low) = (turns(point.xz()), (0.06 - point.y).max(0.0));
        let folds = 0.04 * low * (round * 69.0).sin();
        let radius = 0.092 + 0.3 * low + 0.16 * (point.y - 0.06).max(0.0) + folds;
        let tube = (turned(point + Vec3::X * flutter * low).x - radius).abs() - 0.009;
        let hem =
            -0.26 + 0.14 * stripes(round * 11.0, 1.0) + 0.04 * lumps(point.with_y(0.0) * 22.0);
        let opening = (0.052 + 0.2 * low - point.x.abs()).min(point.z);
        0.7 * tube.max(0.6 * (hem - point.y)).max(point.y - 0.28).max(opening)
    });
    chest.with(coat()).egg(v(0.0, 0.275, -0.02), v(0.135, 0.04, 0.075));
    chest.with(pose.glow(Brine)).egg(v(0.0, 0.19, 0.015), v(0.045, 0.06, 0.04));
    let bones = chest.with(bone());
    bones.rod(Vec3::ZERO, Vec3::Y * 0.34, [0.017; 2]);
    bones.rod(v(0.0, 0.17, 0.075), v(0.0, 0.26, 0.07), [0.009; 2]);
    for y in spread(4, 0.145, 0.255) {
        bones.at(v(0.0, y, 0.008)).pitch(10.0).ring(Vec3::ZERO, 0.063, 0.009);
    }
    chest.with(leather()).stretched(v(1.0, 1.4, 0.78)).ring(Vec3::Y * 0.03, 0.098, 0.015);
    chest.with(brass()).block(v(0.0, 0.042, 0.088), v(0.024, 0.022, 0.008), 0.005);
    for half in chest.with(brass()).both_sides() {
        half.egg(v(0.135, 0.295, -0.005), v(0.048, 0.018, 0.042));
        spread(3, 0.11, 0.23).for_each(|y| half.ball(v(0.074, y, 0.055 + 0.1 * y), 0.01));
    }
    chest
        .with(leaf())
        .curve([v(0.1, 0.31, 0.03), v(0.11, 0.28, 0.11), v(0.1, 0.15, 0.08)], [0.012, 0.006]);
    chest
        .with(leaf())
        .curve([v(-0.05, 0.31, -0.05), v(-0.06, 0.28, -0.14), v(0.0, 0.06, -0.09)], [0.016, 0.007]);
}

fn arm(half: &Pen, hand: Vec3) {
    let shoulder = v(0.13, 0.26, -0.005);
    let slack = (0.34 - shoulder.distance(hand)).max(0.03);
    let elbow = shoulder.midpoint(hand) + v(0.5, -0.4, -0.2) * slack;
    let cuff = elbow.lerp(hand, 0.5);
    half.with(coat()).limb([shoulder, elbow, cuff], [0.038, 0.032, 0.03]);
    half.with(facings()).at(cuff).growing(hand - elbow).ring(Vec3::ZERO, 0.026, 0.015);
    half.with(bone()).rod(cuff, hand, [0.013; 2]);
    half.with(bone()).rock(hand, Vec3::splat(0.026), 1);
}

fn tricorn(hat: &Pen) {
    let felt = mottled(rgb(34, 38, 56), rgb(58, 64, 84), Vec3::splat(30.0), 0.1);
    hat.with(felt.clone()).egg(Vec3::Y * 0.025, v(0.074, 0.058, 0.078));
    for third in hat.yaw(60.0).all_round(3) {
        let brim = third.at(Vec3::Z * 0.066).pitch(14.0);
        let outline =
            [(-0.135, 0.0), (0.0, -0.01), (0.135, 0.0), (0.1, 0.04), (0.0, 0.075), (-0.1, 0.04)];
        brim.with(felt.clone()).plate(&outline, 0.008, 0.002);
        brim.with(brass())
            .curve([v(-0.135, 0.005, 0.0), v(0.0, 0.14, 0.0), v(0.135, 0.005, 0.0)], [0.007; 2]);
    }
}

fn musket(gun: &Pen, pose: Pose) {
    gun.with(walnut())
        .limb([v(0.0, -0.025, -0.12), Vec3::ZERO, Vec3::Z * 0.26], [0.03, 0.017, 0.015]);
    gun.with(iron()).rod(v(0.0, 0.016, 0.02), v(0.0, 0.016, 0.38), [0.013, 0.012]);
    for (z, radius) in [(0.1, 0.016), (0.24, 0.016), (0.385, 0.019)] {
        gun.with(brass()).at(v(0.0, 0.012, z)).pitch(90.0).ring(Vec3::ZERO, radius, 0.007);
    }
    let muzzle = v(0.0, 0.016, 0.42);
    gun.flare(muzzle, pose.pick([0.0, 0.16, 0.0, 0.0, 0.0, 0.0, 0.0]), Brine, glint);
    gun.flare(muzzle, pose.pick([0.0, 0.0, 0.19, 0.0, 0.0, 0.0, 0.0]), Brine, star(9, 2));
}
