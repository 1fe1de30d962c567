//! The party, in small scenes with the tables of the Wilds.

mod camp;
mod following;
mod roles;
mod sending;
mod soak;

use glam::DVec2;

use super::*;
use crate::content::{Ruleset, campaign};
use crate::game::wilds::Creature;
use crate::rules::{Outcome, Skill, StatBlock};

const LEGEND: &str = "HEIGHT 5\nF 0,0,0\nC 0,0,0\nDEF a floor height=0.25\nDEF b floor height=0.5\n\
    DEF c floor height=0.75\nDEF d floor height=1\nDEF ^ floor height=2\nDEF L floor lift=2\n\
    DEF o door\nDEF h monster burrpup\nDEF i monster sootling\nDEF n monster nipper\n\
    DEF B monster boss_forest\n";

/// A breaker, a vanguard and a warden.
const TRIO: [&str; 3] = ["burrpup", "nipper", "puffling"];

fn options() -> LoadOptions {
    LoadOptions { ruleset: Ruleset::wilds(), ..Default::default() }
}

/// Gives the player creatures of level 1. As many as can follow them do.
fn adopt(game: &mut Game, forms: &[&str]) {
    let wilds = game.rules.wilds.as_ref().unwrap();
    let profile = game.state.profile.as_mut().unwrap();
    for &form in forms {
        let species = &wilds.form(&Id::new(form)).unwrap().species_id;
        profile.creatures.insert(species.clone(), Creature::new(Id::new(form), 1));
        if profile.party.len() < 3 {
            profile.party.push(species.clone());
        }
    }
    game.muster();
}

/// A game in a scene of these rows, parted by blanks, with walls round them.
fn led(rows: &str, forms: &[&str]) -> Game {
    let sides = ["NO", "SO", "WE", "EA"].map(|side| format!("{side} builtin:brick\n")).concat();
    let wall = "1".repeat(rows.split(' ').next().unwrap().len() + 2);
    let text = format!("{LEGEND}{sides}{wall}\n1{}1\n{wall}", rows.replace(' ', "1\n1"));
    let level = LoadedLevel::from_bytes("test.cub", text.as_bytes(), options()).unwrap().level;
    let mut game = Game::new(level.clone(), Ruleset::wilds().rules, level.start, Setup::default());
    adopt(&mut game, forms);
    game
}

/// A hall of seven rows, with this one in the middle.
fn hall(middle: &str, forms: &[&str]) -> Game {
    let side = vec!["0".repeat(middle.len()); 3].join(" ");
    led(&format!("{side} {middle} {side}"), forms)
}

fn in_stage(number: u32, setup: Setup, forms: &[&str]) -> Game {
    let level = campaign::stage(number, options()).unwrap().level;
    let mut game = Game::new(level.clone(), Ruleset::wilds().rules, level.start, setup);
    adopt(&mut game, forms);
    game
}

/// Makes the foes targets that are awake, with 1000 health and no defence, and that neither move
/// nor attack. It also takes the luck out of the party's blows.
fn with_dummies(mut game: Game) -> Game {
    for enemy in &mut game.state.rooms[0].enemies {
        let fighter = &mut enemy.fighter;
        fighter.stats.crit_rate = 0;
        if enemy.side == Side::Hostile {
            fighter.stats = StatBlock { hp: 1000, defence: 0, speed: 0, ..fighter.stats };
            (fighter.health, enemy.cooldown, enemy.activity) = (1000, u32::MAX, Activity::Hunting);
        }
    }
    game
}

fn record(game: &mut Game, form: &str) {
    let codex = &mut game.state.profile.as_mut().unwrap().codex;
    codex.entry(Id::new(form)).or_default().is_recorded = true;
}

fn member(game: &Game, rank: usize) -> &Enemy {
    game.companions().nth(rank).unwrap().1
}

fn body_mut(game: &mut Game, id: ActorId) -> &mut Enemy {
    let room = &mut game.state.rooms[game.state.room];
    room.enemies.iter_mut().find(|it| it.id == id).unwrap()
}

fn member_mut(game: &mut Game, rank: usize) -> &mut Enemy {
    body_mut(game, member(game, rank).id)
}

/// How far a creature is ahead of the player, and how far to their right.
fn seen(game: &Game, creature: &Enemy) -> DVec2 {
    let (yaw, way) =
        (game.state.player.pose().yaw.to_radians(), creature.position - game.state.player.position);
    DVec2::new(way.x * yaw.sin() - way.y * yaw.cos(), way.x * yaw.cos() + way.y * yaw.sin())
}

/// Whether the line of sight goes through a creature, as seen from above.
fn hides_the_aim(game: &Game, creature: &Enemy) -> bool {
    let place = seen(game, creature);
    place.x > 0.0 && place.y.abs() < game.rules.monsters[&creature.kind].radius
}

/// How far the farthest member is from the player.
fn spread(game: &Game) -> f64 {
    game.companions().map(|(_, it)| seen(game, it).length()).fold(0.0, f64::max)
}

fn turn(game: &mut Game, degrees: f64) {
    game.tick(Command { turn: Angle::from_degrees(degrees), ..Command::default() });
}

fn skill<'a>(game: &'a Game, id: &str) -> &'a Skill {
    &game.rules.skills[&Id::new(id)]
}

/// The cell of a skill's first effect that says how strong it is, as a factor.
fn power(game: &Game, id: &str) -> f64 {
    match skill(game, id).effects[0].outcome {
        Outcome::Damage { power } | Outcome::Heal { power } => f64::from(power) / 1e4,
        Outcome::Buff { ratio, .. } => f64::from(ratio) / 1e4,
        other => panic!("{other:?}"),
    }
}

fn base(game: &Game, form: &str) -> StatBlock {
    game.rules.monsters[&Id::new(form)].base
}

fn uses(id: &str) -> impl Fn(&Event) -> bool {
    move |event| matches!(event, Event::Used { skill, .. } if skill.as_str() == id)
}

fn is_puff(event: &Event) -> bool {
    matches!(event, Event::Party(PartyEvent::Puffed { .. }))
}

fn is_strike(event: &Event) -> bool {
    *event == Event::Party(PartyEvent::Struck(FIRST))
}
