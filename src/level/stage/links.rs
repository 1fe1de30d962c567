//! Joining rooms: each connection needs a door, and an opposite connection coming back.

use std::collections::{BTreeMap, HashMap};

use super::arguments::Connection;
use super::outline::{Outline, RoomOutline};
use super::{ParseContext, gates};
use crate::level::{Direction, Passage};
use crate::source::Diagnostic;

pub(super) fn connect(outline: &Outline, context: &mut ParseContext) {
    let rooms = &outline.rooms;
    let index_of = |id: u32| rooms.binary_search_by_key(&id, |room| room.id).ok();
    let gates: Vec<Vec<Option<usize>>> =
        (0..rooms.len()).map(|index| pair_doors(index, &rooms[index], context)).collect();

    // The connections from one room to another on one side. The nth of them matches the nth back.
    let mut routes: BTreeMap<(usize, Direction, usize), Vec<usize>> = BTreeMap::new();
    for (from, room) in rooms.iter().enumerate() {
        for (number, connection) in room.connections.iter().enumerate() {
            match index_of(connection.to) {
                Some(to) => routes.entry((from, connection.side, to)).or_default().push(number),
                None => context.add(
                    Diagnostic::error(
                        "unknown-room",
                        format!("there is no room {}", connection.to),
                    )
                    .at(connection.line, ""),
                ),
            }
        }
    }
    for (&(from, side, to), numbers) in &routes {
        let returns = routes.get(&(to, side.opposite(), from)).map_or(&[][..], Vec::as_slice);
        for (&number, &back) in numbers.iter().zip(returns) {
            if let (Some(gate), Some(other)) = (gates[from][number], gates[to][back]) {
                context.draft.level.rooms[from].gates[gate].passage =
                    Some(Passage { side, room: to, gate: other });
            }
        }
        for &number in numbers.iter().skip(returns.len()).filter(|_| !rooms[to].lacks_connection) {
            let fault = one_way(&rooms[from], &rooms[from].connections[number], &rooms[to]);
            match gates[from][number] {
                Some(gate) => context.add_at(
                    from,
                    context.draft.level.rooms[from].gates[gate].cells[0],
                    fault,
                ),
                None => context.add(fault),
            }
        }
    }
    check_positions(rooms, &routes, context);
}

/// Pairs one room's doors with its connections, and reports what does not fit.
fn pair_doors(
    index: usize,
    outline: &RoomOutline,
    context: &mut ParseContext,
) -> Vec<Option<usize>> {
    let room = &context.draft.level.rooms[index];
    let paired = gates::pair(room, &outline.connections);
    let mut found = Vec::new();
    let mut is_used = vec![false; room.gates.len()];
    let counts = format!(
        "the doors of room {} number {}, and its connections {}",
        outline.id,
        room.gates.len(),
        paired.len()
    );
    for (connection, gate) in outline.connections.iter().zip(&paired) {
        let side = connection.side.name();
        let Some(number) = *gate else {
            let fault = Diagnostic::error("door-count", &counts)
                .at(connection.line, "no door is left for this");
            found.push((
                None,
                fault.help(format!("put a `D` in the {side} wall, apart from any other")),
            ));
            continue;
        };
        is_used[number] = true;
        let gate = &room.gates[number];
        if gates::distance_from(connection.side, gate, room) > 0 {
            let fault = Diagnostic::warning(
                "door-placement",
                format!("the {side} door of room {} is not in its {side} wall", outline.id),
            );
            let fault = fault
                .at(outline.place(gate.cells[0]), "it works from every side")
                .with_surroundings();
            found.push((
                Some(gate.cells[0]),
                fault
                    .at(connection.line, "it serves this")
                    .help(format!("move it into the {side} wall")),
            ));
        }
    }
    for (gate, _) in
        room.gates.iter().zip(is_used).filter(|&(_, is_used)| !is_used && !outline.lacks_connection)
    {
        let fault = Diagnostic::error("door-count", &counts)
            .at(outline.place(gate.cells[0]), "this leads nowhere");
        found.push((
            Some(gate.cells[0]),
            fault.with_surroundings().help("add a `@CONNECT` for it, or make it a wall"),
        ));
    }
    for (cell, fault) in found {
        match cell {
            Some(cell) => context.add_at(index, cell, fault),
            None => context.add(fault),
        }
    }
    paired
}

fn one_way(from: &RoomOutline, connection: &Connection, to: &RoomOutline) -> Diagnostic {
    let back = connection.side.opposite().name().to_uppercase();
    Diagnostic::error(
        "one-way",
        format!("room {} leads to room {}, but nothing leads back", from.id, to.id),
    )
    .at(connection.line, format!("in room {}", from.id))
    .at(to.line, "this room has no opposite connection")
    .help(format!("add `@CONNECT {back} {}` and a door to room {}", from.id, to.id))
}

fn check_positions(
    rooms: &[RoomOutline],
    routes: &BTreeMap<(usize, Direction, usize), Vec<usize>>,
    context: &mut ParseContext,
) {
    let mut occupied = HashMap::new();
    for (position, line) in rooms.iter().filter_map(|room| room.position) {
        if let Some(first) = occupied.insert(position, line) {
            context.add(
                Diagnostic::warning("room-position", "two rooms have the same `@POS`")
                    .at(line, "")
                    .at(first, "the other"),
            );
        }
    }
    let neighbours = |room: usize, side: Direction| {
        routes.range((room, side, 0)..=(room, side, usize::MAX)).take(2).count()
    };
    for (&(from, side, to), numbers) in routes.iter().filter(|((from, _, to), _)| from < to) {
        let (Some((here, _)), Some((there, line))) = (rooms[from].position, rooms[to].position)
        else {
            continue;
        };
        // Several rooms beyond one wall cannot all be straight ahead.
        let may_be_offset = neighbours(from, side) > 1 || neighbours(to, side.opposite()) > 1;
        let offset = there - here;
        if offset != glam::IVec2::ZERO
            && (offset.dot(side.step()) <= 0
                || (offset.perp_dot(side.step()) != 0 && !may_be_offset))
        {
            let expected = here + side.step();
            let message = format!(
                "room {} is {} of room {}, but its `@POS` says otherwise",
                rooms[to].id,
                side.name(),
                rooms[from].id
            );
            let fault = Diagnostic::warning("room-position", message)
                .at(line, "")
                .at(rooms[from].connections[numbers[0]].line, "the connection");
            context.add(fault.help(format!("`@POS {} {}` would agree", expected.x, expected.y)));
        }
    }
}
