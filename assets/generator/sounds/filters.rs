//! Two-pole filters that stay stable while their frequency moves.

use std::f32::consts::{FRAC_1_SQRT_2, PI};

use crate::wave::{Curve, RATE, Wave};

struct Outputs {
    low: f32,
    band: f32,
    high: f32,
}

impl Wave {
    pub fn low(self, cutoff: impl Curve) -> Self {
        self.resonant(cutoff, FRAC_1_SQRT_2)
    }

    /// A low-pass that rings at its cutoff, the more the higher its `sharpness` (Q).
    pub fn resonant(self, cutoff: impl Curve, sharpness: f32) -> Self {
        self.filter(cutoff, sharpness, |outputs| outputs.low)
    }

    pub fn high(self, cutoff: impl Curve) -> Self {
        self.filter(cutoff, FRAC_1_SQRT_2, |outputs| outputs.high)
    }

    pub fn band(self, centre: impl Curve, sharpness: f32) -> Self {
        self.filter(centre, sharpness, |outputs| outputs.band / sharpness)
    }

    /// A state-variable filter with trapezoidal integrators.
    fn filter(self, hertz: impl Curve, sharpness: f32, pick: impl Fn(Outputs) -> f32) -> Self {
        let (length, damping) = (self.seconds(), 1.0 / sharpness);
        let (mut first, mut second) = (0.0, 0.0);
        self.map(|time, sample| {
            let step = (PI * (hertz.at(time, length) / RATE).min(0.45)).tan();
            let high =
                (sample - (damping + step) * first - second) / (1.0 + step * (damping + step));
            let band = step * high + first;
            let low = step * band + second;
            (first, second) = (band + step * high, low + step * band);
            pick(Outputs { low, band, high })
        })
    }
}
