//! Who is who: ids that last, the side that each actor fights on, and the body that can be hit.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::fighter::Fighter;
use super::{Enemy, RoomState, TickContext};
use crate::level::STANDING_HEADROOM;
use crate::rules::Rules;

/// The share of a monster's sprite width that can be hit, if that is wider than its body.
const SPRITE_WIDTH_SHARE: f64 = 0.8;

/// An actor's name throughout a stage. Whatever outlasts a tick uses it in place of an index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum ActorId {
    #[default]
    Player,
    #[serde(rename = "Enemy")]
    Monster(u32),
}

/// An attack harms only the other side, and an aura helps only its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Side {
    Friendly,
    #[default]
    Hostile,
}

impl Side {
    pub(super) fn other(self) -> Self {
        match self {
            Self::Friendly => Self::Hostile,
            Self::Hostile => Self::Friendly,
        }
    }
}

/// The upright cylinder that attacks can hit.
#[derive(Clone, Copy)]
pub(super) struct Body {
    pub(super) who: ActorId,
    pub(super) position: DVec2,
    pub(super) radius: f64,
    /// The height of its lower end. A jump leaves that where it began, since the tables say which
    /// attacks a jump avoids.
    pub(super) foot: f64,
    pub(super) height: f64,
}

impl Body {
    /// The point on its axis that is this share of the way up.
    pub(super) fn at(self, share: f64) -> DVec3 {
        self.position.extend(self.foot + self.height * share)
    }

    /// The height within it that is nearest to `z`.
    pub(super) fn nearest_height(self, z: f64) -> f64 {
        z.clamp(self.foot, self.foot + self.height)
    }

    /// How far it is wholly above or below another, or 0 if they share a height.
    pub(super) fn gap_to(self, other: Self) -> f64 {
        (self.foot - other.foot - other.height).max(other.foot - self.foot - self.height).max(0.0)
    }
}

impl Enemy {
    pub(super) fn body(&self, rules: &Rules) -> Body {
        let monster = &rules.monsters[&self.kind];
        let build = self.build(monster);
        let size = f64::from(build.size);
        Body {
            who: self.id,
            position: self.position,
            radius: build.radius.max(SPRITE_WIDTH_SHARE * size / 2.0),
            foot: self.footing.height,
            height: (size + monster.hover).min(size.max(1.0)),
        }
    }
}

impl RoomState {
    /// A monster's index among [`Self::enemies`], if it is in this room.
    pub(super) fn index_of(&self, id: ActorId) -> Option<usize> {
        self.enemies.binary_search_by_key(&id, |enemy| enemy.id).ok()
    }

    pub(crate) fn enemy(&self, id: ActorId) -> Option<&Enemy> {
        self.index_of(id).map(|index| &self.enemies[index])
    }
}

impl TickContext<'_> {
    /// Gives a new monster its id, and returns its index.
    pub(super) fn add_enemy(&mut self, mut enemy: Enemy) -> usize {
        enemy.id = ActorId::Monster(*self.monster_count);
        *self.monster_count += 1;
        self.room_state.enemies.push(enemy);
        self.room_state.enemies.len() - 1
    }

    pub(super) fn fighter(&mut self, who: ActorId) -> Option<&mut Fighter> {
        match who {
            ActorId::Player => Some(self.vitals),
            _ => self.room_state.index_of(who).map(|at| &mut self.room_state.enemies[at].fighter),
        }
    }

    pub(super) fn player_body(&self) -> Body {
        Body {
            who: ActorId::Player,
            position: self.player.position,
            radius: self.rules.movement.radius,
            foot: self.player.footing.height,
            height: STANDING_HEADROOM,
        }
    }

    pub(super) fn body_of(&self, enemy: &Enemy) -> Body {
        enemy.body(self.rules)
    }

    /// The bodies of all who live and fight on a side. Nothing reaches into a snare.
    pub(super) fn bodies_on(&self, side: Side) -> Vec<Body> {
        let is_wanted = |it: &&Enemy| it.side == side && it.fighter.health > 0 && !it.is_snared();
        let (enemies, body) = (&self.room_state.enemies, |enemy| self.body_of(enemy));
        match side {
            Side::Hostile => enemies.iter().filter(is_wanted).map(body).collect(),
            Side::Friendly => {
                let friends = self.friends.iter().map(|&index| &enemies[index]).filter(is_wanted);
                [self.player_body()].into_iter().chain(friends.map(body)).collect()
            }
        }
    }
}
