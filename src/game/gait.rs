//! Gaits: where a body of some size can stand, and how it gets from one cell to the next.

use glam::DVec2;

use super::Surroundings;
use crate::level::{
    Build, CROUCHING_HEADROOM, Cell, Clearance, Drive, Room, STEP, TOLERANCE, Tile,
};

/// What paths depend on. Monsters with equal gaits share a flow field.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Gait {
    /// The side of the square of cells that the body needs.
    width: i32,
    headroom: f64,
    flies: bool,
}

/// The cells that a body needs in one place, taken together.
#[derive(Clone, Copy, Debug)]
pub(super) struct Footprint {
    /// The two heights of its floor, which differ only on a lift.
    pub(super) floors: [f64; 2],
    ceiling: f64,
    hurts: bool,
    has_goal: bool,
}

impl Footprint {
    pub(super) fn is_lift(self) -> bool {
        self.floors[0] != self.floors[1]
    }

    pub(super) fn is_plain(self) -> bool {
        !self.is_lift() && !self.hurts
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Link {
    Level,
    /// A fall of more than a step.
    Drop,
}

impl Gait {
    /// Noise goes through any gap.
    pub(super) const NOISE: Self = Self { width: 1, headroom: 1.0 / 16.0, flies: true };
    pub(super) const SMALLEST: Self = Self { width: 1, headroom: CROUCHING_HEADROOM, flies: false };

    pub(super) fn of(build: Build, flies: bool) -> Self {
        // Heights are sixteenths, so rounding up lets monsters of like sizes share a field.
        let headroom = (build.headroom() * 16.0).ceil() / 16.0;
        Self { width: build.width(), headroom, flies }
    }

    /// The gait that has the same paths in a room. In a flat one only width matters.
    pub(super) fn within(self, room: &Room) -> Self {
        if room.is_flat() { Self { width: self.width, ..Self::SMALLEST } } else { self }
    }

    pub(super) fn width(self) -> i32 {
        self.width
    }

    /// The top left cell of the footprint that is nearest to a position.
    pub(super) fn cell_of(self, position: DVec2) -> Cell {
        (position - f64::from(self.width - 1) / 2.0).floor().as_ivec2()
    }

    pub(super) fn centre_of(self, corner: Cell) -> DVec2 {
        corner.as_dvec2() + f64::from(self.width) / 2.0
    }

    pub(super) fn cells(self, corner: Cell) -> impl Iterator<Item = Cell> {
        (0..self.width).flat_map(move |y| (0..self.width).map(move |x| corner + Cell::new(x, y)))
    }

    /// How far below its own floor a cell that the body touches may be. A wide body spans several
    /// steps of a stair.
    pub(super) fn stride(self) -> f64 {
        STEP * f64::from((self.width - 1).max(1)) + TOLERANCE
    }

    /// The footprint with this top left cell, if the body fits there. A path always leads up to the
    /// `goal`, even if no monster could enter that.
    pub(super) fn footprint(
        self,
        corner: Cell,
        goal: Cell,
        around: Surroundings,
    ) -> Option<Footprint> {
        let is_goal = self.width == 1 && corner == goal;
        let (mut ceiling, mut hurts) = (f64::INFINITY, false);
        let (mut firm, mut lift): (Option<[f64; 2]>, Option<[f64; 2]>) = (None, None);
        for cell in self.cells(corner) {
            let is_walkable = match around.room.tiles.get(cell) {
                Tile::Door(index) => around.lets_monsters_by(index.into()),
                _ => around.is_open(cell),
            };
            if !is_walkable && !is_goal {
                return None;
            }
            let Clearance { floor, ceiling: overhead } = around.clearance(cell);
            (ceiling, hurts) = (ceiling.min(overhead), hurts || around.hurts(cell));
            match around.moving_floors(cell) {
                Some(ends) => lift = Some(ends),
                None => {
                    let [low, high] = firm.unwrap_or([floor; 2]);
                    firm = Some([low.min(floor), high.max(floor)]);
                }
            }
        }
        let floors = match firm {
            Some([low, high]) if high - low > self.stride() && !self.flies => return None,
            Some([_, high]) => [high; 2],
            None => lift?,
        };
        let has_goal = self.cells(corner).any(|cell| cell == goal);
        (is_goal || Clearance { floor: floors[0], ceiling }.fits(self.headroom))
            .then_some(Footprint { floors, ceiling, hurts: hurts && !self.flies, has_goal })
    }

    /// The easiest way from a footprint to its neighbour. A lift is taken to be at whichever of its
    /// ends suits.
    pub(super) fn link(self, from: Footprint, to: Footprint) -> Option<Link> {
        if to.hurts && !from.hurts && !to.has_goal {
            return None;
        }
        let ceiling = from.ceiling.min(to.ceiling);
        let link = |start: f64, end: f64| match end - start {
            _ if !Clearance { floor: start.max(end), ceiling }.fits(self.headroom) => None,
            rise if self.flies || rise.abs() <= STEP => Some(Link::Level),
            rise => (rise < 0.0).then_some(Link::Drop),
        };
        from.floors.iter().flat_map(|&start| to.floors.map(|end| link(start, end))).flatten().min()
    }
}

impl Surroundings<'_> {
    /// Whether a monster can count on a door. It opens any that needs no key and no switch.
    pub(super) fn lets_monsters_by(self, door: usize) -> bool {
        let state = self.room_state.doors[door];
        if self.room.doors[door].tag.is_some() { state.is_passable() } else { !state.is_locked }
    }

    /// The low and the high end of the lift on a cell, unless it rests until it is driven. No
    /// monster waits for the tide.
    fn moving_floors(self, cell: Cell) -> Option<[f64; 2]> {
        let index = self.room.lift_at(cell)?;
        let (lift, state) = (&self.room.lifts[index], self.room_state.lifts[index]);
        match lift.drive {
            Drive::Tide(_) => Some([self.rough_floor(index).1; 2]),
            drive => (drive == Drive::Rider || !state.is_at_rest()).then(|| lift.range()),
        }
    }
}
