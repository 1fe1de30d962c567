//! Checks that every id names a row. A `foreign` column is checked as it loads, but a user's sheet
//! can give the column another type.

use std::collections::BTreeSet;
use std::marker::PhantomData;

use crate::rules::raw_tables::{RawTables, values};
use crate::rules::{Id, ItemKind, Requirement};
use crate::source::{Report, nearest};
use crate::tables::Row;

/// The name of one table, and its keys. They are plain text, so that all tables share the set's code.
struct Keys<'a, T>(&'static str, BTreeSet<&'a str>, PhantomData<T>);

impl<'a, T: 'a> Keys<'a, T> {
    fn of<R>(table: &'static str, rows: &'a [Row<R>], key: fn(&R) -> &Id<T>) -> Self {
        Self(table, values(rows).map(|row| key(row).as_str()).collect(), PhantomData)
    }

    /// Reports each id in `field` of `rows` that is not one of these keys.
    fn check_references<R>(
        &self,
        rows: &[Row<R>],
        field: &str,
        ids: fn(&R) -> Vec<&Id<T>>,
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
    elements.check_references(
        &tables.skills,
        "element",
        |row| row.element.iter().collect(),
        report,
    );
    elements.check_references(&tables.monsters, "element", |row| vec![&row.element], report);

    let rewards = Keys::of("RewardGroup", &tables.rewards, |row| &row.reward_group_id);
    rewards.check_references(
        &tables.monsters,
        "reward_group_id",
        |row| vec![&row.reward_group_id],
        report,
    );
    rewards.check_references(
        &tables.bosses,
        "reward_group_id",
        |row| vec![&row.reward_group_id],
        report,
    );
    rewards.check_references(
        &tables.regions,
        "reward_group_id",
        |row| vec![&row.reward_group_id],
        report,
    );

    let regions = Keys::of("Region", &tables.regions, |row| &row.region_id);
    regions.check_references(&tables.stages, "region_id", |row| vec![&row.region_id], report);
    let bosses = Keys::of("Boss", &tables.bosses, |row| &row.boss_id);
    bosses.check_references(&tables.regions, "boss_id", |row| vec![&row.boss_id], report);

    skills(tables, report);
    monsters(tables, report);
    items_and_currencies(tables, report);
}

fn skills(tables: &RawTables, report: &mut Report) {
    let keys = Keys::of("Skill", &tables.skills, |row| &row.skill_id);
    keys.check_references(&tables.weapons, "skill_id", |row| vec![&row.skill_id], report);
    keys.check_references(&tables.monster_skills, "skill_id", |row| vec![&row.skill_id], report);
    keys.check_references(
        &tables.bosses,
        "ability_pattern",
        |row| row.ability_pattern.iter().flatten().collect(),
        report,
    );
    keys.check_references(
        &tables.items,
        "kind.skill_id",
        |row| match &row.kind {
            ItemKind::Trap { skill_id, .. } => vec![skill_id],
            _ => Vec::new(),
        },
        report,
    );
}

fn monsters(tables: &RawTables, report: &mut Report) {
    let keys = Keys::of("Monster", &tables.monsters, |row| &row.monster_id);
    keys.check_references(&tables.bosses, "monster_id", |row| vec![&row.monster_id], report);
    keys.check_references(
        &tables.awakenings,
        "to_monster_id",
        |row| vec![&row.to_monster_id],
        report,
    );
    keys.check_references(
        &tables.stages,
        "wave_monster_ids",
        |row| row.wave_monster_ids.iter().collect(),
        report,
    );
    keys.check_references(
        &tables.encounters,
        "entries",
        |row| row.encounter.entries.iter().map(|entry| &entry.monster_id).collect(),
        report,
    );
}

fn items_and_currencies(tables: &RawTables, report: &mut Report) {
    let items = Keys::of("Item", &tables.items, |row| &row.item_id);
    items.check_references(&tables.reward_entries, "item_id", |row| vec![&row.item_id], report);
    items.check_references(&tables.stages, "key_item_id", |row| vec![&row.key_item_id], report);
    items.check_references(
        &tables.requirements,
        "requirement.item_id",
        |row| match &row.requirement {
            Requirement::Item { item_id } => vec![item_id],
            Requirement::Currency(_) => Vec::new(),
        },
        report,
    );

    let weapons = Keys::of("Weapon", &tables.weapons, |row| &row.weapon_id);
    weapons.check_references(
        &tables.items,
        "kind.weapon_id",
        |row| match &row.kind {
            ItemKind::Armament { weapon_id, .. } => vec![weapon_id],
            _ => Vec::new(),
        },
        report,
    );

    let currencies = Keys::of("Currency", &tables.currencies, |row| &row.currency_id);
    currencies.check_references(
        &tables.requirements,
        "requirement.currency_id",
        |row| match &row.requirement {
            Requirement::Currency(cost) => vec![&cost.currency_id],
            Requirement::Item { .. } => Vec::new(),
        },
        report,
    );
    currencies.check_references(
        std::slice::from_ref(&tables.battle),
        "gold",
        |row| vec![&row.gold],
        report,
    );
    currencies.check_references(
        &tables.weapons,
        "ammunition",
        |row| vec![&row.ammunition.currency_id],
        report,
    );
    currencies.check_references(
        &tables.items,
        "kind.currency_id",
        |row| match &row.kind {
            ItemKind::Supply { currency_id, .. } => vec![currency_id],
            _ => Vec::new(),
        },
        report,
    );
}
