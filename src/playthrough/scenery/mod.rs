//! Turning the room that the game is in into the renderer's plain data.

mod actors;
mod gallery;
mod lights;
mod materials;
mod readout;
mod sectors;

use std::sync::Arc;

use glam::{DVec2, Vec3};

use super::feedback::Feedback;
use crate::game::{Game, Player, Status, TICKS_PER_SECOND};
use crate::level::{self, Brightness, Pose, Room, Surface};
use crate::scene::{Camera, Environment, Filter, Fog, Plane, Scene, Sector, Sprite, TileMap};
use crate::ui::HudOptions;
pub(super) use gallery::Gallery;
use materials::Palette;

/// How long a new room takes to come up from black.
const FADE_SECONDS: f64 = 0.25;
/// How dark the picture is once the game is won.
const FADE_WHEN_WON: f32 = 0.6;
/// How long the player takes to fall, and where their eye then is.
const FALL_SECONDS: f64 = 0.6;
const FALLEN_EYE: f64 = 0.1;
const HEAD_BOB: f64 = 0.012;
const ANIMATION_FRAMES_A_SECOND: f64 = 8.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct ViewOptions {
    /// Horizontal, in degrees.
    pub(crate) field_of_view: Option<f64>,
    /// `NO` goes on the faces that point north, instead of those seen when looking north.
    pub(crate) flip_faces: bool,
    pub(crate) filter: Filter,
    pub(crate) has_head_bob: bool,
    /// Without a choice, it shows in all but a plain scene.
    pub(crate) shows_hud: Option<bool>,
    pub(crate) hud: HudOptions,
}

impl Default for ViewOptions {
    fn default() -> Self {
        Self {
            field_of_view: None,
            flip_faces: false,
            filter: Filter::Smooth,
            has_head_bob: false,
            shows_hud: None,
            hud: HudOptions::default(),
        }
    }
}

/// The parts of a scene that take time to build, and seldom change.
#[derive(Clone, Debug)]
pub(super) struct Scenery {
    built_for: Revision,
    map: Arc<TileMap>,
    palette: Palette,
    sprites: Arc<[Sprite]>,
}

/// The room, and the secret walls pushed in it.
type Revision = [usize; 2];

fn revision(game: &Game) -> Revision {
    [game.now.room, game.room_state().slides.len()]
}

impl Scenery {
    pub(super) fn new(game: &Game) -> Self {
        let around = game.surroundings();
        let (tiles, palette) = Palette::lay_out(around);
        let size = around.room.tiles.size().as_uvec2();
        let map = TileMap { size, tiles, terrain: sectors::lay_out(around) };
        let sprite = |each: &level::Sprite| Sprite {
            position: each.cell.as_vec2() + 0.5,
            texture: each.texture.into(),
            yaw: each.facing.yaw() as f32,
            size: each.size,
            foot: around.room.floor_height(each.cell).tiles(),
        };
        let sprites = around.room.sprites.iter().map(sprite).collect();
        Self { built_for: revision(game), map: Arc::new(map), palette, sprites }
    }

    /// The height of whatever is over a place. A flat room sets no limit.
    fn ceiling_at(&self, position: DVec2) -> f32 {
        let (map, cell) = (&self.map, position.as_uvec2().min(self.map.size - 1));
        map.terrain.as_ref().map_or(Sector::ENDLESS, |terrain| {
            let sector = terrain.cells[(cell.y * map.size.x + cell.x) as usize];
            terrain.sectors[usize::from(sector)].ceiling
        })
    }

    pub(super) fn is_stale(&self, game: &Game) -> bool {
        self.built_for != revision(game)
    }
}

/// The game as it is shown at one instant, which may fall between two ticks.
pub(super) struct Instant<'a> {
    pub(super) game: &'a Game,
    /// The player a tick ago.
    pub(super) earlier: &'a Player,
    pub(super) scenery: &'a Scenery,
    pub(super) gallery: &'a Gallery,
    pub(super) feedback: &'a Feedback,
    pub(super) view: ViewOptions,
    /// In a plain scene the player has no weapon to be seen or heard, unless the HUD is asked for.
    pub(super) is_armed: bool,
    /// From 0, the previous tick, to 1, the latest.
    pub(super) progress: f64,
}

impl Instant<'_> {
    fn seconds(&self) -> f64 {
        (self.game.now.tick as f64 - 1.0 + self.progress).max(0.0) / f64::from(TICKS_PER_SECOND)
    }

    fn age(&self, tick: u64) -> f64 {
        self.feedback.age(tick, self.progress)
    }

    /// Measured back from the latest tick, which a progress of 1 then gives exactly.
    fn blend(&self, from: f64, to: f64) -> f64 {
        to + (from - to) * (1.0 - self.progress)
    }

    fn strides(&self) -> f64 {
        self.blend(self.earlier.strides, self.game.now.player.strides)
    }

    /// From 0, alive, to 1, on the floor.
    fn fall(&self) -> f64 {
        self.feedback.died.map_or(0.0, |tick| (self.age(tick) / FALL_SECONDS).min(1.0).powi(2))
    }

    /// The player's view, turned further by `lead`: degrees right and up.
    pub(super) fn scene(&self, lead: DVec2) -> Scene {
        let (from, to) = (self.earlier.pose(), self.game.now.player.pose());
        let shortest_turn = (to.yaw - from.yaw + 180.0).rem_euclid(360.0) - 180.0;
        let mut scene = self.scene_from(Pose {
            x: self.blend(from.x, to.x),
            y: self.blend(from.y, to.y),
            yaw: self.blend(to.yaw - shortest_turn, to.yaw) + lead.x,
            pitch: (self.blend(from.pitch, to.pitch) + lead.y)
                .clamp(-Pose::MAX_PITCH, Pose::MAX_PITCH),
        });
        let fading_in =
            self.feedback.entered.map_or(0.0, |tick| 1.0 - self.age(tick) / FADE_SECONDS);
        scene.fade = match self.game.now.status {
            Status::Won => FADE_WHEN_WON,
            Status::Playing | Status::Dead => fading_in.max(0.0) as f32,
        };
        scene
    }

    /// From any pose on the room's floor.
    pub(super) fn scene_from(&self, pose: Pose) -> Scene {
        let (game, textures) = (self.game, &self.gallery.textures);
        // A still scene keeps frame 0, so that the window need not draw it again.
        let is_animated = textures.iter().any(|texture| texture.frames > 1);
        let frame = if is_animated { self.seconds() * ANIMATION_FRAMES_A_SECOND } else { 0.0 };
        Scene {
            camera: Camera {
                position: pose.position(),
                forward: pose.forward(),
                pitch: pose.pitch,
                eye_height: self.eye_height(pose),
                field_of_view: self.view.field_of_view,
            },
            filter: self.view.filter,
            environment: environment(game.surroundings().room),
            fade: 0.0,
            animation_frame: frame as u32,
            textures: textures.clone(),
            map: self.scenery.map.clone(),
            sprites: self.scenery.sprites.clone(),
            actors: self.actors(),
            materials: self.scenery.palette.materials(game, self.progress, self.view.flip_faces),
            lights: self.lights(),
            overlay: Vec::new(),
        }
    }

    /// The height of the floor beneath a place.
    fn floor_at(&self, position: DVec2) -> f32 {
        self.game.surroundings().room.floor_height(position.floor().as_ivec2()).tiles()
    }

    fn eye_height(&self, pose: Pose) -> f64 {
        let movement = &self.game.rules.movement;
        let eye = self
            .blend(self.earlier.eye_height(movement), self.game.now.player.eye_height(movement));
        let bob = if self.view.has_head_bob && self.is_armed { HEAD_BOB } else { 0.0 };
        let eye = eye + bob * libm::sin(self.strides() * std::f64::consts::TAU);
        let eye =
            f64::from(self.floor_at(pose.position())) + eye + (FALLEN_EYE - eye) * self.fall();
        // A camera inside a low ceiling would see nothing.
        eye.min(f64::from(self.scenery.ceiling_at(pose.position())) - 1.0 / 32.0)
    }
}

fn plane(surface: Surface) -> Plane {
    match surface {
        Surface::Colour(colour) => Plane::Colour(colour),
        Surface::Texture(texture) => Plane::Texture(texture.into()),
        Surface::Sky(texture) => Plane::Sky(texture.into()),
    }
}

fn environment(room: &Room) -> Environment {
    Environment {
        floor: plane(room.look.floor),
        ceiling: plane(room.look.ceiling),
        fog: room.look.fog.map(|level::Fog { colour, distance }| Fog { colour, distance }),
        ambient: ambient(room),
    }
}

/// `None` for a room that has no shading.
fn ambient(room: &Room) -> Option<Vec3> {
    let brightness = room.look.brightness.or((!room.lights.is_empty()).then_some(Brightness::DIM));
    brightness.map(|brightness| unit_colour(brightness.tint) * brightness.level)
}

fn unit_colour(colour: [u8; 3]) -> Vec3 {
    Vec3::from(colour.map(f32::from)) / 255.0
}
