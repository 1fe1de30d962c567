//! Packing textures of any sizes into one list of words, which has no limit on their number or
//! sides. `Texture` and `Picture` in `shared.wgsl` describe the layout.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use glam::{UVec2, Vec2};
use image::RgbaImage;

use super::columns::{RANGES, column_words, level_column, level_size, pack_picture};
use super::layout::Texture;
use crate::platform::threads::parallel_for_each;
use crate::scene::{self, Filter, Scene};

const WORDS_PER_THREAD: u64 = 1 << 18;
/// Paintings shrink until all the words are this few. More would take too long to load.
const USUAL_WORDS: u64 = 60 << 20;
/// They keep this many, if there is room, however large the other textures are.
const LEAST_PAINTED_WORDS: u64 = 24 << 20;
/// Without mipmaps, a larger built-in wall or floor misses the cache, and slows a frame by a sixth.
const EXACT_TILE_SIDE: u32 = 256;
const PAINTED_WORDS_AHEAD: u64 = 8 << 20;

/// The most words that the textures may take.
#[derive(Clone, Copy)]
pub(super) struct Room {
    /// For those that are not paintings.
    pub(super) own: u64,
    pub(super) all: u64,
}

pub(super) struct Packed {
    /// How each of the scene's textures lies in the words.
    pub(super) textures: Vec<Texture>,
    /// The share of each that glows, in 255ths.
    pub(super) glows: Vec<u8>,
    pub(super) words: Vec<u32>,
}

impl Packed {
    /// Packs a scene's textures, shrinking the largest until all fit.
    pub(super) fn new(scene: &Scene, room: Room) -> Self {
        pack(&scene.textures, scene.filter == Filter::Smooth, room)
    }

    /// Packs a scene's textures for any adapter, but only if all surely fit in `most_words` without
    /// shrinking. The other renderer may be chosen after all, so it takes on few paintings.
    pub(super) fn ahead(scene: &Scene, most_words: u64) -> Option<Self> {
        let mut seen = HashSet::new();
        let distinct = scene.textures.iter().filter(|texture| seen.insert(Arc::as_ptr(texture)));
        let (mut total, mut painted) = (head_words(&scene.textures) as u64, 0);
        for texture in distinct {
            let words = words(&describe(texture, texture.picture_size(), true));
            total += words + 1;
            painted += if texture.is_painting { words } else { 0 };
        }
        (total <= most_words && painted <= PAINTED_WORDS_AHEAD)
            .then(|| Self::new(scene, Room { own: most_words, all: u64::MAX }))
    }
}

/// The words that the descriptions of the textures take, before their pictures.
fn head_words(textures: &[Arc<scene::Texture>]) -> usize {
    textures.len() * size_of::<Texture>() / 4
}

fn words(stored: &Texture) -> u64 {
    u64::from(stored.picture_words) * u64::from(stored.frames * stored.directions)
}

/// The size of a texture if there is room for it.
fn largest(texture: &scene::Texture, with_levels: bool) -> UVec2 {
    let size = texture.picture_size();
    let is_painted_tile = texture.is_painting && size.x == size.y && !texture.has_holes();
    if is_painted_tile && !with_levels { size.min(UVec2::splat(EXACT_TILE_SIDE)) } else { size }
}

/// Shrinks the paintings, or else the other textures, until they take at most `most_words`. Returns
/// how many they take.
fn shrink(
    all: &mut [(&scene::Texture, Texture)],
    are_paintings: bool,
    with_levels: bool,
    most_words: u64,
) -> u64 {
    let mut chosen = Vec::from_iter(all.iter_mut().filter(|it| it.0.is_painting == are_paintings));
    let mut total: u64 = chosen.iter().map(|(_, stored)| words(stored)).sum();
    // A painting shrinks by quarters, and less readily the more it has shrunk.
    let excess = |(texture, stored): &(&scene::Texture, Texture)| match are_paintings {
        true => {
            words(stored) * u64::from(stored.width).pow(2)
                / u64::from(texture.picture_size().x).pow(2)
        }
        false => words(stored),
    };
    let smaller = |side: u32| if are_paintings { (side * 3 / 4).max(1) } else { side.div_ceil(2) };
    while total > most_words {
        let shrinkable = chosen.iter_mut().filter(|(_, stored)| stored.width * stored.height > 1);
        let Some((texture, stored)) = shrinkable.max_by_key(|it| excess(it)) else { break };
        total -= words(stored);
        *stored =
            describe(texture, UVec2::new(stored.width, stored.height).map(smaller), with_levels);
        total += words(stored);
    }
    total
}

/// Packs textures, shrinking them as needed. `with_levels` adds mipmaps.
pub(super) fn pack(textures: &[Arc<scene::Texture>], with_levels: bool, room: Room) -> Packed {
    // An image that several textures share is stored once.
    let mut indices = HashMap::new();
    let mut distinct: Vec<(&scene::Texture, Texture)> = Vec::new();
    for texture in textures {
        indices.entry(Arc::as_ptr(texture)).or_insert_with(|| {
            distinct.push((texture, describe(texture, largest(texture, with_levels), with_levels)));
            distinct.len() - 1
        });
    }

    let head = head_words(textures);
    let spare = if with_levels { distinct.len() as u64 } else { 0 };
    let has_paintings = distinct.iter().any(|(texture, _)| texture.is_painting);
    let for_own = room.own.min(if has_paintings { room.all / 4 * 3 } else { room.all });
    let mut total = head as u64 + spare;
    total += shrink(&mut distinct, false, with_levels, for_own.saturating_sub(total));
    let usual = USUAL_WORDS.max(total + LEAST_PAINTED_WORDS).min(room.all);
    total += shrink(&mut distinct, true, with_levels, usual.saturating_sub(total));

    let mut all = vec![0; total as usize];
    let (described, mut rest) = all.split_at_mut(head);
    let (mut glows, mut work) = (vec![0; distinct.len()], Vec::new());
    for ((texture, stored), glow) in distinct.iter_mut().zip(&mut glows) {
        let first = total as u32 - rest.len() as u32 + RANGES + stored.width;
        // `sampling.wgsl` knows a painting by its odd index.
        let skipped = u32::from(with_levels && (first % 2 == 1) != texture.is_painting);
        stored.first_texel = first + skipped;
        let (own, later) = rest[skipped as usize..].split_at_mut(words(stored) as usize);
        work.push((*texture, *stored, own, glow));
        rest = later;
    }
    // The last are taken first, and the threads end together if those are the largest.
    work.sort_by_key(|(_, stored, ..)| words(stored));
    parallel_for_each(
        (total / WORDS_PER_THREAD) as usize,
        work,
        |(texture, stored, words, glow)| {
            let (image, cuts) = (texture.image_once(), texture.cuts());
            let size = UVec2::new(stored.width, stored.height);
            let pictures = words.chunks_exact_mut(stored.picture_words as usize);
            for (words, (index, is_mirrored)) in pictures.zip(texture.pictures()) {
                pack_picture(texture, &image, (cuts[index], is_mirrored), size, with_levels, words);
            }
            *glow = glow_of(&image);
        },
    );
    let numbers = || textures.iter().map(|texture| indices[&Arc::as_ptr(texture)]);
    let stored = Vec::from_iter(numbers().map(|number| distinct[number].1));
    described.copy_from_slice(bytemuck::cast_slice(&stored));
    Packed { textures: stored, glows: numbers().map(|number| glows[number]).collect(), words: all }
}

fn glow_of(image: &RgbaImage) -> u8 {
    // A thousand texels are enough. An odd stride does not keep to a few columns.
    let texels = image.pixels();
    let stride = (texels.len() / 1024) | 1;
    let sampled = texels.step_by(stride);
    let count = sampled.len();
    (255 * sampled.filter(|texel| texel[3] == scene::Texture::GLOWING).count() / count) as u8
}

/// The corners, from 0 to 1, of what is opaque in each picture of a packed texture.
pub(super) fn opaque_corners(texture: &Texture, words: &[u32]) -> Vec<[Vec2; 2]> {
    let corners = |picture: u32| {
        let end = (texture.first_texel + picture * texture.picture_words) as usize;
        let ranges = &words[end - (RANGES + texture.width) as usize..end];
        let rows = || ranges[1..].iter().filter(|&&range| range != 0);
        let low =
            UVec2::new(ranges[0] & 0xffff, rows().map(|range| range & 0xffff).min().unwrap_or(0));
        let high = UVec2::new(ranges[0] >> 16, rows().map(|range| range >> 16).max().unwrap_or(0));
        [low, high].map(|corner| corner.as_vec2() / texture.size())
    };
    (0..texture.frames * texture.directions).map(corners).collect()
}

fn describe(texture: &scene::Texture, size: UVec2, with_levels: bool) -> Texture {
    let last = if with_levels { size.max_element().ilog2() } else { 0 };
    let columns = level_column(size.x, last) + level_size(size, last).x;
    let words = RANGES + size.x + columns * column_words(size);
    Texture {
        first_texel: 0,
        width: size.x,
        height: size.y,
        frames: texture.frames,
        directions: texture.directions,
        // With levels, all of a texture's pictures start at odd indices or all at even ones.
        picture_words: if with_levels { words.next_multiple_of(2) } else { words },
    }
}
