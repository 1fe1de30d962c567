//! Packing textures of any sizes into one buffer, which has no limit on their number or sides.
//! `Texture` in `shared.wgsl` describes the layout.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{UVec2, Vec3};

use super::layout::{Texture, pack_colour};
use crate::scene;

/// Halves the largest textures until all fit in `most_words`. `with_levels` adds smaller copies.
pub(super) fn pack(
    textures: &[Arc<scene::Texture>],
    with_levels: bool,
    most_words: u64,
) -> (Vec<Texture>, Vec<u32>) {
    // An image that several textures share is stored once.
    let mut indices = HashMap::new();
    let mut distinct: Vec<(&scene::Texture, Texture)> = Vec::new();
    for texture in textures {
        indices.entry(Arc::as_ptr(texture)).or_insert_with(|| {
            distinct.push((texture, describe(texture, picture_size(texture), with_levels)));
            distinct.len() - 1
        });
    }

    let words = |stored: &Texture| {
        u64::from(stored.picture_words) * u64::from(stored.frames * stored.directions)
    };
    let mut total: u64 = distinct.iter().map(|(_, stored)| words(stored)).sum();
    while total > most_words {
        let shrinkable = distinct.iter_mut().filter(|(_, stored)| stored.width * stored.height > 1);
        let Some((texture, stored)) = shrinkable.max_by_key(|(_, stored)| words(stored)) else {
            break;
        };
        total -= words(stored);
        *stored = describe(
            texture,
            UVec2::new(stored.width.div_ceil(2), stored.height.div_ceil(2)),
            with_levels,
        );
        total += words(stored);
    }

    let mut texels = Vec::with_capacity(total as usize);
    for (texture, stored) in &mut distinct {
        stored.first_texel = texels.len() as u32;
        for (direction, frame) in (0..texture.directions)
            .flat_map(|direction| (0..texture.frames).map(move |frame| (direction, frame)))
        {
            append_picture(
                texture,
                UVec2::new(frame, direction),
                *stored,
                with_levels,
                &mut texels,
            );
        }
    }
    (textures.iter().map(|texture| distinct[indices[&Arc::as_ptr(texture)]].1).collect(), texels)
}

fn picture_size(texture: &scene::Texture) -> UVec2 {
    UVec2::new(texture.image.width() / texture.frames, texture.image.height() / texture.directions)
}

fn describe(texture: &scene::Texture, size: UVec2, with_levels: bool) -> Texture {
    let last = if with_levels { size.max_element().ilog2() } else { 0 };
    let columns = level_column(size.x, last) + level_size(size, last).x;
    Texture {
        first_texel: 0,
        width: size.x,
        height: size.y,
        frames: texture.frames,
        directions: texture.directions,
        picture_words: columns * size.y + size.x,
    }
}

/// As in `sampling.wgsl`.
fn level_column(width: u32, level: u32) -> u32 {
    2 * (width - (width >> level)) + level
}

fn level_size(size: UVec2, level: u32) -> UVec2 {
    (size >> level).max(UVec2::ONE)
}

/// Adds the picture at `place` on the sheet.
fn append_picture(
    texture: &scene::Texture,
    place: UVec2,
    stored: Texture,
    with_levels: bool,
    texels: &mut Vec<u32>,
) {
    let (start, original, size) =
        (texels.len(), picture_size(texture), UVec2::new(stored.width, stored.height));
    let source = |index: u32, axis: usize| {
        place[axis] * original[axis] + (2 * index + 1) * original[axis] / (2 * size[axis])
    };
    let rows: Vec<u32> = (0..size.y).map(|y| source(y, 1)).collect();
    for x in (0..size.x).map(|x| source(x, 0)) {
        texels.extend(rows.iter().map(|&y| pack_texel(texture.image[(x, y)].0)));
    }
    let opaque_ranges: Vec<u32> =
        texels[start..].chunks_exact(size.y as usize).map(opaque_range).collect();

    texels.resize(start + (stored.picture_words - size.x) as usize, 0);
    for level in (1..=size.max_element().ilog2()).filter(|_| with_levels) {
        halve(&mut texels[start..], size, level);
    }
    texels.extend(opaque_ranges);
}

fn pack_texel([red, green, blue, alpha]: [u8; 4]) -> u32 {
    match alpha {
        0 => pack_colour([0, 0, 0, 0x0f]),
        scene::Texture::GLOWING => pack_colour([red, green, blue, 0xf0]),
        _ => pack_colour([red, green, blue, 0xff]),
    }
}

fn opaque_range(column: &[u32]) -> u32 {
    let is_opaque = |texel: &u32| texel >> 31 == 1;
    let ends = column.iter().position(is_opaque).zip(column.iter().rposition(is_opaque));
    ends.map_or(0, |(first, last)| first | (last + 1) << 16) as u32
}

/// Fills in one level from the level before. Colours are weighted by coverage, so that the black of
/// transparent texels never darkens an edge.
fn halve(picture: &mut [u32], size: UVec2, level: u32) {
    let (from, to) = (level_size(size, level - 1), level_size(size, level));
    let index =
        |level: u32, x: u32, y: u32| ((level_column(size.x, level) + x) * size.y + y) as usize;
    let sources = |at: u32, axis: usize| {
        at * from[axis] / to[axis]..((at + 1) * from[axis]).div_ceil(to[axis])
    };
    for (x, y) in (0..to.x).flat_map(|x| (0..to.y).map(move |y| (x, y))) {
        let (mut colour, mut coverage, mut glow, mut count) = (Vec3::ZERO, 0.0, 0.0, 0.0);
        for (x, y) in sources(x, 0).flat_map(|x| sources(y, 1).map(move |y| (x, y))) {
            let [blue, green, red, alpha] = picture[index(level - 1, x, y)].to_le_bytes();
            colour += Vec3::from([red, green, blue].map(f32::from));
            coverage += f32::from(alpha >> 4);
            glow += f32::from(15 - (alpha & 15));
            count += 1.0;
        }
        let (kept, glow) = ((coverage / count + 0.5) as u8, (glow / count + 0.5) as u8);
        let [red, green, blue] = (colour * f32::from(kept) / coverage.max(1.0) + 0.5)
            .to_array()
            .map(|channel| channel as u8);
        picture[index(level, x, y)] = pack_colour([red, green, blue, kept << 4 | (15 - glow)]);
    }
}
