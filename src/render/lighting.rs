//! The light pass, and the room that its samples need.

use glam::UVec2;

use super::Gpu;
use super::buffer::Buffer;
use super::layout::{self, DEPTH_SAMPLES, WALL_SAMPLES};
use super::pass::{self, Pass, Recorder};
use super::shape::Shape;
use super::slab::Slab;
use super::world::World;
use crate::Error;
use crate::scene::Light;

const SAMPLES_A_COLUMN: u32 = 2 * WALL_SAMPLES + DEPTH_SAMPLES;

pub(super) struct Lighting {
    lights: Buffer,
    pub(super) samples: Buffer,
    /// Invocations that share the samples of one column.
    workers: u32,
    pass: Pass,
}

impl Lighting {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self {
            lights: Buffer::storage(gpu, "lights"),
            samples: Buffer::storage(gpu, "light samples"),
            workers: 1,
            pass: Pass::new(&pass::LIGHT, "sample_light"),
        }
    }

    pub(super) fn prepare(
        &mut self,
        lights: &[Light],
        slab: Slab,
        shape: Shape,
    ) -> Result<(), Error> {
        // A shadow visits up to three cells, in two loops, for each tile on the way to its light.
        let iterations_a_sample: u32 =
            lights.iter().map(|light| 5 * (light.radius as u32 + 3)).sum::<u32>() + 8;
        let samples_a_worker =
            shape.loop_budget.map_or(1, |budget| (budget / iterations_a_sample).max(1));
        self.workers = SAMPLES_A_COLUMN.div_ceil(samples_a_worker);
        self.lights.write(&lights.iter().map(layout::Light::new).collect::<Vec<_>>())?;
        self.samples.reserve_for::<[u32; 3]>(SAMPLES_A_COLUMN * slab.columns())
    }

    pub(super) fn record(
        &mut self,
        recorder: &mut Recorder,
        frame: &Buffer,
        columns: &Buffer,
        world: &World,
        slab: Slab,
    ) {
        let bindings =
            [frame, &world.tiles, &world.materials, columns, &self.lights, &self.samples];
        recorder.run_in_order(&mut self.pass, &bindings, UVec2::new(slab.picture.x, self.workers));
    }
}
