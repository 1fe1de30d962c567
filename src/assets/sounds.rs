//! The sounds that `assets/generator/sounds` makes, embedded in the binary.

use include_dir::{Dir, include_dir};

static SOUNDS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/sounds");

pub(crate) fn sound_names() -> impl Iterator<Item = &'static str> {
    SOUNDS.files().filter_map(|file| file.path().to_str()?.strip_suffix(".ogg"))
}

/// The bytes of an Ogg Vorbis file.
pub(crate) fn builtin_sound(name: &str) -> Option<&'static [u8]> {
    SOUNDS.get_file(format!("{name}.ogg")).map(|file| file.contents())
}
