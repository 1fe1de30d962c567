//! Splitting a picture that is too large for one storage binding.

use glam::UVec2;

const BYTES_A_PIXEL: u32 = 4;

/// Whole rows of a picture that are drawn together. Most pictures are one slab.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Slab {
    pub(super) picture: UVec2,
    pub(super) top: u32,
    pub(super) rows: u32,
}

impl Slab {
    pub(super) fn cover(picture: UVec2, most_bytes: u64) -> impl Iterator<Item = Self> {
        let one_row = Self { picture, top: 0, rows: 1 };
        let rows = (most_bytes / one_row.bytes()).clamp(1, picture.y.into()) as u32;
        (0..picture.y).step_by(rows as usize).map(move |top| Self {
            picture,
            top,
            rows: rows.min(picture.y - top),
        })
    }

    /// In pixels, padded as a copy to a texture requires.
    pub(super) fn row_stride(self) -> u32 {
        self.picture.x.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT / BYTES_A_PIXEL)
    }

    pub(super) fn row_bytes(self) -> u32 {
        self.row_stride() * BYTES_A_PIXEL
    }

    pub(super) fn bytes(self) -> u64 {
        u64::from(self.row_bytes()) * u64::from(self.rows)
    }
}
