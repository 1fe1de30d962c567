//! Weapons and blows.

use crate::catalogue::Effect;
use crate::sources::*;
use crate::voice::{AH, OH, OO, UH, throat};
use crate::wave::{Wave, glide};

pub const ALL: &[Effect] = &[
    ("fire-sickle", -17.0, || {
        let edge = ring(0.3, 2350.0, IRON).attack(0.03).level(0.14);
        whoosh(0.24, [450.0, 2600.0, 1300.0, 500.0], 0.35)
            + whoosh(0.2, [180.0, 420.0, 200.0], 0.4).gain(0.6)
            + edge.after(0.06)
    }),
    ("fire-pistol", -12.5, || gunshot(0.3, 220.0).room(0.7, 0.22)),
    ("fire-scattergun", -11.0, || {
        let both_barrels = gunshot(0.6, 140.0) + blast(0.45, 5000.0, 400.0).gain(0.7).after(0.014);
        let pump = latch(620.0).after(0.42) + latch(840.0).after(0.55);
        (both_barrels + pump.gain(0.22)).room(0.8, 0.22)
    }),
    ("fire-staff", -14.0, || {
        let bolt = fm(0.38, glide(1900.0, 240.0, 0.06), 1.41, glide(4.0, 0.6, 0.1)).struck();
        (bolt + arc(0.3, [320.0, 110.0]).struck().gain(0.8) + thump(0.2, 240.0, 70.0).gain(0.7))
            .room(0.7, 0.25)
    }),
    ("fire-skull", -13.0, || {
        let howl = throat(0.6, [330.0, 210.0, 140.0, 100.0], 0.6).say([AH, OH, OO], 1.1);
        let breath = whoosh(0.5, [1800.0, 600.0, 250.0], 0.1).gain(0.6);
        (howl.drive(2.0).swell(0.06) + breath + thump(0.4, 150.0, 45.0).gain(0.8)).room(0.9, 0.35)
    }),
    ("empty", -25.0, || latch(1500.0) + clack(900.0).gain(0.5).after(0.07)),
    ("switch", -24.0, || whoosh(0.13, [700.0, 2200.0], 0.6).gain(0.35) + latch(760.0).after(0.11)),
    ("hit", -18.0, blow),
    ("hit-strong", -14.5, || {
        let crunch = scatter(0.1, 7, [900.0, 3000.0], pebble).gain(0.8);
        let bright = ring(0.3, 1320.0, CHIME).gain(0.45);
        (blow() + thump(0.26, 190.0, 55.0) + crunch).drive(2.0) + bright
    }),
    ("hit-weak", -23.0, || ring(0.09, 310.0, WOOD) + snap(0.05, 600.0).low(1200.0).gain(0.6)),
    ("hit-critical", -13.0, || {
        let shine = ring(0.45, 1760.0, IRON) + ring(0.4, 2640.0, CHIME).after(0.045);
        let crack = (blow() + thump(0.3, 260.0, 50.0) + snap(0.09, 3500.0)).drive(3.0);
        (crack + shine.level(0.7)).room(0.5, 0.2)
    }),
    ("bite", -17.0, || {
        let snarl = throat(0.16, [130.0, 190.0], 1.0).say([UH, AH], 0.9).swell(0.7).gain(0.55);
        let teeth = clack(1250.0) + scatter(0.08, 6, [1200.0, 3500.0], pebble).gain(0.5);
        snarl + (teeth + thump(0.1, 260.0, 110.0).gain(0.6)).after(0.12)
    }),
    ("slam", -12.0, || {
        let rubble = scatter(0.5, 18, [350.0, 2200.0], pebble).gain(0.35).after(0.06);
        (thump(0.6, 150.0, 42.0) + blast(0.5, 2400.0, 160.0) + rubble).room(0.8, 0.2)
    }),
    ("musket", -13.0, || {
        let flint = clack(2100.0).gain(0.35) + snap(0.06, 5000.0).gain(0.2);
        (flint + gunshot(0.5, 170.0).low(4200.0).after(0.04)).room(0.9, 0.3)
    }),
    ("charge", -16.0, || {
        let roar = throat(0.65, [75.0, 120.0, 135.0], 1.0).say([OH, AH], 1.3).drive(2.5);
        let feet = (0..6).map(|step| thump(0.12, 170.0, 65.0).after((step as f32 / 9.0).powf(0.8)));
        roar.swell(0.4).gain(0.7)
            + feet.sum::<Wave>().level(0.7)
            + whoosh(0.7, [250.0, 1400.0], 0.7).gain(0.4)
    }),
    // This warning is the only pure, rising tone, so that it is heard through a fight.
    ("windup", -19.0, || {
        let rise = fm(0.36, [330.0, 470.0, 740.0, 1250.0], 2.0, [0.4, 1.5]);
        (rise.tremolo([14.0, 34.0], 0.55) + whoosh(0.36, [800.0, 3800.0], 0.8).gain(0.3))
            .swell(0.85)
    }),
];

fn gunshot(seconds: f32, punch: f32) -> Wave {
    let crack = noise(0.025).high(1800.0).struck();
    let body = snap(seconds / 2.5, punch * 4.0) + blast(seconds, 7000.0, punch * 3.0);
    (crack + body + thump(seconds * 0.7, punch * 1.4, punch / 3.2))
        .drive(2.2)
        .release(seconds / 2.0)
}

fn blow() -> Wave {
    thump(0.14, 320.0, 110.0).gain(0.6)
        + snap(0.12, 1100.0).drive(2.0)
        + snap(0.02, 3200.0).gain(0.5)
}

/// Two pieces of metal that catch.
pub fn latch(pitch: f32) -> Wave {
    clack(pitch).gain(0.6) + (clink(pitch * 1.4).gain(0.7) + clack(pitch * 0.6)).after(0.022)
}
