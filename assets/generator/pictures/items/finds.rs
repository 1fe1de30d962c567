//! What creatures need to awaken: their shards, and a material of each element.

use std::f32::consts::TAU;

use glam::{Vec3, Vec3Swizzles};

use super::{lacquer, leaf, twinkle};
use crate::figure::flare::Element::{Arc, Brine, Ember, Gloom, Spark, Thorn};
use crate::figure::flare::{flame, lightning};
use crate::figure::paint::{Paint, burning, marked};
use crate::figure::tooling::bevelled;
use crate::figure::{Pen, v};
use crate::material::rgb;
use crate::noise::{cells, ramp};
use crate::shapes::{crystal, paw, spun, stripes, turns};
use crate::stuffs::{coal, silver, stone, wood};

/// Paints a crystal that pales from its root to a tip at this height, with flaws inside.
fn crystalline(root: Vec3, tip: Vec3, height: f32) -> Paint {
    lacquer(0.85, move |point| {
        let flaw = ramp(0.08, 0.0, cells(point * 0.45).1);
        let face = (turns(point.xz()) * 6.0).round();
        let colour = root.lerp(tip, ramp(0.0, height, point.y) + 0.3 * flaw);
        (colour * (0.85 + 0.4 * (2.3 * face).sin()), 0.0)
    })
}

/// Draws a splinter of light with a paw print in it.
pub fn shard(pen: &Pen, _: f32) {
    let ice = || crystalline(rgb(24, 70, 190), rgb(120, 214, 255), 11.0);
    let is_print = |point: Vec3| paw((point.xy() - glam::Vec2::Y * 5.0) / 1.7) < 0.0;
    let splinter = pen.pitch(-15.0).roll(-14.0);
    let outline =
        [(0.0, 0.0), (2.5, 3.0), (2.9, 6.4), (0.7, 11.0), (-0.6, 8.8), (-1.4, 9.5), (-2.9, 5.0)];
    splinter.with(marked(ice(), burning(Arc, 1.0), is_print)).plate(&outline, 1.0, 1.2);
    for (place, angle, size) in [(v(3.6, 1.0, 0.0), -35.0, 0.32), (v(-2.2, 1.4, 0.0), 30.0, 0.26)] {
        pen.at(place).roll(angle).scaled(size).with(ice()).plate(&outline, 1.4, 2.0);
    }
    twinkle(&splinter, v(1.8, 8.4, 1.6), Arc, 0.0, 0.0);
}

/// Draws a drop of green resin that hangs from a twig.
pub fn sap(pen: &Pen, _: f32) {
    let resin = lacquer(0.92, |point| {
        let lit = ramp(4.0, 0.0, point.xy().distance((0.8, 1.7).into()));
        let bubble = ramp(0.2, 0.12, cells(point * 0.9).0);
        (rgb(30, 100, 14).lerp(1.4 * rgb(196, 240, 50), lit * lit + 0.4 * bubble), 0.0)
    });
    let drop = pen.with(resin);
    drop.ball(Vec3::Y * 3.0, 3.0);
    drop.soft(0.3).rod(Vec3::Y * 3.8, Vec3::Y * 8.4, [2.4, 0.3]);
    let twig = pen.with(wood(rgb(56, 36, 22), rgb(140, 100, 62), 0.3));
    twig.curve([v(-3.8, 8.0, 0.0), v(0.0, 9.4, 0.0), v(2.6, 9.0, 0.0)], [0.62, 0.36]);
    leaf(&pen.at(v(2.2, 9.0, 0.3)).roll(-125.0), 3.8);
    leaf(&pen.at(v(-1.9, 8.7, 0.4)).roll(140.0), 3.0);
    twinkle(pen, v(-1.4, 4.4, 3.4), Thorn, 0.0, 0.1);
}

/// Draws a pearl in an open scallop.
pub fn pearl(pen: &Pen, _: f32) {
    let rib = |point: Vec3| (turns(point.xz()) * 30.0 * TAU).cos();
    let nacre = lacquer(0.7, move |point| {
        let out = point.xz().length();
        let colour = rgb(16, 84, 110).lerp(rgb(90, 206, 200), ramp(1.5, 7.0, out));
        (colour.lerp(rgb(240, 200, 206), ramp(6.2, 7.2, out)) * (0.85 + 0.2 * rib(point)), 0.0)
    });
    let hinge = pen.at(v(0.0, 1.4, -3.0)).with(nacre);
    for valve in [hinge.pitch(8.0), hinge.pitch(-92.0).stretched(v(1.0, -1.0, 1.0))] {
        valve.shape(Vec3::Z * 3.6, 5.4, move |point| {
            let from_middle = (point.xz() - glam::Vec2::Y * 3.6) * glam::Vec2::new(0.85, 1.0);
            let ribs = 0.02 * point.xz().length() * rib(point);
            let dish = point.y + 1.3 - 0.09 * from_middle.length_squared() + ribs;
            let fan = (from_middle.length() - 3.8 + ribs).max(0.6 * point.x.abs() - point.z - 0.6);
            0.6 * bevelled(fan, dish.abs() - 0.18, 0.1)
        });
    }
    let lustre = lacquer(0.85, |point| {
        (rgb(255, 226, 232).lerp(rgb(214, 244, 255), ramp(0.5, 4.0, point.y)) * 1.2, 0.0)
    });
    pen.with(lustre).ball(v(0.0, 2.2, 0.6), 2.2);
    twinkle(pen, v(-1.0, 3.8, 3.2), Brine, 0.0, 0.1);
}

/// Draws a coal that never goes out.
pub fn cinder(pen: &Pen, _: f32) {
    let lump = pen.with(coal(0.55));
    lump.rock(Vec3::Y * 2.8, v(3.6, 3.0, 3.0), 3);
    lump.rock(v(3.4, 1.0, 1.8), Vec3::splat(1.3), 5);
    lump.rock(v(-3.5, 0.8, 1.6), Vec3::splat(1.0), 6);
    pen.flare(v(0.0, 6.2, -0.5), 4.6, Ember, flame(0.3));
}

/// Draws yellow crystals that crackle.
pub fn quartz(pen: &Pen, _: f32) {
    let points = [
        (v(0.5, 9.6, 0.0), 1.5),
        (v(-3.8, 6.2, 0.6), 1.1),
        (v(4.2, 5.2, 0.8), 1.05),
        (v(-1.0, 3.8, 3.0), 0.8),
        (v(2.0, 3.0, 3.0), 0.6),
    ];
    for (tip, radius) in points {
        let (length, citrine) =
            (tip.length(), crystalline(rgb(190, 96, 10), rgb(255, 232, 110), tip.length()));
        pen.growing(tip).with(citrine).shape(
            Vec3::Y * length / 2.0,
            0.5 * length + radius,
            move |point| crystal(spun(point, 0.02), Vec3::Y * length, radius),
        );
    }
    pen.with(stone(rgb(92, 92, 104))).rock(Vec3::Y * 0.5, v(3.0, 1.3, 2.4), 2);
    pen.flare(v(0.0, 5.4, -2.0), 5.4, Spark, lightning(5, 0.3, 0.018, 3));
}

/// Draws a scarf of night, which hangs from a silver moon.
pub fn veil(pen: &Pen, _: f32) {
    let spread = |y: f32| 0.7 + 0.42 * (9.0 - y).max(0.0);
    let across = move |point: Vec3| (point.x - 0.8 * (0.6 * point.y).sin()) / spread(point.y);
    let hem = move |point: Vec3| {
        point.y - 0.8 - 0.5 * (across(point) * 9.0).sin() - 1.6 * across(point).powi(2)
    };
    let night = lacquer(0.45, move |point| {
        let star = ramp(0.17, 0.08, cells(point.with_z(0.0) * 0.9).0);
        let border =
            ramp(0.16, 0.1, (hem(point) - 0.5).abs()) * ramp(0.4, 0.3, stripes(point.x, 0.9));
        let colour = rgb(136, 64, 226).lerp(rgb(50, 24, 120), ramp(1.0, 8.0, point.y));
        (colour.lerp(rgb(240, 230, 255), star.max(border)), 0.0)
    });
    let hung = pen.pitch(-14.0);
    hung.with(night).shape(Vec3::Y * 4.5, 6.4, move |point| {
        let pleats = 0.16 * spread(point.y) * (across(point) * 9.0).sin();
        let outline =
            ((across(point).abs() - 1.0) * spread(point.y)).max(-hem(point)).max(point.y - 8.8);
        0.4 * outline.max((point.z - pleats).abs() - 0.15)
    });
    hung.at(v(-0.7, 8.8, 0.6)).with(silver()).shape(Vec3::ZERO, 1.9, |point| {
        let bite = 1.4 - point.xy().distance((0.6, 0.5).into());
        bevelled((point.xy().length() - 1.7).max(bite), point.z.abs() - 0.35, 0.25)
    });
    twinkle(&hung, v(2.0, 4.2, 1.6), Gloom, 0.0, 0.0);
}
