//! One room in one world: where the player can stand, and at what heights.

use std::cell::RefCell;

use super::rides::Ride;
use super::world::{Readings, Slide, World};
use super::{Bound, Puzzle};
use crate::level::{
    CROUCHING_HEADROOM, Cell, Clearance, Direction, POST_RADIUS, Room, Tile, cells_round,
};

/// A cell that can be stood in. On a lift the player has a choice of heights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Stand {
    pub(super) low: f64,
    pub(super) high: f64,
    /// The height at which the floor is found by someone who comes from afar.
    pub(super) rest: f64,
    pub(super) ceiling: f64,
}

impl Stand {
    /// A cell as it is when no switch has been thrown, whatever stands in it.
    pub(super) fn of(room: &Room, cell: Cell) -> Self {
        let Clearance { floor, ceiling } = room.clearance(cell);
        let firm = Self { low: floor, high: floor, rest: floor, ceiling };
        let lift = room.lift_at(cell).map(|index| &room.lifts[index]).filter(|it| it.is_free());
        lift.map_or(firm, |lift| firm.over(lift.range()))
    }

    fn over(self, [low, high]: [f64; 2]) -> Self {
        Self { low, high: high.min(self.ceiling - CROUCHING_HEADROOM).max(low), ..self }
    }

    pub(super) fn is_roomy(self) -> bool {
        Clearance { floor: self.low, ceiling: self.ceiling }.fits(CROUCHING_HEADROOM)
    }

    /// Whether the player gets from here into a neighbour: by walking, jumping, crouching or
    /// falling.
    pub(super) fn leads_to(self, to: Self, climb: f64) -> bool {
        let gap = Clearance { floor: self.low.max(to.low), ceiling: self.ceiling.min(to.ceiling) };
        to.low - self.high <= climb && gap.fits(CROUCHING_HEADROOM)
    }
}

pub(super) struct Ground<'a> {
    pub(super) puzzle: &'a Puzzle<'a>,
    pub(super) index: usize,
    pub(super) room: &'a Room,
    pub(super) bound: Bound,
    pub(super) ride: Option<Ride>,
    pub(super) world: &'a World,
    /// The variables that answers so far have depended on.
    pub(super) read: RefCell<Readings>,
}

impl<'a> Ground<'a> {
    pub(super) fn new(
        puzzle: &'a Puzzle<'a>,
        index: usize,
        world: &'a World,
        bound: Bound,
    ) -> Self {
        let room = &puzzle.level.rooms[index];
        Self { puzzle, index, room, bound, ride: None, world, read: RefCell::default() }
    }

    fn value(&self, variable: usize) -> u8 {
        let (mut read, value) = (self.read.borrow_mut(), self.world[variable]);
        if !read.iter().rev().take(8).any(|&(other, _)| other == variable) {
            read.push((variable, value));
        }
        value
    }

    fn secret_value(&self, secret: Cell) -> u8 {
        let variable = self.puzzle.variables.secret(self.puzzle.level, (self.index, secret));
        variable.map_or(0, |variable| self.value(variable))
    }

    /// The secret walls that have moved and could have reached a cell, by where they stood.
    fn slides_near(&self, cell: Cell) -> impl Iterator<Item = (Cell, Slide)> {
        let secrets = match self.room.secrets.is_empty() {
            true => &[],
            false => self.puzzle.variables.secrets_that_reach((self.index, cell)),
        };
        secrets.iter().filter_map(|&it| Some((it, Slide::from_byte(self.secret_value(it))?)))
    }

    /// The neighbour on which a secret wall has come to rest, having passed through this cell last.
    pub(super) fn resting_place_after(&self, cell: Cell) -> Option<Cell> {
        Direction::ALL.into_iter().find_map(|side| {
            let next = cell + side.step();
            let mut slides = self.slides_near(next);
            slides
                .any(|(start, it)| it.direction == side && start + it.offset() == next)
                .then_some(next)
        })
    }

    /// How a secret wall would move if it were pushed.
    pub(super) fn slide(&self, secret: Cell, direction: Direction) -> Option<Slide> {
        let is_on_track = |cell: Cell| {
            self.slides_near(cell).any(|(start, slide)| {
                (1..=i32::from(slide.length)).any(|it| start + slide.direction.step() * it == cell)
            })
        };
        let has_key = |cell: Cell| {
            self.puzzle.variables.keys_at((self.index, cell)).iter().any(|&it| self.value(it) == 0)
        };
        let track = self.room.secret_wall_track(secret, direction.step());
        let length = track.take_while(|&cell| !is_on_track(cell) && !has_key(cell)).count() as u8;
        (length > 0 && self.secret_value(secret) == 0).then_some(Slide { direction, length })
    }

    /// Whether a cell holds nothing but floor, a prop, or a door that the player can have open.
    pub(super) fn is_open(&self, cell: Cell) -> bool {
        match self.room.tiles.get(cell) {
            Tile::Floor => self.slides_near(cell).all(|(start, it)| start + it.offset() != cell),
            Tile::Prop => true,
            Tile::Secret(_) => self.secret_value(cell) != 0,
            Tile::Door(index) => {
                let (door, puzzle) = (&self.room.doors[usize::from(index)], self.puzzle);
                let is_held =
                    |key| puzzle.variables.keys_named(key).iter().any(|&it| self.value(it) != 0);
                door.lock.iter().flat_map(|lock| puzzle.vocabulary.keys_for(lock)).all(is_held)
                    && door.tag.is_none_or(|tag| self.value(tag.index()) != 0)
            }
            _ => false,
        }
    }

    /// A cell's heights in this world, whatever stands in it.
    pub(super) fn heights(&self, cell: Cell) -> Stand {
        let stand = Stand::of(self.room, cell);
        let Some(lift) = self.room.lift_at(cell).map(|it| &self.room.lifts[it]) else {
            return stand;
        };
        let Some(tag) = lift.tag() else { return stand };
        let ([low, high], value) = (lift.range(), self.value(tag.index()));
        let Some(&end) = lift.ends.get(usize::from(value)) else {
            return Stand { rest: low, ..stand.over([low, high]) };
        };
        let floor = f64::from(end);
        let range = match self.ride.filter(|ride| ride.tag == tag) {
            Some(ride) if floor == low => [low, high.min(ride.boarded_at)],
            Some(_) => [low, high],
            None => [floor; 2],
        };
        Stand { rest: range[0], ..stand.over(range) }
    }

    /// The heights of a cell that the player can be in, or of a gate or an exit.
    pub(super) fn stand(&self, cell: Cell) -> Option<Stand> {
        let is_free = match self.room.tiles.get(cell) {
            Tile::Gate(_) | Tile::Exit => true,
            Tile::Prop => self.bound == Bound::Possible && self.may_be_of_use(cell),
            _ => self.is_open(cell),
        };
        is_free.then(|| self.heights(cell)).filter(|stand| stand.is_roomy())
    }

    /// Whether a prop's cell may matter: the rim round its post can be a foothold, and a very thin
    /// player can pass it.
    fn may_be_of_use(&self, prop: Cell) -> bool {
        let mut around = cells_round(prop);
        let differs = |cell: Cell| {
            !self.room.tiles.get(cell).is_wall()
                && (self.room.lift_at(cell).is_some()
                    || self.room.floor_height(cell) != self.room.floor_height(prop))
        };
        self.puzzle.agility().radius + POST_RADIUS <= 0.5 || around.any(differs)
    }

    /// Whether the player fits between the two props that flank a diagonal step.
    pub(super) fn passes_between_props(&self, from: Cell, step: Cell) -> bool {
        let is_prop = |side: Cell| self.room.tiles.get(from + side) == Tile::Prop;
        self.puzzle.agility().radius + POST_RADIUS < std::f64::consts::FRAC_1_SQRT_2
            && is_prop(step.with_x(0))
            && is_prop(step.with_y(0))
    }
}
