//! Proving that a stage can be won: the key can be reached, and from there the exit.

use super::Faults;
use super::outline::Outline;
use crate::level::{Cell, Direction, Grid, Level, Room, Tile};
use crate::source::Diagnostic;

/// A cell of a room.
type Spot = (usize, Cell);

pub(super) fn check(outline: &Outline, faults: &mut Faults) {
    let level = &faults.draft.level;
    let rooms = || level.rooms.iter().enumerate();
    let keys: Vec<Spot> =
        rooms().flat_map(|(index, room)| room.keys().map(move |cell| (index, cell))).collect();
    let exits: Vec<Spot> = rooms()
        .flat_map(|(index, room)| room.exits.iter().map(move |&cell| (index, cell)))
        .collect();

    let before_key = Reached::from(level, vec![(level.start.room, level.start.pose.cell())], false);
    // Doors need not lead back to where one came from, so the way on starts at the key.
    let after_key = Reached::from(
        level,
        keys.iter().copied().filter(|&key| before_key.has(key)).collect(),
        true,
    );
    let is_ever_reached = |spot: Spot| before_key.has(spot) || after_key.has(spot);

    let mut found: Vec<(Spot, Diagnostic)> = Vec::new();
    let mut out_of_reach = |(room, cell): Spot, message: &str| {
        let fault = Diagnostic::error("unreachable", message)
            .at(outline.rooms[room].place(cell), format!("in room {room}"));
        found.push((
            (room, cell),
            fault.with_surroundings().help("open a way to it, or connect its room"),
        ));
    };
    let has_key = keys.iter().any(|&key| before_key.has(key));
    keys.iter()
        .filter(|&&key| !is_ever_reached(key))
        .for_each(|&key| out_of_reach(key, "the player cannot reach this key"));
    let opens = |spot: Spot| {
        if level.exit_needs_key && has_key { after_key.has(spot) } else { is_ever_reached(spot) }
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

    let is_visited = |index: usize| {
        [&before_key, &after_key].iter().any(|reached| reached.0[index].values().contains(&true))
    };
    let unvisited: Vec<usize> =
        (0..level.rooms.len()).filter(|&index| !is_visited(index)).collect();
    for ((room, cell), fault) in found {
        faults.add_at(room, cell, fault);
    }
    for index in unvisited {
        faults.add(
            Diagnostic::warning(
                "unreachable-room",
                format!("the player cannot reach room {index}"),
            )
            .at(outline.rooms[index].line, ""),
        );
    }
    if exits.is_empty() {
        faults.add(
            Diagnostic::warning("no-exit", "the stage has no exit, so it cannot be won")
                .at(outline.top, "")
                .help("put an `E` in one of its rooms"),
        );
    }
}

/// For each room, the cells that the player can stand on or walk into.
struct Reached(Vec<Grid<bool>>);

impl Reached {
    fn from(level: &Level, seeds: Vec<Spot>, has_key: bool) -> Self {
        let mut reached =
            Self(level.rooms.iter().map(|room| Grid::new(room.tiles.size())).collect());
        let mut frontier = std::collections::VecDeque::from(seeds);
        while let Some((index, cell)) = frontier.pop_front() {
            let room = &level.rooms[index];
            if reached.has((index, cell)) {
                continue;
            }
            let around = Direction::ALL
                .into_iter()
                .flat_map(|side| steps(room, cell, side.step()))
                .map(|next| (index, next));
            match room.tiles.get(cell) {
                Tile::Floor => frontier.extend(around),
                Tile::Door(door) if has_key || room.doors[usize::from(door)].lock.is_none() => {
                    frontier.extend(around)
                }
                Tile::Gate(gate) => {
                    let passage = room.gates.get(usize::from(gate)).and_then(|gate| gate.passage);
                    frontier.extend(
                        passage.map(|to| {
                            (to.room, level.rooms[to.room].gates[to.gate].arrival.cell())
                        }),
                    );
                }
                Tile::Exit => {}
                _ => continue,
            }
            reached.0[index].set(cell, true);
        }
        reached
    }

    fn has(&self, (room, cell): Spot) -> bool {
        self.0[room].get(cell)
    }
}

/// Where a step from `cell` leads: to the next cell, or past a secret wall to whatever lies beside
/// the cells that it leaves. Where it comes to rest, it blocks the way on.
fn steps(room: &Room, cell: Cell, step: Cell) -> impl Iterator<Item = Cell> {
    let next = cell + step;
    let is_secret = matches!(room.tiles.get(next), Tile::Secret(_));
    let way = is_secret.then(|| room.way_back(next, step)).into_iter().flatten();
    let beside = way
        .take_while(|&cell| room.keys().all(|key| key != cell))
        .flat_map(move |entered| [step.perp(), -step.perp()].map(|aside| entered - step + aside));
    std::iter::once(next).chain(beside)
}
