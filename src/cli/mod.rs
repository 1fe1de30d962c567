//! The command line: a file for each command. `docs/commands.md` is its reference.

mod arguments;
mod bench;
mod check;
mod console;
mod convert;
mod diff;
mod drawing;
mod drivers;
mod exit_codes;
mod headless;
mod manuals;
mod options;
mod pack;
mod picture;
mod plan;
mod play;
mod replacements;
mod tables;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::source::nearest;
use crate::{Error, ErrorKind};
use arguments::{Arguments, Command};
use exit_codes::{BAD_COMMAND_LINE, BAD_FILE, NO_GRAPHICS};

/// Runs the command that the process's arguments name.
pub fn run_command_line() -> ExitCode {
    let outcome = match Arguments::try_parse() {
        Ok(arguments) => run(arguments),
        Err(wrong) if wrong.use_stderr() => {
            console::failure(&format!("{}{}", wrong.render().ansi(), command_hint(&wrong)));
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

/// Returns a hint if a misspelt or misplaced word was taken for a map, which clap's own message
/// does not explain.
fn command_hint(wrong: &clap::Error) -> String {
    let definition = Arguments::command();
    let commands = || definition.get_subcommands().map(clap::Command::get_name);
    let words: Vec<String> =
        std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    if words.windows(3).any(|it| it[0] == "--with" && ["depth", "labels"].contains(&&*it[2])) {
        return "help: `--with depth,labels` has a comma and no space\n".to_owned();
    }
    let meant = words.iter().find_map(|word| Some((word, nearest(word, commands())?)));
    let is_conflict = wrong.get(clap::error::ContextKind::InvalidSubcommand).is_some();
    match meant.filter(|_| is_conflict) {
        Some((word, meant)) if word == meant => {
            format!("help: the command `{meant}` comes first\n")
        }
        Some((_, meant)) => format!("help: did you mean `{meant}`?\n"),
        None => String::new(),
    }
}

fn run(arguments: Arguments) -> Result<ExitCode, Error> {
    match arguments.command {
        // These two print their own verdicts, and so return an exit code in place of an error.
        Some(Command::Check(arguments)) => return check::run(&arguments),
        Some(Command::Diff(arguments)) => return diff::run(&arguments),
        Some(Command::Plan(arguments)) => plan::run(&arguments)?,
        Some(Command::Convert(arguments)) => convert::run(&arguments)?,
        Some(Command::Pack(arguments)) => pack::run(&arguments)?,
        Some(Command::Tables(command)) => tables::run(&command)?,
        Some(Command::Bench(arguments)) => bench::run(&arguments)?,
        Some(Command::Completions { shell }) => manuals::completions(shell)?,
        Some(Command::Man) => manuals::man_page()?,
        None if arguments.list_adapters => drivers::print_adapters()?,
        None => play::run(&arguments.play)?,
    }
    Ok(ExitCode::SUCCESS)
}
