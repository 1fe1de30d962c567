//! What each of the two renderers does.

use std::time::Duration;

use glam::UVec2;
use image::RgbImage;

use super::effects::EffectChain;
use super::shader::Shaders;
use super::{PassTimer, Quality, WorkgroupConfig};
use crate::Error;
use crate::scene::Scene;

/// One frame to draw. The world is drawn at `scale` times the size, and then the effects and the
/// overlay at the whole of it.
pub(super) struct Request<'a> {
    pub(super) scene: &'a Scene,
    pub(super) size: UVec2,
    pub(super) scale: f32,
    pub(super) quality: Quality,
    pub(super) effects: Option<&'a mut EffectChain>,
    pub(super) timer: Option<&'a mut PassTimer>,
}

impl<'a> Request<'a> {
    pub(super) fn plain(scene: &'a Scene, size: UVec2, quality: Quality) -> Self {
        Self { scene, size, scale: 1.0, quality, effects: None, timer: None }
    }
}

/// Draws a frame with new shaders, to see whether the adapter takes them.
pub(super) type Trial<'a> = &'a dyn Fn(&mut dyn Backend) -> Result<(), Error>;

/// What a renderer does. Only `capture` is sure to wait for the device.
pub(super) trait Backend {
    fn workgroup(&mut self) -> &mut WorkgroupConfig;

    /// Draws a frame offscreen. Returns the CPU's own part of the time: the uploads, and recording
    /// commands.
    fn draw(&mut self, request: Request) -> Result<Duration, Error>;

    /// Only writes every pixel: the least that any frame can cost.
    fn fill(&mut self, scene: &Scene, size: UVec2) -> Result<(), Error>;

    /// The image, like the window below, has the size that the request gives.
    fn capture(&mut self, request: Request, image: &mut RgbImage) -> Result<(), Error>;

    fn present(&mut self, request: Request, window: &wgpu::Texture) -> Result<(), Error>;

    /// Takes other shaders, unless they fail to compile or fail the trial.
    fn set_shaders(&mut self, shaders: Shaders, trial: Trial) -> Result<(), Error>;

    /// Whether other shaders would have been the same code in every pass that has run so far.
    fn would_run_the_same(&self, shaders: Shaders) -> bool;
}
