//! The command line: a file for each command. `docs/commands.md` is its reference.

mod arguments;
mod bench;
mod check;
mod console;
mod drivers;
mod game_data;
mod headless;
mod manuals;
mod picture;
mod plan;
mod play;
mod poses;
mod tables;

use std::process::ExitCode;

use clap::Parser;

use crate::{Error, ErrorKind};
use arguments::{Arguments, Command};

const BAD_FILE: u8 = 1;
const BAD_COMMAND_LINE: u8 = 2;
const NO_GRAPHICS: u8 = 3;

/// Runs the command that the process's arguments name.
pub fn run_command_line() -> ExitCode {
    let outcome = match Arguments::try_parse() {
        Ok(arguments) => run(arguments),
        Err(wrong) if wrong.use_stderr() => {
            console::failure(&wrong.render().ansi().to_string());
            return ExitCode::from(BAD_COMMAND_LINE);
        }
        Err(help) => {
            console::print(help.render().ansi().to_string().trim_end()).map(|()| ExitCode::SUCCESS)
        }
    };
    outcome.unwrap_or_else(|error| {
        console::failure(&error.report.render(true));
        ExitCode::from(match error.kind() {
            ErrorKind::File => BAD_FILE,
            ErrorKind::Argument => BAD_COMMAND_LINE,
            ErrorKind::Graphics => NO_GRAPHICS,
        })
    })
}

fn run(arguments: Arguments) -> Result<ExitCode, Error> {
    match arguments.command {
        // It reports faults as it goes, and so has an exit code in place of an error.
        Some(Command::Check(arguments)) => return check::run(&arguments),
        Some(Command::Plan(arguments)) => plan::run(&arguments)?,
        Some(Command::Tables(command)) => tables::run(&command)?,
        Some(Command::Bench(arguments)) => bench::run(&arguments)?,
        Some(Command::Completions { shell }) => manuals::completions(shell)?,
        Some(Command::Man) => manuals::man_page()?,
        None if arguments.list_adapters => drivers::print_adapters()?,
        None => play::run(&arguments.play)?,
    }
    Ok(ExitCode::SUCCESS)
}
