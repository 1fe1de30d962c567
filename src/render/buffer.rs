//! A GPU buffer that is replaced by a larger one when it has to be.

use bytemuck::Pod;
use wgpu::BufferUsages;

use super::gpu::{Gpu, failed};
use super::pass::Handle;
use crate::Error;

/// Bindings must hold at least one element of any shader array.
const SMALLEST: u64 = 256;

pub(super) struct Buffer {
    gpu: Gpu,
    label: &'static str,
    pub(super) raw: wgpu::Buffer,
}

impl Buffer {
    pub(super) fn new(gpu: &Gpu, label: &'static str, usage: BufferUsages) -> Self {
        Self {
            raw: allocate(gpu, label, usage | BufferUsages::COPY_DST, SMALLEST),
            gpu: gpu.clone(),
            label,
        }
    }

    pub(super) fn storage(gpu: &Gpu, label: &'static str) -> Self {
        Self::new(gpu, label, BufferUsages::STORAGE)
    }

    /// A shader names it by its label.
    pub(super) fn resource(&self) -> (&'static str, Handle) {
        (self.label, Handle::Buffer(self.raw.clone()))
    }

    /// Makes room for `bytes`. Growing loses the contents.
    pub(super) fn reserve(&mut self, bytes: u64) -> Result<(), Error> {
        let limit = self.gpu.largest_buffer();
        if bytes > limit {
            return Err(failed(&format!(
                "the {} buffer needs {bytes} bytes, and its limit is {limit}",
                self.label
            )));
        }
        if bytes > self.raw.size() {
            // With room to spare, so that dragging a window's edge does not allocate every frame.
            let size = bytes.max(self.raw.size() * 5 / 4).next_multiple_of(SMALLEST).min(limit);
            self.raw = allocate(&self.gpu, self.label, self.raw.usage(), size);
        }
        self.gpu.check()
    }

    /// Likewise, and has any new memory zeroed now. wgpu would do it just before its first use, when
    /// the CPU has nothing left to do but wait.
    pub(super) fn reserve_early(&mut self, bytes: u64) -> Result<(), Error> {
        if bytes > self.raw.size() {
            self.reserve(bytes)?;
            let mut commands = self.gpu.device.create_command_encoder(&Default::default());
            commands.clear_buffer(&self.raw, 0, None);
            self.gpu.submit(commands);
        }
        Ok(())
    }

    pub(super) fn reserve_for<T>(&mut self, count: u32) -> Result<(), Error> {
        self.reserve(u64::from(count) * size_of::<T>() as u64)
    }

    /// Replaces the contents, in time for the next submission.
    pub(super) fn write<T: Pod>(&mut self, values: &[T]) -> Result<(), Error> {
        self.reserve(size_of_val(values) as u64)?;
        #[cfg(test)]
        super::tests::BYTES_UPLOADED.set(super::tests::BYTES_UPLOADED.get() + size_of_val(values));
        // Only whole words can be written.
        let (words, rest) = bytemuck::cast_slice::<T, u8>(values).as_chunks::<4>();
        self.gpu.queue.write_buffer(&self.raw, 0, words.as_flattened());
        if !rest.is_empty() {
            let last: [u8; 4] = std::array::from_fn(|index| rest.get(index).copied().unwrap_or(0));
            self.gpu.queue.write_buffer(&self.raw, size_of_val(words) as u64, &last);
        }
        Ok(())
    }

    /// Replaces the contents with the first `bytes` of another buffer.
    pub(super) fn copy_from(&mut self, source: &Self, bytes: u64) -> Result<(), Error> {
        self.reserve(bytes)?;
        let mut commands = self.gpu.device.create_command_encoder(&Default::default());
        commands.copy_buffer_to_buffer(&source.raw, 0, &self.raw, 0, bytes);
        self.gpu.submit(commands);
        Ok(())
    }

    /// Waits for all submitted work, then lends the first `bytes` to `consume`.
    pub(super) fn read<T>(&self, bytes: u64, consume: impl FnOnce(&[u8]) -> T) -> Result<T, Error> {
        // A failure to map shows below, when the range is asked for.
        self.raw.map_async(wgpu::MapMode::Read, ..bytes, drop);
        self.gpu.wait()?;
        let result = consume(
            &self.raw.get_mapped_range(..bytes).map_err(|cause| failed(&cause.to_string()))?,
        );
        self.raw.unmap();
        Ok(result)
    }
}

fn allocate(gpu: &Gpu, label: &str, usage: BufferUsages, size: u64) -> wgpu::Buffer {
    #[cfg(test)]
    super::tests::OBJECTS_MADE.set(super::tests::OBJECTS_MADE.get() + 1);
    gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: Some(label),
        size,
        usage,
        mapped_at_creation: false,
    })
}
