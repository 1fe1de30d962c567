use super::*;

const COSTS: [&str; 2] = ["costs[0]", "costs[1]"];

fn cap(name: &str, form: usize) -> u32 {
    row("GrowthConst", &[name]).text("value").split(';').nth(form).unwrap().parse().unwrap()
}

#[test]
fn each_level_costs_its_cells_and_gives_its_curve_up_to_the_forms_cap() {
    for (form, species, stage) in
        [("burrpup", "hound", 0), ("golem", "golem", 1), ("drake", "drake", 2)]
    {
        let mut play = Play::new(&format!("{form} 1, gold 9000, food 900"), "");
        for level in 2..=cap("LevelCaps", stage) {
            let curve = row("GrowthCurve", &[grade_of(form).text("grade"), &level.to_string()]);
            assert_eq!(play.run(&format!("level {species}")), curve.cost(&COSTS));
            assert_eq!(play.leaders_stats(), stats(form, level, 0));
        }
        play.is_refused(&format!("level {species}"), "as high as that form allows");
    }
}

#[test]
fn a_level_needs_all_of_both_costs() {
    let [gold, food, _] = row("GrowthCurve", &["Common", "2"]).cost(&COSTS).map(i64::abs);
    let with = |gold, food| Play::new(&format!("burrpup 1, gold {gold}, food {food}"), "");
    with(gold - 1, food).is_refused("level hound", &format!("{gold} of `gold`"));
    with(gold, food - 1).is_refused("level hound", &format!("{food} of `food`"));
    let mut play = with(gold, food);
    play.run("level hound");
    assert_eq!(play.purse(), NOTHING);
}

#[test]
fn a_skill_is_trained_up_to_the_forms_cap() {
    let (mut play, nip) = (Play::new("burrpup 1, gold 9000, food 900", ""), Id::new("nip"));
    for level in 2..=cap("SkillCaps", 0) {
        let cells = row("SkillGrowth", &["nip", &level.to_string()]);
        assert_eq!(play.run("train hound nip"), cells.cost(&COSTS));
        assert_eq!(play.held().members()[0].skill_factors[&nip], cells.number("power_factor"));
    }
    play.is_refused("train hound nip", "as high as");
    play.is_refused("train hound burr_volley", "no skill of that creature `burr_volley`");
}

#[test]
fn shards_buy_five_ranks_of_resonance() {
    let ranks = rows("ResonanceRank", &["Rare"]);
    let mut shards: u32 = ranks.iter().map(|rank| rank.number("shard_cost")).sum();
    let mut play = Play::new(&format!("clinker 7, clinker-shards {shards}"), "");
    for (rank, cells) in (1..).zip(&ranks) {
        assert_eq!(cells.number("stat_factor"), 10_000 + 900 * rank);
        assert_eq!(play.run("resonate golem"), NOTHING);
        shards -= cells.number("shard_cost");
        assert_eq!(
            (play.shards("golem"), play.leaders_stats()),
            (shards, stats("clinker", 7, rank))
        );
    }
    assert_eq!(play.creature("golem").rank, 5);
    play.is_refused("resonate golem", "as high as");
    Play::new("clinker 1", "").is_refused("resonate golem", "shards of `golem`");
}

#[test]
fn an_awakening_needs_the_cap_study_shards_and_materials_and_uses_up_the_last_two() {
    let cells = rows("MonsterAwakening", &["burrpup"]);
    let (shards, level) = (cells[0].number("shard_cost"), cap("LevelCaps", 0));
    let sap = row("RequirementEntry", &["awaken_burrpup", "3"]).number("req.amount");
    let studied = |level, sap, shards| {
        let outfit =
            format!("burrpup {level}, sap {sap}, burrpup-shards {shards}, gold 900, food 90");
        let mut play = Play::new(&outfit, "@SPAWN ENEMY 9 3 burrpup");
        play.is_refused("awaken hound", "it needs");
        play.run(
            &"travel 1\n6 wait\ncamp\n".repeat(grade_of("burrpup").number("meetings") as usize),
        );
        play
    };
    studied(level - 1, sap, shards).is_refused("awaken hound", &format!("level {level}"));
    studied(level, sap - 1, shards).is_refused("awaken hound", "of `sap`");
    studied(level, sap, shards - 1).is_refused("awaken hound", "shards of `hound`");

    let mut play = studied(level, sap + 1, shards + 1);
    assert_eq!(play.run("awaken hound"), sum(cells.iter().map(|it| it.cost(&["costs[]"]))));
    assert_eq!((play.kept("sap"), play.shards("hound")), (1, 1));
    assert_eq!(play.leaders_stats(), stats("thornhound", level, 0));
    assert_eq!(play.game().companions().next().unwrap().1.kind.as_str(), "thornhound");
    assert_eq!(play.held().completion().0, 2);
    play.run("level hound\ntrain hound burr_volley");
    Play::new("wisp 1", "").is_refused("awaken wisp", "its last form");
}
