//! The constant sets of `FieldConst.tsv` and `CampSound.tsv`: how the Wilds look and sound.

use serde::Deserialize;

use crate::rules::units;

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct FieldConst {
    pub(crate) cage_picture: String,
    pub(crate) ally_picture: String,
    pub(crate) shard_picture: String,
    /// The chance to bind from which a throw is advised, in ten-thousandths.
    pub(crate) good_chance: u32,
    /// For how many ticks a piece of the story shows.
    #[serde(deserialize_with = "units::ticks")]
    pub(crate) story_time: u32,
}

/// The name of each event's sound. An empty name means silence.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct FieldSound {
    pub(crate) no_snare: String,
    pub(crate) unbindable: String,
    pub(crate) snared: String,
    pub(crate) struggled: String,
    pub(crate) broke_free: String,
    pub(crate) bound: String,
    pub(crate) met_rarity: String,
    pub(crate) gained: String,
    pub(crate) codex: String,
    pub(crate) mission_done: String,
    pub(crate) sent: String,
    pub(crate) recalled: String,
    pub(crate) fainted: String,
    pub(crate) healed: String,
    pub(crate) struck: String,
    pub(crate) puffed: String,
    pub(crate) marked: String,
    pub(crate) toll: String,
}

/// The name of each sound of the camp's screens.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct CampSound {
    pub(crate) refused: String,
    pub(crate) joined: String,
    pub(crate) rested: String,
    pub(crate) grew: String,
    pub(crate) gathering: String,
    pub(crate) awakened: String,
    pub(crate) bought: String,
    pub(crate) rewarded: String,
    pub(crate) dispatched: String,
    pub(crate) set_out: String,
}
