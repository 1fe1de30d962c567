//! What the bot does in camp: it picks a party for the next guardian, and spends what it has found.

use std::cmp::Reverse;

use crate::game::wilds::{Holdings, Order};
use crate::rules::wilds::{Role, Species};
use crate::rules::{Id, Monster, WHOLE};

const UPGRADES: [&str; 3] = ["twin_lock", "salt_choke", "storm_lock"];

/// Its strongest healer, and then the strongest of the rest. An element that can daze the stage's
/// guardian counts for half as much again, and one that the guardian is strong against for half.
fn best_party(held: Holdings, stage: u32) -> Vec<Id<Species>> {
    let rules = held.rules;
    let guardian = &rules.monsters[&rules.regions[&rules.stage(stage).region_id].boss_id];
    let mut owned = Vec::from_iter(held.owned());
    owned.sort_by_key(|(creature, _)| {
        let monster = &rules.monsters[&creature.form];
        let beats = |a: &Monster, b: &Monster| {
            u32::from(rules.affinity(Some(&a.element), Some(&b.element)) > WHOLE)
        };
        let weight = 2 + beats(monster, guardian) - beats(guardian, monster);
        Reverse(rules.grown(monster, creature.level).attack * weight)
    });
    if let Some(healer) = owned.iter().position(|(_, form)| form.role == Role::Warden) {
        owned[..=healer].rotate_right(1);
    }
    owned
        .iter()
        .take(held.wilds.party.size.into())
        .map(|(_, form)| form.species_id.clone())
        .collect()
}

/// The most pressing order that can be carried out. Setting out comes last.
pub(super) fn errand(held: Holdings) -> Order {
    let mut journeys = (1..=held.rules.stages.len() as u32).rev();
    let stage = journeys.find(|&it| held.allows(&Order::Travel(it)).is_ok()).unwrap();
    let wanted = best_party(held, stage);
    let mut party = Vec::from_iter(held.party());
    party.sort_by_key(|(creature, _)| creature.level);
    let species = || party.iter().map(|(_, form)| form.species_id.clone());
    let is_short = |id: &str, least: u32| held.inventory.amount(&Id::new(id)) < least;
    let stock = [("snares", held.snares() < 7), ("cells", is_short("cells", 120))];
    let goods = stock.into_iter().filter(|it| it.1).map(|it| it.0);
    let buy = |slot: &str| Order::Buy(Id::new(slot));
    let mut orders = (held.wilds.codex_rewards.iter().map(|it| Order::Claim(it.percent)))
        .chain(species().filter(|it| !wanted.contains(it)).map(Order::Rest))
        .chain(wanted.iter().cloned().map(Order::Lead))
        .chain(species().map(Order::Awaken))
        .chain(goods.chain(UPGRADES.into_iter().take(stage as usize - 1)).map(buy))
        .chain(species().map(Order::Level))
        .chain([Order::Travel(stage)]);
    orders.find(|order| held.allows(order).is_ok()).unwrap()
}
