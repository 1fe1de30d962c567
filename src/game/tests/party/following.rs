//! Keeping up, and keeping out of the way.

use super::*;
use crate::game::random::Random;
use crate::game::tests::soak::random_command;
use Button::{Back, Fire, Forward, Run, Use};

#[test]
fn the_party_runs_ahead_of_a_running_player_and_stops_at_its_places() {
    let mut game = hall(&format!("E{}", "0".repeat(29)), &TRIO);
    for _ in 0..240 {
        assert!(!game.tick(holding(&[Forward, Run])).iter().any(is_puff));
        for (_, creature) in game.companions() {
            // A wide picture shows more than 80 degrees across.
            let place = seen(&game, creature);
            assert!(place.y.abs() < place.x * 40_f64.to_radians().tan(), "{place}");
            assert!(!hides_the_aim(&game, creature));
        }
    }
    hold(&mut game, 60, &[]);
    // These are the first two numbers of Ahead and of Aside.
    for (rank, place) in [(2.6, -1.2), (2.6, 1.2), (3.8, -1.05)].into_iter().enumerate() {
        assert!(seen(&game, member(&game, rank)).distance(place.into()) < 0.05, "{rank}");
        assert_eq!(member(&game, rank).activity, Activity::Idle);
    }
}

#[test]
fn it_climbs_stairs_on_foot() {
    let row = "000abcddddddddddd";
    let mut game = led(&format!("{row} {row} E{} {row} {row}", &row[1..]), &TRIO);
    assert!(!hold(&mut game, 200, &[Forward]).iter().any(is_puff));
    assert!(game.companions().all(|(_, it)| it.footing.height == 1.0 && seen(&game, it).x > 2.0));
}

#[test]
fn it_is_at_the_top_soon_after_a_player_who_takes_a_lift() {
    for lifts in ["1L1", "LLL"] {
        let rows =
            lifts.chars().zip(['0', 'E', '0']).map(|(it, first)| format!("{first}000{it}^^^^^^^^"));
        let mut game = led(&Vec::from_iter(rows).join(" "), &TRIO);
        hold(&mut game, 220, &[Forward]);
        assert_eq!(game.state.player.footing.height, 2.0);
        // LostTime is 42 ticks, and RegroupTime 30.
        hold(&mut game, 42 + 30, &[]);
        assert!(game.companions().all(|(_, it)| it.footing.height == 2.0), "{lifts}");
    }
}

#[test]
fn one_that_is_shut_out_catches_up_behind_the_player_and_opens_no_door() {
    let mut game = led("000100000000 000o0000E000 000100000000", &["burrpup"]);
    let creature = member_mut(&mut game, 0);
    creature.position = DVec2::new(2.5, 2.5);
    // LostTime is 42 ticks, and it takes one more to be over that.
    assert_eq!(hold_until(&mut game, &[], is_puff), 43);
    // It may have taken its first step already.
    assert!(seen(&game, member(&game, 0)).x < 0.2 && spread(&game) < 1.5);
    assert!(!game.room_state().doors[0].is_passable());
}

#[test]
fn one_that_is_shut_out_of_a_fight_joins_it() {
    let mut game = with_dummies(led("000100000000 000o000E000n 000100000000", &["burrpup"]));
    member_mut(&mut game, 0).position = DVec2::new(2.5, 2.5);
    assert!(hold_until(&mut game, &[], is_strike) < 300);
}

#[test]
fn it_comes_through_a_gate_as_hurt_as_it_was_and_one_that_fainted_is_back() {
    let mut game = in_stage(1, Setup { has_enemies: false, ..Setup::default() }, &TRIO[..2]);
    member_mut(&mut game, 0).fighter.health = 7;
    let fainted = member_mut(&mut game, 1);
    (fainted.fighter.health, fainted.activity) = (0, Activity::Fainted);
    let (start, before) = (game.state.room, game.level.rooms[game.state.room].gates[0].arrival);
    game.place_player(crate::level::Pose { yaw: before.yaw + 180.0, ..before });
    hold_until(&mut game, &[Forward, Use], |it| *it == Event::EnteredRoom);

    assert!(game.state.rooms[start].enemies.is_empty());
    assert_eq!(game.room_state().enemies.len(), 2);
    assert!(spread(&game) < 4.0);
    // ReviveShare is a half.
    let healths = [0, 1].map(|rank| member(&game, rank).fighter.health);
    assert_eq!(healths, [7, base(&game, "nipper").hp.div_ceil(2)]);
    assert_eq!(member(&game, 1).activity, Activity::Idle);
}

#[test]
fn in_a_passage_it_files_behind_the_player() {
    let mut game = led("0000E00000000000", &["briarwolf", "golem", "drake"]);
    for buttons in [Forward, Back] {
        for _ in 0..120 {
            game.tick(holding(&[buttons]));
            assert!(game.companions().all(|(_, it)| seen(&game, it).x < 0.0));
        }
    }
    turn(&mut game, 180.0);
    hold(&mut game, 70, &[Forward]);
    assert!(game.companions().all(|(_, it)| seen(&game, it).x < 0.0));
}

#[test]
fn the_player_moves_exactly_as_one_without_a_party() {
    let rows = "00000100 0ab00o00 0E0L^100 00000100";
    let (mut with, mut without) = (led(rows, &["briarwolf", "golem", "wisp"]), led(rows, &[]));
    let mut random = Random::new(5, 0);
    for _ in 0..200 {
        let command = random_command(&mut random);
        for _ in 0..15 {
            with.tick(command);
            without.tick(command);
            assert_eq!(with.state.player, without.state.player);
            assert_eq!(with.room_state().doors, without.room_state().doors);
            assert_eq!(with.room_state().lifts, without.room_state().lifts);
        }
    }
}

#[test]
fn a_shot_passes_through_a_member() {
    let mut game = with_dummies(hall("E00000n", &["golem"]));
    equip(&mut game, 2);
    member_mut(&mut game, 0).position = game.state.player.position + DVec2::X;
    let events = hold(&mut game, 1, &[Fire]);
    assert!(events.iter().any(|it| matches!(it, Event::Hit { enemy: FIRST, .. })));
    assert!(!member(&game, 0).fighter.is_hurt());
}

#[test]
fn it_lets_a_player_at_rest_look_at_it_but_not_one_who_fires() {
    let looking = || {
        let mut game = hall("0E000000", &["burrpup"]);
        hold(&mut game, 30, &[]);
        turn(&mut game, (-1.2_f64).atan2(2.6).to_degrees());
        game
    };
    // Patience is 150 ticks. It hops once in that time, by HopHeight, and faces the player.
    let mut game = looking();
    let heights =
        (0..149).map(|_| (game.tick(Command::default()), member(&game, 0).footing.height).1);
    assert!((heights.fold(0.0, f64::max) - 0.11).abs() < 0.005);
    assert!(hides_the_aim(&game, member(&game, 0)));
    assert!(member(&game, 0).facing.dot(game.state.player.pose().forward()) < -0.99);
    hold(&mut game, 30, &[]);
    assert!(!hides_the_aim(&game, member(&game, 0)));

    let mut game = looking();
    hold(&mut game, 15, &[Fire]);
    assert!(!hides_the_aim(&game, member(&game, 0)));
}
