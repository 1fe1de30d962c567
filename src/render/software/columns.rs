//! One picture as the software renderer stores it: column by column, with its mipmaps after it.

use glam::UVec2;
use image::RgbaImage;

use super::layout::{COLUMN_SKEW, pack_colour};
use crate::render::resample::Region;
use crate::scene::{Cut, Texture};

/// The number of words before a picture's row ranges. The one word has the range of its columns.
pub(super) const RANGES: u32 = 1;
/// Without mipmaps a texel is there or not. It is there from this alpha, which stands for a half.
const HALF_COVERED: u8 = 126;
const CLEAR: u32 = 0x0f << 24;

/// The words from one column to the next. It must match `column_texel` in `texels.wgsl`.
pub(super) fn column_words(size: UVec2) -> u32 {
    size.y | COLUMN_SKEW
}

/// The first column of a mip level. It must match `level_column` in `sampling.wgsl`.
pub(super) fn level_column(width: u32, level: u32) -> u32 {
    2 * (width - (width >> level)) + level
}

pub(super) fn level_size(size: UVec2, level: u32) -> UVec2 {
    (size >> level).max(UVec2::ONE)
}

/// Fills `words` with one picture of a texture, mirrored or not, at `size`.
pub(super) fn pack_picture(
    texture: &Texture,
    image: &RgbaImage,
    (cut, is_mirrored): (Cut, bool),
    size: UVec2,
    with_levels: bool,
    words: &mut [u32],
) {
    let original = texture.picture_size();
    let low = (cut.low * size / original).min(size - 1);
    let extent = ((cut.low + cut.size) * size / original).max(low + 1) - low;
    let mut part = Region::new(image, image.width(), cut.stored_at, cut.size);
    let shrunk = (texture.is_painting && extent != cut.size)
        .then(|| shrunk_painting(part, extent, !texture.has_holes()));
    if let Some(bytes) = &shrunk {
        part = Region::new(bytes, extent.x, UVec2::ZERO, extent);
    }
    let source =
        |index: u32, axis: usize| ((2 * index + 1) * part.size[axis] / (2 * extent[axis])) as usize;
    let rows = Vec::from_iter((0..extent.y).map(|y| part.row(source(y, 1))));

    let (ranges, texels) = words.split_at_mut((RANGES + size.x) as usize);
    let (whole, of_columns) = ranges.split_at_mut(RANGES as usize);
    for ((x, column), range) in
        (0..).zip(texels.chunks_exact_mut(column_words(size) as usize)).zip(&mut *of_columns)
    {
        let column = &mut column[..size.y as usize];
        column.fill(CLEAR);
        let x = if is_mirrored { size.x - 1 - x } else { x };
        if (low.x..low.x + extent.x).contains(&x) {
            let (from, targets) =
                (source(x - low.x, 0), column[low.y as usize..].iter_mut().zip(&rows));
            if with_levels {
                targets.for_each(|(texel, row)| *texel = soft_texel(row[from]));
            } else {
                targets.for_each(|(texel, row)| *texel = exact_texel(row[from]));
            }
            *range = range_where(column, |texel| texel >> 28 > 0);
        }
    }
    whole[0] = range_where(of_columns, |&range| range != 0);
    for level in (1..=size.max_element().ilog2()).filter(|_| with_levels) {
        halve(texels, size, level);
    }
}

/// Shrinks smoothly. A painting has colour under its clear texels too, so its edges do not darken.
fn shrunk_painting(part: Region<4>, size: UVec2, repeats: bool) -> Vec<u8> {
    let mut bytes = part.stretched(size, [repeats; 2]);
    let nearest =
        |at: u32, axis: usize| ((2 * at + 1) * part.size[axis] / (2 * size[axis])) as usize;
    let columns = Vec::from_iter((0..size.x).map(|x| nearest(x, 0)));
    // Blending loses whether an alpha is even, so the nearest texel says what glows.
    for (y, row) in (0..).zip(bytes.as_chunks_mut::<4>().0.chunks_exact_mut(size.x as usize)) {
        let original = part.row(nearest(y, 1));
        for (texel, &x) in row.iter_mut().zip(&columns) {
            texel[3] = texel[3] & !1 | original[x][3] & 1 | u8::from(original[x][3] == 0);
        }
    }
    bytes
}

/// The lower half of a stored alpha says how little the texel glows.
fn dullness(alpha: u8) -> u8 {
    0x0f * (alpha & 1)
}

fn exact_texel([red, green, blue, alpha]: [u8; 4]) -> u32 {
    if alpha < HALF_COVERED {
        CLEAR
    } else {
        pack_colour([red, green, blue, 0xf0 | dullness(alpha)])
    }
}

/// The upper half of a stored alpha is the coverage, which the colour is multiplied by.
fn soft_texel([red, green, blue, alpha]: [u8; 4]) -> u32 {
    match (u16::from(alpha) + 8) / 17 {
        0 => CLEAR,
        15 => exact_texel([red, green, blue, alpha]),
        coverage => {
            let [red, green, blue] =
                [red, green, blue].map(|it| (u16::from(it) * coverage / 15) as u8);
            pack_colour([red, green, blue, (coverage as u8) << 4 | dullness(alpha)])
        }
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
    if from == to * 2 {
        let (before, after) = picture.split_at_mut(start(level, 0));
        let columns = after.chunks_mut(column_words(size) as usize).take(to.x as usize);
        for (x, column) in columns.enumerate() {
            let pairs = |x| before[start(level - 1, x)..][..from.y as usize].as_chunks::<2>().0;
            for ((texel, &[a, b]), &[c, d]) in
                column.iter_mut().zip(pairs(2 * x)).zip(pairs(2 * x + 1))
            {
                *texel = average_of_four([a, b, c, d]);
            }
        }
        return;
    }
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

/// The same as [`average`], and quicker for the usual cases.
fn average_of_four(texels: [u32; 4]) -> u32 {
    let [a, b, c, d] = texels;
    let mean = |shift: u32| {
        let sum: u32 = texels.iter().map(|texel| texel >> shift & 0xff_00ff).sum();
        ((sum + 0x2_0002) >> 2 & 0xff_00ff) << shift
    };
    if (a & b & c & d) >> 24 == 0xff {
        mean(0) | mean(8)
    } else if a | b | c | d == CLEAR {
        CLEAR
    } else {
        average(texels.map(spread).iter().sum(), 4)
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn the_quick_average_is_the_usual_one(
            colours: [[u8; 3]; 4],
            alphas in prop_oneof![Just([255; 4]), Just([0; 4]), any::<[u8; 4]>()],
        ) {
            let texel = |at: usize| soft_texel([colours[at][0], colours[at][1], colours[at][2], alphas[at]]);
            let texels = [0, 1, 2, 3].map(texel);
            prop_assert_eq!(average_of_four(texels), average(texels.map(spread).iter().sum(), 4));
        }
    }
}
