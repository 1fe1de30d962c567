//! The texels of one block: its pictures within their borders, at every mip level.

use std::ops::Range;

use glam::{DVec4, UVec2, UVec4};
use image::{RgbImage, RgbaImage};

use super::packing::{Block, Edge};
use crate::render::resample::Region;
use crate::scene::{Cut, Texture};

/// Some rows of one mip level of a block.
pub(super) struct MipLevel<const N: usize> {
    /// The first of those rows.
    pub(super) top: u32,
    pub(super) size: UVec2,
    /// Red, green, blue and glow, each multiplied by the coverage. So the black of a hole never
    /// darkens the edge beside it.
    pub(super) colours: Vec<[u8; 4]>,
    /// The coverage, and then the relief if `N` is 4.
    pub(super) coverage: Vec<[u8; N]>,
}

/// A texture's images, decoded.
pub(super) struct Source<'a> {
    pub(super) colour: &'a RgbaImage,
    pub(super) relief: Option<&'a RgbImage>,
}

impl Source<'_> {
    /// A cut's relief, with a texel for each of its own.
    fn relief_of(&self, cut: Cut, edge: Edge) -> Option<Vec<u8>> {
        let relief = self.relief?;
        let [own, other] = [self.colour.dimensions(), relief.dimensions()].map(UVec2::from);
        let [corner, size] = [cut.stored_at, cut.size].map(|it| it * other / own);
        let region = Region::<3>::new(relief, other.x, corner, size.max(UVec2::ONE));
        Some(region.stretched(cut.size, edge.repeats()))
    }
}

impl<const N: usize> MipLevel<N> {
    /// Copies pictures into a strip of their block's rows.
    pub(super) fn new(source: &Source, cuts: &[Cut], block: Block, strip: Range<u32>) -> Self {
        let (top, size, original) =
            (strip.start, block.extent().with_y(strip.len() as u32), cuts[0].size);
        let (area, hole) = (size.element_product() as usize, covered(0, Texture::FLAT));
        let mut level = Self { top, size, colours: vec![[0; 4]; area], coverage: vec![hole; area] };
        let [columns, rows] = [0, 1].map(|axis| Copies::new(block, axis, original[axis]));
        let (mut colours, mut reliefs) = (Vec::new(), vec![Texture::FLAT; columns.sources.len()]);
        for (number, &cut) in (0..).zip(cuts) {
            let picture =
                Region::new(source.colour, source.colour.width(), cut.stored_at, original);
            let relief = source.relief_of(cut, block.edge);
            let relief =
                relief.as_ref().map(|it| Region::new(it, original.x, UVec2::ZERO, original));
            let corner = block.cell(number) + UVec2::new(columns.first, rows.first);
            for (y, &row) in (corner.y..).zip(&rows.sources).filter(|(y, _)| strip.contains(y)) {
                columns.gather(picture.row(row), &mut colours);
                if let Some(relief) = relief {
                    columns.gather(relief.row(row), &mut reliefs);
                }
                let start = ((y - top) * size.x + corner.x) as usize;
                for (target, &texel) in level.colours[start..].iter_mut().zip(&colours) {
                    *target = multiplied(texel);
                }
                for ((target, texel), &relief) in
                    level.coverage[start..].iter_mut().zip(&colours).zip(&reliefs)
                {
                    *target = covered(texel[3], relief);
                }
            }
        }
        level
    }

    /// Makes the next mip level, in which each square of four texels becomes their average.
    pub(super) fn halved(&self) -> Self {
        Self {
            top: self.top / 2,
            size: self.size / 2,
            colours: halve(&self.colours, self.size),
            coverage: halve(&self.coverage, self.size),
        }
    }

    /// The rows of one of the block's pictures that are here, each with its number.
    fn rows_of<'a, T>(
        &self,
        texels: &'a [T],
        block: Block,
        number: u32,
    ) -> impl Iterator<Item = (u32, &'a [T])> {
        let corner = block.cell(number) + block.border;
        let rows = (self.top..).zip(texels.chunks_exact(self.size.x as usize));
        let own = rows.filter(move |(y, _)| (corner.y..corner.y + block.size.y).contains(y));
        own.map(move |(y, row)| (y - corner.y, &row[corner.x as usize..][..block.size.x as usize]))
    }

    /// Widens the corners of what is not empty in one of the block's pictures, to hold these rows.
    pub(super) fn widen(&self, [low, high]: &mut [UVec2; 2], block: Block, number: u32) {
        for (y, row) in self.rows_of(&self.coverage, block, number) {
            let is_there = |texel: &[u8; N]| texel[0] > 0;
            if let Some((first, last)) =
                row.iter().position(is_there).zip(row.iter().rposition(is_there))
            {
                *low = low.min(UVec2::new(first as u32, y));
                *high = high.max(UVec2::new(last as u32 + 1, y + 1));
            }
        }
    }

    /// The sum of the colours that are here of the block's first picture.
    pub(super) fn sum(&self, block: Block) -> DVec4 {
        let of_row = |(_, row): (u32, &[[u8; 4]])| {
            row.iter().map(|texel| UVec4::from(texel.map(u32::from))).sum::<UVec4>().as_dvec4()
        };
        self.rows_of(&self.colours, block, 0).map(of_row).sum()
    }
}

/// Along one axis of a picture and its border, which of the original's texels each one copies.
struct Copies {
    /// Those before this one stay clear, as do any after the last.
    first: u32,
    sources: Vec<usize>,
    /// Where among the sources the original lies whole, unless it is halved.
    whole_at: Option<usize>,
}

impl Copies {
    fn new(block: Block, axis: usize, original: u32) -> Self {
        let (side, border) = (block.size[axis] as i32, block.border as i32);
        let range = match block.edge {
            Edge::Clear => 0..side,
            _ => -border..block.stride[axis] as i32 - border,
        };
        let source = |at: i32| {
            let at = if block.edge.repeats()[axis] {
                at.rem_euclid(side)
            } else {
                at.clamp(0, side - 1)
            };
            ((2 * at as u32 + 1) * original / (2 * side as u32)) as usize
        };
        Self {
            first: (border + range.start) as u32,
            whole_at: (side as u32 == original).then_some(-range.start as usize),
            sources: range.map(source).collect(),
        }
    }

    fn gather<T: Copy>(&self, original: &[T], copy: &mut Vec<T>) {
        let (before, whole) = self.whole_at.map_or((0, &[][..]), |at| (at, original));
        copy.clear();
        copy.extend(self.sources[..before].iter().map(|&at| original[at]));
        copy.extend_from_slice(whole);
        copy.extend(self.sources[copy.len()..].iter().map(|&at| original[at]));
    }
}

fn coverage(alpha: u8) -> u8 {
    alpha | u8::from(alpha == Texture::GLOWING)
}

/// Whole words let the compiler do several texels at once.
fn multiplied(texel: [u8; 4]) -> [u8; 4] {
    let (word, coverage) = (u32::from_le_bytes(texel), u32::from(coverage(texel[3])));
    let scaled = |pair: u32| (pair * (coverage + (coverage >> 7)) + 0x80_0080) >> 8;
    let glow = if texel[3].is_multiple_of(2) { coverage } else { 0 };
    (scaled(word & 0xff_00ff) & 0xff_00ff | (scaled(word >> 8 & 0xff) & 0xff) << 8 | glow << 24)
        .to_le_bytes()
}

fn covered<const N: usize>(alpha: u8, relief: [u8; 3]) -> [u8; N] {
    let [right, up, roughness] = if alpha == 0 { Texture::FLAT } else { relief };
    std::array::from_fn(|at| [coverage(alpha), right, up, roughness][at])
}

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

#[cfg(test)]
mod tests {
    use image::{Rgb, Rgba};

    use super::super::packing::{Limits, Request, pack};
    use super::*;

    #[test]
    fn relief_is_stretched_beside_the_coverage_and_is_flat_in_holes() {
        let size = UVec2::new(4, 2);
        let colour =
            RgbaImage::from_fn(4, 2, |x, _| Rgba([200, 0, 0, [255, 254, 62, 0][x as usize]]));
        let relief = RgbImage::from_fn(2, 1, |x, _| Rgb([100 * x as u8, 40, 8]));
        let limits = Limits { side: 64, texels: 4096, has_mipmaps: false };
        let block = pack(&[Request { pictures: 1, size, edge: Edge::Stretched }], limits).blocks[0];
        let cuts = [Cut { low: UVec2::ZERO, size, stored_at: UVec2::ZERO }];
        let level =
            |relief| MipLevel::<4>::new(&Source { colour: &colour, relief }, &cuts, block, 0..2);

        let with = level(Some(&relief));
        let coverage = [[255, 0, 40, 8], [255, 25, 40, 8], [62, 75, 40, 8], [0, 128, 128, 255]];
        assert_eq!(with.coverage[..4], coverage);
        assert_eq!(with.colours[..4], [[200, 0, 0, 0], [200, 0, 0, 255], [48, 0, 0, 62], [0; 4]]);
        assert_eq!(with.halved().coverage[0], [255, 12, 40, 8]);
        assert_eq!(level(None).coverage[0], [255, 128, 128, 255]);
    }
}
