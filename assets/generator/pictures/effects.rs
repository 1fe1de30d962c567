//! Shots in flight, and the bursts where they land.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};

use crate::catalogue::Catalogue;
use crate::figure::camera::Framing;
use crate::figure::flare::Element::{self, Brine, Ember, Gloom, Smoke, Spark, Thorn};
use crate::figure::flare::{
    blast, cloud, fireball, flame, glint, halo, lightning, motes, smoke, sparks, star, whirl,
};
use crate::figure::paint::{burning, self_lit};
use crate::figure::{Pen, dice, scatter, spread, v};
use crate::material::rgb;
use crate::noise::{lumps, ramp};
use crate::stuffs::{brass, cloth, coal, smouldering, steel, wood};

type Effect = Box<dyn Fn(&Pen, u32) + Sync>;

pub fn add(catalogue: &mut Catalogue) {
    let mut sheet = |name: &str, frames: u32, size: u32, draw: Effect| {
        let draw = move |pen: &Pen, frame: u32| draw(pen.in_studio(), frame);
        catalogue.figure(name, [frames, 1], size, Framing::Flat, draw).quality.colour = 54.0;
    };
    let elements =
        [("ember", Ember), ("brine", Brine), ("thorn", Thorn), ("spark", Spark), ("gloom", Gloom)];
    for (name, element) in elements {
        sheet(&format!("shot-{name}"), 4, 128, Box::new(move |pen, at| shot(pen, element, at)));
        sheet(&format!("burst-{name}"), 5, 256, Box::new(move |pen, at| burst(pen, element, at)));
    }
    sheet("shot-dart", 4, 128, Box::new(dart));
    sheet("shot-wave", 4, 128, Box::new(wave));
}

fn shot(pen: &Pen, element: Element, frame: u32) {
    let time = frame as f32 / 4.0;
    match element {
        Brine => {
            pen.flare(Vec3::ZERO, 1.0, Brine, whirl(5.0, time));
            // A globe of water is brightest at its rim, and where light gathers on its ripples.
            pen.flare(Vec3::ZERO, 0.66, Brine, move |point| {
                let ripple = lumps((point * 3.0).extend(3.0 * frame as f32));
                let out = point.length() + 0.06 * ripple;
                ramp(0.9, 0.78, out)
                    * (0.4 + 0.6 * ramp(0.5, 0.85, out) + 0.5 * ramp(0.2, 0.0, ripple.abs()))
            });
        }
        Thorn => burr(pen, time),
        Spark => {
            pen.flare(Vec3::ZERO, 0.9, Spark, star(8, frame));
            pen.flare(Vec3::ZERO, 1.0, Spark, lightning(6, 0.15, 0.04, frame));
        }
        Gloom => pen.flare(Vec3::ZERO, 1.0, Gloom, whirl(3.0, -time)),
        _ => {
            let (tongues, core) = (fireball(time), star(7, frame));
            pen.flare(Vec3::ZERO, 1.0, element, move |point| {
                0.8 * tongues(point) + 0.6 * core(point)
            });
        }
    }
    pen.flare(Vec3::ZERO, 1.0, element, motes(6, [0.62, 0.88], 0.028, frame));
}

/// Draws a seed that bristles with thorns, in a haze of spores.
fn burr(pen: &Pen, time: f32) {
    let burr = pen.roll(40.0 * time).scaled(0.1);
    let husk = self_lit(wood(rgb(34, 52, 18), rgb(96, 128, 44), 0.5));
    let split = smouldering(husk.clone(), Thorn, |point| 1.2 - 3.0 * lumps(point * 0.7).abs());
    burr.with(split).ball(Vec3::ZERO, 3.8);
    let thorn = burr.with(smouldering(husk, Thorn, |point| 0.35 * (point.length() - 5.6)));
    for angle in spread(9, 0.0, 320.0) {
        thorn.roll(angle).curve([Vec3::Y * 3.4, v(0.0, 6.5, 0.0), v(1.8, 8.4, 0.0)], [0.9, 0.08]);
        thorn.roll(angle + 20.0).spike(v(0.0, 2.2, 2.8), v(0.4, 2.6, 2.4), 0.6);
    }
    let spores = fireball(time);
    pen.flare(Vec3::NEG_Z * 0.5, 1.0, Thorn, move |point| 0.7 * spores(point));
}

fn burst(pen: &Pen, element: Element, frame: u32) {
    let (age, seed) = (frame as f32 / 4.0, element as u32);
    let reach = [0.7, 0.86, 0.95, 1.0, 1.0][frame as usize];
    match (element, frame) {
        (_, 0) => {
            pen.flare(Vec3::ZERO, 0.95, element, star(9, seed));
            pen.flare(Vec3::ZERO, reach, element, blast(Vec2::ZERO, seed));
        }
        (Spark, _) => {
            let bolts = lightning(10 - frame as i32, 0.6 * age - 0.1, 0.03 - 0.018 * age, frame);
            pen.flare(Vec3::ZERO, reach, Spark, bolts);
            pen.flare(Vec3::ZERO, reach, Spark, halo(2.2 * (1.0 - age).powi(2)));
        }
        (Gloom, _) => {
            let (arms, puffs) = (whirl(4.0, 0.5 * age), cloud(age - 0.1, seed));
            pen.flare(Vec3::ZERO, reach, Gloom, move |point| {
                let twisted = Vec2::from_angle(3.0 * age * point.length()).rotate(point);
                0.7 * puffs(twisted) + 0.9 * (1.0 - age) * arms(point)
            });
        }
        (Ember, 1..4) => {
            let billows = cloud(0.9 * age - 0.2, 7);
            pen.flare(Vec3::ZERO, reach, Ember, move |point| {
                (1.25 + 0.5 * age) * billows(0.88 * point)
            });
        }
        (Ember, 4) => pen.flare(Vec3::ZERO, 1.0, Smoke, smoke(0.4, seed)),
        _ => pen.flare(
            Vec3::ZERO,
            reach,
            element,
            cloud([0.0, 0.02, 0.25, 0.6, 0.95][frame as usize], seed),
        ),
    }
    if matches!(element, Brine | Thorn) && (1..4).contains(&frame) {
        // Salt or thorns fly out.
        for (angle, chance) in spread(10, 0.0, 324.0).zip(scatter(10, 4)) {
            let shard = pen.roll(angle + 14.0 * chance.x).with(burning(element, 1.0));
            let root = v(0.0, reach * (0.62 + 0.14 * chance.y), 0.3);
            shard.spike(root, v(0.06 * chance.z, 0.17, 0.0), 0.024);
        }
    }
    if frame < 3 {
        pen.flare(Vec3::ZERO, reach, element, sparks(18, [0.5, 0.92], 0.014, 1));
    } else {
        pen.flare(Vec3::ZERO, reach, element, motes(14, [0.5, 0.92], 0.024 - 0.01 * age, 1));
    }
}

/// Draws a dart that spins as it flies at the viewer.
fn dart(pen: &Pen, frame: u32) {
    let dart = pen.growing(v(-0.35, -0.35, 1.0)).yaw(22.5 * frame as f32).scaled(0.1).self_lit();
    dart.with(wood(rgb(60, 38, 22), rgb(150, 104, 62), 0.4)).rod(
        Vec3::Y * -8.0,
        Vec3::Y * 4.0,
        [0.7; 2],
    );
    dart.with(brass()).ring(Vec3::Y * 3.6, 0.8, 0.4);
    let head = dart.with(smouldering(steel(), Ember, |point| 0.25 * (point.y - 4.5)));
    for (barb, vane) in head.all_round(4).into_iter().zip(dart.all_round(4)) {
        barb.plate(&[(0.0, 4.5), (2.6, 3.4), (0.0, 11.5)], 0.4, 1.0);
        let fletch = [(0.0, 0.0), (3.6, -4.0), (4.8, -9.0), (3.2, -7.6), (2.6, -8.8), (0.0, -7.0)];
        vane.with(cloth(rgb(190, 36, 28))).plate(&fletch, 0.2, 0.4);
    }
    dart.flare(Vec3::Y * 12.0, 4.2, Ember, glint);
    pen.flare(Vec3::NEG_Z, 0.9, Ember, halo(0.5));
}

fn wave(pen: &Pen, frame: u32) {
    for (x, index) in spread(7, -0.66, 0.66).zip(0..) {
        let (size, chance) = (0.72 - 0.45 * x.abs(), dice(index, 2));
        let time = frame as f32 / 4.0 + chance.x;
        pen.flare(Vec2::new(x, 0.62 * size - 1.0).extend(0.0), size, Ember, flame(time));
        let hop = 0.35 * (PI * time).sin().abs() * size;
        let rubble = pen.at(v(x * 1.15, hop - 0.9, 0.3)).roll(360.0 * time).scaled(0.06);
        rubble.with(self_lit(coal(0.35))).rock(
            Vec3::ZERO,
            Vec3::splat(1.8 + 0.5 * chance.y),
            index as u32,
        );
    }
}
