//! A room's gates, which the format calls doors: which tiles make one, and which connection it
//! serves.

use std::collections::VecDeque;

use super::ParseContext;
use super::arguments::Connection;
use super::outline::RoomOutline;
use crate::level::definitions::{MAX_MOVERS, Overflow};
use crate::level::{Cell, Direction, Gate, Pose, Room, Tile};
use crate::source::Diagnostic;

/// A `D` that has not been joined into a gate yet.
pub(super) const UNNUMBERED: Tile = Tile::Gate(u16::MAX);

/// Joins touching `D` tiles into gates, in the order of the file.
pub(super) fn find(
    index: usize,
    outline: &RoomOutline,
    room: &mut Room,
    context: &mut ParseContext,
) {
    for first in room.tiles.cells() {
        if room.tiles.get(first) != UNNUMBERED {
            continue;
        }
        if room.gates.len() == MAX_MOVERS {
            return context.add_at(
                index,
                first,
                Overflow(MAX_MOVERS, "doors").explain(outline.place(first)),
            );
        }
        let (mut cells, mut frontier) = (Vec::new(), vec![first]);
        while let Some(cell) = frontier.pop() {
            if room.tiles.get(cell) == UNNUMBERED {
                room.tiles.set(cell, Tile::Gate(room.gates.len() as u16));
                cells.push(cell);
                frontier.extend(Direction::ALL.map(|side| cell + side.step()));
            }
        }
        cells.sort_by_key(|cell| (cell.y, cell.x));
        let arrival = arrival(&cells, room).unwrap_or_else(|| {
            let fault = Diagnostic::error("blocked-door", "this door has no floor beside it")
                .at(outline.place(first), "");
            context.add_at(index, first, fault.with_surroundings().help("put a `.` next to it"));
            Pose::default()
        });
        room.gates.push(Gate { cells, arrival, passage: None });
    }
}

/// Where a player arrives: on the floor beside the gate that is nearest the room's centre, facing
/// away from the gate.
fn arrival(cells: &[Cell], room: &Room) -> Option<Pose> {
    let beside =
        cells.iter().flat_map(|&cell| Direction::ALL.map(|side| (cell + side.step(), side)));
    let from_centre = |cell: Cell| (2 * cell + 1 - room.tiles.size()).length_squared();
    let floors = beside.filter(|&(cell, _)| room.tiles.get(cell) == Tile::Floor);
    floors
        .min_by_key(|&(cell, _)| (from_centre(cell), cell.y, cell.x))
        .map(|(cell, side)| Pose::centred(cell, side))
}

/// How many tiles lie between a gate and one side of its room.
pub(super) fn distance_from(side: Direction, gate: &Gate, room: &Room) -> i32 {
    let last = room.tiles.size() - 1;
    gate.cells
        .iter()
        .map(|cell| [cell.y, last.x - cell.x, last.y - cell.y, cell.x][side as usize])
        .min()
        .unwrap_or(0)
}

/// The gate for each connection, if any is left for it. Pairs are made closest first.
pub(super) fn pair(room: &Room, connections: &[Connection]) -> Vec<Option<usize>> {
    let mut waiting: [VecDeque<usize>; 4] = Default::default();
    for (index, connection) in connections.iter().enumerate() {
        waiting[connection.side as usize].push_back(index);
    }
    let mut offers: Vec<(i32, usize, Direction)> = (room.gates.iter().enumerate())
        .flat_map(|(index, gate)| {
            Direction::ALL.map(|side| (distance_from(side, gate, room), index, side))
        })
        .collect();
    offers.sort_unstable();

    let mut paired = vec![None; connections.len()];
    let mut is_taken = vec![false; room.gates.len()];
    // A gate that is equally near two sides serves the connection that comes first.
    for tied in offers.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        let gate = tied[0].1;
        let wanted = tied
            .iter()
            .filter_map(|&(.., side)| Some((*waiting[side as usize].front()?, side)))
            .min();
        if let Some((connection, side)) = wanted.filter(|_| !is_taken[gate]) {
            waiting[side as usize].pop_front();
            (paired[connection], is_taken[gate]) = (Some(gate), true);
        }
    }
    paired
}
