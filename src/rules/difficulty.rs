//! How hard the game is.

use serde::{Deserialize, Serialize};

/// A difficulty selects a row set of the tables. `Normal` uses the base rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl Difficulty {
    pub(crate) const NAMES: [(&str, Self); 3] =
        [("easy", Self::Easy), ("normal", Self::Normal), ("hard", Self::Hard)];

    pub(crate) fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }
}
