//! `cub3d tables check` and `cub3d tables export`.

mod check;
mod export;
mod input;

use clap::Subcommand;

use super::console;
use crate::Error;

#[derive(Debug, Subcommand)]
pub(super) enum Command {
    /// Validate every schema and sheet
    Check(input::Input),
    /// Write the data as JSON, as a workbook, or as a folder of sources to edit
    Export(export::Arguments),
}

pub(super) fn run(command: &Command) -> Result<(), Error> {
    let (summary, warnings) = match command {
        Command::Check(input) => check::run(input)?,
        Command::Export(arguments) => export::run(arguments)?,
    };
    console::print(&summary)?;
    console::message(&warnings.render(true));
    Ok(())
}
