//! Reading a frame back into an image.

use glam::UVec2;
use image::RgbImage;

use super::Renderer;
use super::slab::Slab;
use crate::Error;
use crate::scene::Scene;

impl Renderer {
    pub(crate) fn capture(&mut self, scene: &Scene, size: UVec2) -> Result<RgbImage, Error> {
        let mut image = RgbImage::new(size.x, size.y);
        let mut rows = image.chunks_exact_mut(size.x as usize * 3);
        for slab in Slab::cover(size, self.shape.slab_bytes) {
            let mut commands = self.record(scene, slab, None)?;
            self.readback.reserve(slab.bytes())?;
            commands.copy_buffer_to_buffer(
                &self.pixels.raw,
                0,
                &self.readback.raw,
                0,
                slab.bytes(),
            );
            self.gpu.submit(commands);
            self.readback.read(slab.bytes(), |drawn| {
                for (drawn_row, row) in drawn.chunks_exact(slab.row_bytes() as usize).zip(&mut rows)
                {
                    for (&[blue, green, red, _], pixel) in
                        drawn_row.as_chunks().0.iter().zip(row.as_chunks_mut().0)
                    {
                        *pixel = [red, green, blue];
                    }
                }
            })?;
        }
        Ok(image)
    }
}
