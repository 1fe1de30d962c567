//! How far the player can reach, climb and leap. The numbers come from the game's tables.

use crate::level::{GRAVITY, Name, STEP, TOLERANCE};

/// Lengths are in tiles, and speeds in tiles a tick.
#[derive(Clone, Debug)]
pub(crate) struct Agility {
    pub(crate) radius: f64,
    pub(crate) run_speed: f64,
    pub(crate) jump_height: f64,
    pub(crate) jump_ticks: u32,
    pub(crate) use_reach: f64,
    pub(crate) lift_speed: f64,
    pub(crate) ticks_a_second: u32,
    /// The items that make the player faster, each with its factor.
    pub(crate) hastes: Vec<(Name, f64)>,
}

impl Agility {
    /// The highest that the feet can be, from this many ticks after a jump begins.
    pub(super) fn height_after(&self, ticks: f64) -> f64 {
        let whole = f64::from(self.jump_ticks);
        let late = ticks - whole;
        if late <= 0.0 {
            let flight = ticks.max(f64::from(self.jump_ticks / 2)) / whole;
            return self.jump_height * 4.0 * flight * (1.0 - flight);
        }
        let gain = GRAVITY / f64::from(self.ticks_a_second).powi(2);
        -late * (4.0 * self.jump_height / whole + gain * late / 2.0)
    }

    /// The highest ledge that a jump gets onto.
    pub(super) fn climb(&self) -> f64 {
        self.height_after(0.0) + STEP + TOLERANCE
    }
}
