//! The checks that the game needs and the table notation cannot express.

pub(super) mod links;
pub(super) mod text;

use std::collections::BTreeSet;

use super::raw_tables::{RawTables, values};
use super::{Assets, Cost, Form, ItemKind, Requirement, wilds};
use crate::source::{Diagnostic, Report, Severity, quoted};
use crate::tables::Row;

/// How many kinds of enemy a region needs, so that its rooms differ.
const MIN_ENEMY_KINDS: usize = 3;

pub(super) fn check(tables: &RawTables, assets: &dyn Assets, report: &mut Report) {
    links::check(tables, report);
    text::check(tables, &tables.string_rows, report);
    affinities(tables, report);
    monsters(tables, report);
    growth(tables, report);
    regions(tables, &assets.picture_names(), report);
    art(tables, assets, report);
    stages(tables, report);
    weapons(tables, report);
    locks(tables, report);
    tables.wilds.iter().for_each(|raw| wilds::check(tables, raw, report));
}

/// Reports the first of `rows` whose number in `field` breaks the count from `first`.
pub(super) fn counts_up<'a, T: 'a>(
    rows: impl Iterator<Item = &'a Row<T>>,
    (field, number): (&str, fn(&T) -> u32),
    first: u32,
    what: &str,
    report: &mut Report,
) {
    if let Some((row, wanted)) = rows.zip(first..).find(|(row, it)| number(&row.value) != *it) {
        let message = format!("{what} count up from {first}, so this should be {wanted}");
        report.add(row.fault(field, "out-of-order", message));
    }
}

fn affinities(tables: &RawTables, report: &mut Report) {
    for row in &tables.elements {
        let element = &row.value.element;
        let attacks = values(&tables.affinities).any(|row| row.attacker == *element);
        if !attacks || tables.affinity_targets.iter().all(|(target, _)| target != element) {
            let message = format!("{element:?} needs a row and a column in ElementAffinity");
            report.add(row.fault("element", "missing-affinity", message));
        }
    }
}

fn monsters(tables: &RawTables, report: &mut Report) {
    for row in
        tables.monsters.iter().filter(|row| tables.skills_of(&row.value.monster_id).is_empty())
    {
        let message = format!("{:?} has no skill", row.value.monster_id);
        report.add(row.fault("monster_id", "no-skill", message).help("add a row to MonsterSkill"));
    }
    for row in &tables.monsters {
        if row.value.frames.last_death < row.value.frames.first_death {
            let message = "`frames.last_death` is less than `frames.first_death`";
            report.add(row.fault("frames.last_death", "out-of-order", message));
        }
    }
    for row in tables.bosses.iter().filter(|row| tables.monster(&row.value.boss_id).is_some()) {
        let message = format!("{:?} is a monster's id as well", row.value.boss_id);
        report.add(row.fault("boss_id", "duplicate-key", message));
    }
    for row in &tables.awakenings {
        let (from, to) = (&row.value.from_monster_id, &row.value.to_monster_id);
        let Some((base, elite)) = tables.monster(from).zip(tables.monster(to)) else { continue };
        if !elite.base.beats(base.base) {
            let fault =
                row.fault("to_monster_id", "weak-elite", format!("{to:?} does not beat {from:?}"));
            report.add(fault.help("give it more hp and attack, and no less of any other stat"));
        }
    }
}

/// Warns of a monster's or an item's missing art, where the tables' own settings have not.
fn art(tables: &RawTables, assets: &dyn Assets, report: &mut Report) {
    if report.diagnostics().iter().any(|it| it.code == "missing-asset") {
        return;
    }
    let mut check = |field: &str, name: &str, fault: &dyn Fn(&str, String) -> Diagnostic| {
        let is_picture = field == "picture";
        if (is_picture || !name.is_empty()) && !assets.has(is_picture, name) {
            let message = match is_picture {
                true => {
                    format!("no picture is named {}, so a chequered block is shown", quoted(name))
                }
                false => format!("no sound is named {}, so none is played", quoted(name)),
            };
            let mut warning = fault(field, message);
            warning.severity = Severity::Warning;
            report.add(warning);
        }
    };
    for row in &tables.monsters {
        let (picture, voice) = (&row.value.picture, &row.value.voice);
        for (field, name) in [
            ("picture", picture),
            ("voice.alert", &voice.alert),
            ("voice.pain", &voice.pain),
            ("voice.death", &voice.death),
        ] {
            check(field, name, &|field, message| row.fault(field, "missing-asset", message));
        }
    }
    for row in &tables.items {
        for (field, name) in [("picture", &row.value.picture), ("sound", &row.value.sound)] {
            check(field, name, &|field, message| row.fault(field, "missing-asset", message));
        }
    }
}

fn growth(tables: &RawTables, report: &mut Report) {
    for grade in tables.grades() {
        let mut rows = tables.growth.iter().filter(|row| row.value.grade == grade).peekable();
        if rows.peek().is_none() {
            let message = format!("GrowthCurve has no row for the grade {grade:?}");
            report.add(Diagnostic::error("missing-row", message));
        }
        counts_up(rows, ("level", |row| row.level), 1, "a grade's levels", report);
    }
    for skill in values(&tables.skills) {
        let rows = tables.upgrades.iter().filter(|row| row.value.skill_id == skill.skill_id);
        counts_up(rows, ("level", |row| row.level), 2, "a skill's levels", report);
    }
}

fn regions(tables: &RawTables, picture_names: &[String], report: &mut Report) {
    for row in &tables.regions {
        let region = &row.value;
        let encounters = values(&tables.encounters).filter(|row| row.region_id == region.region_id);
        let entries = encounters.flat_map(|row| &row.encounter.entries);
        let kinds: BTreeSet<_> =
            entries.filter(|entry| entry.weight > 0).map(|entry| &entry.monster_id).collect();
        if kinds.len() < MIN_ENEMY_KINDS {
            let message = format!(
                "a region needs {MIN_ENEMY_KINDS} kinds of enemy in EncounterTable, and {:?} has {}",
                region.region_id,
                kinds.len()
            );
            report.add(row.fault("region_id", "too-few-enemies", message));
        }
        let parts =
            ["wall", "floor", "door", "gate", if region.has_sky { "sky" } else { "ceiling" }];
        let mut pictures = parts.into_iter().map(|part| format!("{}-{part}", region.theme));
        if let Some(name) = pictures.find(|name| !picture_names.contains(name)) {
            report.add(row.fault(
                "theme",
                "missing-asset",
                format!("there is no picture `{name}`"),
            ));
        }
    }
    for row in
        tables.encounters.iter().filter(|row| row.value.encounter.fewest > row.value.encounter.most)
    {
        report.add(row.fault("most", "out-of-order", "`most` is less than `fewest`"));
    }
}

fn stages(tables: &RawTables, report: &mut Report) {
    if tables.stages.is_empty() {
        report.add(Diagnostic::error("missing-row", "Stage has no rows"));
    }
    counts_up(tables.stages.iter(), ("number", |row| row.number), 1, "stages", report);
    for row in &tables.stages {
        let (monsters, levels) = (row.value.wave_monster_ids.len(), row.value.wave_levels.len());
        if monsters != levels {
            let message = format!("the wave has {monsters} monsters, but {levels} levels");
            report.add(row.fault("wave_levels", "unpaired-arrays", message));
        }
        let key = values(&tables.items).find(|item| item.item_id == row.value.key_item_id);
        if let Some(item) = key.filter(|item| item.kind != ItemKind::Key) {
            let message = format!("{:?} is not of the kind `Key`, so it is not kept", item.item_id);
            report.add(row.fault("key_item_id", "unobtainable", message));
        }
    }
}

fn weapons(tables: &RawTables, report: &mut Report) {
    if values(&tables.weapons).all(|weapon| !weapon.is_starting) {
        report.add(Diagnostic::error("missing-row", "no row of Weapon has `is_starting`"));
    }
    let form_of = |id: &_| {
        let skill = values(&tables.skills).find(|skill| skill.skill_id == *id);
        skill.map(|skill| &skill.delivery.form)
    };
    for row in &tables.weapons {
        let Cost { currency_id, amount } = &row.value.ammunition;
        if values(&tables.currencies)
            .any(|held| held.currency_id == *currency_id && held.capacity < *amount)
        {
            let message = format!("a shot takes more {currency_id:?} than the player can carry");
            report.add(row.fault("ammunition", "unobtainable", message));
        }
        if let Some(Form::Charge { .. } | Form::Blink | Form::Eruption(_)) =
            form_of(&row.value.skill_id)
        {
            report.add(row.fault(
                "skill_id",
                "wrong-delivery",
                "only a monster can charge, blink or mark the ground",
            ));
        }
    }
    for row in &tables.items {
        let skill = row.value.kind.attachment().map(|(_, skill)| skill);
        if let Some(Form::Charge { .. } | Form::Blink | Form::Eruption(_)) = skill.and_then(form_of)
        {
            let message = "only a monster can charge, blink or mark the ground";
            report.add(row.fault("kind.skill_id", "wrong-delivery", message));
        }
        if let ItemKind::Trap { skill_id, .. } = &row.value.kind
            && let Some(Form::Charge { .. } | Form::Blink | Form::Aura | Form::Eruption(_)) =
                form_of(skill_id)
        {
            let message = "a trap's skill is a `Melee`, a `Hitscan` or a `Projectile`";
            report.add(row.fault("kind.skill_id", "wrong-delivery", message));
        }
    }
}

/// Checks that the player can obtain whatever each lock asks for.
fn locks(tables: &RawTables, report: &mut Report) {
    for row in &tables.locks {
        let id = &row.value.requirement_group_id;
        if values(&tables.requirements).all(|entry| entry.requirement_group_id != *id) {
            let message = format!("{id:?} has no row in RequirementEntry, so it locks nothing");
            report.add(row.fault("requirement_group_id", "missing-row", message));
        }
    }
    for row in &tables.requirements {
        let problem = match &row.value.requirement {
            Requirement::Item { item_id } => values(&tables.items)
                .find(|item| item.item_id == *item_id && item.kind != ItemKind::Key)
                .map(|_| {
                    ("item_id", format!("{item_id:?} is not of the kind `Key`, so it is not kept"))
                }),
            Requirement::Currency(cost) => {
                let is_supplied = values(&tables.items).any(|item| {
                    matches!(&item.kind, ItemKind::Supply { currency_id, .. } if *currency_id == cost.currency_id)
                });
                let currency =
                    values(&tables.currencies).find(|row| row.currency_id == cost.currency_id);
                let most = currency.map(|currency| match is_supplied || currency.regain > 0 {
                    true => currency.capacity,
                    false => currency.starting.min(currency.capacity),
                });
                most.filter(|&most| most < cost.amount).map(|most| {
                    (
                        "amount",
                        format!("the player can have at most {most} of {:?}", cost.currency_id),
                    )
                })
            }
        };
        if let Some((field, message)) = problem {
            report.add(row.fault(&format!("requirement.{field}"), "unobtainable", message));
        }
    }
}
