//! Decodes the store's sounds, and caches the effects.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::sync::{Arc, OnceLock};

use kira::sound::static_sound::StaticSoundData;

use crate::content::{ContentStore, MUSIC_PREFIX};
use crate::platform::threads::Task;

pub(super) struct Clips {
    store: ContentStore,
    effects: BTreeMap<Arc<str>, OnceLock<Option<StaticSoundData>>>,
}

impl Clips {
    pub(super) fn new(store: ContentStore) -> Arc<Self> {
        let effects = store.sound_names().filter(|name| !name.starts_with(MUSIC_PREFIX));
        let effects = effects.map(|name| (name.into(), OnceLock::new())).collect();
        Arc::new(Self { store, effects })
    }

    pub(super) fn decode(&self, name: &str) -> Option<StaticSoundData> {
        StaticSoundData::from_cursor(Cursor::new(self.store.sound(name)?)).ok()
    }

    /// Returns a copy of an effect's name, and its samples. The first call for each decodes it.
    pub(super) fn effect(&self, name: &str) -> Option<(Arc<str>, StaticSoundData)> {
        let (name, clip) = self.effects.get_key_value(self.store.sound_name(name)?)?;
        Some((name.clone(), clip.get_or_init(|| self.decode(name)).clone()?))
    }

    /// Decodes every effect on another thread, so that the game's thread does not have to.
    pub(super) fn decode_effects_ahead(self: Arc<Self>) {
        Task::spawn(move || self.effects.keys().filter_map(|name| self.effect(name)).count());
    }
}
