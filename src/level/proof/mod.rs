//! Proving that a level can be won, by a search over the player's moves: steps, jumps, drops and
//! lifts, and every order of keys, secret walls and switches.
//!
//! What the *sure* moves reach is proved. What the *possible* ones miss is disproved. The two
//! differ only by feats of skill, and what depends on those is reported as not proved.

mod agility;
mod goals;
mod graph;
mod ground;
mod hands;
mod hints;
mod leaps;
mod moves;
mod pits;
mod puzzle;
mod rides;
mod search;
mod settle;
mod world;

use super::{Cell, Finding, Level, Vocabulary};
use crate::source::{Diagnostic, Severity};
pub(crate) use agility::Agility;
use goals::{Goal, Miss};
use graph::Graph;
use puzzle::Puzzle;
use search::Search;

/// A cell of a room.
type Spot = (usize, Cell);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Bound {
    /// Moves that any player can make.
    Sure,
    /// Every move that some player might make.
    Possible,
}

/// The distance between the nearest points of two cells.
fn gap_between(one: Cell, other: Cell) -> f64 {
    ((one - other).abs() - 1).max(Cell::ZERO).as_dvec2().length()
}

/// What is wrong with a level's ways.
#[derive(Default)]
pub(super) struct Verdict {
    pub(super) findings: Vec<Finding>,
    /// The faults that are about whole rooms, by their indices.
    pub(super) rooms: Vec<(usize, Diagnostic)>,
    /// Whether a key or an exit is out of reach whatever the order of play.
    pub(super) is_cut_off: bool,
}

/// `severity` is that of a key or an exit that cannot be reached.
pub(super) fn check(level: &Level, vocabulary: &Vocabulary, severity: Severity) -> Verdict {
    let (puzzle, goals) = (Puzzle::new(level, vocabulary), goals::of(level));
    let mut graph = Graph::new(&puzzle, Bound::Sure);
    let (mut search, mut open) = (Search::from_start(&mut graph), Vec::from_iter(&goals));
    // Doing each thing once settles most levels. With terrain it goes on, to meet every drop.
    let has_terrain = level.rooms.iter().any(|room| !room.is_flat());
    settle::pursue(&mut graph, &mut search, &mut open, |it, has_goals| {
        it.has_fresh_lead() && (has_goals || has_terrain)
    });
    let mut misses =
        if open.is_empty() { Vec::new() } else { settle::remaining(&mut graph, &mut search, open) };
    // Only the first goal that is unknown is named, so keys and exits go before the rest.
    misses.sort_by_key(|(goal, _)| matches!(goal, Goal::Item(..) | Goal::Room(_)));

    let mut verdict = Verdict::default();
    // A key that is out of reach has its own fault, and so has a room.
    let is_exit_key =
        |goal: &&Goal| matches!(goal, Goal::Key(_, key) if Some(*key) == level.exit_key.as_ref());
    let has_key =
        goals.iter().filter(is_exit_key).any(|key| key.is_met(&graph, &search.record, true));
    let mut is_first_unknown = true;
    for (goal, miss) in misses {
        let is_touched = goal.is_met(&graph, &search.record, false);
        let is_explained = match goal {
            Goal::Exit(_) => is_touched && !has_key,
            Goal::Item((room, _), _) => !search.record.rooms.contains(room),
            _ => false,
        };
        if is_explained || (miss == Miss::Unknown && !std::mem::take(&mut is_first_unknown)) {
            continue;
        }
        let fault =
            goal.explain(miss, severity, if is_touched { " after taking the key" } else { "" });
        let fault = hints::add_to(fault, goal, &puzzle);
        verdict.is_cut_off |= miss == Miss::Impossible && fault.severity == Severity::Error;
        match (goal, goal.spot()) {
            (_, Some((room, cell))) => verdict.findings.push(Finding { room, cell, fault }),
            (&Goal::Room(room), _) => verdict.rooms.push((room, fault)),
            _ => {}
        }
    }

    let (pits, is_whole) = pits::find(&mut graph, &search.record);
    for (room, cell) in pits {
        let fault = Diagnostic::warning("pit", "a player who gets here has no way out")
            .help("add steps or a lift, or lower the ledge");
        verdict.findings.push(Finding { room, cell, fault });
    }
    if !is_whole && is_first_unknown {
        let (room, cell) = puzzle.start();
        let fault =
            Diagnostic::warning("not-proved", "it is not proved that every pit has a way out");
        verdict.findings.push(Finding {
            room,
            cell,
            fault: fault.note("the level has too many drops to try them all"),
        });
    }
    // A door that leads only one way is no fault, unless something else is.
    if !verdict.findings.is_empty() || !verdict.rooms.is_empty() {
        verdict.findings.extend(hints::gates_at_wrong_heights(&puzzle));
    }
    verdict
}

#[cfg(test)]
mod tests;
