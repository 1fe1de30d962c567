//! A picture of a mod, decoded as a level's own texture is.

use std::path::Path;

use glam::UVec2;
use image::{RgbImage, Rgba, RgbaImage};

use super::{ReliefReader, check_grid, cut_out_sprite, decode_file, make_wall_opaque};
use crate::level::TextureRole;
use crate::scene::Texture;

const MAX_FRAMES: u32 = 64;
/// A sheet with this many directions goes from the front to the back, and the rest are mirrored.
pub(super) const HALF_WAY_ROUND: u32 = 5;

pub(in crate::content) struct OwnPicture {
    image: RgbaImage,
    grid: UVec2,
    relief: Option<RgbImage>,
}

impl OwnPicture {
    /// Reads `NAME.png` or `NAME.FRAMESxDIRECTIONS.png`. `warn` hears of what is used only in part.
    pub(in crate::content) fn read(
        path: &Path,
        relief: &mut ReliefReader,
        mut warn: impl FnMut(String),
    ) -> Result<Self, String> {
        let grid = grid_of(&path.file_stem().unwrap_or_default().to_string_lossy())?;
        let picture = decode_file(path).map_err(|cause| cause.to_string())?;
        check_grid(&picture.image, grid)?;
        picture
            .unknown_colour
            .into_iter()
            .for_each(|cause| warn(format!("{cause}, which is black")));
        let texture = Texture::new(picture.image, grid.x, grid.y);
        let texture = relief.add_to(texture, path, |file, cause| {
            warn(format!("{} cannot be used as its relief: {cause}", file.display()));
        });
        let relief = texture.relief().map(|it| it.into_owned());
        Ok(Self { image: texture.image_once().into_owned(), grid, relief })
    }

    pub(in crate::content) fn texels(&self) -> u64 {
        self.image.pixels().len() as u64
    }

    pub(in crate::content) fn texture(&self, role: TextureRole) -> Texture {
        let mut image = self.image.clone();
        match role {
            TextureRole::Opaque => make_wall_opaque(&mut image),
            TextureRole::Cutout => cut_out_sprite(&mut image),
        }
        let texture = Texture::new(image, self.grid.x, self.grid.y);
        let texture = self.relief.iter().cloned().fold(texture, Texture::with_relief);
        if self.grid.y == HALF_WAY_ROUND { texture.mirrored() } else { texture }
    }
}

fn grid_of(stem: &str) -> Result<UVec2, String> {
    let Some((_, written)) = stem.split_once('.') else { return Ok(UVec2::ONE) };
    let numbers = written.split_once(['x', 'X']).map(|(a, b)| (a.parse(), b.parse()));
    match numbers {
        Some((Ok(frames @ 1..=MAX_FRAMES), Ok(directions @ (1 | HALF_WAY_ROUND | 8)))) => {
            Ok(UVec2::new(frames, directions))
        }
        _ => Err(format!(
            "a dot in its name must be followed by 1 to {MAX_FRAMES} frames and 1, 5 or 8 \
            directions, as in `wolf.10x8.png`"
        )),
    }
}

/// What is shown for a picture that the tables name and nobody has: a chequered block.
pub(in crate::content) fn stand_in() -> Texture {
    let texel = |x: u32, y: u32| match (x, y) {
        (4..12, 2..) if (x / 2 + y / 2).is_multiple_of(2) => Rgba([255, 0, 220, 255]),
        (4..12, 2..) => Rgba([40, 40, 40, 255]),
        _ => Rgba([0; 4]),
    };
    Texture::new(RgbaImage::from_fn(16, 16, texel), 1, 1)
}
