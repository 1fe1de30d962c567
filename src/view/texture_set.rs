//! A stage's textures: its own, and then the pictures that the tables give to what can be in it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::content::LoadedLevel;
use crate::game::Game;
use crate::scene::{Texture, TextureId};

#[derive(Clone, Debug)]
pub(super) struct TextureSet {
    pub(super) textures: Arc<[Arc<Texture>]>,
    ids: BTreeMap<String, TextureId>,
}

impl TextureSet {
    /// Adds the tables' pictures to the level's textures. They are not decoded for an unarmed
    /// player, who would see none of them.
    pub(super) fn new(loaded: &LoadedLevel, game: &Game, is_armed: bool) -> Self {
        let (mut textures, mut ids) = (loaded.textures.to_vec(), BTreeMap::new());
        for name in is_armed.then(|| pictures(game)).into_iter().flatten() {
            if let Some(texture) = loaded.options.ruleset.store.picture(name) {
                ids.insert(name.to_owned(), textures.len() as TextureId);
                textures.push(Arc::new(texture));
            }
        }
        Self { textures: textures.into(), ids }
    }

    /// Returns a picture's texture, or `None` if there is none, as when a table leaves it blank.
    pub(super) fn get(&self, name: &str) -> Option<TextureId> {
        self.ids.get(name).copied()
    }

    pub(super) fn frames(&self, texture: TextureId) -> u32 {
        self.textures[texture as usize].frames
    }
}

/// The names of the pictures that the stage may show. Monsters' sprite sheets are large, so only
/// this stage's monsters are included.
fn pictures(game: &Game) -> BTreeSet<&str> {
    let rules = &game.rules;
    let enemies = game.state.rooms.iter().flat_map(|room| &room.enemies).map(|enemy| &enemy.kind);
    let waves =
        game.level.number.into_iter().flat_map(|number| &rules.stage(number).wave_monster_ids);
    let monsters = enemies.chain(waves).map(|kind| &rules.monsters[kind].picture);
    let shots = rules.skills.values().filter_map(|skill| Some(&skill.projectile()?.picture));
    monsters
        .chain(shots)
        .chain(rules.weapons.values().map(|weapon| &weapon.picture))
        .chain(rules.items.values().map(|item| &item.picture))
        .chain(rules.currencies.values().map(|currency| &currency.icon))
        .chain(rules.elements.values().map(|element| &element.burst))
        .map(String::as_str)
        .collect()
}
