//! Where each texture goes in the atlas, and how large it can stay.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::UVec2;

/// A border is a part of its picture's side, within these two widths. A wider one allows more
/// mipmaps.
const USUAL_BORDER: u32 = 16;
pub(super) const MAX_BORDER: u32 = 256;
/// Even without mipmaps a trimmed picture needs a border, for the shader to find clear texels in.
const LEAST_GAP: u32 = 4;

/// What lies in the border round a picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Edge {
    /// Its pattern goes on. It is seen at a slant, so it needs many mipmaps.
    Repeated,
    /// The same, for a painting. Those are large, so a smaller part of their side is enough.
    RepeatedPainting,
    /// As those two, but only sideways. Above and below, its edge goes on.
    Band,
    PaintedBand,
    /// Its edge goes on, as for a sprite or a window.
    Stretched,
    /// Nothing, since it is trimmed. Such pictures share the borders between them.
    Clear,
}

impl Edge {
    /// Whether the pattern goes on across, and down.
    pub(super) fn repeats(self) -> [bool; 2] {
        match self {
            Self::Repeated | Self::RepeatedPainting => [true; 2],
            Self::Band | Self::PaintedBand => [true, false],
            Self::Stretched | Self::Clear => [false; 2],
        }
    }
}

/// Pictures of one size, which are to lie together.
#[derive(Clone, Copy)]
pub(super) struct Request {
    pub(super) pictures: u32,
    pub(super) size: UVec2,
    pub(super) edge: Edge,
}

#[derive(Clone, Copy)]
pub(super) struct Limits {
    /// The longest side of a page.
    pub(super) side: u32,
    /// The most texels in all the blocks together.
    pub(super) texels: u64,
    /// Without mipmaps there is no need for borders.
    pub(super) has_mipmaps: bool,
}

/// One request's pictures, in rows. Its corner and every picture's are on multiples of the border,
/// so that no texel of a mipmap belongs to two pictures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Block {
    pub(super) page: u32,
    pub(super) corner: UVec2,
    /// The size of one picture. It is less than in the texture if that had to be halved.
    pub(super) size: UVec2,
    /// The width of the border round each picture: a power of two, or 0.
    pub(super) border: u32,
    pub(super) edge: Edge,
    pub(super) levels: u32,
    pub(super) stride: UVec2,
    /// The number of pictures across and down.
    pub(super) grid: UVec2,
}

impl Block {
    fn new(Request { pictures, size, edge }: Request, limits: Limits) -> Self {
        let share =
            size.min_element() / if matches!(edge, Edge::Repeated | Edge::Band) { 4 } else { 8 };
        let least = size.max_element().next_power_of_two().min(USUAL_BORDER);
        let border = match (edge, limits.has_mipmaps) {
            (Edge::Clear, true) => USUAL_BORDER,
            (Edge::Clear, false) => LEAST_GAP,
            (_, true) => 1 << share.clamp(least, MAX_BORDER).ilog2(),
            (_, false) => 0,
        };
        let levels = if limits.has_mipmaps { border.ilog2() + 1 } else { 1 };
        let stride = size.map(|side| side.next_multiple_of(border.max(1)) + 2 * border);
        // The block is made as nearly square as it can be, which fits a page best.
        let across = (f64::from(pictures) * f64::from(stride.y) / f64::from(stride.x)).sqrt();
        let across = (across.round() as u32).clamp(1, pictures);
        let grid = UVec2::new(across, pictures.div_ceil(across));
        Self { page: 0, corner: UVec2::ZERO, size, border, edge, levels, stride, grid }
    }

    pub(super) fn extent(self) -> UVec2 {
        self.stride * self.grid
    }

    /// The corner of a picture's border, from the block's own.
    pub(super) fn cell(self, number: u32) -> UVec2 {
        UVec2::new(number % self.grid.x, number / self.grid.x) * self.stride
    }

    /// The extent less any border that the next blocks share.
    fn own_extent(self) -> UVec2 {
        self.extent() - if self.edge == Edge::Clear { self.border } else { 0 }
    }

    fn texels(self) -> u64 {
        self.own_extent().as_u64vec2().element_product()
    }
}

pub(super) struct Packing {
    pub(super) page_size: UVec2,
    pub(super) pages: u32,
    /// Each request's block, in their order.
    pub(super) blocks: Vec<Block>,
}

/// Places the requests. The largest are halved until all fit.
pub(super) fn pack(requests: &[Request], limits: Limits) -> Packing {
    let block = |index: usize, mut size: UVec2| {
        loop {
            let block = Block::new(Request { size, ..requests[index] }, limits);
            if block.extent().max_element() <= limits.side || size == UVec2::ONE {
                return block;
            }
            size = (size + 1) / 2;
        }
    };
    let sizes = requests.iter().map(|request| request.size);
    let mut blocks = Vec::from_iter(sizes.enumerate().map(|(index, size)| block(index, size)));
    let mut total: u64 = blocks.iter().map(|block| block.texels()).sum();
    let mut largest = BinaryHeap::from_iter(blocks.iter().map(|block| block.texels()).zip(0..));
    while total > limits.texels
        && let Some((texels, index)) = largest.pop()
    {
        if blocks[index].size != UVec2::ONE {
            blocks[index] = block(index, (blocks[index].size + 1) / 2);
            total = total - texels + blocks[index].texels();
            largest.push((blocks[index].texels(), index));
        }
    }
    let fewest = shelve(blocks.clone(), total, limits.side, limits.side);
    // Every page is as large as the fullest, so they are filled as evenly as they can be.
    let even = (total / u64::from(fewest.page_size.x * fewest.pages)) as u32;
    let tallest = blocks.iter().map(|block| block.extent().y).fold(even, u32::max);
    let heights = (tallest..limits.side).step_by(limits.side.div_ceil(32) as usize);
    let mut tries = heights.map(|height| shelve(blocks.clone(), total, limits.side, height));
    let evenly = (fewest.pages > 1).then(|| tries.find(|it| it.pages == fewest.pages));
    evenly.flatten().unwrap_or(fewest)
}

/// Puts blocks side by side on shelves, tallest first, and shelves one below another on pages.
fn shelve(mut blocks: Vec<Block>, texels: u64, longest_side: u32, page_height: u32) -> Packing {
    let widest = blocks.iter().map(|block| block.extent().x).max().unwrap_or(1);
    // A page has to halve exactly, as many times as any block does.
    let unit = blocks.iter().map(|block| block.border).fold(1, u32::max);
    let width = widest.max(texels.isqrt() as u32).next_multiple_of(unit).min(longest_side);
    let mut order = Vec::from_iter(&mut blocks);
    order.sort_by_key(|block| (block.edge == Edge::Clear, Reverse(block.extent().y)));
    let (mut page, mut pen, mut shelf_bottom, mut height) = (0, UVec2::ZERO, 0, 1);
    for block in order {
        let aligned = |corner: UVec2| corner.map(|at| at.next_multiple_of(block.border.max(1)));
        if aligned(pen).x + block.extent().x > width {
            pen = UVec2::new(0, shelf_bottom);
        }
        if aligned(pen).y + block.extent().y > page_height {
            (page, pen, shelf_bottom) = (page + 1, UVec2::ZERO, 0);
        }
        (block.page, block.corner) = (page, aligned(pen));
        // Blocks that share borders come last, so no other kind is ever put in one.
        let end = block.corner + block.own_extent();
        (pen.x, shelf_bottom) = (end.x, shelf_bottom.max(end.y));
        height = height.max(block.corner.y + block.extent().y);
    }
    let height = height.next_multiple_of(unit).min(longest_side);
    Packing { page_size: UVec2::new(width, height), pages: page + 1, blocks }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    /// Trims the single pictures if `trims`.
    fn packed(sheets: &[(u32, u32, u32)], trims: bool, limits: Limits) -> Packing {
        let request = |&(width, height, pictures): &(u32, u32, u32)| Request {
            pictures,
            size: UVec2::new(width, height),
            edge: if trims && pictures == 1 { Edge::Clear } else { Edge::Repeated },
        };
        pack(&Vec::from_iter(sheets.iter().map(request)), limits)
    }

    #[test]
    fn pages_are_filled_evenly() {
        let limits = Limits { side: 1024, texels: u64::MAX, has_mipmaps: false };
        let packing = packed(&[(128, 128, 1); 80], false, limits);
        assert_eq!((packing.pages, packing.page_size.to_array()), (2, [1024, 640]));
    }

    #[test]
    fn only_the_largest_textures_are_halved_and_only_until_all_fit() {
        let sizes = |side: u32, texels: u64| {
            let limits = Limits { side, texels, has_mipmaps: false };
            let blocks = packed(&[(64, 64, 1), (8, 8, 1), (600, 2, 1)], false, limits).blocks;
            Vec::from_iter(blocks.iter().map(|block| block.size.to_array()))
        };
        assert_eq!(sizes(1024, 64 * 64 + 64 + 1200), [[64, 64], [8, 8], [600, 2]]);
        assert_eq!(sizes(1024, 2400), [[32, 32], [8, 8], [600, 2]]);
        assert_eq!(sizes(512, 9999), [[64, 64], [8, 8], [300, 1]]);
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn blocks_are_aligned_and_apart_and_on_their_pages(
            sheets in prop::collection::vec((1..300_u32, 1..300_u32, 1..6_u32), 1..30),
            has_mipmaps: bool,
            trims: bool,
        ) {
            let Packing { page_size, pages, blocks } =
                packed(&sheets, trims, Limits { side: 1024, texels: 3 << 20, has_mipmaps });
            for (index, (block, sheet)) in blocks.iter().zip(&sheets).enumerate() {
                let (end, step) = (block.corner + block.extent(), block.border.max(1));
                prop_assert!(block.page < pages && end.cmple(page_size).all());
                prop_assert!(block.corner % step == UVec2::ZERO && block.stride % step == UVec2::ZERO);
                prop_assert!(block.stride.cmpge(block.size + 2 * block.border).all());
                prop_assert!(block.grid.element_product() >= sheet.2);
                for other in blocks[..index].iter().filter(|other| other.page == block.page) {
                    let both_clear = block.edge == Edge::Clear && other.edge == Edge::Clear;
                    let shared = if both_clear { block.border } else { 0 };
                    let (end, other_end) = (end - shared, other.corner + other.extent() - shared);
                    prop_assert!(other.corner.cmpge(end).any() || block.corner.cmpge(other_end).any());
                }
            }
        }
    }
}
