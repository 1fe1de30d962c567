//! A frame: the buffers that its passes share, and the order that they run in.

use glam::UVec2;
use wgpu::BufferUsages;

use super::binning::Binning;
use super::data_texture::{DATA_TEXTURE_WIDTH, DataTexture};
use super::dispatch::DispatchConfig;
use super::features::Features;
use super::layout::{Canvas, Column, FIRST_WINDOW_ROW, Frame, MAX_WINDOWS};
use super::lighting::Lighting;
use super::overlay::Overlay;
use super::pass::{self, Recorder};
use super::rounds::Rounds;
use super::slab::Slab;
use super::world::World;
use crate::Error;
use crate::render::Gpu;
use crate::render::device::Buffer;
use crate::render::device::Resources;
use crate::scene::Scene;

pub(super) struct Passes {
    pub(super) world: World,
    frame: Buffer,
    canvas: Buffer,
    pub(super) columns: Buffer,
    /// The offscreen target.
    pub(super) pixels: Buffer,
    /// A copy of the target, for the enlarge pass to read.
    backdrop: DataTexture,
    lighting: Lighting,
    binning: Binning,
    overlay: Overlay,
    rounds: Rounds,
}

/// What has been uploaded for one slab.
pub(super) struct Plan {
    slab: Slab,
    /// The part of the world that the slab shows, which may be drawn smaller.
    pub(super) source: Slab,
    /// Whether the enlarge pass runs: for a world that is drawn smaller, and also for a fade.
    is_enlarged: bool,
    /// The flat room's uniforms. `None` for a room with terrain, whose world other passes draw.
    frame: Option<Frame>,
}

impl Passes {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let readable = BufferUsages::STORAGE | BufferUsages::COPY_SRC;
        let mut target = readable;
        target.set(BufferUsages::MAP_READ, gpu.maps_storage());
        Self {
            world: World::new(gpu),
            frame: Buffer::new(gpu, "frame", BufferUsages::UNIFORM),
            canvas: Buffer::new(gpu, "canvas", BufferUsages::UNIFORM),
            columns: Buffer::new(gpu, "columns", readable),
            pixels: Buffer::new(gpu, "pixels", target),
            backdrop: DataTexture::of_words(gpu, "backdrop"),
            lighting: Lighting::new(gpu),
            binning: Binning::new(gpu),
            overlay: Overlay::new(gpu),
            rounds: Rounds::new(gpu),
        }
    }

    pub(super) fn resources(&self) -> Resources {
        let own = [&self.frame, &self.canvas, &self.columns, &self.pixels];
        let Self { world, lighting, binning, overlay, .. } = self;
        let theirs = [
            vec![self.backdrop.resource()],
            world.resources(),
            lighting.resources(),
            binning.resources(),
            overlay.resources(),
        ];
        own.map(Buffer::resource).into_iter().chain(theirs.into_iter().flatten()).collect()
    }

    /// Uploads the uniforms and makes room for the target, which is all that the fill pass needs.
    pub(super) fn prepare_target(&mut self, frame: &Frame, slab: Slab) -> Result<(), Error> {
        self.frame.write(&[*frame])?;
        self.pixels.reserve(slab.bytes())
    }

    /// Uploads what has changed, and makes room for what the passes write. The world is drawn at
    /// `scale` times the slab's size, and the overlay at the whole of it.
    pub(super) fn prepare(
        &mut self,
        scene: &Scene,
        slab: Slab,
        scale: f32,
        dispatch: DispatchConfig,
    ) -> Result<Plan, Error> {
        let source = slab.scaled(scale);
        let mut canvas = Canvas::new(slab, source, scene.fade);
        self.pixels.reserve_early(slab.bytes())?;
        self.world.update_textures(scene)?;
        let is_flat = scene.map.terrain.is_none();
        let frame = is_flat.then(|| self.prepare_world(scene, source, dispatch)).transpose()?;
        self.overlay.prepare(&scene.overlay, &self.world.sheets, slab, dispatch, &mut canvas)?;
        let is_enlarged = source != slab || canvas.fade > 0.0;
        if is_enlarged {
            let size = UVec2::new(
                DATA_TEXTURE_WIDTH,
                slab.data_texture_rows().max(source.data_texture_rows()),
            );
            self.pixels.reserve_for::<u32>(size.element_product() as usize)?;
            self.backdrop.reserve_grid(size)?;
        }
        if is_enlarged || canvas.patch_count > 0 {
            self.canvas.write(&[canvas])?;
        }
        Ok(Plan { slab, source, is_enlarged, frame })
    }

    /// Like `prepare`, for the overlay alone.
    pub(super) fn prepare_overlay(
        &mut self,
        scene: &Scene,
        slab: Slab,
        dispatch: DispatchConfig,
    ) -> Result<Plan, Error> {
        let mut canvas = Canvas::new(slab, slab, 0.0);
        self.overlay.prepare(&scene.overlay, &self.world.sheets, slab, dispatch, &mut canvas)?;
        if canvas.patch_count > 0 {
            self.canvas.write(&[canvas])?;
        }
        Ok(Plan { slab, source: slab, is_enlarged: false, frame: None })
    }

    fn prepare_world(
        &mut self,
        scene: &Scene,
        source: Slab,
        dispatch: DispatchConfig,
    ) -> Result<Frame, Error> {
        let (features, mut frame) = (Features::of(scene), Frame::new(scene, source));
        self.world.update(scene)?;
        self.binning.prepare(&mut frame, scene.actors.len() as u32, dispatch)?;
        if features.is_lit {
            self.lighting.prepare(&mut frame, scene, source, dispatch)?;
        }
        self.prepare_target(&frame, source)?;
        let column_rows = FIRST_WINDOW_ROW + if features.has_windows { MAX_WINDOWS } else { 0 };
        self.columns.reserve_for::<Column>((column_rows * source.columns()) as usize)?;
        Ok(frame)
    }

    pub(super) fn record<'a>(&'a self, recorder: &mut Recorder<'a>, plan: &Plan) {
        let Plan { slab, source, is_enlarged, frame } = *plan;
        if let Some(frame) = frame {
            self.record_world(recorder, &frame, source);
        }
        if is_enlarged {
            let rows = source.data_texture_rows();
            recorder.between(move |commands| self.backdrop.load(commands, &self.pixels, rows));
            recorder.run(pass::ENLARGE, recorder.variant.dispatch.strips(slab));
        }
        self.overlay.record(recorder, &self.canvas, &self.rounds);
    }

    fn record_world<'a>(&'a self, recorder: &mut Recorder<'a>, frame: &Frame, source: Slab) {
        let (features, dispatch) = (recorder.variant.features, recorder.variant.dispatch);
        recorder.run(pass::CAST, UVec2::new(source.columns(), 1));
        if features.is_lit {
            self.lighting.record(recorder, source);
        }
        if features.is_smooth {
            recorder.variant.dispatch = dispatch.for_surfaces();
            recorder.run(
                pass::SURFACES,
                recorder.variant.dispatch.strips(source).with_x(source.columns()),
            );
            recorder.variant.dispatch = dispatch;
        } else {
            recorder.run(pass::SHADE, dispatch.strips(source));
        }
        if frame.sprite_count > 0 || features.has_windows {
            self.binning.record(recorder, frame, &self.frame, &self.rounds);
        }
    }
}
