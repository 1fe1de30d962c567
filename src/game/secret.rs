//! A secret wall that has been pushed: it slides back along a short track, and stays there.

use glam::DVec2;

use super::TICKS_PER_SECOND;
use crate::level::{Cell, Direction};

const TICKS_A_CELL: u32 = TICKS_PER_SECOND * 3 / 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slide {
    /// An index into the room's secrets.
    pub(crate) secret: usize,
    start: Cell,
    direction: Direction,
    /// In cells.
    length: u32,
    ticks: u32,
}

impl Slide {
    pub(super) fn new(secret: usize, start: Cell, direction: Direction, length: u32) -> Self {
        Self { secret, start, direction, length, ticks: 0 }
    }

    pub(super) fn tick(&mut self) {
        // One past the end, so that drawing between ticks also comes to rest.
        self.ticks = (self.ticks + 1).min(self.length * TICKS_A_CELL + 1);
    }

    /// Every cell that the wall passes through, from the one where it stood.
    pub(crate) fn track(self) -> impl Iterator<Item = Cell> {
        (0..=self.length as i32).map(move |step| self.start + self.direction.step() * step)
    }

    /// The track ahead of the wall counts too, so that nobody can get in its way.
    pub(super) fn blocks(self, cell: Cell) -> bool {
        self.track().skip((self.ticks / TICKS_A_CELL) as usize).any(|ahead| ahead == cell)
    }

    /// The wall's top left corner, at `progress` of the way through the latest tick.
    pub(crate) fn corner(self, progress: f64) -> DVec2 {
        let cells = (f64::from(self.ticks) - 1.0 + progress) / f64::from(TICKS_A_CELL);
        self.start.as_dvec2()
            + self.direction.step().as_dvec2() * cells.clamp(0.0, self.length.into())
    }
}
