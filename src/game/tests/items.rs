use Button::{Back, Crouch, Fire, Forward, Jump, Use};

use super::*;

#[test]
fn a_tonic_waits_until_the_player_is_hurt() {
    let mut game = scene(&["E+00"], &[]);
    hold(&mut game, 60, &[Forward]);
    assert_eq!(game.room_state().pickups.len(), 1);
    game.state.vitals.health = 70;
    hold(&mut game, 60, &[Back]);
    assert_eq!(
        (health(&game), game.state.inventory.score, game.room_state().pickups.len()),
        (90, 10, 0)
    );
}

#[test]
fn a_rune_takes_gold_and_raises_the_damage_of_the_weapon_in_hand() {
    let mut game = scene(&["ER0$000000000000000h"], &[NO_CRITICALS, BLIND]);
    let events = hold(&mut game, 60, &[Forward]);
    assert_eq!(events.iter().filter(|&event| *event == Event::CannotUpgrade).count(), 1);
    assert!(hold(&mut game, 60, &[Back]).contains(&Event::Upgraded));
    hold(&mut game, 1, &[Fire]);
    // The upgraded weapon does 16 × 1.25.
    assert_eq!((game.state.inventory.level(), amount(&game, "gold"), lost(&game, 0)), (2, 0, 20));
}

#[test]
fn a_buff_works_until_its_time_is_up() {
    for (wait, wanted) in [(0, 28), (25 * 60, 16)] {
        let mut game = scene(&["EF0000h"], &[NO_CRITICALS, BLIND]);
        hold(&mut game, 10, &[Forward]);
        hold(&mut game, wait, &[]);
        hold(&mut game, 1, &[Fire]);
        assert_eq!(lost(&game, 0), wanted);
    }
}

#[test]
fn a_lock_opens_only_to_what_it_asks_for() {
    let passes = |row: &str| {
        let mut game = scene(&[row], &[]);
        hold(&mut game, 300, &[Forward, Use]);
        game.state.player.position.x > 5.0
    };
    assert_eq!(
        ["Ek0L0", "E$$L0", "E$$T0", "E$0T0", "Ek0T0"].map(passes),
        [true, false, true, false, false]
    );
}

#[test]
fn spikes_hurt_whoever_walks_over_them_but_not_whoever_jumps() {
    let after = |button: Button| {
        let mut game = scene(&["E0^00"], &[]);
        hold(&mut game, 22, &[Forward]);
        hold(&mut game, 1, &[Forward, button]);
        hold(&mut game, 60, &[Forward]);
        health(&game)
    };
    assert_eq!([after(Forward), after(Jump)], [90, 100]);
}

#[test]
fn a_vent_goes_by_the_clock_and_a_sentry_shoots_over_a_crouch() {
    let mut game = scene(&["E0v"], &[]);
    let is_used = |event: &Event| matches!(event, Event::Used { .. });
    // The vent warns for 0.6 seconds, flames for half a second, rests for two, and warns again.
    assert_eq!([(); 2].map(|()| hold_until(&mut game, &[], is_used)), [37, 186]);

    for (buttons, wanted) in [(&[Crouch][..], 100), (&[], 90)] {
        let mut game = scene(&["E000s"], &[]);
        hold(&mut game, 120, buttons);
        assert_eq!(health(&game), wanted);
    }
}

#[test]
fn death_stops_the_game_and_a_restart_brings_back_the_stage_as_it_began() {
    let mut game = scene(&["E$^1h"], &[]);
    let first = game.state.clone();
    hold_until(&mut game, &[Forward], |event| *event == Event::Died);
    let tick = game.state.tick;
    assert!(hold(&mut game, 5, &[Forward]).is_empty());
    assert_eq!((game.state.status, health(&game), game.state.tick), (Status::Dead, 0, tick));
    game.restart_stage();
    (game.state.tick, game.state.stage_began) = (0, 0);
    assert_eq!(game.state, first);
}
