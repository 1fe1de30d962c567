//! The textures that `assets/generator` makes, embedded in the binary.

use include_dir::{Dir, File, include_dir};

use crate::scene::Texture;

static TEXTURES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/textures");

/// A file is called `NAME.EXTENSION`, or for a sheet `NAME.FRAMESxDIRECTIONS.EXTENSION`.
fn name_parts(file: &'static File) -> impl Iterator<Item = &'static str> {
    file.path().to_str().unwrap_or("").split('.')
}

pub(crate) fn builtin_names() -> impl Iterator<Item = &'static str> {
    TEXTURES.files().filter_map(|file| name_parts(file).next())
}

pub(crate) fn builtin_texture(name: &str) -> Option<Texture> {
    let file = TEXTURES.files().find(|file| name_parts(file).next() == Some(name))?;
    let (frames, directions) = name_parts(file).nth(1)?.split_once('x').unwrap_or(("1", "1"));
    let image = image::load_from_memory(file.contents()).ok()?.into_rgba8();
    Some(Texture { image, frames: frames.parse().ok()?, directions: directions.parse().ok()? })
}
