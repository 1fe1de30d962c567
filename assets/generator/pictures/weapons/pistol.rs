//! The sparklock: a duelling pistol with a copper coil round its barrel.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::arm::forearm;
use super::hand::{Grasp, hand, round_handle};
use super::lock::{lock, screw, trigger};
use super::{AHEAD, aimed, octagon, powder_smoke};
use crate::figure::camera::in_view;
use crate::figure::flare::Element::Spark;
use crate::figure::flare::{blast, lightning, sparks, star};
use crate::figure::grain::furrows;
use crate::figure::{Pen, v};
use crate::material::rgb;
use crate::noise::ramp;
use crate::shapes::{stripes, turns};
use crate::stuffs::{
    blued_steel, brass, chased, copper, incised, jewel, smouldering, steel, walnut,
};

const STOCK: [(f32, f32); 15] = [
    (-5.0, -5.6),
    (-0.6, -6.4),
    (0.8, -1.5),
    (2.4, 2.2),
    (5.0, 3.8),
    (11.0, 4.1),
    (24.0, 4.4),
    (26.0, 5.0),
    (26.0, 6.2),
    (14.0, 6.2),
    (13.0, 7.2),
    (5.0, 7.9),
    (1.2, 6.8),
    (-1.2, 3.0),
    (-2.7, -1.0),
];
/// The barrel's axis is this far above the middle of the grip.
const BORE: f32 = 7.5;
const LENGTH: f32 = 31.0;

/// Draws the pistol along z, gripped at the origin. `heat` is 1 at rest.
pub fn model(pen: &Pen, heat: f32, fallen: f32) {
    let chequered = incised(walnut(), 0.03, |point| {
        let line = stripes(point.y + point.z, 0.5).min(stripes(point.y - point.z, 0.5));
        0.7 * ramp(0.1, 0.0, line) * ramp(2.2, 2.0, point.y)
    });
    pen.with(chequered).profile(&STOCK, 1.6, 1.25);
    let butt = pen.at(v(0.0, -6.0, -2.8)).pitch(112.0);
    butt.with(chased(brass(), [-1.0, 1.2], 6.0, 1.0)).egg(Vec3::ZERO, v(2.2, 2.7, 1.8));
    trigger(&pen.at(v(0.0, 3.9, 5.6)));
    lock(&pen.at(v(1.55, 5.9, 5.6)).scaled(0.92), jewel(rgb(236, 168, 40)), fallen);
    pen.with(brass()).stretched(v(2.2, 1.0, 1.0)).strand(
        &[v(0.0, 7.6, 5.0), v(0.0, 7.0, 2.6), v(0.0, 5.6, 0.8), v(0.0, 3.8, -0.5)],
        &[0.36, 0.3, 0.14],
    );
    pen.with(brass()).block(v(0.0, 5.35, 25.0), v(1.68, 1.05, 1.2), 0.8);
    screw(pen, v(1.6, 5.3, 18.5), 0.32);

    let barrel = pen.at(Vec3::Y * BORE);
    barrel.with(chased(brass(), [5.0, 6.6], 8.0, 1.0)).band([4.5, 7.0], 1.62);
    barrel.with(blued_steel()).tube([6.8, 14.0], 1.7, |point| 1.42 * octagon(point));
    barrel.with(steel()).block(v(0.0, 1.65, 7.8), v(0.7, 0.35, 0.18), 0.1);
    for z in [13.8, 23.2] {
        barrel.with(brass()).tube([z - 0.55, z + 0.55], 2.1, |point| {
            1.98 + 0.04 * (turns(point.xy()) * 190.0).sin()
        });
    }
    let charge = smouldering(jewel(rgb(110, 52, 10)), Spark, move |point| {
        let arc = ramp(0.3, 0.0, furrows(point * 0.35 + heat * 9.0));
        (0.3 + 0.5 * heat) * (1.8 * arc + 0.3 * heat - 0.2)
    });
    barrel.with(charge).band([14.0, 23.0], 1.5);
    barrel.with(copper()).shape(Vec3::Z * 18.5, 5.0, |point| {
        let across = stripes(point.z + 1.7 * turns(point.xy()), 1.7);
        let wire = Vec2::new(point.xy().length() - 1.55, across).length() - 0.25;
        wire.max((point.z - 18.5).abs() - 4.5)
    });
    for angle in [-10.0, 110.0, 230.0] {
        let rail = barrel.roll(angle).with(blued_steel());
        rail.block(v(0.0, 2.0, 18.5), v(0.26, 0.16, 5.4), 0.1);
        for z in [13.8, 23.2] {
            rail.with(steel()).ball(v(0.0, 2.12, z), 0.24);
        }
    }
    barrel
        .with(blued_steel())
        .tube([23.0, LENGTH], 1.6, |point| 1.1 + 0.36 * ramp(27.5, LENGTH, point.z));
    barrel.with(brass()).hoop(27.0, 1.12, 0.18);
    barrel.with(brass()).hoop(LENGTH - 0.3, 1.38, 0.3);
    barrel.with(brass()).profile(&[(28.6, 1.0), (30.6, 1.0), (30.6, 2.6), (29.8, 2.5)], 0.12, 0.08);
    let wire = [v(1.8, -1.5, 11.6), v(3.2, -1.9, 13.0), v(1.9, -0.3, 14.0)];
    barrel.with(copper()).curve(wire, [0.16; 2]);
}

pub fn held(pen: &Pen, frame: usize) {
    let kick = [0.0, 0.25, 1.0, 0.7, 0.3, 0.08][frame];
    let heat = [1.0, 2.2, 1.5, 0.2, 0.5, 0.8][frame];
    let fallen = [0.0, 1.0, 1.0, 1.0, 0.55, 0.1][frame];
    let gun = aimed(pen, in_view(0.67, 0.34, 49.0), [0.35, 0.62], 29.0).roll(9.0);
    let gun =
        gun.at(v(0.0, 0.3, -1.6) * kick - Vec3::Y * BORE).pitch(-13.0 * kick).roll(3.0 * kick);
    let gun = gun.stretched(v(1.08, 1.04, 0.95));
    model(&gun, heat, fallen);

    let (muzzle, seed) = (pen.locate(&gun, v(0.0, BORE, LENGTH + 1.0)), frame as u32);
    let (coil, pan) = (v(2.6, BORE + 1.0, 16.5), v(3.0, BORE + 0.5, 8.0));
    match frame {
        1 => {
            pen.flare(muzzle, 17.0, Spark, blast(AHEAD, 2));
            pen.flare(muzzle, 18.0, Spark, lightning(6, 0.1, 0.014, seed));
            gun.flare(pan, 4.0, Spark, star(7, 1));
            gun.flare(coil, 7.0, Spark, lightning(4, 0.1, 0.025, 7));
        }
        2 => {
            pen.flare(muzzle, 12.0, Spark, blast(AHEAD, 5));
            pen.flare(muzzle, 14.0, Spark, lightning(5, 0.1, 0.014, seed));
            gun.flare(pan, 7.0, Spark, sparks(11, [0.35, 0.9], 0.016, 1));
        }
        3 => gun.flare(coil, 5.0, Spark, lightning(3, 0.1, 0.02, 9)),
        _ => {}
    }
    if frame >= 3 {
        powder_smoke(pen, muzzle, 10.0, 0.3 * frame as f32 - 0.5);
    }

    let palm = round_handle(&gun.at(v(0.0, 0.3, -0.35)).pitch(20.0), 1.7, 14.0);
    let grasp = Grasp {
        held: &|point| Vec2::new(point.x, 0.9 * (point.z + 0.45 - 0.38 * point.y)).length() - 1.7,
        fan: 0.0,
        trigger: Some([6.0, 52.0, 42.0]),
        thumb: [v(2.2, 3.8, -2.2), v(2.8, 3.6, 1.8), v(2.4, 2.0, 5.0)],
        nail: v(1.0, 0.8, -0.1),
    };
    hand(&palm, &gun, &grasp);
    forearm(pen, &palm, in_view(0.78, -0.6, 38.0));
}
