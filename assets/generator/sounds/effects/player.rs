//! The player's body, what they pick up, and the menus.

use super::combat::latch;
use super::jingle;
use super::monsters::fall;
use crate::catalogue::Effect;
use crate::music::instruments::{brass, harp};
use crate::sources::*;
use crate::voice::{AH, OH, OO, UH, throat};
use crate::wave::Wave;

pub const ALL: &[Effect] = &[
    ("player-pain", -15.0, || {
        let grunt = throat(0.26, [165.0, 185.0, 140.0, 105.0], 0.4).say([AH, UH, OO], 1.0);
        grunt.drive(1.8).swell(0.12) + thump(0.14, 170.0, 60.0).gain(0.6)
    }),
    ("player-death", -13.0, || {
        let cry =
            throat(0.9, [190.0, 235.0, 200.0, 150.0, 105.0, 70.0], 0.5).say([AH, AH, OH], 1.0);
        let knell = ring(1.8, 147.0, BELL).gain(0.5);
        (cry.drive(2.0).swell(0.12) + (fall(0.9) + knell).after(0.7)).room(1.2, 0.25)
    }),
    ("jump", -26.0, || {
        let effort = throat(0.13, [125.0, 155.0], 0.5).say([UH, OO], 1.0).swell(0.25);
        effort + whoosh(0.18, [600.0, 1500.0], 0.3).gain(0.35) + footfall().gain(0.4)
    }),
    ("land", -22.0, || fall(1.0) + footfall().gain(0.6).after(0.03)),
    ("step", -31.0, footfall),
    ("wade", -27.0, || {
        let slosh = noise(0.34).band([420.0, 1300.0, 700.0], 1.4).swell(0.22).level(1.0);
        let spray = crackle(0.28, [2600.0, 300.0]).band(3600.0, 1.0).swell(0.2).level(0.4);
        let drops = scatter(0.26, 7, [520.0, 1500.0], bubble).gain(0.45);
        bubble(190.0).gain(0.5) + slosh + spray.after(0.03) + drops.after(0.07)
    }),
    ("take-health", -20.0, || {
        let gulps = bubble(260.0) + bubble(330.0).after(0.08);
        gulps.gain(0.8) + jingle("E5 A5", 0.09, |pitch| sine(0.35, pitch).struck()).after(0.12)
    }),
    ("take-ammunition", -22.0, || {
        scatter(0.1, 4, [1300.0, 2200.0], clink).gain(0.6) + latch(680.0).after(0.11)
    }),
    ("take-gold", -22.0, || {
        scatter(0.16, 6, [2600.0, 4200.0], clink).gain(0.5) + jingle("A6 D7", 0.06, twinkle)
    }),
    ("take-key", -19.0, || {
        let tune = jingle("G5 D6 B5 G6", 0.085, |pitch| ring(0.6, pitch, CHIME));
        (scatter(0.12, 5, [1900.0, 3200.0], clink).gain(0.5) + tune.after(0.06)).room(0.7, 0.25)
    }),
    ("take-weapon", -16.0, || {
        let drawn = whoosh(0.2, [2000.0, 5500.0], 0.8).gain(0.4) + latch(520.0).after(0.16);
        let chord = jingle("D3 A3 D4", 0.0, |pitch| brass(0.35, pitch)) + thump(0.3, 150.0, 60.0);
        (drawn + chord.level(1.0).after(0.2)).room(0.7, 0.25)
    }),
    ("take-power", -17.0, || {
        let surge = |pitch: f32| saw(0.7, [pitch / 2.0, pitch, pitch, pitch]);
        let chord = jingle("A3 E4 A4", 0.0, surge).resonant([300.0, 2000.0, 5000.0], 3.0);
        let sparks = scatter(0.3, 6, [1800.0, 3600.0], twinkle).gain(0.35).after(0.35);
        (chord.tremolo(16.0, 0.4).swell(0.5).level(1.0) + sparks).room(0.6, 0.25)
    }),
    ("upgrade", -17.0, || {
        let anvil = ring(0.45, 880.0, IRON) + snap(0.02, 3000.0);
        let tune = jingle("A4 C#5 E5 A5 C#6 E6", 0.06, |pitch| harp(0.2, pitch));
        (anvil.level(0.8) + tune.after(0.14)).room(0.8, 0.3)
    }),
    ("menu-move", -27.0, || ring(0.09, 880.0, WOOD)),
    ("menu-select", -23.0, || jingle("D5 A5", 0.06, twinkle) + clack(590.0).gain(0.4)),
];

/// A heel, then the sole on grit.
fn footfall() -> Wave {
    let grit = crackle(0.09, 1500.0).band(2200.0, 0.9).swell(0.25).level(0.22);
    thump(0.08, 170.0, 80.0).gain(0.7) + snap(0.06, 520.0).low(1500.0) + grit.after(0.02)
}
