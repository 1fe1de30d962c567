//! `cub3d convert IN -o OUT`, which replaces nobody's work unless it is forced to.

use std::path::PathBuf;

use clap::Args;

use super::console::{self, counted};
use super::options::GameData;
use crate::Error;
use crate::content::{LoadOptions, tiled};
use crate::platform::batch::Batch;
use crate::platform::files;
use crate::source::{Diagnostic, Report, printable};

#[derive(Debug, Args)]
pub(super) struct Arguments {
    /// A .stage or a Tiled .world; or a .cub, or a Tiled .tmj or .tmx
    #[arg(value_name = "IN")]
    input: PathBuf,

    /// The .world for a .stage and the .tmj for a .cub, or the other way round
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,

    /// Replace files that are there with other contents
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    game_data: GameData,
}

pub(super) fn run(Arguments { input, output, force, game_data }: &Arguments) -> Result<(), Error> {
    let options = LoadOptions { ruleset: game_data.read_default()?, ..LoadOptions::default() };
    let (outputs, warnings) = tiled::convert(input, output, options)?;
    let (mut batch, mut obstacles) = (Batch::default(), Report::default());
    for (path, bytes) in &outputs {
        match files::holds(path, bytes) {
            Ok(true) => {}
            Ok(false) if !force => {
                let message = format!(
                    "{} is there with other contents, so nothing was written",
                    path.display()
                );
                let help = "convert to another name, or replace it with --force";
                obstacles.add(Diagnostic::error("would-replace", message).help(help));
            }
            _ => batch.write(path, bytes)?,
        }
    }
    if obstacles.has_errors() {
        return Err(Error::file(obstacles));
    }
    batch.commit()?;
    let beside = match outputs.len() - 1 {
        0 => String::new(),
        count => format!(", and {} for it", counted(count, "file")),
    };
    console::print(&format!("wrote {}{beside}", printable(&output.to_string_lossy())))?;
    console::message(&warnings.render(true));
    Ok(())
}
