//! Keys, gold and charms.

use glam::{Vec3, Vec3Swizzles};

use super::twinkle;
use crate::figure::flare::Element::{Arc, Ember, Spark, Thorn};
use crate::figure::flare::flame;
use crate::figure::paint::{
    Paint, burning, gem, gold, leaf, leather, marked, metal, mottled, plain, self_lit,
};
use crate::figure::{Pen, scatter, spread, v};
use crate::material::rgb;
use crate::shapes::{block, rounded_box, stripes};

fn silver() -> Paint {
    self_lit(metal(rgb(214, 224, 240)))
}

pub fn gold_key(pen: &Pen, time: f32) {
    key(&pen.with(gold()), 3, rgb(230, 30, 50));
    twinkle(pen, v(-0.3, 0.82, 0.15), Spark, time, 0.4);
}

pub fn silver_key(pen: &Pen, time: f32) {
    key(&pen.with(silver()), 4, rgb(50, 130, 255));
    twinkle(pen, v(-0.3, 0.82, 0.15), Arc, time, 0.4);
}

/// The number of lobes tells the keys apart without their colours.
fn key(pen: &Pen, lobes: u32, jewel: Vec3) {
    let key = pen.at(v(-0.17, 0.68, 0.0)).pitch(-15.0).roll(40.0);
    for lobe in key.pitch(90.0).yaw(180.0).all_round(lobes) {
        lobe.ring(Vec3::Z * 0.14, 0.095, 0.036);
    }
    key.with(gem(jewel)).ball(Vec3::ZERO, 0.08);
    key.rod(Vec3::Y * -0.2, Vec3::Y * -0.78, [0.042; 2]);
    key.rod(Vec3::Y * -0.08, Vec3::Y * -0.2, [0.02, 0.042]);
    for y in [-0.28, -0.35] {
        key.ring(Vec3::Y * y, 0.045, 0.024);
    }
    for (y, length) in [(-0.72, 0.11), (-0.64, 0.06), (-0.56, 0.11)] {
        key.block(v(length, y, 0.0), v(length, 0.036, 0.028), 0.012);
    }
}

fn coin(pen: &Pen) {
    let gilt = pen.with(gold());
    gilt.lathe(&[(0.0, -0.018), (0.16, -0.018), (0.16, 0.018), (0.0, 0.018)], 0.004);
    gilt.ring(Vec3::Y * 0.012, 0.155, 0.018);
    gilt.yaw(45.0).block(Vec3::Y * 0.015, v(0.06, 0.022, 0.06), 0.015);
}

pub fn coins(pen: &Pen, time: f32) {
    for (x, z, count) in [(-0.02, -0.16, 11), (-0.28, 0.02, 6), (0.29, 0.0, 4)] {
        for (chance, level) in scatter(count, count as u32).zip(0..) {
            coin(&pen.at(v(x, 0.03 + 0.06 * level as f32, z) + 0.02 * chance.with_y(0.0)));
        }
    }
    coin(&pen.at(v(0.04, 0.19, 0.24)).pitch(62.0).scaled(1.2));
    twinkle(pen, v(0.1, 0.66, 0.1), Spark, time, 0.2);
    twinkle(pen, v(-0.3, 0.36, 0.25), Spark, time, 0.7);
}

pub fn chest(pen: &Pen, time: f32) {
    let planks = mottled(rgb(98, 54, 28), rgb(156, 96, 48), v(4.0, 40.0, 30.0), 0.2);
    let planks = marked(planks, plain(rgb(40, 22, 14)), |point| stripes(point.y, 0.12) < 0.008);
    let is_band = |point: Vec3| (point.x.abs() - 0.33).abs() < 0.045;
    let wood = pen.with(marked(planks, gold(), is_band));
    wood.block(Vec3::Y * 0.18, v(0.42, 0.18, 0.25), 0.02);
    pen.with(gold()).block(Vec3::Y * 0.35, v(0.435, 0.025, 0.265), 0.012);
    pen.with(gold()).block(v(0.0, 0.25, 0.25), v(0.07, 0.085, 0.025), 0.02);
    pen.with(plain(Vec3::ZERO)).rod(v(0.0, 0.27, 0.265), v(0.0, 0.21, 0.27), [0.024, 0.012]);
    wood.at(v(0.0, 0.37, -0.25)).pitch(-100.0).shape(Vec3::Z * 0.25, 0.52, |point| {
        let vault = (point.y * 1.4).hypot(point.z - 0.25) - 0.25;
        let lid = (0.7 * vault).max(point.x.abs() - 0.42).max(-point.y);
        lid.max(-block(point, Vec3::Z * 0.25, (0.38, 0.07, 0.19), 0.04))
    });
    pen.with(gold()).egg(Vec3::Y * 0.37, v(0.38, 0.14, 0.22));
    for (chance, index) in scatter(40, 9).zip(0..) {
        let place = v(
            0.33 * chance.x,
            0.54 - 0.11 * chance.xz().length_squared().min(1.2),
            0.19 * chance.z,
        );
        match index {
            0..4 => pen.with(gem([rgb(240, 30, 60), rgb(40, 220, 130)][index % 2])).rock(
                place + Vec3::Y * 0.03,
                Vec3::splat(0.055),
                1,
            ),
            _ => coin(&pen.at(place).growing(chance.with_y(1.0) + 0.4 * Vec3::Z).scaled(0.36)),
        }
    }
    twinkle(pen, v(-0.18, 0.58, 0.25), Spark, time, 0.1);
    twinkle(pen, v(0.22, 0.55, 0.25), Spark, time, 0.6);
}

pub fn rune(pen: &Pen, time: f32) {
    let tablet = pen.at(Vec3::Y * 0.5).pitch(-14.0);
    let outline = [
        (-0.28, -0.48),
        (0.3, -0.48),
        (0.4, -0.1),
        (0.34, 0.32),
        (0.08, 0.5),
        (-0.27, 0.42),
        (-0.4, 0.0),
    ];
    tablet
        .with(mottled(rgb(58, 62, 82), rgb(100, 104, 124), Vec3::splat(9.0), 0.3))
        .plate(&outline, 0.11, 0.07);
    let pulse = 0.62 + 0.16 * (std::f32::consts::TAU * time).cos();
    let sign = tablet.at(Vec3::Z * 0.11).with(burning(Arc, pulse));
    let anvil = [
        (-0.3, 0.0),
        (0.24, 0.0),
        (0.24, -0.09),
        (0.08, -0.15),
        (0.08, -0.24),
        (0.19, -0.34),
        (-0.17, -0.34),
        (-0.06, -0.24),
        (-0.06, -0.15),
        (-0.2, -0.1),
    ];
    sign.plate(&anvil, 0.015, 0.01);
    let hammer = sign.at(v(-0.08, 0.19, 0.0)).roll(12.0);
    hammer.block(Vec3::ZERO, v(0.065, 0.115, 0.015), 0.01);
    hammer.block(Vec3::X * 0.16, v(0.17, 0.026, 0.015), 0.01);
    twinkle(&tablet, v(-0.07, 0.03, 0.2), Arc, time, 0.5);
}

pub fn horn(pen: &Pen, time: f32) {
    let bend = pen.at(v(0.0, 0.6, 0.0)).pitch(-10.0).yaw(-18.0);
    let place = |part: f32| {
        let angle = (175.0 + 175.0 * part).to_radians();
        v(0.42 * angle.cos() - 0.06, 0.4 * angle.sin(), 0.0)
    };
    let radius = |part: f32| 0.028 + 0.06 * part + 0.09 * part * part;
    let red =
        bend.with(self_lit(mottled(rgb(168, 20, 24), rgb(226, 50, 36), Vec3::splat(8.0), 0.8)));
    for part in spread(12, 0.0, 0.88) {
        red.rod(place(part), place(part + 0.04), [radius(part), radius(part + 0.04)]);
        red.rod(place(part - 0.04), place(part), [radius(part - 0.04), radius(part)]);
    }
    let band =
        |part: f32| bend.at(place(part)).growing(place(part + 0.01) - place(part)).with(gold());
    for part in [-0.04, 0.35, 0.68] {
        band(part).ring(Vec3::ZERO, radius(part), 0.026);
    }
    band(0.94).lathe(&[(0.15, -0.03), (0.17, -0.03), (0.22, 0.16), (0.19, 0.16)], 0.008);
    band(0.94).flare(Vec3::Y * 0.3, 0.24, Ember, flame(time));
    bend.with(leather()).curve([place(0.1), v(-0.1, 0.12, 0.0), place(0.85)], [0.018; 2]);
}

pub fn shield(pen: &Pen, time: f32) {
    let shield = pen.at(Vec3::Y * 0.55).pitch(-15.0);
    let edge = [
        (0.0, 0.46),
        (0.18, 0.38),
        (0.39, 0.38),
        (0.39, 0.05),
        (0.32, -0.19),
        (0.19, -0.38),
        (0.0, -0.52),
    ];
    let is_cross = |point: Vec3| {
        rounded_box(point.xy(), (0.0, 0.08), (0.5, 0.04), 0.0).min(point.x - 0.04) < 0.0
    };
    for half in shield.both_sides().map(|half| half.yaw(14.0)) {
        half.with(marked(gem(rgb(36, 92, 206)), silver(), is_cross)).plate(&edge, 0.025, 0.001);
        half.with(gold()).limb(edge.map(|(x, y)| v(x, y, 0.015)), [0.036; 7]);
    }
    shield.with(gold()).at(v(0.0, 0.08, 0.03)).pitch(90.0).ring(Vec3::ZERO, 0.11, 0.03);
    shield.with(burning(Arc, 0.9)).ball(v(0.0, 0.08, 0.02), 0.095);
    twinkle(&shield, v(-0.3, 0.33, 0.1), Arc, time, 0.4);
}

pub fn feather(pen: &Pen, time: f32) {
    let quill = pen.at(v(-0.36, 0.05, 0.0)).pitch(-15.0).roll(-28.0);
    let spine = |part: f32| v(0.2 * part * part, 1.02 * part, 0.0);
    quill.with(gold()).limb(
        [0.0, 0.25, 0.5, 0.75, 0.95].map(|part| spine(part) + Vec3::Z * 0.02),
        [0.012, 0.022, 0.018, 0.013, 0.007],
    );
    for (part, chance) in spread(17, 0.24, 0.95).zip(scatter(17, 2)) {
        let width = 0.19 * (3.3 * (part - 0.1)).sin().sqrt() + 0.015 * chance.x;
        let colour = rgb(250, 250, 255).lerp(rgb(70, 190, 255), part * part);
        for side in [-1.0, 1.0] {
            let barb = v(side * width + 0.05 * part, 0.15, -0.03);
            quill.with(gem(colour)).stretched(v(1.0, 1.0, 0.5)).rod(
                spine(part),
                spine(part) + barb,
                [0.03, 0.016],
            );
        }
    }
    twinkle(&quill, v(-0.08, 0.7, 0.1), Arc, time, 0.4);
}

pub fn clover(pen: &Pen, time: f32) {
    let middle = pen.at(Vec3::Y * 0.58).pitch(-18.0);
    let is_pale = |point: Vec3| (point.xy().length() - 0.2).abs() < 0.02 || point.x.abs() < 0.008;
    let green = marked(gem(rgb(48, 176, 60)), gem(rgb(170, 240, 130)), is_pale);
    for angle in spread(4, 45.0, 315.0) {
        for half in middle.roll(angle).stretched(v(1.0, 1.0, 0.4)).with(green.clone()).both_sides()
        {
            half.rod(Vec3::Y * 0.04, v(0.085, 0.31, 0.05), [0.02, 0.115]);
        }
    }
    middle
        .with(self_lit(leaf()))
        .curve([v(0.0, 0.0, -0.04), v(-0.03, -0.4, -0.04), v(0.14, -0.56, 0.0)], [0.022, 0.028]);
    middle.with(gold()).ball(Vec3::ZERO, 0.045);
    twinkle(&middle, v(0.25, 0.26, 0.12), Thorn, time, 0.4);
}
