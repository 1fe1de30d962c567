//! What transparency means on a wall and on a sprite. Both leave each texel clear or opaque.

use image::{Rgba, RgbaImage};

use crate::scene::Texture;

/// The backgrounds that cub3D projects paint their sprites on.
const COLOUR_KEYS: [[u8; 3]; 2] = [[0, 0, 0], [0x98, 0x00, 0x88]];

/// Other projects use these too, but so may a picture that has no background.
const SCREEN_COLOURS: [([u8; 3], &str); 2] = [([0, 255, 0], "green"), ([255, 0, 255], "magenta")];

const HALF_ALPHA: u8 = 128;

fn is_transparent(texel: &Rgba<u8>) -> bool {
    texel[3] < HALF_ALPHA
}

fn make_opaque(texel: &mut Rgba<u8>) {
    if texel[3] != Texture::GLOWING {
        texel[3] = 255;
    }
}

fn colour(texel: &Rgba<u8>) -> [u8; 3] {
    [texel[0], texel[1], texel[2]]
}

/// Makes every texel opaque. Transparent texels become black.
pub(crate) fn make_wall_opaque(image: &mut RgbaImage) {
    const BLACK: u32 = 0xff << 24;
    // Whole words let the compiler do several texels at once.
    for texel in image.pixels_mut() {
        let word = u32::from_le_bytes(texel.0);
        let opaque = match (word >> 24) as u8 {
            ..HALF_ALPHA => BLACK,
            Texture::GLOWING => word,
            _ => word | BLACK,
        };
        texel.0 = opaque.to_le_bytes();
    }
}

/// Makes a sprite's background clear. It uses the image's alpha if any texel is transparent, and
/// otherwise a colour key found in its top-left texel.
pub(crate) fn cut_out_sprite(image: &mut RgbaImage) {
    let has_alpha = image.pixels().any(is_transparent);
    let key = image
        .pixels()
        .next()
        .map(colour)
        .filter(|corner| !has_alpha && COLOUR_KEYS.contains(corner));
    for texel in image.pixels_mut() {
        if is_transparent(texel) || Some(colour(texel)) == key {
            *texel = Rgba([0; 4]);
        } else {
            make_opaque(texel);
        }
    }
}

/// Makes a pure green or magenta background transparent, and returns its name.
pub(crate) fn key_out_screen_colour(image: &mut RgbaImage) -> Option<&'static str> {
    let corner = image.pixels().next().map(colour)?;
    let (key, name) = SCREEN_COLOURS.into_iter().find(|(key, _)| *key == corner)?;
    let has_subject = image.pixels().any(|texel| colour(texel) != key);
    (has_subject && !image.pixels().any(is_transparent)).then(|| {
        image.pixels_mut().filter(|texel| colour(texel) == key).for_each(|texel| texel[3] = 0);
        name
    })
}
