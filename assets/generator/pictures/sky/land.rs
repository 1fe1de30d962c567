//! The hills along the horizon: a height field round the viewer, who stands at the origin.

use glam::{Vec2, Vec3};

use super::Sky;
use crate::noise::{mix, ramp, smooth};

const NEAREST: f32 = 2.2;
const FURTHEST: f32 = 11.0;
/// No land is seen above this slope.
const STEEPEST: f32 = 0.4;

pub(super) struct Land {
    pub height: fn(Vec2) -> f32,
    /// Gives the colour of a point with this normal, and the light that it gives off.
    pub colour: fn(Vec3, Vec3) -> [Vec3; 2],
    /// The share of the light that is lost to haze in each unit of distance.
    pub haze: f32,
}

/// Returns the height of mountains with sharp crests, from 0 to about 1. They are about 3 apart.
pub fn crests(place: Vec2, octaves: u32, seed: u32) -> f32 {
    let mut point = place / 24.0;
    point +=
        0.008 * Vec2::new(smooth(point, (14, 14), seed + 20), smooth(point, (14, 14), seed + 21));
    let (mut sum, mut weight) = (0.0, 0.62);
    for octave in 0..octaves {
        let crest = (1.0
            - smooth(point + 0.137 * octave as f32, (7 << octave, 7 << octave), seed + octave)
                .abs())
        .powi(2);
        sum += weight * crest;
        // Valleys are smoother than peaks.
        weight *= mix(0.32, 0.52, crest);
    }
    sum
}

impl Land {
    /// Returns the colours that lines of sight of rising `slopes` meet, until one clears the land.
    pub fn column(&self, sky: &Sky, heading: Vec2, slopes: &[f32]) -> Vec<Vec3> {
        let mut colours = Vec::new();
        let (mut run, mut last) = (NEAREST, (NEAREST, -1.0));
        while run < FURTHEST && slopes.get(colours.len()).is_some_and(|&next| next < STEEPEST) {
            let seen = (self.height)(heading * run) / run;
            while let Some(&slope) = slopes.get(colours.len()).filter(|&&slope| slope < seen) {
                let distance = mix(last.0, run, (slope - last.1) / (seen - last.1));
                colours.push(self.shade(sky, heading.extend(slope) * distance));
            }
            last = (run, seen);
            // A line of sight that is well above the land can hurry.
            let clearance = slopes.get(colours.len()).map_or(0.0, |next| next - seen);
            run *= 1.002 + 0.2 * clearance;
        }
        colours
    }

    fn shade(&self, sky: &Sky, point: Vec3) -> Vec3 {
        let (place, distance) = (point.truncate(), point.length());
        let (height, step) = ((self.height)(place), 0.001 * distance);
        let fall = |axis: Vec2| (height - (self.height)(place + axis * step)) / step;
        let normal = Vec3::new(fall(Vec2::X), fall(Vec2::Y), 1.0).normalize();
        let clearance = |run: f32| {
            ramp(
                -0.15,
                0.1,
                (height + sky.sun.z * run - (self.height)(place + sky.sun.truncate() * run)) / run,
            )
        };
        let sun = normal.dot(sky.sun).max(0.0) * clearance(0.12) * clearance(0.45);
        let [colour, glow] = (self.colour)(point, normal);
        let ambient = sky.zenith.lerp(sky.horizon, 0.5)
            * (0.45 + 0.9 * normal.z * normal.z + 0.35 * normal.x);
        // Haze lies thickest in the valleys.
        let haze =
            1.0 - (-self.haze * (distance - 1.5) * (0.55 + 1.1 * (-3.0 * point.z).exp())).exp();
        (colour * (1.5 * sky.sunlight * sun + ambient)).lerp(sky.air(point / distance) * 0.95, haze)
            + glow
    }
}
