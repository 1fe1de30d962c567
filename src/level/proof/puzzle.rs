//! A level as the search sees it, and how much work may be spent on it.

use super::world::{Variables, World};
use super::{Agility, Spot};
use crate::level::{Level, STEP, Tag, Vocabulary};

/// The work that each stage of the proof may do, and how much more for each cell of the level. A
/// unit is about one look at a cell.
const BUDGET: usize = 3_000_000;
const BUDGET_A_CELL: usize = 1;

/// It counts work and not time, so that a level gets the same verdict on every machine.
pub(super) struct Budget {
    whole: usize,
    left: std::cell::Cell<usize>,
}

impl Budget {
    /// Returns whether any is left.
    pub(super) fn spend(&self, work: usize) -> bool {
        self.left.set(self.left.get().saturating_sub(work));
        self.left.get() > 0
    }

    pub(super) fn refill(&self) {
        self.left.set(self.whole);
    }
}

/// A level with all that the search needs to know of it.
pub(super) struct Puzzle<'a> {
    pub(super) level: &'a Level,
    pub(super) vocabulary: &'a Vocabulary,
    pub(super) variables: Variables,
    /// The running speed with the best item that the level has for it.
    pub(super) top_speed: f64,
    /// Each room's lowest floor.
    depths: Vec<f64>,
    pub(super) budget: Budget,
}

impl<'a> Puzzle<'a> {
    pub(super) fn new(level: &'a Level, vocabulary: &'a Vocabulary) -> Self {
        let agility = &vocabulary.agility;
        let placed = || {
            level.rooms.iter().flat_map(|room| &room.spawns).filter_map(|it| it.what.id.as_ref())
        };
        let hastes = agility.hastes.iter().filter(|(item, _)| placed().any(|id| id == item));
        let depths = level.rooms.iter().map(|room| {
            let floors = room.terrain.profiles().iter().filter_map(|profile| profile.floor);
            floors.flat_map(|it| [it.height, it.lift]).flatten().map(f64::from).fold(0.0, f64::min)
        });
        let cells: usize = level.rooms.iter().map(|room| room.tiles.values().len()).sum();
        let whole = BUDGET + BUDGET_A_CELL * cells;
        Self {
            level,
            vocabulary,
            variables: Variables::of(level),
            top_speed: agility.run_speed * hastes.map(|&(_, factor)| factor).fold(1.0, f64::max),
            depths: depths.collect(),
            budget: Budget { whole, left: whole.into() },
        }
    }

    pub(super) fn agility(&self) -> &'a Agility {
        &self.vocabulary.agility
    }

    /// The tag of the lift on a spot, if it has one.
    pub(super) fn tag_under(&self, (room, cell): Spot) -> Option<Tag> {
        let room = &self.level.rooms[room];
        room.lifts[room.lift_at(cell)?].tag()
    }

    pub(super) fn opens_exit(&self, world: &World) -> bool {
        self.level.exit_key.as_ref().is_none_or(|key| self.variables.holds(world, key))
    }

    /// More cells than a jump from this height can cross in a room, with the reach of a hand.
    pub(super) fn longest_leap(&self, room: usize, height: f64) -> i32 {
        let agility = self.agility();
        let is_aloft = |&cells: &i32| {
            height + agility.height_after(f64::from(cells) / self.top_speed) + STEP
                >= self.depths[room]
        };
        let side = self.level.rooms[room].tiles.size().max_element();
        (0..side).take_while(is_aloft).count() as i32 + 2 + agility.use_reach.ceil() as i32
    }

    pub(super) fn start(&self) -> Spot {
        (self.level.start.room, self.level.start.pose.cell())
    }
}
