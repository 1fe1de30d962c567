//! Pathfinding: a breadth-first search from a goal for each gait, which every monster with that
//! gait and goal then reads.

use std::collections::VecDeque;

use glam::IVec2;

use super::gait::{Footprint, Gait, Link};
use super::{Surroundings, fingerprint};
use crate::level::{Cell, Direction, Drive, Grid};

/// The search keeps within this many cells of the goal, so a vast room costs no more.
const REACH: i32 = 40;
/// Goals move, so only this many fields are kept: those that were asked for last.
const MOST_KEPT: usize = 24;

/// The fields that have been asked for since anything changed. They are derived from the game's
/// state, so saves omit them.
#[derive(Clone, Debug, Default)]
pub(super) struct FlowFields {
    /// The room, and a hash that changes when a way opens or shuts.
    made_for: Option<(usize, u64)>,
    fields: Vec<FlowField>,
}

impl FlowFields {
    /// Drops the fields unless they still hold.
    pub(super) fn refresh(&mut self, room: usize, around: Surroundings) {
        let state = around.room_state;
        let doors = (0..state.doors.len()).map(|index| around.lets_monsters_by(index).into());
        let slides = state.slides.iter().map(|slide| slide.cells_cleared() as u8);
        let lifts = around.room.lifts.iter().zip(&state.lifts).enumerate();
        let lifts = lifts.filter_map(|(index, (lift, state))| match lift.drive {
            Drive::Rider => None,
            Drive::Tide(_) => Some(around.rough_floor(index).0 as u8),
            _ if state.is_at_rest() => Some(u8::from(state.floor(1.0) == lift.range()[0])),
            _ => Some(2),
        });
        let key = (room, fingerprint(doors.chain(lifts).chain(slides)));
        if self.made_for.replace(key) != Some(key) {
            self.fields.clear();
        }
    }

    pub(super) fn get(&mut self, gait: Gait, goal: Cell, around: Surroundings) -> &FlowField {
        let known = self.fields.iter().position(|field| field.goal == goal && field.gait == gait);
        let index = known.unwrap_or_else(|| {
            self.fields.truncate(MOST_KEPT - 1);
            self.fields.push(FlowField::new(gait, goal, around));
            self.fields.len() - 1
        });
        self.fields[..=index].rotate_right(1);
        &self.fields[0]
    }
}

/// Each cell's distance from the goal. A wide body is at the top left cell of its footprint.
#[derive(Clone, Debug)]
pub(super) struct FlowField {
    gait: Gait,
    goal: Cell,
    /// In a flat room any two neighbours are linked, which spares looking.
    is_flat: bool,
    corner: Cell,
    footprints: Grid<Option<Footprint>>,
    steps: Grid<Option<u16>>,
    /// The distances by ways that can be walked back, if there are any ways that cannot.
    steps_without_drops: Option<Grid<Option<u16>>>,
}

impl FlowField {
    fn new(gait: Gait, goal: Cell, around: Surroundings) -> Self {
        let corner = (goal - REACH).max(Cell::ZERO);
        let mut footprints = Grid::new((goal + REACH + 1).min(around.room.tiles.size()) - corner);
        for cell in footprints.cells() {
            footprints.set(cell, gait.footprint(corner + cell, goal, around));
        }
        let mut field = Self {
            gait,
            goal,
            is_flat: around.room.is_flat(),
            corner,
            footprints,
            steps: Grid::default(),
            steps_without_drops: None,
        };
        let has_drops;
        (field.steps, has_drops) = field.search(goal);
        if has_drops {
            field.steps_without_drops = Some(std::mem::take(&mut field.steps));
            field.steps = field.search(goal).0;
        }
        field
    }

    /// Returns the distances, and whether it left out a drop.
    fn search(&self, goal: Cell) -> (Grid<Option<u16>>, bool) {
        let (mut steps, mut has_drops) = (Grid::new(self.footprints.size()), false);
        let seeds = self.gait.cells(goal + 1 - self.gait.width());
        let seeds = seeds.filter(|&cell| self.footprint(cell).is_some());
        let mut frontier = VecDeque::from_iter(seeds.map(|cell| (cell, 0)));
        frontier.iter().for_each(|&(cell, _)| steps.set(cell - self.corner, Some(0)));
        while let Some((to, count)) = frontier.pop_front() {
            for from in Direction::ALL.map(|side| to + side.step()) {
                if steps.get(from - self.corner).is_some() {
                    continue;
                }
                match self.link(from, to) {
                    Some(Link::Drop) if self.steps_without_drops.is_none() => has_drops = true,
                    Some(_) => {
                        steps.set(from - self.corner, Some(count + 1));
                        frontier.push_back((from, count + 1));
                    }
                    None => {}
                }
            }
        }
        (steps, has_drops)
    }

    pub(super) fn footprint(&self, cell: Cell) -> Option<Footprint> {
        self.footprints.get(cell - self.corner)
    }

    /// Whether there is a way from a cell to the goal that can be walked back too.
    fn is_two_way(&self, cell: Cell) -> bool {
        self.steps_without_drops.as_ref().is_none_or(|it| it.get(cell - self.corner).is_some())
    }

    /// How a monster goes to a neighbouring cell, if it can and would. It drops only where it can
    /// come back, or where it has no other way.
    fn link(&self, from: Cell, to: Cell) -> Option<Link> {
        let link = self.gait.link(self.footprint(from)?, self.footprint(to)?)?;
        (self.is_two_way(to) || !self.is_two_way(from)).then_some(link)
    }

    /// The number of steps from a cell to the goal, without diagonals, if there is a path.
    pub(super) fn steps(&self, cell: Cell) -> Option<u16> {
        self.steps.get(cell - self.corner)
    }

    /// The safe, firm cells whose distance from the goal is within `steps`.
    pub(super) fn cells_at(&self, steps: std::ops::RangeInclusive<u16>) -> Vec<Cell> {
        let cells = self.steps.cells().map(|cell| cell + self.corner);
        let near = cells.filter(|&cell| self.steps(cell).is_some_and(|far| steps.contains(&far)));
        near.filter(|&cell| self.footprint(cell).is_some_and(Footprint::is_plain)).collect()
    }

    /// The neighbour to go to next. A diagonal is taken only where it cuts no corner.
    pub(super) fn next(&self, from: Cell) -> Option<Cell> {
        // A body can be partly in a cell that no path goes through, such as a prop's.
        let is_free = self.is_flat || self.footprint(from).is_none();
        let is_easy = |from: Cell, to: Cell| {
            let is_plain = |&cell: &Cell| self.footprint(cell).is_some_and(Footprint::is_plain);
            self.is_flat
                || self.link(from, to) == Some(Link::Level) && [from, to].iter().all(is_plain)
        };
        let is_clear = |&step: &IVec2| match step.x == 0 || step.y == 0 {
            true => is_free || self.link(from, from + step).is_some(),
            false => [from + step.with_x(0), from + step.with_y(0)].iter().all(|&side| {
                self.steps(side).is_some()
                    && (is_free || is_easy(from, side))
                    && is_easy(side, from + step)
            }),
        };
        let steps = Direction::ALL
            .map(Direction::step)
            .into_iter()
            .flat_map(|side| [side, side + side.perp()]);
        let choices =
            steps.filter(is_clear).filter_map(|step| Some((self.steps(from + step)?, from + step)));
        choices.min_by_key(|&(steps, _)| steps).map(|(_, cell)| cell)
    }
}
