//! Finding where a map's floor touches the outside.

use std::cell::LazyCell;

use super::{Cell, Direction, Grid, Tile};

/// A floor, door or window cell with no wall between it and an outside cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Opening {
    pub(super) cell: Cell,
    pub(super) towards: Direction,
    /// Whether the outside cell is a hole within the map, with no way to its edge.
    pub(super) enclosed: bool,
}

impl Grid<Tile> {
    /// The outside cells that lead to the map's edge, and so are not holes within it.
    pub(crate) fn exterior(&self) -> Grid<bool> {
        self.flood(self.border(), |tile| tile == Tile::Outside)
    }
}

/// Every opening, in the order of the file, and at most one for each cell.
pub(super) fn openings(tiles: &Grid<Tile>) -> impl Iterator<Item = Opening> {
    // The flood fill is lazy, because a valid map never needs it.
    let exterior = LazyCell::new(|| tiles.exterior());
    let is_open =
        |cell: Cell, towards: Direction| tiles.get(cell + towards.step()) == Tile::Outside;
    let exposed = move |&cell: &Cell| {
        !tiles.get(cell).closes_map()
            && Direction::ALL.iter().any(|&towards| is_open(cell, towards))
    };
    candidates(tiles).filter(exposed).filter_map(move |cell| {
        let sides = Direction::ALL.into_iter().filter(|&towards| is_open(cell, towards));
        let openings = sides.map(|towards| {
            let outside = cell + towards.step();
            Opening { cell, towards, enclosed: tiles.contains(outside) && !exterior.get(outside) }
        });
        openings.min_by_key(|opening| opening.enclosed)
    })
}

/// The cells that could touch the outside. In a row with no outside cell in or next to it, those
/// are only the two ends.
fn candidates(tiles: &Grid<Tile>) -> impl Iterator<Item = Cell> {
    let size = tiles.size();
    let rows = tiles.values().chunks(size.x.max(1) as usize);
    let has_outside: Vec<bool> =
        rows.map(|row| row.iter().any(|tile| matches!(tile, Tile::Outside))).collect();
    (0..size.y).flat_map(move |y| {
        let is_near_outside =
            (y - 1..=y + 1).any(|y| has_outside.get(y as usize).is_none_or(|&has| has));
        let step = if is_near_outside { 1 } else { (size.x - 1).max(1) };
        (0..size.x).step_by(step as usize).map(move |x| Cell::new(x, y))
    })
}

/// Tells the first cell of a fault from the cells that merely continue it.
pub(super) struct Clusters(Grid<bool>);

impl Clusters {
    pub(super) fn over(tiles: &Grid<Tile>) -> Self {
        Self(Grid::new(tiles.size()))
    }

    /// Adds a cell, and says whether it touches none added before, diagonals included.
    pub(super) fn begins_at(&mut self, cell: Cell) -> bool {
        let touches = (-1..=1).any(|y| (-1..=1).any(|x| self.0.get(cell + Cell::new(x, y))));
        self.0.set(cell, true);
        !touches
    }
}
