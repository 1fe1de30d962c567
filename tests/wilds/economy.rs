//! No run of orders in camp makes currency from nothing.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;

use super::*;
use crate::testing::seeded;

const OUTFIT: &str = "gold 1500, food 150, gems 120, sap 9, burrpup 7, burrpup-shards 9, nipper 1, \
    glimmer 2, sootling 3, clinker 1, zapgrub 1, fawnlet 1";
const SPECIES: [&str; 5] = ["hound", "crab", "imp", "golem", "drake"];
const SHOPS: [&str; 3] = ["ShopSlot", "ShopSlot_Season", "ShopSlot_Package"];

/// In gold. If no trade adds to this, then no ring of trades gains anything.
fn worth([gold, food, gems]: Purse) -> i64 {
    gold + food + 20 * gems
}

fn any_order() -> impl Strategy<Value = String> {
    let about = |verbs: &'static [&str]| {
        (select(verbs), select(&SPECIES[..])).prop_map(|(verb, it)| verb.replace('*', it))
    };
    let slots = Vec::from_iter(
        SHOPS.into_iter().flat_map(|shop| rows(shop, &[])).map(|it| it.text("slot_id")),
    );
    let others =
        &["gift", "buy pass", "claim 25", "claim 50", "train hound nip", "camp", "retry"][..];
    prop_oneof![
        3 => about(&["lead *", "rest *", "level *", "awaken *", "resonate *"]),
        4 => about(&["dispatch * forest_ruin", "recall *"]),
        3 => select(slots).prop_map(|slot| format!("buy {slot}")),
        2 => select(others).prop_map(str::to_owned),
        3 => prop_oneof![3 => 0..30_u64, 1 => 0..400_u64].prop_map(|it| format!("clock {}", MONDAY + it * HOUR)),
    ]
}

/// What has been earned, counted apart from the game. Times are in hours from `MONDAY`.
#[derive(Default)]
struct Books {
    now: u64,
    hours_seen: BTreeSet<u64>,
    hours_away: BTreeMap<String, usize>,
    collected: BTreeSet<String>,
}

impl Books {
    /// Checks the change in the purse from an order that was carried out.
    fn check(&mut self, order: &str, change: Purse, factor: Option<u32>) {
        match Vec::from_iter(order.split(' '))[..] {
            ["clock", time] => {
                let now = (time.parse::<u64>().unwrap() - MONDAY) / HOUR;
                let passed = (self.now..now).rev().take(8).filter(|&it| self.hours_seen.insert(it));
                let passed = passed.count();
                self.hours_away.values_mut().for_each(|hours| *hours = (*hours + passed).min(8));
                self.now = now;
                assert_eq!(change, NOTHING);
            }
            ["dispatch", species, _] => {
                assert_eq!(
                    (self.hours_away.insert(species.to_owned(), 0), change),
                    (None, NOTHING)
                );
            }
            ["recall", species] => {
                let hours = self.hours_away.remove(species).unwrap();
                assert_eq!(change[..2], expeditions::haul("forest_ruin", hours, factor.unwrap()));
                assert!((0..=hours as i64 * pay("finds_far")[2]).contains(&change[2]));
            }
            ["claim", percent] => {
                assert!(self.collected.insert(order.to_owned()));
                assert_eq!(change, pay(row("CodexReward", &[percent]).text("reward_group_id")));
            }
            ["gift"] => {
                assert!(self.collected.insert(format!("day {}", self.now / 24)));
                assert_eq!(change, pay("pass_gift"));
            }
            ["buy", slot] => {
                let cells = SHOPS.into_iter().flat_map(|shop| rows(shop, &[slot])).next().unwrap();
                assert_eq!(change, shop::balance(cells));
                assert!(worth(change) < 0);
            }
            ["level" | "train" | "awaken", ..] => {
                assert!(change[0] < 0 && change[1] < 0 && change[2] == 0)
            }
            _ => assert_eq!(change, NOTHING),
        }
    }
}

#[test]
fn every_gain_is_a_trade_at_a_loss_a_reward_paid_once_or_an_hour_that_has_newly_passed() {
    let mut start = Play::edited(OUTFIT, "@SPAWN ENEMY 10 2 burrpup", &[]);
    start.run(&format!("clock {MONDAY}\n{}", CLEAR.repeat(5)));
    let verbs = std::cell::RefCell::new(BTreeSet::new());
    let orders = prop::collection::vec(any_order(), 1..120);
    let outcome = TestRunner::new(seeded(60)).run(&orders, |orders| {
        let (mut play, mut books) = (start.fork(), Books::default());
        for order in orders {
            let (before, state) = (play.purse(), play.game().state.clone());
            let species = Id::new(order.rsplit(' ').next().unwrap());
            let factor = play.held().profile.expeditions.get(&species).map(|it| it.factor);
            if play.attempt(&order).is_ok() {
                books.check(&order, minus(play.purse(), before), factor);
                verbs.borrow_mut().insert(order.split(' ').next().unwrap().to_owned());
            } else {
                prop_assert!(play.game().state == state, "{order}");
            }
        }
        Ok(())
    });
    outcome.unwrap();
    // All but `camp` and `retry`, which are refused in camp.
    assert_eq!(verbs.borrow().len(), 12, "{verbs:?}");
}
