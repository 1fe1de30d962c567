//! The tables as plain types, and the rules that their notation cannot say.

mod book;
mod checks;
mod id;
mod items;
mod monsters;
mod sheets;
mod skills;
pub(crate) mod text;
mod units;
mod world;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub(crate) use book::{RuleBook, builtin_files};
pub(crate) use id::{Id, Table};
pub(crate) use items::{
    Cost, Currency, Item, ItemKind, Lock, Requirement, RewardGroup, RewardMode, Upgrade, Weapon,
};
pub(crate) use monsters::{Behaviour, Grade, Monster, Phases};
pub(crate) use skills::{
    Effect, Element, Form, Height, Outcome, Projectile, Recipient, Skill, StatBlock, StatKind,
    StatusKind, only_heal,
};
use text::{Language, Strings};
pub(crate) use units::{TICKS_PER_SECOND, WHOLE, scaled};
pub(crate) use world::{Battle, Movement, Region, Stage};

/// A row set. The base rows are the normal game.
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

/// Every number and text of the game, at one difficulty and in one language. Each id in it has its
/// row.
#[derive(Debug)]
pub(crate) struct Rules {
    pub(crate) difficulty: Difficulty,
    pub(crate) language: Language,
    pub(crate) strings: Strings,
    pub(crate) movement: Movement,
    pub(crate) battle: Battle,
    pub(crate) elements: Table<Element>,
    pub(crate) skills: Table<Skill>,
    /// Bosses too.
    pub(crate) monsters: Table<Monster>,
    /// In the order of their slots. At least one is a starting weapon.
    pub(crate) weapons: Table<Weapon>,
    pub(crate) items: Table<Item>,
    pub(crate) currencies: Table<Currency>,
    pub(crate) rewards: Table<RewardGroup>,
    pub(crate) locks: Table<Lock>,
    pub(crate) regions: Table<Region>,
    /// From stage 1. There is at least one.
    pub(crate) stages: Vec<Stage>,
    affinities: BTreeMap<Id<Element>, BTreeMap<Id<Element>, u32>>,
    /// For each grade, the factors from level 1. None is empty.
    growth: [Vec<StatBlock>; 3],
}

impl Rules {
    /// Stages past the last go round again.
    pub(crate) fn stage(&self, number: u32) -> &Stage {
        &self.stages[number.saturating_sub(1) as usize % self.stages.len()]
    }

    /// The factor on damage. Whatever has no element is neither strong nor weak.
    pub(crate) fn affinity(
        &self,
        attack: Option<&Id<Element>>,
        target: Option<&Id<Element>>,
    ) -> u32 {
        let pair = attack.zip(target);
        pair.and_then(|(attack, target)| self.affinities.get(attack)?.get(target).copied())
            .unwrap_or(WHOLE)
    }

    pub(crate) fn stats_at(&self, monster: &Monster, level: u32) -> StatBlock {
        let curve = &self.growth[monster.grade as usize];
        monster.base.scaled(curve[(level as usize).clamp(1, curve.len()) - 1])
    }
}

#[cfg(test)]
mod tests;
