//! The two ways to a profile: for reading it, and for changing it.

use super::{Creature, Gain, Profile};
use crate::game::inventory::Inventory;
use crate::game::{ActorId, Event, Game, TickContext};
use crate::rules::wilds::{Benefit, CodexState, CreatureForm, Mission, Slot, Species, Wilds};
use crate::rules::{Id, Item, Monster, Rules, Skill, Weapon};

/// What the player has, and what the tables make of it.
#[derive(Clone, Copy)]
pub(crate) struct Holdings<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) wilds: &'a Wilds,
    pub(crate) profile: &'a Profile,
    pub(crate) inventory: &'a Inventory,
    pub(crate) is_in_camp: bool,
}

pub(in crate::game) struct Ledger<'a> {
    pub(super) rules: &'a Rules,
    pub(super) wilds: &'a Wilds,
    pub(super) profile: &'a mut Profile,
    pub(super) inventory: &'a mut Inventory,
    pub(super) events: &'a mut Vec<Event>,
    is_in_camp: bool,
}

/// Something that happened, which only the Wilds have.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum News {
    Threw,
    /// The player tried to throw a snare, and has none.
    NoSnare,
    /// A snare hit a guardian.
    Unbindable(ActorId),
    /// A guardian has begun its entrance, or a later phase.
    Roused(ActorId),
    Dazed(ActorId),
    /// A guardian has begun to die.
    Falling(ActorId),
    Snared(ActorId),
    Struggled(ActorId),
    BrokeFree(ActorId),
    /// The creature or its shards follow, as a `Gained`.
    Bound(ActorId),
    /// The player saw a wild creature for the first time.
    Met {
        who: ActorId,
        slot: Slot,
    },
    Gained(Gain),
    /// A form's entry has reached this state.
    Codex {
        form: Id<Monster>,
        state: CodexState,
    },
    /// What it pays follows.
    MissionDone(Id<Mission>),
}

impl Game {
    /// Returns `None` outside the Wilds.
    pub(crate) fn holdings(&self) -> Option<Holdings<'_>> {
        Some(Holdings {
            rules: &self.rules,
            wilds: self.rules.wilds.as_ref()?,
            profile: self.state.profile.as_ref()?,
            inventory: &self.state.inventory,
            is_in_camp: self.is_in_camp(),
        })
    }

    /// Changes the profile between ticks, and returns what happened.
    pub(in crate::game) fn with_ledger(&mut self, change: impl FnOnce(&mut Ledger)) -> Vec<Event> {
        let mut events = Vec::new();
        if let Some(mut ledger) = TickContext::of(self, &mut events).ledger() {
            change(&mut ledger);
        }
        events
    }
}

impl TickContext<'_> {
    pub(in crate::game) fn holdings(&self) -> Option<Holdings<'_>> {
        Some(Holdings {
            rules: self.rules,
            wilds: self.rules.wilds.as_ref()?,
            profile: self.profile.as_ref()?,
            inventory: self.inventory,
            is_in_camp: self.is_in_camp,
        })
    }

    pub(in crate::game) fn ledger(&mut self) -> Option<Ledger<'_>> {
        Some(Ledger {
            rules: self.rules,
            wilds: self.rules.wilds.as_ref()?,
            profile: self.profile.as_mut()?,
            inventory: self.inventory,
            events: self.events,
            is_in_camp: self.is_in_camp,
        })
    }
}

impl Ledger<'_> {
    pub(super) fn holdings(&self) -> Holdings<'_> {
        let Self { rules, wilds, is_in_camp, .. } = *self;
        Holdings { rules, wilds, profile: self.profile, inventory: self.inventory, is_in_camp }
    }

    pub(super) fn report(&mut self, news: News) {
        self.events.push(Event::Wilds(news));
    }
}

impl<'a> Holdings<'a> {
    /// The creature of a species and its form, if it is owned.
    pub(crate) fn creature(
        self,
        species: &Id<Species>,
    ) -> Option<(&'a Creature, &'a CreatureForm)> {
        let creature = self.profile.creatures.get(species)?;
        let form = self.wilds.form(&creature.form)?;
        (form.species_id == *species).then_some((creature, form))
    }

    /// Every creature that is owned, in the order of the codex.
    pub(crate) fn owned(self) -> impl Iterator<Item = (&'a Creature, &'a CreatureForm)> + Clone {
        self.wilds.species.iter().filter_map(move |(species, _)| self.creature(species))
    }

    /// Those that follow the player, in the order in which they joined.
    pub(crate) fn party(self) -> impl Iterator<Item = (&'a Creature, &'a CreatureForm)> + Clone {
        let known = self.profile.party.iter().filter_map(move |species| self.creature(species));
        known.take(self.wilds.party.size.into())
    }

    pub(crate) fn is_in_party(self, species: &Id<Species>) -> bool {
        self.party().any(|(_, form)| form.species_id == *species)
    }

    pub(crate) fn is_party_full(self) -> bool {
        self.party().count() == usize::from(self.wilds.party.size)
    }

    /// Those that stay in camp: they are neither in the party nor on an expedition.
    pub(crate) fn residents(self) -> impl Iterator<Item = (&'a Creature, &'a CreatureForm)> {
        self.owned().filter(move |(_, CreatureForm { species_id, .. })| {
            !self.is_in_party(species_id) && !self.profile.expeditions.contains_key(species_id)
        })
    }

    pub(crate) fn shards(self, species: &Id<Species>) -> u32 {
        self.profile.shards.get(species).copied().unwrap_or(0)
    }

    /// How many of an item the satchel holds.
    pub(crate) fn kept(self, item: &Id<Item>) -> u32 {
        self.profile.satchel.get(item).copied().unwrap_or(0)
    }

    pub(crate) fn snares(self) -> u32 {
        self.kept(&self.wilds.collection.snare_item)
    }

    /// What the passes and charms in the satchel do.
    pub(crate) fn benefits(self) -> impl Iterator<Item = &'a Benefit> {
        let held = self.wilds.keepsakes.iter().filter(move |(id, _)| self.kept(id) > 0);
        held.flat_map(|(_, keepsake)| &keepsake.benefits)
    }

    /// A weapon's skill, as the last of its attachments that is held makes it.
    pub(crate) fn skill_of(self, weapon: &'a Weapon) -> &'a Id<Skill> {
        let held = self.rules.items.values().filter(|item| self.kept(&item.item_id) > 0);
        let attachments = held.filter_map(|item| item.kind.attachment());
        let last = attachments.filter(|(fits, _)| **fits == weapon.weapon_id).last();
        last.map_or(&weapon.skill_id, |(_, skill)| skill)
    }
}
