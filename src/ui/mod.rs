//! The HUD, the map and the menus, laid out as quads.

mod canvas;
mod chart;
mod hud;
pub(crate) mod page;
mod palette;
pub(crate) mod readout;
mod text;

pub(crate) use hud::{HudOptions, hud};
