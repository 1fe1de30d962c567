//! Who is timed: the chosen renderers, a user's shaders, and the effects that all of them draw.

use std::path::PathBuf;

use clap::ValueEnum;

use super::arguments::{Arguments, workloads};
use crate::Error;
use crate::bench::{BuiltinWorkload, Workload};
use crate::render::{
    Effect, Gpu, RenderOptions, Renderer, RendererChoice, RendererKind, ShaderFolder, Tuning,
};
use crate::source::Report;

pub(super) struct Lineup {
    /// The first is the reference, which the user's shaders and the others are judged against.
    choices: Vec<RendererChoice>,
    shaders: Option<ShaderFolder>,
    effects: Vec<Effect>,
}

impl Lineup {
    pub(super) fn read(arguments: &Arguments, warnings: &mut Report) -> Result<Self, Error> {
        let mut choices = arguments.renderers.clone();
        let shaders = arguments.shaders.as_deref().map(|it| ShaderFolder::open(it, choices[0]));
        let (shaders, effects) = Error::both(shaders.transpose(), arguments.effects.read())?;
        if let Some(shaders) = &shaders {
            warnings.merge(shaders.warnings());
            choices[0] = shaders.kind().into();
        }
        Ok(Self { choices, shaders, effects })
    }

    /// The workloads to time. The software renderer's files draw only the flat ones.
    pub(super) fn workloads(
        &self,
        arguments: &Arguments,
        warnings: &mut Report,
    ) -> Result<Vec<Workload>, Error> {
        let needs_flat = self.shaders.iter().any(|it| it.kind() == RendererKind::Software);
        let mut usual = BuiltinWorkload::value_variants().to_vec();
        usual.retain(|builtin| !needs_flat || builtin.is_flat());
        let workloads = workloads(arguments, &usual, warnings)?;
        match workloads.iter().find(|workload| needs_flat && !workload.is_flat()) {
            Some(Workload { name, .. }) => Err(Error::argument(format!(
                "these `--shaders` draw only flat rooms, and {name} has terrain; \
                 `--write-shaders DIR --renderer gpu` writes files that draw any room"
            ))),
            None => Ok(workloads),
        }
    }

    pub(super) fn edited_paths(&self) -> Vec<PathBuf> {
        self.shaders.iter().flat_map(ShaderFolder::edited_paths).collect()
    }

    pub(super) fn effect_names(&self) -> Vec<String> {
        self.effects.iter().map(|effect| effect.name().to_owned()).collect()
    }

    pub(super) fn open_builtin(&self, gpu: &Gpu) -> Result<Vec<Renderer>, Error> {
        self.choices.iter().map(|&choice| self.open(gpu, choice, None)).collect()
    }

    pub(super) fn open_users(&self, gpu: &Gpu) -> Result<Option<Renderer>, Error> {
        self.shaders.clone().map(|it| self.open(gpu, self.choices[0], Some(it))).transpose()
    }

    fn open(
        &self,
        gpu: &Gpu,
        choice: RendererChoice,
        shaders: Option<ShaderFolder>,
    ) -> Result<Renderer, Error> {
        let options = RenderOptions { choice, shaders, effects: self.effects.clone() };
        options.open(gpu.clone(), Tuning::default())
    }
}
