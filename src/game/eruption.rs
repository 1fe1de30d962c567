//! Attacks that mark the ground, and strike whoever is on a mark when it erupts.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::combat::Attack;
use super::{Event, TickContext};
use crate::rules::{Eruption, Id, Skill};

/// The most marks in a room, so that no table can slow the game.
const MAX_MARKS: usize = 200;
/// An eruption reaches this many tiles above and below its floor.
const HEIGHT: f64 = 1.0;
/// Marks that would be nearer to each other than this share of their radius are one.
const OVERLAP: f64 = 0.8;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct GroundMark {
    pub(crate) attack: Attack,
    pub(crate) position: DVec2,
    pub(crate) ticks_left: u32,
}

impl TickContext<'_> {
    /// Marks where a monster's quarry will be, then where it is, and then places round about.
    pub(super) fn mark_ground(&mut self, index: usize, skill: &Id<Skill>, eruption: Eruption) {
        let (now, ahead) = (self.quarry(index).position(), self.foresee(index, eruption.delay));
        let scatter =
            |_| DVec2::new(self.random.signed(), self.random.signed()).clamp_length_max(1.0);
        let others = Vec::from_iter((0..2 * eruption.count).map(scatter));
        let others = others.into_iter().map(|it| now.midpoint(ahead) + it * eruption.spread);
        let (attack, first) = (self.attack_by(Some(index), skill), self.room_state.marks.len());
        let most = MAX_MARKS.min(first + eruption.count as usize);
        for position in [ahead, now].into_iter().chain(others) {
            let marks = &self.room_state.marks;
            let is_apart =
                |it: &GroundMark| it.position.distance(position) >= OVERLAP * eruption.splash;
            if marks.len() < most
                && marks[first..].iter().all(is_apart)
                && self.surroundings().is_open(position.floor().as_ivec2())
            {
                let mark =
                    GroundMark { attack: attack.clone(), position, ticks_left: eruption.delay };
                self.room_state.marks.push(mark);
                self.events.push(Event::Marked(position));
            }
        }
    }

    pub(super) fn run_marks(&mut self) {
        let marks = &mut self.room_state.marks;
        marks.iter_mut().for_each(|mark| mark.ticks_left = mark.ticks_left.saturating_sub(1));
        let due = Vec::from_iter(marks.extract_if(.., |mark| mark.ticks_left == 0));
        // Marks that erupt together strike a body once, however they overlap.
        let mut struck = Vec::new();
        for GroundMark { attack, position, .. } in due {
            let radius = self.rules.skills[&attack.skill].eruption().map_or(0.0, |it| it.splash);
            let floor = self.surroundings().floor(position.floor().as_ivec2(), 1.0);
            let (skill, at) = (attack.skill.clone(), position.extend(floor + HEIGHT / 2.0));
            self.events.push(Event::Impact { skill, at, radius, ray: None });
            for body in self.opponents(&attack) {
                let is_on = body.position.distance(position) <= radius
                    && (body.foot - floor).abs() <= HEIGHT;
                if is_on && !struck.contains(&body.who) {
                    struck.push(body.who);
                    self.strike(&attack, body.who, Some(position));
                }
            }
        }
    }
}
