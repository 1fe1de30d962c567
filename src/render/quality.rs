//! How much of the GPU renderer's light a picture has, and how much an adapter can afford.

use serde::{Deserialize, Serialize};
use wgpu::DeviceType;

use super::{Gpu, RendererChoice};
use crate::Error;

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    clap::ValueEnum,
    Serialize,
    Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Quality {
    /// Plain light, which any adapter can afford
    Low,
    /// Richer light, for an integrated GPU
    Medium,
    /// Every effect
    High,
}

impl Quality {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Low => "low",
            Self::Medium => "medium",
            Self::High => "high",
        }
    }

    pub(super) fn usual_on(gpu: &Gpu) -> Self {
        let info = gpu.adapter.get_info();
        Self::usual_for(info.device_type, &info.name)
    }

    fn usual_for(kind: DeviceType, name: &str) -> Self {
        match kind {
            DeviceType::Cpu => Self::Low,
            DeviceType::DiscreteGpu => Self::High,
            // Apple silicon calls itself integrated, but is as fast as a discrete GPU.
            DeviceType::IntegratedGpu if name.starts_with("Apple") => Self::High,
            DeviceType::IntegratedGpu | DeviceType::VirtualGpu | DeviceType::Other => Self::Medium,
        }
    }

    /// Refuses `--quality` where the chosen renderer cannot draw it. `has_shaders` says whether a
    /// user's shaders made that choice.
    pub(crate) fn check(self, choice: RendererChoice, has_shaders: bool) -> Result<(), Error> {
        if self == Self::Low || choice != RendererChoice::Software {
            return Ok(());
        }
        let cause = match has_shaders {
            true => "these `--shaders` are for the software renderer, which",
            false => "`--renderer software`",
        };
        Err(Error::argument(format!(
            "`--quality {}` needs the GPU renderer, but {cause} draws only `low`",
            self.name()
        )))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_quality_follows_the_kind_of_adapter() {
        for (kind, name, wanted) in [
            (DeviceType::Cpu, "llvmpipe (LLVM 15.0.6, 256 bits)", Quality::Low),
            (DeviceType::IntegratedGpu, "Intel(R) UHD Graphics 620", Quality::Medium),
            (DeviceType::IntegratedGpu, "Apple M1", Quality::High),
            (DeviceType::DiscreteGpu, "AMD Radeon RX 6600", Quality::High),
            (DeviceType::VirtualGpu, "Apple Paravirtual device", Quality::Medium),
        ] {
            assert_eq!(Quality::usual_for(kind, name), wanted, "{name}");
        }
    }
}
