//! What an attack does to whoever it reaches: damage, healing, statuses and buffs.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::companion::Training;
use super::footing::Footing;
use super::{ActorId, ConditionKind, Enemy, Event, PartyEvent, Side, TickContext};
use crate::rules::{
    Effect, Element, Height, Id, Outcome, Recipient, Skill, StatKind, StatusKind, WHOLE, scaled,
};

/// A skill, with its user's stats as they were when it was used.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Attack {
    pub(crate) skill: Id<Skill>,
    /// Who used the skill, or `None` for a trap.
    pub(super) user: Option<ActorId>,
    #[serde(default)]
    pub(super) side: Side,
    /// The damage that a power of 10000 does.
    pub(super) strength: f64,
    pub(super) crit_rate: u32,
    pub(super) crit_power: u32,
}

impl Attack {
    pub(crate) fn side(&self) -> Side {
        self.side
    }

    pub(crate) fn is_players(&self) -> bool {
        self.user == Some(ActorId::Player)
    }

    pub(crate) fn is_companions(&self) -> bool {
        self.side == Side::Friendly && !self.is_players()
    }
}

/// What effects need to know of where they come from.
struct EffectSource<'a> {
    strength: f64,
    element: Option<&'a Id<Element>>,
    /// The factor on the damage in ten-thousandths, if the hit is critical.
    critical: Option<u32>,
    from: Option<DVec2>,
    /// Only a companion's attack has any.
    training: Option<Training>,
}

fn share(ten_thousandths: u32) -> f64 {
    f64::from(ten_thousandths) / f64::from(WHOLE)
}

impl TickContext<'_> {
    /// An attack by the monster with this index, or by the player.
    pub(super) fn attack_by(&self, monster: Option<usize>, skill: &Id<Skill>) -> Attack {
        let (user, side, fighter) = match monster.map(|index| &self.room_state.enemies[index]) {
            Some(enemy) => (enemy.id, enemy.side, &enemy.fighter),
            None => (ActorId::Player, Side::Friendly, &*self.vitals),
        };
        let crit_bonus = fighter.boost(StatKind::CritRate) * f64::from(WHOLE);
        Attack {
            skill: skill.clone(),
            user: Some(user),
            side,
            strength: f64::from(fighter.stats.attack) * fighter.factor(StatKind::Attack),
            crit_rate: (f64::from(fighter.stats.crit_rate) + crit_bonus).round() as u32,
            crit_power: fighter.stats.crit_power,
        }
    }

    /// Whether the player is above a low attack, or below a high one.
    pub(super) fn is_evaded(&self, skill: &Skill) -> bool {
        let (movement, battle) = (&self.rules.movement, &self.rules.battle);
        let Footing { height, ground, .. } = self.player.footing;
        match skill.height {
            Height::Low => self.player.feet(movement) - ground > battle.low_height,
            Height::Middle => false,
            Height::High => height - ground + self.player.eye_height(movement) < battle.high_height,
        }
    }

    /// Applies an attack's effects to a target. `from` is where the HUD says that it came from.
    pub(super) fn strike(&mut self, attack: &Attack, target: ActorId, from: Option<DVec2>) {
        let skill = &self.rules.skills[&attack.skill];
        let critical = self.random.chance(attack.crit_rate).then_some(attack.crit_power);
        let training = self.training(attack);
        let source = EffectSource {
            strength: attack.strength * share(training.map_or(WHOLE, |it| it.damage)),
            training,
            element: skill.element.as_ref(),
            critical,
            from,
        };
        for effect in &skill.effects {
            let recipient = match effect.recipient {
                Recipient::Target => Some(target),
                Recipient::User => attack.user,
            };
            if let Some(recipient) = recipient {
                self.apply(effect, &source, recipient);
            }
        }
        if let Some(user) = attack.user.filter(|_| attack.side == Side::Friendly) {
            self.provoke(target, user);
        }
    }

    /// Applies effects that come from no attack, such as an item's.
    pub(super) fn apply_effects(&mut self, effects: &[Effect], on: ActorId) {
        let strength = self.fighter(on).map_or(0.0, |fighter| fighter.stats.attack.into());
        let source =
            EffectSource { strength, element: None, critical: None, from: None, training: None };
        effects.iter().for_each(|effect| self.apply(effect, &source, on));
    }

    fn apply(&mut self, effect: &Effect, source: &EffectSource, to: ActorId) {
        // What a guardian gives itself as it rouses comes from nowhere.
        let is_immune = source.from.is_some()
            && self.room_state.enemy(to).is_some_and(Enemy::is_untouchable)
            || self.fighter(to).is_none_or(|it| it.health == 0);
        if is_immune || !self.random.chance(effect.chance) {
            return;
        }
        let monster = self.room_state.enemy(to).map(|enemy| &self.rules.monsters[&enemy.kind]);
        let affinity = self.rules.affinity(source.element, monster.map(|monster| &monster.element));
        let Some(fighter) = self.fighter(to) else { return };
        let force = source.strength * share(affinity) * fighter.damage_taken_factor();
        // Whatever hurts at all takes at least a point.
        let points = |damage: f64| (damage.round() as u32).max((damage > 0.0).into());
        let is_partys = source.training.is_some();
        match effect.outcome {
            Outcome::Damage { power } => {
                if is_partys || self.party.has(to) {
                    self.events.push(Event::Party(PartyEvent::Struck(to)));
                } else if to != ActorId::Player {
                    let is_critical = source.critical.is_some();
                    self.events.push(Event::Hit { enemy: to, affinity, is_critical });
                }
                let damage = points(force * share(power) * share(source.critical.unwrap_or(WHOLE)));
                let damage = if is_partys { self.tempered(to, damage, 0) } else { damage };
                self.hurt(to, damage, source.from);
                if let Some(index) = self.room_state.index_of(to).filter(|_| is_partys) {
                    self.shake(index, damage, affinity);
                }
            }
            Outcome::Heal { power } => {
                let power = scaled(power, source.training.map_or(WHOLE, |it| it.healing));
                let before = fighter.health;
                let healed = before.saturating_add(scaled(fighter.stats.hp, power));
                fighter.health = healed.min(fighter.stats.hp);
                let amount = fighter.health.saturating_sub(before);
                if is_partys && amount > 0 {
                    self.events.push(Event::Party(PartyEvent::Healed { who: to, amount }));
                }
            }
            Outcome::Status { status: StatusKind::Stun, .. }
                if monster.is_some_and(|monster| monster.phases.is_some()) => {}
            Outcome::Status { status, power, duration } => {
                let hurts = matches!(status, StatusKind::Burn | StatusKind::Poison);
                let amount = if hurts { points(force * share(power)) } else { power };
                fighter.add_condition(ConditionKind::Status(status), amount, duration);
                if let Some(added) = fighter.conditions.last_mut() {
                    added.is_partys = is_partys;
                }
            }
            Outcome::Buff { stat, ratio, duration } => {
                let kind = ConditionKind::Buff { stat, is_raised: ratio > 0 };
                fighter.add_condition(kind, ratio.unsigned_abs(), duration);
            }
            Outcome::Bind => self.snare(to),
        }
    }

    fn hurt(&mut self, who: ActorId, amount: u32, from: Option<DVec2>) {
        match self.room_state.index_of(who) {
            _ if amount == 0 => {}
            Some(index) => self.hurt_enemy(index, amount),
            None => {
                self.vitals.health = self.vitals.health.saturating_sub(amount);
                self.events.push(Event::Hurt { amount, from });
            }
        }
    }

    pub(super) fn run_conditions(&mut self) {
        let is_due = self.tick.is_multiple_of(self.rules.battle.status_interval.into());
        let affected =
            self.room_state.enemies.iter().filter(|it| !it.fighter.conditions.is_empty());
        for who in Vec::from_iter(affected.map(|enemy| enemy.id).chain([ActorId::Player])) {
            let Some(fighter) = self.fighter(who) else { continue };
            let (partys, other) = (fighter.harm(true), fighter.harm(false));
            fighter.tick_conditions();
            if is_due {
                self.hurt(who, other.saturating_add(self.tempered(who, partys, other)), None);
            }
        }
    }
}
