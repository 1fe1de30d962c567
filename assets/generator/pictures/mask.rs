//! Choosing which texels of a picture to draw, so that a test can afford to check every picture.

use crate::SIZE;
use crate::picture::{Picture, Sample};

#[derive(Clone, Copy)]
pub enum Mask {
    All,
    /// One texel in 64 is drawn, spread evenly.
    Lattice,
    /// One texel in 64 is drawn, in a band from corner to corner. This suits a material, whose
    /// texels need the heights around them: under a lattice, that would be every height.
    Band,
}

impl Mask {
    pub fn has(self, x: u32, y: u32) -> bool {
        match self {
            Self::All => true,
            Self::Lattice => (x + 19 * y).is_multiple_of(64),
            Self::Band => (x + y + SIZE / 128) % SIZE < SIZE / 64,
        }
    }

    /// Makes a square picture from `texel`, and leaves it clear outside the mask.
    pub fn draw(self, side: u32, texel: impl Fn(u32, u32) -> Sample) -> Picture {
        let mut picture = Picture::clear(side, side);
        for (x, y) in (0..side).flat_map(|y| (0..side).map(move |x| (x, y))) {
            if self.has(x, y) {
                picture.set(x, y, texel(x, y));
            }
        }
        picture
    }
}
