//! Whom a monster is after: the player, or another monster.

use glam::DVec2;

use super::Enemy;
use crate::game::TickContext;
use crate::game::actor::Body;
use crate::level::Cell;

/// All that a monster needs to know of someone to see them, follow them and aim at them.
#[derive(Clone, Copy)]
pub(in crate::game) struct Quarry {
    pub(in crate::game) body: Body,
    /// The radius with which it walks, which may be less than the one that can be hit.
    pub(in crate::game) radius: f64,
    pub(in crate::game) ground: f64,
    /// The height of its feet, with any jump.
    pub(super) feet: f64,
    /// How far the top of its head is above its feet.
    pub(super) crown: f64,
}

impl Quarry {
    pub(in crate::game) fn position(self) -> DVec2 {
        self.body.position
    }

    pub(in crate::game) fn cell(self) -> Cell {
        self.body.position.floor().as_ivec2()
    }
}

impl TickContext<'_> {
    /// A monster's target. One whose target has left the room goes back to the player.
    pub(in crate::game) fn quarry(&self, index: usize) -> Quarry {
        let target = self.room_state.enemy(self.room_state.enemies[index].target);
        target.map_or_else(|| self.player_as_quarry(), |enemy| self.as_quarry(enemy))
    }

    pub(in crate::game) fn player_as_quarry(&self) -> Quarry {
        let walker = self.player.walker(&self.rules.movement);
        Quarry {
            body: self.player_body(),
            radius: walker.radius,
            ground: self.player.footing.ground,
            feet: walker.feet,
            crown: walker.crown,
        }
    }

    pub(in crate::game) fn as_quarry(&self, enemy: &Enemy) -> Quarry {
        let body = enemy.body(self.rules);
        Quarry {
            body,
            radius: enemy.build(&self.rules.monsters[&enemy.kind]).radius,
            ground: enemy.footing.ground,
            feet: body.foot,
            crown: body.height,
        }
    }

    /// How far its quarry's feet are above a monster's.
    pub(super) fn rise_to_quarry(&self, index: usize) -> f64 {
        self.quarry(index).body.foot - self.room_state.enemies[index].footing.height
    }

    /// The way across the map from a monster to its quarry.
    pub(super) fn way_to_quarry(&self, index: usize) -> DVec2 {
        self.quarry(index).position() - self.room_state.enemies[index].position
    }
}
