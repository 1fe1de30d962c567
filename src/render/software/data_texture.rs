//! A storage texture that is used as plain memory, and replaced by a larger one when it has to be.
//! A software adapter reads one with a vector instruction, and a buffer only lane by lane.

use bytemuck::Pod;
use glam::UVec2;
use wgpu::{TextureFormat, TextureUsages};

use crate::Error;
use crate::render::device::{Buffer, Gpu, Handle, Texture, extent};

/// A list lies in rows of this many texels. The shaders call it `TABLE_WIDTH`, because their names
/// stay as they were released.
pub(super) const DATA_TEXTURE_WIDTH: u32 = 4096;

/// The most data textures that one pass uses.
pub(super) const DATA_TEXTURES_PER_PASS: u32 = 5;

/// The most texels that one data texture can hold as a list.
pub(super) fn capacity(gpu: &Gpu) -> u64 {
    let limits = gpu.device.limits();
    let texels = u64::from(limits.max_texture_dimension_2d) * u64::from(DATA_TEXTURE_WIDTH);
    texels.min(limits.max_buffer_size / 4)
}

/// The same, for a list that also has to fit in a buffer that a shader binds.
pub(super) fn most_texels(gpu: &Gpu) -> u64 {
    capacity(gpu).min(gpu.largest_buffer() / 4)
}

pub(super) struct DataTexture(Texture);

impl DataTexture {
    pub(super) fn of_words(gpu: &Gpu, label: &'static str) -> Self {
        Self::new(gpu, label, TextureFormat::R32Uint)
    }

    /// A data texture with four words a texel. One shader can read it or write it, but not both.
    pub(super) fn of_fours(gpu: &Gpu, label: &'static str) -> Self {
        Self::new(gpu, label, TextureFormat::Rgba32Uint)
    }

    fn new(gpu: &Gpu, label: &'static str, format: TextureFormat) -> Self {
        Self(Texture::new(gpu, label, format, TextureUsages::STORAGE_BINDING))
    }

    /// The texture under its label, which is the name that a shader binds it by.
    pub(super) fn resource(&self) -> (&'static str, Handle) {
        self.0.resource()
    }

    pub(super) fn size(&self) -> UVec2 {
        self.0.size()
    }

    /// Makes room for a grid of texels. Growing loses the contents.
    pub(super) fn reserve_grid(&mut self, size: UVec2) -> Result<(), Error> {
        self.0.reserve(size)
    }

    /// Makes room for a list of `count` values.
    pub(super) fn reserve_for<T>(&mut self, count: usize) -> Result<(), Error> {
        let texels = count * size_of::<T>() / self.0.texel_bytes() as usize;
        let rows = texels.div_ceil(DATA_TEXTURE_WIDTH as usize).try_into().unwrap_or(u32::MAX);
        self.reserve_grid(UVec2::new(DATA_TEXTURE_WIDTH, rows))
    }

    /// Replaces the list, in time for the next submission.
    pub(super) fn write<T: Pod>(&mut self, values: &[T]) -> Result<(), Error> {
        self.reserve_for::<T>(values.len())?;
        self.write_at(0, values);
        Ok(())
    }

    /// Replaces part of the list, from the value at `index`. There must be room.
    pub(super) fn write_at<T: Pod>(&self, index: usize, values: &[T]) {
        let texel = self.0.texel_bytes() as usize;
        let (mut at, mut rest) =
            ((index * size_of::<T>() / texel) as u32, bytemuck::cast_slice(values));
        // The values cover the end of one row, then whole rows, and then the start of one.
        while !rest.is_empty() {
            let (corner, left) = (
                UVec2::new(at % DATA_TEXTURE_WIDTH, at / DATA_TEXTURE_WIDTH),
                (rest.len() / texel) as u32,
            );
            let width = left.min(DATA_TEXTURE_WIDTH - corner.x);
            let size =
                UVec2::new(width, if width == DATA_TEXTURE_WIDTH { left / width } else { 1 });
            let (part, later) = rest.split_at(size.element_product() as usize * texel);
            self.0.write(corner, size, part);
            (at, rest) = (at + size.element_product(), later);
        }
    }

    pub(super) fn write_grid(&mut self, size: UVec2, words: &[u32]) -> Result<(), Error> {
        self.reserve_grid(size)?;
        self.0.write(UVec2::ZERO, size, bytemuck::cast_slice(words));
        Ok(())
    }

    /// Copies the list's first `rows` from a buffer.
    pub(super) fn load(&self, commands: &mut wgpu::CommandEncoder, buffer: &Buffer, rows: u32) {
        commands.copy_buffer_to_texture(
            wgpu::TexelCopyBufferInfo {
                buffer: &buffer.raw,
                layout: self.0.rows_of(DATA_TEXTURE_WIDTH),
            },
            self.0.at(UVec2::ZERO),
            extent(UVec2::new(DATA_TEXTURE_WIDTH, rows)),
        );
    }
}
