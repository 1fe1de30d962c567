//! Regions with their creatures and yields, and what pays for progress.

use serde::{Deserialize, Serialize};

use super::{CreatureForm, Cycle, RequirementGroup};
use crate::rules::{Element, Id, Monster, Region, RewardGroup, units};

/// The columns that the Wilds add to `Region`, with its rows of other tables.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct WildRegion {
    pub(crate) region_id: Id<Region>,
    pub(crate) name: String,
    pub(crate) order: u32,
    pub(crate) theme_element: Id<Element>,
    pub(crate) background: String,
    pub(crate) requirement_group_id: Option<Id<RequirementGroup>>,
    #[serde(skip)]
    pub(crate) encounters: Encounters,
    /// One for each hour that an expedition can last.
    #[serde(skip)]
    pub(crate) yields: Vec<HourYield>,
}

impl WildRegion {
    /// Whether a form is wild here.
    pub(crate) fn is_habitat_of(&self, form: &CreatureForm) -> bool {
        form.habitat.checked_shr(self.order.wrapping_sub(1)).is_some_and(|bits| bits & 1 == 1)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Encounters {
    /// What the hidden slot waits for.
    pub(crate) requirement_group_id: Option<Id<RequirementGroup>>,
    pub(crate) entries: Vec<EncounterEntry>,
}

#[derive(Deserialize)]
pub(super) struct EncounterRow {
    pub(super) region_id: Id<Region>,
    pub(super) requirement_group_id: Option<Id<RequirementGroup>>,
    pub(super) entries: Vec<EncounterEntry>,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct EncounterEntry {
    pub(crate) monster_id: Id<Monster>,
    pub(crate) weight: u16,
    pub(crate) encounter_slot: Slot,
}

/// How a creature comes to be in a region.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Slot {
    #[default]
    Common,
    Rare,
    Hidden,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct HourYield {
    pub(super) region_id: Id<Region>,
    pub(super) hour_band: u32,
    pub(crate) gold_per_hour: u32,
    pub(crate) food_per_hour: u32,
    pub(crate) drop_group_id: Id<DropTable>,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct DropTable {
    pub(super) drop_group_id: Id<DropTable>,
    pub(crate) drops: Vec<Drop>,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Drop {
    pub(crate) reward_group_id: Id<RewardGroup>,
    pub(crate) rate: u32,
}

/// The columns that the Wilds add to `Stage`. Each text is an id in the string table.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Chapter {
    pub(super) number: u32,
    /// In ticks.
    #[serde(deserialize_with = "units::nonzero_ticks")]
    pub(crate) par: u32,
    pub(crate) story: String,
    pub(crate) key_goal: String,
    pub(crate) guardian_goal: String,
    pub(crate) aftermath: String,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct StageReward {
    pub(super) stage_id: u32,
    pub(crate) first_reward_group_id: Id<RewardGroup>,
    pub(crate) reward_group_id: Id<RewardGroup>,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct CodexReward {
    pub(crate) percent: u32,
    pub(crate) reward_group_id: Id<RewardGroup>,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Mission {
    pub(crate) mission_id: Id<Mission>,
    /// The id of a text that has `{count}`.
    pub(crate) name: String,
    pub(crate) cycle: Cycle,
    pub(crate) goal: MissionGoal,
    /// The id of a monster, an item or a region, as the goal says. It is empty for any.
    pub(crate) target_id: String,
    pub(crate) goal_count: u32,
    pub(crate) requirement_group_id: Option<Id<RequirementGroup>>,
    pub(crate) reward_group_id: Id<RewardGroup>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum MissionGoal {
    Sight,
    Bind,
    Defeat,
    Collect,
    Clear,
}
