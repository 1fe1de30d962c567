//! Traps: at rest, giving warning, and two frames of striking.

use glam::Vec3;

use crate::catalogue::Catalogue;
use crate::figure::camera::Framing;
use crate::figure::flare::{Element::Ember, flame, star};
use crate::figure::paint::{
    bone, brass, burning, gem, hollow, iron, marked, mottled, plain, steel, stone,
};
use crate::figure::{Pen, scatter, spread, v};
use crate::material::rgb;
use crate::shapes::stripes;

pub fn add(catalogue: &mut Catalogue) {
    for (name, draw) in [("spikes", spikes as fn(&Pen, usize)), ("vent", vent), ("sentry", sentry)]
    {
        let draw = move |pen: &Pen, frame: u32| draw(pen, frame as usize);
        catalogue.figure(&format!("trap-{name}"), [4, 1], 256, Framing::Fixed, draw);
    }
}

/// Draws a plate that is round, to look right from every side, and returns a pen on top of it.
fn floor_plate(pen: &Pen) -> Pen {
    let pen = pen.stretched(v(1.0, 1.0, 0.75));
    pen.with(plain(rgb(58, 54, 62)))
        .lathe(&[(0.0, 0.0), (0.42, 0.0), (0.4, 0.012), (0.0, 0.012)], 0.003);
    pen.with(brass()).ring(Vec3::Y * 0.014, 0.385, 0.012);
    pen
}

/// Returns pens at the middle of a plate and in two rings round it.
fn outlets(pen: &Pen) -> Vec<Pen> {
    let ring = |count: u32, radius: f32| {
        pen.yaw(11.0).all_round(count).into_iter().map(move |pen| pen.at(Vec3::X * radius))
    };
    ring(1, 0.0).chain(ring(6, 0.16)).chain(ring(11, 0.3)).collect()
}

fn spikes(pen: &Pen, frame: usize) {
    let pen = &floor_plate(pen);
    let height = [0.025, 0.05, 0.097, 0.086][frame];
    let tip = if frame == 1 { burning(Ember, 0.9) } else { gem(rgb(230, 236, 246)) };
    let paint = marked(steel(), tip, move |point| point.y > 0.4 * height);
    for hole in outlets(pen) {
        let pit = if frame == 0 { hollow() } else { burning(Ember, 0.4) };
        hole.with(pit).egg(Vec3::Y * 0.014, v(0.04, 0.006, 0.04));
        hole.with(paint.clone()).spike(Vec3::Y * 0.012, Vec3::Y * height, 0.006 + 0.15 * height);
    }
}

fn vent(pen: &Pen, frame: usize) {
    let pen = &floor_plate(pen);
    let coals = burning(Ember, [0.3, 1.5, 2.0, 2.0][frame]);
    let is_bar = |point: Vec3| stripes(point.x, 0.075) < 0.016 || stripes(point.z, 0.24) < 0.025;
    pen.with(marked(coals, iron(), is_bar)).egg(Vec3::Y * 0.014, v(0.37, 0.014, 0.37));
    for (outlet, chance) in outlets(pen).iter().zip(scatter(18, frame as u32)) {
        let size = [0.0, 0.035, 0.088, 0.082][frame] * (1.0 + 0.15 * chance.x);
        outlet.flare(Vec3::Y * (0.02 + 0.75 * size), size, Ember, flame(chance.y));
    }
}

fn sentry(pen: &Pen, frame: usize) {
    let glow = burning(Ember, [0.45, 1.1, 1.3, 0.8][frame]);
    let post = pen.with(stone());
    post.block(Vec3::Y * 0.0, v(0.15, 0.035, 0.13), 0.012);
    post.block(Vec3::Y * 0.05, v(0.12, 0.025, 0.11), 0.012);
    post.block(Vec3::Y * 0.2, v(0.085, 0.17, 0.085), 0.015);
    post.block(Vec3::Y * 0.37, v(0.125, 0.022, 0.11), 0.012);
    for y in spread(3, 0.13, 0.29) {
        for half in pen.with(glow.clone()).both_sides() {
            half.rod(v(0.0, y - 0.02, 0.083), v(0.04, y + 0.015, 0.083), [0.008; 2]);
        }
    }
    let granite = mottled(rgb(104, 110, 112), rgb(156, 158, 150), Vec3::splat(25.0), 0.1);
    let head = pen.at(Vec3::Y * 0.52).pitch([-6.0, -12.0, -4.0, -8.0][frame]).with(granite);
    head.egg(Vec3::ZERO, v(0.115, 0.11, 0.11));
    head.soft(0.03).block(v(0.0, -0.06, 0.06), v(0.075, 0.065, 0.07), 0.04);
    let gape = [0.018, 0.032, 0.042, 0.034][frame];
    head.with(hollow()).carving().egg(v(0.0, -0.066, 0.13), v(0.06, gape, 0.06));
    head.with(glow.clone()).ball(v(0.0, -0.066, 0.07), gape * 0.7);
    head.egg(v(0.0, -0.005, 0.12), v(0.034, 0.02, 0.025));
    for half in head.both_sides() {
        let eye = half.at(v(0.05, 0.028, 0.092)).roll(24.0);
        eye.with(glow.clone()).egg(Vec3::ZERO, v(0.03, 0.017, 0.018));
        eye.rod(v(-0.034, 0.022, 0.018), v(0.045, 0.024, -0.008), [0.013, 0.016]);
        half.curve([v(0.06, 0.08, 0.0), v(0.17, 0.13, 0.0), v(0.11, 0.23, 0.0)], [0.032, 0.005]);
        half.with(bone()).spike(v(0.036, gape - 0.066, 0.122), Vec3::NEG_Y * 0.04, 0.012);
        let wing = [
            (0.08, -0.12),
            (0.1, 0.02),
            (0.25, 0.13),
            (0.22, 0.03),
            (0.25, -0.04),
            (0.19, -0.05),
            (0.19, -0.12),
            (0.14, -0.09),
        ];
        half.at(Vec3::Z * -0.04).plate(&wing, 0.02, 0.025);
    }
    head.flare(v(0.0, -0.066, 0.17), [0.0, 0.0, 0.09, 0.04][frame], Ember, star(8, 1));
}
