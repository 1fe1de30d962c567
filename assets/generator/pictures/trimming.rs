//! Trimming a sprite's pictures to their outlines, since the game takes as long to decode an empty
//! texel as any other. `src/content/pictures/painting.rs` reads what this writes.

use std::cmp::Reverse;

use glam::UVec2;
use image::GenericImageView;

use crate::picture::Picture;

/// The name of the chunk that a trimmed WebP file ends with.
const CHUNK_NAME: &[u8; 4] = b"CUTS";
/// Cuts lie on multiples of this, so that no texel of a smaller relief belongs to two of them.
const STEP: u32 = 8;

/// The part of a picture that is not empty.
#[derive(Clone, Copy)]
pub struct Cut {
    /// Its top left corner in the picture.
    pub low: UVec2,
    pub size: UVec2,
    /// Its top left corner in the file.
    pub stored_at: UVec2,
}

pub struct Cuts {
    /// The side of a whole picture.
    pub side: u32,
    /// The cut of each picture, row by row.
    pub all: Vec<Cut>,
}

/// Packs what is not empty in each picture of a sheet.
pub fn trim(sheet: &Picture, side: u32) -> (Picture, Cuts) {
    let grid = UVec2::from(sheet.colour.dimensions()) / side;
    let corners = (0..grid.element_product()).map(|at| UVec2::new(at % grid.x, at / grid.x) * side);
    let mut all = Vec::from_iter(corners.clone().map(|corner| outline(sheet, corner, side)));
    let widths = (side..=side * grid.x.max(grid.y)).step_by(STEP as usize);
    let width = widths.min_by_key(|&width| shelve(&mut all, width).element_product());
    let size = shelve(&mut all, width.unwrap_or(side));
    let mut packed = Picture::clear(size.x, size.y);
    for (cut, corner) in all.iter().zip(corners) {
        packed.paste(&sheet.part(corner + cut.low, cut.size), cut.stored_at.x, cut.stored_at.y);
    }
    (packed, Cuts { side, all })
}

fn outline(sheet: &Picture, corner: UVec2, side: u32) -> Cut {
    let picture = sheet.colour.view(corner.x, corner.y, side, side);
    let drawn = picture.pixels().filter(|(.., texel)| texel[3] > 0);
    let places = drawn.map(|(x, y, _)| UVec2::new(x, y)).map(|place| (place, place));
    let (low, last) = places.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
    let size = (last + 1 - low).map(|length| length.next_multiple_of(STEP));
    Cut { low: low.min(side - size), size, stored_at: UVec2::ZERO }
}

/// Puts cuts on shelves, tallest first, each on the first that has room. Returns the size in all.
fn shelve(cuts: &mut [Cut], width: u32) -> UVec2 {
    let mut order = Vec::from_iter(cuts);
    order.sort_by_key(|cut| Reverse(cut.size.y));
    let (mut pens, mut size) = (Vec::<UVec2>::new(), UVec2::ZERO);
    for cut in order {
        let shelf = pens.iter().position(|pen| pen.x + cut.size.x <= width).unwrap_or_else(|| {
            pens.push(size.with_x(0));
            pens.len() - 1
        });
        cut.stored_at = pens[shelf];
        pens[shelf].x += cut.size.x;
        size = size.max(cut.stored_at + cut.size);
    }
    size
}

impl Cuts {
    /// Adds a chunk of 16-bit numbers to a WebP file: the side, and then six for each cut.
    pub fn append_to(&self, file: &mut Vec<u8>) {
        let pairs = self.all.iter().flat_map(|cut| [cut.low, cut.size, cut.stored_at]);
        let numbers = std::iter::once(self.side).chain(pairs.flat_map(|pair| pair.to_array()));
        let chunk = Vec::from_iter(numbers.flat_map(|number| (number as u16).to_le_bytes()));
        file.extend([CHUNK_NAME, &(chunk.len() as u32).to_le_bytes(), &chunk[..]].concat());
        let length = file.len() as u32 - 8;
        file[4..8].copy_from_slice(&length.to_le_bytes());
    }

    /// Reads the chunk of a file that has `count` pictures, if it has one.
    #[cfg(test)]
    pub fn read(file: &[u8], count: u32) -> Option<Self> {
        let chunk =
            file[file.len().checked_sub(10 + 12 * count as usize)?..].strip_prefix(CHUNK_NAME)?;
        let number = |at: u32| u32::from(u16::from_le_bytes(chunk.as_chunks().0[2 + at as usize]));
        let cut = |index: u32| {
            let [low, size, stored_at] =
                [1, 3, 5].map(|at| UVec2::new(number(6 * index + at), number(6 * index + at + 1)));
            Cut { low, size, stored_at }
        };
        Some(Self { side: number(0), all: (0..count).map(cut).collect() })
    }
}
