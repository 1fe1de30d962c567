//! `cub3d bench`: times the renderers, and prints the results as text or JSON.

mod arguments;
mod compare;
mod results;
mod table;
mod tune;

use clap::ValueEnum;

use super::{console, drivers};
use crate::Error;
use crate::bench::{BuiltinScene, Course};
use crate::render::{Renderer, RendererChoice, ShaderFolder};
use crate::source::Report;
pub(super) use arguments::Arguments;
use arguments::subjects;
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
        rival.insert(Renderer::new(gpu.clone(), RendererChoice::Software)).set_shaders(shaders)?;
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
