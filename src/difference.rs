//! How far two pictures are apart, as numbers and as a picture.

use std::iter::Sum;
use std::ops::Add;

use glam::UVec2;
use image::{Rgb, RgbImage};

/// The colour of a pixel that differs, but by no more than the tolerance.
const TOLERATED: Rgb<u8> = Rgb([40, 110, 255]);

/// A pixel's *error* is the largest difference among its three channels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Difference {
    pub(crate) compared_pixels: u64,
    /// The pixels with any error at all.
    pub(crate) different_pixels: u64,
    /// The pixels whose error is more than the tolerance.
    pub(crate) pixels_beyond_tolerance: u64,
    pub(crate) largest_error: u8,
    /// The first pixel in reading order that has the largest error, if any pixel differs.
    pub(crate) largest_error_at: Option<UVec2>,
    /// The top-left and bottom-right pixels of the box around those beyond the tolerance.
    pub(crate) bounds: Option<(UVec2, UVec2)>,
    /// Summed over every channel of every pixel.
    squared_error: u64,
}

impl Difference {
    /// The pictures must be of one size.
    pub(crate) fn between(a: &RgbImage, b: &RgbImage, tolerance: u8) -> Self {
        assert_eq!(a.dimensions(), b.dimensions(), "only pictures of one size can be compared");
        let pairs = a.enumerate_pixels().zip(b.pixels());
        let different = pairs.filter(|((_, _, a), b)| a != b);
        let each =
            different.map(|((x, y, a), b)| Self::of_pixel(UVec2::new(x, y), a, b, tolerance));
        Self { compared_pixels: u64::from(a.width()) * u64::from(a.height()), ..each.sum() }
    }

    /// For one pixel that is known to differ.
    fn of_pixel(at: UVec2, a: &Rgb<u8>, b: &Rgb<u8>, tolerance: u8) -> Self {
        let largest_error = error(a, b);
        let is_beyond = largest_error > tolerance;
        Self {
            compared_pixels: 1,
            different_pixels: 1,
            pixels_beyond_tolerance: is_beyond.into(),
            largest_error,
            largest_error_at: Some(at),
            bounds: is_beyond.then_some((at, at)),
            squared_error: channel_errors(a, b).map(|it| u64::from(it).pow(2)).iter().sum(),
        }
    }

    /// The peak signal-to-noise ratio in decibels. It is infinite if nothing differs.
    pub(crate) fn psnr(&self) -> f64 {
        if self.squared_error == 0 {
            return f64::INFINITY;
        }
        let mean_squared_error = self.squared_error as f64 / (3 * self.compared_pixels) as f64;
        10.0 * libm::log10(255.0 * 255.0 / mean_squared_error)
    }
}

/// The difference over several pairs of pictures, such as the frames of an animation.
impl Add for Difference {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let worse = if other.largest_error > self.largest_error { other } else { self };
        Self {
            compared_pixels: self.compared_pixels + other.compared_pixels,
            different_pixels: self.different_pixels + other.different_pixels,
            pixels_beyond_tolerance: self.pixels_beyond_tolerance + other.pixels_beyond_tolerance,
            largest_error: worse.largest_error,
            largest_error_at: worse.largest_error_at,
            bounds: match (self.bounds, other.bounds) {
                (Some(one), Some(other)) => Some((one.0.min(other.0), one.1.max(other.1))),
                (one, other) => one.or(other),
            },
            squared_error: self.squared_error + other.squared_error,
        }
    }
}

impl Sum for Difference {
    fn sum<I: Iterator<Item = Self>>(differences: I) -> Self {
        differences.fold(Self::default(), Add::add)
    }
}

/// A dim grey copy of `a`, with every pixel that differs in a bright colour: blue within the
/// tolerance, and beyond it from yellow for an error of 1 to red for one of 255. The pictures must be
/// of one size.
pub(crate) fn picture(a: &RgbImage, b: &RgbImage, tolerance: u8) -> RgbImage {
    assert_eq!(a.dimensions(), b.dimensions(), "only pictures of one size can be compared");
    // The scale is logarithmic, so that rounding, filtering and a wrong texel each get their own hue.
    let heat: [Rgb<u8>; 256] = std::array::from_fn(|error| {
        let share = libm::log(error.max(1) as f64) / libm::log(255.0);
        Rgb([255, (255.0 * (1.0 - share)).round() as u8, 0])
    });
    let mut picture = a.clone();
    for (pixel, other) in picture.pixels_mut().zip(b.pixels()) {
        *pixel = match error(pixel, other) {
            0 => Rgb([(pixel.0.map(u16::from).iter().sum::<u16>() / 9) as u8; 3]),
            error if error <= tolerance => TOLERATED,
            error => heat[usize::from(error)],
        };
    }
    picture
}

fn channel_errors(a: &Rgb<u8>, b: &Rgb<u8>) -> [u8; 3] {
    [0, 1, 2].map(|channel| a[channel].abs_diff(b[channel]))
}

fn error(a: &Rgb<u8>, b: &Rgb<u8>) -> u8 {
    channel_errors(a, b).into_iter().fold(0, u8::max)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A 5×4 grey picture, with these pixels changed.
    fn grey_with(changes: &[(u32, u32, [u8; 3])]) -> RgbImage {
        let mut image = RgbImage::from_pixel(5, 4, Rgb([90; 3]));
        changes.iter().for_each(|&(x, y, colour)| image.put_pixel(x, y, Rgb(colour)));
        image
    }

    #[test]
    fn errors_are_counted_and_placed() {
        let changed =
            grey_with(&[(0, 0, [92, 90, 90]), (3, 1, [90, 80, 93]), (1, 2, [90, 90, 100])]);
        let difference = Difference::between(&grey_with(&[]), &changed, 2);
        let wanted = Difference {
            compared_pixels: 20,
            different_pixels: 3,
            pixels_beyond_tolerance: 2,
            largest_error: 10,
            largest_error_at: Some(UVec2::new(3, 1)),
            bounds: Some((UVec2::new(1, 1), UVec2::new(3, 2))),
            squared_error: 4 + 100 + 9 + 100,
        };
        assert_eq!(difference, wanted);
        assert_eq!(Difference::between(&changed, &grey_with(&[]), 2), wanted);
    }

    #[test]
    fn psnr_is_that_of_all_the_pictures_summed() {
        let grey = grey_with(&[]);
        let same = Difference::between(&grey, &grey, 0);
        let off_by_one = Difference::between(&grey, &RgbImage::from_pixel(5, 4, Rgb([91; 3])), 0);
        assert_eq!((same.psnr(), same.largest_error_at), (f64::INFINITY, None));
        // 20 log 255, and 10 log 2 more when the error is spread over twice the pixels.
        assert!((off_by_one.psnr() - 48.1308).abs() < 1e-4);
        let both: Difference = [same, off_by_one].into_iter().sum();
        assert!((both.psnr() - 51.1411).abs() < 1e-4);
        assert_eq!((both.compared_pixels, both.different_pixels, both.largest_error), (40, 20, 1));
    }

    #[test]
    fn the_picture_shows_the_least_error_brightly() {
        let a = grey_with(&[(2, 0, [0; 3])]);
        let b = grey_with(&[(1, 0, [90, 91, 90]), (2, 0, [0, 0, 255])]);
        let row = |tolerance| [0, 1, 2].map(|x| picture(&a, &b, tolerance)[(x, 0)].0);
        assert_eq!(row(0), [[30; 3], [255, 255, 0], [255, 0, 0]]);
        assert_eq!(row(1), [[30; 3], TOLERATED.0, [255, 0, 0]]);
    }
}
