//! What the benchmark draws.

use std::sync::Arc;

use image::imageops::{self, FilterType};

use crate::Error;
use crate::level::Pose;
use crate::playthrough::{Loaded, Scenery, ViewOptions};
use crate::scene::Scene;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum BuiltinScene {
    /// A 24x24 pillared room with 64-texel walls, a flat floor and ceiling, and 8 sprites
    Classic,
}

/// A room, and the spot in it where the camera turns.
pub(crate) struct Subject {
    pub(super) name: String,
    scenery: Scenery,
    pose: Pose,
}

impl Subject {
    pub(crate) fn new(name: String, loaded: &Loaded) -> Self {
        let start = loaded.level.start;
        Self {
            name,
            scenery: Scenery::new(loaded, start.room, ViewOptions::default()),
            pose: start.pose,
        }
    }

    pub(crate) fn builtin(scene: BuiltinScene) -> Result<Self, Error> {
        const TEXTURE_SIDE: u32 = 64;
        let (name, text) = match scene {
            BuiltinScene::Classic => ("classic", include_str!("classic.cub")),
        };
        let mut loaded = Loaded::from_text(&format!("{name}.cub"), text)?;
        let shrink = |texture: &Arc<_>| {
            Arc::new(imageops::resize(&**texture, TEXTURE_SIDE, TEXTURE_SIDE, FilterType::Nearest))
        };
        loaded.textures = loaded.textures.iter().map(shrink).collect();
        Ok(Self::new(name.to_owned(), &loaded))
    }

    pub(super) fn turned(&self, degrees: f64) -> Scene {
        self.scenery.seen_from(Pose { yaw: self.pose.yaw + degrees, ..self.pose })
    }
}
