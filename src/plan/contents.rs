//! The mark for each thing that a room has, or gets when play begins.

use super::locks::Locks;
use super::marks::Mark;
use super::relief::Relief;
use crate::level::{Cell, Name, Room, RoomKind, SpawnKind, Tile};

/// What the marks of one level go by.
pub(super) struct Legend<'a> {
    pub(super) relief: Relief,
    pub(super) locks: Locks,
    pub(super) bosses: &'a [Name],
}

impl Legend<'_> {
    /// Everything in a room but its floor, in the order of drawing.
    pub(super) fn contents(&self, room: &Room) -> impl Iterator<Item = (Cell, Mark)> {
        let tiles = room.tiles.cells().filter_map(move |cell| {
            let mark = Mark::of_cell(room, cell, &self.locks)?;
            Some((cell, self.relief.wall(room, cell).unwrap_or(mark)))
        });
        let sprites = room.sprites.iter().map(|sprite| match room.tiles.get(sprite.cell) {
            Tile::Prop => (sprite.cell, Mark::Prop),
            _ => (sprite.cell, Mark::Sprite),
        });
        let lights = room.lights.iter().map(|light| (light.cell, Mark::Light));
        tiles.chain(sprites).chain(lights).chain(self.spawns(room))
    }

    /// What the room places, and what its type gives it where it places none.
    fn spawns(&self, room: &Room) -> Vec<(Cell, Mark)> {
        let mut lacks_boss = room.kind == RoomKind::Boss;
        let marks = room.spawns.iter().map(|spawn| {
            let mark = match (spawn.what.kind, &spawn.what.id) {
                (SpawnKind::Key, Some(id)) => Mark::Key(self.locks.position(id)),
                (SpawnKind::Key | SpawnKind::Item, _) => Mark::Item,
                (SpawnKind::Trap, _) => Mark::Trap,
                (SpawnKind::Monster, Some(id)) if self.bosses.contains(id) => Mark::Boss,
                (SpawnKind::Monster, Some(_)) => Mark::Monster,
                (SpawnKind::Monster, None) if std::mem::take(&mut lacks_boss) => Mark::Boss,
                (SpawnKind::Monster, None) => Mark::RandomMonster,
            };
            (spawn.cell, mark)
        });
        let mut marks = Vec::from_iter(marks);
        let lacks =
            |kinds: &[SpawnKind]| room.spawns.iter().all(|it| !kinds.contains(&it.what.kind));
        let implied = match room.kind {
            RoomKind::Normal if lacks(&[SpawnKind::Monster]) => Some(Mark::Encounter),
            RoomKind::Boss if lacks(&[SpawnKind::Monster]) => Some(Mark::Boss),
            RoomKind::Item if lacks(&[SpawnKind::Item, SpawnKind::Key]) => Some(Mark::Reward),
            _ => None,
        };
        marks.extend(implied.and_then(|mark| Some((room.floor_nearest(room.centre())?, mark))));
        marks.sort_by_key(|(_, mark)| matches!(mark, Mark::Key(_) | Mark::Boss));
        marks
    }
}
