//! Comparing two renderers' pictures, so that a shader which is fast and wrong shows.

use image::RgbImage;
use serde::Serialize;

use super::Benchmark;
use crate::Error;
use crate::difference::Difference;
use crate::render::Renderer;

/// How far the pictures of one turn are from the reference's.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct PictureError {
    pub(crate) different_pixels: u64,
    pub(crate) compared_pixels: u64,
    pub(crate) tolerance: u8,
    pub(crate) pixels_beyond_tolerance: u64,
    pub(crate) largest_error: u8,
    /// In decibels. `None` if nothing differs, since JSON has no infinity.
    pub(crate) psnr: Option<f64>,
}

/// One view as each of two renderers drew it.
pub(crate) struct PicturePair {
    pub(crate) reference: RgbImage,
    pub(crate) challenger: RgbImage,
    pub(crate) difference: Difference,
}

impl PicturePair {
    /// Orders pairs from right to wrong: by the pixels beyond the tolerance, and then by any others.
    pub(crate) fn wrongness(&self) -> (u64, u64) {
        (self.difference.pixels_beyond_tolerance, self.difference.different_pixels)
    }
}

impl Benchmark<'_> {
    /// Compares the views of one turn, and returns the one that differs most too.
    pub(crate) fn compare_pictures(
        &self,
        reference: &mut Renderer,
        challenger: &mut Renderer,
        tolerance: u8,
    ) -> Result<(PictureError, PicturePair), Error> {
        let mut compare = |scene| -> Result<PicturePair, Error> {
            let reference = reference.capture(scene, self.size)?;
            let challenger = challenger.capture(scene, self.size)?;
            let difference = Difference::between(&reference, &challenger, tolerance);
            Ok(PicturePair { reference, challenger, difference })
        };
        let turn = self.turn(0);
        let mut worst = compare(&turn[0])?;
        let mut total = worst.difference;
        for scene in &turn[1..] {
            let pair = compare(scene)?;
            total = total + pair.difference;
            if pair.wrongness() > worst.wrongness() {
                worst = pair;
            }
        }
        let error = PictureError {
            different_pixels: total.different_pixels,
            compared_pixels: total.compared_pixels,
            tolerance,
            pixels_beyond_tolerance: total.pixels_beyond_tolerance,
            largest_error: total.largest_error,
            psnr: Some(total.psnr()).filter(|psnr| psnr.is_finite()),
        };
        Ok((error, worst))
    }
}
