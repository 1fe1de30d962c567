//! Panoramas: all the way round from left to right, and from straight up to the horizon.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Vec2, Vec3};
use image::RgbaImage;

use crate::catalogue::Cell;
use crate::noise::{ramp, rough};
use crate::picture::texel;

const WIDTH: u32 = 3072;
const HEIGHT: u32 = 768;
/// A sky is painted in squares of this side, so that a test can paint a sample of them.
const CELL_SIDE: u32 = 32;
pub const GRID: [u32; 2] = [WIDTH / CELL_SIDE, HEIGHT / CELL_SIDE];

pub struct Sky {
    pub zenith: Vec3,
    pub horizon: Vec3,
    /// The sun's place, as shares of the way across from the left and up from the horizon.
    pub sun: Vec2,
    pub sunlight: Vec3,
    /// The colours of cloud in shadow and in light.
    pub clouds: [Vec3; 2],
    /// Cloudiness runs from about -0.4 for a few clouds to 0.6 for an overcast sky.
    pub cloudiness: f32,
    pub land: Vec3,
    /// Gives the land's height at a share of the way round, for range 0 (the farthest), 1 or 2.
    pub skyline: fn(f32, u32) -> f32,
    /// Land above this height is white.
    pub snowline: f32,
}

fn direction(place: Vec2) -> Vec3 {
    (Vec2::from_angle(place.x * TAU) * (place.y * FRAC_PI_2).cos())
        .extend((place.y * FRAC_PI_2).sin())
}

/// Returns the height of a range of sharp crests, from 0 to about 1.
pub fn ridges(turn: f32, count: i32, seed: u32) -> f32 {
    let crest = |octave: i32| {
        (1.0 - 1.8 * rough(Vec2::new(turn, 0.37), (count << octave, 1), seed + octave as u32).abs())
            * 0.45_f32.powi(octave)
    };
    (0..3).map(crest).sum::<f32>() / 1.65
}

impl Sky {
    pub fn paint(&self, [column, row]: Cell) -> RgbaImage {
        RgbaImage::from_fn(CELL_SIDE, CELL_SIDE, |x, y| {
            let (x, y) = (column * CELL_SIDE + x, row * CELL_SIDE + y);
            texel(
                self.colour(Vec2::new(
                    (x as f32 + 0.5) / WIDTH as f32,
                    1.0 - (y as f32 + 0.5) / HEIGHT as f32,
                )),
                255,
            )
        })
    }

    fn colour(&self, place: Vec2) -> Vec3 {
        let (view, sun) = (direction(place), direction(self.sun));
        let from_sun = view.distance(sun);
        let halo = self.sunlight * (0.5 * (-from_sun * 3.0).exp() + 0.9 * (-from_sun * 14.0).exp());
        let air = self.zenith.lerp(self.horizon, (-place.y * 5.5).exp()) + halo;
        let clear = air + self.sunlight * 3.0 * ramp(0.034, 0.026, from_sun);

        // Clouds lie on a flat layer, so that they crowd together towards the horizon.
        let on_layer = view.truncate() / (view.z + 0.16) * 0.15 + self.sun;
        let density = |point: Vec2| {
            let warp = Vec2::new(rough(point, (9, 9), 40), rough(point, (9, 9), 41)) * 0.018;
            rough(point + warp, (7, 7), 42)
                + 0.2 * rough(point + warp, (56, 56), 43)
                + self.cloudiness
        };
        let thickness = density(on_layer);
        let facing_sun = ramp(
            -0.25,
            0.3,
            thickness - density(on_layer + sun.truncate() * 0.012) - 0.3 * thickness,
        );
        let cloud = (self.clouds[0].lerp(self.clouds[1], facing_sun) + halo * facing_sun)
            .lerp(air, (-place.y * 11.0).exp());
        let above_land = clear.lerp(cloud, ramp(0.0, 0.3, thickness));

        (0..3).fold(above_land, |behind, range| {
            let crest = (self.skyline)(place.x, range);
            let gullies = rough(
                Vec2::new(place.x + 0.08 * place.y * rough(place, (30, 6), 45), place.y),
                (70, 9),
                44 + range,
            );
            let crags = rough(Vec2::new(place.x + 0.02 * gullies, place.y), (150, 26), 50 + range);
            let snow = ramp(
                0.0,
                0.02,
                (place.y - self.snowline).min(0.04) + 0.05 * gullies + 0.03 * crags,
            );
            let ground = (self.land * (1.0 + 0.5 * gullies)).lerp(
                self.sunlight * (0.25 + 0.5 * ramp(-0.3, 0.3, gullies + 0.5 * crags)),
                snow * f32::from(self.snowline < 1.0),
            );
            let haze = [0.6, 0.34, 0.14][range as usize] + 0.3 * ramp(crest, 0.0, place.y);
            behind.lerp(
                ground.lerp(self.horizon, haze * haze),
                ramp(0.0012, -0.0012, place.y - crest),
            )
        })
    }
}
