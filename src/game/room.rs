//! What has changed in a room, and so what stands on each of its cells now.

use glam::DVec2;

use super::collision::Obstacle;
use super::door::DoorState;
use super::secret::Slide;
use super::{Player, sight};
use crate::level::{Cell, Direction, Pose, Room, Tile};

/// How far away a door or a secret wall can be used, in tiles.
const REACH: f64 = 1.6;
const PICK_UP_DISTANCE: f64 = 0.7;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RoomState {
    /// In the order of the room's doors.
    pub(crate) doors: Vec<DoorState>,
    pub(crate) slides: Vec<Slide>,
    /// The keys that are still lying here.
    pub(crate) keys: Vec<Cell>,
}

/// A rectangle within a cell, which spans 0 to 1 each way. A panel's has no thickness.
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
    pub(super) fn new(room: &Room) -> Self {
        Self {
            doors: vec![DoorState::default(); room.doors.len()],
            slides: Vec::new(),
            keys: room.keys().collect(),
        }
    }

    pub(super) fn tick(&mut self, room: &Room, player: &Player) {
        for (state, door) in self.doors.iter_mut().zip(&room.doors) {
            state.tick(player.overlaps(door.cell));
        }
        self.slides.iter_mut().for_each(Slide::tick);
    }

    /// Returns how many there were.
    pub(super) fn take_keys_near(&mut self, position: DVec2) -> u32 {
        let before = self.keys.len();
        self.keys.retain(|key| position.distance(key.as_dvec2() + 0.5) > PICK_UP_DISTANCE);
        (before - self.keys.len()) as u32
    }

    /// The use key: opens the doors ahead, or pushes a secret wall.
    pub(super) fn operate(&mut self, room: &Room, pose: Pose, has_key: bool) {
        let (origin, ray) = (pose.position(), pose.forward());
        let hit = sight::first_hit(Surroundings { room, state: self }, origin, ray, REACH);
        // A door answers as soon as its cell is in reach, even if the view passes through its gap.
        let mut previous = pose.cell();
        for (cell, _) in
            sight::cells_along(origin, ray).take_while(|&(_, distance)| distance <= REACH)
        {
            match room.tiles.get(cell) {
                Tile::Door(index) if has_key || room.doors[usize::from(index)].lock.is_none() => {
                    self.doors[usize::from(index)].open()
                }
                Tile::Secret(index) if self.slide_over(cell).is_none() => {
                    self.push(room, index.into(), cell - previous)
                }
                Tile::Window(_) => break,
                _ => {}
            }
            if hit.is_some_and(|(blocking, _)| blocking == cell) {
                break;
            }
            previous = cell;
        }
    }

    fn push(&mut self, room: &Room, secret: usize, step: Cell) {
        let start = room.secrets[secret].cell;
        let is_free = |cell: &Cell| self.slide_over(*cell).is_none() && !self.keys.contains(cell);
        let length = room.way_back(start, step).take_while(is_free).count();
        if let Some(direction) =
            Direction::ALL.into_iter().find(|side| side.step() == step).filter(|_| length > 0)
        {
            self.slides.push(Slide::new(secret, start, direction, length as u32));
        }
    }

    fn slide_over(&self, cell: Cell) -> Option<Slide> {
        self.slides.iter().copied().find(|slide| slide.track().any(|on_track| on_track == cell))
    }
}

/// A room as it is at this moment.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings<'a> {
    pub(crate) room: &'a Room,
    pub(crate) state: &'a RoomState,
}

impl Surroundings<'_> {
    pub(super) fn obstacle(self, cell: Cell) -> Obstacle {
        let is_clear = match (self.state.slide_over(cell), self.room.tiles.get(cell)) {
            (Some(slide), _) => !slide.blocks(cell),
            (None, Tile::Prop) => return Obstacle::Post,
            (None, Tile::Door(index)) => self.state.doors[usize::from(index)].is_passable(),
            (None, tile) => tile == Tile::Floor,
        };
        if is_clear { Obstacle::None } else { Obstacle::Block }
    }

    /// The part of a cell that cannot be seen through, at `progress` through the latest tick.
    pub(crate) fn opaque_part(self, cell: Cell, progress: f64) -> Option<Bounds> {
        match (self.state.slide_over(cell), self.room.tiles.get(cell)) {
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
                self.state.doors[usize::from(index)].openness(progress),
            ),
            (None, _) => Some(Bounds::WHOLE),
        }
    }
}
