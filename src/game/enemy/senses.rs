//! How a monster comes to know of the player: by sight, by noise, or from its neighbours.

use super::Activity;
use crate::game::{Event, TickContext, sight};

/// An idle monster looks for the player once in this many ticks.
const TICKS_BETWEEN_LOOKS: u64 = 6;

impl TickContext<'_> {
    pub(super) fn has_line_of_sight(&self, index: usize) -> bool {
        sight::is_clear(
            self.surroundings(),
            self.room_state.enemies[index].position,
            self.player.position,
        )
    }

    pub(super) fn look_for_player(&mut self, index: usize) {
        if !(self.tick + index as u64).is_multiple_of(TICKS_BETWEEN_LOOKS) {
            return;
        }
        let (enemy, battle) = (&self.room_state.enemies[index], &self.rules.battle);
        let to_player = self.player.position - enemy.position;
        let is_in_view = to_player.length() <= battle.sight_range
            && sight::is_in_arc(enemy.facing, to_player, battle.sight_angle);
        if (is_in_view || to_player.length() < battle.touch_range) && self.has_line_of_sight(index)
        {
            self.wake(index);
        }
    }

    /// Wakes the monsters within `loudness` steps of the player. Noise goes round corners and
    /// through doors that are not locked.
    pub(in crate::game) fn make_noise(&mut self, loudness: f64) {
        for index in 0..self.room_state.enemies.len() {
            let enemy = &self.room_state.enemies[index];
            let cell = enemy.position.floor().as_ivec2();
            if !enemy.is_awake()
                && self.flow_field().steps(cell).is_some_and(|steps| f64::from(steps) <= loudness)
            {
                self.wake(index);
            }
        }
    }

    /// Wakes a monster and the neighbours that can see it. They pass the alarm no further.
    pub(super) fn wake(&mut self, index: usize) {
        let (woken, range) = (&self.room_state.enemies[index], self.rules.battle.alarm_range);
        if woken.is_awake() {
            return;
        }
        let hearers = self.room_state.enemies.iter().enumerate().filter(|&(other, enemy)| {
            let is_near = || {
                enemy.position.distance(woken.position) <= range
                    && sight::is_clear(self.surroundings(), woken.position, enemy.position)
            };
            !enemy.is_awake() && (other == index || is_near())
        });
        for other in hearers.map(|(other, _)| other).collect::<Vec<_>>() {
            self.start_hunting(other);
        }
        self.events.push(Event::Woke(index));
    }

    pub(super) fn start_hunting(&mut self, index: usize) {
        // The reaction takes up to twice as long, so that a pack does not attack all at once.
        let reaction = self.rules.battle.reaction_time;
        let enemy = &mut self.room_state.enemies[index];
        enemy.cooldown = reaction + self.random.below(reaction.into()) as u32;
        enemy.side = self.random.signed().signum();
        enemy.begin(Activity::Hunting);
    }
}
