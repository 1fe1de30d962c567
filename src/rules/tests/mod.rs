mod languages;
mod sounds_and_frames;
mod wilds;

use super::text::Language;
use super::*;
use crate::content::Ruleset;
use crate::testing::edited_tables;

#[test]
fn the_built_in_tables_are_clean_at_every_difficulty_and_in_both_languages() {
    assert_eq!(crate::testing::rules_loader(None).check_all().unwrap().render(false), "");
}

#[test]
fn a_difficulty_picks_rows_and_a_language_picks_text() {
    let read = |difficulty, language| {
        crate::testing::rules_loader(None).read(difficulty, language).unwrap().0
    };
    let health = |difficulty| {
        let rules = read(difficulty, Language::EN);
        rules.stats_at(&rules.monsters[&Id::new("thornhound")], 1).hp
    };
    // The base health of 40 is multiplied by 0.8, 1 and 1.25.
    assert_eq!(Difficulty::NAMES.map(|(_, difficulty)| health(difficulty)), [32, 40, 50]);
    assert_eq!(read(Difficulty::Normal, Language::EN).strings.get("coins"), "Coins");
    assert_eq!(read(Difficulty::Normal, Language::KO).strings.get("coins"), "금화");
}

#[test]
fn the_matrix_is_read_by_attacker_and_target_and_every_element_has_a_weapon_that_beats_it() {
    let rules = Ruleset::default().rules;
    let affinity =
        |attack: &str, target: &str| rules.affinity(Some(&Id::new(attack)), Some(&Id::new(target)));
    assert_eq!(
        [affinity("Brine", "Ember"), affinity("Ember", "Brine"), affinity("Brine", "Thorn")],
        [13500, 7500, 10000]
    );
    for (target, _) in rules.elements.iter() {
        let element = |weapon: &Weapon| rules.skills[&weapon.skill_id].element.as_ref();
        assert!(
            rules
                .weapons
                .values()
                .any(|weapon| rules.affinity(element(weapon), Some(target)) > WHOLE)
        );
    }
}

#[test]
fn a_boss_is_its_monster_scaled_and_an_elite_inherits_skills() {
    let rules = Ruleset::default().rules;
    let monster = |id: &str| &rules.monsters[&Id::new(id)];
    // The boss has 15 times its monster's 55 health.
    assert_eq!(
        (monster("boss_forest").base.hp, &monster("boss_forest").picture),
        (825, &monster("sporecap").picture)
    );
    let skills =
        |id: &str| Vec::from_iter(monster(id).skills.iter().map(|row| row.skill_id.as_str()));
    assert_eq!(
        (skills("thornhound"), skills("thornhound_elite")),
        (vec!["bite"], vec!["bite", "howl"])
    );
}

#[test]
fn each_broken_rule_names_its_sheet_and_cause() {
    for (file, old, new, wanted) in [
        (
            "Region.tsv",
            "thornhound;thornhound\t1;1",
            "thornhound;thornhound\t1",
            "2 monsters, but 1 levels",
        ),
        (
            "Monster.tsv",
            "Elite\tWeave\t0\t80\t",
            "Elite\tWeave\t0\t40\t",
            "`thornhound_elite` does not beat",
        ),
        (
            "EncounterTable.tsv",
            "\t\t\t\tsporecap\t4\n\t\t\t\tdrowned\t1\n",
            "",
            "`forest_ruin` has 2",
        ),
        ("Region.tsv", "\tboss_forest\t", "\tcrab\t", "crab"),
        ("Region.tsv", "\tforest\tY", "\tshadow\tY", "no picture `shadow-sky`"),
        ("Region.tsv", "\t1\tkey\t", "\t1\ttonic\t", "`tonic` is not of the kind `Key`"),
        ("Region.tsv", "\t2\tstage_2", "\t7\tstage_2", "this should be 2"),
        (
            "Requirement.tsv",
            "ItemRequirement\tsilver_key",
            "ItemRequirement\tcoins",
            "`coins` is not of the kind `Key`",
        ),
        ("Requirement.tsv", "gold\t100", "cells\t999", "at most 200 of `cells`"),
        ("StringTable.tsv", "\tmessage_secret\t", "\tmessage_typo\t", "no row `message_secret`"),
        ("StringTable.tsv", "{boss} has fallen", "It has fallen", "needs `{boss}`"),
        ("StringTable.tsv", "Coins\t금화", "\t금화", "StringTable.tsv C"),
        ("MonsterSkill.tsv", "\twisp\tbolt\t1\t0\n", "", "`wisp` has no skill"),
        ("GrowthCurve.tsv", "\tElite\t2\t", "\tElite\t12\t", "this should be 2"),
        ("Weapon.tsv", "vigour,10", "vigour,101", "more `vigour` than the player can carry"),
        ("Requirement.tsv", "\ttoll\t1\t", "\tboth_keys\t3\t", "`toll` has no row"),
        ("Constants.tsv", "PlayerAttack\tint\t20", "PlayerAttack\tint\t0", "BattleConst"),
        ("Constants.tsv", "PickUpReach\tdouble\t0.7", "PickUpReach\tdouble\t0", "takes 0.5 to"),
        ("Monster.tsv", "\tmonster-imp\t0.66", "\t\t0.66", "Monster.tsv"),
        ("Weapon.tsv", "\tY\t", "\tN\t", "no row of Weapon has `is_starting`"),
        ("Weapon.tsv", "\tstaff\tstaff\tembers", "\tstaff\tblink\tembers", "only a monster"),
        ("Constants.tsv", "Radius\tdouble\t0.25", "Radius\tdouble\t0.5", "Constants.tsv D3"),
        (
            "Constants.tsv",
            "WalkSpeed\tdouble\t3",
            "WalkSpeed\tdouble\t1e30",
            "the game takes 0 to 100",
        ),
        ("Constants.tsv", "string\tgold", "string\tgolt", "did you mean `gold`?"),
        ("EventSound.tsv", "\tjumped\tjump\t", "\tjumped\tleap\t", "no sound is named `leap`"),
        ("EventSound.tsv", "\tjumped\t", "\tjumpd\t", "did you mean `jumped`?"),
        ("Monster.tsv", "imp-death\t4", "imp-death\t0", "below the minimum"),
        ("Monster.tsv", "\t7\t9\n", "\t7\t6\n", "less than `frames.first_death`"),
        ("Monster.tsv", "\t7\t9\n", "\t7\t65536\n", "Monster.tsv AD5"),
        ("Item.tsv", "\titem-coins\t0.24", "\titem-coin\t0.24", "item-coin"),
    ] {
        let fault = edited_tables(&[(file, old, new)]).expect_err(wanted).to_string();
        assert!(fault.contains(wanted), "wanted {wanted:?} in:\n{fault}");
    }
}

#[test]
fn a_reference_is_checked_even_if_its_column_loses_the_type() {
    let edits = [
        ("MonsterSkill.tsv", "foreign Skill", "string"),
        ("MonsterSkill.tsv", "\tbite\t", "\tbyte\t"),
    ];
    let fault = edited_tables(&edits).unwrap_err().to_string();
    assert!(
        fault.contains("Skill has no row `byte`") && fault.contains("MonsterSkill.tsv C5"),
        "{fault}"
    );
}
