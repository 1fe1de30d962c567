//! `cub3d bench`: times the renderers, and prints the results as text or JSON. `docs/bench.md` is
//! its reference.

mod arguments;
mod check;
mod compare;
mod lineup;
mod measure;
mod phrases;
mod report;
mod results;
mod runner;
mod text;
mod tune;

use std::path::Path;

use super::console;
use crate::Error;
use crate::render::{RendererChoice, RendererKind, ShaderFolder};
use crate::source::Report;
pub(super) use arguments::Arguments;

pub(super) fn run(arguments: &Arguments) -> Result<(), Error> {
    if let Some(folder) = &arguments.write_shaders {
        return write_shaders(folder, &arguments.renderers);
    }
    let mut warnings = Report::default();
    match arguments.tune {
        true => tune::run(arguments, &mut warnings)?,
        false => measure::run(arguments, &mut warnings)?,
    }
    console::message(&warnings.render(true));
    Ok(())
}

fn write_shaders(folder: &Path, choices: &[RendererChoice]) -> Result<(), Error> {
    let kind = match choices {
        [RendererChoice::Gpu] => RendererKind::Gpu,
        // The first release wrote these on any adapter.
        [RendererChoice::Auto | RendererChoice::Software] => RendererKind::Software,
        _ => return Err(Error::argument("`--write-shaders` takes one renderer")),
    };
    ShaderFolder::of(kind).write(folder)
}
