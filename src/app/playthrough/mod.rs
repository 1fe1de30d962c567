//! A game being played through its stages: the game, its view, and what leads from one stage to the
//! next. It needs no window, so `--save`, `--state` and the benchmark use it too.

mod starts;
mod wilds;

use glam::{DVec2, UVec2};

use super::prompts::Prompts;
use super::save::Moment;
use super::script::Recording;
use super::summary::StateSummary;
use crate::Error;
use crate::content::{LoadedLevel, campaign};
use crate::game::wilds::CAMP;
use crate::game::{Button, Command, Event, Game, GameState, Setup, Status};
use crate::level::{Pose, Room, Start, Station};
use crate::rules::Campaign;
use crate::rules::text::{Language, Strings};
use crate::scene::{Quad, Scene, TextureId};
use crate::ui::hud_state::Tally;
use crate::view::{self, View, ViewOptions};
pub(super) use starts::Resumed;
pub(super) use wilds::Unsaved;

pub(crate) struct Playthrough {
    loaded: LoadedLevel,
    game: Game,
    view: View,
    pub(super) prompts: Prompts,
    /// The figures of the stage that was just finished, until they are taken.
    tally: Option<Tally>,
    /// The game as it was on entering this room, or on resuming in it.
    checkpoint: GameState,
    /// Whether a room has been entered since the last call of `take_checkpoint`.
    is_at_checkpoint: bool,
    /// The station that was just used, until it is taken.
    opened: Option<Station>,
    /// How the profile has changed since the last call of `take_unsaved`.
    unsaved: Option<Unsaved>,
    has_camp: bool,
    recording: Option<Recording>,
}

impl Playthrough {
    /// Begins a game with the default setup. `start` must be on the floor of one of the rooms.
    pub(crate) fn new(loaded: LoadedLevel, start: Start, view: ViewOptions) -> Self {
        Self::with_setup(loaded, start, view, Setup::default())
    }

    pub(crate) fn with_setup(
        loaded: LoadedLevel,
        start: Start,
        view: ViewOptions,
        setup: Setup,
    ) -> Self {
        let game =
            Game::new(loaded.level.clone(), loaded.options.ruleset.rules.clone(), start, setup);
        let view = View::new(&loaded, &game, view);
        let checkpoint = game.state.clone();
        Self {
            has_camp: wilds::has_camp(&loaded),
            opened: None,
            unsaved: None,
            loaded,
            game,
            view,
            prompts: Prompts::default(),
            tally: None,
            checkpoint,
            is_at_checkpoint: false,
            recording: None,
        }
    }

    /// The level that is being played.
    pub(crate) fn loaded(&self) -> &LoadedLevel {
        &self.loaded
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    #[cfg(test)]
    pub(crate) fn game_mut(&mut self) -> &mut Game {
        &mut self.game
    }

    pub(crate) fn campaign(&self) -> Campaign {
        self.loaded.options.ruleset.campaign()
    }

    pub(crate) fn room(&self) -> &Room {
        self.game.surroundings().room
    }

    pub(crate) fn is_plain(&self) -> bool {
        self.loaded.level.is_plain()
    }

    pub(crate) fn status(&self) -> Status {
        self.game.state.status
    }

    pub(crate) fn is_over(&self) -> bool {
        self.status() != Status::Playing
    }

    pub(crate) fn state(&self) -> StateSummary {
        StateSummary::of(&self.game)
    }

    /// The slot of the weapon that is `step` places after the one in hand, among those owned.
    pub(crate) fn next_weapon(&self, step: i32) -> u8 {
        let inventory = &self.game.state.inventory;
        let owned: Vec<_> = self
            .game
            .rules
            .weapons
            .iter()
            .filter(|(id, _)| inventory.weapons.contains_key(id))
            .collect();
        let held = owned.iter().position(|(id, _)| **id == inventory.in_hand).unwrap_or(0);
        owned[(held as i32 + step).rem_euclid(owned.len() as i32) as usize].1.slot
    }

    /// Sends every command and order from now on to `recording` too. No script can say that the
    /// game began again, so the caller must not restart or resume it.
    pub(crate) fn record_to(&mut self, recording: Recording) {
        self.recording = Some(recording);
    }

    pub(crate) fn recording(&self) -> Option<&Recording> {
        self.recording.as_ref()
    }

    /// Advances by one tick. Once the game is over, that only lets the effects on screen finish.
    /// Fails if the next stage cannot be loaded, or the recording cannot be written.
    pub(crate) fn tick(&mut self, command: Command) -> Result<(), Error> {
        if !self.is_over()
            && let Some(recording) = &mut self.recording
        {
            recording.add(command)?;
        }
        let previous_player = self.game.state.player;
        let offered = command.buttons.holds(Button::Use).then(|| self.game.usable());
        let events = self.game.tick(command);
        if let Some(offered) = offered {
            self.prompts.count(&self.game, offered, &events);
        }
        self.prompts.learn(&self.game, &events);
        self.view.tick(&self.game, previous_player, &events);
        self.note(&events);
        if events.contains(&Event::ReachedExit) {
            self.finish_stage(events.contains(&Event::Left(CAMP)))?;
        } else if events.contains(&Event::EnteredRoom) {
            self.set_checkpoint();
        }
        Ok(())
    }

    fn set_checkpoint(&mut self) {
        (self.checkpoint, self.is_at_checkpoint) = (self.game.state.clone(), true);
    }

    fn finish_stage(&mut self, leads_to_camp: bool) -> Result<(), Error> {
        let next = match leads_to_camp && self.has_camp {
            true => campaign::numbered(&self.loaded, CAMP)?,
            false => campaign::next_after(&self.loaded)?,
        };
        self.tally = Some(view::tally(&self.game, self.loaded.path.as_deref()));
        match next {
            Some(next) => self.start_stage(next),
            None => self.game.state.status = Status::Won,
        }
        Ok(())
    }

    fn start_stage(&mut self, loaded: LoadedLevel) {
        self.game.start_stage(loaded.level.clone());
        self.cut_to_stage(loaded);
    }

    /// Returns a stage's figures once after its exit. The game is by then in the next stage, or
    /// won.
    pub(crate) fn take_tally(&mut self) -> Option<Tally> {
        self.tally.take()
    }

    /// Returns true once after each room that is entered, which is when the game is saved.
    pub(crate) fn take_checkpoint(&mut self) -> bool {
        std::mem::take(&mut self.is_at_checkpoint)
    }

    #[cfg(test)]
    pub(crate) fn save(&self) -> super::save::Save {
        self.moment().into()
    }

    pub(super) fn moment(&self) -> Moment {
        Moment::of(&self.game)
    }

    pub(crate) fn set_language(&mut self, language: Language) -> Result<(), Error> {
        let ruleset = &mut self.loaded.options.ruleset;
        *ruleset = ruleset.in_language(language)?;
        self.game.rules = ruleset.rules.clone();
        Ok(())
    }

    /// Swaps in an edited version of the stage or the tables, from the same spot.
    pub(crate) fn replace_level(&mut self, loaded: LoadedLevel) {
        self.game.replace(loaded.level.clone(), loaded.options.ruleset.rules.clone());
        self.view.swap_stage(&loaded, &self.game);
        self.loaded = loaded;
        self.set_checkpoint();
    }

    fn cut_to_stage(&mut self, loaded: LoadedLevel) {
        self.view.cut_to_stage(&loaded, &self.game);
        self.has_camp = wilds::has_camp(&loaded);
        self.loaded = loaded;
        self.set_checkpoint();
    }
}

/// These methods give what there is to see and hear. [`View`] explains their arguments.
impl Playthrough {
    pub(crate) fn view_mut(&mut self) -> &mut ViewOptions {
        &mut self.view.options
    }

    pub(crate) fn strings(&self) -> &Strings {
        &self.game.rules.strings
    }

    /// The view after the latest tick, without the HUD.
    pub(crate) fn scene(&self) -> Scene {
        self.scene_between_ticks(1.0, DVec2::ZERO)
    }

    /// The view after the latest tick with the HUD, for a picture of this size.
    pub(crate) fn frame(&self, size: UVec2) -> Scene {
        Scene { overlay: self.overlay(size, 1.0), ..self.scene() }
    }

    pub(crate) fn scene_between_ticks(&self, progress: f64, lead: DVec2) -> Scene {
        self.view.scene(&self.game, progress, lead)
    }

    pub(crate) fn scene_from(&self, pose: Pose) -> Scene {
        self.view.scene_from(&self.game, pose)
    }

    /// The frame that a player at `pose` would have, HUD and all.
    pub(crate) fn frame_from(&self, pose: Pose, size: UVec2) -> Scene {
        let mut game = self.game.clone();
        game.place_player(pose);
        let overlay = self.view.overlay(&game, &self.prompts.guidance(&game), size, 1.0);
        Scene { overlay, ..self.view.scene_from(&game, pose) }
    }

    pub(crate) fn overlay(&self, size: UVec2, progress: f64) -> Vec<Quad> {
        self.view.overlay(&self.game, &self.prompts.guidance(&self.game), size, progress)
    }

    /// The texture of a portrait, a postcard or an icon, for a quad over this stage's scene.
    pub(crate) fn picture(&self, name: &str) -> Option<TextureId> {
        self.view.picture(&self.game, name)
    }

    pub(crate) fn previews(&self) -> impl Iterator<Item = Scene> {
        self.view.previews(&self.game)
    }

    pub(crate) fn take_sounds(&mut self) -> Vec<(String, Option<DVec2>)> {
        self.view.take_sounds()
    }

    pub(crate) fn music(&self) -> Option<String> {
        view::music(&self.game)
    }
}

#[cfg(test)]
mod tests;
