//! The rules of play: one [`Command`] a tick, with no GPU, window, clock or file.

mod collision;
mod command;
mod player;

use std::sync::Arc;

use crate::level::{Level, Room, Start};
pub(crate) use command::{Angle, Button, Command};
pub(crate) use player::Player;

pub(crate) const TICKS_PER_SECOND: u32 = 60;

#[derive(Clone, Debug)]
pub(crate) struct Game {
    level: Arc<Level>,
    pub(crate) tick: u64,
    pub(crate) room: usize,
    pub(crate) player: Player,
}

impl Game {
    pub(crate) fn new(level: Arc<Level>, start: Start) -> Self {
        Self { level, tick: 0, room: start.room, player: Player::new(start.pose) }
    }

    pub(crate) fn tick(&mut self, command: Command) {
        let Room { tiles, .. } = &self.level.rooms[self.room];
        self.player.obey(command, |cell| tiles.get(cell).is_solid());
        self.tick += 1;
    }
}
