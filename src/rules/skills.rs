//! Attacks and what they do. `assets/tables/battle.tbs` explains each field.

use serde::{Deserialize, Serialize};

use super::{Id, WHOLE, units};

/// A row of `ElementStyle`.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Element {
    pub(super) element: Id<Element>,
    pub(crate) name: String,
    #[serde(deserialize_with = "units::colour")]
    pub(crate) colour: [u8; 3],
    pub(crate) burst: String,
    pub(crate) burst_sound: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct StatBlock {
    pub(crate) hp: u32,
    pub(crate) attack: u32,
    pub(crate) defence: u32,
    /// The speed of movement, in hundredths of a tile a second.
    pub(crate) speed: u32,
    pub(crate) crit_rate: u32,
    pub(crate) crit_power: u32,
}

impl StatBlock {
    /// Factors on three of the stats, which leave the others as they are.
    pub(super) fn factors(hp: u32, attack: u32, defence: u32) -> Self {
        Self { hp, attack, defence, speed: WHOLE, crit_rate: WHOLE, crit_power: WHOLE }
    }

    /// Whether it has more health and attack than `other`, and no less of anything.
    pub(super) fn beats(self, other: Self) -> bool {
        let rest = |it: Self| [it.defence, it.speed, it.crit_rate, it.crit_power];
        self.hp > other.hp
            && self.attack > other.attack
            && rest(self).into_iter().zip(rest(other)).all(|(own, others)| own >= others)
    }

    pub(crate) fn scaled(self, factors: Self) -> Self {
        Self {
            hp: units::scaled(self.hp, factors.hp).max(1),
            attack: units::scaled(self.attack, factors.attack),
            defence: units::scaled(self.defence, factors.defence),
            speed: units::scaled(self.speed, factors.speed),
            crit_rate: units::scaled(self.crit_rate, factors.crit_rate),
            crit_power: units::scaled(self.crit_power, factors.crit_power),
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Skill {
    pub(crate) skill_id: Id<Skill>,
    pub(crate) element: Option<Id<Element>>,
    pub(crate) height: Height,
    #[serde(deserialize_with = "units::ticks")]
    pub(crate) windup: u32,
    #[serde(deserialize_with = "units::nonzero_ticks")]
    pub(crate) cooldown: u32,
    pub(crate) sound: String,
    pub(crate) delivery: Delivery,
    pub(crate) effects: Vec<Effect>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Height {
    Low,
    Middle,
    High,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Delivery {
    #[serde(deserialize_with = "units::length")]
    pub(crate) reach: f64,
    #[serde(flatten)]
    pub(crate) form: Form,
}

/// How a skill reaches its target. Spreads are in degrees.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "$type")]
pub(crate) enum Form {
    Melee {
        spread: f64,
    },
    Hitscan {
        #[serde(deserialize_with = "units::count")]
        count: u32,
        spread: f64,
    },
    Projectile(Projectile),
    Charge {
        #[serde(deserialize_with = "units::within::<_, 50, 6000>")]
        speed: f64,
    },
    Blink,
    Aura,
    Eruption(Eruption),
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct Eruption {
    #[serde(deserialize_with = "units::count")]
    pub(crate) count: u32,
    #[serde(deserialize_with = "units::length")]
    pub(crate) spread: f64,
    #[serde(deserialize_with = "units::length")]
    pub(crate) splash: f64,
    #[serde(deserialize_with = "units::nonzero_ticks")]
    pub(crate) delay: u32,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Projectile {
    #[serde(deserialize_with = "units::count")]
    pub(crate) count: u32,
    pub(crate) spread: f64,
    #[serde(deserialize_with = "units::within::<_, 50, 6000>")]
    pub(crate) speed: f64,
    #[serde(deserialize_with = "units::length")]
    pub(crate) splash: f64,
    pub(crate) picture: String,
    #[serde(deserialize_with = "units::size")]
    pub(crate) size: f32,
    #[serde(deserialize_with = "units::glow")]
    pub(crate) glow: f32,
}

impl Skill {
    pub(crate) fn projectile(&self) -> Option<&Projectile> {
        match &self.delivery.form {
            Form::Projectile(projectile) => Some(projectile),
            _ => None,
        }
    }

    pub(crate) fn eruption(&self) -> Option<Eruption> {
        if let Form::Eruption(eruption) = self.delivery.form { Some(eruption) } else { None }
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct Effect {
    pub(crate) chance: u32,
    pub(crate) recipient: Recipient,
    #[serde(flatten)]
    pub(crate) outcome: Outcome,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Recipient {
    Target,
    User,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(tag = "$type")]
pub(crate) enum Outcome {
    #[serde(rename = "DamageEffect")]
    Damage { power: u32 },
    #[serde(rename = "HealEffect")]
    Heal { power: u32 },
    #[serde(rename = "StatusEffect")]
    Status {
        status: StatusKind,
        power: u32,
        #[serde(deserialize_with = "units::nonzero_ticks")]
        duration: u32,
    },
    #[serde(rename = "BuffEffect")]
    Buff {
        stat: StatKind,
        ratio: i32,
        #[serde(deserialize_with = "units::nonzero_ticks")]
        duration: u32,
    },
    #[serde(rename = "BindEffect")]
    Bind,
}

/// Whether there are effects, and they only heal.
pub(crate) fn only_heal(effects: &[Effect]) -> bool {
    !effects.is_empty() && effects.iter().all(|each| matches!(each.outcome, Outcome::Heal { .. }))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum StatusKind {
    Burn,
    Poison,
    Slow,
    Stun,
}

impl StatusKind {
    pub(crate) const ALL: [Self; 4] = [Self::Burn, Self::Poison, Self::Slow, Self::Stun];

    /// The id of the status's name in the string table.
    pub(crate) fn name(self) -> &'static str {
        ["status_burn", "status_poison", "status_slow", "status_stun"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum StatKind {
    Attack,
    Defence,
    Speed,
    CritRate,
}

impl StatKind {
    pub(super) const ALL: [Self; 4] = [Self::Attack, Self::Defence, Self::Speed, Self::CritRate];

    /// The id in the string table of the name of a buff that raises or lowers this stat.
    pub(crate) fn name(self, is_raised: bool) -> &'static str {
        [
            ["stat_attack_down", "stat_attack_up"],
            ["stat_defence_down", "stat_defence_up"],
            ["stat_speed_down", "stat_speed_up"],
            ["stat_crit_rate_down", "stat_crit_rate_up"],
        ][self as usize][usize::from(is_raised)]
    }
}
