use std::collections::BTreeMap;

use super::*;
use crate::content::Ruleset;
use crate::rules::wilds::Slot;

const VISITS: u32 = 150;

/// How often each form filled each slot, over many visits to the built-in first stage.
fn census(outfit: &str, script: &str) -> BTreeMap<(String, String), u32> {
    let mut play = Play::new(outfit, "");
    play.run(script);
    let options = LoadOptions { ruleset: Ruleset::wilds(), ..Default::default() };
    let level = campaign::stage(1, options).unwrap().level;
    let (game, mut counts) = (play.0.game_mut(), BTreeMap::new());
    for _ in 0..VISITS {
        game.start_stage(level.clone());
        // The first room names its creature.
        for foe in game.state.rooms[1..].iter().flat_map(|room| room.foes()) {
            let key = (format!("{:?}", foe.wildness.slot), foe.kind.as_str().to_owned());
            *counts.entry(key).or_default() += u32::from(!foe.is_guardian);
        }
    }
    counts.retain(|_, count| *count > 0);
    counts
}

fn total(counts: &BTreeMap<(String, String), u32>, slot: Slot) -> u32 {
    counts.iter().filter(|(key, _)| key.0 == format!("{slot:?}")).map(|(_, count)| count).sum()
}

#[test]
fn weights_go_by_grade_and_favour_what_is_not_recorded() {
    let counts = census("burrpup 1, puffling 1", "");
    let entries = rows("EncounterTable", &["forest_ruin"]);
    for slot in [Slot::Common, Slot::Rare] {
        let name = format!("{slot:?}");
        let own = entries.iter().filter(|it| it.text("entries[].encounter_slot") == name);
        let weights = Vec::from_iter(own.map(|entry| {
            let form = entry.text("entries[].monster_id");
            let is_recorded = ["burrpup", "puffling"].contains(&form);
            let favour =
                if is_recorded { 10_000 } else { constant("CollectionConst", "UnrecordedFactor") };
            (
                form,
                times(entry.number("entries[].weight") * grade_of(form).number("weight"), favour),
            )
        }));
        let all: u32 = weights.iter().map(|(_, weight)| weight).sum();
        for (form, weight) in weights {
            let count = counts[&(name.clone(), form.to_owned())];
            assert_likely(count, total(&counts, slot), f64::from(weight) / f64::from(all));
        }
    }
}

#[test]
fn each_visit_has_one_rare_creature_and_a_hidden_one_once_its_requirement_is_met() {
    let rarities = |counts| [Slot::Rare, Slot::Hidden].map(|slot| total(&counts, slot));
    assert_eq!(rarities(census("", "")), [VISITS, 0]);
    assert_eq!(rarities(census("", CLEAR)), [VISITS, VISITS]);
}
