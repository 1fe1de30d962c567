//! Which wild creatures a visit to a region holds.

use std::collections::BTreeMap;

use super::Holdings;
use crate::game::random::Random;
use crate::rules::wilds::{CodexState, EncounterEntry, Slot, WildRegion};
use crate::rules::{Id, Monster, Region, scaled};

/// A form, its slot, and its weight for this profile.
type Entry = (Id<Monster>, Slot, u32);

pub(in crate::game) struct Odds(BTreeMap<Id<Region>, Vec<Entry>>);

impl Holdings<'_> {
    pub(crate) fn is_hidden_slot_open(self, region: &WildRegion) -> bool {
        self.meets(region.encounters.requirement_group_id.as_ref())
    }

    pub(in crate::game) fn odds(self) -> Odds {
        let weighted = |entry: &EncounterEntry| {
            let form = self.wilds.form(&entry.monster_id)?;
            let usual = u32::from(self.wilds.grade_of(form).weight) * u32::from(entry.weight);
            let weight = match self.codex_state(form) < CodexState::Recorded {
                true => scaled(usual, self.wilds.collection.unrecorded_factor),
                false => usual,
            };
            Some((entry.monster_id.clone(), entry.encounter_slot, weight))
        };
        let of_region = |(id, region): (&Id<Region>, &WildRegion)| {
            let is_open = |entry: &&EncounterEntry| {
                entry.encounter_slot != Slot::Hidden || self.is_hidden_slot_open(region)
            };
            let entries = region.encounters.entries.iter().filter(is_open);
            (id.clone(), entries.filter_map(weighted).collect())
        };
        Odds(self.wilds.regions.iter().map(of_region).collect())
    }
}

impl Odds {
    pub(in crate::game) fn roll(
        &self,
        region: &Id<Region>,
        slot: Slot,
        random: &mut Random,
    ) -> Option<Id<Monster>> {
        let entries = self.0.get(region)?.iter().filter(|entry| entry.1 == slot);
        random.weighted(entries.map(|(kind, _, weight)| (kind, *weight))).cloned()
    }
}
