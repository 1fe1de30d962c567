//! A rectangle of cells, and the four ways to move in it.

use std::collections::VecDeque;

use glam::IVec2;

use super::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Direction {
    North,
    East,
    South,
    West,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    pub(crate) const NAMES: [(&str, Self); 4] = [
        ("NORTH", Self::North),
        ("EAST", Self::East),
        ("SOUTH", Self::South),
        ("WEST", Self::West),
    ];

    pub(crate) fn step(self) -> IVec2 {
        [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X][self as usize]
    }

    pub(crate) fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    pub(crate) fn yaw(self) -> f64 {
        f64::from(self as u8) * 90.0
    }

    pub(crate) fn name(self) -> &'static str {
        ["north", "east", "south", "west"][self as usize]
    }
}

/// A two-dimensional array. Every cell beyond its edges reads as `T::default()`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Grid<T> {
    size: IVec2,
    values: Vec<T>,
}

impl<T: Copy + Default> Grid<T> {
    pub(crate) fn new(size: IVec2) -> Self {
        Self { size, values: vec![T::default(); size.x as usize * size.y as usize] }
    }

    pub(crate) fn size(&self) -> IVec2 {
        self.size
    }

    pub(crate) fn contains(&self, cell: Cell) -> bool {
        (0..self.size.x).contains(&cell.x) && (0..self.size.y).contains(&cell.y)
    }

    pub(crate) fn get(&self, cell: Cell) -> T {
        if self.contains(cell) { self.values[self.index(cell)] } else { T::default() }
    }

    /// Sets a cell's value, or does nothing if the cell is beyond the edges.
    pub(crate) fn set(&mut self, cell: Cell, value: T) {
        if self.contains(cell) {
            let index = self.index(cell);
            self.values[index] = value;
        }
    }

    pub(crate) fn row_mut(&mut self, y: i32) -> &mut [T] {
        let start = self.index(Cell::new(0, y));
        &mut self.values[start..start + self.size.x as usize]
    }

    /// All the values, row by row from the top, which is the order of the file.
    pub(crate) fn values(&self) -> &[T] {
        &self.values
    }

    /// All the cells, in the same order as [`Self::values`].
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + use<T> {
        let size = self.size;
        (0..size.y).flat_map(move |y| (0..size.x).map(move |x| Cell::new(x, y)))
    }

    /// The cells along the four edges.
    pub(crate) fn border(&self) -> impl Iterator<Item = Cell> + use<T> {
        let last = self.size - 1;
        self.cells().filter(move |cell| cell.min_element() == 0 || cell.cmpeq(last).any())
    }

    /// The cells that can be walked to from `seeds`, through cells whose value is `passable`.
    pub(crate) fn flood(
        &self,
        seeds: impl IntoIterator<Item = Cell>,
        passable: impl Fn(T) -> bool,
    ) -> Grid<bool> {
        self.flood_by(seeds, |_, to| passable(self.get(to)))
    }

    /// The cells that can be reached from `seeds` by steps that `can_step` allows. A seed takes a
    /// step from itself.
    pub(crate) fn flood_by(
        &self,
        seeds: impl IntoIterator<Item = Cell>,
        can_step: impl Fn(Cell, Cell) -> bool,
    ) -> Grid<bool> {
        let mut reached = Grid::<bool>::new(self.size);
        let mut frontier = VecDeque::from_iter(seeds.into_iter().map(|seed| (seed, seed)));
        while let Some((from, cell)) = frontier.pop_front() {
            if self.contains(cell) && !reached.get(cell) && can_step(from, cell) {
                reached.set(cell, true);
                frontier.extend(Direction::ALL.map(|direction| (cell, cell + direction.step())));
            }
        }
        reached
    }

    fn index(&self, cell: Cell) -> usize {
        cell.y as usize * self.size.x as usize + cell.x as usize
    }
}
