//! The game's tables as plain types, and the checks that the table notation cannot express.
//!
//! The row types (`skills`, `items`, `monsters`, `world`) come first, and [`Rules`] is made of
//! them. Above those, `raw_tables` reads the rows, `checks` validates them, and `loader` runs both.

mod campaign;
mod checks;
mod difficulty;
mod game_rules;
mod id;
mod items;
mod language;
mod loader;
mod monsters;
mod raw_tables;
mod skills;
mod sounds;
pub(crate) mod text;
mod units;
pub(crate) mod wilds;
mod world;

pub(crate) use campaign::Campaign;
pub(crate) use difficulty::Difficulty;
pub(crate) use game_rules::Rules;
pub(crate) use id::{Id, Table};
pub(crate) use items::{
    Cost, Currency, Item, ItemKind, Lock, Requirement, RewardGroup, RewardMode, Upgrade, Weapon,
};
pub(crate) use loader::{Assets, RulesLoader};
pub(crate) use monsters::{Behaviour, Grade, Monster, MonsterSkill, Phases};
pub(crate) use skills::{
    Effect, Element, Eruption, Form, Height, Outcome, Projectile, Recipient, Skill, StatBlock,
    StatKind, StatusKind, only_heal,
};
pub(crate) use sounds::EventSounds;
pub(crate) use units::{TICKS_PER_SECOND, WHOLE, scaled};
pub(crate) use world::{Battle, Movement, Region, Stage, Weather};

#[cfg(test)]
mod tests;
