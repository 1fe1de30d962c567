//! Each guardian, met with what the bot has by then, and fought without thought.

use super::*;
use crate::game::wilds::Creature;
use crate::game::{Activity, Button};
use crate::rules::Id;

/// How a player moves who keeps firing at a guardian, and heeds nothing that it does.
#[derive(Clone, Copy, Debug)]
enum Habit {
    Stand,
    /// Sideways with these buttons, at this distance.
    Circle(&'static [Button], f64),
}

const HABITS: [Habit; 5] = [
    Habit::Stand,
    Habit::Circle(&[Button::Left], 4.0),
    Habit::Circle(&[Button::Right], 7.0),
    Habit::Circle(&[Button::Right, Button::Run], 4.0),
    Habit::Circle(&[Button::Left, Button::Run], 7.0),
];

/// The seconds for which a habit lasts against the room's guardian, if it ends in death.
fn survival(mut game: Game, habit: Habit) -> Option<u64> {
    let began = game.state.tick;
    while game.state.status == Status::Playing {
        let boss = game.boss().filter(|it| it.activity != Activity::Dying)?;
        let (mut command, _, _) = fight::aim(&game, boss);
        command.buttons.press(Button::Fire);
        if let Habit::Circle(buttons, distance) = habit {
            let surplus = boss.position.distance(game.state.player.position) - distance;
            let radial = (surplus.abs() > 1.0).then_some(if surplus > 0.0 {
                Button::Forward
            } else {
                Button::Back
            });
            buttons.iter().copied().chain(radial).for_each(|it| command.buttons.press(it));
        }
        (0..TICKS_PER_DECISION).for_each(|_| _ = game.tick(command));
        (game.state.tick - began < 2 * MINUTE).then_some(())?;
    }
    Some((game.state.tick - began) / SECOND)
}

#[test]
fn standing_still_or_circling_blindly_is_death_within_a_minute() {
    let mut survivors = Vec::new();
    for difficulty in [Difficulty::Normal, Difficulty::Hard] {
        let mut playthrough = new_profile(difficulty, 0);
        for stage in 1..=5 {
            play_until(&mut playthrough, |it| {
                it.level.number == Some(stage) && it.boss().is_some()
            });
            let mut game = playthrough.game().clone();
            game.state.vitals.health = game.state.vitals.stats.hp;
            let seconds = HABITS.map(|habit| survival(game.clone(), habit));
            println!("{difficulty:?}, stage {stage}: {seconds:?}");
            let lasting =
                HABITS.into_iter().zip(seconds).filter(|it| it.1.is_none_or(|it| it >= 60));
            survivors.extend(lasting.map(|it| (difficulty, stage, it)));
        }
    }
    assert!(survivors.is_empty(), "{survivors:?}");
}

/// Both are breakers of one grade and level.
#[test]
fn a_companion_of_a_strong_element_wins_sooner_than_one_of_the_guardians_own() {
    let mut playthrough = new_profile(Difficulty::Easy, 0);
    play_until(&mut playthrough, |it| it.boss().is_some());
    let seconds = ["sootling", "burrpup"].map(|form| {
        let mut game = playthrough.game().clone();
        let form = game.rules.wilds.as_ref().unwrap().form(&Id::new(form)).unwrap().clone();
        let profile = game.state.profile.as_mut().unwrap();
        profile.creatures.insert(form.species_id.clone(), Creature::new(form.monster_id, 8));
        profile.party = vec![form.species_id];
        game.muster();
        let (began, mut bot) = (game.state.tick, Bot::default());
        while game.boss().is_some() {
            game.state.vitals.health = game.state.vitals.stats.hp;
            let command = bot.decide(&game);
            (0..TICKS_PER_DECISION).for_each(|_| _ = game.tick(command));
        }
        (game.state.tick - began) / SECOND
    });
    println!("{seconds:?}");
    assert!(seconds[0] < seconds[1], "{seconds:?}");
}
