//! The public library API. Everything here is a promise to users, so add to it with care.

use std::fmt;
use std::path::Path;

use glam::UVec2;
use image::RgbaImage;
use image::buffer::ConvertBuffer;

use crate::app::Playthrough;
use crate::content::{LoadOptions, LoadedLevel, poses};
use crate::level::check_picture_size;
use crate::render::{self, Gpu, RendererChoice};
use crate::view::ViewOptions;
use crate::{Error, Pose};

/// A valid level with its textures. Cloning it is cheap.
#[derive(Clone)]
#[non_exhaustive]
pub struct Level {
    loaded: LoadedLevel,
}

impl Level {
    /// Reads a scene, a stage, or a folder's first stage, and decodes its textures. It needs no
    /// GPU.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::File`](crate::ErrorKind::File), listing the faults that `cub3d check` would.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self { loaded: LoadedLevel::open(path.as_ref(), LoadOptions::default())? })
    }

    /// Where the player starts.
    pub fn start(&self) -> Pose {
        self.loaded.level.start.pose
    }
}

/// Draws the room where a level starts, with no window or display.
#[non_exhaustive]
pub struct Renderer {
    playthrough: Playthrough,
    renderer: render::Renderer,
}

impl Renderer {
    /// Opens the best graphics adapter that `WGPU_BACKEND` allows. This is slow, so keep the
    /// result.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Graphics`](crate::ErrorKind::Graphics) if there is no usable adapter.
    pub fn new(level: &Level) -> Result<Self, Error> {
        let playthrough = Playthrough::new(
            level.loaded.clone(),
            level.loaded.level.start,
            ViewOptions::default(),
        );
        Ok(Self {
            playthrough,
            renderer: render::Renderer::new(Gpu::headless(None)?, RendererChoice::Auto),
        })
    }

    /// Draws the view from `pose`, as `cub3d --save --no-hud` does. Every pixel is opaque.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Argument`](crate::ErrorKind::Argument) if the pose is not on a floor cell or a
    /// side is not from 1 to 8192, and [`ErrorKind::Graphics`](crate::ErrorKind::Graphics) if the
    /// adapter fails.
    pub fn render(&mut self, pose: Pose, width: u32, height: u32) -> Result<RgbaImage, Error> {
        let pose = poses::check(pose, self.playthrough.room()).map_err(Error::argument)?;
        let size = check_picture_size(UVec2::new(width, height)).map_err(Error::argument)?;
        Ok(self.renderer.capture(&self.playthrough.scene_from(pose), size)?.convert())
    }
}

impl fmt::Debug for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Level").field("start", &self.start()).finish_non_exhaustive()
    }
}

impl fmt::Debug for Renderer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Renderer")
            .field("adapter", &self.renderer.gpu().summary())
            .finish_non_exhaustive()
    }
}
