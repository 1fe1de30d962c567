//! What the Wilds add to a boss, and the constants of a fight with one. Times are in ticks.

use serde::Deserialize;

use crate::rules::monsters::Voice;
use crate::rules::{Behaviour, Id, Monster, RewardGroup, units};

/// The columns that the Wilds add to `Boss`.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Guardian {
    pub(in crate::rules) boss_id: Id<Monster>,
    picture: String,
    #[serde(deserialize_with = "units::within::<_, 5, 395>")]
    radius: f64,
    #[serde(deserialize_with = "units::length")]
    hover: f64,
    behaviour: Behaviour,
    #[serde(deserialize_with = "units::length")]
    range: f64,
    voice: Voice,
    /// For each phase, the id of the line that announces it.
    pub(crate) lines: [String; 3],
    pub(crate) twists: [Twist; 3],
    pub(crate) gift_group_id: Id<RewardGroup>,
}

/// A rule that holds during one phase of a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Twist {
    Plain,
    Ward,
    Flood,
    Gale,
    Dark,
}

impl Guardian {
    /// Gives a boss this guardian's body and ways.
    pub(in crate::rules) fn embody(&self, mut boss: Monster) -> Monster {
        boss.phases.iter_mut().for_each(|phases| phases.guardian = Some(self.clone()));
        let Self { picture, radius, hover, behaviour, range, voice, .. } = self.clone();
        Monster { picture, radius, hover, behaviour, range, voice, ..boss }
    }
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct GuardianConst {
    #[serde(deserialize_with = "units::length")]
    pub(crate) wake_range: f64,
    #[serde(deserialize_with = "units::nonzero_ticks")]
    pub(crate) entrance_time: u32,
    #[serde(deserialize_with = "units::nonzero_ticks")]
    pub(crate) phase_time: u32,
    #[serde(deserialize_with = "units::nonzero_ticks")]
    pub(crate) death_time: u32,
    pub(crate) daze_share: u32,
    #[serde(deserialize_with = "units::nonzero_ticks")]
    pub(crate) daze_time: u32,
    pub(crate) daze_factor: u32,
    pub(crate) ward_factor: u32,
    #[serde(deserialize_with = "units::within::<_, 0, 800>")]
    pub(crate) gale_speed: f64,
}

impl GuardianConst {
    /// How long a guardian takes to begin a phase.
    pub(crate) fn rousing_time(&self, phase: usize) -> u32 {
        if phase == 0 { self.entrance_time } else { self.phase_time }
    }
}
