//! A secret wall that has been pushed: it slides back along a short track, and stays there.

use glam::{DVec2, IVec2};
use serde::{Deserialize, Serialize};

use super::{Event, TickContext, collision};
use crate::level::Cell;
use crate::rules::ItemKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SlidingWall {
    /// An index into the room's secrets.
    pub(crate) secret: usize,
    start: Cell,
    step: IVec2,
    /// The length of the track, in cells.
    length: u32,
    ticks: u32,
    ticks_a_cell: u32,
}

impl SlidingWall {
    /// Every cell that the wall passes through, from the one where it stood.
    pub(crate) fn track(self) -> impl Iterator<Item = Cell> {
        (0..=self.length as i32).map(move |cells| self.start + self.step * cells)
    }

    pub(super) fn cells_cleared(self) -> u32 {
        (self.ticks / self.ticks_a_cell).min(self.length)
    }

    /// Whether a cell is blocked. The track ahead of the wall is too, so nobody gets in its way.
    pub(crate) fn blocks(self, cell: Cell) -> bool {
        self.track().skip(self.cells_cleared() as usize).any(|ahead| ahead == cell)
    }

    /// The wall's top left corner, at `progress` of the way through the latest tick.
    pub(crate) fn corner(self, progress: f64) -> DVec2 {
        let cells = (f64::from(self.ticks) - 1.0 + progress) / f64::from(self.ticks_a_cell);
        self.start.as_dvec2() + self.step.as_dvec2() * cells.clamp(0.0, self.length.into())
    }
}

impl TickContext<'_> {
    pub(super) fn move_secret_walls(&mut self) {
        for slide in &mut self.room_state.slides {
            // Count one tick past the end, so that drawing between ticks also comes to rest.
            slide.ticks = (slide.ticks + 1).min(slide.length * slide.ticks_a_cell + 1);
        }
    }

    pub(super) fn push_secret_wall(&mut self, secret: usize, step: IVec2) {
        let start = self.room.secrets[secret].cell;
        let has_key = |cell: Cell| {
            let mut here = self
                .room_state
                .pickups
                .iter()
                .filter(|each| each.position.floor().as_ivec2() == cell);
            here.any(|pickup| self.rules.items[&pickup.item].kind == ItemKind::Key)
        };
        let is_free =
            |cell: &Cell| self.room_state.sliding_wall_over(*cell).is_none() && !has_key(*cell);
        let length = self.room.secret_wall_track(start, step).take_while(is_free).count() as u32;
        if length == 0
            || step.abs().element_sum() != 1
            || self.room_state.sliding_wall_over(start).is_some()
        {
            return;
        }
        let ticks_a_cell = self.rules.movement.secret_time;
        let slide = SlidingWall { secret, start, step, length, ticks: 0, ticks_a_cell };
        // Stopping for a monster could shut the secret for good, so the wall crushes it.
        let is_in_the_way =
            |position| slide.track().any(|cell| collision::overlaps(position, 1e-6, cell));
        let crushed = self.room_state.living().filter(|(_, enemy)| is_in_the_way(enemy.position));
        for index in crushed.map(|(index, _)| index).collect::<Vec<_>>() {
            self.hurt_enemy(index, u32::MAX);
        }
        self.room_state.slides.push(slide);
        self.inventory.add_score(self.rules.battle.secret_score);
        self.events.push(Event::FoundSecret(start));
    }
}
