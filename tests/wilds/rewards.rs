//! The four kinds of reward and the five of requirement. `codex` and `growth` use the latter too.

use super::*;

#[test]
fn an_exit_pays_a_creature_currency_and_items_the_first_time_and_less_after() {
    let (mut play, cells) = (Play::gifted(""), row("StageReward", &["1"]));
    let [first, again] = ["first_reward_group_id", "reward_group_id"].map(|it| cells.text(it));
    assert_eq!(play.run(CLEAR), pay(first));
    assert_eq!(play.kept("sap"), amount_in(first, "sap"));
    assert_eq!(play.creature("toadstool").level, 3);
    assert!(play.game().is_in_camp());

    const CLEARS: u32 = 60;
    (0..CLEARS).for_each(|_| assert_eq!(play.run(CLEAR), pay(again)));
    let cinder =
        rows("RewardEntry", &[again]).into_iter().find(|it| it.text("reward.item_id") == "cinder");
    assert_likely(play.kept("cinder"), CLEARS, f64::from(cinder.unwrap().number("rate")) / 1e4);
    assert_eq!(play.held().profile.records[&1].clears, 1 + CLEARS);
}

#[test]
fn a_creature_whose_species_is_owned_comes_as_shards_and_is_recorded() {
    let mut play = Play::gifted("puffling 2, puffling-shards 4");
    play.run(CLEAR);
    assert_eq!(play.shards("toadstool"), 4 + grade_of("sporecap").number("shards"));
    assert_eq!(
        (play.creature("toadstool").form.as_str(), play.held().completion().0),
        ("puffling", 2)
    );
}

#[test]
fn each_kind_of_requirement_shuts_a_region_until_it_is_met() {
    let meetings =
        "travel 1\n6 wait\ncamp\n".repeat(grade_of("nipper").number("meetings") as usize);
    for (cells, cause, remedy) in [
        ("LevelRequirement\t3", "level 3, and not 2", "level crab"),
        ("CodexRequirement\t\tStudied", "that is Studied", &meetings),
        ("ItemRequirement\t\t\tsnare\t4", "4 of `snare`, and there is 1", "buy snares"),
        ("StageRequirement\t\t\t\t\t1", "stage 1 to be cleared", CLEAR),
        // One form in 26 is 3%, and two are 7%.
        ("CodexCompletionRequirement\t\t\t\t\t\t7", "7% of the codex, and 3%", CLEAR),
    ] {
        let old = "\tcodex_quarter\t1\tCodexCompletionRequirement\t\t\t\t\t\t25";
        let new = format!("\tcodex_quarter\t1\t{cells}");
        let edits = [
            ("Requirement.tsv", old, &*new),
            ("Region.tsv", "opens_coast", "codex_quarter"),
            EXIT_GIFT,
        ];
        let mut play =
            Play::edited("nipper 2, snare 1, gold 99, food 9", "@SPAWN ENEMY 10 2 nipper", &edits);
        play.is_refused("travel 2", cause);
        play.run(remedy);
        let snares = play.kept("snare");
        play.run("travel 2");
        assert_eq!(play.kept("snare"), snares, "a region asks, and does not take");
    }
}

#[test]
fn a_creature_whose_form_the_tables_have_lost_takes_the_next_that_is_won() {
    let mut play = Play::gifted("puffling 7");
    let profile = play.0.game_mut().state.profile.as_mut().unwrap();
    profile.creatures.values_mut().for_each(|creature| creature.form = Id::new("gone"));
    assert_eq!(play.held().owned().count(), 0);
    play.run(CLEAR);
    assert_eq!((play.leaders_stats(), play.held().party().count()), (stats("sporecap", 7, 0), 1));
}
