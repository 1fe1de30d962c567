//! The software renderer: drawing a picture slab by slab, with any shaders.

use std::time::Duration;

use glam::UVec2;
use image::RgbImage;

use super::dispatch::DispatchConfig;
use super::features::Features;
use super::layout::Frame;
use super::pass::{self, Overrides};
use super::passes::{Passes, Plan};
use super::present::Relay;
use super::slab::Slab;
use super::terrain::TerrainPasses;
use crate::Error;
use crate::platform::clock;
use crate::render::device::{Buffer, Texture};
use crate::render::shader::{Pipelines, Recorder, Shaders};
use crate::render::{Backend, Gpu, PassTimer, Request, Trial, WorkgroupConfig};
use crate::scene::Scene;

pub(in crate::render) struct SoftwareRenderer {
    pub(super) gpu: Gpu,
    pub(super) dispatch: DispatchConfig,
    pub(super) pipelines: Pipelines<Overrides>,
    pub(super) passes: Passes,
    /// The passes for terrain, which are made when the first room with terrain is drawn.
    terrain: Option<TerrainPasses>,
    pub(super) readback: Buffer,
    pub(super) relay: Option<Relay>,
    /// The whole picture, for effects.
    pub(super) gathered: Option<Texture>,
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
            passes: Passes::new(gpu),
            terrain: None,
            readback: Buffer::new(gpu, "readback", wgpu::BufferUsages::MAP_READ),
            relay: None,
            gathered: None,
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
        let commands = self.encode(scene, &plan, timer)?;
        let cpu_time = clock::since(started);
        self.gpu.queue.submit(world.into_iter().chain([commands]));
        Ok(cpu_time)
    }

    /// Like `draw_slab`, for a slab whose world is in the target already.
    pub(super) fn draw_overlay(
        &mut self,
        scene: &Scene,
        slab: Slab,
        timer: Option<&mut PassTimer>,
    ) -> Result<Duration, Error> {
        let started = clock::now();
        let plan = self.passes.prepare_overlay(scene, slab, self.dispatch)?;
        let commands = self.encode(scene, &plan, timer)?;
        let cpu_time = clock::since(started);
        self.gpu.queue.submit([commands]);
        Ok(cpu_time)
    }

    fn encode(
        &mut self,
        scene: &Scene,
        plan: &Plan,
        timer: Option<&mut PassTimer>,
    ) -> Result<wgpu::CommandBuffer, Error> {
        let Self { dispatch, pipelines, passes, .. } = self;
        let mut recorder =
            Recorder::new(Overrides { dispatch: *dispatch, features: Features::of(scene) });
        passes.record(&mut recorder, plan);
        recorder.finish(pipelines, &passes.resources(), timer)
    }
}

impl Backend for SoftwareRenderer {
    fn workgroup(&mut self) -> &mut WorkgroupConfig {
        &mut self.dispatch.workgroup
    }

    fn draw(&mut self, request: Request) -> Result<Duration, Error> {
        self.draw_slabs(request, self.dispatch.slab_bytes, |_, _| Ok(()))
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

    fn capture(&mut self, request: Request, image: &mut RgbImage) -> Result<(), Error> {
        self.capture_into(request, image)
    }

    fn present(&mut self, request: Request, window: &wgpu::Texture) -> Result<(), Error> {
        self.show(request, window)
    }

    fn set_shaders(&mut self, shaders: Shaders, trial: Trial) -> Result<(), Error> {
        let shaders = pass::with_stores(shaders, self.dispatch.has_wide_stores);
        let new = self.pipelines.recompiled(shaders, &self.passes.resources())?;
        let old = std::mem::replace(&mut self.pipelines, new);
        trial(self).inspect_err(|_| self.pipelines = old)
    }

    fn would_run_the_same(&self, shaders: Shaders) -> bool {
        self.pipelines
            .would_run_the_same(&pass::with_stores(shaders, self.dispatch.has_wide_stores))
    }
}
