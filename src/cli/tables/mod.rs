//! `cub3d tables check`, `export` and `build`.

mod build;
mod check;
mod export;
mod input;

use clap::Subcommand;

use super::console;
use crate::Error;

#[derive(Debug, Subcommand)]
pub(super) enum Command {
    /// Validate every schema and sheet, and run the validation rules
    Check(input::Input),
    /// Write the data as JSON, as a workbook, or as a folder of sources to edit
    Export(export::Arguments),
    /// Validate, and then write the targets of tables.toml: binary files, C#, JSON and workbooks
    Build(build::Arguments),
}

pub(super) fn run(command: &Command) -> Result<(), Error> {
    let (summary, warnings) = match command {
        Command::Check(input) => check::run(input)?,
        Command::Export(arguments) => export::run(arguments)?,
        Command::Build(arguments) => build::run(arguments)?,
    };
    console::print(&summary)?;
    console::message(&warnings.render(true));
    Ok(())
}
