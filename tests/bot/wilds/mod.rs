//! The bot of the Wilds, which plays with a person's flaws. Their balance comes from it.

mod camp;
mod fight;
mod flaws;
mod guardians;
mod travel;

use super::*;
use crate::app::script::{Playback, Script};
use crate::game::wilds::Order;
use travel::Traveller;

/// After so many deaths in one visit it goes back to camp, to come again stronger.
const PATIENCE: u32 = 3;
const SECOND: u64 = TICKS_PER_SECOND as u64;
const MINUTE: u64 = 60 * SECOND;

#[derive(Default)]
struct Bot {
    traveller: Traveller,
    /// The health of the room's foes, and the tick since which it has been so.
    standing: (u32, u64),
}

impl Bot {
    /// A fight that gets nowhere for six seconds is left for three, to find another way at it.
    fn decide(&mut self, game: &Game) -> Command {
        let health = game.room_state().living().map(|(_, foe)| foe.fighter.health).sum();
        let fight = fight::decide(game);
        let since = self.standing.1;
        if health != self.standing.0
            || game.boss().is_some()
            || game.state.tick - since > 9 * SECOND
        {
            self.standing = (health, game.state.tick);
        }
        let is_stalled = game.state.tick - self.standing.1 > 6 * SECOND;
        let is_threatened = || {
            game.room_state()
                .living()
                .any(|(_, foe)| foe.position.distance(game.state.player.position) < 3.0)
        };
        fight
            .filter(|_| !is_stalled || is_threatened())
            .unwrap_or_else(|| self.traveller.decide(game))
    }
}

/// Plays until it has won, or `is_enough`.
fn play_until(playthrough: &mut Playthrough, is_enough: impl Fn(&Game) -> bool) {
    let mut bot = Bot::default();
    while playthrough.status() != Status::Won && !is_enough(playthrough.game()) {
        let game = playthrough.game();
        let (state, visit) = (&game.state, game.visit());
        let is_stuck = state.tick > 120 * MINUTE || visit.is_some_and(|it| it.ticks > 30 * MINUTE);
        assert!(!is_stuck, "stuck: {}", serde_json::json!(playthrough.state()));
        let order = match visit {
            None => camp::errand(game.holdings().unwrap()),
            Some(visit) if playthrough.is_over() => {
                let by = game.boss().map(|it| (it.kind.as_str(), it.phase + 1));
                println!("  died in room {} {by:?}", state.room);
                if visit.deaths < PATIENCE { Order::Retry } else { Order::Camp }
            }
            Some(_) => {
                let command = bot.decide(game);
                (0..TICKS_PER_DECISION).for_each(|_| playthrough.tick(command).unwrap());
                if let Some(tally) = playthrough.take_tally() {
                    println!("  {} took {} seconds", tally.name, tally.ticks / SECOND);
                }
                continue;
            }
        };
        playthrough.order(&order).unwrap().unwrap();
    }
}

fn new_profile(difficulty: Difficulty, seed: u64) -> Playthrough {
    begin(Ruleset::wilds(), difficulty, seeded(seed))
}

#[test]
fn the_walkthrough_goes_from_a_first_catch_by_an_awakening_to_a_win_and_replays_exactly() {
    let mut played = new_profile(Difficulty::Normal, 0);
    let path = assert_is_walkthrough("maps/wilds", &mut played, |it| play_until(it, |_| false));
    let text = std::fs::read_to_string(&path).unwrap();
    assert!(text.find(" snare").unwrap() < text.find("\nawaken ").unwrap());
    assert!(played.game().holdings().unwrap().is_party_full());

    let mut replayed = new_profile(Difficulty::Normal, 0);
    let mut playback = Playback::new(Script::read(&path).unwrap());
    while playback.tick(&mut replayed).unwrap() {}
    assert!(replayed.game().state == played.game().state);
}

/// `CUB3D_BOT_SEEDS=N` tries more, `CUB3D_BOT_DIFFICULTY` names another, and `--nocapture` shows how
/// each journey went.
#[test]
fn it_wins_on_other_seeds() {
    let name = std::env::var("CUB3D_BOT_DIFFICULTY").unwrap_or("normal".into());
    let (_, difficulty) = Difficulty::NAMES.into_iter().find(|it| it.0 == name).unwrap();
    for seed in other_seeds() {
        let mut playthrough = new_profile(difficulty, seed);
        play_until(&mut playthrough, |_| false);
        let (state, held) = (&playthrough.game().state, playthrough.game().holdings().unwrap());
        let (deaths, minutes) = (held.profile.deaths, state.tick / MINUTE);
        println!(
            "seed {seed}: {deaths} deaths in {minutes} minutes, with {}",
            serde_json::json!(playthrough.state())["party"]
        );
        assert!(deaths < 10 || difficulty == Difficulty::Hard);
    }
}
