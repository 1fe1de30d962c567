//! A storage texture that is used as plain memory, and replaced by a larger one when it has to be.
//! A software adapter reads one with a vector instruction, and a buffer only lane by lane.

use bytemuck::Pod;
use glam::UVec2;
use wgpu::{TextureFormat, TextureUsages};

use super::buffer::Buffer;
use super::gpu::{Gpu, failed};
use super::pass::Handle;
use crate::Error;

/// A list lies in rows of this many texels.
pub(super) const TABLE_WIDTH: u32 = 4096;

/// The most that one pass uses.
pub(super) const TABLES_A_PASS: u32 = 5;

pub(super) struct Table {
    gpu: Gpu,
    label: &'static str,
    texture: wgpu::Texture,
    view: wgpu::TextureView,
}

impl Table {
    pub(super) fn of_words(gpu: &Gpu, label: &'static str) -> Self {
        Self::new(gpu, label, TextureFormat::R32Uint, UVec2::ONE)
    }

    /// Four words a texel. A shader can either read it or write it.
    pub(super) fn of_fours(gpu: &Gpu, label: &'static str) -> Self {
        Self::new(gpu, label, TextureFormat::Rgba32Uint, UVec2::ONE)
    }

    fn new(gpu: &Gpu, label: &'static str, format: TextureFormat, size: UVec2) -> Self {
        #[cfg(test)]
        super::tests::OBJECTS_MADE.set(super::tests::OBJECTS_MADE.get() + 1);
        let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: extent(size),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: TextureUsages::STORAGE_BINDING | TextureUsages::COPY_DST,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        Self { gpu: gpu.clone(), label, view: texture.create_view(&Default::default()), texture }
    }

    /// A shader names it by its label.
    pub(super) fn resource(&self) -> (&'static str, Handle) {
        (self.label, Handle::Table(self.view.clone()))
    }

    pub(super) fn size(&self) -> UVec2 {
        UVec2::new(self.texture.width(), self.texture.height())
    }

    fn texel_bytes(&self) -> u32 {
        if self.texture.format() == TextureFormat::R32Uint { 4 } else { 16 }
    }

    /// Makes room for a grid of texels. Growing loses the contents.
    pub(super) fn reserve_grid(&mut self, size: UVec2) -> Result<(), Error> {
        let (old, limit) = (self.size(), self.gpu.device.limits().max_texture_dimension_2d);
        if size.max_element() > limit {
            let (label, x, y) = (self.label, size.x, size.y);
            return Err(failed(&format!(
                "the {label} table needs {x}x{y}, and its limit is {limit}"
            )));
        }
        if size.cmpgt(old).any() {
            // With rows to spare, so that dragging a window's edge does not allocate every frame.
            let rows = if size.y > old.y { size.y.max(old.y * 5 / 4).min(limit) } else { old.y };
            *self =
                Self::new(&self.gpu, self.label, self.texture.format(), size.max(old).with_y(rows));
        }
        self.gpu.check()
    }

    /// Makes room for a list of `count` values.
    pub(super) fn reserve_for<T>(&mut self, count: usize) -> Result<(), Error> {
        let texels = count * size_of::<T>() / self.texel_bytes() as usize;
        let rows = texels.div_ceil(TABLE_WIDTH as usize).try_into().unwrap_or(u32::MAX);
        self.reserve_grid(UVec2::new(TABLE_WIDTH, rows))
    }

    /// Replaces the list, in time for the next submission.
    pub(super) fn write<T: Pod>(&mut self, values: &[T]) -> Result<(), Error> {
        self.reserve_for::<T>(values.len())?;
        self.write_at(0, values);
        Ok(())
    }

    /// Replaces part of the list, from the value at `index`. There must be room.
    pub(super) fn write_at<T: Pod>(&self, index: usize, values: &[T]) {
        let texel = self.texel_bytes() as usize;
        let (mut at, mut rest) =
            ((index * size_of::<T>() / texel) as u32, bytemuck::cast_slice(values));
        // The end of one row, then whole rows, and then the start of one.
        while !rest.is_empty() {
            let (corner, left) =
                (UVec2::new(at % TABLE_WIDTH, at / TABLE_WIDTH), (rest.len() / texel) as u32);
            let width = left.min(TABLE_WIDTH - corner.x);
            let size = UVec2::new(width, if width == TABLE_WIDTH { left / width } else { 1 });
            let (part, later) = rest.split_at(size.element_product() as usize * texel);
            self.write_rectangle(corner, size, part);
            (at, rest) = (at + size.element_product(), later);
        }
    }

    pub(super) fn write_grid(&mut self, size: UVec2, words: &[u32]) -> Result<(), Error> {
        self.reserve_grid(size)?;
        self.write_rectangle(UVec2::ZERO, size, bytemuck::cast_slice(words));
        Ok(())
    }

    fn write_rectangle(&self, corner: UVec2, size: UVec2, bytes: &[u8]) {
        #[cfg(test)]
        super::tests::BYTES_UPLOADED.set(super::tests::BYTES_UPLOADED.get() + bytes.len());
        self.gpu.queue.write_texture(
            self.starting_at(corner),
            bytes,
            self.layout(size.x),
            extent(size),
        );
    }

    /// Copies the list's first `rows` from a buffer.
    pub(super) fn load(&self, commands: &mut wgpu::CommandEncoder, buffer: &Buffer, rows: u32) {
        commands.copy_buffer_to_texture(
            wgpu::TexelCopyBufferInfo { buffer: &buffer.raw, layout: self.layout(TABLE_WIDTH) },
            self.starting_at(UVec2::ZERO),
            extent(UVec2::new(TABLE_WIDTH, rows)),
        );
    }

    fn starting_at(&self, corner: UVec2) -> wgpu::TexelCopyTextureInfo<'_> {
        let origin = wgpu::Origin3d { x: corner.x, y: corner.y, z: 0 };
        wgpu::TexelCopyTextureInfo { origin, ..self.texture.as_image_copy() }
    }

    fn layout(&self, width: u32) -> wgpu::TexelCopyBufferLayout {
        let bytes_per_row = Some(width * self.texel_bytes());
        wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row, rows_per_image: None }
    }
}

fn extent(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 }
}
