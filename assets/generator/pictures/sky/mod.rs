//! Panoramas: all the way round from left to right, and from straight up to the horizon.
//!
//! In a sky's own space, x is east, y is north and z is up.

mod clouds;
mod land;
mod skies;

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use image::RgbaImage;

use crate::catalogue::Cell;
use crate::noise::{ramp, rough};
use crate::picture::texel;
use clouds::Clouds;
use land::Land;
pub use skies::{add, ash, coast, forest, storm};

/// At the horizon, these make a texel as tall as it is wide.
const WIDTH: u32 = 6144;
const HEIGHT: u32 = 1152;
/// A sky is painted in squares of this side, so that a test can paint a sample of them.
const CELL_SIDE: u32 = 128;
pub const GRID: [u32; 2] = [WIDTH / CELL_SIDE, HEIGHT / CELL_SIDE];

pub struct Sky {
    zenith: Vec3,
    horizon: Vec3,
    /// The direction of the sun or moon.
    sun: Vec3,
    sunlight: Vec3,
    /// The radius of the sun's disc, in radians.
    disc: f32,
    is_moon: bool,
    clouds: Clouds,
    land: Land,
}

/// Returns the direction that is so many degrees clockwise from north, and so many up.
fn towards(bearing: f32, elevation: f32) -> Vec3 {
    heading(0.5 + bearing / 360.0).extend(elevation.to_radians().tan()).normalize()
}

/// Returns the level direction of a point that is this share of the way across the picture.
fn heading(across: f32) -> Vec2 {
    let (east, north) = ((across - 0.5) * TAU).sin_cos();
    Vec2::new(east, north)
}

/// Returns the slope of the line of sight to a row, as the game's shaders map it.
fn slope(row: f32) -> f32 {
    1.2 * (HEIGHT as f32 / row - 1.0)
}

impl Sky {
    pub fn paint(&self, [column, row]: Cell) -> RgbaImage {
        let mut image = RgbaImage::new(CELL_SIDE, CELL_SIDE);
        let top = (row * CELL_SIDE) as f32;
        // The land has two samples to a texel, from the bottom up, each in its own column.
        let rising = |within: f32| {
            Vec::from_iter((0..CELL_SIDE).rev().map(|y| slope(top + y as f32 + within)))
        };
        for x in 0..CELL_SIDE {
            let across =
                |within: f32| heading(((column * CELL_SIDE + x) as f32 + within) / WIDTH as f32);
            let ground =
                [0.25, 0.75].map(|within| self.land.column(self, across(within), &rising(within)));
            for y in 0..CELL_SIDE {
                let view = across(0.5).extend(slope(top + y as f32 + 0.5)).normalize();
                let samples =
                    ground.each_ref().map(|it| it.get((CELL_SIDE - 1 - y) as usize).copied());
                let open = if samples.contains(&None) { self.above_land(view) } else { Vec3::ZERO };
                image[(x, y)] =
                    texel(samples.map(|it| it.unwrap_or(open)).iter().sum::<Vec3>() / 2.0, 255);
            }
        }
        image
    }

    /// Returns the colours seen at rising `slopes`, so many degrees clockwise from north.
    pub fn column(&self, bearing: f32, slopes: &[f32]) -> Vec<Vec3> {
        let heading = heading(0.5 + bearing / 360.0);
        let mut colours = self.land.column(self, heading, slopes);
        let open = slopes[colours.len()..].iter().map(|&slope| heading.extend(slope).normalize());
        colours.extend(open.map(|view| self.above_land(view)));
        colours
    }

    /// The colour of empty air, which distant things fade into.
    fn air(&self, view: Vec3) -> Vec3 {
        let from_sun = view.distance(self.sun);
        let horizon = self.horizon * (0.55 + 0.5 * ramp(2.0, 0.3, from_sun));
        self.zenith.lerp(horizon, (-view.z * 3.8).exp())
            + self.sunlight * (0.2 * (-from_sun * 3.5).exp() + 0.55 * (-from_sun * 13.0).exp())
    }

    fn above_land(&self, view: Vec3) -> Vec3 {
        let from_sun = view.distance(self.sun) / self.disc;
        let disc = if self.is_moon && from_sun < 1.1 {
            let seas = rough(Vec2::new(view.x, view.z), (26, 26), 3);
            self.sunlight.lerp(Vec3::ONE, 0.5) * (0.75 - 0.5 * ramp(-0.1, 0.3, seas))
        } else {
            self.sunlight * 2.5 + 0.22
        };
        self.clouds.over(self, view, self.air(view) + disc * ramp(1.03, 0.97, from_sun))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn east_is_three_quarters_across_and_half_way_up_is_a_slope_of_six_in_five() {
        assert!(heading(0.75).abs_diff_eq(Vec2::X, 1e-6));
        assert!(towards(90.0, 30.0).abs_diff_eq(Vec3::new(0.866, 0.0, 0.5), 1e-3));
        assert_eq!(slope(HEIGHT as f32 / 2.0), 1.2);
    }
}
