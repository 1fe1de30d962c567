//! What the Wilds' shop sells: snares, food, gems, bundles, the pass and charms.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{lacquer, leaf, twinkle};
use crate::figure::flare::Element::{Brine, Gloom, Spark};
use crate::figure::grain::blotches;
use crate::figure::paint::{Paint, marked, self_lit};
use crate::figure::tooling::bevelled;
use crate::figure::{Pen, spread, v};
use crate::material::rgb;
use crate::noise::{lumps, ramp};
use crate::shapes::{paw, rounded_box, stripes, turned, turns};
use crate::snare::net;
use crate::stuffs::{cloth, gold, hide, incised, jewel};

pub fn snare(pen: &Pen, time: f32) {
    let hoop = pen.at(Vec3::Y * 5.0).pitch(-15.0);
    net(&hoop, 0.0);
    twinkle(&hoop, v(0.0, 0.0, 1.2), Brine, time, 0.0);
}

/// Draws a basket of apples and berries.
pub fn food(pen: &Pen, _: f32) {
    let pen = &pen.self_lit();
    let wicker = lacquer(0.3, |point| {
        let row = (point.y / 0.6).floor();
        let over = ((turns(point.xz()) * 9.0 + row / 2.0) * TAU).cos();
        let cane = (1.0 - (2.0 * (point.y / 0.6 - row) - 1.0).powi(2)) * (0.65 + 0.35 * over);
        (rgb(60, 36, 18).lerp(rgb(196, 146, 80), cane), 0.15 * cane)
    });
    let basket = pen.with(wicker);
    basket.lathe(&[(0.0, 0.0), (2.9, 0.0), (4.2, 3.0), (0.0, 3.0)], 0.2);
    let cane = pen.with(hide(rgb(168, 118, 62)));
    cane.ring(Vec3::Y * 3.2, 4.3, 0.36);
    cane.sweep(16, |part| {
        (
            (Vec2::from_angle(part * TAU / 2.0) * Vec2::new(4.3, 6.0)).extend(-0.5) + Vec3::Y * 3.2,
            0.3,
        )
    });
    let apples = [
        (v(-2.1, 4.1, 1.1), rgb(206, 26, 22)),
        (v(1.9, 4.3, -0.6), rgb(232, 170, 36)),
        (v(-0.5, 5.5, -0.9), rgb(190, 30, 24)),
    ];
    for (place, colour) in apples {
        let skin = lacquer(0.7, move |point| {
            let blush = ramp(0.1, 1.0, lumps(point * v(1.6, 0.3, 1.6)));
            (colour.lerp(rgb(232, 170, 60), 0.35 * blush), 0.0)
        });
        let apple = pen.at(place).roll(-8.0 * place.x);
        apple
            .with(skin)
            .shape(Vec3::ZERO, 2.0, |point| 0.9 * (turned(point).distance(Vec2::X * 0.45) - 1.45));
        apple.with(hide(rgb(70, 44, 24))).rod(Vec3::Y * 1.2, v(0.2, 2.1, 0.0), [0.1, 0.14]);
    }
    leaf(&pen.at(v(-0.3, 7.2, -0.6)).roll(-65.0), 2.6);
    let berries = pen.with(lacquer(0.75, |_| (rgb(84, 62, 176), 0.0)));
    for (x, y, z) in [
        (0.4, 3.8, 3.0),
        (1.6, 3.9, 2.8),
        (2.7, 3.8, 2.1),
        (1.0, 4.7, 2.2),
        (2.1, 4.7, 1.7),
        (1.1, 3.2, 4.2),
        (2.2, 3.1, 3.9),
        (1.7, 2.2, 4.2),
    ] {
        berries.ball(v(x, y, z), 0.66);
    }
}

/// Draws a brilliant, 1 in radius, with its point at the origin.
fn brilliant(pen: &Pen, colour: Vec3) {
    let facet = |point: Vec3| (turns(point.xz()) * 8.0).round();
    let fire = lacquer(0.85, move |point| {
        let star = stripes(turns(point.xz()) * 8.0, 1.0) * 2.0 > (point.y - 1.0).abs() * 2.6;
        let which =
            v(facet(point), f32::from(star), f32::from(point.y > 1.0) + f32::from(point.y > 1.39));
        let tone = ramp(-0.6, 0.7, lumps(which * 3.7 + 0.4));
        (colour * (0.35 + 1.1 * tone) + 0.25 * tone.powi(4), 0.0)
    });
    pen.with(fire).shape(Vec3::Y * 0.8, 1.2, move |point| {
        let (sine, cosine) = (facet(point) * TAU / 8.0).sin_cos();
        let out = point.x * sine + point.z * cosine;
        (0.707 * (out - point.y)).max(0.707 * (out + point.y - 2.0)).max(point.y - 1.4)
    });
}

pub fn gems(pen: &Pen, time: f32) {
    brilliant(&pen.at(v(0.0, 1.0, -0.5)).scaled(4.2), rgb(240, 44, 130));
    brilliant(&pen.at(v(-2.2, 0.0, 2.0)).roll(32.0).scaled(1.9), rgb(30, 206, 130));
    brilliant(&pen.at(v(2.2, 0.0, 2.0)).roll(-32.0).scaled(1.7), rgb(56, 130, 255));
    twinkle(pen, v(-2.4, 6.6, 4.0), Gloom, time, 0.1);
}

/// Draws a parcel with a bow.
pub fn bundle(pen: &Pen, _: f32) {
    let parcel = pen.yaw(32.0);
    let is_tied = |point: Vec3| point.xz().abs().min_element() < 0.6;
    let ribbon = || lacquer(0.55, |point| (rgb(240, 184, 64) * (1.0 + 0.2 * lumps(point)), 0.0));
    let wrapper = lacquer(0.3, |point| {
        let lattice = stripes(point.x + point.z + point.y, 1.6)
            .min(stripes(point.x + point.z - point.y, 1.6));
        (
            rgb(26, 116, 112) * (1.0 + 0.9 * ramp(0.12, 0.05, lattice) + 0.3 * blotches(point)),
            0.06 * lumps(point),
        )
    });
    parcel.with(marked(wrapper, ribbon(), is_tied)).block(Vec3::Y * 2.7, v(3.4, 2.7, 3.4), 0.5);
    let bow = pen.at(Vec3::Y * 5.7).with(ribbon());
    bow.ball(Vec3::Y * 0.2, 0.75);
    for half in bow.both_sides() {
        half.roll(28.0).at(Vec3::X * 1.9).pitch(65.0).stretched(v(1.6, 2.2, 0.9)).ring(
            Vec3::ZERO,
            1.0,
            0.24,
        );
        half.curve([Vec3::ZERO, v(1.2, 0.6, 2.4), v(1.8, -0.9, 3.6)], [0.3, 0.42]);
    }
    twinkle(pen, v(-2.8, 7.6, 3.0), Spark, 0.0, 0.0);
}

/// Draws a golden ticket with a paw on it, and a tassel.
pub fn pass(pen: &Pen, _: f32) {
    let ticket = pen.at(Vec3::Y * 5.0).pitch(-16.0).roll(18.0);
    let edge = |at: Vec2| {
        rounded_box(at, (0.0, 0.0), (5.0, 3.1), 0.2)
            .max(0.9 - at.abs().distance(Vec2::new(5.0, 3.1)))
    };
    let is_enamel = move |point: Vec3| {
        edge(point.xy()) < -0.55 && point.x > -2.6 && paw((point.xy() - Vec2::X * 0.9) / 2.0) > 0.0
    };
    let gilt =
        lacquer(0.55, |point| (rgb(246, 196, 84) * (1.0 + 0.25 * blotches(point * 0.5)), 0.0));
    let card = marked(gilt, lacquer(0.6, |_| (rgb(96, 40, 150), -0.05)), is_enamel);
    ticket.with(card).shape(Vec3::ZERO, 6.0, move |point| {
        let eyelet = 0.45 - point.xy().distance(Vec2::X * -3.8);
        bevelled(edge(point.xy()).max(eyelet), point.z.abs() - 0.25, 0.18)
    });
    let (eyelet, silk) =
        (pen.locate(&ticket, v(-3.8, 0.0, 0.3)), pen.with(self_lit(cloth(rgb(196, 40, 36)))));
    let knot = eyelet + v(-0.6, -2.2, 1.0);
    silk.curve([eyelet, eyelet + v(-0.8, -0.2, 1.0), knot], [0.16; 2]);
    silk.ball(knot, 0.45);
    spread(6, -0.6, 0.6).for_each(|x| silk.rod(knot, knot + v(x, -2.0, 0.0), [0.2; 2]));
    twinkle(&ticket, v(3.6, 2.6, 1.0), Spark, 0.0, 0.0);
}

/// Draws an amulet on a cord, with two fangs.
pub fn charm(pen: &Pen, _: f32) {
    let amulet = pen.at(Vec3::Y * 3.6).pitch(-16.0);
    let rayed: Paint =
        incised(gold(), 0.05, |point| ramp(0.12, 0.04, stripes(turns(point.xy()) * 16.0, 1.0)));
    amulet.with(rayed).shape(Vec3::ZERO, 3.6, |point| {
        let rim = 3.4 - 1.2 * stripes(turns(point.xy()) * 8.0, 1.0);
        0.8 * bevelled(point.xy().length() - rim, point.z.abs() - 0.35, 0.3)
    });
    amulet.with(gold()).hoop(0.4, 1.75, 0.28);
    amulet.with(jewel(rgb(255, 96, 30))).egg(Vec3::Z * 0.3, v(1.6, 1.6, 0.9));
    amulet.at(Vec3::Y * 3.6).with(gold()).hoop(0.0, 0.5, 0.18);
    for half in amulet.both_sides() {
        let cord = [v(0.0, 3.9, 0.0), v(4.2, 5.0, 0.0), v(3.4, 7.2, 0.0), v(0.0, 7.6, 0.0)];
        half.with(hide(rgb(130, 82, 48))).strand(&cord, &[0.22; 2]);
        half.with(jewel(rgb(40, 190, 176))).ball(v(1.5, 4.2, 0.0), 0.55);
        let fang = [v(3.0, 4.6, 0.2), v(4.2, 3.2, 0.2), v(4.3, 1.2, 0.2)];
        half.with(lacquer(0.5, |_| (rgb(232, 222, 196), 0.0))).horn(&fang, 0.6);
    }
    twinkle(&amulet, v(-0.7, 0.8, 1.8), Spark, 0.0, 0.1);
}
