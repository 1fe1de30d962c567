//! The symbols of a plan. The rooms and the legend draw them alike.

use glam::{IVec2, Vec2};

use super::canvas::{Canvas, Colour};
use crate::level::{Cell, Drive, Height, Room, SpawnKind, Tile};
use crate::source::Severity;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mark {
    Player,
    Wall,
    Window,
    Door,
    LockedDoor,
    SwitchedDoor,
    Switch,
    Secret,
    Gate,
    Exit,
    Sprite,
    Light,
    Key,
    Item,
    Trap,
    Monster,
    Error,
    Warning,
    Floor(Height, Colour),
    WallOfHeight(Height, Colour),
    /// A ceiling that is the cell's own, or a hole in the room's.
    Ceiling,
    Lift,
    Tidal,
    Liquid,
    Hurting,
}

#[derive(Clone, Copy)]
enum Form {
    Square,
    /// A disc with this radius, in cells.
    Disc(f32),
    Ring,
    Arrow,
    Hatching,
}

impl Mark {
    fn style(self) -> (&'static str, Form, Colour) {
        match self {
            Self::Player => ("player", Form::Arrow, [30, 100, 230]),
            Self::Wall => ("wall", Form::Square, [62, 70, 88]),
            Self::Window => ("window", Form::Square, [150, 205, 230]),
            Self::Door => ("sliding door", Form::Square, [170, 120, 70]),
            Self::LockedDoor => ("locked door", Form::Square, [110, 66, 36]),
            Self::SwitchedDoor => ("switched door", Form::Square, [20, 130, 130]),
            Self::Switch => ("switch", Form::Square, [20, 200, 190]),
            Self::Secret => ("secret", Form::Square, [140, 146, 164]),
            Self::Gate => ("door", Form::Square, [150, 90, 200]),
            Self::Exit => ("exit", Form::Square, [40, 190, 90]),
            Self::Sprite => ("sprite", Form::Disc(0.28), [28, 150, 110]),
            Self::Light => ("light", Form::Ring, [235, 180, 20]),
            Self::Key => ("key", Form::Disc(0.4), [240, 190, 0]),
            Self::Item => ("item", Form::Disc(0.22), [60, 170, 220]),
            Self::Trap => ("trap", Form::Ring, [120, 60, 60]),
            Self::Monster => ("monster", Form::Disc(0.34), [150, 40, 90]),
            Self::Error => ("error", Form::Square, [226, 44, 44]),
            Self::Warning => ("warning", Form::Square, [226, 134, 0]),
            Self::Floor(_, colour) => ("floor", Form::Square, colour),
            Self::WallOfHeight(_, colour) => ("wall", Form::Square, colour),
            Self::Ceiling => ("own ceiling", Form::Hatching, [90, 84, 96]),
            Self::Lift => ("lift", Form::Ring, [20, 130, 130]),
            Self::Tidal => ("tidal floor", Form::Hatching, [40, 180, 200]),
            Self::Liquid => ("liquid", Form::Hatching, [40, 110, 220]),
            Self::Hurting => ("hurting floor", Form::Disc(0.14), [255, 110, 20]),
        }
    }

    pub(super) fn name(self) -> String {
        match self {
            Self::Floor(height, _) => format!("{} at {height}", self.style().0),
            Self::WallOfHeight(height, _) => format!("{} to {height}", self.style().0),
            _ => self.style().0.to_owned(),
        }
    }

    pub(super) fn colour(self) -> Colour {
        self.style().2
    }

    /// Draws the mark in the square of `side` pixels at `corner`. Only the player's uses `forward`.
    pub(super) fn draw(self, canvas: &mut Canvas, corner: IVec2, side: i32, forward: Vec2) {
        let ((_, form, colour), centre) = (self.style(), corner.as_vec2() + side as f32 / 2.0);
        match form {
            Form::Square => canvas.rectangle(corner, IVec2::splat(side), colour),
            Form::Hatching => canvas.hatch(corner, side, colour),
            Form::Disc(radius) => canvas.disc(centre, (side as f32 * radius).max(0.5), colour),
            Form::Ring => canvas.ring(centre, side as f32 * 0.38, colour),
            // The arrow has a least size, so that it can be found on the largest map.
            Form::Arrow => canvas.arrow(centre, (side as f32 * 0.42).max(8.0), forward, colour),
        }
    }

    /// The mark for a cell, or `None` for plain floor and for the outside.
    pub(super) fn of_cell(room: &Room, cell: Cell) -> Option<Self> {
        let door = |index: u16| &room.doors[usize::from(index)];
        Some(match room.tiles.get(cell) {
            Tile::Outside => return None,
            Tile::Floor | Tile::Prop => match room.terrain.floor_at(cell)? {
                floor if matches!(floor.drive, Drive::Tide(_)) => Self::Tidal,
                floor if floor.lift.is_some() => Self::Lift,
                floor if floor.hurts > 0 => Self::Hurting,
                floor if floor.is_liquid => Self::Liquid,
                _ => return None,
            },
            Tile::Wall | Tile::TexturedWall(_) => Self::Wall,
            Tile::Window(_) => Self::Window,
            Tile::Door(index) if door(index).lock.is_some() => Self::LockedDoor,
            Tile::Door(index) if door(index).tag.is_some() => Self::SwitchedDoor,
            Tile::Switch(_) => Self::Switch,
            Tile::Door(_) => Self::Door,
            Tile::Secret(_) => Self::Secret,
            Tile::Gate(_) => Self::Gate,
            Tile::Exit => Self::Exit,
        })
    }

    pub(super) fn of_spawn(kind: SpawnKind) -> Self {
        match kind {
            SpawnKind::Key => Self::Key,
            SpawnKind::Item => Self::Item,
            SpawnKind::Trap => Self::Trap,
            SpawnKind::Monster => Self::Monster,
        }
    }

    pub(super) fn of_fault(severity: Severity) -> Self {
        match severity {
            Severity::Error => Self::Error,
            Severity::Warning => Self::Warning,
        }
    }
}
