//! Deciding the goals that the first tries have missed.

use std::rc::Rc;

use super::goals::{Goal, Miss};
use super::graph::Graph;
use super::search::{Record, Search};
use super::world::{ANY, World};
use super::{Bound, Puzzle, Spot};
use crate::level::{Cell, Direction};

/// How many of the secret walls nearest to a goal are tried in every order, when not all can be.
const NEAREST_SECRETS: usize = 4;

/// Strikes goals off until `goes_on` says to stop, or the budget has gone. It is told whether any
/// goal is left.
pub(super) fn pursue(
    graph: &mut Graph,
    search: &mut Search,
    goals: &mut Vec<&Goal>,
    goes_on: impl Fn(&Search, bool) -> bool,
) {
    while goes_on(search, !goals.is_empty()) && graph.puzzle.budget.spend(goals.len()) {
        search.follow_next(graph, &|_, _| false);
        goals.retain(|goal| !goal.is_met(graph, &search.record, true));
    }
}

/// Pursues goals through every world. Returns whether those that are left are known to be missed.
fn exhaust(graph: &mut Graph, search: &mut Search, goals: &mut Vec<&Goal>) -> bool {
    pursue(graph, search, goals, |search, has_goals| has_goals && !search.is_finished());
    search.is_finished() && graph.is_whole
}

/// Returns the goals that stay missed, and why.
pub(super) fn remaining<'a>(
    graph: &mut Graph,
    search: &mut Search,
    open: Vec<&'a Goal<'a>>,
) -> Vec<(&'a Goal<'a>, Miss)> {
    let (puzzle, mut loose) = (graph.puzzle, Graph::new(graph.puzzle, Bound::Possible));
    puzzle.budget.refill();
    let (at_best, best_world) = Record::at_best(&mut loose, puzzle.start());
    let is_known = puzzle.budget.spend(0);
    let (mut open, hopeless): (Vec<_>, Vec<_>) =
        open.into_iter().partition(|goal| !is_known || goal.is_met(&loose, &at_best, true));
    let mut misses = Vec::from_iter(hopeless.into_iter().map(|goal| (goal, Miss::Impossible)));

    puzzle.budget.refill();
    let is_exhausted = exhaust(graph, search, &mut open);
    puzzle.budget.refill();
    if is_exhausted {
        let mut daring = Search::from_start(&mut loose);
        let is_known = exhaust(&mut loose, &mut daring, &mut open.clone());
        let why = |goal: &Goal| match goal.is_met(&loose, &daring.record, true) {
            true => Miss::Marginal,
            false if is_known => Miss::Spoilt,
            false => Miss::Unknown,
        };
        misses.extend(open.into_iter().map(|goal| (goal, why(goal))));
        return misses;
    }
    // With too many worlds, the walls round a goal may still be enough to rule it out.
    for goal in open {
        let is_spoilt =
            goal.spot().filter(|_| is_known && puzzle.budget.spend(1)).is_some_and(|spot| {
                let world = Rc::new(with_only_secrets_near(spot, puzzle, &best_world));
                let (mut local, mut goals) =
                    (Search::from(&mut loose, world, puzzle.start()), vec![goal]);
                exhaust(&mut loose, &mut local, &mut goals) && !goals.is_empty()
            });
        misses.push((goal, if is_spoilt { Miss::Spoilt } else { Miss::Unknown }));
    }
    misses
}

/// The best of worlds, but with no key taken and with the secret walls near a spot still to push.
fn with_only_secrets_near((index, goal): Spot, puzzle: &Puzzle, best: &World) -> World {
    let (room, variables) = (&puzzle.level.rooms[index], &puzzle.variables);
    let mut world = World::from_iter(best.iter().map(|&value| if value == ANY { ANY } else { 0 }));
    let mut secrets = Vec::from_iter(room.secrets.iter().map(|secret| secret.cell));
    puzzle.budget.spend(secrets.len() + world.len() / 8);
    secrets.sort_by_key(|cell: &Cell| cell.distance_squared(goal));
    secrets.truncate(NEAREST_SECRETS);
    while let Some(secret) = secrets.pop() {
        let variable = variables.secret(puzzle.level, (index, secret));
        if variable.is_some_and(|it| std::mem::take(&mut world[it]) == ANY) {
            // A wall whose track crosses this one's can cut it short, and so has to be tried too.
            let tracks =
                Direction::ALL.into_iter().flat_map(|it| room.secret_wall_track(secret, it.step()));
            secrets.extend(tracks.flat_map(|cell| variables.secrets_that_reach((index, cell))));
        }
    }
    world
}
