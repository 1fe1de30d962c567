//! The constant sets of `WildsConst.tsv`. Times are in ticks.

use std::num::NonZeroU8;

use serde::Deserialize;

use crate::rules::{Currency, Id, Item, RewardGroup, Skill, units};

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct CollectionConst {
    pub(crate) snare_item: Id<Item>,
    pub(crate) snare_skill: Id<Skill>,
    pub(crate) status_bonus: u32,
    pub(crate) best_chance: u32,
    pub(crate) struggles: NonZeroU8,
    #[serde(deserialize_with = "units::nonzero_ticks")]
    pub(crate) struggle_time: u32,
    pub(crate) rage_ratio: u32,
    #[serde(deserialize_with = "units::nonzero_ticks")]
    pub(crate) rage_time: u32,
    pub(crate) unrecorded_factor: u32,
    pub(crate) outfit: Id<RewardGroup>,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct GrowthConst {
    pub(super) level_caps: Vec<u32>,
    pub(super) skill_caps: Vec<u32>,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct CodexConst {
    #[serde(deserialize_with = "units::length")]
    pub(crate) sight_range: f64,
    pub(crate) sight_angle: f64,
    pub(crate) fight_meetings: u32,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct MissionConst {
    pub(crate) daily: u8,
    pub(crate) weekly: u8,
    pub(crate) reset_hour: u8,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct IdleConst {
    pub(crate) most_hours: NonZeroU8,
    pub(crate) most_away: u8,
    pub(crate) level_bonus: u32,
    pub(crate) element_factor: u32,
    pub(crate) food: Id<Currency>,
}
