//! Enemies, their elite forms and bosses. The sheets' `:desc` rows explain each field.

use std::num::NonZeroU16;

use serde::Deserialize;

use super::wilds::Guardian;
use super::{Effect, Element, Id, RewardGroup, Skill, StatBlock, units};

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Monster {
    pub(crate) monster_id: Id<Monster>,
    pub(crate) name: String,
    pub(crate) element: Id<Element>,
    pub(crate) grade: Grade,
    pub(crate) behaviour: Behaviour,
    #[serde(deserialize_with = "units::length")]
    pub(crate) range: f64,
    pub(crate) base: StatBlock,
    pub(crate) poise: u32,
    #[serde(deserialize_with = "units::within::<_, 5, 395>")]
    pub(crate) radius: f64,
    pub(crate) score: u32,
    pub(crate) reward_group_id: Id<RewardGroup>,
    pub(crate) picture: String,
    #[serde(deserialize_with = "units::large_size")]
    pub(crate) size: f32,
    #[serde(deserialize_with = "units::length")]
    pub(crate) hover: f64,
    #[serde(deserialize_with = "units::colour")]
    pub(crate) tint: [u8; 3],
    pub(crate) voice: Voice,
    #[serde(default)]
    pub(crate) frames: Frames,
    /// The monster's rows of `MonsterSkill`, with those of its base form if it is an elite.
    #[serde(skip)]
    pub(crate) skills: Vec<MonsterSkill>,
    #[serde(skip)]
    pub(crate) awakening: Option<Awakening>,
    /// The phases of a boss fight. Other monsters have none.
    #[serde(skip)]
    pub(crate) phases: Option<Phases>,
}

impl Monster {
    pub(crate) fn flies(&self) -> bool {
        self.hover > 0.0
    }

    /// What makes it a guardian of the Wilds, if it is one.
    pub(crate) fn guardian(&self) -> Option<&Guardian> {
        self.phases.as_ref()?.guardian.as_ref()
    }
}

/// Which growth curve a monster follows. `Elite` and `Boss` are the classic campaign's, and the
/// later ones are the Wilds'.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub(crate) enum Grade {
    Common,
    Elite,
    Boss,
    Rare,
    Epic,
    Legendary,
    Mythic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Behaviour {
    Chase,
    Weave,
    KeepAway,
    Circle,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Voice {
    pub(crate) alert: String,
    pub(crate) pain: String,
    pub(crate) death: String,
}

/// Which frame of a monster's sprite sheet shows each action. Frames count from 0, and none is
/// above 65,535.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(from = "FrameColumns")]
pub(crate) struct Frames {
    /// The walk is this many frames, starting at frame 0. It is at least 1.
    pub(crate) walk_count: u32,
    pub(crate) wind_up: u32,
    pub(crate) strike: u32,
    pub(crate) pain: u32,
    pub(crate) first_death: u32,
    pub(crate) last_death: u32,
}

/// The `frames` columns as they are written. Older tables lack them, so each is optional.
#[derive(Default, Deserialize)]
struct FrameColumns {
    walk_count: Option<NonZeroU16>,
    wind_up: Option<u16>,
    strike: Option<u16>,
    pain: Option<u16>,
    first_death: Option<u16>,
    last_death: Option<u16>,
}

/// A missing number follows the layout of the built-in monsters' sprite sheets.
impl From<FrameColumns> for Frames {
    fn from(columns: FrameColumns) -> Self {
        Self {
            walk_count: columns.walk_count.map_or(4, NonZeroU16::get).into(),
            wind_up: columns.wind_up.unwrap_or(4).into(),
            strike: columns.strike.unwrap_or(5).into(),
            pain: columns.pain.unwrap_or(6).into(),
            first_death: columns.first_death.unwrap_or(7).into(),
            last_death: columns.last_death.unwrap_or(9).into(),
        }
    }
}

impl Default for Frames {
    fn default() -> Self {
        FrameColumns::default().into()
    }
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct MonsterSkill {
    pub(super) monster_id: Id<Monster>,
    pub(crate) skill_id: Id<Skill>,
    pub(crate) weight: u32,
    pub(crate) least_range: f64,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Awakening {
    pub(super) from_monster_id: Id<Monster>,
    pub(crate) to_monster_id: Id<Monster>,
    pub(crate) from_level: u32,
    pub(crate) chance: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Phases {
    pub(crate) actions: [[Id<Skill>; 3]; 3],
    /// The effects that the boss gets as each new phase begins.
    pub(crate) effects: Vec<Effect>,
    pub(crate) music: String,
    pub(super) guardian: Option<Guardian>,
}

#[derive(Clone, Debug, Deserialize)]
pub(super) struct Boss {
    pub(super) boss_id: Id<Monster>,
    pub(super) name: String,
    pub(super) monster_id: Id<Monster>,
    stat_factor: StatBlock,
    pub(super) ability_pattern: [[Id<Skill>; 3]; 3],
    #[serde(deserialize_with = "units::large_size")]
    size: f32,
    #[serde(deserialize_with = "units::colour")]
    tint: [u8; 3],
    score: u32,
    pub(super) reward_group_id: Id<RewardGroup>,
    music: String,
    effects: Vec<Effect>,
}

impl Boss {
    pub(super) fn as_monster(&self, base: &Monster, grade: Grade) -> Monster {
        let boss = self.clone();
        Monster {
            monster_id: boss.boss_id,
            name: boss.name,
            grade,
            base: base.base.scaled(boss.stat_factor),
            score: boss.score,
            reward_group_id: boss.reward_group_id,
            size: boss.size,
            radius: (base.radius * f64::from(boss.size.max(1.0) / base.size.max(1.0)))
                .clamp(0.05, 3.95),
            tint: boss.tint,
            skills: Vec::new(),
            awakening: None,
            phases: Some(Phases {
                actions: boss.ability_pattern,
                effects: boss.effects,
                music: boss.music,
                guardian: None,
            }),
            ..base.clone()
        }
    }
}

/// A row of `GrowthCurve`.
#[derive(Clone, Copy, Debug, Deserialize)]
pub(super) struct Growth {
    pub(super) grade: Grade,
    pub(super) level: u32,
    hp_factor: u32,
    attack_factor: u32,
    defence_factor: u32,
}

impl Growth {
    pub(super) fn factors(self) -> StatBlock {
        StatBlock::factors(self.hp_factor, self.attack_factor, self.defence_factor)
    }
}
