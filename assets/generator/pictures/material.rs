//! Turning a height field with colours into a tiling texture, with the light baked in.

use std::cell::OnceCell;

use glam::{IVec2, Vec2, Vec3};
use image::{Rgba, RgbaImage};

use crate::SIZE;
use crate::mask::Mask;

/// Each texel has this many samples along each side.
const OVERSAMPLING: i32 = 2;
const SAMPLES: i32 = SIZE as i32 * OVERSAMPLING;

/// The light is above and a little to the left. Here y points down, and z towards the viewer.
pub const TO_LIGHT: Vec3 = Vec3::new(-0.36, -0.64, 0.68);
pub const SUNLIGHT: Vec3 = Vec3::new(1.0, 0.92, 0.78);
pub const SKYLIGHT: Vec3 = Vec3::new(0.38, 0.42, 0.52);

/// The alpha by which the renderer knows a texel that shines by itself.
pub const GLOWING: u8 = 254;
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
}

impl Surface {
    pub fn new(height: f32, colour: Vec3) -> Self {
        Self { height, colour, glows: false }
    }

    pub fn glowing(self, colour: Vec3) -> Self {
        Self { colour, glows: true, ..self }
    }

    pub fn raised(self, by: f32) -> Self {
        Self { height: self.height + by, ..self }
    }

    /// Keeps the surface where `distance` is negative, and leaves a hole elsewhere.
    pub fn where_inside(self, distance: f32) -> Self {
        if distance < 0.0 { self } else { Self::new(NOWHERE, Vec3::ZERO) }
    }

    fn is_hole(self) -> bool {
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
    (Vec3::new(red.into(), green.into(), blue.into()) / 255.0).powf(2.2)
}

pub fn texel(linear: Vec3, alpha: u8) -> Rgba<u8> {
    let [red, green, blue] = (linear.max(Vec3::ZERO).powf(1.0 / 2.2) * 255.0)
        .round()
        .to_array()
        .map(|value| value as u8);
    Rgba([red, green, blue, alpha])
}

/// Averages a texel's four samples. Each is a colour and whether it glows, or `None` for a miss.
pub fn resolve(samples: impl Iterator<Item = Option<(Vec3, bool)>>) -> Rgba<u8> {
    let hits: Vec<(Vec3, bool)> = samples.flatten().collect();
    if hits.len() < 2 {
        return texel(Vec3::ZERO, 0);
    }
    let glows = hits.iter().filter(|(_, glows)| *glows).count() * 2 >= hits.len();
    texel(
        hits.iter().map(|(colour, _)| *colour).sum::<Vec3>() / hits.len() as f32,
        if glows { GLOWING } else { 255 },
    )
}

pub fn bake(mask: Mask, material: impl Fn(Vec2) -> Surface) -> RgbaImage {
    let field =
        Field { material: &material, samples: vec![OnceCell::new(); SAMPLES.pow(2) as usize] };
    mask.draw(SIZE, |x, y| {
        let corner = IVec2::new(x as i32, y as i32) * OVERSAMPLING;
        resolve([IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].into_iter().map(|offset| {
            let surface = field.at(corner + offset);
            (!surface.is_hole()).then(|| {
                (
                    if surface.glows { surface.colour } else { field.lit(corner + offset) },
                    surface.glows,
                )
            })
        }))
    })
}

/// A material on a grid that wraps round. Each sample is computed when it is first needed.
struct Field<'a> {
    material: &'a dyn Fn(Vec2) -> Surface,
    samples: Vec<OnceCell<Surface>>,
}

impl Field<'_> {
    fn at(&self, point: IVec2) -> Surface {
        let point = point.rem_euclid(IVec2::splat(SAMPLES));
        *self.samples[(point.y * SAMPLES + point.x) as usize]
            .get_or_init(|| (self.material)((point.as_vec2() + 0.5) / SAMPLES as f32))
    }

    /// Returns the steepest slope up from `point` to the nearby samples in `direction`.
    fn skyline(&self, point: IVec2, direction: Vec2) -> f32 {
        let slope = |run: f32| {
            (self.at(point + (direction * run).round().as_ivec2()).height - self.at(point).height)
                * SAMPLES as f32
                / run
        };
        [2.0, 3.0, 5.0, 7.0, 10.0, 14.0, 19.0].map(slope).into_iter().fold(0.0, f32::max)
    }

    fn lit(&self, point: IVec2) -> Vec3 {
        let rise = |step: IVec2| {
            ((self.at(point + step).height - self.at(point - step).height) * SAMPLES as f32 / 2.0)
                .clamp(-2.0, 2.0)
        };
        let normal = Vec3::new(-rise(IVec2::X), -rise(IVec2::Y), 1.0).normalize();

        let sun_slope = TO_LIGHT.z / TO_LIGHT.truncate().length();
        let unshadowed = crate::noise::ramp(
            sun_slope * 1.4,
            sun_slope * 0.5,
            self.skyline(point, TO_LIGHT.truncate().normalize()),
        );
        let around = (0..8).map(|eighth| {
            self.skyline(point, Vec2::from_angle(eighth as f32 * std::f32::consts::FRAC_PI_4))
        });
        let open_sky = around.map(|slope| 1.0 / (1.0 + 2.0 * slope * slope)).sum::<f32>() / 8.0;

        self.at(point).colour
            * (SUNLIGHT * normal.dot(TO_LIGHT).max(0.0) * unshadowed + SKYLIGHT * open_sky)
    }
}
