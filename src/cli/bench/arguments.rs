//! The options of `cub3d bench`, and the workloads that they choose.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use glam::UVec2;

use crate::Error;
use crate::bench::{BuiltinWorkload, Workload};
use crate::cli::drawing::Effects;
use crate::cli::options::{self, Loading};
use crate::render::{Quality, RendererChoice};
use crate::scene::Filter;
use crate::source::{Report, printable};

const TIME_LIMIT_A_FRAME: Duration = Duration::from_millis(250);
const LONGEST_USUAL_TIME_LIMIT: Duration = Duration::from_secs(20);

const NOT_FOR_TUNING: [&str; 8] =
    ["compare", "shaders", "time_limit", "tolerance", "diff", "check", "report", "effects"];
/// With those above, this is every option but `--renderer`.
const NOT_FOR_WRITING: [&str; 10] = [
    "map",
    "builtins",
    "sizes",
    "frames",
    "filter",
    "qualities",
    "json",
    "tune",
    "adapter",
    "Loading",
];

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

    /// Which renderer to time; repeat it to time several against the first
    #[arg(long = "renderer", value_name = "RENDERER", default_value = "auto")]
    pub(super) renderers: Vec<RendererChoice>,

    /// How rich the light is; repeat it to time several against the first [default: what the
    /// adapter can afford]
    #[arg(long = "quality", value_name = "QUALITY")]
    pub(super) qualities: Vec<Quality>,

    /// Print JSON instead of a table
    #[arg(long)]
    pub(super) json: bool,

    /// Say which times differ from an earlier run's JSON by more than the noise
    #[arg(long, value_name = "OLD.json")]
    pub(super) compare: Option<PathBuf>,

    /// Time the WGSL files in this folder against the built-in ones, and compare their pictures
    #[arg(long, value_name = "DIR")]
    pub(super) shaders: Option<PathBuf>,

    /// How long to go on for a verdict on `--shaders` or on several renderers or qualities, for each scene and
    /// size [default: a second for every 4 frames, up to 20]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,

    /// How far a channel of your shaders' picture may be from the built-in one, from 0 to 255
    #[arg(
        long,
        value_name = "N",
        default_value_t = 0,
        requires = "shaders",
        allow_negative_numbers = true
    )]
    pub(super) tolerance: u8,

    /// Write a .png or .bmp that marks the differing pixels in your shaders' worst picture
    #[arg(long, value_name = "FILE", requires = "shaders")]
    pub(super) diff: Option<PathBuf>,

    /// Exit with 1 if your shaders' picture is wrong, none of your edits ran, or a result is slower
    /// than `--compare`'s beyond the noise
    #[arg(long)]
    pub(super) check: bool,

    /// Also write one self-contained page, with the verdicts, plots and pictures
    #[arg(long, value_name = "FILE.html")]
    pub(super) report: Option<PathBuf>,

    /// Write the software renderer's WGSL files to this folder, as a start for `--shaders`; with
    /// `--renderer gpu`, the GPU renderer's
    #[arg(long, value_name = "DIR", conflicts_with_all = NOT_FOR_TUNING, conflicts_with_all = NOT_FOR_WRITING)]
    pub(super) write_shaders: Option<PathBuf>,

    /// Find the best workgroup size and strip height for one scene, and keep them for play
    #[arg(long, conflicts_with_all = NOT_FOR_TUNING)]
    pub(super) tune: bool,

    /// Use the adapter that has this in its name, or this backend
    #[arg(long, value_name = "NAME")]
    pub(super) adapter: Option<String>,

    #[command(flatten)]
    pub(super) loading: Loading,

    #[command(flatten)]
    pub(super) effects: Effects,
}

impl Arguments {
    /// Each chosen renderer at each chosen quality.
    pub(super) fn entrants(&self) -> Vec<(RendererChoice, Option<Quality>)> {
        let qualities = match &self.qualities[..] {
            [] => vec![None],
            chosen => chosen.iter().copied().map(Some).collect(),
        };
        let at_each = |&choice| qualities.iter().map(move |&quality| (choice, quality));
        self.renderers.iter().flat_map(at_each).collect()
    }

    /// A short run is asked for with few frames, so the default limit follows them.
    pub(super) fn time_limit(&self) -> Duration {
        let usual = TIME_LIMIT_A_FRAME * self.frames;
        self.time_limit.unwrap_or(usual.min(LONGEST_USUAL_TIME_LIMIT))
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("a time limit is from 0 to 3600 seconds")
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
