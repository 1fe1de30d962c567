//! The file in which `bench --tune` keeps the best workgroup config for each adapter. Only the
//! window reads it, so that what a headless run does never depends on it.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use glam::UVec2;
use serde::{Deserialize, Serialize};

use super::layout::TILE_SIZE;
use super::software::TALLEST_STRIP;
use super::{Gpu, RendererKind};
use crate::Error;
use crate::platform::folders::StorageDirs;
use crate::platform::output::cannot_write;
use crate::platform::versioned::{FileProblem, Format, Toml, VersionedFile};
use crate::source::quoted;

const FILE_NAME: &str = "tuning.toml";
const WORKGROUP_SIZES: [u32; 6] = [8, 16, 32, 64, 128, 256];

/// How a frame is divided into workgroups and invocations. Every config draws the same pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct WorkgroupConfig {
    pub(crate) workgroup_size: u32,
    /// The number of rows that one invocation shades.
    pub(crate) strip_rows: u32,
}

impl WorkgroupConfig {
    /// The invocations that cover a picture, with one for each strip of each column.
    pub(super) fn strips(self, picture: UVec2) -> UVec2 {
        picture.with_y(picture.y.div_ceil(self.strip_rows))
    }

    /// The configs worth trying for a renderer on this adapter.
    pub(crate) fn candidates(gpu: &Gpu, kind: RendererKind) -> Vec<Self> {
        let (sizes, rows) = match (kind, gpu.is_software()) {
            (RendererKind::Software, true) => {
                (&WORKGROUP_SIZES[..3], [64, 256, 512, TALLEST_STRIP])
            }
            (RendererKind::Software, false) => (&WORKGROUP_SIZES[2..], [8, 16, 32, 64]),
            (RendererKind::Gpu, true) => (&WORKGROUP_SIZES[2..5], [4, 8, 16, 32]),
            (RendererKind::Gpu, false) => (&WORKGROUP_SIZES[3..], [1, 2, 4, 8]),
        };
        let with_size =
            |&workgroup_size| rows.map(|strip_rows| Self { workgroup_size, strip_rows });
        sizes
            .iter()
            .flat_map(with_size)
            .filter(|workgroup| workgroup.is_valid(kind) && workgroup.fits(gpu))
            .collect()
    }

    fn is_valid(self, kind: RendererKind) -> bool {
        let Self { workgroup_size, strip_rows } = self;
        WORKGROUP_SIZES.contains(&workgroup_size)
            && match kind {
                RendererKind::Software => (1..=TALLEST_STRIP).contains(&strip_rows),
                // A workgroup is as wide as a tile, and a whole number of them fill its height.
                RendererKind::Gpu => TILE_SIZE
                    .is_multiple_of((workgroup_size / TILE_SIZE).saturating_mul(strip_rows)),
            }
    }

    fn fits(self, gpu: &Gpu) -> bool {
        let limits = gpu.device.limits();
        self.workgroup_size
            <= limits.max_compute_workgroup_size_x.min(limits.max_compute_invocations_per_workgroup)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tuning {
    version: u32,
    /// The software renderer's config for each adapter.
    #[serde(default)]
    adapters: BTreeMap<String, WorkgroupConfig>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    gpu_renderer: BTreeMap<String, WorkgroupConfig>,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { version: Self::VERSION, adapters: BTreeMap::new(), gpu_renderer: BTreeMap::new() }
    }
}

impl Tuning {
    /// Reads the user's tuning file. Returns `None` if there is none.
    pub(crate) fn load() -> Result<Option<Self>, Box<FileProblem>> {
        Self::file().map_or(Ok(None), |file| file.read())
    }

    /// Saves a config for this adapter, beside those for others. Returns the file's path.
    pub(crate) fn keep(
        gpu: &Gpu,
        kind: RendererKind,
        workgroup: WorkgroupConfig,
    ) -> Result<PathBuf, Error> {
        let mut file = Self::file().ok_or_else(|| {
            cannot_write(Path::new(FILE_NAME), &io::Error::other("there is no home folder"))
        })?;
        let mut tuning = file.read().map_err(|problem| problem.to_error())?.unwrap_or_default();
        let configs =
            if kind == RendererKind::Gpu { &mut tuning.gpu_renderer } else { &mut tuning.adapters };
        configs.insert(gpu.summary().identity(), workgroup);
        file.write(&tuning)
            .pop()
            .map_or(Ok(file.path().to_owned()), |problem| Err(problem.to_error()))
    }

    pub(super) fn workgroup_for(&self, gpu: &Gpu, kind: RendererKind) -> Option<WorkgroupConfig> {
        self.configs(kind)
            .get(&gpu.summary().identity())
            .copied()
            .filter(|workgroup| workgroup.fits(gpu))
    }

    fn configs(&self, kind: RendererKind) -> &BTreeMap<String, WorkgroupConfig> {
        if kind == RendererKind::Gpu { &self.gpu_renderer } else { &self.adapters }
    }

    fn file() -> Option<VersionedFile<Self>> {
        StorageDirs::of_user().map(|folders| VersionedFile::at(folders.config.join(FILE_NAME)))
    }
}

impl Format for Tuning {
    type Syntax = Toml;
    const VERSION: u32 = 1;
    const PREAMBLE: &str = "# Written by `cub3d bench --tune`.\n";

    fn validate(&self) -> Result<(), String> {
        let invalid =
            |kind| self.configs(kind).iter().find(|(_, workgroup)| !workgroup.is_valid(kind));
        let found = invalid(RendererKind::Software).or(invalid(RendererKind::Gpu));
        found.map_or(Ok(()), |(name, _)| Err(format!("{} is out of range", quoted(name))))
    }
}
