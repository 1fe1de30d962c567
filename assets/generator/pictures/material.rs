//! Turning a height field with colours into a tiling texture, with the light baked in.

use std::cell::OnceCell;
use std::sync::LazyLock;

use glam::{IVec2, Vec2, Vec3};

use crate::SIZE;
use crate::mask::Mask;
use crate::noise::ramp;
use crate::picture::{Picture, Sample};

/// The side of the grid of samples. Only the black squares of that chessboard are used, so each
/// texel has two samples, which share no row or column.
const SAMPLES: i32 = SIZE as i32 * 2;

/// The light is above and a little to the left. Here y points down, and z towards the viewer.
const TO_LIGHT: Vec3 = Vec3::new(-0.24, -0.72, 0.651);
pub const SUNLIGHT: Vec3 = Vec3::new(1.0, 0.92, 0.78);
pub const SKYLIGHT: Vec3 = Vec3::new(0.38, 0.42, 0.52);

/// The height of a hole.
const NOWHERE: f32 = -1.0;

/// A point of a material.
#[derive(Clone, Copy)]
pub struct Surface {
    /// Height is measured in widths of the texture.
    pub height: f32,
    /// The colour is in linear light.
    pub colour: Vec3,
    pub glows: bool,
    /// Roughness runs from 0 for a mirror to 1 for matt.
    pub roughness: f32,
}

impl Surface {
    pub const HOLE: Self =
        Self { height: NOWHERE, colour: Vec3::ZERO, glows: false, roughness: 1.0 };

    pub fn new(height: f32, colour: Vec3) -> Self {
        Self { height, colour, glows: false, roughness: 0.85 }
    }

    pub fn rough(self, roughness: f32) -> Self {
        Self { roughness, ..self }
    }

    pub fn glowing(self, colour: Vec3) -> Self {
        Self { colour, glows: true, ..self }
    }

    pub fn raised(self, by: f32) -> Self {
        Self { height: self.height + by, ..self }
    }

    /// Keeps the surface where `distance` is negative, and leaves a hole elsewhere.
    pub fn where_inside(self, distance: f32) -> Self {
        if distance < 0.0 { self } else { Self::HOLE }
    }

    pub fn is_hole(self) -> bool {
        self.height < NOWHERE / 2.0
    }

    /// Returns this surface, with the other showing through its holes.
    pub fn or_else(self, other: Self) -> Self {
        if self.is_hole() { other } else { self }
    }

    /// Returns whichever of the two surfaces stands out further.
    pub fn over(self, other: Self) -> Self {
        if self.height >= other.height { self } else { other }
    }
}

/// Converts sRGB bytes to a colour in linear light.
pub fn rgb(red: u8, green: u8, blue: u8) -> Vec3 {
    // Models name their colours at every step of every ray, so the powers are kept.
    static LINEAR: LazyLock<[f32; 256]> =
        LazyLock::new(|| std::array::from_fn(|byte| (byte as f32 / 255.0).powf(2.2)));
    Vec3::from([red, green, blue].map(|byte| LINEAR[usize::from(byte)]))
}

pub fn bake(mask: Mask, material: impl Fn(Vec2) -> Surface) -> Picture {
    let samples = vec![OnceCell::new(); SAMPLES.pow(2) as usize / 2];
    let field = Field { material: &material, samples };
    mask.draw(SIZE, |x, y| {
        let corner = IVec2::new(x as i32, y as i32) * 2;
        let exposure = OnceCell::new();
        Sample::average(&[corner, corner + 1].map(|point| {
            let surface = field.at(point);
            if surface.is_hole() {
                return Sample::CLEAR;
            }
            let normal = field.normal(point, 1);
            let sample = if surface.glows {
                Sample::glowing(surface.colour)
            } else {
                let (sun, sky) = *exposure.get_or_init(|| field.exposure(point));
                let light = SUNLIGHT * normal.dot(TO_LIGHT).max(0.0) * sun * (0.7 + 0.68 * sky)
                    + 1.1 * SKYLIGHT * sky;
                // Where a smooth surface faces upward, it mirrors the sky.
                let sheen = ramp(0.7, 0.15, surface.roughness)
                    * ramp(0.2, 0.0, (normal.y + 0.5).abs())
                    * sun;
                Sample::plain(surface.colour * light + (surface.colour * 0.7 + 0.03) * sheen)
            };
            // The relief is stored smaller than the colour, so it leaves the finest grain to that.
            let normal = field.normal(point, 2);
            Sample { normal: normal.with_y(-normal.y), roughness: surface.roughness, ..sample }
        }))
    })
}

/// A material on a grid that wraps round. Each sample is computed when it is first needed.
struct Field<'a> {
    material: &'a dyn Fn(Vec2) -> Surface,
    samples: Vec<OnceCell<Surface>>,
}

impl Field<'_> {
    /// The point's x and y must be both even or both odd.
    fn at(&self, point: IVec2) -> &Surface {
        let point = point & (SAMPLES - 1);
        self.samples[(point.y * SAMPLES + point.x) as usize / 2]
            .get_or_init(|| (self.material)((point.as_vec2() + 0.5) / SAMPLES as f32))
    }

    /// Measures the slope between the samples `reach` away on each diagonal.
    fn normal(&self, point: IVec2, reach: i32) -> Vec3 {
        let rise = |step: IVec2| self.at(point + step).height - self.at(point - step).height;
        let (falling, rising) = (rise(IVec2::splat(reach)), rise(IVec2::new(reach, -reach)));
        let slope =
            Vec2::new(falling + rising, falling - rising) * SAMPLES as f32 / (4 * reach) as f32;
        (-slope.clamp_length_max(2.0)).extend(1.0).normalize()
    }

    /// Returns the steepest slope up from `point` to the nearby samples in `direction`.
    fn skyline(&self, point: IVec2, direction: Vec2) -> f32 {
        let height = self.at(point).height;
        let slope = |texels: f32| {
            let step = (direction * texels + 0.5 * direction.signum()).as_ivec2() * 2;
            (self.at(point + step).height - height) * SIZE as f32 / texels
        };
        [2.0, 3.0, 5.0, 7.0, 10.0, 14.0, 19.0].map(slope).into_iter().fold(0.0, f32::max)
    }

    /// Returns how much of the sun and of the sky a point sees.
    fn exposure(&self, point: IVec2) -> (f32, f32) {
        const DIAGONAL: f32 = std::f32::consts::FRAC_1_SQRT_2;
        let sun_slope = TO_LIGHT.z / TO_LIGHT.truncate().length();
        let sunward = self.skyline(point, TO_LIGHT.truncate().normalize());
        let around = [Vec2::X, Vec2::splat(DIAGONAL)]
            .into_iter()
            .flat_map(|direction| [direction, direction.perp(), -direction, -direction.perp()])
            .map(|direction| self.skyline(point, direction));
        let sky = around.map(|slope| 1.0 / (1.0 + 2.0 * slope * slope)).sum::<f32>() / 8.0;
        (ramp(sun_slope * 1.4, sun_slope * 0.5, sunward), sky)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slope_that_rises_to_the_right_and_downward_faces_left_and_up() {
        let slope =
            |point: Vec2| Surface::new(0.5 * point.x + 0.75 * point.y, Vec3::ONE).rough(0.4);
        // The normal is (-2, 3, 4) / 5.385.
        assert_eq!(bake(Mask::Band, slope).relief[(256, 256)].0, [80, 199, 102]);
    }
}
