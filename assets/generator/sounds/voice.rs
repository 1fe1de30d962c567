//! Throats and mouths, for monsters, the player and the choir.

use crate::sources::{noise, saw, sine};
use crate::wave::{Curve, Wave, samples};

/// The first three resonances of a man's mouth, in hertz.
pub type Vowel = [f32; 3];

pub const AH: Vowel = [730.0, 1090.0, 2440.0];
pub const EH: Vowel = [530.0, 1840.0, 2480.0];
pub const EE: Vowel = [290.0, 2250.0, 3000.0];
pub const OH: Vowel = [500.0, 850.0, 2410.0];
pub const OO: Vowel = [320.0, 800.0, 2240.0];
pub const UH: Vowel = [620.0, 1200.0, 2390.0];

/// Makes a voice's buzz. `roughness` from 0 to 1 adds jitter, breath, and a growl an octave down.
pub fn throat(seconds: f32, pitch: impl Curve, roughness: f32) -> Wave {
    let jitter = noise(seconds + 0.01).low(45.0).level(0.02 + 0.14 * roughness);
    let unsteady = |time: f32| pitch.at(time, seconds) * (1.0 + jitter.0[samples(time)]);
    let growl = sine(seconds, |time: f32| unsteady(time) / 2.0);
    let folds = saw(seconds, unsteady).gain(|time: f32| 1.0 + roughness * growl.0[samples(time)]);
    folds + noise(seconds).low(4000.0).gain(0.08 + 0.6 * roughness)
}

impl Wave {
    /// Passes the sound through a mouth that moves through vowels. A man's has a `size` of 1.
    pub fn say<const COUNT: usize>(self, vowels: [Vowel; COUNT], size: f32) -> Self {
        // Neighbouring resonances have opposite signs, or they would cancel between their peaks.
        let resonances = [(5.0, 1.0), (8.0, -0.9), (10.0, 0.6)].into_iter().enumerate();
        let formants = resonances.map(|(index, (sharpness, weight))| {
            self.clone().band(vowels.map(|vowel| vowel[index] / size), sharpness).gain(weight)
        });
        formants.sum::<Self>().level(1.0)
    }
}
