//! The committed sounds are what the generator makes.

use vorbis_rs::VorbisDecoder;

use crate::FOLDER;
use crate::catalogue::{self, Entry};
use crate::wave::samples;

/// The difference from the file must be this many decibels below the sound as a whole. Rounding in
/// another build changes some of the codec's choices, so the two need not be equal.
const WHOLE_MARGIN: f32 = 22.0;
/// Each stretch is also judged alone, so that one wrong note is not lost in a long piece.
const STRETCH_MARGIN: f32 = 12.0;
const STRETCH_SECONDS: f32 = 0.25;

/// Returns the samples of each channel.
fn decode(file: &[u8]) -> Vec<Vec<f32>> {
    let mut decoder = VorbisDecoder::<&[u8]>::new(file).unwrap();
    let mut channels = vec![Vec::new(); decoder.channels().get().into()];
    while let Some(block) = decoder.decode_audio_block().unwrap() {
        channels.iter_mut().zip(block.samples()).for_each(|(all, more)| all.extend(*more));
    }
    channels
}

/// Returns how many decibels the difference between two sounds is below the stored one.
fn margin(made: &[f32], stored: &[f32]) -> f32 {
    let error: f32 = made.iter().zip(stored).map(|(a, b)| (a - b).powi(2)).sum();
    // The constant keeps errors in near silence from counting.
    let energy = stored.iter().map(|sample| sample * sample).sum::<f32>() + 0.05;
    10.0 * (energy / error).log10()
}

/// Makes a sound whole, and says where it first differs from its file.
fn difference(entry: Entry) -> Option<String> {
    let name = entry.file_name();
    let made = decode(&entry.encode().unwrap());
    let stored = decode(&std::fs::read(format!("{FOLDER}/{name}")).unwrap());
    // An effect ends where it falls below a threshold, which rounding can move a little.
    if made.len() != stored.len() || made[0].len().abs_diff(stored[0].len()) > samples(0.02) {
        return Some(format!("{name} has another length or number of channels"));
    }
    made.iter().zip(&stored).find_map(|(made, stored)| {
        let length = samples(STRETCH_SECONDS);
        let mut stretches = made.chunks(length).zip(stored.chunks(length));
        if let Some(index) = stretches.position(|(a, b)| margin(a, b) < STRETCH_MARGIN) {
            return Some(format!("{name} differs at {} s", index as f32 * STRETCH_SECONDS));
        }
        let margin = margin(made, stored);
        (margin < WHOLE_MARGIN).then(|| format!("{name} differs, only {margin:.0} dB down"))
    })
}

#[test]
fn the_committed_sounds_are_what_the_generator_makes() {
    let stale = Vec::from_iter(catalogue::everything().filter_map(difference));
    assert!(stale.is_empty(), "run generate-sounds for these:\n{}", stale.join("\n"));
}

#[test]
fn the_committed_sounds_are_those_of_the_catalogue_and_fit_their_budget() {
    let (mut committed, mut bytes) = (Vec::new(), 0);
    for file in std::fs::read_dir(FOLDER).unwrap().flatten() {
        committed.push(file.file_name().into_string().unwrap());
        bytes += file.metadata().unwrap().len();
    }
    let mut listed: Vec<_> = catalogue::everything().map(|entry| entry.file_name()).collect();
    committed.sort();
    listed.sort();
    assert_eq!(committed, listed);
    assert!(bytes <= 1_950_000, "{bytes} bytes");
}

#[test]
fn a_sound_comes_out_the_same_every_time() {
    let entry = catalogue::everything().find(|entry| entry.name == "thornhound-pain").unwrap();
    assert_eq!(entry.encode().unwrap(), entry.encode().unwrap());
}
