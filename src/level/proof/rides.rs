//! Where the lifts of a switch take a player who has just thrown it.

use std::collections::{HashMap, VecDeque};

use super::ground::Ground;
use super::moves::Move;
use super::{Bound, gap_between};
use crate::level::{Cell, Lift, Tag, Tile};

/// Lifts that are on their way, and so can be met between their ends.
#[derive(Clone, Copy)]
pub(super) struct Ride {
    pub(super) tag: Tag,
    /// The highest that the player can have boarded. A lift that sinks takes them no higher.
    pub(super) boarded_at: f64,
}

impl<'a> Ground<'a> {
    fn lift_with(&self, tag: Tag, cell: Cell) -> Option<&'a Lift> {
        self.room.lift_at(cell).map(|it| &self.room.lifts[it]).filter(|it| it.tag() == Some(tag))
    }

    fn riding(&self, tag: Tag, boarded_at: f64) -> Self {
        let ride = Some(Ride { tag, boarded_at });
        Self { ride, ..Self::new(self.puzzle, self.index, self.world, self.bound) }
    }

    /// The moves that end somewhere while the lifts move. The world is that after the throw.
    pub(super) fn rides(&self, tag: Tag, from: Cell) -> Vec<Move> {
        let mut moves = match self.bound {
            Bound::Sure => self.steps_off(tag, from),
            Bound::Possible => self.races(tag, from),
        };
        moves.retain(|it| !matches!(it, Move::Act(_)));
        moves
    }

    /// It is sure that the player can step off the lift that they stand on, onto what stays still.
    fn steps_off(&self, tag: Tag, from: Cell) -> Vec<Move> {
        let riding = self.riding(tag, f64::INFINITY);
        let mut moves = self.lift_with(tag, from).map_or(Vec::new(), |_| riding.moves(from, None));
        let is_moving = |cell: Cell| {
            matches!(self.room.tiles.get(cell), Tile::Door(_)) || self.room.lift_at(cell).is_some()
        };
        moves.retain(
            |it| !matches!(*it, Move::Go { to, .. } if to.0 == self.index && is_moving(to.1)),
        );
        moves
    }

    /// It is possible that they can run onto a lift before it has gone too far.
    fn races(&self, tag: Tag, from: Cell) -> Vec<Move> {
        let agility = self.puzzle.agility();
        let ranges = self.room.lifts.iter().filter(|it| it.tag() == Some(tag)).map(Lift::range);
        let Some(travel) = ranges.map(|[low, high]| high - low).reduce(f64::max) else {
            return Vec::new();
        };
        // How far the lifts have moved by the time that a runner gets to a cell.
        let moved_by = |cell: Cell| {
            (gap_between(from, cell) - 2.0 * agility.radius) / self.puzzle.top_speed
                * agility.lift_speed
        };
        let (mut moves, mut best) = (Vec::new(), HashMap::from([(from, f64::INFINITY)]));
        let mut frontier = VecDeque::from([from]);
        while let Some(cell) = frontier.pop_front().filter(|_| self.puzzle.budget.spend(8)) {
            let riding = self.riding(tag, best[&cell]);
            let highest = riding.footing(cell).high + agility.climb();
            for next in riding.moves(cell, Some(&|_| true)) {
                if let Move::Go { to: (room, to), .. } = next
                    && room == self.index
                {
                    let lift = self.lift_with(tag, to);
                    let lowest =
                        lift.map(|it| (it.range()[0] + moved_by(to)).min(self.heights(to).low));
                    if lowest.is_some_and(|lowest| lowest > highest) {
                        continue;
                    }
                    let boarded_at = lift.map_or(f64::INFINITY, |it| highest.min(it.range()[1]));
                    if moved_by(to) <= travel && best.get(&to).is_none_or(|&it| it < boarded_at) {
                        best.insert(to, boarded_at);
                        frontier.push_back(to);
                    }
                }
                moves.push(next);
            }
        }
        moves
    }
}
