//! Each system of the Wilds, played by script in a small arena. `lib.rs` compiles it among the unit
//! tests, since it looks at the game's private state. Expected values come from [`cells`].

mod binding;
mod cells;
mod codex;
mod economy;
mod encounters;
mod expeditions;
mod growth;
mod guardians;
mod journey;
mod missions;
mod party;
mod places;
mod records;
mod rewards;
mod shop;

use crate::Error;
use crate::app::Playthrough;
use crate::app::script::{Playback, Script};
use crate::content::{LoadOptions, campaign};
use crate::game::wilds::{CAMP, Creature, Holdings};
use crate::game::{Enemy, Game};
use crate::rules::Id;
use crate::testing::edited_wilds;
use crate::view::ViewOptions;
use cells::*;

const HOUR: u64 = 3600;
const DAY: u64 = 24 * HOUR;
/// Monday 4 January 2027 at 04:00 in UTC, when a day and a week begin.
const MONDAY: u64 = 1_799_035_200;
/// From the camp to the first stage's exit, which is behind the player.
const CLEAR: &str = "travel 1\n60 back\n";

type Edit<'a> = (&'a str, &'a str, &'a str);

/// No mission is dealt, so none pays into the middle of another system's sums.
const NO_MISSIONS: [Edit; 2] = [
    ("WildsConst.tsv", "Daily\tint\t3", "Daily\tint\t0"),
    ("WildsConst.tsv", "Weekly\tint\t1", "Weekly\tint\t0"),
];

/// The first stage's exit gives a sporecap of level 3, in place of two shards.
const EXIT_GIFT: Edit = (
    "Reward.tsv",
    "abbey_first\t1\tShardReward\t2\t\t\tburrpup",
    "abbey_first\t1\tMonsterReward\t3\t\t\tsporecap",
);

struct Play(Playthrough);

/// The player stands at 2,3 and faces east.
fn arena(stage: u32, lines: &str) -> String {
    let side = "W...........W\n".repeat(2);
    format!(
        "@STAGE {stage}\n@ROOM 0 START\n@SIZE 13 7\n@MAP\nWWWWWWWWWWWWW\n{side}E...........W\n{side}\
         WWWWWWWWWWWWW\n@SPAWN PLAYER 2 3 EAST\n{lines}\n@END\n"
    )
}

/// The rows of `RewardEntry` for a list such as `gold 50, snare 2, burrpup 3, burrpup-shards 4`.
fn outfit_rows(outfit: &str) -> String {
    let row = |(order, gift): (u32, &str)| {
        let (id, amount) = gift.trim().split_once(' ').unwrap();
        let is_in = |table| !rows(table, &[id]).is_empty();
        let (kind, cells) = match id.strip_suffix("-shards") {
            Some(form) => ("Shard", ["", "", form]),
            None if is_in("Currency") => ("Currency", ["", id, ""]),
            None if is_in("Monster") => ("Monster", ["", "", id]),
            None => ("Item", [id, "", ""]),
        };
        format!("\n\ttest\t{order}\t{kind}Reward\t{amount}\t{}\t10000", cells.join("\t"))
    };
    (1..).zip(outfit.split_terminator(',')).map(row).collect()
}

impl Play {
    /// A new profile in camp, with no missions. `lines` go into the room of every other stage.
    fn new(outfit: &str, lines: &str) -> Self {
        Self::edited(outfit, lines, &NO_MISSIONS)
    }

    /// The same, with [`EXIT_GIFT`].
    fn gifted(outfit: &str) -> Self {
        Self::edited(outfit, "", &[NO_MISSIONS[0], NO_MISSIONS[1], EXIT_GIFT])
    }

    fn edited(outfit: &str, lines: &str, edits: &[Edit]) -> Self {
        let entries = format!("{}\n\toutfit\t1\t", outfit_rows(outfit));
        let own = [
            ("WildsConst.tsv", "Outfit\tstring\toutfit", "Outfit\tstring\ttest"),
            ("Reward.tsv", "\toutfit\tEach\n", "\toutfit\tEach\n\ttest\tEach\n"),
            ("Reward.tsv", "\n\toutfit\t1\t", &entries),
        ];
        let stages = [0, 1, 2, 3, 4, 5].map(|it| arena(it, if it == CAMP { "" } else { lines }));
        let stages = Vec::from_iter((0..).zip(stages.iter().map(String::as_str)));
        let ruleset = edited_wilds(&[&own, edits].concat(), &stages);
        let ruleset = ruleset.unwrap_or_else(|fault| panic!("{fault}"));
        let loaded = campaign::stage(CAMP, LoadOptions { ruleset, ..Default::default() }).unwrap();
        Self(Playthrough::new(loaded.clone(), loaded.level.start, ViewOptions::default()))
    }

    /// The same game, to be played on apart.
    fn fork(&self) -> Self {
        let loaded = self.0.loaded();
        let mut fork = Playthrough::new(loaded.clone(), loaded.level.start, ViewOptions::default());
        *fork.game_mut() = self.game().clone();
        Self(fork)
    }

    fn attempt(&mut self, script: &str) -> Result<(), Error> {
        let mut playback = Playback::new(Script::from_text(script)?);
        while playback.tick(&mut self.0)? {}
        Ok(())
    }

    /// Plays a script, and returns the change in gold, food and gems.
    #[track_caller]
    fn run(&mut self, script: &str) -> Purse {
        let before = self.purse();
        if let Err(fault) = self.attempt(script) {
            panic!("{fault}");
        }
        minus(self.purse(), before)
    }

    #[track_caller]
    fn is_refused(&mut self, order: &str, cause: &str) {
        let before = self.game().state.clone();
        let fault = self.attempt(order).expect_err(order).to_string();
        assert!(fault.contains(cause), "wanted {cause:?} in {fault}");
        assert!(self.game().state == before, "{order} changed the game");
    }

    fn game(&self) -> &Game {
        self.0.game()
    }

    fn held(&self) -> Holdings<'_> {
        self.game().holdings().unwrap()
    }

    fn purse(&self) -> Purse {
        CURRENCIES.map(|id| self.held().inventory.amount(&Id::new(id)).into())
    }

    fn kept(&self, item: &str) -> u32 {
        self.held().kept(&Id::new(item))
    }

    fn shards(&self, species: &str) -> u32 {
        self.held().shards(&Id::new(species))
    }

    fn creature(&self, species: &str) -> &Creature {
        &self.held().profile.creatures[&Id::new(species)]
    }

    fn foe(&self) -> &Enemy {
        self.game().room_state().foes().next().unwrap()
    }

    /// The health, attack and defence with which the first of the party fights.
    fn leaders_stats(&self) -> [u32; 3] {
        let stats = self.game().companions().next().unwrap().1.fighter.stats;
        [stats.hp, stats.attack, stats.defence]
    }

    /// Plays a line a tick at a time, until something is so.
    #[track_caller]
    fn until(&mut self, inputs: &str, is_so: impl Fn(&Self) -> bool) -> u32 {
        let line = format!("1 {inputs}");
        let ticks = (0..3600).find(|_| {
            is_so(self) || {
                self.run(&line);
                false
            }
        });
        ticks.expect("it never came")
    }
}

/// Whether `count` of `trials` is within four standard deviations of a chance.
#[track_caller]
fn assert_likely(count: u32, trials: u32, chance: f64) {
    let mean = f64::from(trials) * chance;
    let deviation = (mean * (1.0 - chance)).sqrt();
    assert!((f64::from(count) - mean).abs() <= 4.0 * deviation, "{count}, and {mean} was expected");
}
