//! Draws a [`Scene`] with compute shaders. `gpu_renderer.rs` is the renderer to read first.
//! `software` is a second one, for machines with no GPU.

mod atlas;
mod canvas;
mod cell_runs;
mod choice;
mod device;
mod effects;
mod geometry;
mod gpu_renderer;
mod grid;
mod layout;
mod lights;
mod loading_screen;
mod options;
mod overlay;
mod passes;
mod pictures;
mod present;
mod quads;
mod raycaster;
mod reflections;
mod shader;
mod software;
mod sprites;
mod tuning;
mod user_shaders;

use std::collections::HashSet;
use std::time::Duration;

use glam::{UVec2, Vec2};
use image::{ImageBuffer, Pixel, RgbImage};

use crate::Error;
use crate::platform::clock;
use crate::scene::{Actor, Fill, Filter, Quad, Scene, Sprite};
use crate::source::Diagnostic;
pub(crate) use choice::{RendererChoice, RendererKind};
pub(crate) use device::adapter::{AdapterSummary, list_adapters};
pub(crate) use device::{Gpu, PassTimer};
pub(crate) use effects::Effect;
use effects::EffectChain;
pub(crate) use geometry::Geometry;
use gpu_renderer::GpuRenderer;
pub(crate) use options::{RenderOptions, UserCode};
pub(crate) use present::{FrameReport, Outcome, Presenter};
use raycaster::Config;
use shader::Shaders;
pub(crate) use software::HeadStart;
use software::SoftwareRenderer;
pub(crate) use tuning::{Tuning, WorkgroupConfig};
pub(crate) use user_shaders::ShaderFolder;

/// One frame to draw. The world is drawn at `scale` times the size, and then the effects and the
/// overlay at the whole of it.
struct Request<'a> {
    scene: &'a Scene,
    size: UVec2,
    scale: f32,
    effects: Option<&'a mut EffectChain>,
    timer: Option<&'a mut PassTimer>,
}

impl<'a> Request<'a> {
    fn plain(scene: &'a Scene, size: UVec2) -> Self {
        Self { scene, size, scale: 1.0, effects: None, timer: None }
    }
}

/// Draws a frame with new shaders, to see whether the adapter takes them.
type Trial<'a> = &'a dyn Fn(&mut dyn Backend) -> Result<(), Error>;

/// What a renderer does. Only `capture` is sure to wait for the device.
trait Backend {
    fn workgroup(&mut self) -> &mut WorkgroupConfig;

    /// Draws a frame offscreen. Returns the CPU's own part of the time: the uploads, and recording
    /// commands.
    fn draw(&mut self, request: Request) -> Result<Duration, Error>;

    /// Only writes every pixel: the least that any frame can cost.
    fn fill(&mut self, scene: &Scene, size: UVec2) -> Result<(), Error>;

    /// The image, like the window below, has the size that the request gives.
    fn capture(&mut self, request: Request, image: &mut RgbImage) -> Result<(), Error>;

    fn present(&mut self, request: Request, window: &wgpu::Texture) -> Result<(), Error>;

    /// Takes other shaders, unless they fail to compile or fail the trial.
    fn set_shaders(&mut self, shaders: Shaders, trial: Trial) -> Result<(), Error>;

    /// Whether other shaders would have been the same code in every pass that has run so far.
    fn would_run_the_same(&self, shaders: Shaders) -> bool;
}

/// Draws each scene with the GPU or the software renderer, as its `RendererChoice` decides. Each of
/// the two is made on first use.
pub(crate) struct Renderer {
    gpu: Gpu,
    choice: RendererChoice,
    tuning: Tuning,
    /// The kinds of scene whose shaders are all compiled.
    warmed_up: HashSet<software::Needs>,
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

    /// Which renderer draws this scene.
    pub(crate) fn kind_for(&self, scene: &Scene) -> RendererKind {
        self.choice.resolve(&self.gpu, scene)
    }

    /// Draws with these effects from now on. If the adapter refuses them, the old ones stay.
    pub(crate) fn set_effects(&mut self, effects: &[Effect]) -> Result<(), Error> {
        let mut chain = EffectChain::new(&self.gpu, effects);
        chain.iter_mut().zip(&self.effects).try_for_each(|(new, old)| new.compile_like(old))?;
        let reads_depth = |chain: &Option<EffectChain>| chain.iter().any(|it| it.reads_depth);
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

    /// One scene of each kind among these that has not been warmed up for.
    pub(crate) fn needing_warm_up(&self, scenes: impl Iterator<Item = Scene>) -> Vec<Scene> {
        let mut seen = HashSet::new();
        let is_new = |scene: &Scene| {
            let needs = software::Needs::of(scene);
            !self.warmed_up.contains(&needs) && seen.insert(needs)
        };
        scenes.filter(is_new).collect()
    }

    /// Draws tiny frames of each kind of scene with everything that play can add, so that none
    /// stalls later while shaders compile.
    pub(crate) fn warm_up(&mut self, scenes: impl Iterator<Item = Scene>) -> Result<(), Error> {
        let quad = Quad { low: Vec2::ZERO, high: Vec2::ONE, colour: [255; 4], fill: Fill::Solid };
        let actor = Actor { sprite: Sprite::at(Vec2::ZERO, 0), frame: 0, tint: Actor::UNTINTED };
        for scene in self.needing_warm_up(scenes) {
            // The software renderer has other passes for a crowd, and for a tint.
            for (count, tint) in
                [(1, Actor::UNTINTED), (software::FEW_SPRITES as usize + 1, [0; 3])]
            {
                let (actors, overlay) = (vec![Actor { tint, ..actor }; count], vec![quad]);
                let sprites =
                    if scene.map.terrain.is_some() { scene.sprites.clone() } else { [].into() };
                let busy = Scene { fade: 0.5, sprites, actors, overlay, ..scene.clone() };
                self.run(&busy, UVec2::splat(2), 0.5, None, |backend, it| backend.draw(it))?;
            }
            self.warmed_up.insert(software::Needs::of(&scene));
        }
        self.gpu.wait()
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
        self.gpu.wait().map(|()| cpu_time)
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
        self.run(scene, size, scale, None, |backend, request| backend.capture(request, image))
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
        let mut chain = self.effects.take();
        let draw = |effects: &mut Option<EffectChain>| {
            if let Some(effects) = effects.as_mut().filter(|effects| effects.reads_depth) {
                let targets =
                    self.gpu_renderer().draw_geometry(scene, size, timer.as_deref_mut())?;
                effects.depths = targets.depths.handle();
            }
            work(
                self.backend(scene),
                Request { scene, size, scale, effects: effects.as_mut(), timer },
            )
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
