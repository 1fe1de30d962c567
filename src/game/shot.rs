//! Projectiles in flight.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::attack::Aim;
use super::combat::Attack;
use super::{ActorId, TICKS_PER_SECOND, TickContext, sight};
use crate::rules::Projectile;

/// The most shots in a room. Monsters fire no more beyond it, so a crowd cannot slow the game.
const MAX_SHOTS: usize = 500;
/// The share of its sprite's width with which a shot collides.
const SPRITE_WIDTH_SHARE: f64 = 0.6;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shot {
    pub(crate) attack: Attack,
    pub(crate) position: DVec3,
    /// The position a tick ago, for drawing between ticks.
    pub(crate) earlier: DVec3,
    pub(crate) direction: DVec2,
    slope: f64,
    /// The distance flown so far, in tiles.
    pub(crate) flown: f64,
    /// The tick of the launch, which the shots of one volley share.
    volley: u64,
    /// Whether another shot of the volley has hit the player, which makes this one harmless. A fan
    /// of shots would otherwise hit many times up close.
    is_spent: bool,
    /// The creature that a snare was thrown at, and flies after.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) quarry: Option<ActorId>,
}

impl TickContext<'_> {
    pub(super) fn launch(&mut self, attack: &Attack, projectile: &Projectile, aim: Aim) {
        if self.room_state.shots.len() >= MAX_SHOTS && !attack.is_players() {
            return;
        }
        let count = f64::from(projectile.count);
        // A full circle has as many gaps as shots.
        let gaps = if projectile.spread >= 360.0 { count } else { (count - 1.0).max(1.0) };
        let shot = |index: u32| Shot {
            attack: attack.clone(),
            position: aim.origin,
            earlier: aim.origin,
            direction: sight::rotated(
                aim.direction,
                (f64::from(index) - (count - 1.0) / 2.0) * projectile.spread / gaps,
            ),
            slope: aim.slope,
            flown: 0.0,
            volley: self.tick,
            is_spent: false,
            quarry: None,
        };
        self.room_state.shots.extend((0..projectile.count).map(shot));
    }

    pub(super) fn move_shots(&mut self) {
        let mut landed: Vec<(Option<ActorId>, u64)> = Vec::new();
        let mut shots = std::mem::take(&mut self.room_state.shots);
        shots.retain_mut(|shot| {
            shot.is_spent |= landed.contains(&(shot.attack.user, shot.volley));
            self.steer(shot);
            let end = self.move_shot(shot);
            if end == Some(None) {
                self.drop_if_snare(shot);
            }
            if end == Some(Some(ActorId::Player)) {
                landed.push((shot.attack.user, shot.volley));
            }
            end.is_none()
        });
        for shot in &mut shots {
            shot.is_spent |= landed.contains(&(shot.attack.user, shot.volley));
        }
        self.room_state.shots = shots;
    }

    fn steer(&self, shot: &mut Shot) {
        let quarry = shot.quarry.and_then(|id| self.room_state.enemy(id));
        let Some(quarry) = quarry.filter(|it| it.is_living_foe() && !it.is_snared()) else {
            return;
        };
        let way = self.body_of(quarry).at(0.5) - shot.position;
        if let Some(direction) = way.truncate().try_normalize() {
            (shot.direction, shot.slope) = (direction, way.z / way.truncate().length());
        }
    }

    /// Moves a shot for a tick. Returns `Some` once it has ended, with whomever it hit.
    fn move_shot(&mut self, shot: &mut Shot) -> Option<Option<ActorId>> {
        let skill = &self.rules.skills[&shot.attack.skill];
        let Some(projectile) = skill.projectile() else { return Some(None) };
        let step = projectile.speed / f64::from(TICKS_PER_SECOND);
        let aim = Aim { origin: shot.position, direction: shot.direction, slope: shot.slope };
        let met =
            self.trace(&shot.attack, aim, step, f64::from(projectile.size) * SPRITE_WIDTH_SHARE);
        (shot.earlier, shot.position, shot.flown) =
            (shot.position, aim.at(step), shot.flown + step);
        match met {
            Some((distance, target)) => {
                if !shot.is_spent {
                    let from = aim.at(-1.0).truncate();
                    self.resolve_impact(
                        &shot.attack,
                        (aim, distance),
                        target,
                        projectile.splash,
                        from,
                    );
                }
                Some(target)
            }
            None => (shot.flown >= skill.delivery.reach).then_some(None),
        }
    }
}
