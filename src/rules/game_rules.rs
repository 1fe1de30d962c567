//! The checked tables, joined up into what the game reads.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::text::{Language, Strings, Translations};
use super::wilds::{Standing, Wilds};
use super::{
    Battle, Currency, Difficulty, Element, EventSounds, Grade, Id, Item, Lock, Monster, Movement,
    Region, RewardGroup, Skill, Stage, StatBlock, Table, WHOLE, Weapon,
};
use crate::Error;

/// Every number and text of the game, at one difficulty and in one language. Each id in it has its
/// row.
#[derive(Clone, Debug)]
pub(crate) struct Rules {
    pub(crate) difficulty: Difficulty,
    pub(crate) language: Language,
    pub(crate) strings: Strings,
    pub(crate) movement: Movement,
    pub(crate) battle: Battle,
    pub(crate) sounds: EventSounds,
    pub(crate) elements: Table<Element>,
    pub(crate) skills: Table<Skill>,
    /// Every monster, bosses included.
    pub(crate) monsters: Table<Monster>,
    /// The weapons in the order of their slots. At least one is a starting weapon.
    pub(crate) weapons: Table<Weapon>,
    pub(crate) items: Table<Item>,
    pub(crate) currencies: Table<Currency>,
    pub(crate) rewards: Table<RewardGroup>,
    pub(crate) locks: Table<Lock>,
    pub(crate) regions: Table<Region>,
    /// The stages in order, from stage 1. There is at least one.
    pub(crate) stages: Vec<Stage>,
    /// What the second campaign adds, if these are its tables.
    pub(crate) wilds: Option<Arc<Wilds>>,
    pub(super) affinities: BTreeMap<Id<Element>, BTreeMap<Id<Element>, u32>>,
    /// For each grade, the factors on its stats at each level, from level 1. No list is empty.
    pub(super) growth: BTreeMap<Grade, Vec<StatBlock>>,
    pub(super) translations: Arc<Translations>,
}

impl Rules {
    /// Returns the same rules with their text in `language`, without reading any table again.
    /// It fails as reading the tables in that language would.
    pub(crate) fn in_language(&self, language: Language) -> Result<Self, Error> {
        Ok(Self { language, strings: self.translations.get(language)?, ..self.clone() })
    }

    /// The languages that [`Self::in_language`] gives, English first.
    pub(crate) fn languages(&self) -> Vec<Language> {
        self.translations.sound()
    }

    /// Returns the stage with this number. Numbers past the last wrap round to the first.
    pub(crate) fn stage(&self, number: u32) -> &Stage {
        &self.stages[number.saturating_sub(1) as usize % self.stages.len()]
    }

    /// Whether some weapon fires a currency.
    pub(crate) fn is_ammunition(&self, currency: &Id<Currency>) -> bool {
        self.weapons.values().any(|weapon| weapon.ammunition.currency_id == *currency)
    }

    /// The factor on damage, in ten-thousandths. It is neutral if either side has no element.
    pub(crate) fn affinity(
        &self,
        attack: Option<&Id<Element>>,
        target: Option<&Id<Element>>,
    ) -> u32 {
        let pair = attack.zip(target);
        pair.and_then(|(attack, target)| self.affinities.get(attack)?.get(target).copied())
            .unwrap_or(WHOLE)
    }

    /// A monster's base stats times its growth curve.
    pub(crate) fn grown(&self, monster: &Monster, level: u32) -> StatBlock {
        let curve = &self.growth[&monster.grade];
        monster.base.scaled(curve[(level as usize).clamp(1, curve.len()) - 1])
    }

    /// The stats of a monster that fights the player.
    pub(crate) fn stats_at(&self, monster: &Monster, level: u32) -> StatBlock {
        let standing = if monster.phases.is_some() { Standing::Guardian } else { Standing::Wild };
        let grown = self.grown(monster, level);
        self.wilds.as_ref().map_or(grown, |wilds| grown.scaled(wilds.ferocity[&standing].factors()))
    }
}
