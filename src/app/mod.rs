//! A session of play: controls, menus, settings, saves, scripts, and the main loop of a window.
//!
//! The layers, lowest first, are `playthrough` (a game and its view), `session` (which adds menus
//! and saves, but no window or clock) and `main_loop` (which runs a session in a window).

mod camp;
mod controls;
mod main_loop;
mod menu;
mod options;
mod playthrough;
mod prompts;
mod save;
pub(crate) mod script;
mod session;
mod settings;
mod storage;
mod summary;

pub(crate) use main_loop::{Notice, play};
pub(crate) use options::Options;
pub(crate) use playthrough::Playthrough;
pub(crate) use settings::Flags;
