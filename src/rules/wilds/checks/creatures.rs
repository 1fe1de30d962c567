//! Checks of species, their chains of forms, and the tables that they grow by.

use crate::rules::checks::counts_up;
use crate::rules::raw_tables::{RawTables, values};
use crate::rules::wilds::{Awakening, CodexState, CreatureForm, RawWilds, Requirement, Standing};
use crate::source::{Diagnostic, Report};
use crate::tables::Row;

pub(super) fn check(tables: &RawTables, wilds: &RawWilds, report: &mut Report) {
    for row in &wilds.forms {
        chain(wilds, row, report);
        growth(tables, wilds, row, report);
    }
    for row in &wilds.awakenings {
        awakening(tables, wilds, row, report);
    }
    for grade in values(&wilds.grades).map(|row| row.grade) {
        let ranks = wilds.ranks.iter().filter(|row| row.value.grade == grade);
        counts_up(ranks, ("rank", |row| row.rank), 1, "a grade's ranks", report);
    }
    for skill in values(&tables.skills).map(|row| &row.skill_id) {
        let levels = wilds.skill_levels.iter().filter(|row| row.value.skill_id == *skill);
        counts_up(levels, ("level", |row| row.level), 2, "a skill's levels", report);
    }
    for row in &tables.monster_skills {
        let skill = values(&wilds.skills).find(|it| it.skill_id == row.value.skill_id);
        if let Some(it) = skill.filter(|it| it.name.is_none() || it.description.is_none()) {
            let message = format!("{:?} needs a `name` and a `description` in Skill", it.skill_id);
            report.add(row.fault("skill_id", "missing-text", message));
        }
    }
    for standing in [Standing::Wild, Standing::Guardian] {
        if values(&wilds.ferocity).all(|row| row.standing != standing) {
            let message = format!("Ferocity has no row for {standing:?}");
            report.add(Diagnostic::error("missing-row", message));
        }
    }
}

/// A species has each form from 1 to `max_stage` once, and each but the last awakens into the next.
fn chain(wilds: &RawWilds, row: &Row<CreatureForm>, report: &mut Report) {
    let form = &row.value;
    let kin = values(&wilds.forms).filter(|other| other.species_id == form.species_id);
    let mut stages = Vec::from_iter(kin.clone().map(|other| other.stage));
    stages.sort_unstable();
    if stages.len() != form.max_stage as usize || !stages.iter().zip(1..).all(|(&a, b)| a == b) {
        let message = format!(
            "{:?} should have the forms 1 to {}, and it has {stages:?}",
            form.species_id, form.max_stage
        );
        return report.add(row.fault("max_stage", "broken-chain", message));
    }
    if kin.clone().any(|other| other.stage == 1 && other.grade != form.grade) {
        report.add(row.fault("grade", "broken-chain", "all the forms of a species have one grade"));
    }
    let next = kin.clone().find(|other| other.stage == form.stage + 1).map(|it| &it.monster_id);
    let link = wilds.awakenings.iter().find(|it| it.value.from_monster_id == form.monster_id);
    let id = &form.monster_id;
    match (next, link) {
        (Some(next), None) => {
            let message = format!("{id:?} needs a row in MonsterAwakening, to {next:?}");
            report.add(row.fault("monster_id", "broken-chain", message));
        }
        (_, Some(link)) if next != Some(&link.value.to_monster_id) => {
            let message = match next {
                Some(next) => format!("the form after {id:?} is {next:?}"),
                None => format!("{id:?} is the last form of its species"),
            };
            report.add(link.fault("to_monster_id", "broken-chain", message));
        }
        _ => {}
    }
}

fn level_cap(wilds: &RawWilds, form: &CreatureForm) -> Option<u32> {
    wilds.growth.value.level_caps.get((form.stage as usize).checked_sub(1)?).copied()
}

fn growth(tables: &RawTables, wilds: &RawWilds, row: &Row<CreatureForm>, report: &mut Report) {
    let form = &row.value;
    if values(&wilds.grades).all(|it| it.grade != form.grade) {
        let message = format!("GradeTrait has no row for {:?}", form.grade);
        report.add(row.fault("grade", "missing-row", message));
    }
    let has_skill_cap = wilds.growth.value.skill_caps.len() >= form.stage as usize;
    let levels = values(&tables.growth).filter(|it| it.grade == form.grade).count();
    match level_cap(wilds, form).filter(|&cap| cap > 0 && has_skill_cap) {
        None => {
            let message = format!("GrowthConst needs caps above 0 for form {}", form.stage);
            report.add(row.fault("stage", "missing-row", message));
        }
        Some(cap) if cap as usize > levels => {
            let message = format!("its cap is level {cap}, but GrowthCurve ends at {levels}");
            report.add(row.fault("grade", "missing-row", message));
        }
        Some(_) => {}
    }
}

fn awakening(tables: &RawTables, wilds: &RawWilds, row: &Row<Awakening>, report: &mut Report) {
    let (from, to) = (&row.value.from_monster_id, &row.value.to_monster_id);
    let caps = [from, to].map(|id| level_cap(wilds, wilds.form(id)?));
    let [Some(cap), Some(next_cap)] = caps else { return };
    if next_cap < cap {
        let message = format!("{to:?} has a lower level cap than {from:?}");
        report.add(row.fault("to_monster_id", "out-of-order", message));
    }
    let skills = |id| Vec::from_iter(tables.skills_of(id).into_iter().map(|it| it.skill_id));
    let (old, new) = (skills(from), skills(to));
    if new.len() <= old.len() || old.iter().any(|skill| !new.contains(skill)) {
        let message = format!("{to:?} needs all the skills of {from:?}, and a further one");
        report.add(row.fault("to_monster_id", "no-skill", message));
    }
    let mut needs = wilds.requirements_of(&row.value.requirement_group_id);
    let levels = needs.clone().filter_map(|it| match it {
        Requirement::Level { level } => Some(*level),
        _ => None,
    });
    let is_at_cap = levels.max() == Some(cap);
    let is_studied =
        needs.any(|it| matches!(it, Requirement::Codex { codex_state: CodexState::Studied }));
    if !(is_at_cap && is_studied) {
        let message = format!("an awakening must require level {cap}, its cap, and `Studied`");
        report.add(row.fault("requirement_group_id", "missing-row", message));
    }
}
