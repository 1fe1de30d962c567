//! How a picture lies in the target: in slabs of rows that fit a binding, each in panels of
//! columns.

use glam::UVec2;

use super::data_texture::DATA_TEXTURE_WIDTH;

/// The width of a panel. One row of it is the 256 bytes that a copy to a texture requires.
pub(super) const PANEL_COLUMNS: u32 = 64;
pub(super) const PANEL_ROW_BYTES: u32 = PANEL_COLUMNS * 4;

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

    /// The rows of the same picture at a smaller `scale` that this slab is enlarged from.
    pub(super) fn scaled(self, scale: f32) -> Self {
        let picture = crate::render::scaled(self.picture, scale);
        if picture == self.picture {
            return self;
        }
        // Smoothing reaches one row further each way.
        let top = (self.top * picture.y / self.picture.y).saturating_sub(1);
        let end = ((self.top + self.rows) * picture.y).div_ceil(self.picture.y) + 1;
        Self { picture, top, rows: end.min(picture.y) - top }
    }

    pub(super) fn panel_count(self) -> u32 {
        self.picture.x.div_ceil(PANEL_COLUMNS)
    }

    /// The picture's width, padded to whole panels.
    pub(super) fn columns(self) -> u32 {
        self.panel_count() * PANEL_COLUMNS
    }

    pub(super) fn panel_bytes(self) -> u64 {
        u64::from(PANEL_ROW_BYTES) * u64::from(self.rows)
    }

    /// How many rows of a data texture the slab's pixels fill.
    pub(super) fn data_texture_rows(self) -> u32 {
        (self.columns() * self.rows).div_ceil(DATA_TEXTURE_WIDTH)
    }

    pub(super) fn bytes(self) -> u64 {
        self.panel_bytes() * u64::from(self.panel_count())
    }
}
