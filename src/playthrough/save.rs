//! A campaign in progress, as data. The window keeps it in a versioned file.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Error;
use crate::game::{Game, Moment, fingerprint};
use crate::rules::Difficulty;
use crate::source::Diagnostic;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Save {
    pub(crate) stage: u32,
    pub(crate) difficulty: Difficulty,
    /// Of `moment` as it was written. The game trusts a moment's numbers, so none may be damaged.
    checksum: u64,
    moment: Value,
}

impl Save {
    pub(super) fn of(game: &Game) -> Self {
        let moment = serde_json::to_value(&game.now).unwrap_or_default();
        Self {
            stage: game.level.number.unwrap_or(1),
            difficulty: game.rules.difficulty,
            checksum: fingerprint(moment.to_string().bytes()),
            moment,
        }
    }

    pub(crate) fn moment(&self) -> Result<Moment, Error> {
        let damaged = |cause: &str| {
            Error::file(Diagnostic::error("damaged-save", format!("the save is damaged: {cause}")))
        };
        if fingerprint(self.moment.to_string().bytes()) != self.checksum {
            return Err(damaged("its checksum is wrong"));
        }
        Moment::deserialize(&self.moment).map_err(|cause| damaged(&cause.to_string()))
    }
}
