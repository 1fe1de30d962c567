//! The map of a scene: its cells, its one player, and whether it is closed.

use super::Edition;
use super::elements::Elements;
use super::rows::Rows;
use super::sections::Sections;
use crate::level::closure::{Clusters, Opening, openings};
use crate::level::definitions::{self, Meaning, Overflow};
use crate::level::{Cell, Direction, Draft, Grid, Pose, Room, Start, Tile};
use crate::source::{Diagnostic, Piece, Report, Severity, TAB_STOP};

#[derive(Default)]
pub(super) struct Map<'a> {
    pub(super) room: Room,
    pub(super) first_sprite: Option<Piece<'a>>,
}

pub(super) fn read<'a>(
    sections: &'a Sections,
    strict: Option<Edition>,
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
    if let Some(edition) = strict.filter(|_| rows.gapped) {
        report.add(
            edition
                .refuses("spaces between cells")
                .at(sections.map_start, "")
                .help("write `101`, not `1 0 1`"),
        );
    }
    let room = Room { tiles: Grid::new(rows.size), look: elements.look(), ..Room::default() };
    let map = Map { room, first_sprite: None };
    let mut reader = Reader { rows, strict, map, overflows: Vec::new(), draft, report };
    // A faulty `HEIGHT` or `SKY` would make good cells seem to have no headroom.
    let are_elements_valid = !reader.report.has_errors();
    reader.read_cells(elements);
    if are_elements_valid {
        reader.check_headroom();
    }
    reader.check_closed();
    if reader.draft.starts.is_empty() {
        let fault = Diagnostic::error("no-player", "the map has no player")
            .at(sections.map_start, "in the map that starts here");
        reader.report.add(fault.help("put `N`, `S`, `E` or `W` on one floor cell"));
    }
    reader.map
}

struct Reader<'a, 'out> {
    rows: Rows<'a>,
    strict: Option<Edition>,
    map: Map<'a>,
    /// The exceeded limits that have been reported already.
    overflows: Vec<Overflow>,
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
            let mut previous = ' ';
            for (cell, symbol) in self.rows.row(y) {
                let tile = match symbol {
                    '0' => Tile::Floor,
                    '1' => Tile::Wall,
                    _ => self.read_rare_cell(cell, symbol, symbol == previous, elements),
                };
                self.map.room.tiles.set(cell, tile);
                previous = symbol;
            }
        }
    }

    fn read_rare_cell(
        &mut self,
        cell: Cell,
        symbol: char,
        repeated: bool,
        elements: &Elements,
    ) -> Tile {
        if let Some(facing) = "NESW".find(symbol) {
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
                self.fault(cell, Severity::Error, !repeated, |rows| {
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

    fn check_closed(&mut self) {
        let tiles = std::mem::take(&mut self.map.room.tiles);
        let (mut leaks, mut holes) = (Clusters::over(&tiles), Clusters::over(&tiles));
        for opening in openings(&tiles) {
            if opening.enclosed {
                let severity =
                    if self.strict.is_some() { Severity::Error } else { Severity::Warning };
                let space = opening.cell + opening.towards.step();
                self.fault(space, severity, holes.begins_at(space), |rows| {
                    hole(rows, opening, severity)
                });
            } else {
                self.fault(opening.cell, Severity::Error, leaks.begins_at(opening.cell), |rows| {
                    leak(rows, opening)
                });
            }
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

fn unknown_cell(place: Piece, symbol: char, strict: Option<Edition>) -> Diagnostic {
    let help = match symbol {
        'n' | 's' | 'e' | 'w' => {
            format!("the player is upper case: write `{}`", symbol.to_ascii_uppercase())
        }
        'O' | 'o' => "this is a letter: floor is the digit `0`".to_owned(),
        'l' | 'I' => "this is a letter: a wall is the digit `1`".to_owned(),
        '#' | '/' => "a comment needs a line of its own, before or after the map".to_owned(),
        _ if symbol.is_whitespace() => "it only looks like a space: replace it with one".to_owned(),
        _ => {
            "the cells are `0` floor, `1` wall, `2` sprite, and `N`, `S`, `E` or `W` for the player"
                .to_owned()
        }
    };
    let fault =
        Diagnostic::error("unknown-cell", format!("unknown cell {}", definitions::name_of(symbol)))
            .at(place, "")
            .help(help);
    if strict.is_some() || symbol.is_whitespace() || symbol.is_control() || "#/".contains(symbol) {
        return fault;
    }
    fault.help(format!(
        "to give it a meaning, add a line like `DEF {symbol} wall ./wall.xpm` above the map"
    ))
}

fn leak(rows: &Rows, opening: Opening) -> Diagnostic {
    let side = opening.towards.name();
    let fault = Diagnostic::error("open-map", "the map is not closed")
        .at(rows.place(opening.cell), format!("open to the {side}"))
        .with_surroundings()
        .help(format!("put a `1` on this cell, or just {side} of it"));
    if rows.has_tabs() {
        return fault.help(format!("the map has tabs, read as stops every {TAB_STOP} columns; if it looks closed in your editor, replace them with spaces"));
    }
    fault
}

fn hole(rows: &Rows, opening: Opening, severity: Severity) -> Diagnostic {
    let outcome = if severity == Severity::Warning { ", which is treated as a wall" } else { "" };
    Diagnostic::new(
        severity,
        "hole-in-map",
        format!("the floor touches a space inside the map{outcome}"),
    )
    .at(
        rows.place(opening.cell),
        format!("the space is just {} of this cell", opening.towards.name()),
    )
    .with_surroundings()
    .help("fill the space with `1` or `0`")
}
