//! How a hunting monster moves.

use glam::DVec2;

use super::Enemy;
use super::route::Course;
use crate::game::walking::Walker;
use crate::game::{Side, TICKS_PER_SECOND, TickContext, collision};
use crate::level::{Build, Cell, STEP, cells_along};
use crate::rules::Behaviour;

/// How many tiles a monster may be from its preferred range before it moves to correct that.
const SLACK: f64 = 1.0;
/// The gap that a monster leaves between its body and its quarry's, in tiles.
const GAP: f64 = 0.15;
const WEAVE_TICKS: u32 = 40;
/// The chance each tick that a circling monster changes direction, in ten-thousandths.
const REVERSE_CHANCE: u32 = 80;

impl Enemy {
    /// Turns a little towards a unit vector, so that its sprite does not flicker between
    /// directions.
    pub(in crate::game) fn turn(&mut self, looking: DVec2, otherwise: DVec2) {
        self.facing =
            (self.facing + looking * 0.25 + self.facing.perp() * 1e-3).normalize_or(otherwise);
    }
}

impl TickContext<'_> {
    /// Moves a monster as its behaviour says. With `must_close` it does not keep its distance.
    pub(super) fn chase(&mut self, index: usize, sees_quarry: bool, must_close: bool) {
        let holds_ground = sees_quarry && self.has_high_ground(index);
        let (monster, enemy) = (self.monster(index), &self.room_state.enemies[index]);
        let quarry = self.quarry(index);
        let way = quarry.position() - enemy.position;
        let (towards, distance) = (way.normalize_or(enemy.facing), way.length());
        let (aside, surplus) =
            (towards.perp() * enemy.veer, distance - enemy.bulk() - monster.range);
        let weave = if (enemy.ticks / WEAVE_TICKS).is_multiple_of(2) { aside } else { -aside };
        let stands_off = sees_quarry && !must_close && surplus < SLACK;
        let touching = enemy.build(monster).radius + quarry.radius + GAP;
        let mut course: Course = match monster.behaviour {
            _ if holds_ground => Course::default(),
            Behaviour::KeepAway if stands_off && surplus < -SLACK => {
                (-towards + aside / 2.0).into()
            }
            Behaviour::KeepAway if stands_off => Course::default(),
            Behaviour::Circle if stands_off => (aside + towards * surplus.max(-1.0)).into(),
            _ if sees_quarry
                && distance < touching
                && self.rise_to_quarry(index).abs() <= 2.0 * STEP =>
            {
                Course::default()
            }
            _ if !self.is_straight_walk(index, quarry.position()) => {
                // With no path, it comes as near as a ledge or its own size lets it.
                let approaches = sees_quarry && (!self.room.is_flat() || enemy.bulk() > 0.0);
                self.along_path(index, quarry.cell()).unwrap_or(if approaches {
                    towards.into()
                } else {
                    Course::default()
                })
            }
            Behaviour::Weave if distance > 2.0 => (towards + weave * 0.6).into(),
            _ => towards.into(),
        };
        let heading = course.heading.normalize_or_zero();

        course.heading = heading * self.room_state.enemies[index].fighter.speed();
        let is_blocked = !self.move_enemy(index, course, quarry.ground);
        let is_circling = monster.behaviour == Behaviour::Circle;
        let reverses = is_blocked || (is_circling && self.random.chance(REVERSE_CHANCE));
        let enemy = &mut self.room_state.enemies[index];
        enemy.veer = if reverses { -enemy.veer } else { enemy.veer };
        let looking =
            if stands_off || (sees_quarry && heading == DVec2::ZERO) { towards } else { heading };
        enemy.turn(looking, towards);
    }

    /// Moves a monster for a tick at the velocity of `course`, clear of other bodies. A flier
    /// makes for the height `level`. Returns whether it got at least half way.
    pub(in crate::game) fn move_enemy(&mut self, index: usize, course: Course, level: f64) -> bool {
        let (flies, mut step) =
            (self.monster(index).flies(), course.heading / f64::from(TICKS_PER_SECOND));
        if flies && !self.room.is_flat() {
            self.fly(index, step.normalize_or_zero(), level);
        }
        let walker @ Walker { position: from, radius, .. } = self.enemy_walker(index);
        if !flies && self.is_wading(from, walker.feet) {
            step *= self.rules.movement.wade_factor;
        }
        let mut wanted =
            step + (self.crowding(index) / 4.0).clamp_length_max(radius.min(Build::NARROW) / 4.0);
        let enemy = &self.room_state.enemies[index];
        if enemy.side == Side::Hostile && self.is_level_with_player(enemy) {
            let radii = radius + self.rules.movement.radius;
            wanted += collision::separation(from + wanted - self.player.position, radii);
        }

        let (around, own) = (self.surroundings(), from.floor().as_ivec2());
        let lowest = course.drop_to.unwrap_or(around.floor(own, 1.0)) - self.gait(index).stride();
        let shuns = |cell: Cell| {
            !flies
                && (around.floor(cell, 1.0) < lowest || (around.hurts(cell) && !around.hurts(own)))
        };
        let (to, ground) = around.walk(walker, wanted, &shuns);
        let enemy = &mut self.room_state.enemies[index];
        match flies && ground <= walker.feet {
            true => enemy.footing.ground = ground,
            false => enemy.footing.walk_onto(ground),
        }
        enemy.position = to;
        enemy.walked += step.length();
        (to - from).dot(step) >= step.length_squared() / 2.0
    }

    /// The push that would part a monster from those that it overlaps.
    fn crowding(&mut self, index: usize) -> DVec2 {
        let (greatest_bulk, own) = (self.greatest_bulk(), self.enemy_walker(index));
        // Assuming that all narrow monsters have this one's radius spares a look-up for each pair.
        let radii = own.radius + own.radius.min(Build::NARROW);
        let enemies = &self.room_state.enemies;
        let others = self.crowd.near(enemies, own.position, radii + greatest_bulk).into_iter();
        let is_level = |other: &&Enemy| {
            let headroom = other.unusual_build.map_or(own.headroom.min(1.0), Build::headroom);
            (-headroom..own.headroom).contains(&(other.footing.height - own.feet))
        };
        let others = others.filter(|&other| other != index).map(|it| &enemies[it]).filter(is_level);
        others.map(|it| collision::separation(own.position - it.position, radii + it.bulk())).sum()
    }

    /// Takes a flier towards a level, as far as the cell that it heads for allows.
    fn fly(&mut self, index: usize, direction: DVec2, mut wanted: f64) {
        let (around, walker) = (self.surroundings(), self.enemy_walker(index));
        let here = around.clearance_of(walker);
        let ahead = walker.position + direction * (walker.radius + 2.0 * STEP);
        // The nearest cell that is in the way has the last word.
        let cells = cells_along(ahead, walker.position - ahead).take_while(|it| it.1 <= 1.0);
        for there in cells
            .filter(|it| !around.room.tiles.get(it.0).is_wall())
            .map(|it| around.clearance(it.0))
        {
            if here.with(there).fits(walker.headroom) {
                wanted = wanted.min(there.ceiling - walker.headroom).max(there.floor);
            }
        }
        let wanted = wanted.min(here.ceiling - walker.headroom).max(here.floor);
        let most = self.rules.movement.climb_speed / f64::from(TICKS_PER_SECOND);
        let height = wanted.clamp(walker.feet - most, walker.feet + most);
        self.room_state.enemies[index].footing.height = height;
    }

    /// Lets a monster fall for a tick, unless it stands or flies.
    pub(super) fn fall(&mut self, index: usize) {
        let enemy = &self.room_state.enemies[index];
        if !enemy.footing.is_on_ground()
            && (enemy.fighter.health == 0 || !self.monster(index).flies())
        {
            self.room_state.enemies[index].footing.fall();
        }
    }
}
