//! Checks that each reward can be given in the way that it is used, and each requirement met.

use std::collections::BTreeSet;

use crate::rules::raw_tables::{RawTables, values};
use crate::rules::wilds::{Benefit, RawWilds, Requirement, Reward};
use crate::rules::{Cost, Currency, Id, Item, Outcome, RewardGroup, RewardMode, WHOLE};
use crate::source::{Report, quoted};
use crate::tables::Row;

pub(super) fn check(tables: &RawTables, wilds: &RawWilds, report: &mut Report) {
    keepsakes(tables, wilds, report);
    loot(tables, wilds, report);
    shops(tables, wilds, report);
    requirements(tables, wilds, report);
    prices(tables, &wilds.awakenings, ("costs", |it| it.costs.clone()), report);
    prices(tables, &wilds.skill_levels, ("costs", |it| it.costs.clone()), report);
    prices(
        tables,
        &wilds.level_costs,
        ("costs", |it| it.costs.iter().flatten().cloned().collect()),
        report,
    );
    for stock in &wilds.stocks {
        prices(tables, stock, ("cost", |it| vec![it.cost.clone()]), report);
    }
    for group in paid_groups(wilds) {
        for row in wilds.entries_of(group) {
            if let Reward::Item { item_id, .. } = &row.value.reward
                && is_loose(tables, item_id)
            {
                let message = format!("{item_id:?} is not kept, so it can only be loot");
                report.add(row.fault("reward.item_id", "unobtainable", message));
            }
        }
    }
}

/// Reports each row whose costs in one currency come to more than the purse holds.
fn prices<T>(
    tables: &RawTables,
    rows: &[Row<T>],
    (field, costs): (&str, fn(&T) -> Vec<Cost>),
    report: &mut Report,
) {
    for (row, costs) in rows.iter().map(|row| (row, costs(&row.value))) {
        for Currency { currency_id: id, capacity, .. } in values(&tables.currencies) {
            let own = costs.iter().filter(|cost| cost.currency_id == *id);
            if own.map(|cost| u64::from(cost.amount)).sum::<u64>() > u64::from(*capacity) {
                let message = format!("the purse holds {capacity} of {id:?}");
                report.add(row.fault(field, "unobtainable", message));
            }
        }
    }
}

/// Whether an item exists, and does not go into the satchel.
fn is_loose(tables: &RawTables, id: &Id<Item>) -> bool {
    values(&tables.items).any(|item| item.item_id == *id && !item.kind.is_kept())
}

/// The groups that go straight to the player, and not onto the floor.
fn paid_groups(wilds: &RawWilds) -> BTreeSet<&Id<RewardGroup>> {
    let gifts = values(&wilds.benefits).flat_map(|it| &it.benefits).filter_map(|it| match it {
        Benefit::DailyGift { reward_group_id } => Some(reward_group_id),
        _ => None,
    });
    let stages = values(&wilds.stage_rewards);
    gifts
        .chain(stages.flat_map(|it| [&it.first_reward_group_id, &it.reward_group_id]))
        .chain(wilds.stocks.iter().flatten().map(|it| &it.value.reward_group_id))
        .chain(values(&wilds.drops).flat_map(|it| &it.drops).map(|it| &it.reward_group_id))
        .chain(values(&wilds.codex_rewards).map(|it| &it.reward_group_id))
        .chain(values(&wilds.missions).map(|it| &it.reward_group_id))
        .chain([&wilds.collection.value.outfit])
        .collect()
}

fn keepsakes(tables: &RawTables, wilds: &RawWilds, report: &mut Report) {
    for (row, item) in wilds.items.iter().zip(values(&tables.items)) {
        let has = [row.value.description.is_some(), row.value.stack_max.is_some()];
        if has != [item.kind.is_kept(); 2] {
            let message = "a Keepsake or an Attachment has a `description` and a `stack_max`, \
                and no other item has either";
            report.add(row.fault("stack_max", "wrong-kind", message));
        }
    }
    for row in wilds.benefits.iter().filter(|row| is_loose(tables, &row.value.item_id)) {
        report.add(row.fault("item_id", "wrong-kind", "only an item that is kept has benefits"));
    }
    let constants = &wilds.collection;
    if is_loose(tables, &constants.value.snare_item) {
        report.add(constants.fault("snare_item", "wrong-kind", "the snare must be a Keepsake"));
    }
    let snare = values(&tables.skills).find(|it| it.skill_id == constants.value.snare_skill);
    if snare.is_some_and(|skill| {
        skill.projectile().is_none_or(|it| it.count != 1)
            || !skill.effects.iter().any(|effect| matches!(effect.outcome, Outcome::Bind))
    }) {
        let message = "the snare's skill must be a single `Projectile` with a `BindEffect`";
        report.add(constants.fault("snare_skill", "wrong-delivery", message));
    }
}

fn loot(tables: &RawTables, wilds: &RawWilds, report: &mut Report) {
    let groups: BTreeSet<_> = (values(&tables.monsters).map(|it| &it.reward_group_id))
        .chain(values(&tables.bosses).map(|it| &it.reward_group_id))
        .chain(values(&tables.regions).map(|it| &it.reward_group_id))
        .collect();
    for row in groups.into_iter().flat_map(|group| wilds.entries_of(group)) {
        if !matches!(row.value.reward, Reward::Item { amount: 1, .. }) {
            let message = "loot is left on the floor, so it is an ItemReward with an amount of 1";
            report.add(row.fault("reward", "wrong-kind", message));
        }
    }
}

fn shops(tables: &RawTables, wilds: &RawWilds, report: &mut Report) {
    let mut seen = BTreeSet::new();
    for (shop, stock) in wilds.shops.iter().zip(&wilds.stocks) {
        if stock.is_empty() {
            let message =
                format!("the set {} of ShopSlot has no rows", quoted(&shop.value.row_set));
            report.add(shop.fault("row_set", "missing-row", message));
        }
        if let Some(row) = stock.iter().find(|row| !seen.insert(&row.value.slot_id)) {
            let message = format!("another shop stocks {:?} too", row.value.slot_id);
            let help = "give each shop a row set of ShopSlot, with ids of its own";
            report.add(shop.fault("row_set", "duplicate-key", message).help(help));
        }
    }
    for row in wilds.stocks.iter().flatten() {
        let id = &row.value.reward_group_id;
        let mut groups = values(&tables.rewards).filter(|it| it.reward_group_id == *id);
        let rates = Vec::from_iter(wilds.entries_of(id).map(|it| it.value.rate));
        let is_sure = !rates.is_empty() && rates.iter().all(|&rate| rate >= WHOLE);
        if groups.any(|group| group.mode != RewardMode::Each || !is_sure) {
            let message = format!("a shop shows what it sells, so all of {id:?} must be certain");
            report.add(row.fault("reward_group_id", "bad-rates", message));
        }
    }
}

fn requirements(tables: &RawTables, wilds: &RawWilds, report: &mut Report) {
    let highest = wilds.growth.value.level_caps.iter().copied().max().unwrap_or(0);
    for row in &wilds.requirements {
        let holds = |id: &Id<Item>| values(&wilds.items).find(|it| it.item_id == *id);
        let (field, message) = match &row.value.req {
            Requirement::Level { level } if *level > highest => {
                ("level", format!("no creature grows past level {highest}"))
            }
            Requirement::Item { item_id, amount } => match holds(item_id).map(|it| it.stack_max) {
                Some(most) if most.unwrap_or(0) < *amount => {
                    ("amount", format!("the satchel holds {} of {item_id:?}", most.unwrap_or(0)))
                }
                _ => continue,
            },
            Requirement::Stage { stage_id }
                if !(1..=tables.stages.len() as u32).contains(stage_id) =>
            {
                ("stage_id", format!("there is no stage {stage_id}"))
            }
            Requirement::Completion { percent: 101.. } => {
                ("percent", "the codex is complete at 100".to_owned())
            }
            _ => continue,
        };
        report.add(row.fault(&format!("req.{field}"), "unobtainable", message));
    }
}
