//! Flares that churn: flames, blasts and smoke.

use glam::{IVec2, Vec2};

use crate::noise::{mix, ramp, rough, smooth};
use crate::shapes::turns;

/// Smooth noise with about one feature to the unit.
fn eddy(point: Vec2, seed: u32) -> f32 {
    smooth(point / 64.0, IVec2::splat(64), seed)
}

/// Returns a point as the eddies round it have carried it, by about `distance`.
pub(super) fn stirred(point: Vec2, distance: f32, seed: u32) -> Vec2 {
    let carried = |point: Vec2, size: f32| {
        point + distance * size * Vec2::new(eddy(point / size, seed), eddy(point / size, seed + 50))
    };
    carried(carried(point, 1.0), 0.37)
}

/// Rounded puffs with dark creases between them, from about -1 to 1.
fn billows(point: Vec2, seed: u32) -> f32 {
    let octave = |(size, share): (f32, f32)| share * eddy(point * size + size, seed).abs();
    [(1.0, 1.7), (2.2, 1.0), (4.7, 0.55), (9.5, 0.25)].map(octave).iter().sum::<f32>() - 1.05
}

/// Thin bright folds, as in a sheet of flame seen edge on, from 0 to 1.
pub(super) fn folds(noise: f32) -> f32 {
    (1.0 - 2.6 * noise.abs()).max(0.0).powi(2)
}

/// A ball that throws tongues outward.
pub fn fireball(time: f32) -> impl Fn(Vec2) -> f32 {
    move |point| {
        let out = point.length();
        let polar = Vec2::new(turns(point), 0.55 * out - time);
        let bent = polar + Vec2::new(0.05, 0.08) * rough(polar, (5, 3), 2);
        let (lick, core) = (rough(bent, (8, 3), 3), ramp(0.05, 0.5, out));
        let body = 1.4 - 1.85 * out + (0.62 * lick + 0.22 * folds(lick)) * core;
        body.max(0.0) + 0.16 * ramp(1.0, 0.3, out)
    }
}

/// A flame that rises from the bottom of the disc.
pub fn flame(time: f32) -> impl Fn(Vec2) -> f32 {
    move |point| {
        let up = (point.y + 0.5).max(0.0);
        let drift = Vec2::new(point.x * 0.5, point.y * 0.3 - time);
        let across = point.x + (0.05 + 0.2 * up) * rough(drift, (3, 4), 4);
        let lick = rough(drift.with_x(across * 0.5), (8, 3), 5);
        let base = across.hypot((point.y + 0.5).min(0.0) * 1.2);
        let body = 1.15 - 2.1 * base - 0.72 * up + lick * (0.15 + 0.55 * up.min(0.9));
        let sheets = 0.72 + 0.45 * folds(lick) + 0.3 * ramp(0.6, 0.0, up);
        (body - (up - 1.15).max(0.0)) * sheets
    }
}

/// A muzzle's flash: ragged jets from the middle, the longest of them towards `ahead`.
pub fn blast(ahead: Vec2, seed: u32) -> impl Fn(Vec2) -> f32 {
    move |point| {
        let bent =
            point.lerp(stirred(point * 3.5, 0.4, seed) / 3.5, ramp(0.0, 0.7, point.length()));
        let (out, round) = (bent.length(), turns(bent));
        let jets = smooth(Vec2::new(round, 0.0), IVec2::new(11, 1), seed);
        let streaks = rough(Vec2::new(round, 0.3 * out), (24, 4), seed);
        let forward = ramp(-0.7, 1.0, bent.normalize_or_zero().dot(ahead));
        let reach = mix(0.46, 0.84, forward) * (1.0 + 0.45 * jets);
        let grain = 0.45 * streaks + 0.2 * billows(bent * 5.0, seed);
        let body = 1.3 * (1.0 - out / reach)
            + 1.4 * ramp(0.7, 0.1, out / reach)
            + grain * (2.0 * out / reach).min(1.0);
        body.max(0.0) * ramp(1.25, 0.9, out / reach) + 0.2 * ramp(0.95, 0.0, point.length())
    }
}

/// Billows, which cool, hollow out and tear apart as `age` goes from 0 to 1.
pub fn cloud(age: f32, seed: u32) -> impl Fn(Vec2) -> f32 {
    move |point| {
        let place = stirred(point * 2.3, 0.2 + 0.25 * age, seed);
        let (puffs, out) = (billows(place, seed + 1), point.length());
        let inside = ramp(0.0, 0.2, 0.72 - out + 0.2 * puffs);
        let hollow = age * ramp(0.7, 0.1, out) * 0.4;
        let heat =
            mix(1.3 - 1.15 * out, 0.14, age.min(1.0).sqrt()) + (0.62 - 0.25 * age) * puffs - hollow;
        inside * heat.max(0.0) * (1.0 - 0.4 * age)
            + 0.14 * (1.0 - age).max(0.0) * ramp(1.0, 0.4, out)
    }
}

/// A puff that is drawn out into threads, and thins, as `age` goes from 0 to 1.
pub fn smoke(age: f32, seed: u32) -> impl Fn(Vec2) -> f32 {
    move |point| {
        let place = stirred(point * 1.9, 0.3 + 0.4 * age, seed);
        let inside = ramp(0.9, 0.15, point.lerp(place / 1.9, 0.7).length());
        let puffs = 0.55 + 0.5 * billows(place, seed + 1);
        let threads = 0.12 + 0.7 * folds(0.8 * eddy(place * 0.9, seed + 2));
        inside * mix(puffs, threads, age) * (1.2 - 0.7 * age)
    }
}
