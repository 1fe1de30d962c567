//! The effects that are playing, and which of them stop when there are too many.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DVec2;
use kira::sound::PlaybackState;
use kira::sound::static_sound::StaticSoundHandle;
use kira::track::TrackHandle;

use super::clips::Clips;
use super::listener::Listener;
use super::{decibels, tween_over};

pub(super) const MAX_VOICES: usize = 24;
pub(super) const MAX_VOICES_PER_EFFECT: usize = 4;
/// Copies of an effect that start within this many seconds are merged, since they would only sound
/// like one that is too loud.
const MERGE_SECONDS: f64 = 0.03;
/// The playback rates that the repeats of an effect take in turn.
const PITCHES: [f64; 7] = [1.0, 0.96, 1.03, 0.98, 1.05, 0.95, 1.02];
/// Effects longer than this many seconds are tunes or rare, and keep their pitch.
const MAX_VARIED_SECONDS: f64 = 2.0;

struct Voice {
    name: Arc<str>,
    at: Option<DVec2>,
    seconds: f64,
    handle: StaticSoundHandle,
}

impl Voice {
    /// How much it matters that the voice keeps playing: little if it is faint or nearly over.
    fn priority(&self, listener: &Listener) -> f32 {
        priority_at(self.at, listener) * (1.0 - self.handle.position() / self.seconds) as f32
    }

    fn follow(&mut self, listener: &Listener, milliseconds: u64) {
        let heard = listener.hears(self.at);
        self.handle.set_volume(decibels(heard.amplitude), tween_over(milliseconds));
        self.handle.set_panning(heard.panning, tween_over(milliseconds));
    }
}

/// The priority of a new sound. The player's own sounds outrank any in the world.
fn priority_at(at: Option<DVec2>, listener: &Listener) -> f32 {
    if at.is_none() { 4.0 } else { listener.hears(at).amplitude }
}

pub(super) struct Effects {
    pub(super) track: TrackHandle,
    clips: Arc<Clips>,
    listener: Listener,
    voices: Vec<Voice>,
    times_played: BTreeMap<Arc<str>, usize>,
}

impl Effects {
    pub(super) fn new(track: TrackHandle, clips: Arc<Clips>) -> Self {
        Self {
            track,
            clips,
            listener: Listener::default(),
            voices: Vec::new(),
            times_played: BTreeMap::new(),
        }
    }

    pub(super) fn listen_as(&mut self, listener: Listener) {
        if std::mem::replace(&mut self.listener, listener) != listener {
            self.voices.iter_mut().for_each(|voice| voice.follow(&listener, 20));
        }
    }

    pub(super) fn play(&mut self, name: &str, at: Option<DVec2>) {
        let priority = priority_at(at, &self.listener);
        let Some((name, clip)) = self.clips.effect(name).filter(|_| priority > 0.0) else { return };
        self.voices.retain(|voice| voice.handle.state() != PlaybackState::Stopped);

        let is_duplicate =
            |voice: &&mut Voice| voice.name == name && voice.handle.position() < MERGE_SECONDS;
        if let Some(duplicate) = self.voices.iter_mut().find(is_duplicate) {
            if priority > priority_at(duplicate.at, &self.listener) {
                duplicate.at = at;
                duplicate.follow(&self.listener, 0);
            }
            return;
        }
        if !self.make_room(&name, priority) {
            return;
        }

        let seconds = clip.duration().as_secs_f64();
        let times = self.times_played.entry(name.clone()).or_default();
        let pitch =
            if seconds < MAX_VARIED_SECONDS { PITCHES[*times % PITCHES.len()] } else { 1.0 };
        *times += 1;
        let heard = self.listener.hears(at);
        let sound = clip.volume(decibels(heard.amplitude)).panning(heard.panning);
        // The track is full only while the device takes no samples, when nobody would hear this.
        if let Ok(handle) = self.track.play(sound.playback_rate(pitch)) {
            self.voices.push(Voice { name, at, seconds, handle });
        }
    }

    /// Whether a new voice may start. At a limit, it replaces the voice of lowest priority if that
    /// is lower than its own.
    fn make_room(&mut self, name: &str, priority: f32) -> bool {
        let copies = self.voices.iter().filter(|voice| *voice.name == *name).count();
        let has_too_many_copies = copies >= MAX_VOICES_PER_EFFECT;
        if !has_too_many_copies && self.voices.len() < MAX_VOICES {
            return true;
        }
        let lowest = (self.voices.iter().enumerate())
            .filter(|(_, voice)| !has_too_many_copies || *voice.name == *name)
            .map(|(index, voice)| (index, voice.priority(&self.listener)))
            .min_by(|one, other| one.1.total_cmp(&other.1));
        let Some((index, _)) = lowest.filter(|&(_, lowest)| lowest < priority) else {
            return false;
        };
        self.voices.swap_remove(index).handle.stop(tween_over(30));
        true
    }

    #[cfg(test)]
    pub(super) fn playing(&self) -> Vec<&str> {
        self.voices.iter().map(|voice| &*voice.name).collect()
    }
}
