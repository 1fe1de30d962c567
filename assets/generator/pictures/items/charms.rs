//! Charms, which give a power for a while.

use std::rc::Rc;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{lacquer, twinkle};
use crate::figure::flare::Element::{Arc, Ember, Thorn};
use crate::figure::flare::flame;
use crate::figure::grain::blotches;
use crate::figure::paint::{marked, self_lit};
use crate::figure::tooling::{Outline, bevelled};
use crate::figure::{Pen, spread, v};
use crate::material::rgb;
use crate::noise::{lumps, ramp};
use crate::shapes::{rod, stripes};
use crate::stuffs::{chased, gold, hide, incised, jewel, scrolls, silver, steel, wood};

pub fn horn(pen: &Pen, time: f32) {
    let bend = pen.at(Vec3::Y * 5.4).pitch(-10.0).yaw(-18.0);
    let place = |part: f32| {
        let angle = (165.0 + 185.0 * part).to_radians();
        v(4.0 * angle.cos() - 0.6, 3.8 * angle.sin(), 0.0)
    };
    let radius = |part: f32| 0.25 + 0.75 * part + 0.8 * part * part;
    let ribbed = lacquer(0.7, |point| {
        let (round, out) = (point.y.atan2(point.x + 0.6), point.xy().length());
        let streak = lumps(v(round * 1.5, out * 4.0, point.z * 4.0));
        let red = ramp(-6.0, 3.0, point.x + 2.5 * streak);
        (rgb(40, 10, 12).lerp(rgb(200, 36, 26), red), 0.03 * (round * 34.0 + 2.0 * streak).sin())
    });
    bend.with(ribbed).sweep(20, |part| (place(0.86 * part), radius(0.86 * part)));
    let collar = |part: f32| {
        bend.at(place(part)).pointing(place(part + 0.01) - place(part), Vec3::Z).with(gold())
    };
    collar(0.0).tube([-0.9, 0.6], 0.6, |point| 0.36 + 0.2 * ramp(-0.4, -0.9, point.z));
    for part in [0.32, 0.62] {
        let band = collar(part).with(chased(gold(), [-0.3, 0.3], 9.0, 1.0));
        band.band([-0.45, 0.45], radius(part) + 0.14);
    }
    let mouth = collar(0.9);
    mouth
        .with(chased(gold(), [-0.2, 1.3], 7.0, 1.0))
        .tube([-0.5, 1.8], 2.2, |point| 1.7 + 0.2 * point.z);
    mouth.hoop(1.8, 2.0, 0.2);
    let fire = pen.locate(&mouth, Vec3::Z * 1.8) + v(0.0, 1.3, 0.4);
    pen.flare(fire, 2.8, Ember, flame(time));
    bend.with(hide(rgb(96, 62, 40)))
        .curve([place(0.32), v(-1.0, 3.0, 0.0), place(0.62)], [0.16; 2]);
}

pub fn shield(pen: &Pen, time: f32) {
    const EDGE: [(f32, f32); 12] = [
        (0.0, 4.8),
        (0.0, 4.8),
        (1.8, 3.8),
        (4.0, 4.0),
        (4.0, 4.0),
        (4.2, -0.4),
        (2.6, -3.8),
        (0.0, -5.4),
        (0.0, -5.4),
        (-2.0, 0.0),
        (-2.0, 3.0),
        (-1.0, 4.0),
    ];
    let edge = Outline::smooth(&EDGE);
    let inset = Rc::new(move |point: Vec3| -edge.distance(point.xy().with_x(point.x.abs())));
    let face = |point: Vec3| point.z + 0.06 * point.x * point.x + 0.015 * point.y * point.y;
    let shield = pen.at(Vec3::Y * 5.5).pitch(-15.0);
    let field = lacquer(0.6, |point| {
        let damask = scrolls(point.xy() / 2.0);
        (rgb(30, 70, 164) * (1.0 - 0.45 * damask + 0.4 * blotches(point * 0.7)), -0.02 * damask)
    });
    let is_chipped = |point: Vec3| blotches(point * v(0.8, 1.3, 1.0) + point.x) > 0.58;
    let board = inset.clone();
    shield.with(marked(field, steel(), is_chipped)).shape(Vec3::ZERO, 6.2, move |point| {
        0.85 * bevelled(-board(point), face(point).abs() - 0.2, 0.1)
    });
    shield.with(gold()).shape(Vec3::ZERO, 6.2, move |point| {
        0.85 * bevelled((inset(point) - 0.25).abs() - 0.33, face(point).abs() - 0.42, 0.22)
    });
    let boss = shield.at(v(0.0, 0.6, 0.2));
    for (angle, length) in [(0.0, 3.4), (90.0, 3.3), (180.0, 4.9), (270.0, 3.3)] {
        let arm = boss.roll(angle).pitch(if length < 3.35 { -9.0 } else { -3.0 });
        arm.with(silver()).plate(
            &[(-0.4, 0.0), (0.4, 0.0), (0.7, length - 1.0), (0.0, length), (-0.7, length - 1.0)],
            0.3,
            0.6,
        );
    }
    boss.with(gold()).hoop(0.2, 1.05, 0.26);
    boss.with(jewel(rgb(70, 170, 255))).rock(Vec3::Z * 0.2, Vec3::splat(0.95), 4);
    twinkle(&shield, v(-3.0, 3.3, 1.2), Arc, time, 0.4);
}

pub fn feather(pen: &Pen, time: f32) {
    let quill = pen.at(v(-3.6, 0.5, 0.0)).pitch(-15.0).roll(-26.0);
    let spine = |y: f32| 0.02 * y * y;
    // A barb is known by the height at which it leaves the shaft.
    let barb = move |point: Vec3| point.y - 0.9 * (point.x - spine(point.y)).abs();
    let vane = lacquer(0.4, move |point| {
        let (strand, across) = (lumps(Vec3::X * barb(point) * 7.0), point.x - spine(point.y));
        let blue = ramp(4.0, 10.5, point.y + 1.2 * across.abs() + strand);
        (rgb(226, 230, 236).lerp(rgb(36, 130, 226), blue) * (0.85 + 0.2 * strand), 0.035 * strand)
    });
    quill.with(vane).shape(v(1.0, 6.4, 0.0), 5.4, move |point| {
        let (across, part) = (point.x - spine(point.y), ((point.y - 2.0) / 9.0).clamp(0.0, 1.0));
        let ragged = 1.0 + 0.1 * lumps(Vec3::X * barb(point) * 5.0);
        let width = 4.3 * part.sqrt() * (1.0 - part).powf(0.6) * ragged;
        let split = 0.09 * across.abs() - 0.05 - stripes(barb(point) + 0.8 * across.signum(), 2.3);
        let outline =
            (0.6 * (across.abs() - width)).max((point.y - 6.5).abs() - 4.5).max(0.6 * split);
        0.8 * outline.max((point.z + 0.16 * across * across).abs() - 0.07)
    });
    quill
        .with(silver())
        .sweep(8, |part| (v(spine(10.4 * part), 10.4 * part, 0.06), 0.2 - 0.15 * part));
    let nib = quill.pitch(-90.0).with(chased(gold(), [0.7, 1.6], 2.0, 1.0));
    nib.tube([-0.8, 1.9], 0.45, |point| 0.05 + 0.33 * ramp(-1.0, 0.7, point.z));
    twinkle(&quill, v(-0.8, 7.0, 1.0), Arc, time, 0.4);
}

pub fn clover(pen: &Pen, time: f32) {
    let middle = pen.at(Vec3::Y * 5.8).pitch(-18.0);
    let green = lacquer(0.55, |point| {
        let chevron = (point.y + 0.8 * point.x.abs() - 2.7 + 0.2 * lumps(point * 4.0)).abs();
        let colour =
            rgb(26, 104, 36).lerp(rgb(74, 156, 52), ramp(4.5, 0.5, point.y + blotches(point)));
        (colour.lerp(rgb(164, 210, 132), 0.8 * ramp(0.35, 0.1, chevron)), 0.0)
    });
    let veined = incised(green, 0.04, |point| {
        0.4 * ramp(0.07, 0.0, point.x.abs().min(stripes(point.y - 1.2 * point.x.abs(), 0.5)))
    });
    for (angle, curl) in spread(4, 40.0, 310.0).zip([10.0, -4.0, 14.0, 2.0]) {
        middle.roll(angle).pitch(curl).with(veined.clone()).shape(Vec3::Y * 2.3, 2.9, |point| {
            let half = Vec2::new(point.x.abs(), point.y);
            let heart = rod(half.extend(0.0), Vec3::Y * 0.3, v(0.8, 3.1, 0.0), [0.1, 1.15]);
            let cupped =
                point.z - 0.5 * half.x + 0.22 * half.x * half.x + 0.08 * (point.y - 2.0).powi(2);
            0.8 * bevelled(heart, cupped.abs() - 0.1, 0.08)
        });
    }
    let stalk = middle.with(self_lit(wood(rgb(44, 90, 30), rgb(112, 156, 60), 0.4)));
    stalk.curve([v(0.0, 0.0, -0.5), v(-0.3, -4.0, -0.8), v(1.4, -5.6, 0.0)], [0.18, 0.26]);
    middle.with(gold()).ball(Vec3::ZERO, 0.36);
    twinkle(&middle, v(2.5, 2.6, 1.4), Thorn, time, 0.4);
}
