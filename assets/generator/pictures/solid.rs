//! Rendering a 3D distance field to a sprite.

use std::cell::OnceCell;

use glam::{Vec2, Vec3};

use crate::mask::Mask;
use crate::material::{SKYLIGHT, SUNLIGHT, TO_LIGHT};
use crate::noise::mix;
use crate::picture::{Picture, Sample};

/// What a model has nearest to a point. Models stand on the origin, with y upward, z towards the
/// viewer, and the height of a wall as the unit.
#[derive(Clone, Copy)]
pub struct Solid {
    pub distance: f32,
    /// The colour is in linear light.
    pub colour: Vec3,
    /// Gloss runs from 0 for matt to 1 for polished.
    gloss: f32,
    /// Roughness runs from 0 for a mirror to 1 for matt. It follows the gloss unless it is set.
    roughness: Option<f32>,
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
        Self { distance, colour, gloss: 0.0, roughness: None, light: Light::Reflected }
    }

    pub fn glossy(self, gloss: f32) -> Self {
        Self { gloss, ..self }
    }

    pub fn rough(self, roughness: f32) -> Self {
        Self { roughness: Some(roughness), ..self }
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

/// Bent and displaced models overstate their distance, so only this share of it is trusted.
const CAUTION: f32 = 0.6;
/// The rays of a square of this many texels a side cross empty space together.
const TILE: u32 = 8;

/// The roughness of a surface that has only been given a gloss.
pub fn roughness_of(gloss: f32) -> f32 {
    mix(0.9, 0.25, gloss)
}

/// Renders a square picture, whose side `size` must be a multiple of 8.
pub fn render(size: u32, mask: Mask, model: impl Fn(Vec3) -> Solid) -> Picture {
    let (up, back) =
        (Vec3::new(0.0, TILT.cos(), -TILT.sin()), Vec3::new(0.0, TILT.sin(), TILT.cos()));
    let origin = |x: u32, y: u32, within: Vec2| {
        let screen = (Vec2::new(x as f32, y as f32) + within) / size as f32;
        Vec3::X * (screen.x - 0.5) + up * (0.965 - screen.y) + back * 0.5
    };
    let (tiles, texel) = (size / TILE, 1.0 / size as f32);
    let starts = vec![OnceCell::new(); (tiles * tiles) as usize];
    mask.draw(size, |x, y| {
        let start = starts[(y / TILE * tiles + x / TILE) as usize].get_or_init(|| {
            let middle = origin(x - x % TILE, y - y % TILE, Vec2::splat(TILE as f32 / 2.0));
            march(&model, middle, -back, 0.0, 0.71 * TILE as f32 * texel, 2.0 * texel)
        });
        let Some(start) = *start else { return Sample::CLEAR };
        let exposure = OnceCell::new();
        Sample::of_texel(|within| {
            let origin = origin(x, y, within.into());
            march(&model, origin, -back, start, 0.0, 0.1 * texel).map_or(Sample::CLEAR, |depth| {
                let sample = shade(&model, origin - back * depth, back, &exposure);
                let normal = Vec3::from([Vec3::X, up, back].map(|axis| axis.dot(sample.normal)));
                Sample { normal, ..sample }
            })
        })
    })
}

/// Returns how far a beam of this radius goes before it comes within `tolerance` of the model.
fn march(
    model: &impl Fn(Vec3) -> Solid,
    origin: Vec3,
    direction: Vec3,
    mut travelled: f32,
    radius: f32,
    tolerance: f32,
) -> Option<f32> {
    while travelled < 1.0 {
        let room = CAUTION * model(origin + direction * travelled).distance - radius;
        if room < tolerance {
            return Some(travelled);
        }
        travelled += room;
    }
    None
}

fn to_light() -> Vec3 {
    (TO_LIGHT * Vec3::new(1.4, -1.0, 1.0)).normalize()
}

/// Returns how much of the sun and of the sky a point sees.
fn exposure_at(model: &impl Fn(Vec3) -> Solid, point: Vec3, normal: Vec3) -> (f32, f32) {
    const STEP: f32 = 0.012;
    let distance = |offset: Vec3| model(point + normal * 0.003 + offset).distance.max(0.0);
    let (mut sun, mut run) = (1.0_f32, STEP);
    while run < 24.0 * STEP && sun > 0.0 {
        let clearance = distance(to_light() * run);
        sun = sun.min(6.0 * clearance / run);
        run += STEP.max(CAUTION * clearance);
    }
    let runs = (1..5).map(|step| step as f32 * STEP);
    (sun, runs.map(|run| (distance(normal * run) / run).min(1.0)).sum::<f32>() / 4.0)
}

/// The exposure is measured once for each texel.
fn shade(
    model: &impl Fn(Vec3) -> Solid,
    point: Vec3,
    to_viewer: Vec3,
    exposure: &OnceCell<(f32, f32)>,
) -> Sample {
    let solid = model(point);
    if solid.light == Light::Emitted {
        return Sample { normal: to_viewer, ..Sample::glowing(solid.colour) };
    }
    let slope = |axis: Vec3| model(point + axis * 5e-4).distance - solid.distance;
    let normal = Vec3::from(Vec3::AXES.map(slope)).normalize_or(to_viewer);
    let (unshadowed, open_sky) = *exposure.get_or_init(|| exposure_at(model, point, normal));

    let highlight =
        normal.dot((to_light() + to_viewer).normalize()).max(0.0).powf(50.0) * solid.gloss;
    let rim = (1.0 - normal.dot(to_viewer)).powi(3) * solid.gloss * 0.3;
    let sun = SUNLIGHT * unshadowed * (solid.colour * normal.dot(to_light()).max(0.0) + highlight);
    let colour = sun + SKYLIGHT * open_sky * (solid.colour * (0.75 + 0.25 * normal.y) + rim);
    let sample = match solid.light {
        Light::Own => Sample::glowing(colour * 0.8 + solid.colour * 0.3),
        _ => Sample::plain(colour),
    };
    Sample { normal, roughness: solid.roughness.unwrap_or(roughness_of(solid.gloss)), ..sample }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ball_has_the_area_and_the_normals_of_a_sphere() {
        // This centre shows in the middle of the picture.
        let centre = Vec3::Y * 0.465 / TILT.cos();
        let ball = |point: Vec3| Solid::new(point.distance(centre) - 0.25, Vec3::ONE).rough(0.2);
        let picture = render(128, Mask::All, ball);
        let area: f32 = picture.colour.pixels().map(|texel| f32::from(texel[3]) / 255.0).sum();
        assert!((area / (std::f32::consts::PI * 32.0 * 32.0) - 1.0).abs() < 0.02, "{area}");
        // This texel's middle is 16.5 right of the centre and 8.5 above, on a radius of 32.
        let [right, up, roughness] = picture.relief[(80, 55)].0;
        assert!(right.abs_diff(193) <= 1 && up.abs_diff(161) <= 1 && roughness == 51);
    }
}
