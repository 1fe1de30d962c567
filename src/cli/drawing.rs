//! The options that say what draws the picture: the adapter, the renderer and a user's shaders.

use std::path::PathBuf;

use clap::Args;

use super::drivers;
use crate::Error;
use crate::level::{Level, Room};
use crate::render::{RenderOptions, RendererChoice, ShaderFolder};
use crate::source::{Diagnostic, Report};

#[derive(Debug, Args)]
pub(super) struct Drawing {
    /// Use the adapter that has this in its name, or this backend
    #[arg(long, value_name = "NAME", help_heading = "Adapter")]
    pub(super) adapter: Option<String>,

    /// Which renderer draws the picture
    #[arg(long, default_value = "auto", help_heading = "Adapter")]
    renderer: RendererChoice,

    /// Use the WGSL files in this folder in place of the software renderer's
    #[arg(long, value_name = "DIR", help_heading = "Adapter")]
    shaders: Option<PathBuf>,
}

impl Drawing {
    pub(super) fn read(&self) -> Result<RenderOptions, Error> {
        let choice = drivers::choose_renderer(self.renderer, self.shaders.is_some())?;
        let shaders = self.shaders.as_deref().map(ShaderFolder::read).transpose()?;
        Ok(RenderOptions { choice, shaders })
    }
}

/// What a user should know before this level is drawn in this way.
pub(super) fn warnings(options: &RenderOptions, level: &Level) -> Report {
    let mut warnings = Report::default();
    if options.shaders.is_some() && !level.rooms.iter().all(Room::is_flat) {
        let message =
            "`--shaders` draws only flat rooms, so those with terrain use the built-in ones";
        warnings.add(Diagnostic::warning("shader", message));
    }
    warnings
}
