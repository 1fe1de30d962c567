//! Rotten cloth.

use std::f32::consts::TAU;

use glam::Vec3;

use crate::figure::grain::{crags, waves};
use crate::figure::{Pen, along, v};
use crate::noise::{mix, ramp};
use crate::shapes::turned;

/// A tube of cloth that hangs in folds from the origin, and is torn at its hem.
#[derive(Clone, Copy)]
pub struct Drape {
    pub length: f32,
    /// These are spread from top to bottom.
    pub radii: [f32; 4],
    /// Half the width of the gap down its front, at the top and at the bottom.
    pub gap: [f32; 2],
    /// The share of the length that the tears run up.
    pub torn: f32,
    /// How far the hem trails behind.
    pub trail: f32,
    /// The cloth ripples once as this goes from 0 to 1.
    pub time: f32,
}

impl Drape {
    pub fn draw(self, pen: &Pen) {
        let Self { length, radii, gap, torn, trail, time } = self;
        let widest = radii.into_iter().fold(0.0, f32::max) + 0.03;
        let reach = (length / 2.0).hypot(widest + trail);
        pen.shape(Vec3::NEG_Y * length / 2.0, reach, move |point| {
            let low = (-point.y / length).clamp(0.0, 1.0);
            let point =
                point + v(0.25 * (TAU * time - 5.0 * low).sin(), 0.0, 1.0) * trail * low * low;
            let out = turned(point).x.max(1e-4);
            let off = out - along(&radii, low);
            let ends = point.y.max(-point.y - length);
            let rough = (0.7 * (off.abs() - 0.03)).max(ends);
            if rough > 0.03 {
                return rough;
            }
            let round = point.with_y(0.0) / out;
            let fold = 0.4 - waves(round * 2.7 + Vec3::Y * (0.9 * low + 20.0 * length)).abs() * 1.6;
            let cloth = 0.7 * ((off - fold * mix(0.006, 0.12 * widest, low)).abs() - 0.005);
            let slit = (mix(gap[0], gap[1], low) - point.x.abs()).min(point.z);
            let whole = cloth.max(ends).max(if gap[1] > 0.0 { slit } else { -1.0 });
            if whole > 0.02 {
                return whole;
            }
            let tear = 0.75 - 1.3 * waves(round * 3.3 + 9.0 * length).abs();
            let hem = 1.0 - torn * tear + 0.4 * torn * crags(point * v(42.0, 13.0, 42.0));
            whole.max(0.2 * length * (low - hem) * ramp(2.0, 0.0, torn))
        });
    }
}
