//! Beginning a game, going on with a saved one, and going back in one.

use super::Playthrough;
use crate::Error;
use crate::app::save::Save;
use crate::content::{LoadOptions, LoadedLevel, campaign};
use crate::game::{Game, Setup};
use crate::rules::{Campaign, Difficulty};

/// How much of a profile's file could be used.
pub(in crate::app) enum Resumed {
    Soundly,
    /// The stage's state could not be read for this reason, so play goes on from the camp.
    Salvaged(Error),
}

impl Playthrough {
    /// Begins a built-in campaign.
    pub(crate) fn new_game(
        &mut self,
        campaign: Campaign,
        difficulty: Difficulty,
        seed: u64,
    ) -> Result<(), Error> {
        let loaded = campaign::stage(campaign.first_stage(), self.options(campaign, difficulty)?)?;
        let (level, rules) = (loaded.level.clone(), loaded.options.ruleset.rules.clone());
        self.game =
            Game::new(level, rules, loaded.level.start, Setup { seed, ..self.game.state.setup });
        self.begin_again(loaded);
        Ok(())
    }

    /// Goes on with a save of the classic campaign.
    pub(crate) fn resume(&mut self, save: Save) -> Result<(), Error> {
        let state = save.state()?;
        let options = self.options(Campaign::Classic, save.difficulty)?;
        let loaded = campaign::stage(save.stage, options)?;
        self.game = Game::resume(loaded.level.clone(), loaded.options.ruleset.rules.clone(), state);
        self.begin_again(loaded);
        Ok(())
    }

    /// Goes on with a profile of the Wilds, from the camp if its stage cannot be played as it was.
    pub(in crate::app) fn resume_profile(&mut self, save: &Save) -> Result<Resumed, Error> {
        let options = self.options(Campaign::Wilds, save.difficulty)?;
        let (rules, state) = (options.ruleset.rules.clone(), save.state());
        if let Ok(state) = &state
            && let Ok(loaded) = campaign::stage(save.stage, options.clone())
            && state.fits(&loaded.level, &rules)
        {
            self.game = Game::resume(loaded.level.clone(), rules, state.clone());
            self.begin_again(loaded);
        } else {
            let camp = campaign::stage(Campaign::Wilds.first_stage(), options)?;
            self.game = Game::with_lasting(camp.level.clone(), rules, save.lasting()?);
            self.begin_again(camp);
        }
        Ok(state.map_or_else(Resumed::Salvaged, |_| Resumed::Soundly))
    }

    /// A game on this stage with a save's profile, to read that from.
    pub(in crate::app) fn with_profile_of(&self, save: &Save) -> Option<Game> {
        let (level, rules) = (self.game.level.clone(), self.game.rules.clone());
        Some(Game::with_lasting(level, rules, save.lasting().ok()?))
    }

    /// Goes back to the checkpoint.
    pub(crate) fn retry_room(&mut self) {
        let (level, rules) = (self.game.level.clone(), self.game.rules.clone());
        self.game = Game::resume(level, rules, self.checkpoint.clone());
        self.begin_again(self.loaded.clone());
        // The save is this checkpoint already, or a later moment of the same room.
        self.is_at_checkpoint = false;
    }

    pub(crate) fn restart_stage(&mut self) {
        self.game.restart_stage();
        self.begin_again(self.loaded.clone());
    }

    fn options(&self, campaign: Campaign, difficulty: Difficulty) -> Result<LoadOptions, Error> {
        let options = &self.loaded.options;
        Ok(LoadOptions { ruleset: options.ruleset.at_campaign(campaign, difficulty)?, ..*options })
    }

    fn begin_again(&mut self, loaded: LoadedLevel) {
        (self.tally, self.opened) = (None, None);
        self.view.forget_events();
        self.cut_to_stage(loaded);
    }
}
