//! Regions, stages and the constant sets. The sheets explain each field.

use std::num::NonZeroU32;

use serde::Deserialize;

use super::{Currency, Id, Item, Monster, RewardGroup, StatBlock, units};

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Region {
    pub(crate) region_id: Id<Region>,
    pub(crate) theme: String,
    pub(crate) has_sky: bool,
    #[serde(deserialize_with = "units::colour")]
    pub(crate) fog_colour: [u8; 3],
    #[serde(deserialize_with = "units::within::<_, 100, 10_000_000>")]
    pub(crate) fog_distance: f64,
    #[serde(default, deserialize_with = "units::colour")]
    pub(crate) sun_colour: [u8; 3],
    #[serde(default, deserialize_with = "units::within::<_, 0, 36_000>")]
    pub(crate) sun_yaw: f64,
    #[serde(default = "hundredths::<4500>", deserialize_with = "units::within::<_, 500, 9000>")]
    pub(crate) sun_elevation: f64,
    #[serde(default, deserialize_with = "units::within::<_, 0, 400>")]
    pub(crate) sun_strength: f64,
    #[serde(default, deserialize_with = "units::colour")]
    pub(crate) mist_colour: [u8; 3],
    #[serde(default, deserialize_with = "units::within::<_, 0, 6400>")]
    pub(crate) mist_top: f64,
    #[serde(default, deserialize_with = "units::within::<_, 0, 10_000_000>")]
    pub(crate) mist_distance: f64,
    #[serde(default)]
    pub(crate) weather: Weather,
    pub(crate) music: String,
    pub(crate) boss_id: Id<Monster>,
    pub(crate) reward_group_id: Id<RewardGroup>,
    #[serde(skip)]
    pub(crate) encounter: Encounter,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(crate) enum Weather {
    #[default]
    Clear,
    Rain,
    Snow,
    Embers,
    Motes,
}

/// A row of `EncounterTable`, without its key.
#[derive(Clone, Debug, Default, Deserialize)]
pub(crate) struct Encounter {
    #[serde(deserialize_with = "units::count")]
    pub(crate) fewest: u32,
    #[serde(deserialize_with = "units::count")]
    pub(crate) most: u32,
    pub(crate) entries: Vec<EncounterEntry>,
}

#[derive(Clone, Debug, Deserialize)]
pub(super) struct EncounterRow {
    pub(super) region_id: Id<Region>,
    #[serde(flatten)]
    pub(super) encounter: Encounter,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct EncounterEntry {
    pub(crate) monster_id: Id<Monster>,
    pub(crate) weight: u32,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Stage {
    pub(super) number: u32,
    pub(crate) name: String,
    pub(crate) region_id: Id<Region>,
    pub(crate) level: u32,
    pub(crate) key_item_id: Id<Item>,
    pub(crate) wave_monster_ids: Vec<Id<Monster>>,
    pub(crate) wave_levels: Vec<u32>,
}

/// The constant set `MovementConst`. Times are in ticks.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Movement {
    #[serde(deserialize_with = "units::radius")]
    pub(crate) radius: f64,
    #[serde(deserialize_with = "units::length")]
    pub(crate) walk_speed: f64,
    #[serde(deserialize_with = "units::length")]
    pub(crate) run_speed: f64,
    #[serde(deserialize_with = "units::length")]
    pub(crate) crouch_speed: f64,
    #[serde(deserialize_with = "units::within::<_, 0, 45>")]
    pub(crate) crouch_depth: f64,
    #[serde(deserialize_with = "units::nonzero_ticks")]
    pub(crate) crouch_time: u32,
    #[serde(deserialize_with = "units::within::<_, 0, 45>")]
    pub(crate) jump_height: f64,
    #[serde(deserialize_with = "units::nonzero_ticks")]
    pub(crate) jump_time: u32,
    #[serde(deserialize_with = "units::within::<_, 10, 10_000>")]
    pub(crate) stride: f64,
    #[serde(deserialize_with = "units::within::<_, 50, 10_000>")]
    pub(crate) use_reach: f64,
    #[serde(deserialize_with = "units::within::<_, 50, 10_000>")]
    pub(crate) pick_up_reach: f64,
    #[serde(deserialize_with = "units::nonzero_ticks")]
    pub(crate) door_time: u32,
    #[serde(deserialize_with = "units::nonzero_ticks")]
    pub(crate) door_wait: u32,
    #[serde(deserialize_with = "units::nonzero_ticks")]
    pub(crate) secret_time: u32,
    /// A lift moves less than a step in a tick, so that it never passes through a rider.
    #[serde(default = "hundredths::<150>", deserialize_with = "units::within::<_, 10, 800>")]
    pub(crate) lift_speed: f64,
    #[serde(default = "seconds::<3>", deserialize_with = "units::nonzero_ticks")]
    pub(crate) lift_wait: u32,
    #[serde(default = "hundredths::<60>", deserialize_with = "units::within::<_, 5, 100>")]
    pub(crate) wade_factor: f64,
    #[serde(default = "hundredths::<200>", deserialize_with = "units::within::<_, 10, 800>")]
    pub(crate) climb_speed: f64,
    #[serde(default = "seconds::<32>", deserialize_with = "units::nonzero_ticks")]
    pub(crate) tide_time: u32,
    #[serde(default = "seconds::<8>", deserialize_with = "units::nonzero_ticks")]
    pub(crate) gust_time: u32,
}

/// The default of a number that released tables lack.
fn hundredths<const COUNT: u32>() -> f64 {
    f64::from(COUNT) / 100.0
}

fn seconds<const COUNT: u32>() -> u32 {
    COUNT * units::TICKS_PER_SECOND
}

/// The constant set `BattleConst`. Times are in ticks.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Battle {
    player_hp: NonZeroU32,
    player_attack: NonZeroU32,
    player_defence: u32,
    player_crit_rate: u32,
    player_crit_power: u32,
    pub(crate) gold: Id<Currency>,
    #[serde(deserialize_with = "units::nonzero_ticks")]
    pub(crate) switch_time: u32,
    #[serde(deserialize_with = "units::length")]
    pub(crate) aim_margin: f64,
    pub(crate) low_height: f64,
    pub(crate) high_height: f64,
    #[serde(deserialize_with = "units::length")]
    pub(crate) sight_range: f64,
    pub(crate) sight_angle: f64,
    pub(crate) touch_range: f64,
    pub(crate) alarm_range: f64,
    #[serde(deserialize_with = "units::ticks")]
    pub(crate) reaction_time: u32,
    #[serde(deserialize_with = "units::ticks")]
    pub(crate) aim_lock_time: u32,
    #[serde(deserialize_with = "units::ticks")]
    pub(crate) flinch_time: u32,
    #[serde(deserialize_with = "units::ticks")]
    pub(crate) boss_patience: u32,
    #[serde(deserialize_with = "units::ticks")]
    pub(crate) strike_time: u32,
    #[serde(deserialize_with = "units::nonzero_ticks")]
    pub(crate) trap_time: u32,
    #[serde(deserialize_with = "units::nonzero_ticks")]
    pub(crate) status_interval: u32,
    pub(crate) blink_steps: [u16; 2],
    pub(crate) wave_steps: [u16; 2],
    pub(crate) most_attackers: usize,
    pub(crate) safe_distance: f64,
    pub(crate) rooms_a_level: NonZeroU32,
    pub(crate) secret_score: u32,
}

impl Battle {
    /// The player's stats. `speed` is 0, since the player's speeds are in [`Movement`].
    pub(crate) fn player(&self) -> StatBlock {
        StatBlock {
            hp: self.player_hp.get(),
            attack: self.player_attack.get(),
            defence: self.player_defence,
            speed: 0,
            crit_rate: self.player_crit_rate,
            crit_power: self.player_crit_power,
        }
    }
}
