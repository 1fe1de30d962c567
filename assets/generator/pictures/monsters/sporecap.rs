//! A hulking toadstool, with a split for a mouth and roots for limbs.

use std::f32::consts::TAU;
use std::rc::Rc;

use glam::{Vec2, Vec2Swizzles, Vec3, Vec3Swizzles};

use super::Pose;
use super::anatomy::{braid, enamel, fangs, joint, sinews, talons};
use super::hides::{fibres, flesh, smouldering, stained, weathered};
use super::rags::Drape;
use crate::figure::flare::{Element::Thorn, fireball};
use crate::figure::grain::{crags, waves};
use crate::figure::paint::{Finish, Paint, blended, glossy, hollow};
use crate::figure::{Pen, SIDES, along, scatter, spread, v};
use crate::material::rgb;
use crate::noise::ramp;
use crate::shapes::{egg, turned, turns};

const BRIM: f32 = 0.39;

fn stalk() -> Paint {
    let rot = flesh(rgb(44, 40, 26), rgb(132, 122, 84));
    stained(flesh(rgb(104, 84, 66), rgb(222, 208, 178)), rot, 9.0, 0.25)
}

fn root() -> Paint {
    fibres(rgb(18, 14, 10), rgb(84, 66, 46), 0.3)
}

fn rind() -> Paint {
    stained(
        flesh(rgb(44, 10, 14), rgb(122, 36, 34)),
        flesh(rgb(20, 10, 12), rgb(66, 26, 28)),
        7.0,
        0.35,
    )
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
        [-78.0, 70.0, 0.0],
    ];
    let hips = v(pose.pick([0.0, 0.0, 0.0, 0.05, -0.06, 0.12, 0.12]), height, -0.02);
    let body = pose.turn(&pen.at(hips), angles).with(stalk());
    let body = body.stretched(if pose.is_dead() { v(1.0, 0.8, 0.75) } else { Vec3::ONE });
    trunk(&body, pose);
    face(&body.at(v(0.0, 0.36, 0.085)), pose);
    for side in SIDES {
        limbs(pen, &body, pose, side);
    }
    let tilt = pose.pick([-22.0, -14.0, -30.0, -10.0, -6.0, -12.0, 0.0]);
    match pose.is_dead() {
        true => cap(&pen.at(v(-0.24, 0.12, -0.16)).roll(24.0).scaled(0.72), pose),
        false => cap(&body.at(v(0.0, 0.5, 0.02)).pitch(tilt), pose),
    }
    let spores = pose.pick([0.0, 0.0, 0.17, 0.0, 0.0, 0.0, 0.0]);
    body.flare(v(0.0, 0.17, 0.28), spores, Thorn, fireball(0.2));
    pose.bleed(&body, v(0.0, 0.25, 0.12), 0.28, Thorn);
    pose.pool(pen, 0.3, rgb(26, 34, 12));
}

fn trunk(body: &Pen, pose: Pose) {
    let flesh = body.rough(0.005, 20.0).soft(0.03);
    flesh.strand(&[Vec3::Y * 0.15, Vec3::Y * 0.55], &[0.135, 0.14, 0.125, 0.085]);
    flesh.egg(v(0.0, 0.07, 0.01), v(0.175, 0.13, 0.15));
    for (cord, chance) in body.all_round(17).into_iter().zip(scatter(17, 1)) {
        let point = |share: f32| {
            let drift = 0.03 * waves(chance * 9.0 + share * 2.5);
            v(drift, 0.6 * share - 0.04, along(&[0.08, 0.155, 0.132, 0.128, 0.112, 0.1], share))
        };
        let course: Vec<Vec3> = spread(6, 0.0, 1.0).map(point).collect();
        cord.stretched(v(1.08, 1.0, 1.0))
            .soft(0.014)
            .strand(&course, &[0.006, 0.012, 0.008, 0.014]);
    }
    // What is left of its veil hangs from its shoulders.
    let veil = Drape {
        length: 0.24,
        radii: [0.115, 0.18, 0.2, 0.215],
        gap: [0.11, 0.16],
        torn: 0.55,
        trail: 0.01,
        time: pose.time(),
    };
    veil.draw(&body.at(Vec3::Y * 0.42).with(fibres(rgb(44, 28, 24), rgb(150, 118, 92), 0.3)));
    for chance in scatter(30, 6) {
        let sac = body.at(Vec3::Y * 0.07).yaw(180.0 + 165.0 * chance.x).pitch(28.0 * chance.y);
        let sac = sac.at(Vec3::Z * 0.152);
        let size = (0.02 + 0.01 * chance.z) * pose.pick([1.0, 1.3, 0.9, 1.0, 1.0, 0.8, 0.7]);
        let ripe = smouldering(stalk(), Thorn, move |point| {
            (point.z / size - 0.7 + 0.2 * chance.z) * 1.4 * pose.heat().min(1.3)
        });
        sac.with(ripe).soft(0.014).ball(Vec3::ZERO, size);
    }
}

fn face(face: &Pen, pose: Pose) {
    let gape = pose.pick([0.05, 0.075, 0.09, 0.06, 0.085, 0.05, 0.035]);
    let gullet = v(0.0, -0.065 - gape, 0.04);
    // The mouth is a tear, whose corners are dragged down.
    let sag = |x: f32| -5.5 * x * x;
    let throat = face.with(pose.core(Thorn, gullet, 0.075)).rough(0.005, 38.0).denting(0.014);
    throat.shape(gullet, 0.16, move |point| {
        let point = point - gullet - Vec3::Y * sag(point.x);
        0.8 * egg(point, Vec3::ZERO, v(0.108, gape, 0.085))
    });
    pose.lamp(face, gullet + Vec3::Z * 0.02, 0.035, Thorn);
    let gum = |up: f32| {
        [-0.085, -0.045, 0.0, 0.045, 0.085].map(|x: f32| {
            gullet + v(x, sag(x) + up * gape * (1.05 - 52.0 * x * x), 0.016 - 3.6 * x * x)
        })
    };
    face.soft(0.02).rough(0.004, 40.0).strand(&gum(1.25), &[0.008, 0.016, 0.008]);
    let teeth = face.with(glossy(rgb(54, 40, 26), 0.7));
    fangs(&teeth, &gum(1.0), 11, v(0.0, -0.052, 0.012), 0.008);
    fangs(&teeth, &gum(-1.0), 8, v(0.0, 0.044, 0.012), 0.008);
    for half in face.both_sides() {
        for (place, size) in [(v(0.056, 0.012, 0.04), 1.15), (v(0.03, 0.078, 0.036), 0.5)] {
            let eye = half.at(place).yaw(420.0 * place.x).roll(28.0).scaled(size);
            let socket = eye.with(hollow()).rough(0.003, 45.0).denting(0.01);
            socket.egg(Vec3::Z * 0.008, v(0.04, 0.029, 0.04));
            pose.eye(&eye.at(v(-0.003, -0.004, -0.016)), v(0.016, 0.011, 0.012), Thorn);
            let brow = [v(-0.04, 0.018, 0.01), v(0.0, 0.028, 0.012), v(0.048, 0.02, -0.012)];
            eye.soft(0.02).rough(0.003, 50.0).strand(&brow, &[0.008, 0.013, 0.006]);
        }
    }
}

fn limbs(pen: &Pen, body: &Pen, pose: Pose, side: f32) {
    let half = body.side(side).tipped(root());
    let foot = match pose.is_dead() {
        true => half.at(v(0.12, -0.24, 0.0)).pitch(30.0).scaled(0.7),
        false => pen.at(v(0.15 * side, 0.02, 0.0) + pose.step(side, 0.1, 0.07)).side(side),
    };
    let (hip, ankle) = (v(0.085, 0.03, 0.0), half.locate(&foot, Vec3::Y * 0.04));
    braid(
        &half,
        &[hip, joint(hip, ankle, 0.27, v(0.7, 0.0, 1.0)), ankle],
        &[0.085, 0.066, 0.052],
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
        v(0.31, 0.02, 0.11) + pose.step(-side, 0.07, 0.0),
        v(0.38, 0.33, 0.1),
        v(0.33, 0.13, -0.05),
        if side < 0.0 { v(0.32, 0.2, 0.08) } else { v(0.15, 0.16, 0.21) },
        v(0.33, 0.22 - 0.08 * side, 0.1),
        v(0.27, 0.1 - 0.08 * side, 0.14),
        v(0.3, 0.06, -0.07),
    ]);
    let shoulder = v(0.16, 0.3, -0.01);
    let elbow = joint(shoulder, wrist, 0.37, v(1.0, -0.3, -0.6));
    sinews(&body.side(side).rough(0.004, 30.0), [shoulder, elbow, wrist], 0.055);
    braid(&half, &[elbow, wrist], &[0.04, 0.054, 0.032], 5, 0.35);
    let palm = half.at(wrist).growing(wrist - elbow).yaw(-35.0).scaled(1.45).with(root());
    talons(&palm, &enamel(), 0.12, 0.0075);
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
        let gill = (turns(point.xz()) * 40.0 * TAU + 1.5 * waves(point * 12.0)).sin();
        let heat = ramp(0.4, -0.9, gill) * ramp(BRIM, 0.17, turned(point).x) * pose.heat().sqrt();
        let colour = rgb(120, 104, 74) * ramp(-0.6, 1.0, gill);
        Finish {
            colour,
            relief: 0.003 * gill,
            glow: Thorn.colour(0.4 * heat) * heat * heat,
            ..Finish::default()
        }
    });
    let edged = blended(rind(), stalk(), |point| {
        0.6 * ramp(0.88 * BRIM, 1.08 * BRIM, turned(point).x + 0.03 * crags(point * 24.0))
    });
    let paint = blended(edged, gills, |point| ramp(0.008, 0.014, dome(point.xz()) - point.y));
    cap.with(paint).shape(Vec3::Y * 0.02, BRIM + 0.05, |point| {
        let (out, top) = (turned(point).x, dome(point.xz()));
        let under = top - 0.012 - 0.62 * (top + 0.035).max(0.0);
        let slab = 0.75 * (point.y - top).max(under - point.y);
        if slab > 0.03 {
            return slab.max(out - BRIM - 0.03);
        }
        let round = point.with_y(0.0) / out.max(0.01);
        let split = 0.05 * ramp(0.22, 0.0, waves(round * 2.6).abs()) + 0.012 * waves(round * 11.0);
        slab.max(0.5 * (out - BRIM + split))
    });
    let wart = cap.with(weathered(rgb(164, 144, 110), 2.0)).rough(0.004, 50.0);
    for (index, chance) in scatter(58, 3).enumerate() {
        let out = 0.86 * BRIM * ((index as f32 + 0.5) / 58.0).sqrt();
        let place = Vec2::from_angle(2.4 * index as f32) * out + chance.xz() * 0.018;
        let size = (0.02 + 0.009 * chance.y) * (1.15 - 1.2 * out);
        let (seat, lean) = (v(place.x, dome(place), place.y), v(2.5 * place.x, 1.0, 2.5 * place.y));
        wart.at(seat).growing(lean).egg(Vec3::ZERO, v(1.3 + 0.3 * chance.z, 0.6, 1.2) * size);
    }
    if !pose.is_dead() {
        pose.lamp(cap, v(0.0, -0.04, 0.21), 0.1, Thorn);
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
