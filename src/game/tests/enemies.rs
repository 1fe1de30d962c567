use Button::{Crouch, Fire, Forward, Jump};

use super::*;

fn has_used(wanted: &str) -> impl Fn(&Event) -> bool {
    move |event| matches!(event, Event::Used { skill, .. } if skill.as_str() == wanted)
}

#[test]
fn a_monster_wakes_on_sight_or_on_a_shot_within_earshot() {
    let wakes = |row: &str, buttons: &[Button]| {
        let mut game = scene(&[row], &[]);
        hold(&mut game, 10, buttons);
        enemy(&game, 0).is_awake()
    };
    assert!(wakes("E0000h", &[]));
    // One monster is behind a door, one too far off, and one faces away from the player.
    assert!(!wakes("E0D00h", &[]) && !wakes("E00000000000000h", &[]) && !wakes("E00h0000000", &[]));
    assert!(wakes("E0D00h", &[Fire]) && !wakes("E0D000000000h", &[Fire]));
}

#[test]
fn a_monster_finds_its_way_round_walls_and_through_a_door_but_not_a_locked_one() {
    let arrives = |door: &str| {
        let mut game = scene(&["S01h0", "01110", &format!("00{door}00")], &[]);
        game.state.rooms[0].enemies[0].activity = Activity::Hunting;
        hold(&mut game, 600, &[]).iter().any(is_hurt)
    };
    assert!(arrives("D") && !arrives("L"));
}

#[test]
fn every_monster_signals_before_it_hurts() {
    for kind in "hmcdigwr".chars() {
        let mut game = scene(&["0000000", &format!("E00000{kind}"), "0000000"], &[]);
        hold_until(&mut game, &[], |event| *event == Event::WoundUp(FIRST));
        assert_eq!(health(&game), 100);
        assert!(hold_until(&mut game, &[], is_hurt) >= 24, "{kind}");
    }
}

#[test]
fn a_high_shot_is_ducked_and_a_low_wave_jumped() {
    let mut game = scene(&["E000000d"], &[]);
    hold_until(&mut game, &[Crouch], has_used("musket"));
    assert_eq!(health(&game), 100);
    hold_until(&mut game, &[], has_used("musket"));
    assert!(health(&game) <= 88);

    let is_hit = |button: Button| {
        let mut game = scene(&["E000000g"], &[]);
        hold_until(&mut game, &[], has_used("shock_wave"));
        while game.room_state().shots.iter().all(|shot| shot.position.x > 2.5) {
            hold(&mut game, 1, &[]);
        }
        hold(&mut game, 30, &[button]).iter().any(is_hurt)
    };
    assert!(!is_hit(Jump) && is_hit(Crouch));
}

#[test]
fn a_ring_of_shots_hurts_only_once_even_at_arms_length() {
    let ring = ("MonsterSkill.tsv", "thornhound\tbite", "thornhound\ttide");
    let mut game = scene(&["000", "E0h", "000"], &[ring]);
    hold_until(&mut game, &[], |event| *event == Event::WoundUp(FIRST));
    assert_eq!(hold(&mut game, 90, &[]).iter().filter(|event| is_hurt(event)).count(), 1);
}

#[test]
fn each_behaviour_keeps_its_own_distance() {
    let settles_at = |kind: char| {
        let (open, row) = ("0".repeat(17), format!("00000000E000000{kind}0"));
        let mut rows = [open.as_str(); 13];
        rows[6] = &row;
        let mut game = scene(&rows, &[IMMORTAL]);
        hold(&mut game, 600, &[]);
        enemy(&game, 0).position - game.state.player.position
    };
    let (chaser, sniper, circler) = (settles_at('h'), settles_at('d'), settles_at('i'));
    assert!(chaser.length() < 1.0 && (6.0..8.0).contains(&sniper.length()), "{chaser} {sniper}");
    assert!((3.5..5.5).contains(&circler.length()) && circler.y.abs() > 0.5, "{circler}");
}

#[test]
fn a_sporecap_heals_a_hurt_ally_and_a_wraith_blinks_close() {
    let mut game = scene(&["E00000mm"], &[IMMORTAL]);
    game.state.rooms[0].enemies[1].fighter.health = 10;
    hold_until(&mut game, &[], has_used("mend"));
    // The heal restores 30% of 55.
    assert_eq!(enemy(&game, 1).fighter.health, 27);

    let mut game = scene(
        &["E0000000000r"],
        &[("MonsterSkill.tsv", "wraith\tblink\t1", "wraith\tblink\t9999")],
    );
    hold_until(&mut game, &[], has_used("blink"));
    assert!([3.5, 4.5].contains(&enemy(&game, 0).position.x));
}

#[test]
fn the_player_cannot_walk_through_a_monster() {
    let mut game = scene(&["E00g00"], &[IMMORTAL]);
    hold(&mut game, 300, &[Forward]);
    assert!(enemy(&game, 0).position.x - game.state.player.position.x > 0.64);
}

#[test]
fn a_secret_wall_crushes_what_stands_in_its_way() {
    let mut game = scene(&["E?h00"], &[]);
    assert!(hold(&mut game, 1, &[Button::Use]).contains(&Event::Killed(FIRST)));
}

#[test]
fn a_boss_changes_its_actions_at_each_third_and_keeps_the_exit_shut() {
    let mut game = scene(&["XW00000B"], &[IMMORTAL]);
    assert!(hold(&mut game, 20, &[Forward]).contains(&Event::Sealed));
    for (health, wanted) in [
        (825, ["spores", "spore_fan"]),
        (550, ["spore_fan", "spore_ring"]),
        (275, ["spore_ring", "spore_fan"]),
    ] {
        let damage = enemy(&game, 0).fighter.health - health;
        let mut events = Vec::new();
        TickContext::of(&mut game, &mut events).hurt_enemy(0, damage);
        assert_eq!(events.contains(&Event::NewPhase(FIRST)), health < 825);
        for skill in wanted {
            hold_until(&mut game, &[], |event| *event == Event::WoundUp(FIRST));
            assert_eq!(enemy(&game, 0).activity.skill(), Some(&Id::new(skill)));
        }
    }
    TickContext::of(&mut game, &mut Vec::new()).hurt_enemy(0, 275);
    assert!(hold(&mut game, 60, &[Forward]).contains(&Event::ReachedExit));
}

#[test]
fn two_hundred_monsters_all_close_in_and_stay_apart() {
    let (open, crowd) = ("0".repeat(20), "hmcdigwr".repeat(3)[..20].to_owned());
    let mut rows = vec!["000000000S0000000000", &open, &open];
    rows.extend([crowd.as_str(); 10]);
    let mut game = scene(&rows, &[IMMORTAL]);
    game.state.rooms[0].enemies.iter_mut().for_each(|enemy| enemy.activity = Activity::Hunting);
    for _ in 0..240 {
        hold(&mut game, 1, &[]);
        let attackers = game.room_state().living().filter(|(_, it)| it.activity.skill().is_some());
        assert!(attackers.count() <= 2);
    }
    let enemies = &game.room_state().enemies;
    let is_alone =
        |a: &&Enemy| enemies.iter().filter(|b| a.position.distance(b.position) < 0.2).count() == 1;
    assert!(enemies.len() == 200 && enemies.iter().filter(is_alone).count() > 190);
    assert!(
        enemies.iter().filter(|enemy| enemy.walked > 0.0).count() > 150
            && health(&game) < 1_000_000
    );
}
