//! What `--state` prints. Scripts depend on these names.

use serde::Serialize;

use crate::game::{Game, Status};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct State {
    tick: u64,
    status: Status,
    stage: u32,
    room: usize,
    x: f64,
    y: f64,
    z: f64,
    yaw: f64,
    pitch: f64,
    health: u32,
    score: u32,
    keys: u32,
    enemies: u32,
}

impl State {
    pub(super) fn of(game: &Game) -> Self {
        let pose = game.player.pose();
        Self {
            tick: game.tick,
            status: game.status,
            stage: game.level.number.unwrap_or(1),
            room: game.room,
            x: pose.x,
            y: pose.y,
            z: game.player.eye_height(),
            yaw: pose.yaw,
            pitch: pose.pitch,
            health: game.player.health,
            score: game.player.score,
            keys: game.keys,
            enemies: 0,
        }
    }
}
