//! Finding which part of a model is nearest at each sample of its picture.

use std::f32::consts::TAU;

use glam::{IVec2, Mat3, Vec2, Vec3, Vec3Swizzles};

use super::{Blade, Model, Part};

/// Bent and displaced fields overstate their distance, so only this share of it is trusted.
const CAUTION: f32 = 0.7;
/// The rays of a square of this many samples a side cross empty space together.
const TILE: i32 = 6;

/// In a view's space, x and y run from 0 to 1 rightward and down the picture, and z is nearness.
pub(super) struct View {
    pub to_view: Mat3,
    origin: Vec3,
}

impl View {
    pub fn new(is_level: bool, turn: f32) -> Self {
        // A player looks down on a small thing, and so sees some floor in front of its middle.
        let (tilt, ground) = if is_level { (0.0, 1.0) } else { (0.16, 0.965) };
        let turned = Mat3::from_rotation_x(tilt) * Mat3::from_rotation_y(turn * TAU);
        Self {
            to_view: Mat3::from_diagonal(Vec3::new(1.0, -1.0, 1.0)) * turned,
            origin: Vec3::new(0.5, ground, 0.0),
        }
    }

    pub fn project(&self, point: Vec3) -> Vec3 {
        self.to_view * point + self.origin
    }

    pub fn unproject(&self, seen: Vec3) -> Vec3 {
        self.to_view.transpose() * (seen - self.origin)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Hit {
    pub nearness: f32,
    pub part: Option<u32>,
}

/// A grid with two samples to a texel each way.
pub(super) struct Depths {
    pub view: View,
    pub side: i32,
    hits: Vec<Hit>,
}

const MISS: Hit = Hit { nearness: -9.0, part: None };

impl Depths {
    pub fn of(model: &Model, view: View, size: u32) -> Self {
        let mut depths =
            Self { view, side: 2 * size as i32, hits: vec![MISS; 4 * (size * size) as usize] };
        for (part, index) in model.parts.iter().zip(0..) {
            match part {
                Part::Field { bounds, distance, .. } => depths.draw_field(*bounds, distance, index),
                Part::Blade(blade) => depths.draw_blade(blade, index),
            }
        }
        depths
    }

    pub fn at(&self, sample: IVec2) -> Hit {
        let is_inside = sample.min_element() >= 0 && sample.max_element() < self.side;
        if is_inside { self.hits[(sample.y * self.side + sample.x) as usize] } else { MISS }
    }

    pub fn place_of(&self, sample: IVec2) -> Vec2 {
        (sample.as_vec2() + 0.5) / self.side as f32
    }

    fn keep_nearer(&mut self, sample: IVec2, nearness: f32, part: u32) {
        let hit = &mut self.hits[(sample.y * self.side + sample.x) as usize];
        if nearness > hit.nearness {
            *hit = Hit { nearness, part: Some(part) };
        }
    }

    /// Returns the corners of the samples that cover a rectangle of the picture.
    fn covering(&self, low: Vec2, high: Vec2) -> [IVec2; 2] {
        [low * self.side as f32, high * self.side as f32 + 1.0]
            .map(|corner| corner.as_ivec2().clamp(IVec2::ZERO, IVec2::splat(self.side)))
    }

    fn draw_field(&mut self, [low, high]: [Vec3; 2], distance: &dyn Fn(Vec3) -> f32, part: u32) {
        let (centre, half) =
            (self.view.project(low.midpoint(high)), self.view.to_view.abs() * (high - low) / 2.0);
        let [first, last] = self.covering((centre - half).xy(), (centre + half).xy());
        let (width, back) = (1.0 / self.side as f32, self.view.to_view.transpose() * Vec3::Z);
        // Follows a beam of this radius away from the viewer, until it touches the field.
        let march = |origin: Vec3, mut nearness: f32, end: f32, radius: f32| {
            while nearness > end {
                let room = distance(origin + back * nearness) - radius;
                if room < 0.1 * width + 0.3 * radius {
                    return Some(nearness);
                }
                nearness -= (CAUTION * room).max(0.3 * width);
            }
            None
        };
        let (near, far) = (centre.z + half.z + width, centre.z - half.z);
        for corner in grid(first, last, TILE) {
            let middle = self.view.unproject(self.place_of(corner + TILE / 2).extend(0.0));
            let Some(start) = march(middle, near, far, 1.1 * TILE as f32 * width) else { continue };
            for sample in grid(corner, (corner + TILE).min(last), 1) {
                let origin = self.view.unproject(self.place_of(sample).extend(0.0));
                if let Some(nearness) = march(origin, start, far.max(self.at(sample).nearness), 0.0)
                {
                    self.keep_nearer(sample, nearness, part);
                }
            }
        }
    }

    fn draw_blade(&mut self, blade: &Blade, part: u32) {
        let (root, tip) = (self.view.project(blade.root), self.view.project(blade.tip));
        let [first, last] = self
            .covering(root.min(tip).xy() - blade.half_width, root.max(tip).xy() + blade.half_width);
        let axis = (tip - root).xy();
        for sample in grid(first, last, 1) {
            let offset = self.place_of(sample) - root.xy();
            let (along, across) =
                (offset.dot(axis) / axis.length_squared(), offset.perp_dot(axis) / axis.length());
            if across.abs() < blade.half_width * 4.0 * along * (1.0 - along) {
                self.keep_nearer(sample, root.z + (tip.z - root.z) * along, part);
            }
        }
    }
}

fn grid(first: IVec2, last: IVec2, step: i32) -> impl Iterator<Item = IVec2> {
    let range = move |from: i32, to: i32| (from..to).step_by(step as usize);
    range(first.y, last.y).flat_map(move |y| range(first.x, last.x).map(move |x| IVec2::new(x, y)))
}
