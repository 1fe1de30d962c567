//! Killing a process while it buys things and collects rewards.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Duration;

use super::slots::{NOW, look, playing};
use super::*;
use crate::app::save::Moment;
use crate::app::storage::Slot;
use crate::game::wilds::Order;
use crate::rules::Id;

const FOLDER_VARIABLE: &str = "CUB3D_TEST_SHOPPER";
const DONE: &str = "done with order ";

/// Buys the pass, and then on each day collects its gift and buys food.
fn orders() -> impl Iterator<Item = Order> {
    let day =
        |day: u64| [Order::Clock(NOW + day * 86_400), Order::Gift, Order::Buy(Id::new("food"))];
    [Order::Buy(Id::new("pass"))].into_iter().chain((0..200).flat_map(day))
}

fn rich_folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let mut session = playing(folder.path());
    let mut game = session.playthrough.game().clone();
    game.state.inventory.purse.extend([(Id::new("gold"), 50_000), (Id::new("gems"), 1000)]);
    session.store.queue_profile(|| Moment::of(&game));
    session.store.close_slot();
    folder
}

fn shop(folder: &Path) {
    let mut session = playing(folder);
    for (order, count) in orders().zip(1..) {
        session.give(std::slice::from_ref(&order));
        if !matches!(order, Order::Clock(_)) {
            println!("{DONE}{count}");
        }
    }
}

/// The test starts itself again, and that process is the one that shops and is killed.
#[test]
fn a_kill_keeps_every_order_that_was_shown_and_no_part_of_any_other() {
    if let Some(folder) = std::env::var_os(FOLDER_VARIABLE) {
        return shop(Path::new(&folder));
    }
    let mut game = playing(rich_folder().path()).playthrough.game().clone();
    let mut states = vec![game.state.clone()];
    states.extend(orders().map(|order| game.order(&order).map(|_| game.state.clone()).unwrap()));

    for round in 0..8 {
        let folder = rich_folder();
        let mut shopper = Command::new(std::env::current_exe().unwrap());
        shopper
            .args(["a_kill_keeps_every_order", "--nocapture"])
            .env(FOLDER_VARIABLE, folder.path());
        let mut shopper = shopper.stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(shopper.stdout.take().unwrap()).lines().map(Result::unwrap);
        let mut counts = lines.filter_map(|line| line.split_once(DONE)?.1.parse::<usize>().ok());
        let seen = counts.nth(round).unwrap();
        // This only spreads the kills over the steps of a write. Any moment must do.
        std::thread::sleep(Duration::from_micros(900 * round as u64));
        shopper.kill().unwrap();
        shopper.wait().unwrap();

        let shown = counts.last().unwrap_or(seen);
        let Slot::Used(stored) = look(folder.path()) else { panic!("unusable after {shown}") };
        assert!(states[shown..].iter().take(3).any(|state| *state == stored), "after {shown}");
        assert_eq!(playing(folder.path()).game_state().inventory, stored.inventory);
    }
}
