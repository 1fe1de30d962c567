//! The symbols of a plan. The rooms and the legend draw them alike.

use glam::{IVec2, Vec2};

use super::canvas::{Canvas, Colour, text_width};
use super::locks::Locks;
use super::{INK, PAPER};
use crate::level::{Cell, Drive, Height, Room, Tile};
use crate::source::Severity;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mark {
    Player,
    Wall,
    Window,
    Door,
    /// A door with one of the level's [`Locks`], as is a key.
    LockedDoor(usize),
    SwitchedDoor,
    Switch,
    Secret,
    Gate,
    Exit,
    Sprite,
    Prop,
    Light,
    Key(usize),
    Item,
    Trap,
    Monster,
    /// A monster that is left to the region's encounter table.
    RandomMonster,
    /// The monsters that a room gets from that table, at places of their own choosing.
    Encounter,
    Reward,
    Boss,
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
    Diamond,
    Key,
    /// A square with a keyhole.
    Lock,
    /// A disc with this radius in cells, and a letter on it.
    Lettered(f32, &'static str),
}

impl Mark {
    fn style(self) -> (&'static str, Form, Colour) {
        match self {
            Self::Player => ("player", Form::Arrow, [30, 100, 230]),
            Self::Wall => ("wall", Form::Square, [62, 70, 88]),
            Self::Window => ("window", Form::Square, [150, 205, 230]),
            Self::Door => ("sliding door", Form::Square, [170, 120, 70]),
            Self::LockedDoor(lock) => ("locked door", Form::Lock, Locks::colour(lock)),
            Self::SwitchedDoor => ("switched door", Form::Square, [20, 130, 130]),
            Self::Switch => ("switch", Form::Square, [20, 200, 190]),
            Self::Secret => ("secret", Form::Square, [140, 146, 164]),
            Self::Gate => ("door", Form::Square, [150, 90, 200]),
            Self::Exit => ("exit", Form::Square, [40, 190, 90]),
            Self::Sprite => ("sprite", Form::Disc(0.28), [28, 150, 110]),
            Self::Light => ("light", Form::Ring, [235, 180, 20]),
            Self::Prop => ("prop", Form::Diamond, [96, 112, 60]),
            Self::Key(lock) => ("key", Form::Key, Locks::colour(lock)),
            Self::Item => ("item", Form::Disc(0.22), [60, 170, 220]),
            Self::Trap => ("trap", Form::Ring, [120, 60, 60]),
            Self::Monster => ("monster", Form::Disc(0.34), [150, 40, 90]),
            Self::RandomMonster => ("random monster", Form::Lettered(0.4, "?"), [150, 40, 90]),
            Self::Encounter => ("encounter", Form::Lettered(0.7, "E"), [196, 84, 130]),
            Self::Reward => ("reward", Form::Lettered(0.45, "R"), [30, 130, 190]),
            Self::Boss => ("boss", Form::Lettered(0.7, "B"), [110, 10, 30]),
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

    pub(super) fn name(self, locks: &Locks) -> String {
        match self {
            Self::Key(lock) | Self::LockedDoor(lock) if locks.name(lock) != self.style().0 => {
                format!("{}: {}", self.style().0, locks.name(lock))
            }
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
            Form::Diamond => {
                let radius = (side as f32 * 0.42).max(0.7);
                canvas.shape(centre, radius, colour, |at| (at.abs().element_sum() - radius) * 0.7);
            }
            Form::Lock => {
                canvas.rectangle(corner, IVec2::splat(side), colour);
                canvas.disc(centre, side as f32 * 0.2, INK);
            }
            // A key has a least size too, since a stage turns on it.
            Form::Key => {
                let radius = (side as f32 * 0.6).max(7.0);
                canvas.disc(centre, radius + 1.0, INK);
                canvas.shape(centre, radius, colour, |at| key_distance(at / radius) * radius);
            }
            Form::Lettered(radius, letter) => {
                canvas.disc(centre, (side as f32 * radius).clamp(7.0, 16.0), colour);
                canvas.text(
                    centre.as_ivec2() - IVec2::new(text_width(letter) / 2, 8),
                    letter,
                    PAPER,
                );
            }
            // The arrow has a least size, so that it can be found on the largest map.
            Form::Arrow => canvas.arrow(centre, (side as f32 * 0.42).max(8.0), forward, colour),
        }
    }

    /// The mark for a cell, or `None` for plain floor and for the outside.
    pub(super) fn of_cell(room: &Room, cell: Cell, locks: &Locks) -> Option<Self> {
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
            Tile::Door(index) if door(index).lock.is_some() => {
                Self::LockedDoor(locks.position(door(index).lock.as_ref()?))
            }
            Tile::Door(index) if door(index).tag.is_some() => Self::SwitchedDoor,
            Tile::Switch(_) => Self::Switch,
            Tile::Door(_) => Self::Door,
            Tile::Secret(_) => Self::Secret,
            Tile::Gate(_) => Self::Gate,
            Tile::Exit => Self::Exit,
        })
    }

    pub(super) fn of_fault(severity: Severity) -> Self {
        match severity {
            Severity::Error => Self::Error,
            Severity::Warning => Self::Warning,
        }
    }
}

/// How far a point is from a key that lies across a circle of radius 1.
fn key_distance(at: Vec2) -> f32 {
    let bar = |middle: Vec2, half: Vec2| ((at - middle).abs() - half).max_element();
    let bow = ((at - Vec2::new(-0.42, 0.0)).length() - 0.3).abs() - 0.14;
    bow.min(bar(Vec2::new(0.33, 0.0), Vec2::new(0.5, 0.12)))
        .min(bar(Vec2::new(0.58, 0.2), Vec2::new(0.14, 0.25)))
}
