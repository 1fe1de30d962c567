//! A secret wall that has been pushed: it slides back along a short track, and stays there.

use glam::{DVec2, IVec2};
use serde::{Deserialize, Serialize};

use super::{Event, Surroundings, TickContext};
use crate::level::{Build, Cell, overlaps};
use crate::rules::{ItemKind, Rules};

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

impl Surroundings<'_> {
    /// How many cells a secret wall would slide if it were pushed by `step`.
    pub(super) fn slide_length(self, start: Cell, step: IVec2, rules: &Rules) -> u32 {
        let has_key = |cell: Cell| {
            let pickups = self.room_state.pickups.iter();
            let mut here = pickups.filter(|each| each.position.floor().as_ivec2() == cell);
            here.any(|pickup| rules.items[&pickup.item].kind == ItemKind::Key)
        };
        let is_on_a_track = |cell: Cell| self.room_state.sliding_wall_over(cell).is_some();
        if step.abs().element_sum() != 1 || is_on_a_track(start) {
            return 0;
        }
        let track = self.room.secret_wall_track(start, step);
        track.take_while(|&cell| !is_on_a_track(cell) && !has_key(cell)).count() as u32
    }
}

impl TickContext<'_> {
    pub(super) fn move_secret_walls(&mut self) {
        for slide in &mut self.room_state.slides {
            let end = slide.length * slide.ticks_a_cell;
            // Count one tick past the end, so that drawing between ticks also comes to rest.
            slide.ticks = (slide.ticks + 1).min(end + 1);
            if slide.ticks != end || self.setup.buries_items {
                continue;
            }
            // What the wall has come to rest on is left behind it instead.
            let resting_place = slide.start + slide.step * slide.length as i32;
            let pickups = self.room_state.pickups.iter_mut();
            for pickup in pickups.filter(|it| it.position.floor().as_ivec2() == resting_place) {
                pickup.position = (resting_place - slide.step).as_dvec2() + 0.5;
            }
        }
    }

    /// Pushes a secret wall, and returns whether it moves.
    pub(super) fn push_secret_wall(&mut self, secret: usize, step: IVec2) -> bool {
        let start = self.room.secrets[secret].cell;
        let length = self.surroundings().slide_length(start, step, self.rules);
        if length == 0 {
            return false;
        }
        let ticks_a_cell = self.rules.movement.secret_time;
        let slide = SlidingWall { secret, start, step, length, ticks: 0, ticks_a_cell };
        // Stopping for a monster could shut the secret for good, so the wall crushes it. In a flat
        // room, a narrow one that is only partly in the way can always step aside.
        let is_in_the_way = |&index: &usize| {
            let body = self.enemy_walker(index);
            let can_dodge = self.room.is_flat() && body.radius <= Build::NARROW;
            let radius = if can_dodge { 1e-6 } else { body.radius };
            slide.track().any(|cell| overlaps(body.position, radius, cell))
        };
        let crushed = self.room_state.living().map(|(index, _)| index).filter(is_in_the_way);
        for index in crushed.collect::<Vec<_>>() {
            self.hurt_enemy(index, u32::MAX);
        }
        self.room_state.slides.push(slide);
        self.inventory.add_score(self.rules.battle.secret_score);
        self.events.push(Event::FoundSecret(start));
        true
    }
}
