//! Checks that every id names a row. A `foreign` column is checked as it loads, but a user's sheet
//! can give the column another type.

use std::collections::BTreeSet;
use std::marker::PhantomData;

use crate::rules::raw_tables::{RawTables, values};
use crate::rules::{Id, ItemKind, Requirement};
use crate::source::{Report, nearest};
use crate::tables::Row;

/// The name of one table, and its keys. They are plain text, so that all tables share the set's code.
pub(in crate::rules) struct Keys<'a, T>(&'static str, BTreeSet<&'a str>, PhantomData<T>);

impl<'a, T: 'a> Keys<'a, T> {
    pub(in crate::rules) fn of<R>(
        table: &'static str,
        rows: &'a [Row<R>],
        key: fn(&R) -> &Id<T>,
    ) -> Self {
        Self(table, values(rows).map(|row| key(row).as_str()).collect(), PhantomData)
    }

    /// Reports each id in `field` of `rows` that is not one of these keys.
    pub(in crate::rules) fn check<R, I: IntoIterator<Item = &'a Id<T>>>(
        &self,
        rows: &'a [Row<R>],
        field: &str,
        ids: impl Fn(&'a R) -> I,
        report: &mut Report,
    ) {
        for row in rows {
            for id in ids(&row.value).into_iter().filter(|id| !self.1.contains(id.as_str())) {
                let fault =
                    row.fault(field, "unknown-key", format!("{} has no row {id:?}", self.0));
                report.add(match nearest(id.as_str(), self.1.iter().copied()) {
                    Some(meant) => fault.help(format!("did you mean `{meant}`?")),
                    None => fault,
                });
            }
        }
    }
}

pub(super) fn check(tables: &RawTables, report: &mut Report) {
    let elements = Keys::of("ElementStyle", &tables.elements, |row| &row.element);
    elements.check(&tables.skills, "element", |row| row.element.iter(), report);
    elements.check(&tables.monsters, "element", |row| [&row.element], report);

    let rewards = Keys::of("RewardGroup", &tables.rewards, |row| &row.reward_group_id);
    rewards.check(&tables.monsters, "reward_group_id", |row| [&row.reward_group_id], report);
    rewards.check(&tables.bosses, "reward_group_id", |row| [&row.reward_group_id], report);
    rewards.check(&tables.regions, "reward_group_id", |row| [&row.reward_group_id], report);

    let regions = Keys::of("Region", &tables.regions, |row| &row.region_id);
    regions.check(&tables.stages, "region_id", |row| [&row.region_id], report);
    let bosses = Keys::of("Boss", &tables.bosses, |row| &row.boss_id);
    bosses.check(&tables.regions, "boss_id", |row| [&row.boss_id], report);

    skills(tables, report);
    monsters(tables, report);
    items_and_currencies(tables, report);
}

fn skills(tables: &RawTables, report: &mut Report) {
    let keys = Keys::of("Skill", &tables.skills, |row| &row.skill_id);
    keys.check(&tables.weapons, "skill_id", |row| [&row.skill_id], report);
    keys.check(&tables.monster_skills, "skill_id", |row| [&row.skill_id], report);
    keys.check(
        &tables.bosses,
        "ability_pattern",
        |row| row.ability_pattern.iter().flatten(),
        report,
    );
    keys.check(
        &tables.items,
        "kind.skill_id",
        |row| match &row.kind {
            ItemKind::Trap { skill_id, .. } => Some(skill_id),
            _ => None,
        },
        report,
    );
}

fn monsters(tables: &RawTables, report: &mut Report) {
    let keys = Keys::of("Monster", &tables.monsters, |row| &row.monster_id);
    keys.check(&tables.bosses, "monster_id", |row| [&row.monster_id], report);
    keys.check(&tables.awakenings, "to_monster_id", |row| [&row.to_monster_id], report);
    keys.check(&tables.stages, "wave_monster_ids", |row| row.wave_monster_ids.iter(), report);
    keys.check(
        &tables.encounters,
        "entries",
        |row| row.encounter.entries.iter().map(|entry| &entry.monster_id),
        report,
    );
}

fn items_and_currencies(tables: &RawTables, report: &mut Report) {
    let items = Keys::of("Item", &tables.items, |row| &row.item_id);
    items.check(&tables.reward_entries, "item_id", |row| [&row.item_id], report);
    items.check(&tables.stages, "key_item_id", |row| [&row.key_item_id], report);
    items.check(
        &tables.requirements,
        "requirement.item_id",
        |row| match &row.requirement {
            Requirement::Item { item_id } => Some(item_id),
            Requirement::Currency(_) => None,
        },
        report,
    );

    let weapons = Keys::of("Weapon", &tables.weapons, |row| &row.weapon_id);
    weapons.check(
        &tables.items,
        "kind.weapon_id",
        |row| match &row.kind {
            ItemKind::Armament { weapon_id, .. } => Some(weapon_id),
            _ => None,
        },
        report,
    );

    let currencies = Keys::of("Currency", &tables.currencies, |row| &row.currency_id);
    currencies.check(
        &tables.requirements,
        "requirement.currency_id",
        |row| match &row.requirement {
            Requirement::Currency(cost) => Some(&cost.currency_id),
            Requirement::Item { .. } => None,
        },
        report,
    );
    currencies.check(std::slice::from_ref(&tables.battle), "gold", |row| [&row.gold], report);
    currencies.check(&tables.weapons, "ammunition", |row| [&row.ammunition.currency_id], report);
    currencies.check(
        &tables.items,
        "kind.currency_id",
        |row| match &row.kind {
            ItemKind::Supply { currency_id, .. } => Some(currency_id),
            _ => None,
        },
        report,
    );
}
