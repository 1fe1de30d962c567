//! One room: its tiles, and what stands on them.

use glam::{DVec2, IVec2};

use super::{
    Build, CROUCHING_HEADROOM, Cell, Direction, Grid, Lift, Look, Name, PlacedStation, Pose, Rgb,
    Tag, Terrain,
};
use crate::scene::TextureId;

/// The radius of the post that a prop is to whoever walks into it, in tiles.
pub(crate) const POST_RADIUS: f64 = 0.35;

#[derive(Clone, Debug, Default)]
pub(crate) struct Room {
    pub(crate) kind: RoomKind,
    /// The room's column and row on the stage's map, from `@POS`.
    pub(crate) position: Option<IVec2>,
    /// Where a player starts who starts in this room.
    pub(crate) entry: Pose,
    pub(crate) tiles: Grid<Tile>,
    pub(crate) terrain: Terrain,
    pub(crate) look: Look,
    /// The region that supplies the room's monsters and rewards. A scene has none.
    pub(crate) region: Option<Name>,
    /// The music to play instead of the region's.
    pub(crate) music: Option<Name>,
    /// The velocity of a gust, in tiles a second.
    pub(crate) wind: Option<DVec2>,
    pub(crate) sprites: Vec<PlacedSprite>,
    /// The props that open a screen. Each is among the sprites too.
    pub(crate) stations: Vec<PlacedStation>,
    pub(crate) lights: Vec<PlacedLight>,
    pub(crate) spawns: Vec<Spawn>,
    pub(crate) doors: Vec<Door>,
    pub(crate) secrets: Vec<Secret>,
    pub(crate) switches: Vec<Switch>,
    pub(crate) lifts: Vec<Lift>,
    pub(crate) gates: Vec<Gate>,
    pub(crate) exits: Vec<Cell>,
    /// Whether a sprite or a monster that is placed here is over one tile in size.
    pub(crate) has_large_thing: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum RoomKind {
    #[default]
    Start,
    Normal,
    Item,
    Key,
    Boss,
    Exit,
}

impl RoomKind {
    pub(crate) const NAMES: [(&str, Self); 6] = [
        ("START", Self::Start),
        ("NORMAL", Self::Normal),
        ("ITEM", Self::Item),
        ("KEY", Self::Key),
        ("BOSS", Self::Boss),
        ("EXIT", Self::Exit),
    ];

    pub(crate) fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Tile {
    /// A cell that is not part of the map. It is as solid as a wall, and is drawn as one.
    #[default]
    Outside,
    Floor,
    /// Floor with something solid standing on it.
    Prop,
    /// A wall with the room's own textures.
    Wall,
    /// A wall with its own [`TextureId`], in 16 bits to keep the largest map's tiles to 64 MiB.
    TexturedWall(u16),
    /// A window, with its [`TextureId`] in 16 bits.
    Window(u16),
    /// A sliding door, with its index into [`Room::doors`].
    Door(u16),
    /// A secret wall, with its index into [`Room::secrets`].
    Secret(u16),
    /// A wall with a lever, with its index into [`Room::switches`].
    Switch(u16),
    /// A part of a gate to another room, with its index into [`Room::gates`].
    Gate(u16),
    Exit,
}

impl Tile {
    /// Whether it blocks both sight and movement for good, so that it can close a map.
    pub(crate) fn closes_map(self) -> bool {
        self.is_wall() || matches!(self, Self::Gate(_) | Self::Exit)
    }

    /// Whether it is solid from the ground up, and never moves.
    pub(crate) fn is_wall(self) -> bool {
        matches!(self, Self::Outside | Self::Wall | Self::TexturedWall(_) | Self::Switch(_))
    }

    /// Whether it is one tile high from its own floor.
    pub(crate) fn is_fitting(self) -> bool {
        matches!(self, Self::Door(_) | Self::Window(_) | Self::Gate(_) | Self::Exit)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PlacedSprite {
    pub(crate) cell: Cell,
    pub(crate) texture: TextureId,
    /// The way that the sprite faces, which matters only if its texture has directions.
    pub(crate) facing: Direction,
    /// The sprite's width and height, in tiles.
    pub(crate) size: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PlacedLight {
    pub(crate) cell: Cell,
    pub(crate) colour: Rgb,
    /// How far the light reaches, in tiles.
    pub(crate) radius: f32,
    pub(crate) motion: Motion,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Motion {
    Steady,
    Flicker,
    /// The light circles within its cell.
    Orbit,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Spawn {
    pub(crate) cell: Cell,
    pub(crate) what: Spawned,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Spawned {
    pub(crate) kind: SpawnKind,
    /// The id in the tables, or `None` for a monster that is left to chance.
    pub(crate) id: Option<Name>,
    /// How large it is here, if it is a monster with an id.
    pub(crate) build: Option<Build>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SpawnKind {
    Key,
    Item,
    Trap,
    Monster,
}

/// A sliding door within a room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Door {
    pub(crate) cell: Cell,
    pub(crate) texture: Option<TextureId>,
    /// The id of the lock, which names the key or other requirements that open the door.
    pub(crate) lock: Option<Name>,
    /// The tag of the switches that work the door. With one, nothing else opens it.
    pub(crate) tag: Option<Tag>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Switch {
    pub(crate) cell: Cell,
    pub(crate) texture: Option<TextureId>,
    pub(crate) tag: Tag,
}

/// A wall that slides back when it is pushed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Secret {
    pub(crate) cell: Cell,
    pub(crate) texture: Option<TextureId>,
}

/// What a stage file calls a door: touching tiles that lead to another room.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Gate {
    pub(crate) cells: Vec<Cell>,
    /// Where a player stands who has come in by it.
    pub(crate) arrival: Pose,
    /// Where the gate leads. It is `None` only in an invalid stage.
    pub(crate) passage: Option<Passage>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Passage {
    pub(crate) side: Direction,
    pub(crate) room: usize,
    pub(crate) gate: usize,
}

impl Gate {
    pub(crate) fn centre(&self) -> DVec2 {
        self.cells.iter().map(|cell| cell.as_dvec2() + 0.5).sum::<DVec2>() / self.cells.len() as f64
    }
}

impl Room {
    /// The floor cell whose centre is nearest to `point`. Of equals, the first in the file.
    pub(crate) fn floor_nearest(&self, point: DVec2) -> Option<Cell> {
        self.floor_nearest_where(point, |_| true)
    }

    /// The same among the cells that are fit to start on, if any is.
    pub(crate) fn safe_floor_nearest(&self, point: DVec2) -> Option<Cell> {
        let is_safe = |cell: Cell| {
            self.terrain.floor_at(cell).is_none_or(|floor| floor.hurts == 0)
                && self.clearance(cell).fits(CROUCHING_HEADROOM)
        };
        self.floor_nearest_where(point, is_safe).or_else(|| self.floor_nearest(point))
    }

    fn floor_nearest_where(&self, point: DVec2, is_fit: impl Fn(Cell) -> bool) -> Option<Cell> {
        let floors =
            self.tiles.cells().filter(|&it| self.tiles.get(it) == Tile::Floor && is_fit(it));
        let distance = |cell: &Cell| (cell.as_dvec2() + 0.5).distance_squared(point);
        floors.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    pub(crate) fn centre(&self) -> DVec2 {
        self.tiles.size().as_dvec2() / 2.0
    }

    /// Whether a door or window here runs from west to east, and not from north to south.
    pub(crate) fn spans_west_to_east(&self, cell: Cell) -> bool {
        // A door or window runs between its firmest neighbours: walls, and next doors and windows.
        let support = |side: IVec2| match self.tiles.get(cell + side) {
            Tile::Floor | Tile::Prop => 0,
            Tile::Door(_) | Tile::Window(_) => 2,
            _ => 3,
        };
        support(IVec2::X) + support(IVec2::NEG_X) >= support(IVec2::Y) + support(IVec2::NEG_Y)
    }

    /// The level floor that a secret wall can slide over when it is pushed by `step`.
    pub(crate) fn secret_wall_track(
        &self,
        secret: Cell,
        step: IVec2,
    ) -> impl Iterator<Item = Cell> {
        const MAX_SLIDE: i32 = 2;
        let is_arrival = |cell: Cell| self.gates.iter().any(|gate| gate.arrival.cell() == cell);
        let is_level = move |cell: Cell| {
            self.floor_height(cell) == self.floor_height(secret) && self.lift_at(cell).is_none()
        };
        (1..=MAX_SLIDE).map(move |cells| secret + step * cells).take_while(move |&cell| {
            self.tiles.get(cell) == Tile::Floor && is_level(cell) && !is_arrival(cell)
        })
    }

    pub(super) fn add_spawn(&mut self, spawn: Spawn) {
        self.has_large_thing |= spawn.what.build.is_some_and(|build| build.size > 1.0);
        self.spawns.push(spawn);
    }

    pub(crate) fn keys(&self) -> impl Iterator<Item = (Cell, &Name)> {
        let keys = self.spawns.iter().filter(|spawn| spawn.what.kind == SpawnKind::Key);
        keys.filter_map(|spawn| Some((spawn.cell, spawn.what.id.as_ref()?)))
    }
}
