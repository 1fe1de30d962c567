//! The bot in the Wilds: it binds what it has a use for, and spends what it has found in camp.

use super::*;
use crate::app::script::{Playback, Script};
use crate::game::wilds::{Holdings, Order};
use crate::game::{Button, Enemy};
use crate::rules::Id;
use crate::rules::wilds::CodexState;

/// It throws at this chance, or at any once another shot might kill.
const GOOD_CHANCE: u32 = 5000;
const NEARLY_DEAD: f64 = 0.35;
const THROWING_RANGE: f64 = 4.5;

/// Holds fire on a weakened creature that is worth a snare, and throws one from near by.
pub(super) fn spare(
    game: &Game,
    target: &Enemy,
    is_on_target: bool,
    command: &mut Command,
) -> bool {
    let Some((held, chance)) = game.holdings().zip(game.bind_chance(target)) else { return false };
    let form = held.wilds.form(&target.kind).unwrap();
    let awakening =
        held.creature(&form.species_id).and_then(|it| held.wilds.awakenings.get(&it.0.form));
    let is_wanted = held.codex_state(form) < CodexState::Recorded
        || awakening.is_some_and(|it| held.shards(&form.species_id) < it.shard_cost);
    let is_weak = chance >= GOOD_CHANCE || target.fighter.health_left() < NEARLY_DEAD;
    let is_spared = is_wanted && is_weak && held.snares() > 0;
    let is_near = target.position.distance(game.state.player.position) < THROWING_RANGE;
    if is_spared && is_near && is_on_target {
        command.buttons.press(Button::Snare);
    }
    is_spared
}

/// The most pressing order that can be carried out. Setting out comes last.
fn errand(held: Holdings, stages: u32) -> Order {
    let stock =
        [("snares", held.snares() < 7), ("cells", held.inventory.amount(&Id::new("cells")) < 80)];
    let mut party = Vec::from_iter(held.party());
    party.sort_by_key(|(creature, _)| creature.level);
    let species = || party.iter().map(|(_, form)| form.species_id.clone());
    let mut orders = (held.wilds.codex_rewards.iter().map(|it| Order::Claim(it.percent)))
        .chain(species().map(Order::Awaken))
        .chain(stock.into_iter().filter(|it| it.1).map(|(slot, _)| Order::Buy(Id::new(slot))))
        .chain(species().map(Order::Level))
        .chain((1..=stages).rev().map(Order::Travel));
    orders.find(|order| held.allows(order).is_ok()).unwrap()
}

/// Plays until it has won and has awakened a creature. Returns how often it died.
fn play_through(playthrough: &mut Playthrough) -> u32 {
    let (mut deaths, stages) = (0, playthrough.game().rules.stages.len() as u32);
    let mut has_awakened = false;
    loop {
        let (game, held) = (playthrough.game(), playthrough.game().holdings().unwrap());
        let order = match playthrough.status() {
            Status::Dead => {
                deaths += 1;
                Order::Camp
            }
            Status::Won => Order::Camp,
            _ if !game.is_in_camp() => {
                let lost = play(playthrough, Game::is_in_camp);
                println!("lost {lost} health: {}", serde_json::json!(playthrough.state()));
                continue;
            }
            _ if has_awakened && held.profile.records.contains_key(&stages) => return deaths,
            _ => errand(held, stages),
        };
        has_awakened |= matches!(order, Order::Awaken(_));
        playthrough.order(&order).unwrap().unwrap();
    }
}

fn new_profile(difficulty: Difficulty, seed: u64) -> Playthrough {
    begin(Ruleset::wilds(), difficulty, seeded(seed))
}

#[test]
fn the_walkthrough_goes_from_a_first_catch_to_an_awakening_and_replays_exactly() {
    let mut played = new_profile(Difficulty::Normal, 0);
    let path = assert_is_walkthrough("maps/wilds", &mut played, |it| _ = play_through(it));
    let text = std::fs::read_to_string(&path).unwrap();
    assert!(text.find(" snare").unwrap() < text.find("\nawaken ").unwrap());

    let mut replayed = new_profile(Difficulty::Normal, 0);
    let mut playback = Playback::new(Script::read(&path).unwrap());
    while playback.tick(&mut replayed).unwrap() {}
    assert!(replayed.game().state == played.game().state);
}

/// `CUB3D_BOT_SEEDS=N` tries more, `CUB3D_BOT_DIFFICULTY` names another, and `--nocapture` shows how
/// each journey went.
#[test]
fn it_does_so_on_other_seeds_within_half_an_hour_and_seldom_dies() {
    let name = std::env::var("CUB3D_BOT_DIFFICULTY").unwrap_or("normal".into());
    let (_, difficulty) = Difficulty::NAMES.into_iter().find(|it| it.0 == name).unwrap();
    for seed in other_seeds() {
        let mut playthrough = new_profile(difficulty, seed);
        let deaths = play_through(&mut playthrough);
        let minutes = playthrough.game().state.tick / u64::from(60 * TICKS_PER_SECOND);
        println!("seed {seed}: {deaths} deaths in {minutes} minutes");
        assert!(minutes < 30 && (deaths < 3 || difficulty == Difficulty::Hard));
    }
}
