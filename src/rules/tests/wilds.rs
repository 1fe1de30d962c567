//! The Wilds' own tables, and the checks on a user's.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::*;
use crate::content::ContentStore;
use crate::testing::edited_wilds;

#[test]
fn they_are_clean_at_every_difficulty_and_in_both_languages() {
    let loader = RulesLoader::open(Arc::new(ContentStore::of(Campaign::Wilds)), None);
    let report = loader.check_all().unwrap_or_else(|error| error.report);
    assert!(report.diagnostics().is_empty(), "{}", report.render(false));
}

#[test]
fn twelve_species_cover_every_element_and_role_and_no_two_forms_share_a_picture() {
    let rules = Ruleset::wilds().rules;
    let wilds = rules.wilds.as_ref().unwrap();
    let counts = Vec::from_iter(wilds.species.values().map(|species| species.forms.len()));
    assert!(counts.len() >= 12 && counts.iter().all(|count| (2..=3).contains(count)), "{counts:?}");
    let monsters = wilds.forms.iter().map(|form| &rules.monsters[&form.monster_id]);
    assert_eq!(BTreeSet::from_iter(monsters.clone().map(|it| &it.element)).len(), 5);
    assert_eq!(BTreeSet::from_iter(wilds.forms.iter().map(|it| it.role.name())).len(), 4);
    assert_eq!(BTreeSet::from_iter(monsters.map(|it| &it.picture)).len(), wilds.forms.len());
}

#[test]
fn a_difficulty_changes_foes_and_not_what_a_creature_grows_to() {
    let attacks = Difficulty::NAMES.map(|(_, difficulty)| {
        let rules = Ruleset::wilds().at_difficulty(difficulty).unwrap().rules;
        let wolf = &rules.monsters[&Id::new("briarwolf")];
        (rules.grown(wolf, 1).attack, rules.stats_at(wolf, 1).attack)
    });
    // 44 times 0.2, 0.35 and 0.55.
    assert_eq!(attacks, [(44, 9), (44, 15), (44, 24)]);
}

#[test]
fn each_broken_rule_names_its_sheet_and_cause() {
    for (file, old, new, wanted) in [
        ("Monster.tsv", "\thound\t3\t3\t", "\tdog\t3\t3\t", "should have the forms 1 to 3"),
        ("Monster.tsv", "\thound\t3\t3\t", "\thound\t2\t3\t", "Monster.tsv"),
        ("Monster.tsv", "0b01001\tCircle\t4.5", "0b01000\tCircle\t4.5", "bit 1 from the"),
        ("Monster.tsv", "\tth002\t", "\tth001\t", "th001"),
        ("MonsterAwakening.tsv", "\tpuffling\tsporecap", "\tpuffling\tburrpup", "is `sporecap`"),
        ("MonsterSkill.tsv", "\tsporecap\tspore_cloud\t2\t0\n", "", "and a further one"),
        (
            "Requirement.tsv",
            "burrpup\t1\tLevelRequirement\t8",
            "burrpup\t1\tLevelRequirement\t7",
            "must require level 8",
        ),
        ("Requirement.tsv", "\tsap\t5", "\tsap\t1000", "the satchel holds 999"),
        ("Mission.tsv", "\tSight\tburrpup", "\tSight\tburpup", "burpup"),
        ("WildsConst.tsv", "Daily\tint\t3", "Daily\tint\t9", "only 5 daily missions"),
        ("WildsConst.tsv", "8;14;20", "8;14;21", "GrowthCurve ends at 20"),
        ("WildsConst.tsv", "8;14;20", "8;14", "caps above 0 for form 3"),
        ("WildsConst.tsv", "Struggles\tint\t3", "Struggles\tint\t0", "WildsConst.tsv"),
        ("WildsConst.tsv", "SnareSkill\tstring\tsnare", "SnareSkill\tstring\tnip", "BindEffect"),
        ("WildsConst.tsv", "string\toutfit", "string\toutfitt", "did you mean `outfit`?"),
        ("Expedition.tsv", "\tsalt_coast\t7\t52\t12\tcoast_far\n", "", "needs 8 rows"),
        ("Grade.tsv", "\tRare\t2\t11800\t3\n", "", "this should be 2"),
        (
            "Reward.tsv",
            "buy_snares\t1\tItemReward\t3\tsnare\t\t\t10000",
            "buy_snares\t1\tItemReward\t3\tsnare\t\t\t5000",
            "must be certain",
        ),
        (
            "Reward.tsv",
            "buy_snares\t1\tItemReward\t3\tsnare",
            "buy_snares\t1\tItemReward\t3\ttonic",
            "it can only be loot",
        ),
        (
            "Reward.tsv",
            "treasure\t1\tItemReward\t1",
            "treasure\t1\tItemReward\t2",
            "left on the floor",
        ),
        ("Region.tsv", "region-forest\t-", "region-forest\tcleared_abbey", "stage 1 never opens"),
        (
            "Requirement.tsv",
            "ItemRequirement\t\t\tsap\t5",
            "LevelRequirement\t20",
            "must require level 14",
        ),
        ("MonsterAwakening.tsv", "gold,900", "gold,2000000", "the purse holds 999999"),
        ("Mission.tsv", "\tCollect\tfood", "\tCollect\tspikes", "a trap cannot"),
        ("WildsConst.tsv", "max=23)\t4", "max=23)\t24", "23"),
        ("Shop.tsv", "\tfeast\tbuy_feast", "\tfood\tbuy_feast", "another shop stocks `food`"),
        ("Shop.tsv", "\tSeason\tWeekly", "\tSesaon\tWeekly", "has no rows"),
        ("Shop.tsv", "buy_snares\tgold,40", "buy_snares\tglod,40", "glod"),
        ("StringTable.tsv", "\tburrpup_text\t", "\tburrpup_txt\t", "burrpup_text"),
    ] {
        let fault = edited_wilds(&[(file, old, new)], &[]).expect_err(wanted).to_string();
        assert!(fault.contains(wanted), "wanted {wanted:?} in:\n{fault}");
    }
}
