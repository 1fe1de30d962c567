//! How a friend gets to a spot, and how it stands.

use glam::DVec2;

use super::Mate;
use super::formation::{MARGIN, Spot};
use crate::game::enemy::Course;
use crate::game::random::Random;
use crate::game::{Activity, ActorId, TICKS_PER_SECOND, TickContext, sight};
use crate::rules::wilds::PartyConst;

/// A friend within this many tiles of a spot is on it.
pub(super) const ARRIVED: f64 = 0.04;
/// Legs go no faster than at this many tiles a second, or a run would be a blur.
const FASTEST_GAIT: f64 = 2.8;

/// How a tick of walking went.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Progress {
    Straight,
    Roundabout,
    Stuck,
}

impl TickContext<'_> {
    /// Dice for a friend's small choices. They give the same rolls throughout `period` ticks.
    pub(super) fn whim(&self, index: usize, period: u32) -> Random {
        let ActorId::Monster(number) = self.room_state.enemies[index].id else {
            return Random::new(self.tick, 0);
        };
        // Each has a phase of its own, so that they do not all turn their heads together.
        let phase = Random::new(number.into(), 0).below(period.into());
        Random::new((self.tick + phase) / u64::from(period), number)
    }

    /// Moves a friend for a tick. Returns whether it got anywhere.
    pub(super) fn trot(&mut self, index: usize, course: Course, level: f64) -> bool {
        let second = f64::from(TICKS_PER_SECOND);
        let before = &self.room_state.enemies[index];
        let (from, walked) = (before.position, before.walked);
        self.move_enemy(index, course, level);
        let enemy = &mut self.room_state.enemies[index];
        let step = enemy.position - from;
        enemy.walked = walked + step.length().min(FASTEST_GAIT / second);
        let is_moving = step.length() * second > course.heading.length() / 5.0;
        let is_walking = is_moving && course.heading != DVec2::ZERO;
        if is_walking {
            enemy.turn(step.normalize(), enemy.facing);
        }
        match enemy.activity {
            Activity::Idle if is_walking => enemy.begin(Activity::Hunting),
            Activity::Hunting if !is_walking => enemy.begin(Activity::Idle),
            _ => {}
        }
        is_walking
    }

    /// Takes a friend towards a spot. Where the way is straight it goes at the velocity `direct`.
    pub(super) fn head_for(&mut self, index: usize, spot: Spot, direct: DVec2) -> Progress {
        let (course, progress) = match self.is_straight_walk(index, spot.position) {
            true => (direct.into(), Progress::Straight),
            false => {
                let path = self.along_path(index, spot.position.floor().as_ivec2());
                let course = path.unwrap_or_default();
                let heading = course.heading.normalize_or_zero() * direct.length();
                (Course { heading, ..course }, Progress::Roundabout)
            }
        };
        if self.trot(index, course, spot.ground) { progress } else { Progress::Stuck }
    }

    /// Takes a member towards a spot that moves at `drift`: the farther it is, the faster.
    pub(super) fn run_to(&mut self, mate: Mate, spot: Spot, drift: DVec2, top: f64) -> Progress {
        let (creature, constants) = (self.creature(mate), mate.constants);
        let way = spot.position - creature.position;
        let top = top * creature.fighter.speed_factor();
        let speed = (way.length() * constants.eagerness).max(constants.stroll_speed);
        let speed = speed.min(top).min(way.length() * f64::from(TICKS_PER_SECOND));
        let heading = self.way_round_player(mate, spot.position).unwrap_or(way).normalize_or_zero();
        self.head_for(mate.index, spot, (heading * speed + drift).clamp_length_max(top))
    }

    /// The way round the player's back, if a straight one would brush their face and there is room.
    fn way_round_player(&self, mate: Mate, goal: DVec2) -> Option<DVec2> {
        let (from, to) = (self.as_seen(self.creature(mate).position), self.as_seen(goal));
        let radius = self.face_radius(mate) + MARGIN;
        let way = to - from;
        let share = -from.dot(way) / way.length_squared();
        let is_brushing = share > 0.0 && share < 1.0 && (from + way * share).length() < radius;
        if !is_brushing || from.x.max(to.x) <= 0.0 || to.length() < radius {
            return None;
        }
        // It passes the player on the side of whichever end is in front.
        let side = if from.x > 0.0 { from.y } else { to.y }.signum();
        let beside = self.point_at(DVec2::new(0.0, side * radius));
        self.spot_towards(mate.index, self.players_spot(), beside)?;
        let spin = if from.y * to.y > 0.0 { from.perp_dot(to) } else { from.y }.signum();
        let outwards = from.normalize_or(DVec2::NEG_X);
        // From outside the circle it takes the tangent, and from inside it spirals out.
        let sine = (radius / from.length()).min(1.0);
        let inwards = (1.0 - sine * sine).sqrt() - (1.0 - from.length() / radius).max(0.0) * 2.0;
        let heading = outwards.perp() * spin * sine - outwards * inwards;
        Some(self.player.pose().forward().rotate(heading))
    }

    /// Has a friend stand, and turn towards a direction.
    pub(super) fn stand(&mut self, index: usize, looking: DVec2) {
        let ground = self.room_state.enemies[index].footing.ground;
        self.trot(index, Course::default(), ground);
        let enemy = &mut self.room_state.enemies[index];
        enemy.turn(looking.normalize_or(enemy.facing), enemy.facing);
    }

    /// Has a friend that stands hop for joy, if it has the headroom.
    pub(super) fn hop(&mut self, index: usize, constants: &PartyConst) {
        let walker = self.enemy_walker(index);
        let has_room =
            self.surroundings().clearance_of(walker).fits(walker.headroom + constants.hop_height);
        let can_hop = has_room && !self.monster(index).flies();
        let footing = &mut self.room_state.enemies[index].footing;
        if can_hop && footing.is_on_ground() {
            footing.leap(constants.hop_height);
        }
    }

    /// Where a friend with nothing to do looks: at the player as often as not, and else about it.
    pub(super) fn glance(&self, index: usize, constants: &PartyConst) -> DVec2 {
        let mut whim = self.whim(index, constants.glance_time);
        let to_player = self.player.position - self.room_state.enemies[index].position;
        match whim.chance(constants.fondness) {
            true => to_player,
            false => sight::rotated(DVec2::X, whim.signed() * 180.0),
        }
    }
}
