//! The light of a lit room above low quality, which can be brighter than white. `docs/light.md`
//! follows it through its passes.

mod bloom;
mod casters;
mod lava;
mod particle_sheet;
mod particles;
mod projection;
mod sun;

use bytemuck::Zeroable;
use glam::{UVec2, Vec3};
use wgpu::BufferUsages;

use super::Quality;
use super::canvas::picture_texture;
use super::device::{Buffer, Gpu, Resources, Texture};
use super::layout::{self, Atmosphere, Frame, MAX_DECALS};
use super::passes::{Overrides, Recorder, pass};
use super::pictures::Pictures;
use super::raycaster::Raycaster;
use crate::Error;
use crate::scene::{Environment, Scene, Weather};
use bloom::Bloom;
use casters::{Casters, SunAxes};
use lava::LavaLights;
pub(super) use particle_sheet::particle_sheet;
use projection::Projection;
use sun::SunMap;

pub(super) struct Hdr {
    /// The uniforms of the frame that was prepared last.
    atmosphere: Atmosphere,
    uniforms: Buffer,
    light_colours: Texture,
    light_ways: Texture,
    sun: SunMap,
    lava: LavaLights,
    casters: Casters,
    caster_buffer: Buffer,
    marks: Buffer,
    emitters: Buffer,
    bloom: Bloom,
}

impl Hdr {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self {
            atmosphere: Atmosphere::zeroed(),
            uniforms: Buffer::new(gpu, "atmosphere", BufferUsages::UNIFORM),
            light_colours: picture_texture(gpu, "light_colours"),
            light_ways: picture_texture(gpu, "light_ways"),
            sun: SunMap::new(gpu),
            lava: LavaLights::default(),
            casters: Casters::default(),
            caster_buffer: Buffer::storage(gpu, "casters"),
            marks: Buffer::storage(gpu, "marks"),
            emitters: Buffer::storage(gpu, "emitters"),
            bloom: Bloom::new(gpu),
        }
    }

    pub(super) fn is_wanted(scene: &Scene, quality: Quality) -> bool {
        quality > Quality::Low && scene.environment.ambient.is_some()
    }

    pub(super) fn overrides(plain: Overrides, scene: &Scene, quality: Quality) -> Overrides {
        let Environment { sun, mist, .. } = scene.environment;
        let (is_high, has_sun, has_mist) =
            (quality == Quality::High, sun.is_some(), mist.is_some());
        Overrides { is_hdr: true, is_high, has_sun, has_mist, ..plain }
    }

    pub(super) fn resources(&self) -> Resources {
        let buffers = [&self.uniforms, &self.caster_buffer, &self.marks, &self.emitters];
        let mut resources = Vec::from(buffers.map(Buffer::resource));
        resources.extend([self.light_colours.resource(), self.light_ways.resource()]);
        resources.extend(self.sun.resources());
        resources.extend(self.bloom.resources());
        resources
    }

    /// Does the work of `Raycaster::prepare` for a `world` of this size, and uploads the rest.
    pub(super) fn prepare(
        &mut self,
        raycaster: &mut Raycaster,
        scene: &Scene,
        quality: Quality,
        [world, largest]: [UVec2; 2],
    ) -> Result<Frame, Error> {
        let emitters = particles::emitters(scene, quality);
        let particle_count = emitters.len() as u32 * layout::PARTICLES_AN_EMITTER;
        let relit = self.relit(scene, &raycaster.pictures);
        let frame = raycaster.prepare(&relit, world.into(), largest, Some(particle_count))?;

        let projection = Projection::new(&frame);
        let mut atmosphere = Atmosphere {
            wetness: f32::from(scene.environment.weather == Some(Weather::Rain)),
            first_particle: frame.sprite_count - particle_count,
            particle_texture: scene.textures.len() as u32,
            ..Atmosphere::zeroed()
        };
        if let Some(mist) = scene.environment.mist {
            atmosphere.mist_colour = mist.colour.map(|byte| f32::from(byte) / 255.0);
            (atmosphere.mist_top, atmosphere.mist_density) = (mist.top, mist.distance.recip());
        }
        self.sun.update(scene, raycaster, &mut atmosphere)?;
        let is_hidden = quality == Quality::High && scene.environment.sun.is_some();
        let axes = SunAxes::new(atmosphere.sun_slant.into(), is_hidden);
        let casters = self.casters.in_view(scene, axes, &raycaster.pictures, projection);
        let marks = marks_in_view(scene, projection);
        (atmosphere.caster_count, atmosphere.mark_count) =
            (casters.len() as u32, marks.len() as u32);

        self.caster_buffer.reserve_for::<layout::Caster>(MAX_DECALS as usize)?;
        self.marks.reserve_for::<layout::Mark>(MAX_DECALS as usize)?;
        self.emitters.reserve_for::<layout::Emitter>(layout::MAX_EMITTERS)?;
        self.light_colours.reserve(largest)?;
        self.light_ways.reserve(largest)?;
        self.bloom.reserve(world, largest)?;
        raycaster.uploads.write(&self.caster_buffer, 0, &casters);
        raycaster.uploads.write(&self.marks, 0, &marks);
        raycaster.uploads.write(&self.emitters, 0, &emitters);
        raycaster.uploads.write(&self.uniforms, 0, &[atmosphere]);
        self.atmosphere = atmosphere;
        Ok(frame)
    }

    /// The scene with the lights of its lava, and with the sun's share out of its ambient light.
    fn relit(&mut self, scene: &Scene, pictures: &Pictures) -> Scene {
        let mut relit = scene.clone();
        relit.lights.extend(self.lava.near_camera(scene, pictures));
        if let Some((ambient, sun)) = scene.environment.ambient.zip(scene.environment.sun) {
            relit.environment.ambient = Some(sun.shade(ambient));
        }
        relit
    }

    /// Records the passes that must come before the sprites are binned.
    pub(super) fn record_first(&self, recorder: &mut Recorder, frame: &Frame) {
        let count = frame.sprite_count - self.atmosphere.first_particle;
        recorder.run(pass("move_particles"), UVec2::new(count, 1));
        if recorder.variant.has_sun {
            recorder.run(pass("trace_sun"), self.sun.beams_to_trace());
        }
    }

    /// Records the passes that fill the light buffer.
    pub(super) fn record_light(&self, recorder: &mut Recorder, world: UVec2) {
        let strips = recorder.variant.workgroup.strips(world);
        recorder.run(pass("light_spans"), strips);
        if recorder.variant.has_sun {
            recorder.run(pass("sunlight"), strips);
        }
        recorder.run(pass("sprite_shadows"), strips * self.atmosphere.caster_count.min(1));
        recorder.run(pass("shot_marks"), strips * self.atmosphere.mark_count.min(1));
    }

    /// Records the passes that turn the world's light into bytes.
    pub(super) fn record_tone_mapping(&self, recorder: &mut Recorder, world: UVec2) {
        for name in ["bloom_gather", "bloom_across", "bloom_down"] {
            recorder.run(pass(name), bloom::size_for(world));
        }
        recorder.run(pass("tone_map"), recorder.variant.workgroup.strips(world));
    }

    /// Drops what is kept from frame to frame, after the passes that made it have changed.
    pub(super) fn forget(&mut self) {
        self.sun.forget();
    }
}

/// The latest marks that can show.
fn marks_in_view(scene: &Scene, projection: Projection) -> Vec<layout::Mark> {
    let marks = scene.decor.marks.iter().rev().filter_map(|mark| {
        let centre = projection.relative(mark.centre);
        Some(layout::Mark {
            covered: projection.cover(centre - mark.radius, centre + mark.radius, Vec3::ZERO)?,
            centre: centre.into(),
            radius: mark.radius,
            way: mark.way.into(),
            seed: (mark.seed % 61) as f32,
            glow: mark.glow.into(),
            padding: 0,
        })
    });
    marks.take(MAX_DECALS as usize).collect()
}
