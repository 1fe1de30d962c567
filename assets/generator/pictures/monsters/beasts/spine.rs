//! A stout body that flows from neck to tail, and knows its back from its belly.

use std::rc::Rc;

use glam::Vec3;

use crate::figure::{Pen, along, spread};

const LINKS: usize = 22;

/// Balls along a curve, each joined to the next by a cone that touches both.
#[derive(Clone)]
pub struct Spine(Rc<[(Vec3, f32)]>);

impl Spine {
    /// The points and radii run from the head to the tail.
    pub fn new(points: &[Vec3], radii: &[f32]) -> Self {
        let ball = |share| (along(points, share), along(radii, share));
        Self(spread(LINKS as u32 + 1, 0.0, 1.0).map(ball).collect())
    }

    pub fn draw(&self, pen: &Pen) {
        let centre = self.0.iter().map(|ball| ball.0).sum::<Vec3>() / self.0.len() as f32;
        let reach = self.0.iter().map(|ball| ball.0.distance(centre) + ball.1).fold(0.0, f32::max);
        let cone = |pair: &[(Vec3, f32)]| {
            let (ahead, length) = (pair[1].0 - pair[0].0).normalize_and_length();
            let taper = ((pair[1].1 - pair[0].1) / length).clamp(-0.95, 0.95);
            let lean = taper / (1.0 - taper * taper).sqrt();
            let (from, radius) = pair[0];
            move |point: Vec3| {
                let (offset, run) = (point - from, (point - from).dot(ahead));
                let run = (run + lean * offset.distance(ahead * run)).clamp(0.0, length);
                offset.distance(ahead * run) - radius - taper * run
            }
        };
        let cones = Vec::from_iter(self.0.windows(2).map(cone));
        pen.shape(centre, reach, move |at| cones.iter().map(|it| it(at)).fold(f32::MAX, f32::min));
    }

    /// Returns the share of the way to the tail that a point of the skin is, and how far round it
    /// is from the back, at -1, to the belly, at 1.
    pub fn place(&self, point: Vec3) -> (f32, f32) {
        // Nearby balls all have a say, so that a pattern has no seams.
        let (mut total, mut share, mut under) = (1e-20, 0.0, 0.0);
        for (index, pair) in self.0.windows(2).enumerate() {
            let (offset, ahead) = (point - pair[0].0.midpoint(pair[1].0), pair[1].0 - pair[0].0);
            let gap = offset.length() - pair[0].1.midpoint(pair[1].1);
            let weight = (-90.0 * gap).exp();
            total += weight;
            share += weight * (index as f32 + 0.5 + offset.dot(ahead) / ahead.length_squared());
            under += weight * offset.normalize().dot(ahead.cross(Vec3::X).normalize());
        }
        (share / total / LINKS as f32, under / total)
    }

    /// Returns a pen on the skin, whose y axis points out of it and whose z axis is towards the
    /// head. It is this share of the way to the tail, and `round` degrees from the back.
    pub fn seat(&self, pen: &Pen, share: f32, round: f32) -> Pen {
        let index = ((share * LINKS as f32) as usize).min(LINKS - 1);
        let (from, to) = (self.0[index], self.0[index + 1]);
        let (part, ahead) = (share * LINKS as f32 - index as f32, from.0 - to.0);
        let axis = pen.at(from.0.lerp(to.0, part)).pitch((-ahead.y).atan2(ahead.z).to_degrees());
        axis.roll(round).at(Vec3::Y * (from.1 + (to.1 - from.1) * part))
    }
}
