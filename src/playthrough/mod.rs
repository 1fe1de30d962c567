//! A level being played: loading it, feeding it commands, and showing it as a [`Scene`].
//!
//! [`Scene`]: crate::scene::Scene

pub(crate) mod campaign;
mod feedback;
mod load;
pub(crate) mod poses;
mod ruleset;
mod save;
mod scenery;
pub(crate) mod script;
mod show;
mod state;
mod textures;
mod watch;

use std::hash::{BuildHasher, RandomState};
use std::sync::OnceLock;

use crate::Error;
use crate::game::{Command, Event, Game, Player, Setup, Status};
use crate::level::{Room, Start};
use crate::rules::Difficulty;
use crate::rules::text::Language;
use crate::ui::readout::Tally;
use feedback::Feedback;
pub(crate) use load::{LoadOptions, Loaded, read_draft};
pub(crate) use ruleset::Ruleset;
pub(crate) use save::Save;
pub(crate) use scenery::ViewOptions;
use scenery::{Gallery, Scenery};
use script::Recording;
pub(crate) use state::State;
pub(crate) use watch::Watcher;

/// A different one each time, for a game that a person plays.
pub(crate) fn fresh_seed() -> u64 {
    RandomState::new().hash_one(())
}

pub(crate) struct Playthrough {
    loaded: Loaded,
    game: Game,
    view: ViewOptions,
    scenery: Scenery,
    /// Made when the stage is first shown, which a run that only wants its state never does.
    gallery: OnceLock<Gallery>,
    feedback: Feedback,
    /// The player a tick ago, for frames that fall between ticks.
    earlier: Player,
    /// Of the stage just finished, until it is taken.
    tally: Option<Tally>,
    /// A room has been entered since this was last taken.
    is_at_checkpoint: bool,
    recording: Option<Recording>,
}

impl Playthrough {
    /// `start` must be on the floor of one of the level's rooms.
    pub(crate) fn new(loaded: Loaded, start: Start, view: ViewOptions) -> Self {
        Self::with_setup(loaded, start, view, Setup::default())
    }

    pub(crate) fn with_setup(
        loaded: Loaded,
        start: Start,
        view: ViewOptions,
        setup: Setup,
    ) -> Self {
        let game =
            Game::new(loaded.level.clone(), loaded.options.ruleset.rules.clone(), start, setup);
        Self {
            scenery: Scenery::new(&game),
            gallery: OnceLock::new(),
            feedback: Feedback::default(),
            earlier: game.now.player,
            tally: None,
            is_at_checkpoint: false,
            recording: None,
            game,
            loaded,
            view,
        }
    }

    /// The current stage.
    pub(crate) fn loaded(&self) -> &Loaded {
        &self.loaded
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn room(&self) -> &Room {
        self.game.surroundings().room
    }

    pub(crate) fn is_plain(&self) -> bool {
        self.loaded.level.is_plain()
    }

    pub(crate) fn status(&self) -> Status {
        self.game.now.status
    }

    pub(crate) fn is_over(&self) -> bool {
        self.status() != Status::Playing
    }

    pub(crate) fn state(&self) -> State {
        State::of(&self.game)
    }

    /// The slot of the next weapon that the player has, or with -1 the one before.
    pub(crate) fn next_weapon(&self, step: i32) -> u8 {
        let kit = &self.game.now.kit;
        let owned: Vec<_> =
            self.game.rules.weapons.iter().filter(|(id, _)| kit.weapons.contains_key(id)).collect();
        let held = owned.iter().position(|(id, _)| **id == kit.in_hand).unwrap_or(0);
        owned[(held as i32 + step).rem_euclid(owned.len() as i32) as usize].1.slot
    }

    /// Every command from now on also goes to `recording`. No script can say that the game began
    /// again, so the caller must not restart or resume it.
    pub(crate) fn record_to(&mut self, recording: Recording) {
        self.recording = Some(recording);
    }

    pub(crate) fn recording(&self) -> Option<&Recording> {
        self.recording.as_ref()
    }

    /// Once the game is over, it only lets the last things on screen play out. Fails if the next
    /// stage cannot be loaded, or the recording cannot be written.
    pub(crate) fn tick(&mut self, command: Command) -> Result<(), Error> {
        self.earlier = self.game.now.player;
        if !self.is_over()
            && let Some(recording) = &mut self.recording
        {
            recording.add(command)?;
        }
        let mut events = self.game.tick(command);
        if !self.is_armed() {
            events.retain(|event| matches!(event, Event::DoorMoved { .. } | Event::FoundSecret(_)));
        }
        // The other events of such a tick are about the room that has been left.
        if events.last() == Some(&Event::EnteredRoom) {
            events = vec![Event::EnteredRoom];
        }
        self.feedback.tick(&events, &self.game);
        match events.last() {
            Some(Event::EnteredRoom) => self.cut_to_new_room(),
            Some(Event::ReachedExit) => self.finish_stage()?,
            _ if self.scenery.is_stale(&self.game) => self.scenery = Scenery::new(&self.game),
            _ => {}
        }
        Ok(())
    }

    fn finish_stage(&mut self) -> Result<(), Error> {
        let next = campaign::next_after(&self.loaded)?;
        self.tally = Some(self.count_up());
        match next {
            Some(next) => {
                self.game.start_stage(next.level.clone());
                self.cut_to_stage(next);
            }
            None => self.game.now.status = Status::Won,
        }
        Ok(())
    }

    /// `Some` once after each exit. The game is then already in the next stage, or won.
    pub(crate) fn take_tally(&mut self) -> Option<Tally> {
        self.tally.take()
    }

    /// True once after each room that is entered.
    pub(crate) fn take_checkpoint(&mut self) -> bool {
        std::mem::take(&mut self.is_at_checkpoint)
    }

    pub(crate) fn save(&self) -> Save {
        Save::of(&self.game)
    }

    /// Goes on with a saved campaign.
    pub(crate) fn resume(&mut self, save: Save) -> Result<(), Error> {
        let moment = save.moment()?;
        let loaded = campaign::builtin(
            save.stage,
            self.options_for(save.difficulty, self.game.rules.language)?,
        )?;
        self.game =
            Game::resume(loaded.level.clone(), loaded.options.ruleset.rules.clone(), moment);
        self.begin_again(loaded);
        Ok(())
    }

    /// Begins the campaign.
    pub(crate) fn new_game(&mut self, difficulty: Difficulty, seed: u64) -> Result<(), Error> {
        let loaded = campaign::builtin(1, self.options_for(difficulty, self.game.rules.language)?)?;
        let (level, rules) = (loaded.level.clone(), loaded.options.ruleset.rules.clone());
        self.game =
            Game::new(level, rules, loaded.level.start, Setup { seed, ..self.game.now.setup });
        self.begin_again(loaded);
        Ok(())
    }

    pub(crate) fn restart_stage(&mut self) {
        self.game.restart_stage();
        self.begin_again(self.loaded.clone());
    }

    pub(crate) fn set_language(&mut self, language: Language) -> Result<(), Error> {
        self.loaded.options = self.options_for(self.game.rules.difficulty, language)?;
        self.game.rules = self.loaded.options.ruleset.rules.clone();
        Ok(())
    }

    /// Swaps in an edited version of the stage or the tables, from the same spot.
    pub(crate) fn replace_level(&mut self, loaded: Loaded) {
        self.game.replace(loaded.level.clone(), loaded.options.ruleset.rules.clone());
        self.cut_to_stage(loaded);
        self.feedback.entered = None;
    }

    fn options_for(
        &self,
        difficulty: Difficulty,
        language: Language,
    ) -> Result<LoadOptions, Error> {
        let options = &self.loaded.options;
        let Ruleset { book, rules, .. } = &options.ruleset;
        if (rules.difficulty, rules.language) == (difficulty, language) {
            return Ok(options.clone());
        }
        Ok(LoadOptions { ruleset: Ruleset::read(book.clone(), difficulty, language)?, ..*options })
    }

    fn begin_again(&mut self, loaded: Loaded) {
        (self.feedback, self.tally) = (Feedback::default(), None);
        self.cut_to_stage(loaded);
    }

    fn cut_to_stage(&mut self, loaded: Loaded) {
        (self.loaded, self.gallery) = (loaded, OnceLock::new());
        self.cut_to_new_room();
    }

    fn cut_to_new_room(&mut self) {
        self.scenery = Scenery::new(&self.game);
        self.earlier = self.game.now.player;
        self.is_at_checkpoint = true;
        self.feedback.cut_to_new_room();
    }
}

#[cfg(test)]
mod tests;
