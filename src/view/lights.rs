//! A room's own lights as they flicker and move, and those that shots and flashes add.

use glam::{DVec2, DVec3, Vec2, Vec3};

use super::actors::BURST_SECONDS;
use super::scene_builder::{SceneBuilder, ambient, unit_colour};
use super::wilds::skill_of;
use crate::game::sight;
use crate::level::{Lantern, Motion, PlacedLight};
use crate::rules::{Element, Id};
use crate::scene::Light;

/// How many dynamic lights shine at once. Each costs frame time, so only the nearest are kept.
const MAX_DYNAMIC_LIGHTS: usize = 4;
/// The radius of the light around a boss, which sets it apart from other monsters.
const AURA_RADIUS: f32 = 3.0;
const CAGE_RADIUS: f32 = 2.2;
const CAGE_LIGHT: Vec3 = Vec3::new(0.3, 1.0, 0.9);
const FLASH_SECONDS: f64 = 0.1;
const WALL_CLEARANCE: f64 = 0.25;
const HEIGHT: f32 = 0.6;
/// The radius of an orbiting light's path, which keeps it a quarter of a tile from any wall.
const ORBIT_RADIUS: f32 = 0.24;

fn at_time(light: &PlacedLight, height: f32, seconds: f64) -> Light {
    // Neighbours get unrelated phases, so that a row of torches does not pulse as one.
    let phase = f64::from(light.cell.x * 7 + light.cell.y * 13);
    let wave = |radians_per_second: f64, offset: f64| {
        libm::sin(seconds * radians_per_second + phase + offset) as f32
    };
    let (offset, strength) = match light.motion {
        Motion::Steady => (Vec2::ZERO, 1.0),
        Motion::Flicker => (
            Vec2::new(wave(9.1, 1.0), wave(7.3, 2.0)) * 0.02,
            0.9 + 0.05 * wave(5.0, 0.0) + 0.03 * wave(13.7, 3.0) + 0.02 * wave(29.3, 4.0),
        ),
        Motion::Orbit => {
            (Vec2::new(wave(1.5, 0.0), wave(1.5, std::f64::consts::FRAC_PI_2)) * ORBIT_RADIUS, 1.0)
        }
    };
    let centre = light.cell.as_vec2() + 0.5;
    Light {
        position: centre + offset,
        height,
        anchor: (light.motion != Motion::Orbit).then_some(centre),
        casts_shadows: true,
        radius: light.radius,
        colour: unit_colour(light.colour) * strength,
    }
}

impl SceneBuilder<'_> {
    pub(super) fn lights(&self) -> Vec<Light> {
        let room = self.game.surroundings().room;
        let mut lights = if ambient(room).is_some() { self.dynamic_lights() } else { Vec::new() };
        let left = 1.0 - self.darkness();
        lights.extend(self.lantern());
        lights.extend(room.lights.iter().filter(|_| left > 0.0).map(|light| {
            let height = self.light_height(light.cell.as_dvec2() + 0.5, HEIGHT);
            let light = at_time(light, height, self.seconds());
            Light { colour: light.colour * left, ..light }
        }));
        lights
    }

    fn lantern(&self) -> Option<Light> {
        let Lantern { colour, radius } = self.game.surroundings().room.look.lantern?;
        let (from, to) = (self.previous_player, &self.game.state.player);
        let position = from.position.lerp(to.position, self.progress);
        let at = position.extend(to.footing.shown(self.progress) + f64::from(HEIGHT));
        let light = self.dynamic_light(None, at, radius, 1.0)?;
        // Each of its shadows would be hidden behind what casts it.
        Some(Light { colour: unit_colour(colour), casts_shadows: false, ..light })
    }

    /// The height of a light that is `lift` above its floor, or as near as a low ceiling allows.
    fn light_height(&self, position: DVec2, lift: f32) -> f32 {
        let floor = self.floor_at(position) as f32;
        let headroom = self.static_scene.ceiling_at(position) - floor;
        floor + lift.min((headroom - WALL_CLEARANCE as f32).max(headroom / 2.0))
    }

    fn dynamic_lights(&self) -> Vec<Light> {
        let (rules, player) = (&self.game.rules, self.game.state.player.position);
        let shots = self.game.room_state().shots.iter().filter_map(|shot| {
            let (skill, at) = (
                &rules.skills[&shot.attack.skill],
                shot.earlier.lerp(shot.position, self.progress),
            );
            self.dynamic_light(skill.element.as_ref(), at, skill.projectile()?.glow, 0.6)
        });
        let blasts = self.feedback.bursts.iter().filter_map(|(tick, burst)| {
            let left = 1.0 - self.age(*tick) / BURST_SECONDS;
            self.dynamic_light(
                Some(&burst.element),
                burst.at,
                3.0 * burst.radius as f32,
                1.3 * left,
            )
        });
        let flash = self.feedback.fired.filter(|_| self.is_armed).and_then(|tick| {
            let weapon = &rules.weapons[&self.game.state.inventory.in_hand];
            let left = 1.0 - self.age(tick) / FLASH_SECONDS;
            self.dynamic_light(
                skill_of(self.game, weapon).element.as_ref(),
                player.extend(self.game.state.player.footing.height + 0.45),
                weapon.flash,
                0.6 * left,
            )
        });
        let aura = self.game.boss().and_then(|boss| {
            let at =
                boss.earlier.lerp(boss.position, self.progress).extend(boss.footing.height + 0.25);
            let monster = &rules.monsters[&boss.kind];
            // A guardian's light reaches far, and at full strength would bleach its whole arena.
            let strength = if monster.guardian().is_some() { 0.35 } else { 0.7 };
            let radius = AURA_RADIUS.max(1.5 * monster.size);
            self.dynamic_light(Some(&monster.element), at, radius, strength)
        });
        let cages = self.game.room_state().enemies.iter().filter_map(|enemy| {
            let cage = self.cage(enemy)?;
            let light =
                self.dynamic_light(None, cage.centre, CAGE_RADIUS, 0.2 + 0.2 * cage.jolt)?;
            Some(Light { colour: light.colour * CAGE_LIGHT, ..light })
        });
        let flashes = blasts.chain(flash).filter(|_| self.options.hud.has_flashes);
        let mut lights: Vec<Light> = shots.chain(aura).chain(cages).chain(flashes).collect();
        let distance = |light: &Light| light.position.distance(player.as_vec2()) - light.radius;
        lights.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        lights.truncate(MAX_DYNAMIC_LIGHTS);
        lights
    }

    fn dynamic_light(
        &self,
        element: Option<&Id<Element>>,
        at: DVec3,
        radius: f32,
        strength: f64,
    ) -> Option<Light> {
        if radius <= 0.0 || strength <= 0.0 {
            return None;
        }
        let colour =
            element.map_or(Vec3::ONE, |id| unit_colour(self.game.rules.elements[id].colour));
        let position = self.game.surroundings().clear_of_walls(at.truncate(), WALL_CLEARANCE)?;
        let lift = (at.z - self.floor_at(position)).max(0.25) as f32;
        let is_flat = self.game.surroundings().room.is_flat();
        let monsters = &self.game.rules.monsters;
        let is_duel = self.game.boss().is_some_and(|it| monsters[&it.kind].guardian().is_some());
        Some(Light {
            position: position.as_vec2(),
            height: self.light_height(position, if is_flat { lift.min(0.75) } else { lift }),
            anchor: None,
            // A guardian's arena is open, and has many lights at once.
            casts_shadows: !is_duel,
            radius: radius.min(16.0),
            colour: colour * strength as f32,
        })
    }

    /// The light on the weapon in hand. It is roughly what the shaders would give a sprite there,
    /// but never so dark that the weapon cannot be seen.
    pub(super) fn light_on_player(&self) -> Vec3 {
        let (around, player) = (self.game.surroundings(), self.game.state.player.position);
        let eye = player.extend(self.game.state.player.eye(&self.game.rules.movement));
        let share = |light: &Light| {
            let height = if around.room.is_flat() { eye.z } else { light.height.into() };
            let position = light.position.as_dvec2().extend(height);
            let spent =
                (position.distance_squared(eye) as f32 / (light.radius * light.radius)).min(1.0);
            let is_seen = spent < 1.0 && sight::is_visible(around, eye, position);
            if is_seen {
                light.colour * (1.0 - spent) * (1.0 - spent) / (1.0 + 4.0 * spent)
            } else {
                Vec3::ZERO
            }
        };
        let lit = |ambient: Vec3| {
            ambient.max(Vec3::splat(0.55)) + self.lights().iter().map(share).sum::<Vec3>()
        };
        ambient(around.room).map_or(Vec3::ONE, lit)
    }
}
