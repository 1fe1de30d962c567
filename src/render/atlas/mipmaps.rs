//! The texels of one texture's block: its pictures within their borders, at every mip level.

use glam::{UVec2, UVec4};

use super::packing::Block;
use crate::scene::Texture;

/// One mip level of a block, row by row.
pub(super) struct MipLevel {
    pub(super) size: UVec2,
    /// Red, green, blue and glow, each multiplied by the coverage. So the black of a hole never
    /// darkens the edge beside it.
    pub(super) colours: Vec<[u8; 4]>,
    pub(super) coverage: Vec<[u8; 1]>,
}

pub(super) struct BlockTexels {
    pub(super) levels: Vec<MipLevel>,
    /// For each picture, the corners of what is not empty, in 255ths of its sides.
    pub(super) outlines: Vec<[u8; 4]>,
    pub(super) average: [u8; 4],
}

/// Copies a texture's pictures into its block, and makes the mipmaps. A picture with holes is a
/// sprite or a window, so its border repeats its edge and not its pattern.
pub(super) fn build_block(texture: &Texture, has_holes: bool, block: Block) -> BlockTexels {
    let (extent, original) = (block.extent(), texture.picture_size());
    let area = extent.element_product() as usize;
    let mut level =
        MipLevel { size: extent, colours: vec![[0; 4]; area], coverage: vec![[0]; area] };
    // For each column or row of a picture and its border, the one that it copies.
    let [columns, rows] = [0, 1].map(|axis| {
        let side = block.size[axis] as i32;
        Vec::from_iter((0..block.stride[axis] as i32).map(|at| {
            let at = at - block.border as i32;
            let within = if has_holes { at.clamp(0, side - 1) } else { at.rem_euclid(side) };
            ((2 * within as u32 + 1) * original[axis] / (2 * side as u32)) as usize
        }))
    });
    let (image, image_width) = (texture.image.as_raw().as_chunks().0, texture.image.width());
    let mut outlines = Vec::new();
    for number in 0..texture.frames * texture.directions {
        let from = UVec2::new(number % texture.frames, number / texture.frames) * original;
        let to = UVec2::new(number % block.grid.x, number / block.grid.x) * block.stride;
        for (y, &row) in (to.y..).zip(&rows) {
            let source = &image[((from.y + row as u32) * image_width + from.x) as usize..];
            let start = (y * extent.x + to.x) as usize;
            let targets = level.colours[start..].iter_mut().zip(&mut level.coverage[start..]);
            for ((colour, coverage), &column) in targets.zip(&columns) {
                (*colour, *coverage) = split(source[column]);
            }
        }
        outlines.push(outline(&level, to + block.border, block.size));
    }
    let average = average(&level, UVec2::splat(block.border), block.size);
    let halved = |level: &MipLevel| MipLevel {
        size: level.size / 2,
        colours: halve(&level.colours, level.size),
        coverage: halve(&level.coverage, level.size),
    };
    let mut levels = vec![level];
    while levels.len() < block.levels() as usize {
        levels.push(halved(&levels[levels.len() - 1]));
    }
    BlockTexels { levels, outlines, average }
}

fn split([red, green, blue, alpha]: [u8; 4]) -> ([u8; 4], [u8; 1]) {
    match alpha {
        0 => ([0; 4], [0]),
        Texture::GLOWING => ([red, green, blue, 255], [255]),
        _ => ([red, green, blue, 0], [255]),
    }
}

fn rows_of<T>(texels: &[T], width: u32, corner: UVec2, size: UVec2) -> impl Iterator<Item = &[T]> {
    let rows = texels.chunks_exact(width as usize).skip(corner.y as usize).take(size.y as usize);
    rows.map(move |row| &row[corner.x as usize..][..size.x as usize])
}

fn outline(level: &MipLevel, corner: UVec2, size: UVec2) -> [u8; 4] {
    let (mut low, mut high) = (size, UVec2::ZERO);
    for (y, row) in (0..).zip(rows_of(&level.coverage, level.size.x, corner, size)) {
        let is_there = |texel: &[u8; 1]| texel[0] > 0;
        if let Some((first, last)) =
            row.iter().position(is_there).zip(row.iter().rposition(is_there))
        {
            low = low.min(UVec2::new(first as u32, y));
            high = high.max(UVec2::new(last as u32 + 1, y + 1));
        }
    }
    let (low, high) = (low * 255 / size, (high * 255 + size - 1) / size);
    [low.x, low.y, high.x, high.y].map(|at| at as u8)
}

fn average(level: &MipLevel, corner: UVec2, size: UVec2) -> [u8; 4] {
    let of_row = |row: &[[u8; 4]]| {
        row.iter().map(|texel| UVec4::from(texel.map(u32::from))).sum::<UVec4>().as_dvec4()
    };
    let sum: glam::DVec4 = rows_of(&level.colours, level.size.x, corner, size).map(of_row).sum();
    (sum / size.as_dvec2().element_product()).round().to_array().map(|channel| channel as u8)
}

/// Makes the next mip level, in which each square of four texels becomes their average.
fn halve<const N: usize>(texels: &[[u8; N]], size: UVec2) -> Vec<[u8; N]> {
    let mut halved = Vec::with_capacity(texels.len() / 4);
    for pair in texels.chunks_exact(2 * size.x as usize) {
        let (upper, lower) = pair.split_at(size.x as usize);
        let squares = upper.as_chunks::<2>().0.iter().zip(lower.as_chunks::<2>().0);
        halved.extend(squares.map(|([a, b], [c, d])| {
            std::array::from_fn(|at| {
                let sum = u16::from(a[at]) + u16::from(b[at]) + u16::from(c[at]) + u16::from(d[at]);
                // Halves round to even, or every level would be a little brighter than the last.
                ((sum + 1 + (sum >> 2 & 1)) >> 2) as u8
            })
        }));
    }
    halved
}
