//! A world: the keys taken, the switches thrown and the secret walls pushed, at one moment of play.

use std::collections::HashMap;

use glam::IVec2;

use super::Spot;
use crate::level::{Cell, Direction, Level, Name, Tag, Tile};

/// A byte for each of the [`Variables`]. Play begins with all of them 0.
pub(super) type World = Vec<u8>;

/// Some of the variables, each with the value that it had.
pub(super) type Readings = Vec<(usize, u8)>;

/// The value of a tag that may be on or off as suits, or of a secret wall that may be anywhere.
pub(super) const ANY: u8 = u8::MAX;

/// How a secret wall has moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Slide {
    pub(super) direction: Direction,
    pub(super) length: u8,
}

impl Slide {
    pub(super) fn to_byte(self) -> u8 {
        self.length << 2 | self.direction as u8
    }

    /// `None` is for a wall that has not moved, or may be anywhere.
    pub(super) fn from_byte(byte: u8) -> Option<Self> {
        let direction = Direction::ALL[usize::from(byte & 3)];
        (byte != 0 && byte != ANY).then_some(Self { direction, length: byte >> 2 })
    }

    pub(super) fn offset(self) -> IVec2 {
        self.direction.step() * i32::from(self.length)
    }
}

/// Which byte of a [`World`] says what. The tags come first.
pub(super) struct Variables {
    pub(super) count: usize,
    first_secret: Vec<usize>,
    /// The variable of each key. Those of one name share it, unless one can stop a secret wall.
    keys_at: HashMap<Spot, Vec<usize>>,
    keys_named: HashMap<Name, Vec<usize>>,
    /// For each cell that secret walls could slide onto, the cells where those stand.
    tracks: HashMap<Spot, Vec<Cell>>,
    /// Whether each tag moves a lift. One that only opens doors is never worth switching off.
    moves_lift: Vec<bool>,
}

impl Variables {
    pub(super) fn of(level: &Level) -> Self {
        let count = level.tags.count();
        let (keys_at, keys_named, tracks) = Default::default();
        let moves_lift = vec![false; count];
        let mut it =
            Self { count, first_secret: Vec::new(), keys_at, keys_named, tracks, moves_lift };
        let mut shared = HashMap::new();
        for (index, room) in level.rooms.iter().enumerate() {
            room.lifts
                .iter()
                .filter_map(|lift| lift.tag())
                .for_each(|tag| it.moves_lift[tag.index()] = true);
            it.first_secret.push(it.count);
            it.count += room.secrets.len();
            for (secret, side) in
                room.secrets.iter().flat_map(|it| Direction::ALL.map(|side| (it.cell, side)))
            {
                if !room.tiles.get(secret - side.step()).closes_map() {
                    for cell in room.secret_wall_track(secret, side.step()) {
                        it.tracks.entry((index, cell)).or_default().push(secret);
                    }
                }
            }
            for (cell, name) in room.keys() {
                let variable = match it.tracks.contains_key(&(index, cell)) {
                    true => it.count,
                    false => *shared.entry(name).or_insert(it.count),
                };
                if variable == it.count {
                    it.keys_named.entry(name.clone()).or_default().push(variable);
                    it.count += 1;
                }
                it.keys_at.entry((index, cell)).or_default().push(variable);
            }
        }
        it
    }

    pub(super) fn secret(&self, level: &Level, (room, cell): Spot) -> Option<usize> {
        match level.rooms[room].tiles.get(cell) {
            Tile::Secret(index) => Some(self.first_secret[room] + usize::from(index)),
            _ => None,
        }
    }

    pub(super) fn keys_at(&self, spot: Spot) -> &[usize] {
        self.keys_at.get(&spot).map_or(&[], Vec::as_slice)
    }

    pub(super) fn keys_named(&self, name: &Name) -> &[usize] {
        self.keys_named.get(name).map_or(&[], Vec::as_slice)
    }

    pub(super) fn holds(&self, world: &World, key: &Name) -> bool {
        self.keys_named(key).iter().any(|&variable| world[variable] != 0)
    }

    pub(super) fn secrets_that_reach(&self, spot: Spot) -> &[Cell] {
        self.tracks.get(&spot).map_or(&[], Vec::as_slice)
    }

    pub(super) fn moves_lift(&self, tag: Tag) -> bool {
        self.moves_lift[tag.index()]
    }

    /// The floor cells whose state can change, or that change the world when they are entered.
    pub(super) fn changing_cells(&self) -> impl Iterator<Item = Spot> {
        self.tracks.keys().chain(self.keys_at.keys()).copied()
    }
}
