//! A dead sailor in a sodden greatcoat, with kelp for a beard. He still has his musket.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Pose;
use super::anatomy::{SOCKET, barnacles, chain, grinning_skull, joint, ribs, talons};
use super::hides::{cloth, corroded, fibres, flesh, kelp, rusty, stained, weathered};
use super::rags::Drape;
use crate::figure::flare::{Element::Brine, glint, star};
use crate::figure::grain::waves;
use crate::figure::paint::{Paint, blended, hollow};
use crate::figure::{Pen, SIDES, along, scatter, spread, v};
use crate::material::rgb;
use crate::noise::ramp;
use crate::shapes::{segment, turned, turns};

fn coat() -> Paint {
    let slime = cloth(rgb(22, 32, 24), rgb(82, 98, 72), 0.6);
    stained(cloth(rgb(14, 22, 34), rgb(66, 92, 118), 0.4), slime, 10.0, 0.28)
}

fn facings() -> Paint {
    cloth(rgb(34, 12, 12), rgb(116, 48, 40), 0.3)
}

fn leather() -> Paint {
    flesh(rgb(14, 11, 10), rgb(66, 48, 36))
}

fn bone() -> Paint {
    weathered(rgb(178, 182, 154), 1.5)
}

fn braiding() -> Paint {
    corroded(rgb(190, 152, 82), rgb(70, 110, 92))
}

pub fn draw(pen: &Pen, pose: Pose) {
    let hips = pose.pick([
        v(0.012 * pose.sway(0.25), 0.46 + 0.012 * pose.sway(0.25).abs(), -0.02),
        v(0.0, 0.45, -0.08),
        v(0.0, 0.45, -0.1),
        v(0.02, 0.45, 0.0),
        v(0.0, 0.41, 0.06),
        v(0.03, 0.25, -0.06),
        v(0.0, 0.06, 0.0),
    ]);
    let angles = [
        [11.0, 6.0 * pose.sway(0.0), 3.0 * pose.sway(0.25)],
        [12.0, -24.0, 0.0],
        [-2.0, -30.0, 0.0],
        [-14.0, 20.0, 9.0],
        [-28.0, -10.0, -8.0],
        [16.0, 10.0, 18.0],
        [-88.0, 62.0, 0.0],
    ];
    let body = pose.turn(&pen.at(hips), angles).with(coat());
    let skirts = match pose.is_dead() {
        true => body.stretched(v(1.2, 1.0, 0.4)),
        false => pen.at(hips).stretched(v(1.0, (hips.y / 0.42).min(1.0), 0.85)).with(coat()),
    };
    let tails = Drape {
        length: 0.42,
        radii: [0.085, 0.125, 0.16, 0.19],
        gap: [0.04, 0.11],
        torn: 0.35,
        trail: 0.06,
        time: pose.time(),
    };
    tails.draw(&skirts.at(Vec3::Y * 0.06));
    trunk(&body, pose);

    let held = (v(-0.1, 0.07, 0.15), v(0.9, 0.42 + 0.04 * pose.sway(0.25), 0.55));
    let level = |rise: f32| body.locate(pen, v(0.03, rise, 1.0)) - body.locate(pen, Vec3::ZERO);
    let (grip, aim) = pose.pick([
        held,
        (v(-0.025, 0.27, 0.16), level(-0.04)),
        (v(-0.035, 0.26, 0.14), level(0.1)),
        (v(-0.22, 0.08, 0.13), v(0.2, 0.8, 0.6)),
        (v(-0.27, 0.12, 0.1), v(-0.45, 0.3, 0.8)),
        (v(-0.2, 0.02, 0.13), v(-0.6, -0.1, 0.7)),
        (v(-0.25, 0.06, -0.02), v(0.1, -1.0, 0.02)),
    ]);
    musket(&body.at(grip).facing(aim), pose);
    let fore = grip + aim.normalize() * 0.2 - Vec3::Y * 0.025;
    let free = pose.pick([
        fore,
        fore,
        fore,
        v(0.1, 0.17, 0.15),
        v(0.32, 0.33, 0.08),
        v(0.17, 0.0, 0.12),
        v(0.3, 0.3, -0.02),
    ]);
    for (side, wrist) in
        SIDES.into_iter().zip([grip * v(-1.0, 1.0, 1.0) + v(0.03, -0.01, -0.03), free])
    {
        arm(&body.side(side), wrist, if side < 0.0 || pose.0 < 6 { 0.8 } else { 0.1 });
        leg(pen, &body, pose, side);
    }
    let angles = [
        [-5.0, -5.0 * pose.sway(0.0), 5.0],
        [-4.0, 22.0, 9.0],
        [-4.0, 26.0, 4.0],
        [-14.0, 20.0, 12.0],
        [-14.0, 0.0, -12.0],
        [-14.0, 0.0, 16.0],
        [10.0, -40.0, 0.0],
    ];
    let face = pose.turn(&body.at(v(0.0, 0.385, 0.06)), angles).scaled(1.14);
    head(&face, pose);
    hat(&match pose.0 {
        7 => face.at(v(0.03, 0.05, -0.04)).roll(-16.0),
        8 => pen.at(v(0.28, 0.3, 0.05)).roll(-50.0),
        9 => pen.at(v(-0.24, 0.03, 0.16)).yaw(30.0),
        _ => face.at(v(0.0, 0.04, -0.005)).pitch(-5.0),
    });
    pose.bleed(&body, v(0.0, 0.22, 0.08), 0.24, Brine);
    pose.pool(pen, 0.27, rgb(10, 28, 32));
}

fn trunk(body: &Pen, pose: Pose) {
    let cloth = body.rough(0.004, 26.0);
    cloth.egg(v(0.0, 0.215, -0.01), v(0.118, 0.115, 0.085));
    cloth.soft(0.03).egg(v(0.0, 0.08, 0.0), v(0.085, 0.11, 0.068));
    body.with(hollow()).carving().egg(v(0.0, 0.19, 0.075), v(0.068, 0.15, 0.095));
    let heart = v(0.0, 0.2, 0.015);
    body.with(pose.core(Brine, heart, 0.058)).egg(heart, v(0.055, 0.075, 0.03));
    pose.lamp(body, v(0.0, 0.16, 0.06), 0.04, Brine);
    for y in spread(13, 0.03, 0.35) {
        body.with(bone()).egg(v(0.0, y, 0.005 + 0.2 * (y - 0.28).max(0.0)), v(0.018, 0.012, 0.018));
    }
    let cape = Drape {
        length: 0.17,
        radii: [0.06, 0.155, 0.18, 0.19],
        gap: [0.05, 0.115],
        torn: 0.35,
        trail: 0.0,
        time: 0.0,
    };
    cape.draw(&body.at(v(0.0, 0.335, -0.01)).stretched(v(1.0, 1.0, 0.66)));
    for side in SIDES {
        let half = body.side(side);
        ribs(&half.at(v(0.0, 0.295, -0.015)).with(bone()), 0.068, 0.0062);
        let lapel = [
            v(0.075, 0.31, 0.055),
            v(0.083, 0.22, 0.078),
            v(0.066, 0.12, 0.06),
            v(0.05, 0.05, 0.064),
        ];
        half.with(facings()).ribbon(&lapel, &[0.02, 0.017, 0.008], 0.005);
        for share in spread(5, 0.12, 0.85) {
            half.with(braiding()).ball(along(&lapel, share) + v(0.004, 0.0, 0.006), 0.0075);
        }
        let collar = half.at(v(0.06, 0.31, -0.015)).yaw(-62.0).with(facings());
        collar.ribbon(
            &[Vec3::ZERO, v(0.0, 0.04, -0.005), v(0.0, 0.075, -0.03)],
            &[0.045, 0.055],
            0.005,
        );
        barnacles(&half.at(v(0.125, 0.308, 0.0)).roll(-25.0), 7, 0.034, (2.0 + side) as u32);
        for (x, z, length) in [(0.15, 0.05, 0.2), (0.1, -0.095, 0.26), (0.175, -0.03, 0.15)] {
            let course = [
                v(0.8 * x, 0.31, 0.4 * z),
                v(1.1 * x, 0.25, 1.2 * z),
                v(1.1 * x, 0.28 - length * (1.0 + 0.2 * side), 1.3 * z),
            ];
            half.with(kelp()).rough(0.003, 50.0).ribbon(&course, &[0.008, 0.012, 0.002], 0.003);
        }
    }
    let belt = body.at(Vec3::Y * 0.035).roll(6.0);
    belt.with(leather()).egg(Vec3::ZERO, v(0.096, 0.026, 0.084));
    belt.with(braiding()).block(Vec3::Z * 0.082, v(0.022, 0.018, 0.005), 0.003);
    belt.with(leather()).block(Vec3::Z * 0.085, v(0.013, 0.01, 0.004), 0.002);
    chain(
        &body.with(rusty()),
        &[v(-0.085, 0.03, 0.06), v(-0.02, -0.06, 0.1), v(0.09, 0.02, 0.06)],
        0.028,
    );
}

fn arm(half: &Pen, wrist: Vec3, grip: f32) {
    let shoulder = v(0.125, 0.27, -0.005);
    let elbow = joint(shoulder, wrist, 0.32, v(0.8, -0.7, -0.4));
    let cuff = elbow.lerp(wrist, 0.55);
    half.rough(0.005, 34.0).limb([shoulder, elbow, cuff], [0.042, 0.035, 0.032]);
    let sleeve = half.at(cuff).growing(wrist - elbow);
    sleeve
        .with(facings())
        .rough(0.003, 40.0)
        .lathe(&[(0.0, -0.03), (0.044, -0.035), (0.035, 0.025), (0.0, 0.01)], 0.003);
    sleeve.with(braiding()).ring(Vec3::NEG_Y * 0.033, 0.045, 0.004);
    for x in [-0.007, 0.007] {
        half.with(bone()).rod(cuff + Vec3::Y * x, wrist + Vec3::Y * 0.6 * x, [0.006, 0.007]);
    }
    talons(
        &half.at(wrist).growing(wrist - elbow).yaw(180.0).scaled(0.85).with(bone()),
        &bone(),
        grip,
        0.006,
    );
}

fn leg(pen: &Pen, body: &Pen, pose: Pose, side: f32) {
    let half = body.side(side);
    let z = pose.pick([
        0.0,
        0.12 * side - 0.06,
        0.12 * side - 0.06,
        0.05 * side,
        -0.07 * side,
        -0.26,
        0.0,
    ]);
    let foot = match pose.is_dead() {
        true => half.at(v(0.11 + 0.04 * side, -0.43, -0.02)).yaw(55.0),
        false => pen.at(v(0.095 * side, 0.0, z) + pose.step(side, 0.12, 0.06)).side(side).yaw(16.0),
    };
    let (hip, ankle) = (v(0.045, 0.0, 0.005), half.locate(&foot, Vec3::Y * 0.045));
    let knee = joint(hip, ankle, 0.45, v(if pose.is_dead() { 2.0 } else { 0.15 }, 0.0, 1.0));
    let breeches = half.with(cloth(rgb(30, 30, 24), rgb(112, 106, 84), 0.2)).rough(0.005, 36.0);
    breeches.rod(hip, hip.lerp(knee, 0.66), [0.046, 0.035]);
    half.with(bone()).limb([hip, knee, ankle], [0.014, 0.016, 0.011]);
    half.with(bone()).soft(0.008).ball(knee, 0.023);
    let boot = half.with(leather()).rough(0.003, 40.0);
    boot.rod(knee.lerp(ankle, 0.4), ankle, [0.034, 0.026]);
    let top = boot.at(knee.lerp(ankle, 0.3)).growing(knee - ankle);
    top.lathe(&[(0.0, -0.03), (0.037, -0.035), (0.048, 0.025), (0.038, 0.02), (0.0, -0.01)], 0.003);
    foot.with(leather()).soft(0.02).egg(v(0.0, 0.022, 0.03), v(0.034, 0.025, 0.072));
    barnacles(&foot.at(v(0.012, 0.04, 0.04)).scaled(0.7), 3, 0.025, 1);
}

/// Draws a musket that is gripped at the origin, and points along z.
fn musket(gun: &Pen, pose: Pose) {
    let wood = gun.with(fibres(rgb(28, 18, 12), rgb(104, 68, 40), 0.5)).stretched(v(0.7, 1.0, 1.0));
    wood.strand(
        &[v(0.0, -0.03, -0.13), v(0.0, -0.005, -0.02), v(0.0, 0.008, 0.08), v(0.0, 0.01, 0.27)],
        &[0.034, 0.016, 0.02, 0.014],
    );
    let barrel = gun.at(Vec3::Y * 0.024).pitch(90.0);
    let outline =
        [(0.0, 0.02), (0.014, 0.02), (0.012, 0.31), (0.027, 0.38), (0.021, 0.38), (0.0, 0.32)];
    barrel.with(rusty()).lathe(&outline, 0.002);
    for y in [0.12, 0.24] {
        barrel.with(braiding()).ring(v(0.0, y, 0.007), 0.019, 0.005);
    }
    gun.with(rusty()).limb(
        [v(0.0, 0.02, 0.015), v(0.0, 0.055, 0.0), v(0.0, 0.06, 0.025)],
        [0.006, 0.005, 0.006],
    );
    for (z, length) in [(0.16, 0.11), (0.29, 0.07)] {
        let course = [v(0.0, 0.04, z), v(0.018, 0.0, z), v(0.01, -length, z - 0.01)];
        gun.with(kelp()).strand(&course, &[0.006, 0.008, 0.002]);
    }
    let muzzle = v(0.0, 0.024, 0.39);
    gun.flare(muzzle, pose.pick([0.0, 0.11, 0.0, 0.0, 0.0, 0.0, 0.0]), Brine, glint);
    gun.flare(muzzle, pose.pick([0.0, 0.0, 0.19, 0.0, 0.0, 0.0, 0.0]), Brine, star(9, 2));
}

fn head(head: &Pen, pose: Pose) {
    let skull = head.scaled(0.07);
    grinning_skull(
        &skull,
        rgb(196, 198, 168),
        pose.pick([14.0, 8.0, 28.0, 32.0, 40.0, 30.0, 25.0]),
        0.14,
    );
    for half in skull.both_sides() {
        pose.eye(&half.at(SOCKET), Vec3::splat(0.1), Brine);
    }
    for (angle, chance) in spread(17, 42.0, 318.0).zip(scatter(17, 3)) {
        let length = (0.1 + 0.04 * chance.y) * pose.pick([1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 0.6]);
        let top = if (70.0..290.0).contains(&angle) {
            v(0.0, 0.03, 0.054)
        } else {
            v(0.0, -0.065, 0.038)
        };
        let course = [
            top,
            top + v(0.008 * chance.x, -0.5 * length, 0.014),
            top + v(0.014 * chance.z, -length, 0.012),
        ];
        head.yaw(angle).with(kelp()).rough(0.002, 60.0).strand(&course, &[0.007, 0.007, 0.002]);
    }
}

fn hat(hat: &Pen) {
    // The brim is pinned up on three sides, and one of its corners points ahead.
    let brim = |point: Vec3| {
        let pinned = (turns(point.xz()) * 3.0 * std::f32::consts::PI).sin().abs();
        (0.15 - 0.066 * pinned.powf(0.7), 0.012 + 0.058 * pinned)
    };
    let felt = stained(cloth(rgb(10, 12, 16), rgb(44, 52, 62), 0.4), coat(), 14.0, 0.3);
    let trimmed = blended(felt.clone(), braiding(), move |point| {
        ramp(0.86, 0.9, turned(point).x / brim(point).0)
    });
    hat.with(felt).rough(0.003, 30.0).egg(Vec3::Y * 0.02, v(0.064, 0.052, 0.068));
    hat.with(trimmed).shape(Vec3::Y * 0.02, 0.17, move |point| {
        let (out, rise) = brim(point);
        let edge = Vec2::new(out + 0.005 * waves(point * 45.0), rise);
        0.6 * (segment(turned(point), Vec2::new(0.058, -0.004), edge) - 0.006)
    });
    barnacles(&hat.at(v(0.03, 0.06, 0.02)).roll(-20.0).scaled(0.8), 5, 0.03, 5);
}
