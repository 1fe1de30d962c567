//! Lighting a figure: a key light and a sky that both cast soft shadows, cool lights from behind
//! that lift its outline from a dark room, and its own flares.

use glam::Vec3;

use super::clearance::Clearance;
use super::flare::Flare;
use super::{Parts, Ray, v};
use crate::noise::{mix, ramp};
use crate::picture::Sample;
use crate::solid::roughness_of;

/// The key light is nearly overhead and ahead, so that a mirrored picture is lit as its twin is.
const TO_KEY: Vec3 = v(-0.2, 0.72, 0.665);
const KEY: Vec3 = v(1.75, 1.6, 1.38);
const SKY: Vec3 = v(0.3, 0.34, 0.43);
const GROUND: Vec3 = v(0.07, 0.06, 0.055);
/// One of a pair of lights behind the figure. The other is its mirror image.
const TO_BACKLIGHT: Vec3 = v(0.78, 0.36, -0.51);
const BACKLIGHT: Vec3 = v(0.75, 0.9, 1.15);

/// What surrounds a point. It is measured once for each texel.
#[derive(Clone, Copy)]
pub struct Exposure {
    key: f32,
    sky: f32,
    /// This runs from -1 in a crease to 1 on a sharp edge.
    edge: f32,
}

impl Exposure {
    pub(super) fn new(clearance: &Clearance, near: &Parts, point: Vec3, normal: Vec3) -> Self {
        const SPAN: f32 = 0.007;
        let (across, up) = normal.any_orthonormal_pair();
        let round = [across, 0.866 * up - 0.5 * across, -0.866 * up - 0.5 * across];
        let rim: f32 = round.iter().map(|&out| near.distance(point + out * SPAN)).sum();
        let edge = ((rim / 3.0 - near.distance(point)) * 5.0 / SPAN).clamp(-1.0, 1.0);

        let origin = point + normal * 0.005;
        let open =
            |direction, slope, length| clearance.openness(Ray { origin, direction }, slope, length);
        let cones: f32 = round.iter().map(|&out| open(0.75 * normal + 0.66 * out, 0.6, 0.14)).sum();
        let key = if normal.dot(TO_KEY) > -0.3 { open(TO_KEY, 0.16, 0.6) } else { 0.0 };
        Self {
            key: mix(0.1, 1.0, ramp(0.0, 1.0, key)),
            sky: cones / 3.0 * (1.0 + 0.5 * edge.min(0.0)),
            edge,
        }
    }
}

/// Bends light that is nearly white or brighter into range, so that highlights keep their shape.
fn shoulder(colour: Vec3) -> Vec3 {
    let over = (colour - 0.55).max(Vec3::ZERO);
    colour - over + 0.45 * over / (over + 0.45)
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
    let form = Vec3::from(Vec3::AXES.map(slope)).normalize_or(to_viewer);
    let finish_at = |point: Vec3| (part.paint)(part.to_local.transform_point3(point));
    let finish = finish_at(point);
    let coverage = 1.0 - finish.clearness;
    if let Some((element, heat)) = finish.fire {
        let facing = form.dot(to_viewer).max(0.0);
        let colour = element.colour(heat * (0.35 + 0.65 * facing * facing));
        return Some(Sample { coverage, normal: form, ..Sample::glowing(colour) });
    }
    let rise = |way: Vec3| way * (finish_at(point + way * STEP).relief - finish.relief);
    let (across, up) = form.any_orthonormal_pair();
    let tilt = ((rise(across) + rise(up)) * part.scale / STEP).clamp_length_max(1.2);
    let normal = (form - tilt).normalize();
    let facing = normal.dot(to_viewer).max(0.0);

    let Exposure { key, sky, edge } = exposure(form);
    let lamps: Vec3 = flares
        .iter()
        .filter_map(|flare| flare.light_at(point))
        .map(|(towards, light)| 1.5 * light * (0.12 + 0.88 * normal.dot(towards).max(0.0)))
        .sum();
    let behind = normal.with_x(normal.x.abs()).dot(TO_BACKLIGHT);
    let rim = BACKLIGHT * ramp(0.15, 0.85, behind) * sky * sky;
    let ambient = GROUND.lerp(SKY, 0.5 + 0.5 * normal.y) + 0.3 * facing * facing;
    let mut light = KEY * key * normal.dot(TO_KEY).max(0.0) * mix(0.25, 1.0, sky)
        + ambient * sky * mix(0.25, 1.0, sky);
    let worn = finish.wear * edge;
    let mut own = finish.colour * (1.0 + 0.7 * worn) + 0.035 * worn.max(0.0);
    let mut shine = KEY;
    if finish.is_metal {
        // Metal mirrors a bright sky, a dark horizon and a dim floor. Its hue deepens in the dark.
        let mirrored = 2.0 * facing * normal - to_viewer;
        let up = 0.93 * mirrored.y - 0.36 * mirrored.x;
        let world = 1.1 * ramp(0.1, 0.6, up) * ramp(1.15, 0.75, up) + 0.3 * ramp(-0.4, -0.8, up);
        light = 0.33 * light + (0.04 + world) * sky * mix(0.5, 0.9, key);
        own = (own * own / own.max_element().max(1e-6)).lerp(own, ramp(0.1, 1.0, light.y));
        shine = shine.lerp(own, 0.6);
    }
    let mirroring = normal.dot((TO_KEY + to_viewer).normalize()).max(0.0);
    let gloss = finish.gloss * finish.gloss;
    let highlight = shine * key * sky * 0.6 * gloss * mirroring.powi(8 + (90.0 * gloss) as i32);
    let colour = own
        * (light + f32::from(finish.is_self_lit) * if finish.is_metal { 0.3 } else { 0.12 })
        + (own + 0.02 + 0.12 * gloss) * (rim + lamps)
        + highlight
        + finish.glow;
    Some(Sample {
        colour: shoulder(colour),
        coverage,
        glow: f32::from(finish.is_self_lit || finish.glow.max_element() > 0.15),
        normal,
        roughness: finish.roughness.unwrap_or(roughness_of(finish.gloss)),
    })
}
