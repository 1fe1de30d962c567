//! The band. A pitched instrument takes how long its note is held, and rings a little past that.

use std::f32::consts::TAU;

use crate::sources::*;
use crate::voice::{AH, OH};
use crate::wave::{Wave, glide};

/// A pitch that starts steady and then wavers by `depth` of itself.
fn vibrato(pitch: f32, rate: f32, depth: f32) -> impl Fn(f32) -> f32 + Copy {
    move |time| pitch * (1.0 + depth * (time / 0.45).min(1.0) * (time * rate * TAU).sin())
}

/// Three players who are not quite in tune, or in step.
fn section(seconds: f32, pitch: f32, depth: f32) -> Wave {
    let players = [(0.996, 4.7, 0.0), (1.0, 5.3, 0.0031), (1.004, 5.9, 0.0073)].into_iter();
    players
        .map(|(tuning, rate, late)| {
            saw(seconds - late, vibrato(pitch * tuning, rate, depth)).attack(0.004).after(late)
        })
        .sum()
}

pub fn harp(held: f32, pitch: f32) -> Wave {
    pluck(held + 1.6, pitch, 0.35)
}

pub fn guitar(held: f32, pitch: f32) -> Wave {
    pluck(held + 0.45, pitch, 0.75)
}

pub fn plucked_bass(held: f32, pitch: f32) -> Wave {
    pluck(held + 0.6, pitch, 0.45).drive(1.3)
}

pub fn chime(held: f32, pitch: f32) -> Wave {
    ring(held + 1.5, pitch, CHIME)
}

pub fn bell(_: f32, pitch: f32) -> Wave {
    ring(6.0, pitch, BELL)
}

pub fn flute(held: f32, pitch: f32) -> Wave {
    let seconds = held + 0.07;
    let breath = noise(seconds).band(pitch * 2.0, 5.0).gain(glide(0.6, 0.14, 0.06));
    let tone = fm(seconds, vibrato(pitch, 5.0, 0.006), 1.0, [0.55, 0.7, 0.4]);
    (tone + breath).high(pitch / 2.0).gain([0.85, 1.0, 0.7]).attack(0.05).release(0.12)
}

/// Two reeds tuned a little apart.
pub fn concertina(held: f32, pitch: f32) -> Wave {
    let reeds = pulse(held, pitch * 0.997, 0.28) + pulse(held, pitch * 1.003, 0.4).gain(0.7);
    reeds.resonant(2400.0, 1.1).gain([1.0, 0.85, 0.9]).attack(0.022).release(0.05)
}

pub fn fiddle(held: f32, pitch: f32) -> Wave {
    let bowed = saw(held + 0.04, vibrato(pitch, 6.0, 0.01));
    let body = bowed.clone().band(520.0, 2.0) + bowed.clone().band(2500.0, 2.5).gain(0.8);
    (body + bowed.low(1500.0).gain(0.5)).low(5000.0).attack(0.045).release(0.08)
}

pub fn strings(held: f32, pitch: f32) -> Wave {
    section(held + 0.45, pitch, 0.002).low(1300.0).attack(0.4).release(0.55)
}

/// Short, hard strokes of the bow.
pub fn spiccato(held: f32, pitch: f32) -> Wave {
    section(held + 0.12, pitch, 0.0).low(glide(3800.0, 1200.0, 0.07)).struck().attack(0.006)
}

pub fn brass(held: f32, pitch: f32) -> Wave {
    let blown = |time: f32| {
        pitch + (700.0 + 2.5 * pitch) * (time / 0.06).min(1.0) * glide(1.5, 0.9, 0.25)(time)
    };
    section(held + 0.08, pitch, 0.002).resonant(blown, 1.2).drive(1.4).attack(0.025).release(0.12)
}

pub fn organ(held: f32, pitch: f32) -> Wave {
    let stops = [(1.0, 1.0), (2.002, 0.7), (3.0, 0.35), (3.995, 0.4), (6.005, 0.14), (8.0, 0.12)];
    let pipes = stops.map(|(ratio, weight)| sine(held + 0.08, pitch * ratio).gain(weight));
    pipes.into_iter().sum::<Wave>().attack(0.07).release(0.14)
}

pub fn choir(held: f32, pitch: f32) -> Wave {
    let seconds = held + 0.3;
    let voices = section(seconds, pitch, 0.008) + noise(seconds).gain(0.15);
    let size = if pitch > 300.0 { 0.85 } else { 1.0 };
    let chest = voices.clone().low(pitch * 1.3).level(0.4);
    (voices.say([OH, AH, OH], size) + chest).attack(0.25).release(0.4)
}

pub fn growling_bass(held: f32, pitch: f32) -> Wave {
    let strings = saw(held, pitch) + pulse(held, pitch * 1.498, 0.5).gain(0.45);
    let growl = strings.drive(4.0).resonant(glide(1900.0, 520.0, 0.09), 1.5);
    (growl + sine(held, pitch).gain(-0.5)).gain(glide(1.0, 0.6, 0.1)).attack(0.004).release(0.03)
}

pub fn synth_bass(held: f32, pitch: f32) -> Wave {
    saw(held, pitch).resonant(glide(1300.0, 260.0, 0.06), 1.6).attack(0.004).release(0.03)
}

pub fn synth_pluck(held: f32, pitch: f32) -> Wave {
    pulse(held + 0.16, pitch, 0.35).resonant(glide(4800.0, pitch * 1.5, 0.05), 1.8).struck()
}

pub fn synth_lead(held: f32, pitch: f32) -> Wave {
    let wavering = vibrato(pitch, 5.8, 0.008);
    let tone =
        saw(held + 0.05, wavering) + sine(held + 0.05, |time: f32| wavering(time) / 2.0).gain(0.35);
    tone.resonant(glide(4200.0, 2400.0, 0.2), 1.2).attack(0.015).release(0.09)
}

pub fn kick() -> Wave {
    thump(0.26, 170.0, 50.0) + snap(0.012, 2200.0).gain(0.25)
}

pub fn taiko() -> Wave {
    (thump(0.6, 140.0, 56.0) + ring(0.45, 98.0, SKIN).gain(0.8) + snap(0.07, 650.0).gain(0.6))
        .level(1.0)
}

pub fn hand_drum(pitch: f32) -> Wave {
    ring(0.35, pitch, SKIN) + snap(0.04, pitch * 7.0).gain(0.3)
}

pub fn snare() -> Wave {
    ring(0.13, 190.0, SKIN).gain(0.8) + snap(0.2, 2600.0).low(6500.0)
}

pub fn shaker() -> Wave {
    noise(0.06).band(6500.0, 2.0).struck().attack(0.004)
}

pub fn tambourine() -> Wave {
    scatter(0.03, 4, [4200.0, 5600.0], clink).low(8000.0)
}

pub fn cymbal() -> Wave {
    (noise(1.8).band(5200.0, 1.0) + fm(1.8, 1730.0, 1.43, 2.5).gain(0.08)).struck().level(1.0)
}

pub fn anvil(pitch: f32) -> Wave {
    ring(0.6, pitch, IRON) + snap(0.015, 3500.0).gain(0.6)
}

pub fn birdsong(pitch: f32) -> Wave {
    let chirp = sine(0.08, [pitch, pitch * 1.35, pitch * 1.1]).swell(0.4);
    chirp.clone() + chirp.clone().after(0.13) + chirp.gain(0.6).after(0.24)
}
