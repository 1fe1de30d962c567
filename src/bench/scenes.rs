//! What the benchmark draws.

use std::sync::Arc;

use clap::ValueEnum;
use glam::UVec2;
use image::imageops::{self, FilterType};

use crate::Error;
use crate::level::Pose;
use crate::playthrough::{Loaded, Playthrough, ViewOptions};
use crate::scene::{Filter, Scene, Texture};

const WALLS: &str =
    "NO builtin:brick\nSO builtin:ashlar\nWE builtin:cobble\nEA builtin:timber\nS builtin:urn\n";
const FLAT: &str = "F 74,66,58\nC 34,38,50\n";
const TEXTURED: &str = "FT builtin:cobble\nCT builtin:timber\nFOG 0,0,0 16\n";
const PILLARS: &str = include_str!("pillars.txt");
const TEXTURE_SIDE: u32 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum BuiltinScene {
    /// A 24x24 pillared room with 64-texel walls, a flat floor and ceiling, and 8 sprites
    Classic,
    /// The same with a textured floor and ceiling, and darkness in the distance
    Full,
    /// A hall with a sprite on each of 50,000 cells
    Crowd,
    /// Long rays in an open 4096x4096 map
    Vast,
}

/// A room, and the spot in it where the camera turns.
pub(crate) struct Subject {
    pub(super) name: String,
    playthrough: Playthrough,
}

impl Subject {
    pub(crate) fn new(name: String, loaded: Loaded, filter: Filter) -> Self {
        let (start, view) = (loaded.level.start, ViewOptions { filter, ..ViewOptions::default() });
        Self { name, playthrough: Playthrough::new(loaded, start, view) }
    }

    pub(crate) fn builtin(scene: BuiltinScene, filter: Filter) -> Result<Self, Error> {
        let name = format!("{scene:?}").to_lowercase();
        let text = match scene {
            BuiltinScene::Classic => [WALLS, FLAT, PILLARS].concat(),
            BuiltinScene::Full => [WALLS, TEXTURED, PILLARS].concat(),
            BuiltinScene::Crowd => [WALLS, FLAT, &hall(226, "2")].concat(),
            BuiltinScene::Vast => [WALLS, FLAT, &hall(4096, "0")].concat(),
        };
        let mut loaded = Loaded::from_text(&format!("{name}.cub"), &text)?;
        let shrink = |texture: &Arc<Texture>| {
            let image =
                imageops::resize(&texture.image, TEXTURE_SIDE, TEXTURE_SIDE, FilterType::Nearest);
            Arc::new(Texture { image, ..**texture })
        };
        loaded.textures = loaded.textures.iter().map(shrink).collect();
        Ok(Self::new(name, loaded, filter))
    }

    pub(super) fn turned(&self, degrees: f64, _size: UVec2) -> Scene {
        let pose = self.playthrough.room().entry;
        self.playthrough.scene_from(Pose { yaw: pose.yaw + degrees, ..pose })
    }
}

/// A walled square of `cell`, with the player in the middle.
fn hall(side: usize, cell: &str) -> String {
    let (wall, half) = ("1".repeat(side), side / 2 - 1);
    let row = format!("1{}1\n", cell.repeat(side - 2));
    let middle = format!("1{}N{}1\n", cell.repeat(half), cell.repeat(half - 1));
    format!("{wall}\n{}{middle}{}{wall}\n", row.repeat(half), row.repeat(half - 1))
}
