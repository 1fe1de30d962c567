//! Checks of what each region holds and yields, and of missions.

use std::collections::BTreeSet;

use crate::rules::checks::counts_up;
use crate::rules::raw_tables::{RawTables, values};
use crate::rules::wilds::world::EncounterEntry;
use crate::rules::wilds::{Cycle, MissionGoal, RawWilds, Requirement, Slot, WildRegion};
use crate::rules::{Id, Item, ItemKind, Region, Stage};
use crate::source::Report;
use crate::tables::Row;

/// How many species a region needs, so that it is worth a second visit.
const MIN_SPECIES: usize = 4;
/// How many regions must give an awakening's material, so that no one place has to be farmed.
const MIN_SOURCES: usize = 2;

pub(super) fn check(tables: &RawTables, wilds: &RawWilds, report: &mut Report) {
    for row in &wilds.regions {
        encounters(wilds, row, report);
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
    materials(tables, wilds, report);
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

fn encounters(wilds: &RawWilds, row: &Row<WildRegion>, report: &mut Report) {
    let (region, id) = (&row.value, &row.value.region_id);
    let forms = entries(wilds, id).filter_map(|entry| wilds.form(&entry.monster_id));
    let count = BTreeSet::from_iter(forms.map(|form| &form.species_id)).len();
    if count < MIN_SPECIES {
        let message = format!("a region needs {MIN_SPECIES} species, and {id:?} has {count}");
        report.add(row.fault("region_id", "too-few-enemies", message));
    }
    for slot in [Slot::Common, Slot::Rare, Slot::Hidden] {
        if entries(wilds, id).all(|entry| entry.encounter_slot != slot) {
            let message = format!("{id:?} has no creature in the {slot:?} slot of EncounterTable");
            report.add(row.fault("region_id", "missing-row", message));
        }
    }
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

/// Whether play in a region gives an item. Expeditions do not count, since they take real time.
fn gives(tables: &RawTables, wilds: &RawWilds, region: &Region, item: &Id<Item>) -> bool {
    let id = &region.region_id;
    let monsters = entries(wilds, id).filter_map(|entry| tables.monster(&entry.monster_id));
    let stages = values(&tables.stages).filter(|stage| stage.region_id == *id);
    let exits = stages
        .flat_map(|stage| values(&wilds.stage_rewards).filter(|it| it.stage_id == stage.number));
    (monsters.map(|monster| &monster.reward_group_id))
        .chain(exits.map(|row| &row.reward_group_id))
        .any(|group| wilds.loot_of(group).any(|(given, rate)| given == item && rate > 0))
}

fn materials(tables: &RawTables, wilds: &RawWilds, report: &mut Report) {
    for row in &wilds.requirements {
        let group = &row.value.requirement_group_id;
        if let Requirement::Item { item_id, .. } = &row.value.req
            && values(&wilds.awakenings).any(|it| it.requirement_group_id == *group)
        {
            let count =
                values(&tables.regions).filter(|it| gives(tables, wilds, it, item_id)).count();
            if count < MIN_SOURCES {
                let message = format!(
                    "a material must come from {MIN_SOURCES} regions, and {item_id:?} comes from {count}"
                );
                let help = "add it to the loot of a creature there, or to the stage's later reward";
                report.add(row.fault("req.item_id", "unobtainable", message).help(help));
            }
        }
    }
}

fn missions(tables: &RawTables, wilds: &RawWilds, report: &mut Report) {
    for row in wilds.missions.iter().filter(|row| !row.value.target_id.is_empty()) {
        let (goal, target) = (row.value.goal, &*row.value.target_id);
        let (table, is_there) = match goal {
            MissionGoal::Sight | MissionGoal::Bind | MissionGoal::Defeat => {
                ("Monster", wilds.form(&Id::new(target)).is_some())
            }
            MissionGoal::Collect => {
                ("Item", values(&tables.items).any(|it| it.item_id.as_str() == target))
            }
            MissionGoal::Clear => {
                ("Region", values(&tables.regions).any(|it| it.region_id.as_str() == target))
            }
        };
        if !is_there {
            let message = format!("the target of the goal {goal:?} must be a row of {table}");
            report.add(row.fault("target_id", "wrong-catalogue", message));
        }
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
