//! Mixes through a backend with no device, and measures the samples.

use std::cell::RefCell;
use std::convert::Infallible;
use std::rc::Rc;

use glam::{DVec2, dvec2};
use kira::Frame;
use kira::backend::{Backend, Renderer};

use super::effects::{MAX_VOICES, MAX_VOICES_PER_EFFECT};
use super::limiter::CEILING;
use super::{Audio, Clips, Volumes};
use crate::content::ContentStore;

/// The sample rate is low, so that a minute mixes quickly.
const RATE: u32 = 8000;
const FULL: Volumes = Volumes { effects: 1.0, music: 1.0 };
const NORTH: DVec2 = DVec2::NEG_Y;

#[derive(Clone, Default)]
struct Tape(Rc<RefCell<Option<Renderer>>>);

impl Backend for Tape {
    type Settings = Self;
    type Error = Infallible;

    fn setup(tape: Self, _: usize) -> Result<(Self, u32), Infallible> {
        Ok((tape, RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0.replace(Some(renderer));
        Ok(())
    }
}

impl Tape {
    fn record(&self, seconds: f64) -> Vec<Frame> {
        let mut renderer = self.0.borrow_mut();
        let renderer = renderer.as_mut().unwrap();
        let mut samples = vec![0.0; 2 * (seconds * f64::from(RATE)).round() as usize];
        for block in samples.chunks_mut(160) {
            renderer.on_start_processing();
            renderer.process(block, 2);
        }
        samples.chunks(2).map(|pair| Frame::new(pair[0], pair[1])).collect()
    }
}

/// Opens the audio on a test backend, with a listener at the origin who faces north.
fn open(volumes: Volumes) -> (Audio, Tape) {
    let tape = Tape::default();
    let mut audio = Audio::open_on::<Tape>(tape.clone(), ContentStore::builtin()).unwrap();
    audio.listen_from(DVec2::ZERO, NORTH);
    audio.set_volumes(volumes);
    tape.record(0.1);
    (audio, tape)
}

fn start_music(audio: &mut Audio, name: &str) {
    audio.set_music(Some(name));
    while audio.music.is_decoding() {
        std::thread::sleep(std::time::Duration::from_millis(1));
        audio.set_music(Some(name));
    }
}

/// The root mean square of each channel.
fn levels(frames: &[Frame]) -> Frame {
    let level = |channel: fn(&Frame) -> f32| {
        (frames.iter().map(|frame| channel(frame).powi(2)).sum::<f32>() / frames.len() as f32)
            .sqrt()
    };
    Frame::new(level(|frame| frame.left), level(|frame| frame.right))
}

fn level(frames: &[Frame]) -> f32 {
    let Frame { left, right } = levels(frames);
    left.hypot(right) / 2.0_f32.sqrt()
}

fn peak(frames: &[Frame]) -> f32 {
    frames.iter().map(|frame| frame.left.abs().max(frame.right.abs())).fold(0.0, f32::max)
}

fn effect(volumes: Volumes, at: Option<DVec2>) -> Vec<Frame> {
    let (mut audio, tape) = open(volumes);
    audio.play("heal", at);
    tape.record(0.5)
}

/// The third second of a piece, when it has faded in.
fn music(name: &str, volumes: Volumes, is_paused: bool) -> Vec<Frame> {
    let (mut audio, tape) = open(volumes);
    audio.set_paused(is_paused);
    start_music(&mut audio, name);
    tape.record(2.0);
    tape.record(1.0)
}

#[track_caller]
fn assert_scaled(frames: &[Frame], full: &[Frame], expected: f32) {
    let ratio = level(frames) / level(full);
    assert!((ratio - expected).abs() < 0.005, "{ratio} is not {expected}");
}

#[test]
fn an_effect_comes_from_the_side_where_it_is() {
    let heard = |x, y| levels(&effect(FULL, Some(dvec2(x, y))));
    let (east, west, ahead) = (heard(5.0, 0.0), heard(-5.0, 0.0), heard(0.0, -5.0));
    assert!(east.right > 3.0 * east.left && east.left > 0.0, "{east:?}");
    assert!(west.left > 3.0 * west.right && west.right > 0.0, "{west:?}");
    assert_eq!(ahead.left, ahead.right);
    assert!(heard(0.0, 5.0).left < ahead.left);
}

#[test]
fn a_playing_effect_changes_sides_when_the_listener_turns_round() {
    let (mut audio, tape) = open(FULL);
    audio.play("heal", Some(dvec2(5.0, 0.0)));
    audio.listen_from(DVec2::ZERO, -NORTH);
    tape.record(0.1);
    let heard = levels(&tape.record(0.3));
    assert!(heard.left > 3.0 * heard.right, "{heard:?}");
}

#[test]
fn an_effect_fades_with_distance_to_nothing_at_25_tiles() {
    let full = effect(FULL, None);
    for (tiles, expected) in [(0.0, 1.0), (2.0, 1.0), (13.5, 0.25), (22.7, 0.01)] {
        assert_scaled(&effect(FULL, Some(NORTH * tiles)), &full, expected);
    }
    for tiles in [25.0, 1e300, f64::INFINITY, f64::NAN] {
        assert_eq!(level(&effect(FULL, Some(NORTH * tiles))), 0.0);
    }
}

#[test]
fn each_volume_scales_its_own_sounds() {
    let volumes = Volumes { effects: 0.4, music: 0.1 };
    assert_scaled(&effect(volumes, None), &effect(FULL, None), 0.4);
    assert_scaled(&music("music-ash", volumes, false), &music("music-ash", FULL, false), 0.1);
}

#[test]
fn a_volume_out_of_range_is_silent_or_full() {
    for effects in [0.0, -1.0, f32::NAN] {
        assert_eq!(level(&effect(Volumes { effects, ..FULL }, None)), 0.0);
    }
    assert_eq!(effect(Volumes { effects: 9.0, ..FULL }, None), effect(FULL, None));
}

#[test]
fn pausing_lowers_the_music() {
    assert_scaled(&music("music-ash", FULL, true), &music("music-ash", FULL, false), 0.3);
}

#[test]
fn music_starts_again_after_its_end() {
    let length =
        Clips::new(ContentStore::builtin()).decode("music-coast").unwrap().duration().as_secs_f64();
    let (mut audio, tape) = open(FULL);
    start_music(&mut audio, "music-coast");
    tape.record(length + 2.0);
    let (again, first) = (tape.record(1.0), music("music-coast", FULL, false));
    let difference: Vec<_> = again.iter().zip(&first).map(|(one, other)| *one - *other).collect();
    assert!(level(&difference) < 0.01 * level(&first));
}

#[test]
fn one_piece_fades_into_the_next_without_a_hole_and_then_into_silence() {
    let (mut audio, tape) = open(FULL);
    start_music(&mut audio, "music-shadow");
    tape.record(2.0);
    let before = level(&tape.record(1.0));
    start_music(&mut audio, "music-storm");
    assert!(tape.record(2.0).chunks(2000).all(|quarter| level(quarter) > 0.4 * before));
    assert_scaled(&tape.record(1.0), &music("music-storm", FULL, false), 1.0);

    audio.set_music(None);
    assert!(level(&tape.record(2.0)) > 0.0);
    assert_eq!(level(&tape.record(0.1)), 0.0);
}

#[test]
fn an_unknown_name_is_silent() {
    let (mut audio, tape) = open(FULL);
    audio.play("trombone", None);
    start_music(&mut audio, "music-trombone");
    assert_eq!(level(&tape.record(0.5)), 0.0);
}

#[test]
fn a_repeat_has_a_slightly_different_pitch() {
    let (mut audio, tape) = open(FULL);
    let mut length = || {
        audio.play("heal", None);
        tape.record(2.5).iter().rposition(|frame| frame.left != 0.0).unwrap() as f32
    };
    let change = (length() / length() - 1.0).abs();
    assert!((0.01..0.06).contains(&change), "{change}");
}

#[test]
fn two_hundred_copies_at_once_sound_like_the_nearest() {
    let (mut audio, tape) = open(FULL);
    for step in (0..200).rev() {
        audio.play("heal", Some(NORTH * (3.0 + f64::from(step) / 10.0)));
    }
    assert_scaled(&tape.record(0.5), &effect(FULL, Some(NORTH * 3.0)), 1.0);
}

#[test]
fn a_crowd_neither_clips_nor_drowns_out_the_player() {
    let (mut audio, tape) = open(FULL);
    let store = ContentStore::builtin();
    let mut cries = store.sound_names().filter(|name| name.ends_with("-death")).collect::<Vec<_>>();
    cries.extend(["slam", "musket"]);
    let mut loudest = 0.0_f32;
    for _ in 0..20 {
        for (monster, cry) in (0..200).zip(cries.iter().cycle()) {
            audio.play(cry, Some(DVec2::from_angle(f64::from(monster))));
        }
        audio.play("fire-pistol", None);
        let playing = audio.effects.playing();
        let copies = |name| playing.iter().filter(|other| *other == name).count();
        assert!(playing.len() <= MAX_VOICES && playing.contains(&"fire-pistol"));
        assert!(playing.iter().all(|name| copies(name) <= MAX_VOICES_PER_EFFECT));
        loudest = loudest.max(peak(&tape.record(0.05)));
    }
    assert!((loudest - CEILING).abs() < 1e-4, "{loudest}");
}

#[test]
fn every_sound_decodes_to_something_audible_that_neither_clips_nor_clicks() {
    let store = ContentStore::builtin();
    assert!(store.sound_names().count() > 80);
    for name in store.sound_names() {
        let sound = Clips::new(ContentStore::builtin()).decode(name).unwrap();
        let frames = &sound.frames[..];
        let (first, last) = (frames[0], frames[frames.len() - 1]);
        let offset = frames.iter().map(|frame| frame.left).sum::<f32>() / frames.len() as f32;
        assert!((0.03..1.0).contains(&peak(frames)), "{name} peaks at {}", peak(frames));
        assert!(offset.abs() < 0.003, "{name} is off centre by {offset}");
        if name.starts_with("music-") {
            assert!((35..60).contains(&sound.duration().as_secs()), "{name}");
            assert!(peak(&[first - last]) < 0.03, "{name} jumps from {last:?} to {first:?}");
        } else {
            assert!(peak(&[first, last]) < 0.03, "{name} runs from {first:?} to {last:?}");
        }
    }
}

/// A 16-bit WAV file in which every sample is a quarter of full scale.
fn wav(channels: u16, rate: u32, frames: u32) -> Vec<u8> {
    let (block, length) = (2 * channels, 2 * u32::from(channels) * frames);
    let header: [&[u8]; 10] = [
        b"RIFF",
        &(36 + length).to_le_bytes(),
        b"WAVEfmt \x10\0\0\0\x01\0",
        &channels.to_le_bytes(),
        &rate.to_le_bytes(),
        &(rate * u32::from(block)).to_le_bytes(),
        &block.to_le_bytes(),
        b"\x10\0data",
        &length.to_le_bytes(),
        &[0, 0x20].repeat(length as usize / 2),
    ];
    header.concat()
}

fn mod_of(name: &str, bytes: Vec<u8>) -> Result<ContentStore, crate::Error> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("sounds")).unwrap();
    std::fs::write(folder.path().join("sounds").join(name), bytes).unwrap();
    let mods = crate::content::Mods::read(&[folder.path().to_owned()])?;
    Ok(ContentStore::builtin().with_mods(&mods))
}

#[test]
fn a_mods_sound_and_music_are_heard_in_place_of_the_games() {
    for name in ["heal", "cry", "music-forest"] {
        let (tape, store) = (Tape::default(), mod_of(&format!("{name}.wav"), wav(1, RATE, RATE)));
        let mut audio = Audio::open_on::<Tape>(tape.clone(), store.unwrap()).unwrap();
        audio.set_volumes(FULL);
        if name.starts_with("music") {
            start_music(&mut audio, name);
            tape.record(2.0);
        } else {
            audio.play(name, None);
        }
        tape.record(0.3);
        let heard = tape.record(0.2);
        assert!(heard[0].left > 0.02, "{name}");
        assert!(heard.iter().all(|it| (it.left - heard[0].left).abs() < 1e-3), "{name}");
    }
}

#[test]
fn a_mods_sound_that_would_be_silent_is_refused() {
    let cut_short = wav(1, RATE, RATE)[..999].to_vec();
    for bytes in
        [wav(6, RATE, 9), wav(1, 0, 9), wav(1, u32::MAX / 2, 9), wav(1, RATE, 0), cut_short]
    {
        let fault = mod_of("cry.wav", bytes).err().unwrap().to_string();
        assert!(fault.contains("cannot use the sound") && fault.contains("cry.wav"), "{fault}");
    }
}
