//! A window's surface: getting its next texture to a renderer, and repairing it when it fails.

use std::collections::BTreeMap;
use std::time::Duration;

use glam::UVec2;
use wgpu::{CurrentSurfaceTexture, PresentMode};

use super::device::{Stopwatch, adapter, failed};
use super::effects::EffectChain;
use super::loading_screen::LoadingScreen;
use super::surface_config::configure;
use super::{Gpu, Quality, Renderer, RendererKind, scaled};
use crate::Error;
use crate::platform::window::SurfaceTarget;
use crate::platform::{clock, test_switches};
use crate::scene::Scene;
use crate::source::Diagnostic;

/// This makes about two seconds of trying.
const MAX_REFUSALS: u32 = 120;

/// How a step towards showing a frame went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Done,
    /// The window could not take a frame just now. Try again shortly.
    Skipped,
    /// The driver has reset, or the adapter has gone. Drop this presenter, and then open another.
    Lost,
}

/// How a frame was drawn, and how long that took. A GPU is not waited for, so there the times are
/// an earlier frame's, and not every frame brings any.
#[derive(Clone, Debug)]
pub(crate) struct FrameReport {
    pub(crate) renderer: RendererKind,
    pub(crate) quality: Quality,
    /// The size that the world was drawn at.
    pub(crate) world: UVec2,
    /// The time to draw it, without any wait for the display.
    pub(crate) time: Option<Duration>,
    pub(crate) pass_ms: BTreeMap<String, f64>,
    /// A fault in an effect, which play can go on with.
    pub(crate) fault: Option<Diagnostic>,
}

pub(crate) struct Presenter {
    /// The texture for the next frame, between acquiring and presenting it.
    frame: Option<wgpu::SurfaceTexture>,
    /// It is absent only between being lost and being made again.
    surface: Option<wgpu::Surface<'static>>,
    loading_screen: Option<LoadingScreen>,
    gpu: Gpu,
    instance: wgpu::Instance,
    target: SurfaceTarget,
    configuration: wgpu::SurfaceConfiguration,
    is_configured: bool,
    /// How many times in a row the surface has been unusable.
    refusals: u32,
    stopwatch: Option<Stopwatch>,
    /// Whether to time each pass, which itself takes a little time.
    pub(crate) times_passes: bool,
    report: Option<FrameReport>,
}

impl Presenter {
    pub(crate) fn new(
        target: SurfaceTarget,
        adapter_name: Option<&str>,
        vsync: bool,
    ) -> Result<Self, Error> {
        let (instance, adapter) = adapter::choose(Some(&target), adapter_name)?;
        let surface = adapter::create_surface(&target, &instance)?;
        let gpu = Gpu::open(adapter)?;
        let usual = surface.get_default_config(&gpu.adapter, 1, 1);
        let usual = usual.ok_or_else(|| adapter::none_usable(None))?;
        Ok(Self {
            frame: None,
            configuration: configure(usual, &surface.get_capabilities(&gpu.adapter), vsync),
            surface: Some(surface),
            loading_screen: None,
            stopwatch: Stopwatch::new(&gpu),
            gpu,
            instance,
            target,
            is_configured: false,
            refusals: 0,
            times_passes: false,
            report: None,
        })
    }

    pub(crate) fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// The report on the frame that was last shown.
    pub(crate) fn take_report(&mut self) -> Option<FrameReport> {
        self.report.take()
    }

    /// Gets the texture for the next frame, unless it has one of this size. This is the step that
    /// waits for vsync, so input should be read after it.
    pub(crate) fn acquire(&mut self, size: UVec2) -> Result<Outcome, Error> {
        if test_switches::is_device_to_be_lost() {
            self.gpu.device.destroy();
        }
        let size = size.min(UVec2::splat(self.gpu.device.limits().max_texture_dimension_2d));
        if size != UVec2::new(self.configuration.width, self.configuration.height) {
            (self.frame, self.is_configured) = (None, false);
            (self.configuration.width, self.configuration.height) = size.into();
        }
        let acquired = match self.frame.is_none() && size.min_element() > 0 {
            true => self.next_texture().map(|frame| self.frame = frame),
            false => Ok(()),
        };
        self.unless_lost(
            acquired.map(|()| if self.frame.is_some() { Outcome::Done } else { Outcome::Skipped }),
        )
    }

    /// Draws into the acquired texture. A `render_scale` below 1 draws the world that much smaller
    /// along each side, and enlarges it. The overlay keeps the window's own pixels.
    pub(crate) fn show(
        &mut self,
        renderer: &mut Renderer,
        scene: &Scene,
        render_scale: f32,
    ) -> Result<Outcome, Error> {
        let Some(frame) = self.frame.take() else { return Ok(Outcome::Skipped) };
        let outcome = self.draw(frame, renderer, scene, render_scale);
        self.unless_lost(outcome.map(|()| Outcome::Done))
    }

    fn draw(
        &mut self,
        frame: wgpu::SurfaceTexture,
        renderer: &mut Renderer,
        scene: &Scene,
        scale: f32,
    ) -> Result<(), Error> {
        let (started, is_software) = (clock::now(), self.gpu.is_software());
        let size = UVec2::new(frame.texture.width(), frame.texture.height());
        let mut stopwatch = self.stopwatch.as_mut().filter(|_| self.times_passes || !is_software);
        let timer = stopwatch.as_mut().and_then(|stopwatch| stopwatch.timer(self.times_passes));
        renderer
            .run(scene, size, scale, timer, |backend, it| backend.present(it, &frame.texture))?;
        let reading = stopwatch.and_then(Stopwatch::read);
        let (mut time, pass_ms) =
            reading.map(|it| (Some(it.frame), it.pass_ms)).unwrap_or_default();
        self.present(frame)?;
        if is_software {
            // It presents with the cores that it draws with, and never waits for the display.
            self.gpu.wait()?;
            time = Some(clock::since(started));
        }
        let fault = renderer.overrun(EffectChain::sample_overrun)?;
        let quality = renderer.quality();
        let (renderer, world) = (renderer.kind_for(scene), scaled(size, scale));
        self.report = Some(FrameReport { renderer, quality, world, time, pass_ms, fault });
        Ok(())
    }

    /// Draws into the acquired texture. `progress` runs from 0 to 1.
    pub(crate) fn show_loading_screen(&mut self, progress: f32) -> Result<Outcome, Error> {
        let Some(frame) = self.frame.take() else { return Ok(Outcome::Skipped) };
        let Self { gpu, loading_screen, configuration, .. } = self;
        let screen =
            loading_screen.get_or_insert_with(|| LoadingScreen::new(gpu, configuration.format));
        screen.draw(gpu, &frame.texture, progress);
        self.unless_lost(self.present(frame).map(|()| Outcome::Done))
    }

    fn present(&self, frame: wgpu::SurfaceTexture) -> Result<(), Error> {
        // A frame that is announced and never comes would stop all later redraws.
        self.gpu.check()?;
        if self.configuration.present_mode == PresentMode::Fifo {
            self.target.announce_frame();
        }
        self.gpu.queue.present(frame);
        self.gpu.check()
    }

    fn unless_lost(&self, outcome: Result<Outcome, Error>) -> Result<Outcome, Error> {
        if self.gpu.is_lost() { Ok(Outcome::Lost) } else { outcome }
    }

    /// When there is none, the next call repairs the surface.
    fn next_texture(&mut self) -> Result<Option<wgpu::SurfaceTexture>, Error> {
        let gpu = &self.gpu;
        let surface = match &mut self.surface {
            Some(surface) => surface,
            lost => lost.insert(adapter::create_surface(&self.target, &self.instance)?),
        };
        // A surface can go away at any moment, which is no reason to give up on the device.
        let scope = gpu.device.push_error_scope(wgpu::ErrorFilter::Validation);
        if !self.is_configured {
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
            return if self.refusals < MAX_REFUSALS {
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
