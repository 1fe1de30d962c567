//! `cub3d bench`: a table, or JSON.

mod compare;
mod table;
mod tune;

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use glam::UVec2;
use serde::Serialize;

use super::arguments::{self, Loading};
use super::{console, drivers};
use crate::Error;
use crate::bench::{BuiltinScene, Course, Measurement, Subject};
use crate::render::{AdapterSummary, Choice, Renderer, ShaderFolder};
use crate::scene::Filter;
use crate::source::{Report, printable};
use compare::{Comparison, OldResults};

/// Of the JSON, since people keep results to compare with later.
const VERSION: u32 = 1;

#[derive(Debug, Args)]
pub(super) struct Arguments {
    /// A scene or stage of your own to time
    map: Option<PathBuf>,

    /// A built-in scene to time; repeat it for several [default: all, unless MAP is given]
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

    /// Which renderer to time; repeat it to have several take turns
    #[arg(long = "renderer", value_name = "RENDERER", default_value = "auto")]
    renderers: Vec<Choice>,

    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,

    /// Say which times differ from an earlier run's JSON by more than the noise
    #[arg(long, value_name = "OLD.json")]
    compare: Option<PathBuf>,

    /// Also time the software renderer with the WGSL files in this folder, and count the pixels
    /// that they draw differently
    #[arg(long, value_name = "DIR")]
    shaders: Option<PathBuf>,

    /// Write the software renderer's WGSL files to this folder, as a start for `--shaders`
    #[arg(long, value_name = "DIR", exclusive = true)]
    write_shaders: Option<PathBuf>,

    /// Find the best workgroup size and strip height for one scene, and keep them for play
    #[arg(long, conflicts_with_all = ["compare", "shaders"])]
    tune: bool,

    /// Use the adapter that has this in its name, or this backend
    #[arg(long, value_name = "NAME")]
    adapter: Option<String>,

    #[command(flatten)]
    loading: Loading,
}

#[derive(Serialize)]
struct Results {
    version: u32,
    adapter: AdapterSummary,
    results: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    #[serde(flatten)]
    measurement: Measurement,
    #[serde(skip_serializing_if = "Option::is_none")]
    comparison: Option<Comparison>,
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Error> {
    if let Some(folder) = &arguments.write_shaders {
        return ShaderFolder::builtin().write(folder);
    }
    let mut warnings = Report::default();
    match arguments.tune {
        true => tune::run(arguments, &mut warnings)?,
        false => measure(arguments, &mut warnings)?,
    }
    console::message(&warnings.render(true));
    Ok(())
}

/// Every file is read before anything is timed, so that a fault in one costs no wait.
fn measure(arguments: &Arguments, warnings: &mut Report) -> Result<(), Error> {
    let old = arguments.compare.as_deref().map(OldResults::read).transpose()?;
    let shaders = arguments.shaders.as_deref().map(ShaderFolder::read).transpose()?;
    let choose = |&asked: &Choice| drivers::choose_renderer(asked, shaders.is_some());
    let choices = arguments.renderers.iter().map(choose).collect::<Result<Vec<_>, _>>()?;
    let mut usual = BuiltinScene::value_variants().to_vec();
    usual.retain(|scene| shaders.is_none() || scene.is_flat());
    let subjects = subjects(arguments, &usual, warnings)?;
    if let Some(subject) = subjects.iter().find(|subject| shaders.is_some() && !subject.is_flat()) {
        let name = &subject.name;
        return Err(Error::argument(format!(
            "`--shaders` draws only flat rooms, and {name} has terrain"
        )));
    }
    let gpu = drivers::headless_gpu(arguments.adapter.as_deref())?;
    let mut renderers =
        Vec::from_iter(choices.iter().map(|&choice| Renderer::new(gpu.clone(), choice)));
    let mut rival = None;
    if let Some(shaders) = &shaders {
        rival.insert(Renderer::new(gpu.clone(), Choice::Software)).set_shaders(shaders)?;
    }

    let adapter = gpu.summary();
    let mut results = Results { version: VERSION, adapter, results: Vec::new() };
    let courses = (subjects.len() * arguments.sizes.len()) as u64;
    let progress = console::progress_bar(courses * u64::from(arguments.frames));
    for subject in &subjects {
        for &size in &arguments.sizes {
            let course = Course { subject, size, frames: arguments.frames };
            let advance = |frames| progress.inc(frames);
            for measurement in course.measure(&mut renderers, rival.as_mut(), advance)? {
                let comparison = old.as_ref().and_then(|old| old.compare(&measurement));
                results.results.push(Row { measurement, comparison });
            }
        }
    }
    drop(progress);
    old.iter().flat_map(|old| old.caveats(&results)).for_each(|caveat| warnings.add(caveat));
    if arguments.json {
        console::print_json(&results)
    } else {
        console::print(&table::of_results(&results))
    }
}

fn subjects(
    arguments: &Arguments,
    otherwise: &[BuiltinScene],
    warnings: &mut Report,
) -> Result<Vec<Subject>, Error> {
    let is_chosen = arguments.map.is_some() || !arguments.scenes.is_empty();
    let own = arguments.map.iter().map(|map| {
        let loaded = arguments.loading.load(Some(map), Default::default())?;
        warnings.merge(loaded.warnings.clone());
        Ok(Subject::new(printable(&map.to_string_lossy()), loaded, arguments.filter))
    });
    let scenes = if is_chosen { &arguments.scenes } else { otherwise };
    scenes.iter().map(|&scene| Subject::builtin(scene, arguments.filter)).chain(own).collect()
}
