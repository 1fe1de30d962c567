//! The store's pictures, in the files that `assets/generator` writes.

use std::io::Cursor;
use std::sync::Arc;

use glam::UVec2;
use image::{DynamicImage, ImageReader, RgbImage, RgbaImage};

use super::make_wall_opaque;
use super::own::HALF_WAY_ROUND;
use crate::content::store::Asset;
use crate::scene::{Cut, Texture};

/// The chunk that ends a trimmed WebP file. Its 16-bit numbers are the side of a picture, and then
/// six for each cut.
const CHUNK_NAME: &[u8] = b"CUTS";

/// Reads only a picture's header and cuts. Its texels are decoded when they are wanted.
pub(in crate::content) fn open(file: &Asset, relief: Option<&Asset>) -> Option<Texture> {
    let (frames, directions) =
        file.file_name.split('.').nth(1)?.split_once('x').unwrap_or(("1", "1"));
    let grid = UVec2::new(frames.parse().ok()?, directions.parse().ok()?);
    let reader = ImageReader::new(Cursor::new(file)).with_guessed_format().ok()?;
    let size = UVec2::from(reader.into_dimensions().ok()?);
    let (picture_size, cuts) = match cuts_of(file.as_ref(), grid.x.checked_mul(grid.y)?, size) {
        Some((picture_size, cuts)) => (picture_size, Some(cuts)),
        None => (size.checked_div(grid).filter(|size| size.min_element() > 0)?, None),
    };
    let file = file.clone();
    let colour = move || {
        decode(&file).map_or_else(|| RgbaImage::new(size.x, size.y), DynamicImage::into_rgba8)
    };
    let mut texture = Texture::painting(picture_size, grid, colour).with_holes(cuts);
    if let Some(file) = relief.cloned() {
        texture = texture.with_relief_from(move || decode_relief(&file).unwrap_or_else(flat));
    }
    Some(if grid.y == HALF_WAY_ROUND { texture.mirrored() } else { texture })
}

/// Turns a picture into one for a wall or a floor, which has no holes and is not trimmed.
pub(in crate::content) fn as_wall(picture: Texture) -> Texture {
    let (grid, source) = (UVec2::new(picture.frames, picture.directions), picture.clone());
    let wall = Texture::painting(picture.picture_size(), grid, move || {
        let mut sheet = source.whole_sheet();
        make_wall_opaque(&mut sheet);
        sheet
    });
    if picture.has_relief() && picture.is_whole() {
        wall.with_relief_from(move || picture.relief().map_or_else(flat, |it| it.into_owned()))
    } else {
        wall
    }
}

fn flat() -> RgbImage {
    RgbImage::from_pixel(1, 1, Texture::FLAT.into())
}

fn decode(file: &Asset) -> Option<DynamicImage> {
    image::load_from_memory(file.as_ref()).ok()
}

/// The file has relief's three channels as grey pictures, one below another.
fn decode_relief(file: &Asset) -> Option<RgbImage> {
    let planes = decode(file)?.into_rgb8();
    let (width, height) = (planes.width(), planes.height() / 3);
    let greys: &[[u8; 3]] = planes.as_raw().as_chunks().0;
    let [right, up, roughness] = [0, 1, 2].map(|plane| &greys[(plane * width * height) as usize..]);
    let texels =
        (right.iter().zip(up).zip(roughness)).map(|((x, y), rough)| [x[1], y[1], rough[1]]);
    RgbImage::from_raw(width, height, Vec::from_iter(texels).into_flattened())
        .filter(|_| height > 0)
}

/// The size of a whole picture and each one's cut, if the file has cuts that all lie within it.
fn cuts_of(file: &[u8], count: u32, image_size: UVec2) -> Option<(UVec2, Arc<[Cut]>)> {
    let start = file.len().checked_sub(10 + 12 * count as usize)?;
    let words = file[start..].strip_prefix(CHUNK_NAME)?[4..].as_chunks().0.iter();
    let numbers = Vec::from_iter(words.map(|&bytes| u32::from(u16::from_le_bytes(bytes))));
    let picture_size = UVec2::splat(numbers[0]);
    let cut = |numbers: &[u32]| {
        let [low, size, stored_at] = [0, 2, 4].map(|at| UVec2::from_slice(&numbers[at..]));
        let fits = (low + size).cmple(picture_size) & (stored_at + size).cmple(image_size);
        (fits.all() && size.min_element() > 0).then_some(Cut { low, size, stored_at })
    };
    let cuts: Arc<[Cut]> = numbers[1..].chunks_exact(6).map(cut).collect::<Option<_>>()?;
    (count > 0).then_some((picture_size, cuts))
}
