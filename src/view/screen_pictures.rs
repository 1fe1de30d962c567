//! The pictures of the camp's screens. They are among every stage's textures in the Wilds, so that
//! opening a screen uploads nothing.

use std::sync::Arc;

use glam::{UVec2, Vec2};
use image::{Rgba, RgbaImage};

use crate::content::ContentStore;
use crate::rules::wilds::Wilds;
use crate::scene::Texture;

/// Two white lights, which are tinted behind other pictures. No file has a space in its name.
pub(crate) const GLOW: &str = "a glow";
pub(crate) const RAYS: &str = "some rays";
const LIGHT_SIDE: u32 = 256;

/// The name of a portrait's outline, filled with white.
pub(crate) fn shape_of(portrait: &str) -> String {
    format!("the shape of {portrait}")
}

/// Each picture with its name. The texels are made only when a renderer wants them.
pub(super) fn all(wilds: &Wilds, store: &ContentStore) -> Vec<(String, Texture)> {
    let open = |name: &String| Some((name.clone(), store.picture_for_table(name)?));
    let portraits = Vec::from_iter(wilds.forms.iter().map(|form| &form.icon).filter_map(open));
    let shapes = Vec::from_iter(portraits.iter().map(|(name, it)| (shape_of(name), whitened(it))));
    let postcards = wilds.regions.values().map(|region| &region.background);
    let others = postcards.chain(wilds.packages.values().map(|package| &package.icon));
    let lights = [(GLOW.to_owned(), light(glow)), (RAYS.to_owned(), light(rays))];
    others.filter_map(open).chain(portraits).chain(shapes).chain(lights).collect()
}

/// An odd alpha keeps a texel from glowing, which would make it ignore its tint.
fn white(alpha: u8) -> Rgba<u8> {
    Rgba([255, 255, 255, if alpha == 0 { 0 } else { alpha | 1 }])
}

fn whitened(picture: &Texture) -> Texture {
    let source = picture.clone();
    let make = move || {
        let mut image = source.image_once().into_owned();
        image.pixels_mut().for_each(|texel| *texel = white(texel[3]));
        image
    };
    let cuts = picture.is_trimmed().then(|| Arc::from(picture.cuts()));
    let grid = UVec2::new(picture.frames, 1);
    Texture::painting(picture.picture_size(), grid, make).with_holes(cuts)
}

/// `opacity` takes a point whose length is 1 at the rim.
fn light(opacity: fn(Vec2) -> f32) -> Texture {
    let texel = move |x, y| {
        let point = (UVec2::new(x, y).as_vec2() + 0.5) * 2.0 / LIGHT_SIDE as f32 - 1.0;
        white((255.0 * opacity(point)) as u8)
    };
    let make = move || RgbaImage::from_fn(LIGHT_SIDE, LIGHT_SIDE, texel);
    Texture::painting(UVec2::splat(LIGHT_SIDE), UVec2::ONE, make).with_holes(None)
}

fn glow(point: Vec2) -> f32 {
    (1.0 - point.length_squared()).max(0.0).powi(2)
}

fn rays(point: Vec2) -> f32 {
    let wave = |count: f32, phase: f32| 0.5 + 0.5 * libm::cosf(count * point.to_angle() + phase);
    let beams =
        wave(12.0, 0.0).powi(4) * (0.55 + 0.45 * wave(5.0, 1.0)) + 0.3 * wave(31.0, 2.0).powi(3);
    let fall = (1.0 - point.length()).max(0.0);
    (fall * (1.1 * beams + fall * fall)).min(1.0)
}
