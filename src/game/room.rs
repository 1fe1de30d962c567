//! What has changed in a room, and so what stands on each of its cells now.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::collision::{self, Obstacle};
use super::door::DoorState;
use super::lift::LiftState;
use super::pickup::Pickup;
use super::secret::SlidingWall;
use super::{Enemy, GroundMark, Shot, Side, Trap};
use crate::level::{Cell, Clearance, Room, Tile};
use crate::rules::Rules;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct RoomState {
    pub(crate) is_visited: bool,
    /// The state of each door, in the order of [`Room::doors`].
    pub(crate) doors: Vec<DoorState>,
    pub(crate) slides: Vec<SlidingWall>,
    /// The state of each lift, in the order of [`Room::lifts`].
    #[serde(default)]
    pub(crate) lifts: Vec<LiftState>,
    /// The room's monsters, dead ones too, in the order of their ids.
    pub(crate) enemies: Vec<Enemy>,
    pub(crate) pickups: Vec<Pickup>,
    pub(crate) traps: Vec<Trap>,
    pub(crate) shots: Vec<Shot>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) marks: Vec<GroundMark>,
    /// How far in the tide is, from 0 to 1, if the room has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) tide: Option<f64>,
}

/// A rectangle within a cell, which spans 0 to 1 each way. For a door or window it has no
/// thickness.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub(crate) low: DVec2,
    pub(crate) high: DVec2,
}

impl Bounds {
    const WHOLE: Self = Self { low: DVec2::ZERO, high: DVec2::ONE };

    /// A door or window across the middle of a cell, slid `openness` of the way east or south.
    pub(crate) fn panel(room: &Room, cell: Cell, openness: f64) -> Option<Self> {
        let (low, high) = (DVec2::new(openness, 0.5), DVec2::new(1.0, 0.5));
        let turn = |corner: DVec2| {
            if room.spans_west_to_east(cell) { corner } else { DVec2::new(corner.y, corner.x) }
        };
        (openness < 1.0).then(|| Self { low: turn(low), high: turn(high) })
    }
}

impl RoomState {
    /// The foes that live, each with its index. Friends are not among them.
    pub(crate) fn living(&self) -> impl Iterator<Item = (usize, &Enemy)> + Clone {
        self.enemies.iter().enumerate().filter(|(_, enemy)| enemy.is_living_foe())
    }

    /// The boss that the player is fighting.
    pub(crate) fn boss(&self, rules: &Rules) -> Option<&Enemy> {
        let mut enemies = self.living().map(|(_, enemy)| enemy);
        enemies.find(|enemy| enemy.is_awake() && rules.monsters[&enemy.kind].phases.is_some())
    }

    /// The monsters that are against the player, dead ones too.
    pub(crate) fn foes(&self) -> impl Iterator<Item = &Enemy> + Clone {
        self.enemies.iter().filter(|enemy| enemy.side == Side::Hostile)
    }

    pub(super) fn sliding_wall_over(&self, cell: Cell) -> Option<SlidingWall> {
        self.slides.iter().copied().find(|slide| slide.track().any(|on_track| on_track == cell))
    }
}

/// A room together with its current state.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings<'a> {
    pub(crate) room: &'a Room,
    pub(crate) room_state: &'a RoomState,
}

impl Surroundings<'_> {
    pub(super) fn obstacle(self, cell: Cell) -> Obstacle {
        let is_clear = match (self.room_state.sliding_wall_over(cell), self.room.tiles.get(cell)) {
            (Some(slide), _) => !slide.blocks(cell),
            (None, Tile::Prop) => return Obstacle::Post,
            (None, Tile::Door(index)) => self.room_state.doors[usize::from(index)].is_passable(),
            (None, tile) => tile == Tile::Floor,
        };
        if is_clear { Obstacle::None } else { Obstacle::Block }
    }

    /// A cell's clearance, with any lift where it is now.
    pub(crate) fn clearance(self, cell: Cell) -> Clearance {
        Clearance { floor: self.floor(cell, 1.0), ..self.room.clearance(cell) }
    }

    /// The height of a cell's floor, at `progress` through the latest tick.
    pub(crate) fn floor(self, cell: Cell, progress: f64) -> f64 {
        match self.room.lift_at(cell) {
            Some(lift) => self.room_state.lifts[lift].floor(progress),
            None => self.room.floor_height(cell).into(),
        }
    }

    /// Whether a body can stand in the middle of a cell.
    pub(crate) fn is_open(self, cell: Cell) -> bool {
        self.obstacle(cell) == Obstacle::None
    }

    /// The nearby point that is `distance` clear of every wall and shut door, if there is one.
    pub(crate) fn clear_of_walls(self, point: DVec2, distance: f64) -> Option<DVec2> {
        let is_solid = |cell: Cell| self.obstacle(cell) == Obstacle::Block;
        let is_inside = is_solid(point.floor().as_ivec2());
        (!is_inside).then(|| collision::push_out(point, distance, &is_solid))
    }

    /// The part of a cell that cannot be seen through, at `progress` through the latest tick.
    pub(crate) fn opaque_part(self, cell: Cell, progress: f64) -> Option<Bounds> {
        match (self.room_state.sliding_wall_over(cell), self.room.tiles.get(cell)) {
            (Some(slide), _) => {
                let corner = slide.corner(progress) - cell.as_dvec2();
                let bounds =
                    Bounds { low: corner.max(DVec2::ZERO), high: (corner + 1.0).min(DVec2::ONE) };
                bounds.low.cmplt(bounds.high).all().then_some(bounds)
            }
            (None, Tile::Floor | Tile::Prop | Tile::Window(_)) => None,
            (None, Tile::Door(index)) => Bounds::panel(
                self.room,
                cell,
                self.room_state.doors[usize::from(index)].openness(progress),
            ),
            (None, _) => Some(Bounds::WHOLE),
        }
    }
}
