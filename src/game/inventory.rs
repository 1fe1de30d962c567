//! What the player carries.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::rules::{Cost, Currency, Id, Item, Lock, Requirement, Rules, Upgrade, Weapon};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Inventory {
    pub(crate) score: u32,
    /// The weapons that are owned, each with its level, counted from 1.
    pub(crate) weapons: BTreeMap<Id<Weapon>, u32>,
    pub(crate) in_hand: Id<Weapon>,
    pub(crate) purse: BTreeMap<Id<Currency>, u32>,
    /// The keys found in this stage. They are not carried on to the next.
    pub(crate) keys: Vec<Id<Item>>,
}

impl Inventory {
    pub(super) fn new(rules: &Rules) -> Self {
        let starting = rules.weapons.iter().filter(|(_, weapon)| weapon.is_starting);
        let purse =
            rules.currencies.iter().map(|(id, row)| (id.clone(), row.starting.min(row.capacity)));
        Self {
            score: 0,
            weapons: starting.clone().map(|(id, _)| (id.clone(), 1)).collect(),
            in_hand: starting.last().map(|(id, _)| id.clone()).expect("the rules have checked it"),
            purse: purse.collect(),
            keys: Vec::new(),
        }
    }

    /// A copy without the weapons, currencies and keys that the tables no longer have.
    pub(super) fn without_unknown_ids(&self, rules: &Rules) -> Self {
        let mut inventory = self.clone();
        inventory.weapons.retain(|id, _| rules.weapons.has(id));
        inventory.purse.retain(|id, _| rules.currencies.has(id));
        inventory.keys.retain(|id| rules.items.has(id));
        if !inventory.weapons.contains_key(&inventory.in_hand) {
            inventory.in_hand = Self::new(rules).in_hand;
            inventory.weapons.entry(inventory.in_hand.clone()).or_insert(1);
        }
        inventory
    }

    pub(super) fn add_score(&mut self, points: u32) {
        self.score = self.score.saturating_add(points);
    }

    pub(crate) fn amount(&self, currency: &Id<Currency>) -> u32 {
        self.purse.get(currency).copied().unwrap_or(0)
    }

    pub(crate) fn can_pay(&self, cost: &Cost) -> bool {
        self.amount(&cost.currency_id) >= cost.amount
    }

    /// Pays `amount` if there is enough, and returns whether there was.
    pub(super) fn pay(&mut self, currency: &Id<Currency>, amount: u32) -> bool {
        let left = self.amount(currency).checked_sub(amount);
        self.purse.extend(left.map(|left| (currency.clone(), left)));
        left.is_some()
    }

    /// Adds `amount`, up to the currency's capacity. Returns whether there was room for any of it.
    pub(super) fn gain(&mut self, currency: &Currency, amount: u32) -> bool {
        let held = self.purse.entry(currency.currency_id.clone()).or_default();
        let has_room = *held < currency.capacity;
        *held = held.saturating_add(amount).min(currency.capacity);
        has_room
    }

    pub(crate) fn opens(&self, lock: &Lock) -> bool {
        lock.requirements.iter().all(|requirement| match requirement {
            Requirement::Item { item_id } => self.keys.contains(item_id),
            Requirement::Currency(cost) => self.can_pay(cost),
        })
    }

    /// The level of the weapon in hand.
    pub(crate) fn level(&self) -> u32 {
        self.weapons[&self.in_hand]
    }

    /// The next upgrade of the weapon in hand, or `None` at its highest level.
    pub(crate) fn next_upgrade<'a>(&self, rules: &'a Rules) -> Option<&'a Upgrade> {
        rules.weapons[&self.in_hand].upgrades.get(self.level() as usize - 1)
    }
}
