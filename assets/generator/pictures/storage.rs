//! Storing a picture as two WebP files: its colour, and its relief.

use glam::{UVec3, UVec4};
use image::{Rgb, RgbImage, Rgba, RgbaImage};
use webp::{Encoder, WebPConfig};

use crate::catalogue::Outcome;
use crate::picture::Picture;

/// How the decoder hides the edges of blocks. The one that leaves hues alone is quicker.
const FULL_FILTER: i32 = 1;
const GREY_FILTER: i32 = 0;

/// How faithfully a picture is stored, on WebP's scale from 0 to 100.
#[derive(Clone, Copy)]
pub struct Quality {
    pub colour: f32,
    /// A picture that no light falls on needs no relief.
    pub relief: Option<f32>,
    /// How many times the relief's sides are halved.
    pub relief_halvings: u32,
}

impl Quality {
    pub const SURFACE: Self = Self { colour: 68.0, relief: Some(24.0), relief_halvings: 1 };
    pub const PROP: Self = Self { colour: 62.0, relief: Some(35.0), relief_halvings: 2 };
    pub const SKY: Self = Self { colour: 75.0, ..Self::UNLIT };
    pub const SPRITE: Self = Self { colour: 76.0, relief: Some(40.0), relief_halvings: 1 };
    /// For sheets of many pictures, and for small things.
    pub const COMPACT: Self = Self { colour: 44.0, relief: Some(30.0), relief_halvings: 2 };
    pub const UNLIT: Self = Self { colour: 84.0, relief: None, relief_halvings: 0 };
}

/// Returns the colour's file. Its alpha is exact.
pub fn encode_colour(picture: &Picture, quality: f32) -> Outcome<Vec<u8>> {
    let filled = filled(&picture.colour);
    encode(&Encoder::from_rgba(&filled, filled.width(), filled.height()), quality, FULL_FILTER)
}

/// Returns the relief's file. Its channels are three grey
/// pictures, one below another, since WebP would blur them if they were colours.
pub fn encode_relief(picture: &Picture, quality: f32, halvings: u32) -> Outcome<Vec<u8>> {
    let (width, height) = picture.colour.dimensions();
    let covered = RgbaImage::from_fn(width, height, |x, y| {
        let [right, up, roughness] = picture.relief[(x, y)].0;
        Rgba([right, up, roughness, picture.colour[(x, y)][3]])
    });
    let small = filled(&(0..halvings).fold(covered, |image, _| halved(&image)));
    let planes = RgbImage::from_fn(small.width(), 3 * small.height(), |x, y| {
        Rgb([small[(x, y % small.height())][(y / small.height()) as usize]; 3])
    });
    encode(&Encoder::from_rgb(&planes, planes.width(), planes.height()), quality, GREY_FILTER)
}

fn encode(encoder: &Encoder, quality: f32, filter_type: i32) -> Outcome<Vec<u8>> {
    let usual = WebPConfig::new().map_err(|()| "libwebp has another version")?;
    // The sharp conversion keeps thin lines of strong colour, such as an ember's cracks.
    let config = WebPConfig {
        quality,
        filter_type,
        method: 5,
        use_sharp_yuv: 1,
        alpha_filtering: 0,
        ..usual
    };
    let file = encoder.encode_advanced(&config);
    Ok(file.map_err(|cause| format!("cannot encode WebP: {cause:?}"))?.to_vec())
}

/// Averages the texels of a square that lie within the image, weighted by their alphas.
fn average(image: &RgbaImage, [left, top]: [u32; 2], side: u32) -> Rgba<u8> {
    let places = (0..side * side).map(|at| (left + at % side, top + at / side));
    let texels = places.filter_map(|(x, y)| image.get_pixel_checked(x, y));
    let weighted = texels.map(|texel| UVec4::from(texel.0.map(u32::from)));
    let sum: UVec4 = weighted.map(|texel| texel.with_w(1) * texel.w).sum();
    let mean: UVec3 = (sum.truncate() + sum.w / 2) / sum.w.max(1);
    Rgba(mean.extend(sum.w.div_ceil(side * side)).to_array().map(|channel| channel as u8))
}

fn halved(image: &RgbaImage) -> RgbaImage {
    let (width, height) = (image.width().div_ceil(2), image.height().div_ceil(2));
    RgbaImage::from_fn(width, height, |x, y| average(image, [2 * x, 2 * y], 2))
}

/// Gives each clear texel the colour of what is near it. A step in colour at the outline would cost
/// bytes, and leave a dark fringe.
fn filled(image: &RgbaImage) -> RgbaImage {
    if image.pixels().len() == 1 || image.pixels().all(|texel| texel[3] > 0) {
        return image.clone();
    }
    let coarse = filled(&halved(image));
    RgbaImage::from_fn(image.width(), image.height(), |x, y| {
        if image[(x, y)][3] > 0 {
            return image[(x, y)];
        }
        let around = average(image, [x, y].map(|at| at.saturating_sub(1)), 3);
        let [red, green, blue, _] = if around[3] > 0 { around } else { coarse[(x / 2, y / 2)] }.0;
        Rgba([red, green, blue, 0])
    })
}
