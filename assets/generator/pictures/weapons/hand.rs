//! A right hand in a fingerless glove. Its wrist is at the origin, its fingers point along z, its
//! back is towards y and its thumb towards x. A mirrored pen draws the left.

use std::rc::Rc;

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::figure::grain::blotches;
use crate::figure::paint::{Finish, Paint, glossy};
use crate::figure::tooling::{bevelled, oval};
use crate::figure::{Pen, v};
use crate::material::rgb;
use crate::noise::{lumps, mix, ramp};
use crate::shapes::{blend, rod, stripes, turns};
use crate::stuffs::{brass, forged_iron, hide, incised, stitched};

/// From the forefinger to the little one: the knuckle, the lengths of the bones, and the girth.
const FINGERS: [(Vec3, [f32; 3], f32); 4] = [
    (v(2.85, 0.2, 8.9), [4.3, 2.6, 1.75], 1.0),
    (v(0.8, 0.6, 9.3), [4.7, 2.9, 1.85], 1.02),
    (v(-1.2, 0.3, 8.8), [4.4, 2.7, 1.8], 0.96),
    (v(-3.0, -0.35, 7.9), [3.5, 2.0, 1.6], 0.86),
];
/// A finger's radius at each joint, and at its tip.
const RADII: [f32; 4] = [1.06, 0.98, 0.85, 0.74];
const THUMB_ROOT: Vec3 = v(1.7, -0.6, 1.9);

/// How a hand holds something. Places are in the space of the thing's pen.
pub struct Grasp<'a> {
    /// The fingers close until they touch this distance field.
    pub held: &'a dyn Fn(Vec3) -> f32,
    /// The fingers fan out by this many degrees each.
    pub fan: f32,
    /// A forefinger on a trigger has these angles at its joints.
    pub trigger: Option<[f32; 3]>,
    /// Each bone of the thumb points at one of these.
    pub thumb: [Vec3; 3],
    /// The thumb's nail faces this way.
    pub nail: Vec3,
}

/// Returns the pen of a hand that is closed round the y axis, with its wrist behind. `turn` swings
/// the wrist round to the left.
pub fn round_handle(pen: &Pen, radius: f32, turn: f32) -> Pen {
    pen.yaw(-turn).roll(90.0).yaw(14.0).at(v(0.0, 1.25 + radius, -7.7))
}

pub fn hand(pen: &Pen, thing: &Pen, grasp: &Grasp) {
    let mut stalls = Vec::new();
    for (index, (knuckle, lengths, girth)) in FINGERS.into_iter().enumerate() {
        let mut joint = pen.at(knuckle).yaw(grasp.fan * (1.3 - index as f32));
        for (bone, length) in lengths.into_iter().enumerate() {
            let radii = [RADII[bone] * girth, RADII[bone + 1] * girth];
            let touches = |angle: &f32| {
                let end = thing.locate(&joint.pitch(*angle), Vec3::Z * length);
                let middle = thing.locate(&joint.pitch(*angle), Vec3::Z * length * 0.6);
                (grasp.held)(end).min((grasp.held)(middle)) < 0.9 * radii[1]
            };
            let limit = [85, 100, 65][bone];
            let closed = (0..limit).map(|angle| angle as f32).find(touches).unwrap_or(limit as f32);
            let pulling = grasp.trigger.filter(|_| index == 0);
            joint = joint.pitch(pulling.map_or(closed, |angles| angles[bone]));
            phalanx(&joint, length, radii, bone == 2);
            if bone == 0 {
                stall(&joint, 0.62 * length, radii[0] + 0.06);
                stalls.push((knuckle, pen.locate(&joint, Vec3::Z * 0.35 * length), radii[0]));
            }
            joint = joint.at(Vec3::Z * length);
        }
        knuckle_plate(&pen.at(knuckle).pitch(14.0).roll(-9.0 * knuckle.x).scaled(girth));
    }

    let nail = pen.locate(thing, grasp.nail) - pen.locate(thing, Vec3::ZERO);
    let mut joints = [THUMB_ROOT; 4];
    for (bone, length) in [4.7, 3.4, 2.3].into_iter().enumerate() {
        let ahead = (pen.locate(thing, grasp.thumb[bone]) - joints[bone]).normalize();
        joints[bone + 1] = joints[bone] + ahead * length;
        let joint = pen.at(joints[bone]).pointing(ahead, nail);
        match bone {
            1 => {
                phalanx(&joint, length, [1.15, 1.1], false);
                stall(&joint, 0.5 * length, 1.26);
            }
            2 => phalanx(&joint, length, [1.1, 0.9], true),
            _ => {}
        }
    }
    glove(pen, stalls, joints[1]);
}

/// Paints one bone's skin, which is flushed and wrinkled over the joints at its ends.
fn skin(length: f32, is_tip: bool) -> Paint {
    Rc::new(move |point| {
        let from_joint = if is_tip { point.z } else { point.z.min(length - point.z) };
        let joint = ramp(0.75, 0.0, from_joint);
        let line = from_joint * (1.0 + 0.7 * point.x * point.x) + 0.07 * lumps(point * 2.5);
        let wrinkle = ramp(0.07, 0.0, stripes(line, 0.24)) * joint * ramp(-0.1, 0.5, point.y.abs());
        let flush = 0.55 * joint + 0.5 * f32::from(is_tip) * ramp(0.5, length + 0.5, point.z);
        let dirt = ramp(0.0, 0.9, blotches(point * 1.1 + length * 7.0));
        let colour = rgb(164, 124, 102).lerp(rgb(156, 98, 84), flush);
        Finish {
            colour: colour.lerp(rgb(96, 68, 52), 0.65 * dirt) * (1.0 - 0.3 * wrinkle),
            relief: 0.004 * lumps(point * 10.0) - 0.018 * wrinkle,
            gloss: 0.38,
            ..Finish::default()
        }
    })
}

/// Draws a bone along z: flat on its back, waisted between its joints, and padded beneath.
fn phalanx(pen: &Pen, length: f32, radii: [f32; 2], is_tip: bool) {
    let middle = Vec3::Z * length / 2.0;
    pen.with(skin(length, is_tip)).shape(middle, length / 2.0 + radii[0], move |point| {
        let part = (point.z / length).clamp(0.0, 1.0);
        let waist = 0.3 * part * (1.0 - part);
        let shaft = rod(point * v(1.0, 1.08, 1.0), Vec3::ZERO, 2.0 * middle, radii) / 1.08 + waist;
        let pad = v(0.0, -0.22, mix(0.5, 0.72, f32::from(is_tip)) * length);
        blend(shaft, oval(point, pad, v(0.9 * radii[1], 0.85 * radii[1], 0.48 * length)), 0.25)
    });
    if is_tip {
        let (size, bed) = (radii[1], pen.at(v(0.0, 0.66 * radii[1], length - 0.12)).pitch(9.0));
        let is_rim = move |point: Vec3| {
            ramp(0.74, 0.95, (point.xz() / size / Vec2::new(0.72, 0.9)).length())
        };
        let horn =
            incised(glossy(rgb(172, 134, 120), 0.62), 0.01, move |point| 0.7 * is_rim(point));
        bed.with(horn).egg(Vec3::ZERO, v(0.72, 0.36, 0.92) * size);
    }
}

fn leather() -> Paint {
    hide(rgb(54, 40, 32))
}

/// Draws the stub of the glove's finger, with its hem.
fn stall(pen: &Pen, length: f32, radius: f32) {
    let sewn = stitched(leather(), move |point| {
        Vec2::new(point.z - length + 0.28, turns(point.xy()) * 6.72)
    });
    pen.with(sewn).tube([0.0, length], radius + 0.2, move |point| {
        let pucker = (point.z * 7.0 + 2.5 * lumps(point * 1.1)).sin();
        radius + 0.03 * pucker + 0.07 * ramp(length - 0.45, length - 0.2, point.z)
    });
}

fn knuckle_plate(pen: &Pen) {
    pen.with(forged_iron()).scaled(0.94).shape(Vec3::Y, 1.9, |point| {
        let dome = (point.with_z(point.z.max(0.0)).length() - 1.42).abs() - 0.1;
        let outline = (point.xz() * Vec2::new(1.0, 0.72) + Vec2::Y * 0.05).length() - 0.92;
        bevelled(dome, outline, 0.06).max(-point.y)
    });
    pen.with(brass()).ball(v(0.0, 1.38, -0.3), 0.22);
}

/// Draws the palm. Each stall is a knuckle, a point on the finger beyond it, and a radius.
fn glove(pen: &Pen, stalls: Vec<(Vec3, Vec3, f32)>, thumb: Vec3) {
    let seams = move |point: Vec3| {
        let along = (thumb - THUMB_ROOT).normalize();
        let (offset, spread) = (point - THUMB_ROOT, 0.62 + 0.045 * point.z);
        let gusset = rod(point, THUMB_ROOT + along, thumb + along, [2.3, 1.9]);
        let has_points =
            point.y > 0.6 && (2.6..7.2).contains(&point.z) && point.x.abs() < 2.6 * spread;
        let points = if has_points { stripes(point.x / spread + 0.2, 2.0) * spread } else { 9.0 };
        if points < gusset.abs() {
            Vec2::new(points, point.z)
        } else {
            Vec2::new(
                gusset,
                2.6 * offset.dot(along.cross(Vec3::Y)).atan2(offset.y) + offset.dot(along),
            )
        }
    };
    pen.with(stitched(leather(), seams)).shape(v(0.5, -0.8, 5.0), 8.2, move |point| {
        let mut palm = oval(point, v(0.0, -0.1, 0.6), v(2.95, 2.15, 3.2));
        let mut fingers = f32::MAX;
        for &(knuckle, beyond, radius) in &stalls {
            let root = v(0.5 * knuckle.x, 0.15, 2.0);
            palm = blend(palm, rod(point, root, knuckle, [1.3, radius + 0.1]), 0.7);
            fingers = fingers.min(rod(point, knuckle, beyond, [radius + 0.17, radius + 0.04]));
        }
        palm = blend(palm, oval(point, v(-2.2, -1.0, 4.0), v(1.6, 1.5, 3.3)), 0.8);
        let ball = rod(point, v(0.9, -0.9, 2.3), thumb, [2.05, 1.36]);
        let web = rod(point, thumb.lerp(THUMB_ROOT, 0.15), v(2.7, -0.1, 7.0), [0.95, 0.9]);
        let whole = blend(blend(blend(palm, ball, 0.9), web, 0.9), fingers, 0.3);
        if whole > 0.6 {
            return whole;
        }
        // The leather gathers at the wrist, and in the fork of the thumb.
        let slack = ramp(3.4, 0.8, point.z)
            + ramp(2.8, 0.8, point.distance(thumb.midpoint(v(2.7, 0.0, 7.5))));
        whole + 0.06 * slack * (point.z * 5.5 + point.x + 3.5 * lumps(point * 0.55)).sin()
    });
}
