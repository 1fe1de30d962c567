//! The GPU renderer: the raycaster's passes, and then those that draw pixels. `docs/frame.md`
//! follows one frame through them.

use std::time::Duration;

use glam::UVec2;
use image::RgbImage;

use super::atlas::Atlas;
use super::canvas::{Canvas, picture_texture};
use super::device::{Gpu, PassTimer, Resources, Stopwatch, Texture};
use super::layout::Frame;
use super::overlay::Overlay;
use super::passes::{self, Overrides, Recorder, pass};
use super::raycaster::{Config, Raycaster, Viewport};
use super::reflections::Reflections;
use super::shader::Pipelines;
use super::{Backend, WorkgroupConfig, scaled};
use crate::Error;
use crate::platform::clock;
use crate::scene::Scene;

pub(super) struct GpuRenderer {
    gpu: Gpu,
    pipelines: Pipelines<Overrides>,
    pub(super) raycaster: Raycaster,
    atlas: Atlas,
    reflections: Reflections,
    overlay: Overlay,
    /// Where the world is drawn when it is smaller than the picture.
    small_world: Texture,
    canvas: Canvas,
    stopwatch: Option<Stopwatch>,
}

impl GpuRenderer {
    pub(super) fn new(gpu: &Gpu, config: Config) -> Self {
        Self {
            gpu: gpu.clone(),
            pipelines: Pipelines::new(gpu, passes::shaders()),
            raycaster: Raycaster::new(gpu, config),
            atlas: Atlas::new(gpu, config.anisotropy),
            reflections: Reflections::new(gpu),
            overlay: Overlay::new(gpu),
            small_world: picture_texture(gpu, "world"),
            canvas: Canvas::new(gpu),
            stopwatch: Stopwatch::new(gpu),
        }
    }

    /// Records a frame's passes, in order.
    fn record(&self, recorder: &mut Recorder, frame: &Frame) {
        let (world, picture) = (UVec2::from(frame.size), self.canvas.texture.size());
        let strip_rows = recorder.variant.workgroup.strip_rows;
        let strips = |size: UVec2| size.with_y(size.y.div_ceil(strip_rows));

        self.raycaster.record(recorder, frame);
        recorder.run(pass("shade_spans"), strips(world));
        if recorder.variant.has_liquid {
            recorder.run(pass("shade_reflections"), strips(world));
            recorder.run(pass("shade_liquid"), strips(world));
        }
        for first_column in (0..2).filter(|_| frame.softness > 0.0) {
            recorder.variant.first_column = first_column;
            let tall_strips = frame.tile_count[1].div_ceil(strip_rows / 2 + 1);
            recorder.run(pass("antialias_edges"), UVec2::new(world.x.div_ceil(2), tall_strips));
        }
        if frame.sprite_count > 0 || recorder.variant.has_windows {
            recorder.run_indirect(pass("blend_sprites"), &self.raycaster.sprites.workgroups);
        }
        if world != picture {
            recorder.run(pass("upscale"), strips(picture));
        }
        if self.overlay.extent.y > 0 {
            recorder.run(pass("overlay"), strips(self.overlay.extent));
        }
    }

    /// The commands that leave a frame on the canvas. They must be submitted.
    fn encode(
        &mut self,
        scene: &Scene,
        picture: UVec2,
        scale: f32,
        timer: Option<&mut PassTimer>,
    ) -> Result<impl Iterator<Item = wgpu::CommandBuffer> + use<>, Error> {
        let Self { raycaster, atlas, overlay, .. } = self;
        let world = scaled(picture, scale);
        atlas.update(scene, &mut raycaster.pictures)?;
        let viewport = Viewport { picture: world, top: 0, rows: world.y };
        let frame = raycaster.prepare(scene, viewport, picture)?;
        overlay.update(&scene.overlay, &raycaster.pictures, picture, &mut raycaster.uploads)?;
        self.canvas.texture.resize(picture)?;
        if scene.has_liquid() {
            self.reflections.reserve(picture)?;
        }
        if world != picture {
            self.small_world.resize(picture)?;
        }

        let mut recorder = Recorder::new(self.raycaster.overrides(scene, self.overlay.most_a_tile));
        self.record(&mut recorder, &frame);
        let resources = self.resources(world != picture);
        let passes = recorder.finish(&mut self.pipelines, &resources, timer)?;
        Ok(self.raycaster.uploads.finish().into_iter().chain([passes]))
    }

    fn resources(&self, is_upscaled: bool) -> Resources {
        let world = if is_upscaled { &self.small_world } else { &self.canvas.texture };
        let mut resources = vec![("world", world.handle()), self.canvas.texture.resource()];
        resources.extend(self.raycaster.resources());
        resources.extend(self.atlas.resources());
        resources.extend(self.reflections.resources());
        resources.extend(self.overlay.resources());
        resources
    }
}

impl Backend for GpuRenderer {
    fn workgroup(&mut self) -> &mut WorkgroupConfig {
        &mut self.raycaster.config.workgroup
    }

    fn draw(
        &mut self,
        scene: &Scene,
        size: UVec2,
        scale: f32,
        timer: Option<&mut PassTimer>,
    ) -> Result<Duration, Error> {
        let started = clock::now();
        let commands = self.encode(scene, size, scale, timer)?;
        let cpu_time = clock::since(started);
        self.gpu.queue.submit(commands);
        Ok(cpu_time)
    }

    fn fill(&mut self, scene: &Scene, size: UVec2) -> Result<(), Error> {
        self.canvas.texture.resize(size)?;
        let mut recorder = Recorder::new(self.raycaster.overrides(scene, 0));
        recorder
            .run(pass("fill"), size.with_y(size.y.div_ceil(recorder.variant.workgroup.strip_rows)));
        let resources = vec![self.canvas.texture.resource()];
        self.gpu.queue.submit([recorder.finish(&mut self.pipelines, &resources, None)?]);
        Ok(())
    }

    fn capture(&mut self, scene: &Scene, scale: f32, image: &mut RgbImage) -> Result<(), Error> {
        self.draw(scene, image.dimensions().into(), scale, None)?;
        self.canvas.read_into(image)
    }

    fn present(
        &mut self,
        scene: &Scene,
        scale: f32,
        window: &wgpu::Texture,
    ) -> Result<Option<Duration>, Error> {
        let (size, mut stopwatch) =
            (UVec2::new(window.width(), window.height()), self.stopwatch.take());
        let commands =
            self.encode(scene, size, scale, stopwatch.as_mut().and_then(Stopwatch::timer));
        self.stopwatch = stopwatch;
        self.gpu.queue.submit(commands?.chain([self.canvas.present(window)]));
        Ok(self.stopwatch.as_mut().and_then(Stopwatch::read))
    }
}
