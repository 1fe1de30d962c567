//! Which game is played.

use serde::{Deserialize, Serialize};

use crate::tables::Files;

/// A built-in campaign, with its own tables and stages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Campaign {
    #[default]
    Classic,
    Wilds,
}

impl Campaign {
    pub(crate) const NAMES: [(&str, Self); 2] =
        [("classic", Self::Classic), ("wilds", Self::Wilds)];

    pub(crate) fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    /// The Wilds begin in their camp, which is stage 0.
    pub(crate) fn first_stage(self) -> u32 {
        u32::from(self == Self::Classic)
    }

    /// The campaign that these tables are for.
    pub(crate) fn of_tables(files: &Files) -> Self {
        if files.declares("PartyConst") { Self::Wilds } else { Self::Classic }
    }
}
