//! What the player should be able to reach, and what is said when they cannot.

use super::Spot;
use super::graph::Graph;
use super::search::Record;
use crate::level::{Direction, Level, Name, SpawnKind, Tile};
use crate::source::{Diagnostic, Severity, quoted};

pub(super) enum Goal<'a> {
    Key(Spot, &'a Name),
    Item(Spot, &'a Name),
    /// Touching tiles are one exit, and one of them is enough.
    Exit(Vec<Spot>),
    Room(usize),
}

/// Why a goal has not been reached.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Miss {
    /// No way leads there, even with every secret wall gone and every key in hand that could be.
    Impossible,
    /// Whatever opens one part of the way shuts another.
    Spoilt,
    /// Only a move at the very limit could do it, if any can.
    Marginal,
    /// The search ran out of time.
    Unknown,
}

pub(super) fn of(level: &Level) -> Vec<Goal<'_>> {
    let mut goals = Vec::new();
    for (index, room) in level.rooms.iter().enumerate() {
        goals.push(Goal::Room(index));
        for (spawn, id) in room.spawns.iter().filter_map(|it| Some((it, it.what.id.as_ref()?))) {
            match spawn.what.kind {
                SpawnKind::Key => goals.push(Goal::Key((index, spawn.cell), id)),
                SpawnKind::Item => goals.push(Goal::Item((index, spawn.cell), id)),
                SpawnKind::Trap | SpawnKind::Monster => {}
            }
        }
        let mut seen = std::collections::HashSet::new();
        for &first in &room.exits {
            let (mut tiles, mut frontier) = (Vec::new(), vec![first]);
            while let Some(cell) = frontier.pop() {
                if room.tiles.get(cell) == Tile::Exit && seen.insert(cell) {
                    tiles.push((index, cell));
                    frontier.extend(Direction::ALL.map(|side| cell + side.step()));
                }
            }
            goals.extend((!tiles.is_empty()).then_some(Goal::Exit(tiles)));
        }
    }
    goals
}

impl Goal<'_> {
    /// With `needs_key`, an exit counts only if it has been reached with its key.
    pub(super) fn is_met(&self, graph: &Graph, record: &Record, needs_key: bool) -> bool {
        let is_reached =
            |spot| graph.known_node(spot).is_some_and(|it| record.nodes.contains_key(&it));
        match *self {
            Self::Key(spot, _) => is_reached(spot),
            Self::Item(spot, _) => is_reached(spot) || record.swept.contains(&spot),
            Self::Exit(ref tiles) => tiles
                .iter()
                .any(|tile| record.exits.get(tile).is_some_and(|&has_key| has_key || !needs_key)),
            Self::Room(room) => record.rooms.contains(&room),
        }
    }

    /// The cell to point at. A room has none.
    pub(super) fn spot(&self) -> Option<Spot> {
        match self {
            Self::Key(spot, _) | Self::Item(spot, _) => Some(*spot),
            Self::Exit(tiles) => tiles.first().copied(),
            Self::Room(_) => None,
        }
    }

    /// `severity` is that of a key or an exit that cannot be reached. `when` qualifies the message.
    pub(super) fn explain(&self, miss: Miss, severity: Severity, when: &str) -> Diagnostic {
        let (name, code, severity) = match self {
            Self::Key(..) => ("this key".to_owned(), "unreachable", severity),
            Self::Exit(_) => ("this exit".to_owned(), "unreachable", severity),
            Self::Item(_, id) => {
                (format!("this {}", quoted(id)), "unreachable-item", Severity::Warning)
            }
            Self::Room(room) => (format!("room {room}"), "unreachable-room", Severity::Warning),
        };
        let unproved = || {
            Diagnostic::warning(
                "not-proved",
                format!("it is not proved that the player can reach {name}{when}"),
            )
        };
        match miss {
            Miss::Impossible | Miss::Spoilt => Diagnostic::new(severity, code, format!("the player cannot reach {name}{when}"))
                .help(if matches!(self, Self::Room(_)) { "connect it, or open a way to its door" } else { "open a way to it" }),
            Miss::Marginal => unproved()
                .note("any way there needs a jump at the limit, a race with a lift, or a squeeze past a prop")
                .help("make the way easier, or play it to be sure"),
            Miss::Unknown => unproved()
                .note("the level has too many secret walls, switches or ledges to try them in every order")
                .help("play it to be sure"),
        }
    }
}
