//! Random input with a party, on the Wilds' stages and on random terrain.

use super::camp::ALL;
use super::*;
use crate::game::random::Random;
use crate::game::tests::soak::random_command;
use crate::game::tests::terrain_soak::{intrusion, random_level};

/// What a run saw, in ticks of one member that had not fainted.
#[derive(Debug, Default)]
struct Tally {
    ticks: u32,
    in_view: u32,
    hiding: u32,
    puffs: usize,
    blows: usize,
}

/// Plays ten seconds at random and then rests. A copy that is saved and resumed plays along.
fn wander(game: &mut Game, random: &mut Random, tally: &mut Tally, when: &str) {
    (game.state.vitals.stats.hp, game.state.vitals.health) = (1_000_000, 1_000_000);
    let saved = serde_json::from_str(&serde_json::to_string(&game.state).unwrap()).unwrap();
    let mut resumed = Game::resume(game.level.clone(), game.rules.clone(), saved);
    let mut command = Command::default();
    for tick in 0..600 {
        if tick % 20 == 0 {
            command = random_command(random);
            command.turn.0 /= 3;
            for button in [Button::Send, Button::Snare].into_iter().filter(|_| random.chance(500)) {
                command.buttons.press(button);
            }
        }
        let events = game.tick(command);
        resumed.tick(command);
        tally.puffs += events.iter().filter(|it| is_puff(it)).count();
        tally.blows +=
            events.iter().filter(|it| matches!(it, Event::Party(PartyEvent::Struck(_)))).count();
        for (_, creature) in game.companions().filter(|it| it.1.fighter.health > 0) {
            let place = seen(game, creature);
            tally.ticks += 1;
            tally.in_view += u32::from(place.y.abs() < place.x * 0.85);
            tally.hiding += u32::from(hides_the_aim(game, creature));
        }
        let friends = game.room_state().enemies.iter().filter(|it| it.side == Side::Friendly);
        for friend in friends.filter(|it| it.fighter.health > 0 && tick % 10 == 0) {
            // A lift or a door may catch one for a tick, since neither waits for it.
            let heights = [friend.footing.height, friend.footing.height + 0.05];
            let fault = intrusion(game, friend.position, 0.05, heights);
            assert_eq!(fault, None, "{when}, tick {tick}: {friend:?}");
        }
    }
    assert_eq!(resumed.state, game.state, "{when}");
}

/// Calls the party back, and waits for longer than DetourTime.
fn assert_none_is_left_behind(game: &mut Game, when: &str) {
    let foes = game.state.rooms[game.state.room].enemies.iter_mut();
    foes.filter(|it| it.side == Side::Hostile).for_each(|it| it.fighter.health = 0);
    game.state.rooms[game.state.room].enemies.retain(|it| it.side == Side::Friendly);
    hold(game, 360, &[]);
    for (_, creature) in game.companions().filter(|it| it.1.fighter.health > 0) {
        // The farthest place is 3.7 away, and Slack is 0.9.
        let distance = seen(game, creature).length();
        assert!(distance < 5.5, "{when}: {distance} from {:?}: {creature:?}", game.state.player);
    }
}

fn minutes() -> u64 {
    std::env::var("CUB3D_SOAK_MINUTES").map_or(2, |it| it.parse().unwrap())
}

fn any_order(random: &mut Random) -> Vec<&'static str> {
    let mut left = ALL.to_vec();
    std::iter::from_fn(|| random.take(&mut left)).collect()
}

#[test]
fn on_the_stages_nobody_is_in_a_wall_or_left_behind_and_saves_change_nothing() {
    let mut tally = Tally::default();
    for seed in 0..minutes() * 6 {
        let mut random = Random::new(seed, 0);
        let setup = Setup { seed, ..Setup::default() };
        let mut game = in_stage(seed as u32 % 3, setup, &any_order(&mut random));
        let room = random.below(game.level.rooms.len() as u64) as usize;
        game.enter(room, game.level.rooms[room].entry);
        wander(&mut game, &mut random, &mut tally, &format!("seed {seed}"));
        assert_none_is_left_behind(&mut game, &format!("seed {seed}"));
    }
    println!("{tally:?}");
    assert!(tally.blows > 0 && tally.in_view > tally.ticks / 5, "{tally:?}");
    assert!(tally.hiding < tally.ticks / 20, "{tally:?}");
}

#[test]
fn on_random_terrain_nobody_is_inside_anything_and_saves_change_nothing() {
    let (ruleset, mut tally) = (Ruleset::wilds(), Tally::default());
    for seed in 0..minutes() * 6 {
        let mut random = Random::new(seed, 1);
        let level = random_level(&mut random, &ruleset);
        let mut game =
            Game::new(level.clone(), ruleset.rules.clone(), level.start, Setup::default());
        let room = &level.rooms[0];
        let is_fit = |&it: &Cell| {
            game.surroundings().is_open(it) && game.surroundings().clearance(it).fits(1.0)
        };
        let cell = random.take(&mut room.tiles.cells().filter(is_fit).collect()).unwrap();
        game.place_player(Pose::centred(cell, crate::level::Direction::North));
        adopt(&mut game, &any_order(&mut random));
        wander(&mut game, &mut random, &mut tally, &format!("seed {seed}"));
    }
    println!("{tally:?}");
    assert!(tally.blows > 0, "{tally:?}");
}
