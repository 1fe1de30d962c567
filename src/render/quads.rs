//! Which pixels the overlay's quads can change, and so which quads each part of the picture needs.

use glam::{IVec2, UVec2, Vec2};

use crate::scene::Quad;

/// The first column and row of a rectangle of pixels, and those past its last.
pub(super) type Rectangle = [UVec2; 2];

/// The corners of a fill that has no empty margin.
pub(super) const WHOLE: [Vec2; 2] = [Vec2::ZERO, Vec2::ONE];

/// The pixels `within` a picture that a quad can change, if there are any. Its fill is empty
/// outside the corners `used`, which are from 0 to 1.
pub(super) fn covered(quad: &Quad, used: [Vec2; 2], within: Rectangle) -> Option<Rectangle> {
    let size = quad.high - quad.low;
    let pixel = |corner: Vec2| (corner - 0.5).ceil().as_uvec2().clamp(within[0], within[1]);
    // The margin keeps rounding from cutting off a pixel.
    let first = pixel(quad.low.max(quad.low + used[0] * size - 0.01));
    let end = pixel(quad.high.min(quad.low + used[1] * size + 0.01));
    (first.cmplt(end).all() && size.is_finite() && quad.colour[3] > 0).then_some([first, end])
}

/// The pixel that a quad's stamp begins at, which may be outside the picture.
pub(super) fn first_pixel(quad: &Quad) -> IVec2 {
    (quad.low - 0.5).ceil().as_ivec2()
}

/// A part of the picture, and its stretch of the list of quads.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct OverlayTile {
    pub(super) corner: [u32; 2],
    pub(super) first_listed: u32,
    pub(super) listed_count: u32,
}

/// The tiles that any rectangle touches, and the numbers of those rectangles in order, tile by
/// tile. It is a counting sort.
pub(super) fn list_by_tile(
    rectangles: impl Iterator<Item = Rectangle> + Clone,
    picture: UVec2,
    tile: UVec2,
) -> (Vec<OverlayTile>, Vec<u32>) {
    let across = picture.x.div_ceil(tile.x);
    let touched = |[first, end]: Rectangle| {
        let (first, end) = (first / tile, (end + tile - 1) / tile);
        (first.y..end.y)
            .map(move |y| (y * across + first.x) as usize..(y * across + end.x) as usize)
    };
    // First each tile's count, and then where its next quad goes.
    let mut counters = vec![0; (across * picture.y.div_ceil(tile.y)) as usize];
    for row in rectangles.clone().flat_map(touched) {
        counters[row].iter_mut().for_each(|counter| *counter += 1);
    }
    let (mut tiles, mut total) = (Vec::new(), 0);
    for (index, counter) in (0..).zip(&mut counters).filter(|(_, counter)| **counter > 0) {
        let corner = (UVec2::new(index % across, index / across) * tile).into();
        tiles.push(OverlayTile { corner, first_listed: total, listed_count: *counter });
        total += std::mem::replace(counter, total);
    }
    let mut listed = vec![0; total as usize];
    for (index, rectangle) in (0..).zip(rectangles) {
        for tile in touched(rectangle).flatten() {
            listed[counters[tile] as usize] = index;
            counters[tile] += 1;
        }
    }
    (tiles, listed)
}
