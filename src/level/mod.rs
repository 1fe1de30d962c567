//! The one model that level files parse into, and the rules that make a level valid.

mod atmosphere;
mod build;
mod closure;
pub(crate) mod cub;
mod definitions;
mod geometry;
mod grid;
mod look;
mod options;
mod pose;
mod proof;
mod room;
mod slots;
pub(crate) mod stage;
mod station;
mod tags;
mod terrain;
mod texture;
mod theme;
mod uprights;
pub(crate) mod values;
mod vocabulary;

use glam::{IVec2, UVec2};

use crate::source::{Diagnostic, Piece, Place, Report, Severity};
pub(crate) use atmosphere::{Atmosphere, sun_at};
pub(crate) use build::Build;
pub(crate) use geometry::{cells_along, cells_round, cells_under, nearest_in, overlaps};
pub(crate) use grid::{Direction, Grid};
pub(crate) use look::{Brightness, Lantern, Look};
pub use pose::Pose;
pub(crate) use proof::Agility;
pub(crate) use room::{
    Door, Gate, Motion, POST_RADIUS, Passage, PlacedLight, PlacedSprite, Room, RoomKind, Spawn,
    SpawnKind, Spawned, Switch, Tile,
};
pub(crate) use slots::slots;
pub(crate) use station::{PlacedStation, Station};
pub(crate) use tags::{Tag, Tags};
pub(crate) use terrain::{
    CROUCHING_HEADROOM, Clearance, Drive, GRAVITY, Height, Lift, PlaneDefinition,
    STANDING_HEADROOM, STEP, TOLERANCE, Terrain,
};
pub(crate) use texture::{SpriteSheet, TextureOrigin, TextureRef, TextureRole, Textures};
pub(crate) use theme::Theme;
pub(crate) use vocabulary::{Name, StageDefaults, Vocabulary};

pub(crate) const MAX_MAP_SIDE: usize = 4096;
const MAX_PICTURE_SIDE: u32 = 8192;

pub(crate) fn check_picture_size(size: UVec2) -> Result<UVec2, String> {
    if size.min_element() == 0 || size.max_element() > MAX_PICTURE_SIDE {
        return Err(format!(
            "a picture's width and height must each be from 1 to {MAX_PICTURE_SIDE}"
        ));
    }
    Ok(size)
}

pub(crate) fn check_field_of_view(degrees: f64) -> Result<f64, &'static str> {
    let is_valid = (1.0..=179.0).contains(&degrees);
    is_valid.then_some(degrees).ok_or("the field of view is from 1 to 179 degrees")
}

/// A column and a row of a map, from 0 at the top left.
pub(crate) type Cell = IVec2;
pub(crate) type Rgb = [u8; 3];

/// A parsed stage. A `.cub` scene is a stage of one room.
#[derive(Clone, Debug, Default)]
pub(crate) struct Level {
    pub(crate) name: Option<String>,
    /// A stage file's own number. A scene has none.
    pub(crate) number: Option<u32>,
    /// The picture size that the file asks for.
    pub(crate) resolution: Option<UVec2>,
    pub(crate) textures: Textures,
    pub(crate) tags: Tags,
    /// The rooms, indexed by their ids.
    pub(crate) rooms: Vec<Room>,
    pub(crate) start: Start,
    /// The key that the player needs to open the exit.
    pub(crate) exit_key: Option<Name>,
    /// The path that a scene's exit leads to, and where it says so.
    pub(crate) next: Option<(String, Place)>,
}

impl Level {
    /// Whether this is a scene with nothing to fight, fear, take or reach, like the 42 subject's
    /// own.
    pub(crate) fn is_plain(&self) -> bool {
        let is_empty = |room: &Room| {
            let mut floors = room.terrain.profiles().iter().filter_map(|profile| profile.floor);
            room.spawns.is_empty() && room.exits.is_empty() && floors.all(|floor| floor.hurts == 0)
        };
        self.number.is_none() && self.rooms.iter().all(is_empty)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Start {
    pub(crate) room: usize,
    pub(crate) pose: Pose,
}

/// All that a parser made of a file. The level is playable only if no error was reported.
#[derive(Clone, Debug, Default)]
pub(crate) struct Draft {
    pub(crate) level: Level,
    /// Every start that the file gives; a valid one gives exactly one.
    pub(crate) starts: Vec<Start>,
    pub(crate) faulty_cells: Vec<FaultyCell>,
    /// Whether the first release may have passed what the proof now finds `unreachable`.
    pub(crate) was_once_accepted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FaultyCell {
    pub(crate) room: usize,
    pub(crate) cell: Cell,
    pub(crate) severity: Severity,
}

/// A fault at a cell, from a check that knows the level but not its file.
struct Finding {
    room: usize,
    cell: Cell,
    fault: Diagnostic,
}

impl Draft {
    /// Reports and marks findings. `place` finds a room's cell in the file, and labels it.
    fn report_all<'a>(
        &mut self,
        findings: impl IntoIterator<Item = Finding>,
        place: impl Fn(usize, Cell) -> (Piece<'a>, String),
        report: &mut Report,
    ) {
        for Finding { room, cell, fault } in findings {
            self.mark(room, cell, fault.severity);
            if !report.is_full(fault.severity) {
                let (piece, label) = place(room, cell);
                report.add(fault.at(piece, label).with_surroundings());
            }
        }
    }

    /// Notes a faulty cell for the plan to mark. The limit is more than a plan can show.
    fn mark(&mut self, room: usize, cell: Cell, severity: Severity) {
        const MAX_MARKED: usize = 100_000;
        if self.faulty_cells.len() < MAX_MARKED {
            self.faulty_cells.push(FaultyCell { room, cell, severity });
        }
    }
}
