//! `cub3d bench`: times the renderers, and prints the results as text or JSON.

mod arguments;
mod compare;
mod results;
mod text;
mod tune;

use clap::ValueEnum;

use super::{console, drivers};
use crate::Error;
use crate::bench::{Benchmark, BuiltinWorkload};
use crate::render::{Renderer, RendererChoice, ShaderFolder};
use crate::source::Report;
pub(super) use arguments::Arguments;
use arguments::workloads;
use compare::OldResults;
use results::{Results, Row, VERSION};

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
    let choose = |&asked: &RendererChoice| drivers::choose_renderer(asked, shaders.is_some());
    let choices = arguments.renderers.iter().map(choose).collect::<Result<Vec<_>, _>>()?;
    let mut usual = BuiltinWorkload::value_variants().to_vec();
    usual.retain(|builtin| shaders.is_none() || builtin.is_flat());
    let workloads = workloads(arguments, &usual, warnings)?;
    if let Some(workload) =
        workloads.iter().find(|workload| shaders.is_some() && !workload.is_flat())
    {
        let name = &workload.name;
        return Err(Error::argument(format!(
            "`--shaders` draws only flat rooms, and {name} has terrain"
        )));
    }
    let gpu = drivers::headless_gpu(arguments.adapter.as_deref())?;
    let mut renderers =
        Vec::from_iter(choices.iter().map(|&choice| Renderer::new(gpu.clone(), choice)));
    let mut user_renderer = None;
    if let Some(shaders) = &shaders {
        user_renderer
            .insert(Renderer::new(gpu.clone(), RendererChoice::Software))
            .set_shaders(shaders)?;
    }

    let adapter = gpu.summary();
    let mut results = Results { version: VERSION, adapter, results: Vec::new() };
    let benchmarks = (workloads.len() * arguments.sizes.len()) as u64;
    let progress = console::progress_bar(benchmarks * u64::from(arguments.frames));
    for workload in &workloads {
        for &size in &arguments.sizes {
            let benchmark = Benchmark { workload, size, frames: arguments.frames };
            let advance = |frames| progress.inc(frames);
            for measurement in benchmark.measure(&mut renderers, user_renderer.as_mut(), advance)? {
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
        console::print(&text::of_results(&results))
    }
}
