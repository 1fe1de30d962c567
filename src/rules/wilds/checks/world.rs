//! Checks of what each region holds and yields, and of missions.

use std::collections::BTreeSet;

use crate::rules::checks::counts_up;
use crate::rules::raw_tables::{RawTables, values};
use crate::rules::wilds::world::EncounterEntry;
use crate::rules::wilds::{Cycle, MissionGoal, RawWilds, Requirement, WildRegion};
use crate::rules::{Id, Item, ItemKind, Region, Stage};
use crate::source::Report;
use crate::tables::Row;

pub(super) fn check(tables: &RawTables, wilds: &RawWilds, report: &mut Report) {
    for row in &wilds.regions {
        habitats(wilds, row, report);
        let hours = wilds.yields.iter().filter(|it| it.value.region_id == row.value.region_id);
        counts_up(hours.clone(), ("hour_band", |it| it.hour_band), 0, "a region's hours", report);
        let (count, wanted) = (hours.count(), usize::from(wilds.idle.value.most_hours.get()));
        if count != wanted {
            let message = format!("it needs {wanted} rows in RegionYield, and has {count}");
            report.add(row.fault("region_id", "missing-row", message));
        }
    }
    for row in &tables.stages {
        if values(&wilds.stage_rewards).all(|it| it.stage_id != row.value.number) {
            report.add(row.fault("number", "missing-row", "this stage has no row in StageReward"));
        }
    }
    openings(tables, wilds, report);
    missions(tables, wilds, report);
}

/// Reports each stage that can never be travelled to, because of the stages that must come first.
fn openings(tables: &RawTables, wilds: &RawWilds, report: &mut Report) {
    let region_of =
        |stage: &Stage| wilds.regions.iter().find(|it| it.value.region_id == stage.region_id);
    let (mut shut, mut open) = (Vec::from_iter(values(&tables.stages)), BTreeSet::new());
    let is_open = |stage: &Stage, open: &BTreeSet<u32>| {
        let group = region_of(stage).and_then(|it| it.value.requirement_group_id.as_ref());
        group.into_iter().flat_map(|group| wilds.requirements_of(group)).all(|it| match it {
            Requirement::Stage { stage_id } => open.contains(stage_id),
            _ => true,
        })
    };
    while let Some(index) = shut.iter().position(|stage| is_open(stage, &open)) {
        open.insert(shut.remove(index).number);
    }
    if let Some((stage, row)) = shut.first().and_then(|it| Some((it.number, region_of(it)?))) {
        let message =
            format!("stage {stage} never opens: it asks for itself, or a stage that does");
        report.add(row.fault("requirement_group_id", "unobtainable", message));
    }
}

fn entries<'a>(
    wilds: &'a RawWilds,
    region: &'a Id<Region>,
) -> impl Iterator<Item = &'a EncounterEntry> + Clone {
    values(&wilds.encounters).filter(move |it| it.region_id == *region).flat_map(|it| &it.entries)
}

fn habitats(wilds: &RawWilds, row: &Row<WildRegion>, report: &mut Report) {
    let (region, id) = (&row.value, &row.value.region_id);
    for form in &wilds.forms {
        let is_wild = entries(wilds, id).any(|entry| entry.monster_id == form.value.monster_id);
        if is_wild != region.is_habitat_of(&form.value) {
            let (does, bit) = if is_wild { ("puts", 1) } else { ("does not put", 0) };
            let message = format!(
                "EncounterTable {does} it in {id:?}, so bit {} from the right must be {bit}",
                region.order
            );
            report.add(form.fault("habitat", "wrong-habitat", message));
        }
    }
}

fn missions(tables: &RawTables, wilds: &RawWilds, report: &mut Report) {
    for row in wilds.missions.iter().filter(|row| !row.value.target_id.is_empty()) {
        let (goal, target) = (row.value.goal, &*row.value.target_id);
        let is_trap =
            |it: &Item| it.item_id.as_str() == target && matches!(it.kind, ItemKind::Trap { .. });
        if goal == MissionGoal::Collect && values(&tables.items).any(is_trap) {
            report.add(row.fault("target_id", "unobtainable", "a trap cannot be collected"));
        }
    }
    let counts = &wilds.calendar.value;
    for (cycle, field, wanted) in
        [(Cycle::Daily, "daily", counts.daily), (Cycle::Weekly, "weekly", counts.weekly)]
    {
        let open = values(&wilds.missions).filter(|it| it.requirement_group_id.is_none());
        let count = open.filter(|it| it.cycle == cycle).count();
        if count < wanted.into() {
            let message = format!("only {count} {field} missions have no requirement");
            report.add(wilds.calendar.fault(field, "missing-row", message));
        }
    }
}
