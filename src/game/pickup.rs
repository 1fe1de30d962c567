//! Items on the floor: dropping them, and taking them.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::collision::{self, Obstacle};
use super::random::Random;
use super::wilds::{Deed, Gain};
use super::{ActorId, Event, Surroundings, TickContext, sight};
use crate::level::{CROUCHING_HEADROOM, Cell, STEP, TOLERANCE};
use crate::rules::{Id, Item, ItemKind, RewardGroup, only_heal};

/// How far loot falls from where it was dropped, in tiles.
const SCATTER: f64 = 0.4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pickup {
    pub(crate) item: Id<Item>,
    /// It lies on the floor there, and rides with a lift.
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
    random.roll(group.mode, group.entries.iter().map(|it| (it.item_id.clone(), it.chance)))
}

impl TickContext<'_> {
    pub(super) fn drop_loot(&mut self, group: &RewardGroup, at: DVec2) {
        let around = Surroundings { room: self.room, room_state: self.room_state };
        let own = around.clearance(at.floor().as_ivec2());
        // Loot neither rolls off a ledge nor into a gap where the player cannot follow.
        let obstacle = |cell: Cell| match around.clearance(cell) {
            it if (it.floor - own.floor).abs() > STEP => Obstacle::Block,
            it if !it.with(own).fits(CROUCHING_HEADROOM) => Obstacle::Block,
            _ => around.obstacle(cell),
        };
        let mut loot = Vec::new();
        for item in roll_reward(group, self.random) {
            let fall = DVec2::new(self.random.signed(), self.random.signed()) * SCATTER;
            let position = collision::slide(at, fall, self.rules.movement.radius, &obstacle);
            loot.push(Pickup::new(item, position));
        }
        self.room_state.pickups.extend(loot);
    }

    pub(super) fn take_pickups(&mut self) {
        let (rules, player) = (self.rules, self.player.position);
        let mut pickups = std::mem::take(&mut self.room_state.pickups);
        pickups.retain_mut(|pickup| {
            let is_in_reach = player.distance(pickup.position) <= rules.movement.pick_up_reach
                && self.is_at_players_feet(pickup.position.floor().as_ivec2())
                && sight::is_clear(self.surroundings(), player, pickup.position);
            let was_touched = std::mem::replace(&mut pickup.is_touched, is_in_reach);
            !(is_in_reach && self.take(&rules.items[&pickup.item], was_touched))
        });
        self.room_state.pickups = pickups;
    }

    /// Whether a cell's floor is within a step of where the player stands, or has jumped from.
    pub(super) fn is_at_players_feet(&self, cell: Cell) -> bool {
        (self.surroundings().floor(cell, 1.0) - self.player.footing.height).abs()
            <= STEP + TOLERANCE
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
            ItemKind::Keepsake | ItemKind::Attachment { .. } => {
                let gain = Gain::Item(item.item_id.clone(), 1);
                self.ledger().and_then(|mut ledger| ledger.store(&gain)).is_some()
            }
        };
        if is_taken {
            self.inventory.add_score(item.score);
            self.apply_effects(&item.effects, ActorId::Player);
            self.events.push(Event::Took(item.item_id.clone()));
            if let Some(mut ledger) = self.ledger() {
                ledger.count(Deed::Collected(&item.item_id));
            }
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
