//! Building one room from its outline, with the checks that need no other room.

use glam::IVec2;

use super::arguments::{Placed, SpawnLine};
use super::outline::{Outline, RoomOutline};
use super::{ParseContext, gates, terrain};
use crate::level::closure::{Clusters, openings};
use crate::level::definitions::{self, Meaning};
use crate::level::{
    Cell, Direction, Grid, MAX_MAP_SIDE, Pose, Room, RoomKind, Spawn, SpawnKind, Spawned, Tile,
};
use crate::source::{Diagnostic, Piece, Severity};

pub(super) fn build(
    index: usize,
    outline: &RoomOutline,
    stage: &Outline,
    context: &mut ParseContext,
) -> Room {
    let mut builder = Builder {
        index,
        outline,
        context,
        room: Room {
            kind: outline.kind.unwrap_or(RoomKind::Normal),
            position: outline.position.map(|(position, _)| position),
            ..Room::default()
        },
    };
    let is_whole = builder.read_tiles(stage);
    if is_whole {
        builder.check_border();
    }
    let has_valid_terrain =
        is_whole && terrain::read(index, outline, stage, &mut builder.room, builder.context);
    gates::find(index, outline, &mut builder.room, builder.context);

    let (room, level) = (&mut builder.room, &mut builder.context.draft.level);
    let (own, shared) = (&outline.settings.properties, &stage.shared.properties);
    let theme = own.theme(shared).unwrap_or(&builder.context.vocabulary.stage(level.number).theme);
    (room.region, room.music) = (Some(theme.region.clone()), own.music(shared));
    room.wind = own.wind(shared);
    room.look = own.look(shared, theme, &mut level.textures);
    theme.add_default_textures(room, own.gate(shared), &mut level.textures);
    own.add_default_atmosphere(shared, theme, room, &level.textures);
    builder.populate();

    let mut room = builder.room;
    if has_valid_terrain && stage.is_valid {
        terrain::check_headroom(index, outline, &room, context);
        if let Some((cell, fault)) = room.find_lifts() {
            context.add_at(index, cell, fault.at(outline.place(cell), "").with_surroundings());
        }
    }
    room
}

struct Builder<'a, 'report> {
    index: usize,
    outline: &'a RoomOutline<'a>,
    context: &'a mut ParseContext<'report>,
    room: Room,
}

impl Builder<'_, '_> {
    /// Reads the room's tiles. Returns whether the rows make the rectangle that `@SIZE` promised.
    fn read_tiles(&mut self, stage: &Outline) -> bool {
        let rows = &self.outline.rows[..self.outline.rows.len().min(MAX_MAP_SIDE)];
        let widths = || rows.iter().map(|row| row.text.chars().count());
        // One long row among short ones must not cost the memory of a full rectangle.
        let affordable = 2 * widths().sum::<usize>() / rows.len().max(1) + 64;
        let widest = widths().max().unwrap_or(0).min(affordable);
        self.room.tiles = Grid::new(IVec2::new(widest.min(MAX_MAP_SIDE) as i32, rows.len() as i32));
        let is_whole = self.outline.size.is_some_and(|(size, line)| self.check_size(size, line));
        for (y, row) in (0..).zip(rows) {
            let mut previous = None;
            for (x, symbol) in (0..).zip(row.text.chars().take(MAX_MAP_SIDE)) {
                let cell = Cell::new(x, y);
                let tile = self.tile(cell, symbol, previous == Some(symbol), stage);
                self.room.tiles.set(cell, tile);
                previous = Some(symbol);
            }
        }
        is_whole
    }

    fn check_size(&mut self, size: IVec2, line: Piece) -> bool {
        let rows = &self.outline.rows;
        let mut is_whole = rows.len() == size.y as usize;
        if !is_whole {
            let message = format!(
                "room {} should have {} rows, but has {}",
                self.outline.id,
                size.y,
                rows.len()
            );
            let fault = Diagnostic::error("row-count", message);
            self.context.add(match rows.get(size.y as usize).or(rows.last()) {
                Some(&row) => fault
                    .at(
                        row,
                        if rows.len() > size.y as usize {
                            "the first row too many"
                        } else {
                            "its last row"
                        },
                    )
                    .at(line, "the size"),
                None => fault.at(line, ""),
            });
        }
        for (y, row) in (0..).zip(rows) {
            let width = row.text.chars().count() as i32;
            if width != size.x {
                let fault = Diagnostic::error(
                    "row-width",
                    format!("this row should have {} tiles, but has {width}", size.x),
                );
                self.context.add_at(
                    self.index,
                    Cell::new(width - 1, y),
                    fault.at(*row, "").with_surroundings().at(line, "the size"),
                );
                is_whole = false;
            }
        }
        is_whole
    }

    fn tile(&mut self, cell: Cell, symbol: char, repeated: bool, stage: &Outline) -> Tile {
        let placed = match symbol {
            'W' => Ok(Tile::Wall),
            '.' => Ok(Tile::Floor),
            'D' => Ok(gates::UNNUMBERED),
            'E' => definitions::place(&[Meaning::Exit], cell, &mut self.room).map_err(Some),
            _ => self.outline.meanings(symbol, stage).ok_or(None).and_then(|meanings| {
                definitions::place(meanings, cell, &mut self.room).map_err(Some)
            }),
        };
        placed.unwrap_or_else(|overflow| {
            self.context.draft.mark(self.index, cell, Severity::Error);
            if !repeated && !self.context.report.is_full(Severity::Error) {
                let place = self.outline.place(cell);
                self.context.add(overflow.map_or_else(
                    || unknown_tile(place, symbol),
                    |overflow| overflow.explain(place),
                ));
            }
            Tile::Wall
        })
    }

    fn check_border(&mut self) {
        let mut leaks = Clusters::over(&self.room.tiles);
        for opening in openings(&self.room.tiles) {
            self.context.draft.mark(self.index, opening.cell, Severity::Error);
            if leaks.begins_at(opening.cell) {
                let fault = Diagnostic::error(
                    "open-map",
                    format!("room {} is not closed", self.outline.id),
                )
                .at(
                    self.outline.place(opening.cell),
                    format!("open to the {}", opening.towards.name()),
                );
                self.context.add(
                    fault.with_surroundings().help("the border takes only walls, doors and exits"),
                );
            }
        }
    }

    /// Places what `@SPAWN` lines ask for, and what the room's type implies without them.
    fn populate(&mut self) {
        let mut player: Option<(&SpawnLine, Option<Direction>)> = None;
        for spawn in &self.outline.spawns {
            match (self.check_spawn(spawn), &spawn.what, player) {
                (Err(fault), ..) => self.context.add_at(self.index, spawn.cell, fault),
                (_, Placed::Other(what), _) => {
                    self.room.add_spawn(Spawn { cell: spawn.cell, what: what.clone() })
                }
                (_, &Placed::Player(facing), None) => player = Some((spawn, facing)),
                (_, Placed::Player(_), Some((first, _))) => {
                    let fault = Diagnostic::error(
                        "several-players",
                        "the room has more than one `@SPAWN PLAYER`",
                    );
                    self.context.add_at(
                        self.index,
                        spawn.cell,
                        fault.at(spawn.line, "another").at(first.line, "the first"),
                    );
                }
            }
        }
        let Some(middle) = self.room.floor_nearest(self.room.centre()) else {
            if !self.outline.rows.is_empty() {
                self.context.add(
                    Diagnostic::error("no-floor", format!("room {} has no floor", self.outline.id))
                        .at(self.outline.line, ""),
                );
            }
            return;
        };
        let key = &self.context.vocabulary.stage(self.context.draft.level.number).key;
        if self.room.kind == RoomKind::Key && self.room.keys().all(|(_, placed)| placed != key) {
            let what = Spawned { kind: SpawnKind::Key, id: Some(key.clone()), build: None };
            self.room.spawns.push(Spawn { cell: middle, what });
        }
        let cell = match player {
            Some((spawn, _)) => spawn.cell,
            None if self.room.is_flat() => middle,
            None => self.room.safe_floor_nearest(self.room.centre()).unwrap_or(middle),
        };
        self.room.entry = match (player.and_then(|(_, facing)| facing), self.room.gates.first()) {
            (None, Some(gate)) => Pose::facing(cell, gate.centre()),
            (facing, _) => Pose::centred(cell, facing.unwrap_or(Direction::North)),
        };
    }

    fn check_spawn(&self, spawn: &SpawnLine) -> Result<(), Diagnostic> {
        let (Cell { x, y }, size) = (spawn.cell, self.room.tiles.size());
        let fault = |problem: &str| {
            Diagnostic::error("bad-spawn", format!("the spawn is {problem}")).at(spawn.line, "")
        };
        match self.room.tiles.get(spawn.cell) {
            Tile::Floor => Ok(()),
            Tile::Outside => Err(fault("outside the room").help(format!(
                "x runs from 0 to {}, and y from 0 to {}",
                size.x - 1,
                size.y - 1
            ))),
            _ => Err(fault("not on the floor")
                .at(self.outline.place(spawn.cell), format!("tile {x} {y}"))
                .with_surroundings()),
        }
    }
}

fn unknown_tile(place: Piece, symbol: char) -> Diagnostic {
    let fault =
        Diagnostic::error("unknown-cell", format!("unknown tile {}", definitions::name_of(symbol)))
            .at(place, "");
    let fault = fault.help("the tiles are `W` wall, `.` floor, `D` door and `E` exit");
    if symbol.is_whitespace() || symbol.is_control() || "#@".contains(symbol) {
        return fault;
    }
    fault.help(format!("to give it a meaning, add a line like `@DEF {symbol} wall ./wall.png`"))
}
