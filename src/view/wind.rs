//! A gust, as specks that stream past the player.

use glam::{DVec3, dvec3};

use super::scene_builder::SceneBuilder;
use super::wilds::SIGNS;
use crate::game::Gust;
use crate::scene::Actor;
use crate::ui::Sign;

/// How many trails a gust has at its height, and how many specks make each.
const TRAILS: u32 = 22;
const SPECKS: u32 = 4;
/// The trails fill a box of this size round the eye, along the wind, across it and up.
const BOX: DVec3 = dvec3(12.0, 7.0, 1.8);
/// In tiles a second. It is faster than the push, so that it looks like a gale.
const SPEED: f64 = 9.0;
/// Multiples of these irrational numbers spread evenly over a box.
const SPREAD: DVec3 = dvec3(0.819_172_513_4, 0.671_043_606_7, 0.549_700_477_9);

impl SceneBuilder<'_> {
    pub(super) fn wind_specks(&self) -> impl Iterator<Item = Actor> {
        let Gust { velocity, strength } = self.game.gust().unwrap_or_default();
        let player = &self.game.state.player;
        let (ahead, eye) = (velocity.normalize_or_zero(), player.eye(&self.game.rules.movement));
        let trails = 0..(f64::from(TRAILS) * strength * strength).ceil() as u32;
        trails.flat_map(|trail| (0..SPECKS).map(move |speck| (trail, speck))).filter_map(
            move |(trail, speck)| {
                let start =
                    SPREAD * f64::from(trail + 1) + DVec3::X * self.seconds() * SPEED / BOX.x;
                let at = (start.fract() - 0.5) * BOX - DVec3::X * 0.11 * f64::from(speck);
                let height = eye + 0.4 + at.z + 0.12 * libm::sin(1.3 * at.x + f64::from(trail));
                let centre = (player.position + ahead * at.x + ahead.perp() * at.y).extend(height);
                let actor = self.spot(SIGNS, centre, 0.075 - 0.014 * f64::from(speck))?;
                Some(Actor { frame: Sign::Speck as u32, ..actor })
            },
        )
    }
}
