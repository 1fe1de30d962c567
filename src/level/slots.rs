//! Where each room of a stage lies among the others.

use std::collections::{HashSet, VecDeque};

use glam::IVec2;

use super::Room;

/// A different slot for each room: its `@POS`, or else one beside a room that leads to it.
pub(crate) fn slots(rooms: &[Room]) -> Vec<IVec2> {
    let mut taken = HashSet::new();
    let mut claim = |wanted: IVec2, aside: IVec2| {
        (0..).map(|steps| wanted + aside * steps).find(|&slot| taken.insert(slot)).unwrap_or(wanted)
    };
    let mut slots: Vec<Option<IVec2>> =
        rooms.iter().map(|room| room.position.map(|position| claim(position, IVec2::X))).collect();
    let mut frontier: VecDeque<usize> =
        (0..rooms.len()).filter(|&room| slots[room].is_some()).collect();
    for unplaced in 0..rooms.len() {
        while let Some(room) = frontier.pop_front() {
            for passage in rooms[room].gates.iter().filter_map(|gate| gate.passage) {
                if let (Some(here), None) = (slots[room], slots[passage.room]) {
                    // Doors on one side come from west to east, or from north to south.
                    slots[passage.room] =
                        Some(claim(here + passage.side.step(), passage.side.step().perp().abs()));
                    frontier.push_back(passage.room);
                }
            }
        }
        if slots[unplaced].is_none() {
            slots[unplaced] = Some(claim(IVec2::ZERO, IVec2::X));
            frontier.push_back(unplaced);
        }
    }
    slots.into_iter().flatten().collect()
}
