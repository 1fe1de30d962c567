//! What outlasts a death and a stage.

use super::*;
use crate::game::Status;
use crate::game::wilds::Goal;

#[test]
fn death_takes_nothing_and_gives_nothing_back() {
    let lines = "@SPAWN ENEMY 8 3 boss_coast\n@SPAWN ITEM 3 3 coins";
    let mut play = Play::new("snare 5", lines);
    play.is_refused("retry", "not dead");
    let coins = only("gold", row("Item", &["coins"]).number("kind.amount").into());
    assert_eq!(play.run("travel 1\n20 forward\n1 snare\n30 fire\n9000 wait"), coins);
    assert_eq!(play.0.status(), Status::Dead);
    let mut gives_up = play.fork();
    assert_eq!(play.run("retry\n20 forward"), NOTHING);
    assert_eq!((play.kept("snare"), play.foe().fighter.health_left()), (4, 1.0));
    assert_eq!(gives_up.run("camp"), NOTHING);
    assert_eq!(
        (gives_up.0.status(), gives_up.game().state.vitals.health_left()),
        (Status::Playing, 1.0)
    );
}

#[test]
fn the_first_clear_of_the_last_stage_wins_and_play_goes_on() {
    let firsts = rows("Monster", &[]).into_iter().filter(|it| it.number("stage") == 1);
    let outfit = Vec::from_iter(firsts.map(|it| format!("{} 1", it.text("monster_id"))));
    let mut play = Play::new(&outfit.join(","), "");
    for stage in 1..=5 {
        assert_eq!(play.0.status(), Status::Playing);
        play.run(&format!("travel {stage}\n60 back"));
        assert_eq!(play.game().goal() == Some(Goal::Codex), stage == 5);
    }
    assert_eq!(play.0.status(), Status::Won);
    assert_eq!(play.run("camp\ntravel 5\n60 back"), pay("vault_again"));
    assert_eq!(play.0.status(), Status::Playing);
}

#[test]
fn a_guardians_helpers_do_not_pile_up_from_one_try_to_the_next() {
    let mut play = Play::new("", "@SPAWN ENEMY 8 3 boss_forest");
    let living = |play: &Play| play.game().room_state().living().count();
    play.run("travel 1");
    for _ in 0..2 {
        let guardian = &mut play.0.game_mut().state.rooms[0].enemies[0].fighter;
        guardian.health = guardian.stats.hp * 2 / 3 + 1;
        play.until("fire", |it| living(it) == 3);
        play.run("9000 wait\nretry\n1 wait");
        assert_eq!(living(&play), 1);
    }
}

#[test]
fn a_new_try_at_a_guardian_has_the_rooms_potions_and_ammunition_again() {
    let items = "@SPAWN ITEM 3 3 cells\n@SPAWN ITEM 4 3 coins\n@SPAWN ITEM 1 1 tonic";
    let mut play = Play::new("", &format!("@SPAWN ENEMY 10 3 boss_coast\n{items}"));
    let lying = |play: &Play| {
        Vec::from_iter(
            play.game().room_state().pickups.iter().map(|it| it.item.as_str().to_owned()),
        )
    };
    play.run("travel 1\n40 forward\n9000 wait");
    assert_eq!(lying(&play), ["tonic"]);
    play.run("retry");
    assert_eq!(lying(&play), ["tonic", "cells"]);
}
