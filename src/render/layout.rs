//! The Rust side of the structs in `shaders/shared.wgsl`, where their fields are explained.

use bytemuck::{Pod, Zeroable};

use super::slab::Slab;
use crate::scene::Scene;

pub(super) const BIN_COLUMNS: u32 = 8;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Frame {
    pub(super) camera_cell: [i32; 2],
    pub(super) camera_offset: [f32; 2],
    pub(super) forward: [f32; 2],
    pub(super) centre: [f32; 2],
    pub(super) size: [u32; 2],
    pub(super) map_size: [u32; 2],
    pub(super) focal_length: f32,
    pub(super) eye_height: f32,
    pub(super) panel_count: u32,
    pub(super) floor_colour: u32,
    pub(super) ceiling_colour: u32,
    pub(super) sprite_count: u32,
    pub(super) bin_count: u32,
    pub(super) slice_count: u32,
    pub(super) entry_capacity: u32,
    pub(super) sprite_rows: u32,
    pub(super) round_entries: u32,
    pub(super) round: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Texture {
    pub(super) first_texel: u32,
    pub(super) width: u32,
    pub(super) height: u32,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Column {
    pub(super) depth: f32,
    pub(super) first_texel: u32,
    pub(super) texel_count: f32,
    pub(super) rows: u32,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Sprite {
    pub(super) position: [f32; 2],
    pub(super) texture: u32,
    pub(super) padding: u32,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Bin {
    pub(super) first_entry: u32,
    pub(super) entry_count: u32,
    pub(super) farthest_wall: f32,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Entry {
    pub(super) depth: f32,
    pub(super) lateral: f32,
    pub(super) sprite: u32,
}

impl Frame {
    /// Leaves the binning fields for `Binning::prepare`.
    pub(super) fn new(scene: &Scene, slab: Slab) -> Self {
        let camera = scene.camera;
        let cell = camera.position.floor();
        // Rounding to `f32` must not carry the camera into the next cell.
        let offset = (camera.position - cell).as_vec2().min(glam::Vec2::splat(1.0_f32.next_down()));
        let opaque = |[red, green, blue]: [u8; 3]| pack_colour([red, green, blue, 255]);
        Self {
            camera_cell: cell.as_ivec2().into(),
            camera_offset: offset.into(),
            forward: camera.forward.as_vec2().into(),
            centre: [
                slab.picture.x as f32 / 2.0,
                camera.horizon(slab.picture) as f32 - slab.top as f32,
            ],
            size: [slab.picture.x, slab.rows],
            map_size: scene.map.size.into(),
            focal_length: camera.focal_length(slab.picture) as f32,
            eye_height: camera.eye_height as f32,
            panel_count: slab.panel_count(),
            floor_colour: opaque(scene.map.floor),
            ceiling_colour: opaque(scene.map.ceiling),
            sprite_count: scene.sprites.len() as u32,
            ..Self::zeroed()
        }
    }
}

/// Blue comes first because windows want it so, and frames can then be copied straight into them.
pub(super) fn pack_colour([red, green, blue, alpha]: [u8; 4]) -> u32 {
    u32::from_le_bytes([blue, green, red, alpha])
}
