//! What `--state` prints. Scripts depend on these names.

use serde::Serialize;

use crate::game::{Game, Status};
use crate::rules::{Id, Weapon};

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
    keys: usize,
    enemies: usize,
    weapon: Id<Weapon>,
    ammunition: u32,
    gold: u32,
}

impl State {
    pub(super) fn of(game: &Game) -> Self {
        let (now, rules) = (&game.now, &game.rules);
        let pose = now.player.pose();
        let floor = game.surroundings().room.floor_height(pose.cell());
        Self {
            tick: now.tick,
            status: now.status,
            stage: game.level.number.unwrap_or(1),
            room: now.room,
            x: pose.x,
            y: pose.y,
            z: f64::from(floor.tiles()) + now.player.eye_height(&rules.movement),
            yaw: pose.yaw,
            pitch: pose.pitch,
            health: now.vitals.health,
            score: now.kit.score,
            keys: now.kit.keys.len(),
            enemies: game.room_state().living().count(),
            weapon: now.kit.in_hand.clone(),
            ammunition: now.kit.amount(&rules.weapons[&now.kit.in_hand].ammunition.currency_id),
            gold: now.kit.amount(&rules.battle.gold),
        }
    }
}
