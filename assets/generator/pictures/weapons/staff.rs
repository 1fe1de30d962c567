//! The cinder staff: a charred root whose fork grips a coal that never goes out.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::arm::forearm;
use super::hand::{Grasp, hand, round_handle};
use super::{AHEAD, aimed, plume, powder_smoke};
use crate::figure::camera::in_view;
use crate::figure::flare::Element::Ember;
use crate::figure::flare::{blast, flame, halo, motes, sparks};
use crate::figure::paint::Paint;
use crate::figure::{Pen, v};
use crate::material::rgb;
use crate::noise::{cells, lumps, ramp};
use crate::shapes::{stripes, turns};
use crate::stuffs::{bone, brass, chased, coal, forged_iron, hide, incised, smouldering, wood};

/// The place of the coal.
pub const COAL: Vec3 = v(0.0, 0.0, 47.0);

/// Paints wood that has burnt to a crackle, with fire in the cracks near the coal.
fn charred(heat: f32) -> Paint {
    let crack = |point: Vec3| cells(point * v(0.85, 0.85, 0.33) + 0.15 * lumps(point * 2.0)).1;
    let burnt = incised(wood(rgb(18, 16, 15), rgb(58, 46, 38), 0.45), 0.09, move |point| {
        ramp(0.14, 0.0, crack(point)) * ramp(14.0, 26.0, point.z)
    });
    smouldering(burnt, Ember, move |point| {
        let near = ramp(16.0, 44.0, point.z + 9.0 * lumps(point * 0.35));
        (0.3 + 0.25 * heat) * (2.0 * near - 1.0) + 0.4 * lumps(point * 0.5) - 30.0 * crack(point)
    })
}

/// Draws the staff along z from `foot`, gripped at the origin. `heat` is 1 at rest.
pub fn model(pen: &Pen, foot: f32, heat: f32) {
    let root = pen.with(charred(heat));
    root.tube([foot, 37.0], 2.8, |point| {
        let strand = 2.0 * stripes(turns(point.xy()) * 3.0 + point.z * 0.11, 1.0);
        1.45 + 0.55 * ramp(24.0, 37.0, point.z)
            + 0.3 * strand * (2.0 - strand)
            + 0.12 * lumps(point * 0.5)
    });
    let lap = |point: Vec3| stripes(point.z / 1.4 + turns(point.xy()), 1.0);
    let thong = incised(hide(rgb(72, 46, 34)), 0.05, move |point| ramp(0.14, 0.0, lap(point)));
    pen.with(thong)
        .tube([foot.max(-6.0), 24.0], 2.1, move |point| 1.8 + 0.12 * ramp(0.0, 0.25, lap(point)));
    pen.with(brass()).hoop(24.2, 1.9, 0.32);
    pen.with(chased(brass(), [32.2, 34.8], 6.0, 1.0))
        .tube([31.5, 35.5], 2.8, |point| 2.3 + 0.08 * (point.z - 31.5));
    for (z, radius) in [(31.3, 2.3), (35.7, 2.65)] {
        pen.with(forged_iron()).hoop(z, radius, 0.4);
    }

    for (index, length) in [25.0, 19.0, 23.0, 18.0].into_iter().enumerate() {
        let prong = move |part: f32| {
            let out = 1.3 + 5.4 * (2.75 * part).sin().powf(1.5);
            let round = Vec2::from_angle(TAU * (index as f32 / 4.0 + 0.2 * part + 0.06)) * out;
            let place = round.extend(35.5 + length * part);
            (place + 0.25 * lumps(place * 0.6), 1.5 - 1.35 * part * part.sqrt())
        };
        root.sweep(12, prong);
        let (knot, _) = prong(0.42);
        root.curve([knot, knot * v(1.5, 1.5, 1.02), knot * v(1.55, 1.55, 1.1)], [0.6, 0.08]);
    }
    pen.with(coal(0.8 + 0.35 * heat)).rock(COAL, v(4.3, 4.3, 5.2), 3);

    let cord = pen.with(hide(rgb(120, 92, 60)));
    cord.hoop(29.6, 2.1, 0.22);
    cord.hoop(30.2, 2.1, 0.22);
    for (z, drop) in [(29.0, 4.0), (30.8, 5.6)] {
        let end = v(2.6, -drop, z - 0.4 * drop);
        cord.curve([v(2.1, 0.3, 30.0), v(2.8, -1.0, z), end], [0.13; 2]);
        pen.with(brass()).ball(end, 0.48);
        pen.with(bone())
            .curve([end, end + v(0.0, -2.0, -1.2), end + v(0.0, -3.6, -0.4)], [0.5, 0.06]);
    }
}

pub fn held(pen: &Pen, frame: usize) {
    let thrust = [0.0, 1.0, 0.7, -0.5, -0.35, -0.1][frame];
    let heat = [1.0, 2.4, 1.8, 0.0, 0.35, 0.75][frame];
    let staff = aimed(pen, in_view(0.64, -0.06, 53.0), [0.39, 0.53], COAL.z);
    let staff = staff.at(Vec3::Z * 3.5 * thrust).pitch(1.0 * thrust).yaw(3.0 * thrust);
    model(&staff.stretched(v(1.25, 1.25, 1.0)), -25.0, heat);

    let coal = pen.locate(&staff, COAL);
    let size = 10.0 + 4.0 * heat.min(1.2);
    pen.flare(coal + v(0.0, 0.5 * size, 1.0), size, Ember, flame(frame as f32 / 6.0));
    pen.flare(coal * 1.14, 17.0, Ember, halo(0.2 + 0.25 * heat));
    match frame {
        1 => {
            pen.flare(coal * 1.08 + 3.0 * AHEAD.extend(0.0), 24.0, Ember, |point| {
                1.2 * blast(AHEAD, 8)(point)
            });
            pen.flare(coal, 23.0, Ember, sparks(20, [0.5, 0.92], 0.008, 3));
        }
        2 => pen.flare(coal * 1.1 + 5.0 * AHEAD.extend(0.0), 21.0, Ember, plume(5)),
        3 | 4 => powder_smoke(pen, coal * 1.1 + Vec3::Y * 5.0, 15.0, 0.5 * frame as f32 - 1.2),
        _ => {}
    }
    pen.flare(coal + Vec3::Y * 6.0, 10.0, Ember, motes(7, [0.4, 0.9], 0.016, frame as u32));

    let grasp = Grasp {
        held: &|point| point.xz().length() - 2.35,
        fan: 0.0,
        trigger: None,
        thumb: [v(1.3, 3.6, -3.9), v(3.0, 5.6, -1.9), v(3.0, 8.0, 0.0)],
        nail: v(1.0, 0.0, -0.8),
    };
    let right = staff.at(Vec3::Z * 1.0).pitch(90.0).yaw(62.0);
    let left = staff.at(Vec3::Z * 17.0).pitch(90.0).side(-1.0).yaw(100.0);
    for (fist, elbow) in [(right, in_view(0.72, -0.9, 48.0)), (left, in_view(0.14, -0.35, 58.0))] {
        let palm = round_handle(&fist, 2.35, 0.0);
        hand(&palm, &fist, &grasp);
        forearm(pen, &palm, elbow);
    }
}
