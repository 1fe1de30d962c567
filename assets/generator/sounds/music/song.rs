//! Turns parts into a stereo loop.

use std::f32::consts::FRAC_PI_4;
use std::ops::Range;

use super::notation::{Chord, notes, pitch};
use crate::sources::Dice;
use crate::wave::{Wave, amplitude, samples};

/// Every piece has this mean loudness, in decibels below full scale: well under the effects.
const LOUDNESS: f32 = -23.0;

/// Makes a note from how long it is held, in seconds, and its pitch.
pub type Instrument = fn(f32, f32) -> Wave;

/// A part's place in the mix: its level in decibels, its pan from -1 to 1, and its share of reverb.
pub struct Seat(pub f32, pub f32, pub f32);

pub struct Song {
    /// The shortest note lasts this many seconds.
    step: f32,
    steps_a_bar: usize,
    /// Each bar has one chord.
    chords: Vec<Chord>,
    room_seconds: f32,
    dry: [Wave; 2],
    to_room: Wave,
}

impl Song {
    pub fn new(step: f32, steps_a_bar: usize, room_seconds: f32, chords: &str) -> Self {
        let chords = chords.split_whitespace().map(Chord::new).collect();
        let (dry, to_room) = Default::default();
        Self { step, steps_a_bar, chords, room_seconds, dry, to_room }
    }

    pub fn seconds(&self, bar: usize, step: usize) -> f32 {
        (bar * self.steps_a_bar + step) as f32 * self.step
    }

    /// Plays a melody that starts at `bar`.
    pub fn tune(&self, instrument: Instrument, bar: usize, text: &str) -> Wave {
        let mut part = Wave::default();
        for note in notes(text, self.steps_a_bar) {
            let sound = instrument(self.seconds(0, note.steps), pitch(note.name));
            self.strike(&mut part, &sound, bar, note.start);
        }
        part
    }

    /// Plays a figure that follows the chords through some bars. `0+1+2` is three tones together.
    pub fn figure(
        &self,
        instrument: Instrument,
        bars: Range<usize>,
        floor: &str,
        text: &str,
    ) -> Wave {
        let mut part = Wave::default();
        for bar in bars {
            for note in notes(text, self.steps_a_bar) {
                for tone in note.name.split('+') {
                    let pitch = self.chords[bar].tone(tone, floor);
                    let sound = instrument(self.seconds(0, note.steps), pitch);
                    self.strike(&mut part, &sound, bar, note.start);
                }
            }
        }
        part
    }

    /// Repeats a pattern through some bars, a character a step: `X` hard, `x` soft, `.` a rest.
    pub fn beat(&self, drum: Wave, bars: Range<usize>, pattern: &str) -> Wave {
        let mut part = Wave::default();
        let strokes = pattern.chars().filter(|stroke| *stroke != ' ').cycle();
        for (step, stroke) in strokes.take(bars.len() * self.steps_a_bar).enumerate() {
            if stroke != '.' {
                let force = if stroke == 'X' { 1.0 } else { 0.5 };
                self.strike(&mut part, &drum.clone().gain(force), bars.start, step);
            }
        }
        part
    }

    /// No two notes are played quite as hard, and the first of a bar is played hardest.
    fn strike(&self, part: &mut Wave, sound: &Wave, bar: usize, step: usize) {
        let time = self.seconds(bar, step);
        let accent = if step.is_multiple_of(self.steps_a_bar) { 1.0 } else { 0.88 };
        part.lay(sound, time, accent * Dice::new(time.sqrt()).between([0.85, 1.0]));
    }

    /// Adds a part, as loud as its seat says whenever it is playing.
    pub fn add(&mut self, Seat(decibels, pan, room): Seat, part: Wave) {
        let floor = part.loudest_moment().powi(2) / 30.0;
        let playing: Vec<_> = part.powers().into_iter().filter(|power| *power > floor).collect();
        let gain = amplitude(decibels) / root_mean(&playing);
        let (right, left) = ((pan + 1.0) * FRAC_PI_4).sin_cos();
        self.dry[0].lay(&part, 0.0, gain * left);
        self.dry[1].lay(&part, 0.0, gain * right);
        self.to_room.lay(&part, 0.0, gain * room);
    }

    /// Whatever rings past the end is added to the start, so the loop has no seam.
    pub fn mix(self) -> [Wave; 2] {
        let length = samples(self.seconds(self.chords.len(), 0));
        let wet = self.to_room.reflections(self.room_seconds);
        let channels = [0, 1].map(|side| {
            let whole = (self.dry[side].clone() + wet[side].clone()).high(32.0);
            // Lifts the treble, which the codec thins at this rate.
            let whole = whole.clone() + whole.band(5000.0, 0.6).gain(0.7);
            whole.0.chunks(length).map(|lap| Wave(lap.to_vec())).sum::<Wave>()
        });
        let powers: Vec<_> = channels.iter().flat_map(Wave::powers).collect();
        let gain = amplitude(LOUDNESS) / root_mean(&powers);
        channels.map(|channel| channel.gain(gain).rounded_off())
    }
}

fn root_mean(powers: &[f32]) -> f32 {
    (powers.iter().sum::<f32>() / powers.len() as f32).sqrt()
}
