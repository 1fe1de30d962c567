//! A forearm: the glove's strap, linen bindings, and the turned cuff of a coat.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::figure::paint::marked;
use crate::figure::{Pen, v};
use crate::material::rgb;
use crate::noise::{lumps, ramp};
use crate::shapes::{stripes, turns};
use crate::stuffs::{brass, cloth, hide, incised, stitched};

/// Draws an arm from a hand's wrist towards `elbow`, which is in the space of `pen`.
pub fn forearm(pen: &Pen, hand: &Pen, elbow: Vec3) {
    // A wrist is wider than it is deep.
    let arm = hand.pointing(hand.locate(pen, elbow), Vec3::Y).stretched(v(1.0, 0.84, 1.0));
    let sewn = |colour: Vec3, middle: f32, half: f32| {
        stitched(hide(colour), move |point| {
            Vec2::new((point.z - middle).abs() - half, turns(point.xy()) * 21.0)
        })
    };
    arm.with(sewn(rgb(54, 40, 32), 0.0, 3.0)).tube([-0.6, 3.3], 3.6, |point| {
        2.9 + 0.35 * ramp(1.8, 3.4, point.z) + 0.06 * lumps(point * v(0.9, 0.9, 2.0))
    });
    arm.with(sewn(rgb(84, 54, 36), 1.2, 0.8)).band([0.4, 2.0], 3.18);
    for angle in [-60.0, 75.0, 190.0] {
        arm.roll(angle + 32.0).with(brass()).egg(v(0.0, 3.16, 1.2), v(0.34, 0.22, 0.34));
    }
    buckle(&arm.roll(60.0).at(v(0.0, 3.22, 1.2)).with(brass()));

    let lap = |point: Vec3| {
        (point.z / 1.35 + turns(point.xy()) + 0.13 * point.x + 0.2 * lumps(point * 0.4))
            .rem_euclid(1.0)
    };
    let linen = incised(cloth(rgb(128, 118, 100)), 0.03, move |point| ramp(0.7, 1.0, lap(point)));
    arm.with(linen).tube([2.5, 8.5], 3.8, move |point| {
        2.7 + 0.08 * point.z + 0.15 * ramp(1.0, 0.1, lap(point)) * ramp(0.0, 0.1, lap(point))
    });

    let braid = incised(brass(), 0.04, |point| {
        ramp(0.2, 0.0, stripes(turns(point.xy()) * 60.0 + 2.5 * (point.z - 7.6).abs(), 1.0))
    });
    let facing = marked(cloth(rgb(76, 30, 28)), braid, |point| (point.z - 7.6).abs() < 0.4);
    arm.with(facing).tube([6.6, 12.5], 5.4, |point| {
        3.55 + 0.085 * point.z + 0.3 * lumps(point * v(0.45, 0.45, 0.15))
    });
    for angle in [20.0, 100.0, 180.0, 260.0] {
        arm.roll(angle).with(brass()).egg(v(0.0, 4.5, 10.0), v(0.62, 0.36, 0.62));
    }
    arm.with(cloth(rgb(38, 46, 58))).tube([12.0, 40.0], 6.5, |point| {
        let fold = (point.z * 1.1 + 0.6 * point.x + 3.0 * lumps(point * 0.25)).sin();
        3.5 + 0.05 * point.z + 0.42 * (fold * fold + 0.05).sqrt()
    });
}

fn buckle(pen: &Pen) {
    let corners = [(-0.8, -1.0), (0.8, -1.0), (0.8, 1.0), (-0.8, 1.0), (-0.8, -1.0)];
    pen.limb(corners.map(|(x, z)| v(x, 0.0, z)), [0.19; 5]);
    pen.rod(v(-0.8, 0.1, 0.0), v(0.9, 0.2, 0.0), [0.12; 2]);
}
