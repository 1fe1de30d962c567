//! The rules, played out in small scenes. Expected numbers are worked out from the tables' cells.

mod combat;
mod enemies;
mod items;
mod party;
mod proof;
mod soak;
mod stages;
mod stations;
mod terrain;
mod terrain_soak;
mod tides_and_winds;

use super::*;
use crate::content::{LoadOptions, LoadedLevel};
use crate::testing::edited_tables;

const LEGEND: [(char, &str); 22] = [
    ('h', "monster thornhound"),
    ('m', "monster sporecap"),
    ('c', "monster crab"),
    ('d', "monster drowned"),
    ('i', "monster imp"),
    ('g', "monster golem"),
    ('w', "monster wisp"),
    ('r', "monster wraith"),
    ('B', "monster boss_forest"),
    ('3', "item scattergun"),
    ('4', "item staff"),
    ('+', "item tonic"),
    ('$', "item chest"),
    ('R', "item rune"),
    ('F', "item fury"),
    ('k', "item silver_key"),
    ('L', "locked silver_key"),
    ('T', "locked toll"),
    ('^', "trap spikes"),
    ('v', "trap vent"),
    ('s', "trap sentry"),
    ('X', "exit"),
];

type Edits<'a> = &'a [(&'a str, &'a str, &'a str)];

const FIRST: ActorId = ActorId::Monster(0);

const NO_CRITICALS: (&str, &str, &str) =
    ("Constants.tsv", "PlayerCritRate\tint\t800", "PlayerCritRate\tint\t0");
/// A table edit that blinds monsters, so that they stand as targets until they are hurt.
const BLIND: (&str, &str, &str) =
    ("Constants.tsv", "SightRange\tdouble\t13", "SightRange\tdouble\t0");
const IMMORTAL: (&str, &str, &str) =
    ("Constants.tsv", "PlayerHp\tint\t100", "PlayerHp\tint\t1000000");

fn open(name: &str, text: &str, edits: Edits) -> Game {
    let ruleset = if edits.is_empty() { Default::default() } else { edited_tables(edits).unwrap() };
    let rules = ruleset.rules.clone();
    let options = LoadOptions { ruleset, ..Default::default() };
    let level = LoadedLevel::from_bytes(name, text.as_bytes(), options).unwrap().level;
    Game::new(level.clone(), rules, level.start, Setup::default())
}

/// A game in a scene made of `rows` with walls round them, so the first cell is at 1, 1.
fn scene(rows: &[&str], edits: Edits) -> Game {
    let mut text = String::from("F 0,0,0\nC 0,0,0\nDEF ? secret\n");
    text.extend(["NO", "SO", "WE", "EA"].map(|side| format!("{side} builtin:brick\n")));
    text.extend(LEGEND.map(|(symbol, meaning)| format!("DEF {symbol} {meaning}\n")));
    let wall = "1".repeat(rows[0].len() + 2);
    open("test.cub", &format!("{text}{wall}\n1{}1\n{wall}", rows.join("1\n1")), edits)
}

fn holding(buttons: &[Button]) -> Command {
    let mut command = Command::default();
    buttons.iter().for_each(|&button| command.buttons.press(button));
    command
}

fn hold(game: &mut Game, ticks: u32, buttons: &[Button]) -> Vec<Event> {
    (0..ticks).flat_map(|_| game.tick(holding(buttons))).collect()
}

/// Holds buttons until an event `is_wanted`, for up to half a minute. Returns the ticks taken.
#[track_caller]
fn hold_until(game: &mut Game, buttons: &[Button], is_wanted: impl Fn(&Event) -> bool) -> u32 {
    (1..1800)
        .find(|_| game.tick(holding(buttons)).iter().any(&is_wanted))
        .expect("it never happened")
}

fn equip(game: &mut Game, slot: u8) {
    game.tick(Command { weapon: Some(slot), ..Command::default() });
    hold(game, 15, &[]);
}

fn enemy(game: &Game, index: usize) -> &Enemy {
    &game.room_state().enemies[index]
}

fn lost(game: &Game, index: usize) -> u32 {
    enemy(game, index).fighter.stats.hp - enemy(game, index).fighter.health
}

fn health(game: &Game) -> u32 {
    game.state.vitals.health
}

fn amount(game: &Game, currency: &str) -> u32 {
    game.state.inventory.amount(&Id::new(currency))
}

fn is_hurt(event: &Event) -> bool {
    matches!(event, Event::Hurt { .. })
}
