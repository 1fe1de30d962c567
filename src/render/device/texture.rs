//! A two-dimensional texture that is replaced when it has to be another size.

use glam::UVec2;
use wgpu::{TextureFormat, TextureUsages};

use super::{Event, Gpu, Handle, failed};
use crate::Error;

pub(in crate::render) struct Texture {
    gpu: Gpu,
    label: &'static str,
    pub(in crate::render) raw: wgpu::Texture,
    pub(in crate::render) view: wgpu::TextureView,
}

impl Texture {
    /// Makes a texture of one texel, to be resized later.
    pub(in crate::render) fn new(
        gpu: &Gpu,
        label: &'static str,
        format: TextureFormat,
        usage: TextureUsages,
    ) -> Self {
        // If it could not be copied into, wgpu would zero it with a render pass.
        Self::of_size(gpu, label, format, usage | TextureUsages::COPY_DST, UVec2::ONE)
    }

    fn of_size(
        gpu: &Gpu,
        label: &'static str,
        format: TextureFormat,
        usage: TextureUsages,
        size: UVec2,
    ) -> Self {
        Event::ObjectMade.count(1);
        let raw = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: extent(size),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        Self { gpu: gpu.clone(), label, view: raw.create_view(&Default::default()), raw }
    }

    pub(in crate::render) fn handle(&self) -> Handle {
        Handle::Texture(self.view.clone())
    }

    /// The texture under its label, which is the name that a shader binds it by.
    pub(in crate::render) fn resource(&self) -> (&'static str, Handle) {
        (self.label, self.handle())
    }

    pub(in crate::render) fn size(&self) -> UVec2 {
        UVec2::new(self.raw.width(), self.raw.height())
    }

    pub(in crate::render) fn texel_bytes(&self) -> u32 {
        self.raw.format().block_copy_size(None).unwrap_or(0)
    }

    /// Makes it exactly this size. A change loses the contents.
    pub(in crate::render) fn resize(&mut self, size: UVec2) -> Result<(), Error> {
        let limit = self.gpu.device.limits().max_texture_dimension_2d;
        if size.max_element() > limit {
            let (label, x, y) = (self.label, size.x, size.y);
            return Err(failed(&format!(
                "the {label} texture needs {x}x{y}, and its limit is {limit}"
            )));
        }
        if size != self.size() {
            *self = Self::of_size(&self.gpu, self.label, self.raw.format(), self.raw.usage(), size);
        }
        self.gpu.check()
    }

    /// Makes it at least this size. Growing loses the contents.
    pub(in crate::render) fn reserve(&mut self, size: UVec2) -> Result<(), Error> {
        let (old, limit) = (self.size(), self.gpu.device.limits().max_texture_dimension_2d);
        // It grows with rows to spare, so that dragging a window's edge does not allocate every
        // frame.
        let spare = if size.y > old.y { (old.y * 5 / 4).min(limit) } else { 0 };
        self.resize(size.max(old).max(UVec2::new(0, spare)))
    }

    /// Replaces a rectangle of texels, in time for the next submission.
    pub(in crate::render) fn write(&self, corner: UVec2, size: UVec2, bytes: &[u8]) {
        Event::ByteUploaded.count(bytes.len());
        self.gpu.queue.write_texture(self.at(corner), bytes, self.rows_of(size.x), extent(size));
    }

    /// The texture as one end of a copy, which begins at `corner`.
    pub(in crate::render) fn at(&self, corner: UVec2) -> wgpu::TexelCopyTextureInfo<'_> {
        let origin = wgpu::Origin3d { x: corner.x, y: corner.y, z: 0 };
        wgpu::TexelCopyTextureInfo { origin, ..self.raw.as_image_copy() }
    }

    /// The layout of a buffer that holds this texture's format in rows of so many `texels`.
    pub(in crate::render) fn rows_of(&self, texels: u32) -> wgpu::TexelCopyBufferLayout {
        let bytes_per_row = Some(texels * self.texel_bytes());
        wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row, rows_per_image: None }
    }
}

pub(in crate::render) fn extent(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 }
}
