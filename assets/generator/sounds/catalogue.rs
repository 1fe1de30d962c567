//! The list of sounds, and the way from each recipe to an Ogg Vorbis file.

use std::error::Error;

use vorbis_rs::{VorbisBitrateManagementStrategy, VorbisEncoderBuilder};

use crate::effects;
use crate::music::{self, Song};
use crate::wave::{RATE, Wave, amplitude};

/// Vorbis qualities, from -0.2 to 1: as high as the budget for all the files allows.
const EFFECT_QUALITY: f32 = 0.0;
const MUSIC_QUALITY: f32 = -0.1;

/// A name, the loudness of its loudest moment in decibels below full scale, and its recipe.
pub type Effect = (&'static str, f32, fn() -> Wave);
pub type Piece = (&'static str, fn() -> Song);

enum Recipe {
    Effect(f32, fn() -> Wave),
    Piece(fn() -> Song),
}

pub struct Entry {
    pub name: &'static str,
    recipe: Recipe,
}

pub fn everything() -> impl Iterator<Item = Entry> {
    let effects = effects::ALL.iter().copied().flatten();
    effects
        .map(|&(name, loudness, make)| Entry { name, recipe: Recipe::Effect(loudness, make) })
        .chain(music::ALL.map(|(name, compose)| Entry { name, recipe: Recipe::Piece(compose) }))
}

impl Entry {
    pub fn file_name(&self) -> String {
        format!("{}.ogg", self.name)
    }

    pub fn encode(&self) -> Result<Vec<u8>, Box<dyn Error>> {
        let (channels, target_quality) = match self.recipe {
            Recipe::Effect(loudness, make) => (vec![finish(make(), loudness)], EFFECT_QUALITY),
            Recipe::Piece(compose) => (compose().mix().into(), MUSIC_QUALITY),
        };
        let (rate, count) = ((RATE as u32).try_into()?, (channels.len() as u8).try_into()?);
        // The stream's serial number is fixed, where it is usually random.
        let mut encoder = VorbisEncoderBuilder::new_with_serial(rate, count, Vec::new(), 1)
            .bitrate_management_strategy(VorbisBitrateManagementStrategy::QualityVbr {
                target_quality,
            })
            .build()?;
        let mut blocks: Vec<_> = channels.iter().map(|channel| channel.0.chunks(4096)).collect();
        while let Some(block) = blocks.iter_mut().map(Iterator::next).collect::<Option<Vec<_>>>() {
            encoder.encode_audio_block(block)?;
        }
        Ok(encoder.finish()?)
    }
}

/// Centres an effect, sets its loudness, cuts its inaudible tail and brings both ends to zero.
fn finish(wave: Wave, loudness: f32) -> Wave {
    let wave = wave.high(35.0);
    let scale = amplitude(loudness) / wave.loudest_moment();
    let mut wave = wave.gain(scale).rounded_off();
    let floor = wave.peak() * amplitude(-42.0);
    wave.0.truncate(wave.0.iter().rposition(|sample| sample.abs() > floor).unwrap_or(0));
    let fade = wave.seconds() * 0.15;
    // The codec smears an attack backwards, so it gets a moment of silence to smear into.
    wave.attack(0.0005).release(fade).after(0.016)
}
