//! Where each texture goes in the atlas, and how large it can stay.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::UVec2;

use crate::scene::Texture;

/// A border is this part of its picture's side, within the two widths below. A wider one allows
/// more mipmaps. Surfaces need more of them than sprites do, since they are seen at a slant.
const SURFACE_SHARE: u32 = 4;
const SPRITE_SHARE: u32 = 8;
const USUAL_BORDER: u32 = 16;
const MAX_BORDER: u32 = 256;

#[derive(Clone, Copy)]
pub(super) struct Limits {
    /// The longest side of a page.
    pub(super) side: u32,
    /// The most texels in all the blocks together.
    pub(super) texels: u64,
    /// Without mipmaps there is no need for borders.
    pub(super) has_mipmaps: bool,
}

/// One texture's pictures, in rows. Its corner and every picture's are on multiples of the border,
/// so that no texel of a mipmap belongs to two pictures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Block {
    pub(super) page: u32,
    pub(super) corner: UVec2,
    /// The size of one picture. It is less than in the texture if that had to be halved.
    pub(super) size: UVec2,
    /// The width of the border round each picture: a power of two, or 0 without mipmaps.
    pub(super) border: u32,
    pub(super) stride: UVec2,
    /// The number of pictures across and down.
    pub(super) grid: UVec2,
}

impl Block {
    fn new(pictures: u32, size: UVec2, has_holes: bool, limits: Limits) -> Self {
        let share = size.min_element() / if has_holes { SPRITE_SHARE } else { SURFACE_SHARE };
        let least = size.max_element().next_power_of_two().min(USUAL_BORDER);
        let border = (1 << share.clamp(least, MAX_BORDER).ilog2()) * u32::from(limits.has_mipmaps);
        let stride = size.map(|side| side.next_multiple_of(border.max(1)) + 2 * border);
        // The block is made as nearly square as it can be, which fits a page best.
        let across = (f64::from(pictures) * f64::from(stride.y) / f64::from(stride.x)).sqrt();
        let across = (across.round() as u32).clamp(1, pictures);
        let grid = UVec2::new(across, pictures.div_ceil(across));
        Self { page: 0, corner: UVec2::ZERO, size, border, stride, grid }
    }

    pub(super) fn extent(self) -> UVec2 {
        self.stride * self.grid
    }

    fn texels(self) -> u64 {
        self.extent().as_u64vec2().element_product()
    }

    pub(super) fn levels(self) -> u32 {
        self.border.max(1).ilog2() + 1
    }
}

pub(super) struct Packing {
    pub(super) page_size: UVec2,
    pub(super) pages: u32,
    /// Each texture's block, in the order of the textures.
    pub(super) blocks: Vec<Block>,
}

/// Places the textures, each of which comes with whether it has holes. The largest are halved until
/// all fit.
pub(super) fn pack(textures: &[(&Texture, bool)], limits: Limits) -> Packing {
    let block = |index: usize, mut size: UVec2| {
        let (texture, has_holes) = textures[index];
        loop {
            let block = Block::new(texture.frames * texture.directions, size, has_holes, limits);
            if block.extent().max_element() <= limits.side || size == UVec2::ONE {
                return block;
            }
            size = (size + 1) / 2;
        }
    };
    let sizes = textures.iter().map(|(texture, _)| texture.picture_size());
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
    shelve(blocks, total, limits.side)
}

/// Puts blocks side by side on shelves, tallest first, and shelves one below another on pages.
fn shelve(mut blocks: Vec<Block>, texels: u64, longest_side: u32) -> Packing {
    let widest = blocks.iter().map(|block| block.extent().x).max().unwrap_or(1);
    // A page has to halve exactly, as many times as any block does.
    let unit = blocks.iter().map(|block| block.border).fold(1, u32::max);
    let width = widest.max(texels.isqrt() as u32).next_multiple_of(unit).min(longest_side);
    let mut order = Vec::from_iter(&mut blocks);
    order.sort_by_key(|block| Reverse(block.extent().y));
    let (mut page, mut pen, mut shelf_bottom, mut height) = (0, UVec2::ZERO, 0, 1);
    for block in order {
        let aligned = |corner: UVec2| corner.map(|at| at.next_multiple_of(block.border.max(1)));
        if aligned(pen).x + block.extent().x > width {
            pen = UVec2::new(0, shelf_bottom);
        }
        if aligned(pen).y + block.extent().y > longest_side {
            (page, pen, shelf_bottom) = (page + 1, UVec2::ZERO, 0);
        }
        (block.page, block.corner) = (page, aligned(pen));
        let end = block.corner + block.extent();
        (pen.x, shelf_bottom, height) = (end.x, shelf_bottom.max(end.y), height.max(end.y));
    }
    let height = height.next_multiple_of(unit).min(longest_side);
    Packing { page_size: UVec2::new(width, height), pages: page + 1, blocks }
}

#[cfg(test)]
mod tests {
    use image::RgbaImage;
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn packed(sheets: &[(u32, u32, u32)], limits: Limits) -> Packing {
        let sheet = |&(width, height, frames): &(u32, u32, u32)| Texture {
            image: RgbaImage::new(width * frames, height),
            frames,
            directions: 1,
        };
        let textures = Vec::from_iter(sheets.iter().map(sheet));
        pack(&Vec::from_iter(textures.iter().map(|texture| (texture, false))), limits)
    }

    #[test]
    fn only_the_largest_textures_are_halved_and_only_until_all_fit() {
        let sizes = |side: u32, texels: u64| {
            let limits = Limits { side, texels, has_mipmaps: false };
            let blocks = packed(&[(64, 64, 1), (8, 8, 1), (600, 2, 1)], limits).blocks;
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
        ) {
            let Packing { page_size, pages, blocks } =
                packed(&sheets, Limits { side: 1024, texels: 3 << 20, has_mipmaps });
            for (index, (block, sheet)) in blocks.iter().zip(&sheets).enumerate() {
                let (end, step) = (block.corner + block.extent(), block.border.max(1));
                prop_assert!(block.page < pages && end.cmple(page_size).all());
                prop_assert!(block.corner % step == UVec2::ZERO && block.stride % step == UVec2::ZERO);
                prop_assert!(block.stride.cmpge(block.size + 2 * block.border).all());
                prop_assert!(block.grid.element_product() >= sheet.2);
                for other in blocks[..index].iter().filter(|other| other.page == block.page) {
                    let other_end = other.corner + other.extent();
                    prop_assert!(other.corner.cmpge(end).any() || block.corner.cmpge(other_end).any());
                }
            }
        }
    }
}
