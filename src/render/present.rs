//! Showing the offscreen target in a window, byte for byte.

use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::UVec2;
use wgpu::util::TextureBlitter;
use wgpu::{CurrentSurfaceTexture, TextureFormat, TextureUsages};

use super::gpu::failed;
use super::slab::{PANEL_COLUMNS, PANEL_ROW_BYTES, Slab};
use super::{Gpu, Renderer, adapter};
use crate::Error;
use crate::scene::Scene;

/// About two seconds of trying.
const MOST_REFUSALS: u32 = 120;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Shown,
    /// The window could not take a frame just now. Try again shortly.
    Skipped,
    /// The driver has reset, or the adapter has gone. Drop this presenter, and then open another.
    Lost,
}

pub(crate) struct Presenter {
    renderer: Renderer,
    instance: wgpu::Instance,
    target: adapter::Target,
    /// Absent only between being lost and being made again.
    surface: Option<wgpu::Surface<'static>>,
    configuration: wgpu::SurfaceConfiguration,
    is_configured: bool,
    /// How many times in a row the surface has been unusable.
    refusals: u32,
    /// For surfaces that cannot be copied into, as on GL.
    relay: Option<Relay>,
    last_frame_time: Duration,
}

impl Presenter {
    pub(crate) fn new(
        display: impl wgpu::wgt::WgpuHasDisplayHandle,
        window: Arc<dyn wgpu::WindowHandle>,
        adapter_name: Option<&str>,
        vsync: bool,
    ) -> Result<Self, Error> {
        let target = adapter::Target { display: Arc::new(display), window };
        let (instance, adapter) = adapter::choose(Some(&target), adapter_name)?;
        let surface = target.create_surface(&instance)?;
        let gpu = Gpu::open(adapter)?;

        let offered = surface.get_capabilities(&gpu.adapter);
        let mut configuration = surface
            .get_default_config(&gpu.adapter, 1, 1)
            .ok_or_else(|| adapter::none_usable(None))?;
        let preferred = [
            TextureFormat::Bgra8Unorm,
            TextureFormat::Rgba8Unorm,
            TextureFormat::Bgra8UnormSrgb,
            TextureFormat::Rgba8UnormSrgb,
        ];
        configuration.format = preferred
            .into_iter()
            .find(|format| offered.formats.contains(format))
            .unwrap_or(configuration.format);
        configuration.present_mode =
            if vsync { wgpu::PresentMode::AutoVsync } else { wgpu::PresentMode::AutoNoVsync };
        let takes_copies = offered.usages.contains(TextureUsages::COPY_DST)
            && configuration.format.remove_srgb_suffix() == TextureFormat::Bgra8Unorm;
        if takes_copies {
            configuration.usage |= TextureUsages::COPY_DST;
        }
        let relay = (!takes_copies).then(|| Relay {
            blitter: TextureBlitter::new(&gpu.device, configuration.format),
            texture: None,
        });
        Ok(Self {
            renderer: Renderer::new(gpu),
            instance,
            target,
            surface: Some(surface),
            configuration,
            is_configured: false,
            refusals: 0,
            relay,
            last_frame_time: Duration::ZERO,
        })
    }

    pub(crate) fn renderer(&mut self) -> &mut Renderer {
        &mut self.renderer
    }

    /// How long the last frame that was shown took to draw, without any wait for the display.
    pub(crate) fn last_frame_time(&self) -> Duration {
        self.last_frame_time
    }

    /// A `render_scale` below 1 draws the world that much smaller along each side, and enlarges it.
    /// The overlay keeps the window's own pixels.
    pub(crate) fn show(
        &mut self,
        scene: &Scene,
        size: UVec2,
        render_scale: f32,
    ) -> Result<Outcome, Error> {
        // No driver loses a device on request, so a debug build does while this file exists.
        #[cfg(debug_assertions)]
        if std::env::var_os("CUB3D_DEVICE_LOSS").is_some_and(|file| std::fs::metadata(file).is_ok())
        {
            self.renderer.gpu.device.destroy();
        }
        let outcome = self.draw_and_present(scene, size, render_scale);
        if self.renderer.gpu.is_lost() { Ok(Outcome::Lost) } else { outcome }
    }

    fn draw_and_present(
        &mut self,
        scene: &Scene,
        size: UVec2,
        scale: f32,
    ) -> Result<Outcome, Error> {
        let size =
            size.min(UVec2::splat(self.renderer.gpu.device.limits().max_texture_dimension_2d));
        let Some(frame) = self.acquire(size)? else {
            return Ok(Outcome::Skipped);
        };
        let gpu = self.renderer.gpu.clone();
        let target = match &mut self.relay {
            Some(relay) => relay.texture_for(&gpu, &frame.texture),
            None => frame.texture.clone(),
        };
        let (started, mut drawn) = (Instant::now(), None);
        for slab in Slab::cover(size, self.renderer.shape.slab_bytes) {
            drawn = self.renderer.draw_slab(scene, slab, scale, None)?.index;
            // Apart from the drawing, because only this has to wait for the display.
            let mut commands = gpu.device.create_command_encoder(&Default::default());
            copy_slab(&mut commands, &self.renderer.passes.pixels.raw, slab, &target);
            gpu.submit(commands);
        }
        if let Some(relay) = &self.relay {
            let view = |texture: &wgpu::Texture| texture.create_view(&Default::default());
            let mut commands = gpu.device.create_command_encoder(&Default::default());
            relay.blitter.copy(&gpu.device, &mut commands, &view(&target), &view(&frame.texture));
            gpu.submit(commands);
        }
        gpu.wait_for(drawn)?;
        self.last_frame_time = started.elapsed();
        gpu.queue.present(frame);
        if gpu.is_software() {
            // It presents with the cores that it draws with, and never waits for the display.
            self.last_frame_time = started.elapsed();
        }
        gpu.check().map(|()| Outcome::Shown)
    }

    /// The next texture to draw into. When there is none, the next call repairs the surface.
    fn acquire(&mut self, size: UVec2) -> Result<Option<wgpu::SurfaceTexture>, Error> {
        if size.min_element() == 0 {
            return Ok(None);
        }
        let gpu = &self.renderer.gpu;
        let surface = match &mut self.surface {
            Some(surface) => surface,
            lost => lost.insert(self.target.create_surface(&self.instance)?),
        };
        // A surface can go away at any moment, which is no reason to give up on the device.
        let scope = gpu.device.push_error_scope(wgpu::ErrorFilter::Validation);
        let is_resized = size != UVec2::new(self.configuration.width, self.configuration.height);
        if !self.is_configured || is_resized {
            (self.configuration.width, self.configuration.height) = size.into();
            surface.configure(&gpu.device, &self.configuration);
            // A lost device configures nothing, and wgpu panics on a surface that never was.
            if gpu.is_lost() {
                return Ok(None);
            }
        }
        let acquired = surface.get_current_texture();
        if let Some(refusal) = pollster::block_on(scope.pop()) {
            drop(acquired);
            (self.surface, self.is_configured, self.refusals) = (None, false, self.refusals + 1);
            return if self.refusals < MOST_REFUSALS {
                Ok(None)
            } else {
                Err(failed(&refusal.to_string()))
            };
        }
        self.refusals = 0;
        self.is_configured = matches!(
            acquired,
            CurrentSurfaceTexture::Success(_)
                | CurrentSurfaceTexture::Timeout
                | CurrentSurfaceTexture::Occluded
        );
        match acquired {
            CurrentSurfaceTexture::Success(frame) | CurrentSurfaceTexture::Suboptimal(frame) => {
                return Ok(Some(frame));
            }
            CurrentSurfaceTexture::Lost => self.surface = None,
            CurrentSurfaceTexture::Timeout
            | CurrentSurfaceTexture::Occluded
            | CurrentSurfaceTexture::Outdated
            | CurrentSurfaceTexture::Validation => {}
        }
        gpu.check().map(|()| None)
    }
}

struct Relay {
    blitter: TextureBlitter,
    texture: Option<wgpu::Texture>,
}

impl Relay {
    fn texture_for(&mut self, gpu: &Gpu, surface: &wgpu::Texture) -> wgpu::Texture {
        self.texture.take_if(|texture| texture.size() != surface.size());
        let descriptor = wgpu::TextureDescriptor {
            label: Some("relay"),
            size: surface.size(),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            // An sRGB surface encodes what is drawn to it, so reading must decode to match.
            format: if surface.format().has_srgb_suffix() {
                TextureFormat::Bgra8UnormSrgb
            } else {
                TextureFormat::Bgra8Unorm
            },
            usage: TextureUsages::COPY_DST | TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
            texture_binding_view_dimension: None,
        };
        self.texture.get_or_insert_with(|| gpu.device.create_texture(&descriptor)).clone()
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
