//! Lighting a figure: the props' sun and sky, a cool light from behind that lifts its outline from
//! a dark room, and its own flares.

use glam::Vec3;

use super::flare::Flare;
use super::{Parts, Ray, v};
use crate::material::{SKYLIGHT, SUNLIGHT, TO_LIGHT};
use crate::noise::{mix, ramp};
use crate::picture::Sample;
use crate::solid::roughness_of;

const TO_BACKLIGHT: Vec3 = v(0.8, 0.36, -0.48);
const BACKLIGHT: Vec3 = v(0.7, 0.88, 1.2);

fn to_sun() -> Vec3 {
    (TO_LIGHT * v(1.4, -1.0, 1.0)).normalize()
}

/// How much of the sun and of the sky a point sees. It is measured once for each texel.
#[derive(Clone, Copy)]
pub struct Exposure {
    sun: f32,
    sky: f32,
}

impl Exposure {
    pub(super) fn new(all: &Parts, point: Vec3, normal: Vec3) -> Self {
        let near = all.around(point + normal * 0.03, 0.06);
        let clearance = |run: f32| (near.distance(point + normal * run) / run).clamp(0.0, 1.0);
        let sky = [0.01, 0.025, 0.05].map(clearance).iter().sum::<f32>() / 3.0;

        let ray = Ray { origin: point + normal * 0.005, direction: to_sun() };
        let blockers = all.along(ray, 0.0);
        let (mut sun, mut run) = (f32::from(normal.dot(ray.direction) > -0.1), 0.012);
        while run < 0.5 && sun > 0.0 {
            let distance = blockers.distance(ray.at(run));
            sun = sun.min(7.0 * distance / run);
            run += distance.max(0.012);
        }
        Self { sun: mix(0.12, 1.0, sun.max(0.0)), sky }
    }
}

/// Returns what is seen where a ray meets a surface. Its normal is in the figure's space.
pub(super) fn shade(
    parts: &Parts,
    flares: &[Flare],
    point: Vec3,
    to_viewer: Vec3,
    exposure: impl FnOnce(Vec3) -> Exposure,
) -> Option<Sample> {
    const STEP: f32 = 1e-3;
    let (distance, part) = parts.nearest(point);
    let part = part?;
    let slope = |axis: Vec3| parts.distance(point + axis * STEP) - distance;
    let normal = Vec3::from(Vec3::AXES.map(slope)).normalize_or(to_viewer);
    let facing = normal.dot(to_viewer).max(0.0);
    let finish_at = |point: Vec3| (part.paint)(part.to_local.transform_point3(point));
    let finish = finish_at(point);
    let coverage = 1.0 - finish.clearness;
    if let Some((element, heat)) = finish.fire {
        let colour = element.colour(heat * (0.35 + 0.65 * facing * facing));
        return Some(Sample { coverage, normal, ..Sample::glowing(colour) });
    }

    let Exposure { sun, sky } = exposure(normal);
    let rise_along = |tangent: Vec3| {
        tangent * (finish_at(point + tangent * STEP).relief - finish.relief) * part.scale / STEP
    };
    let tangents = normal.any_orthonormal_pair();
    let uphill = rise_along(tangents.0) + rise_along(tangents.1);
    let rise = uphill.dot(to_sun());
    let direct = (normal.dot(to_sun()) - rise).max(0.0);
    let lamps: Vec3 = flares
        .iter()
        .map(|flare| {
            let offset = (flare.centre - point) / flare.radius;
            let wrap = 0.35 + 0.65 * normal.dot(offset.normalize_or_zero()).max(0.0);
            flare.element.colour(0.45) * 1.2 * wrap * ramp(2.4, 0.0, offset.length()).powi(2)
        })
        .sum();
    let rim = BACKLIGHT * ramp(0.1, 0.8, normal.dot(TO_BACKLIGHT)) * sky;
    let mut light =
        1.15 * SUNLIGHT * sun * direct + SKYLIGHT * sky * sky * (0.75 + 0.25 * normal.y);
    let (mut own, mut shine) = (finish.colour, SUNLIGHT);
    if finish.is_metal {
        // Metal mirrors a bright sky, a dark horizon and a dim floor. Its hue deepens in the dark.
        let mirrored = 2.0 * facing * normal - to_viewer;
        let up = 0.75 * mirrored.y - 0.66 * mirrored.x - 0.5 * rise;
        let world = 1.1 * ramp(0.1, 0.6, up) * ramp(1.15, 0.75, up) + 0.3 * ramp(-0.4, -0.8, up);
        light = 0.33 * light + (0.04 + world) * sky * mix(0.5, 0.9, sun);
        own = (own * own / own.max_element()).lerp(own, ramp(0.1, 1.0, light.y));
        shine = shine.lerp(own, 0.3);
    }
    let mirroring = normal.dot((to_sun() + to_viewer).normalize()).max(0.0) - 0.05 * rise.abs();
    let highlight = shine * sun * finish.gloss * mirroring.powi(10 + (40.0 * finish.gloss) as i32);
    let colour = own
        * (light + f32::from(finish.is_self_lit) * if finish.is_metal { 0.3 } else { 0.12 })
        + (own + 0.07) * (rim + lamps)
        + highlight * mix(0.4, 1.0, finish.gloss);
    Some(Sample {
        colour,
        coverage,
        glow: f32::from(finish.is_self_lit),
        normal: (normal - uphill.clamp_length_max(1.0)).normalize(),
        roughness: finish.roughness.unwrap_or(roughness_of(finish.gloss)),
    })
}
