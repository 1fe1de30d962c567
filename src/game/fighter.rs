//! Health, stats, and the statuses and buffs that change them. The player and enemies share it.

use serde::{Deserialize, Serialize};

use crate::rules::{StatBlock, StatKind, StatusKind, WHOLE};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fighter {
    pub(crate) health: u32,
    pub(crate) stats: StatBlock,
    pub(crate) conditions: Vec<Condition>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Condition {
    pub(crate) kind: ConditionKind,
    /// The strength: points of damage for a burn or poison, and otherwise ten-thousandths.
    pub(super) amount: u32,
    pub(crate) ticks_left: u32,
    pub(crate) duration: u32,
    /// Whether a companion caused it, so that it spares what the party spares.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) is_partys: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum ConditionKind {
    Status(StatusKind),
    Buff { stat: StatKind, is_raised: bool },
}

impl Fighter {
    pub(super) fn new(stats: StatBlock) -> Self {
        Self { health: stats.hp, stats, conditions: Vec::new() }
    }

    /// The share of health that is left, from 0 to 1.
    pub(crate) fn health_left(&self) -> f64 {
        f64::from(self.health) / f64::from(self.stats.hp)
    }

    pub(super) fn is_hurt(&self) -> bool {
        self.health < self.stats.hp
    }

    /// Whether it has less than this share of its health, in ten-thousandths.
    pub(super) fn is_below(&self, share: u32) -> bool {
        u64::from(self.health) * u64::from(WHOLE) < u64::from(self.stats.hp) * u64::from(share)
    }

    /// Adds a condition, in place of any other of its kind.
    pub(super) fn add_condition(&mut self, kind: ConditionKind, amount: u32, duration: u32) {
        self.conditions.retain(|condition| condition.kind != kind);
        self.conditions.push(Condition {
            kind,
            amount,
            ticks_left: duration,
            duration,
            is_partys: false,
        });
    }

    /// What burns and poisons take each time: those that the party caused, or else the others.
    pub(super) fn harm(&self, is_partys: bool) -> u32 {
        let harmful = self.conditions.iter().filter(|each| {
            matches!(each.kind, ConditionKind::Status(StatusKind::Burn | StatusKind::Poison))
                && each.is_partys == is_partys
        });
        harmful.map(|each| each.amount).fold(0, u32::saturating_add)
    }

    fn amount(&self, kind: ConditionKind) -> Option<u32> {
        self.conditions.iter().find(|each| each.kind == kind).map(|each| each.amount)
    }

    pub(super) fn status(&self, status: StatusKind) -> Option<u32> {
        self.amount(ConditionKind::Status(status))
    }

    pub(super) fn is_stunned(&self) -> bool {
        self.status(StatusKind::Stun).is_some()
    }

    /// What buffs add to a stat, as a share of it.
    pub(super) fn boost(&self, stat: StatKind) -> f64 {
        let [down, up] = [false, true]
            .map(|is_raised| self.amount(ConditionKind::Buff { stat, is_raised }).unwrap_or(0));
        (f64::from(up) - f64::from(down)) / f64::from(WHOLE)
    }

    /// The factor that buffs put on a stat.
    pub(super) fn factor(&self, stat: StatKind) -> f64 {
        (1.0 + self.boost(stat)).clamp(0.1, 11.0)
    }

    /// The factor that buffs and slowing put on the fighter's speed.
    pub(super) fn speed_factor(&self) -> f64 {
        let slowed = f64::from(self.status(StatusKind::Slow).unwrap_or(0)) / f64::from(WHOLE);
        self.factor(StatKind::Speed) * (1.0 - slowed).max(0.0)
    }

    /// A monster's speed now, in tiles a second.
    pub(super) fn speed(&self) -> f64 {
        (f64::from(self.stats.speed) / 100.0).min(60.0) * self.speed_factor()
    }

    /// The factor that defence and its buffs put on incoming damage.
    pub(super) fn damage_taken_factor(&self) -> f64 {
        100.0 / (100.0 + f64::from(self.stats.defence)) / self.factor(StatKind::Defence)
    }

    pub(super) fn tick_conditions(&mut self) {
        self.conditions.retain_mut(|condition| {
            condition.ticks_left -= 1;
            condition.ticks_left > 0
        });
    }
}
