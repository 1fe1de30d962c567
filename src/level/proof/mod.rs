//! Proving that a level can be won, by a search over the player's moves: steps, jumps, drops and
//! lifts, and every order of keys, secret walls and switches.
//!
//! What the *sure* moves reach is proved. What the *possible* ones miss is disproved. The two differ
//! only by feats of skill, and what depends on those is reported as not proved.

mod agility;
mod goals;
mod graph;
mod ground;
mod hands;
mod leaps;
mod moves;
mod pits;
mod rides;
mod search;
mod world;

use std::rc::Rc;

use super::{Cell, Finding, Level, STEP, Vocabulary};
use crate::source::{Diagnostic, Severity};
pub(crate) use agility::Agility;
use goals::{Goal, Miss};
use graph::Graph;
use search::{Record, Search};
use world::{Variables, World};

/// A cell of a room.
type Spot = (usize, Cell);

/// The work that each stage of the proof may do, and how much more for each cell of the level. A
/// unit is about one look at a cell.
const BUDGET: usize = 3_000_000;
const BUDGET_A_CELL: usize = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Bound {
    /// Moves that any player can make.
    Sure,
    /// Every move that some player might make.
    Possible,
}

/// It counts work and not time, so that a level gets the same verdict on every machine.
struct Budget {
    whole: usize,
    left: std::cell::Cell<usize>,
}

impl Budget {
    /// Returns whether any is left.
    fn spend(&self, work: usize) -> bool {
        self.left.set(self.left.get().saturating_sub(work));
        self.left.get() > 0
    }

    fn refill(&self) {
        self.left.set(self.whole);
    }
}

/// A level with all that the search needs to know of it.
struct Puzzle<'a> {
    level: &'a Level,
    vocabulary: &'a Vocabulary,
    variables: Variables,
    /// The running speed with the best item that the level has for it.
    top_speed: f64,
    /// Each room's lowest floor.
    depths: Vec<f64>,
    budget: Budget,
}

impl<'a> Puzzle<'a> {
    fn new(level: &'a Level, vocabulary: &'a Vocabulary) -> Self {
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

    fn agility(&self) -> &'a Agility {
        &self.vocabulary.agility
    }

    fn opens_exit(&self, world: &World) -> bool {
        self.level.exit_key.as_ref().is_none_or(|key| self.variables.holds(world, key))
    }

    /// More cells than a jump from this height can cross in a room, with the reach of a hand.
    fn longest_leap(&self, room: usize, height: f64) -> i32 {
        let agility = self.agility();
        let is_aloft = |&cells: &i32| {
            height + agility.height_after(f64::from(cells) / self.top_speed) + STEP
                >= self.depths[room]
        };
        let side = self.level.rooms[room].tiles.size().max_element();
        (0..side).take_while(is_aloft).count() as i32 + 2 + agility.use_reach.ceil() as i32
    }

    fn search(&self, graph: &mut Graph) -> Search {
        Search::from(graph, Rc::new(vec![0; self.variables.count]), self.start())
    }

    fn start(&self) -> Spot {
        (self.level.start.room, self.level.start.pose.cell())
    }

    /// Strikes goals off until none is left, `goes_on` says to stop, or the budget has gone.
    fn pursue(
        &self,
        graph: &mut Graph,
        search: &mut Search,
        goals: &mut Vec<&Goal>,
        goes_on: impl Fn(&Search, bool) -> bool,
    ) {
        while goes_on(search, !goals.is_empty()) && self.budget.spend(goals.len()) {
            search.follow_next(graph, &|_| false);
            goals.retain(|goal| !goal.is_met(graph, &search.record, true));
        }
    }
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
}

/// `severity` is that of a key or an exit that cannot be reached.
pub(super) fn check(level: &Level, vocabulary: &Vocabulary, severity: Severity) -> Verdict {
    let (puzzle, goals) = (Puzzle::new(level, vocabulary), goals::of(level));
    let mut graph = Graph::new(&puzzle, Bound::Sure);
    let (mut search, mut open) = (puzzle.search(&mut graph), Vec::from_iter(&goals));
    // Doing each thing once settles most levels. With terrain it goes on, to meet every drop.
    let has_terrain = level.rooms.iter().any(|room| !room.is_flat());
    puzzle.pursue(&mut graph, &mut search, &mut open, |it, has_goals| {
        it.has_fresh_lead() && (has_goals || has_terrain)
    });
    let misses =
        if open.is_empty() { Vec::new() } else { settle(&puzzle, &mut graph, &mut search, open) };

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
        match (goal, goal.spot()) {
            (_, Some((room, cell))) => verdict.findings.push(Finding { room, cell, fault }),
            (&Goal::Room(room), _) => verdict.rooms.push((room, fault)),
            _ => {}
        }
    }

    puzzle.budget.refill();
    for (room, cell) in pits::find(&mut graph, &search.record) {
        let fault = Diagnostic::warning("pit", "a player who gets here has no way out")
            .help("add steps or a lift: a jump reaches a ledge of 0.5");
        verdict.findings.push(Finding { room, cell, fault });
    }
    if !puzzle.budget.spend(0) && is_first_unknown {
        let (room, cell) = puzzle.start();
        let fault =
            Diagnostic::warning("not-proved", "it is not proved that every pit has a way out");
        verdict.findings.push(Finding {
            room,
            cell,
            fault: fault.note("the level has too many drops to try them all"),
        });
    }
    verdict
}

/// Decides the goals that the first tries have missed. Returns those that stay missed, and why.
fn settle<'a>(
    puzzle: &Puzzle,
    graph: &mut Graph,
    search: &mut Search,
    open: Vec<&'a Goal<'a>>,
) -> Vec<(&'a Goal<'a>, Miss)> {
    // Moves that were found with no budget left may be incomplete, and then prove nothing absent.
    let was_cut_short = !puzzle.budget.spend(0);
    let mut loose = Graph::new(puzzle, Bound::Possible);
    puzzle.budget.refill();
    let at_best = Record::at_best(&mut loose, puzzle.start());
    let is_whole = puzzle.budget.spend(0);
    let (mut open, hopeless): (Vec<_>, Vec<_>) =
        open.into_iter().partition(|goal| !is_whole || goal.is_met(&loose, &at_best, true));
    let mut misses = Vec::from_iter(hopeless.into_iter().map(|goal| (goal, Miss::Impossible)));

    let to_the_end = |search: &Search, has_goals: bool| has_goals && !search.is_finished();
    puzzle.budget.refill();
    puzzle.pursue(graph, search, &mut open, to_the_end);
    if was_cut_short || !is_whole || !puzzle.budget.spend(0) {
        misses.extend(open.into_iter().map(|goal| (goal, Miss::Unknown)));
        return misses;
    }
    puzzle.budget.refill();
    let mut daring = puzzle.search(&mut loose);
    puzzle.pursue(&mut loose, &mut daring, &mut open.clone(), to_the_end);
    let otherwise = if puzzle.budget.spend(0) { Miss::Impossible } else { Miss::Unknown };
    let why = |goal: &Goal| {
        if goal.is_met(&loose, &daring.record, true) { Miss::Marginal } else { otherwise }
    };
    misses.extend(open.into_iter().map(|goal| (goal, why(goal))));
    misses
}

#[cfg(test)]
mod tests;
