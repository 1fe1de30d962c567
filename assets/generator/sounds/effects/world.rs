//! Doors, traps, and the turning points of a stage.

use super::combat::latch;
use super::jingle;
use super::spells::flame;
use crate::catalogue::Effect;
use crate::music::instruments::{brass, choir, cymbal, harp, taiko};
use crate::sources::*;
use crate::voice::{AH, OH, throat};
use crate::wave::{Curve, Wave};

pub const ALL: &[Effect] = &[
    ("door-open", -21.0, || {
        let creak = saw(0.5, [38.0, 75.0, 60.0, 110.0]).band([620.0, 980.0], 9.0).swell(0.5);
        let slide = grind(0.6, [260.0, 480.0]).gain(0.7) + creak.level(0.5);
        (latch(430.0) + slide.after(0.06)).room(0.5, 0.2)
    }),
    ("door-close", -19.0, || {
        let shut = thump(0.25, 150.0, 58.0) + ring(0.2, 165.0, WOOD) + latch(400.0).gain(0.5);
        (grind(0.45, [460.0, 270.0]).gain(0.4) + shut.level(1.0).after(0.36)).room(0.6, 0.2)
    }),
    ("locked", -20.0, || {
        let rattle = |pitch| latch(pitch) + ring(0.14, 150.0, WOOD);
        rattle(470.0) + rattle(420.0).after(0.14)
    }),
    ("secret", -18.0, || {
        let tune = jingle("E5 G#5 A#5 D#6 B5 F#6", 0.1, |pitch| ring(0.9, pitch, CHIME));
        (grind(0.9, [170.0, 240.0]).gain(0.6) + tune.after(0.15)).room(1.2, 0.4)
    }),
    ("lever", -17.0, || {
        let ratchet =
            (0..3).map(|tooth| clack(620.0 - 50.0 * tooth as f32).after(tooth as f32 * 0.04));
        let home = thump(0.3, 170.0, 52.0) + ring(0.4, 176.0, IRON).gain(0.6) + latch(330.0);
        (ratchet.sum::<Wave>().level(0.4) + home.level(1.0).after(0.13)).room(0.6, 0.22)
    }),
    ("lift-start", -20.0, || {
        // The links come faster as the winch gathers speed.
        let link = |index: u8| {
            let time = 0.85 * (f32::from(index) / 13.0).powf(0.75);
            clink(430.0 + 55.0 * f32::from(index * 2 % 5)).after(time)
        };
        let chain = (0..14).map(link).sum::<Wave>().level(0.5).release(0.3);
        let jolt = thump(0.22, 120.0, 50.0) + latch(360.0).gain(0.6);
        (jolt.level(0.9) + (chain + grind(1.0, [120.0, 210.0, 230.0]).gain(0.7)).after(0.06))
            .room(0.7, 0.22)
    }),
    ("lift-stop", -19.0, || {
        let thud = thump(0.35, 125.0, 44.0) + ring(0.22, 128.0, WOOD) + snap(0.07, 380.0).gain(0.6);
        let slack = scatter(0.18, 4, [420.0, 700.0], clink).gain(0.18);
        (thud.level(1.0) + slack.after(0.05)).room(0.6, 0.2)
    }),
    ("gate-open", -21.0, || {
        let hinge = |seconds, rate: [f32; 4], pitch: f32| {
            saw(seconds, rate).band([pitch, pitch * 1.5], 8.0).swell(0.45).level(1.0)
        };
        let bar = latch(300.0) + thump(0.2, 130.0, 55.0) + ring(0.2, 120.0, WOOD);
        let leaves = hinge(0.65, [24.0, 52.0, 44.0, 78.0], 380.0).gain(0.6)
            + hinge(0.55, [33.0, 41.0, 70.0, 58.0], 560.0).gain(0.4).after(0.1)
            + whoosh(0.7, [140.0, 320.0, 180.0], 0.5).gain(0.5);
        (bar.level(0.8) + leaves.after(0.05)).room(0.9, 0.28)
    }),
    ("gate", -18.0, || {
        let chain =
            (0..8).map(|link| clink(520.0 + 45.0 * (link % 3) as f32).after(link as f32 * 0.075));
        let stop = thump(0.35, 130.0, 48.0) + ring(0.6, 138.0, IRON);
        (chain.sum::<Wave>().level(0.5)
            + grind(0.7, [200.0, 340.0]).gain(0.5)
            + stop.level(1.0).after(0.62))
        .room(0.8, 0.25)
    }),
    ("exit", -17.0, || {
        let run = jingle("D4 A4 D5 E5 F#5 A5 D6 E6", 0.065, |pitch| harp(0.6, pitch));
        let voices = jingle("D4 F#4 A4", 0.0, |pitch| choir(0.9, pitch)).gain(0.6);
        (run + voices.after(0.2) + whoosh(1.2, [400.0, 1500.0, 5000.0], 0.5).gain(0.2))
            .room(1.4, 0.4)
    }),
    ("boss-phase", -12.0, || {
        let roar =
            throat(1.3, [60.0, 105.0, 98.0, 62.0], 1.0).say([OH, AH, AH, OH], 1.4).drive(4.0);
        let horns = jingle("C#2 G2 C#3 D3", 0.0, |pitch| brass(1.0, pitch));
        let gong = ring(1.9, 104.0, IRON) + taiko();
        (gong.level(1.0) + roar.swell(0.25).gain(0.7) + horns.gain(0.7)).room(1.4, 0.3)
    }),
    ("victory", -14.0, || {
        let call = jingle("G3 C4 E4 G4", 0.15, |pitch| brass(0.13, pitch));
        let chord =
            |notes, seconds| jingle(notes, 0.0, |pitch| brass(seconds, pitch)) + taiko().gain(0.5);
        let last = chord("C3 G3 E4 G4 C5", 1.2)
            + cymbal().gain(0.3)
            + jingle("C6 E6 G6 C7", 0.09, twinkle).gain(0.3);
        let cadence =
            chord("Ab2 Eb4 Ab4", 0.38) + chord("Bb2 F4 Bb4", 0.38).after(0.45) + last.after(0.9);
        (call.gain(0.7) + cadence.after(0.6)).room(1.5, 0.3)
    }),
    ("spikes", -18.0, || {
        let blades = scatter(0.05, 4, [1500.0, 2600.0], |pitch| ring(0.35, pitch, IRON));
        let stop = thump(0.12, 220.0, 90.0) + clack(480.0);
        whoosh(0.09, [1800.0, 6000.0], 0.8).gain(0.7) + (blades + stop.level(0.8)).after(0.07)
    }),
    ("vent", -19.0, || {
        let hiss = noise(0.75).band([2400.0, 4200.0, 3000.0], 0.9).level(0.6);
        thump(0.18, 130.0, 60.0).gain(0.6) + (flame(0.75) + hiss).swell(0.15)
    }),
    ("dart", -21.0, || {
        let flight = whoosh(0.22, [5200.0, 2400.0], 0.2)
            + sine(0.22, [3100.0, 2200.0]).swell(0.2).gain(0.15);
        thump(0.05, 700.0, 280.0).gain(0.7) + clack(1300.0).gain(0.4) + flight
    }),
];

/// Something heavy being dragged.
fn grind(seconds: f32, pitch: impl Curve) -> Wave {
    let weight = noise(seconds).resonant(pitch, 2.5).tremolo(19.0, 0.45).level(1.0);
    (weight + crackle(seconds, 700.0).band(1300.0, 1.2).level(0.4)).attack(0.08).release(0.15)
}
