//! The light passes, and the room that their samples need.

use glam::{UVec2, Vec2};

use super::data_texture::DataTexture;
use super::dispatch::DispatchConfig;
use super::layout::{self, DEPTH_SAMPLES, Frame, LIGHT_COLUMNS, WALL_SAMPLES};
use super::pass::{self, Recorder};
use super::slab::Slab;
use crate::Error;
use crate::render::Gpu;
use crate::render::device::Resources;
use crate::scene::Scene;

pub(super) struct Lighting {
    lights: DataTexture,
    uploaded: Vec<layout::Light>,
    on_walls: DataTexture,
    at_depths: DataTexture,
    /// The number of invocations that share the depths of one column.
    workers: u32,
}

impl Lighting {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self {
            lights: DataTexture::of_fours(gpu, "lights"),
            uploaded: Vec::new(),
            on_walls: DataTexture::of_words(gpu, "wall_light"),
            at_depths: DataTexture::of_words(gpu, "depth_light"),
            workers: 1,
        }
    }

    /// Uploads the lights that reach into view, and fills in their field of `frame`.
    pub(super) fn prepare(
        &mut self,
        frame: &mut Frame,
        scene: &Scene,
        slab: Slab,
        dispatch: DispatchConfig,
    ) -> Result<(), Error> {
        // The padding of the last panel is lit too.
        let widest_slope = (slab.columns() as f32 - frame.centre[0] + 1.0) / frame.focal_length;
        let outward = Vec2::new(-widest_slope, 1.0).normalize();
        let lights = scene.lights.iter().filter(|light| {
            let away = light.position.as_dvec2() - scene.camera.position;
            let (ahead, aside) =
                (away.dot(scene.camera.forward), away.perp_dot(scene.camera.forward));
            Vec2::new(ahead as f32, aside.abs() as f32).dot(outward) < light.radius + 0.1
        });
        let lights = Vec::from_iter(lights.map(layout::Light::new));
        frame.light_count = lights.len() as u32;

        // A shadow visits up to three cells, in two loops, for each tile on the way to its light.
        let iterations_a_sample: u32 =
            lights.iter().map(|light| 7 * (light.radius as u32 + 3)).sum::<u32>() + 8;
        let samples_a_worker =
            dispatch.loop_budget.map_or(1, |budget| (budget / iterations_a_sample).max(1));
        // A software adapter gives each thread a run of workgroups, which rows of them even out.
        self.workers = DEPTH_SAMPLES.div_ceil(samples_a_worker).next_multiple_of(2);
        if lights != self.uploaded {
            self.lights.write(&lights)?;
            self.uploaded = lights;
        }
        self.on_walls.reserve_grid(UVec2::new(slab.columns(), 2 * WALL_SAMPLES))?;
        self.at_depths
            .reserve_grid(UVec2::new(slab.columns() / LIGHT_COLUMNS + 1, 3 * DEPTH_SAMPLES))
    }

    pub(super) fn resources(&self) -> Resources {
        [&self.lights, &self.on_walls, &self.at_depths].map(DataTexture::resource).into()
    }

    pub(super) fn record(&self, recorder: &mut Recorder, slab: Slab) {
        let walls_a_column = 1 + u32::from(recorder.variant.features.is_smooth);
        recorder.run(pass::LIGHT_WALLS, UVec2::new(slab.columns(), walls_a_column));
        let sampled = slab.picture.x.div_ceil(LIGHT_COLUMNS) + 1;
        recorder.run(pass::LIGHT_DEPTHS, UVec2::new(sampled, self.workers));
    }
}
