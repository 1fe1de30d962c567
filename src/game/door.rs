//! Sliding doors: one opens when asked, waits, and closes once nobody is in the way. One with
//! a tag stays open for as long as its switch is on.

use std::f64::consts::FRAC_1_SQRT_2;

use serde::{Deserialize, Serialize};

use super::{Event, TickContext};
use crate::level::{Build, Cell, overlaps};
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

    /// Whether it is shut or closing.
    pub(super) fn is_shut(self) -> bool {
        self.held_open == 0 && !self.is_passable()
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
            if let Some(tag) = self.room.doors[index].tag {
                door.held_open = self.switches.is_on(tag).into();
            }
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

    /// Puts each door with a tag where its switch would have left it, as the player enters.
    pub(super) fn settle_doors(&mut self) {
        for (index, door) in self.room.doors.iter().enumerate() {
            let Some(tag) = door.tag else { continue };
            let is_open = self.switches.is_on(tag) || self.has_foe_in(door.cell);
            let state = &mut self.room_state.doors[index];
            state.travelled = if is_open { state.travel } else { 0 };
            state.earlier = state.travelled;
        }
    }

    fn is_occupied(&mut self, cell: Cell) -> bool {
        overlaps(self.player.position, self.rules.movement.radius, cell) || self.has_foe_in(cell)
    }

    fn has_foe_in(&mut self, cell: Cell) -> bool {
        let widest = Build::NARROW + self.greatest_bulk();
        let enemies = &self.room_state.enemies;
        let near = self.crowd.near(enemies, cell.as_dvec2() + 0.5, widest + FRAC_1_SQRT_2);
        let foes = near.into_iter().filter(|&index| enemies[index].is_living_foe());
        let mut bodies = foes.map(|index| self.enemy_walker(index));
        bodies.any(|body| overlaps(body.position, body.radius, cell))
    }

    /// Opens a door or says why it will not open. Returns whether it was shut.
    pub(super) fn try_door(&mut self, index: usize, is_fresh_press: bool) -> bool {
        let door = &mut self.room_state.doors[index];
        let was_shut = door.is_shut();
        let lock = self.room.doors[index].lock.clone().map(Id::new).filter(|_| door.is_locked);
        match lock.filter(|lock| !self.inventory.opens(&self.rules.locks[lock])) {
            Some(lock) => self.events.push(Event::Locked(lock)),
            None if self.room.doors[index].tag.is_none() => door.open(&self.rules.movement),
            None => self.events.extend((was_shut && is_fresh_press).then_some(Event::NeedsSwitch)),
        }
        was_shut
    }
}
