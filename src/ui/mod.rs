//! The HUD, the map and the menus, laid out as quads.

pub(crate) mod readout;
