//! The marks that shots leave, and the particles of impacts and fires.

use glam::{DVec3, Vec3};

use super::feedback::Impact;
use super::scene_builder::{SceneBuilder, ambient, unit_colour};
use crate::level::{Motion, PlacedLight};
use crate::scene::{Decor, Emitter, EmitterKind, Mark};

const COOLING_SECONDS: f64 = 1.6;
const EMBER_BRIGHTNESS: f32 = 9.0;
/// The colour of an impact that has no element.
const PLAIN_SPARKS: [u8; 3] = [255, 190, 110];
/// Fires are seen to spark from this far, and only the nearest so many.
const FIRE_REACH: f32 = 16.0;
const MAX_FIRES: usize = 32;
/// How far above its floor a fire's embers begin.
const FIRE_HEIGHT: f32 = 0.6;

impl SceneBuilder<'_> {
    pub(super) fn decor(&self) -> Decor {
        if ambient(self.game.surroundings().room).is_none() {
            return Decor::default();
        }
        let impacts = || self.feedback.impacts.iter();
        let marks = impacts().filter_map(|(tick, impact)| self.mark(*tick, impact));
        let sparks = impacts().rev().filter_map(|(tick, impact)| self.sparks(*tick, impact));
        Decor { marks: marks.collect(), emitters: self.fires().chain(sparks).collect() }
    }

    fn colour_of(&self, impact: &Impact) -> [u8; 3] {
        impact.element.as_ref().map_or(PLAIN_SPARKS, |id| self.game.rules.elements[id].colour)
    }

    fn mark(&self, tick: u64, impact: &Impact) -> Option<Mark> {
        let way = impact.way.filter(|_| impact.leaves_mark)?;
        let heat = (1.0 - self.age(tick) / COOLING_SECONDS).max(0.0).powi(2) as f32;
        Some(Mark {
            centre: impact.at.as_vec3(),
            radius: 0.12 + 0.2 * impact.radius.min(2.0) as f32,
            way: way.as_vec3(),
            glow: unit_colour(self.colour_of(impact)) * heat * EMBER_BRIGHTNESS,
            seed: impact.number,
        })
    }

    fn sparks(&self, tick: u64, impact: &Impact) -> Option<Emitter> {
        let age = Some(self.age(tick) as f32).filter(|&age| age < Emitter::LIFE)?;
        let back = -impact.way.unwrap_or(DVec3::ZERO);
        let place = impact.at + back * 0.05;
        Some(Emitter {
            kind: impact.way.map_or(EmitterKind::ImpactOnBody, |_| EmitterKind::ImpactOnStone),
            place: place.as_vec3(),
            way: back.as_vec3(),
            floor: self.floor_at(place.truncate()).min(place.z) as f32,
            size: 1.0 + impact.radius.min(3.0) as f32,
            age,
            colour: self.colour_of(impact),
            seed: impact.number,
        })
    }

    /// A light is taken for a fire if it flickers and is warm.
    fn fires(&self) -> impl Iterator<Item = Emitter> {
        let player = self.game.state.player.position.as_vec2();
        let distance = |light: &PlacedLight| player.distance(light.cell.as_vec2() + 0.5);
        let is_fire = |light: &&PlacedLight| {
            let [red, green, blue] = light.colour;
            light.motion == Motion::Flicker && red > green && green > blue
        };
        let lights = self.game.surroundings().room.lights.iter().filter(is_fire);
        let mut fires = Vec::from_iter(lights.filter(|light| distance(light) < FIRE_REACH));
        fires.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        fires.into_iter().take(MAX_FIRES).map(|light| {
            let centre = light.cell.as_dvec2() + 0.5;
            let floor = self.floor_at(centre) as f32;
            Emitter {
                kind: EmitterKind::Fire,
                place: centre.as_vec2().extend(floor + FIRE_HEIGHT),
                way: Vec3::Z,
                floor,
                size: 1.0,
                age: 0.0,
                colour: light.colour,
                seed: (light.cell.y << 12 | light.cell.x) as u32,
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use crate::app::Playthrough;
    use crate::content::{LoadOptions, LoadedLevel};
    use crate::game::{Button, Command};
    use crate::level::{Pose, Start};
    use crate::scene::{Decor, EmitterKind};
    use crate::view::ViewOptions;

    /// A lit room whose inner wall faces south at y = 3, with a door in its middle.
    fn range(pose: Pose) -> Playthrough {
        let text = "@STAGE 1\n@PROPERTY brightness 1\n@DEF d door\n@ROOM 0 START\n@SIZE 7 7\n@MAP\n\
                    WWWWWWW\nW.....W\nWWWdWWW\nW.....W\nW.....W\nW.....W\nWWWEWWW\n@END\n";
        let loaded = LoadedLevel::from_bytes("test.stage", text.as_bytes(), LoadOptions::default());
        let loaded = loaded.unwrap_or_else(|fault| panic!("{fault}"));
        Playthrough::new(loaded, Start { room: 0, pose }, ViewOptions::default())
    }

    /// What shows so many ticks after one shot of the pistol.
    fn after_a_shot(pose: Pose, ticks: u32) -> Decor {
        let (mut playthrough, mut fire) = (range(pose), Command::default());
        fire.buttons.press(Button::Fire);
        playthrough.tick(fire).unwrap();
        (0..ticks).for_each(|_| playthrough.tick(Command::default()).unwrap());
        playthrough.scene().decor
    }

    #[test]
    fn a_shot_leaves_a_mark_on_the_surface_that_it_hit_which_cools_and_stays() {
        let at_wall = Pose::new(1.5, 5.0, 0.0);
        let Decor { marks, emitters } = after_a_shot(at_wall, 20);
        assert!(marks[0].centre.abs_diff_eq(Vec3::new(1.5, 3.0, 0.5), 0.06), "{marks:?}");
        assert!((marks[0].centre.y - 3.0).abs() < 1e-4 && marks[0].glow != Vec3::ZERO);
        assert_eq!(emitters[0].kind, EmitterKind::ImpactOnStone);
        assert!(emitters[0].way.y > 0.9, "it throws back towards the player");

        let later = after_a_shot(at_wall, 600);
        assert_eq!((later.marks[0].centre, later.marks[0].glow), (marks[0].centre, Vec3::ZERO));
        assert_eq!(later.emitters, []);

        // From 0.5 up and at 30° down, the floor is √3 / 2 away.
        let marks = after_a_shot(Pose { pitch: -30.0, ..at_wall }, 20).marks;
        assert!(marks[0].centre.abs_diff_eq(Vec3::new(1.5, 5.0 - 0.866, 0.0), 0.06), "{marks:?}");
    }

    #[test]
    fn a_door_sparks_but_takes_no_mark() {
        let Decor { marks, emitters } = after_a_shot(Pose::new(3.5, 5.0, 0.0), 20);
        assert_eq!((marks.len(), emitters.len()), (0, 1));
    }
}
