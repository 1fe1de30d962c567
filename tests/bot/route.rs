//! The cheapest ways across a room.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::DVec2;

use crate::game::Game;
use crate::level::{Cell, Direction, Grid, STEP, Tile, cells_along};
use crate::rules::Id;

const TRAP_COST: u32 = 12;

pub(super) fn cell_of(position: DVec2) -> Cell {
    position.floor().as_ivec2()
}

pub(super) fn has_trap(game: &Game, cell: Cell) -> bool {
    game.room_state().traps.iter().any(|trap| trap.cell == cell)
}

fn is_walkable(game: &Game, cell: Cell) -> bool {
    let around = game.surroundings();
    match around.room.tiles.get(cell) {
        Tile::Door(index) => {
            let lock = around.room.doors[usize::from(index)].lock.clone();
            lock.is_none_or(|lock| game.state.inventory.opens(&game.rules.locks[&Id::new(lock)]))
        }
        _ => around.is_open(cell),
    }
}

/// Whether a cell is no more than a step above another. The bot never jumps up a ledge.
fn is_a_step(game: &Game, from: Cell, to: Cell) -> bool {
    let floor = |cell| game.surroundings().floor(cell, 1.0);
    floor(to) <= floor(from) + STEP
}

/// The cost of walking from one place to each cell. Gates and exits are reached, but lead no
/// further.
pub(super) struct Costs(Grid<Option<u32>>);

impl Costs {
    pub(super) fn from(game: &Game, origin: DVec2) -> Self {
        let tiles = &game.surroundings().room.tiles;
        let mut costs = Grid::new(tiles.size());
        let mut traps = Grid::new(tiles.size());
        game.room_state().traps.iter().for_each(|trap| traps.set(trap.cell, TRAP_COST));
        let mut frontier = BinaryHeap::from([Reverse((0, cell_of(origin).to_array()))]);
        costs.set(cell_of(origin), Some(0));
        while let Some(Reverse((cost, cell))) = frontier.pop() {
            for next in Direction::ALL.map(|side| Cell::from(cell) + side.step()) {
                let cost = cost + 1 + traps.get(next);
                if costs.get(next).is_some() || !is_a_step(game, cell.into(), next) {
                } else if is_walkable(game, next) {
                    costs.set(next, Some(cost));
                    frontier.push(Reverse((cost, next.to_array())));
                } else if matches!(tiles.get(next), Tile::Gate(_) | Tile::Exit) {
                    costs.set(next, Some(cost));
                }
            }
        }
        Self(costs)
    }

    pub(super) fn to(&self, position: DVec2) -> Option<u32> {
        self.0.get(cell_of(position))
    }

    /// The farthest point on the way from the player to `goal` that can be walked to in a line.
    pub(super) fn waypoint(&self, game: &Game, goal: DVec2) -> DVec2 {
        let mut path = vec![goal];
        while let Some(cost @ 1..) = self.to(path[path.len() - 1]) {
            let here = cell_of(path[path.len() - 1]);
            let around = Direction::ALL.map(|side| here + side.step());
            let is_back = |cell: &Cell| self.0.get(*cell) == Some(0) || is_walkable(game, *cell);
            let cheaper = around
                .into_iter()
                .filter(|cell| is_back(cell) && is_a_step(game, *cell, here))
                .filter(|&cell| self.0.get(cell).is_some_and(|other| other < cost));
            path.push(cheaper.min_by_key(|&cell| self.0.get(cell)).unwrap().as_dvec2() + 0.5);
        }
        let next = path[path.len().saturating_sub(2)];
        let near = &path[path.len().saturating_sub(8)..path.len() - 1];
        near.iter().copied().find(|&point| is_straight(game, point)).unwrap_or(next)
    }
}

/// Whether the player's whole width can walk straight to `to`, over no trap.
pub(super) fn is_straight(game: &Game, to: DVec2) -> bool {
    let from = game.state.player.position;
    let aside = (to - from).normalize_or_zero().perp() * (game.rules.movement.radius - 0.01);
    [aside, -aside].iter().all(|&offset| {
        let mut cells =
            cells_along(from + offset, to - from).take_while(|&(_, share)| share <= 1.0);
        let mut last = cell_of(from);
        cells.all(|(cell, _)| {
            let is_free = game.surroundings().is_open(cell) && !has_trap(game, cell);
            is_a_step(game, std::mem::replace(&mut last, cell), cell)
                && (cell == cell_of(from) || is_free)
        })
    })
}
