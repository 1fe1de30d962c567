//! The light pass, and the room that its samples need.

use glam::UVec2;

use super::Gpu;
use super::buffer::Buffer;
use super::layout::{self, DEPTH_SAMPLES, WALL_SAMPLES};
use super::pass::{self, Resources};
use super::recorder::Recorder;
use super::shape::Shape;
use super::slab::Slab;
use crate::Error;
use crate::scene::Light;

const SAMPLES_A_COLUMN: u32 = 2 * WALL_SAMPLES + DEPTH_SAMPLES;

pub(super) struct Lighting {
    lights: Buffer,
    samples: Buffer,
    /// Invocations that share the samples of one column.
    workers: u32,
}

impl Lighting {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self {
            lights: Buffer::storage(gpu, "lights"),
            samples: Buffer::storage(gpu, "light_samples"),
            workers: 1,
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

    pub(super) fn resources(&self) -> Resources {
        vec![self.lights.resource(), self.samples.resource()]
    }

    pub(super) fn record(&self, recorder: &mut Recorder, slab: Slab) -> Result<(), Error> {
        recorder.run(pass::LIGHT, UVec2::new(slab.picture.x, self.workers))
    }
}
