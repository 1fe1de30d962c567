//! Draws a [`Scene`] with compute shaders. `docs/architecture.md` describes the passes.

mod adapter;
mod binning;
mod buffer;
mod capture;
mod gpu;
mod layout;
mod pass;
mod present;
mod shape;
mod slab;
mod texels;
mod timer;
mod world;

use glam::UVec2;

use crate::Error;
use crate::scene::Scene;
pub(crate) use adapter::{AdapterSummary, list_adapters};
use binning::Binning;
use buffer::Buffer;
pub(crate) use gpu::Gpu;
use layout::{Column, Frame};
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
    shade: Pass,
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
            columns: Buffer::storage(&gpu, "columns"),
            pixels: Buffer::new(
                &gpu,
                "pixels",
                wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC,
            ),
            readback: Buffer::new(&gpu, "readback", wgpu::BufferUsages::MAP_READ),
            cast: Pass::new(&pass::CAST, "cast_rays"),
            shade: Pass::new(&pass::SHADE, "shade"),
            fill: Pass::new(&pass::FILL, "fill"),
            binning: Binning::new(&gpu),
            gpu,
            shape,
        }
    }

    pub(crate) fn gpu(&self) -> &Gpu {
        &self.gpu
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
            let mut recorder = Recorder::new(&self.gpu, self.shape, None);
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
        self.world.update(scene)?;
        let mut frame = Frame::new(scene, slab);
        self.binning.prepare(&mut frame, self.shape)?;
        self.frame.write(&[frame])?;
        self.columns.reserve_for::<Column>(slab.columns())?;
        self.pixels.reserve(slab.bytes())?;

        let Self { world, columns, pixels, .. } = self;
        let mut recorder = Recorder::new(&self.gpu, self.shape, timer);
        recorder.run(
            &mut self.cast,
            &[
                (0, &self.frame),
                (1, &world.tiles),
                (2, &world.materials),
                (3, &world.textures),
                (4, columns),
            ],
            UVec2::new(slab.columns(), 1),
        );
        recorder.run(
            &mut self.shade,
            &[(0, &self.frame), (1, columns), (2, &world.texels), (3, pixels)],
            self.shape.strips(slab),
        );
        if !scene.sprites.is_empty() {
            let shared = binning::Inputs { frame: &self.frame, columns, pixels, world };
            self.binning.record(&mut recorder, &frame, &shared);
        }
        Ok(recorder.finish())
    }
}

#[cfg(test)]
mod tests;
