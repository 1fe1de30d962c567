//! The HUD, the map and the menus, laid out as quads.

mod automap;
pub(crate) mod camp;
mod canvas;
mod hud;
pub(crate) mod hud_state;
pub(crate) mod page;
mod palette;
mod stamps;
mod text;
pub(crate) mod timings;

pub(crate) use hud::wilds::state as wilds_state;
pub(crate) use hud::{HudOptions, hud, prompt};
pub(crate) use stamps::Sign;
#[cfg(test)]
pub(crate) use text::reading;
