//! The software renderer's passes for rooms with terrain. The GPU renderer's raycaster finds what
//! each column shows, and passes made for a software driver draw it with exact texels.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{UVec2, Vec2};

use super::liquid::Liquid;
use super::slab::Slab;
use super::world::SpriteSheet;
use crate::Error;
use crate::render::device::Resources;
use crate::render::layout::{self, MAX_WINDOWS, Picture, TILE_SIZE};
use crate::render::passes::{self, Overrides, Recorder, pass};
use crate::render::pictures::StoredTexture;
use crate::render::raycaster::{Config, Load, Raycaster, Viewport};
use crate::render::shader::{Pipelines, embed};
use crate::render::{Gpu, PassTimer, WorkgroupConfig};
use crate::scene::{Scene, Texture};

const FILES: &[(&str, &str)] = embed! {
    "software/terrain": "shade_terrain" "list_liquid" "terrain_reflections" "terrain_liquid"
    "terrain_sprites" "include/table" "include/liquid_tiles"
};

/// The strips that one invocation draws. It must match the constant in `shade_terrain.wgsl`.
const STRIPS_PER_INVOCATION: u32 = 9;

/// The raycaster's config on a software driver: few, long invocations, since each costs much to
/// start. Mesa's anisotropic filter would triple a frame's time, and blurs magnified texels.
pub(in crate::render) const RAYCASTER: Config = Config {
    workgroup: WorkgroupConfig { workgroup_size: 32, strip_rows: TILE_SIZE },
    tallest_strip,
    anisotropy: 1,
    ..Config::HARDWARE
};

pub(super) struct TerrainPasses {
    pipelines: Pipelines<Overrides>,
    raycaster: Raycaster,
    liquid: Liquid,
    /// The textures whose places in `texels` the raycaster has been told.
    listed: Option<Arc<[Arc<Texture>]>>,
}

impl TerrainPasses {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let pipelines = Pipelines::new(gpu, passes::shaders().with(FILES));
        Self {
            pipelines,
            raycaster: Raycaster::new(gpu, RAYCASTER),
            liquid: Liquid::new(gpu),
            listed: None,
        }
    }

    /// The commands that draw the `source` slab of the world into the target, which is the size of
    /// `slab`. They must be submitted. `shared` has the target and the data texture `texels`.
    pub(super) fn encode(
        &mut self,
        scene: &Scene,
        [source, slab]: [Slab; 2],
        sheets: &[SpriteSheet],
        shared: Resources,
        timer: Option<&mut PassTimer>,
    ) -> Result<impl Iterator<Item = wgpu::CommandBuffer> + use<>, Error> {
        if self.listed.take().is_none_or(|listed| !Arc::ptr_eq(&listed, &scene.textures)) {
            let (stored, numbers) = list(sheets);
            self.raycaster.pictures.replace(&stored, &numbers)?;
        }
        self.listed = Some(scene.textures.clone());
        let viewport = Viewport { picture: source.picture, top: source.top, rows: source.rows };
        let largest = slab.picture.with_y(slab.rows);
        let frame = self.raycaster.prepare(scene, viewport, largest, None)?;

        let mut recorder = Recorder::new(self.raycaster.overrides(scene, 0));
        let rows = STRIPS_PER_INVOCATION * recorder.variant.workgroup.strip_rows;
        self.raycaster.record(&mut recorder, &frame);
        recorder
            .run(pass("shade_terrain"), UVec2::new(source.picture.x, source.rows.div_ceil(rows)));
        if recorder.variant.has_liquid {
            self.liquid.prepare(
                largest,
                recorder.variant.workgroup,
                &mut self.raycaster.uploads,
            )?;
            self.liquid.record(&mut recorder, &frame);
        }
        if frame.sprite_count > 0 || recorder.variant.has_windows {
            recorder.run_indirect(pass("terrain_sprites"), &self.raycaster.sprites.workgroups);
        }
        let resources = [self.raycaster.resources(), self.liquid.resources(), shared].concat();
        let passes = recorder.finish(&mut self.pipelines, &resources, timer)?;
        Ok(self.raycaster.uploads.finish().into_iter().chain([passes]))
    }
}

/// Describes the data texture `texels` as if it were an atlas with each sprite sheet on a page of
/// its own, one picture below another. A page's number is the index of its first texel.
fn list(sheets: &[SpriteSheet]) -> (Vec<StoredTexture>, Vec<usize>) {
    let describe = |SpriteSheet { stored, opaque, glow }: &SpriteSheet| {
        let (size, page) = (stored.size().into(), stored.first_texel);
        let picture = |(number, &[low, high]): (usize, &[Vec2; 2])| {
            let (low, high) = ((low * 255.0).floor(), (high * 255.0).ceil());
            layout::SheetPicture {
                picture: Picture { origin: [0.0, number as f32], size, bounds: 0, page },
                outline: u32::from_le_bytes([low.x, low.y, high.x, high.y].map(|at| at as u8)),
                padding: 0,
            }
        };
        let pictures = opaque.iter().enumerate().map(picture).collect();
        StoredTexture { frames: stored.frames, pictures, average: [0, 0, 0, *glow] }
    };
    let (mut distinct, mut places) = (Vec::new(), HashMap::new());
    let numbers = Vec::from_iter(sheets.iter().map(|sheet| {
        *places.entry(sheet.stored.first_texel).or_insert_with(|| {
            distinct.push(describe(sheet));
            distinct.len() - 1
        })
    }));
    (distinct, numbers)
}

/// The tallest strip that is safe for a scene. Mesa 22 ends an invocation's loops after 65,535
/// iterations in all, so a strip is shorter where each of its rows can take many. There are few
/// heights, since each has its own pipelines.
fn tallest_strip(scene: &Scene, load: Load) -> u32 {
    // Still sprites stand one to a cell, so one ray meets only so many.
    let on_a_ray = scene.sprites.len().min(2 * scene.map.size.element_sum() as usize);
    let layers = on_a_ray + scene.actors.len() + MAX_WINDOWS as usize;
    match (layers + 4 * scene.lights.len()).max(load.most_quads_a_tile as usize) {
        _ if load.traces_shadows => 1,
        ..=1400 => TILE_SIZE,
        1401..=6000 => 4,
        _ => 1,
    }
}
