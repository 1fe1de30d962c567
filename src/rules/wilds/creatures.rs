//! Species, their forms, and how they grow.

use serde::Deserialize;

use super::RequirementGroup;
use crate::rules::{Cost, Grade, Id, Monster, Skill, StatBlock, WHOLE, units};

#[derive(Clone, Debug)]
pub(crate) struct Species {
    /// Its forms, from the first. There is at least one.
    pub(crate) forms: Vec<Id<Monster>>,
}

/// The columns that the Wilds add to `Monster`.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct CreatureForm {
    pub(crate) monster_id: Id<Monster>,
    pub(crate) display_code: String,
    pub(crate) species_id: Id<Species>,
    /// Which form of its species it is, from 1.
    pub(crate) stage: u32,
    pub(crate) max_stage: u32,
    pub(crate) description: String,
    pub(crate) grade: Grade,
    pub(crate) role: Role,
    pub(super) habitat: u64,
    pub(crate) icon: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Role {
    Vanguard,
    Breaker,
    Warden,
    Tuner,
}

impl Role {
    pub(super) const NAMES: [&str; 4] =
        ["role_vanguard", "role_breaker", "role_warden", "role_tuner"];

    /// The id of its name in the string table.
    pub(crate) fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub(crate) enum CodexState {
    Unknown,
    Sighted,
    Recorded,
    Studied,
}

impl CodexState {
    pub(super) const NAMES: [&str; 4] =
        ["codex_unknown", "codex_sighted", "codex_recorded", "codex_studied"];

    /// The id of its name in the string table.
    pub(crate) fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct GradeTrait {
    pub(super) grade: Grade,
    pub(crate) name: String,
    #[serde(deserialize_with = "units::colour")]
    pub(crate) colour: [u8; 3],
    pub(crate) bind_rate: u32,
    pub(crate) shards: u32,
    pub(crate) weight: u16,
    pub(crate) meetings: u32,
    /// What each level costs, from level 2.
    #[serde(skip)]
    pub(crate) level_costs: Vec<Vec<Cost>>,
    /// The ranks of resonance, from 1.
    #[serde(skip)]
    pub(crate) ranks: Vec<Rank>,
}

/// The columns that the Wilds add to `GrowthCurve`.
#[derive(Deserialize)]
pub(super) struct LevelCost {
    pub(super) grade: Grade,
    pub(super) level: u32,
    pub(super) costs: Vec<Option<Cost>>,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Rank {
    pub(super) grade: Grade,
    pub(super) rank: u32,
    stat_factor: u32,
    pub(crate) shard_cost: u32,
}

impl Rank {
    pub(crate) fn factors(&self) -> StatBlock {
        StatBlock::factors(self.stat_factor, self.stat_factor, self.stat_factor)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub(crate) enum Standing {
    Wild,
    Guardian,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Ferocity {
    pub(super) standing: Standing,
    hp_factor: u32,
    attack_factor: u32,
}

impl Ferocity {
    pub(in crate::rules) fn factors(&self) -> StatBlock {
        StatBlock::factors(self.hp_factor, self.attack_factor, WHOLE)
    }
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Awakening {
    pub(super) from_monster_id: Id<Monster>,
    pub(crate) to_monster_id: Id<Monster>,
    pub(crate) requirement_group_id: Id<RequirementGroup>,
    pub(crate) shard_cost: u32,
    pub(crate) costs: Vec<Cost>,
}

/// The columns that the Wilds add to `Skill`.
#[derive(Deserialize)]
pub(super) struct SkillRow {
    pub(super) skill_id: Id<Skill>,
    pub(super) name: Option<String>,
    pub(super) description: Option<String>,
}

/// The ids of a skill's texts. Every skill of a form has them.
#[derive(Clone, Debug)]
pub(crate) struct SkillText {
    pub(crate) name: String,
    pub(crate) description: String,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct SkillLevel {
    pub(super) skill_id: Id<Skill>,
    pub(super) level: u32,
    pub(crate) power_factor: u32,
    pub(crate) costs: Vec<Cost>,
}
