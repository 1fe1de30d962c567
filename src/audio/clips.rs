//! Decodes the built-in sounds, and keeps the effects.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::sync::{LazyLock, OnceLock};
use std::thread;

use kira::sound::static_sound::StaticSoundData;

use crate::assets::{builtin_sound, sound_names};

static EFFECTS: LazyLock<BTreeMap<&str, OnceLock<Option<StaticSoundData>>>> = LazyLock::new(|| {
    let effects = sound_names().filter(|name| !name.starts_with("music-"));
    effects.map(|name| (name, OnceLock::new())).collect()
});

pub(super) fn decode(name: &str) -> Option<StaticSoundData> {
    StaticSoundData::from_cursor(Cursor::new(builtin_sound(name)?)).ok()
}

/// An effect with its lasting name. The first call for each decodes it.
pub(super) fn effect(name: &str) -> Option<(&'static str, &'static StaticSoundData)> {
    let (name, clip) = EFFECTS.get_key_value(name)?;
    Some((name, clip.get_or_init(|| decode(name)).as_ref()?))
}

/// Spares the game's thread those first calls. If no thread can start, it makes them after all.
pub(super) fn decode_effects_ahead() {
    let _ = thread::Builder::new().spawn(|| EFFECTS.keys().filter_map(|name| effect(name)).count());
}
