//! Which of its skills a member uses, and when.

use glam::DVec2;

use super::Mate;
use crate::game::actor::Body;
use crate::game::fighter::Fighter;
use crate::game::{ActorId, ConditionKind, Side, TICKS_PER_SECOND, TickContext};
use crate::rules::{Effect, Form, Id, MonsterSkill, Outcome, Recipient, Skill, WHOLE};

fn is_aura(skill: &Skill) -> bool {
    matches!(skill.delivery.form, Form::Aura)
}

fn is_healing(effect: &Effect) -> bool {
    matches!(effect.outcome, Outcome::Heal { .. })
}

impl<'a> TickContext<'a> {
    fn known(&self, mate: Mate) -> impl Iterator<Item = (&'a MonsterSkill, &'a Skill)> + use<'a> {
        let rules = self.rules;
        self.monster(mate.index).skills.iter().map(move |row| (row, &rules.skills[&row.skill_id]))
    }

    pub(super) fn attacks(
        &self,
        mate: Mate,
    ) -> impl Iterator<Item = (&'a MonsterSkill, &'a Skill)> + use<'a> {
        self.known(mate).filter(|(_, skill)| !is_aura(skill))
    }

    fn is_ready(&self, mate: Mate, skill: &Skill) -> bool {
        self.creature(mate).cooldown == 0
            && !self.party.members[mate.rank].cooldowns.contains_key(&skill.skill_id)
    }

    /// Help comes first. Of its attacks it takes the one that it can use least often.
    pub(super) fn choose_skill(&mut self, mate: Mate) -> Option<Id<Skill>> {
        let mut ready = Vec::from_iter(self.known(mate).filter(|it| self.is_ready(mate, it.1)));
        ready.sort_by_key(|(_, skill)| (!is_aura(skill), u32::MAX - skill.cooldown));
        let (_, skill) = ready.into_iter().find(|&(row, skill)| match is_aura(skill) {
            true => self.would_help(mate, skill),
            false => self.would_hit(mate, row, skill),
        })?;
        // It would stand where it is for the whole wind-up, so it gets out of the way first.
        let is_brawling = self.has_target(mate) && self.monster(mate.index).range == 0.0;
        let has_nowhere_else = || match is_brawling {
            true => self.stance(mate).is_none(),
            false => self.party.members[mate.rank].spot.is_none(),
        };
        let is_clear = !self.is_in_way(mate, self.creature(mate).position, 0.0);
        (is_clear || has_nowhere_else()).then(|| skill.skill_id.clone())
    }

    fn would_hit(&mut self, mate: Mate, row: &MonsterSkill, skill: &Skill) -> bool {
        let index = mate.index;
        let is_charge = matches!(skill.delivery.form, Form::Charge { .. });
        self.has_target(mate)
            && self.distance_to_quarry(index) >= row.least_range
            && self.is_of_use(index, &row.skill_id)
            && self.has_line_of_sight(index)
            && (!is_charge || self.is_straight_walk(index, self.quarry(index).position()))
    }

    /// Whether a member's longest attack is ready, and it has to go nearer to use it.
    pub(super) fn lacks_shot(&mut self, mate: Mate) -> bool {
        let longest =
            self.attacks(mate).max_by(|a, b| a.1.delivery.reach.total_cmp(&b.1.delivery.reach));
        longest.is_some_and(|(row, skill)| {
            self.is_ready(mate, skill)
                && self.distance_to_quarry(mate.index) >= row.least_range
                && !self.would_hit(mate, row, skill)
        })
    }

    /// Whether a member could heal the player, who needs it, if it were by them.
    pub(super) fn is_needed_by_player(&self, mate: Mate) -> bool {
        let heals_others = |it: &Effect| is_healing(it) && it.recipient == Recipient::Target;
        self.needs_healing(mate, self.vitals)
            && self.known(mate).any(|(_, skill)| {
                is_aura(skill)
                    && skill.effects.iter().any(heals_others)
                    && self.is_ready(mate, skill)
            })
    }

    /// In a fight, a scratch is not worth the time.
    fn needs_healing(&self, mate: Mate, fighter: &Fighter) -> bool {
        let share = if self.has_target(mate) { mate.constants.heal_below } else { WHOLE };
        fighter.is_below(share)
    }

    /// Whether an aura would heal someone who needs it, or in a fight give a buff that is lacking.
    fn would_help(&self, mate: Mate, skill: &Skill) -> bool {
        let creature = self.creature(mate);
        let (centre, reach) = (self.body_of(creature).at(0.5), skill.delivery.reach);
        let is_attacked = || self.room_state.living().any(|(_, foe)| foe.target == creature.id);
        let helps = |effect: &Effect, body: &Body| {
            let fighter = self.room_state.enemy(body.who).map_or(&*self.vitals, |it| &it.fighter);
            let is_own = effect.recipient == Recipient::User;
            match effect.outcome {
                _ if is_own && body.who != creature.id => false,
                Outcome::Heal { .. } => self.needs_healing(mate, fighter),
                Outcome::Buff { stat, ratio, .. } => {
                    let kind = ConditionKind::Buff { stat, is_raised: ratio > 0 };
                    self.has_target(mate)
                        && (!is_own || is_attacked())
                        && fighter.conditions.iter().all(|condition| condition.kind != kind)
                }
                _ => false,
            }
        };
        let mut helped = self.bodies_on(Side::Friendly);
        helped.retain(|body| skill.effects.iter().any(|effect| helps(effect, body)));
        !self.within(helped, centre, reach).is_empty()
    }

    /// The ticks for which a member rests after any skill, or `None` for a foe. The skill's own
    /// cooldown begins too.
    pub(in crate::game) fn begin_cooldown(&mut self, who: ActorId, skill: &Skill) -> Option<u32> {
        let mate = self.mate(who)?;
        self.party.members[mate.rank].cooldowns.insert(skill.skill_id.clone(), skill.cooldown);
        Some(mate.constants.pause)
    }

    /// Where a member that is winding up points: ahead of its target, by as far as that will go
    /// while a shot flies. Returns `None` for a foe.
    pub(in crate::game) fn companions_aim(&self, index: usize, skill: &Skill) -> Option<DVec2> {
        let creature = self.creature(self.mate(self.room_state.enemies[index].id)?);
        let Some(target) = self.room_state.enemy(creature.target) else {
            return Some(self.player.position - creature.position);
        };
        let way = target.position - creature.position;
        let flight = skill.projectile().map_or(0.0, |it| way.length() / it.speed);
        Some(way + (target.position - target.earlier) * f64::from(TICKS_PER_SECOND) * flight)
    }
}
