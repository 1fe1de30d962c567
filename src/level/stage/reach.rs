//! Proving that a stage can be won: each key can be reached, and after them the exit.

use std::collections::{HashSet, VecDeque};

use super::ParseContext;
use super::outline::Outline;
use crate::level::{Cell, Direction, Grid, Level, Name, Room, SpawnKind, Tile, Vocabulary};
use crate::source::{Diagnostic, quoted};

/// A cell of a room.
type RoomCell = (usize, Cell);

/// A part of the way through a stage, from one key to the next.
struct Leg<'a> {
    held: Vec<&'a Name>,
    reached: Reached,
}

fn legs<'a>(level: &Level, keys: &[(RoomCell, &'a Name)], vocabulary: &Vocabulary) -> Vec<Leg<'a>> {
    let (mut legs, mut held) = (Vec::new(), Vec::new());
    let mut seeds = vec![(level.start.room, level.start.pose.cell())];
    while !seeds.is_empty() {
        let opens = |lock: &Name| vocabulary.keys_for(lock).iter().all(|key| held.contains(&key));
        let leg = Leg { reached: Reached::from(level, seeds, &opens), held: held.clone() };
        // Doors need not lead back to where one came from, so the way on starts at the new keys.
        let found = keys
            .iter()
            .filter(|(room_cell, key)| leg.reached.has(*room_cell) && !leg.held.contains(key));
        seeds = found.clone().map(|&(room_cell, _)| room_cell).collect();
        held.extend(found.map(|&(_, key)| key));
        held.sort();
        held.dedup();
        legs.push(leg);
    }
    legs
}

pub(super) fn check(outline: &Outline, context: &mut ParseContext) {
    let level = &context.draft.level;
    let rooms = || level.rooms.iter().enumerate();
    let keys: Vec<(RoomCell, &Name)> = rooms()
        .flat_map(|(index, room)| room.keys().map(move |(cell, key)| ((index, cell), key)))
        .collect();
    let has_exit = level.rooms.iter().any(|room| !room.exits.is_empty());
    let legs = legs(level, &keys, context.vocabulary);
    let is_ever_reached = |room_cell: RoomCell| legs.iter().any(|leg| leg.reached.has(room_cell));
    let is_ever_held = |key: &Name| legs.iter().any(|leg| leg.held.contains(&key));

    let mut found: Vec<(RoomCell, Diagnostic)> = Vec::new();
    for (index, room) in rooms() {
        for door in &room.doors {
            let needed = door.lock.iter().flat_map(|lock| context.vocabulary.keys_for(lock));
            if let Some(key) =
                needed.into_iter().find(|&key| keys.iter().all(|(_, placed)| *placed != key))
            {
                let message = format!("this door needs `{key}`, which is nowhere in the stage");
                let fault = Diagnostic::warning("missing-key", message);
                found.push((
                    (index, door.cell),
                    fault.at(outline.rooms[index].place(door.cell), ""),
                ));
            }
        }
    }
    let mut out_of_reach = |(room, cell): RoomCell, message: &str| {
        let fault = Diagnostic::error("unreachable", message)
            .at(outline.rooms[room].place(cell), format!("in room {room}"));
        found.push((
            (room, cell),
            fault.with_surroundings().help("open a way to it, or connect its room"),
        ));
    };
    keys.iter()
        .filter(|&&(room_cell, _)| !is_ever_reached(room_cell))
        .for_each(|&(room_cell, _)| out_of_reach(room_cell, "the player cannot reach this key"));
    // A key that is out of reach has its own error.
    let exit_key = level.exit_key.as_ref().filter(|key| is_ever_held(key));
    let opens = |room_cell: RoomCell| {
        let has_key = |leg: &&Leg| exit_key.is_none_or(|key| leg.held.contains(&key));
        legs.iter().filter(has_key).any(|leg| leg.reached.has(room_cell))
    };
    for (index, room) in rooms().filter(|(_, room)| !room.exits.is_empty()) {
        // Touching tiles are one exit, and one of them is enough.
        let usable = room
            .tiles
            .flood(room.exits.iter().copied().filter(|&cell| opens((index, cell))), |tile| {
                tile == Tile::Exit
            });
        let is_first = |cell: Cell| {
            [Direction::North, Direction::West]
                .iter()
                .all(|side| room.tiles.get(cell + side.step()) != Tile::Exit)
        };
        for &cell in room.exits.iter().filter(|&&cell| !usable.get(cell) && is_first(cell)) {
            let when = if is_ever_reached((index, cell)) { " after taking the key" } else { "" };
            out_of_reach((index, cell), &format!("the player cannot reach this exit{when}"));
        }
    }

    let is_visited =
        |index: usize| legs.iter().any(|leg| leg.reached.rooms[index].values().contains(&true));
    let unvisited: Vec<usize> =
        (0..level.rooms.len()).filter(|&index| !is_visited(index)).collect();
    // A room that is out of reach has its own warning.
    for (index, room) in rooms().filter(|(index, _)| unvisited.binary_search(index).is_err()) {
        for item in room.spawns.iter().filter(|spawn| spawn.what.kind == SpawnKind::Item) {
            let at = (index, item.cell);
            if !is_ever_reached(at) && !legs.iter().any(|leg| leg.reached.tracks.contains(&at)) {
                let name = quoted(item.what.id.as_deref().unwrap_or("item"));
                let message = format!("the player cannot reach this {name}");
                let fault = Diagnostic::warning("unreachable-item", message)
                    .at(outline.rooms[index].place(item.cell), format!("in room {index}"));
                found.push((at, fault.with_surroundings().help("open a way to it")));
            }
        }
    }
    for ((room, cell), fault) in found {
        context.add_at(room, cell, fault);
    }
    for index in unvisited {
        context.add(
            Diagnostic::warning(
                "unreachable-room",
                format!("the player cannot reach room {index}"),
            )
            .at(outline.rooms[index].line, ""),
        );
    }
    if !has_exit {
        context.add(
            Diagnostic::warning("no-exit", "the stage has no exit, so it cannot be won")
                .at(outline.top, "")
                .help("put an `E` in one of its rooms"),
        );
    }
}

/// For each room, the cells that the player can stand on or walk into.
struct Reached {
    rooms: Vec<Grid<bool>>,
    /// The cells that a secret wall slides onto or over. They lead nowhere that `rooms` lacks.
    tracks: HashSet<RoomCell>,
}

impl Reached {
    fn from(level: &Level, seeds: Vec<RoomCell>, opens: &impl Fn(&Name) -> bool) -> Self {
        let rooms = level.rooms.iter().map(|room| Grid::new(room.tiles.size())).collect();
        let mut reached = Self { rooms, tracks: HashSet::new() };
        let mut frontier = VecDeque::from(seeds);
        let (mut pushes, mut resting_places) = (VecDeque::new(), HashSet::new());
        // A secret wall is pushed only when all else is explored, since it blocks a cell for good.
        while !frontier.is_empty() || !pushes.is_empty() {
            let Some((index, cell)) = frontier.pop_front() else {
                let Some((index, secret, step)) = pushes.pop_front() else { break };
                let room: &Room = &level.rooms[index];
                let is_free = |cell: &Cell| room.keys().all(|(key, _)| key != *cell);
                let track: Vec<Cell> =
                    room.secret_wall_track(secret, step).take_while(is_free).collect();
                resting_places.extend(track.last().map(|&cell| (index, cell)));
                reached.tracks.extend(track.iter().map(|&cell| (index, cell)));
                let beside = |&entered: &Cell| {
                    [1, -1].map(|side| (index, entered - step + step.perp() * side))
                };
                frontier.extend(track.iter().flat_map(beside));
                continue;
            };
            if reached.has((index, cell)) || resting_places.contains(&(index, cell)) {
                continue;
            }
            let room = &level.rooms[index];
            let is_open = match room.tiles.get(cell) {
                Tile::Floor => true,
                Tile::Door(door)
                    if room.doors[usize::from(door)].lock.as_ref().is_none_or(opens) =>
                {
                    true
                }
                Tile::Gate(gate) => {
                    let passage = room.gates.get(usize::from(gate)).and_then(|gate| gate.passage);
                    frontier.extend(
                        passage.map(|to| {
                            (to.room, level.rooms[to.room].gates[to.gate].arrival.cell())
                        }),
                    );
                    false
                }
                Tile::Exit => false,
                _ => continue,
            };
            reached.rooms[index].set(cell, true);
            for step in Direction::ALL.map(Direction::step).into_iter().filter(|_| is_open) {
                match room.tiles.get(cell + step) {
                    Tile::Secret(_) => pushes.push_back((index, cell + step, step)),
                    _ => frontier.push_back((index, cell + step)),
                }
            }
        }
        reached
    }

    fn has(&self, (room, cell): RoomCell) -> bool {
        self.rooms[room].get(cell)
    }
}
