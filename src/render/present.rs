//! A window's surface: getting its next texture to a renderer, and repairing it when it fails.

use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::UVec2;
use wgpu::{CurrentSurfaceTexture, TextureFormat, TextureUsages};

use super::device::{adapter, failed};
use super::{Choice, Gpu, Renderer};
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
    last_frame_time: Option<Duration>,
}

impl Presenter {
    pub(crate) fn new(
        display: impl wgpu::wgt::WgpuHasDisplayHandle,
        window: Arc<dyn wgpu::WindowHandle>,
        adapter_name: Option<&str>,
        choice: Choice,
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
        // The software renderer copies its frames straight in, where it can.
        let takes_copies = offered.usages.contains(TextureUsages::COPY_DST)
            && configuration.format.remove_srgb_suffix() == TextureFormat::Bgra8Unorm;
        if takes_copies {
            configuration.usage |= TextureUsages::COPY_DST;
        }
        Ok(Self {
            renderer: Renderer::new(gpu, choice),
            instance,
            target,
            surface: Some(surface),
            configuration,
            is_configured: false,
            refusals: 0,
            last_frame_time: None,
        })
    }

    pub(crate) fn renderer(&mut self) -> &mut Renderer {
        &mut self.renderer
    }

    /// How long a frame took to draw, without any wait for the display. A GPU is not waited for,
    /// so there it is an earlier frame's time, and not every frame brings one.
    pub(crate) fn last_frame_time(&self) -> Option<Duration> {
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
        let started = Instant::now();
        self.last_frame_time =
            self.renderer.backend(scene).present(scene, scale, &frame.texture)?;
        let gpu = &self.renderer.gpu;
        gpu.queue.present(frame);
        if gpu.is_software() {
            // It presents with the cores that it draws with, and never waits for the display.
            self.last_frame_time = Some(started.elapsed());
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
