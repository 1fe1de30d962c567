//! Snares, the party and the camp. Their tunes are in G major, as the camp's music is.

use super::jingle;
use crate::catalogue::Effect;
use crate::music::instruments::{choir, cymbal, flute, guitar, harp, taiko};
use crate::sources::*;
use crate::wave::{Curve, Wave};

pub const ALL: &[Effect] = &[
    ("snare-throw", -20.0, || {
        let whirl = whoosh(0.5, [700.0, 1900.0, 900.0], 0.25).tremolo([22.0, 13.0], 0.8);
        snap(0.03, 1400.0).gain(0.4) + whirl + sine(0.4, [780.0, 1180.0]).swell(0.3).gain(0.12)
    }),
    ("snare-catch", -16.0, || {
        let cinch = cord(0.16, [60.0, 190.0]) + snap(0.03, 2600.0).after(0.14);
        let hum = jingle("D4 A4 D5", 0.02, |pitch| pluck(0.6, pitch, 0.6));
        (thump(0.14, 240.0, 90.0).gain(0.7) + cinch + hum.gain(0.7).after(0.14)).room(0.6, 0.25)
    }),
    ("snare-struggle", -19.0, || {
        let weights = scatter(0.16, 3, [900.0, 1500.0], clink).gain(0.3);
        thump(0.12, 190.0, 85.0) + cord(0.24, [48.0, 105.0, 60.0]).gain(0.7) + weights.after(0.05)
    }),
    ("snare-break", -15.0, || {
        let twang = saw(0.35, [330.0, 150.0, 110.0]).resonant([3200.0, 500.0], 3.0).struck();
        let pieces = scatter(0.35, 7, [1100.0, 2800.0], clink).gain(0.35);
        let burst = snap(0.06, 2200.0) + snap(0.05, 1300.0).after(0.04) + thump(0.2, 200.0, 60.0);
        (burst.level(1.0) + twang.level(0.7) + pieces.after(0.08)).room(0.6, 0.2)
    }),
    ("bound", -15.0, || {
        let run = jingle("G4 B4 D5 G5", 0.085, |pitch| harp(0.3, pitch));
        let chord = jingle("G5 B5 D6 G6", 0.02, |pitch| ring(1.0, pitch, CHIME));
        let held = jingle("G4 D5 B5", 0.0, |pitch| flute(0.5, pitch)).gain(0.5);
        (clack(700.0).gain(0.6) + run.after(0.06) + (chord.gain(0.7) + held).after(0.42))
            .room(1.0, 0.3)
    }),
    ("party-send", -21.0, || {
        whistle(0.1, [1500.0, 1760.0]) + whistle(0.2, [1480.0, 2200.0, 2350.0]).after(0.12)
    }),
    ("party-recall", -21.0, || {
        whistle(0.14, [2200.0, 2350.0]) + whistle(0.28, [1980.0, 1570.0, 1480.0]).after(0.16)
    }),
    ("party-faint", -19.0, || {
        let sigh = jingle("B4 G4 E4", 0.16, |pitch| flute(0.2, pitch));
        (sigh + thump(0.2, 130.0, 60.0).gain(0.5).after(0.34)).room(0.8, 0.3)
    }),
    ("level-up", -18.0, || {
        let run = jingle("D5 G5 B5 D6", 0.055, |pitch| harp(0.15, pitch));
        (run + ring(0.6, 1568.0, CHIME).gain(0.6).after(0.22)).room(0.6, 0.25)
    }),
    ("awaken", -14.0, || {
        let rise = jingle("D4 E4 A4 C5 D5 E5 A5 C6 D6", 0.09, |pitch| harp(0.3, pitch));
        let gathering = rise.gain(0.6) + whoosh(0.95, [300.0, 1200.0, 4200.0], 0.9).gain(0.3);
        let voices = jingle("G3 D4 G4 B4 D5", 0.0, |pitch| choir(1.1, pitch));
        let sparks = jingle("G6 D6 B6 G6 D7", 0.1, twinkle).gain(0.3);
        let bloom = voices + taiko().gain(0.6) + cymbal().gain(0.15) + sparks;
        (gathering + bloom.after(0.88)).room(1.4, 0.35)
    }),
    ("purchase", -20.0, || {
        let coins = scatter(0.2, 7, [2200.0, 3800.0], clink).gain(0.6);
        ring(0.1, 240.0, WOOD).gain(0.6) + coins + jingle("D6 G6", 0.08, twinkle).after(0.16)
    }),
    ("refused", -23.0, || {
        jingle("D3 B2", 0.11, |pitch| ring(0.16, 2.0 * pitch, WOOD) + pluck(0.2, pitch, 0.2))
    }),
    ("mission", -17.0, || {
        let strum = |notes, seconds| jingle(notes, 0.018, move |pitch| guitar(seconds, pitch));
        let cadence = strum("D4 F#4 A4", 0.12) + strum("G3 D4 G4 B4", 0.6).after(0.17);
        let stamp = thump(0.12, 200.0, 80.0).gain(0.6);
        (stamp + cadence.after(0.08) + jingle("D6 G6 B6", 0.07, twinkle).gain(0.5).after(0.26))
            .room(0.7, 0.25)
    }),
    ("codex", -21.0, || {
        let page =
            whoosh(0.2, [1800.0, 4600.0], 0.6) + crackle(0.18, 500.0).high(2500.0).level(0.4);
        let notes = jingle("B5 E6", 0.11, |pitch| ring(0.6, pitch, CHIME));
        (page.gain(0.5) + notes.after(0.15)).room(0.7, 0.3)
    }),
];

/// A cord that creaks as it is pulled tight.
fn cord(seconds: f32, rate: impl Curve) -> Wave {
    saw(seconds, rate).band([700.0, 1500.0], 5.0).swell(0.6).level(1.0)
}

/// A whistle through the lips.
fn whistle(seconds: f32, pitch: impl Curve + Copy) -> Wave {
    (sine(seconds, pitch) + noise(seconds).band(pitch, 9.0).level(0.2)).attack(0.02).release(0.05)
}
