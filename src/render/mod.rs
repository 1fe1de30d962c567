//! Draws a [`Scene`] with compute shaders. `gpu_renderer.rs` is the renderer to read first.
//! `software` is a second one, for machines with no GPU.

mod atlas;
mod canvas;
mod cell_runs;
mod choice;
mod device;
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

use std::collections::HashSet;
use std::time::Duration;

use glam::{UVec2, Vec2};
use image::RgbImage;

use crate::Error;
use crate::scene::{Actor, Fill, Filter, Quad, Scene, Sprite};
use crate::source::Diagnostic;
pub(crate) use choice::{RendererChoice, RendererKind};
pub(crate) use device::adapter::{AdapterSummary, list_adapters};
pub(crate) use device::{Gpu, PassTimer};
use gpu_renderer::GpuRenderer;
pub(crate) use options::RenderOptions;
pub(crate) use present::{Outcome, Presenter};
use raycaster::Config;
use software::SoftwareRenderer;
pub(crate) use software::{HeadStart, ShaderFolder};
pub(crate) use tuning::{Tuning, WorkgroupConfig};

/// What a renderer does. The world is drawn at `scale` times the picture's size, and the overlay at
/// the whole of it. Only `capture` is sure to wait for the device.
trait Backend {
    fn workgroup(&mut self) -> &mut WorkgroupConfig;

    /// Draws a frame offscreen. Returns the CPU's own part of the time: the uploads, and recording
    /// commands.
    fn draw(
        &mut self,
        scene: &Scene,
        size: UVec2,
        scale: f32,
        timer: Option<&mut PassTimer>,
    ) -> Result<Duration, Error>;

    /// Only writes every pixel: the least that any frame can cost.
    fn fill(&mut self, scene: &Scene, size: UVec2) -> Result<(), Error>;

    fn capture(&mut self, scene: &Scene, scale: f32, image: &mut RgbImage) -> Result<(), Error>;

    /// Draws a frame to a window. Returns how long the device took over this frame or a recent one,
    /// if that is known.
    fn present(
        &mut self,
        scene: &Scene,
        scale: f32,
        window: &wgpu::Texture,
    ) -> Result<Option<Duration>, Error>;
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
}

impl Renderer {
    pub(crate) fn new(gpu: Gpu, choice: RendererChoice) -> Self {
        let tuning = Tuning::default();
        Self { gpu, choice, tuning, warmed_up: HashSet::new(), gpu_renderer: None, software: None }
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

    /// Gives the software renderer a user's shaders. If the adapter refuses them, the old ones
    /// stay.
    pub(crate) fn set_shaders(&mut self, folder: &ShaderFolder) -> Result<(), Error> {
        self.software().set_shaders(folder)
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
                self.backend(&scene).draw(&busy, UVec2::splat(2), 0.5, None)?;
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
        let cpu_time = self.backend(scene).draw(scene, size, 1.0, timer)?;
        self.gpu.wait().map(|()| cpu_time)
    }

    /// Only writes every pixel, and waits: the least that any frame can cost.
    pub(crate) fn fill_and_wait(&mut self, scene: &Scene, size: UVec2) -> Result<(), Error> {
        self.backend(scene).fill(scene, size)?;
        self.gpu.wait()
    }

    pub(crate) fn capture(&mut self, scene: &Scene, size: UVec2) -> Result<RgbImage, Error> {
        let mut image = blank_image(size)?;
        self.backend(scene).capture(scene, 1.0, &mut image).map(|()| image)
    }

    fn backend(&mut self, scene: &Scene) -> &mut dyn Backend {
        if self.kind_for(scene) == RendererKind::Software {
            return self.software();
        }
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

fn blank_image(size: UVec2) -> Result<RgbImage, Error> {
    let bytes = bytemuck::allocation::try_zeroed_vec(3 * size.x as usize * size.y as usize);
    let image = bytes.ok().and_then(|bytes| RgbImage::from_raw(size.x, size.y, bytes));
    image.ok_or_else(|| {
        Error::graphics(Diagnostic::error(
            "out-of-memory",
            format!("not enough memory for a picture of {}x{}", size.x, size.y),
        ))
    })
}

#[cfg(test)]
mod tests;
