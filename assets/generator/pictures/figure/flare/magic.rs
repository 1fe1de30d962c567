//! Flares with sharp lines in a haze: stars, bolts, specks and trails.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::fire::{folds, stirred};
use crate::figure::{dice, scatter};
use crate::noise::{lumps, mix, ramp, rough};
use crate::shapes::{segment, stripes, turns};

/// The heat at a distance from a bright line or point, in its own widths: a core, and a haze.
fn shining(distance: f32) -> f32 {
    1.05 * ramp(1.1, 0.0, distance) + 0.3 * ramp(4.5, 0.0, distance).powi(2)
}

/// A haze with this heat in its middle.
pub fn halo(heat: f32) -> impl Fn(Vec2) -> f32 {
    move |point| heat * (1.0 - point.length()).max(0.0).powi(2)
}

/// A flash with rays of uneven length.
pub fn star(rays: i32, seed: u32) -> impl Fn(Vec2) -> f32 {
    move |point| {
        let (round, out) = ((turns(point) + 0.1 * dice(0, seed).y) * rays as f32, point.length());
        let length = 0.72 + 0.28 * dice((round.round() as i32).rem_euclid(rays), seed).x;
        let ray = (1.0 - 2.0 * stripes(round, 1.0)).powi(3) * (1.0 - out / length).max(0.0);
        let fine = rough(Vec2::new(turns(point), 0.1 * out), (20, 2), seed);
        halo(0.7 + 0.4 * fine)(point) + ramp(0.38, 0.0, out) + 0.9 * ray
    }
}

/// A four-pointed twinkle.
pub fn glint(point: Vec2) -> f32 {
    let reach = point.x.abs().sqrt() + point.y.abs().sqrt();
    2.6 * (1.0 - reach).max(0.0) + halo(0.6)(point)
}

/// Forked bolts that run outward from `inner`.
pub fn lightning(count: i32, inner: f32, width: f32, seed: u32) -> impl Fn(Vec2) -> f32 {
    const STEPS: i32 = 12;
    let mut strokes = Vec::new();
    for bolt in 0..count {
        let ahead = Vec2::from_angle(TAU * (bolt as f32 + 0.5 * dice(bolt, seed).x) / count as f32);
        let (mut from, mut drift) = (ahead * inner, 0.0);
        for step in 1..=STEPS {
            let (chance, part) = (dice(bolt * 16 + step, seed + 1), step as f32 / STEPS as f32);
            let out = mix(inner, 0.76 + 0.16 * dice(bolt, seed).y, part) + 0.02 * chance.z;
            drift = 0.8 * drift + 0.075 * chance.x;
            let to = ahead * out + ahead.perp() * drift;
            strokes.push((from, to, width * (1.1 - 0.7 * part)));
            if chance.y > 0.55 && step < STEPS - 2 {
                let aside = ahead.perp() * -chance.x.signum();
                let knee = to + 0.05 * ahead + 0.08 * aside;
                strokes.push((to, knee, width * 0.45));
                strokes.push((knee, knee + 0.13 * ahead + 0.05 * chance.z * aside, width * 0.3));
            }
            from = to;
        }
    }
    strokes_of(strokes)
}

fn strokes_of(strokes: Vec<(Vec2, Vec2, f32)>) -> impl Fn(Vec2) -> f32 {
    move |point| {
        let widths = strokes.iter().map(|&(from, to, width)| segment(point, from, to) / width);
        shining(widths.fold(f32::MAX, f32::min))
    }
}

/// Returns places between two radii, each with a size of about 1.
fn strewn(count: i32, [inner, outer]: [f32; 2], seed: u32) -> impl Iterator<Item = (Vec2, f32)> {
    scatter(count, seed).zip(0..).map(move |(chance, index)| {
        let ahead = Vec2::from_angle(TAU * (index as f32 + 0.7 * chance.x) / count as f32);
        (ahead * mix(inner, outer, 0.5 + 0.5 * chance.y), 0.8 + 0.4 * chance.z)
    })
}

/// Specks that are scattered between two radii.
pub fn motes(count: i32, radii: [f32; 2], size: f32, seed: u32) -> impl Fn(Vec2) -> f32 {
    let speck = |(at, scale): (Vec2, f32)| (at, at + 1e-3, size * scale);
    strokes_of(strewn(count, radii, seed).map(speck).collect())
}

/// Specks like [`motes`], which fly outward so fast that they are streaks.
pub fn sparks(count: i32, radii: [f32; 2], width: f32, seed: u32) -> impl Fn(Vec2) -> f32 {
    let streak = |(at, scale): (Vec2, f32)| {
        let along = |part: f32| at * (1.0 - 0.24 * scale * part);
        [(at, along(0.3), width * scale), (at, along(1.0), 0.45 * width * scale)]
    };
    strokes_of(strewn(count, radii, seed).flat_map(streak).collect())
}

/// Ragged arms that wind into a bright centre.
pub fn whirl(arms: f32, time: f32) -> impl Fn(Vec2) -> f32 {
    move |point| {
        let out = point.length();
        let round = turns(point) * arms + 2.2 * out.sqrt() - time;
        let fray = rough(Vec2::new(round / arms + time / arms, 0.6 * out - time), (6, 3), 7);
        let arm = (1.0 - 2.0 * stripes(round + 0.3 * fray, 1.0)).powi(2);
        let veil = (0.2 + 0.8 * arm + 0.3 * folds(fray)) * ramp(1.0, 0.15, out + 0.2 * fray);
        0.85 * veil + 0.9 * ramp(0.42, 0.0, out)
    }
}

/// The trail of a blade, which thickens as it goes. Its ends are in turns, clockwise from the top.
pub fn slash(from: f32, to: f32) -> impl Fn(Vec2) -> f32 {
    move |point| {
        let part = (turns(point) - from) / (to - from);
        if !(0.0..1.0).contains(&part) {
            return 0.0;
        }
        let out = point.lerp(stirred(point * 5.0, 0.1, 3) / 5.0, (1.0 - part).powi(2)).length();
        let depth = (0.88 - out) / (0.14 + 0.34 * part);
        let streaks = 0.55 + 0.45 * lumps(Vec3::new(out * 55.0, part * 2.5, 0.0));
        let veil = ramp(-0.06, 0.03, depth) * ramp(1.0, -0.1, depth) * streaks;
        (0.6 * veil + 0.55 * shining(depth.abs() * 22.0)) * part.powf(0.8) * ramp(1.0, 0.85, part)
    }
}
