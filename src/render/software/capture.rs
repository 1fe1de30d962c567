//! Reading a frame back into an image.

use image::RgbImage;

use super::SoftwareRenderer;
use super::slab::{PANEL_COLUMNS, PANEL_ROW_BYTES, Slab};
use crate::Error;
use crate::render::Request;

/// The most bytes to draw at once, which holds a 4K frame. Larger ones are drawn in parts, to spare
/// memory.
const MAX_SLAB_BYTES: u64 = 32 << 20;

impl SoftwareRenderer {
    pub(super) fn capture_into(
        &mut self,
        request: Request,
        image: &mut RgbImage,
    ) -> Result<(), Error> {
        let most_bytes = self.dispatch.slab_bytes.min(MAX_SLAB_BYTES);
        self.draw_slabs(request, most_bytes, |renderer, slab| renderer.read(slab, image)).map(drop)
    }

    fn read(&mut self, slab: Slab, image: &mut RgbImage) -> Result<(), Error> {
        let mut drawn = &self.passes.pixels;
        if !self.gpu.maps_storage() {
            self.readback.copy_from(drawn, slab.bytes())?;
            drawn = &self.readback;
        }
        drawn.read(slab.bytes(), |drawn| unpack(drawn, slab, image))
    }
}

/// Puts a slab's panels side by side, and its bytes in the order of an image file.
fn unpack(drawn: &[u8], slab: Slab, image: &mut RgbImage) {
    let rows = image.chunks_exact_mut(3 * slab.picture.x as usize).skip(slab.top as usize);
    for (y, row) in rows.take(slab.rows as usize).enumerate() {
        let panels = drawn.as_chunks().0.chunks_exact(slab.rows as usize);
        for (part, panel) in row.chunks_mut(3 * PANEL_COLUMNS as usize).zip(panels) {
            part.copy_from_slice(&to_rgb(&panel[y])[..part.len()]);
        }
    }
}

/// Converts one row of a panel to RGB. A whole word is written for each pixel, and the next one
/// covers its spare byte.
fn to_rgb(drawn: &[u8; PANEL_ROW_BYTES as usize]) -> [u8; 3 * PANEL_COLUMNS as usize + 1] {
    let mut bytes = [0; _];
    for (x, &pixel) in drawn.as_chunks().0.iter().enumerate() {
        bytes[3 * x..][..4].copy_from_slice(&(u32::from_be_bytes(pixel) >> 8).to_le_bytes());
    }
    bytes
}
