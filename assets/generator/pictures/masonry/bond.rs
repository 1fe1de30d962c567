//! How blocks are laid: in courses, or as crazy paving.

use glam::{IVec2, Vec2};

use super::patterns::jostled;
use crate::noise::{patches, random};
use crate::shapes::rounded_box;

/// One block of a wall or a pavement, as seen from a point on it.
#[derive(Clone, Copy)]
pub struct Block {
    pub id: IVec2,
    /// The point's offset from the block's centre.
    pub offset: Vec2,
    /// The point's distance from the block's edge, whose corners are rounded.
    pub inset: f32,
    /// An inner block does not run on into the next tile, so a variant may change it.
    pub is_inner: bool,
}

impl Block {
    /// Returns a number from 0 to 1 that is this block's own.
    pub fn chance(&self, seed: u32) -> f32 {
        random(self.id, seed)
    }

    /// Returns the point's place in the rock that the block was quarried from.
    pub fn quarried(&self) -> Vec2 {
        self.offset + Vec2::new(self.chance(1), self.chance(2))
    }

    /// The block of a rectangle that spans from `low` to `high`.
    pub fn between(point: Vec2, id: IVec2, low: Vec2, high: Vec2) -> Self {
        let (centre, half) = (low.midpoint(high), (high - low) / 2.0);
        let inset = -rounded_box(point, centre, half, half.min_element().min(0.008));
        Self { id, offset: point - centre, inset, is_inner: low.x > 0.0 && high.x < 1.0 }
    }

    /// One of a row of `count` blocks, which spans from `top` to `bottom`.
    pub fn in_row(point: Vec2, count: i32, [top, bottom]: [f32; 2]) -> Self {
        let (index, left, right) = divided(point.x, count, |_| 0.37);
        let id = IVec2::new(index, 50 + (top * 200.0) as i32);
        Self::between(point, id, Vec2::new(left, top), Vec2::new(right, bottom))
    }

    /// One of the irregular stones of a pavement.
    pub fn paved(point: Vec2, count: (i32, i32), seed: u32) -> Self {
        let patch = patches(jostled(point, 5, 0.04 / count.0 as f32, seed), count, seed);
        Self { id: patch.id, offset: patch.offset, inset: patch.inset, is_inner: false }
    }
}

/// Cuts the unit into `count` parts, moving each cut by `shift` of a part. Returns the number of the
/// part that holds `value`, and its ends.
fn divided(value: f32, count: i32, shift: impl Fn(i32) -> f32) -> (i32, f32, f32) {
    let cut = |index: i32| (index as f32 + shift(index.rem_euclid(count))) / count as f32;
    let mut index = (value * count as f32) as i32 + 1;
    while cut(index) > value {
        index -= 1;
    }
    (index.rem_euclid(count), cut(index), cut(index + 1))
}

/// Level courses of blocks. A bed joint runs along the tile's top and bottom.
#[derive(Clone, Copy)]
pub struct Bond {
    pub courses: i32,
    /// How many blocks a course has.
    pub blocks: i32,
    /// This runs from 0 for blocks of one size to 1 for whatever the quarry gave.
    pub disorder: f32,
}

impl Bond {
    pub fn at(self, point: Vec2) -> Block {
        let point = point - point.floor();
        let stray =
            |x: i32, y: i32, seed: u32| self.disorder * (random(IVec2::new(x, y), seed) - 0.5);
        let (row, top, bottom) =
            divided(
                point.y,
                self.courses,
                |row| if row == 0 { 0.0 } else { 0.7 * stray(0, row, 4) },
            );
        let count = self.blocks + i32::from(stray(1, row, 5) > 0.15);
        let stagger = 0.25 + 0.5 * (row % 2) as f32;
        let (index, left, right) =
            divided(point.x, count, |index| stagger + 0.6 * stray(index, row, 6));
        let (id, low, high) =
            (IVec2::new(index, row), Vec2::new(left, top), Vec2::new(right, bottom));
        // In rough work, two thin stones often make up the height of a course.
        let split = top + (bottom - top) * (0.5 + 0.3 * stray(index, row, 7));
        match (stray(index, row, 8) > 0.25 && bottom - top > 0.13, point.y < split) {
            (false, _) => Block::between(point, id, low, high),
            (true, true) => Block::between(point, id, low, high.with_y(split)),
            (true, false) => Block::between(point, id + 20, low.with_y(split), high),
        }
    }
}
