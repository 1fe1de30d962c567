//! Summing up the tile grid in blocks, so that a ray can leap over open ground. `tiles.wgsl`
//! describes the words.

use glam::UVec2;

use crate::scene::TileMap;

pub(super) const BLOCK_CELLS: u32 = 4;
const SIDE: usize = BLOCK_CELLS as usize;

/// The grid's size in blocks, and its words row by row. `are_parts` has a flag for each material.
pub(super) fn summarise(map: &TileMap, are_parts: &[bool]) -> (UVec2, Vec<u32>) {
    let size = map.size.map(|side| side.div_ceil(BLOCK_CELLS));
    let across = size.x as usize;
    // Beyond the map all is wall.
    let mut words = vec![0xffff; across * size.y as usize];
    for (y, tiles) in map.tiles.chunks_exact(map.size.x as usize).enumerate() {
        let shift = y % SIDE * SIDE;
        for (word, cells) in words[y / SIDE * across..].iter_mut().zip(tiles.chunks(SIDE)) {
            if let [0, 0, 0, 0] = cells {
                *word ^= 0xf << shift;
                continue;
            }
            for (bit, &tile) in (shift..).zip(cells) {
                *word ^= match usize::from(tile).checked_sub(1) {
                    None => 1 << bit,
                    Some(material) => u32::from(are_parts[material]) << (bit + 16),
                };
            }
        }
    }
    let mut distances =
        Vec::from_iter(words.iter().map(|&word| if word == 0 { u16::MAX } else { 0 }));
    for _ in 0..2 {
        sweep(&mut distances, across);
        distances.reverse();
    }
    for (word, distance) in words.iter_mut().zip(distances).filter(|(word, _)| **word == 0) {
        *word = u32::from(distance - 1) << 16;
    }
    (size, words)
}

/// Lowers each distance to one more than that of any neighbour before it. One sweep each way leaves
/// the number of king's moves to the nearest zero, or off the grid.
fn sweep(distances: &mut [u16], across: usize) {
    let mut above = vec![0; across + 2];
    for row in distances.chunks_exact_mut(across) {
        let mut before = 0;
        for (distance, three) in row.iter_mut().zip(above.windows(3)) {
            before = (*distance).min(before.min(three[0]).min(three[1]).min(three[2]) + 1);
            *distance = before;
        }
        above[1..=across].copy_from_slice(row);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_has_its_walls_and_parts_or_else_the_open_rings_around_it() {
        let mut tiles = vec![0; 38 * 28];
        (tiles[38 + 2], tiles[3 * 38]) = (1, 2);
        let (size, words) =
            summarise(&TileMap { size: UVec2::new(38, 28), tiles, terrain: None }, &[false, true]);
        assert_eq!(size, UVec2::new(10, 7));
        assert_eq!(words[0], 1 << 6 | 1 << 12 | 1 << (12 + 16));
        // The last block of a row is half beyond the map.
        assert_eq!(
            words[30..40],
            [0, 1, 2, 2, 3, 3, 2, 1, 0]
                .map(|rings| rings << 16)
                .into_iter()
                .chain([0xcccc])
                .collect::<Vec<u32>>()
        );
    }
}
