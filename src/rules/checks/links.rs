//! Every id has its row. A `foreign` column is checked already, but a sheet can drop that type.

use std::collections::BTreeSet;

use crate::rules::sheets::{Sheets, values};
use crate::rules::{Id, ItemKind, Requirement};
use crate::source::{Report, nearest};
use crate::tables::Row;

/// The keys of one table.
struct Keys<'a, T>(&'static str, BTreeSet<&'a Id<T>>);

impl<'a, T> Keys<'a, T> {
    fn of<R>(table: &'static str, rows: &'a [Row<R>], key: fn(&R) -> &Id<T>) -> Self {
        Self(table, values(rows).map(key).collect())
    }

    /// Reports each id in `field` of `rows` that is not one of these.
    fn cover<R>(
        &self,
        rows: &[Row<R>],
        field: &str,
        ids: fn(&R) -> Vec<&Id<T>>,
        report: &mut Report,
    ) {
        for row in rows {
            for id in ids(&row.value).into_iter().filter(|id| !self.1.contains(id)) {
                let fault =
                    row.fault(field, "unknown-key", format!("{} has no row {id:?}", self.0));
                report.add(match nearest(id.as_str(), self.1.iter().map(|key| key.as_str())) {
                    Some(meant) => fault.help(format!("did you mean `{meant}`?")),
                    None => fault,
                });
            }
        }
    }
}

pub(super) fn check(sheets: &Sheets, report: &mut Report) {
    let elements = Keys::of("ElementStyle", &sheets.elements, |row| &row.element);
    elements.cover(&sheets.skills, "element", |row| row.element.iter().collect(), report);
    elements.cover(&sheets.monsters, "element", |row| vec![&row.element], report);

    let rewards = Keys::of("RewardGroup", &sheets.rewards, |row| &row.reward_group_id);
    rewards.cover(&sheets.monsters, "reward_group_id", |row| vec![&row.reward_group_id], report);
    rewards.cover(&sheets.bosses, "reward_group_id", |row| vec![&row.reward_group_id], report);
    rewards.cover(&sheets.regions, "reward_group_id", |row| vec![&row.reward_group_id], report);

    let regions = Keys::of("Region", &sheets.regions, |row| &row.region_id);
    regions.cover(&sheets.stages, "region_id", |row| vec![&row.region_id], report);
    let bosses = Keys::of("Boss", &sheets.bosses, |row| &row.boss_id);
    bosses.cover(&sheets.regions, "boss_id", |row| vec![&row.boss_id], report);

    skills(sheets, report);
    monsters(sheets, report);
    belongings(sheets, report);
}

fn skills(sheets: &Sheets, report: &mut Report) {
    let keys = Keys::of("Skill", &sheets.skills, |row| &row.skill_id);
    keys.cover(&sheets.weapons, "skill_id", |row| vec![&row.skill_id], report);
    keys.cover(&sheets.monster_skills, "skill_id", |row| vec![&row.skill_id], report);
    keys.cover(
        &sheets.bosses,
        "ability_pattern",
        |row| row.ability_pattern.iter().flatten().collect(),
        report,
    );
    keys.cover(
        &sheets.items,
        "kind.skill_id",
        |row| match &row.kind {
            ItemKind::Trap { skill_id, .. } => vec![skill_id],
            _ => Vec::new(),
        },
        report,
    );
}

fn monsters(sheets: &Sheets, report: &mut Report) {
    let keys = Keys::of("Monster", &sheets.monsters, |row| &row.monster_id);
    keys.cover(&sheets.bosses, "monster_id", |row| vec![&row.monster_id], report);
    keys.cover(&sheets.awakenings, "to_monster_id", |row| vec![&row.to_monster_id], report);
    keys.cover(
        &sheets.stages,
        "wave_monster_ids",
        |row| row.wave_monster_ids.iter().collect(),
        report,
    );
    keys.cover(
        &sheets.encounters,
        "entries",
        |row| row.encounter.entries.iter().map(|entry| &entry.monster_id).collect(),
        report,
    );
}

fn belongings(sheets: &Sheets, report: &mut Report) {
    let items = Keys::of("Item", &sheets.items, |row| &row.item_id);
    items.cover(&sheets.reward_entries, "item_id", |row| vec![&row.item_id], report);
    items.cover(&sheets.stages, "key_item_id", |row| vec![&row.key_item_id], report);
    items.cover(
        &sheets.requirements,
        "requirement.item_id",
        |row| match &row.requirement {
            Requirement::Item { item_id } => vec![item_id],
            Requirement::Currency(_) => Vec::new(),
        },
        report,
    );

    let weapons = Keys::of("Weapon", &sheets.weapons, |row| &row.weapon_id);
    weapons.cover(
        &sheets.items,
        "kind.weapon_id",
        |row| match &row.kind {
            ItemKind::Armament { weapon_id, .. } => vec![weapon_id],
            _ => Vec::new(),
        },
        report,
    );

    let currencies = Keys::of("Currency", &sheets.currencies, |row| &row.currency_id);
    currencies.cover(
        &sheets.requirements,
        "requirement.currency_id",
        |row| match &row.requirement {
            Requirement::Currency(cost) => vec![&cost.currency_id],
            Requirement::Item { .. } => Vec::new(),
        },
        report,
    );
    currencies.cover(std::slice::from_ref(&sheets.battle), "gold", |row| vec![&row.gold], report);
    currencies.cover(
        &sheets.weapons,
        "ammunition",
        |row| vec![&row.ammunition.currency_id],
        report,
    );
    currencies.cover(
        &sheets.items,
        "kind.currency_id",
        |row| match &row.kind {
            ItemKind::Supply { currency_id, .. } => vec![currency_id],
            _ => Vec::new(),
        },
        report,
    );
}
