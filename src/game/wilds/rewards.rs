//! Giving the player things: currency, items, shards and creatures.

use super::{Creature, Holdings, Ledger, News};
use crate::rules::wilds::{CreatureForm, Reward, Species};
use crate::rules::{Currency, Id, Item, Monster, RewardGroup};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Gain {
    Currency(Id<Currency>, u32),
    Item(Id<Item>, u32),
    Shards(Id<Species>, u32),
    /// A creature of this form and level.
    Creature(Id<Monster>, u32),
}

impl Gain {
    /// Adds another to it, if both are amounts of one thing. Returns whether they are.
    pub(crate) fn absorb(&mut self, other: &Self) -> bool {
        let (sum, more) = match (self, other) {
            (Self::Currency(a, sum), Self::Currency(b, more)) if a == b => (sum, more),
            (Self::Item(a, sum), Self::Item(b, more)) if a == b => (sum, more),
            (Self::Shards(a, sum), Self::Shards(b, more)) if a == b => (sum, more),
            _ => return false,
        };
        *sum = sum.saturating_add(*more);
        true
    }

    /// The gains, with those of one thing added up.
    pub(crate) fn summed(gains: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut sums: Vec<Self> = Vec::new();
        for gain in gains {
            if !sums.iter_mut().any(|sum| sum.absorb(&gain)) {
                sums.push(gain);
            }
        }
        sums
    }
}

impl Holdings<'_> {
    /// All that a group can give as things stand, each with its rate.
    pub(crate) fn contents(self, group: &Id<RewardGroup>) -> Vec<(Gain, u32)> {
        let entries = self.wilds.rewards[group].iter();
        entries.filter_map(|entry| Some((self.gain_from(&entry.reward)?, entry.rate))).collect()
    }

    fn gain_from(self, reward: &Reward) -> Option<Gain> {
        Some(match reward {
            Reward::Item { item_id, amount } => Gain::Item(item_id.clone(), *amount),
            Reward::Currency { currency_id, amount } => {
                Gain::Currency(currency_id.clone(), *amount)
            }
            Reward::Monster { monster_id, level } => {
                self.catch(self.wilds.form(monster_id)?, *level)
            }
            Reward::Shard { monster_id, amount } => {
                Gain::Shards(self.wilds.form(monster_id)?.species_id.clone(), *amount)
            }
        })
    }

    /// What getting a creature comes to: itself, or shards if its species is owned.
    pub(crate) fn catch(self, form: &CreatureForm, level: u32) -> Gain {
        match self.creature(&form.species_id).is_some() {
            true => Gain::Shards(form.species_id.clone(), self.wilds.grade_of(form).shards),
            false => {
                Gain::Creature(form.monster_id.clone(), level.clamp(1, self.wilds.level_cap(form)))
            }
        }
    }

    /// The creature that is owned with the later form and the higher level of the two, if that is
    /// more than it has.
    fn raised_to(self, form: &CreatureForm, level: u32) -> Option<Gain> {
        let (creature, own) = self.creature(&form.species_id)?;
        let later = if form.stage > own.stage { form } else { own };
        let level = level.min(self.wilds.level_cap(later)).max(creature.level);
        let is_more = later.stage > own.stage || level > creature.level;
        is_more.then(|| Gain::Creature(later.monster_id.clone(), level))
    }

    /// How much of a gain the player can carry.
    fn fitting(self, gain: &Gain) -> Gain {
        match gain {
            Gain::Currency(id, amount) => {
                let most = self.rules.currencies[id].capacity;
                Gain::Currency(
                    id.clone(),
                    most.saturating_sub(self.inventory.amount(id)).min(*amount),
                )
            }
            Gain::Item(id, amount) => {
                let most = self.wilds.keepsakes.get(id).map_or(0, |it| it.stack_max);
                Gain::Item(id.clone(), most.saturating_sub(self.kept(id)).min(*amount))
            }
            Gain::Shards(..) | Gain::Creature(..) => gain.clone(),
        }
    }

    pub(super) fn has_room_for(self, group: &Id<RewardGroup>) -> bool {
        let gains = Gain::summed(self.contents(group).into_iter().map(|(gain, _)| gain));
        gains.iter().all(|gain| self.fitting(gain) == *gain)
    }
}

impl Ledger<'_> {
    /// Rolls a group of rewards, and gives what comes.
    pub(in crate::game) fn grant(&mut self, group: &Id<RewardGroup>) {
        self.grant_with(group, Self::take_in);
    }

    /// Grants a guardian's gift. Its creature raises a lesser one of that species, since whoever had
    /// caught one would otherwise meet the next guardian the weaker for it.
    pub(in crate::game) fn bestow(&mut self, group: &Id<RewardGroup>) {
        self.grant_with(group, |ledger, id, level| {
            let Some(form) = ledger.wilds.form(id) else { return };
            let held = ledger.holdings();
            ledger.give(&held.raised_to(form, level).unwrap_or_else(|| held.catch(form, level)));
            ledger.note(form, 0, true);
        });
    }

    fn grant_with(&mut self, group: &Id<RewardGroup>, take_in: fn(&mut Self, &Id<Monster>, u32)) {
        let entries = self.wilds.rewards[group].iter().map(|entry| (&entry.reward, entry.rate));
        for reward in self.profile.random.roll(self.rules.rewards[group].mode, entries) {
            match reward {
                Reward::Monster { monster_id, level } => take_in(self, monster_id, *level),
                _ => self.holdings().gain_from(reward).into_iter().for_each(|it| self.give(&it)),
            }
        }
    }

    /// Gives a creature, or shards in its place. Either way its form is recorded.
    pub(super) fn take_in(&mut self, form: &Id<Monster>, level: u32) {
        let Some(form) = self.wilds.form(form) else { return };
        self.give(&self.holdings().catch(form, level));
        self.note(form, 0, true);
    }

    /// Gives as much as the player can carry, and reports that.
    pub(super) fn give(&mut self, gain: &Gain) {
        if let Some(given) = self.store(gain) {
            self.report(News::Gained(given));
        }
    }

    /// Puts away as much as the player can carry. Returns that, unless it is nothing.
    pub(in crate::game) fn store(&mut self, gain: &Gain) -> Option<Gain> {
        let gain = self.holdings().fitting(gain);
        let (held, amount) = match &gain {
            Gain::Currency(_, 0) | Gain::Item(_, 0) => return None,
            Gain::Currency(id, amount) => {
                (self.inventory.purse.entry(id.clone()).or_default(), amount)
            }
            Gain::Item(id, amount) => (self.profile.satchel.entry(id.clone()).or_default(), amount),
            Gain::Shards(id, amount) => {
                (self.profile.shards.entry(id.clone()).or_default(), amount)
            }
            Gain::Creature(form, level) => {
                let species = &self.wilds.form(form)?.species_id;
                // One whose form the tables have lost takes this form, and keeps what it has learnt.
                let fresh = Creature::new(form.clone(), *level);
                let creature = self.profile.creatures.entry(species.clone()).or_insert(fresh);
                (creature.form, creature.level) = (form.clone(), creature.level.max(*level));
                let is_away = self.profile.expeditions.contains_key(species);
                if !(is_away
                    || self.holdings().is_party_full()
                    || self.holdings().is_in_party(species))
                {
                    self.profile.party.push(species.clone());
                }
                return Some(gain);
            }
        };
        *held = held.saturating_add(*amount);
        Some(gain)
    }
}
