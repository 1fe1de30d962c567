//! The Rust side of the structs in `shaders/software/include/shared.wgsl`, where their fields are
//! explained.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::slab::Slab;
use crate::scene::{self, Actor, Plane, Scene};

pub(super) const BIN_COLUMNS: u32 = 8;
pub(super) const PATCH_COLUMNS: u32 = 8;
pub(super) const PATCHES_A_ROW: u32 = 256;
pub(super) const FIRST_WINDOW_ROW: u32 = 2;
pub(super) const MAX_WINDOWS: u32 = 16;
pub(super) const WALL_SAMPLES: u32 = 18;
pub(super) const LIGHT_COLUMNS: u32 = 8;
pub(super) const FIRST_SLICE_ROW: u32 = 3;
pub(super) const DEPTH_SAMPLES: u32 = 183;
pub(super) const COLUMN_SKEW: u32 = 16;
pub(super) const BLOCK: u32 = 0;
pub(super) const PART: u32 = 1;
pub(super) const WINDOW: u32 = 2;
pub(super) const ABSENT: u32 = 3;
pub(super) const NO_TEXTURE: u32 = u32::MAX;
pub(super) const ANIMATED: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Frame {
    pub(super) ambient: [f32; 3],
    pub(super) round: u32,
    pub(super) camera_cell: [i32; 2],
    pub(super) camera_offset: [f32; 2],
    pub(super) forward: [f32; 2],
    pub(super) centre: [f32; 2],
    pub(super) size: [u32; 2],
    pub(super) map_size: [u32; 2],
    pub(super) focal_length: f32,
    pub(super) eye_height: f32,
    pub(super) panel_count: u32,
    pub(super) floor: u32,
    pub(super) ceiling: u32,
    pub(super) fog_colour: u32,
    pub(super) fog_distance: f32,
    pub(super) animation_frame: u32,
    pub(super) light_count: u32,
    pub(super) nearest_lit: f32,

    pub(super) sprite_count: u32,
    pub(super) bin_count: u32,
    pub(super) slice_count: u32,
    pub(super) entry_capacity: u32,
    pub(super) sprite_rows: u32,
    pub(super) round_entries: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Texture {
    pub(super) first_texel: u32,
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) frames: u32,
    pub(super) directions: u32,
    pub(super) picture_words: u32,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Material {
    pub(super) textures: [u32; 4],
    pub(super) bounds: [f32; 4],
    pub(super) shift: [f32; 2],
    pub(super) jamb: u32,
    pub(super) kind: u32,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Column {
    pub(super) depth: f32,
    pub(super) first_texel: u32,
    pub(super) sides: u32,
    pub(super) rows: u32,
    pub(super) u: f32,
    pub(super) u_a_pixel: f32,
    pub(super) face: u32,
    pub(super) edge_share: f32,
    pub(super) window_count: u32,
    pub(super) slope: f32,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Sprite {
    pub(super) position: [f32; 2],
    pub(super) size: f32,
    pub(super) top: f32,
    pub(super) texture: u32,
    pub(super) frame: u32,
    pub(super) yaw: f32,
    pub(super) tint: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Light {
    pub(super) position: [f32; 3],
    pub(super) radius: f32,
    pub(super) colour: [f32; 3],
    pub(super) tail: u32,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Canvas {
    pub(super) picture: [u32; 2],
    pub(super) size: [u32; 2],
    pub(super) source_picture: [u32; 2],
    pub(super) top: u32,
    pub(super) source_top: u32,
    pub(super) source_rows: u32,
    pub(super) patch_count: u32,
    pub(super) round_quads: u32,
    pub(super) round: u32,
    pub(super) fade: f32,
    /// Padding, which WGSL adds by itself.
    tail: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Quad {
    pub(super) place_and_size: [f32; 4],
    pub(super) upper_rows: [u32; 4],
    pub(super) lower_rows: [u32; 4],
    pub(super) columns: u32,
    pub(super) rows: u32,
    pub(super) colour: u32,
    pub(super) picture: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct StampQuad {
    pub(super) columns: u32,
    pub(super) rows: u32,
    pub(super) colour: u32,
    pub(super) first_pixel: u32,
    pub(super) corner: [i32; 2],
    pub(super) size: [i32; 2],
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Patch {
    pub(super) left: u32,
    pub(super) rows: u32,
    pub(super) first_listed: u32,
    pub(super) listed_count: u32,
}

impl Canvas {
    /// The uniforms for one slab, apart from those that `Overlay::prepare` fills in.
    pub(super) fn new(slab: Slab, source: Slab, fade: f32) -> Self {
        Self {
            fade: fade.clamp(0.0, 1.0),
            picture: slab.picture.into(),
            size: [slab.picture.x, slab.rows],
            source_picture: source.picture.into(),
            top: slab.top,
            source_top: source.top,
            source_rows: source.rows,
            ..Self::zeroed()
        }
    }
}

impl Frame {
    /// The uniforms for one slab, apart from those that `Binning::prepare` and `Lighting::prepare`
    /// fill in.
    pub(super) fn new(scene: &Scene, slab: Slab) -> Self {
        let camera = scene.camera;
        let (cell, offset) = camera.cell_and_offset();
        let opaque = |[red, green, blue]: [u8; 3]| pack_colour([red, green, blue, 255]);
        let plane = |plane: Plane| match plane {
            Plane::Colour(colour) => opaque(colour),
            Plane::Texture(texture) | Plane::Sky(texture) => texture,
        };
        let (focal_length, horizon) =
            (camera.focal_length(slab.picture), camera.horizon(slab.picture));
        let nearest_floor = camera.eye_height / (f64::from(slab.picture.y) - horizon).max(1.0);
        let nearest_ceiling = (1.0 - camera.eye_height) / horizon.max(1.0);
        let environment = scene.environment;
        Self {
            ambient: environment.ambient.unwrap_or(Vec3::ONE).zyx().into(),
            camera_cell: cell.into(),
            camera_offset: offset.into(),
            forward: camera.forward.as_vec2().into(),
            centre: [slab.picture.x as f32 / 2.0, horizon as f32 - slab.top as f32],
            size: [slab.picture.x, slab.rows],
            map_size: scene.map.size.into(),
            focal_length: focal_length as f32,
            eye_height: camera.eye_height as f32,
            panel_count: slab.panel_count(),
            floor: plane(environment.floor),
            ceiling: plane(environment.ceiling),
            fog_colour: environment.fog.map_or(0, |fog| opaque(fog.colour)),
            fog_distance: environment.fog.map_or(1.0, |fog| fog.distance),
            animation_frame: scene.animation_frame,
            // This is never beyond one tile, since sprites that near take their light from there
            // too.
            nearest_lit: (focal_length * nearest_floor.min(nearest_ceiling)).min(1.0) as f32,
            sprite_count: (scene.sprites.len() + scene.actors.len()) as u32,
            ..Self::zeroed()
        }
    }
}

impl Texture {
    pub(super) fn size(&self) -> Vec2 {
        Vec2::new(self.width as f32, self.height as f32)
    }
}

impl Material {
    pub(super) fn new(material: &scene::Material) -> Self {
        let whole = Self {
            textures: material.textures,
            bounds: [0.0, 0.0, 1.0, 1.0],
            shift: [0.0; 2],
            jamb: NO_TEXTURE,
            kind: BLOCK,
        };
        let Some(part) = material.part else { return whole };
        let [low, high] = part.bounds.unwrap_or_default();
        let kind = match (part.bounds, part.is_see_through) {
            (None, _) => ABSENT,
            (Some(_), true) => WINDOW,
            (Some(_), false) => PART,
        };
        Self {
            bounds: [low.x, low.y, high.x, high.y],
            shift: part.shift.into(),
            jamb: part.jamb.unwrap_or(NO_TEXTURE),
            kind,
            ..whole
        }
    }
}

impl Sprite {
    pub(super) fn still(&sprite: &scene::Sprite) -> Self {
        let actor = Actor { sprite, frame: 0, tint: Actor::UNTINTED };
        Self { frame: ANIMATED, ..Self::acting(&actor) }
    }

    pub(super) fn acting(actor: &Actor) -> Self {
        // The passes count on nothing reaching through the floor or the ceiling.
        let size = actor.sprite.size.clamp(1e-4, 1.0);
        let [red, green, blue] = actor.tint;
        Self {
            position: actor.sprite.position.into(),
            texture: actor.sprite.texture,
            yaw: actor.sprite.yaw / 360.0,
            size,
            top: (actor.sprite.foot + size).clamp(size, 1.0),
            tint: pack_colour([red, green, blue, 0]),
            frame: actor.frame.min(ANIMATED - 1),
        }
    }
}

impl Light {
    pub(super) fn new(light: &scene::Light) -> Self {
        Self {
            colour: light.colour.zyx().into(),
            radius: light.radius,
            position: light.position.extend(light.height).into(),
            tail: 0,
        }
    }
}

/// Packs a colour as BGRA. Blue comes first because windows want it so, and frames can then be
/// copied straight into them.
pub(super) fn pack_colour([red, green, blue, alpha]: [u8; 4]) -> u32 {
    u32::from_le_bytes([blue, green, red, alpha])
}
