//! The textures that `assets/generator` makes, embedded in the binary.

use image::{ImageFormat, RgbaImage};

macro_rules! embed {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_bytes!(concat!("../../assets/textures/", $name, ".png")))),*]
    };
}

const TEXTURES: &[(&str, &[u8])] = embed!["ashlar", "brick", "cobble", "timber", "urn"];

pub(crate) fn builtin_names() -> impl Iterator<Item = &'static str> {
    TEXTURES.iter().map(|(name, _)| *name)
}

pub(crate) fn builtin_texture(name: &str) -> Option<RgbaImage> {
    let (_, png) = TEXTURES.iter().find(|(known, _)| *known == name)?;
    Some(image::load_from_memory_with_format(png, ImageFormat::Png).ok()?.into_rgba8())
}
