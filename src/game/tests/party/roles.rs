//! What each role does in a fight, and which fight it picks.

use super::*;
use crate::game::wilds::Order;
use crate::rules::StatKind;

/// What the first foe loses to the next blow of a skill.
fn blow(game: &mut Game, id: &str) -> u32 {
    let before = (0..1800).find_map(|_| {
        let before = lost(game, 0);
        game.tick(Command::default()).iter().any(uses(id)).then_some(before)
    });
    lost(game, 0) - before.expect("it was never used")
}

fn rounded(value: f64) -> u32 {
    value.round() as u32
}

#[test]
fn a_breaker_hits_harder_by_its_factor_and_any_blow_goes_by_element() {
    // BreakerFactor is 1.3, and Thorn does 1 to Brine.
    let mut game = with_dummies(hall("E000n00", &["burrpup"]));
    let expected = f64::from(base(&game, "burrpup").attack) * power(&game, "nip") * 1.3;
    assert_eq!(blow(&mut game, "nip"), rounded(expected));

    // A vanguard has no factor, and Brine does 1.35 to Ember.
    let mut game = with_dummies(hall("E000i00", &["nipper"]));
    let expected = f64::from(base(&game, "nipper").attack) * power(&game, "claw") * 1.35;
    assert_eq!(blow(&mut game, "claw"), rounded(expected));
}

fn train(game: &mut Game, species: &str, id: &str) -> f64 {
    let creatures = &mut game.state.profile.as_mut().unwrap().creatures;
    creatures.get_mut(&Id::new(species)).unwrap().skill_levels.insert(Id::new(id), 3);
    game.muster();
    // The rows begin at level 2.
    let factor = game.rules.wilds.as_ref().unwrap().skill_levels[&Id::new(id)][1].power_factor;
    assert!(factor > 11_000);
    f64::from(factor) / 1e4
}

#[test]
fn a_skills_level_multiplies_its_damage_and_its_healing() {
    let mut game = hall("E000n00", &["burrpup"]);
    let factor = train(&mut game, "hound", "nip");
    let mut game = with_dummies(game);
    let expected = f64::from(base(&game, "burrpup").attack) * power(&game, "nip") * 1.3 * factor;
    assert_eq!(blow(&mut game, "nip"), rounded(expected));

    let mut game = hall("E000000", &["puffling"]);
    let factor = train(&mut game, "toadstool", "soothe");
    game.state.vitals.health = 10;
    hold_until(&mut game, &[], uses("soothe"));
    assert_eq!(health(&game), 10 + rounded(100.0 * power(&game, "soothe") * factor));
}

#[test]
fn each_skill_has_its_own_cooldown() {
    let mut game = with_dummies(hall("E0000n0", &["puffling"]));
    hold_until(&mut game, &[], uses("spore_puff"));
    let (puff, soothe) = (skill(&game, "spore_puff").clone(), skill(&game, "soothe").clone());
    assert_eq!(hold_until(&mut game, &[], uses("spore_puff")), puff.cooldown + puff.windup);
    // Another skill waits only for Pause, which is 36 ticks.
    game.state.vitals.health = 10;
    assert_eq!(hold_until(&mut game, &[], uses("soothe")), 36 + soothe.windup);
}

#[test]
fn a_warden_heals_wounds_in_a_fight_and_scratches_after_it() {
    // HealBelow is three quarters.
    let mut game = with_dummies(hall("E0000n0", &["puffling"]));
    game.state.vitals.health = 75;
    assert!(!hold(&mut game, 600, &[]).iter().any(uses("soothe")));
    game.state.vitals.health = 74;
    let amount = rounded(100.0 * power(&game, "soothe"));
    let healed = Event::Party(PartyEvent::Healed { who: ActorId::Player, amount });
    hold_until(&mut game, &[], |it| *it == healed);
    assert_eq!(health(&game), 74 + amount);

    body_mut(&mut game, FIRST).fighter.health = 0;
    hold(&mut game, 1800, &[]);
    assert_eq!(health(&game), 100);
    assert!(!hold(&mut game, 600, &[]).iter().any(uses("soothe")));
}

#[test]
fn a_tuner_buffs_the_player_and_the_party_but_only_in_a_fight() {
    assert!(!hold(&mut hall("E00", &["newt"]), 600, &[]).iter().any(uses("kindle")));
    let mut game = with_dummies(hall("E0000n0", &["newt", "puffling"]));
    hold_until(&mut game, &[], uses("kindle"));
    for fighter in [&game.state.vitals, &member(&game, 0).fighter, &member(&game, 1).fighter] {
        assert_eq!(fighter.factor(StatKind::Attack), 1.0 + power(&game, "kindle"));
    }
    assert_eq!(enemy(&game, 0).fighter.factor(StatKind::Attack), 1.0);
}

#[test]
fn a_vanguard_draws_as_many_foes_as_the_table_says() {
    let mut game = with_dummies(led("000000 00000h E0000h 00000h 000000", &["nipper"]));
    hold(&mut game, 120, &[]);
    let drawn = |game: &Game| {
        game.room_state().living().filter(|it| it.1.target != ActorId::Player).count()
    };
    assert_eq!(drawn(&game), 2);
    // A call takes it out of the fight, and they come back once GrudgeTime's 240 ticks are over.
    turn(&mut game, 180.0);
    hold(&mut game, 241, &[Button::Send]);
    assert_eq!(drawn(&game), 0);
}

#[test]
fn a_vanguard_takes_the_blows_until_it_faints_and_then_the_player_does() {
    let mut game = hall("E00000h", &["nipper"]);
    let foe = body_mut(&mut game, FIRST);
    (foe.fighter.stats.hp, foe.fighter.health) = (100_000, 100_000);
    let id = member(&game, 0).id;
    member_mut(&mut game, 0).fighter.health = 10;
    hold_until(&mut game, &[], |it| *it == Event::Party(PartyEvent::Fainted(id)));
    assert_eq!((health(&game), game.state.inventory.score), (100, 0));
    assert!(game.room_state().pickups.is_empty());

    let (left, fell) = (enemy(&game, 0).fighter.health, member(&game, 0).position);
    hold_until(&mut game, &[], is_hurt);
    assert_eq!((enemy(&game, 0).fighter.health, member(&game, 0).position), (left, fell));
    assert_eq!(member(&game, 0).activity, Activity::Fainted);

    game.state.vitals.health = 1;
    hold_until(&mut game, &[], |it| *it == Event::Died);
    game.order(&Order::Retry).unwrap();
    assert_eq!(member(&game, 0).fighter.health, base(&game, "nipper").hp);
}

#[test]
fn a_guardian_divides_its_time_between_a_vanguard_and_the_player() {
    let mut game = with_dummies(hall("E000B00", &["nipper"]));
    let mut is_drawn =
        || (game.tick(Command::default()), enemy(&game, 0).target).1 != ActorId::Player;
    // That is four times GrudgeTime.
    assert_eq!((0..960).filter(|_| is_drawn()).count(), 480);
}

#[test]
fn of_two_foes_a_member_picks_the_one_that_is_weak_to_it() {
    // Brine does 0.75 to the nipper, which is nearer, and 1.35 to the sootling.
    let mut game = with_dummies(led("00000n0 E000000 000000i", &["driftbell"]));
    hold(&mut game, 300, &[]);
    assert!(lost(&game, 0) == 0 && lost(&game, 1) > 0);
}

#[test]
fn it_starts_no_fight_and_runs_to_none_that_is_far_off() {
    // FightRange is 8.
    let mut far = with_dummies(hall("E00000000n", &TRIO));
    let mut asleep = hall("E00000n000", &TRIO);
    Arc::make_mut(&mut asleep.rules).battle.sight_range = 0.0;
    for game in [&mut far, &mut asleep] {
        assert!(!hold(game, 300, &[]).iter().any(is_strike));
        assert!(spread(game) < 4.0);
    }
}

#[test]
fn brawlers_fight_from_the_flanks_and_cheer_when_they_have_won() {
    let mut game = with_dummies(hall("E0000n000", &["burrpup", "shadeling", "clinker"]));
    record(&mut game, "nipper");
    let mut hidden = 0;
    while enemy(&game, 0).fighter.health > 0 {
        game.tick(Command::default());
        let hides = |it: &Enemy| {
            hides_the_aim(&game, it) && seen(&game, it).x < seen(&game, enemy(&game, 0)).x
        };
        hidden += u64::from(game.companions().any(|(_, it)| hides(it)));
        assert!(game.state.tick < 3600);
    }
    assert!(hidden * 20 < game.state.tick, "{hidden} of {}", game.state.tick);
    let mut has_hopped =
        || (game.tick(Command::default()), member(&game, 0).footing.height).1 > 0.1;
    assert!((0..180).filter(|_| has_hopped()).count() > 0);
    assert!(!(0..300).any(|_| has_hopped()));
}
