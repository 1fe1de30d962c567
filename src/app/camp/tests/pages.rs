//! What the screens say, against the tables' cells.

use super::*;
use crate::ui::camp::Change;

#[test]
fn the_codex_tells_more_at_each_state() {
    let mut session = reading_at(Digit2);
    session.click_on("TH003");
    session.must_say(&["???", "Unknown"]);
    assert!(!session.says("Briarwolf"));

    session.click_on("TH004");
    session.must_say(&["Puffling", "Sighted"]);
    assert!(!session.says("It sneezes") && !session.says("Habitat"));

    session.click_on("TH006");
    session.must_say(&["Fawnlet", "Clover springs up", "Habitat", "Forest Ruin", "1 / 3 Meetings"]);
    assert!(!session.says("135%"));

    session.click_on("TH001");
    session.must_say(&["Studied", "Weak to Ember 135%"]);
}

#[test]
fn an_unrecorded_form_shows_only_its_shape() {
    let mut session = reading_at(Digit2);
    session.click_on("TH004");
    let shown = |session: &mut Session, name: &str| {
        let texture = session.playthrough.picture(name).unwrap();
        let fill = crate::scene::Fill::Picture { texture, frame: 0 };
        session.quads().iter().any(|quad| quad.fill == fill)
    };
    assert!(
        shown(&mut session, "portrait-sporecap") && !shown(&mut session, "portrait-thornhound")
    );
    assert!(shown(&mut session, &crate::view::screen_pictures::shape_of("portrait-thornhound")));
}

#[test]
fn a_level_shows_its_cost_and_its_stats_before_it_is_bought_and_then_does_just_that() {
    let mut session = reading_at(Digit3);
    session.click_on("Sootling");
    let rules = session.playthrough.game().rules.clone();
    let grade = &session.held().wilds.grades[&crate::rules::Grade::Common];
    let [gold, food] = [0, 1].map(|cost| grade.level_costs[6 - 2][cost].amount);
    let health = |level| rules.grown(&rules.monsters[&Id::new("sootling")], level).hp;
    // A figure is drawn from the right: what it becomes, what it is, and its name.
    session.must_say(&[
        &format!("{} {} Health", health(6), health(5)),
        &format!("2480 / {gold} Gold"),
        &format!("315 / {food} Food"),
    ]);
    session.keys(&[Enter]);
    assert_eq!(session.purse(), [2480 - gold, 315 - food, 42]);
    session.must_say(&["Now level 6", &format!("{} {} Health", health(7), health(6))]);
    assert!(session.heard("level-up"));
}

#[test]
fn a_refused_order_says_why_and_changes_nothing() {
    let mut session = reading_at(Digit3);
    let before = session.playthrough.game().state.clone();
    for (keys, reason) in [
        (&[][..], "Awaken it to go higher"),
        (&[ArrowDown, ArrowRight], "Puffling shards: you need 1 more"),
        (&[ArrowRight], "This is its last form"),
        (&[ArrowDown, ArrowDown], "It takes level 8"),
        (&[Digit2, ArrowRight], "Record 50% of the codex first"),
        (&[Digit6, ArrowDown, ArrowDown, ArrowRight], "Still needed: Clear Slackwater"),
        (&[ArrowUp, ArrowUp, ArrowUp], "Rest it from the party first"),
    ] {
        session.keys(keys);
        session.must_say(&[reason]);
        session.take_sounds();
        session.keys(&[Enter]);
        assert!(session.heard("refused"), "{reason}");
    }
    assert!(session.playthrough.game().state == before);
}

#[test]
fn away_from_camp_the_journal_is_for_reading() {
    let mut playthrough = stocked_profile();
    playthrough.order(&Order::Travel(1)).unwrap().unwrap();
    let mut session = play(playthrough);
    session.keys(&[KeyJ]);
    let before = session.playthrough.game().state.clone();
    for keys in [&[Digit1][..], &[Digit2], &[Digit3, ArrowDown], &[Digit4], &[Digit6], &[Digit7]] {
        session.keys(keys);
        session.must_say(&["reading only", "Only in camp"]);
        session.keys(&[Enter]);
    }
    assert!(session.is_screen_open() && session.playthrough.game().state == before);
}

#[test]
fn an_awakening_hides_the_new_form_until_its_fanfare_and_can_be_hurried() {
    for is_hurried in [false, true] {
        let mut session = reading_at(Digit3);
        session.keys(&[ArrowRight, ArrowRight]);
        session.must_say(&["???", "New skill", "Burr volley", "14 8 Level cap"]);
        session.keys(&[Enter, Enter]);
        session.pass(30);
        assert!(!session.says("Thornhound") && !session.heard("awaken"));
        session.keys(if is_hurried { &[Enter, Enter] } else { &[KeyE, ArrowDown] });
        session.pass(if is_hurried { 20 } else { (Change::SECONDS * 60.0) as u32 });
        session.must_say(&["Thornhound", "Burrpup has awakened"]);
        assert!(session.heard("awaken"));
        session.keys(&[Escape]);
        session.must_say(&["What Thornhound will become"]);
    }
}

#[test]
fn an_expedition_shows_its_haul_follows_the_clock_and_brings_that_back() {
    let mut session = reading_at(Digit6);
    session.click_on("Glimmer");
    let hours = session.held().wilds.regions[&Id::new("forest_ruin")].yields.clone();
    let gold = |count: usize| hours[..count].iter().map(|hour| hour.gold_per_hour).sum::<u32>();
    session.must_say(&["More in 45 min", &format!("+{} Gold", gold(3))]);
    session.wall_clock = Box::new(|| NOON + 50 * 60);
    session.pass(600);
    session.must_say(&["More in 55 min", &format!("+{} Gold", gold(4))]);
    session.keys(&[Enter]);
    session.pass(30);
    session.must_say(&["Welcome back", &format!("+{} Gold", gold(4))]);
    assert_eq!(session.purse()[0], 2480 + gold(4));
}

#[test]
fn the_shop_shows_what_an_upgrade_changes_and_a_bundle_by_its_own_price() {
    let mut session = reading_at(Digit4);
    session.keys(&[ArrowUp, ArrowUp]);
    let (_, chest) = session.held().wilds.slot(&Id::new("purse_bundle")).unwrap();
    session.must_say(&[&format!("{} gems", chest.cost.amount), "You get", "2480 Gold"]);
    let is_found = (0..30).any(|_| {
        session.keys(&[ArrowUp]);
        session.says("two rays")
    });
    assert!(is_found);
    session.must_say(&["2 1 Shots"]);
}

#[test]
fn missions_show_their_counts_and_the_time_to_the_next_ones() {
    let mut session = reading_at(Digit5);
    // A day begins at 04:00, and a week on Monday.
    session.must_say(&["16 h 0 min left Daily", "4 d 16 h left Weekly"]);
    let goal = session.held().missions(crate::rules::wilds::Cycle::Weekly)[0].0.goal_count;
    session.keys(&[ArrowUp]);
    session.must_say(&[&format!("0 / {goal} Progress"), "Reward"]);
}
