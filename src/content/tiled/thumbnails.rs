//! The small pictures that Tiled shows for tiles: the game's own, marked with what they do not show.

use glam::{IVec2, UVec2, Vec2};
use image::{GenericImageView, Pixel, Rgba, RgbaImage, imageops};

use super::meanings::{PLAYER, split};
use super::tiles::NO_TINT;
use crate::font::Typeface;
use crate::level::{Direction, Rgb};
use crate::scene::Texture;

/// The side of a tile in Tiled, in pixels.
pub(super) const SIDE: u32 = 64;
const TEXT_SIZE: f32 = 19.0;
const WHITE: Rgb = [255; 3];
const BLACK: Rgb = [0; 3];

/// A texture's first picture, cut down to what it shows, and standing on the tile's lower edge.
pub(super) fn of_texture(texture: &Texture) -> RgbaImage {
    let (sheet, cut) = (texture.image_once(), texture.cuts()[0]);
    let picture = sheet.view(cut.stored_at.x, cut.stored_at.y, cut.size.x, cut.size.y).to_image();
    let size = (cut.size * SIDE / cut.size.max_element()).max(UVec2::ONE);
    let small = match size.x > cut.size.x {
        true => imageops::resize(&picture, size.x, size.y, imageops::FilterType::Nearest),
        false => imageops::thumbnail(&picture, size.x, size.y),
    };
    let mut tile = RgbaImage::new(SIDE, SIDE);
    imageops::replace(&mut tile, &small, ((SIDE - size.x) / 2).into(), (SIDE - size.y).into());
    tile
}

pub(super) fn of_colour([red, green, blue]: Rgb) -> RgbaImage {
    RgbaImage::from_pixel(SIDE, SIDE, Rgba([red, green, blue, 255]))
}

/// Tints a picture as the game does, and adds the signs of each line of its tile's meaning.
pub(super) fn marked(mut tile: RgbaImage, tint: Rgb, meaning: &str) -> RgbaImage {
    scale(&mut tile, [0, 1, 2].map(|at| f32::from(tint[at]) / f32::from(NO_TINT[at])));
    for (kind, rest) in meaning.lines().map(split) {
        let option = |name: &str| {
            rest.split_whitespace().find_map(|it| it.strip_prefix(name)?.strip_prefix('='))
        };
        let height = option("height");
        match &*kind {
            "floor" => {
                // Higher ground is lighter, as on a plan.
                let level = height.and_then(|it| it.parse().ok()).unwrap_or(0.0_f32);
                scale(&mut tile, [(1.0 + 0.22 * level).clamp(0.5, 2.2); 3]);
                let lift = option("lift")
                    .or(option("tide"))
                    .map(|to| format!("{}>{to}", height.unwrap_or("0")));
                write(&mut tile, lift.as_deref().or(height).unwrap_or_default(), 58);
            }
            "ceiling" => {
                fill(&mut tile, BLACK, |at| {
                    if (at.x + at.y).rem_euclid(11.0) < 2.0 { 0.45 } else { 0.0 }
                });
                write(
                    &mut tile,
                    &format!(
                        "^{}",
                        height.unwrap_or(if rest.starts_with("sky") { "sky" } else { "" })
                    ),
                    18,
                );
            }
            "light" => {
                let mut channels = rest.split([',', ' ']).filter_map(|it| it.parse().ok());
                let colour: Rgb = [(); 3].map(|()| channels.next().unwrap_or(255));
                let brightest = u32::from(colour.into_iter().max().unwrap_or(0).max(1));
                let colour = colour.map(|it| (u32::from(it) * 255 / brightest) as u8);
                fill(&mut tile, colour, |at| 2.5 - (at.length() - 27.0).abs());
            }
            PLAYER => {
                let side = Direction::ALL.into_iter().find(|it| it.name() == rest);
                let forward = side.map(|it| it.step().as_vec2());
                fill(&mut tile, WHITE, |at| 27.0 - at.length());
                fill(&mut tile, [30, 100, 230], |at| match forward {
                    Some(forward) => (at.dot(forward) + 13.0)
                        .min((21.0 - at.dot(forward)) * 0.45 - at.perp_dot(forward).abs()),
                    None => 15.0 - at.length(),
                });
            }
            "random" => {
                fill(&mut tile, [150, 40, 90], |at| 22.0 - at.length());
                write(&mut tile, "?", 39);
            }
            "secret" => write(&mut tile, "secret", 39),
            "locked" => write(&mut tile, rest.split([' ', '_']).next().unwrap_or_default(), 58),
            _ => write(&mut tile, height.or(option("tag")).unwrap_or_default(), 39),
        }
        // An edge sets a wall off from a floor of much the same stone.
        if kind == "wall" || rest == "wall" {
            fill(&mut tile, BLACK, |at| (at.abs().max_element() - 28.5).min(0.75));
        }
    }
    tile
}

fn scale(tile: &mut RgbaImage, factors: [f32; 3]) {
    for texel in tile.pixels_mut() {
        (0..3).for_each(|at| texel[at] = (f32::from(texel[at]) * factors[at]) as u8);
    }
}

fn blend(tile: &mut RgbaImage, at: IVec2, [red, green, blue]: Rgb, opacity: f32) {
    if let Some(texel) = tile.get_pixel_mut_checked(at.x as u32, at.y as u32) {
        texel.blend(&Rgba([red, green, blue, (opacity.clamp(0.0, 1.0) * 255.0) as u8]));
    }
}

/// `opacity` takes a point from the tile's middle.
fn fill(tile: &mut RgbaImage, colour: Rgb, opacity: impl Fn(Vec2) -> f32) {
    for at in (0..SIDE * SIDE).map(|index| UVec2::new(index % SIDE, index / SIDE)) {
        blend(tile, at.as_ivec2(), colour, opacity(at.as_vec2() + 0.5 - SIDE as f32 / 2.0));
    }
}

/// Centres white text with a dark edge on a baseline.
fn write(tile: &mut RgbaImage, text: &str, baseline: i32) {
    let (glyphs, width) = Typeface::Text.lay_out(text, 0.0);
    let size = TEXT_SIZE.min((SIDE - 4) as f32 / width);
    let edges = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|offset| (offset, BLACK));
    for (offset, colour) in edges.into_iter().chain([(IVec2::ZERO, WHITE); 2]) {
        for (glyph, pen) in &glyphs {
            let x = (SIDE as f32 - width * size) / 2.0 + pen * size;
            let coverage = glyph.rasterise(size, x.fract());
            for pixel in coverage.pixels() {
                blend(
                    tile,
                    IVec2::new(x as i32, baseline) + pixel + offset,
                    colour,
                    coverage.at(pixel),
                );
            }
        }
    }
}
