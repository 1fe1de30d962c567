//! The options that say what draws the picture: the adapter, the renderer and a user's WGSL.

use std::path::PathBuf;

use clap::Args;

use crate::Error;
use crate::level::{Level, Room};
use crate::render::{Effect, Quality, RenderOptions, RendererChoice, RendererKind, ShaderFolder};
use crate::source::{Diagnostic, Report};

/// Each effect is a pass over the whole picture, and has to be compiled.
const MAX_EFFECTS: usize = 16;

#[derive(Debug, Args)]
pub(super) struct Drawing {
    #[command(flatten)]
    effects: Effects,

    /// Use the adapter that has this in its name, or this backend
    #[arg(long, value_name = "NAME", help_heading = "Adapter")]
    pub(super) adapter: Option<String>,

    /// Which renderer draws the picture
    #[arg(long, default_value = "auto", help_heading = "Adapter")]
    renderer: RendererChoice,

    /// How rich the light is [default: what the adapter can afford]
    #[arg(long, help_heading = "Adapter")]
    quality: Option<Quality>,

    /// Use the WGSL files in this folder in place of a renderer's own
    #[arg(long, value_name = "DIR", help_heading = "Adapter")]
    shaders: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub(super) struct Effects {
    /// Run this WGSL file over the picture, or one of crt, ink and underwater; repeat it for several
    #[arg(long = "effect", value_name = "FILE.wgsl|NAME", help_heading = "View")]
    effects: Vec<PathBuf>,
}

impl Drawing {
    pub(super) fn read(&self) -> Result<RenderOptions, Error> {
        let shaders =
            self.shaders.as_deref().map(|folder| ShaderFolder::open(folder, self.renderer));
        let (shaders, effects) = Error::both(shaders.transpose(), self.effects.read())?;
        RenderOptions { choice: self.renderer, quality: self.quality, shaders, effects }.checked()
    }
}

impl Effects {
    pub(super) fn read(&self) -> Result<Vec<Effect>, Error> {
        if self.effects.len() > MAX_EFFECTS {
            return Err(Error::argument(format!(
                "`--effect` can be given up to {MAX_EFFECTS} times"
            )));
        }
        self.effects.iter().map(|name| Effect::open(name)).collect()
    }
}

/// What a user should know before this level is drawn in this way.
pub(super) fn warnings(options: &RenderOptions, level: &Level) -> Report {
    let Some(shaders) = &options.shaders else { return Report::default() };
    let mut warnings = shaders.warnings();
    if shaders.kind() == RendererKind::Software && !level.rooms.iter().all(Room::is_flat) {
        let message =
            "`--shaders` draws only flat rooms, so those with terrain use the built-in ones";
        let help =
            "`cub3d bench --write-shaders DIR --renderer gpu` writes files that draw any room";
        warnings.add(Diagnostic::warning("shader", message).help(help));
    }
    warnings
}
