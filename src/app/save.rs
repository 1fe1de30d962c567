//! A campaign in progress, as data. `storage` keeps it in a versioned file.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::Error;
use crate::game::{Game, GameState, Lasting, fingerprint};
use crate::rules::Difficulty;
use crate::source::Diagnostic;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Save {
    pub(crate) stage: u32,
    pub(crate) difficulty: Difficulty,
    /// The hash of `state`. The game trusts a state's numbers, so none may be damaged.
    checksum: u64,
    #[serde(rename = "moment")]
    state: Value,
}

/// What a save is made from. It is quick to take, and another thread can do the rest.
pub(super) struct Moment {
    stage: u32,
    difficulty: Difficulty,
    state: GameState,
}

impl Moment {
    pub(super) fn of(game: &Game) -> Self {
        let (stage, difficulty) = (game.level.number.unwrap_or(1), game.rules.difficulty);
        Self { stage, difficulty, state: game.state.clone() }
    }
}

impl From<Moment> for Save {
    fn from(Moment { stage, difficulty, state }: Moment) -> Self {
        let state = serde_json::to_value(state).unwrap_or_default();
        Self { stage, difficulty, checksum: checksum_of(&state), state }
    }
}

impl Save {
    pub(crate) fn state(&self) -> Result<GameState, Error> {
        if checksum_of(&self.state) != self.checksum {
            return Err(damaged("its checksum is wrong"));
        }
        GameState::deserialize(&self.state).map_err(|cause| damaged(&cause.to_string()))
    }

    pub(super) fn checksum(&self) -> u64 {
        self.checksum
    }

    /// Reads only what outlasts a stage, so that a fault in the rest does not matter.
    pub(super) fn lasting(&self) -> Result<Lasting, Error> {
        Lasting::deserialize(&self.state).map_err(|cause| damaged(&cause.to_string()))
    }

    pub(super) fn lasting_checksum(&self) -> u64 {
        checksum_of(&json!([self.difficulty, Lasting::STORED_NAMES.map(|name| &self.state[name])]))
    }
}

fn checksum_of(value: &Value) -> u64 {
    fingerprint(value.to_string().bytes())
}

fn damaged(cause: &str) -> Error {
    Error::file(Diagnostic::error("damaged-save", format!("the save is damaged: {cause}")))
}
