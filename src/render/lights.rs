//! The lights that reach into view, and which of their shadow maps have to be traced again.

use glam::{IVec3, UVec2, UVec3, Vec2, Vec3};
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use super::cell_runs::CellRun;
use super::device::{Buffer, Gpu, Handle, Resources, Texture, Uploads};
use super::grid::Change;
use super::layout::{self, Frame, LAYER_HEIGHT, MAX_LIGHTS, PAGE_SIZE, PAGES_ACROSS, SAMPLE_RISE};
use crate::Error;
use crate::scene::{Light, Scene};

/// The most pages of shadow maps. They fill a texture of 64 MiB, as tall as every adapter allows.
pub(super) const MAX_PAGES: u32 = PAGES_ACROSS * 8192 / PAGE_SIZE;
/// There is always room for this many more pages than the fixed lights need, for shots and flashes.
const SPARE_PAGES: u32 = 8192;
/// How far a flickering light strays from its anchor, at most.
const FLICKER: f32 = 0.05;

pub(super) struct Lights {
    lights: Buffer,
    jobs: Buffer,
    shadow_maps: Texture,
    sampler: wgpu::Sampler,
    /// What the pages hold, for each fixed light in turn.
    kept: Vec<Option<ShadowMap>>,
    /// The workgroups that trace this frame's shadow maps: cells, layers and lights.
    pub(super) workgroups: UVec3,
    /// Whether a light is left without a shadow map, so that pixels must trace its shadows.
    pub(super) lacks_maps: bool,
}

/// The pages for one light: a box of cells and layers round it.
#[derive(Clone, Copy, PartialEq)]
struct ShadowMap {
    light: Vec3,
    radius: f32,
    first: IVec3,
    count: UVec3,
    first_page: u32,
}

impl ShadowMap {
    /// A map that covers the light's reach, clipped to the box between the corners `lit`.
    fn new(light: &Light, lit: [Vec3; 2], first_page: u32) -> Self {
        let position = light.anchor.unwrap_or(light.position).extend(light.height);
        let reach = Vec3::splat(light.radius + FLICKER);
        let page_of = |point: Vec3| {
            (point.clamp(lit[0], lit[1]) / Vec3::new(1.0, 1.0, LAYER_HEIGHT)).floor().as_ivec3()
        };
        let (first, last) =
            (page_of(position - reach - Vec3::Z * SAMPLE_RISE), page_of(position + reach));
        let count = (last - first + 1).as_uvec3();
        Self { light: position, radius: light.radius, first, count, first_page }
    }

    fn end_page(self) -> u32 {
        self.first_page + self.count.element_product()
    }

    fn meets(self, run: CellRun) -> bool {
        let low = run.first.as_ivec2() - self.first.truncate();
        let is_past = low.cmpge(self.count.truncate().as_ivec2()).any();
        !is_past && low.y >= 0 && low.x + run.length as i32 > 0
    }
}

impl Lights {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::STORAGE_BINDING;
        Self {
            lights: Buffer::new(gpu, "lights", BufferUsages::UNIFORM),
            jobs: Buffer::storage(gpu, "shadow_jobs"),
            shadow_maps: Texture::new(gpu, "shadow_maps", TextureFormat::Rgba8Unorm, usage),
            sampler: gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            }),
            kept: Vec::new(),
            workgroups: UVec3::ZERO,
            lacks_maps: false,
        }
    }

    pub(super) fn resources(&self) -> Resources {
        vec![
            self.lights.resource(),
            self.jobs.resource(),
            self.shadow_maps.resource(),
            ("new_shadow_maps", self.shadow_maps.handle()),
            ("shadow_sampler", Handle::Sampler(self.sampler.clone())),
        ]
    }

    /// Drops the shadow maps that a change in the map makes wrong.
    pub(super) fn forget(&mut self, change: &Change) {
        for kept in &mut self.kept {
            kept.take_if(|map| match change {
                Change::Everything => true,
                Change::Cells(runs) => runs.iter().any(|&run| map.meets(run)),
            });
        }
    }

    /// Uploads the lights in view and the maps to trace, and fills in their fields of `frame`.
    /// Light can fall only between the corners `lit`.
    pub(super) fn update(
        &mut self,
        scene: &Scene,
        lit: [Vec3; 2],
        most_pages: u32,
        frame: &mut Frame,
        uploads: &mut Uploads,
    ) -> Result<(), Error> {
        let maps = self.allot_pages(scene, lit, most_pages)?;
        let origin = IVec3::new(frame.camera_cell[0], frame.camera_cell[1], 0);
        let (mut lights, mut jobs) = (Vec::new(), Vec::new());
        self.kept.resize(maps.len(), None);
        for ((light, map), kept) in maps.into_iter().zip(&mut self.kept) {
            // Its pages have moved, and another light may write over the old ones.
            kept.take_if(|kept| Some(*kept) != map);
            if !reaches_into_view(light, scene, frame) || lights.len() == MAX_LIGHTS as usize {
                continue;
            }
            lights.push(describe(light, map, origin));
            if let Some(map) = map.filter(|_| kept.is_none()) {
                jobs.push(job(map, origin));
                *kept = light.anchor.and(Some(map));
            }
        }
        let sizes = jobs.iter().map(|job| UVec2::new(job.count[0] * job.count[1], job.count[2]));
        self.workgroups = sizes.fold(UVec2::ZERO, UVec2::max).extend(jobs.len() as u32);
        frame.light_count = lights.len() as u32;
        frame.shadow_texel = self.shadow_maps.size().as_vec2().recip().into();
        [frame.lit_low, frame.lit_high] = lit.map(|corner| (corner - origin.as_vec3()).into());
        self.reserve()?;
        uploads.write(&self.lights, 0, &lights);
        uploads.write(&self.jobs, 0, &jobs);
        Ok(())
    }

    /// Gives the buffers their full size. They are bound even where nothing is lit.
    pub(super) fn reserve(&mut self) -> Result<(), Error> {
        self.lights.reserve_for::<layout::Light>(MAX_LIGHTS as usize)?;
        self.jobs.reserve_for::<layout::ShadowJob>(MAX_LIGHTS as usize)
    }

    /// Gives each light its pages, for as long as there are any. Fixed lights come first, so that
    /// theirs stay in place as others come and go.
    fn allot_pages<'a>(
        &mut self,
        scene: &'a Scene,
        lit: [Vec3; 2],
        most_pages: u32,
    ) -> Result<Vec<(&'a Light, Option<ShadowMap>)>, Error> {
        let mut lights = Vec::from_iter(&scene.lights);
        lights.sort_by_key(|light| light.anchor.is_none());
        let (mut pages, mut wanted) = (0, SPARE_PAGES);
        let maps = Vec::from_iter(lights.into_iter().map(|light| {
            let map = light.casts_shadows.then(|| ShadowMap::new(light, lit, pages));
            let map = map.filter(|map| map.end_page() <= most_pages);
            pages = map.map_or(pages, ShadowMap::end_page);
            wanted = wanted.max(pages + light.anchor.map_or(0, |_| SPARE_PAGES));
            (light, map)
        }));
        self.lacks_maps = maps.iter().any(|(light, map)| light.casts_shadows && map.is_none());
        let size = self.shadow_maps.size();
        let rows = wanted.min(MAX_PAGES).div_ceil(PAGES_ACROSS);
        self.shadow_maps.reserve(UVec2::new(PAGES_ACROSS, rows) * PAGE_SIZE)?;
        if self.shadow_maps.size() != size {
            self.kept.clear();
        }
        Ok(maps)
    }
}

/// Whether a light comes within its radius of the wedge that the camera sees from above.
fn reaches_into_view(light: &Light, scene: &Scene, frame: &Frame) -> bool {
    let outward = Vec2::new(-frame.centre[0] / frame.focal_length, 1.0).normalize();
    let (away, forward) = (light.position.as_dvec2() - scene.camera.position, scene.camera.forward);
    let (ahead, aside) = (away.dot(forward) as f32, away.perp_dot(forward).abs() as f32);
    Vec2::new(ahead, aside).dot(outward) < light.radius
}

fn describe(light: &Light, map: Option<ShadowMap>, origin: IVec3) -> layout::Light {
    let no_strides = if light.casts_shadows { [0; 2] } else { [-1; 2] };
    let pages = map.map_or((0, no_strides), |map| {
        let strides = UVec3::new(1, map.count.x, map.count.x * map.count.y).as_ivec3();
        (map.first_page as i32 + (origin - map.first).dot(strides), [strides.y, strides.z])
    });
    layout::Light {
        position: (light.position.extend(light.height) - origin.as_vec3()).into(),
        radius: light.radius,
        colour: light.colour.into(),
        page_at_origin: pages.0,
        page_strides: pages.1,
        padding: [0; 2],
    }
}

fn job(map: ShadowMap, origin: IVec3) -> layout::ShadowJob {
    layout::ShadowJob {
        light: (map.light - origin.as_vec3()).into(),
        radius: map.radius,
        first: (map.first - origin).into(),
        first_page: map.first_page,
        count: map.count.into(),
        padding: 0,
    }
}
