//! A stag in a mantle of leaves, whose antlers are boughs in blossom.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::{Legs, cream, dappled, ear, leaf, tawny};
use crate::figure::flare::Element::Thorn;
use crate::figure::paint::{blended, glossy};
use crate::figure::{Pen, along, dice, scatter, spread, v};
use crate::material::rgb;
use crate::monsters::Pose;
use crate::monsters::beasts::coats::{inlaid, light, luminous, shaded};
use crate::monsters::beasts::gaze::Gaze;
use crate::monsters::beasts::sheet;
use crate::noise::ramp;
use crate::shapes::{stripes, turns};

pub fn draw(pen: &Pen, pose: Pose) {
    let height =
        pose.pick([0.44 + 0.01 * pose.sway(0.25).abs(), 0.49, 0.42, 0.44, 0.42, 0.29, 0.12]);
    let body =
        pose.posture(&pen.at(v(0.0, height, -0.07)), [-4.0, -26.0, 9.0], 2.0, [0.0, 62.0, -10.0]);
    let coat = body.with(dappled(light(rgb(206, 232, 150), pose), 0.07));
    coat.egg(Vec3::ZERO, v(0.108, 0.11, 0.26));
    coat.soft(0.03).egg(v(0.0, -0.005, 0.12), v(0.12, 0.14, 0.14));
    coat.soft(0.03).ball(v(0.0, 0.01, -0.16), 0.11);
    let legs = Legs {
        shoulder: v(0.072, -0.03, 0.16),
        hip: v(0.062, -0.015, -0.18),
        length: 0.425,
        girth: 0.025,
    };
    legs.draw(pen, &body, pose);

    let tail = body.at(v(0.0, 0.07, -0.25)).roll(14.0 * pose.sway(0.1));
    for (roll, pitch) in [(0.0, -40.0), (-36.0, -66.0), (36.0, -66.0), (0.0, -100.0)] {
        leaf(&tail.pitch(pitch).roll(roll).yaw(180.0), 0.15);
    }
    blossom(&tail.at(v(0.0, 0.03, -0.04)).facing(v(0.0, 0.5, -1.0)), 0.04, pose);

    let [up, ahead] = pose.pick([
        [0.32, 0.27],
        [0.25, 0.32],
        [0.19, 0.35],
        [0.32, 0.23],
        [0.31, 0.25],
        [0.25, 0.31],
        [0.0, 0.38],
    ]);
    let (nape, poll) = (v(0.0, 0.02, 0.16), v(0.0, up, ahead));
    let neck = body.at(nape).growing(poll - nape);
    mantle(&neck, nape.distance(poll), pose);
    let head = pose.posture(&body.at(poll), [8.0, 18.0, 26.0], -3.0, [-42.0, -30.0, 20.0]);
    face(&head.scaled(1.12), pose);
    // The corpse's antlers are swept back, or they would stand as tall as a living thing.
    let crown = if pose.is_dead() { head.pitch(-20.0).scaled(0.8) } else { head.clone() };
    for half in crown.both_sides() {
        antler(&half, pose);
    }
    pose.cast(&head, [v(0.0, 0.26, 0.06), v(0.0, 0.24, 0.12)], 0.19, Thorn);
    petals(&head, pose);
}

/// Draws a neck along y, with a white ruff in front and rows of leaves behind.
fn mantle(neck: &Pen, length: f32, pose: Pose) {
    let throat = blended(tawny(), cream(), |point| ramp(0.0, 0.04, point.z));
    neck.with(throat).soft(0.03).rod(Vec3::ZERO, Vec3::Y * length, [0.105, 0.052]);
    for (row, share) in spread(4, 0.16, 0.7).enumerate() {
        let radius = 0.108 - 0.06 * share;
        let count = 10 - row as u32;
        for round in spread(count, 52.0, 308.0) {
            let seat = neck.at(Vec3::Y * share * length).yaw(round).at(Vec3::Z * radius);
            leaf(&seat.pitch(138.0 - pose.attack(24.0, 10.0)), 0.15 - 0.06 * share);
        }
        for round in [-24.0, 0.0, 24.0] {
            let seat = neck.at(Vec3::Y * share * length).yaw(round).at(Vec3::Z * 0.7 * radius);
            seat.with(cream()).soft(0.008).spike(Vec3::ZERO, v(0.0, -0.13, 0.07), 0.04);
        }
    }
    for (round, share) in [(80.0, 0.3), (-80.0, 0.3), (150.0, 0.45), (-150.0, 0.45)] {
        blossom(
            &neck.at(Vec3::Y * share * length).yaw(round).at(Vec3::Z * 0.135).pitch(-25.0),
            0.032,
            pose,
        );
    }
}

fn face(head: &Pen, pose: Pose) {
    let coat =
        blended(tawny(), cream(), |point| ramp(0.008, -0.008, point.y + 0.016 + 0.12 * point.z));
    let coat = inlaid(coat, light(rgb(170, 236, 110), pose), |point| {
        (1.6 * point.x.abs() + (point.z - 0.055).abs() - 0.026).max(-point.y)
    });
    let gaze =
        Gaze { centre: v(0.05, 0.014, 0.048), turn: 48.0, size: 0.024, slant: 0.2, iris: Thorn };
    let fur = head.with(gaze.on(coat, pose));
    fur.egg(Vec3::ZERO, v(0.07, 0.068, 0.08));
    fur.soft(0.025).rod(v(0.0, -0.012, 0.04), v(0.0, -0.034, 0.135), [0.044, 0.027]);
    head.with(glossy(rgb(36, 26, 26), 0.8)).egg(v(0.0, -0.024, 0.156), v(0.019, 0.014, 0.012));
    let droop = pose.pick([68.0, 55.0, 75.0, 100.0, 90.0, 105.0, 105.0]);
    for half in head.both_sides() {
        ear(&half.at(v(0.05, 0.025, -0.03)).roll(-droop).yaw(15.0).pitch(-20.0), 0.125);
    }
}

fn antler(half: &Pen, pose: Pose) {
    let wood = half.with(glossy(rgb(104, 76, 52), 0.3)).tipped(glossy(rgb(200, 180, 140), 0.3));
    let beam =
        [v(0.03, 0.05, -0.01), v(0.11, 0.13, -0.06), v(0.24, 0.21, -0.12), v(0.29, 0.37, -0.1)];
    wood.strand(&beam, &[0.02, 0.016, 0.007]);
    let tines = [
        (0.16, v(0.03, 0.1, 0.13)),
        (0.38, v(-0.03, 0.2, 0.03)),
        (0.52, v(0.15, 0.01, 0.07)),
        (0.64, v(-0.06, 0.16, -0.13)),
        (0.76, v(0.1, 0.06, -0.09)),
    ];
    let mut tips = vec![beam[3]];
    for (share, tine) in tines {
        let root = along(&beam, share);
        wood.strand(&[root, root + tine * v(0.65, 0.35, 0.65), root + tine], &[0.013, 0.006]);
        tips.push(root + tine);
    }
    let size = 0.042 + pose.attack(0.01, 0.005);
    for (tip, index) in tips.into_iter().zip(0..) {
        // Three to a twig, so that one faces the viewer from any side.
        for (spoke, place) in half.at(tip).yaw(47.0 * index as f32).all_round(3).iter().zip(0..) {
            let chance = dice(3 * index + place, 4);
            let seat = spoke.at(v(0.0, 0.022 * chance.y, 0.022)).pitch(-18.0 + 16.0 * chance.x);
            blossom(&seat.roll(70.0 * chance.z), size * (1.0 + 0.15 * chance.z), pose);
        }
        leaf(&half.at(tip - Vec3::Y * 0.02).yaw(50.0 * index as f32).roll(-125.0), 0.075);
    }
}

/// Draws a flower of five petals, which opens towards z.
fn blossom(pen: &Pen, radius: f32, pose: Pose) {
    let colours = [rgb(255, 220, 90), rgb(236, 84, 136), rgb(250, 160, 190), rgb(255, 214, 226)];
    let paint = shaded(colours, 0.2, move |point| point.truncate().length() / radius);
    sheet(
        &pen.with(luminous(paint, 0.55, pose)),
        (Vec2::ZERO, radius),
        [0.005, 0.25 * radius],
        move |at| {
            let petal = Vec2::from_angle(TAU * stripes(turns(at), 0.2)) * at.length();
            (petal.distance(Vec2::X * 0.6 * radius) - 0.38 * radius).min(at.length() - 0.4 * radius)
        },
    );
}

/// Draws the petals that a blow shakes loose.
fn petals(head: &Pen, pose: Pose) {
    let petal = head.with(light(rgb(250, 170, 200), pose));
    for chance in scatter(pose.pick([0, 0, 12, 10, 16, 12, 0]), pose.seed()) {
        let place = petal.at(v(0.0, 0.14, 0.0) + chance * v(0.38, 0.2, 0.2));
        place.growing(chance).egg(Vec3::ZERO, v(0.012, 0.018, 0.006));
    }
}
