//! Where a guardian expects the player to be. It follows a curve as well as a line, so that only a
//! change of course fools it.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::game::{ActorId, TICKS_PER_SECOND, TickContext};
use crate::level::STEP;
use crate::rules::{Form, Skill};

/// It looks no further ahead than this.
const HORIZON: u32 = 3 * TICKS_PER_SECOND;
/// Each tick has this share in the bend that it believes in.
const LEARNING: f64 = 0.1;
/// A greater sine from one step to the next is a swerve, which says nothing of what will follow.
const SHARPEST: f64 = 0.15;
/// A longer step than this, in tiles, is no walk.
const LONGEST_STEP: f64 = 0.5;

/// What a guardian has seen of the player's course.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Track {
    position: DVec2,
    step: DVec2,
    /// The sine of the angle by which each step turns from the one before.
    bend: f64,
}

impl Track {
    pub(super) fn follow(&mut self, position: DVec2) {
        let step = Some(position - self.position).filter(|it| it.length() < LONGEST_STEP);
        let step = step.unwrap_or_default();
        let sine = self.step.normalize_or_zero().perp_dot(step.normalize_or_zero());
        let is_smooth = sine.abs() <= SHARPEST && self.step.dot(step) > 0.0;
        let bend = if is_smooth { self.bend + (sine - self.bend) * LEARNING } else { 0.0 };
        *self = Self { position, step, bend };
    }

    /// The position at each tick to come.
    fn course(self) -> impl Iterator<Item = DVec2> {
        let turn = DVec2::new((1.0 - self.bend * self.bend).sqrt(), self.bend);
        let onward = move |&(position, step): &(DVec2, DVec2)| {
            Some((position + turn.rotate(step), turn.rotate(step)))
        };
        std::iter::successors(Some((self.position, self.step)), onward).map(|it| it.0)
    }
}

impl TickContext<'_> {
    /// Where a monster expects its quarry at each tick from now, until something stops it. Any but a
    /// guardian expects it to stay put.
    fn expected_course(&self, index: usize) -> impl Iterator<Item = DVec2> {
        let (enemy, quarry) = (&self.room_state.enemies[index], self.quarry(index));
        let duel = enemy.duel.filter(|_| quarry.body.who == ActorId::Player);
        let (around, mut ground) = (self.surroundings(), quarry.ground);
        let is_free = move |position: &DVec2| {
            let cell = position.floor().as_ivec2();
            let before = std::mem::replace(&mut ground, around.floor(cell, 1.0));
            around.is_open(cell) && ground <= before + STEP
        };
        let ahead = duel.into_iter().flat_map(|duel| duel.track.course().skip(1));
        std::iter::once(quarry.position()).chain(ahead.take(HORIZON as usize).take_while(is_free))
    }

    /// Where a monster expects its quarry in so many ticks.
    pub(in crate::game) fn foresee(&self, index: usize, ticks: u32) -> DVec2 {
        self.expected_course(index).take(ticks as usize + 1).last().unwrap_or_default()
    }

    /// Where a skill that is let go in so many ticks would meet the monster's quarry.
    pub(super) fn meeting_point(&self, index: usize, skill: &Skill, wait: u32) -> DVec2 {
        let speed = match &skill.delivery.form {
            Form::Projectile(projectile) => projectile.speed,
            Form::Charge { speed } => *speed,
            _ => return self.foresee(index, wait),
        };
        let enemy = &self.room_state.enemies[index];
        let mut meeting = enemy.position;
        for (tick, position) in (0..).zip(self.expected_course(index)) {
            let flown = speed * (f64::from(tick) - f64::from(wait)) / f64::from(TICKS_PER_SECOND);
            meeting = position;
            if flown + enemy.bulk() >= enemy.position.distance(position) {
                break;
            }
        }
        meeting
    }
}
