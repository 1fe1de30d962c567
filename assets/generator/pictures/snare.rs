//! The snare in flight and round its catch, and the mark over a companion.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use crate::catalogue::Catalogue;
use crate::figure::camera::Framing;
use crate::figure::flare::Element::Brine;
use crate::figure::flare::{glint, halo};
use crate::figure::paint::{burning, plain, self_lit};
use crate::figure::{Pen, spread, v};
use crate::material::rgb;
use crate::shapes::spun;
use crate::stuffs::{cloth, gold};

const FRAMES: u32 = 4;

type Model = fn(&Pen, f32);

pub fn add(catalogue: &mut Catalogue) {
    let sheets: [(&str, u32, Model); 3] =
        [("shot-snare", 128, thrown), ("snare-cage", 256, cage), ("ally-mark", 64, mark)];
    for (name, size, model) in sheets {
        let draw = move |pen: &Pen, frame| model(pen.in_studio(), frame as f32 / FRAMES as f32);
        catalogue.figure(name, [FRAMES, 1], size, Framing::Flat, draw).quality.colour = 50.0;
    }
}

/// Draws a hoop with a net of light and three weights, 10 across. They trail by `lag` degrees.
pub fn net(pen: &Pen, lag: f32) {
    let round = |turns: f32, out: f32| (Vec2::from_angle(turns * TAU).perp() * out).extend(0.0);
    for (shift, colour) in [(0.0, rgb(214, 178, 116)), (PI, rgb(150, 98, 54))] {
        pen.with(self_lit(cloth(colour))).sweep(72, |part| {
            let (sine, cosine) = (part * 9.0 * TAU + shift).sin_cos();
            (round(part, 3.2 + 0.22 * cosine) + Vec3::Z * 0.22 * sine, 0.32)
        });
    }
    let thread = pen.with(burning(Brine, 0.85));
    for turns in spread(6, 0.0, 5.0 / 6.0) {
        for way in [-1.0, 1.0] {
            let knot = round(turns + way / 12.0, 1.8);
            thread.limb([round(turns, 3.0), knot, round(turns, 0.6)], [0.1; 3]);
        }
    }
    pen.with(burning(Brine, 1.0)).ball(Vec3::ZERO, 0.6);
    pen.flare(Vec3::NEG_Z * 0.5, 3.2, Brine, |_| 0.22);
    for angle in [0.0, 120.0, 240.0] {
        let weight = pen.roll(angle).at(Vec3::Y * 3.2).roll(lag).with(gold());
        weight.rod(Vec3::ZERO, Vec3::Y * 1.2, [0.42, 0.16]);
        weight.ball(Vec3::Y * 1.5, 0.72);
    }
}

fn thrown(pen: &Pen, time: f32) {
    net(&pen.roll(-120.0 * time).scaled(0.18), 35.0);
    pen.flare(Vec3::NEG_Z * 0.5, 1.0, Brine, halo(1.3));
}

/// Draws cords that wind both ways round a globe, from a ring on the ground to a knot on top.
fn cage(pen: &Pen, time: f32) {
    let globe = pen.pitch(10.0);
    for (cord, way) in (0..4).flat_map(|cord| [(cord, -1.0), (cord, 1.0)]) {
        let at = |part: f32| {
            let (out, up) = (2.45 * (1.0 - part)).sin_cos();
            spun(
                v(0.0, 0.84 * up - 0.06, 0.92 * out),
                way * ((cord as f32 + time) / 4.0 + 0.4 * part),
            )
        };
        for step in 0..24 {
            let [from, to] = [step, step + 1].map(|step| at(step as f32 / 24.0));
            // The far side is thinner and dimmer, so that the creature seems to be in front of it.
            let near = 0.5 + 0.5 * from.z;
            globe.with(burning(Brine, 0.4 + 0.7 * near)).rod(from, to, [0.004 + 0.012 * near; 2]);
        }
    }
    globe.with(burning(Brine, 0.9)).ring(Vec3::Y * -0.72, 0.6, 0.024);
    for weight in globe.yaw(120.0 * time).all_round(3) {
        weight.at(v(0.0, -0.74, 0.6)).scaled(0.08).with(gold()).ball(Vec3::ZERO, 0.75);
    }
    pen.flare(v(0.0, 0.77, 0.6), 0.2 + 0.03 * (TAU * time).cos(), Brine, glint);
}

/// Draws a leaf that points down. Its dark rim shows it against a bright sky.
fn mark(pen: &Pen, time: f32) {
    let swell = (TAU * time).sin();
    let leaf = pen.at(Vec3::Y * 0.06 * swell);
    let outline = [
        (0.0, -0.72),
        (0.42, -0.16),
        (0.62, 0.3),
        (0.6, 0.62),
        (0.26, 0.48),
        (0.0, 0.16),
        (-0.26, 0.48),
        (-0.6, 0.62),
        (-0.62, 0.3),
        (-0.42, -0.16),
    ];
    leaf.with(burning(Brine, 0.86 + 0.1 * swell)).plate(&outline, 0.12, 0.2);
    let rim = leaf.at(Vec3::NEG_Z * 0.3).with(self_lit(plain(rgb(6, 54, 66))));
    for (from, to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        rim.rod(v(from.0, from.1, 0.0), v(to.0, to.1, 0.0), [0.09; 2]);
    }
    pen.flare(Vec3::NEG_Z * 0.6, 1.0, Brine, halo(1.2));
}
