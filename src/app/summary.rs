//! What `--state` prints. Scripts depend on these names.

use serde::Serialize;

use crate::game::{Game, Status};
use crate::rules::{Id, Weapon};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct StateSummary {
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
    keys: usize,
    enemies: usize,
    weapon: Id<Weapon>,
    ammunition: u32,
    gold: u32,
}

impl StateSummary {
    pub(super) fn of(game: &Game) -> Self {
        let (state, rules) = (&game.state, &game.rules);
        let pose = state.player.pose();
        Self {
            tick: state.tick,
            status: state.status,
            stage: game.level.number.unwrap_or(1),
            room: state.room,
            x: pose.x,
            y: pose.y,
            z: state.player.eye(&rules.movement),
            yaw: pose.yaw,
            pitch: pose.pitch,
            health: state.vitals.health,
            score: state.inventory.score,
            keys: state.inventory.keys.len(),
            enemies: game.room_state().living().count(),
            weapon: state.inventory.in_hand.clone(),
            ammunition: state
                .inventory
                .amount(&rules.weapons[&state.inventory.in_hand].ammunition.currency_id),
            gold: state.inventory.amount(&rules.battle.gold),
        }
    }
}
