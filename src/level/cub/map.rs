//! The map of a scene: its cells, its one player, and whether it is closed.

use std::cell::LazyCell;
use std::collections::HashSet;

use super::elements::Elements;
use super::lenient::{Guess, assume, guess_cells};
use super::map_faults::{hole, leak, tabs, unknown_cell};
use super::rows::Rows;
use super::sections::Sections;
use super::{Edition, Reading};
use crate::level::closure::{Clusters, openings};
use crate::level::definitions::{self, Meaning, Overflow};
use crate::level::{Cell, Direction, Draft, Grid, Pose, Room, Start, Tile};
use crate::source::{Diagnostic, Piece, Report, Severity};

#[derive(Default)]
pub(super) struct Map<'a> {
    pub(super) room: Room,
    pub(super) first_sprite: Option<Piece<'a>>,
    pub(super) rows: Option<Rows<'a>>,
}

pub(super) fn read<'a>(
    sections: &'a Sections,
    reading: Reading,
    elements: &Elements,
    draft: &mut Draft,
    report: &mut Report,
) -> Map<'a> {
    if sections.rows.is_empty() {
        let fault = Diagnostic::error("missing-map", "the scene has no map")
            .at(sections.map_start, "expected it after this");
        report.add(fault.help("end the file with rows such as `111`, `1N1` and `111`"));
        return Map::default();
    }
    let Some(rows) = report.keep(Rows::new(&sections.rows)) else {
        return Map::default();
    };
    let strict = reading.strict();
    if let Some(tab) = strict.and_then(|_| rows.first_tab()) {
        report.add(tabs(tab));
    }
    if let Some(edition) = strict.filter(|_| rows.gapped) {
        report.add(
            edition
                .refuses("spaces between cells")
                .at(sections.map_start, "")
                .help("write `101`, not `1 0 1`"),
        );
    }
    let room = Room { tiles: Grid::new(rows.size), look: elements.look(), ..Room::default() };
    let map = Map { room, ..Map::default() };
    let is_lenient = reading == Reading::Lenient;
    let guesses = if is_lenient { guess_cells(&rows, elements, report) } else { Grid::default() };
    let (overflows, unknown) = Default::default();
    let mut reader = Reader { rows, strict, map, guesses, overflows, unknown, draft, report };
    // A faulty `HEIGHT` or `SKY` would make good cells seem to have no headroom.
    let are_elements_valid = !reader.report.has_errors();
    reader.read_cells(elements);
    if are_elements_valid {
        reader.check_headroom();
    }
    if let Some((cell, fault)) = reader.map.room.find_lifts() {
        reader.fault(cell, Severity::Error, true, |rows| {
            fault.at(rows.place(cell), "").with_surroundings()
        });
    }
    // Where a map is in parts, a part that is open shows that they were split wrongly.
    let is_whole = sections.rows.iter().all(|row| !row.is_empty());
    reader.check_closed(is_lenient && is_whole);
    if reader.draft.starts.is_empty() {
        let fault = Diagnostic::error("no-player", "the map has no player")
            .at(sections.map_start, "in the map that starts here");
        reader.report.add(fault.help("put `N`, `S`, `E` or `W` on one floor cell"));
    }
    Map { rows: Some(reader.rows), ..reader.map }
}

struct Reader<'a, 'out> {
    rows: Rows<'a>,
    strict: Option<Edition>,
    map: Map<'a>,
    /// It is empty unless the scene is read leniently.
    guesses: Grid<Guess>,
    /// The exceeded limits and the unknown characters that have been reported already.
    overflows: Vec<Overflow>,
    unknown: HashSet<char>,
    draft: &'out mut Draft,
    report: &'out mut Report,
}

impl Reader<'_, '_> {
    fn read_cells(&mut self, elements: &Elements) {
        for y in 0..self.rows.size.y {
            if let Some(bytes) = self.rows.simple_row(y) {
                for (tile, byte) in self.map.room.tiles.row_mut(y).iter_mut().zip(bytes) {
                    *tile = match byte {
                        b'0' => Tile::Floor,
                        b'1' => Tile::Wall,
                        _ => Tile::Outside,
                    };
                }
                continue;
            }
            for (cell, symbol) in self.rows.row(y) {
                let tile = match symbol {
                    '0' => Tile::Floor,
                    '1' => Tile::Wall,
                    _ => self.read_rare_cell(cell, symbol, elements),
                };
                self.map.room.tiles.set(cell, tile);
            }
        }
        // Spaces are not among a row's cells, so those that are floor are still to be set.
        for cell in self.guesses.cells().filter(|&cell| self.guesses.get(cell) == Guess::Floor) {
            self.map.room.tiles.set(cell, Tile::Floor);
        }
    }

    fn read_rare_cell(&mut self, cell: Cell, symbol: char, elements: &Elements) -> Tile {
        let facing = match self.guesses.get(cell) {
            Guess::Floor => return Tile::Floor,
            Guess::Wall => return Tile::Wall,
            Guess::Door => return self.place(&[elements.door()], cell),
            Guess::Start => Some(Direction::North as usize),
            Guess::AsWritten => "NESW".find(symbol),
        };
        if let Some(facing) = facing {
            self.add_player(cell, Direction::ALL[facing]);
            return Tile::Floor;
        }
        match (symbol, elements.definitions.get(symbol), self.strict) {
            ('2', ..) => {
                self.note_sprite(cell);
                self.place(&[elements.sprite()], cell)
            }
            (_, Some(meanings), _) => self.place(meanings, cell),
            ('D', None, None) => self.place(&[elements.door()], cell),
            (_, None, strict) => {
                let is_new = !self.report.is_full(Severity::Error) && self.unknown.insert(symbol);
                self.fault(cell, Severity::Error, is_new, |rows| {
                    unknown_cell(rows.place(cell), symbol, strict)
                });
                // An unknown cell becomes a wall, so that it causes no second error about an open
                // map.
                Tile::Wall
            }
        }
    }

    fn place(&mut self, meanings: &[Meaning], cell: Cell) -> Tile {
        definitions::place(meanings, cell, &mut self.map.room).unwrap_or_else(|overflow| {
            if !self.overflows.contains(&overflow) {
                self.overflows.push(overflow);
                self.fault(cell, Severity::Error, true, |rows| overflow.explain(rows.place(cell)));
            }
            Tile::Wall
        })
    }

    fn note_sprite(&mut self, cell: Cell) {
        let is_first = self.map.first_sprite.is_none();
        if is_first {
            self.map.first_sprite = Some(self.rows.place(cell));
        }
        if self.strict == Some(Edition::Of2021) {
            self.fault(cell, Severity::Error, is_first, |rows| {
                Edition::Of2021
                    .refuses("sprites")
                    .at(rows.place(cell), "")
                    .help("replace each `2` with `0`, or use `--strict=2020`")
            });
        }
    }

    fn add_player(&mut self, cell: Cell, facing: Direction) {
        if let Some(first) = self.draft.starts.first().map(|start| start.pose.cell()) {
            self.fault(cell, Severity::Error, true, |rows| {
                Diagnostic::error("several-players", "the map has more than one player")
                    .at(rows.place(cell), "another player")
                    .at(rows.place(first), "the first player")
                    .help("replace all but one with `0`")
            });
        }
        if self.draft.starts.is_empty() || !self.report.is_full(Severity::Error) {
            self.draft.starts.push(Start { room: 0, pose: Pose::centred(cell, facing) });
        }
    }

    fn check_headroom(&mut self) {
        let room = std::mem::take(&mut self.map.room);
        for (cell, no_headroom) in room.cells_without_headroom() {
            self.draft.mark(0, cell, Severity::Error);
            if let Some(no_headroom) = no_headroom {
                self.report.add(no_headroom.explain(self.rows.place(cell), "HEIGHT"));
            }
        }
        self.map.room = room;
    }

    /// With `forgives_distant`, floor that the player cannot reach may touch the outside.
    fn check_closed(&mut self, forgives_distant: bool) {
        let tiles = std::mem::take(&mut self.map.room.tiles);
        let start = self.draft.starts.first().map(|start| start.pose.cell());
        let is_shut =
            |cell: Cell| Direction::ALL.iter().all(|it| tiles.get(cell + it.step()).closes_map());
        let reached = LazyCell::new(|| tiles.flood(start, |tile| !tile.closes_map()));
        let (mut leaks, mut holes) = (Clusters::over(&tiles), Clusters::over(&tiles));
        let mut first_distant = None;
        for opening in openings(&tiles) {
            if opening.enclosed {
                let severity =
                    if self.strict.is_some() { Severity::Error } else { Severity::Warning };
                let space = opening.cell + opening.towards.step();
                let traps_player = Some(opening.cell) == start && is_shut(opening.cell);
                self.fault(space, severity, holes.begins_at(space) || traps_player, |rows| {
                    hole(rows, opening, severity, traps_player)
                });
            } else if forgives_distant && !reached.get(opening.cell) {
                self.draft.mark(0, opening.cell, Severity::Warning);
                first_distant.get_or_insert(opening.cell);
            } else {
                self.fault(opening.cell, Severity::Error, leaks.begins_at(opening.cell), |rows| {
                    leak(rows, opening)
                });
            }
        }
        if let Some(cell) = first_distant.filter(|_| start.is_some()) {
            let message = "the map may be open here, since the player cannot get here";
            assume(self.report, message, Some(self.rows.place(cell).into()));
        }
        self.map.room.tiles = tiles;
    }

    /// Marks a cell. A message is composed only for a new fault that the report has room for.
    fn fault(
        &mut self,
        cell: Cell,
        severity: Severity,
        is_new: bool,
        describe: impl FnOnce(&Rows) -> Diagnostic,
    ) {
        self.draft.mark(0, cell, severity);
        if is_new && !self.report.is_full(severity) {
            self.report.add(describe(&self.rows));
        }
    }
}
