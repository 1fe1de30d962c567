//! What the benchmark draws.

use std::sync::Arc;

use image::imageops::{self, FilterType};

use crate::Error;
use crate::level::Pose;
use crate::playthrough::{Loaded, Playthrough, ViewOptions};
use crate::scene::{Filter, Scene, Texture};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum BuiltinScene {
    /// A 24x24 pillared room with 64-texel walls, a flat floor and ceiling, and 8 sprites
    Classic,
}

/// A room, and the spot in it where the camera turns.
pub(crate) struct Subject {
    pub(super) name: String,
    playthrough: Playthrough,
}

impl Subject {
    pub(crate) fn new(name: String, loaded: Loaded, filter: Filter) -> Self {
        let start = loaded.level.start;
        Self {
            name,
            playthrough: Playthrough::new(
                loaded,
                start,
                ViewOptions { filter, ..ViewOptions::default() },
            ),
        }
    }

    pub(crate) fn builtin(scene: BuiltinScene, filter: Filter) -> Result<Self, Error> {
        const TEXTURE_SIDE: u32 = 64;
        let (name, text) = match scene {
            BuiltinScene::Classic => ("classic", include_str!("classic.cub")),
        };
        let mut loaded = Loaded::from_text(&format!("{name}.cub"), text)?;
        let shrink = |texture: &Arc<Texture>| {
            let image =
                imageops::resize(&texture.image, TEXTURE_SIDE, TEXTURE_SIDE, FilterType::Nearest);
            Arc::new(Texture { image, ..**texture })
        };
        loaded.textures = loaded.textures.iter().map(shrink).collect();
        Ok(Self::new(name.to_owned(), loaded, filter))
    }

    pub(super) fn turned(&self, degrees: f64) -> Scene {
        let pose = self.playthrough.room().entry;
        self.playthrough.scene_from(Pose { yaw: pose.yaw + degrees, ..pose })
    }
}
