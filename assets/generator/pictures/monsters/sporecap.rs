//! A hulking toadstool, with a split for a mouth and roots for limbs.

use std::f32::consts::TAU;
use std::rc::Rc;

use glam::{Vec2, Vec2Swizzles, Vec3, Vec3Swizzles};

use super::Pose;
use super::anatomy::{braid, enamel, fangs, joint, talons};
use super::hides::{fibres, flesh, smouldering, stained, weathered};
use crate::figure::flare::{Element::Thorn, cloud};
use crate::figure::grain::{crags, furrows, waves};
use crate::figure::paint::{Finish, Paint, blended, glossy, hollow};
use crate::figure::{Pen, SIDES, along, scatter, spread, v};
use crate::material::rgb;
use crate::noise::ramp;
use crate::shapes::{turned, turns};

const BRIM: f32 = 0.39;

fn stalk() -> Paint {
    let rot = fibres(rgb(26, 26, 16), rgb(96, 92, 58), 0.5);
    stained(fibres(rgb(62, 50, 36), rgb(190, 176, 140), 0.35), rot, 8.0, 0.28)
}

fn root() -> Paint {
    fibres(rgb(18, 14, 10), rgb(84, 66, 46), 0.3)
}

fn rind() -> Paint {
    stained(
        flesh(rgb(44, 10, 14), rgb(132, 38, 34)),
        flesh(rgb(20, 10, 12), rgb(66, 26, 28)),
        7.0,
        0.35,
    )
}

fn pus(pose: Pose) -> Paint {
    smouldering(glossy(rgb(50, 58, 26), 0.9), Thorn, move |point| {
        (0.5 + 0.15 * pose.heat()) * pose.heat().min(1.0) - 0.35 * furrows(point * 30.0)
    })
}

pub fn draw(pen: &Pen, pose: Pose) {
    let height =
        pose.pick([0.24 + 0.012 * pose.sway(0.25).abs(), 0.25, 0.21, 0.24, 0.23, 0.12, 0.1]);
    let angles = [
        [5.0, 7.0 * pose.sway(0.0), 3.5 * pose.sway(0.25)],
        [-12.0, 0.0, 0.0],
        [17.0, 0.0, 0.0],
        [-10.0, 20.0, 9.0],
        [-20.0, -12.0, -10.0],
        [10.0, 10.0, 22.0],
        [-84.0, 110.0, 0.0],
    ];
    let hips = v(pose.pick([0.0, 0.0, 0.0, 0.05, -0.06, 0.12, 0.12]), height, -0.02);
    let body = pose.turn(&pen.at(hips), angles).with(stalk());
    let body = body.stretched(if pose.is_dead() { v(1.0, 0.8, 0.75) } else { Vec3::ONE });
    trunk(&body, pose);
    face(&body.at(v(0.0, 0.36, 0.085)), pose);
    for side in SIDES {
        limbs(pen, &body, pose, side);
    }
    let tilt = pose.pick([-17.0, -14.0, -24.0, -10.0, -6.0, 12.0, 0.0]);
    match pose.is_dead() {
        true => cap(&pen.at(v(-0.17, 0.075, -0.04)).roll(10.0).scaled(0.72), pose),
        false => cap(&body.at(v(0.0, 0.49, 0.02)).pitch(tilt), pose),
    }
    let spores = pose.pick([0.0, 0.0, 0.17, 0.0, 0.0, 0.0, 0.0]);
    body.flare(v(0.0, 0.2, 0.26), spores, Thorn, cloud(0.25, 2));
    pose.bleed(&body, v(0.0, 0.25, 0.12), 0.28, Thorn);
    pose.pool(pen, 0.3, rgb(26, 34, 12));
}

fn trunk(body: &Pen, pose: Pose) {
    let spine = [v(0.0, 0.02, 0.0), v(0.0, 0.17, -0.01), v(0.0, 0.33, 0.0), v(0.0, 0.53, 0.01)];
    let girths = [0.115, 0.14, 0.135, 0.1];
    body.strand(&spine, &girths.map(|girth| 0.9 * girth));
    for (cord, chance) in body.all_round(15).into_iter().zip(scatter(15, 1)) {
        let point = |share: f32| {
            let drift = 0.025 * waves(chance * 9.0 + share * 2.5);
            v(drift, 0.56 * share - 0.04, 0.86 * along(&girths, share))
        };
        let course: Vec<Vec3> = spread(5, 0.0, 1.0).map(point).collect();
        cord.soft(0.008).strand(&course, &[0.012, 0.024 + 0.006 * chance.x, 0.017]);
    }
    for chance in scatter(26, 6) {
        let sac = body.yaw(180.0 + 150.0 * chance.x).at(v(0.0, 0.13 + 0.1 * chance.y, 0.125));
        let size = (0.019 + 0.01 * chance.z) * pose.pick([1.0, 1.3, 0.9, 1.0, 1.0, 0.8, 0.7]);
        sac.soft(0.012).ball(Vec3::ZERO, 1.15 * size);
        if chance.z > -0.2 {
            sac.with(pus(pose)).ball(Vec3::Z * 0.55 * size, 0.85 * size);
        }
    }
}

fn face(face: &Pen, pose: Pose) {
    let gape = pose.pick([0.075, 0.095, 0.115, 0.085, 0.105, 0.07, 0.05]);
    let lips = [
        v(0.0, -0.045, 0.07),
        v(0.05, -0.06, 0.058),
        v(0.078, -0.055 - gape, 0.035),
        v(0.045, -0.045 - 1.8 * gape, 0.055),
        v(0.0, -0.045 - 2.0 * gape, 0.062),
    ];
    let gullet = v(0.0, -0.048 - gape, 0.05);
    face.with(flesh(rgb(8, 8, 6), rgb(40, 30, 22))).denting(0.01).egg(gullet, v(0.07, gape, 0.1));
    face.with(pus(pose)).egg(gullet - Vec3::Z * 0.085, v(0.035, 0.55 * gape, 0.03));
    pose.lamp(face, gullet - Vec3::Z * 0.03, 0.04, Thorn);
    for half in face.both_sides() {
        half.soft(0.012).rough(0.003, 50.0).strand(&lips, &[0.014, 0.012, 0.016]);
        let teeth = half.with(enamel());
        fangs(
            &teeth,
            &[lips[0] + Vec3::X * 0.009, lips[1], lips[1].lerp(lips[2], 0.4)],
            5,
            v(-0.008, -0.058, 0.004),
            0.0075,
        );
        fangs(
            &teeth,
            &[lips[4] + Vec3::X * 0.011, lips[3], lips[3].lerp(lips[2], 0.5)],
            4,
            v(-0.01, 0.05, 0.006),
            0.007,
        );
        for (place, size) in [
            (v(0.05, 0.012, 0.042), 1.0),
            (v(0.096, -0.022, 0.012), 0.5),
            (v(0.028, 0.066, 0.034), 0.45),
        ] {
            let eye = half.at(place).yaw(450.0 * place.x).roll(26.0).scaled(size);
            eye.with(hollow()).denting(0.008).egg(Vec3::Z * 0.008, v(0.038, 0.025, 0.04));
            pose.eye(&eye.at(Vec3::NEG_Z * 0.012), v(0.02, 0.011, 0.012), Thorn);
            let brow = [v(-0.04, 0.016, 0.016), v(0.0, 0.025, 0.018), v(0.048, 0.018, -0.008)];
            eye.soft(0.008).rough(0.003, 50.0).strand(&brow, &[0.01, 0.015, 0.008]);
        }
    }
}

fn limbs(pen: &Pen, body: &Pen, pose: Pose, side: f32) {
    let half = body.side(side).tipped(root());
    let foot = match pose.is_dead() {
        true => half.at(v(0.12, -0.24, 0.0)).pitch(30.0).scaled(0.7),
        false => pen.at(v(0.15 * side, 0.02, 0.0) + pose.step(side, 0.1, 0.07)).side(side),
    };
    let (hip, ankle) = (v(0.06, 0.05, 0.0), half.locate(&foot, Vec3::Y * 0.04));
    braid(
        &half,
        &[hip, joint(hip, ankle, 0.27, v(0.7, 0.0, 1.0)), ankle],
        &[0.075, 0.058, 0.046],
        6,
        0.2,
    );
    for (toe, chance) in foot.with(root()).all_round(6).into_iter().zip(scatter(6, 2)) {
        let course = [
            v(0.0, 0.07, 0.015),
            v(0.0, 0.015, 0.05),
            v(0.02 * chance.x, -0.012, 0.105 + 0.02 * chance.y),
        ];
        toe.horn(&course, 0.024);
    }

    let wrist = pose.pick([
        v(0.29, 0.04, 0.11) + pose.step(-side, 0.07, 0.0),
        v(0.35, 0.27, 0.15),
        v(0.33, 0.13, -0.05),
        if side < 0.0 { v(0.32, 0.2, 0.08) } else { v(0.15, 0.16, 0.21) },
        v(0.33, 0.22 - 0.08 * side, 0.1),
        v(0.27, 0.1 - 0.08 * side, 0.14),
        v(0.3, 0.06, -0.07),
    ]);
    let shoulder = v(0.13, 0.31, -0.01);
    let elbow = joint(shoulder, wrist, 0.37, v(1.0, -0.3, -0.6));
    braid(&body.side(side), &[shoulder - Vec3::X * 0.03, elbow], &[0.062, 0.046, 0.032], 5, 0.3);
    braid(&half, &[elbow, wrist], &[0.036, 0.046, 0.028], 5, 0.35);
    let palm = half.at(wrist).growing(wrist - elbow).yaw(-60.0).scaled(1.35).with(root());
    talons(&palm, &enamel(), 0.25, 0.0075);
    // Shelves of younger fungus grow on its arms.
    for (place, size) in
        [(shoulder.lerp(elbow, 0.35), 0.062), (shoulder.lerp(elbow, 0.65), 0.048), (elbow, 0.04)]
    {
        let shelf = half.at(place + v(0.03, 0.03, 0.0)).pitch(12.0);
        shelf.with(rind()).rough(0.004, 35.0).egg(Vec3::Y * 0.006, v(size, 0.016, size));
        shelf.with(stalk()).rough(0.004, 35.0).egg(Vec3::ZERO, v(1.06 * size, 0.009, 1.06 * size));
    }
}

/// Returns the height of the cap's top, which droops unevenly towards its brim.
fn dome(place: Vec2) -> f32 {
    let out = place.length_squared() / (BRIM * BRIM);
    let droop = 0.035 * waves(place.extend(0.5) * 5.5) * out.min(1.0);
    0.2 * (-2.4 * out).exp() - 0.045 * out.min(1.5) + droop
}

fn cap(cap: &Pen, pose: Pose) {
    let gills = Rc::new(move |point: Vec3| {
        let gill = (turns(point.xz()) * 52.0 * TAU + 1.5 * waves(point * 12.0)).sin();
        let heat = ramp(0.4, -0.9, gill) * ramp(BRIM, 0.17, turned(point).x) * pose.heat().sqrt();
        let colour = rgb(120, 104, 74) * ramp(-0.6, 1.0, gill);
        Finish {
            colour,
            relief: 0.003 * gill,
            glow: Thorn.colour(0.35 * heat) * heat,
            ..Finish::default()
        }
    });
    let edged = blended(rind(), stalk(), |point| {
        ramp(0.93 * BRIM, 1.08 * BRIM, turned(point).x + 0.03 * crags(point * 24.0))
    });
    let paint = blended(edged, gills, |point| ramp(0.02, 0.032, dome(point.xz()) - point.y));
    cap.with(paint).shape(Vec3::Y * 0.02, BRIM + 0.05, |point| {
        let (out, top) = (turned(point).x, dome(point.xz()));
        let under = top - 0.026 - 0.75 * (top + 0.045);
        let slab = 0.75 * (point.y - top).max(under - point.y);
        if slab > 0.03 {
            return slab.max(out - BRIM - 0.03);
        }
        let round = point.with_y(0.0) / out.max(0.01);
        let split = 0.05 * ramp(0.22, 0.0, waves(round * 2.6).abs()) + 0.012 * waves(round * 11.0);
        slab.max(0.5 * (out - BRIM + split))
    });
    let wart = cap.with(weathered(rgb(186, 168, 128), 2.0)).rough(0.005, 55.0);
    for (index, chance) in scatter(58, 3).enumerate() {
        let out = 0.86 * BRIM * ((index as f32 + 0.5) / 58.0).sqrt();
        let place = Vec2::from_angle(2.4 * index as f32) * out + chance.xz() * 0.018;
        let size = (0.02 + 0.009 * chance.y) * (1.15 - 1.2 * out);
        let (seat, lean) = (v(place.x, dome(place), place.y), v(2.5 * place.x, 1.0, 2.5 * place.y));
        wart.rod(
            seat - lean * 0.005,
            seat + lean * size * (0.7 + 0.6 * chance.z),
            [1.15 * size, 0.3 * size],
        );
    }
    if !pose.is_dead() {
        pose.lamp(cap, v(0.0, -0.05, 0.2), 0.06, Thorn);
        // Threads hang from the brim, and part in front of its face.
        for (angle, chance) in spread(26, 32.0, 328.0).zip(scatter(26, 8)) {
            let place = Vec2::from_angle(angle.to_radians()).yx() * (0.33 + 0.025 * chance.x);
            let top = v(place.x, dome(place) - 0.025, place.y);
            let fall = v(0.012 * pose.sway(0.3), -0.1 - 0.07 * chance.y, 0.025);
            let course = [top, top + fall * 0.5 + chance * 0.008, top + fall];
            cap.with(stalk()).strand(&course, &[0.01, 0.0035, 0.002]);
            if chance.z > 0.3 {
                cap.with(pose.glow(Thorn)).egg(course[2], v(0.006, 0.01, 0.006));
            }
        }
    }
}
