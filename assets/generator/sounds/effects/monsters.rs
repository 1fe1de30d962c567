//! Each monster's cries on seeing the player, being hurt and dying.

use super::spells::flame;
use crate::catalogue::Effect;
use crate::sources::*;
use crate::voice::{AH, EE, EH, OH, OO, UH, Vowel, throat};
use crate::wave::{Curve, Wave, glide};

pub const ALERT: f32 = -16.0;
pub const PAIN: f32 = -18.0;
pub const DEATH: f32 = -15.5;

pub const ALL: &[Effect] = &[
    ("thornhound-alert", ALERT, || {
        let growl = throat(0.4, [70.0, 95.0], 1.0).say([OH, UH], 1.1).tremolo(26.0, 0.7).swell(0.6);
        growl.gain(0.6) + bark(330.0).after(0.33) + bark(300.0).gain(0.9).after(0.55)
    }),
    ("thornhound-pain", PAIN, || {
        throat(0.2, [620.0, 980.0, 760.0, 520.0], 0.2).say([EH, AH, UH], 0.7).swell(0.2)
    }),
    ("thornhound-death", DEATH, || {
        let howl = throat(0.85, [520.0, 760.0, 640.0, 520.0, 400.0, 250.0], 0.15);
        howl.say([AH, OH, OO], 0.8).swell(0.15) + fall(0.5).after(0.55)
    }),
    ("sporecap-alert", ALERT, || {
        squelch(0.2, [110.0, 170.0])
            + squelch(0.3, [130.0, 260.0]).after(0.2)
            + puff(0.35).after(0.3)
    }),
    ("sporecap-pain", PAIN, || squelch(0.18, [380.0, 190.0]) + bubble(420.0) + puff(0.2)),
    ("sporecap-death", DEATH, || {
        let pop = thump(0.12, 620.0, 130.0) + scatter(0.45, 12, [180.0, 700.0], bubble).gain(0.6);
        pop + squelch(0.65, [300.0, 150.0, 80.0, 45.0]).gain(0.8) + puff(0.8)
    }),
    ("crab-alert", ALERT - 3.0, || {
        let claws = (clack(720.0) + clack(1100.0).after(0.018)).level(1.0);
        chitter(0.42, [28.0, 48.0], 2300.0) + claws.clone().after(0.4) + claws.after(0.52)
    }),
    ("crab-pain", PAIN - 2.0, || clack(900.0) + chitter(0.2, [150.0, 70.0], [3400.0, 2300.0])),
    ("crab-death", DEATH - 2.0, || {
        let shell = scatter(0.22, 12, [450.0, 1900.0], clack) + thump(0.15, 250.0, 90.0).gain(0.6);
        let froth = scatter(0.45, 10, [700.0, 1800.0], bubble).gain(0.3).after(0.25);
        shell + chitter(0.7, glide(120.0, 10.0, 0.2), [2900.0, 1400.0]).gain(0.8) + froth
    }),
    ("drowned-alert", ALERT, || {
        gargle(0.7, [85.0, 125.0, 118.0, 92.0], [UH, AH, OH]) + bones(0.3, 7).gain(0.4)
    }),
    ("drowned-pain", PAIN, || gargle(0.24, [160.0, 105.0], [AH, UH]) + bones(0.12, 4).gain(0.7)),
    ("drowned-death", DEATH, || {
        gargle(0.7, [150.0, 115.0, 80.0, 52.0], [AH, OH, OO]) + bones(0.65, 22).gain(0.8).after(0.3)
    }),
    ("imp-alert", ALERT, || {
        let laugh = |(index, pitch): (usize, f32)| {
            screech(0.1, [pitch, pitch * 1.15, pitch * 0.85], [EH, AH]).after(index as f32 * 0.115)
        };
        [560.0, 680.0, 620.0, 550.0, 470.0].into_iter().enumerate().map(laugh).sum()
    }),
    ("imp-pain", PAIN, || screech(0.2, [750.0, 1150.0, 820.0], [EE, EH])),
    ("imp-death", DEATH, || {
        let cry = screech(0.6, [820.0, 1200.0, 900.0, 560.0, 300.0], [EE, AH, OH]);
        cry.tremolo(19.0, 0.4) + flame(0.5).swell(0.2).gain(0.6).after(0.35)
    }),
    ("golem-alert", ALERT + 1.5, || rumble(0.95, [48.0, 72.0, 66.0, 50.0]).room(0.6, 0.2)),
    ("golem-pain", PAIN, || {
        rumble(0.3, [82.0, 56.0])
            + scatter(0.16, 6, [700.0, 2600.0], pebble)
            + clink(340.0).gain(0.5)
    }),
    ("golem-death", DEATH + 2.0, || {
        let collapse = scatter(0.8, 30, [200.0, 1800.0], pebble) + blast(0.7, 1500.0, 130.0);
        let ground = thump(0.5, 130.0, 40.0) + thump(0.4, 110.0, 42.0).gain(0.6).after(0.28);
        rumble(0.8, [78.0, 62.0, 44.0, 30.0]) + (collapse + ground).level(1.0).after(0.45)
    }),
    ("wisp-alert", ALERT - 2.0, || {
        let question = warble(0.45, [500.0, 1300.0, 900.0, 1900.0]).swell(0.5);
        (question + arc(0.45, [90.0, 240.0]).swell(0.6).gain(0.6)).echo(0.09, 0.3)
    }),
    ("wisp-pain", PAIN - 1.0, || (warble(0.22, [2100.0, 1100.0]) + arc(0.22, 330.0)).struck()),
    ("wisp-death", DEATH - 1.0, || {
        let failing = warble(0.75, glide(2300.0, 90.0, 0.2)).tremolo([40.0, 8.0], 0.8).swell(0.05);
        let glass = scatter(0.25, 8, [2000.0, 4500.0], twinkle).gain(0.5);
        failing + arc(0.6, [500.0, 60.0]).struck() + glass
    }),
    ("wraith-alert", ALERT - 1.0, || wail(0.85, [230.0, 330.0, 440.0, 415.0], [OO, AH, EE], 0.65)),
    ("wraith-pain", PAIN, || wail(0.26, [700.0, 800.0, 560.0], [EE, EH], 0.15)),
    ("wraith-death", DEATH, || {
        wail(1.1, [640.0, 830.0, 620.0, 410.0, 260.0, 150.0], [EE, AH, OH, OO], 0.15)
            + whoosh(1.1, [600.0, 1500.0, 4500.0], 0.6).gain(0.25)
    }),
];

/// A body meeting the floor.
pub fn fall(weight: f32) -> Wave {
    (thump(0.22, 150.0, 55.0) + snap(0.14, 420.0).gain(0.7)).level(weight)
}

fn bark(pitch: f32) -> Wave {
    let folds = throat(0.17, [pitch * 0.8, pitch * 1.2, pitch, pitch * 0.55], 0.7);
    folds.say([OH, AH, OO], 0.9).drive(3.0).swell(0.15)
}

fn squelch(seconds: f32, pitch: impl Curve) -> Wave {
    let wet = pulse(seconds, pitch, 0.3).resonant([250.0, 1400.0, 500.0], 6.0);
    wet.tremolo(23.0, 0.6).swell(0.3).level(1.0)
}

fn puff(seconds: f32) -> Wave {
    whoosh(seconds, [2600.0, 1300.0], 0.12).gain(0.35)
}

/// Ticks of shell on shell, `rate` of them a second.
pub fn chitter(seconds: f32, rate: impl Curve, pitch: impl Curve) -> Wave {
    let ticks = saw(seconds, rate).high(900.0);
    (ticks.clone().band(pitch, 12.0) + ticks.band(1250.0, 14.0).gain(0.6)).swell(0.3).drive(2.5)
}

pub fn gargle<const COUNT: usize>(seconds: f32, pitch: impl Curve, vowels: [Vowel; COUNT]) -> Wave {
    let groan = throat(seconds, pitch, 0.8).say(vowels, 1.1).drive(2.0).tremolo([21.0, 13.0], 0.6);
    groan.swell(0.25) + scatter(seconds, (seconds * 16.0) as u32, [250.0, 750.0], bubble).gain(0.35)
}

fn bones(seconds: f32, count: u32) -> Wave {
    scatter(seconds, count, [520.0, 1500.0], clack)
}

pub fn screech<const COUNT: usize>(
    seconds: f32,
    pitch: impl Curve,
    vowels: [Vowel; COUNT],
) -> Wave {
    throat(seconds, pitch, 0.55).say(vowels, 0.68).drive(2.5).low(6000.0).swell(0.2)
}

/// A huge voice, and stone grinding on stone.
pub fn rumble(seconds: f32, pitch: impl Curve) -> Wave {
    let voice = throat(seconds, pitch, 0.9).say([OO, AH, OH], 1.8).drive(3.0);
    (voice + crackle(seconds, 500.0).band(700.0, 1.5).level(0.8)).swell(0.25).level(1.0)
}

fn warble(seconds: f32, pitch: impl Curve) -> Wave {
    let shaken = |time: f32| pitch.at(time, seconds) * (1.0 + 0.07 * (time * 150.0).sin());
    fm(seconds, shaken, 0.5, 1.3)
}

/// Three voices out of tune with each other, and a whisper, loudest at `part` of the way.
pub fn wail<const STOPS: usize, const COUNT: usize>(
    seconds: f32,
    pitch: [f32; STOPS],
    vowels: [Vowel; COUNT],
    part: f32,
) -> Wave {
    let voices =
        [1.0, 1.03, 1.41].map(|ratio| throat(seconds, pitch.map(|stop| stop * ratio), 0.05));
    let source = voices.into_iter().sum::<Wave>() + noise(seconds).gain(1.4);
    source.say(vowels, 0.85).swell(part).room(0.9, 0.6)
}
