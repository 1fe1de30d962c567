//! A starved, horned devil that throws fire. Its hide is charred, and split over the fire inside.

use std::rc::Rc;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Pose;
use super::anatomy::{enamel, fangs, joint, sinews, talons};
use super::hides::{fibres, flesh, ringed, scaly, smouldering, stained};
use crate::figure::flare::{Element::Ember, fireball};
use crate::figure::grain::{crags, furrows};
use crate::figure::paint::{Paint, blended, glossy, hollow};
use crate::figure::{Pen, SIDES, along, scatter, spread, v};
use crate::material::rgb;
use crate::noise::ramp;
use crate::shapes::polygon;

fn hide() -> Paint {
    stained(scaly(rgb(46, 12, 12), rgb(156, 62, 44)), charred(), 12.0, 0.26)
}

fn charred() -> Paint {
    scaly(rgb(14, 9, 10), rgb(70, 38, 34))
}

fn claw() -> Paint {
    glossy(rgb(30, 24, 24), 0.8)
}

pub fn draw(pen: &Pen, pose: Pose) {
    let bob = 0.018 * pose.sway(0.25).abs();
    let hips = pose.pick([
        v(0.012 * pose.sway(0.25), 0.39 + bob, -0.04),
        v(0.0, 0.39, -0.02),
        v(0.0, 0.33, -0.08),
        v(0.02, 0.38, -0.02),
        v(0.0, 0.37, 0.07),
        v(0.0, 0.19, -0.1),
        v(-0.04, 0.06, -0.03),
    ]);
    let angles = [
        [20.0, 9.0 * pose.sway(0.0), 0.0],
        [-2.0, -28.0, -6.0],
        [32.0, 26.0, 0.0],
        [-10.0, 18.0, 12.0],
        [-32.0, -8.0, -8.0],
        [38.0, -12.0, 14.0],
        [86.0, 50.0, 0.0],
    ];
    let body = pose.turn(&pen.at(hips), angles).with(hide());
    trunk(&body, pose);
    for side in SIDES {
        let half = body.side(side);
        leg(pen, &half, pose, side);
        arm(&half, pose, side);
        wing(&half, pose);
    }
    let wag = 0.1 * pose.sway(0.2);
    let tail = match pose.is_dead() {
        true => [v(0.0, -0.15, -0.02), v(0.1, -0.26, 0.03), v(0.22, -0.2, 0.04)],
        false => [v(0.3 * wag, -0.1, -0.13), v(wag, -0.17, -0.24), v(2.0 * wag, -0.07, -0.33)],
    };
    let course = [v(0.0, 0.0, -0.03), tail[0], tail[1], tail[2]];
    body.tipped(charred()).strand(&course, &[0.026, 0.014, 0.006]);
    body.with(claw()).spike(tail[2], (tail[2] - tail[1]) * 0.45, 0.015);
    let angles = [
        [-12.0, -7.0 * pose.sway(0.0), 0.0],
        [6.0, 24.0, 0.0],
        [-32.0, -20.0, 0.0],
        [-14.0, 22.0, 10.0],
        [-12.0, 0.0, -10.0],
        [-30.0, 15.0, 10.0],
        [-35.0, -65.0, 0.0],
    ];
    head(&pose.turn(&body.at(v(0.0, 0.36, 0.07)), angles).scaled(1.32), pose);
    pose.bleed(&body, v(0.0, 0.22, 0.14), 0.25, Ember);
    pose.pool(pen, 0.25, rgb(34, 8, 6));
}

fn trunk(body: &Pen, pose: Pose) {
    let heart = v(0.0, 0.16, 0.07);
    let furnace = smouldering(hide(), Ember, move |point| {
        let near = ramp(0.11, 0.0, (point - heart).with_y(0.6 * (point.y - heart.y)).length());
        near * (0.75 + 0.2 * pose.heat()) * pose.heat().min(1.0) - 0.9 * furrows(point * 24.0)
    });
    let core = body.with(furnace).soft(0.025);
    core.egg(v(0.0, 0.0, 0.0), v(0.058, 0.05, 0.046));
    core.rod(Vec3::ZERO, v(0.0, 0.15, 0.0), [0.04, 0.052]);
    core.egg(v(0.0, 0.2, 0.0), v(0.088, 0.095, 0.07));
    body.soft(0.015).rod(Vec3::Y * 0.26, v(0.0, 0.34, 0.04), [0.034, 0.027]);
    pose.lamp(body, heart + Vec3::Z * 0.02, 0.04, Ember);
    for half in body.both_sides() {
        let skin = half.soft(0.008);
        skin.at(v(0.052, 0.235, 0.05)).roll(18.0).yaw(20.0).egg(Vec3::ZERO, v(0.052, 0.033, 0.024));
        skin.muscle(v(0.0, 0.34, -0.01), v(0.13, 0.255, -0.01), 0.027);
        skin.muscle(v(0.1, 0.26, -0.025), v(0.025, 0.07, -0.025), 0.033);
        skin.muscle(v(0.01, 0.29, -0.05), v(0.08, 0.17, -0.05), 0.028);
        skin.rod(v(0.012, 0.268, 0.058), v(0.11, 0.285, 0.015), [0.008; 2]);
        skin.rod(v(0.008, 0.27, 0.052), v(0.03, 0.34, 0.04), [0.007; 2]);
        skin.muscle(v(0.03, -0.01, 0.012), v(0.058, 0.16, 0.005), 0.02);
        for share in spread(4, 0.0, 1.0) {
            let (y, out) = (0.195 - 0.07 * share, 0.086 - 0.022 * share * share);
            let front = v(0.02 + 0.02 * share, y - 0.006, 0.067 - 0.02 * share);
            let rib = [v(0.8 * out, y + 0.025, -0.03), v(0.92 * out, y - 0.004, 0.028), front];
            half.soft(0.005).strand(&rib, &[0.008, 0.009, 0.006]);
        }
        for y in spread(3, 0.04, 0.105) {
            half.soft(0.005).egg(v(0.015, y, 0.032), v(0.016, 0.019, 0.014));
        }
    }
    // Singed fur hangs round its hips.
    let fur = body.with(fibres(rgb(10, 7, 8), rgb(58, 36, 32), 0.3));
    for (tuft, chance) in fur.all_round(22).into_iter().zip(scatter(22, 1)) {
        let course = [
            v(0.0, 0.04, 0.036),
            v(0.0, -0.015, 0.066),
            v(0.012 * chance.x, -0.085 - 0.03 * chance.y, 0.07),
        ];
        tuft.horn(&course, 0.015);
    }
    for share in spread(8, 0.0, 1.0) {
        let root = v(0.0, 0.3 * share, -along(&[0.04, 0.04, 0.068, 0.04], share));
        body.with(claw()).spike(root, v(0.0, 0.02, -0.025 - 0.035 * share), 0.011);
    }
}

fn leg(pen: &Pen, half: &Pen, pose: Pose, side: f32) {
    let lunge = side * pose.pick([0.0, 0.1, -0.13, 0.05, -0.06, 0.0, 0.0]);
    let floor = v(0.125 * side, 0.025, lunge - pose.pick([0.0, 0.0, 0.0, 0.0, 0.0, 0.22, 0.0]));
    let foot = match pose.is_dead() {
        true => half.at(v(0.12, -0.33 + 0.05 * side, 0.01)).pitch(50.0),
        false => pen.at(floor + pose.step(side, 0.13, 0.09)).side(side).yaw(14.0),
    };
    let (hip, hock) = (v(0.048, -0.005, 0.0), half.locate(&foot, v(0.0, 0.115, -0.06)));
    let knee = joint(hip, hock, 0.35, v(if pose.is_dead() { 2.0 } else { 0.55 }, 0.2, 1.0));
    sinews(half, [hip, knee, hock], 0.047);
    half.with(charred()).rough(0.002, 60.0).muscle(
        knee.lerp(hock, 0.1),
        knee.lerp(hock, 1.15),
        0.027,
    );
    half.with(claw()).spike(knee, (knee - hip.midpoint(hock)).normalize() * 0.055, 0.013);
    let foot = foot.with(charred());
    foot.strand(&[v(0.0, 0.125, -0.068), v(0.0, 0.05, -0.02), Vec3::ZERO], &[0.021, 0.016, 0.023]);
    foot.with(claw()).spike(v(0.0, 0.12, -0.07), v(0.0, 0.025, -0.04), 0.01);
    for angle in [-34.0, 0.0, 34.0] {
        let toe = foot.yaw(angle).with(charred());
        toe.limb([Vec3::ZERO, v(0.0, 0.002, 0.035), v(0.0, -0.008, 0.055)], [0.013, 0.013, 0.01]);
        toe.with(claw()).spike(v(0.0, -0.006, 0.056), v(0.0, -0.018, 0.035), 0.009);
    }
}

fn arm(half: &Pen, pose: Pose, side: f32) {
    let throws = side < 0.0;
    let [raised, thrown] = match throws {
        true => [v(0.27, 0.39, 0.0), v(0.1, 0.3, 0.28)],
        false => [v(0.24, 0.16, 0.17), v(0.27, 0.12, -0.08)],
    };
    let wrist = pose.pick([
        v(0.22, 0.075, 0.12) + pose.step(-side, 0.06, 0.0),
        raised,
        thrown,
        if throws { v(0.3, 0.2, 0.08) } else { v(0.09, 0.17, 0.13) },
        v(0.31, 0.34, 0.08),
        v(0.2, 0.03, 0.13),
        v(0.24, 0.22 + 0.15 * side, 0.03),
    ]);
    let shoulder = v(0.118, 0.26, 0.0);
    let elbow = joint(shoulder, wrist, 0.3, v(0.8, -0.4, if pose.is_dead() { 0.0 } else { -0.8 }));
    let burnt = blended(hide(), charred(), move |point| ramp(0.13, 0.02, point.distance(wrist)));
    sinews(half, [shoulder, elbow, wrist], 0.038);
    half.with(burnt).soft(0.006).rod(elbow.midpoint(wrist), wrist, [0.019, 0.014]);
    half.with(claw()).spike(elbow, (elbow - wrist).normalize() * 0.07, 0.012);
    for (x, length) in [(0.0, 0.06), (0.022, 0.04)] {
        half.with(claw()).spike(shoulder + v(x, 0.02 - x, 0.0), v(0.6, 0.8, 0.0) * length, 0.011);
    }
    let palm = half.at(wrist).growing(wrist - elbow).yaw(-45.0).scaled(1.3);
    let ember =
        smouldering(charred(), Ember, move |point| 0.4 * pose.heat() - furrows(point * 40.0));
    talons(&palm.with(ember), &claw(), 0.1, 0.006);
    if throws {
        let size = pose.pick([0.0, 0.13, 0.13, 0.0, 0.0, 0.0, 0.0]);
        palm.flare(v(0.0, 0.06, 0.035), size, Ember, fireball(pose.time()));
    }
}

fn wing(half: &Pen, pose: Pose) {
    let swept = pose.pick([26.0 + 10.0 * pose.sway(0.25), 20.0, 40.0, 42.0, 14.0, 40.0, 8.0]);
    let raised = pose.pick([4.0 * pose.sway(0.25), 6.0, 8.0, -14.0, 4.0, -28.0, -40.0]);
    let wing =
        half.at(v(0.04, 0.24, -0.06)).pitch(pose.pick([-14.0, 0.0, -14.0, 0.0, 0.0, 0.0, 0.0]));
    let wing = wing.yaw(swept).roll(raised).scaled(pose.pick([1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 0.8]));
    let wrist = Vec2::new(0.21, 0.27);
    let tips = [(0.44, 0.06), (0.38, -0.14), (0.23, -0.22), (0.0, -0.14)].map(Vec2::from);
    // The skin sags between its fingers, and has worn through in places.
    let mut outline = vec![Vec2::ZERO, Vec2::new(0.12, 0.1), wrist, Vec2::new(0.37, 0.205)];
    for pair in tips.windows(2) {
        let sag = [pair[0], pair[0].midpoint(pair[1]).lerp(wrist, 0.24), pair[1]];
        outline.extend(spread(4, 0.0, 0.78).map(|share| along(&sag, share)));
    }
    outline.push(tips[3]);
    let cup = move |at: Vec2| 0.5 * at.distance_squared(wrist) - 0.058;
    let skin = flesh(rgb(24, 10, 12), rgb(92, 40, 32));
    let veined = Rc::new(move |point: Vec3| {
        let out = point.xy() - wrist;
        let mut finish = skin(v(0.2 * out.x.atan2(-out.y), out.length(), 0.0));
        finish.colour *= 0.25 + 0.9 * ramp(0.05, 0.4, out.length());
        finish
    });
    wing.with(veined).shape(v(0.22, 0.03, 0.0), 0.34, move |point| {
        let out = point.xy() - wrist;
        let pleat = 0.022 * out.length() * (out.x.atan2(-out.y) * 13.0).sin();
        let off = 0.85 * (point.z - cup(point.xy()) - pleat).abs() - 0.003;
        if off > 0.03 {
            return off;
        }
        let inside = polygon(point.xy(), &outline);
        if off.max(inside) > 0.03 {
            return off.max(inside);
        }
        let worn = 0.02 * crags(point * v(26.0, 13.0, 0.0)) - 0.03 + 0.04 * out.length();
        off.max(inside).max(worn + 0.008 * ramp(-0.04, 0.0, inside))
    });
    let place = |at: Vec2| at.extend(cup(at));
    let bones = wing.with(charred());
    let arm = [Vec2::ZERO, Vec2::new(0.125, 0.095), wrist].map(place);
    bones.soft(0.01).limb(arm, [0.02, 0.014, 0.012]);
    bones.ball(arm[2], 0.017);
    wing.with(claw())
        .horn(&[arm[2], arm[2] + v(0.0, 0.04, 0.01), arm[2] + v(-0.03, 0.06, 0.03)], 0.011);
    for tip in &tips[..3] {
        let knuckle = wrist.midpoint(*tip) + (*tip - wrist).perp() * 0.14;
        bones.strand(&[wrist, knuckle, tip.lerp(wrist, -0.08)].map(place), &[0.01, 0.008, 0.002]);
    }
}

fn head(head: &Pen, pose: Pose) {
    head.soft(0.01).egg(v(0.0, 0.012, -0.005), v(0.048, 0.048, 0.06));
    head.soft(0.015).egg(v(0.0, -0.022, 0.035), v(0.034, 0.022, 0.034));
    let jaw = head
        .at(v(0.0, -0.025, -0.005))
        .pitch(pose.pick([22.0, 30.0, 44.0, 40.0, 50.0, 30.0, 25.0]));
    head.with(pose.glow(Ember)).egg(v(0.0, -0.047, 0.018), v(0.02, 0.018, 0.02));
    pose.lamp(head, v(0.0, -0.05, 0.04), 0.016, Ember);
    jaw.with(charred()).spike(v(0.0, -0.028, 0.06), v(0.0, -0.035, 0.014), 0.011);
    for side in SIDES {
        let (half, jaw) = (head.side(side), jaw.side(side));
        half.soft(0.006).strand(
            &[v(0.016, -0.014, 0.056), v(0.042, -0.008, 0.036), v(0.052, 0.004, 0.0)],
            &[0.006, 0.01, 0.005],
        );
        let eye = half.at(v(0.023, 0.008, 0.048)).roll(24.0).yaw(22.0);
        eye.with(hollow()).denting(0.004).egg(Vec3::Z * 0.004, v(0.018, 0.011, 0.014));
        pose.eye(&eye, v(0.012, 0.0066, 0.011), Ember);
        let brow = [v(0.004, 0.007, 0.06), v(0.026, 0.023, 0.054), v(0.05, 0.034, 0.028)];
        half.soft(0.006).strand(&brow, &[0.006, 0.009, 0.006]);
        half.with(hollow()).carving().rod(
            v(0.008, -0.015, 0.068),
            v(0.003, -0.006, 0.064),
            [0.0045, 0.003],
        );
        let ear = half.at(v(0.045, 0.0, -0.01)).stretched(v(1.0, 1.0, 0.5)).tipped(charred());
        ear.horn(&[Vec3::ZERO, v(0.03, 0.002, -0.02), v(0.07, 0.022, -0.06)], 0.016);
        let course = [
            v(0.026, 0.04, 0.015),
            v(0.07, 0.075, -0.005),
            v(0.1, 0.12, -0.01),
            v(0.075, 0.175, 0.025),
        ];
        let horn = half.with(ringed(rgb(20, 14, 14), rgb(70, 52, 44)));
        horn.tipped(ringed(rgb(110, 88, 64), rgb(206, 184, 144))).horn(&course, 0.022);
        horn.spike(v(0.012, 0.04, 0.04), v(0.006, 0.03, 0.016), 0.007);
        jaw.soft(0.006).strand(
            &[v(0.04, 0.01, 0.0), v(0.034, -0.018, 0.025), v(0.006, -0.024, 0.064)],
            &[0.01, 0.01, 0.009],
        );
        let (upper, lower) = (half.with(enamel()), jaw.with(enamel()));
        fangs(
            &upper,
            &[v(0.005, -0.032, 0.064), v(0.022, -0.032, 0.054), v(0.031, -0.03, 0.032)],
            5,
            Vec3::NEG_Y * 0.016,
            0.0042,
        );
        upper.spike(v(0.019, -0.03, 0.06), v(0.0, -0.034, 0.003), 0.0055);
        fangs(
            &lower,
            &[v(0.005, -0.018, 0.067), v(0.02, -0.016, 0.052), v(0.029, -0.012, 0.034)],
            4,
            Vec3::Y * 0.016,
            0.004,
        );
    }
}
