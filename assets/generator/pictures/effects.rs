//! Shots in flight, and the bursts where they land.

use glam::{Vec2, Vec3};

use crate::catalogue::Catalogue;
use crate::figure::camera::Framing;
use crate::figure::flare::Element::{self, Brine, Ember, Gloom, Spark, Thorn};
use crate::figure::flare::{cloud, fireball, flame, glint, lightning, motes, star, whirl};
use crate::figure::paint::{burning, cracked, gem, self_lit, steel};
use crate::figure::{Pen, dice, scatter, spread, v};
use crate::material::rgb;

pub fn add(catalogue: &mut Catalogue) {
    let elements =
        [("ember", Ember), ("brine", Brine), ("thorn", Thorn), ("spark", Spark), ("gloom", Gloom)];
    for (name, element) in elements {
        let draw = move |pen: &Pen, frame: u32| shot(pen, element, frame);
        catalogue.figure(&format!("shot-{name}"), [4, 1], 128, Framing::Flat, draw);
        let draw = move |pen: &Pen, frame: u32| burst(pen, element, frame);
        catalogue.figure(&format!("burst-{name}"), [5, 1], 256, Framing::Flat, draw);
    }
    catalogue.figure("shot-dart", [4, 1], 128, Framing::Flat, dart);
    catalogue.figure("shot-wave", [4, 1], 128, Framing::Flat, wave);
}

fn shot(pen: &Pen, element: Element, frame: u32) {
    let time = frame as f32 / 4.0;
    match element {
        Brine => {
            pen.flare(Vec3::ZERO, 0.95, Brine, whirl(5.0, time));
            pen.flare(Vec3::ZERO, 0.62, Brine, |point| 2.0 * (0.9 - point.length()));
        }
        Thorn => {
            let burr = pen.roll(40.0 * time);
            burr.with(burning(Thorn, 1.0)).ball(Vec3::ZERO, 0.44);
            for angle in spread(9, 0.0, 320.0) {
                burr.roll(angle).with(gem(rgb(120, 210, 50))).spike(
                    Vec3::Y * 0.4,
                    v(0.14, 0.5, 0.0),
                    0.13,
                );
            }
        }
        Spark => {
            pen.flare(Vec3::ZERO, 0.7, Spark, star(8, frame));
            pen.flare(Vec3::ZERO, 1.0, Spark, lightning(6, 0.2, 0.06, frame));
        }
        Gloom => pen.flare(Vec3::ZERO, 1.0, Gloom, whirl(3.0, -time)),
        _ => pen.flare(Vec3::ZERO, 1.0, element, fireball(time)),
    }
    pen.flare(Vec3::ZERO, 1.0, element, motes(7, [0.72, 0.92], 0.045, frame));
}

fn burst(pen: &Pen, element: Element, frame: u32) {
    let age = frame as f32 / 4.0;
    let reach = [0.62, 0.85, 0.95, 1.0, 1.0][frame as usize];
    if frame < 2 {
        pen.flare(Vec3::ZERO, reach + 0.12, element, star(11, frame));
    }
    if element == Spark {
        pen.flare(
            Vec3::ZERO,
            reach,
            Spark,
            lightning(11 - frame as i32, 0.65 * age, 0.06 - 0.03 * age, frame),
        );
    } else if frame > 0 {
        pen.flare(Vec3::ZERO, reach, element, cloud(1.15 * (age - 0.2), element as u32));
    }
    if matches!(element, Brine | Thorn) && frame < 4 {
        // Salt or thorns fly out.
        for (angle, chance) in spread(10, 0.0, 324.0).zip(scatter(10, 4)) {
            let shard = pen.roll(angle + 12.0 * chance.x).with(burning(element, 1.0));
            shard.spike(v(0.0, reach * (0.66 + 0.08 * chance.y), 0.2), Vec3::Y * 0.22, 0.05);
        }
    }
    pen.flare(Vec3::ZERO, reach, element, motes(16, [0.6, 0.94], 0.045 - 0.02 * age, 1));
}

/// Draws a dart that spins as it flies at the viewer.
fn dart(pen: &Pen, frame: u32) {
    let dart = pen.growing(v(-0.35, -0.35, 1.0)).yaw(22.5 * frame as f32);
    dart.with(self_lit(steel())).limb([Vec3::Y * -0.8, Vec3::Y * 0.4], [0.09, 0.09]);
    dart.with(burning(Ember, 1.1)).spike(Vec3::Y * 0.45, Vec3::Y * 0.7, 0.22);
    for vane in dart.with(gem(rgb(226, 44, 36))).all_round(4) {
        vane.plate(&[(0.0, 0.1), (0.55, -0.5), (0.6, -0.9), (0.0, -0.7)], 0.035, 0.01);
    }
    dart.flare(Vec3::Y * 1.2, 0.35, Ember, glint);
}

fn wave(pen: &Pen, frame: u32) {
    for (x, index) in spread(7, -0.72, 0.72).zip(0..) {
        let (size, chance) = (0.66 - 0.3 * x.abs(), dice(index, 2));
        let time = frame as f32 / 4.0 + chance.x;
        pen.flare(Vec2::new(x, 0.55 * size - 1.0).extend(0.0), size, Ember, flame(time));
        let hop = 0.35 * (std::f32::consts::PI * time).sin().abs() * size;
        let rubble = pen.at(v(x * 1.1, hop - 0.93, 0.3)).roll(360.0 * time);
        rubble.with(self_lit(cracked(rgb(84, 60, 54), 5.0, Ember, 0.6))).rock(
            Vec3::ZERO,
            Vec3::splat(0.115 + 0.03 * chance.y),
            index as u32,
        );
    }
}
