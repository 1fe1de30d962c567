//! The GPU renderer: the raycaster's passes, and then those that draw pixels. `docs/frame.md`
//! follows one frame through them.

use std::time::Duration;

use glam::UVec2;
use image::RgbImage;

use super::atlas::Atlas;
use super::canvas::{Canvas, picture_texture};
use super::device::{Gpu, PassTimer, Resources, Texture};
use super::effects::ByteOrder;
use super::geometry::GeometryTargets;
use super::hdr::Hdr;
use super::layout::Frame;
use super::overlay::Overlay;
use super::passes::{self, Overrides, Recorder, pass};
use super::raycaster::{Config, Raycaster};
use super::reflections::Reflections;
use super::shader::{Pipelines, Shaders};
use super::{Backend, Request, Trial, WorkgroupConfig, scaled};
use crate::Error;
use crate::platform::clock;
use crate::scene::{Environment, Filter, Scene};

pub(super) struct GpuRenderer {
    gpu: Gpu,
    pipelines: Pipelines<Overrides>,
    pub(super) raycaster: Raycaster,
    atlas: Atlas,
    hdr: Hdr,
    reflections: Reflections,
    overlay: Overlay,
    /// Where the world is drawn when it is smaller than the picture.
    small_world: Texture,
    canvas: Canvas,
    geometry: GeometryTargets,
}

impl GpuRenderer {
    pub(super) fn new(gpu: &Gpu, config: Config) -> Self {
        Self {
            gpu: gpu.clone(),
            pipelines: Pipelines::new(gpu, passes::shaders()),
            raycaster: Raycaster::new(gpu, config),
            atlas: Atlas::new(gpu, config.anisotropy),
            hdr: Hdr::new(gpu),
            reflections: Reflections::new(gpu),
            overlay: Overlay::new(gpu),
            small_world: picture_texture(gpu, "world"),
            canvas: Canvas::new(gpu),
            geometry: GeometryTargets::new(gpu),
        }
    }

    /// Records the passes that draw the world, in order.
    fn record_world(&self, recorder: &mut Recorder, frame: &Frame) {
        let (world, picture) = (UVec2::from(frame.size), self.canvas.texture.size());
        let workgroup = recorder.variant.workgroup;
        let strips = |size: UVec2| workgroup.strips(size);
        let hdr = Some(&self.hdr).filter(|_| recorder.variant.is_hdr);

        hdr.inspect(|hdr| hdr.record_first(recorder, frame));
        self.raycaster.record(recorder, frame);
        hdr.inspect(|hdr| hdr.record_light(recorder, world));
        recorder.run(pass("shade_spans"), strips(world));
        if recorder.variant.has_liquid {
            recorder.run(pass("shade_reflections"), strips(world));
            recorder.run(pass("shade_liquid"), strips(world));
        }
        if recorder.variant.has_mist {
            recorder.run(pass("draw_mist"), strips(world));
        }
        for first_column in (0..2).filter(|_| frame.softness > 0.0) {
            recorder.variant.first_column = first_column;
            let tall_strips = frame.tile_count[1].div_ceil(workgroup.strip_rows / 2 + 1);
            recorder.run(pass("antialias_edges"), UVec2::new(world.x.div_ceil(2), tall_strips));
        }
        if frame.sprite_count > 0 || recorder.variant.has_windows {
            recorder.run_indirect(pass("blend_sprites"), &self.raycaster.sprites.workgroups);
        }
        hdr.inspect(|hdr| hdr.record_tone_mapping(recorder, world));
        if world != picture {
            recorder.run(pass("upscale"), strips(picture));
        }
    }

    /// The commands that leave a frame on the canvas. They must be submitted.
    fn encode(&mut self, request: Request) -> Result<Vec<wgpu::CommandBuffer>, Error> {
        let Request { scene, size: picture, scale, quality, effects, mut timer } = request;
        let Self { raycaster, atlas, hdr, overlay, .. } = self;
        let (world, is_hdr) = (scaled(picture, scale), Hdr::is_wanted(scene, quality));
        atlas.update(scene, is_hdr, &mut raycaster.pictures)?;
        let frame = match is_hdr {
            true => hdr.prepare(raycaster, scene, quality, [world, picture])?,
            false => raycaster.prepare(scene, world.into(), picture, None)?,
        };
        overlay.update(&scene.overlay, &raycaster.pictures, picture, &mut raycaster.uploads)?;
        self.canvas.texture.resize(picture)?;
        if scene.has_liquid() {
            self.reflections.reserve(picture)?;
        }
        if world != picture {
            self.small_world.resize(picture)?;
        }

        let plain = self.raycaster.overrides(scene, self.overlay.most_a_tile);
        let overrides = if is_hdr { Hdr::overrides(plain, scene, quality) } else { plain };
        let (mut recorder, mut commands) = (Recorder::new(overrides), Vec::new());
        let resources = self.resources(world != picture);
        self.record_world(&mut recorder, &frame);
        if let Some(effects) = effects {
            let world = std::mem::replace(&mut recorder, Recorder::new(overrides));
            commands.push(world.finish(&mut self.pipelines, &resources, timer.as_deref_mut())?);
            let (canvas, order) = (&self.canvas.texture, ByteOrder::RedFirst);
            commands.extend(effects.encode(canvas, order, scene.seconds, timer.as_deref_mut())?);
        }
        if self.overlay.extent.y > 0 {
            recorder.run(pass("overlay"), overrides.workgroup.strips(self.overlay.extent));
        }
        commands.push(recorder.finish(&mut self.pipelines, &resources, timer)?);
        Ok(self.raycaster.uploads.finish().into_iter().chain(commands).collect())
    }

    /// Submits the passes that find each pixel's depth and label, and returns where those will be.
    pub(super) fn draw_geometry(
        &mut self,
        scene: &Scene,
        size: UVec2,
        timer: Option<&mut PassTimer>,
    ) -> Result<&mut GeometryTargets, Error> {
        // Any atlas can give exact texels, so the one for the scene's own filter serves.
        self.atlas.update(scene, false, &mut self.raycaster.pictures)?;
        let environment = Environment { ambient: None, ..scene.environment };
        let bare = Scene { filter: Filter::Nearest, environment, ..scene.clone() };
        let frame = self.raycaster.prepare(&bare, size.into(), size, None)?;
        self.geometry.resize(size)?;

        let mut recorder = Recorder::new(self.raycaster.overrides(&bare, 0));
        recorder.label = Some("geometry");
        self.raycaster.record(&mut recorder, &frame);
        recorder.run(pass("geometry"), recorder.variant.workgroup.strips(size));
        let resources = self.resources(false);
        let passes = recorder.finish(&mut self.pipelines, &resources, timer)?;
        self.gpu.queue.submit(self.raycaster.uploads.finish().into_iter().chain([passes]));
        Ok(&mut self.geometry)
    }

    fn resources(&self, is_upscaled: bool) -> Resources {
        let world = if is_upscaled { &self.small_world } else { &self.canvas.texture };
        let mut resources = vec![("world", world.handle()), self.canvas.texture.resource()];
        resources.extend(self.raycaster.resources());
        resources.extend(self.atlas.resources());
        resources.extend(self.hdr.resources());
        resources.extend(self.reflections.resources());
        resources.extend(self.overlay.resources());
        resources.extend(self.geometry.resources());
        resources
    }
}

impl Backend for GpuRenderer {
    fn workgroup(&mut self) -> &mut WorkgroupConfig {
        &mut self.raycaster.config.workgroup
    }

    fn draw(&mut self, request: Request) -> Result<Duration, Error> {
        let started = clock::now();
        let commands = self.encode(request)?;
        let cpu_time = clock::since(started);
        self.gpu.queue.submit(commands);
        Ok(cpu_time)
    }

    fn fill(&mut self, scene: &Scene, size: UVec2) -> Result<(), Error> {
        self.canvas.texture.resize(size)?;
        let mut recorder = Recorder::new(self.raycaster.overrides(scene, 0));
        recorder.run(pass("fill"), recorder.variant.workgroup.strips(size));
        let resources = vec![self.canvas.texture.resource()];
        self.gpu.queue.submit([recorder.finish(&mut self.pipelines, &resources, None)?]);
        Ok(())
    }

    fn capture(&mut self, request: Request, image: &mut RgbImage) -> Result<(), Error> {
        self.draw(request)?;
        self.canvas.read_into(image)
    }

    fn present(&mut self, request: Request, window: &wgpu::Texture) -> Result<(), Error> {
        let commands = self.encode(request)?;
        self.gpu.queue.submit(commands.into_iter().chain([self.canvas.present(window)]));
        Ok(())
    }

    fn set_shaders(&mut self, shaders: Shaders, trial: Trial) -> Result<(), Error> {
        let resources = self.resources(true);
        let mut new = self.pipelines.recompiled(shaders, &resources)?;
        // A pass that no frame has needed yet must not be left to fail in the middle of play.
        let names = Vec::from_iter(resources.iter().map(|&(name, _)| name).chain(Atlas::NAMES));
        let busiest = Overrides::all(self.raycaster.config.workgroup, true);
        new.check_edited(passes::all(), &passes::shaders(), busiest, &names)?;
        let old = std::mem::replace(&mut self.pipelines, new);
        self.hdr.forget();
        trial(self).inspect_err(|_| {
            self.pipelines = old;
            self.hdr.forget();
        })
    }

    fn would_run_the_same(&self, shaders: Shaders) -> bool {
        self.pipelines.would_run_the_same(&shaders)
    }
}
