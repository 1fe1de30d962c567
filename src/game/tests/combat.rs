use Button::{Fire, Forward};

use super::*;
use crate::rules::StatusKind;

#[test]
fn damage_is_attack_times_power_affinity_and_what_defence_lets_through() {
    let shot = |row: &str| {
        let mut game = scene(&[row], &[NO_CRITICALS]);
        let events = hold(&mut game, 1, &[Fire]);
        let affinity = events.iter().find_map(|event| match event {
            Event::Hit { affinity, .. } => Some(*affinity),
            _ => None,
        });
        (lost(&game, 0), affinity.unwrap(), amount(&game, "cells"))
    };
    // The hound takes 20 × 0.8, the crab 16 × 1.35 × 100/140, and the wisp 16 × 0.75.
    assert_eq!(
        ["E000h", "E000c", "E000w"].map(shot),
        [(16, 10000, 59), (15, 13500, 59), (12, 7500, 59)]
    );
}

#[test]
fn a_critical_hit_multiplies_damage() {
    let mut game =
        scene(&["E000h"], &[(NO_CRITICALS.0, NO_CRITICALS.1, "PlayerCritRate\tint\t10000")]);
    let events = hold(&mut game, 1, &[Fire]);
    assert!(events.contains(&Event::Hit { enemy: FIRST, affinity: 10000, is_critical: true }));
    assert_eq!(lost(&game, 0), 28);
}

#[test]
fn a_ray_stops_at_the_first_body_and_at_a_door_and_can_be_aimed_too_high() {
    let mut game = scene(&["E00h0h"], &[NO_CRITICALS]);
    hold(&mut game, 1, &[Fire]);
    assert_eq!([lost(&game, 0), lost(&game, 1)], [16, 0]);
    for (row, look) in [("E0D0h", 0.0), ("E000h", 30.0)] {
        let mut game = scene(&[row], &[]);
        game.tick(Command { look: Angle::from_degrees(look), ..holding(&[Fire]) });
        assert_eq!(lost(&game, 0), 0, "{row}");
    }
}

#[test]
fn the_sickle_hits_all_in_its_arc_and_nothing_behind_or_beyond() {
    let mut game = scene(&["000h0", "0hEhh", "00000"], &[NO_CRITICALS]);
    game.state.inventory.in_hand = Id::new("sickle");
    game.tick(Command { turn: Angle::from_degrees(-20.0), ..holding(&[Fire]) });
    // Each hit does 20 × 1.5.
    assert_eq!([0, 1, 2, 3].map(|index| lost(&game, index)), [30, 0, 30, 0]);
    assert_eq!(amount(&game, "vigour"), 90);
    hold(&mut game, 30, &[]);
    assert_eq!(amount(&game, "vigour"), 98);
}

#[test]
fn spread_lands_every_pellet_up_close_and_few_far_off() {
    let hits = |row: &str| {
        let mut game = scene(&[row], &[BLIND]);
        hold(&mut game, 8, &[Forward]);
        hold(&mut game, 15, &[]);
        hold(&mut game, 1, &[Fire])
            .iter()
            .filter(|event| matches!(event, Event::Hit { .. }))
            .count()
    };
    assert!(hits("E30g") == 8 && hits("E300000000000g") < 5);
}

#[test]
fn a_fireball_takes_time_to_arrive_then_splashes_and_burns() {
    let silent = ("Weapon.tsv", "weapon-staff\t0.08\t3\t9", "weapon-staff\t0.08\t3\t0");
    let mut game = scene(&["00000000c", "E4000000c", "000000000"], &[NO_CRITICALS, BLIND, silent]);
    hold(&mut game, 10, &[Forward]);
    hold(&mut game, 15, &[]);
    hold(&mut game, 1, &[Fire]);
    // The fireball flies from x = 2 to the crab's side at 9.5 - 0.38 - 0.1, at 11 tiles a second.
    let flight = 1 + hold_until(&mut game, &[], |event| matches!(event, Event::Hit { .. }));
    assert_eq!(flight, (7.024_f64 / 11.0 * 60.0).ceil() as u32);
    // The hit does 20 × 2.1 × 0.75 × 100/140, and the burn 20 × 0.15 × 0.75 × 100/140 six times.
    assert_eq!([lost(&game, 0), lost(&game, 1)], [23, 23]);
    assert_eq!(enemy(&game, 0).fighter.status(StatusKind::Burn), Some(2));
    hold(&mut game, 240, &[]);
    assert_eq!((lost(&game, 0), enemy(&game, 0).fighter.conditions.len()), (35, 0));
}

#[test]
fn a_weapon_fires_at_its_rate_and_an_empty_one_is_swapped() {
    let mut game = scene(&["E00"], &[]);
    let events = hold(&mut game, 120, &[Fire]);
    assert_eq!(events.iter().filter(|&event| *event == Event::Fired).count(), 6);
    hold_until(&mut game, &[Fire], |event| *event == Event::OutOfAmmunition);
    assert_eq!((amount(&game, "cells"), game.state.inventory.in_hand.as_str()), (0, "sickle"));
}

#[test]
fn only_an_owned_weapon_can_be_drawn_and_a_choice_made_mid_shot_is_kept() {
    let mut game = scene(&["E00"], &[]);
    equip(&mut game, 4);
    assert_eq!(game.state.inventory.in_hand.as_str(), "pistol");
    hold(&mut game, 1, &[Fire]);
    equip(&mut game, 1);
    hold(&mut game, 10, &[]);
    assert_eq!(game.state.inventory.in_hand.as_str(), "sickle");
}

#[test]
fn a_slow_shortens_steps_and_a_stun_stops_them() {
    let walked = |status, power| {
        let mut game = scene(&["E00000"], &[]);
        game.state.vitals.add_condition(ConditionKind::Status(status), power, 20);
        hold(&mut game, 40, &[Forward]);
        ((game.state.player.position.x - 1.5) * 1e6).round() / 1e6
    };
    assert_eq!([walked(StatusKind::Slow, 4000), walked(StatusKind::Stun, 0)], [1.6, 1.0]);
}

#[test]
fn a_kill_scores_drops_loot_and_frees_the_way() {
    let mut game =
        scene(&["E0h00"], &[("Reward.tsv", "beast\tcoins\t3000", "beast\tcoins\t10000")]);
    hold_until(&mut game, &[Fire], |event| *event == Event::Killed(FIRST));
    assert_eq!((game.state.inventory.score, game.room_state().living().count()), (100, 0));
    hold(&mut game, 200, &[Forward]);
    assert_eq!((amount(&game, "gold"), game.state.player.position.x), (10, 5.75));
}
