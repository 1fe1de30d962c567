//! What there is to play: the store of pictures, sounds, tables and stages, and the loading of
//! levels and rules from it and from a user's files.

mod builtin;
pub(crate) mod campaign;
mod level_text;
mod level_textures;
mod loaded_level;
mod lookahead;
pub(crate) mod mods;
mod pack;
mod pictures;
pub(crate) mod poses;
mod ruleset;
mod store;
pub(crate) mod tiled;
mod trims;
mod watch;

pub(crate) use loaded_level::{
    LoadOptions, LoadedLevel, is_level, read_draft, stage_heading, suggest_lenient,
};
pub(crate) use lookahead::Lookahead;
pub(crate) use mods::Mods;
pub(crate) use pack::Pack;
pub(crate) use pictures::read_screenshot;
pub(crate) use ruleset::{Ruleset, store_and_tables};
#[cfg(test)]
pub(crate) use store::{Asset, AssetKind};
pub(crate) use store::{ContentStore, MUSIC_PREFIX};
pub(crate) use watch::Watcher;
