//! Flasks that heal.

use std::f32::consts::TAU;
use std::rc::Rc;

use glam::{Vec3, Vec3Swizzles};

use super::twinkle;
use crate::figure::flare::Element::Ember;
use crate::figure::paint::{Finish, Paint, marked};
use crate::figure::{Pen, spread, v};
use crate::material::rgb;
use crate::noise::{cells, lumps, ramp};
use crate::shapes::segment;
use crate::stuffs::{brass, chased, cloth, gold, hide, jewel, stone};

/// Paints glass with a red draught up to `level`, which is brightest where light gathers at `focus`.
fn draught(level: f32, focus: Vec3, time: f32) -> Paint {
    let sway = (TAU * time).sin();
    Rc::new(move |point| {
        let depth = level + 0.15 * point.x * sway - point.y;
        let glass = Finish { gloss: 0.88, is_self_lit: true, ..Finish::default() };
        if depth < 0.0 {
            let dust = 0.12 * lumps(point * 1.5);
            return Finish { colour: rgb(120, 144, 150), clearness: 0.45 + dust, ..glass };
        }
        let bubble = ramp(0.2, 0.12, cells(point * 1.1 + 0.4 * sway * Vec3::Y).0);
        let bright = ramp(3.8, 0.0, point.xy().distance(focus.xy())) + 0.15 * lumps(point * 0.8);
        let colour = rgb(78, 4, 16).lerp(1.7 * rgb(255, 44, 36), bright.max(0.0).powi(2));
        let froth = ramp(0.22, 0.05, depth).max(0.5 * bubble);
        Finish { colour: colour.lerp(rgb(255, 120, 110), froth), ..glass }
    })
}

pub fn tonic(pen: &Pen, time: f32) {
    let glass = pen.with(draught(4.9, v(0.7, 1.6, 0.0), time));
    glass.egg(Vec3::Y * 3.0, v(3.3, 3.1, 3.0));
    glass.soft(0.3).rod(Vec3::Y * 5.0, Vec3::Y * 7.6, [1.2, 0.9]);
    glass.ring(Vec3::Y * 8.1, 0.95, 0.3);
    let upright = pen.pitch(-90.0);
    upright.with(stone(rgb(158, 116, 72))).tube([7.6, 9.4], 1.0, |point| 0.1 * point.z);
    let twine = pen.with(cloth(rgb(164, 138, 96)));
    spread(3, 6.5, 7.1).for_each(|y| twine.ring(Vec3::Y * y, 1.05, 0.17));
    twine.curve([v(0.6, 6.7, 0.9), v(2.0, 6.6, 1.8), v(2.3, 5.4, 2.0)], [0.12; 2]);

    let is_ink = |point: Vec3| {
        let half = point.xy().with_x(point.x.abs());
        segment(half, (0.0, -1.75).into(), (0.27, -1.15).into()) < 0.06 + 0.42 * (point.y + 1.85)
            && point.y < -0.7
    };
    let paper = marked(cloth(rgb(206, 188, 148)), cloth(rgb(150, 16, 20)), is_ink);
    let tag = [(-0.4, 0.2), (0.4, 0.2), (0.9, -0.4), (0.9, -2.3), (-0.9, -2.3), (-0.9, -0.4)];
    pen.at(v(2.3, 5.4, 2.3)).roll(16.0).pitch(-14.0).with(paper).plate(&tag, 0.06, 0.02);
    let strap = pen.with(hide(rgb(84, 54, 36)));
    strap.pitch(-90.0).tube([-0.1, 0.7], 2.4, |point| 1.7 + 0.8 * point.z);
    pen.with(brass()).ring(Vec3::Y * 0.75, 2.25, 0.14);
}

pub fn elixir(pen: &Pen, time: f32) {
    // Two lobes make a heart.
    for half in pen.with(draught(6.7, v(0.5, 4.0, 0.0), time)).both_sides() {
        half.soft(0.3).rod(v(0.0, 2.0, 0.0), v(1.5, 5.3, 0.0), [0.7, 2.1]);
    }
    let gilt = pen.with(gold());
    let foot =
        [(0.0, 0.0), (2.1, 0.0), (1.8, 0.35), (0.6, 0.7), (0.4, 1.2), (1.2, 2.2), (0.0, 2.2)];
    gilt.lathe(&foot, 0.08);
    gilt.ring(Vec3::Y * 1.2, 0.55, 0.22);
    pen.pitch(-90.0).with(chased(gold(), [7.2, 8.5], 4.0, 1.0)).band([6.6, 8.8], 0.8);
    gilt.ring(Vec3::Y * 8.8, 0.85, 0.2);
    pen.with(jewel(rgb(240, 30, 60))).rock(Vec3::Y * 9.8, v(0.75, 1.05, 0.75), 2);
    for half in gilt.both_sides() {
        half.curve([v(3.6, 5.8, 0.0), v(3.5, 3.4, 0.0), v(1.0, 1.8, 0.0)], [0.28, 0.2]);
        half.curve([v(0.0, 2.0, 1.0), v(0.2, 4.0, 2.2), v(1.7, 4.4, 2.0)], [0.2, 0.1]);
        half.ball(v(1.7, 4.4, 2.0), 0.22);
        half.curve([v(0.7, 8.0, 0.0), v(3.0, 8.4, 0.0), v(3.6, 5.8, 0.0)], [0.18, 0.28]);
        for (index, angle) in spread(5, -22.0, -84.0).enumerate() {
            let (root, length) = (v(3.4, 6.4 - 0.45 * index as f32, 0.0), 1.5 - 0.2 * index as f32);
            half.at(root).roll(angle).egg(Vec3::Y * length, v(0.32, length, 0.16));
        }
    }
    twinkle(pen, v(-1.8, 6.2, 2.8), Ember, time, 0.3);
}
