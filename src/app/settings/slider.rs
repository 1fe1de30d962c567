//! A whole number that stays within its range.

use serde::{Deserialize, Serialize};

use super::Change;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "i64")]
pub(super) struct Slider<const MIN: i32, const MAX: i32, const STEP: i32>(pub(super) i32);

impl<const MIN: i32, const MAX: i32, const STEP: i32> Slider<MIN, MAX, STEP> {
    pub(super) fn hundredths(self) -> f64 {
        f64::from(self.0) / 100.0
    }

    /// How far along the slider the value is, from 0 to 1.
    pub(super) fn share(self) -> f32 {
        (self.0 - MIN) as f32 / (MAX - MIN) as f32
    }

    pub(super) fn nearest(value: f64) -> Self {
        Self((value.round() as i32).clamp(MIN, MAX))
    }

    pub(super) fn changed(self, change: Change) -> Self {
        let steps = match change {
            Change::By(steps) => (self.0 - MIN) / STEP + steps,
            Change::To(share) => (share * ((MAX - MIN) / STEP) as f32).round() as i32,
        };
        Self((MIN + steps * STEP).clamp(MIN, MAX))
    }

    /// Changes a slider whose lowest position, `None`, leaves the choice to the game.
    pub(super) fn changed_or_automatic(slider: Option<Self>, change: Change) -> Option<Self> {
        match (slider, change) {
            (_, Change::To(0.0)) => None,
            (None, Change::By(steps)) => (steps > 0).then_some(Self(MIN)),
            (Some(slider), Change::By(..0)) if slider.0 == MIN => None,
            _ => Some(slider.unwrap_or(Self(MIN)).changed(change)),
        }
    }
}

impl<const MIN: i32, const MAX: i32, const STEP: i32> TryFrom<i64> for Slider<MIN, MAX, STEP> {
    type Error = String;

    fn try_from(value: i64) -> Result<Self, String> {
        let value = i32::try_from(value).ok().filter(|value| (MIN..=MAX).contains(value));
        value.map(Self).ok_or(format!("it must be from {MIN} to {MAX}"))
    }
}
