//! The sun's shadow maps, and when they have to be traced again.

use glam::{UVec2, Vec2};

use crate::Error;
use crate::render::canvas::picture_texture;
use crate::render::device::{Gpu, Resources, Texture};
use crate::render::layout::{Atmosphere, SUN_MAP_SIZE, SUN_MAPS};
use crate::render::raycaster::Raycaster;
use crate::scene::{Scene, Sun};

const SIZE: UVec2 = UVec2::new(SUN_MAP_SIZE, SUN_MAP_SIZE * SUN_MAPS);
/// The maps follow the camera in steps of this many cells. That is a whole number of texels in each
/// map, so the edge of a shadow does not crawl.
const STEP: f32 = 2.0;

pub(super) struct SunMap {
    texture: Texture,
    /// The slant, the centre and the revision of the grid that the maps were traced for.
    traced: Option<(Vec2, Vec2, u64)>,
    is_stale: bool,
}

/// How far a beam goes towards the sun for each cell that it rises.
fn slant(sun: Sun) -> Vec2 {
    sun.direction.truncate() / sun.direction.z
}

impl SunMap {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self { texture: picture_texture(gpu, "sun_map"), traced: None, is_stale: false }
    }

    pub(super) fn resources(&self) -> Resources {
        vec![self.texture.resource(), ("new_sun_map", self.texture.handle())]
    }

    /// Fills in the sun's fields of `atmosphere`, if the scene has one.
    pub(super) fn update(
        &mut self,
        scene: &Scene,
        raycaster: &Raycaster,
        atmosphere: &mut Atmosphere,
    ) -> Result<(), Error> {
        let Some(sun) = scene.environment.sun else { return Ok(()) };
        self.texture.resize(SIZE)?;
        let (slant, camera) = (slant(sun), scene.camera);
        // The height is rounded so that a jump does not move the maps.
        let foot = camera.position.as_vec2() - slant * camera.eye_height.floor() as f32;
        let centre = (foot / STEP).round() * STEP;
        let wanted = Some((slant, centre, raycaster.grid_revision));
        self.is_stale = std::mem::replace(&mut self.traced, wanted) != wanted;

        let heights = raycaster.grid.heights();
        atmosphere.to_sun = sun.direction.into();
        atmosphere.sun_colour = sun.colour.into();
        atmosphere.sun_slant = slant.into();
        atmosphere.sun_centre = (centre - camera.cell_and_offset().0.as_vec2()).into();
        atmosphere.sun_heights = [heights.start - 0.25, heights.end + 0.25];
        Ok(())
    }

    pub(super) fn beams_to_trace(&self) -> UVec2 {
        if self.is_stale { SIZE } else { UVec2::ZERO }
    }

    pub(super) fn forget(&mut self) {
        self.traced = None;
    }
}
