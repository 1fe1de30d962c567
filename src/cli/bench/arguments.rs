//! The options of `cub3d bench`, and the workloads that they choose.

use std::path::PathBuf;

use clap::Args;
use glam::UVec2;

use crate::Error;
use crate::bench::{BuiltinWorkload, Workload};
use crate::cli::options::{self, Loading};
use crate::render::RendererChoice;
use crate::scene::Filter;
use crate::source::{Report, printable};

#[derive(Debug, Args)]
pub(in crate::cli) struct Arguments {
    /// A scene or stage of your own to time
    pub(super) map: Option<PathBuf>,

    /// A built-in scene to time; repeat it for several [default: all, unless MAP is given]
    #[arg(long = "scene", value_name = "NAME")]
    pub(super) builtins: Vec<BuiltinWorkload>,

    /// A picture size; repeat it for several
    #[arg(long = "size", value_name = "WxH", value_parser = options::size, default_value = "1920x1080")]
    pub(super) sizes: Vec<UVec2>,

    /// How many frames the camera takes to turn around
    #[arg(long, value_name = "N", default_value_t = 240, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    pub(super) frames: u32,

    /// How textures are sampled
    #[arg(long, default_value = "nearest")]
    pub(super) filter: Filter,

    /// Which renderer to time; repeat it to have several take turns
    #[arg(long = "renderer", value_name = "RENDERER", default_value = "auto")]
    pub(super) renderers: Vec<RendererChoice>,

    /// Print JSON instead of a table
    #[arg(long)]
    pub(super) json: bool,

    /// Say which times differ from an earlier run's JSON by more than the noise
    #[arg(long, value_name = "OLD.json")]
    pub(super) compare: Option<PathBuf>,

    /// Also time the software renderer with the WGSL files in this folder, and count the pixels
    /// that they draw differently
    #[arg(long, value_name = "DIR")]
    pub(super) shaders: Option<PathBuf>,

    /// Write the software renderer's WGSL files to this folder, as a start for `--shaders`
    #[arg(long, value_name = "DIR", exclusive = true)]
    pub(super) write_shaders: Option<PathBuf>,

    /// Find the best workgroup size and strip height for one scene, and keep them for play
    #[arg(long, conflicts_with_all = ["compare", "shaders"])]
    pub(super) tune: bool,

    /// Use the adapter that has this in its name, or this backend
    #[arg(long, value_name = "NAME")]
    pub(super) adapter: Option<String>,

    #[command(flatten)]
    pub(super) loading: Loading,
}

pub(super) fn workloads(
    arguments: &Arguments,
    otherwise: &[BuiltinWorkload],
    warnings: &mut Report,
) -> Result<Vec<Workload>, Error> {
    let is_chosen = arguments.map.is_some() || !arguments.builtins.is_empty();
    let own = arguments.map.iter().map(|map| {
        let loaded = arguments.loading.load(Some(map), Default::default())?;
        warnings.merge(loaded.warnings.clone());
        Ok(Workload::new(printable(&map.to_string_lossy()), loaded, arguments.filter))
    });
    let builtins = if is_chosen { &arguments.builtins } else { otherwise };
    builtins
        .iter()
        .map(|&builtin| Workload::builtin(builtin, arguments.filter))
        .chain(own)
        .collect()
}
