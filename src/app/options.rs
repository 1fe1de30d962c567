//! What the command line asks of a game in a window.

use glam::UVec2;

use super::script::Script;
use super::settings::Flags;
use crate::render::RenderOptions;
use crate::rules::Campaign;

#[derive(Default)]
pub(crate) struct Options {
    /// The window's size in physical pixels. By default it takes a comfortable part of the display.
    pub(crate) size: Option<UVec2>,
    pub(crate) vsync: bool,
    pub(crate) flags: Flags,
    pub(crate) mute: bool,
    /// Whether to begin at the title menu. Only then is the game saved, since only that menu can
    /// continue it.
    pub(crate) has_title: bool,
    /// The campaign that the title menu selects, if one was asked for.
    pub(crate) campaign: Option<Campaign>,
    /// The seed for new games. Without one, each game gets a random seed.
    pub(crate) seed: Option<u64>,
    /// Load the level, the tables and the shaders again whenever one of their files is saved.
    pub(crate) watch: bool,
    pub(crate) adapter: Option<String>,
    pub(crate) render: RenderOptions,
    /// A script to play in place of the player's input. The window closes when it ends.
    pub(crate) script: Option<Script>,
}
