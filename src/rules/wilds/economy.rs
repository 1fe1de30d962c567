//! Rewards, requirements, the satchel's items and the shop.

use serde::{Deserialize, Serialize};

use super::CodexState;
use crate::rules::text::Language;
use crate::rules::{Cost, Currency, Id, Item, Monster, RewardGroup};

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(tag = "$type")]
pub(crate) enum Reward {
    #[serde(rename = "ItemReward")]
    Item { item_id: Id<Item>, amount: u32 },
    #[serde(rename = "CurrencyReward")]
    Currency { currency_id: Id<Currency>, amount: u32 },
    #[serde(rename = "MonsterReward")]
    Monster {
        monster_id: Id<Monster>,
        #[serde(rename = "amount")]
        level: u32,
    },
    #[serde(rename = "ShardReward")]
    Shard { monster_id: Id<Monster>, amount: u32 },
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct RewardEntry {
    pub(super) reward_group_id: Id<RewardGroup>,
    pub(super) order: u32,
    pub(crate) reward: Reward,
    pub(crate) rate: u32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "$type")]
pub(crate) enum Requirement {
    #[serde(rename = "LevelRequirement")]
    Level { level: u32 },
    #[serde(rename = "CodexRequirement")]
    Codex { codex_state: CodexState },
    #[serde(rename = "ItemRequirement")]
    Item { item_id: Id<Item>, amount: u32 },
    #[serde(rename = "StageRequirement")]
    Stage { stage_id: u32 },
    #[serde(rename = "CodexCompletionRequirement")]
    Completion { percent: u32 },
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct RequirementGroup {
    pub(super) requirement_group_id: Id<RequirementGroup>,
    #[serde(skip)]
    pub(crate) entries: Vec<Requirement>,
}

#[derive(Deserialize)]
pub(super) struct RequirementEntry {
    pub(super) requirement_group_id: Id<RequirementGroup>,
    pub(super) order: u32,
    pub(super) req: Requirement,
}

/// The column that the Wilds add to `Currency`.
#[derive(Deserialize)]
pub(super) struct CurrencyRow {
    pub(super) currency_id: Id<Currency>,
    pub(super) name: String,
}

/// The columns that the Wilds add to `Item`.
#[derive(Deserialize)]
pub(super) struct ItemRow {
    pub(super) item_id: Id<Item>,
    pub(super) description: Option<String>,
    pub(super) stack_max: Option<u32>,
}

/// An item that goes into the satchel.
#[derive(Clone, Debug)]
pub(crate) struct Keepsake {
    pub(crate) description: String,
    pub(crate) stack_max: u32,
    pub(crate) benefits: Vec<Benefit>,
}

#[derive(Deserialize)]
pub(super) struct PassBenefit {
    pub(super) item_id: Id<Item>,
    pub(super) benefits: Vec<Benefit>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "$type")]
pub(crate) enum Benefit {
    DailyGift { reward_group_id: Id<RewardGroup> },
    BindBonus { factor: u32 },
    YieldBonus { factor: u32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Cycle {
    Daily,
    Weekly,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Shop {
    pub(crate) name: String,
    pub(super) row_set: String,
    pub(crate) cycle: Option<Cycle>,
    pub(crate) shown: Option<usize>,
    #[serde(skip)]
    pub(crate) slots: Vec<ShopSlot>,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct ShopSlot {
    pub(crate) slot_id: Id<ShopSlot>,
    pub(crate) reward_group_id: Id<RewardGroup>,
    pub(crate) cost: Cost,
    pub(crate) limit: Option<u32>,
    pub(crate) requirement_group_id: Option<Id<RequirementGroup>>,
    pub(crate) package_id: Option<Id<Package>>,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Package {
    pub(super) package_id: Id<Package>,
    pub(crate) name: String,
    pub(crate) icon: String,
    pub(super) price_display: String,
    /// The same in each other language that has a column for it, by its label.
    #[serde(skip)]
    pub(super) translated: Vec<(String, String)>,
}

impl Package {
    pub(crate) fn price(&self, amount: u32, language: Language) -> String {
        let translated = self.translated.iter().find(|(label, _)| label == language.label());
        let pattern = translated.map_or(&self.price_display, |(_, pattern)| pattern);
        pattern.replace("{amount}", &amount.to_string())
    }
}
