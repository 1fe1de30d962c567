//! Plays the store's effects and music by name. It knows nothing of the game.
//!
//! No call waits for the device: mixing, and decoding music, have threads of their own.

mod clips;
mod effects;
mod limiter;
mod listener;
mod music;
#[cfg(test)]
mod tests;

use std::any::Any;
use std::error::Error;
use std::sync::Arc;
use std::time::Duration;

use glam::DVec2;
use kira::backend::Backend;
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings, Decibels, Tween};

use crate::content::ContentStore;
use crate::platform::sound::Device;
use crate::source::Diagnostic;
use clips::Clips;
use effects::Effects;
use limiter::Limiter;
use listener::Listener;
use music::Music;

/// The part of the music's amplitude that is left while the game is paused.
const DUCKED: f32 = 0.3;

/// The volume settings, each an amplitude from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Volumes {
    pub(crate) effects: f32,
    pub(crate) music: f32,
}

pub(crate) struct Audio {
    clips: Arc<Clips>,
    effects: Effects,
    music: Music,
    volumes: Volumes,
    is_paused: bool,
    /// kira's manager is held only because dropping it closes the device.
    _manager: Box<dyn Any>,
}

impl Audio {
    /// Opens the default device at full volume, or gives the warning to show in place of sound.
    pub(crate) fn open(store: ContentStore) -> Result<Self, Diagnostic> {
        let audio = Self::open_on::<Device>(Default::default(), store)?;
        audio.clips.clone().decode_effects_ahead();
        Ok(audio)
    }

    pub(crate) fn open_on<B>(
        backend_settings: B::Settings,
        store: ContentStore,
    ) -> Result<Self, Diagnostic>
    where
        B: Backend<Settings: Default, Error: Error> + 'static,
    {
        let settings = AudioManagerSettings {
            backend_settings,
            main_track_builder: MainTrackBuilder::new()
                .with_built_effect(Box::<Limiter>::default()),
            ..Default::default()
        };
        let mut manager = AudioManager::<B>::new(settings).map_err(no_sound)?;
        let mut track = || manager.add_sub_track(Default::default()).map_err(no_sound);
        let clips = Clips::new(store);
        Ok(Self {
            effects: Effects::new(track()?, clips.clone()),
            music: Music::new(track()?, clips.clone()),
            clips,
            volumes: Volumes { effects: 1.0, music: 1.0 },
            is_paused: false,
            _manager: Box::new(manager),
        })
    }

    /// Places the player's ears, in tiles, with x east and y south. Playing effects follow.
    pub(crate) fn listen_from(&mut self, position: DVec2, forward: DVec2) {
        self.effects.listen_as(Listener::new(position, forward));
    }

    /// Plays an effect at a position, or without one as the player's own. An unknown name is
    /// silent.
    pub(crate) fn play(&mut self, name: &str, at: Option<DVec2>) {
        self.effects.play(name, at);
    }

    /// Loops a piece of music, fading from the previous one. Call it every frame, since a piece
    /// starts on the first call after it has been decoded.
    pub(crate) fn set_music(&mut self, name: Option<&str>) {
        self.music.set(name);
    }

    pub(crate) fn set_volumes(&mut self, volumes: Volumes) {
        if std::mem::replace(&mut self.volumes, volumes) != volumes {
            self.apply_volumes(Tween::default());
        }
    }

    /// Lowers the music while paused. Effects go on, since menus have them too.
    pub(crate) fn set_paused(&mut self, is_paused: bool) {
        if std::mem::replace(&mut self.is_paused, is_paused) != is_paused {
            self.apply_volumes(tween_over(250));
        }
    }

    fn apply_volumes(&mut self, tween: Tween) {
        let Volumes { effects, music } = self.volumes;
        let scaled = |volume: f32| volume.clamp(0.0, 1.0);
        let ducking = if self.is_paused { DUCKED } else { 1.0 };
        self.effects.track.set_volume(decibels(scaled(effects)), tween);
        self.music.track.set_volume(decibels(scaled(music) * ducking), tween);
    }
}

fn no_sound(cause: impl Error) -> Diagnostic {
    Diagnostic::warning("no-sound", format!("playing without sound: {cause}"))
        .help("`--mute` skips sound, and this warning")
}

/// Converts an amplitude to decibels. Zero, and anything that is not a number, is silence.
fn decibels(amplitude: f32) -> Decibels {
    Decibels((20.0 * amplitude.log10()).max(Decibels::SILENCE.0))
}

fn tween_over(milliseconds: u64) -> Tween {
    Tween { duration: Duration::from_millis(milliseconds), ..Default::default() }
}
