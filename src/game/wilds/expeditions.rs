//! Creatures that are away in a cleared region, and what they bring back by the hour.

use serde::{Deserialize, Serialize};

use super::clock::HOUR;
use super::{Gain, Holdings, Ledger, Need, Refusal, Subject};
use crate::rules::wilds::{Benefit, Species};
use crate::rules::{Id, Region, WHOLE, scaled};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Expedition {
    pub(crate) region: Id<Region>,
    /// The real time that it has lasted, up to the most that pays.
    pub(crate) seconds: u64,
    /// The factor on its gold and food. It is fixed on leaving, so that no last-minute level counts.
    pub(crate) factor: u32,
}

/// What some whole hours of an expedition bring, besides a chance of a find for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Haul {
    pub(crate) hours: u32,
    pub(crate) gold: u32,
    pub(crate) food: u32,
}

impl Holdings<'_> {
    /// The expedition that a creature would begin, if it is owned and the region exists.
    pub(crate) fn plan(self, species: &Id<Species>, region: &Id<Region>) -> Option<Expedition> {
        let (idle, (creature, _)) = (&self.wilds.idle, self.creature(species)?);
        let element = &self.rules.monsters[&creature.form].element;
        let is_at_home = self.wilds.regions.get(region)?.theme_element == *element;
        let bonuses = self.benefits().filter_map(|benefit| match benefit {
            Benefit::YieldBonus { factor } => Some(*factor),
            _ => None,
        });
        let by_level = idle.level_bonus.saturating_mul(creature.level.saturating_sub(1));
        let factors = bonuses.chain(is_at_home.then_some(idle.element_factor));
        let factor = factors.fold(WHOLE.saturating_add(by_level), scaled);
        Some(Expedition { region: region.clone(), seconds: 0, factor })
    }

    /// What recalling an expedition now would bring. A part of an hour brings nothing.
    pub(crate) fn haul(self, expedition: &Expedition) -> Haul {
        self.haul_after(expedition, (expedition.seconds / HOUR) as u32)
    }

    pub(crate) fn haul_after(self, expedition: &Expedition, hours: u32) -> Haul {
        let yields =
            self.wilds.regions.get(&expedition.region).into_iter().flat_map(|it| &it.yields);
        yields.take(hours as usize).fold(Haul::default(), |haul, hour| Haul {
            hours: haul.hours + 1,
            gold: haul.gold.saturating_add(scaled(hour.gold_per_hour, expedition.factor)),
            food: haul.food.saturating_add(scaled(hour.food_per_hour, expedition.factor)),
        })
    }

    /// That one of a region's stages is cleared.
    pub(crate) fn need_to_clear(self, region: &Id<Region>) -> Need {
        let stages = (1..).zip(&self.rules.stages).filter(|(_, stage)| stage.region_id == *region);
        let is_cleared = |number: &u32| self.profile.records.contains_key(number);
        let mut numbers = stages.map(|(number, _)| number);
        let first = numbers.clone().next().unwrap_or(1);
        Need::fact(Subject::Stage(first), numbers.any(|number| is_cleared(&number)))
    }

    pub(super) fn quote_dispatch(
        self,
        species: &Id<Species>,
        region: &Id<Region>,
    ) -> Result<Vec<Need>, Refusal> {
        self.owned_or_refused(species)?;
        Refusal::unknown("region", region.as_str()).when(!self.rules.regions.has(region))?;
        Refusal::InParty.when(self.is_in_party(species))?;
        Refusal::Away.when(self.profile.expeditions.contains_key(species))?;
        let away = self.profile.expeditions.keys().filter(|it| self.creature(it).is_some());
        Refusal::TooManyAway.when(away.count() >= self.wilds.idle.most_away.into())?;
        Ok(vec![self.need_to_clear(region)])
    }
}

impl Ledger<'_> {
    pub(super) fn dispatch(&mut self, species: &Id<Species>, region: &Id<Region>) {
        let expedition = self.holdings().plan(species, region);
        self.profile.party.retain(|member| member != species);
        self.profile.expeditions.extend(expedition.map(|it| (species.clone(), it)));
    }

    pub(super) fn recall(&mut self, species: &Id<Species>) {
        let Some(expedition) = self.profile.expeditions.remove(species) else { return };
        let (wilds, haul) = (self.wilds, self.holdings().haul(&expedition));
        self.give(&Gain::Currency(self.rules.battle.gold.clone(), haul.gold));
        self.give(&Gain::Currency(wilds.idle.food.clone(), haul.food));
        let yields = wilds.regions.get(&expedition.region).into_iter().flat_map(|it| &it.yields);
        for hour in yields.take(haul.hours as usize) {
            let drops = wilds.drops[&hour.drop_group_id].drops.iter();
            let finds = drops.map(|drop| (Some(&drop.reward_group_id), drop.rate));
            let nothing = finds.clone().fold(WHOLE, |left, (_, rate)| left.saturating_sub(rate));
            if let Some(Some(group)) = self.profile.random.weighted(finds.chain([(None, nothing)]))
            {
                self.grant(group);
            }
        }
    }
}
