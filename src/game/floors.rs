//! Floors that slow whoever walks on them, and floors that hurt.

use glam::DVec2;

use super::{Event, Surroundings, TICKS_PER_SECOND, TickContext};
use crate::level::{Cell, PlaneDefinition};

impl<'a> Surroundings<'a> {
    /// The floor that feet at this height are on, if it is the cell's own.
    pub(super) fn underfoot(self, position: DVec2, feet: f64) -> Option<&'a PlaneDefinition> {
        let cell = position.floor().as_ivec2();
        self.room.terrain.floor_at(cell).filter(|_| feet <= self.floor(cell, 1.0))
    }

    pub(super) fn hurts(self, cell: Cell) -> bool {
        self.room.terrain.floor_at(cell).is_some_and(|floor| floor.hurts > 0)
    }
}

impl TickContext<'_> {
    pub(super) fn is_wading(&self, position: DVec2, feet: f64) -> bool {
        let around = self.surroundings();
        let is_flooded = || around.is_under_sea(position.floor().as_ivec2());
        around.underfoot(position, feet).is_some_and(|floor| floor.is_liquid || is_flooded())
    }

    /// This tick's part of what a floor takes each second. It is the difference of a running total,
    /// so that a second's worth adds up exactly.
    fn floor_damage(&self, position: DVec2, feet: f64) -> u32 {
        let floor = self.surroundings().underfoot(position, feet);
        let (hurts, second) = (floor.map_or(0, |it| u32::from(it.hurts)), TICKS_PER_SECOND);
        let before = (self.tick % u64::from(second)) as u32 * hurts;
        (before + hurts) / second - before / second
    }

    fn scald_player(&mut self, amount: u32) {
        self.vitals.health = self.vitals.health.saturating_sub(amount);
        self.events.extend((amount > 0).then_some(Event::Scalded(amount)));
    }

    /// Pushing off from a floor that hurts costs a part of a second on it, or hopping would be free.
    pub(super) fn pay_for_jump(&mut self) {
        const JUMPS_FOR_A_SECOND: u32 = 3;
        let floor = self.surroundings().underfoot(self.player.position, self.player.footing.height);
        self.scald_player(floor.map_or(0, |it| u32::from(it.hurts).div_ceil(JUMPS_FOR_A_SECOND)));
    }

    pub(super) fn run_floors(&mut self) {
        if self.room.is_flat() {
            return;
        }
        let amount =
            self.floor_damage(self.player.position, self.player.feet(&self.rules.movement));
        self.scald_player(amount);
        for index in 0..self.room_state.enemies.len() {
            let enemy = &self.room_state.enemies[index];
            let amount = self.floor_damage(enemy.position, enemy.footing.height);
            let is_exposed = enemy.is_living_foe() && !enemy.is_snared();
            let is_spared =
                || self.monster(index).flies() || self.monster(index).guardian().is_some();
            if amount > 0 && is_exposed && !is_spared() {
                self.hurt_enemy(index, amount);
            }
        }
    }
}
