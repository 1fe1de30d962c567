use std::collections::BTreeSet;

use super::*;

/// What a slot takes from the purse, and what it adds to it.
pub(super) fn balance(slot: Row) -> Purse {
    sum([slot.cost(&["cost"]), pay(slot.text("reward_group_id"))])
}

#[test]
fn standing_stock_costs_its_cell_and_must_fit_whole() {
    let (each, most) =
        (amount_in("buy_snares", "snare"), row("Item", &["snare"]).number("stack_max"));
    let mut play = Play::new(&format!("gold 500, snare {}", most - 2 * each + 1), "");
    for slot in ["snares", "food"] {
        assert_eq!(play.run(&format!("buy {slot}")), balance(row("ShopSlot", &[slot])));
    }
    assert_eq!(play.kept("snare"), most - each + 1);
    play.is_refused("buy snares", "cannot carry all of it");
    play.is_refused("buy embers", "stage 1 to be cleared");
    play.is_refused("buy snores", "no slot of the shop `snores`");
    Play::new("", "").is_refused("buy snares", "of `gold`, and there is 0");
}

#[test]
fn seasonal_stock_changes_each_week_and_going_back_a_week_restocks_nothing() {
    let mut play = Play::new("gold 99000", "");
    play.run(CLEAR);
    let mut buy_all = |time: u64| {
        play.run(&format!("clock {time}"));
        let bought = rows("ShopSlot_Season", &[]).into_iter().filter_map(|slot| {
            let (id, before) = (slot.text("slot_id"), play.purse());
            let count = (0..).take_while(|_| play.attempt(&format!("buy {id}")).is_ok()).count();
            assert_eq!(minus(play.purse(), before), balance(slot).map(|it| it * count as i64));
            assert!([0, slot.number("limit")].contains(&(count as u32)));
            (count > 0).then_some(id)
        });
        Vec::from_iter(bought)
    };
    let weeks = BTreeSet::from_iter((0..4).map(|week| buy_all(MONDAY + week * 7 * DAY)));
    let shown = row("Shop", &["season"]).number("shown") as usize;
    assert!(weeks.len() > 1 && weeks.iter().all(|week| week.len() == shown), "{weeks:?}");
    for time in [MONDAY + 4 * 7 * DAY - 1, MONDAY] {
        assert_eq!(buy_all(time), [""; 0]);
    }
}

#[test]
fn a_bundle_costs_gems_and_gives_all_that_is_in_it() {
    let mut play = Play::new("gems 99", "");
    assert_eq!(
        play.run("buy trapper_bundle"),
        balance(row("ShopSlot_Package", &["trapper_bundle"]))
    );
    assert_eq!(play.kept("snare"), amount_in("buy_trapper_bundle", "snare"));
}

#[test]
fn a_pass_gives_one_gift_for_each_day_however_the_clock_goes() {
    let mut play = Play::new("gems 200", "");
    play.is_refused("gift", "no pass");
    assert_eq!(play.run("buy pass"), balance(row("ShopSlot_Package", &["pass"])));
    play.is_refused("buy pass", "sold out");
    for (time, is_new) in [(0, true), (DAY - 1, false), (DAY, true), (0, false), (DAY, false)] {
        play.run(&format!("clock {}", MONDAY + time));
        match is_new {
            true => assert_eq!(play.run("gift"), pay("pass_gift")),
            false => play.is_refused("gift", "collected already"),
        }
    }
}

#[test]
fn an_upgrade_changes_how_its_weapon_behaves() {
    // A foe that stands 2 tiles off is out of the sickle's reach, and within the long haft's.
    let still = ("Monster.tsv", "\t84\t12\t25\t170\t", "\t84\t12\t25\t0\t");
    let mut play = Play::edited("gold 999", "@SPAWN ENEMY 4 3 nipper", &[still]);
    let swing = |play: &mut Play| {
        play.run("travel 1\n40 weapon=1\n1 fire\n1 wait");
        let outcome = (play.foe().fighter.health_left() < 1.0, play.foe().fighter.conditions.len());
        play.run("camp");
        outcome
    };
    assert_eq!(swing(&mut play), (false, 0));
    assert_eq!(play.run("buy long_haft"), balance(row("ShopSlot", &["long_haft"])));
    assert_eq!(swing(&mut play), (true, 1));
    play.is_refused("buy salt_choke", "the weapon `scattergun`");
    play.is_refused("buy storm_lock", "1 of `twin_lock`");
}

#[test]
fn two_entries_of_one_thing_must_fit_together() {
    let entry = "\tbuy_cells\t1\tCurrencyReward\t40\t\tcells\t\t10000\n";
    let both = format!("{entry}{}", entry.replace("\t1\t", "\t2\t").replace("40", "100"));
    // The player has 80 cells, and can carry 200.
    let mut play = Play::edited("gold 99", "", &[("Reward.tsv", entry, &both)]);
    play.is_refused("buy cells", "cannot carry all of it");
}
