//! A room: eight delay lines that feed each other.

use std::collections::VecDeque;

use crate::wave::{RATE, Wave};

/// The lines' lengths in samples are prime, so that their echoes never line up.
const DELAYS: [usize; 8] = [743, 953, 1151, 1399, 1627, 1889, 2179, 2503];
const DIFFUSERS: [usize; 4] = [113, 163, 293, 431];
/// How much of the treble survives each trip round a line.
const BRIGHTNESS: f32 = 0.6;

impl Wave {
    /// Adds a reverberation that takes `seconds` to fall by 60 decibels.
    pub fn room(self, seconds: f32, wet: f32) -> Self {
        let [reflections, _] = self.reflections(seconds);
        self + reflections.gain(wet)
    }

    /// Returns only the reverberation, as the left and right ears hear it.
    pub fn reflections(&self, seconds: f32) -> [Self; 2] {
        let padded = (self.clone() + Self::silence(self.seconds() + seconds)).high(160.0);
        let input = DIFFUSERS.into_iter().fold(padded, Self::diffuse);
        let kept = DELAYS.map(|delay| 0.001_f32.powf(delay as f32 / RATE / seconds));
        let mut lines = DELAYS.map(|delay| VecDeque::from(vec![0.0; delay]));
        let mut returns = [0.0_f32; 8];
        let mut ears = [Self::default(), Self::default()];
        for sample in input.0 {
            for (index, line) in lines.iter_mut().enumerate() {
                let delayed = line.pop_front().unwrap_or(0.0) * kept[index];
                returns[index] += (delayed - returns[index]) * BRIGHTNESS;
            }
            // A Householder reflection mixes the lines and loses no energy.
            let shared = returns.iter().sum::<f32>() / 4.0;
            for (index, line) in lines.iter_mut().enumerate() {
                line.push_back(returns[(index + 3) % 8] - shared + sample * 0.35);
            }
            for (side, ear) in ears.iter_mut().enumerate() {
                ear.0.push(
                    returns[side] - returns[side + 2] + returns[side + 4] - returns[side + 6],
                );
            }
        }
        ears
    }

    /// An all-pass filter, which turns a click into a burst.
    fn diffuse(self, delay: usize) -> Self {
        let mut line = VecDeque::from(vec![0.0; delay]);
        self.map(|_, sample| {
            let delayed = line.pop_front().unwrap_or(0.0);
            let stored = sample + 0.6 * delayed;
            line.push_back(stored);
            delayed - 0.6 * stored
        })
    }
}
