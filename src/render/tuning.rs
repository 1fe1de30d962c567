//! The file in which `bench --tune` keeps the best cut for each adapter. Only the window reads it,
//! so that what a headless run does never depends on it.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::layout::TILE_SIZE;
use super::software::TALLEST_STRIP;
use super::{Gpu, Kind};
use crate::Error;
use crate::output::{OutputFile, cannot_write};
use crate::source::{Diagnostic, Report, Source, quoted};

const VERSION: u32 = 1;
const WORKGROUP_SIZES: [u32; 6] = [8, 16, 32, 64, 128, 256];

/// How a frame is cut into invocations. Every cut draws the same pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Cut {
    pub(crate) workgroup_size: u32,
    /// Rows that one invocation shades.
    pub(crate) strip_rows: u32,
}

impl Cut {
    /// Those worth trying for a renderer on this adapter.
    pub(crate) fn candidates(gpu: &Gpu, kind: Kind) -> Vec<Self> {
        let (sizes, rows) = match (kind, gpu.is_software()) {
            (Kind::Software, true) => (&WORKGROUP_SIZES[..3], [64, 256, 512, TALLEST_STRIP]),
            (Kind::Software, false) => (&WORKGROUP_SIZES[2..], [8, 16, 32, 64]),
            (Kind::Gpu, true) => (&WORKGROUP_SIZES[2..5], [4, 8, 16, 32]),
            (Kind::Gpu, false) => (&WORKGROUP_SIZES[3..], [1, 2, 4, 8]),
        };
        let with_size =
            |&workgroup_size| rows.map(|strip_rows| Self { workgroup_size, strip_rows });
        sizes.iter().flat_map(with_size).filter(|cut| cut.is_valid(kind) && cut.fits(gpu)).collect()
    }

    fn is_valid(self, kind: Kind) -> bool {
        let Self { workgroup_size, strip_rows } = self;
        WORKGROUP_SIZES.contains(&workgroup_size)
            && match kind {
                Kind::Software => (1..=TALLEST_STRIP).contains(&strip_rows),
                // A workgroup is as wide as a tile, and a whole number of them fill its height.
                Kind::Gpu => TILE_SIZE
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
    /// For the software renderer.
    #[serde(default)]
    adapters: BTreeMap<String, Cut>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    gpu_renderer: BTreeMap<String, Cut>,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { version: VERSION, adapters: BTreeMap::new(), gpu_renderer: BTreeMap::new() }
    }
}

impl Tuning {
    /// No file is no tuning. A damaged or newer one is an error, and is left as it is.
    pub(crate) fn load() -> Result<Self, Error> {
        Self::path().map_or_else(|_| Ok(Self::default()), |path| Self::read(&path))
    }

    /// Keeps `cut` for this adapter, beside what is kept for others. Returns the file's path.
    pub(crate) fn keep(gpu: &Gpu, kind: Kind, cut: Cut) -> Result<PathBuf, Error> {
        let path = Self::path()?;
        let mut tuning = Self::read(&path)?;
        let cuts = if kind == Kind::Gpu { &mut tuning.gpu_renderer } else { &mut tuning.adapters };
        cuts.insert(gpu.summary().identity(), cut);
        tuning.write(&path).map(|()| path)
    }

    pub(super) fn cut_for(&self, gpu: &Gpu, kind: Kind) -> Option<Cut> {
        self.cuts(kind).get(&gpu.summary().identity()).copied().filter(|cut| cut.fits(gpu))
    }

    fn cuts(&self, kind: Kind) -> &BTreeMap<String, Cut> {
        if kind == Kind::Gpu { &self.gpu_renderer } else { &self.adapters }
    }

    fn path() -> Result<PathBuf, Error> {
        let folders = directories::ProjectDirs::from("", "", "cub3d").ok_or_else(|| {
            cannot_write(Path::new("tuning.toml"), &io::Error::other("there is no home folder"))
        })?;
        Ok(folders.config_dir().join("tuning.toml"))
    }

    fn read(path: &Path) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Header {
            version: u32,
        }
        if !path.exists() {
            return Ok(Self::default());
        }
        let mut report = Report::default();
        let source = Source::read(path, &mut report).ok_or_else(|| Error::file(report))?;
        let Header { version } = parse(&source)?;
        if version > VERSION {
            return Err(Error::file(damaged(
                path,
                format!("its version is {version}, from a newer cub3d"),
            )));
        }
        let tuning: Self = parse(&source)?;
        let invalid = |kind| tuning.cuts(kind).iter().find(|(_, cut)| !cut.is_valid(kind));
        match invalid(Kind::Software).or(invalid(Kind::Gpu)) {
            Some((name, _)) => {
                Err(Error::file(damaged(path, format!("{} is out of range", quoted(name)))))
            }
            None => Ok(tuning),
        }
    }

    fn write(&self, path: &Path) -> Result<(), Error> {
        path.parent()
            .map_or(Ok(()), fs::create_dir_all)
            .map_err(|cause| cannot_write(path, &cause))?;
        OutputFile::check(path)?.write(|file| {
            let text = toml::to_string(self).map_err(io::Error::other)?;
            write!(file, "# Written by `cub3d bench --tune`.\n{text}")
        })
    }
}

fn parse<T: DeserializeOwned>(source: &std::sync::Arc<Source>) -> Result<T, Error> {
    toml::from_str(source.whole().text).map_err(|cause| {
        let place = source.whole().skip(cause.span().map_or(0, |span| span.start)).first_word().0;
        Error::file(damaged(source.path(), cause.message()).at(place, ""))
    })
}

fn damaged(path: &Path, cause: impl AsRef<str>) -> Diagnostic {
    Diagnostic::error("tuning", format!("cannot use {}: {}", path.display(), cause.as_ref()))
        .help("it has been kept; remove it, and `cub3d bench --tune` writes another")
}
