//! A stage's textures: its own, the pictures that the tables give to what can be in it, and those
//! of its gates as they open.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{gates, screen_pictures, wilds};
use crate::content::LoadedLevel;
use crate::game::{Game, Side};
use crate::level::TextureOrigin;
use crate::scene::{Texture, TextureId};
use crate::ui::Sign;

#[derive(Clone, Debug)]
pub(super) struct TextureSet {
    pub(super) textures: Arc<[Arc<Texture>]>,
    ids: BTreeMap<String, TextureId>,
    /// For the texture of each shut gate, the first frame of its opening, once those are made.
    gate_frames: Option<BTreeMap<TextureId, TextureId>>,
}

impl TextureSet {
    /// Adds the tables' pictures to the level's textures. An unarmed player would see none of
    /// them.
    pub(super) fn new(loaded: &LoadedLevel, game: &Game, is_armed: bool) -> Self {
        let (mut textures, mut ids) = (loaded.textures.to_vec(), BTreeMap::new());
        for name in is_armed.then(|| pictures(game)).into_iter().flatten() {
            if let Some(texture) = loaded.options.ruleset.store.picture_for_table(name) {
                ids.insert(name.to_owned(), textures.len() as TextureId);
                textures.push(Arc::new(texture));
            }
        }
        if let Some(holdings) = game.holdings().filter(|_| is_armed) {
            for (name, texture) in
                screen_pictures::all(holdings.wilds, &loaded.options.ruleset.store)
            {
                ids.entry(name).or_insert_with(|| {
                    textures.push(Arc::new(texture));
                    textures.len() as TextureId - 1
                });
            }
        }
        let has_wind = loaded.level.rooms.iter().any(|room| room.wind.is_some());
        if is_armed && (game.holdings().is_some() || has_wind) {
            ids.insert(wilds::SIGNS.to_owned(), textures.len() as TextureId);
            textures.push(Arc::new(Sign::sheet()));
        }
        Self { textures: textures.into(), ids, gate_frames: None }
    }

    /// Adds the sprite sheet of any friend that the stage had no reason to expect, such as a gift.
    pub(super) fn add_friends(&mut self, loaded: &LoadedLevel, game: &Game) {
        for friend in game.room_state().enemies.iter().filter(|it| it.side == Side::Friendly) {
            let name = &game.rules.monsters[&friend.kind].picture;
            if !self.ids.contains_key(name)
                && let Some(texture) = loaded.options.ruleset.store.picture_for_table(name)
            {
                self.ids.insert(name.clone(), self.textures.len() as TextureId);
                self.textures = self.textures.iter().cloned().chain([Arc::new(texture)]).collect();
            }
        }
    }

    /// Adds the frames of each theme's gate, unless it has them. They take time to make and to
    /// upload, so a still picture goes without.
    pub(super) fn add_gate_frames(&mut self, loaded: &LoadedLevel) {
        if self.gate_frames.is_some() {
            return;
        }
        let rooms = loaded.level.rooms.iter().filter(|room| !room.gates.is_empty());
        let (mut textures, mut firsts) = (self.textures.to_vec(), BTreeMap::new());
        for shut in BTreeSet::from_iter(rooms.map(|room| room.look.fittings.gate)) {
            if let Some(frames) = opening_of(shut, loaded) {
                firsts.insert(shut, textures.len() as TextureId);
                textures.extend(frames.into_iter().map(Arc::new));
            }
        }
        (self.textures, self.gate_frames) = (textures.into(), Some(firsts));
    }

    /// The texture for a frame of a gate's opening. Frame 0 is the `shut` gate itself.
    pub(super) fn gate(&self, shut: TextureId, frame: u32) -> TextureId {
        let first = self.gate_frames.as_ref().and_then(|firsts| firsts.get(&shut));
        first.filter(|_| frame > 0).map_or(shut, |first| first + frame - 1)
    }

    /// Returns a picture's texture, or `None` if there is none, as when a table leaves it blank.
    pub(super) fn get(&self, name: &str) -> Option<TextureId> {
        self.ids.get(name).copied()
    }

    pub(super) fn frames(&self, texture: TextureId) -> u32 {
        self.textures[texture as usize].frames
    }
}

/// The frames in which `THEME-gate` opens onto `THEME-passage`.
fn opening_of(shut: TextureId, loaded: &LoadedLevel) -> Option<Vec<Texture>> {
    let (texture, _) = &loaded.level.textures.list[shut as usize];
    let TextureOrigin::Builtin(name) = &texture.origin else { return None };
    let theme = name.strip_suffix("-gate")?;
    let passage = loaded.options.ruleset.store.picture(&format!("{theme}-passage"))?;
    gates::frames(&loaded.textures[shut as usize], &passage)
}

/// The names of the pictures that the stage may show. Monsters' sprite sheets are large, so only
/// this stage's monsters are included.
fn pictures(game: &Game) -> BTreeSet<&str> {
    let rules = &game.rules;
    let enemies = game.state.rooms.iter().flat_map(|room| &room.enemies).map(|enemy| &enemy.kind);
    let number = game.level.number.filter(|_| !game.is_in_camp());
    let waves = number.into_iter().flat_map(|number| &rules.stage(number).wave_monster_ids);
    let forms = game.holdings().into_iter().flat_map(wilds::forms);
    let monsters = enemies.chain(waves).chain(forms).map(|kind| &rules.monsters[kind].picture);
    let shots = rules.skills.values().filter_map(|skill| Some(&skill.projectile()?.picture));
    let signs = rules.wilds.iter().map(|wilds| &wilds.field);
    monsters
        .chain(shots)
        .chain(rules.weapons.values().map(|weapon| &weapon.picture))
        .chain(rules.items.values().map(|item| &item.picture))
        .chain(rules.currencies.values().map(|currency| &currency.icon))
        .chain(rules.elements.values().map(|element| &element.burst))
        .chain(signs.flat_map(|it| [&it.cage_picture, &it.ally_picture, &it.shard_picture]))
        .map(String::as_str)
        .collect()
}
