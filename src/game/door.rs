//! Sliding doors: one opens when asked, waits, and closes once nobody is in the way.

use std::f64::consts::FRAC_1_SQRT_2;

use serde::{Deserialize, Serialize};

use super::{Event, TickContext, collision, sight};
use crate::level::{Cell, Tile};
use crate::rules::{Id, Movement};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct DoorState {
    /// How far the door has opened, in ticks: from 0 when shut to `travel`.
    travelled: u32,
    /// The value of `travelled` a tick ago, for drawing between ticks.
    earlier: u32,
    /// The ticks that opening takes.
    travel: u32,
    /// Ticks until it starts to close.
    held_open: u32,
    /// Whether the player has yet to unlock the door. Monsters cannot open a locked door.
    pub(super) is_locked: bool,
}

impl DoorState {
    pub(super) fn new(is_locked: bool, movement: &Movement) -> Self {
        Self { travelled: 0, earlier: 0, travel: movement.door_time, held_open: 0, is_locked }
    }

    pub(super) fn open(&mut self, movement: &Movement) {
        (self.held_open, self.is_locked) = (movement.door_wait, false);
    }

    /// Only a door that is fully open can be entered, so one that has begun to close is empty.
    pub(crate) fn is_passable(self) -> bool {
        self.travelled == self.travel
    }

    /// How open the door is, from 0 to 1, at `progress` of the way through the latest tick.
    pub(crate) fn openness(self, progress: f64) -> f64 {
        let earlier = f64::from(self.earlier);
        (earlier + (f64::from(self.travelled) - earlier) * progress) / f64::from(self.travel)
    }
}

impl TickContext<'_> {
    pub(super) fn move_doors(&mut self) {
        for (index, cell) in self.room.doors.iter().map(|door| door.cell).enumerate() {
            let mut door = self.room_state.doors[index];
            door.earlier = door.travelled;
            if !door.is_passable() && door.held_open > 0 {
                door.travelled += 1;
            } else if door.held_open > 0 {
                door.held_open -= 1;
            } else if !(door.is_passable() && self.is_occupied(cell)) {
                door.travelled = door.travelled.saturating_sub(1);
            }
            if door.travelled != door.earlier && [0, door.travel].contains(&door.earlier) {
                self.events.push(Event::DoorMoved { cell, is_opening: door.earlier == 0 });
            }
            self.room_state.doors[index] = door;
        }
    }

    fn is_occupied(&mut self, cell: Cell) -> bool {
        let widest = self.rules.monsters.values().map(|it| it.radius).fold(0.0, f64::max);
        let enemies = &self.room_state.enemies;
        let near =
            self.crowd.near(enemies, cell.as_dvec2() + 0.5, widest + FRAC_1_SQRT_2).into_iter();
        let bodies =
            near.map(|it| (enemies[it].position, self.rules.monsters[&enemies[it].kind].radius));
        let mut bodies = bodies.chain([(self.player.position, self.rules.movement.radius)]);
        bodies.any(|(centre, radius)| collision::overlaps(centre, radius, cell))
    }

    /// Handles the use button: opens the doors ahead, or pushes a secret wall.
    pub(super) fn interact(&mut self) {
        let (pose, reach) = (self.player.pose(), self.rules.movement.use_reach);
        let (origin, ray) = (pose.position(), pose.forward());
        let hit = sight::first_hit(self.surroundings(), origin, ray, reach);
        // A door answers as soon as its cell is in reach, even if the view passes through its gap.
        let mut previous = pose.cell();
        for (cell, _) in
            sight::cells_along(origin, ray).take_while(|&(_, distance)| distance <= reach)
        {
            match self.room.tiles.get(cell) {
                Tile::Door(index) => self.try_door(index.into()),
                Tile::Secret(index) => self.push_secret_wall(index.into(), cell - previous),
                Tile::Window(_) => break,
                _ => {}
            }
            if hit.is_some_and(|(blocking, _)| blocking == cell) {
                break;
            }
            previous = cell;
        }
    }

    fn try_door(&mut self, index: usize) {
        let door = &mut self.room_state.doors[index];
        let lock = self.room.doors[index].lock.clone().map(Id::new).filter(|_| door.is_locked);
        match lock.filter(|lock| !self.inventory.opens(&self.rules.locks[lock])) {
            Some(lock) => self.events.push(Event::Locked(lock)),
            None => door.open(&self.rules.movement),
        }
    }
}
