//! A mono sound in memory, and the ways to shape its loudness and to layer it.

use std::f32::consts::TAU;
use std::ops::Add;

/// Every sound has this many samples a second.
pub const RATE: f32 = 24_000.0;

pub fn samples(seconds: f32) -> usize {
    (seconds * RATE).round() as usize
}

pub fn amplitude(decibels: f32) -> f32 {
    10.0_f32.powf(decibels / 20.0)
}

/// A value that may change during a sound: a number, a function of seconds, or an array of stops.
pub trait Curve {
    fn at(&self, time: f32, length: f32) -> f32;
}

impl Curve for f32 {
    fn at(&self, _: f32, _: f32) -> f32 {
        *self
    }
}

impl<F: Fn(f32) -> f32> Curve for F {
    fn at(&self, time: f32, _: f32) -> f32 {
        self(time)
    }
}

/// The stops are spread evenly over the sound, with straight lines between them.
impl<const STOPS: usize> Curve for [f32; STOPS] {
    fn at(&self, time: f32, length: f32) -> f32 {
        let place = (time / length).min(1.0) * (STOPS - 1) as f32;
        let (from, to) = (self[place as usize], self[(place as usize + 1).min(STOPS - 1)]);
        from + (to - from) * place.fract()
    }
}

/// Goes from one value towards another, about two thirds of the way in `seconds`.
pub fn glide(from: f32, to: f32, seconds: f32) -> impl Fn(f32) -> f32 + Copy {
    move |time| to + (from - to) * (-time / seconds).exp()
}

#[derive(Clone, Default)]
pub struct Wave(pub Vec<f32>);

impl Wave {
    pub fn silence(seconds: f32) -> Self {
        Self(vec![0.0; samples(seconds)])
    }

    pub fn seconds(&self) -> f32 {
        self.0.len() as f32 / RATE
    }

    pub fn peak(&self) -> f32 {
        self.0.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
    }

    /// Returns the power of each tenth of a second, without the deep bass that the ear discounts.
    pub fn powers(&self) -> Vec<f32> {
        let heard = self.clone().high(90.0);
        let window = samples(0.1);
        let power = |part: &[f32]| part.iter().map(|sample| sample * sample).sum::<f32>();
        heard.0.chunks(window).map(|part| power(part) / window as f32).collect()
    }

    pub fn loudest_moment(&self) -> f32 {
        self.powers().into_iter().fold(0.0, f32::max).sqrt()
    }

    /// Replaces each sample, given its time and its value.
    pub fn map(mut self, mut change: impl FnMut(f32, f32) -> f32) -> Self {
        for (index, sample) in self.0.iter_mut().enumerate() {
            *sample = change(index as f32 / RATE, *sample);
        }
        self
    }

    pub fn gain(self, gain: impl Curve) -> Self {
        let length = self.seconds();
        self.map(|time, sample| sample * gain.at(time, length))
    }

    /// Scales the sound to a peak, so that a layer's weight does not depend on its filters.
    pub fn level(self, peak: f32) -> Self {
        let scale = peak / self.peak().max(1e-9);
        self.gain(scale)
    }

    pub fn attack(self, seconds: f32) -> Self {
        self.gain(|time: f32| (time / seconds).min(1.0))
    }

    pub fn release(self, seconds: f32) -> Self {
        let length = self.seconds();
        self.gain(|time: f32| ((length - time) / seconds).min(1.0))
    }

    /// Starts at once and dies away over its whole length, like anything that is struck.
    pub fn struck(self) -> Self {
        let length = self.seconds();
        self.gain(glide(1.0, 0.0, length / 4.5)).attack(0.001).release(length / 5.0)
    }

    /// Rises to full at `part` of its length, then falls to nothing.
    pub fn swell(self, part: f32) -> Self {
        let length = self.seconds();
        self.gain(|time: f32| {
            let near = (time / length / part).min((1.0 - time / length) / (1.0 - part));
            near * near * (3.0 - 2.0 * near)
        })
    }

    pub fn tremolo(self, rate: impl Curve, depth: f32) -> Self {
        let (length, mut phase) = (self.seconds(), 0.0);
        self.map(|time, sample| {
            phase += rate.at(time, length) / RATE;
            sample * (1.0 - depth * (0.5 - 0.5 * (phase * TAU).cos()))
        })
    }

    /// Distorts the sound. An `amount` of 1 is warm, and 10 is harsh.
    pub fn drive(self, amount: f32) -> Self {
        self.level(amount).map(|_, sample| sample.tanh())
    }

    /// Bends peaks to stay under 0.75, since the codec overshoots.
    pub fn rounded_off(self) -> Self {
        self.map(|_, sample| match sample.abs() - 0.5 {
            ..0.0 => sample,
            over => (0.5 + 0.25 * (over / 0.25).tanh()).copysign(sample),
        })
    }

    pub fn reversed(mut self) -> Self {
        self.0.reverse();
        self
    }

    pub fn after(mut self, seconds: f32) -> Self {
        self.0.splice(..0, Self::silence(seconds).0);
        self
    }

    /// Mixes in another sound that starts at `time`, and grows if that one ends later.
    pub fn lay(&mut self, other: &Self, time: f32, gain: f32) {
        let start = samples(time);
        self.0.resize(self.0.len().max(start + other.0.len()), 0.0);
        self.0[start..].iter_mut().zip(&other.0).for_each(|(sum, sample)| *sum += sample * gain);
    }

    /// Adds three repeats, each `kept` times as loud as the last.
    pub fn echo(mut self, seconds: f32, kept: f32) -> Self {
        let darker = self.clone().low(3500.0);
        (1..=3).for_each(|repeat| self.lay(&darker, seconds * repeat as f32, kept.powi(repeat)));
        self
    }
}

impl Add for Wave {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        self.lay(&other, 0.0, 1.0);
        self
    }
}

impl std::iter::Sum for Wave {
    fn sum<Layers: Iterator<Item = Self>>(layers: Layers) -> Self {
        layers.fold(Self::default(), Add::add)
    }
}
