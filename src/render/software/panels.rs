//! Copying the target to and from a texture of the whole picture, panel by panel.

use glam::UVec2;
use wgpu::{Extent3d, TexelCopyBufferInfo, TexelCopyTextureInfo};

use super::SoftwareRenderer;
use super::slab::{PANEL_COLUMNS, PANEL_ROW_BYTES, Slab};
use crate::render::device::extent;

impl SoftwareRenderer {
    pub(super) fn copy_to_texture(&self, slab: Slab, picture: &wgpu::Texture) {
        let mut commands = self.gpu.commands();
        for (panel, place, size) in self.panels(slab, picture) {
            commands.copy_buffer_to_texture(panel, place, size);
        }
        self.gpu.submit(commands);
    }

    pub(super) fn copy_from_texture(&self, slab: Slab, picture: &wgpu::Texture) {
        let mut commands = self.gpu.commands();
        for (panel, place, size) in self.panels(slab, picture) {
            commands.copy_texture_to_buffer(place, panel, size);
        }
        self.gpu.submit(commands);
    }

    /// Each panel of a slab in the target, its place in the picture, and its size.
    fn panels<'a>(
        &'a self,
        slab: Slab,
        picture: &'a wgpu::Texture,
    ) -> impl Iterator<Item = (TexelCopyBufferInfo<'a>, TexelCopyTextureInfo<'a>, Extent3d)> {
        (0..slab.panel_count()).map(move |panel| {
            let (x, offset) = (panel * PANEL_COLUMNS, u64::from(panel) * slab.panel_bytes());
            let layout = wgpu::TexelCopyBufferLayout {
                offset,
                bytes_per_row: Some(PANEL_ROW_BYTES),
                rows_per_image: None,
            };
            let origin = wgpu::Origin3d { x, y: slab.top, z: 0 };
            (
                TexelCopyBufferInfo { buffer: &self.passes.pixels.raw, layout },
                TexelCopyTextureInfo { origin, ..picture.as_image_copy() },
                extent(UVec2::new(PANEL_COLUMNS.min(slab.picture.x - x), slab.rows)),
            )
        })
    }
}
