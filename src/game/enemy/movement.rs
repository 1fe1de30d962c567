//! How a hunting monster moves.

use glam::DVec2;

use crate::game::{TICKS_PER_SECOND, TickContext, collision, sight};
use crate::level::Tile;
use crate::rules::Behaviour;

/// How many tiles a monster may be from its preferred range before it moves to correct that.
const SLACK: f64 = 1.0;
/// The gap that a monster leaves between its body and the player's, in tiles.
const GAP: f64 = 0.15;
const WEAVE_TICKS: u32 = 40;
/// The chance each tick that a circling monster changes direction, in ten-thousandths.
const REVERSE_CHANCE: u32 = 80;

impl TickContext<'_> {
    /// Moves a monster as its behaviour says. With `must_close` it does not keep its distance.
    pub(super) fn chase(&mut self, index: usize, sees_player: bool, must_close: bool) {
        let (monster, enemy) = (self.monster(index), &self.room_state.enemies[index]);
        let to_player = self.player.position - enemy.position;
        let (towards, distance) = (to_player.normalize_or(enemy.facing), to_player.length());
        let (aside, surplus) = (towards.perp() * enemy.side, distance - monster.range);
        let weave = if (enemy.ticks / WEAVE_TICKS).is_multiple_of(2) { aside } else { -aside };
        let stands_off = sees_player && !must_close && surplus < SLACK;
        let heading = match monster.behaviour {
            Behaviour::KeepAway if stands_off && surplus < -SLACK => -towards + aside / 2.0,
            Behaviour::KeepAway if stands_off => DVec2::ZERO,
            Behaviour::Circle if stands_off => aside + towards * surplus.max(-1.0),
            _ if sees_player && distance < monster.radius + self.rules.movement.radius + GAP => {
                DVec2::ZERO
            }
            _ if !self.is_straight_walk(enemy.position) => self.along_path(index),
            Behaviour::Weave if distance > 2.0 => towards + weave * 0.6,
            _ => towards,
        }
        .normalize_or_zero();

        let fighter = &self.room_state.enemies[index].fighter;
        let speed = (f64::from(fighter.stats.speed) / 100.0).min(60.0) * fighter.speed_factor();
        let is_blocked = !self.move_enemy(index, heading * speed);
        let is_circling = monster.behaviour == Behaviour::Circle;
        let reverses = is_blocked || (is_circling && self.random.chance(REVERSE_CHANCE));
        let enemy = &mut self.room_state.enemies[index];
        enemy.side = if reverses { -enemy.side } else { enemy.side };
        let looking =
            if stands_off || (sees_player && heading == DVec2::ZERO) { towards } else { heading };
        // The monster turns over a few ticks, so that its sprite does not flicker between
        // directions.
        enemy.facing =
            (enemy.facing + looking * 0.25 + enemy.facing.perp() * 1e-3).normalize_or(towards);
    }

    fn is_straight_walk(&self, from: DVec2) -> bool {
        let mut crossed = sight::cells_along(from, self.player.position - from)
            .skip(1)
            .take_while(|&(_, share)| share <= 1.0);
        crossed
            .all(|(cell, _)| self.surroundings().is_open(cell) || cell == self.player.pose().cell())
    }

    /// The offset to the next cell on a monster's path. A door on that cell is opened.
    fn along_path(&mut self, index: usize) -> DVec2 {
        let position = self.room_state.enemies[index].position;
        let Some(next) = self.flow_field().next(position.floor().as_ivec2()) else {
            return DVec2::ZERO;
        };
        if let Tile::Door(door) = self.room.tiles.get(next) {
            self.room_state.doors[usize::from(door)].open(&self.rules.movement);
        }
        next.as_dvec2() + 0.5 - position
    }

    /// Moves a monster for a tick, clear of other bodies. Returns whether it got at least half way.
    pub(super) fn move_enemy(&mut self, index: usize, velocity: DVec2) -> bool {
        let (from, radius) = (self.room_state.enemies[index].position, self.monster(index).radius);
        let step = velocity / f64::from(TICKS_PER_SECOND);
        // Assuming that all monsters have this one's radius spares a look-up for each pair.
        let enemies = &self.room_state.enemies;
        let others = self.crowd.near(enemies, from, 2.0 * radius).into_iter();
        let crowding: DVec2 = others
            .filter(|&other| other != index)
            .map(|other| collision::separation(from - enemies[other].position, 2.0 * radius))
            .sum();
        let wanted = step + (crowding / 4.0).clamp_length_max(radius / 4.0);
        let off_player = collision::separation(
            from + wanted - self.player.position,
            radius + self.rules.movement.radius,
        );
        let to = self.slide(from, wanted + off_player, radius);
        let enemy = &mut self.room_state.enemies[index];
        enemy.position = to;
        enemy.walked += step.length();
        (to - from).dot(step) >= step.length_squared() / 2.0
    }
}
