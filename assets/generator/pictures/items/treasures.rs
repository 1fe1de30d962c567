//! Keys, gold and the smith's rune.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{pulse, twinkle};
use crate::figure::flare::Element::{Arc, Spark};
use crate::figure::grain::{blotches, furrows};
use crate::figure::paint::{Finish, Paint};
use crate::figure::tooling::{Outline, bevelled};
use crate::figure::{Pen, dice, scatter, spread, v};
use crate::material::rgb;
use crate::noise::ramp;
use crate::shapes::{block, polygon, rounded_box, stripes, turns};
use crate::stuffs::{
    altered, brass, chased, forged_iron, gold, incised, jewel, silver, smouldering, stone, wood,
};

pub fn gold_key(pen: &Pen, time: f32) {
    key(pen, gold(), 3, rgb(230, 20, 44));
    twinkle(pen, v(-3.0, 8.2, 1.5), Spark, time, 0.4);
}

pub fn silver_key(pen: &Pen, time: f32) {
    key(pen, silver(), 4, rgb(40, 120, 255));
    twinkle(pen, v(-3.0, 8.2, 1.5), Arc, time, 0.4);
}

/// The number of lobes tells the keys apart without their colours.
fn key(pen: &Pen, metal: Paint, lobes: u32, colour: Vec3) {
    let key = pen.at(v(-1.7, 6.8, 0.0)).pitch(-15.0).roll(40.0).with(metal.clone());
    for lobe in key.pitch(90.0).yaw(180.0).all_round(lobes) {
        lobe.ring(Vec3::Z * 1.55, 0.95, 0.27);
        lobe.ring(Vec3::Z * 1.25, 0.42, 0.12);
        lobe.ball(Vec3::Z * 2.75, 0.3);
        lobe.yaw(180.0 / lobes as f32).spike(Vec3::Z * 1.3, Vec3::Z * 1.1, 0.32);
    }
    key.hoop(0.2, 0.75, 0.2);
    key.with(jewel(colour)).rock(Vec3::Z * 0.2, Vec3::splat(0.72), 4);
    let shank = key.pitch(90.0);
    shank.rod(Vec3::Z * 0.8, Vec3::Z * 2.6, [0.25, 0.4]);
    shank.with(chased(metal.clone(), [2.9, 3.8], 3.0, 1.0)).band([2.6, 4.1], 0.55);
    shank.tube([4.0, 8.2], 0.5, |point| {
        0.4 + 0.04 * (turns(point.xy()) * 25.13 + point.z * 5.0).sin()
    });
    for z in [2.6, 4.1, 8.0] {
        shank.hoop(z, 0.48, 0.2);
    }
    shank.ball(Vec3::Z * 8.5, 0.42);
    key.shape(v(1.2, -6.6, 0.0), 1.8, |point| {
        let cut =
            |centre: (f32, f32), half: (f32, f32)| rounded_box(point.xy(), centre, half, 0.05);
        let wards = cut((2.0, -6.6), (0.9, 0.2)).min(cut((1.2, -6.6), (0.18, 0.62)));
        bevelled(cut((1.2, -6.6), (1.1, 1.1)).max(-wards), point.z.abs() - 0.22, 0.1)
    });
}

/// Draws a coin that lies round the y axis, with a milled edge and a sun on its face.
fn coin(pen: &Pen) {
    let struck = altered(gold(), |point, finish| {
        let (out, round) = (point.xz().length(), turns(point.xz()));
        let sun = ramp(0.08, -0.08, out - 1.05 + 1.1 * stripes(round * 10.0, 1.0));
        let raised = if out > 1.55 {
            2.0 * stripes(round * 24.0, 1.0)
        } else {
            sun.max(ramp(1.22, 1.34, out))
        };
        Finish {
            colour: finish.colour * v(1.2, 1.08, 0.8) * (0.75 + 0.45 * raised),
            relief: 0.045 * raised,
            gloss: 0.5,
            ..finish
        }
    });
    pen.with(struck).shape(Vec3::ZERO, 1.7, |point| {
        bevelled(point.xz().length() - 1.6, point.y.abs() - 0.2, 0.09)
    });
}

pub fn coins(pen: &Pen, time: f32) {
    for (x, z, count) in [(-0.2, -1.8, 14), (-2.9, 0.0, 8), (2.9, -0.2, 5)] {
        for (chance, level) in scatter(count, count as u32).zip(0..) {
            coin(
                &pen.at(v(x, 0.2 + 0.45 * level as f32, z) + 0.24 * chance.with_y(0.0))
                    .yaw(90.0 * chance.y),
            );
        }
    }
    coin(&pen.at(v(-2.4, 0.4, 3.0)).roll(8.0));
    coin(&pen.at(v(0.6, 1.8, 2.2)).yaw(-12.0).pitch(68.0).scaled(1.2));
    twinkle(pen, v(1.0, 6.2, 1.0), Spark, time, 0.2);
    twinkle(pen, v(-3.0, 3.6, 2.5), Spark, time, 0.7);
}

pub fn chest(pen: &Pen, time: f32) {
    let pen = &pen.yaw(-16.0);
    let planks = incised(wood(rgb(44, 26, 16), rgb(122, 76, 42), 0.4), 0.1, |point| {
        ramp(0.09, 0.02, stripes(point.y, 1.2))
    });
    pen.yaw(90.0).with(planks.clone()).block(Vec3::Y * 1.8, v(2.5, 1.8, 4.2), 0.15);
    pen.with(brass()).block(Vec3::Y * 3.5, v(4.35, 0.25, 2.65), 0.1);
    pen.with(forged_iron()).block(Vec3::Y * 0.2, v(4.35, 0.3, 2.65), 0.1);
    let keyhole = incised(gold(), 0.1, |point| {
        ramp(
            0.25,
            0.18,
            point.x.hypot(point.y - 2.5).min(point.x.abs().max((point.y - 2.1).abs() - 0.3) + 0.1),
        )
    });
    let escutcheon = [(-0.9, 3.3), (0.9, 3.3), (0.8, 1.8), (0.0, 1.1), (-0.8, 1.8)];
    pen.at(Vec3::Z * 2.55).with(keyhole).plate(&escutcheon, 0.2, 0.15);

    let lid = pen.at(v(0.0, 3.7, -2.5)).pitch(-100.0);
    let vault = |point: Vec3, out: f32| {
        let whole = (0.7 * ((point.y * 1.4).hypot(point.z - 2.5) - 2.5 - out)).max(-point.y - out);
        whole.max(-block(point, Vec3::Z * 2.5, (3.8, 0.9, 2.0), 0.4) - out)
    };
    lid.yaw(90.0).with(planks).shape(Vec3::X * -2.5, 5.2, move |point| {
        vault(v(point.z, point.y, -point.x), 0.0).max(point.z.abs() - 4.2)
    });
    for (half, lid) in pen.both_sides().into_iter().zip(lid.both_sides()) {
        half.with(forged_iron()).block(v(3.0, 1.8, 0.0), v(0.42, 1.8, 2.62), 0.08);
        spread(3, 0.9, 2.8).for_each(|y| half.with(brass()).ball(v(3.0, y, 2.6), 0.2));
        lid.with(brass()).shape(v(3.0, 0.5, 2.5), 3.0, move |point| {
            vault(point, 0.12).max((point.x - 3.0).abs() - 0.4)
        });
    }
    pen.with(gold()).egg(Vec3::Y * 3.6, v(3.8, 1.3, 2.2));
    for (chance, index) in scatter(64, 9).zip(0..) {
        let height = 5.3 - 1.2 * chance.xz().length_squared().min(1.2);
        let place = v(3.4 * chance.x, height, 2.0 * chance.z);
        if let Some(&colour) = [rgb(240, 20, 50), rgb(20, 200, 120), rgb(50, 110, 255)].get(index) {
            let place = v(2.0 * index as f32 - 2.0, 5.2, 1.2 + 0.3 * chance.z);
            pen.with(jewel(colour)).rock(place, Vec3::splat(0.55), 1);
        } else {
            coin(
                &pen.at(place)
                    .growing(dice(index as i32, 4).with_y(1.0) + 0.4 * Vec3::Z)
                    .scaled(0.36),
            );
        }
    }
    twinkle(pen, v(-1.8, 5.8, 2.5), Spark, time, 0.1);
    twinkle(pen, v(2.2, 5.5, 2.5), Spark, time, 0.6);
}

/// Draws a stone in which a hammer and an anvil are cut.
pub fn rune(pen: &Pen, time: f32) {
    const EDGE: [(f32, f32); 9] = [
        (-3.2, -4.9),
        (3.4, -4.9),
        (3.4, -4.9),
        (4.3, -1.0),
        (3.7, 3.6),
        (0.8, 5.4),
        (-3.0, 4.6),
        (-4.4, 0.0),
        (-3.2, -4.9),
    ];
    const ANVIL: [(f32, f32); 10] = [
        (-2.9, 0.0),
        (2.3, 0.0),
        (2.3, -0.9),
        (0.8, -1.5),
        (0.8, -2.3),
        (1.8, -3.2),
        (-1.6, -3.2),
        (-0.6, -2.3),
        (-0.6, -1.5),
        (-1.9, -1.0),
    ];
    let (anvil, edge) = (ANVIL.map(Vec2::from), Outline::smooth(&EDGE));
    let sign = move |point: Vec3| {
        let tilted = Vec2::from_angle(-0.25).rotate(point.xy() - Vec2::new(-0.8, 1.9));
        let head = rounded_box(tilted, (0.0, 0.0), (0.6, 1.05), 0.1);
        let haft = rounded_box(tilted, (1.9, 0.0), (1.3, 0.02), 0.0);
        polygon(point.xy(), &anvil).min(head).min(haft - 0.12) + 0.1 * blotches(point * 1.3)
    };
    let lit = smouldering(stone(rgb(84, 88, 102)), Arc, move |point| {
        let (beyond, veins) = (sign(point) - 0.1, furrows(point * 0.5));
        if beyond < 0.0 {
            return 0.3
                + 0.1 * pulse(time)
                + 0.5 * ramp(0.0, -0.7, beyond)
                + 0.4 * ramp(0.3, 0.0, veins);
        }
        (0.6 - 0.45 * beyond - 6.0 * veins).max(-0.9 * beyond)
    });
    let tablet = pen.at(Vec3::Y * 5.0).pitch(-14.0);
    tablet.with(lit).shape(Vec3::ZERO, 6.4, move |point| {
        let chipped = edge.distance(point.xy()) + 0.3 * blotches(point * 0.7);
        0.8 * bevelled(chipped, point.z.abs() - 1.1 + 0.2 * ramp(0.25, 0.0, sign(point)), 0.6)
    });
    twinkle(&tablet, v(-0.7, 0.3, 2.0), Arc, time, 0.5);
}
