//! Rendering a 3D distance field to a sprite.

use glam::{Vec2, Vec3};
use image::RgbaImage;

use crate::SIZE;
use crate::mask::Mask;
use crate::material::{SKYLIGHT, SUNLIGHT, TO_LIGHT, resolve};

/// What a model has nearest to a point. Models stand on the origin, with y upward, z towards the
/// viewer, and the height of a wall as the unit.
#[derive(Clone, Copy)]
pub struct Solid {
    pub distance: f32,
    /// The colour is in linear light.
    pub colour: Vec3,
    /// Gloss runs from 0 for matt to 1 for polished.
    gloss: f32,
    light: Light,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Light {
    Reflected,
    /// The surface is shaded to show its form, but is as bright in a dark room as in a light one.
    Own,
    /// The surface shows exactly its own colour, with no shading.
    Emitted,
}

impl Solid {
    pub fn new(distance: f32, colour: Vec3) -> Self {
        Self { distance, colour, gloss: 0.0, light: Light::Reflected }
    }

    pub fn glossy(self, gloss: f32) -> Self {
        Self { gloss, ..self }
    }

    pub fn self_lit(self) -> Self {
        Self { light: Light::Own, ..self }
    }

    pub fn glowing(self) -> Self {
        Self { light: Light::Emitted, ..self }
    }

    pub fn or(self, other: Self) -> Self {
        if self.distance <= other.distance { self } else { other }
    }
}

/// The camera looks down by this many radians, as a player does at things on the floor.
const TILT: f32 = 0.16;

pub fn render(mask: Mask, model: impl Fn(Vec3) -> Solid) -> RgbaImage {
    let (up, back) =
        (Vec3::new(0.0, TILT.cos(), -TILT.sin()), Vec3::new(0.0, TILT.sin(), TILT.cos()));
    mask.draw(SIZE, |x, y| {
        resolve([(0.25, 0.25), (0.75, 0.25), (0.25, 0.75), (0.75, 0.75)].into_iter().map(
            |within| {
                let screen = (Vec2::new(x as f32, y as f32) + Vec2::from(within)) / SIZE as f32;
                let point = march(
                    &model,
                    Vec3::X * (screen.x - 0.5) + up * (0.965 - screen.y) + back * 0.5,
                    -back,
                )?;
                let solid = model(point);
                Some(match solid.light {
                    Light::Reflected => (shade(&model, point, back), false),
                    Light::Own => (shade(&model, point, back) * 0.8 + solid.colour * 0.3, true),
                    Light::Emitted => (solid.colour, true),
                })
            },
        ))
    })
}

fn march(model: &impl Fn(Vec3) -> Solid, origin: Vec3, direction: Vec3) -> Option<Vec3> {
    let mut travelled = 0.0;
    while travelled < 1.0 {
        let point = origin + direction * travelled;
        let distance = model(point).distance;
        if distance < 3e-4 {
            return Some(point);
        }
        // Bent and displaced models overstate their distance.
        travelled += 0.6 * distance;
    }
    None
}

fn shade(model: &impl Fn(Vec3) -> Solid, point: Vec3, to_viewer: Vec3) -> Vec3 {
    let distance = |offset: Vec3| model(point + offset).distance;
    let normal = Vec3::from(Vec3::AXES.map(|axis| distance(axis * 1e-3) - distance(axis * -1e-3)))
        .normalize();
    let to_light = (TO_LIGHT * Vec3::new(1.4, -1.0, 1.0)).normalize();

    let clearance =
        |direction: Vec3, run: f32| (distance(normal * 0.003 + direction * run) / run).max(0.0);
    let unshadowed =
        (1..24).map(|step| 6.0 * clearance(to_light, step as f32 * 0.012)).fold(1.0, f32::min);
    let open_sky =
        (1..5).map(|step| clearance(normal, step as f32 * 0.012).min(1.0)).sum::<f32>() / 4.0;

    let solid = model(point);
    let highlight =
        normal.dot((to_light + to_viewer).normalize()).max(0.0).powf(50.0) * solid.gloss;
    let rim = (1.0 - normal.dot(to_viewer)).powi(3) * solid.gloss * 0.3;
    let sun = SUNLIGHT * unshadowed * (solid.colour * normal.dot(to_light).max(0.0) + highlight);
    sun + SKYLIGHT * open_sky * (solid.colour * (0.75 + 0.25 * normal.y) + rim)
}
