//! The one model that level files parse into, and the rules that make a level valid.

mod closure;
pub(crate) mod cub;
mod grid;
mod pose;
pub(crate) mod values;

use glam::{IVec2, UVec2};

use crate::source::{Place, Severity};
pub(crate) use grid::{Direction, Grid};
pub use pose::Pose;

pub(crate) const MAX_MAP_SIDE: usize = 4096;
pub(crate) const MAX_SPRITES: usize = 500_000;
const MAX_PICTURE_SIDE: u32 = 8192;

pub(crate) fn check_picture_size(size: UVec2) -> Result<UVec2, String> {
    if size.min_element() == 0 || size.max_element() > MAX_PICTURE_SIDE {
        return Err(format!(
            "a picture's width and height must each be from 1 to {MAX_PICTURE_SIDE}"
        ));
    }
    Ok(size)
}

/// A column and a row of a map, from 0 at the top left.
pub(crate) type Cell = IVec2;
pub(crate) type Rgb = [u8; 3];

#[derive(Clone, Debug, Default)]
pub(crate) struct Level {
    /// The picture size that the file asks for.
    pub(crate) resolution: Option<UVec2>,
    pub(crate) textures: Vec<Texture>,
    pub(crate) rooms: Vec<Room>,
    pub(crate) start: Start,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Start {
    pub(crate) room: usize,
    pub(crate) pose: Pose,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Room {
    pub(crate) tiles: Grid<Tile>,
    /// The wall seen when looking in each [`Direction`].
    pub(crate) walls: [TextureId; 4],
    pub(crate) floor: Rgb,
    pub(crate) ceiling: Rgb,
    pub(crate) sprites: Vec<Sprite>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tile {
    /// Not part of the map. It is as solid as a wall, and is drawn as one.
    #[default]
    Outside,
    Wall,
    Floor,
}

impl Tile {
    pub(crate) fn is_solid(self) -> bool {
        self != Self::Floor
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sprite {
    pub(crate) cell: Cell,
    pub(crate) texture: TextureId,
}

/// An index into [`Level::textures`].
pub(crate) type TextureId = usize;

#[derive(Clone, Debug)]
pub(crate) struct Texture {
    pub(crate) origin: TextureOrigin,
    pub(crate) role: TextureRole,
    /// The built-in texture that `--default-textures` puts in place of a file.
    pub(crate) stand_in: &'static str,
    /// Where the level names it, if it does.
    pub(crate) place: Option<Place>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum TextureOrigin {
    Builtin(String),
    File(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum TextureRole {
    Wall,
    Sprite,
}

/// All that a parser made of a file. The level is playable only if no error was reported.
#[derive(Clone, Debug, Default)]
pub(crate) struct Draft {
    pub(crate) level: Level,
    /// Every start that the file gives; a valid one gives exactly one.
    pub(crate) starts: Vec<Start>,
    pub(crate) faults: Vec<FaultyCell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FaultyCell {
    pub(crate) room: usize,
    pub(crate) cell: Cell,
    pub(crate) severity: Severity,
}

impl Draft {
    /// Notes a cell for the plan to mark, up to more than a plan can show.
    fn mark(&mut self, room: usize, cell: Cell, severity: Severity) {
        const MOST_MARKED: usize = 100_000;
        if self.faults.len() < MOST_MARKED {
            self.faults.push(FaultyCell { room, cell, severity });
        }
    }
}
