//! The report's pictures. Each is made small at once, so the page's size does not follow theirs.

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::UVec2;
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::{ImageResult, RgbImage, imageops};
use maud::{Markup, html};

use crate::bench::{Benchmark, PicturePair};
use crate::cli::bench::phrases;
use crate::cli::picture::as_io_error;
use crate::platform::output::cannot_write;
use crate::render::Renderer;
use crate::{Error, difference};

const LONGEST_SIDE: u32 = 720;
const JPEG_QUALITY: u8 = 88;
/// The exact pixels that are shown round the largest error.
const CLOSE_UP: UVec2 = UVec2::new(48, 18);

/// A scene as each side drew it, beside how that differs from the first renderer's picture.
pub(super) fn of(
    benchmark: &Benchmark,
    builtin: &mut [Renderer],
    users_worst: Option<&PicturePair>,
    tolerance: u8,
) -> Result<Markup, Error> {
    let scene = benchmark.workload.scene_at_angle(0.0, benchmark.size);
    let name =
        |renderer: &Renderer| phrases::entrant(renderer.kind_for(&scene), renderer.quality());
    let mut rows =
        Vec::from_iter(users_worst.map(|it| compared(["built-in", "yours"], it, tolerance)));
    if let [first, rivals @ ..] = builtin {
        for rival in rivals {
            let (_, worst) = benchmark.compare_pictures(first, rival, tolerance)?;
            rows.push(compared([&name(first), &name(rival)], &worst, tolerance));
        }
        if rows.is_empty() {
            let alone = overview(&first.capture(&scene, benchmark.size)?);
            rows.push(
                alone.map(|source| html! { div.gallery { (figure(&name(first), &source)) } }),
            );
        }
    }
    let rows = rows.into_iter().collect::<ImageResult<Vec<_>>>();
    let rows = rows.map_err(|cause| cannot_write("the report".as_ref(), &as_io_error(cause)))?;
    Ok(html! { @for row in rows { (row) } })
}

fn compared(names: [&str; 2], pair: &PicturePair, tolerance: u8) -> ImageResult<Markup> {
    let PicturePair { reference, challenger, difference } = pair;
    let whole = [overview(reference)?, overview(challenger)?, overview(&marks(pair, tolerance))?];
    let close_ups = difference.largest_error_at.map(|at| -> ImageResult<_> {
        let [a, b] = [reference, challenger].map(|picture| around(picture, at));
        Ok([exact(&a)?, exact(&b)?, exact(&difference::picture(&a, &b, tolerance))?])
    });
    let (close_ups, titles) = (close_ups.transpose()?, [names[0], names[1], "difference"]);
    Ok(html! {
        div.gallery {
            @for (title, source) in titles.iter().zip(&whole) { (figure(title, source)) }
            @for (title, source) in titles.iter().zip(close_ups.iter().flatten()) {
                img.exact src=(source) alt={ (title) ", close up" };
            }
        }
        p.quiet.small {
            @match difference.largest_error_at {
                None => { "At " (reference.width()) "x" (reference.height()) ", no pixel differs." }
                Some(at) => {
                    "The view that differs most, at " (reference.width()) "x" (reference.height())
                    ", and its pixels round the largest error: " (difference.largest_error)
                    " at x " (at.x) ", y " (at.y) ". Errors run from yellow for 1 to red for 255"
                    @if tolerance > 0 { ", and are blue within the tolerance" } "."
                }
            }
        }
    })
}

fn figure(title: &str, source: &str) -> Markup {
    html! { figure { figcaption { b { (title) } } img src=(source) alt=(title); } }
}

/// How many pixels of a picture go into one of its overview, each way.
fn shrinkage(picture: &RgbImage) -> u32 {
    picture.width().max(picture.height()).div_ceil(LONGEST_SIDE)
}

/// The difference at an overview's size. Each block shows its worst pixel, since an average would
/// lose a lone one.
fn marks(pair: &PicturePair, tolerance: u8) -> RgbImage {
    let block = shrinkage(&pair.reference);
    let size = UVec2::from(pair.reference.dimensions()).map(|side| side.div_ceil(block));
    let mut worst = vec![(0, [[0; 3]; 2]); size.element_product() as usize];
    for ((x, y, a), b) in pair.reference.enumerate_pixels().zip(pair.challenger.pixels()) {
        let error = a.0.iter().zip(b.0).map(|(a, b)| a.abs_diff(b)).fold(0, u8::max);
        let known = &mut worst[(y / block * size.x + x / block) as usize];
        if error >= known.0 {
            *known = (error, [a.0, b.0]);
        }
    }
    let [a, b] = [0, 1].map(|side| {
        RgbImage::from_fn(size.x, size.y, |x, y| worst[(y * size.x + x) as usize].1[side].into())
    });
    difference::picture(&a, &b, tolerance)
}

fn around(picture: &RgbImage, centre: UVec2) -> RgbImage {
    let whole = UVec2::from(picture.dimensions());
    let size = CLOSE_UP.min(whole);
    let corner = centre.saturating_sub(size / 2).min(whole - size);
    imageops::crop_imm(picture, corner.x, corner.y, size.x, size.y).to_image()
}

/// A small copy, as a data URI.
fn overview(picture: &RgbImage) -> ImageResult<String> {
    let size = UVec2::from(picture.dimensions()).map(|side| side.div_ceil(shrinkage(picture)));
    let mut bytes = Vec::new();
    let encoder = JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY);
    imageops::thumbnail(picture, size.x, size.y).write_with_encoder(encoder)?;
    Ok(format!("data:image/jpeg;base64,{}", BASE64_STANDARD.encode(bytes)))
}

/// A lossless copy, as a data URI.
fn exact(picture: &RgbImage) -> ImageResult<String> {
    let mut bytes = Vec::new();
    picture.write_with_encoder(PngEncoder::new(&mut bytes))?;
    Ok(format!("data:image/png;base64,{}", BASE64_STANDARD.encode(bytes)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::difference::Difference;

    #[test]
    fn one_wrong_pixel_of_a_large_picture_still_shows() {
        let reference = RgbImage::new(2881, 5);
        let mut challenger = reference.clone();
        challenger[(2880, 1)].0 = [0, 255, 0];
        let close_up = around(&challenger, UVec2::new(2880, 1));
        assert_eq!((close_up.dimensions(), close_up[(47, 1)].0), ((48, 5), [0, 255, 0]));

        let difference = Difference::between(&reference, &challenger, 0);
        let small = marks(&PicturePair { reference, challenger, difference }, 0);
        let marked = small.enumerate_pixels().filter(|(.., pixel)| pixel.0 != [0; 3]);
        assert_eq!(
            Vec::from_iter(marked.map(|(x, y, pixel)| (x, y, pixel.0))),
            [(576, 0, [255, 0, 0])]
        );
    }
}
