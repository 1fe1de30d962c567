//! A campaign in progress, as data. `storage` keeps it in a versioned file.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Error;
use crate::game::{Game, GameState, fingerprint};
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

impl Save {
    pub(super) fn of(game: &Game) -> Self {
        let state = serde_json::to_value(&game.state).unwrap_or_default();
        Self {
            stage: game.level.number.unwrap_or(1),
            difficulty: game.rules.difficulty,
            checksum: fingerprint(state.to_string().bytes()),
            state,
        }
    }

    pub(crate) fn state(&self) -> Result<GameState, Error> {
        let damaged = |cause: &str| {
            Error::file(Diagnostic::error("damaged-save", format!("the save is damaged: {cause}")))
        };
        if fingerprint(self.state.to_string().bytes()) != self.checksum {
            return Err(damaged("its checksum is wrong"));
        }
        GameState::deserialize(&self.state).map_err(|cause| damaged(&cause.to_string()))
    }
}
