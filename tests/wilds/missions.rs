use std::collections::BTreeSet;

use super::*;
use crate::rules::wilds::Cycle;

impl Play {
    /// Each mission of this day or week, with its count.
    fn missions(&self, cycle: Cycle) -> Vec<(String, u32)> {
        let missions = self.held().missions(cycle).into_iter();
        missions.map(|(it, progress)| (it.mission_id.as_str().to_owned(), progress.count)).collect()
    }

    fn count(&self, id: &str) -> u32 {
        let all = [Cycle::Daily, Cycle::Weekly].map(|cycle| self.missions(cycle)).concat();
        all.into_iter().find(|(it, _)| it == id).unwrap().1
    }
}

/// A game in which every mission that needs nothing is dealt.
fn with_all(outfit: &str, lines: &str) -> Play {
    let edits = [
        ("WildsConst.tsv", "Daily\tint\t3", "Daily\tint\t5"),
        ("WildsConst.tsv", "Weekly\tint\t1", "Weekly\tint\t2"),
    ];
    let mut play = Play::edited(outfit, lines, &edits);
    play.run(&format!("clock {MONDAY}"));
    play
}

fn mission(id: &str) -> (u32, Purse) {
    let cells = row("Mission", &[id]);
    (cells.number("goal_count"), pay(cells.text("reward_group_id")))
}

#[test]
fn three_are_dealt_each_day_and_one_each_week_from_those_that_are_open() {
    let (mut play, mut hands) = (Play::edited("", "", &[]), BTreeSet::new());
    let mut weekly = Vec::new();
    for day in 0..14 {
        play.run(&format!("clock {}", MONDAY + day * DAY));
        let daily = play.missions(Cycle::Daily);
        assert_eq!(daily.len() as u32, constant("MissionConst", "Daily"));
        assert!(
            daily.iter().all(|(id, _)| row("Mission", &[id]).text("requirement_group_id") == "-")
        );
        if day % 7 == 0 {
            weekly = play.missions(Cycle::Weekly);
        }
        assert_eq!((weekly.len(), &weekly), (1, &play.missions(Cycle::Weekly)));
        hands.insert(daily);
    }
    assert!(hands.len() > 3, "{hands:?}");
}

#[test]
fn clearing_pays_the_daily_one_once_a_day_and_the_weekly_one_at_its_count() {
    let ((_, daily), (goal, weekly)) = (mission("clear_forest"), mission("clear_many"));
    let (mut play, again) = (with_all("", ""), pay("abbey_again"));
    assert_eq!(play.run(CLEAR), sum([pay("abbey_first"), daily]));
    (2..goal).for_each(|_| assert_eq!(play.run(CLEAR), again));
    assert_eq!(play.run(CLEAR), sum([again, weekly]));
    for (time, more) in [(DAY, daily), (0, NOTHING), (DAY, NOTHING)] {
        assert_eq!(play.run(&format!("clock {}\n{CLEAR}", MONDAY + time)), sum([again, more]));
    }
}

#[test]
fn sighting_counts_a_targets_kin_and_no_other() {
    let (goal, reward) = mission("meet_hounds");
    let mut play = with_all("", "@SPAWN ENEMY 10 2 thornhound\n@SPAWN ENEMY 10 4 nipper");
    for visit in 1..=goal + 1 {
        assert_eq!(
            play.run("travel 1\n6 wait\ncamp"),
            if visit == goal { reward } else { NOTHING }
        );
        assert_eq!(play.count("meet_hounds"), visit.min(goal));
    }
}

#[test]
fn a_catch_a_kill_and_a_pickup_each_count_for_their_own_missions() {
    let mut play = with_all("snare 30", "@SPAWN ENEMY 7 3 nipper\n@SPAWN ITEM 3 3 food");
    let counts = |play: &Play| {
        ["bind_any", "bind_many", "defeat_any", "gather_food"].map(|id| play.count(id))
    };
    play.run("travel 1");
    play.catch();
    assert_eq!(counts(&play), [1, 1, 0, 0]);
    play.run("camp\nrest crab\ntravel 1\n20 forward");
    assert_eq!(counts(&play), [1, 1, 0, 1]);
    play.until("fire", |it| it.foe().fighter.health == 0);
    assert_eq!(counts(&play), [1, 1, 1, 1]);
}
