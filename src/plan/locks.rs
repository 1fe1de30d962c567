//! A level's keys and locks. Each has a colour, which a key shares with the doors that it opens.

use std::collections::BTreeSet;

use super::canvas::Colour;
use crate::level::{Name, Room};
use crate::source::printable;

const COLOURS: [Colour; 6] = [
    [245, 195, 0],
    [170, 200, 235],
    [250, 120, 60],
    [120, 220, 110],
    [235, 130, 220],
    [90, 220, 220],
];

pub(super) struct Locks(Vec<Name>);

impl Locks {
    pub(super) fn of(rooms: &[Room]) -> Self {
        let keys = rooms.iter().flat_map(Room::keys).map(|(_, name)| name);
        let locks = rooms.iter().flat_map(|room| &room.doors).filter_map(|door| door.lock.as_ref());
        let mut names = Vec::from_iter(BTreeSet::from_iter(keys.chain(locks).cloned()));
        // The usual key is the golden one.
        names.sort_by_key(|name| &**name != "key");
        Self(names)
    }

    pub(super) fn position(&self, name: &Name) -> usize {
        self.0.iter().position(|it| it == name).unwrap_or(0)
    }

    pub(super) fn name(&self, position: usize) -> String {
        printable(&self.0[position])
    }

    pub(super) fn colour(position: usize) -> Colour {
        COLOURS[position % COLOURS.len()]
    }
}
