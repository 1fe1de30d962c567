//! Which of the two renderers draws a scene.

use serde::{Deserialize, Serialize};

use super::{Gpu, Quality, software};
use crate::scene::Scene;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum RendererChoice {
    /// `gpu` on hardware or above low quality, and otherwise the faster one
    #[default]
    Auto,
    /// The renderer built for hardware. It runs on any adapter
    Gpu,
    /// The renderer built for Mesa's software drivers
    Software,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum RendererKind {
    Gpu,
    Software,
}

impl RendererKind {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Gpu => "gpu",
            Self::Software => "software",
        }
    }
}

impl From<RendererKind> for RendererChoice {
    fn from(kind: RendererKind) -> Self {
        match kind {
            RendererKind::Gpu => Self::Gpu,
            RendererKind::Software => Self::Software,
        }
    }
}

impl RendererChoice {
    pub(super) fn resolve(self, gpu: &Gpu, scene: &Scene, quality: Quality) -> RendererKind {
        let is_wanted = match self {
            Self::Auto => quality == Quality::Low && gpu.is_software() && software::fits(gpu),
            Self::Gpu => false,
            Self::Software => true,
        };
        if is_wanted && software::can_draw(scene) {
            RendererKind::Software
        } else {
            RendererKind::Gpu
        }
    }
}
