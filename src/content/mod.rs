//! What there is to play: the store of pictures, sounds, tables and stages, and the loading of
//! levels and rules from it and from a user's files.

mod builtin;
pub(crate) mod campaign;
mod level_textures;
mod loaded_level;
mod lookahead;
mod pictures;
pub(crate) mod poses;
mod ruleset;
mod store;
mod trims;
mod watch;

pub(crate) use loaded_level::{
    LoadOptions, LoadedLevel, read_draft, stage_heading, suggest_lenient,
};
pub(crate) use lookahead::Lookahead;
pub(crate) use pictures::read_screenshot;
pub(crate) use ruleset::{Ruleset, store_and_tables};
#[cfg(test)]
pub(crate) use store::{Asset, AssetKind};
pub(crate) use store::{ContentStore, MUSIC_PREFIX};
pub(crate) use watch::Watcher;
