//! Raw material: oscillators, noise, strings and struck things. Each takes its length in seconds.

use std::f32::consts::TAU;

use crate::wave::{Curve, RATE, Wave, glide};

/// Numbers from -1 to 1 that depend only on the seed.
pub struct Dice(u32);

impl Dice {
    pub fn new(seed: f32) -> Self {
        Self(seed.to_bits().wrapping_mul(0x9e37_79b1) | 1)
    }

    pub fn roll(&mut self) -> f32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        self.0 as i32 as f32 / i32::MAX as f32
    }

    /// Returns a number between the two, with every octave equally likely.
    pub fn between(&mut self, [low, high]: [f32; 2]) -> f32 {
        low * (high / low).powf(0.5 + 0.5 * self.roll())
    }
}

/// `shape` is given the phase from 0 to 1, and how far it moves each sample.
fn oscillator(seconds: f32, pitch: impl Curve, shape: impl Fn(f32, f32) -> f32) -> Wave {
    let mut phase = 0.0;
    Wave::silence(seconds).map(|time, _| {
        let step = pitch.at(time, seconds) / RATE;
        phase = (phase + step).fract();
        shape(phase, step)
    })
}

pub fn sine(seconds: f32, pitch: impl Curve) -> Wave {
    oscillator(seconds, pitch, |phase, _| (phase * TAU).sin())
}

/// A ramp whose drop is rounded over two samples, which keeps it from aliasing.
fn ramp(phase: f32, step: f32) -> f32 {
    let nearness = |distance: f32| (1.0 - distance / step).max(0.0).powi(2);
    2.0 * phase - 1.0 + nearness(phase) - nearness(1.0 - phase)
}

pub fn saw(seconds: f32, pitch: impl Curve) -> Wave {
    oscillator(seconds, pitch, ramp)
}

/// A pulse wave sounds hollow at a `width` of a half, and more nasal as it narrows.
pub fn pulse(seconds: f32, pitch: impl Curve, width: f32) -> Wave {
    oscillator(seconds, pitch, |phase, step| {
        ramp(phase, step) - ramp((phase + width).fract(), step)
    })
}

/// A sine bent by another at `ratio` times its pitch. A ratio that is not whole sounds like metal.
pub fn fm(seconds: f32, pitch: impl Curve, ratio: f32, depth: impl Curve) -> Wave {
    let mut turns = 0.0_f64;
    Wave::silence(seconds).map(|time, _| {
        turns += f64::from(pitch.at(time, seconds) / RATE);
        let bend = ((turns * f64::from(ratio)).fract() as f32 * TAU).sin();
        (turns.fract() as f32 * TAU + bend * depth.at(time, seconds)).sin()
    })
}

/// White noise is seeded by its length, so two noises of one length are the same.
pub fn noise(seconds: f32) -> Wave {
    let mut dice = Dice::new(seconds);
    Wave::silence(seconds).map(|_, _| dice.roll())
}

/// Makes single clicks at random, `density` of them a second.
pub fn crackle(seconds: f32, density: impl Curve) -> Wave {
    let mut dice = Dice::new(-seconds);
    Wave::silence(seconds).map(|time, _| {
        if dice.roll().abs() < density.at(time, seconds) / RATE { dice.roll() } else { 0.0 }
    })
}

/// Makes `count` grains at random pitches, which thin out and fade.
pub fn scatter(seconds: f32, count: u32, pitches: [f32; 2], grain: fn(f32) -> Wave) -> Wave {
    let (mut dice, mut wave) = (Dice::new(seconds + pitches[0]), Wave::default());
    for index in 0..count {
        let part = (index as f32 + 0.8 * dice.roll().abs()) / count as f32;
        let gain = (1.0 - 0.8 * part) * dice.between([0.5, 1.0]);
        wave.lay(&grain(dice.between(pitches)), seconds * part.powf(1.4), gain);
    }
    wave.level(1.0)
}

/// A plucked string, as harmonics that die sooner the higher they are. `brightness` is 0 to 1.
pub fn pluck(seconds: f32, pitch: f32, brightness: f32) -> Wave {
    let harmonic = |number: f32| {
        let plucked_near_the_end = (number * 0.17 * TAU / 2.0).sin();
        let weight = plucked_near_the_end / number.powf(2.0 - brightness);
        sine(seconds / (0.75 + 0.25 * number), pitch * number).struck().gain(weight)
    };
    let numbers = (1..=16).map(|number| number as f32).filter(|number| number * pitch < 9000.0);
    numbers.map(harmonic).sum::<Wave>().attack(0.003).level(1.0)
}

/// The partials of struck things: a ratio to the pitch, a weight, and a part of the whole length.
pub type Body = &'static [(f32, f32, f32)];

pub const BELL: Body = &[
    (0.5, 0.5, 1.0),
    (1.0, 1.0, 0.8),
    (1.19, 0.6, 0.6),
    (1.5, 0.25, 0.4),
    (2.0, 0.7, 0.45),
    (3.0, 0.3, 0.25),
    (4.1, 0.2, 0.15),
];
pub const CHIME: Body = &[(1.0, 1.0, 1.0), (2.0, 0.2, 0.6), (2.76, 0.25, 0.35), (5.4, 0.1, 0.15)];
pub const IRON: Body = &[
    (1.0, 1.0, 1.0),
    (1.47, 0.7, 0.8),
    (2.09, 0.8, 0.6),
    (2.56, 0.6, 0.6),
    (3.92, 0.5, 0.4),
    (5.31, 0.4, 0.25),
];
pub const WOOD: Body = &[(1.0, 1.0, 1.0), (1.83, 0.6, 0.6), (2.71, 0.5, 0.4), (4.4, 0.3, 0.25)];
pub const SKIN: Body = &[(1.0, 1.0, 1.0), (1.59, 0.7, 0.6), (2.14, 0.5, 0.45), (2.92, 0.4, 0.3)];

pub fn ring(seconds: f32, pitch: f32, body: Body) -> Wave {
    let partials = body.iter().filter(|(ratio, ..)| ratio * pitch < 0.45 * RATE);
    partials
        .map(|&(ratio, weight, life)| sine(seconds * life, pitch * ratio).struck().gain(weight))
        .sum::<Wave>()
        .level(1.0)
}

/// The low, falling blow under a drum or an impact.
pub fn thump(seconds: f32, from: f32, to: f32) -> Wave {
    sine(seconds, glide(from, to, seconds / 7.0)).struck().drive(1.8)
}

/// A short burst of noise around a pitch.
pub fn snap(seconds: f32, pitch: f32) -> Wave {
    noise(seconds).band(pitch, 1.2).struck().level(1.0)
}

/// An explosion, whose noise darkens as it dies.
pub fn blast(seconds: f32, from: f32, to: f32) -> Wave {
    noise(seconds).low(glide(from, to, seconds / 8.0)).struck().drive(2.5)
}

/// Moving air, loudest at `part` of its length.
pub fn whoosh(seconds: f32, pitch: impl Curve, part: f32) -> Wave {
    noise(seconds).band(pitch, 2.2).low(7000.0).swell(part).level(1.0)
}

/// A bubble's pitch rises as it nears the surface.
pub fn bubble(pitch: f32) -> Wave {
    sine(0.03 + 22.0 / pitch, [pitch, pitch * 1.9]).struck()
}

/// A chip of wood, bone or shell.
pub fn clack(pitch: f32) -> Wave {
    ring(0.055, pitch, WOOD) + snap(0.012, pitch * 2.5).gain(0.5)
}

pub fn pebble(pitch: f32) -> Wave {
    noise(0.03 + 30.0 / pitch).band(pitch, 3.5).struck().level(1.0)
}

pub fn clink(pitch: f32) -> Wave {
    ring(0.12, pitch, IRON) + snap(0.01, 4000.0).gain(0.5)
}

pub fn twinkle(pitch: f32) -> Wave {
    ring(0.3, pitch, CHIME)
}

/// Electricity: a buzz that jumps about in pitch and sputters.
pub fn arc(seconds: f32, pitch: impl Curve) -> Wave {
    let jump = |time: f32| Dice::new((time * 70.0).floor().sqrt() + seconds).between([0.7, 1.4]);
    let buzz = pulse(seconds, |time: f32| pitch.at(time, seconds) * jump(time), 0.12).high(500.0);
    (buzz.level(1.0).tremolo(47.0, 0.6) + crackle(seconds, 900.0).high(2000.0))
        .low(8000.0)
        .level(1.0)
}
