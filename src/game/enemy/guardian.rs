//! What a guardian of the Wilds does that a boss does not: it rouses itself for each phase, brings
//! a rule with it, can be dazed, and is long in dying.

use serde::{Deserialize, Serialize};

use super::foresight::Track;
use super::{Activity, Enemy};
use crate::game::wilds::News;
use crate::game::{Event, RoomState, Side, TickContext};
use crate::rules::wilds::{GuardianConst, Twist};
use crate::rules::{Id, Rules, Skill, WHOLE, scaled};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Duel {
    pub(super) track: Track,
    /// The damage that companions of a strong element have done since it was last dazed.
    shaken: u32,
}

impl Enemy {
    /// How near a guardian is to being dazed, from 0 to 1.
    pub(crate) fn daze(&self, constants: &GuardianConst) -> f64 {
        let limit = scaled(self.fighter.stats.hp, constants.daze_share).max(1);
        self.duel.map_or(0.0, |duel| f64::from(duel.shaken) / f64::from(limit))
    }

    fn is_helper(&self) -> bool {
        self.wildness.is_summoned && self.is_living_foe()
    }
}

impl RoomState {
    /// The rule of the phase that the room's guardian is in.
    pub(crate) fn twist(&self, rules: &Rules) -> Twist {
        let boss = rules.wilds.as_ref().and_then(|_| self.boss(rules));
        let twist = |boss: &Enemy| rules.monsters[&boss.kind].guardian()?.twists.get(boss.phase);
        boss.and_then(twist).copied().unwrap_or(Twist::Plain)
    }

    /// The helpers that shield the room's guardian.
    pub(crate) fn warders(&self, rules: &Rules) -> impl Iterator<Item = &Enemy> {
        let is_warded = self.twist(rules) == Twist::Ward;
        self.enemies.iter().filter(move |enemy| is_warded && enemy.is_helper())
    }
}

impl<'a> TickContext<'a> {
    /// Returns `None` unless this monster is a guardian.
    pub(super) fn guardian_constants(&self, index: usize) -> Option<&'a GuardianConst> {
        let wilds = self.rules.wilds.as_ref()?;
        self.monster(index).guardian().map(|_| &wilds.guardian)
    }

    /// Begins its entrance, or a later phase.
    pub(super) fn rouse(&mut self, index: usize) {
        let enemy = &mut self.room_state.enemies[index];
        enemy.duel.get_or_insert_default();
        enemy.fighter.conditions.clear();
        enemy.begin(Activity::Rousing);
        self.events.push(Event::Wilds(News::Roused(enemy.id)));
    }

    /// Ends a guardian's rousing, daze or dying when it is time.
    pub(super) fn act_as_guardian(&mut self, index: usize) {
        let constants = self.guardian_constants(index);
        let enemy = &mut self.room_state.enemies[index];
        let Some(constants) = constants else { return enemy.begin(Activity::Hunting) };
        match enemy.activity {
            Activity::Rousing if enemy.ticks >= constants.rousing_time(enemy.phase) => {
                enemy.begin(Activity::Hunting)
            }
            Activity::Dazed if enemy.ticks >= constants.daze_time => enemy.begin(Activity::Hunting),
            Activity::Dying if enemy.ticks >= constants.death_time => {
                enemy.fighter.health = 0;
                self.kill(index);
                let gift = self.monster(index).guardian().map(|it| &it.gift_group_id);
                gift.zip(self.ledger()).into_iter().for_each(|(gift, mut it)| it.bestow(gift));
            }
            Activity::Dying => self.silence_foes(),
            _ => {}
        }
    }

    /// A guardian's helpers and attacks end with it, so that nobody dies of a fight that is won.
    fn silence_foes(&mut self) {
        self.room_state.shots.retain(|shot| shot.attack.side == Side::Friendly);
        self.room_state.marks.retain(|mark| mark.attack.side == Side::Friendly);
        let helpers =
            self.room_state.enemies.iter_mut().filter(|it| it.is_helper() && !it.is_snared());
        for helper in helpers {
            (helper.fighter.health, helper.fighter.conditions) = (0, Vec::new());
            helper.begin(Activity::Dead);
        }
    }

    /// A blow never carries over into the next phase, and the last point goes only with its death.
    pub(super) fn hurt_guardian(&mut self, index: usize, amount: u32, constants: &GuardianConst) {
        let is_warded = self.room_state.warders(self.rules).next().is_some();
        let (enemy, phases) = (&self.room_state.enemies[index], &self.monster(index).phases);
        let Some(phases) = phases.as_ref().filter(|_| !enemy.is_untouchable()) else { return };
        let is_dazed = enemy.activity == Activity::Dazed;
        let factors = [(is_dazed, constants.daze_factor), (is_warded, constants.ward_factor)];
        let amount = factors.into_iter().filter(|it| it.0).map(|it| it.1).fold(amount, scaled);
        let (full, count) = (u64::from(enemy.fighter.stats.hp), phases.actions.len() as u64);
        let floor = (full * count.saturating_sub(enemy.phase as u64 + 1) / count) as u32;
        self.wake(index);
        let enemy = &mut self.room_state.enemies[index];
        let left = enemy.fighter.health.saturating_sub(amount).max(floor);
        enemy.fighter.health = left.max(1);
        if left > 0 {
            return self.advance_phase(index, phases);
        }
        enemy.fighter.conditions.clear();
        enemy.begin(Activity::Dying);
        self.events.push(Event::Wilds(News::Falling(enemy.id)));
    }

    /// Counts a companion's blow towards a daze, if its element is strong against a guardian.
    pub(in crate::game) fn shake(&mut self, index: usize, damage: u32, affinity: u32) {
        let Some(constants) = self.guardian_constants(index).filter(|_| affinity > WHOLE) else {
            return;
        };
        let enemy = &mut self.room_state.enemies[index];
        if enemy.is_untouchable() || enemy.activity == Activity::Dazed {
            return;
        }
        enemy.duel.iter_mut().for_each(|duel| duel.shaken = duel.shaken.saturating_add(damage));
        if enemy.daze(constants) >= 1.0 {
            enemy.duel.iter_mut().for_each(|duel| duel.shaken = 0);
            enemy.begin(Activity::Dazed);
            self.events.push(Event::Wilds(News::Dazed(enemy.id)));
        }
    }

    /// The eruption with which a guardian gets at a quarry that hides from it.
    pub(super) fn blind_action(&self, index: usize) -> Option<Id<Skill>> {
        let phases = self.monster(index).phases.as_ref()?;
        let mut actions = phases.actions.get(self.room_state.enemies[index].phase)?.iter();
        actions.find(|id| self.rules.skills[id].eruption().is_some()).cloned()
    }
}
