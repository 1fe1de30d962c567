//! Choosing which texels of a picture to draw, so that a test can afford to check every picture.

use image::{Rgba, RgbaImage};

use crate::SIZE;

#[derive(Clone, Copy)]
pub enum Mask {
    All,
    /// One texel in sixteen is drawn, spread evenly.
    Lattice,
    /// One texel in sixteen is drawn, in a band from corner to corner. This suits a material, whose
    /// texels need the heights around them: under a lattice, that would be every height.
    Band,
}

impl Mask {
    pub fn has(self, x: u32, y: u32) -> bool {
        match self {
            Self::All => true,
            Self::Lattice => (x + 5 * y).is_multiple_of(16),
            Self::Band => (x + y + SIZE / 32) % SIZE < SIZE / 16,
        }
    }

    /// Makes a square picture from `texel`, and leaves it clear outside the mask.
    pub fn draw(self, side: u32, texel: impl Fn(u32, u32) -> Rgba<u8>) -> RgbaImage {
        RgbaImage::from_fn(
            side,
            side,
            |x, y| if self.has(x, y) { texel(x, y) } else { Rgba([0; 4]) },
        )
    }
}
