//! Reading a frame back into an image.

use glam::UVec2;
use image::RgbImage;

use super::Renderer;
use super::slab::{PANEL_COLUMNS, PANEL_ROW_BYTES, Slab};
use crate::Error;
use crate::scene::Scene;
use crate::source::Diagnostic;

/// Room for a 4K frame. Larger ones come back in parts, to spare memory.
const LARGEST_READBACK: u64 = 32 << 20;

impl Renderer {
    pub(crate) fn capture(&mut self, scene: &Scene, size: UVec2) -> Result<RgbImage, Error> {
        self.capture_scaled(scene, size, 1.0)
    }

    pub(super) fn capture_scaled(
        &mut self,
        scene: &Scene,
        size: UVec2,
        scale: f32,
    ) -> Result<RgbImage, Error> {
        let mut image = blank_image(size)?;
        for slab in Slab::cover(size, self.shape.slab_bytes.min(LARGEST_READBACK)) {
            self.draw_slab(scene, slab, scale, None)?;
            self.readback.copy_from(&self.passes.pixels, slab.bytes())?;
            self.readback.read(slab.bytes(), |drawn| unpack(drawn, slab, &mut image))?;
        }
        Ok(image)
    }
}

fn blank_image(size: UVec2) -> Result<RgbImage, Error> {
    let bytes = bytemuck::allocation::try_zeroed_vec(3 * size.x as usize * size.y as usize);
    let image = bytes.ok().and_then(|bytes| RgbImage::from_raw(size.x, size.y, bytes));
    image.ok_or_else(|| {
        Error::graphics(Diagnostic::error(
            "out-of-memory",
            format!("not enough memory for a picture of {}x{}", size.x, size.y),
        ))
    })
}

/// Puts a slab's panels side by side, and its bytes in the order of an image file.
fn unpack(drawn: &[u8], slab: Slab, image: &mut RgbImage) {
    let rows =
        image.as_chunks_mut().0.chunks_exact_mut(slab.picture.x as usize).skip(slab.top as usize);
    for (y, row) in rows.take(slab.rows as usize).enumerate() {
        let panels = drawn.chunks_exact(slab.panel_bytes() as usize);
        for (part, panel) in row.chunks_mut(PANEL_COLUMNS as usize).zip(panels) {
            let panel_row = panel[y * PANEL_ROW_BYTES as usize..].as_chunks().0;
            for (pixel, &[blue, green, red, _]) in part.iter_mut().zip(panel_row) {
                *pixel = [red, green, blue];
            }
        }
    }
}
