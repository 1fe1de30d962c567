//! Magic. Each element keeps its material: fire, water, wood, electricity and voices.

use super::jingle;
use crate::catalogue::Effect;
use crate::sources::*;
use crate::voice::{AH, EE, OH, OO, throat};
use crate::wave::{Wave, glide};

pub const ALL: &[Effect] = &[
    ("cast-ember", -18.0, || flame(0.45).swell(0.2) + whoosh(0.4, [300.0, 1500.0, 600.0], 0.25)),
    ("cast-brine", -19.0, || {
        bubble(190.0)
            + scatter(0.26, 10, [400.0, 1200.0], bubble).gain(0.7)
            + whoosh(0.32, [900.0, 3200.0], 0.2).gain(0.45)
    }),
    ("cast-thorn", -20.0, || {
        pluck(0.25, 147.0, 1.0).gain(0.7)
            + clack(950.0).gain(0.7)
            + whoosh(0.24, [4200.0, 1500.0], 0.15).tremolo(55.0, 0.5)
    }),
    ("cast-spark", -19.0, || {
        arc(0.3, [180.0, 520.0]).swell(0.12)
            + sine(0.16, glide(3400.0, 700.0, 0.04)).struck().gain(0.6)
    }),
    ("cast-gloom", -18.0, || {
        let moan = fm(0.55, [260.0, 200.0, 120.0], 0.51, [1.0, 4.0, 2.0]).tremolo(11.0, 0.5);
        (moan + noise(0.55).say([EE, OO], 1.0).gain(0.9)).swell(0.3).room(0.7, 0.4)
    }),
    ("burst-ember", -15.0, || {
        blast(0.55, 4000.0, 300.0) + thump(0.35, 160.0, 50.0).gain(0.8) + flame(0.7).struck()
    }),
    ("burst-brine", -17.0, || {
        let splash = noise(0.45).band([1500.0, 3800.0], 0.8).struck().attack(0.012).level(1.0);
        let drops = scatter(0.4, 18, [500.0, 2400.0], bubble).gain(0.55).after(0.04);
        splash + thump(0.16, 240.0, 90.0).gain(0.6) + drops
    }),
    ("burst-thorn", -19.0, || {
        let leaves = crackle(0.35, [2500.0, 200.0]).band(4000.0, 0.8).struck().level(0.5);
        ring(0.14, 230.0, WOOD) + scatter(0.22, 11, [600.0, 2200.0], clack).gain(0.8) + leaves
    }),
    ("burst-spark", -17.0, || {
        let crack = noise(0.07).high(1200.0).struck() + thump(0.14, 420.0, 90.0).gain(0.6);
        (crack + arc(0.42, [420.0, 90.0]).struck().drive(2.0)).room(0.4, 0.2)
    }),
    ("burst-gloom", -16.0, || {
        let collapse = fm(0.55, glide(420.0, 65.0, 0.1), 1.37, [5.0, 1.0]).struck();
        (collapse + noise(0.5).say([AH, OO], 1.2).struck() + thump(0.4, 120.0, 42.0).gain(0.6))
            .room(0.8, 0.4)
    }),
    ("heal", -20.0, || {
        let glow = |pitch| fm(0.45, pitch, 2.0, [0.8, 0.1]).swell(0.15).tremolo(9.0, 0.3);
        jingle("F4 A4 C5 G5 A5", 0.07, glow).room(0.7, 0.35)
    }),
    ("blink", -19.0, || {
        let vanish = fm(0.16, [300.0, 700.0, 2600.0], 1.5, 2.0).struck().reversed();
        let appear = fm(0.2, glide(2800.0, 500.0, 0.04), 1.5, [2.0, 0.0]).struck();
        (vanish + appear.after(0.19) + whoosh(0.36, [900.0, 5000.0, 900.0], 0.5).gain(0.4))
            .room(0.5, 0.3)
    }),
    ("summon", -16.0, || {
        let chant =
            |pitch: f32| throat(0.9, [pitch * 0.8, pitch, pitch], 0.25).say([OO, OH, AH], 1.1);
        let arrival = thump(0.35, 170.0, 50.0) + ring(0.6, 311.0, BELL);
        (jingle("A2 Eb3 A3", 0.0, chant).swell(0.75) + arrival.level(0.8).after(0.72))
            .room(0.8, 0.3)
    }),
];

/// A fluttering roar with sparks in it.
pub fn flame(seconds: f32) -> Wave {
    let roar = noise(seconds).resonant(750.0, 1.3).tremolo([31.0, 17.0], 0.5).level(1.0);
    roar + crackle(seconds, 130.0).band(2800.0, 1.0).level(0.7)
}
