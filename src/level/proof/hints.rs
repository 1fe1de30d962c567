//! Likely causes of a failed proof that the map does not show.

use super::goals::Goal;
use super::ground::Stand;
use super::{Puzzle, Spot};
use crate::level::{Cell, Direction, Finding, Room, RoomKind};
use crate::source::Diagnostic;

const SILL_HELP: &str =
    "it is one tile high from its own floor, so give its cell a floor like the one beside it";

/// Both heights, if a gate or an exit on these cells cannot be entered from any floor beside it.
fn wrong_height(puzzle: &Puzzle, room: &Room, cells: impl Iterator<Item = Cell>) -> Option<String> {
    let pairs = cells.flat_map(|cell| Direction::ALL.map(|side| (cell, cell + side.step())));
    let pairs = Vec::from_iter(pairs.filter(|&(_, beside)| !room.tiles.get(beside).closes_map()));
    let is_way_in = |&(cell, beside): &(Cell, Cell)| {
        room.lift_at(beside).is_some()
            || Stand::of(room, beside).leads_to(Stand::of(room, cell), puzzle.agility().climb())
    };
    let &(cell, beside) = pairs.first().filter(|_| !pairs.iter().any(is_way_in))?;
    let [own, other] = [cell, beside].map(|it| room.floor_height(it));
    (own != other).then(|| format!("is at {own}, but the floor beside it is at {other}"))
}

/// Adds what may explain a missed goal to its fault.
pub(super) fn add_to(fault: Diagnostic, goal: &Goal, puzzle: &Puzzle) -> Diagnostic {
    let Some((index, cell)): Option<Spot> = goal.spot() else { return fault };
    let room = &puzzle.level.rooms[index];
    match goal {
        Goal::Exit(tiles) => match wrong_height(puzzle, room, tiles.iter().map(|it| it.1)) {
            Some(heights) => fault.note(format!("this exit {heights}")).help(SILL_HELP),
            None => fault,
        },
        Goal::Key(..)
            if room.kind == RoomKind::Key
                && !room.is_flat()
                && room.keys().count() == 1
                && room.floor_nearest(room.centre()) == Some(cell) =>
        {
            fault.note(
                "a `KEY` room has its key at its centre, unless `@SPAWN ITEM` puts it elsewhere",
            )
        }
        _ => fault,
    }
}

/// A warning for each gate that is too high or too low to be walked into.
pub(super) fn gates_at_wrong_heights<'a>(puzzle: &'a Puzzle) -> impl Iterator<Item = Finding> + 'a {
    puzzle.level.rooms.iter().enumerate().flat_map(move |(index, room)| {
        room.gates.iter().filter_map(move |gate| {
            let heights = wrong_height(puzzle, room, gate.cells.iter().copied())?;
            let fault = Diagnostic::warning("door-height", format!("this door {heights}"));
            Some(Finding { room: index, cell: gate.cells[0], fault: fault.help(SILL_HELP) })
        })
    })
}
