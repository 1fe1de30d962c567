//! Weapons, pickups, loot and locks. `assets/tables/items.tbs` and the sheets explain each field.

use serde::Deserialize;

use super::{Effect, Id, Skill, units};

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Weapon {
    pub(crate) weapon_id: Id<Weapon>,
    pub(crate) slot: u8,
    pub(crate) name: String,
    pub(crate) skill_id: Id<Skill>,
    pub(crate) ammunition: Cost,
    pub(crate) is_starting: bool,
    pub(crate) picture: String,
    pub(crate) recoil: f32,
    #[serde(deserialize_with = "units::glow")]
    pub(crate) flash: f32,
    pub(crate) noise: f64,
    /// The rows of `SkillGrowth` for the weapon's skill, from level 2.
    #[serde(skip)]
    pub(crate) upgrades: Vec<Upgrade>,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Upgrade {
    pub(super) skill_id: Id<Skill>,
    pub(super) level: u32,
    pub(crate) power_factor: u32,
    /// The price of the upgrade, in gold.
    pub(crate) cost: u32,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Cost {
    pub(crate) currency_id: Id<Currency>,
    pub(crate) amount: u32,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Currency {
    pub(crate) currency_id: Id<Currency>,
    pub(crate) icon: String,
    pub(crate) starting: u32,
    pub(crate) capacity: u32,
    /// The amount that the player regains each second.
    pub(crate) regain: u32,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Item {
    pub(crate) item_id: Id<Item>,
    pub(crate) name: String,
    pub(crate) picture: String,
    #[serde(deserialize_with = "units::size")]
    pub(crate) size: f32,
    pub(crate) score: u32,
    pub(crate) sound: String,
    pub(crate) kind: ItemKind,
    pub(crate) effects: Vec<Effect>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(tag = "$type")]
pub(crate) enum ItemKind {
    Supply {
        currency_id: Id<Currency>,
        amount: u32,
    },
    Potion,
    Armament {
        weapon_id: Id<Weapon>,
        amount: u32,
    },
    Key,
    Rune,
    Trap {
        skill_id: Id<Skill>,
        #[serde(rename = "amount")]
        attack: u32,
    },
    Keepsake,
    Attachment {
        weapon_id: Id<Weapon>,
        skill_id: Id<Skill>,
    },
}

impl ItemKind {
    /// Whether it goes into the satchel, which only the Wilds have.
    pub(crate) fn is_kept(&self) -> bool {
        matches!(self, Self::Keepsake | Self::Attachment { .. })
    }

    /// The weapon that it changes, and the skill that it gives that.
    pub(crate) fn attachment(&self) -> Option<(&Id<Weapon>, &Id<Skill>)> {
        match self {
            Self::Attachment { weapon_id, skill_id } => Some((weapon_id, skill_id)),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct RewardGroup {
    pub(super) reward_group_id: Id<RewardGroup>,
    pub(crate) mode: RewardMode,
    #[serde(skip)]
    pub(crate) entries: Vec<RewardEntry>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum RewardMode {
    Each,
    One,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct RewardEntry {
    pub(super) reward_group_id: Id<RewardGroup>,
    pub(crate) item_id: Id<Item>,
    pub(crate) chance: u32,
}

/// A row of `RequirementGroup`.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Lock {
    pub(super) requirement_group_id: Id<Lock>,
    pub(crate) name: String,
    #[serde(skip)]
    pub(crate) requirements: Vec<Requirement>,
}

#[derive(Clone, Debug, Deserialize)]
pub(super) struct RequirementEntry {
    pub(super) requirement_group_id: Id<Lock>,
    pub(super) requirement: Requirement,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "$type")]
pub(crate) enum Requirement {
    #[serde(rename = "ItemRequirement")]
    Item { item_id: Id<Item> },
    #[serde(rename = "CurrencyRequirement")]
    Currency(Cost),
}
