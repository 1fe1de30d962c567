//! Leaving out of a scene what its one frame does not show.

use std::sync::Arc;

use image::RgbaImage;

use super::{Fill, Scene, Texture};

impl Scene {
    /// Blanks each trimmed sprite sheet that this frame does not show. They take most of the time
    /// that a stage needs to load, which a single picture can save.
    pub(crate) fn without_unseen_sheets(self) -> Self {
        let sprites = self.sprites.iter().chain(self.actors.iter().map(|actor| &actor.sprite));
        let quads = self.overlay.iter().filter_map(|quad| match quad.fill {
            Fill::Picture { texture, .. } => Some(texture),
            _ => None,
        });
        let windows = self.materials.iter().flat_map(|material| material.textures);
        let mut is_seen = vec![false; self.textures.len()];
        for texture in sprites.map(|sprite| sprite.texture).chain(quads).chain(windows) {
            if let Some(is_seen) = is_seen.get_mut(texture as usize) {
                *is_seen = true;
            }
        }
        let blank = Arc::new(Texture::new(RgbaImage::new(1, 1), 1, 1));
        let kept = |(texture, is_seen): (&Arc<Texture>, bool)| {
            if is_seen || !texture.is_trimmed() { texture.clone() } else { blank.clone() }
        };
        Self { textures: self.textures.iter().zip(is_seen).map(kept).collect(), ..self }
    }
}
