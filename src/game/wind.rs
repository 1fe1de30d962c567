//! Wind: gusts that come in a steady rhythm, and push a player who is not braced or sheltered.

use glam::DVec2;

use super::{Event, Game, Player, Surroundings, TICKS_PER_SECOND, TickContext, sight};
use crate::rules::Rules;
use crate::rules::wilds::Twist;

/// The shares of the time between gusts at which the wind begins to rise, and then to push.
const RISES_AT: f64 = 0.5;
const PUSHES_AT: f64 = 0.7;
/// Anything solid at waist height gives shelter for this many tiles.
const SHELTER: f64 = 1.25;
const WAIST: f64 = 0.35;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Gust {
    /// In tiles a second.
    pub(crate) velocity: DVec2,
    /// It rises from 0 as a warning, and pushes at 1.
    pub(crate) strength: f64,
}

fn strength(tick: u64, period: u32) -> f64 {
    let share = (tick % u64::from(period)) as f64 / f64::from(period);
    ((share - RISES_AT) / (PUSHES_AT - RISES_AT)).clamp(0.0, 1.0)
}

impl Surroundings<'_> {
    /// A guardian's gale blows away from it, in place of the room's own wind.
    fn gust(self, rules: &Rules, player: &Player, stage_tick: u64) -> Option<Gust> {
        let gale = || {
            let wilds =
                rules.wilds.as_ref().filter(|_| self.room_state.twist(rules) == Twist::Gale)?;
            let away = (player.position - self.room_state.boss(rules)?.position).try_normalize()?;
            Some(away * wilds.guardian.gale_speed)
        };
        let strength =
            Some(strength(stage_tick, rules.movement.gust_time)).filter(|&it| it > 0.0)?;
        Some(Gust { velocity: gale().or(self.room.wind)?, strength })
    }
}

impl Game {
    /// The wind at the player, unless it is calm.
    pub(crate) fn gust(&self) -> Option<Gust> {
        let stage_tick = self.state.tick.saturating_sub(self.state.stage_began);
        self.surroundings().gust(&self.rules, &self.state.player, stage_tick)
    }
}

impl TickContext<'_> {
    pub(super) fn blow(&mut self) {
        let (around, player, movement) = (self.surroundings(), *self.player, &self.rules.movement);
        let Some(gust) = around.gust(self.rules, &player, self.stage_tick) else { return };
        let waist = player.position.extend(player.feet(movement) + WAIST);
        let upwind = waist - (gust.velocity.normalize_or_zero() * SHELTER).extend(0.0);
        let is_exposed = !player.is_braced(movement) && sight::is_visible(around, waist, upwind);
        if strength(self.stage_tick.saturating_sub(1), movement.gust_time) == 0.0 {
            self.events.push(Event::Gusted);
        }
        if gust.strength == 1.0 && is_exposed {
            self.shift_player(gust.velocity / f64::from(TICKS_PER_SECOND));
        }
    }
}
