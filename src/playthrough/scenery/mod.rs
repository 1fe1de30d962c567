//! Turning the room that the game is in into the renderer's plain data.

mod lights;
mod materials;

use std::sync::Arc;

use glam::Vec3;

use super::Loaded;
use crate::game::{Game, TICKS_PER_SECOND};
use crate::level::{Brightness, Direction, Room, Surface};
use crate::scene::{Camera, Environment, Filter, Fog, Plane, Scene, Sprite, Texture, TileMap};
use materials::Palette;

const ANIMATION_FRAMES_A_SECOND: f64 = 8.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct ViewOptions {
    /// Horizontal, in degrees.
    pub(crate) field_of_view: Option<f64>,
    /// `NO` goes on the faces that point north, instead of those seen when looking north.
    pub(crate) flip_faces: bool,
    pub(crate) filter: Filter,
}

impl Default for ViewOptions {
    fn default() -> Self {
        Self { field_of_view: None, flip_faces: false, filter: Filter::Smooth }
    }
}

/// The parts of a scene that take time to build, and seldom change.
#[derive(Clone, Debug)]
pub(super) struct Scenery {
    built_for: Revision,
    textures: Arc<[Arc<Texture>]>,
    map: Arc<TileMap>,
    palette: Palette,
    sprites: Arc<[Sprite]>,
}

/// The room, the secret walls pushed in it, and the keys left in it.
type Revision = [usize; 3];

fn revision(game: &Game) -> Revision {
    let state = game.surroundings().state;
    [game.room, state.slides.len(), state.keys.len()]
}

impl Scenery {
    pub(super) fn new(loaded: &Loaded, game: &Game) -> Self {
        let around = game.surroundings();
        let (map, palette) = Palette::lay_out(around);
        let sprite = |cell: glam::IVec2, texture: u16, facing: Direction| Sprite {
            position: cell.as_vec2() + 0.5,
            texture: texture.into(),
            yaw: facing.yaw() as f32,
        };
        let standing =
            around.room.sprites.iter().map(|each| sprite(each.cell, each.texture, each.facing));
        let keys = around
            .state
            .keys
            .iter()
            .map(|&cell| sprite(cell, around.room.look.fittings.key, Direction::South));
        Self {
            built_for: revision(game),
            textures: loaded.textures.clone(),
            map: Arc::new(map),
            palette,
            sprites: standing.chain(keys).collect(),
        }
    }

    pub(super) fn is_stale(&self, game: &Game) -> bool {
        self.built_for != revision(game)
    }

    /// The scene at `progress` of the way through the latest tick.
    pub(super) fn scene(
        &self,
        game: &Game,
        progress: f64,
        camera: Camera,
        view: ViewOptions,
    ) -> Scene {
        let room = game.surroundings().room;
        let seconds = (game.tick as f64 - 1.0 + progress).max(0.0) / f64::from(TICKS_PER_SECOND);
        // A still scene keeps frame 0, so that the window need not draw it again.
        let is_animated = self.textures.iter().any(|texture| texture.frames > 1);
        Scene {
            camera,
            filter: view.filter,
            environment: environment(room),
            fade: 0.0,
            animation_frame: if is_animated {
                (seconds * ANIMATION_FRAMES_A_SECOND) as u32
            } else {
                0
            },
            textures: self.textures.clone(),
            map: self.map.clone(),
            sprites: self.sprites.clone(),
            actors: Vec::new(),
            overlay: Vec::new(),
            materials: self.palette.materials(game, progress, view.flip_faces),
            lights: room.lights.iter().map(|light| lights::at_time(light, seconds)).collect(),
        }
    }
}

fn environment(room: &Room) -> Environment {
    let plane = |surface: Surface| match surface {
        Surface::Colour(colour) => Plane::Colour(colour),
        Surface::Texture(texture) => Plane::Texture(texture.into()),
        Surface::Sky(texture) => Plane::Sky(texture.into()),
    };
    let brightness = room.look.brightness.or((!room.lights.is_empty()).then_some(Brightness::DIM));
    Environment {
        floor: plane(room.look.floor),
        ceiling: plane(room.look.ceiling),
        fog: room.look.fog.map(|crate::level::Fog { colour, distance }| Fog { colour, distance }),
        ambient: brightness.map(|brightness| unit_colour(brightness.tint) * brightness.level),
    }
}

fn unit_colour(colour: [u8; 3]) -> Vec3 {
    Vec3::from(colour.map(f32::from)) / 255.0
}
