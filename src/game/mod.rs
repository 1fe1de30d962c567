//! The rules of play: one [`Command`] a tick, with no GPU, window, clock or file.

mod collision;
mod command;
mod door;
mod player;
mod room;
mod secret;
pub(crate) mod sight;

use std::sync::Arc;

use glam::DVec2;
use serde::Serialize;

use crate::level::{Cell, Level, Pose, Start, Tile};
pub(crate) use command::{Angle, Button, Command};
pub(crate) use player::Player;
pub(crate) use room::{Bounds, RoomState, Surroundings};

pub(crate) const TICKS_PER_SECOND: u32 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Status {
    Playing,
    Won,
}

/// What the rest of the program has to react to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    EnteredRoom,
    /// The caller either starts the next stage or declares the game won.
    ReachedExit,
}

#[derive(Clone, Debug)]
pub(crate) struct Game {
    pub(crate) level: Arc<Level>,
    pub(crate) tick: u64,
    pub(crate) status: Status,
    pub(crate) room: usize,
    pub(crate) player: Player,
    /// Keys belong to their stage.
    pub(crate) keys: u32,
    rooms: Vec<RoomState>,
    /// The way back to the gate that the player came in by, for as long as they push that way.
    just_left: Option<DVec2>,
}

impl Game {
    pub(crate) fn new(level: Arc<Level>, start: Start) -> Self {
        Self {
            rooms: level.rooms.iter().map(RoomState::new).collect(),
            level,
            tick: 0,
            status: Status::Playing,
            room: start.room,
            player: Player::new(start.pose),
            keys: 0,
            just_left: None,
        }
    }

    pub(crate) fn surroundings(&self) -> Surroundings<'_> {
        Surroundings { room: &self.level.rooms[self.room], state: &self.rooms[self.room] }
    }

    pub(crate) fn is_exit_open(&self) -> bool {
        self.keys > 0 || !self.level.exit_needs_key
    }

    pub(crate) fn tick(&mut self, command: Command) -> Option<Event> {
        if self.status != Status::Playing {
            return None;
        }
        self.tick += 1;
        let (room, state) = (&self.level.rooms[self.room], &mut self.rooms[self.room]);
        let heading =
            self.player.obey(command, &|cell| Surroundings { room, state }.obstacle(cell));
        if command.buttons.holds(Button::Use) {
            state.operate(room, self.player.pose(), self.keys > 0);
        }
        state.tick(room, &self.player);
        self.keys += state.take_keys_near(self.player.position);

        self.just_left = self.just_left.filter(|&towards_gate| heading.dot(towards_gate) > 0.0);
        self.player.cells_pushed(heading).find_map(|cell| self.walk_into(cell))
    }

    fn walk_into(&mut self, cell: Cell) -> Option<Event> {
        let room = &self.level.rooms[self.room];
        match room.tiles.get(cell) {
            Tile::Exit if self.is_exit_open() => Some(Event::ReachedExit),
            Tile::Gate(gate) if self.just_left.is_none() => {
                let passage = room.gates[usize::from(gate)].passage?;
                let arrival = self.level.rooms[passage.room].gates[passage.gate].arrival;
                self.room = passage.room;
                self.player.move_to(Pose { pitch: self.player.pose().pitch, ..arrival });
                self.just_left = Some(-arrival.forward());
                Some(Event::EnteredRoom)
            }
            _ => None,
        }
    }

    /// Goes on to another stage, with all that the player keeps.
    pub(crate) fn start_stage(&mut self, level: Arc<Level>) {
        let (start, mut player) = (level.start, self.player);
        player.move_to(start.pose);
        *self = Self { tick: self.tick, player, ..Self::new(level, start) };
    }

    /// Swaps in an edited version of the stage, and moves the player no more than it has to.
    pub(crate) fn replace_level(&mut self, level: Arc<Level>) {
        let old = self.clone();
        self.start_stage(level);
        self.keys = old.keys;
        for ((state, old_state), old_room) in
            self.rooms.iter_mut().zip(&old.rooms).zip(&old.level.rooms)
        {
            state.keys.retain(|key| {
                old_state.keys.contains(key) || old_room.keys().all(|other| other != *key)
            });
        }
        let Some(room) = self.level.rooms.get(old.room) else { return };
        let mut pose = old.player.pose();
        if room.tiles.get(pose.cell()) != Tile::Floor {
            let floor = room.floor_nearest(pose.position()).unwrap_or_default();
            (pose.x, pose.y) = (floor.as_dvec2() + 0.5).into();
        }
        self.room = old.room;
        self.player.move_to(pose);
    }
}
