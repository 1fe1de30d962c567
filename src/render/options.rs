//! What the command line asks of a renderer, and the parts of that which `--watch` reads again.

use std::path::{Path, PathBuf};

use super::{Effect, Gpu, Quality, Renderer, RendererChoice, ShaderFolder, Tuning};
use crate::Error;

#[derive(Clone, Default)]
pub(crate) struct RenderOptions {
    pub(crate) choice: RendererChoice,
    /// Without it, the adapter decides.
    pub(crate) quality: Option<Quality>,
    pub(crate) shaders: Option<ShaderFolder>,
    pub(crate) effects: Vec<Effect>,
}

/// WGSL that comes from a user's files, and can be replaced while a renderer is in use.
#[derive(Clone)]
pub(crate) enum UserCode {
    Shaders(ShaderFolder),
    Effects(Vec<Effect>),
}

impl RenderOptions {
    /// A user's shaders are for one renderer, and so choose it.
    fn final_choice(&self) -> RendererChoice {
        self.shaders.as_ref().map_or(self.choice, |shaders| shaders.kind().into())
    }

    /// Refuses a quality that the chosen renderer cannot draw.
    pub(crate) fn checked(self) -> Result<Self, Error> {
        let check = |quality: Quality| quality.check(self.final_choice(), self.shaders.is_some());
        self.quality.into_iter().try_for_each(check).map(|()| self)
    }

    pub(crate) fn open(&self, gpu: Gpu, tuning: Tuning) -> Result<Renderer, Error> {
        let mut renderer = Renderer { tuning, ..Renderer::new(gpu, self.final_choice()) };
        renderer.set_quality(self.quality);
        self.user_code().try_for_each(|code| code.apply(&mut renderer))?;
        Ok(renderer)
    }

    pub(crate) fn user_code(&self) -> impl Iterator<Item = UserCode> {
        let effects = (!self.effects.is_empty()).then(|| UserCode::Effects(self.effects.clone()));
        self.shaders.clone().map(UserCode::Shaders).into_iter().chain(effects)
    }

    pub(crate) fn replace(&mut self, code: UserCode) {
        match code {
            UserCode::Shaders(shaders) => self.shaders = Some(shaders),
            UserCode::Effects(effects) => self.effects = effects,
        }
    }
}

impl UserCode {
    /// If the adapter refuses the code, the renderer keeps what it had.
    pub(crate) fn apply(&self, renderer: &mut Renderer) -> Result<(), Error> {
        match self {
            Self::Shaders(shaders) => renderer.set_shaders(shaders),
            Self::Effects(effects) => renderer.set_effects(effects),
        }
    }

    pub(crate) fn is_same_kind(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
    }

    /// What the user named: the folder, or the effects' files.
    pub(crate) fn origins(&self) -> Vec<&Path> {
        match self {
            Self::Shaders(shaders) => shaders.path().into_iter().collect(),
            Self::Effects(effects) => effects.iter().filter_map(Effect::path).collect(),
        }
    }

    /// The files to watch.
    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        match self {
            Self::Shaders(shaders) => shaders.paths(),
            Self::Effects(_) => self.origins().into_iter().map(Path::to_owned).collect(),
        }
    }

    pub(crate) fn read_again(&self) -> Result<Self, Error> {
        let reopen = |effect: &Effect| effect.path().map_or(Ok(effect.clone()), Effect::read);
        match self {
            Self::Shaders(old) => {
                let reopen = |folder| ShaderFolder::open(folder, old.kind().into());
                old.path().map_or(Ok(old.clone()), reopen).map(Self::Shaders)
            }
            Self::Effects(old) => {
                old.iter().map(reopen).collect::<Result<_, _>>().map(Self::Effects)
            }
        }
    }
}
