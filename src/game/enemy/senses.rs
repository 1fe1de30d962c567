//! How a monster comes to know of the player: by sight, by noise, or from its neighbours.

use super::{Activity, Enemy};
use crate::game::gait::Gait;
use crate::game::{Event, Side, TickContext, sight};

/// An idle monster looks for the player once in this many ticks.
const TICKS_BETWEEN_LOOKS: u64 = 6;

impl TickContext<'_> {
    pub(in crate::game) fn has_line_of_sight(&self, index: usize) -> bool {
        self.sees(self.lookout(index), self.quarry(index))
    }

    /// How far the player's feet are above a monster's.
    fn rise_to_player(&self, index: usize) -> f64 {
        self.player.footing.height - self.room_state.enemies[index].footing.height
    }

    pub(super) fn look_for_player(&mut self, index: usize) {
        if !(self.tick + index as u64).is_multiple_of(TICKS_BETWEEN_LOOKS) {
            return;
        }
        let (enemy, battle) = (&self.room_state.enemies[index], &self.rules.battle);
        let to_player = self.player.position - enemy.position;
        let distance = to_player.extend(self.rise_to_player(index)).length() - enemy.bulk();
        let is_in_view = match self.guardian_constants(index) {
            Some(constants) => distance <= constants.wake_range,
            None => {
                distance <= battle.sight_range
                    && sight::is_in_arc(enemy.facing, to_player, battle.sight_angle)
            }
        };
        if (is_in_view || distance < battle.touch_range) && self.has_line_of_sight(index) {
            self.wake(index);
        }
    }

    /// Wakes the monsters within `loudness` steps of the player, counting a tile up or down as a
    /// step. Noise goes round corners, over ledges, and through doors that are not locked.
    pub(in crate::game) fn make_noise(&mut self, loudness: f64) {
        let source = self.player.pose().cell();
        for index in 0..self.room_state.enemies.len() {
            let enemy = &self.room_state.enemies[index];
            let cell = enemy.position.floor().as_ivec2();
            let left = loudness - self.rise_to_player(index).abs();
            if !enemy.is_awake()
                && self
                    .flow_field(Gait::NOISE, source)
                    .steps(cell)
                    .is_some_and(|it| f64::from(it) <= left)
            {
                self.wake(index);
            }
        }
    }

    /// Wakes a monster and the neighbours on its side that can see it. They pass the alarm no
    /// further.
    pub(in crate::game) fn wake(&mut self, index: usize) {
        let (enemies, range) = (&self.room_state.enemies, self.rules.battle.alarm_range);
        let woken @ &Enemy { id, .. } = &enemies[index];
        if woken.is_awake() || woken.side == Side::Friendly {
            return;
        }
        // One that has just been killed still raises the alarm.
        let mut hearers = self.crowd.near(enemies, woken.position, range.max(0.0));
        if let Err(place) = hearers.binary_search(&index) {
            hearers.insert(place, index);
        }
        let (around, place) =
            (self.surroundings(), |it: &Enemy| it.position.extend(it.footing.height));
        hearers.retain(|&other| {
            let enemy = &enemies[other];
            let is_near = || {
                place(enemy).distance(place(woken)) <= range
                    && sight::is_visible(
                        around,
                        self.lookout(index).eye(),
                        self.lookout(other).eye(),
                    )
            };
            !enemy.is_awake() && enemy.side == woken.side && (other == index || is_near())
        });
        hearers.into_iter().for_each(|other| self.start_hunting(other));
        self.events.push(Event::Woke(id));
    }

    pub(super) fn start_hunting(&mut self, index: usize) {
        // The reaction takes up to twice as long, so that a pack does not attack all at once.
        let reaction = self.rules.battle.reaction_time;
        let enemy = &mut self.room_state.enemies[index];
        enemy.cooldown = reaction + self.random.below(reaction.into()) as u32;
        enemy.veer = self.random.signed().signum();
        enemy.begin(Activity::Hunting);
        if self.guardian_constants(index).is_some() {
            self.rouse(index);
        }
    }
}
