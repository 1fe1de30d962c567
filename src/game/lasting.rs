//! Beginning a stage of the Wilds from no more than what outlasts one.

use std::sync::Arc;

use serde::Deserialize;

use super::inventory::Inventory;
use super::wilds::Profile;
use super::{Game, Setup};
use crate::level::Level;
use crate::rules::Rules;

/// The fields of a [`super::GameState`] that the next stage is given, under the same stored names.
#[derive(Deserialize)]
pub(crate) struct Lasting {
    setup: Setup,
    tick: u64,
    #[serde(rename = "kit")]
    inventory: Inventory,
    profile: Profile,
}

impl Lasting {
    pub(crate) const STORED_NAMES: [&str; 4] = ["setup", "tick", "kit", "profile"];
}

impl Game {
    pub(crate) fn with_lasting(level: Arc<Level>, rules: Arc<Rules>, lasting: Lasting) -> Self {
        let Lasting { setup, tick, inventory, profile } = lasting;
        let mut game = Self::new(level.clone(), rules, level.start, setup);
        let state = &mut game.state;
        (state.tick, state.inventory, state.profile) = (tick, inventory, Some(profile));
        game.start_stage(level);
        game
    }
}
