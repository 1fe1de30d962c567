//! Every picture, sound, table and campaign stage, by name. It is built in layers, as DOOM's WADs
//! are: a later layer adds new names, and replaces those that an earlier one has.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::mods::Mods;
use super::pictures::{OwnPicture, painting, stand_in};
use crate::level::TextureRole;
use crate::rules::{self, Campaign};
use crate::scene::Texture;
use crate::tables::Files;

/// A sound whose name begins with this is a piece of music.
pub(crate) const MUSIC_PREFIX: &str = "music-";

/// What an asset is. Each kind has its own set of names, which come from the files' names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AssetKind {
    /// `NAME.png`, or `NAME.FRAMESxDIRECTIONS.png` for a sprite sheet. Any extension will do.
    Picture,
    /// The relief of a picture, `NAME.relief.webp`.
    Relief,
    /// An Ogg Vorbis or a WAV file, `NAME.ogg` or `NAME.wav`.
    Sound,
    /// A schema, a sheet, a rule or `tables.toml`. Its name is its path in the folder of tables.
    Table,
    /// `NUMBER-anything.stage`. Its name is its number in the campaign.
    Stage,
}

/// One file in memory. Cloning it is cheap.
#[derive(Clone)]
pub(crate) struct Asset {
    pub(super) kind: AssetKind,
    pub(super) file_name: Arc<str>,
    bytes: Arc<Cow<'static, [u8]>>,
    /// A mod's picture, which is decoded already and has no bytes.
    picture: Option<Arc<OwnPicture>>,
    /// The file of a mod's stage, which is read when it is wanted and has no bytes.
    pub(super) path: Option<PathBuf>,
}

impl Asset {
    pub(crate) fn new(
        kind: AssetKind,
        file_name: &str,
        bytes: impl Into<Cow<'static, [u8]>>,
    ) -> Self {
        Self {
            kind,
            file_name: file_name.into(),
            bytes: Arc::new(bytes.into()),
            picture: None,
            path: None,
        }
    }

    pub(super) fn of_picture(file_name: &str, picture: OwnPicture) -> Self {
        Self {
            picture: Some(Arc::new(picture)),
            ..Self::new(AssetKind::Picture, file_name, vec![])
        }
    }

    pub(super) fn of_stage(number: u32, path: &Path) -> Self {
        Self { path: Some(path.into()), ..Self::new(AssetKind::Stage, &number.to_string(), vec![]) }
    }

    fn file(&self) -> (&Path, &[u8]) {
        (Path::new(&*self.file_name), &self.bytes)
    }

    pub(super) fn name(&self) -> &str {
        let before = |end: char| self.file_name.split(end).next().unwrap_or_default();
        match self.kind {
            AssetKind::Picture | AssetKind::Relief | AssetKind::Sound => before('.'),
            AssetKind::Table => &self.file_name,
            AssetKind::Stage => before('-'),
        }
    }
}

impl AsRef<[u8]> for Asset {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

/// The assets of each kind, by name. The default store is empty, and cloning one is cheap.
#[derive(Clone, Default)]
pub(crate) struct ContentStore {
    /// For each [`AssetKind`], the asset of each name from the latest layer that has it.
    by_kind: Arc<[BTreeMap<String, Asset>; 5]>,
    /// Tables that are merged with those below them, lowest first, each with its folder's name.
    table_layers: Arc<[(Arc<str>, Vec<Asset>)]>,
    campaign: Campaign,
    mods: Mods,
}

impl ContentStore {
    /// Returns a store with `layer` on top of these assets. This one stays as it is.
    pub(crate) fn with_layer(&self, layer: impl IntoIterator<Item = Asset>) -> Self {
        let mut by_kind = (*self.by_kind).clone();
        let layer = Vec::from_iter(layer);
        // A picture that is replaced takes its relief with it.
        for picture in layer.iter().filter(|asset| asset.kind == AssetKind::Picture) {
            by_kind[AssetKind::Relief as usize].remove(picture.name());
        }
        for asset in layer {
            by_kind[asset.kind as usize].insert(asset.name().to_owned(), asset);
        }
        Self { by_kind: Arc::new(by_kind), ..self.clone() }
    }

    /// Returns a store whose tables have these over them, row by row. Faults say that the files are
    /// in `folder`.
    pub(crate) fn with_table_layer(
        &self,
        folder: &str,
        files: impl IntoIterator<Item = Asset>,
    ) -> Self {
        let layers = self.table_layers.iter().cloned();
        let layer = (folder.into(), files.into_iter().collect());
        Self { table_layers: layers.chain([layer]).collect(), ..self.clone() }
    }

    /// Returns a store for another campaign, with `stages` in place of all this one's.
    pub(crate) fn with_campaign(
        &self,
        campaign: Campaign,
        stages: impl IntoIterator<Item = Asset>,
    ) -> Self {
        let mut by_kind = (*self.by_kind).clone();
        by_kind[AssetKind::Stage as usize].clear();
        Self { by_kind: Arc::new(by_kind), campaign, ..self.clone() }.with_layer(stages)
    }

    /// Returns a store with the mods' pictures, sounds and stages on top, and their tables to hand.
    pub(crate) fn with_mods(&self, mods: &Mods) -> Self {
        let layers = mods.all().iter().map(|it| it.assets.iter().cloned());
        Self { mods: mods.clone(), ..layers.fold(self.clone(), |store, it| store.with_layer(it)) }
    }

    pub(crate) fn mods(&self) -> &Mods {
        &self.mods
    }

    /// Lays the mods' tables over `files`.
    pub(super) fn modded(&self, files: Files) -> Files {
        let layers = self.mods.all().iter().filter(|it| !it.tables.is_empty());
        layers.fold(files, |lower, it| lower.with_mod(tables_in(&it.tables_folder(), &it.tables)))
    }

    pub(super) fn has(&self, kind: AssetKind, name: &str) -> bool {
        self.assets(kind).contains_key(name)
    }

    /// The asset that a table means by a name, which may have a folder, an extension and any case.
    fn find(&self, kind: AssetKind, written: &str) -> Option<&Asset> {
        let assets = self.assets(kind);
        assets.get(written).or_else(|| {
            let name = written.rsplit(['/', '\\']).next()?.split('.').next()?.to_lowercase();
            assets.values().find(|it| it.name().to_lowercase() == name)
        })
    }

    pub(crate) fn campaign(&self) -> Campaign {
        self.campaign
    }

    fn assets(&self, kind: AssetKind) -> &BTreeMap<String, Asset> {
        &self.by_kind[kind as usize]
    }

    /// The name of every picture, in alphabetical order.
    pub(crate) fn picture_names(&self) -> impl Iterator<Item = &str> {
        self.assets(AssetKind::Picture).keys().map(String::as_str)
    }

    /// Returns a picture as a sprite shows it. Its texels are decoded when they are wanted.
    pub(crate) fn picture(&self, name: &str) -> Option<Texture> {
        self.texture(name, TextureRole::Cutout)
    }

    pub(super) fn texture(&self, name: &str, role: TextureRole) -> Option<Texture> {
        let file = self.assets(AssetKind::Picture).get(name)?;
        if let Some(picture) = &file.picture {
            return Some(picture.texture(role));
        }
        let picture = painting::open(file, self.assets(AssetKind::Relief).get(name))?;
        Some(if role == TextureRole::Opaque { painting::as_wall(picture) } else { picture })
    }

    /// Returns the picture that a table names, or a stand-in if there is none. A blank names none.
    pub(crate) fn picture_for_table(&self, written: &str) -> Option<Texture> {
        let found = || self.picture(self.find(AssetKind::Picture, written)?.name());
        (!written.is_empty()).then(|| found().unwrap_or_else(stand_in))
    }

    /// The name of every sound, in alphabetical order.
    pub(crate) fn sound_names(&self) -> impl Iterator<Item = &str> {
        self.assets(AssetKind::Sound).keys().map(String::as_str)
    }

    /// The name of the sound that a table means.
    pub(crate) fn sound_name(&self, written: &str) -> Option<&str> {
        self.find(AssetKind::Sound, written).map(Asset::name)
    }

    pub(crate) fn has_sounds_of(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|it| it.assets(AssetKind::Sound));
        let is_same = |(a, b): (&Asset, &Asset)| {
            a.file_name == b.file_name && (Arc::ptr_eq(&a.bytes, &b.bytes) || a.bytes == b.bytes)
        };
        Arc::ptr_eq(&self.by_kind, &other.by_kind)
            || (own.len() == others.len() && own.values().zip(others.values()).all(is_same))
    }

    /// Returns a sound's file.
    pub(crate) fn sound(&self, name: &str) -> Option<Asset> {
        self.find(AssetKind::Sound, name).cloned()
    }

    /// Returns a stage of the campaign. Stages count from 1, and a camp is stage 0.
    pub(super) fn stage(&self, number: u32) -> Option<&Asset> {
        self.assets(AssetKind::Stage).get(&number.to_string())
    }
}

impl rules::Assets for ContentStore {
    fn picture_names(&self) -> Vec<String> {
        self.picture_names().map(str::to_owned).collect()
    }

    fn sound_names(&self) -> Vec<String> {
        self.sound_names().map(str::to_owned).collect()
    }

    fn has(&self, is_picture: bool, name: &str) -> bool {
        self.find(if is_picture { AssetKind::Picture } else { AssetKind::Sound }, name).is_some()
    }

    fn tables(&self) -> Files {
        let bottom = Files::in_memory(self.assets(AssetKind::Table).values().map(Asset::file));
        self.table_layers.iter().fold(bottom, |lower, (folder, files)| {
            lower.with_layer(tables_in(Path::new(&**folder), files))
        })
    }
}

pub(super) fn tables_in(folder: &Path, assets: &[Asset]) -> Files {
    Files::in_memory_under(folder, assets.iter().map(Asset::file))
}

impl fmt::Debug for ContentStore {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("ContentStore").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests;
