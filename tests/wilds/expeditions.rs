use super::*;

/// The gold and food of an expedition's first hours.
pub(super) fn haul(region: &str, hours: usize, factor: u32) -> [i64; 2] {
    let bands = rows("RegionYield", &[region]);
    let total =
        |field| bands[..hours].iter().map(|it| i64::from(times(it.number(field), factor))).sum();
    ["gold_per_hour", "food_per_hour"].map(total)
}

fn cleared(outfit: &str) -> Play {
    let mut play = Play::new(outfit, "");
    play.run(&format!("clock {MONDAY}\n{CLEAR}"));
    play
}

/// Sends a creature out, sets the clock to each of some times from now, and recalls it.
fn trip(play: &mut Play, species: &str, times: &[i64]) -> [i64; 2] {
    let clocks = times.iter().map(|time| format!("clock {}\n", MONDAY as i64 + time));
    let clocks = String::from_iter(clocks);
    let [gold, food, _] =
        play.run(&format!("dispatch {species} forest_ruin\n{clocks}recall {species}"));
    [gold, food]
}

#[test]
fn it_pays_by_the_whole_hour_for_up_to_eight() {
    let mut play = cleared("nipper 1");
    play.run("rest crab");
    for (seconds, hours) in [(3599, 0), (3600, 1), (3 * 3600 + 1800, 3), (100 * 3600, 8)] {
        assert_eq!(trip(&mut play.fork(), "crab", &[seconds]), haul("forest_ruin", hours, 10_000));
    }
}

#[test]
fn its_level_its_element_and_a_pass_multiply_what_it_brings() {
    let mut play = cleared("burrpup 5, pass 1");
    play.run("rest hound");
    let by_level = 10_000 + 4 * constant("IdleConst", "LevelBonus");
    let by_pass = rows("PassBenefit", &["pass"])[1].number("benefits[].factor");
    let factor = times(times(by_level, by_pass), constant("IdleConst", "ElementFactor"));
    assert_eq!(trip(&mut play, "hound", &[2 * 3600]), haul("forest_ruin", 2, factor));
}

#[test]
fn a_clock_that_goes_back_or_far_forward_neither_pays_twice_nor_takes_away() {
    const YEAR: i64 = 365 * DAY as i64;
    let mut play = cleared("nipper 1");
    play.run("rest crab");
    let hours = |count| haul("forest_ruin", count, 10_000);
    assert_eq!(trip(&mut play, "crab", &[7200, 0]), hours(2), "going back takes nothing");
    assert_eq!(trip(&mut play, "crab", &[7200, 0, 10_800]), hours(1), "an hour pays once");
    assert_eq!(trip(&mut play, "crab", &[YEAR, 10_800]), hours(8));
    assert_eq!(trip(&mut play, "crab", &[YEAR, 10_800]), hours(0));
    assert_eq!(
        trip(&mut play, "crab", &[18_000]),
        hours(2),
        "time goes on once the date is mended"
    );
}

#[test]
fn finds_come_at_the_rates_of_the_drop_table() {
    const TRIPS: u64 = 300;
    let mut play = cleared("nipper 1");
    play.run("rest crab");
    (1..=TRIPS).for_each(|hour| _ = trip(&mut play, "crab", &[(hour * HOUR) as i64]));
    let finds = rows("RewardEntry", &["finds_forest"]);
    let cinder = finds.iter().find(|it| it.text("reward.item_id") == "cinder").unwrap();
    let share = f64::from(cinder.number("rate"))
        / finds.iter().map(|it| f64::from(it.number("rate"))).sum::<f64>();
    let rate = f64::from(row("DropTable", &["forest"]).number("drops[].rate")) / 1e4;
    assert_likely(play.kept("cinder"), TRIPS as u32, rate * share);
}

#[test]
fn only_a_few_that_are_out_of_the_party_go_and_only_to_a_cleared_region() {
    let mut play =
        cleared("burrpup 1, nipper 1, glimmer 1, sootling 1, clinker 1, zapgrub 1, puffling 1");
    play.is_refused("dispatch hound forest_ruin", "in the party");
    play.is_refused("dispatch imp salt_coast", "stage 2 to be cleared");
    play.is_refused("recall imp", "not on an expedition");
    for species in
        ["imp", "golem", "beetle"].iter().take(constant("IdleConst", "MostAway") as usize)
    {
        play.run(&format!("dispatch {species} forest_ruin"));
    }
    play.is_refused("dispatch toadstool forest_ruin", "no more creatures can be away");
    play.run("rest hound");
    play.is_refused("lead imp", "on an expedition");
}

#[test]
fn the_time_before_a_profile_began_pays_nothing_unless_play_shows_that_it_began_at_a_wrong_date() {
    const WEEK_AGO: i64 = -7 * DAY as i64;
    let mut play = cleared("nipper 1, pass 1");
    play.run("rest crab\ngift");
    assert_eq!(trip(&mut play, "crab", &[WEEK_AGO, WEEK_AGO + 7200]), [0, 0]);
    play.is_refused("gift", "collected already");
    let half_an_hour = Vec::from_iter((0..=60).map(|step| WEEK_AGO + 30 * step));
    trip(&mut play, "crab", &half_an_hour);
    assert_eq!(play.run("gift"), pay("pass_gift"));
    assert_ne!(trip(&mut play, "crab", &[WEEK_AGO + 9000]), [0, 0]);
}
