//! Music: one looping piece at a time.
//!
//! A piece is decoded whole on a thread, so that its loop is exact to the sample and needs no seek.

use std::sync::Arc;

use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::track::TrackHandle;
use kira::{Easing, Tween};

use super::clips::Clips;
use super::tween_over;
use crate::platform::threads::Task;

const FADE_MILLISECONDS: u64 = 1500;

pub(super) struct Music {
    pub(super) track: TrackHandle,
    clips: Arc<Clips>,
    wanted: Option<String>,
    decoding: Option<Task<Option<StaticSoundData>>>,
    playing: Option<StaticSoundHandle>,
}

impl Music {
    pub(super) fn new(track: TrackHandle, clips: Arc<Clips>) -> Self {
        Self { track, clips, wanted: None, decoding: None, playing: None }
    }

    pub(super) fn set(&mut self, name: Option<&str>) {
        if self.wanted.as_deref() != name {
            self.wanted = name.map(str::to_owned);
            let clips = self.clips.clone();
            self.decoding =
                self.wanted.clone().map(|name| Task::spawn(move || clips.decode(&name)));
            if self.decoding.is_none() {
                self.fade_to(None);
            }
        }
        if let Some(decoded) = self.decoding.take_if(|task| task.is_finished()) {
            self.fade_to(decoded.join());
        }
    }

    fn fade_to(&mut self, piece: Option<StaticSoundData>) {
        // kira fades in decibels, so two straight fades would leave a hole between them.
        let fade = |easing| Tween { easing, ..tween_over(FADE_MILLISECONDS) };
        if let Some(mut last) = self.playing.take() {
            last.stop(fade(Easing::InPowi(4)));
        }
        self.playing = piece.and_then(|piece| {
            self.track.play(piece.loop_region(..).fade_in_tween(fade(Easing::OutPowi(4)))).ok()
        });
    }

    #[cfg(test)]
    pub(super) fn is_decoding(&self) -> bool {
        self.decoding.is_some()
    }
}
