//! Pathfinding: one breadth-first search from the player's cell, which every enemy then reads.

use std::collections::VecDeque;

use glam::IVec2;

use super::Surroundings;
use crate::level::{Cell, Direction, Grid, Tile};

/// The search keeps within this many cells of the player, so a vast room costs no more.
const REACH: i32 = 40;

/// Each cell's distance from the player. It is derived from the game's state, so saves omit it.
#[derive(Clone, Debug, Default)]
pub(super) struct FlowField {
    room: usize,
    /// What the search was made for: the goal, and a count that grows when a way opens or shuts.
    cache_key: Option<(Cell, u32)>,
    corner: Cell,
    steps: Grid<Option<u16>>,
}

/// Whether a monster can walk through a cell. Monsters open any door that is not locked.
fn is_walkable(surroundings: Surroundings, cell: Cell) -> bool {
    match surroundings.room.tiles.get(cell) {
        Tile::Door(index) => !surroundings.room_state.doors[usize::from(index)].is_locked,
        _ => surroundings.is_open(cell),
    }
}

impl FlowField {
    pub(super) fn move_to_room(&mut self, room: usize) {
        if self.room != room {
            (self.room, self.cache_key) = (room, None);
        }
    }

    pub(super) fn update(&mut self, goal: Cell, surroundings: Surroundings) {
        let unlocked =
            surroundings.room_state.doors.iter().filter(|door| !door.is_locked).count() as u32;
        let slid: u32 =
            surroundings.room_state.slides.iter().map(|slide| 1 + slide.cells_cleared()).sum();
        if self.cache_key.replace((goal, unlocked + slid)) == Some((goal, unlocked + slid)) {
            return;
        }
        self.corner = (goal - REACH).max(Cell::ZERO);
        self.steps =
            Grid::new((goal + REACH + 1).min(surroundings.room.tiles.size()) - self.corner);
        self.steps.set(goal - self.corner, Some(0));
        let mut frontier = VecDeque::from([(goal, 0)]);
        while let Some((cell, steps)) = frontier.pop_front() {
            for next in Direction::ALL.map(|side| cell + side.step()) {
                let is_new = self.steps.contains(next - self.corner) && self.steps(next).is_none();
                if is_new && is_walkable(surroundings, next) {
                    self.steps.set(next - self.corner, Some(steps + 1));
                    frontier.push_back((next, steps + 1));
                }
            }
        }
    }

    /// The number of steps from a cell to the player, without diagonals, if there is a path.
    pub(super) fn steps(&self, cell: Cell) -> Option<u16> {
        self.steps.get(cell - self.corner)
    }

    /// The cells whose distance from the player is within `steps`.
    pub(super) fn cells_at(&self, steps: std::ops::RangeInclusive<u16>) -> Vec<Cell> {
        let cells = self.steps.cells().map(|cell| cell + self.corner);
        cells.filter(|&cell| self.steps(cell).is_some_and(|far| steps.contains(&far))).collect()
    }

    /// The neighbour to go to next. A diagonal is taken only where it cuts no corner.
    pub(super) fn next(&self, from: Cell) -> Option<Cell> {
        let is_clear = |step: &IVec2| {
            [step.with_x(0), step.with_y(0)]
                .iter()
                .all(|&side| side == IVec2::ZERO || self.steps(from + side).is_some())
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
