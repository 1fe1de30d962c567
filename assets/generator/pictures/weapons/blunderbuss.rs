//! The salt blunderbuss: a ship's gun with a brass bell, and a phial of brine at its side.

use std::rc::Rc;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::arm::forearm;
use super::hand::{Grasp, hand, round_handle};
use super::lock::{lock, screw, trigger};
use super::{AHEAD, aimed, octagon, plume, powder_smoke};
use crate::figure::camera::in_view;
use crate::figure::flare::Element::Brine;
use crate::figure::flare::{blast, halo, sparks, star};
use crate::figure::grain::blotches;
use crate::figure::paint::{Finish, Paint};
use crate::figure::tooling::bevelled;
use crate::figure::{Pen, spread, v};
use crate::material::rgb;
use crate::noise::{cells, lumps, ramp};
use crate::shapes::{stripes, turns};
use crate::stuffs::{blued_steel, brass, chased, forged_iron, jewel, smouldering, steel, walnut};

const STOCK: [(f32, f32); 17] = [
    (-24.0, -13.0),
    (-24.0, -13.0),
    (-10.0, -6.0),
    (-2.0, -2.6),
    (3.0, -0.6),
    (9.0, -0.4),
    (20.0, 0.2),
    (36.0, 1.0),
    (38.0, 2.0),
    (38.0, 4.4),
    (30.0, 4.4),
    (9.0, 4.6),
    (5.0, 5.6),
    (0.5, 2.4),
    (-7.0, -0.8),
    (-26.0, -3.0),
    (-26.0, -3.0),
];
/// The barrel's axis is this far above the wrist of the stock.
const BORE: f32 = 5.0;
const LENGTH: f32 = 54.0;

fn bell_radius(z: f32) -> f32 {
    let part = ((z - 30.0) / (LENGTH - 30.0)).clamp(0.0, 1.0);
    1.95 + 1.7 * part * part + 1.4 * part.powi(7)
}

/// Paints the bell, which the salt has turned green and crusted at its lip.
fn bell_paint() -> Paint {
    let metal = chased(brass(), [41.6, 47.0], 7.0, 2.0);
    Rc::new(move |point| {
        let streaks = blotches(point * v(1.1, 1.1, 0.3)) + 0.3 * lumps(point * 5.0);
        let decay = ramp(47.0, LENGTH + 1.0, point.z) + 0.55 * streaks;
        let colour = rgb(58, 116, 102).lerp(rgb(196, 214, 204), ramp(0.95, 1.2, decay));
        let crust = Finish { colour, relief: 0.04 * lumps(point * 5.0), ..Finish::default() };
        if decay > 0.8 { crust } else { metal(point) }
    })
}

/// Draws the gun along z, gripped at the origin. `heat` is 1 at rest.
pub fn model(pen: &Pen, heat: f32, fallen: f32) {
    pen.with(walnut()).profile(&STOCK, 2.4, 1.35);
    pen.with(brass()).at(v(0.0, -8.0, -25.0)).pitch(-11.0).block(Vec3::ZERO, v(2.3, 5.3, 0.6), 0.5);
    trigger(&pen.at(v(0.0, -0.4, 5.5)));
    lock(&pen.at(v(2.35, 2.5, 8.0)).scaled(1.2), jewel(rgb(110, 200, 184)), fallen);
    pen.with(steel()).stretched(v(2.4, 1.0, 1.0)).strand(
        &[v(0.0, 5.3, 7.0), v(0.0, 4.6, 4.2), v(0.0, 3.3, 1.9), v(0.0, 2.1, 0.0)],
        &[0.42, 0.34, 0.16],
    );
    for z in spread(5, 29.5, 34.5) {
        pen.with(brass()).ball(v(2.08, 2.9, z), 0.3);
    }
    pen.with(steel()).rod(v(0.0, 1.3, 30.0), v(0.0, 1.2, 45.0), [0.4; 2]);
    pen.with(brass()).rod(v(0.0, 1.2, 44.5), v(0.0, 1.2, 46.0), [0.45, 0.65]);

    let barrel = pen.at(Vec3::Y * BORE);
    barrel
        .with(chased(brass(), [7.0, 9.4], 8.0, 1.0))
        .tube([6.2, 10.0], 2.6, |point| 1.7 + 0.75 * ramp(5.6, 7.2, point.z));
    barrel
        .with(blued_steel())
        .tube([9.8, 25.0], 2.5, |point| (2.35 - 0.014 * point.z) * octagon(point));
    for (z, radius) in [(10.0, 2.35), (24.8, 2.1), (25.6, 2.0), (40.6, 2.25)] {
        barrel.with(brass()).hoop(z, radius, 0.26);
    }
    barrel.with(bell_paint()).shape(Vec3::Z * 39.5, 15.8, |point| {
        let flute = 0.1 * ramp(0.3, 0.0, stripes(turns(point.xy()) * 14.0, 1.0));
        let flute = flute * ramp(47.4, 48.4, point.z);
        let wall = (point.xy().length() - bell_radius(point.z) + 0.25 + flute).abs() - 0.25;
        bevelled(0.7 * wall, (point.z - 39.5).abs() - 14.5, 0.1)
    });
    barrel.with(brass()).hoop(LENGTH, bell_radius(LENGTH) - 0.1, 0.36);
    for z in [27.5, 37.0] {
        pen.with(forged_iron()).shape(v(0.0, 3.8, z), 4.2, move |point| {
            let round = Vec2::new(point.x, (point.y - 3.9).abs().max(0.95) - 0.95).length() - 2.48;
            bevelled(round, (point.z - z).abs() - 0.7, 0.15)
        });
        screw(pen, v(2.48, 3.4, z), 0.38);
    }
    phial(&pen.at(v(2.5, 5.4, 0.0)), heat);
}

fn phial(pen: &Pen, heat: f32) {
    let brine = smouldering(jewel(rgb(10, 70, 80)), Brine, move |point| {
        0.05 + 0.25 * heat
            + 0.35 * blotches(point * 0.5)
            + 0.5 * ramp(0.3, 0.15, cells(point * 1.5).0)
    });
    pen.with(brine).band([18.5, 24.0], 0.95);
    for z in [18.2, 24.2] {
        pen.with(brass()).band([z - 0.55, z + 0.55], 1.15);
    }
    pen.with(brass()).ball(Vec3::Z * 17.6, 0.6);
    for angle in spread(4, 0.0, 270.0) {
        pen.roll(angle).with(brass()).rod(v(0.0, 1.0, 18.5), v(0.0, 1.0, 24.0), [0.13; 2]);
    }
}

pub fn held(pen: &Pen, frame: usize) {
    let kick = [0.0, 0.2, 1.0, 0.8, 0.35, 0.08][frame];
    let heat = [1.0, 2.2, 1.2, 0.0, 0.3, 0.7][frame];
    let fallen = [0.0, 1.0, 1.0, 1.0, 0.7, 0.15][frame];
    let gun = aimed(pen, in_view(0.735, 0.09, 54.0), [0.33, 0.58], 47.0).roll(14.0);
    let gun =
        gun.at(v(0.6, -2.0, -2.0) * kick - Vec3::Y * BORE).pitch(-12.0 * kick).roll(4.0 * kick);
    let gun = gun.stretched(v(1.14, 1.12, 0.88));
    model(&gun, heat, fallen);

    let (muzzle, pan) = (pen.locate(&gun, v(0.0, BORE, LENGTH + 3.0)), v(4.0, BORE + 0.5, 11.0));
    gun.flare(v(4.0, BORE + 1.0, 19.5), 4.5, Brine, halo(0.16 * heat));
    match frame {
        1 => {
            pen.flare(muzzle, 23.0, Brine, |point| 1.1 * blast(AHEAD, 4)(point));
            pen.flare(muzzle, 23.0, Brine, sparks(26, [0.5, 0.92], 0.008, 1));
            gun.flare(pan, 5.0, Brine, star(7, 1));
        }
        2 => {
            pen.flare(muzzle + v(-2.0, 0.0, -4.0), 20.0, Brine, plume(2));
            pen.flare(muzzle, 20.0, Brine, sparks(18, [0.6, 0.92], 0.007, 2));
            gun.flare(pan, 8.0, Brine, sparks(11, [0.35, 0.9], 0.014, 1));
        }
        3.. => powder_smoke(pen, muzzle, 19.0, 0.4 * frame as f32 - 1.1),
        _ => {}
    }

    let right = round_handle(&gun.at(v(0.0, -0.9, -1.2)).pitch(52.0), 2.1, 0.0);
    let grasp = Grasp {
        held: &|point| Vec2::new(point.x, 0.9 * (point.y + 0.1 - 0.48 * point.z)).length() - 2.1,
        fan: 0.0,
        trigger: Some([8.0, 40.0, 40.0]),
        thumb: [v(-0.6, 4.2, -1.2), v(2.6, 3.4, 0.6), v(3.6, 1.0, 3.0)],
        nail: v(0.6, 1.0, -0.3),
    };
    hand(&right, &gun, &grasp);
    forearm(pen, &right, in_view(0.6, -0.8, 42.0));

    // The left hand lies palm up under the stock, with its thumb along the near side.
    let left = gun.at(v(5.2, -3.6, 24.0)).pointing(v(-0.72, 0.25, 0.65), v(0.25, -1.0, 0.2));
    let left = left.side(-1.0);
    let grasp = Grasp {
        held: &|point| Vec2::new(point.x, (point.y - 3.9).abs().max(1.0) - 1.0).length() - 2.35,
        fan: 2.0,
        trigger: None,
        thumb: [v(4.4, 0.6, 29.0), v(3.5, 2.6, 32.0), v(3.0, 3.4, 36.0)],
        nail: v(1.0, 0.5, 0.0),
    };
    hand(&left, &gun, &grasp);
    forearm(pen, &left, in_view(0.12, -0.3, 58.0));
}
