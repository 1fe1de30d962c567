//! Moving a body among floors and ceilings. Whatever it cannot step onto or pass under is a wall.

use glam::DVec2;

use super::Surroundings;
use super::collision::{self, Obstacle};
use crate::level::{CROUCHING_HEADROOM, Cell, Clearance, STEP, TOLERANCE, cells_under, overlaps};

/// Heights are looked at again after at most this distance, so that a stair holds at any speed.
const STRETCH: f64 = 0.2;

/// A body as the terrain meets it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Walker {
    pub(super) position: DVec2,
    pub(super) radius: f64,
    pub(super) feet: f64,
    /// The highest step that it can take now.
    pub(super) step: f64,
    /// What it needs between the ground and the ceiling.
    pub(super) headroom: f64,
    /// What it needs between its feet and the ceiling. A body in the air can draw its legs up.
    pub(super) crown: f64,
}

impl Walker {
    /// Whether it can move from where it has the clearance `here` to where it has `there`.
    pub(super) fn can_enter(self, here: Clearance, there: Clearance) -> bool {
        there.floor <= self.feet + self.step + TOLERANCE
            && there.ceiling >= self.feet + self.crown - TOLERANCE
            && here.with(there).fits(self.headroom)
    }
}

impl Surroundings<'_> {
    /// The highest floor under a body, and the lowest ceiling over it.
    pub(super) fn clearance_of(self, walker: Walker) -> Clearance {
        if self.room.is_flat() {
            return Clearance::FLAT;
        }
        // A pose can put the player half inside a ledge, or in a cell that is too low for anyone.
        // Neither holds them, so that they can walk out.
        let mut own = self.clearance(walker.position.floor().as_ivec2());
        if !own.fits(CROUCHING_HEADROOM) {
            own.ceiling = f64::INFINITY;
        }
        let cells = cells_under(walker.position, walker.radius);
        let open = cells.filter(|&cell| self.obstacle(cell) != Obstacle::Block);
        let holds = |other: &Clearance| {
            other.floor <= walker.feet + STEP + TOLERANCE
                && own.with(*other).fits(CROUCHING_HEADROOM)
        };
        open.map(|cell| self.clearance(cell)).filter(holds).fold(own, Clearance::with)
    }

    /// Where a body ends up that tries to move, and the ground under it there. It keeps out of the
    /// cells that it `shuns`, unless it is partly in one already.
    pub(super) fn walk(
        self,
        mut walker: Walker,
        movement: DVec2,
        shuns: &impl Fn(Cell) -> bool,
    ) -> (DVec2, f64) {
        if self.room.is_flat() {
            let obstacle = |cell: Cell| self.obstacle(cell);
            return (collision::slide(walker.position, movement, walker.radius, &obstacle), 0.0);
        }
        let mut here = self.clearance_of(walker);
        let stretches = (movement.length() / STRETCH).ceil().max(1.0);
        for _ in 0..stretches as u64 {
            let Walker { position, radius, .. } = walker;
            let obstacle = |cell: Cell| match self.obstacle(cell) {
                Obstacle::Block => Obstacle::Block,
                other if cell == position.floor().as_ivec2() => other,
                _ if !walker.can_enter(here, self.clearance(cell)) => Obstacle::Block,
                _ if shuns(cell) && !overlaps(position, radius, cell) => Obstacle::Block,
                other => other,
            };
            let position = collision::slide(position, movement / stretches, radius, &obstacle);
            let there = self.clearance_of(Walker { position, ..walker });
            let moved = Walker { position, feet: walker.feet.max(there.floor), ..walker };
            // A step and a low ceiling may each be passable, and yet leave no room together.
            if self.is_pinched(moved, there) {
                break;
            }
            (walker, here) = (moved, there);
        }
        (walker.position, here.floor)
    }

    fn is_pinched(self, walker: Walker, here: Clearance) -> bool {
        let centre = walker.position.floor().as_ivec2();
        let mut others = cells_under(walker.position, walker.radius).filter(|&cell| cell != centre);
        others.any(|cell| {
            let there = self.clearance(cell);
            there.fits(CROUCHING_HEADROOM) && !walker.can_enter(here, there)
        })
    }
}
