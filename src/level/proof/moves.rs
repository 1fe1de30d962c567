//! All that the player can do next from one cell.

use super::ground::{Ground, Stand};
use super::world::Slide;
use super::{Bound, Spot};
use crate::level::{CROUCHING_HEADROOM, Cell, Direction, Tag, Tile, cells_round};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Move {
    Go { to: Spot, may_be_one_way: bool },
    Exit(Spot),
    Act(Action),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Action {
    Push(Spot, Slide),
    /// Throwing a switch while standing on this spot.
    Throw(Tag, Spot),
}

impl Ground<'_> {
    /// The heights at which the player is in a cell, even if it is too low to enter.
    pub(super) fn footing(&self, cell: Cell) -> Stand {
        let stand = self.heights(cell);
        let lowest = self.room.lift_at(cell).map_or(stand.low, |it| self.room.lifts[it].range()[0]);
        match stand.ceiling - CROUCHING_HEADROOM {
            _ if stand.is_roomy() => stand,
            // A lift stops short, so as not to crush them.
            floor if floor >= lowest => Stand { low: floor, high: floor, rest: floor, ..stand },
            // They can start anywhere, and walk out.
            _ => Stand { ceiling: f64::INFINITY, ..stand },
        }
    }

    /// The moves from a cell. Leaps are tried only to the cells that are `worth_a_leap`, if any is.
    pub(super) fn moves(
        &self,
        from: Cell,
        worth_a_leap: Option<&dyn Fn(Cell) -> bool>,
    ) -> Vec<Move> {
        let (here, climb) = (self.footing(from), self.puzzle.agility().climb());
        let mut moves = Vec::new();
        let mut is_on_edge = false;
        for step in Direction::ALL.map(Direction::step) {
            if let Some(there) = self.stand(from + step).filter(|&it| here.leads_to(it, climb)) {
                moves.extend(self.enter(from + step, !there.leads_to(here, climb)));
                is_on_edge |= there.low < here.high;
            }
            let (diagonal, sides) = (step + step.perp(), [step, step.perp()]);
            if self.passes_between_props(from, diagonal)
                && !self.room.tiles.get(from + diagonal).closes_map()
                && self.stand(from + diagonal).is_some_and(|there| {
                    let all = [there, self.heights(from + sides[0]), self.heights(from + sides[1])];
                    all.iter().all(|it| it.is_roomy() && [it.low, it.high] == [here.low; 2])
                        || self.bound == Bound::Possible && here.leads_to(there, climb)
                })
            {
                moves.extend(self.enter(from + diagonal, false));
            }
        }
        let mut hands = vec![from];
        if let Some(is_wanted) = worth_a_leap.filter(|_| is_on_edge) {
            let flown = self.flight_from(from, here);
            let landings = self.landings(from, here, &flown, is_wanted);
            moves.extend(landings.into_iter().filter_map(|to| self.enter(to, true)));
            // A switch can be thrown in passing, if the timing is right.
            hands.extend(flown.into_iter().filter(|_| self.bound == Bound::Possible));
        }
        if self.bound == Bound::Possible {
            // A post is round, and leaves room to lean into the corners of its cell.
            let around = cells_round(from);
            hands.extend(
                around.filter(|&cell| self.room.tiles.get(cell) == Tile::Prop && cell != from),
            );
        }
        for hand in hands {
            moves.extend(self.actions(hand, here, from).into_iter().map(Move::Act));
        }
        moves
    }

    fn enter(&self, cell: Cell, may_be_one_way: bool) -> Option<Move> {
        Some(match self.room.tiles.get(cell) {
            Tile::Exit => Move::Exit((self.index, cell)),
            Tile::Gate(gate) => {
                let passage = self.room.gates.get(usize::from(gate))?.passage?;
                let beyond = &self.puzzle.level.rooms[passage.room];
                let to = (passage.room, beyond.gates[passage.gate].arrival.cell());
                Move::Go { to, may_be_one_way: !beyond.is_flat() || !self.room.is_flat() }
            }
            _ => Move::Go { to: (self.index, cell), may_be_one_way },
        })
    }
}
