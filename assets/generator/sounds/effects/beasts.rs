//! The cries of the species that only the Wilds have, and of their guardians.

use super::monsters::{ALERT, DEATH, PAIN, chitter, fall, gargle, rumble, screech, wail};
use super::spells::flame;
use crate::catalogue::Effect;
use crate::music::instruments::bell;
use crate::sources::*;
use crate::voice::{AH, EE, EH, OH, OO, UH, throat};
use crate::wave::{Curve, Wave, glide};

pub const ALL: &[Effect] = &[
    ("hart-alert", ALERT, || bugle(0.7, [420.0, 640.0, 840.0, 830.0, 560.0])),
    ("hart-pain", PAIN, || bugle(0.2, [760.0, 900.0, 620.0]).tremolo(24.0, 0.6)),
    ("hart-death", DEATH, || bugle(0.75, [820.0, 700.0, 480.0, 300.0]) + fall(0.4).after(0.5)),
    ("drake-alert", ALERT, || {
        snarl(0.5, [150.0, 260.0, 210.0]) + flame(0.4).swell(0.3).gain(0.6).after(0.25)
    }),
    ("drake-pain", PAIN, || snarl(0.22, [380.0, 460.0, 280.0])),
    ("drake-death", DEATH, || {
        snarl(0.7, [400.0, 300.0, 170.0, 90.0])
            + whoosh(0.5, [4200.0, 1800.0], 0.2).gain(0.4).after(0.4)
    }),
    ("jelly-alert", ALERT - 2.0, || {
        glass(0.55, [520.0, 780.0, 1040.0]) + scatter(0.4, 6, [500.0, 1200.0], bubble).gain(0.5)
    }),
    ("jelly-pain", PAIN - 1.0, || glass(0.2, [1200.0, 800.0]) + bubble(600.0)),
    ("jelly-death", DEATH - 2.0, || {
        glass(0.75, glide(1100.0, 180.0, 0.3)) + scatter(0.6, 14, [200.0, 900.0], bubble).gain(0.7)
    }),
    ("beetle-alert", ALERT - 2.0, || {
        drone(0.55, [90.0, 150.0, 170.0]) + arc(0.15, 420.0).gain(0.5).after(0.4)
    }),
    ("beetle-pain", PAIN - 2.0, || drone(0.18, [260.0, 170.0]) + clack(520.0)),
    ("beetle-death", DEATH - 2.0, || {
        drone(0.7, glide(200.0, 40.0, 0.3)).tremolo([20.0, 6.0], 0.9) + clack(380.0).after(0.6)
    }),
    ("moth-alert", ALERT - 3.0, || flutter(0.6, [14.0, 26.0], [880.0, 1320.0])),
    ("moth-pain", PAIN - 2.0, || flutter(0.2, 38.0, [1700.0, 1250.0])),
    ("moth-death", DEATH - 3.0, || flutter(0.8, [30.0, 5.0], [1400.0, 440.0])),
    ("vespers-alert", ROAR, || {
        grunt(0.22, 80.0)
            + grunt(0.22, 92.0).after(0.3)
            + grunt(1.3, [70.0, 150.0, 135.0, 75.0]).after(0.7)
    }),
    ("vespers-pain", ALERT, || screech(0.45, [330.0, 520.0, 300.0], [EE, EH]) + grunt(0.45, 90.0)),
    ("vespers-death", ROAR, || {
        grunt(2.0, [170.0, 190.0, 110.0, 70.0, 40.0]).tremolo([9.0, 3.0], 0.5)
    }),
    ("eight-bells-alert", ROAR, || {
        gargle(1.8, [50.0, 84.0, 110.0, 62.0], [OO, OH, AH])
            + whoosh(1.8, [300.0, 1100.0], 0.5).gain(0.5)
    }),
    ("eight-bells-pain", ALERT, || gargle(0.45, [150.0, 80.0], [AH, OO])),
    ("eight-bells-death", ROAR, || gargle(2.0, [130.0, 96.0, 60.0, 34.0], [AH, OH, OO])),
    ("founder-alert", ROAR, || {
        rumble(1.8, [36.0, 55.0, 55.0, 44.0]) + siren(1.3, [196.0, 233.0, 233.0]).after(0.4)
    }),
    ("founder-pain", ALERT, || clink(190.0) + siren(0.4, [300.0, 210.0])),
    ("founder-death", ROAR, || {
        siren(2.0, glide(260.0, 50.0, 0.9)) + scatter(1.8, 16, [140.0, 700.0], clink).gain(0.7)
    }),
    ("tocsin-alert", ROAR, || {
        screech(1.1, [900.0, 1500.0, 1350.0, 800.0], [EE, EH, AH]).tremolo(31.0, 0.4)
            + blast(1.3, 1200.0, 110.0).after(0.5)
    }),
    ("tocsin-pain", ALERT, || {
        screech(0.35, [1600.0, 1050.0], [EE, AH]) + arc(0.3, 200.0).struck().gain(0.5)
    }),
    ("tocsin-death", ROAR, || {
        screech(1.9, [1500.0, 1250.0, 700.0, 260.0], [EE, AH, OH]).tremolo([30.0, 6.0], 0.6)
    }),
    ("hush-alert", ROAR - 2.0, || {
        whoosh(1.2, [2400.0, 3000.0], 0.4)
            + wail(1.3, [110.0, 165.0, 156.0], [OO, OH], 0.7).after(0.5)
    }),
    ("hush-pain", ALERT, || {
        wail(0.35, [520.0, 390.0], [EE, OH], 0.15) + chitter(0.3, 60.0, 1500.0).gain(0.6)
    }),
    ("hush-death", ROAR - 1.0, || wail(1.9, [440.0, 415.0, 294.0, 147.0, 98.0], [AH, OH, OO], 0.2)),
    ("toll", ALERT, || bell(0.0, 146.8).level(1.0) + thump(0.3, 110.0, 60.0).gain(0.4)),
    ("marked", PAIN, || {
        (sine(0.5, [330.0, 990.0]).tremolo(18.0, 0.8) + crackle(0.5, 300.0).band(1500.0, 1.0))
            .swell(0.8)
    }),
    ("gust", PAIN - 2.0, || whoosh(4.0, [260.0, 520.0, 900.0, 700.0, 380.0], 0.55)),
];

const ROAR: f32 = -13.0;

/// A stag's thin, rising call.
fn bugle(seconds: f32, pitch: impl Curve) -> Wave {
    throat(seconds, pitch, 0.08).say([OO, EE, UH], 0.8).swell(0.35).room(0.5, 0.25)
}

fn snarl(seconds: f32, pitch: impl Curve) -> Wave {
    throat(seconds, pitch, 0.9).say([EH, AH, UH], 0.95).drive(4.0).tremolo(34.0, 0.5).swell(0.25)
}

/// A wet finger on the rim of a glass.
fn glass(seconds: f32, pitch: impl Curve) -> Wave {
    fm(seconds, pitch, 2.01, 0.5).tremolo(9.0, 0.6).swell(0.3).level(1.0)
}

/// Hard wings.
fn drone(seconds: f32, pitch: impl Curve) -> Wave {
    pulse(seconds, pitch, 0.15).low(1800.0).swell(0.3).level(1.0)
}

/// Soft wings that beat `rate` times a second, and a faint whistle.
fn flutter(seconds: f32, rate: impl Curve, pitch: impl Curve) -> Wave {
    let wings = noise(seconds).band(700.0, 0.8).level(1.0);
    (wings + sine(seconds, pitch).gain(0.3)).tremolo(rate, 0.95).swell(0.3)
}

fn grunt(seconds: f32, pitch: impl Curve) -> Wave {
    throat(seconds, pitch, 1.0).say([UH, AH, OH], 1.35).drive(5.0).low(2600.0).swell(0.2).level(1.0)
}

/// A steam whistle.
fn siren(seconds: f32, pitch: impl Curve) -> Wave {
    let steam = noise(seconds).band(2200.0, 1.2).level(0.3);
    (pulse(seconds, pitch, 0.4).low(1500.0).level(0.8) + steam).swell(0.2)
}
