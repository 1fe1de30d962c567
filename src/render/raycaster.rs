//! The first half of a frame: finding what each column and each tile shows. It draws no pixel.

use bytemuck::Zeroable;
use glam::{UVec2, UVec3, Vec2, Vec3};
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use super::WorkgroupConfig;
use super::device::{Buffer, Gpu, Resources, Texture, Uploads};
use super::grid::{self, Change, Grid};
use super::layout::{self, Frame, LAYER_HEIGHT, LIST_LENGTH, MAX_SPANS, MAX_WINDOWS, TILE_SIZE};
use super::lights::{self, Lights};
use super::passes::{Overrides, Recorder, pass};
use super::pictures::Pictures;
use super::sprites::Sprites;
use crate::Error;
use crate::scene::{Filter, Scene};

/// The settings that depend on the kind of adapter.
#[derive(Clone, Copy)]
pub(super) struct Config {
    pub(super) workgroup: WorkgroupConfig,
    /// The tallest strip that the driver can be trusted with.
    pub(super) tallest_strip: fn(&Scene, Load) -> u32,
    /// The most samples that the smooth filter takes along a slanted surface.
    pub(super) anisotropy: u16,
    pub(super) shadow_pages: u32,
}

impl Config {
    pub(super) const HARDWARE: Self = Self {
        workgroup: WorkgroupConfig { workgroup_size: 64, strip_rows: 8 },
        tallest_strip: |_, _| TILE_SIZE,
        anisotropy: 16,
        shadow_pages: lights::MAX_PAGES,
    };
}

/// What can make one pixel's loops far longer than the scene's counts suggest.
#[derive(Clone, Copy, Default)]
pub(super) struct Load {
    pub(super) traces_shadows: bool,
    pub(super) most_quads_a_tile: u32,
}

/// The rows of a picture that are to be drawn.
#[derive(Clone, Copy)]
pub(super) struct Viewport {
    pub(super) picture: UVec2,
    pub(super) top: u32,
    pub(super) rows: u32,
}

impl From<UVec2> for Viewport {
    fn from(picture: UVec2) -> Self {
        Self { picture, top: 0, rows: picture.y }
    }
}

pub(super) struct Raycaster {
    pub(super) config: Config,
    pub(super) uploads: Uploads,
    pub(super) pictures: Pictures,
    pub(super) grid: Grid,
    /// It goes up whenever something that casts a shadow changes.
    pub(super) grid_revision: u64,
    pub(super) sprites: Sprites,
    pub(super) lights: Lights,

    frame: Buffer,
    pub(super) spans: Buffer,
    columns: Buffer,
    bounds: Texture,
    tiles: Buffer,
    lists: Buffer,
}

impl Raycaster {
    pub(super) fn new(gpu: &Gpu, config: Config) -> Self {
        let readable = BufferUsages::STORAGE | BufferUsages::COPY_SRC;
        let shared = TextureUsages::STORAGE_BINDING | TextureUsages::TEXTURE_BINDING;
        Self {
            config,
            uploads: Uploads::new(gpu),
            pictures: Pictures::new(gpu),
            grid: Grid::new(gpu),
            grid_revision: 0,
            sprites: Sprites::new(gpu),
            lights: Lights::new(gpu),
            frame: Buffer::new(gpu, "frame", BufferUsages::UNIFORM),
            spans: Buffer::new(gpu, "spans", readable),
            columns: Buffer::storage(gpu, "columns"),
            bounds: Texture::new(gpu, "bounds", TextureFormat::Rgba32Uint, shared),
            tiles: Buffer::storage(gpu, "tiles"),
            lists: Buffer::storage(gpu, "lists"),
        }
    }

    /// Records the raycaster's passes, in order.
    pub(super) fn record(&self, recorder: &mut Recorder, frame: &Frame) {
        let (each_column, tiles) = (UVec2::new(frame.size[0], 1), UVec2::from(frame.tile_count));
        recorder.run(pass("raycast"), each_column);
        if self.grid.has_trims() {
            recorder.run(pass("cut_storeys"), each_column);
        }
        recorder.run(pass("depth_bounds"), each_column);
        if frame.sprite_count > 0 {
            recorder.run(pass("bin_sprites"), UVec2::new(frame.sprite_count, 1));
            recorder.run_workgroups(pass("bitonic_sort"), UVec3::new(tiles.x, 1, 1));
        }
        recorder.run(pass("cull_tiles"), tiles);
        if recorder.variant.is_lit {
            recorder.run_workgroups(pass("shadow_maps"), self.lights.workgroups);
        }
    }

    /// Uploads what has changed, and makes room for what the passes write. That room is enough for
    /// a picture of the `largest` size, so that a change of render scale allocates nothing. A
    /// frame that can have `particles` gives their number.
    pub(super) fn prepare(
        &mut self,
        scene: &Scene,
        viewport: Viewport,
        largest: UVec2,
        particles: Option<u32>,
    ) -> Result<Frame, Error> {
        self.pictures.animate(scene.animation_frame, &mut self.uploads);
        let change = self.grid.update(scene, &mut self.uploads)?;
        self.lights.forget(&change);
        self.grid_revision +=
            u64::from(!matches!(change, Change::Cells(cells) if cells.is_empty()));
        let mut frame = self.describe(scene, viewport);
        let tiles = largest.max(frame.size.into()).map(|side| side.div_ceil(TILE_SIZE));
        self.sprites.update(scene, particles, tiles.x, &mut frame, &mut self.uploads)?;
        self.sprites.empty_lists(tiles.x, &mut self.uploads)?;
        self.lights.reserve()?;
        if scene.environment.ambient.is_some() {
            let (lit, pages) = (self.lit_corners(scene), self.config.shadow_pages);
            self.lights.update(scene, lit, pages, &mut frame, &mut self.uploads)?;
        }
        self.uploads.write(&self.frame, 0, &[frame]);

        let (columns, tile_count) = (largest.x as usize, tiles.element_product() as usize);
        self.spans.reserve_for::<layout::Span>(columns * (MAX_SPANS + MAX_WINDOWS) as usize)?;
        self.columns.reserve_for::<layout::Column>(columns)?;
        self.bounds.reserve(largest.with_y(tiles.y))?;
        self.tiles.reserve_for::<layout::Tile>(tile_count)?;
        let binned = (tiles.x * frame.bin_capacity) as usize;
        self.lists.reserve_for::<u32>(binned + (3 * LIST_LENGTH as usize + 1) * tile_count)?;
        Ok(frame)
    }

    /// The shaders' overrides for a scene, which must be the one that was prepared last.
    pub(super) fn overrides(&self, scene: &Scene, most_quads_a_tile: u32) -> Overrides {
        let is_lit = scene.environment.ambient.is_some();
        let traces_shadows = is_lit && self.lights.lacks_maps;
        let Config { workgroup, tallest_strip, .. } = self.config;
        let strip_rows = workgroup
            .strip_rows
            .min(tallest_strip(scene, Load { traces_shadows, most_quads_a_tile }));
        let (workgroup, has_windows) =
            (WorkgroupConfig { strip_rows, ..workgroup }, self.grid.has_windows());
        let has_liquid = scene.has_liquid();
        Overrides {
            is_lit,
            has_windows,
            has_liquid,
            traces_shadows,
            ..Overrides::all(workgroup, false)
        }
    }

    pub(super) fn resources(&self) -> Resources {
        let buffers = [&self.frame, &self.spans, &self.columns, &self.tiles, &self.lists];
        let mut resources = Vec::from(buffers.map(Buffer::resource));
        resources.extend([self.bounds.resource(), ("new_bounds", self.bounds.handle())]);
        resources.extend(self.pictures.resources());
        resources.extend(self.grid.resources());
        resources.extend(self.sprites.resources());
        resources.extend(self.lights.resources());
        resources
    }

    /// The frame's uniforms, apart from those that `Sprites` and `Lights` fill in.
    fn describe(&self, scene: &Scene, Viewport { picture, top, rows }: Viewport) -> Frame {
        let (camera, environment, size) = (scene.camera, scene.environment, picture.with_y(rows));
        let (cell, within) = camera.cell_and_offset();
        let fog = environment.fog;
        Frame {
            eye: within.extend(camera.eye_height as f32).into(),
            focal_length: camera.focal_length(picture) as f32,
            ambient: environment.ambient.unwrap_or(Vec3::ONE).into(),
            exposure: scene.exposure(),
            fog_colour: fog.map_or([0; 3], |fog| fog.colour).map(|byte| f32::from(byte) / 255.0),
            fog_density: fog.map_or(0.0, |fog| fog.distance.recip()),
            softness: f32::from(scene.filter == Filter::Smooth),
            highest: self.grid.highest(),
            forward: camera.forward.as_vec2().into(),
            centre: [size.x as f32 / 2.0, camera.horizon(picture) as f32 - top as f32],
            size: size.into(),
            tile_count: size.map(|side| side.div_ceil(TILE_SIZE)).into(),
            camera_cell: cell.into(),
            map_size: scene.map.size.into(),
            atlas_texel: self.pictures.page_size.as_vec2().recip().into(),
            pixel: camera.focal_length(picture).recip() as f32,
            sky: grid::sky_paint(scene),
            void_paint: grid::void_paint(scene),
            animation_frame: scene.animation_frame,
            // Wrapping keeps hours of play from costing precision.
            seconds: (scene.seconds % Scene::RIPPLE_PERIOD) as f32,
            ..Frame::zeroed()
        }
    }

    /// The lowest and the highest corner of the box that shadow maps have to cover.
    fn lit_corners(&self, scene: &Scene) -> [Vec3; 2] {
        let surfaces = self.grid.heights();
        let (lowest, highest) = match scene.map.terrain {
            // An actor on the highest floor reaches one tile above it.
            Some(_) => (surfaces.start, self.sprites.highest.max(surfaces.end + 1.0)),
            // A flat room's shadows are the same at every height, so one layer has them all.
            None => (0.0, LAYER_HEIGHT),
        };
        let inwards = Vec3::splat(1e-3);
        [Vec2::ZERO.extend(lowest) + inwards, scene.map.size.as_vec2().extend(highest) - inwards]
    }
}
