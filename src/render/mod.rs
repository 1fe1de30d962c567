//! Draws a [`Scene`] with compute shaders. `docs/architecture.md` describes the passes.

mod adapter;
mod binning;
mod buffer;
mod capture;
mod features;
mod gpu;
mod layout;
mod lighting;
mod pass;
mod present;
mod shape;
mod slab;
mod texels;
mod timer;
mod world;

use std::collections::HashSet;

use glam::UVec2;

use crate::Error;
use crate::scene::{Filter, Scene};
pub(crate) use adapter::{AdapterSummary, list_adapters};
use binning::Binning;
use buffer::Buffer;
use features::Features;
pub(crate) use gpu::Gpu;
use layout::{Column, FIRST_WINDOW_ROW, Frame, MAX_WINDOWS};
use lighting::Lighting;
use pass::{Pass, Recorder};
pub(crate) use present::{Outcome, Presenter};
use shape::Shape;
use slab::Slab;
pub(crate) use timer::PassTimer;
use world::World;

pub(crate) struct Renderer {
    gpu: Gpu,
    shape: Shape,
    world: World,
    frame: Buffer,
    columns: Buffer,
    /// The offscreen target.
    pixels: Buffer,
    readback: Buffer,
    cast: Pass,
    lighting: Lighting,
    shade: Pass,
    surfaces: Pass,
    fade: Pass,
    fill: Pass,
    binning: Binning,
}

impl Renderer {
    pub(crate) fn new(gpu: Gpu) -> Self {
        let shape = Shape::for_adapter(&gpu);
        Self::with_shape(gpu, shape)
    }

    fn with_shape(gpu: Gpu, shape: Shape) -> Self {
        Self {
            world: World::new(&gpu),
            frame: Buffer::new(&gpu, "frame", wgpu::BufferUsages::UNIFORM),
            columns: Buffer::new(
                &gpu,
                "columns",
                wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC,
            ),
            pixels: Buffer::new(
                &gpu,
                "pixels",
                wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC,
            ),
            readback: Buffer::new(&gpu, "readback", wgpu::BufferUsages::MAP_READ),
            cast: Pass::new(&pass::CAST, "cast_rays"),
            shade: Pass::new(
                if shape.has_wide_stores { &pass::WIDE_SHADE } else { &pass::SHADE },
                "shade",
            ),
            lighting: Lighting::new(&gpu),
            surfaces: Pass::new(&pass::SURFACES, "shade_surfaces"),
            fade: Pass::new(&pass::FADE, "fade"),
            fill: Pass::new(
                if shape.has_wide_stores { &pass::WIDE_FILL } else { &pass::FILL },
                "fill",
            ),
            binning: Binning::new(&gpu),
            gpu,
            shape,
        }
    }

    pub(crate) fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// The filter that this adapter can afford in a window.
    pub(crate) fn default_filter(&self) -> Filter {
        if self.gpu.is_software() { Filter::Nearest } else { Filter::Smooth }
    }

    /// Draws a tiny fading frame of each kind of scene, so that none stalls later while shaders
    /// compile.
    pub(crate) fn warm_up(&mut self, scenes: impl Iterator<Item = Scene>) -> Result<(), Error> {
        let mut seen = HashSet::new();
        for scene in scenes {
            let sprite_passes =
                (scene.sprites.is_empty(), scene.sprites.len() > binning::FEW_SPRITES as usize);
            if seen.insert((Features::of(&scene), sprite_passes)) {
                self.draw_and_wait(&Scene { fade: 0.5, ..scene }, UVec2::ONE, None)?;
            }
        }
        Ok(())
    }

    /// Draws a frame and waits for it, without reading it back.
    pub(crate) fn draw_and_wait(
        &mut self,
        scene: &Scene,
        size: UVec2,
        mut timer: Option<&mut PassTimer>,
    ) -> Result<(), Error> {
        for slab in Slab::cover(size, self.shape.slab_bytes) {
            let commands = self.record(scene, slab, timer.as_deref_mut())?;
            self.gpu.submit(commands);
        }
        self.gpu.wait()
    }

    /// Only writes every pixel, and waits: the least that any frame can cost.
    pub(crate) fn fill_and_wait(&mut self, scene: &Scene, size: UVec2) -> Result<(), Error> {
        for slab in Slab::cover(size, self.shape.slab_bytes) {
            self.frame.write(&[Frame::new(scene, slab)])?;
            self.pixels.reserve(slab.bytes())?;
            let mut recorder = Recorder::new(&self.gpu, self.shape, Features::default(), None);
            recorder.run(
                &mut self.fill,
                &[(0, &self.frame), (1, &self.pixels)],
                self.shape.strips(slab),
            );
            self.gpu.submit(recorder.finish());
        }
        self.gpu.wait()
    }

    /// Records the passes that leave one slab in `pixels`. Submit them before recording another.
    fn record(
        &mut self,
        scene: &Scene,
        slab: Slab,
        timer: Option<&mut PassTimer>,
    ) -> Result<wgpu::CommandEncoder, Error> {
        let features = Features::of(scene);
        let sizes = self.prepare(scene, features, slab)?;
        let Self { world, frame, columns, pixels, lighting, .. } = self;
        let mut recorder = Recorder::new(&self.gpu, self.shape, features, timer);

        let bindings = [&*frame, &world.tiles, &world.materials, &world.textures, columns];
        recorder.run_in_order(&mut self.cast, &bindings, UVec2::new(slab.columns(), 1));
        if features.is_lit {
            lighting.record(&mut recorder, frame, columns, world, slab);
        }
        if features.has_plain_surfaces() {
            recorder.run_in_order(
                &mut self.shade,
                &[frame, pixels, columns, &world.texels],
                self.shape.strips(slab),
            );
        } else {
            recorder.shape = self.shape.for_surfaces();
            let bindings =
                [&*frame, columns, &world.textures, &world.texels, &lighting.samples, pixels];
            recorder.run_in_order(
                &mut self.surfaces,
                &bindings,
                recorder.shape.strips(slab).with_x(slab.picture.x),
            );
            recorder.shape = self.shape;
        }
        if !scene.sprites.is_empty() || features.has_windows {
            let shared =
                binning::Inputs { frame, columns, light_samples: &lighting.samples, pixels, world };
            self.binning.record(&mut recorder, &sizes, &shared);
        }
        if scene.fade > 0.0 {
            recorder.run_in_order(&mut self.fade, &[frame, pixels], self.shape.strips(slab));
        }
        Ok(recorder.finish())
    }

    /// Uploads what has changed, and makes room for what the passes write.
    fn prepare(&mut self, scene: &Scene, features: Features, slab: Slab) -> Result<Frame, Error> {
        self.world.update(scene)?;
        let mut frame = Frame::new(scene, slab);
        self.binning.prepare(&mut frame, self.shape)?;
        self.frame.write(&[frame])?;
        if features.is_lit {
            self.lighting.prepare(&scene.lights, slab, self.shape)?;
        }
        let column_rows = FIRST_WINDOW_ROW + if features.has_windows { MAX_WINDOWS } else { 0 };
        self.columns.reserve_for::<Column>(column_rows * slab.columns())?;
        self.pixels.reserve(slab.bytes())?;
        Ok(frame)
    }
}

#[cfg(test)]
mod tests;
