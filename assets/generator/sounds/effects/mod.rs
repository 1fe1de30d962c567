//! Every effect: a few layers, each weighted by its peak.

mod beasts;
mod combat;
mod monsters;
mod player;
mod spells;
mod wilds;
mod world;

use crate::catalogue::Effect;
use crate::music::notation::pitch;
use crate::wave::Wave;

pub const ALL: &[&[Effect]] =
    &[combat::ALL, spells::ALL, monsters::ALL, player::ALL, world::ALL, wilds::ALL, beasts::ALL];

/// Notes such as `"C5 E5 G5"`, one every `gap` seconds.
fn jingle(notes: &str, gap: f32, instrument: impl Fn(f32) -> Wave) -> Wave {
    let notes = notes.split_whitespace().enumerate();
    notes
        .map(|(index, note)| instrument(pitch(note)).after(gap * index as f32))
        .sum::<Wave>()
        .level(1.0)
}
