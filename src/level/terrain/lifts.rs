//! Lifts: floors that move between two heights.

use std::collections::HashMap;

use super::Height;
use crate::level::definitions::Overflow;
use crate::level::{Cell, Direction, Room, Tag, Tile};
use crate::scene::TextureId;
use crate::source::Diagnostic;

/// The most cells of lifts in a room. Each may need a sector of its own, numbered in 15 bits.
const MAX_LIFT_CELLS: usize = 5000;

/// What moves a lift.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Drive {
    /// Whoever steps on it.
    #[default]
    Rider,
    Switch(Tag),
    /// The sea, which shows this texture wherever it has risen over the ground.
    Tide(TextureId),
    /// The room's guardian, from this phase on. Phases count from 0.
    Phase(u8),
}

/// Touching cells that have the same two heights and the same drive, and so move as one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lift {
    pub(crate) cells: Vec<Cell>,
    /// The height at which it starts, and then its other one.
    pub(crate) ends: [Height; 2],
    pub(crate) drive: Drive,
}

impl Lift {
    pub(crate) fn tag(&self) -> Option<Tag> {
        if let Drive::Switch(tag) = self.drive { Some(tag) } else { None }
    }

    pub(crate) fn is_tidal(&self) -> bool {
        matches!(self.drive, Drive::Tide(_))
    }

    /// Whether a player who rides or waits can have it at any height, whatever else they have done.
    pub(crate) fn is_free(&self) -> bool {
        matches!(self.drive, Drive::Rider | Drive::Tide(_))
    }

    /// Its lowest and its highest floor, in tiles.
    pub(crate) fn range(&self) -> [f64; 2] {
        let [home, far] = self.ends;
        [home.min(far), home.max(far)].map(f64::from)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct LiftCells(HashMap<Cell, u16>);

impl Room {
    /// The index of the lift that a cell is part of.
    pub(crate) fn lift_at(&self, cell: Cell) -> Option<usize> {
        // The profile answers for most cells, and is quicker to look up.
        self.terrain.floor_at(cell)?.lift?;
        self.terrain.lift_cells.0.get(&cell).map(|&index| index.into())
    }

    /// The same, unless it is only ground that the tide covers.
    pub(crate) fn platform_at(&self, cell: Cell) -> Option<usize> {
        self.lift_at(cell).filter(|&index| !self.lifts[index].is_tidal())
    }

    /// Joins the cells whose floors move into lifts. It stops at any cell that is at fault, and
    /// returns that.
    pub(in crate::level) fn find_lifts(&mut self) -> Option<(Cell, Diagnostic)> {
        let mut floors = self.terrain.profiles.iter().filter_map(|profile| profile.floor);
        if floors.all(|floor| floor.lift.is_none()) {
            return None;
        }
        for first in self.tiles.cells() {
            let Some((ends, drive)) =
                self.motion_of(first).filter(|_| self.lift_at(first).is_none())
            else {
                continue;
            };
            let (mut cells, mut frontier) = (Vec::new(), vec![first]);
            while let Some(cell) = frontier.pop() {
                if self.motion_of(cell) != Some((ends, drive)) || self.lift_at(cell).is_some() {
                    continue;
                }
                if let Err(fault) = self.check_lift_cell(cell) {
                    return Some((cell, fault));
                }
                self.terrain.lift_cells.0.insert(cell, self.lifts.len() as u16);
                cells.push(cell);
                frontier.extend(Direction::ALL.map(|side| cell + side.step()));
            }
            self.lifts.push(Lift { cells, ends, drive });
        }
        None
    }

    /// The two heights and the drive of a cell whose floor moves. A wall has no floor.
    fn motion_of(&self, cell: Cell) -> Option<([Height; 2], Drive)> {
        let floor = self.terrain.floor_at(cell).filter(|_| !self.tiles.get(cell).is_wall())?;
        Some(([floor.height.unwrap_or_default(), floor.lift?], floor.drive))
    }

    fn check_lift_cell(&self, cell: Cell) -> Result<(), Diagnostic> {
        if self.terrain.lift_cells.0.len() == MAX_LIFT_CELLS {
            return Err(Overflow(MAX_LIFT_CELLS, "cells of lifts").fault());
        }
        if matches!(self.tiles.get(cell), Tile::Floor | Tile::Prop) {
            return Ok(());
        }
        let message = "a lift cannot carry a door, a window, a secret wall or an exit";
        Err(Diagnostic::error("bad-lift", message).help("give this cell a floor that stays still"))
    }
}
