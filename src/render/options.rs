//! What the command line asks of a renderer.

use super::{Gpu, Renderer, RendererChoice, ShaderFolder, Tuning};
use crate::Error;

#[derive(Clone, Default)]
pub(crate) struct RenderOptions {
    pub(crate) choice: RendererChoice,
    pub(crate) shaders: Option<ShaderFolder>,
}

impl RenderOptions {
    pub(crate) fn open(&self, gpu: Gpu, tuning: Tuning) -> Result<Renderer, Error> {
        let mut renderer = Renderer { tuning, ..Renderer::new(gpu, self.choice) };
        self.shaders.iter().try_for_each(|shaders| renderer.set_shaders(shaders))?;
        Ok(renderer)
    }
}
