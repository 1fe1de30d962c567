//! Shading a plan by height: floors, walls of their own height, and what is overhead.

use std::collections::BTreeSet;

use glam::Vec3;

use super::canvas::Colour;
use super::marks::Mark;
use crate::level::{Cell, Height, Room, Tile};

const LEVEL_FLOOR: Colour = [238, 230, 210];
const DEEPEST_FLOOR: Colour = [96, 140, 176];
const HIGHEST_FLOOR: Colour = [186, 112, 40];
const LOWEST_WALL: Colour = [170, 178, 192];
const TALLEST_WALL: Colour = [8, 8, 20];
/// The legend names no more heights than this, of floors and again of walls.
const MAX_NAMED: usize = 12;

/// The heights in a level. Each gets a shade by its rank, so that a stair shows beside a tower.
pub(super) struct Relief {
    floors: Vec<Height>,
    walls: Vec<Height>,
    has_ceilings: bool,
}

impl Relief {
    pub(super) fn of(rooms: &[Room]) -> Self {
        let (mut floors, mut walls, mut has_ceilings) = (BTreeSet::new(), BTreeSet::new(), false);
        for room in rooms.iter().filter(|room| !room.terrain.profiles().is_empty()) {
            for cell in room.tiles.cells() {
                floors.extend(is_floor(room, cell).then(|| room.floor_height(cell)));
                walls.extend(own_wall_height(room, cell));
                has_ceilings |= has_own_ceiling(room, cell);
            }
        }
        Self { floors: Vec::from_iter(floors), walls: Vec::from_iter(walls), has_ceilings }
    }

    pub(super) fn floor_colour(&self, height: Height) -> Colour {
        shade(&self.floors, Height::default(), height, [DEEPEST_FLOOR, LEVEL_FLOOR, HIGHEST_FLOOR])
    }

    /// The shaded mark for a cell, if it has a wall of its own height.
    pub(super) fn wall(&self, room: &Room, cell: Cell) -> Option<Mark> {
        let height = own_wall_height(room, cell)?;
        let colours = [LOWEST_WALL, Mark::Wall.colour(), TALLEST_WALL];
        Some(Mark::WallOfHeight(height, shade(&self.walls, room.look.height, height, colours)))
    }

    /// The entries that height shading adds to the legend.
    pub(super) fn legend(&self, walls: BTreeSet<Mark>) -> impl Iterator<Item = Mark> {
        let is_shaded = self.floors.iter().any(|&height| height != Height::default());
        let floors = self.floors.iter().filter(|_| is_shaded);
        let floors = floors.map(|&height| Mark::Floor(height, self.floor_colour(height)));
        let ceiling = self.has_ceilings.then_some(Mark::Ceiling);
        thin_out(floors.collect()).chain(thin_out(Vec::from_iter(walls))).chain(ceiling)
    }
}

/// Keeps at most [`MAX_NAMED`] marks, evenly spaced and including the first and the last.
fn thin_out(marks: Vec<Mark>) -> impl Iterator<Item = Mark> {
    let count = marks.len().min(MAX_NAMED);
    (0..count).map(move |index| marks[index * (marks.len() - 1) / (count - 1).max(1)])
}

pub(super) fn is_floor(room: &Room, cell: Cell) -> bool {
    matches!(room.tiles.get(cell), Tile::Floor | Tile::Prop)
}

pub(super) fn has_own_ceiling(room: &Room, cell: Cell) -> bool {
    room.terrain.at(cell).ceiling.is_some() && is_floor(room, cell)
}

fn own_wall_height(room: &Room, cell: Cell) -> Option<Height> {
    room.terrain.at(cell).wall_height?;
    room.wall_height(cell).filter(|&height| height != room.look.height)
}

/// The colour for a height: the middle one at the `usual` height, and nearer to the first or the
/// last the lower or higher that it ranks among `all`.
fn shade(all: &[Height], usual: Height, height: Height, colours: [Colour; 3]) -> Colour {
    let [lowest, middle, highest] = colours.map(|colour| Vec3::from(colour.map(f32::from)));
    let below = |limit: Height| all.partition_point(|&other| other < limit);
    let up_to = |limit: Height| all.partition_point(|&other| other <= limit);
    let (end, passed, count) = match height < usual {
        true => (lowest, below(usual) - below(height), below(usual)),
        false => (highest, up_to(height) - up_to(usual), all.len() - up_to(usual)),
    };
    let mixed = middle.lerp(end, passed as f32 / count.max(1) as f32);
    mixed.round().to_array().map(|channel| channel as u8)
}
