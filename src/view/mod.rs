//! From the game's state to what is seen and heard: a [`Scene`], the HUD, sounds and music.
//!
//! It only reads the game, so nothing in here can change how a recording plays.

mod actors;
mod brightness;
mod decor;
mod feedback;
mod gates;
mod hud;
mod lights;
mod materials;
mod music;
mod options;
mod scene_builder;
pub(crate) mod screen_pictures;
mod sectors;
mod static_scene;
mod tally;
mod texture_set;
mod variants;
mod weapon_motion;
mod wilds;
mod wind;

use std::sync::OnceLock;

use glam::{DVec2, UVec2};

use crate::content::LoadedLevel;
use crate::game::wilds::News;
use crate::game::{Event, Game, Player, Status};
use crate::level::Pose;
use crate::scene::{Quad, Scene, TextureId};
use crate::ui::{self, hud_state::Guidance};
use feedback::Feedback;
use gates::Gates;
pub(crate) use music::music;
pub(crate) use options::ViewOptions;
use scene_builder::SceneBuilder;
use static_scene::StaticScene;
pub(crate) use tally::tally;
use texture_set::TextureSet;
use weapon_motion::WeaponMotion;
#[cfg(test)]
pub(crate) use wilds::Yard;
pub(crate) use wilds::station_name;

/// The state that showing a game needs to keep from one frame to the next.
pub(crate) struct View {
    pub(crate) options: ViewOptions,
    loaded: LoadedLevel,
    static_scene: StaticScene,
    /// The textures are loaded when the stage is first shown, so `--state` alone never loads them.
    texture_set: OnceLock<TextureSet>,
    feedback: Feedback,
    gates: Gates,
    weapon_motion: WeaponMotion,
    /// The player a tick ago, for frames that fall between ticks.
    previous_player: Player,
}

/// These methods keep the view up to date with the game.
impl View {
    pub(crate) fn new(loaded: &LoadedLevel, game: &Game, options: ViewOptions) -> Self {
        Self {
            options,
            loaded: loaded.clone(),
            static_scene: StaticScene::new(game),
            texture_set: OnceLock::new(),
            feedback: Feedback::default(),
            gates: Gates::default(),
            weapon_motion: WeaponMotion::default(),
            previous_player: game.state.player,
        }
    }

    /// Records the events of a tick. `previous_player` is the player as they were before it.
    pub(crate) fn tick(&mut self, game: &Game, previous_player: Player, events: &[Event]) {
        self.previous_player = previous_player;
        let has_changed_room = events.last() == Some(&Event::EnteredRoom);
        let is_armed = self.is_armed();
        let is_shown = |event: &&Event| {
            use Event::{DoorMoved, FoundSecret, LiftMoved, NeedsSwitch, Threw, Wilds};
            match event {
                // In camp these come of orders, which the screens show.
                Wilds(News::Gained(_) | News::Codex { .. } | News::MissionDone(_)) => {
                    is_armed && !game.is_in_camp()
                }
                // The other events of such a tick are about the room that has been left.
                _ if has_changed_room => is_armed && **event == Event::EnteredRoom,
                DoorMoved { .. } | FoundSecret(_) | LiftMoved { .. } | NeedsSwitch | Threw(_) => {
                    true
                }
                _ => is_armed,
            }
        };
        self.feedback.tick(&Vec::from_iter(events.iter().filter(is_shown)), game);
        if let Some(texture_set) = self.texture_set.get_mut().filter(|_| is_armed) {
            texture_set.add_friends(&self.loaded, game);
        }
        if has_changed_room {
            self.cut_to_room(game);
        } else if self.static_scene.is_stale(game) {
            self.static_scene = StaticScene::new(game);
        }
        self.move_gates(game);
        let felt = if has_changed_room { &[Event::EnteredRoom] } else { events };
        self.weapon_motion.tick(game, &self.previous_player, felt);
    }

    fn move_gates(&mut self, game: &Game) {
        let (opened, sound) =
            (self.gates.tick(game, self.previous_player.position), &game.rules.sounds.gate_opened);
        if opened.is_some() && !sound.is_empty() {
            self.feedback.sounds.push((sound.clone(), opened));
        }
        if let Some(texture_set) = self.texture_set.get_mut().filter(|_| !self.gates.are_shut()) {
            texture_set.add_gate_frames(&self.loaded);
        }
    }

    /// Fades in on another stage. Messages stay on screen, and sounds still play.
    pub(crate) fn cut_to_stage(&mut self, loaded: &LoadedLevel, game: &Game) {
        let feedback = std::mem::take(&mut self.feedback);
        *self = Self { feedback, ..Self::new(loaded, game, self.options) };
        self.feedback.cut_to_new_room();
    }

    /// Shows an edited version of the stage at once, with no fade.
    pub(crate) fn swap_stage(&mut self, loaded: &LoadedLevel, game: &Game) {
        self.cut_to_stage(loaded, game);
        self.feedback.entered = None;
    }

    /// Drops the messages, flashes and sounds of what has happened so far.
    pub(crate) fn forget_events(&mut self) {
        (self.feedback, self.weapon_motion) = Default::default();
    }

    fn cut_to_room(&mut self, game: &Game) {
        (self.static_scene, self.previous_player) = (StaticScene::new(game), game.state.player);
        self.gates = Gates::on_arrival(game);
        self.feedback.cut_to_new_room();
    }

    /// Whether the player's weapon is seen and heard. In a plain scene it is not, unless the HUD is
    /// asked for.
    fn is_armed(&self) -> bool {
        !self.loaded.level.is_plain() || self.options.shows_hud == Some(true)
    }
}

/// These methods show the game. `progress` runs from 0, the previous tick, to 1, the latest.
impl View {
    /// The player's view without the HUD, turned further by `lead`: the degrees right and up that
    /// the mouse is ahead of the game.
    pub(crate) fn scene(&self, game: &Game, progress: f64, lead: DVec2) -> Scene {
        let is_over = game.state.status != Status::Playing;
        self.builder(game, progress).scene(if is_over { DVec2::ZERO } else { lead })
    }

    /// The room as it is now, from any pose on its floor.
    pub(crate) fn scene_from(&self, game: &Game, pose: Pose) -> Scene {
        self.builder(game, 1.0).scene_from(pose)
    }

    /// The HUD for a picture of this size, if it is shown. A plain scene in a window has only the
    /// prompt.
    pub(crate) fn overlay(
        &self,
        game: &Game,
        guidance: &Guidance,
        size: UVec2,
        progress: f64,
    ) -> Vec<Quad> {
        let (options, is_plain) = (self.options, self.loaded.level.is_plain());
        let (mut quads, has_prompt) = if options.shows_hud.unwrap_or(!is_plain) {
            let state = self.builder(game, progress).hud_state(guidance);
            (ui::hud(&state, &game.rules.strings, size, options.hud), !options.hud.shows_map)
        } else {
            (Vec::new(), options.is_live && options.shows_hud.is_none())
        };
        let prompt = guidance.prompt.iter().filter(|_| has_prompt);
        quads.extend(prompt.flat_map(|it| ui::prompt(it, size, options.hud)));
        quads
    }

    /// A scene of each room, so that the shaders that it needs can be compiled before play.
    pub(crate) fn previews<'a>(&'a self, game: &'a Game) -> impl Iterator<Item = Scene> {
        let (mut visiting, feedback) = (game.clone(), Feedback::default());
        (0..game.level.rooms.len()).map(move |room| {
            visiting.state.room = room;
            let builder = SceneBuilder {
                game: &visiting,
                static_scene: &StaticScene::new(&visiting),
                feedback: &feedback,
                ..self.builder(game, 1.0)
            };
            builder.scene_from(game.level.rooms[room].entry)
        })
    }

    /// Takes the sounds since the last call, each with its position unless it is the player's own.
    pub(crate) fn take_sounds(&mut self) -> Vec<(String, Option<DVec2>)> {
        std::mem::take(&mut self.feedback.sounds)
    }

    /// The texture of one of the tables' pictures, in every scene of this stage.
    pub(crate) fn picture(&self, game: &Game, name: &str) -> Option<TextureId> {
        self.texture_set(game).get(name)
    }

    fn texture_set(&self, game: &Game) -> &TextureSet {
        self.texture_set.get_or_init(|| {
            let mut texture_set = TextureSet::new(&self.loaded, game, self.is_armed());
            if self.options.is_live || !self.gates.are_shut() {
                texture_set.add_gate_frames(&self.loaded);
            }
            texture_set
        })
    }

    fn builder<'a>(&'a self, game: &'a Game, progress: f64) -> SceneBuilder<'a> {
        SceneBuilder {
            game,
            previous_player: &self.previous_player,
            static_scene: &self.static_scene,
            texture_set: self.texture_set(game),
            feedback: &self.feedback,
            gates: &self.gates,
            weapon_motion: &self.weapon_motion,
            options: self.options,
            is_armed: self.is_armed(),
            progress: if game.state.status == Status::Playing { progress } else { 1.0 },
        }
    }
}
