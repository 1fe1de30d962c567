//! Plain data for one frame: all that the renderer knows of the world.
//!
//! The large parts are behind `Arc`s. The renderer uploads one again only when it is a different
//! `Arc` from the frame before, so a scene is cheap to build every frame.

use std::sync::Arc;

use glam::{DVec2, UVec2, Vec2};
use image::RgbaImage;

#[derive(Clone, Debug)]
pub(crate) struct Scene {
    pub(crate) camera: Camera,
    pub(crate) textures: Arc<[Arc<RgbaImage>]>,
    pub(crate) map: Arc<TileMap>,
    pub(crate) sprites: Arc<[Sprite]>,
}

impl Scene {
    /// Whether both would draw the same picture, judged without comparing the large parts.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        self.camera == other.camera
            && Arc::ptr_eq(&self.textures, &other.textures)
            && Arc::ptr_eq(&self.map, &other.map)
            && Arc::ptr_eq(&self.sprites, &other.sprites)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Camera {
    /// In tiles; x grows east and y south.
    pub(crate) position: DVec2,
    /// A unit vector.
    pub(crate) forward: DVec2,
    /// Degrees above the horizon.
    pub(crate) pitch: f64,
    /// Above the floor, in tiles.
    pub(crate) eye_height: f64,
    /// Horizontal, in degrees. Without it the focal length is the picture's height.
    pub(crate) field_of_view: Option<f64>,
}

impl Camera {
    /// In pixels: a wall at view depth `d` is `focal_length / d` tall.
    pub(crate) fn focal_length(&self, picture: UVec2) -> f64 {
        match self.field_of_view {
            Some(degrees) => f64::from(picture.x) / 2.0 / libm::tan(degrees.to_radians() / 2.0),
            None => f64::from(picture.y),
        }
    }

    /// The horizon's distance from the top, in pixels. Pitch shifts it, so walls stay upright.
    pub(crate) fn horizon(&self, picture: UVec2) -> f64 {
        f64::from(picture.y) / 2.0 + self.focal_length(picture) * libm::tan(self.pitch.to_radians())
    }
}

#[derive(Clone, Debug)]
pub(crate) struct TileMap {
    pub(crate) size: UVec2,
    /// Row by row: 0 is open, and `n` is a wall of material `n - 1`.
    pub(crate) tiles: Vec<u16>,
    /// Each material's textures as seen looking north, east, south and west.
    pub(crate) materials: Vec<[u32; 4]>,
    pub(crate) floor: [u8; 3],
    pub(crate) ceiling: [u8; 3],
}

/// A 1×1 picture that stands on the floor, parallel to the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sprite {
    pub(crate) position: Vec2,
    pub(crate) texture: u32,
}
