//! The small uploads of every frame, through staging buffers that are used again and again.
//! `Queue::write_buffer` would make a new one for each.

use bytemuck::Pod;
use glam::UVec2;
use wgpu::util::StagingBelt;

use super::{Buffer, Event, Gpu, Texture, extent};

/// The size of a staging buffer: enough for a frame of play with its HUD.
const CHUNK_BYTES: u64 = 256 << 10;

pub(in crate::render) struct Uploads {
    gpu: Gpu,
    belt: StagingBelt,
    commands: Option<wgpu::CommandEncoder>,
}

impl Uploads {
    pub(in crate::render) fn new(gpu: &Gpu) -> Self {
        let belt = StagingBelt::new(gpu.device.clone(), CHUNK_BYTES);
        Self { gpu: gpu.clone(), belt, commands: None }
    }

    /// Replaces part of a list of whole words, from the value at `index`. There must be room.
    pub(in crate::render) fn write<T: Pod>(&mut self, buffer: &Buffer, index: usize, values: &[T]) {
        let Some((staged, commands)) = self.stage(values) else { return };
        let offset = (index * size_of::<T>()) as u64;
        let size = size_of_val(values) as u64;
        commands.copy_buffer_to_buffer(staged.buffer(), staged.offset(), &buffer.raw, offset, size);
    }

    /// Replaces texels of one word each along a row, from the one at `first`.
    pub(in crate::render) fn write_row(&mut self, texture: &Texture, first: UVec2, words: &[u32]) {
        let Some((staged, commands)) = self.stage(words) else { return };
        let layout = wgpu::TexelCopyBufferLayout { offset: staged.offset(), ..Default::default() };
        commands.copy_buffer_to_texture(
            wgpu::TexelCopyBufferInfo { buffer: staged.buffer(), layout },
            texture.at(first),
            extent(UVec2::new(words.len() as u32, 1)),
        );
    }

    /// Puts values in a staging buffer, if there are any. The commands are for copying them out.
    fn stage<T: Pod>(
        &mut self,
        values: &[T],
    ) -> Option<(wgpu::BufferSlice<'_>, &mut wgpu::CommandEncoder)> {
        let size = wgpu::BufferSize::new(size_of_val(values) as u64)?;
        Event::ByteUploaded.count(size_of_val(values));
        let Self { gpu, belt, commands } = self;
        let staged = belt.allocate(size, wgpu::BufferSize::MIN.saturating_add(3));
        // Mapping fails only on a device that has been lost, which the frame reports.
        if let Ok(mut view) = staged.get_mapped_range_mut() {
            view.copy_from_slice(bytemuck::cast_slice(values));
        }
        Some((staged, commands.get_or_insert_with(|| gpu.commands())))
    }

    pub(in crate::render) fn clear(&mut self, buffer: &Buffer) {
        self.commands.get_or_insert_with(|| self.gpu.commands()).clear_buffer(&buffer.raw, 0, None);
    }

    /// The commands that carry out the writes and clears so far. They must be submitted.
    pub(in crate::render) fn finish(&mut self) -> Option<wgpu::CommandBuffer> {
        let commands = self.commands.take()?;
        self.belt.finish_and_recall_on_submit(&commands);
        Some(commands.finish())
    }
}
