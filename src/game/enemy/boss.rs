//! A boss's three phases, and the actions that it takes in turn.

use super::Enemy;
use crate::game::gait::Gait;
use crate::game::{Event, TickContext};
use crate::rules::{Id, Phases, Skill};

impl TickContext<'_> {
    /// The boss's next skill in turn, or `None` if that is of no use now, as when its quarry is out
    /// of reach. A skill that stays useless for too long is skipped.
    pub(super) fn next_action(&mut self, index: usize, phases: &Phases) -> Option<Id<Skill>> {
        let enemy = &self.room_state.enemies[index];
        let skill = &phases.actions[enemy.phase][enemy.action];
        let is_of_use = self.is_of_use(index, skill);
        let enemy = &mut self.room_state.enemies[index];
        if is_of_use || enemy.ticks > self.rules.battle.boss_patience {
            (enemy.action, enemy.ticks) = ((enemy.action + 1) % phases.actions[0].len(), 0);
        }
        is_of_use.then(|| skill.clone())
    }

    pub(super) fn advance_phase(&mut self, index: usize, phases: &Phases) {
        let enemy = &mut self.room_state.enemies[index];
        let (full, count) = (u64::from(enemy.fighter.stats.hp), phases.actions.len() as u64);
        let phase = ((full - u64::from(enemy.fighter.health)) * count / full) as usize;
        if phase <= enemy.phase {
            return;
        }
        (enemy.phase, enemy.action) = (phase, 0);
        let boss = enemy.id;
        match self.guardian_constants(index) {
            Some(_) => self.rouse(index),
            None => self.events.push(Event::NewPhase(boss)),
        }
        self.apply_effects(&phases.effects, boss);

        let waves = self.stage.into_iter();
        for (kind, &level) in
            waves.flat_map(|stage| stage.wave_monster_ids.iter().zip(&stage.wave_levels))
        {
            let spot = self.random_spot(
                Gait::SMALLEST,
                self.player.pose().cell(),
                self.rules.battle.wave_steps,
            );
            let Some(position) = spot else { return };
            let facing = (self.player.position - position).normalize();
            let mut helper = Enemy::new(self.rules, kind, level, position, facing);
            helper.wildness.is_summoned = true;
            let index =
                self.add_enemy(helper.stand_in(self.room, &self.rules.monsters[kind], None));
            self.start_hunting(index);
            self.events.push(Event::Woke(self.room_state.enemies[index].id));
        }
    }
}
