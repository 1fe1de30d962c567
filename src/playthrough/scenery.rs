//! Turning a room of the level into the renderer's plain data.

use std::sync::Arc;

use image::RgbaImage;

use super::Loaded;
use crate::level::{Direction, Pose};
use crate::scene::{Camera, Scene, Sprite, TileMap};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ViewOptions {
    /// Horizontal, in degrees.
    pub(crate) field_of_view: Option<f64>,
    /// `NO` goes on the faces that point north, instead of those seen when looking north.
    pub(crate) flip_faces: bool,
}

/// The parts of a scene that stay the same while the player is in one room.
#[derive(Clone, Debug)]
pub(crate) struct Scenery {
    textures: Arc<[Arc<RgbaImage>]>,
    map: Arc<TileMap>,
    sprites: Arc<[Sprite]>,
    field_of_view: Option<f64>,
}

impl Scenery {
    pub(crate) fn new(loaded: &Loaded, room: usize, view: ViewOptions) -> Self {
        let room = &loaded.level.rooms[room];
        let face = |looking: Direction| if view.flip_faces { looking.opposite() } else { looking };
        let map = TileMap {
            size: room.tiles.size().as_uvec2(),
            tiles: room.tiles.values().iter().map(|tile| u16::from(tile.is_solid())).collect(),
            materials: vec![
                Direction::ALL.map(|looking| room.walls[face(looking) as usize] as u32),
            ],
            floor: room.floor,
            ceiling: room.ceiling,
        };
        let sprites = room.sprites.iter().map(|sprite| Sprite {
            position: sprite.cell.as_vec2() + 0.5,
            texture: sprite.texture as u32,
        });
        Self {
            textures: loaded.textures.clone(),
            map: Arc::new(map),
            sprites: sprites.collect(),
            field_of_view: view.field_of_view,
        }
    }

    pub(crate) fn seen_from(&self, pose: Pose) -> Scene {
        let camera = Camera {
            position: pose.position(),
            forward: pose.forward(),
            pitch: pose.pitch,
            eye_height: 0.5,
            field_of_view: self.field_of_view,
        };
        Scene {
            camera,
            textures: self.textures.clone(),
            map: self.map.clone(),
            sprites: self.sprites.clone(),
        }
    }
}
