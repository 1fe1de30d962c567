//! Everything that exists for a software driver. `docs/software-renderer.md` explains its design.
//!
//! Flat rooms have passes of their own throughout. Rooms with terrain borrow the GPU renderer's
//! raycaster.

mod binning;
mod blocks;
mod capture;
mod columns;
mod data_texture;
mod dispatch;
mod features;
mod frame;
mod head_start;
mod layout;
mod lighting;
mod liquid;
mod overlay;
mod panels;
mod pass;
mod passes;
mod patches;
mod present;
mod renderer;
mod rounds;
mod slab;
mod terrain;
mod texels;
pub(super) mod timestamps;
#[cfg(target_os = "linux")]
pub(super) mod workers;
mod world;

use super::Gpu;
use super::raycaster::Load;
use crate::scene::{Filter, Scene};
pub(super) use binning::FEW_SPRITES;
pub(super) use dispatch::TALLEST_STRIP;
pub(crate) use head_start::HeadStart;
pub(super) use pass::{PASSES, shaders, with_stores};
pub(super) use renderer::SoftwareRenderer;
pub(super) use terrain::RAYCASTER;

/// Whether the adapter has all that this renderer binds, which is more than WebGPU promises.
pub(super) fn fits(gpu: &Gpu) -> bool {
    gpu.device.limits().max_storage_textures_per_shader_stage
        >= data_texture::DATA_TEXTURES_PER_PASS
}

/// Whether this renderer can draw a scene. It draws terrain only with exact texels.
pub(super) fn can_draw(scene: &Scene) -> bool {
    scene.filter == Filter::Nearest || scene.map.terrain.is_none()
}

/// What a scene needs of the shaders. Scenes with equal needs are drawn by the same pipelines, in
/// either renderer.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Needs {
    features: features::Features,
    has_terrain: bool,
    has_liquid: bool,
    has_trims: bool,
    strip_rows: u32,
}

impl Needs {
    pub(super) fn of(scene: &Scene) -> Self {
        Self {
            features: features::Features::of(scene),
            has_terrain: scene.map.terrain.is_some(),
            has_liquid: scene.has_liquid(),
            has_trims: !scene.trims().is_empty(),
            strip_rows: (RAYCASTER.tallest_strip)(scene, Load::default()),
        }
    }
}

#[cfg(test)]
pub(super) mod tests;
