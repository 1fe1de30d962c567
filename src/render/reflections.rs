//! The picture of what still liquid would reflect, which one pass draws and the next ripples.

use glam::UVec2;
use wgpu::{TextureFormat, TextureUsages};

use super::device::{Gpu, Resources, Texture};
use crate::Error;

pub(super) struct Reflections {
    texture: Texture,
}

impl Reflections {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let usage = TextureUsages::STORAGE_BINDING | TextureUsages::TEXTURE_BINDING;
        Self { texture: Texture::new(gpu, "reflections", TextureFormat::Rgba8Unorm, usage) }
    }

    /// Makes room for a picture of this size.
    pub(super) fn reserve(&mut self, size: UVec2) -> Result<(), Error> {
        self.texture.reserve(size)
    }

    pub(super) fn resources(&self) -> Resources {
        vec![self.texture.resource(), ("new_reflections", self.texture.handle())]
    }
}
