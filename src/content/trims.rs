//! Finding the textures that go with a level's walls: bases, cornices, shafts and variants.
//!
//! They join the level's list of textures, and are then loaded as any other is.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::LoadOptions;
use super::pictures::TextureSearch;
use crate::level::{Level, TextureOrigin};
use crate::platform::files;
use crate::scene::{Texture, TextureId, Trims};

const BANDS: [&str; 3] = ["base", "cornice", "shaft"];

/// Lists the trims that the level's rooms can show. A flat room shows only built-in variants, so
/// that a scene of a user's own textures is drawn as it always was.
pub(super) fn add(level: &mut Level, location: &Path, options: &LoadOptions) {
    let search = TextureSearch::for_scene(location);
    for (wall, is_in_terrain) in level.upright_textures() {
        let origin = level.textures.list[wall as usize].0.origin.clone();
        let find = |part: &Part| match &origin {
            TextureOrigin::Builtin(name) => {
                let name = part.builtin_name(name);
                let is_there = options.ruleset.store.picture_names().any(|it| it == name);
                is_there.then_some(TextureOrigin::Builtin(name))
            }
            TextureOrigin::File(_) if !is_in_terrain || options.default_textures => None,
            TextureOrigin::File(written) => {
                // It has to be beside the wall's own file, and not just anywhere in the search.
                let path = part.beside(&search.find(Path::new(written))?);
                Some(TextureOrigin::File(path.to_str().filter(|_| files::is_file(&path))?.into()))
            }
        };
        let mut add =
            |part: Part| -> Option<TextureId> { level.textures.add_like(wall, find(&part)?) };
        let [base, cornice, shaft] =
            BANDS.map(|band| is_in_terrain.then(|| add(Part::Band(band)))?);
        let variants = Vec::from_iter(variants().map_while(add));
        if base.or(cornice).or(shaft).is_some() || !variants.is_empty() {
            level.textures.trims.push(Trims { wall, base, cornice, shaft, variants });
        }
    }
}

/// Tells the level's loaded textures which of them are bases and cornices.
pub(super) fn mark_bands(level: &Level, textures: &mut [Arc<Texture>]) {
    for band in level.textures.trims.iter().flat_map(|it| [it.base, it.cornice]).flatten() {
        Arc::make_mut(&mut textures[band as usize]).is_band = true;
    }
}

pub(super) fn is_trim(level: &Level, texture: TextureId) -> bool {
    level.textures.trims.iter().any(|it| {
        [it.base, it.cornice, it.shaft].contains(&Some(texture)) || it.variants.contains(&texture)
    })
}

/// Every path where a trim of one of the level's own textures is or could appear.
pub(super) fn files_to_watch(level: &Level, search: &TextureSearch) -> Vec<PathBuf> {
    let walls = level.upright_textures().into_iter().filter(|&(_, is_in_terrain)| is_in_terrain);
    let found = walls.filter_map(|(wall, _)| match &level.textures.list[wall as usize].0.origin {
        TextureOrigin::File(written) => search.find(Path::new(written)),
        TextureOrigin::Builtin(_) => None,
    });
    let parts = || BANDS.map(Part::Band).into_iter().chain(variants());
    found.flat_map(|wall| parts().map(move |part| part.beside(&wall))).collect()
}

enum Part {
    Band(&'static str),
    Variant(usize),
}

/// The wall itself counts as the first.
fn variants() -> impl Iterator<Item = Part> {
    (2..).take(Trims::MAX_VARIANTS).map(Part::Variant)
}

impl Part {
    fn builtin_name(&self, wall: &str) -> String {
        match self {
            Self::Band(band) => format!("{wall}-{band}"),
            Self::Variant(number) => format!("{wall}-{number}"),
        }
    }

    fn beside(&self, wall: &Path) -> PathBuf {
        let mut name = wall.file_stem().unwrap_or_default().to_owned();
        name.push(match self {
            Self::Band(band) => format!("_{band}"),
            // Projects often have a `wall_2.png` that is simply another wall.
            Self::Variant(number) => format!("_variant{number}"),
        });
        if let Some(extension) = wall.extension() {
            name.extend([".".as_ref(), extension]);
        }
        wall.with_file_name(name)
    }
}
