//! Copying a texture of 32-bit texels into the CPU's memory.

use glam::UVec2;
use wgpu::BufferUsages;

use super::{Buffer, Gpu, Texture, extent};
use crate::Error;

/// The most bytes to read back at once, which holds a 4K frame. A larger one is read back in parts,
/// to spare memory.
const MAX_BYTES: u32 = 32 << 20;

pub(in crate::render) struct Readback {
    gpu: Gpu,
    buffer: Buffer,
}

impl Readback {
    pub(in crate::render) fn new(gpu: &Gpu) -> Self {
        Self { gpu: gpu.clone(), buffer: Buffer::new(gpu, "readback", BufferUsages::MAP_READ) }
    }

    /// Waits for the texture, and fills an image of the same size with what `convert` makes of each
    /// texel's bytes.
    pub(in crate::render) fn read<T, const CHANNELS: usize>(
        &mut self,
        texture: &Texture,
        image: &mut [T],
        convert: impl Fn([u8; 4]) -> [T; CHANNELS],
    ) -> Result<(), Error> {
        let size = texture.size();
        let padded = size.x.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT / 4);
        let (width, part_rows) = (size.x as usize, MAX_BYTES / (4 * padded));
        let parts = image.as_chunks_mut().0.chunks_mut(width * part_rows as usize);
        for (top, part) in (0..size.y).step_by(part_rows as usize).zip(parts) {
            let rows = part_rows.min(size.y - top);
            let bytes = u64::from(4 * padded * rows);
            self.buffer.reserve(bytes)?;
            let mut commands = self.gpu.commands();
            let layout = texture.rows_of(padded);
            commands.copy_texture_to_buffer(
                texture.at(UVec2::new(0, top)),
                wgpu::TexelCopyBufferInfo { buffer: &self.buffer.raw, layout },
                extent(size.with_y(rows)),
            );
            self.gpu.submit(commands);
            self.buffer.read(bytes, |stored| {
                let stored = stored.as_chunks().0.chunks_exact(padded as usize);
                for (row, texels) in part.chunks_exact_mut(width).zip(stored) {
                    row.iter_mut().zip(texels).for_each(|(pixel, &texel)| *pixel = convert(texel));
                }
            })?;
        }
        Ok(())
    }
}
