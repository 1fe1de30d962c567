//! The normal map and the roughness map that may lie beside a user's texture.

use std::path::{Path, PathBuf};

use glam::UVec2;
use image::imageops::{self, FilterType};
use image::{GenericImageView, Pixel, Rgb, RgbImage, RgbaImage};

use super::{count_texels, decode_file};
use crate::platform::files;
use crate::scene::Texture;

const SUFFIXES: [&str; 2] = ["normal", "roughness"];
const EXTENSIONS: [&str; 7] = ["png", "xpm", "xpm42", "bmp", "jpg", "jpeg", "tga"];

/// The paths that one of a texture's maps may have, most likely first.
fn candidates(texture: &Path, suffix: &str) -> Vec<PathBuf> {
    let own = texture.extension().map(|own| own.to_string_lossy());
    let others = EXTENSIONS.into_iter().filter(|&other| own.as_deref() != Some(other));
    let beside = |extension: &str| {
        let mut name = texture.file_stem().unwrap_or_default().to_owned();
        name.push(format!("_{suffix}.{extension}"));
        texture.with_file_name(name)
    };
    own.as_deref().into_iter().chain(others).map(beside).collect()
}

/// Every path where a map of this texture is, or could appear.
pub(in crate::content) fn relief_paths(texture: &Path) -> Vec<PathBuf> {
    SUFFIXES.iter().flat_map(|suffix| candidates(texture, suffix)).collect()
}

/// Reads the maps of one level's textures.
pub(in crate::content) struct ReliefReader {
    /// How many more texels it may decode.
    pub(in crate::content) room: u64,
}

impl ReliefReader {
    /// Gives a texture the maps that lie beside its file. `refuse` hears of each that cannot be
    /// used, and why.
    pub(in crate::content) fn add_to(
        &mut self,
        texture: Texture,
        path: &Path,
        mut refuse: impl FnMut(&Path, String),
    ) -> Texture {
        let grid = UVec2::new(texture.frames, texture.directions);
        let maps = SUFFIXES.map(|suffix| {
            let file = candidates(path, suffix).into_iter().find(|path| files::exists(path))?;
            self.read(&file, grid).map_err(|cause| refuse(&file, cause)).ok()
        });
        let sizes = maps.iter().flatten().map(|map| UVec2::from(map.dimensions()) / grid);
        let Some(largest) = sizes.reduce(UVec2::max) else { return texture };
        // Relief that is finer than the texture would never show.
        let size = largest.min(texture.picture_size());
        let [normals, roughness] = maps.map(|map| map.map(|map| resized(map, grid, size)));
        let relief = RgbImage::from_fn(size.x * grid.x, size.y * grid.y, |x, y| {
            let [right, up, matt] = Texture::FLAT;
            let [right, up] =
                normals.as_ref().map_or([right, up], |it| [0, 1].map(|at| it[(x, y)][at]));
            Rgb([right, up, roughness.as_ref().map_or(matt, |it| it[(x, y)].to_luma()[0])])
        });
        texture.with_relief(relief)
    }

    fn read(&mut self, file: &Path, grid: UVec2) -> Result<RgbaImage, String> {
        if self.room == 0 || count_texels(file).is_some_and(|texels| texels > self.room) {
            return Err("the level's relief passes the limit of 256 million texels in all".into());
        }
        let image = decode_file(file).map_err(|cause| cause.to_string())?.image;
        self.room = self.room.saturating_sub(image.pixels().len() as u64);
        check_grid(&image, grid).map(|()| image)
    }
}

/// Refuses an image that is not a sheet of this many frames and directions.
pub(in crate::content) fn check_grid(image: &RgbaImage, grid: UVec2) -> Result<(), String> {
    let ((width, height), [across, down]) = (image.dimensions(), grid.to_array());
    if width % across == 0 && height % down == 0 {
        Ok(())
    } else {
        Err(format!("{width}x{height} does not divide into {across} across and {down} down"))
    }
}

/// Brings each picture of a sheet to `size` by itself, so that none takes in its neighbours.
fn resized(sheet: RgbaImage, grid: UVec2, size: UVec2) -> RgbaImage {
    let from = UVec2::from(sheet.dimensions()) / grid;
    if from == size {
        return sheet;
    }
    let mut resized = RgbaImage::new(size.x * grid.x, size.y * grid.y);
    for place in (0..grid.element_product()).map(|at| UVec2::new(at % grid.x, at / grid.x)) {
        let picture = sheet.view(place.x * from.x, place.y * from.y, from.x, from.y);
        let picture = imageops::resize(&*picture, size.x, size.y, FilterType::Triangle);
        let corner = (place * size).as_i64vec2();
        imageops::replace(&mut resized, &picture, corner.x, corner.y);
    }
    resized
}
