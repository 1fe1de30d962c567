//! The tide: one level of the sea in a room, which lifts each tidal floor that it reaches.

use super::{Surroundings, TickContext};
use crate::level::{Cell, Lift};
use crate::rules::wilds::Twist;

/// Paths take a tidal floor's height in steps of this many tiles, so that they need seldom be found
/// again.
const PATH_STEP: f64 = 0.125;

/// How far in the tide is, from 0 to 1. It is out, rises, is in and ebbs for a quarter each.
fn cycle(tick: u64, period: u32) -> f64 {
    let quarters = 4.0 * (tick % u64::from(period)) as f64 / f64::from(period);
    (quarters - 1.0).min(4.0 - quarters).clamp(0.0, 1.0)
}

impl Surroundings<'_> {
    /// The sea's height. It goes from the room's lowest tidal floor to its highest tide.
    pub(super) fn sea_level(self) -> Option<f64> {
        let ranges = self.room.lifts.iter().filter(|lift| lift.is_tidal()).map(Lift::range);
        let [low, high] = ranges.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])?;
        Some(low + (high - low) * self.room_state.tide?)
    }

    /// Whether the sea stands over the ground of a lift.
    pub(crate) fn is_flooded(self, index: usize) -> bool {
        let lift = &self.room.lifts[index];
        lift.is_tidal() && self.room_state.lifts[index].floor(1.0) > lift.range()[0]
    }

    pub(super) fn is_under_sea(self, cell: Cell) -> bool {
        self.room.lift_at(cell).is_some_and(|index| self.is_flooded(index))
    }

    /// The height of a tidal floor as paths take it, in whole steps and in tiles.
    pub(super) fn rough_floor(self, index: usize) -> (i32, f64) {
        let steps = (self.room_state.lifts[index].floor(1.0) / PATH_STEP).floor();
        (steps as i32, steps * PATH_STEP)
    }
}

impl TickContext<'_> {
    fn tide_due(&self) -> Option<f64> {
        self.room.lifts.iter().any(Lift::is_tidal).then(|| {
            match self.room_state.twist(self.rules) {
                Twist::Flood => 1.0,
                _ => cycle(self.stage_tick, self.rules.movement.tide_time),
            }
        })
    }

    /// After a guardian's flood the tide has to catch up, which it does at twice its usual pace.
    pub(super) fn move_tide(&mut self) {
        let (now, most) =
            (self.room_state.tide.unwrap_or(0.0), 8.0 / f64::from(self.rules.movement.tide_time));
        self.room_state.tide = self.tide_due().map(|due| due.max(now - most).min(now + most));
    }

    pub(super) fn settle_tide(&mut self) {
        self.room_state.tide = self.tide_due();
    }
}
