//! The props of the camp that open a screen.

use super::Cell;

/// What a prop's `opens=` names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Station {
    Party,
    Codex,
    Growth,
    Shop,
    Missions,
    Expeditions,
    Regions,
}

impl Station {
    pub(crate) const NAMES: [(&str, Self); 7] = [
        ("party", Self::Party),
        ("codex", Self::Codex),
        ("growth", Self::Growth),
        ("shop", Self::Shop),
        ("missions", Self::Missions),
        ("expeditions", Self::Expeditions),
        ("regions", Self::Regions),
    ];
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PlacedStation {
    pub(crate) cell: Cell,
    pub(crate) opens: Station,
    /// The prop's width and height, in tiles.
    pub(crate) size: f32,
}
