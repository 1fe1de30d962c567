//! Running jumps over lower ground.
//!
//! A player can steer in the air, so the places that a jump reaches have no simple outline. A leap
//! is *possible* if it fails no test that every real one passes, and *sure* if a plain route with
//! room to spare makes it.

use std::collections::{HashMap, HashSet, VecDeque};
use std::f64::consts::FRAC_1_SQRT_2;

use super::ground::{Ground, Stand};
use super::{Bound, gap_between};
use crate::level::{
    Cell, Clearance, Direction, STANDING_HEADROOM, STEP, TOLERANCE, Tile, cells_under,
};

/// A sure route is tested at points that are this far apart, with a body that much wider.
const SAMPLE_SPACING: f64 = 0.1;
/// More than the height of an upright player in the air.
const TUCKED: f64 = 0.6;

impl Ground<'_> {
    /// The cells that the best of jumps from a cell might get into.
    pub(super) fn flight_from(&self, from: Cell, here: Stand) -> Vec<Cell> {
        let agility = self.puzzle.agility();
        let (mut reached, mut seen) = (Vec::new(), HashSet::from([from]));
        let mut frontier = VecDeque::from([(from, here, 0.0_f64)]);
        while let Some((cell, stand, steps)) =
            frontier.pop_front().filter(|_| self.puzzle.budget.spend(8))
        {
            let sides = Direction::ALL.map(Direction::step);
            let diagonals = sides.map(|side| side + side.perp()).into_iter();
            let squeezes = diagonals.filter(|&step| self.passes_between_props(cell, step));
            for to in sides.into_iter().chain(squeezes).map(|step| cell + step) {
                // A way round corners cuts each of them at best. The body can hang over the edge as
                // it leaves, and need only touch where it lands.
                let round_corners = (steps - 1.0) * FRAC_1_SQRT_2;
                let distance = gap_between(from, to).max(round_corners) - 2.0 * agility.radius;
                let ticks = (distance / self.puzzle.top_speed).floor();
                let highest = here.high + agility.height_after(ticks) + STEP + TOLERANCE;
                let there = self.stand(to).filter(|it| it.low <= highest);
                let there = there.filter(|&it| stand.leads_to(it, f64::INFINITY));
                let Some(there) = there.filter(|_| seen.insert(to)) else { continue };
                reached.push(to);
                // From ground that is no lower, a new jump goes further than the rest of this one.
                if there.low < here.high && !self.room.tiles.get(to).closes_map() {
                    frontier.push_back((to, there, steps + 1.0));
                }
            }
        }
        reached
    }

    /// Those of the cells in a jump's flight that count as reached, if they are wanted.
    pub(super) fn landings(
        &self,
        from: Cell,
        here: Stand,
        flown: &[Cell],
        is_wanted: &dyn Fn(Cell) -> bool,
    ) -> Vec<Cell> {
        let mut wanted = Vec::from_iter(flown.iter().copied().filter(|&to| is_wanted(to)));
        if self.bound == Bound::Possible || wanted.is_empty() {
            return wanted;
        }
        // Round corners, the route goes from cell to cell over lower ground.
        let mut previous =
            HashMap::<Cell, Option<Cell>>::from_iter(flown.iter().map(|&it| (it, None)));
        let mut frontier = VecDeque::from([from]);
        while let Some(cell) = frontier.pop_front() {
            for next in Direction::ALL.map(|side| cell + side.step()) {
                if let Some(slot @ None) = previous.get_mut(&next) {
                    *slot = Some(cell);
                    frontier.extend((self.heights(next).rest < here.high).then_some(next));
                }
            }
        }
        wanted.retain(|&to| {
            let mut winding =
                Vec::from_iter(std::iter::successors(Some(to), |it| *previous.get(it)?));
            winding.reverse();
            let mut bends =
                [to, to.with_x(from.x), to.with_y(from.y)].into_iter().filter(|&it| it != from);
            bends.any(|bend| self.is_sure_route(&[from, bend, to], here))
                || (winding[0] == from && self.is_sure_route(&winding, here))
        });
        wanted
    }

    /// Whether an upright player lands who runs through the centres of these cells, and jumps as
    /// their own centre leaves the first.
    fn is_sure_route(&self, route: &[Cell], here: Stand) -> bool {
        let (agility, from, to) = (self.puzzle.agility(), route[0], route[route.len() - 1]);
        let legs =
            route.windows(2).map(|leg| (leg[0], leg[1] - leg[0])).filter(|it| it.1 != Cell::ZERO);
        let last_step = legs.clone().next_back().map_or(Cell::ZERO, |(_, along)| along.signum());
        let points = legs.flat_map(|(start, along)| {
            let (start, along) = (start.as_dvec2() + 0.5, along.as_dvec2());
            let count = (along.length() / SAMPLE_SPACING).ceil();
            (1..=count as u32).map(move |it| start + along * (f64::from(it) / count))
        });
        let (mut previous, mut flown) = (from.as_dvec2() + 0.5, 0.0);
        let mut passed = Clearance { ceiling: here.ceiling, ..Clearance::BOUNDLESS };
        for point in points.take_while(|it| it.floor().as_ivec2() != to) {
            flown += if point.floor().as_ivec2() == from { 0.0 } else { point.distance(previous) };
            previous = point;
            let under = cells_under(point, agility.radius + SAMPLE_SPACING);
            for cell in under.filter(|&cell| cell != from && cell != to) {
                let there = self.stand(cell).filter(|_| self.stays_open(cell));
                let Some(there) = there.filter(|_| self.puzzle.budget.spend(1)) else {
                    return false;
                };
                passed = passed.with(Clearance { floor: there.rest, ceiling: there.ceiling });
            }
        }
        // The body touches the landing a radius before its centre gets there.
        let ticks = ((flown + SAMPLE_SPACING - agility.radius) / agility.run_speed).ceil() + 1.0;
        let (feet, there) = (here.high + agility.height_after(ticks), self.heights(to));
        let landing = Clearance { floor: there.rest, ceiling: there.ceiling };
        let has_room = match self.room.tiles.get(to).closes_map() {
            // A gate or an exit is entered head on, by whoever falls past it.
            true => {
                last_step.abs().element_sum() == 1 && passed.with(landing).fits(STANDING_HEADROOM)
            }
            false => {
                passed.ceiling = passed.ceiling.min(landing.ceiling);
                self.stays_open(to)
            }
        };
        let top = here.high + agility.jump_height;
        has_room
            && landing.floor <= feet + STEP
            && passed.floor <= feet.min(here.high)
            && passed.ceiling
                >= (top + TUCKED).max(landing.floor.max(here.high) + STANDING_HEADROOM)
    }

    /// Whether a cell needs nothing done to it as the player flies by.
    fn stays_open(&self, cell: Cell) -> bool {
        match self.room.tiles.get(cell) {
            Tile::Door(index) => self.room.doors[usize::from(index)].tag.is_some(),
            tile => !tile.closes_map(),
        }
    }
}
