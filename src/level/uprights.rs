//! Which textures stand on a level's walls, steps and lintels.

use std::collections::BTreeMap;

use super::{Level, Room, Tile};
use crate::scene::TextureId;

impl Level {
    /// Each texture of an upright face, and whether any room that has it there has terrain.
    pub(crate) fn upright_textures(&self) -> BTreeMap<TextureId, bool> {
        let mut all = BTreeMap::new();
        for room in &self.rooms {
            let has_terrain = !room.is_flat();
            for texture in room.upright_textures() {
                *all.entry(texture).or_default() |= has_terrain;
            }
        }
        // A draft with faults may have a wall that names no texture.
        all.retain(|&texture, _| (texture as usize) < self.textures.list.len());
        all
    }
}

impl Room {
    /// The textures of the walls that have their own, with repeats.
    pub(crate) fn textured_walls(&self) -> impl Iterator<Item = TextureId> {
        self.tiles.values().iter().filter_map(|tile| match *tile {
            Tile::TexturedWall(texture) => Some(texture.into()),
            _ => None,
        })
    }

    /// The textures of its walls, steps and lintels, with repeats. Doors and windows are left out.
    pub(crate) fn upright_textures(&self) -> impl Iterator<Item = TextureId> {
        let sides = self.terrain.profiles().iter().flat_map(|profile| {
            [profile.floor.and_then(|it| it.side), profile.ceiling.and_then(|it| it.side)]
        });
        let secrets = self.secrets.iter().map(|secret| secret.texture);
        self.look
            .walls
            .into_iter()
            .chain(self.textured_walls())
            .chain(sides.chain(secrets).flatten())
    }
}
