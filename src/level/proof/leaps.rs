//! Running jumps over lower ground.
//!
//! A player can steer in the air, so the places that a jump reaches have no simple outline. A leap
//! is *possible* if it fails no test that every real one passes, and *sure* if a plain route with
//! room to spare makes it.

use std::collections::{HashMap, HashSet, VecDeque};

use glam::DVec2;

use super::ground::{Ground, Stand};
use super::{Bound, gap_between};
use crate::level::{
    Cell, Direction, STANDING_HEADROOM, STEP, TOLERANCE, Tile, cells_under, overlaps,
};

/// A sure route is tested at points that are this far apart, with a body that much wider.
const SAMPLE_SPACING: f64 = 0.1;

impl Ground<'_> {
    /// The cells that the best of jumps from a cell might get into.
    pub(super) fn flight_from(&self, from: Cell, here: Stand) -> Vec<Cell> {
        let agility = self.puzzle.agility();
        let (mut reached, mut seen) = (Vec::new(), HashSet::from([from]));
        let mut frontier = VecDeque::from([(from, here, 0.0)]);
        while let Some((cell, stand, steps)) =
            frontier.pop_front().filter(|_| self.puzzle.budget.spend(8))
        {
            // The body can hang over the edge as it leaves, and need only touch where it lands.
            let gets_into = |to: Cell| {
                let distance = gap_between(from, to).max(steps) - 2.0 * agility.radius;
                let feet =
                    here.high + agility.height_after((distance / self.puzzle.top_speed).floor());
                let there = self.stand(to).filter(|it| it.low <= feet + STEP + TOLERANCE)?;
                stand.leads_to(there, f64::INFINITY).then_some(there)
            };
            let is_way_round = |side: Cell| {
                !self.room.tiles.get(cell + side).closes_map() && gets_into(cell + side).is_some()
            };
            for side in Direction::ALL.map(Direction::step) {
                for step in [side, side + side.perp()]
                    .into_iter()
                    .filter(|&it| !seen.contains(&(cell + it)))
                    .collect::<Vec<_>>()
                {
                    let (to, is_fitting) =
                        (cell + step, self.room.tiles.get(cell + step).closes_map());
                    let is_clear = step == side
                        || is_way_round(side)
                        || is_way_round(side.perp())
                        || self.passes_between_props(cell, step);
                    let Some(there) = is_clear.then(|| gets_into(to)).flatten() else { continue };
                    seen.insert(to);
                    reached.push(to);
                    // From ground that is no lower, a new jump goes further than the rest of this one.
                    if there.low < here.high && !is_fitting {
                        frontier.push_back((to, there, steps + 1.0));
                    }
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
        let legs = route.windows(2).map(|leg| (leg[0], leg[1])).filter(|(start, end)| start != end);
        let points = legs.flat_map(|(start, end)| {
            let (start, along) = (start.as_dvec2() + 0.5, (end - start).as_dvec2());
            let count = (along.length() / SAMPLE_SPACING).ceil();
            (1..=count as u32).map(move |it| start + along * (f64::from(it) / count))
        });
        let (mut previous, mut flown) = (from.as_dvec2() + 0.5, 0.0);
        let (mut ground, mut ceiling) = (f64::NEG_INFINITY, here.ceiling);
        let mut landing: Option<f64> = None;
        for point in points.take_while(|_| self.puzzle.budget.spend(1)) {
            if point.floor().as_ivec2() != from {
                flown += DVec2::distance(point, previous);
            }
            previous = point;
            for cell in cells_under(point, agility.radius + SAMPLE_SPACING).filter(|&it| it != from)
            {
                let Some(there) = self.stand(cell).filter(|_| self.stays_open(cell)) else {
                    return false;
                };
                ceiling = ceiling.min(there.ceiling);
                ground =
                    if cell == to || landing.is_some() { ground } else { ground.max(there.rest) };
                // Once the body is over the landing, only something higher than that is in its way.
                if landing.is_some() && there.rest > self.heights(to).rest + STEP {
                    return false;
                }
            }
            if landing.is_none() && overlaps(point, agility.radius, to) {
                landing = Some(
                    here.high + agility.height_after((flown / agility.run_speed).ceil() + 1.0),
                );
            }
            if point.floor().as_ivec2() == to {
                break;
            }
        }
        let (floor, top) = (self.heights(to).rest, here.high + agility.jump_height);
        landing.is_some_and(|feet| {
            floor <= feet + STEP
                && ground <= feet.min(here.high)
                && ceiling >= (top + 0.6).max(floor.max(here.high) + STANDING_HEADROOM)
        })
    }

    /// Whether a cell needs nothing done to it as the player flies by.
    fn stays_open(&self, cell: Cell) -> bool {
        match self.room.tiles.get(cell) {
            Tile::Door(index) => self.room.doors[usize::from(index)].tag.is_some(),
            tile => !tile.closes_map(),
        }
    }
}
