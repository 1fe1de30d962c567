//! Packing textures of any sizes into one list of words, which has no limit on their number or
//! sides. `Texture` and `Picture` in `shared.wgsl` describe the layout.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use glam::{UVec2, Vec2};

use super::layout::{COLUMN_SKEW, Texture, pack_colour};
use crate::platform::threads::parallel_for_each;
use crate::scene::{self, Filter, Scene};

/// The number of words before a picture's row ranges. The one word has the range of its columns.
const RANGES: u32 = 1;
const WORDS_PER_THREAD: u64 = 1 << 18;

pub(super) struct Packed {
    /// How each of the scene's textures lies in the words.
    pub(super) textures: Vec<Texture>,
    pub(super) words: Vec<u32>,
}

impl Packed {
    /// Packs a scene's textures, halving the largest until all fit in `most_words`.
    pub(super) fn new(scene: &Scene, most_words: u64) -> Self {
        pack(&scene.textures, scene.filter == Filter::Smooth, most_words)
    }

    /// Packs a scene's textures only if all surely fit in `most_words` without halving.
    pub(super) fn at_full_size(scene: &Scene, most_words: u64) -> Option<Self> {
        let mut seen = HashSet::new();
        let distinct = scene.textures.iter().filter(|texture| seen.insert(Arc::as_ptr(texture)));
        let stored = distinct.map(|texture| describe(texture, texture.picture_size(), true));
        let total =
            head_words(&scene.textures) as u64 + stored.map(|stored| words(&stored)).sum::<u64>();
        (total <= most_words).then(|| Self::new(scene, most_words))
    }
}

/// The words that the descriptions of the textures take, before their pictures.
fn head_words(textures: &[Arc<scene::Texture>]) -> usize {
    textures.len() * size_of::<Texture>() / 4
}

fn words(stored: &Texture) -> u64 {
    u64::from(stored.picture_words) * u64::from(stored.frames * stored.directions)
}

/// Packs textures into at most `most_words`, halving as needed. `with_levels` adds mipmaps.
pub(super) fn pack(textures: &[Arc<scene::Texture>], with_levels: bool, most_words: u64) -> Packed {
    // An image that several textures share is stored once.
    let mut indices = HashMap::new();
    let mut distinct: Vec<(&scene::Texture, Texture)> = Vec::new();
    for texture in textures {
        indices.entry(Arc::as_ptr(texture)).or_insert_with(|| {
            distinct.push((texture, describe(texture, texture.picture_size(), with_levels)));
            distinct.len() - 1
        });
    }

    let head = head_words(textures);
    let mut total = head as u64 + distinct.iter().map(|(_, stored)| words(stored)).sum::<u64>();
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

    let mut all = vec![0; total as usize];
    let (described, mut rest) = all.split_at_mut(head);
    let mut pictures = Vec::new();
    for (texture, stored) in &mut distinct {
        stored.first_texel = total as u32 - rest.len() as u32 + RANGES + stored.width;
        for number in 0..texture.frames * texture.directions {
            let (own, later) = rest.split_at_mut(stored.picture_words as usize);
            let place = UVec2::new(number % texture.frames, number / texture.frames);
            pictures.push((*texture, place, *stored, own));
            rest = later;
        }
    }
    parallel_for_each(
        (total / WORDS_PER_THREAD) as usize,
        pictures,
        |(texture, place, stored, words)| {
            pack_picture(texture, place, stored, with_levels, words);
        },
    );
    let stored =
        Vec::from_iter(textures.iter().map(|texture| distinct[indices[&Arc::as_ptr(texture)]].1));
    described.copy_from_slice(bytemuck::cast_slice(&stored));
    Packed { textures: stored, words: all }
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
    Texture {
        first_texel: 0,
        width: size.x,
        height: size.y,
        frames: texture.frames,
        directions: texture.directions,
        picture_words: RANGES + size.x + columns * column_words(size),
    }
}

/// The words from one column to the next. It must match `column_texel` in `texels.wgsl`.
fn column_words(size: UVec2) -> u32 {
    size.y | COLUMN_SKEW
}

/// The first column of a mip level. It must match `level_column` in `sampling.wgsl`.
fn level_column(width: u32, level: u32) -> u32 {
    2 * (width - (width >> level)) + level
}

fn level_size(size: UVec2, level: u32) -> UVec2 {
    (size >> level).max(UVec2::ONE)
}

/// Fills `words` with the picture at `place` on the sprite sheet.
fn pack_picture(
    texture: &scene::Texture,
    place: UVec2,
    stored: Texture,
    with_levels: bool,
    words: &mut [u32],
) {
    let (original, size) = (texture.picture_size(), UVec2::new(stored.width, stored.height));
    let source = |index: u32, axis: usize| {
        (place[axis] * original[axis] + (2 * index + 1) * original[axis] / (2 * size[axis]))
            as usize
    };
    let image = texture.image.as_raw().as_chunks().0;
    let rows = Vec::from_iter((0..size.y).map(|y| source(y, 1) * texture.image.width() as usize));
    let (ranges, texels) = words.split_at_mut((RANGES + size.x) as usize);
    let (whole, of_columns) = ranges.split_at_mut(RANGES as usize);
    for ((x, column), range) in
        (0..).zip(texels.chunks_exact_mut(column_words(size) as usize)).zip(&mut *of_columns)
    {
        let from = &image[source(x, 0)..];
        column.iter_mut().zip(&rows).for_each(|(texel, &row)| *texel = pack_texel(from[row]));
        *range = range_where(column, |texel| texel >> 31 == 1);
    }
    whole[0] = range_where(of_columns, |&range| range != 0);
    for level in (1..=size.max_element().ilog2()).filter(|_| with_levels) {
        halve(texels, size, level);
    }
}

fn pack_texel([red, green, blue, alpha]: [u8; 4]) -> u32 {
    match alpha {
        0 => pack_colour([0, 0, 0, 0x0f]),
        scene::Texture::GLOWING => pack_colour([red, green, blue, 0xf0]),
        _ => pack_colour([red, green, blue, 0xff]),
    }
}

/// The packed range from the first word that is wanted to the last, or 0 if none is.
fn range_where(words: &[u32], is_wanted: fn(&u32) -> bool) -> u32 {
    let ends = words.iter().position(is_wanted).zip(words.iter().rposition(is_wanted));
    ends.map_or(0, |(first, last)| first | (last + 1) << 16) as u32
}

/// Fills in one mip level from the level before. Colours are weighted by coverage, so that the
/// black of transparent texels never darkens an edge.
fn halve(picture: &mut [u32], size: UVec2, level: u32) {
    let (from, to) = (level_size(size, level - 1), level_size(size, level));
    let start = |level: u32, x: usize| {
        (level_column(size.x, level) as usize + x) * column_words(size) as usize
    };
    let sources = |axis: usize| {
        let (from, to) = (from[axis] as usize, to[axis] as usize);
        Vec::from_iter((0..to).map(|at| at * from / to..((at + 1) * from).div_ceil(to)))
    };
    let (all_rows, mut sums) = (sources(1), vec![0; from.y as usize]);
    for (x, columns) in sources(0).into_iter().enumerate() {
        sums.fill(0);
        for column in columns.clone() {
            let texels = &picture[start(level - 1, column)..];
            sums.iter_mut().zip(texels).for_each(|(sum, &texel)| *sum += spread(texel));
        }
        for (texel, rows) in picture[start(level, x)..].iter_mut().zip(&all_rows) {
            *texel = average(sums[rows.clone()].iter().sum(), columns.len() * rows.len());
        }
    }
}

/// Spreads a texel out: blue, green, red, the lower half of the alpha and its upper half, in 12
/// bits each, so that up to 16 texels can be added at once.
fn spread(texel: u32) -> u64 {
    let texel = u64::from(texel);
    texel & 0xff
        | (texel & 0xff00) << 4
        | (texel & 0xff_0000) << 8
        | (texel & 0xf00_0000) << 12
        | (texel >> 28) << 48
}

fn average(sum: u64, count: usize) -> u32 {
    let [blue, green, red, dullness, coverage] =
        [0, 12, 24, 36, 48].map(|shift| (sum >> shift & 0xfff) as f32);
    let share = 1.0 / count as f32;
    let (kept, dullness) = ((coverage * share + 0.5) as u8, (dullness * share + 0.49) as u8);
    let scale = f32::from(kept) / coverage.max(1.0);
    let channel = |sum: f32| (sum * scale + 0.5) as u8;
    pack_colour([channel(red), channel(green), channel(blue), kept << 4 | dullness])
}
