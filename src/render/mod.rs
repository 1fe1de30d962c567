//! Draws a [`Scene`] with compute shaders. `gpu_renderer.rs` is the renderer to read first.
//! `software` is a second one, for machines with no GPU.

mod atlas;
mod backend;
mod canvas;
mod cell_runs;
mod choice;
mod device;
mod effects;
mod geometry;
mod gpu_renderer;
mod grid;
mod hdr;
mod layout;
mod lights;
mod loading_screen;
mod options;
mod overlay;
mod passes;
mod pictures;
mod present;
mod quads;
mod quality;
mod raycaster;
mod reflections;
mod resample;
mod shader;
mod software;
mod sprites;
mod stamps;
mod surface_config;
mod tuning;
mod user_shaders;
mod warm_up;

use std::collections::HashSet;
use std::time::Duration;

use glam::UVec2;
use image::{ImageBuffer, Pixel, RgbImage};

use crate::Error;
use crate::platform::clock;
use crate::scene::{Filter, Scene};
use crate::source::Diagnostic;
use backend::{Backend, Request, Trial};
pub(crate) use choice::{RendererChoice, RendererKind};
pub(crate) use device::adapter::{AdapterSummary, list_adapters};
pub(crate) use device::{Gpu, PassTimer};
pub(crate) use effects::Effect;
use effects::EffectChain;
pub(crate) use geometry::Geometry;
use gpu_renderer::GpuRenderer;
pub(crate) use options::{RenderOptions, UserCode};
pub(crate) use present::{FrameReport, Outcome, Presenter};
pub(crate) use quality::Quality;
use raycaster::Config;
pub(crate) use software::HeadStart;
use software::SoftwareRenderer;
pub(crate) use tuning::{Tuning, WorkgroupConfig};
pub(crate) use user_shaders::ShaderFolder;

/// Draws each scene with the GPU or the software renderer, as its `RendererChoice` decides. Each of
/// the two is made on first use.
pub(crate) struct Renderer {
    gpu: Gpu,
    choice: RendererChoice,
    /// The quality that is asked for, or else the adapter's usual one.
    quality: Quality,
    tuning: Tuning,
    /// The kinds of scene whose shaders are all compiled.
    warmed_up: HashSet<warm_up::Needs>,
    gpu_renderer: Option<GpuRenderer>,
    software: Option<SoftwareRenderer>,
    effects: Option<EffectChain>,
    /// A user's shaders, and the scene that they last drew, which their next version is tried on.
    folder: Option<ShaderFolder>,
    latest: Option<Scene>,
}

impl Renderer {
    pub(crate) fn new(gpu: Gpu, choice: RendererChoice) -> Self {
        let tuning = Tuning::default();
        Self {
            quality: Quality::usual_on(&gpu),
            gpu,
            choice,
            tuning,
            warmed_up: HashSet::new(),
            gpu_renderer: None,
            software: None,
            effects: None,
            folder: None,
            latest: None,
        }
    }

    pub(crate) fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// The filter that this adapter can afford in a window.
    pub(crate) fn default_filter(&self) -> Filter {
        if self.gpu.is_software() { Filter::Nearest } else { Filter::Smooth }
    }

    /// Draws at this quality from now on, or with `None` at the adapter's usual one.
    pub(crate) fn set_quality(&mut self, quality: Option<Quality>) {
        self.quality = quality.unwrap_or_else(|| Quality::usual_on(&self.gpu));
    }

    /// The quality that it draws at, which is always low if the software renderer was chosen.
    pub(crate) fn quality(&self) -> Quality {
        if self.choice == RendererChoice::Software { Quality::Low } else { self.quality }
    }

    /// Which renderer draws this scene.
    pub(crate) fn kind_for(&self, scene: &Scene) -> RendererKind {
        self.choice.resolve(&self.gpu, scene, self.quality)
    }

    /// Draws with these effects from now on. If the adapter refuses them, the old ones stay.
    pub(crate) fn set_effects(&mut self, effects: &[Effect]) -> Result<(), Error> {
        let mut chain = EffectChain::new(&self.gpu, effects);
        chain.iter_mut().zip(&self.effects).try_for_each(|(new, old)| new.compile_like(old))?;
        let reads_depth = |chain: &Option<EffectChain>| chain.iter().any(EffectChain::reads_depth);
        if reads_depth(&chain) && !reads_depth(&self.effects) {
            self.warmed_up.clear();
        }
        self.effects = chain;
        Ok(())
    }

    /// The workgroup config of the renderer that draws this scene.
    pub(crate) fn workgroup_for(&mut self, scene: &Scene) -> &mut WorkgroupConfig {
        self.backend(scene).workgroup()
    }

    /// Draws a frame and waits for it, without reading it back. Returns the CPU's own part of that
    /// time: the uploads, and recording commands.
    pub(crate) fn draw_and_wait(
        &mut self,
        scene: &Scene,
        size: UVec2,
        timer: Option<&mut PassTimer>,
    ) -> Result<Duration, Error> {
        let started = clock::now();
        let cpu_time = self.run(scene, size, 1.0, timer, |backend, request| {
            Ok(clock::since(started) + backend.draw(request)?)
        })?;
        self.gpu.wait()?;
        self.overrun(EffectChain::sample_overrun)?.map_or(Ok(cpu_time), |it| Err(Error::file(it)))
    }

    /// Only writes every pixel, and waits: the least that any frame can cost.
    pub(crate) fn fill_and_wait(&mut self, scene: &Scene, size: UVec2) -> Result<(), Error> {
        self.backend(scene).fill(scene, size)?;
        self.gpu.wait()
    }

    pub(crate) fn capture(&mut self, scene: &Scene, size: UVec2) -> Result<RgbImage, Error> {
        let mut image = zeroed_image(size)?;
        self.capture_into(&mut image, scene, 1.0).map(|()| image)
    }

    pub(crate) fn capture_geometry(
        &mut self,
        scene: &Scene,
        size: UVec2,
    ) -> Result<Geometry, Error> {
        self.gpu_renderer().draw_geometry(scene, size, None)?.read()
    }

    fn capture_into(
        &mut self,
        image: &mut RgbImage,
        scene: &Scene,
        scale: f32,
    ) -> Result<(), Error> {
        let size = image.dimensions().into();
        self.run(scene, size, scale, None, |backend, request| backend.capture(request, image))?;
        self.overrun(EffectChain::find_overrun)?.map_or(Ok(()), |fault| Err(Error::file(fault)))
    }

    fn overrun(
        &mut self,
        look: fn(&mut EffectChain) -> Result<Option<Diagnostic>, Error>,
    ) -> Result<Option<Diagnostic>, Error> {
        self.effects.as_mut().map_or(Ok(None), look)
    }

    /// Finds the depths if an effect needs them, and hands the frame to the scene's renderer.
    fn run<T>(
        &mut self,
        scene: &Scene,
        size: UVec2,
        scale: f32,
        mut timer: Option<&mut PassTimer>,
        work: impl FnOnce(&mut dyn Backend, Request) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.latest = self.folder.is_some().then(|| scene.clone());
        let (mut chain, quality) = (self.effects.take(), self.quality());
        let draw = |effects: &mut Option<EffectChain>| {
            let Some(effects) = effects else {
                return work(
                    self.backend(scene),
                    Request { scene, size, scale, quality, effects: None, timer },
                );
            };
            if effects.reads_depth() {
                let targets =
                    self.gpu_renderer().draw_geometry(scene, size, timer.as_deref_mut())?;
                effects.depths = targets.depths.handle();
            }
            effects.exposure = scene.exposure();
            let (scene, effects) = (&Scene { fade: 0.0, ..scene.clone() }, Some(effects));
            work(self.backend(scene), Request { scene, size, scale, quality, effects, timer })
        };
        let outcome = draw(&mut chain);
        self.effects = chain;
        outcome
    }

    fn backend(&mut self, scene: &Scene) -> &mut dyn Backend {
        self.backend_of(self.kind_for(scene))
    }

    fn backend_of(&mut self, kind: RendererKind) -> &mut dyn Backend {
        match kind {
            RendererKind::Gpu => self.gpu_renderer(),
            RendererKind::Software => self.software(),
        }
    }

    fn gpu_renderer(&mut self) -> &mut GpuRenderer {
        let Self { gpu, tuning, gpu_renderer, .. } = self;
        gpu_renderer.get_or_insert_with(|| {
            let usual = if gpu.is_software() { software::RAYCASTER } else { Config::HARDWARE };
            let workgroup = tuning.workgroup_for(gpu, RendererKind::Gpu).unwrap_or(usual.workgroup);
            GpuRenderer::new(gpu, Config { workgroup, ..usual })
        })
    }

    fn software(&mut self) -> &mut SoftwareRenderer {
        let Self { gpu, tuning, software, .. } = self;
        software.get_or_insert_with(|| {
            SoftwareRenderer::new(gpu, tuning.workgroup_for(gpu, RendererKind::Software))
        })
    }
}

/// The size of the world in a picture, at a render scale.
fn scaled(picture: UVec2, scale: f32) -> UVec2 {
    (picture.as_vec2() * scale).round().as_uvec2().clamp(UVec2::ONE, picture)
}

fn zeroed_image<P>(size: UVec2) -> Result<ImageBuffer<P, Vec<P::Subpixel>>, Error>
where
    P: Pixel<Subpixel: bytemuck::Zeroable>,
{
    let count = usize::from(P::CHANNEL_COUNT) * size.x as usize * size.y as usize;
    let samples = bytemuck::allocation::try_zeroed_vec(count);
    let image = samples.ok().and_then(|samples| ImageBuffer::from_raw(size.x, size.y, samples));
    image.ok_or_else(|| {
        Error::graphics(Diagnostic::error(
            "out-of-memory",
            format!("not enough memory for a picture of {}x{}", size.x, size.y),
        ))
    })
}

#[cfg(test)]
mod tests;
