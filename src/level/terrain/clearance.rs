//! The free height in a cell, and how much of it a body needs. Play and the proof share these.

use super::Height;
use crate::level::{Cell, Room, Tile};

/// The highest step that anyone walks up.
pub(crate) const STEP: f64 = 0.25;
pub(crate) const STANDING_HEADROOM: f64 = 0.75;
pub(crate) const CROUCHING_HEADROOM: f64 = 0.5;
/// What a falling body gains, in tiles a second each second. The built-in jump has the same.
pub(crate) const GRAVITY: f64 = 20.0 / 3.0;
/// Heights that are this close are equal, whatever rounding has done to them.
pub(crate) const TOLERANCE: f64 = 1e-9;

/// The heights between which a body can be. Under the open sky the ceiling is infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Clearance {
    pub(crate) floor: f64,
    pub(crate) ceiling: f64,
}

impl Clearance {
    /// Every cell of a flat room, with or without a sky.
    pub(crate) const FLAT: Self = Self { floor: 0.0, ceiling: 1.0 };
    pub(crate) const BOUNDLESS: Self = Self { floor: f64::NEG_INFINITY, ceiling: f64::INFINITY };

    /// What is left to a body that is in both at once.
    pub(crate) fn with(self, other: Self) -> Self {
        Self { floor: self.floor.max(other.floor), ceiling: self.ceiling.min(other.ceiling) }
    }

    pub(crate) fn fits(self, height: f64) -> bool {
        self.ceiling - self.floor >= height - TOLERANCE
    }

    /// Whether the hand of someone whose feet are at this height can reach into it.
    pub(crate) fn is_at_hand(self, feet: f64) -> bool {
        self.floor < feet + STANDING_HEADROOM && self.ceiling > feet
    }
}

/// What hangs over a cell: a ceiling, a roof or a lintel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slab {
    pub(crate) underside: Height,
    /// Its top, unless it is indoors and so has none.
    pub(crate) top: Option<Height>,
}

impl Room {
    pub(crate) fn slab(&self, cell: Cell) -> Option<Slab> {
        let own = self.ceiling_height(cell).map(|underside| Slab {
            underside,
            top: self.is_under_sky().then(|| underside.max(self.look.height)),
        });
        if !self.tiles.get(cell).is_fitting() {
            return own;
        }
        // A fitting is one tile high, with wall above it as far as the ceiling or the room's
        // height.
        let underside = self.floor_height(cell) + Height::ONE;
        if underside >= own.map_or(self.look.height, |slab| slab.underside) {
            return own;
        }
        Some(Slab { underside, top: own.map_or(Some(self.look.height), |slab| slab.top) })
    }

    /// A cell's clearance with any lift where it starts, whatever stands in the cell.
    pub(crate) fn clearance(&self, cell: Cell) -> Clearance {
        if self.is_flat() {
            return Clearance::FLAT;
        }
        let floor = self.floor_height(cell).into();
        let ceiling = self.slab(cell).map_or(f64::INFINITY, |slab| slab.underside.into());
        match self.tiles.get(cell) {
            Tile::Gate(_) | Tile::Exit => Clearance { floor, ceiling: ceiling.min(floor + 1.0) },
            _ => Clearance { floor, ceiling },
        }
    }

    /// Whether the player can go both ways between two neighbours, as far as height decides: by a
    /// step, by a jump up to `climb`, or by a lift that needs no switch.
    pub(crate) fn joins(&self, cells: [Cell; 2], climb: f64) -> bool {
        let [one, other] = cells.map(|cell| self.clearance(cell));
        let floors = |cell: Cell, floor: f64| match self.lift_at(cell).map(|it| &self.lifts[it]) {
            Some(lift) if lift.is_free() => lift.range(),
            _ => [floor; 2],
        };
        let [a, b] = [floors(cells[0], one.floor), floors(cells[1], other.floor)];
        let floor = a[0].max(b[0]);
        floor - a[1].min(b[1]) <= climb
            && Clearance { floor, ..one.with(other) }.fits(CROUCHING_HEADROOM)
    }

    /// The top of a wall on this cell, in tiles.
    pub(crate) fn wall_top(&self, cell: Cell) -> f64 {
        self.wall_height(cell).map_or(f64::INFINITY, f64::from)
    }

    /// The heights at which a hand meets what is in a cell. A wall has no floor of its own.
    pub(crate) fn clearance_for_hand(&self, cell: Cell) -> Clearance {
        match self.tiles.get(cell) {
            Tile::Switch(_) => Clearance { ceiling: self.wall_top(cell), ..Clearance::BOUNDLESS },
            _ => self.clearance(cell),
        }
    }
}
