//! The software renderer: drawing a picture slab by slab, with any shaders.

use std::path::PathBuf;
use std::time::Duration;

use glam::UVec2;
use image::RgbImage;

use super::dispatch::DispatchConfig;
use super::features::Features;
use super::layout::Frame;
use super::pass::{self, Overrides};
use super::passes::Passes;
use super::present::Relay;
use super::slab::Slab;
use super::terrain::TerrainPasses;
use crate::Error;
use crate::platform::clock;
use crate::render::device::{Buffer, Stopwatch};
use crate::render::shader::{Pipelines, Recorder};
use crate::render::{Backend, Gpu, PassTimer, WorkgroupConfig};
use crate::scene::Scene;

pub(in crate::render) struct SoftwareRenderer {
    pub(super) gpu: Gpu,
    pub(super) dispatch: DispatchConfig,
    pub(super) pipelines: Pipelines<Overrides>,
    /// Where the shaders come from, if they are a user's.
    pub(super) folder: Option<PathBuf>,
    pub(super) passes: Passes,
    /// The passes for terrain, which are made when the first room with terrain is drawn.
    terrain: Option<TerrainPasses>,
    pub(super) readback: Buffer,
    pub(super) relay: Option<Relay>,
    /// Times frames on hardware. A software driver has none, and is timed by the CPU's clock.
    stopwatch: Option<Stopwatch>,
}

impl SoftwareRenderer {
    /// Makes a renderer with this workgroup config, or else the usual one for the adapter.
    pub(in crate::render) fn new(gpu: &Gpu, workgroup: Option<WorkgroupConfig>) -> Self {
        let usual = DispatchConfig::for_adapter(gpu);
        Self::with_dispatch(
            gpu,
            DispatchConfig { workgroup: workgroup.unwrap_or(usual.workgroup), ..usual },
        )
    }

    pub(super) fn with_dispatch(gpu: &Gpu, dispatch: DispatchConfig) -> Self {
        Self {
            gpu: gpu.clone(),
            dispatch,
            pipelines: Pipelines::new(
                gpu,
                pass::with_stores(pass::shaders(), dispatch.has_wide_stores),
            ),
            folder: None,
            passes: Passes::new(gpu),
            terrain: None,
            readback: Buffer::new(gpu, "readback", wgpu::BufferUsages::MAP_READ),
            relay: None,
            stopwatch: (!gpu.is_software()).then(|| Stopwatch::new(gpu)).flatten(),
        }
    }

    /// Submits the passes that leave one slab in the target. Returns the time that the CPU spent on
    /// uploads and on recording commands.
    pub(super) fn draw_slab(
        &mut self,
        scene: &Scene,
        slab: Slab,
        scale: f32,
        mut timer: Option<&mut PassTimer>,
    ) -> Result<Duration, Error> {
        let started = clock::now();
        let plan = self.passes.prepare(scene, slab, scale, self.dispatch)?;
        let mut world = Vec::new();
        if scene.map.terrain.is_some() {
            let Self { gpu, terrain, passes, .. } = self;
            let (slabs, sheets) = ([plan.source, slab], &passes.world.sheets);
            let terrain = terrain.get_or_insert_with(|| TerrainPasses::new(gpu));
            world.extend(terrain.encode(
                scene,
                slabs,
                sheets,
                passes.resources(),
                timer.as_deref_mut(),
            )?);
        }
        let commands = self.guarded(|Self { dispatch, pipelines, passes, .. }| {
            let mut recorder =
                Recorder::new(Overrides { dispatch: *dispatch, features: Features::of(scene) });
            passes.record(&mut recorder, &plan);
            recorder.finish(pipelines, &passes.resources(), timer)
        })?;
        let cpu_time = clock::since(started);
        self.gpu.queue.submit(world.into_iter().chain([commands]));
        Ok(cpu_time)
    }
}

impl Backend for SoftwareRenderer {
    fn workgroup(&mut self) -> &mut WorkgroupConfig {
        &mut self.dispatch.workgroup
    }

    fn draw(
        &mut self,
        scene: &Scene,
        size: UVec2,
        scale: f32,
        mut timer: Option<&mut PassTimer>,
    ) -> Result<Duration, Error> {
        let slabs = Slab::cover(size, self.dispatch.slab_bytes);
        slabs.map(|slab| self.draw_slab(scene, slab, scale, timer.as_deref_mut())).sum()
    }

    fn fill(&mut self, scene: &Scene, size: UVec2) -> Result<(), Error> {
        let Self { gpu, dispatch, pipelines, passes, .. } = self;
        for slab in Slab::cover(size, dispatch.slab_bytes) {
            passes.prepare_target(&Frame::new(scene, slab), slab)?;
            let mut recorder =
                Recorder::new(Overrides { dispatch: *dispatch, features: Features::default() });
            recorder.run(pass::FILL, dispatch.strips(slab));
            gpu.queue.submit([recorder.finish(pipelines, &passes.resources(), None)?]);
        }
        Ok(())
    }

    fn capture(&mut self, scene: &Scene, scale: f32, image: &mut RgbImage) -> Result<(), Error> {
        self.capture_into(image, scene, scale)
    }

    fn present(
        &mut self,
        scene: &Scene,
        scale: f32,
        window: &wgpu::Texture,
    ) -> Result<Option<Duration>, Error> {
        let mut stopwatch = self.stopwatch.take();
        let shown = self.show(scene, scale, window, stopwatch.as_mut().and_then(Stopwatch::timer));
        self.stopwatch = stopwatch;
        shown.map(|()| self.stopwatch.as_mut().and_then(Stopwatch::read))
    }
}
