//! The HUD, the map and the menus, laid out as quads.

mod canvas;
mod chart;
mod hud;
mod palette;
pub(crate) mod readout;
mod text;

pub(crate) use hud::{HudOptions, hud};
