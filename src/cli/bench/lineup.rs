//! Who is timed: the chosen renderers and qualities, a user's shaders, and the effects that all of them draw.

use std::path::PathBuf;

use clap::ValueEnum;

use super::arguments::{Arguments, workloads};
use crate::Error;
use crate::bench::{BuiltinWorkload, Workload};
use crate::render::{Gpu, RenderOptions, Renderer, RendererKind, ShaderFolder, Tuning};
use crate::source::Report;

pub(super) struct Lineup {
    /// The first is the reference, which the user's shaders and the others are judged against.
    entrants: Vec<RenderOptions>,
    shaders: Option<ShaderFolder>,
}

impl Lineup {
    pub(super) fn read(arguments: &Arguments, warnings: &mut Report) -> Result<Self, Error> {
        let mut entrants = arguments.entrants();
        let (first, _) = entrants[0];
        let shaders = arguments.shaders.as_deref().map(|it| ShaderFolder::open(it, first));
        let (shaders, effects) = Error::both(shaders.transpose(), arguments.effects.read())?;
        if let Some(shaders) = &shaders {
            warnings.merge(shaders.warnings());
            for (choice, quality) in &mut entrants[..arguments.qualities.len().max(1)] {
                *choice = shaders.kind().into();
                quality.iter().try_for_each(|quality| quality.check(*choice, true))?;
            }
        }
        let options = |(choice, quality)| {
            RenderOptions { choice, quality, shaders: None, effects: effects.clone() }.checked()
        };
        Ok(Self { entrants: entrants.into_iter().map(options).collect::<Result<_, _>>()?, shaders })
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
        self.entrants[0].effects.iter().map(|effect| effect.name().to_owned()).collect()
    }

    pub(super) fn open_builtin(&self, gpu: &Gpu) -> Result<Vec<Renderer>, Error> {
        self.entrants.iter().map(|options| options.open(gpu.clone(), Tuning::default())).collect()
    }

    pub(super) fn open_users(&self, gpu: &Gpu) -> Result<Option<Renderer>, Error> {
        let open = |shaders| {
            let options = RenderOptions { shaders: Some(shaders), ..self.entrants[0].clone() };
            options.open(gpu.clone(), Tuning::default())
        };
        self.shaders.clone().map(open).transpose()
    }
}
