//! What every kind of picture is drawn into: a colour and a relief for each texel.

use glam::{UVec2, Vec3};
use image::{GenericImageView, Rgb, RgbImage, Rgba, RgbaImage, imageops};

/// Coverage is stored in this many steps, since few levels compress well.
const COVERAGE_STEPS: f32 = 32.0;

/// What is seen at one point of a picture.
#[derive(Clone, Copy)]
pub struct Sample {
    /// The colour is in linear light, and is not multiplied by the coverage.
    pub colour: Vec3,
    /// Coverage runs from 0 for clear to 1 for opaque.
    pub coverage: f32,
    /// The share of it that shines by itself.
    pub glow: f32,
    /// Here x points right, y up, and z towards the viewer.
    pub normal: Vec3,
    /// Roughness runs from 0 for a mirror to 1 for matt.
    pub roughness: f32,
}

impl Sample {
    pub const CLEAR: Self =
        Self { colour: Vec3::ZERO, coverage: 0.0, glow: 0.0, normal: Vec3::Z, roughness: 1.0 };

    /// An opaque, flat and matt sample, which takes light.
    pub fn plain(colour: Vec3) -> Self {
        Self { colour, coverage: 1.0, ..Self::CLEAR }
    }

    pub fn glowing(colour: Vec3) -> Self {
        Self { glow: 1.0, ..Self::plain(colour) }
    }

    /// Returns what is seen with this sample in front of the other.
    pub fn over(self, behind: Self) -> Self {
        Self::sum(&[self, Self { coverage: behind.coverage * (1.0 - self.coverage), ..behind }])
    }

    pub fn average(samples: &[Self]) -> Self {
        let sum = Self::sum(samples);
        Self { coverage: sum.coverage / samples.len() as f32, ..sum }
    }

    /// Adds up the coverages, and mixes everything else in proportion to them.
    fn sum(samples: &[Self]) -> Self {
        let coverage: f32 = samples.iter().map(|sample| sample.coverage).sum();
        let mut sum = Self { coverage, normal: Vec3::ZERO, roughness: 0.0, ..Self::CLEAR };
        for sample in samples.iter().filter(|sample| sample.coverage > 0.0) {
            let share = sample.coverage / coverage;
            sum.colour += sample.colour * share;
            sum.glow += sample.glow * share;
            sum.normal += sample.normal * share;
            sum.roughness += sample.roughness * share;
        }
        if coverage > 0.0 { sum } else { Self::CLEAR }
    }

    /// Averages the samples at four points of a texel, or at two if those agree.
    pub fn of_texel(at: impl Fn((f32, f32)) -> Self) -> Self {
        // The grid is turned so that no two points share a row or a column. The first two lie
        // side by side, since most outlines are upright.
        let [a, b] = [(0.87, 0.37), (0.12, 0.62)].map(&at);
        let agree = (a.coverage - b.coverage).abs() < 0.2
            && a.colour.distance(b.colour) <= 0.15 * (a.colour + b.colour).length();
        if agree {
            Self::average(&[a, b])
        } else {
            Self::average(&[a, b, at((0.37, 0.12)), at((0.62, 0.87))])
        }
    }

    /// The coverage, which is even if the sample glows and odd if it takes light.
    fn alpha(self) -> u8 {
        let step = (self.coverage.min(1.0) * COVERAGE_STEPS).round();
        (step * 256.0 / COVERAGE_STEPS - if self.glow >= 0.5 { 2.0 } else { 1.0 }) as u8
    }
}

/// Converts a colour in linear light to sRGB bytes.
pub fn texel(linear: Vec3, alpha: u8) -> Rgba<u8> {
    let [red, green, blue] = bytes(linear.max(Vec3::ZERO).powf(1.0 / 2.2));
    Rgba([red, green, blue, alpha])
}

fn bytes(shares: Vec3) -> [u8; 3] {
    (shares * 255.0).round().to_array().map(|value| value as u8)
}

pub struct Picture {
    pub colour: RgbaImage,
    /// The normal's x and y, each as 0.5 + 0.5n, and the roughness.
    pub relief: RgbImage,
}

impl Picture {
    /// The relief of what is flat and matt.
    pub const FLAT: Rgb<u8> = Rgb([128, 128, 255]);

    pub fn clear(width: u32, height: u32) -> Self {
        Self::flat(RgbaImage::new(width, height))
    }

    pub fn flat(colour: RgbaImage) -> Self {
        Self { relief: RgbImage::from_pixel(colour.width(), colour.height(), Self::FLAT), colour }
    }

    pub fn set(&mut self, x: u32, y: u32, sample: Sample) {
        let alpha = sample.alpha();
        if alpha > 0 {
            let normal = 0.5 + 0.5 * sample.normal.normalize_or(Vec3::Z);
            self.colour[(x, y)] = texel(sample.colour, alpha);
            self.relief[(x, y)] = Rgb(bytes(normal.with_z(sample.roughness)));
        }
    }

    pub fn part(&self, corner: UVec2, size: UVec2) -> Self {
        Self {
            colour: self.colour.view(corner.x, corner.y, size.x, size.y).to_image(),
            relief: self.relief.view(corner.x, corner.y, size.x, size.y).to_image(),
        }
    }

    pub fn paste(&mut self, other: &Self, x: u32, y: u32) {
        imageops::replace(&mut self.colour, &other.colour, x.into(), y.into());
        imageops::replace(&mut self.relief, &other.relief, x.into(), y.into());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn alpha_is_the_coverage_and_is_even_for_what_glows() {
        let (plain, glowing) = (Sample::plain(Vec3::ONE), Sample::glowing(Vec3::ONE));
        let quarter =
            |sample| Sample::average(&[sample, Sample::CLEAR, Sample::CLEAR, Sample::CLEAR]);
        let samples = [plain, glowing, quarter(plain), quarter(glowing), Sample::CLEAR];
        assert_eq!(samples.map(Sample::alpha), [255, 254, 63, 62, 0]);
    }

    #[test]
    fn a_veil_lets_through_its_share_of_what_is_behind() {
        let half = |colour| Sample { coverage: 0.5, ..Sample::plain(colour) };
        let both = half(Vec3::X).over(half(Vec3::Y));
        assert_eq!(both.coverage, 0.75);
        assert!(both.colour.abs_diff_eq(Vec3::new(2.0, 1.0, 0.0) / 3.0, 1e-6));
    }
}
