//! Lighting a model from its depth buffer. The light is soft and nearly from the front, so that it
//! suits a mirrored view and does not fight the game's own lights.

use std::sync::LazyLock;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::depth::Depths;
use super::paint::{Look, Paint, Spot};
use super::{Model, Part};
use crate::material::{SKYLIGHT, SUNLIGHT, Surface};
use crate::noise::{mix, ramp};
use crate::picture::Sample;

/// This is in the view's space, where y points down.
const TO_SUN: Vec3 = Vec3::new(-0.4, -0.7, 0.59);

/// The offsets at which a point looks for what hides the sky from it: a spiral, dense in the middle.
static PROBES: LazyLock<[Vec2; 40]> = LazyLock::new(|| {
    std::array::from_fn(|index| {
        Vec2::from_angle(2.4 * index as f32) * 0.003 * 1.085_f32.powi(index as i32)
    })
});

pub(super) fn texel(model: &Model, depths: &Depths, x: u32, y: u32) -> Sample {
    let corner = IVec2::new(x as i32, y as i32) * 2;
    let places = [IVec2::ZERO, IVec2::ONE, IVec2::X, IVec2::Y].map(|step| corner + step);
    let mut samples = [Sample::CLEAR; 4];
    for (index, &place) in places.iter().enumerate() {
        let Some(part) = depths.at(place).part else { continue };
        // Two samples of one part are enough, so the other two may repeat them.
        let twin = (0..2)
            .map(|step| (index + step) % 2)
            .find(|&other| index >= 2 && depths.at(places[other]).part == Some(part));
        samples[index] = twin.map_or_else(
            || shade(model, depths, place, &model.parts[part as usize]),
            |other| samples[other],
        );
    }
    for flame in &model.flames {
        let centre = depths.view.project(flame.centre);
        let local = (depths.place_of(corner) - centre.xy()) / flame.half * Vec2::new(1.0, -1.0);
        if local.abs().max_element() < 1.0 {
            let fire = (flame.at)(local);
            for (sample, place) in samples.iter_mut().zip(places) {
                if depths.at(place).nearness < centre.z {
                    *sample = fire.over(*sample);
                }
            }
        }
    }
    Sample::average(&samples)
}

/// Returns a field's surface at a point, its normal, and that normal tilted by the paint's bumps.
fn painted(
    distance: &dyn Fn(Vec3) -> f32,
    paint: &Paint,
    point: Vec3,
    step: f32,
) -> (Surface, Vec3, Vec3) {
    let corners = [
        Vec3::ONE,
        Vec3::new(1.0, -1.0, -1.0),
        Vec3::new(-1.0, 1.0, -1.0),
        Vec3::new(-1.0, -1.0, 1.0),
    ];
    let slope: Vec3 =
        corners.iter().map(|&corner| corner * distance(point + corner * step / 2.0)).sum();
    let normal = slope.normalize_or(Vec3::Y);
    let surface = paint.at(Spot { point, normal });
    let rise = |tangent: Vec3| {
        tangent * (paint.at(Spot { point: point + tangent * step, normal }).height - surface.height)
            / step
    };
    let (first, second) = normal.any_orthonormal_pair();
    (surface, normal, (normal - (rise(first) + rise(second)).clamp_length_max(1.5)).normalize())
}

fn shade(model: &Model, depths: &Depths, place: IVec2, part: &Part) -> Sample {
    let seen = depths.place_of(place).extend(depths.at(place).nearness);
    let point = depths.view.unproject(seen);
    let ((surface, smooth, bumped), look) = match part {
        Part::Field { distance, paint, .. } => {
            (painted(distance, paint, point, 1.0 / depths.side as f32), paint.look)
        }
        Part::Blade(blade) => {
            ((Surface::new(0.0, blade.colour).rough(0.75), blade.normal, blade.normal), Look::Plain)
        }
    };
    let (smooth, normal) = (depths.view.to_view * smooth, depths.view.to_view * bumped);
    let sample = if surface.glows {
        Sample::glowing(surface.colour)
    } else {
        let (sun, sky) = exposure(depths, seen, smooth);
        let lamp = |flame: &super::Flame| {
            let offset = flame.centre - point;
            flame.light
                * (0.3 + 0.7 * bumped.dot(offset.normalize()).max(0.0))
                * ramp(2.2 * flame.half.y, 0.0, offset.length())
        };
        let lamps: Vec3 = model.flames.iter().map(lamp).sum();
        let colour = lit(surface, look, normal, sun, sky) + surface.colour * lamps;
        if look == Look::SelfLit {
            Sample::glowing(colour * 0.68 + surface.colour * 0.3)
        } else {
            Sample::plain(colour)
        }
    };
    Sample { normal: normal.with_y(-normal.y), roughness: surface.roughness, ..sample }
}

/// Returns how much of the sun and of the sky a point sees.
fn exposure(depths: &Depths, seen: Vec3, normal: Vec3) -> (f32, f32) {
    let offset_to = |step: Vec2| {
        let place = ((seen.xy() + step) * depths.side as f32).as_ivec2();
        depths.place_of(place).extend(depths.at(place).nearness) - seen
    };
    let hidden = |&step: &Vec2| {
        let offset = offset_to(step);
        let distance = offset.length().max(1e-4);
        ramp(0.05, 0.6, normal.dot(offset) / distance)
            * ramp(0.05 + 3.0 * step.length(), 0.02, distance)
    };
    let sky = 1.0 - 2.3 * PROBES.iter().map(hidden).sum::<f32>() / PROBES.len() as f32;
    let blocked = |index: i32| {
        let run = 0.005 * 1.3_f32.powi(index);
        let above = offset_to(TO_SUN.xy() * run).z - TO_SUN.z * run - 0.001;
        ramp(-0.1 * run, 0.5 * run, above) * ramp(0.1, 0.04, above)
    };
    let shadow = (0..13).map(blocked).sum::<f32>();
    ((-0.75 * shadow).exp(), sky.max(0.06))
}

fn lit(surface: Surface, look: Look, normal: Vec3, sun: f32, sky: f32) -> Vec3 {
    let direct = ramp(-0.15, 1.15, normal.dot(TO_SUN)) * mix(0.18, 1.0, sun) * mix(0.25, 1.1, sky);
    let diffuse =
        surface.colour * (1.35 * SUNLIGHT * direct + 1.5 * SKYLIGHT * sky * (0.8 - 0.3 * normal.y));
    // What shines mirrors a bright sky, a dark horizon, a dim floor, and a window on either side.
    let (mirrored, gloss) =
        (2.0 * normal.z * normal - Vec3::Z, ramp(0.85, 0.15, surface.roughness));
    let windows = ramp(0.82, 0.96, mirrored.dot(Vec3::new(-0.72, -0.35, 0.6)))
        + 0.5 * ramp(0.8, 0.96, mirrored.dot(Vec3::new(0.92, -0.2, -0.33)));
    let world = (0.08
        + 0.9 * ramp(-0.25, -0.8, mirrored.y)
        + 0.2 * ramp(0.3, 0.9, mirrored.y)
        + 2.2 * windows)
        * sky;
    match look {
        Look::Metal => diffuse.lerp(surface.colour * (1.8 * world + 0.45 * direct), 0.85 * gloss),
        _ => diffuse + world * gloss * gloss * (0.07 + 0.25 * (1.0 - normal.z.max(0.0)).powi(4)),
    }
}
