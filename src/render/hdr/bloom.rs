//! The small pictures in which the bloom is blurred.

use glam::UVec2;
use wgpu::{TextureFormat, TextureUsages};

use crate::Error;
use crate::render::device::{Gpu, Resources, Texture};
use crate::render::layout::BLOOM_ROWS;

pub(super) struct Bloom {
    picture: Texture,
    /// Two pictures, one below the other, which are blurred only across.
    rows: Texture,
}

/// The size of the bloom's picture, as `bloom_size` in `bloom.wgsl` gives it.
pub(super) fn size_for(world: UVec2) -> UVec2 {
    world.map(|side| side.div_ceil(world.y.div_ceil(BLOOM_ROWS)))
}

impl Bloom {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let usage = TextureUsages::STORAGE_BINDING | TextureUsages::TEXTURE_BINDING;
        let [picture, rows] = ["bloom", "bloom_rows"]
            .map(|label| Texture::new(gpu, label, TextureFormat::Rgba16Float, usage));
        Self { picture, rows }
    }

    /// Makes room for a `world` of this size, and for the `largest` picture at any render scale.
    pub(super) fn reserve(&mut self, world: UVec2, largest: UVec2) -> Result<(), Error> {
        let at_any_scale = (largest.x * (BLOOM_ROWS + 2)).div_ceil(largest.y).min(largest.x);
        let width = size_for(world).x.max(at_any_scale);
        self.picture.reserve(UVec2::new(width, BLOOM_ROWS))?;
        self.rows.reserve(UVec2::new(width, 2 * BLOOM_ROWS))
    }

    pub(super) fn resources(&self) -> Resources {
        vec![
            self.picture.resource(),
            self.rows.resource(),
            ("new_bloom", self.picture.handle()),
            ("new_bloom_rows", self.rows.handle()),
        ]
    }
}
