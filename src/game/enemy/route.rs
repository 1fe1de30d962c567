//! A monster's way to a place: straight, or by doors, stairs, lifts and drops.

use std::cmp::Ordering;

use glam::DVec2;

use crate::game::gait::{Gait, Link};
use crate::game::{Side, TickContext};
use crate::level::{Cell, STEP, TOLERANCE, Tile, cells_along};

/// Where a monster means to go.
#[derive(Clone, Copy, Default)]
pub(in crate::game) struct Course {
    pub(in crate::game) heading: DVec2,
    /// The floor that it means to drop to. Without one it keeps back from ledges.
    pub(in crate::game) drop_to: Option<f64>,
}

impl From<DVec2> for Course {
    fn from(heading: DVec2) -> Self {
        Self { heading, drop_to: None }
    }
}

impl TickContext<'_> {
    pub(in crate::game) fn gait(&self, index: usize) -> Gait {
        let monster = self.monster(index);
        Gait::of(self.room_state.enemies[index].build(monster), monster.flies()).within(self.room)
    }

    pub(in crate::game) fn is_straight_walk(&self, index: usize, to: DVec2) -> bool {
        let (around, gait) = (self.surroundings(), self.gait(index));
        let (from, goal) = (self.room_state.enemies[index].position, to.floor().as_ivec2());
        let way = to - from;
        let crossed = |start: DVec2| {
            cells_along(start, way).take_while(|&(_, share)| share <= 1.0).map(|(cell, _)| cell)
        };
        if gait.width() > 1 || self.is_on_brink(index) {
            return false;
        } else if self.room.is_flat() {
            return crossed(from).skip(1).all(|cell| around.is_open(cell) || cell == goal);
        }
        let is_level = |start: DVec2| {
            let open = crossed(start)
                .map(|cell| Some(cell).filter(|&it| around.is_open(it) || it == goal));
            let mut footprints =
                open.map(|cell| gait.footprint(cell?, goal, around).filter(|it| !it.is_lift()));
            let first = footprints.next().flatten();
            let follow =
                |last, next: Option<_>| next.filter(|&it| gait.link(last, it) == Some(Link::Level));
            first.and_then(|first| footprints.try_fold(first, follow)).is_some()
        };
        // The whole width of the body has to get by. Were it to catch on a ledge, it would waver
        // between this way and its path.
        let aside = way.perp().normalize_or_zero() * self.enemy_walker(index).radius;
        from.floor().as_ivec2() == goal
            || [from, from + aside, from - aside].into_iter().all(is_level)
    }

    /// Whether a walker is over a drop, and has yet to clear the ledge and land.
    fn is_on_brink(&self, index: usize) -> bool {
        let enemy = &self.room_state.enemies[index];
        let floor = self.surroundings().floor(enemy.position.floor().as_ivec2(), 1.0);
        enemy.footing.height > floor + self.gait(index).stride() + STEP
            && !self.monster(index).flies()
    }

    /// The course to the next cell on a monster's path, if it has one. A foe opens a door there,
    /// and asks for any lift that it needs. A friend leaves both as the player has them.
    pub(in crate::game) fn along_path(&mut self, index: usize, goal: Cell) -> Option<Course> {
        let (enemy, gait) = (&self.room_state.enemies[index], self.gait(index));
        let (position, feet) = (enemy.position, enemy.footing.height);
        let (cell, is_foe) = (gait.cell_of(position), enemy.side == Side::Hostile);
        let to_centre = Course::from(gait.centre_of(cell) - position);
        if self.is_on_brink(index) {
            return Some(to_centre);
        }
        let field = self.flow_field(gait, goal);
        let next =
            field.next(cell).filter(|_| gait.width() == 1 || field.steps(cell) != Some(0))?;
        let (here, there) = (field.footprint(cell), field.footprint(next)?);
        gait.cells(next).filter(|_| is_foe).for_each(|cell| self.open_for_monster(cell));
        let onward = Course::from(gait.centre_of(next) - position);
        if self.monster(index).flies() {
            return Some(onward);
        }

        // It leaves its own floor, and meets the next, at whichever ends of any lifts suit best.
        let here =
            here.filter(|_| self.room.lift_at(cell) != self.room.lift_at(next) || !there.is_lift());
        let starts = here.filter(|it| it.is_lift()).map_or([feet; 2], |it| it.floors);
        let ways = starts.into_iter().flat_map(|start| there.floors.map(|end| (start, end)));
        let cost = |(start, end): (f64, f64)| ((start - end).abs().max(STEP), (start - feet).abs());
        let ways = ways.filter(|(start, end)| end - start <= STEP + TOLERANCE);
        let best = ways.min_by(|&a, &b| cost(a).partial_cmp(&cost(b)).unwrap_or(Ordering::Equal));
        let Some((start, end)) = best.filter(|_| here.is_some()) else { return Some(onward) };

        let is_in_passing = !there.is_lift() && (end - feet).abs() <= STEP;
        if start != feet && !is_in_passing {
            let off_centre = to_centre.heading.abs().max_element();
            if off_centre <= STEP && is_foe {
                self.request_lift_at(cell, start, true);
            }
            let is_clear =
                off_centre + self.enemy_walker(index).radius < f64::from(gait.width()) / 2.0;
            return Some(if is_clear { Course::default() } else { to_centre });
        }
        let lift = self.room.lift_at(cell);
        for cell in gait.cells(next).filter(|&cell| is_foe && self.room.lift_at(cell) != lift) {
            self.request_lift_at(cell, end, false);
        }
        Some(Course { drop_to: (end < feet - STEP - TOLERANCE).then_some(end), ..onward })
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
