//! Fire, lightning and spray: flat fields of heat over the unit disc, which show where it is above
//! 0 and are white at 1. Those that take a time loop as it goes from 0 to 1.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2, Vec3};

use super::{Ray, dice, scatter};
use crate::material::rgb;
use crate::noise::{lumps, mix, smooth};
use crate::picture::Sample;
use crate::shapes::{segment, stripes, turns};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Element {
    Ember,
    Brine,
    Thorn,
    Spark,
    Gloom,
    /// The blue of an electric arc.
    Arc,
}

impl Element {
    pub fn colour(self, heat: f32) -> Vec3 {
        let stops: [[u8; 3]; 4] = match self {
            Self::Ember => [[170, 30, 10], [250, 104, 18], [255, 190, 52], [255, 250, 214]],
            Self::Brine => [[10, 104, 116], [28, 190, 170], [130, 244, 214], [244, 255, 252]],
            Self::Thorn => [[30, 104, 26], [88, 196, 40], [184, 248, 76], [246, 255, 204]],
            Self::Spark => [[214, 134, 20], [255, 210, 44], [255, 244, 140], [255, 255, 250]],
            Self::Gloom => [[66, 20, 140], [140, 56, 236], [208, 138, 255], [252, 238, 255]],
            Self::Arc => [[26, 56, 176], [50, 134, 255], [140, 214, 255], [246, 252, 255]],
        };
        let place = heat.clamp(0.0, 0.999) * 3.0;
        let [from, to] = [0, 1].map(|next| stops[place as usize + next]);
        rgb(from[0], from[1], from[2]).lerp(rgb(to[0], to[1], to[2]), place.fract())
    }
}

pub(super) struct Flare {
    pub centre: Vec3,
    pub radius: f32,
    pub element: Element,
    pub heat: Box<dyn Fn(Vec2) -> f32>,
}

impl Flare {
    /// Returns what shows where the flare has this heat. It thins out as it cools.
    pub fn sample(&self, heat: f32) -> Sample {
        Sample { coverage: (heat / 0.35).min(1.0), ..Sample::glowing(self.element.colour(heat)) }
    }

    /// Returns the flare's heat on this ray, if it shows in front of a surface at `depth`.
    pub fn heat_on(&self, ray: Ray, depth: f32) -> Option<f32> {
        let own_depth = ray.depth_of(self.centre);
        let right = ray.direction.cross(Vec3::Y).normalize();
        let offset = (ray.at(own_depth) - self.centre) / self.radius;
        let point = Vec2::new(offset.dot(right), offset.dot(right.cross(ray.direction)));
        let is_seen = own_depth < depth && point.length_squared() < 1.0;
        is_seen.then(|| (self.heat)(point)).filter(|&heat| heat > 0.0)
    }
}

/// A ball that throws tongues outward.
pub fn fireball(time: f32) -> impl Fn(Vec2) -> f32 {
    move |point| {
        let out = point.length();
        let polar = Vec2::new(turns(point) + 0.08 * out, 0.4 * out - time);
        let lick = smooth(polar, IVec2::new(9, 3), 3) + 0.5 * smooth(polar, IVec2::new(17, 6), 4);
        let grain = smooth(polar, IVec2::new(37, 12), 5);
        1.55 - 2.05 * out + (0.8 * lick + 0.2 * grain) * out.min(0.6)
    }
}

/// A flame that rises from the bottom of the disc.
pub fn flame(time: f32) -> impl Fn(Vec2) -> f32 {
    move |point| {
        let up = (point.y + 0.5).max(0.0);
        let across = point.x + 0.13 * up * (TAU * (0.7 * up - time)).sin();
        let drift = Vec2::new(across * 0.5, point.y * 0.25 - time);
        let lick = smooth(drift, IVec2::new(7, 5), 5) + 0.4 * smooth(drift, IVec2::new(15, 9), 6);
        let base = across.hypot((point.y + 0.5).min(0.0) * 1.15);
        1.3 - 2.5 * base - 0.85 * up + 0.45 * lick * up.min(0.8) - (up - 1.2).max(0.0)
    }
}

/// A flash with rays of uneven length.
pub fn star(rays: i32, seed: u32) -> impl Fn(Vec2) -> f32 {
    move |point| {
        let round = (turns(point) + 0.1 * dice(0, seed).y) * rays as f32;
        let length = 0.78 + 0.22 * dice((round.round() as i32).rem_euclid(rays), seed).x;
        let reach = mix(0.36, length, (1.0 - 2.0 * stripes(round, 1.0)).powi(2));
        1.6 * (1.0 - point.length() / reach)
    }
}

/// A four-pointed twinkle.
pub fn glint(point: Vec2) -> f32 {
    let reach = point.x.abs().sqrt() + point.y.abs().sqrt();
    if reach < 1.0 { 2.6 - 2.0 * reach } else { 0.0 }
}

/// Forked bolts that run outward from `inner`.
pub fn lightning(count: i32, inner: f32, width: f32, seed: u32) -> impl Fn(Vec2) -> f32 {
    let mut strokes = Vec::new();
    for bolt in 0..count {
        let ahead = Vec2::from_angle(TAU * (bolt as f32 + 0.4 * dice(bolt, seed).x) / count as f32);
        let mut from = ahead * inner;
        let mut drift = 0.0;
        for step in 1..=7 {
            let chance = dice(bolt * 8 + step, seed + 1);
            let out = mix(inner, 0.8 + 0.14 * dice(bolt, seed).y, step as f32 / 7.0);
            drift = 0.5 * drift + 0.12 * chance.x;
            let to = ahead * out + ahead.perp() * drift;
            strokes.push((from, to, width * (1.5 - 0.15 * step as f32)));
            if chance.y > 0.55 && step < 6 {
                let fork = ahead * 0.17 - ahead.perp() * 0.13 * chance.x.signum();
                strokes.push((to, to + fork, width * 0.5));
            }
            from = to;
        }
    }
    move |point| {
        let heats = strokes.iter().map(|&(from, to, width)| 1.0 - segment(point, from, to) / width);
        1.25 * heats.fold(0.0, f32::max)
    }
}

/// Specks that are scattered between two radii.
pub fn motes(count: i32, [inner, outer]: [f32; 2], size: f32, seed: u32) -> impl Fn(Vec2) -> f32 {
    let specks: Vec<(Vec2, f32)> = scatter(count, seed)
        .zip(0..)
        .map(|(chance, index)| {
            let ahead = Vec2::from_angle(TAU * (index as f32 + 0.5 * chance.x) / count as f32);
            (ahead * mix(inner, outer, 0.5 + 0.5 * chance.y), size * (1.0 + 0.45 * chance.z))
        })
        .collect();
    move |point| {
        let heats = specks.iter().map(|&(at, size)| 1.0 - point.distance_squared(at) / size / size);
        0.9 * heats.fold(0.0, f32::max)
    }
}

/// Billows, which hollow out and break up as `age` goes from 0 to 1.
pub fn cloud(age: f32, seed: u32) -> impl Fn(Vec2) -> f32 {
    move |point| {
        let place = (point * 3.4).extend(seed as f32 + age * 0.8);
        let billow =
            0.55 - 1.3 * lumps(place).abs() + 0.35 * lumps(place * 2.4) + 0.18 * lumps(place * 5.5);
        let out = point.length();
        let body = (1.9 * (0.8 - out)).min(1.5 - 2.6 * age + 2.0 * out * age) - 0.3 * age;
        body + 0.55 * billow - 3.0 * (out - 0.85).max(0.0)
    }
}

/// Arms that wind into a bright centre.
pub fn whirl(arms: f32, time: f32) -> impl Fn(Vec2) -> f32 {
    move |point| {
        let out = point.length();
        let arm = 1.0 - 2.0 * stripes(turns(point) * arms + 1.5 * out - time, 1.0);
        1.3 - 2.7 * out + 1.5 * arm * arm * out.min(0.85)
    }
}

/// The trail of a blade, which thickens as it goes. Its ends are in turns, clockwise from the top.
pub fn slash(from: f32, to: f32) -> impl Fn(Vec2) -> f32 {
    move |point| {
        let part = (turns(point) - from) / (to - from);
        let depth = (0.98 - point.length()) / (0.3 * part * ((1.0 - part) * 6.0).min(1.0));
        let streak = lumps(Vec3::new(point.length() * 42.0, part * 2.0, 0.0));
        let is_inside = (0.0..1.0).contains(&part) && depth > 0.0;
        if is_inside {
            (1.0 - depth) * (0.5 + 0.7 * part) + 0.25 * streak * depth.min(1.0)
        } else {
            0.0
        }
    }
}
