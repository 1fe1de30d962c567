//! Ranks, records and the goal.

use super::*;
use crate::game::wilds::{Goal, StageRank};

fn best(play: &Play) -> (u32, u64, StageRank) {
    let record = play.held().profile.records[&1];
    (record.clears, record.best_ticks, record.best_rank)
}

#[test]
fn par_and_no_death_each_raise_the_rank_and_the_best_of_each_is_kept() {
    let par = u64::from(row("Stage", &["1"]).number("par")) * 60;
    let mut play = Play::new("", "");
    play.run(&format!("travel 1\n{par} wait"));
    assert_eq!(play.game().visit().unwrap().rank, StageRank::S);
    play.0.game_mut().state.vitals.health = 0;
    play.run("1 wait\nretry\n60 back");
    // The exit is 1.25 tiles back, at 3 tiles a second.
    assert_eq!(best(&play), (1, par + 1 + 25, StageRank::B));
    play.run(CLEAR);
    assert_eq!(best(&play), (2, 25, StageRank::S));
    play.run(&format!("travel 1\n{par} wait\n60 back"));
    assert_eq!((best(&play), play.held().profile.deaths), ((3, 25, StageRank::S), 1));
}

#[test]
fn a_secret_that_is_left_costs_a_rank() {
    let options = LoadOptions { ruleset: crate::content::Ruleset::wilds(), ..Default::default() };
    let mut play = Play::new("", "");
    for stage in 1..=5 {
        play.0.game_mut().start_stage(campaign::stage(stage, options.clone()).unwrap().level);
        assert_eq!(play.game().visit().unwrap().rank, StageRank::A);
    }
}

#[test]
fn the_goal_goes_from_the_camp_by_the_guardian_to_the_exit_and_on() {
    let mut play = Play::new("", "@SPAWN ENEMY 11 3 boss_forest");
    assert_eq!(play.game().goal(), Some(Goal::Travel(1)));
    play.run("travel 1");
    assert_eq!(play.game().goal(), Some(Goal::Guardian));
    play.0.game_mut().state.rooms[0].enemies.clear();
    assert_eq!(play.game().goal(), Some(Goal::Exit));
    play.run("60 back");
    assert_eq!(play.game().goal(), Some(Goal::Open(2)));

    let options = LoadOptions { ruleset: crate::content::Ruleset::wilds(), ..Default::default() };
    play.0.game_mut().start_stage(campaign::stage(1, options).unwrap().level);
    assert_eq!(play.game().goal(), Some(Goal::Key));
}
