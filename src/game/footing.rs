//! A body's height: standing, stepping up and down, falling, and being carried.

use serde::{Deserialize, Serialize};

use super::TICKS_PER_SECOND;
use crate::level::{GRAVITY, STEP, TOLERANCE};

/// The share of its lag that a body makes up each tick, and the least that it does in tiles.
const EASING: f64 = 0.125;
const LEAST_EASING: f64 = 0.004;
/// A corner can have several steps within a stride. They are taken no faster than keeps the lag
/// within this, or the eye would have to leap.
const MAX_LAG: f64 = 0.375;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Footing {
    /// The height of the feet above level 0. The player's jump adds its arc to this.
    pub(crate) height: f64,
    /// The highest floor under any part of the body.
    pub(crate) ground: f64,
    /// In tiles a tick.
    pub(super) fall_speed: f64,
    /// How far the body seems to be below its height, since it is seen to take a step gradually.
    pub(super) lag: f64,
    /// The height that it seemed to have a tick ago, for drawing between ticks.
    earlier: f64,
}

impl Footing {
    pub(super) fn on(floor: f64) -> Self {
        Self { height: floor, ground: floor, earlier: floor, ..Self::default() }
    }

    pub(super) fn is_on_ground(self) -> bool {
        self.height <= self.ground
    }

    /// The height that the body seems to have, at `progress` through the latest tick.
    pub(crate) fn shown(self, progress: f64) -> f64 {
        let now = self.height - self.lag;
        now + (self.earlier - now) * (1.0 - progress)
    }

    pub(super) fn begin_tick(&mut self) {
        self.earlier = self.shown(1.0);
        let eased = (self.lag.abs() * EASING).max(LEAST_EASING);
        self.lag -= self.lag.clamp(-eased, eased);
    }

    /// The highest step that can be taken now.
    pub(super) fn step(self) -> f64 {
        STEP.min(MAX_LAG - self.lag)
    }

    /// Moves onto other ground: up onto it, or down if it is only a step below.
    pub(super) fn walk_onto(&mut self, ground: f64) {
        let longest = STEP.min(MAX_LAG + self.lag) + TOLERANCE;
        let steps_down = self.is_on_ground() && self.height - ground <= longest;
        self.ground = ground;
        if steps_down || ground >= self.height {
            self.lag = (self.lag + ground - self.height).min(MAX_LAG);
            (self.height, self.fall_speed) = (ground, 0.0);
        }
    }

    /// Goes with ground that has moved, if the body stands on it or is in its way.
    pub(super) fn ride(&mut self, ground: f64) {
        if self.is_on_ground() || ground >= self.height {
            (self.height, self.fall_speed) = (ground, 0.0);
        }
        self.ground = ground;
    }

    /// Leaves the ground fast enough to rise by `height`. Falling does the rest.
    pub(super) fn leap(&mut self, height: f64) {
        self.fall_speed = -(2.0 * GRAVITY * height).sqrt() / f64::from(TICKS_PER_SECOND);
        self.fall();
    }

    /// Falls for a tick, as far as the ground.
    pub(super) fn fall(&mut self) {
        let gain = GRAVITY / f64::from(TICKS_PER_SECOND).powi(2);
        self.height = (self.height - self.fall_speed - gain / 2.0).max(self.ground);
        self.fall_speed = if self.is_on_ground() { 0.0 } else { self.fall_speed + gain };
    }
}
