//! All that outlives stages and deaths, apart from the purse and the weapons.
//!
//! Profiles are stored as they are, so a new field needs a default. An id that the tables lack stays
//! in a profile, unused, in case they have it again.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::clock::Clock;
use super::{Expedition, MissionProgress, Record};
use crate::game::random::Random;
use crate::rules::wilds::{Cycle, ShopSlot, Species};
use crate::rules::{Id, Item, Monster, Skill};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Profile {
    pub(super) seed: u64,
    /// The dice for rewards. They are apart from the stage's, which each visit seeds anew.
    pub(super) random: Random,
    /// How many stages have been begun, so that each visit holds other creatures.
    visits: u64,
    pub(crate) creatures: BTreeMap<Id<Species>, Creature>,
    pub(crate) party: Vec<Id<Species>>,
    pub(crate) shards: BTreeMap<Id<Species>, u32>,
    pub(crate) satchel: BTreeMap<Id<Item>, u32>,
    /// Each form that has been sighted.
    pub(crate) codex: BTreeMap<Id<Monster>, CodexEntry>,
    /// The per cents of the codex's rewards that have been paid.
    pub(crate) claimed: BTreeSet<u32>,
    /// Each stage that has been cleared, by its number.
    pub(crate) records: BTreeMap<u32, Record>,
    #[serde(default)]
    pub(crate) catches: u32,
    #[serde(default)]
    pub(crate) deaths: u32,
    /// How many of those were in this visit.
    #[serde(default)]
    pub(super) visit_deaths: u32,
    pub(super) clock: Clock,
    /// For each slot with a limit, how many were bought in each of its shop's periods.
    pub(super) purchases: BTreeMap<Id<ShopSlot>, BTreeMap<u64, u32>>,
    /// The days whose gift has been collected.
    pub(super) gifts: BTreeSet<u64>,
    /// The missions of each day and week. Earlier ones stay, in case the clock goes back.
    pub(super) missions: BTreeMap<Cycle, BTreeMap<u64, Vec<MissionProgress>>>,
    pub(crate) expeditions: BTreeMap<Id<Species>, Expedition>,
    /// Whether the last stage has been cleared for the first time, and the camp not yet reached.
    pub(super) is_victory_due: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Creature {
    pub(crate) form: Id<Monster>,
    pub(crate) level: u32,
    /// Its rank of resonance, from 0.
    pub(crate) rank: u32,
    /// The skills that have been trained past level 1.
    pub(crate) skill_levels: BTreeMap<Id<Skill>, u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct CodexEntry {
    pub(crate) is_recorded: bool,
    pub(crate) meetings: u32,
}

impl Profile {
    pub(in crate::game) fn new(seed: u64) -> Self {
        Self {
            seed,
            random: Random::new(seed, u32::MAX),
            visits: 0,
            creatures: BTreeMap::new(),
            party: Vec::new(),
            shards: BTreeMap::new(),
            satchel: BTreeMap::new(),
            codex: BTreeMap::new(),
            claimed: BTreeSet::new(),
            records: BTreeMap::new(),
            catches: 0,
            deaths: 0,
            visit_deaths: 0,
            clock: Clock::default(),
            purchases: BTreeMap::new(),
            gifts: BTreeSet::new(),
            missions: BTreeMap::new(),
            expeditions: BTreeMap::new(),
            is_victory_due: false,
        }
    }

    /// Returns how many visits came before this one.
    pub(in crate::game) fn begin_visit(&mut self) -> u64 {
        let before = self.visits;
        (self.visits, self.visit_deaths) = (before.wrapping_add(1), 0);
        before
    }
}

impl Creature {
    pub(crate) fn new(form: Id<Monster>, level: u32) -> Self {
        Self { form, level, rank: 0, skill_levels: BTreeMap::new() }
    }

    pub(crate) fn skill_level(&self, skill: &Id<Skill>) -> u32 {
        self.skill_levels.get(skill).copied().unwrap_or(1)
    }
}
