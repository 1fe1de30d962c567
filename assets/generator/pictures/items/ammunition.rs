//! What the weapons use up.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{pulse, twinkle};
use crate::figure::flare::Element::{Brine, Ember, Gloom, Spark, Thorn};
use crate::figure::flare::{flame, lightning, motes};
use crate::figure::grain::blotches;
use crate::figure::paint::{marked, self_lit};
use crate::figure::{Pen, dice, scatter, spread, v};
use crate::material::rgb;
use crate::noise::{lumps, ramp};
use crate::shapes::{polygon, stripes, turns};
use crate::stuffs::{
    blued_steel, brass, chased, cloth, coal, copper, forged_iron, hide, incised, jewel,
    smouldering, steel, wood,
};
use crate::weapons::sickle::leaf;

/// Draws three jars of lightning in a strap.
pub fn jars(pen: &Pen, time: f32) {
    for (x, z, lean) in [(-2.7, -0.8, 5.0), (2.7, -0.8, -5.0), (0.0, 1.2, 0.0)] {
        let jar = pen.at(v(x, 0.0, z)).roll(lean).pitch(-90.0);
        let charge = smouldering(blued_steel(), Spark, move |point| {
            let arc = point.x + 0.9 * blotches(v(x, point.z * 0.9, time * 24.0));
            0.2 + 0.3 * ramp(1.4, 0.0, point.x.abs()) + 0.8 * ramp(0.35, 0.0, arc.abs())
        });
        jar.with(charge).band([1.0, 6.0], 1.3);
        jar.with(chased(copper(), [0.3, 1.4], 6.0, 1.0)).band([0.0, 1.7], 1.5);
        jar.with(copper()).tube([5.6, 7.0], 1.6, |point| 1.5 - 0.9 * ramp(6.2, 7.2, point.z));
        for angle in spread(4, 45.0, 315.0) {
            jar.roll(angle).with(blued_steel()).block(v(0.0, 1.38, 3.6), v(0.16, 0.12, 2.3), 0.06);
        }
        jar.with(steel()).rod(Vec3::Z * 7.0, Vec3::Z * 7.8, [0.18; 2]);
        jar.with(brass()).ball(Vec3::Z * 8.0, 0.5);
        jar.with(hide(rgb(74, 48, 32))).band([2.1, 2.9], 1.58);
    }
    pen.with(brass()).block(v(0.0, 2.5, 2.75), v(0.5, 0.55, 0.12), 0.1);
    pen.flare(v(0.0, 8.0, 2.0), 2.0, Spark, lightning(3, 0.0, 0.06, (time * 8.0) as u32));
}

/// Draws a box of paper cartridges, each packed with salt.
pub fn shells(pen: &Pen, time: f32) {
    let crate_pen = pen.yaw(-14.0);
    let stencil = [(0.0, 1.1), (0.8, 0.0), (0.0, -1.1), (-0.8, 0.0)].map(Vec2::from);
    let planks = incised(wood(rgb(58, 44, 32), rgb(138, 112, 80), 0.25), 0.1, |point| {
        ramp(0.1, 0.02, stripes(point.y - 0.1, 1.25))
    });
    let branded = smouldering(planks, Brine, move |point| {
        0.6 - 4.0 * polygon(point.zy() - Vec2::Y * 1.9, &stencil).abs()
    });
    crate_pen.yaw(90.0).with(branded).block(Vec3::Y * 1.9, v(2.2, 1.9, 4.2), 0.12);
    for half in crate_pen.both_sides() {
        half.with(forged_iron()).block(v(3.85, 1.9, 0.0), v(0.45, 1.98, 2.3), 0.1);
        spread(3, 0.6, 3.2).for_each(|y| half.with(brass()).ball(v(3.8, y, 2.25), 0.2));
    }
    for (z, height) in [(-1.0, 7.0), (1.0, 5.6)] {
        for (x, chance) in spread(4, -2.6, 2.6).zip(scatter(4, height as u32)) {
            let shell =
                crate_pen.at(v(x, height + 0.3 * chance.x, z)).roll(-2.0 * x + 4.0 * chance.y);
            let paper = self_lit(cloth(rgb(30, 128, 118)));
            shell.pitch(-90.0).with(paper).band([-3.4, 0.0], 0.74);
            shell.pitch(-90.0).with(brass()).band([-0.7, 0.0], 0.8);
            for salt in scatter(3, (x + z + 9.0) as u32) {
                let crystal =
                    shell.at(0.3 * salt.with_y(1.0)).roll(30.0 * salt.x).yaw(90.0 * salt.y);
                crystal.with(jewel(rgb(196, 244, 234))).block(Vec3::ZERO, v(0.3, 0.62, 0.3), 0.04);
            }
        }
    }
    twinkle(pen, v(2.4, 7.2, 2.5), Brine, time, 0.4);
}

pub fn embers(pen: &Pen, time: f32) {
    let outline =
        [(0.0, 0.9), (1.8, 1.0), (2.9, 1.7), (3.4, 2.7), (3.3, 3.6), (2.9, 4.4), (0.0, 4.0)];
    let pierced = smouldering(forged_iron(), Ember, move |point| {
        let slot = Vec2::new(1.9 * stripes(turns(point.xz()) * 12.0, 1.0), 0.4 * (point.y - 2.8));
        (0.95 + 0.1 * pulse(time)) * (1.0 - slot.length() / 0.32)
    });
    pen.with(pierced).lathe(&outline, 0.25);
    pen.pitch(-90.0).with(chased(brass(), [4.15, 4.95], 20.0, 1.0)).band([4.0, 5.1], 3.45);
    for leg in pen.yaw(60.0).with(forged_iron()).all_round(3) {
        leg.curve([v(0.0, 1.7, 2.4), v(0.0, 1.2, 3.6), v(0.0, 0.2, 3.0)], [0.6, 0.3]);
    }
    for half in pen.with(brass()).both_sides() {
        half.at(v(4.0, 3.4, 0.0)).hoop(0.0, 0.75, 0.17);
    }
    for (chance, seed) in scatter(14, 6).zip(0..) {
        let place = v(2.0 * chance.x, 6.1 - 0.7 * chance.xz().length(), 2.0 * chance.z);
        pen.at(place).scaled(0.6).with(coal(0.6)).rock(
            dice(seed, 2),
            Vec3::splat(1.6),
            seed as u32,
        );
    }
    pen.flare(v(0.0, 7.4, 0.6), 3.4, Ember, flame(time));
    pen.flare(v(0.0, 7.6, 0.6), 2.8, Ember, motes(5, [0.5, 0.9], 0.035, (time * 8.0) as u32));
}

/// Draws a caged jar in which three souls circle.
pub fn souls(pen: &Pen, time: f32) {
    let upright = pen.pitch(-90.0);
    let murk = smouldering(jewel(rgb(34, 14, 66)), Gloom, move |point| {
        0.3 * blotches(point * 0.6 + 0.5 * pulse(time)) - 0.25
    });
    upright.with(murk).tube([1.0, 7.2], 3.0, |point| 2.9 - 0.04 * (point.z - 4.2).powi(2));
    let pewter = chased(steel(), [0.25, 1.15], 14.0, 1.0);
    upright.with(pewter).band([0.0, 1.4], 3.05);
    upright.with(forged_iron()).tube([6.9, 8.8], 3.1, |point| 3.0 - 2.6 * ramp(7.1, 9.2, point.z));
    upright.with(steel()).hoop(7.0, 2.9, 0.22);
    pen.at(Vec3::Y * 9.4).with(steel()).hoop(0.0, 0.7, 0.17);
    for bar in pen.yaw(45.0).with(forged_iron()).all_round(4) {
        bar.curve([v(0.0, 1.2, 2.8), v(0.0, 4.2, 3.9), v(0.0, 7.0, 2.8)], [0.22; 2]);
        bar.spike(v(0.0, 7.0, 2.8), v(0.0, 1.3, 0.5), 0.26);
    }
    for late in [0.0, 1.0, 2.0] {
        let (across, up) = (TAU * (time + late) / 3.0).sin_cos();
        let wisp = flame(time);
        // Each soul has two hollow eyes and a wailing mouth.
        pen.flare(v(1.2 * across, 5.3 + 1.3 * up, 3.6), 2.2, Gloom, move |point| {
            let eye = (point.x.abs() - 0.15).hypot(0.8 * (point.y + 0.34));
            let mouth = point.x.hypot(0.55 * (point.y + 0.62));
            1.35 * wisp(point) * ramp(0.05, 0.11, eye.min(mouth))
        });
    }
}

/// Draws a sprig of the sickle's briar.
pub fn vigour(pen: &Pen, time: f32) {
    let sprig = pen.at(v(-2.6, 0.5, 0.0)).pitch(-15.0).roll(-32.0).self_lit();
    let bark = sprig.with(wood(rgb(44, 52, 22), rgb(110, 118, 54), 0.4));
    bark.curve([v(0.5, -0.5, 0.0), v(-0.3, 1.5, 0.0), Vec3::Y * 4.4], [0.3, 0.16]);
    for (y, side) in [(0.4, 1.0), (1.3, -1.0)] {
        bark.spike(v(0.1, y, 0.0), v(0.9 * side, -0.3, 0.0), 0.22);
    }
    let green = wood(rgb(44, 100, 30), rgb(112, 170, 56), 0.55);
    let sap = smouldering(green.clone(), Thorn, |point| 0.7 - 16.0 * point.x.abs() - 0.1 * point.z);
    let paint = marked(green, sap, |point| point.x.abs() < 0.05 + 0.01 * lumps(point));
    for (y, angle, size) in [(3.8, 0.0, 1.6), (2.6, 58.0, 1.15), (2.6, -58.0, 1.15)] {
        let stalk = sprig.at(Vec3::Y * y).roll(angle + 3.0 * pulse(time));
        leaf(&stalk.pointing(v(0.0, 1.0, 0.15), Vec3::Z).scaled(size), paint.clone());
    }
}
