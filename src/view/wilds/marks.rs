//! Ground that is about to erupt: a ring of flames that closes in, and a warning on the HUD.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

use crate::game::{GroundMark, Side};
use crate::level::{Pose, Rgb};
use crate::scene::Actor;
use crate::ui::Sign;
use crate::ui::wilds_state::Threat;
use crate::view::scene_builder::SceneBuilder;

const RIM_SIGNS: u32 = 12;
const INNER_SIGNS: u32 = 5;
/// The HUD points to a mark whose rim is within this many tiles.
const WARNING_RANGE: f64 = 2.5;
const PLAIN: Rgb = [255, 190, 110];

impl SceneBuilder<'_> {
    /// A mark's radius, its colour, and how near it is to erupting, from 0 to 1.
    fn mark_look(&self, mark: &GroundMark) -> Option<(f64, Rgb, f64)> {
        let (rules, skill) = (&self.game.rules, &self.game.rules.skills[&mark.attack.skill]);
        let eruption = skill.eruption()?;
        let left = (f64::from(mark.ticks_left) + 1.0 - self.progress) / f64::from(eruption.delay);
        let colour = skill.element.as_ref().map_or(PLAIN, |id| rules.elements[id].colour);
        Some((eruption.splash, colour, (1.0 - left).max(0.0)))
    }

    /// Flat rings could hardly be seen from eye level, so these stand up, and grow.
    pub(super) fn mark_signs(&self, mark: &GroundMark) -> Vec<Actor> {
        let Some((radius, colour, done)) = self.mark_look(mark) else { return Vec::new() };
        let floor = self.floor_at(mark.position);
        let ring = |count: u32, radius: f64, size: f64, turn: f64| {
            (0..count).filter_map(move |index| {
                let way = DVec2::from_angle(TAU * f64::from(index) / f64::from(count) + turn);
                let foot = (mark.position + way * radius).extend(floor);
                self.sign(Sign::Flame, foot + DVec3::Z * size / 2.0, size, colour)
            })
        };
        let rim = ring(RIM_SIGNS, radius, 0.2 + 0.14 * done, done);
        rim.chain(ring(
            INNER_SIGNS,
            0.7 * radius * (1.0 - done),
            0.15 + 0.6 * done * done,
            -2.0 * done,
        ))
        .collect()
    }

    pub(super) fn threats(&self) -> Vec<Threat> {
        let pose = self.game.state.player.pose();
        let threat = |mark: &GroundMark| {
            let (radius, colour, _) = self.mark_look(mark)?;
            let way = mark.position - pose.position();
            let bearing = (Pose::yaw_of(way) - pose.yaw).rem_euclid(360.0) as f32;
            let gap = Some(way.length() - radius).filter(|&gap| gap <= WARNING_RANGE)?;
            Some(Threat { bearing: (gap > 0.0).then_some(bearing), colour })
        };
        let marks = self.game.room_state().marks.iter();
        marks.filter(|mark| mark.attack.side() == Side::Hostile).filter_map(threat).collect()
    }
}
