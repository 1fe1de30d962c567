//! Guessing what another project's cells are from where they stand.

use std::collections::{HashMap, HashSet};

use super::assume;
use crate::level::cub::elements::Elements;
use crate::level::cub::identifier::Identifier;
use crate::level::cub::rows::Rows;
use crate::level::definitions::name_of;
use crate::level::{Cell, Direction, Grid};
use crate::source::{Report, Severity};

const EMPTY: char = '\0';
const STARTS: &str = "NESW";
/// The most cells of one door, side by side.
const MAX_DOOR_WIDTH: i32 = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(in crate::level::cub) enum Guess {
    /// The cell means what it does in any scene.
    #[default]
    AsWritten,
    Floor,
    Wall,
    Door,
    /// The player starts here, facing north.
    Start,
}

/// Guesses at every cell that needs it, and warns once for each character and guess.
pub(in crate::level::cub) fn guess_cells(
    rows: &Rows,
    elements: &Elements,
    report: &mut Report,
) -> Grid<Guess> {
    let map = Map::new(rows, elements);
    let mut guesses = Grid::new(rows.size);
    let mut told = HashSet::new();
    for cell in map.unusual_cells() {
        let (symbol, (guess, why)) = (map.symbols.get(cell), map.guess(cell));
        guesses.set(cell, guess);
        if guess != Guess::AsWritten
            && !report.is_full(Severity::Warning)
            && told.insert((symbol, why))
        {
            assume(report, format!("{} {why}", name_of(symbol)), Some(rows.place(cell).into()));
        }
    }
    fill_enclosed_spaces(&map, rows, &mut guesses, report);
    guesses
}

struct Map<'a> {
    symbols: Grid<char>,
    /// The empty cells that lead to the map's edge.
    exterior: Grid<bool>,
    elements: &'a Elements<'a>,
    /// The characters that are walls wherever they stand.
    walls: HashSet<char>,
    start: Option<Cell>,
}

impl<'a> Map<'a> {
    fn new(rows: &Rows, elements: &'a Elements) -> Self {
        let mut symbols = Grid::new(rows.size);
        (0..rows.size.y).flat_map(|y| rows.row(y)).for_each(|(cell, it)| symbols.set(cell, it));
        let exterior = symbols.flood(symbols.border(), |symbol| symbol == EMPTY);
        let mut map = Self { symbols, exterior, elements, walls: HashSet::new(), start: None };
        map.find_walls();
        map.find_start();
        map
    }

    /// The cells that are neither `0`, `1` nor empty, and that no `DEF` explains.
    fn unusual_cells(&self) -> impl Iterator<Item = Cell> {
        self.symbols.cells().filter(|&cell| {
            let symbol = self.symbols.get(cell);
            !matches!(symbol, EMPTY | '0' | '1') && self.elements.definitions.get(symbol).is_none()
        })
    }

    fn touches_outside(&self, cell: Cell) -> bool {
        let neighbours = Direction::ALL.map(|side| cell + side.step());
        neighbours.iter().any(|&it| !self.symbols.contains(it) || self.exterior.get(it))
    }

    fn is_sprite(&self, symbol: char) -> bool {
        symbol == '2' && self.elements.has(Identifier::Sprite)
    }

    fn find_walls(&mut self) {
        let mut closing: HashMap<char, usize> = HashMap::new();
        for cell in self.unusual_cells().filter(|&cell| self.touches_outside(cell)) {
            *closing.entry(self.symbols.get(cell)).or_default() += 1;
        }
        // A door or a sprite in the outer wall says nothing about the others.
        self.walls =
            closing.keys().copied().filter(|&it| it != 'D' && !self.is_sprite(it)).collect();
        let twos = self.unusual_cells().filter(|&cell| self.symbols.get(cell) == '2');
        let doors =
            twos.filter(|&it| !self.touches_outside(it) && self.is_between_walls(it)).count();
        if closing.get(&'2').is_some_and(|&count| count < doors) {
            self.walls.remove(&'2');
        }
    }

    /// The first start counts. One whose letter closes the map somewhere is the last choice.
    fn find_start(&mut self) {
        let rank = |&cell: &Cell| {
            let symbol = self.symbols.get(cell);
            (self.touches_outside(cell), self.walls.contains(&symbol), symbol == 'P')
        };
        let is_candidate = |&cell: &Cell| match self.symbols.get(cell) {
            'P' => !self.walls.contains(&'P'),
            symbol => STARTS.contains(symbol),
        };
        self.start = self.unusual_cells().filter(is_candidate).min_by_key(rank);
    }

    /// Whether it and its like beside it fill a narrow gap in a wall.
    fn is_between_walls(&self, cell: Cell) -> bool {
        let own = self.symbols.get(cell);
        let is_wall = |symbol| symbol == '1' || (symbol != own && self.walls.contains(&symbol));
        let cells_before_wall = |step: Cell| {
            let along = |distance| self.symbols.get(cell + step * distance);
            let end = (1..=MAX_DOOR_WIDTH).find(|&distance| along(distance) != own)?;
            is_wall(along(end)).then_some(end - 1)
        };
        let fills_gap = |step: Cell| {
            let sides = cells_before_wall(step).zip(cells_before_wall(-step));
            sides.is_some_and(|(one, other)| one + other < MAX_DOOR_WIDTH)
        };
        fills_gap(Cell::X) || fills_gap(Cell::Y)
    }

    /// What a cell is, and the end of a sentence that says so.
    fn guess(&self, cell: Cell) -> (Guess, &'static str) {
        match self.symbols.get(cell) {
            'P' if self.start == Some(cell) => {
                (Guess::Start, "is read as the player, facing north")
            }
            _ if self.start == Some(cell) => (Guess::AsWritten, ""),
            symbol if self.walls.contains(&symbol) => {
                (Guess::Wall, "closes the map, so it is read as a wall")
            }
            _ if self.touches_outside(cell) => (Guess::Wall, "in an outer wall is read as a wall"),
            symbol if symbol == 'D' || self.is_sprite(symbol) => (Guess::AsWritten, ""),
            '2' if self.is_between_walls(cell) => {
                (Guess::Door, "between two walls is read as a door")
            }
            symbol if STARTS.contains(symbol) => {
                (Guess::Floor, "is read as floor here, since the first start counts")
            }
            _ => (Guess::Floor, "is read as floor"),
        }
    }
}

/// Makes floor of the spaces within the map that any floor leads to.
fn fill_enclosed_spaces(map: &Map, rows: &Rows, guesses: &mut Grid<Guess>, report: &mut Report) {
    let is_enclosed = |cell: Cell| {
        map.symbols.contains(cell) && map.symbols.get(cell) == EMPTY && !map.exterior.get(cell)
    };
    let is_open = |cell: &Cell| {
        !matches!(map.symbols.get(*cell), EMPTY | '1') && guesses.get(*cell) != Guess::Wall
    };
    let steps = |cell: Cell| Direction::ALL.map(|side| (cell, cell + side.step()));
    let mut entrances = map
        .symbols
        .cells()
        .filter(is_open)
        .flat_map(steps)
        .filter(|it| is_enclosed(it.1))
        .peekable();
    let Some(&(first, _)) = entrances.peek() else { return };
    let spaces = map.symbols.flood(entrances.map(|it| it.1), |symbol| symbol == EMPTY);
    spaces
        .cells()
        .filter(|&cell| spaces.get(cell))
        .for_each(|cell| guesses.set(cell, Guess::Floor));
    let message = "the spaces within the map, as beside this cell, are read as floor";
    assume(report, message, Some(rows.place(first).into()));
}
