//! A sliding door: it opens when asked, waits, and closes once nobody is in the way.

use super::TICKS_PER_SECOND;

const TRAVEL_TICKS: i32 = TICKS_PER_SECOND as i32 / 2;
const WAIT_TICKS: u32 = 4 * TICKS_PER_SECOND;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct DoorState {
    /// From 0, shut, to `TRAVEL_TICKS`.
    travelled: i32,
    /// The same a tick ago, for drawing between ticks.
    earlier: i32,
    /// Ticks until it starts to close.
    held_open: u32,
}

impl DoorState {
    pub(super) fn open(&mut self) {
        self.held_open = WAIT_TICKS;
    }

    /// Only a door that is fully open can be entered, so one that has begun to close is empty.
    pub(super) fn is_passable(self) -> bool {
        self.travelled == TRAVEL_TICKS
    }

    pub(super) fn tick(&mut self, is_occupied: bool) {
        self.earlier = self.travelled;
        if !self.is_passable() && self.held_open > 0 {
            self.travelled += 1;
        } else if self.held_open > 0 {
            self.held_open -= 1;
        } else if !(self.is_passable() && is_occupied) {
            self.travelled = 0.max(self.travelled - 1);
        }
    }

    /// From 0 to 1, at `progress` of the way through the latest tick.
    pub(crate) fn openness(self, progress: f64) -> f64 {
        (f64::from(self.earlier) + f64::from(self.travelled - self.earlier) * progress)
            / f64::from(TRAVEL_TICKS)
    }
}
