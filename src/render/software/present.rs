//! Copying the software renderer's target to a window.

use wgpu::util::TextureBlitter;
use wgpu::{TextureFormat, TextureUsages};

use super::SoftwareRenderer;
use crate::Error;
use crate::render::device::Texture;
use crate::render::{Gpu, Request};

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
    pub(super) fn show(&mut self, request: Request, window: &wgpu::Texture) -> Result<(), Error> {
        let (gpu, size) = (self.gpu.clone(), request.size);
        let mut target = window.clone();
        if !window.usage().contains(TextureUsages::COPY_DST) {
            let relay = self.relay.get_or_insert_with(|| Relay::new(&gpu, window.format()));
            relay.texture.resize(size)?;
            target = relay.texture.raw.clone();
        }
        // The copy is submitted apart from the drawing, because only it has to wait for the display.
        self.draw_slabs(request, self.dispatch.slab_bytes, |renderer, slab| {
            renderer.copy_to_texture(slab, &target);
            Ok(())
        })?;
        if let Some(Relay { blitter, texture }) = &self.relay {
            let (mut commands, view) = (gpu.commands(), window.create_view(&Default::default()));
            blitter.copy(&gpu.device, &mut commands, &texture.view, &view);
            gpu.submit(commands);
        }
        Ok(())
    }
}
