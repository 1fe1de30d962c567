//! Draws a [`Scene`] with compute shaders. `docs/architecture.md` describes the passes.

mod adapter;
mod binning;
mod buffer;
mod capture;
mod features;
mod gpu;
mod layout;
mod lighting;
mod overlay;
mod pass;
mod present;
mod shape;
mod slab;
mod texels;
mod timer;
mod world;

use std::collections::HashSet;

use glam::{UVec2, Vec2};

use crate::Error;
use crate::scene::{Actor, Fill, Filter, Quad, Scene, Sprite};
pub(crate) use adapter::{AdapterSummary, list_adapters};
use binning::Binning;
use buffer::Buffer;
use features::Features;
pub(crate) use gpu::Gpu;
use layout::{Canvas, Column, FIRST_WINDOW_ROW, Frame, MAX_WINDOWS};
use lighting::Lighting;
use overlay::Overlay;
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
    /// The world, when it is drawn smaller than the target.
    small_pixels: Buffer,
    canvas: Buffer,
    readback: Buffer,
    cast: Pass,
    lighting: Lighting,
    shade: Pass,
    surfaces: Pass,
    fade: Pass,
    fill: Pass,
    binning: Binning,
    enlarge: Pass,
    overlay: Overlay,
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
            small_pixels: Buffer::storage(&gpu, "small pixels"),
            canvas: Buffer::new(&gpu, "canvas", wgpu::BufferUsages::UNIFORM),
            enlarge: Pass::new(
                if shape.has_wide_stores { &pass::WIDE_ENLARGE } else { &pass::ENLARGE },
                "enlarge",
            ),
            overlay: Overlay::new(&gpu),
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

    /// Draws tiny frames of each kind of scene with everything that play can add, so that none
    /// stalls later while shaders compile.
    pub(crate) fn warm_up(&mut self, scenes: impl Iterator<Item = Scene>) -> Result<(), Error> {
        let sprite = Sprite { position: Vec2::ZERO, texture: 0, yaw: 0.0 };
        let actor = Actor { sprite, frame: 0, size: 1.0, lift: 0.0, tint: Actor::UNTINTED };
        let quad = Quad { low: Vec2::ZERO, high: Vec2::ONE, colour: [255; 4], fill: Fill::Solid };
        let slab = Slab { picture: UVec2::splat(2), top: 0, rows: 2 };
        let mut seen = HashSet::new();
        for scene in scenes.filter(|scene| seen.insert(Features::of(scene))) {
            for count in [1, binning::FEW_SPRITES as usize + 1] {
                let (actors, overlay) = (vec![actor; count], vec![quad]);
                let busy =
                    Scene { fade: 0.5, sprites: [].into(), actors, overlay, ..scene.clone() };
                let commands = self.record(&busy, slab, 0.5, None)?;
                self.gpu.submit(commands);
            }
        }
        self.gpu.wait()
    }

    /// Draws a frame and waits for it, without reading it back.
    pub(crate) fn draw_and_wait(
        &mut self,
        scene: &Scene,
        size: UVec2,
        mut timer: Option<&mut PassTimer>,
    ) -> Result<(), Error> {
        for slab in Slab::cover(size, self.shape.slab_bytes) {
            let commands = self.record(scene, slab, 1.0, timer.as_deref_mut())?;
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
    /// The world is drawn at `scale` times the slab's size, and the overlay at the whole of it.
    fn record(
        &mut self,
        scene: &Scene,
        slab: Slab,
        scale: f32,
        timer: Option<&mut PassTimer>,
    ) -> Result<wgpu::CommandEncoder, Error> {
        let (features, source) = (Features::of(scene), slab.scaled(scale));
        let is_enlarged = source != slab;
        let sizes = self.prepare(scene, features, source)?;
        let mut canvas = Canvas::new(slab, source);
        self.pixels.reserve(slab.bytes())?;
        if is_enlarged {
            self.small_pixels.reserve(source.bytes())?;
        }
        if !scene.overlay.is_empty() {
            self.overlay.prepare(scene, slab, self.shape, &mut canvas)?;
        }
        if is_enlarged || canvas.patch_count > 0 {
            self.canvas.write(&[canvas])?;
        }

        let gpu = self.gpu.clone();
        let mut recorder = Recorder::new(&gpu, self.shape, features, timer);
        self.record_world(&mut recorder, &sizes, source, is_enlarged);
        if is_enlarged {
            let bindings = [&self.canvas, &self.pixels, &self.small_pixels];
            recorder.run_in_order(&mut self.enlarge, &bindings, self.shape.strips(slab));
        }
        if canvas.patch_count > 0 {
            self.overlay.record(&mut recorder, &canvas, &self.canvas, &self.world, &self.pixels);
        }
        Ok(recorder.finish())
    }

    fn record_world(&mut self, recorder: &mut Recorder, sizes: &Frame, slab: Slab, is_small: bool) {
        let Self { world, frame, columns, lighting, .. } = self;
        let pixels = if is_small { &self.small_pixels } else { &self.pixels };
        let features = recorder.features;

        let bindings = [&*frame, &world.tiles, &world.materials, &world.textures, columns];
        recorder.run_in_order(&mut self.cast, &bindings, UVec2::new(slab.columns(), 1));
        if features.is_lit {
            lighting.record(recorder, frame, columns, world, slab);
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
        if sizes.sprite_count > 0 || features.has_windows {
            let shared =
                binning::Inputs { frame, columns, light_samples: &lighting.samples, pixels, world };
            self.binning.record(recorder, sizes, &shared);
        }
        if sizes.fade > 0.0 {
            recorder.run_in_order(&mut self.fade, &[frame, pixels], self.shape.strips(slab));
        }
    }

    /// Uploads what has changed, and makes room for what the passes write.
    fn prepare(&mut self, scene: &Scene, features: Features, slab: Slab) -> Result<Frame, Error> {
        self.world.update(scene)?;
        let mut frame = Frame::new(scene, slab);
        self.binning.prepare(&mut frame, scene.actors.len() as u32, self.shape)?;
        self.frame.write(&[frame])?;
        if features.is_lit {
            self.lighting.prepare(&scene.lights, slab, self.shape)?;
        }
        let column_rows = FIRST_WINDOW_ROW + if features.has_windows { MAX_WINDOWS } else { 0 };
        self.columns.reserve_for::<Column>(column_rows * slab.columns())?;
        Ok(frame)
    }
}

#[cfg(test)]
mod tests;
