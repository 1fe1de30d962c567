//! Where an attack ended, as it is shown.

use glam::DVec3;

use crate::game::{Game, IMPACT_WALL_OFFSET};
use crate::level::Tile;
use crate::rules::{Element, Id};

#[derive(Clone, Debug)]
pub(in crate::view) struct Impact {
    pub(in crate::view) element: Option<Id<Element>>,
    /// The point on the surface, or in the body.
    pub(in crate::view) at: DVec3,
    pub(in crate::view) radius: f64,
    /// The way that it flew, as a unit vector, if it ended on the room itself.
    pub(in crate::view) way: Option<DVec3>,
    /// A mark stays where it is made, so nothing that can move takes one.
    pub(in crate::view) leaves_mark: bool,
    /// Each impact has another.
    pub(in crate::view) number: u32,
}

impl Impact {
    /// Takes the fields of an [`Event::Impact`](crate::game::Event::Impact). Returns `None` for a
    /// shot that has gone off into a flat room's sky.
    pub(super) fn new(
        game: &Game,
        element: Option<Id<Element>>,
        (at, radius, ray): (DVec3, f64, Option<DVec3>),
        number: u32,
    ) -> Option<Self> {
        let impact = Self { element, at, radius, way: None, leaves_mark: false, number };
        let Some(ray) = ray else { return Some(impact) };
        let room = game.surroundings().room;
        // The game ends a shot short of a wall, and beyond a flat room's floor or ceiling.
        let mut at = at + ray * IMPACT_WALL_OFFSET;
        if room.is_flat() && !(0.0..=1.0).contains(&at.z) {
            (at.z < 0.0 || !room.is_under_sky()).then_some(())?;
            at -= ray * (at.z - at.z.clamp(0.0, 1.0)) / ray.z;
        }
        let cell = (at + ray * 0.01).truncate().floor().as_ivec2();
        let tile = room.tiles.get(cell);
        let can_move = tile.is_fitting() || matches!(tile, Tile::Secret(_));
        let leaves_mark = !can_move && room.lift_at(cell).is_none();
        Some(Self { at, way: ray.try_normalize(), leaves_mark, ..impact })
    }
}
