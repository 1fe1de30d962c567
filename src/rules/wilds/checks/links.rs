//! Checks that every id names a row, whatever type a user's sheet gives its column.

use std::slice::from_ref as one;

use crate::rules::checks::links::Keys;
use crate::rules::raw_tables::RawTables;
use crate::rules::wilds::{Benefit, RawWilds, Requirement, Reward};
use crate::rules::{Cost, Currency, Id};
use crate::source::Report;

pub(super) fn check(tables: &RawTables, wilds: &RawWilds, report: &mut Report) {
    rewards(tables, wilds, report);
    requirements(wilds, report);
    currencies(tables, wilds, report);
    items(tables, wilds, report);

    let keys = Keys::of("Monster", &wilds.forms, |row| &row.monster_id);
    keys.check(&wilds.awakenings, "from_monster_id", |it| [&it.from_monster_id], report);
    keys.check(&wilds.awakenings, "to_monster_id", |it| [&it.to_monster_id], report);
    keys.check(
        &wilds.rewards,
        "reward.monster_id",
        |row| match &row.reward {
            Reward::Monster { monster_id, .. } | Reward::Shard { monster_id, .. } => {
                Some(monster_id)
            }
            _ => None,
        },
        report,
    );

    let keys = Keys::of("ElementStyle", &tables.elements, |row| &row.element);
    keys.check(&wilds.regions, "theme_element", |it| [&it.theme_element], report);
    let keys = Keys::of("DropTable", &wilds.drops, |row| &row.drop_group_id);
    keys.check(&wilds.yields, "drop_group_id", |it| [&it.drop_group_id], report);
    let keys = Keys::of("Package", &wilds.packages, |row| &row.package_id);
    for stock in &wilds.stocks {
        keys.check(stock, "package_id", |it| &it.package_id, report);
    }
}

fn rewards(tables: &RawTables, wilds: &RawWilds, report: &mut Report) {
    let (keys, field) =
        (Keys::of("RewardGroup", &tables.rewards, |row| &row.reward_group_id), "reward_group_id");
    keys.check(one(&wilds.collection), "outfit", |it| [&it.outfit], report);
    keys.check(&wilds.guardians, "gift_group_id", |it| [&it.gift_group_id], report);
    keys.check(&wilds.missions, field, |it| [&it.reward_group_id], report);
    keys.check(&wilds.codex_rewards, field, |it| [&it.reward_group_id], report);
    keys.check(&wilds.stage_rewards, field, |it| [&it.reward_group_id], report);
    let first = "first_reward_group_id";
    keys.check(&wilds.stage_rewards, first, |it| [&it.first_reward_group_id], report);
    keys.check(&wilds.drops, "drops", |it| it.drops.iter().map(|it| &it.reward_group_id), report);
    keys.check(
        &wilds.benefits,
        "benefits",
        |row| {
            row.benefits.iter().filter_map(|benefit| match benefit {
                Benefit::DailyGift { reward_group_id } => Some(reward_group_id),
                _ => None,
            })
        },
        report,
    );
    for stock in &wilds.stocks {
        keys.check(stock, field, |it| [&it.reward_group_id], report);
    }
}

fn requirements(wilds: &RawWilds, report: &mut Report) {
    let keys =
        Keys::of("RequirementGroup", &wilds.requirement_groups, |it| &it.requirement_group_id);
    let field = "requirement_group_id";
    keys.check(&wilds.awakenings, field, |it| [&it.requirement_group_id], report);
    keys.check(&wilds.regions, field, |it| &it.requirement_group_id, report);
    keys.check(&wilds.encounters, field, |it| &it.requirement_group_id, report);
    keys.check(&wilds.missions, field, |it| &it.requirement_group_id, report);
    for stock in &wilds.stocks {
        keys.check(stock, field, |it| &it.requirement_group_id, report);
    }
}

fn currencies(tables: &RawTables, wilds: &RawWilds, report: &mut Report) {
    fn paid_in(cost: &Cost) -> &Id<Currency> {
        &cost.currency_id
    }
    let keys = Keys::of("Currency", &tables.currencies, |row| &row.currency_id);
    keys.check(one(&wilds.idle), "food", |it| [&it.food], report);
    keys.check(&wilds.awakenings, "costs", |it| it.costs.iter().map(paid_in), report);
    keys.check(&wilds.skill_levels, "costs", |it| it.costs.iter().map(paid_in), report);
    keys.check(&wilds.level_costs, "costs", |it| it.costs.iter().flatten().map(paid_in), report);
    keys.check(
        &wilds.rewards,
        "reward.currency_id",
        |row| match &row.reward {
            Reward::Currency { currency_id, .. } => Some(currency_id),
            _ => None,
        },
        report,
    );
    for stock in &wilds.stocks {
        keys.check(stock, "cost", |it| [paid_in(&it.cost)], report);
    }
}

fn items(tables: &RawTables, wilds: &RawWilds, report: &mut Report) {
    let keys = Keys::of("Item", &tables.items, |row| &row.item_id);
    keys.check(one(&wilds.collection), "snare_item", |it| [&it.snare_item], report);
    keys.check(
        &wilds.rewards,
        "reward.item_id",
        |row| match &row.reward {
            Reward::Item { item_id, .. } => Some(item_id),
            _ => None,
        },
        report,
    );
    keys.check(
        &wilds.requirements,
        "req.item_id",
        |row| match &row.req {
            Requirement::Item { item_id, .. } => Some(item_id),
            _ => None,
        },
        report,
    );

    let keys = Keys::of("Skill", &tables.skills, |row| &row.skill_id);
    keys.check(one(&wilds.collection), "snare_skill", |it| [&it.snare_skill], report);
    keys.check(&tables.items, "kind.skill_id", |it| it.kind.attachment().map(|it| it.1), report);
    let keys = Keys::of("Weapon", &tables.weapons, |row| &row.weapon_id);
    keys.check(&tables.items, "kind.weapon_id", |it| it.kind.attachment().map(|it| it.0), report);
}
