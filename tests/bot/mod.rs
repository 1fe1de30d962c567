//! A bot that plays each campaign with a player's inputs. It needs the game's private state, so
//! `lib.rs` compiles it among the unit tests.
//!
//! After a change to the tables, the stages or the rules, write the walkthroughs again with
//! `CUB3D_WRITE_WALKTHROUGH=1 cargo test --lib bot`.

mod explore;
mod fight;
mod route;
mod wilds;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use glam::DVec2;

use crate::app::Playthrough;
use crate::app::script::{Beginning, Recording};
use crate::content::{LoadOptions, Ruleset, campaign};
use crate::game::{Angle, Command, Game, Setup, Status, TICKS_PER_SECOND};
use crate::level::Pose;
use crate::platform::output::OutputFile;
use crate::rules::Difficulty;
use crate::view::ViewOptions;

/// The bot decides ten times a second, which also keeps its script short.
pub(crate) const TICKS_PER_DECISION: u32 = 6;
/// The most that the bot turns in one decision, in degrees.
const FASTEST_TURN: f64 = 48.0;
const GIVES_UP_AFTER: u64 = 60 * 60 * TICKS_PER_SECOND as u64;

pub(crate) fn decide(game: &Game) -> Command {
    fight::decide(game).unwrap_or_else(|| explore::decide(game))
}

/// A command that turns towards `direction`, and the degrees that will still be left to turn.
fn turn_towards(game: &Game, direction: DVec2) -> (Command, f64) {
    let wanted =
        (Pose::yaw_of(direction) - game.state.player.pose().yaw + 180.0).rem_euclid(360.0) - 180.0;
    let ticks = f64::from(TICKS_PER_DECISION);
    let a_tick = (wanted.clamp(-FASTEST_TURN, FASTEST_TURN) / ticks * 4.0).round() / 4.0;
    let command = Command { turn: Angle::from_degrees(a_tick), ..Command::default() };
    (command, (wanted - a_tick * ticks).abs())
}

pub(crate) fn campaign(difficulty: Difficulty, setup: Setup) -> Playthrough {
    begin(Ruleset::default(), difficulty, setup)
}

fn begin(ruleset: Ruleset, difficulty: Difficulty, setup: Setup) -> Playthrough {
    let (first, ruleset) =
        (ruleset.campaign().first_stage(), ruleset.at_difficulty(difficulty).unwrap());
    let loaded = campaign::stage(first, LoadOptions { ruleset, ..Default::default() }).unwrap();
    let start = loaded.level.start;
    Playthrough::with_setup(loaded, start, ViewOptions::default(), setup)
}

/// Plays until the game is over or `is_enough`. Returns all the health that it lost.
pub(crate) fn play(playthrough: &mut Playthrough, is_enough: impl Fn(&Game) -> bool) -> u32 {
    let mut lost = 0;
    while !playthrough.is_over() && !is_enough(playthrough.game()) {
        assert!(playthrough.game().state.tick < GIVES_UP_AFTER, "stuck: {:?}", playthrough.state());
        let command = decide(playthrough.game());
        for _ in 0..TICKS_PER_DECISION {
            let health = playthrough.game().state.vitals.health;
            playthrough.tick(command).unwrap();
            lost += health.saturating_sub(playthrough.game().state.vitals.health);
        }
    }
    lost
}

fn seeded(seed: u64) -> Setup {
    Setup { seed, ..Setup::default() }
}

fn other_seeds() -> RangeInclusive<u64> {
    1..=std::env::var("CUB3D_BOT_SEEDS").map_or(2, |seeds| seeds.parse().unwrap())
}

/// Records a game of seed 0, and compares that with a folder's walkthrough. Returns its path.
fn assert_is_walkthrough(
    maps: &str,
    playthrough: &mut Playthrough,
    play: impl FnOnce(&mut Playthrough),
) -> PathBuf {
    let committed = Path::new(env!("CARGO_MANIFEST_DIR")).join(maps).join("walkthrough.txt");
    let folder = tempfile::tempdir().unwrap();
    let path = match std::env::var_os("CUB3D_WRITE_WALKTHROUGH") {
        Some(_) => committed.clone(),
        None => folder.path().join("walkthrough.txt"),
    };
    let (file, start) = (OutputFile::check(&path).unwrap(), playthrough.loaded().level.start);
    let (campaign, difficulty) = (playthrough.campaign(), Difficulty::Normal);
    let beginning = Beginning { campaign, stage: None, setup: seeded(0), difficulty, start };
    playthrough.record_to(Recording::new(file, beginning));
    play(playthrough);
    playthrough.recording().unwrap().save().unwrap();
    let [played, wanted] = [&path, &committed].map(|path| std::fs::read_to_string(path).unwrap());
    assert!(played.lines().eq(wanted.lines()), "write it again, as the top of this file says");
    committed
}

#[test]
fn the_walkthrough_is_what_the_bot_plays() {
    let mut playthrough = campaign(Difficulty::Normal, seeded(0));
    assert_is_walkthrough("maps/campaign", &mut playthrough, |it| _ = play(it, |_| false));
    assert_eq!(playthrough.status(), Status::Won, "{:?}", playthrough.state());
}

/// `CUB3D_BOT_SEEDS=N` tries more, and `--nocapture` shows how each stage went.
#[test]
fn it_wins_on_other_seeds_without_dying() {
    let wins = |&seed: &u64| {
        let mut playthrough = campaign(Difficulty::Normal, seeded(seed));
        for stage in 1..=5 {
            let lost = play(&mut playthrough, |game| game.level.number != Some(stage));
            println!("seed {seed}: lost {lost} health in {:?}", playthrough.take_tally());
        }
        println!("{:?}", playthrough.state());
        playthrough.status() == Status::Won
    };
    assert_eq!(other_seeds().filter(|seed| !wins(seed)).collect::<Vec<_>>(), [0; 0]);
}

#[test]
fn each_difficulty_costs_it_more_health_than_the_one_before() {
    let lost = Difficulty::NAMES.map(|(_, difficulty)| {
        play(&mut campaign(difficulty, seeded(0)), |game| game.level.number == Some(3))
    });
    assert!(lost[0] < lost[1] && lost[1] < lost[2], "{lost:?}");
}

/// Chance places only monsters and rewards, so it can bar the way only by hiding a guardian.
#[test]
fn on_no_seed_is_a_monster_out_of_reach() {
    for stage in 1..=5 {
        let loaded = campaign::stage(stage, LoadOptions::default()).unwrap();
        for seed in 0..20 {
            let (level, rules) = (loaded.level.clone(), Ruleset::default().rules);
            let mut game = Game::new(level, rules, loaded.level.start, seeded(seed));
            for (index, room) in loaded.level.rooms.iter().enumerate() {
                game.state.room = index;
                let costs = route::Costs::from(&game, room.gates[0].arrival.position());
                let is_reached = |position| costs.to(position).is_some();
                let mut enemies = game.room_state().enemies.iter();
                assert!(enemies.all(|enemy| is_reached(enemy.position)), "{stage} {index} {seed}");
            }
        }
    }
}

#[test]
fn saving_and_loading_mid_fight_ends_in_the_same_state_as_not_stopping() {
    let mut unbroken = campaign(Difficulty::Hard, seeded(7));
    play(&mut unbroken, |game| game.boss().is_some() && !game.room_state().shots.is_empty());
    assert_eq!(unbroken.status(), Status::Playing);

    let file = serde_json::to_string_pretty(&unbroken.save()).unwrap();
    let mut resumed = campaign(Difficulty::Easy, seeded(1));
    resumed.resume(serde_json::from_str(&file).unwrap()).unwrap();
    for playthrough in [&mut unbroken, &mut resumed] {
        play(playthrough, |game| game.level.number == Some(2) && game.state.room == 1);
    }
    assert_eq!(resumed.game().state, unbroken.game().state);

    let damaged = file.replacen("\"cooldown\": ", "\"cooldown\": 9", 1);
    let fault = resumed.resume(serde_json::from_str(&damaged).unwrap()).unwrap_err();
    assert!(fault.to_string().contains("checksum"), "{fault}");
}
