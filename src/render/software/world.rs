//! The GPU's copy of a scene's large parts, uploaded only when they change.

use std::sync::Arc;

use glam::Vec2;

use super::data_texture::DataTexture;
use super::texels::{Packed, Room};
use super::{blocks, data_texture, layout, texels};
use crate::Error;
use crate::render::Gpu;
use crate::render::device::Buffer;
use crate::render::device::Resources;
use crate::scene::{Filter, Scene, Texture};

/// There is always room for this many actors, so that play does not outgrow the data texture.
const USUAL_ACTORS: usize = 2048;

pub(super) struct World {
    tiles: Buffer,
    materials: Buffer,
    blocks: DataTexture,
    texels: DataTexture,
    pub(super) sheets: Vec<SpriteSheet>,
    sprites: DataTexture,
    room: Room,
    /// The textures of the next scene to be uploaded, if they are ready.
    pub(super) packed_ahead: Option<Packed>,
    /// The textures that `texels` holds, and the filter that they were packed for.
    packed: Option<(Arc<[Arc<Texture>]>, Filter)>,
    /// The scene whose map, materials and sprites were last uploaded.
    pub(super) uploaded: Option<Scene>,
}

/// A texture as it lies among the texels.
pub(super) struct SpriteSheet {
    pub(super) stored: layout::Texture,
    /// The corners of what is opaque in each picture, from [`texels::opaque_corners`].
    pub(super) opaque: Vec<[Vec2; 2]>,
    /// The share of it that glows, in 255ths.
    pub(super) glow: u8,
}

impl World {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self {
            tiles: Buffer::storage(gpu, "tiles"),
            materials: Buffer::storage(gpu, "materials"),
            blocks: DataTexture::of_words(gpu, "blocks"),
            texels: DataTexture::of_words(gpu, "texels"),
            sprites: DataTexture::of_fours(gpu, "sprites"),
            room: Room { own: data_texture::most_texels(gpu), all: data_texture::capacity(gpu) },
            packed_ahead: None,
            sheets: Vec::new(),
            packed: None,
            uploaded: None,
        }
    }

    pub(super) fn resources(&self) -> Resources {
        let data_textures = [&self.blocks, &self.texels, &self.sprites].map(DataTexture::resource);
        [&self.tiles, &self.materials]
            .map(Buffer::resource)
            .into_iter()
            .chain(data_textures)
            .collect()
    }

    pub(super) fn update(&mut self, scene: &Scene) -> Result<(), Error> {
        let old = self.uploaded.take();
        let same_map = old.as_ref().filter(|old| Arc::ptr_eq(&old.map, &scene.map));
        if same_map.is_none() {
            self.tiles.write(&scene.map.tiles)?;
        }
        if same_map.is_none_or(|old| are_parts(old).ne(are_parts(scene))) {
            let (size, words) = blocks::summarise(&scene.map, &Vec::from_iter(are_parts(scene)));
            self.blocks.write_grid(size, &words)?;
        }
        if old.as_ref().is_none_or(|old| old.materials != scene.materials) {
            self.materials
                .write(&scene.materials.iter().map(layout::Material::new).collect::<Vec<_>>())?;
        }
        self.update_sprites(scene, old.as_ref())?;
        self.uploaded = Some(scene.clone());
        Ok(())
    }

    pub(super) fn update_textures(&mut self, scene: &Scene) -> Result<(), Error> {
        if self.packed.take().is_none_or(|packed| !scene.has_textures(&packed)) {
            let ahead = self.packed_ahead.take();
            let Packed { textures, glows, words } = ahead
                .filter(|packed| packed.words.len() as u64 <= self.room.all)
                .unwrap_or_else(|| Packed::new(scene, self.room));
            self.texels.write(&words)?;
            let sheet = |(stored, glow)| SpriteSheet {
                opaque: texels::opaque_corners(&stored, &words),
                stored,
                glow,
            };
            self.sheets = textures.into_iter().zip(glows).map(sheet).collect();
        }
        self.packed = Some((scene.textures.clone(), scene.filter));
        Ok(())
    }

    /// Uploads the sprites that have changed. Actors follow the still sprites in one data texture.
    fn update_sprites(&mut self, scene: &Scene, old: Option<&Scene>) -> Result<(), Error> {
        let capacity = scene.actors.len().max(USUAL_ACTORS).next_power_of_two();
        let size = self.sprites.size();
        self.sprites.reserve_for::<layout::Sprite>(scene.sprites.len() + capacity)?;
        let kept = old
            .filter(|old| Arc::ptr_eq(&old.sprites, &scene.sprites))
            .filter(|_| self.sprites.size() == size);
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

fn are_parts(scene: &Scene) -> impl Iterator<Item = bool> {
    scene.materials.iter().map(|material| material.part.is_some())
}
