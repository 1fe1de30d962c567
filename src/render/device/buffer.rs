//! A GPU buffer that is replaced by a larger one when it has to be.

use bytemuck::Pod;
use wgpu::BufferUsages;

use super::{Event, Gpu, Handle, failed};
use crate::Error;

/// The smallest size in bytes. A binding must hold at least one element of any shader array.
const SMALLEST: u64 = 256;

pub(in crate::render) struct Buffer {
    gpu: Gpu,
    label: &'static str,
    pub(in crate::render) raw: wgpu::Buffer,
}

impl Buffer {
    pub(in crate::render) fn new(gpu: &Gpu, label: &'static str, usage: BufferUsages) -> Self {
        Self {
            raw: allocate(gpu, label, usage | BufferUsages::COPY_DST, SMALLEST),
            gpu: gpu.clone(),
            label,
        }
    }

    pub(in crate::render) fn storage(gpu: &Gpu, label: &'static str) -> Self {
        Self::new(gpu, label, BufferUsages::STORAGE)
    }

    /// The buffer under its label, which is the name that a shader binds it by.
    pub(in crate::render) fn resource(&self) -> (&'static str, Handle) {
        (self.label, Handle::Buffer(self.raw.clone()))
    }

    /// Makes room for `bytes`. Growing loses the contents.
    pub(in crate::render) fn reserve(&mut self, bytes: u64) -> Result<(), Error> {
        let limit = self.gpu.largest_buffer();
        if bytes > limit {
            return Err(failed(&format!(
                "the {} buffer needs {bytes} bytes, and its limit is {limit}",
                self.label
            )));
        }
        if bytes > self.raw.size() {
            // It grows with room to spare, so that dragging a window's edge does not allocate every
            // frame.
            let size = bytes.max(self.raw.size() * 5 / 4).next_multiple_of(SMALLEST).min(limit);
            self.raw = allocate(&self.gpu, self.label, self.raw.usage(), size);
        }
        self.gpu.check()
    }

    /// Like `reserve`, but also has any new memory zeroed now. wgpu would do it just before its
    /// first use, when the CPU has nothing left to do but wait.
    pub(in crate::render) fn reserve_early(&mut self, bytes: u64) -> Result<(), Error> {
        if bytes > self.raw.size() {
            self.reserve(bytes)?;
            let mut commands = self.gpu.commands();
            commands.clear_buffer(&self.raw, 0, None);
            self.gpu.submit(commands);
        }
        Ok(())
    }

    pub(in crate::render) fn reserve_for<T>(&mut self, count: usize) -> Result<(), Error> {
        self.reserve(count as u64 * size_of::<T>() as u64)
    }

    /// Replaces the contents, in time for the next submission.
    pub(in crate::render) fn write<T: Pod>(&mut self, values: &[T]) -> Result<(), Error> {
        self.reserve(size_of_val(values) as u64)?;
        Event::ByteUploaded.count(size_of_val(values));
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
    pub(in crate::render) fn copy_from(&mut self, source: &Self, bytes: u64) -> Result<(), Error> {
        self.reserve(bytes)?;
        let mut commands = self.gpu.commands();
        commands.copy_buffer_to_buffer(&source.raw, 0, &self.raw, 0, bytes);
        self.gpu.submit(commands);
        Ok(())
    }

    /// Waits for all submitted work, then lends the first `bytes` to `consume`.
    pub(in crate::render) fn read<T>(
        &self,
        bytes: u64,
        consume: impl FnOnce(&[u8]) -> T,
    ) -> Result<T, Error> {
        // A failure to map shows below, when the range is asked for.
        self.raw.map_async(wgpu::MapMode::Read, ..bytes, drop);
        self.gpu.wait()?;
        self.read_mapped(bytes, consume)
    }

    /// Lends the first `bytes` of a buffer that is mapped already to `consume`, and unmaps it.
    pub(super) fn read_mapped<T>(
        &self,
        bytes: u64,
        consume: impl FnOnce(&[u8]) -> T,
    ) -> Result<T, Error> {
        let result = consume(
            &self.raw.get_mapped_range(..bytes).map_err(|cause| failed(&cause.to_string()))?,
        );
        self.raw.unmap();
        Ok(result)
    }
}

fn allocate(gpu: &Gpu, label: &str, usage: BufferUsages, size: u64) -> wgpu::Buffer {
    Event::ObjectMade.count(1);
    gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: Some(label),
        size,
        usage,
        mapped_at_creation: false,
    })
}
