//! The GPU's copy of a scene's large parts, uploaded only when they change.

use std::sync::Arc;

use super::buffer::Buffer;
use super::{Gpu, layout, texels};
use crate::Error;
use crate::scene::Scene;

pub(super) struct World {
    pub(super) tiles: Buffer,
    pub(super) materials: Buffer,
    pub(super) textures: Buffer,
    pub(super) texels: Buffer,
    pub(super) sprites: Buffer,
    most_texels: u64,
    /// What the buffers hold.
    uploaded: Option<Scene>,
}

impl World {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self {
            tiles: Buffer::storage(gpu, "tiles"),
            materials: Buffer::storage(gpu, "materials"),
            textures: Buffer::storage(gpu, "textures"),
            texels: Buffer::storage(gpu, "texels"),
            sprites: Buffer::storage(gpu, "sprites"),
            most_texels: gpu.largest_buffer() / 4,
            uploaded: None,
        }
    }

    pub(super) fn update(&mut self, scene: &Scene) -> Result<(), Error> {
        let old = self.uploaded.take();
        if old.as_ref().is_none_or(|old| !Arc::ptr_eq(&old.map, &scene.map)) {
            self.tiles.write(&scene.map.tiles)?;
            self.materials.write(&scene.map.materials)?;
        }
        if old.as_ref().is_none_or(|old| !Arc::ptr_eq(&old.textures, &scene.textures)) {
            let (textures, texels) = texels::pack(&scene.textures, self.most_texels);
            self.textures.write(&textures)?;
            self.texels.write(&texels)?;
        }
        if old.as_ref().is_none_or(|old| !Arc::ptr_eq(&old.sprites, &scene.sprites)) {
            let sprites = scene.sprites.iter().map(|sprite| layout::Sprite {
                position: sprite.position.into(),
                texture: sprite.texture,
                padding: 0,
            });
            self.sprites.write(&sprites.collect::<Vec<_>>())?;
        }
        self.uploaded = Some(scene.clone());
        Ok(())
    }
}
