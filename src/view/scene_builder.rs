//! Turning the room that the game is in into the renderer's plain data.

use glam::{DVec2, Vec3};

use super::feedback::Feedback;
use super::gates::Gates;
use super::options::ViewOptions;
use super::static_scene::StaticScene;
use super::texture_set::TextureSet;
use super::weapon_motion::WeaponMotion;
use crate::game::{Game, Player, Status, TICKS_PER_SECOND};
use crate::level::{Atmosphere, Pose, Room};
use crate::scene::{Camera, Environment, Scene, Sun};

/// How long a new room takes to come up from black.
const FADE_SECONDS: f64 = 0.25;
/// How dark the picture is once the game is won.
const FADE_WHEN_WON: f32 = 0.6;
/// How long a dead player takes to fall to the eye height `FALLEN_EYE`.
const FALL_SECONDS: f64 = 0.6;
const FALLEN_EYE: f64 = 0.1;
const HEAD_BOB: f64 = 0.012;
/// The share of a room's ambient light that a guardian's darkness leaves.
const DARKEST: f32 = 0.25;
pub(super) const ANIMATION_FRAMES_PER_SECOND: f64 = 8.0;

/// Builds the [`Scene`] and the HUD for one frame, which may fall between two ticks.
pub(super) struct SceneBuilder<'a> {
    pub(super) game: &'a Game,
    /// The player a tick ago.
    pub(super) previous_player: &'a Player,
    pub(super) static_scene: &'a StaticScene,
    pub(super) texture_set: &'a TextureSet,
    pub(super) feedback: &'a Feedback,
    pub(super) gates: &'a Gates,
    pub(super) weapon_motion: &'a WeaponMotion,
    pub(super) options: ViewOptions,
    /// Whether the player's weapon is seen and heard.
    pub(super) is_armed: bool,
    /// How far the frame is from the previous tick, 0, to the latest, 1.
    pub(super) progress: f64,
}

impl SceneBuilder<'_> {
    pub(super) fn seconds(&self) -> f64 {
        (self.game.state.tick as f64 - 1.0 + self.progress).max(0.0) / f64::from(TICKS_PER_SECOND)
    }

    pub(super) fn age(&self, tick: u64) -> f64 {
        self.feedback.age(tick, self.progress)
    }

    /// Interpolates between two ticks. It measures back from `to`, so a progress of 1 is exact.
    fn blend(&self, from: f64, to: f64) -> f64 {
        to + (from - to) * (1.0 - self.progress)
    }

    pub(super) fn strides(&self) -> f64 {
        self.blend(self.previous_player.strides, self.game.state.player.strides)
    }

    /// How far the dead player has fallen, from 0, upright, to 1, on the floor.
    fn fall(&self) -> f64 {
        self.feedback.died.map_or(0.0, |tick| (self.age(tick) / FALL_SECONDS).min(1.0).powi(2))
    }

    /// The player's view, turned further by `lead`: degrees right and up.
    pub(super) fn scene(&self, lead: DVec2) -> Scene {
        let (from, to) = (self.previous_player.pose(), self.game.state.player.pose());
        let shortest_turn = (to.yaw - from.yaw + 180.0).rem_euclid(360.0) - 180.0;
        let lead = lead + self.tremor();
        let footing = self.game.state.player.footing.shown(self.progress);
        let mut scene = self.scene_at(
            footing,
            Pose {
                x: self.blend(from.x, to.x),
                y: self.blend(from.y, to.y),
                yaw: self.blend(to.yaw - shortest_turn, to.yaw) + lead.x,
                pitch: (self.blend(from.pitch, to.pitch) + lead.y)
                    .clamp(-Pose::MAX_PITCH, Pose::MAX_PITCH),
            },
        );
        let fading_in =
            self.feedback.entered.map_or(0.0, |tick| 1.0 - self.age(tick) / FADE_SECONDS);
        scene.fade = match self.game.state.status {
            Status::Won => FADE_WHEN_WON,
            Status::Playing | Status::Dead => fading_in.max(0.0) as f32,
        };
        scene
    }

    /// The view from any pose on the room's floor.
    pub(super) fn scene_from(&self, pose: Pose) -> Scene {
        self.scene_at(self.floor_at(pose.position()), pose)
    }

    /// The view of a player whose footing is at this height.
    fn scene_at(&self, footing: f64, pose: Pose) -> Scene {
        let (game, textures) = (self.game, &self.texture_set.textures);
        // With no animated texture the frame stays 0, so that the window need not draw again.
        let is_animated = textures.iter().any(|texture| texture.frames > 1);
        let frame = if is_animated { self.seconds() * ANIMATION_FRAMES_PER_SECOND } else { 0.0 };
        let mut scene = Scene {
            camera: Camera {
                position: pose.position(),
                forward: pose.forward(),
                pitch: pose.pitch,
                eye_height: self.eye_height(footing, pose),
                field_of_view: self.options.field_of_view,
            },
            filter: self.options.filter,
            environment: environment(game.surroundings().room, self.darkness()),
            fade: 0.0,
            animation_frame: frame as u32,
            seconds: self.seconds(),
            textures: textures.clone(),
            map: self.static_scene.map.clone(),
            lifts: self.static_scene.lifts(game, self.progress),
            sprites: self.static_scene.sprites.clone(),
            actors: self.actors(),
            materials: self.static_scene.palette.materials(
                game,
                self.progress,
                self.options.flip_faces,
                |shut, gate| self.texture_set.gate(shut, self.gates.frame(gate, self.progress)),
            ),
            lights: self.lights(),
            decor: self.decor(),
            overlay: Vec::new(),
        };
        super::brightness::apply(&mut scene, self.options.brightness);
        scene
    }

    /// The height of the floor beneath a position.
    pub(super) fn floor_at(&self, position: DVec2) -> f64 {
        self.game.surroundings().floor(position.floor().as_ivec2(), self.progress)
    }

    fn eye_height(&self, footing: f64, pose: Pose) -> f64 {
        let movement = &self.game.rules.movement;
        let eye = self.blend(
            self.previous_player.eye_height(movement),
            self.game.state.player.eye_height(movement),
        );
        let bob = if self.options.has_head_bob && self.is_armed { HEAD_BOB } else { 0.0 };
        let eye = eye + bob * libm::sin(self.strides() * std::f64::consts::TAU);
        // A player who dies in the air comes down to the ground.
        let fallen = self.game.state.player.footing.ground - footing + FALLEN_EYE;
        let eye = footing + eye + (fallen - eye) * self.fall();
        // A camera inside a low ceiling would see nothing.
        eye.min(f64::from(self.static_scene.ceiling_at(pose.position())) - 1.0 / 32.0)
    }
}

/// `darkness` is how far a guardian has put the room's light out.
fn environment(room: &Room, darkness: f32) -> Environment {
    let Atmosphere { sun, mist, weather } = room.look.atmosphere;
    let left = 1.0 - (1.0 - DARKEST) * darkness;
    Environment {
        floor: room.look.floor,
        ceiling: room.look.ceiling,
        fog: room.look.fog,
        ambient: ambient(room).map(|light| light * left),
        sun: sun.map(|sun| Sun { colour: sun.colour * left, ..sun }),
        mist,
        weather,
    }
}

/// The room's ambient light, or `None` for a room that has no shading.
pub(super) fn ambient(room: &Room) -> Option<Vec3> {
    let brightness = room.look.ambient(!room.lights.is_empty());
    brightness.map(|brightness| unit_colour(brightness.tint) * brightness.level)
}

pub(super) fn unit_colour(colour: [u8; 3]) -> Vec3 {
    Vec3::from(colour.map(f32::from)) / 255.0
}
