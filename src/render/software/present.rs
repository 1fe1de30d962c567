//! Copying the software renderer's target to a window, panel by panel.

use glam::UVec2;
use wgpu::util::TextureBlitter;
use wgpu::{TextureFormat, TextureUsages};

use super::SoftwareRenderer;
use super::slab::{PANEL_COLUMNS, PANEL_ROW_BYTES, Slab};
use crate::Error;
use crate::render::device::Texture;
use crate::render::{Gpu, PassTimer};
use crate::scene::Scene;

/// A texture between the target and a window that cannot be copied into, as on GL.
pub(super) struct Relay {
    blitter: TextureBlitter,
    texture: Texture,
}

impl Relay {
    fn new(gpu: &Gpu, window: TextureFormat) -> Self {
        // An sRGB surface encodes what is drawn to it, so reading must decode to match.
        let format = match window.has_srgb_suffix() {
            true => TextureFormat::Bgra8UnormSrgb,
            false => TextureFormat::Bgra8Unorm,
        };
        let usage = TextureUsages::TEXTURE_BINDING;
        let texture = Texture::new(gpu, "relay", format, usage);
        Self { blitter: TextureBlitter::new(&gpu.device, window), texture }
    }
}

impl SoftwareRenderer {
    pub(super) fn show(
        &mut self,
        scene: &Scene,
        scale: f32,
        window: &wgpu::Texture,
        mut timer: Option<&mut PassTimer>,
    ) -> Result<(), Error> {
        let (gpu, size) = (self.gpu.clone(), UVec2::new(window.width(), window.height()));
        let mut target = window.clone();
        if !window.usage().contains(TextureUsages::COPY_DST) {
            let relay = self.relay.get_or_insert_with(|| Relay::new(&gpu, window.format()));
            relay.texture.resize(size)?;
            target = relay.texture.raw.clone();
        }
        for slab in Slab::cover(size, self.dispatch.slab_bytes) {
            self.draw_slab(scene, slab, scale, timer.as_deref_mut())?;
            // The copy is submitted apart from the drawing, because only it has to wait for the
            // display.
            let mut commands = gpu.commands();
            copy_slab(&mut commands, &self.passes.pixels.raw, slab, &target);
            gpu.submit(commands);
        }
        if let Some(Relay { blitter, texture }) = &self.relay {
            let (mut commands, view) = (gpu.commands(), window.create_view(&Default::default()));
            blitter.copy(&gpu.device, &mut commands, &texture.view, &view);
            gpu.submit(commands);
        }
        Ok(())
    }
}

fn copy_slab(
    commands: &mut wgpu::CommandEncoder,
    pixels: &wgpu::Buffer,
    slab: Slab,
    target: &wgpu::Texture,
) {
    for panel in 0..slab.panel_count() {
        let (x, offset) = (panel * PANEL_COLUMNS, u64::from(panel) * slab.panel_bytes());
        let layout = wgpu::TexelCopyBufferLayout {
            offset,
            bytes_per_row: Some(PANEL_ROW_BYTES),
            rows_per_image: None,
        };
        commands.copy_buffer_to_texture(
            wgpu::TexelCopyBufferInfo { buffer: pixels, layout },
            wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x, y: slab.top, z: 0 },
                ..target.as_image_copy()
            },
            wgpu::Extent3d {
                width: PANEL_COLUMNS.min(slab.picture.x - x),
                height: slab.rows,
                depth_or_array_layers: 1,
            },
        );
    }
}
