//! Items on the floor: dropping them, and taking them.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::combat::Combatant;
use super::random::Random;
use super::{Event, TickContext, sight};
use crate::rules::{Id, Item, ItemKind, RewardGroup, RewardMode, only_heal};

/// How far loot falls from where it was dropped, in tiles.
const SCATTER: f64 = 0.4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pickup {
    pub(crate) item: Id<Item>,
    pub(crate) position: DVec2,
    /// Whether the player was already in reach last tick, so that a refusal is reported only once.
    is_touched: bool,
}

impl Pickup {
    pub(super) fn new(item: Id<Item>, position: DVec2) -> Self {
        Self { item, position, is_touched: false }
    }
}

pub(super) fn roll_reward(group: &RewardGroup, random: &mut Random) -> Vec<Id<Item>> {
    let entries = group.entries.iter().map(|entry| (entry.item_id.clone(), entry.chance));
    match group.mode {
        RewardMode::Each => {
            entries.filter_map(|(item, chance)| random.chance(chance).then_some(item)).collect()
        }
        RewardMode::One => random.weighted(entries).into_iter().collect(),
    }
}

impl TickContext<'_> {
    pub(super) fn drop_loot(&mut self, group: &RewardGroup, at: DVec2) {
        for item in roll_reward(group, self.random) {
            let fall = DVec2::new(self.random.signed(), self.random.signed()) * SCATTER;
            let position = self.slide(at, fall, self.rules.movement.radius);
            self.room_state.pickups.push(Pickup::new(item, position));
        }
    }

    pub(super) fn take_pickups(&mut self) {
        let (rules, player) = (self.rules, self.player.position);
        let mut pickups = std::mem::take(&mut self.room_state.pickups);
        pickups.retain_mut(|pickup| {
            let is_in_reach = player.distance(pickup.position) <= rules.movement.pick_up_reach
                && sight::is_clear(self.surroundings(), player, pickup.position);
            let was_touched = std::mem::replace(&mut pickup.is_touched, is_in_reach);
            !(is_in_reach && self.take(&rules.items[&pickup.item], was_touched))
        });
        self.room_state.pickups = pickups;
    }

    /// Gives the player an item if they have a use for it, and returns whether they had.
    fn take(&mut self, item: &Item, was_touched: bool) -> bool {
        let rules = self.rules;
        let is_taken = match &item.kind {
            ItemKind::Supply { currency_id, amount } => {
                self.inventory.gain(&rules.currencies[currency_id], *amount)
            }
            ItemKind::Potion => self.vitals.is_hurt() || !only_heal(&item.effects),
            ItemKind::Armament { weapon_id, amount } => {
                let is_new = !self.inventory.weapons.contains_key(weapon_id);
                if is_new {
                    self.inventory.weapons.insert(weapon_id.clone(), 1);
                    self.equip(weapon_id);
                }
                let ammunition = &rules.weapons[weapon_id].ammunition.currency_id;
                self.inventory.gain(&rules.currencies[ammunition], *amount) || is_new
            }
            ItemKind::Key => {
                self.inventory.keys.push(item.item_id.clone());
                true
            }
            ItemKind::Rune => self.upgrade(was_touched),
            ItemKind::Trap { .. } => false,
        };
        if is_taken {
            self.inventory.add_score(item.score);
            self.apply_effects(&item.effects, Combatant::Player);
            self.events.push(Event::Took(item.item_id.clone()));
        }
        is_taken
    }

    fn upgrade(&mut self, was_touched: bool) -> bool {
        let upgrade = self.inventory.next_upgrade(self.rules);
        let is_paid = upgrade
            .is_some_and(|upgrade| self.inventory.pay(&self.rules.battle.gold, upgrade.cost));
        if is_paid {
            self.inventory
                .weapons
                .insert(self.inventory.in_hand.clone(), self.inventory.level() + 1);
            self.events.push(Event::Upgraded);
        } else if !was_touched {
            self.events.push(Event::CannotUpgrade);
        }
        is_paid
    }
}
