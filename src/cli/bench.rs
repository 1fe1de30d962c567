//! `cub3d bench`: a table, or JSON.

use std::path::PathBuf;

use clap::Args;
use glam::UVec2;
use serde::Serialize;

use super::arguments::{self, Loading};
use super::{console, drivers};
use crate::Error;
use crate::bench::{self, BuiltinScene, Measurement, Subject};
use crate::render::AdapterSummary;
use crate::scene::Filter;
use crate::source::{Report, printable};

#[derive(Debug, Args)]
pub(super) struct Arguments {
    /// A scene or stage of your own to time
    map: Option<PathBuf>,

    /// A built-in scene to time; repeat it for several [default: classic, unless MAP is given]
    #[arg(long = "scene", value_name = "NAME")]
    scenes: Vec<BuiltinScene>,

    /// A picture size; repeat it for several
    #[arg(long = "size", value_name = "WxH", value_parser = arguments::size, default_value = "1920x1080")]
    sizes: Vec<UVec2>,

    /// How many frames the camera takes to turn around
    #[arg(long, value_name = "N", default_value_t = 240, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    frames: u32,

    /// How textures are sampled
    #[arg(long, default_value = "nearest")]
    filter: Filter,

    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,

    /// Use the adapter that has this in its name, or this backend
    #[arg(long, value_name = "NAME")]
    adapter: Option<String>,

    #[command(flatten)]
    loading: Loading,
}

#[derive(Serialize)]
struct Results {
    /// Of this format, since people keep results to compare with later.
    version: u32,
    adapter: AdapterSummary,
    results: Vec<Measurement>,
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Error> {
    let (subjects, warnings) = subjects(arguments)?;
    let mut renderer = drivers::headless_renderer(arguments.adapter.as_deref())?;
    let mut results =
        Results { version: 1, adapter: renderer.gpu().summary(), results: Vec::new() };

    let progress = console::progress_bar(
        (subjects.len() * arguments.sizes.len()) as u64 * u64::from(arguments.frames),
    );
    for subject in &subjects {
        for &size in &arguments.sizes {
            results.results.push(bench::measure(
                &mut renderer,
                subject,
                size,
                arguments.frames,
                |frames| progress.inc(frames),
            )?);
        }
    }
    drop(progress);

    if arguments.json { console::print_json(&results) } else { console::print(&table(&results)) }?;
    console::message(&warnings.render(true));
    Ok(())
}

fn subjects(arguments: &Arguments) -> Result<(Vec<Subject>, Report), Error> {
    let mut subjects = arguments
        .scenes
        .iter()
        .map(|&scene| Subject::builtin(scene, arguments.filter))
        .collect::<Result<Vec<_>, _>>()?;
    let mut warnings = Report::default();
    if let Some(map) = &arguments.map {
        let loaded = arguments.loading.load(Some(map))?;
        warnings = loaded.warnings.clone();
        subjects.push(Subject::new(printable(&map.to_string_lossy()), loaded, arguments.filter));
    } else if subjects.is_empty() {
        subjects.push(Subject::builtin(BuiltinScene::Classic, arguments.filter)?);
    }
    Ok((subjects, warnings))
}

fn table(results: &Results) -> String {
    let width =
        results.results.iter().map(|result| result.scene.chars().count()).fold(5, usize::max);
    let row = |scene: &str, cells: [&str; 8], passes: &str| {
        format!("{scene:width$}{}  {passes}", cells.map(|cell| format!("{cell:>10}")).concat())
    };
    let header = ["size", "median", "p99", "min", "fill", "baseline", "/fill", "/baseline"];
    let mut lines = vec![
        results.adapter.to_string(),
        "Milliseconds a frame, and ratios of medians".to_owned(),
        String::new(),
        row("scene", header, "passes"),
    ];
    for result in &results.results {
        let frame = result.frame_ms;
        let number =
            |value: Option<f64>| value.map_or("-".to_owned(), |value| format!("{value:.2}"));
        let cells = [
            format!("{}x{}", result.width, result.height),
            number(Some(frame.median)),
            number(Some(frame.p99)),
            number(Some(frame.min)),
            number(Some(result.fill_ms)),
            number(result.baseline_ms),
            number(Some(frame.median / result.fill_ms)),
            number(result.baseline_ms.map(|baseline| frame.median / baseline)),
        ];
        let passes: Vec<String> =
            result.pass_ms.iter().map(|(name, time)| format!("{name} {time:.2}")).collect();
        lines.push(row(&result.scene, cells.each_ref().map(String::as_str), &passes.join(", ")));
    }
    lines.join("\n")
}
