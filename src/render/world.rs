//! The GPU's copy of a scene's large parts, uploaded only when they change.

use std::sync::Arc;

use super::buffer::Buffer;
use super::pass::Resources;
use super::{Gpu, layout, texels};
use crate::Error;
use crate::scene::{Filter, Scene};

/// There is always room for this many, so that play does not outgrow the buffer.
const USUAL_ACTORS: usize = 2048;

pub(super) struct World {
    tiles: Buffer,
    materials: Buffer,
    textures: Buffer,
    texels: Buffer,
    sprites: Buffer,
    most_texels: u64,
    /// What the buffers hold.
    pub(super) uploaded: Option<Scene>,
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

    pub(super) fn resources(&self) -> Resources {
        let Self { tiles, materials, textures, texels, sprites, .. } = self;
        [tiles, materials, textures, texels, sprites].map(Buffer::resource).into()
    }

    pub(super) fn update(&mut self, scene: &Scene) -> Result<(), Error> {
        let old = self.uploaded.take();
        if old.as_ref().is_none_or(|old| !Arc::ptr_eq(&old.map, &scene.map)) {
            self.tiles.write(&scene.map.tiles)?;
        }
        if old.as_ref().is_none_or(|old| old.materials != scene.materials) {
            self.materials
                .write(&scene.materials.iter().map(layout::Material::new).collect::<Vec<_>>())?;
        }
        if old.as_ref().is_none_or(|old| {
            !Arc::ptr_eq(&old.textures, &scene.textures) || old.filter != scene.filter
        }) {
            let (textures, texels) =
                texels::pack(&scene.textures, scene.filter == Filter::Smooth, self.most_texels);
            self.textures.write(&textures)?;
            self.texels.write(&texels)?;
        }
        self.update_sprites(scene, old.as_ref())?;
        self.uploaded = Some(scene.clone());
        Ok(())
    }

    /// Actors follow the still sprites in one buffer.
    fn update_sprites(&mut self, scene: &Scene, old: Option<&Scene>) -> Result<(), Error> {
        let room = scene.actors.len().max(USUAL_ACTORS).next_power_of_two();
        let size = self.sprites.raw.size();
        self.sprites.reserve_for::<layout::Sprite>((scene.sprites.len() + room) as u32)?;
        let kept = old
            .filter(|old| Arc::ptr_eq(&old.sprites, &scene.sprites))
            .filter(|_| self.sprites.raw.size() == size);
        if kept.is_none() {
            self.sprites.write(&Vec::from_iter(scene.sprites.iter().map(layout::Sprite::still)))?;
        }
        if kept.is_none_or(|old| old.actors != scene.actors) {
            let actors = Vec::from_iter(scene.actors.iter().map(layout::Sprite::acting));
            self.sprites.write_at(scene.sprites.len(), &actors);
        }
        Ok(())
    }
}
