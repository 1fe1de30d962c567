//! Sending and calling back, and the creatures that the party leaves for the player to bind.

use super::*;
use crate::game::wilds::News;
use Button::{Send, Snare};

fn press(game: &mut Game) -> Vec<PartyEvent> {
    let events = [hold(game, 3, &[Send]), hold(game, 1, &[])].concat();
    let order = |event| match event {
        Event::Party(it @ (PartyEvent::Sent(_) | PartyEvent::Recalled)) => Some(it),
        _ => None,
    };
    events.into_iter().filter_map(order).collect()
}

fn marked(game: &Game) -> Option<ActorId> {
    game.marked_creature().map(|it| it.id)
}

#[test]
fn the_aim_takes_a_creature_in_sight_within_its_cone_and_range() {
    let is_aimed = |rows: &str, degrees: f64| {
        let mut game = with_dummies(led(rows, &[]));
        turn(&mut game, degrees);
        game.aimed_creature().is_some()
    };
    // SendCone gives 8 degrees to either side, and from 10 tiles the body is 1.5 more.
    assert_eq!([9.0, -9.0, 10.0].map(|it| is_aimed("E000000000n", it)), [true, true, false]);
    // SendRange is 13.
    assert!(is_aimed("E000000000000n", 0.0) && !is_aimed("E0000000000000n", 0.0));
    assert!(!is_aimed("000 E1n", 0.0));
}

#[test]
fn a_sent_party_passes_a_nearer_foe_for_a_far_one_that_sleeps() {
    let mut game = with_dummies(led("000000000000 E0000000000h 000000000000 0000n0000000", &TRIO));
    Arc::make_mut(&mut game.rules).battle.sight_range = 0.0;
    body_mut(&mut game, FIRST).activity = Activity::Idle;
    assert_eq!(press(&mut game), [PartyEvent::Sent(FIRST)]);
    assert_eq!(marked(&game), Some(FIRST));
    hold(&mut game, 400, &[]);
    assert!(game.companions().all(|(_, it)| it.target == FIRST));
    assert!(lost(&game, 0) > 0);
}

#[test]
fn a_call_stops_the_fight_for_the_tables_time() {
    // A press on the marked creature calls them back, and so does one on nothing.
    for degrees in [0.0, 60.0] {
        let mut game = with_dummies(hall("E00000n0", &["burrpup", "nipper"]));
        press(&mut game);
        hold(&mut game, 200, &[]);
        let way = seen(&game, enemy(&game, 0));
        turn(&mut game, way.y.atan2(way.x).to_degrees() + degrees);
        assert_eq!((press(&mut game), marked(&game)), (vec![PartyEvent::Recalled], None));
        // RecallTime is 480 ticks, of which the press took 4.
        assert!(!hold(&mut game, 476, &[]).iter().any(is_strike));
        assert!(spread(&game) < 4.0);
        assert!(hold_until(&mut game, &[], is_strike) < 240);
    }
}

#[test]
fn without_a_party_the_button_does_nothing() {
    let mut game = hall("E000n", &[]);
    assert_eq!((press(&mut game), marked(&game)), (vec![], None));
}

#[test]
fn a_creature_that_is_not_recorded_is_spared_unless_the_party_is_sent() {
    let mut game = with_dummies(hall("E0000n0", &["burrpup"]));
    // SpareBelow is 35%, so at 350 it takes one more blow.
    body_mut(&mut game, FIRST).fighter.health = 350;
    assert_eq!(hold(&mut game, 900, &[]).into_iter().filter(is_strike).count(), 1);
    let way = seen(&game, enemy(&game, 0));
    turn(&mut game, way.y.atan2(way.x).to_degrees());
    press(&mut game);
    hold_until(&mut game, &[], |it| *it == Event::Killed(FIRST));
    hold(&mut game, 1, &[]);
    assert_eq!(marked(&game), None);
}

#[test]
fn neither_a_great_blow_nor_its_burn_kills_what_is_spared() {
    for (is_recorded, left) in [(false, 1), (true, 0)] {
        let mut game = with_dummies(hall("E0000n0", &["imp"]));
        member_mut(&mut game, 0).fighter.stats.attack = 5000;
        if is_recorded {
            record(&mut game, "nipper");
        }
        hold_until(&mut game, &[], is_strike);
        assert_eq!(enemy(&game, 0).fighter.conditions.is_empty(), is_recorded);
        hold(&mut game, 300, &[]);
        assert_eq!(enemy(&game, 0).fighter.health, left);
    }
}

#[test]
fn a_snare_ends_the_attack_and_its_catch_joins_the_party_from_where_it_was() {
    let mut game = with_dummies(hall("E0000n0", &["burrpup"]));
    let wilds = Arc::make_mut(&mut game.rules).wilds.as_mut().unwrap();
    let wilds = Arc::make_mut(wilds);
    wilds.collection.best_chance = 10_000;
    wilds.grades.values_mut().for_each(|grade| grade.bind_rate = 1_000_000);
    body_mut(&mut game, FIRST).fighter.health = 500;
    press(&mut game);
    hold_until(&mut game, &[Snare], |it| *it == Event::Wilds(News::Snared(FIRST)));
    let left = enemy(&game, 0).fighter.health;
    hold(&mut game, 60, &[]);
    assert_eq!((marked(&game), enemy(&game, 0).fighter.health), (None, left));
    assert_eq!(member(&game, 0).target, ActorId::Player);

    hold_until(&mut game, &[], |it| *it == Event::Wilds(News::Bound(FIRST)));
    assert_eq!(member(&game, 1).kind.as_str(), "nipper");
    assert!(member(&game, 1).position.distance(enemy(&game, 0).position) < 0.01);
    hold(&mut game, 180, &[]);
    assert!(spread(&game) < 4.0);
}
