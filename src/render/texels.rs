//! Packing textures of any sizes into one buffer, which has no limit on their number or sides.

use std::sync::Arc;

use image::RgbaImage;

use super::layout::{Texture, pack_colour};

/// Lays the images out by columns, halving the largest until all fit in `most_texels`.
pub(super) fn pack(images: &[Arc<RgbaImage>], most_texels: u64) -> (Vec<Texture>, Vec<u32>) {
    // An image that several textures share is stored once, under the first of them.
    let owner = |image: &Arc<RgbaImage>| images.iter().position(|other| Arc::ptr_eq(other, image));
    let distinct: Vec<usize> =
        (0..images.len()).filter(|&index| owner(&images[index]) == Some(index)).collect();
    let mut textures: Vec<Texture> = images
        .iter()
        .map(|image| Texture { first_texel: 0, width: image.width(), height: image.height() })
        .collect();

    let area = |texture: Texture| u64::from(texture.width) * u64::from(texture.height + 1);
    let total =
        |textures: &[Texture]| distinct.iter().map(|&index| area(textures[index])).sum::<u64>();
    while total(&textures) > most_texels.max(2 * distinct.len() as u64) {
        if let Some(&largest) = distinct.iter().max_by_key(|&&index| area(textures[index])) {
            let texture = &mut textures[largest];
            (texture.width, texture.height) =
                (texture.width.div_ceil(2), texture.height.div_ceil(2));
        }
    }

    let mut texels = Vec::with_capacity(total(&textures) as usize);
    for &index in &distinct {
        textures[index].first_texel = texels.len() as u32;
        append_columns(&images[index], textures[index], &mut texels);
        append_opaque_ranges(textures[index], &mut texels);
    }
    (images.iter().filter_map(owner).map(|index| textures[index]).collect(), texels)
}

fn append_columns(image: &RgbaImage, stored: Texture, texels: &mut Vec<u32>) {
    let nearest = |index: u32, count: u32, original: u32| (2 * index + 1) * original / (2 * count);
    let rows: Vec<u32> =
        (0..stored.height).map(|y| nearest(y, stored.height, image.height())).collect();
    for x in (0..stored.width).map(|x| nearest(x, stored.width, image.width())) {
        texels.extend(rows.iter().map(|&y| pack_colour(image.get_pixel(x, y).0)));
    }
}

fn append_opaque_ranges(stored: Texture, texels: &mut Vec<u32>) {
    let is_opaque = |texel: &u32| texel >> 31 == 1;
    let columns = texels[stored.first_texel as usize..].chunks_exact(stored.height as usize);
    let range = |column: &[u32]| {
        Some(column.iter().position(is_opaque)? | (column.iter().rposition(is_opaque)? + 1) << 16)
    };
    let ranges: Vec<u32> = columns.map(|column| range(column).unwrap_or(0) as u32).collect();
    texels.extend(ranges);
}
