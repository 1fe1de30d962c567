//! A monster's way to the player: straight, or by doors, stairs, lifts and drops.

use glam::DVec2;

use crate::game::TickContext;
use crate::game::gait::{Gait, Link};
use crate::level::{Cell, STEP, TOLERANCE, Tile, cells_along};

/// Where a monster means to go.
#[derive(Clone, Copy, Default)]
pub(super) struct Course {
    pub(super) heading: DVec2,
    /// The floor that it means to drop to. Without one it keeps back from ledges.
    pub(super) drop_to: Option<f64>,
}

impl From<DVec2> for Course {
    fn from(heading: DVec2) -> Self {
        Self { heading, drop_to: None }
    }
}

impl TickContext<'_> {
    pub(super) fn gait(&self, index: usize) -> Gait {
        let monster = self.monster(index);
        Gait::of(self.room_state.enemies[index].build(monster), monster.flies()).within(self.room)
    }

    pub(super) fn is_straight_walk(&self, index: usize) -> bool {
        let (around, enemy) = (self.surroundings(), &self.room_state.enemies[index]);
        let (from, goal, gait) = (enemy.position, self.player.pose().cell(), self.gait(index));
        let crossed = || {
            let cells = cells_along(from, self.player.position - from);
            cells.take_while(|&(_, share)| share <= 1.0).map(|(cell, _)| cell)
        };
        if gait.width() > 1 || !crossed().skip(1).all(|cell| around.is_open(cell) || cell == goal) {
            return false;
        }
        if self.room.is_flat() {
            return true;
        }
        let mut footprints = crossed().map(|cell| gait.footprint(cell, goal, around));
        let Some(mut previous) = footprints.next().flatten() else { return false };
        !self.is_on_brink(index)
            && footprints.all(|footprint| {
                footprint.is_some_and(|next| {
                    let last = std::mem::replace(&mut previous, next);
                    gait.link(last, next) == Some(Link::Level) && !last.is_lift() && !next.is_lift()
                })
            })
    }

    /// Whether a walker is over a drop, and has yet to clear the ledge and fall.
    fn is_on_brink(&self, index: usize) -> bool {
        let enemy = &self.room_state.enemies[index];
        let floor = self.surroundings().clearance(enemy.position.floor().as_ivec2()).floor;
        enemy.footing.ground > floor + self.gait(index).stride() && !self.monster(index).flies()
    }

    /// The course to the next cell on a monster's path, if it has one. It opens a door there, and
    /// asks for any lift that it needs.
    pub(super) fn along_path(&mut self, index: usize) -> Option<Course> {
        let (enemy, gait) = (&self.room_state.enemies[index], self.gait(index));
        let (position, feet) = (enemy.position, enemy.footing.height);
        let cell = gait.cell_of(position);
        let to_centre = Course::from(gait.centre_of(cell) - position);
        if self.is_on_brink(index) {
            return Some(to_centre);
        }
        let field = self.flow_field(gait);
        let next =
            field.next(cell).filter(|_| gait.width() == 1 || field.steps(cell) != Some(0))?;
        let (here, there) = (field.footprint(cell), field.footprint(next)?);
        gait.cells(next).for_each(|cell| self.open_for_monster(cell));
        let onward = Course::from(gait.centre_of(next) - position);
        if self.monster(index).flies() {
            return Some(onward);
        }

        let is_level = |floor: &f64| (floor - feet).abs() <= STEP + TOLERANCE;
        let is_aboard = here.is_some_and(|here| here.is_lift() && here.floors != there.floors);
        if is_aboard && !there.floors.iter().any(is_level) {
            let wanted = there.floors[usize::from(there.floors[1] < feet)];
            let ends = here.map_or([feet; 2], |here| here.floors);
            // From the lift's low end, a still lower floor is reached by dropping.
            if feet > ends[0] || wanted > feet {
                if to_centre.heading.length() > STEP {
                    return Some(to_centre);
                }
                self.request_lift_at(cell, wanted, true);
                return Some(Course::default());
            }
        }
        let lift = self.room.lift_at(cell);
        for cell in gait.cells(next).filter(|&cell| self.room.lift_at(cell) != lift) {
            self.request_lift_at(cell, feet, false);
        }
        // A lift that comes up to this level is worth waiting for.
        let drops = there.floors[1] < feet - STEP - TOLERANCE;
        Some(Course { drop_to: drops.then_some(there.floors[0]), ..onward })
    }

    fn open_for_monster(&mut self, cell: Cell) {
        if let Tile::Door(door) = self.room.tiles.get(cell)
            && self.room.doors[usize::from(door)].tag.is_none()
        {
            self.room_state.doors[usize::from(door)].open(&self.rules.movement);
        }
    }

    fn request_lift_at(&mut self, cell: Cell, height: f64, is_aboard: bool) {
        if let Some(lift) = self.surroundings().free_lift_at(cell) {
            self.request_lift(lift, height, is_aboard);
        }
    }
}
