//! A figure's distance field on a coarse grid, which makes soft shadows cheap.

use std::cell::{Cell, OnceCell};

use glam::{UVec3, Vec3, Vec4};

use super::{FILLET_REACH, Figure, Parts, Ray};
use crate::noise::mix;

/// Distances beyond this cast no shadow, so the grid does not tell them apart.
const FAR: f32 = 0.045;
/// The side of a block, in steps of the grid.
const BLOCK: u32 = 6;
/// The most blocks that there are along a side of the grid.
const MOST_BLOCKS: f32 = 32.0;

/// Each block and each sample is worked out when it is first needed.
pub struct Clearance<'a> {
    all: Parts<'a>,
    corner: Vec3,
    step: f32,
    counts: UVec3,
    /// A block that is far from every part is `None`.
    blocks: Vec<OnceCell<Option<Box<Block<'a>>>>>,
}

struct Block<'a> {
    parts: Parts<'a>,
    samples: [Cell<f32>; (BLOCK + 1).pow(3) as usize],
}

impl<'a> Clearance<'a> {
    pub fn new(figure: &'a Figure) -> Self {
        let (low, high) = figure.parts.iter().fold((Vec3::MAX, Vec3::MIN), |(low, high), part| {
            (low.min(part.centre - part.reach), high.max(part.centre + part.reach))
        });
        let size = (high - low).max(Vec3::ZERO) + 2.0 * FAR;
        let side = (size.max_element() / MOST_BLOCKS).max(0.05);
        let counts = (size / side).ceil().as_uvec3();
        Self {
            all: Parts(figure.parts.iter().collect()),
            corner: low - FAR,
            step: side / BLOCK as f32,
            counts,
            blocks: (0..counts.element_product()).map(|_| OnceCell::new()).collect(),
        }
    }

    fn block(&self, block: UVec3) -> Option<Box<Block<'a>>> {
        let side = self.step * BLOCK as f32;
        let (centre, radius) = (self.corner + (block.as_vec3() + 0.5) * side, 0.87 * side);
        let near = self.all.around(centre, radius + FAR);
        let least = near.distance(centre);
        let reach = (least.abs() + 2.0 * radius + FILLET_REACH).min(radius + FAR);
        (least < radius + FAR).then(|| {
            let parts = near.within(|part| part.distance(centre) < reach);
            Box::new(Block { parts, samples: std::array::from_fn(|_| Cell::new(f32::NAN)) })
        })
    }

    /// Returns the distance from the figure, up to [`FAR`]. There is none outside the grid.
    fn at(&self, point: Vec3) -> Option<f32> {
        let place = (point - self.corner) / self.step;
        let cell = place.as_uvec3();
        let index = cell / BLOCK;
        if place.min_element() < 0.0 || index.cmpge(self.counts).any() {
            return None;
        }
        let slot = (index.z * self.counts.y + index.y) * self.counts.x + index.x;
        let Some(block) = self.blocks[slot as usize].get_or_init(|| self.block(index)) else {
            return Some(FAR);
        };
        let sample = |offset: UVec3| {
            let within = cell - index * BLOCK + offset;
            let slot = (within.z * (BLOCK + 1) + within.y) * (BLOCK + 1) + within.x;
            let sample = &block.samples[slot as usize];
            if sample.get().is_nan() {
                let point = self.corner + (cell + offset).as_vec3() * self.step;
                sample.set(block.parts.distance(point).min(FAR));
            }
            sample.get()
        };
        let layer = |z: u32| {
            Vec4::from([(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| sample(UVec3::new(x, y, z))))
        };
        let part = place - cell.as_vec3();
        let square = layer(0).lerp(layer(1), part.z);
        Some(mix(mix(square.x, square.y, part.x), mix(square.z, square.w, part.x), part.y))
    }

    /// Returns the share of a cone that is open, out to `length`. `slope` is how fast it widens.
    pub(super) fn openness(&self, ray: Ray, slope: f32, length: f32) -> f32 {
        let (mut open, mut run) = (1.0_f32, 1.5 * self.step);
        while run < length && open > 0.0 {
            let Some(distance) = self.at(ray.at(run)) else { break };
            open = open.min(0.15 + 0.85 * distance / (slope * run).min(FAR));
            run += distance.max(0.01).max(0.6 * slope * run);
        }
        open.max(0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::figure::v;

    #[test]
    fn a_ball_shadows_what_is_under_it_and_nothing_beside_it() {
        let figure = Figure::drawn(|pen| {
            pen.block(Vec3::ZERO, v(0.5, 0.02, 0.5), 0.0);
            pen.ball(Vec3::Y * 0.3, 0.1);
        });
        let clearance = Clearance::new(&figure);
        let upward = |x: f32| Ray { origin: v(x, 0.03, 0.0), direction: Vec3::Y };
        assert_eq!([0.0, 0.2].map(|x| clearance.openness(upward(x), 0.1, 1.0).round()), [0.0, 1.0]);
    }
}
