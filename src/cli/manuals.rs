//! `cub3d completions SHELL` and `cub3d man`, both made from the command line's own definition.

use std::path::Path;

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use super::arguments::Arguments;
use super::console;
use crate::Error;
use crate::platform::output::cannot_write;

pub(super) fn completions(shell: Shell) -> Result<(), Error> {
    // The script goes to memory first, since the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "cub3d", &mut script);
    console::print(String::from_utf8_lossy(&script).trim_end())
}

pub(super) fn man_page() -> Result<(), Error> {
    let mut command = Arguments::command().disable_help_subcommand(true);
    command.build();
    let (man, mut page) = (Man::new(command.clone()), Vec::new());
    let mut write = || {
        man.render_title(&mut page)?;
        man.render_name_section(&mut page)?;
        man.render_synopsis_section(&mut page)?;
        man.render_options_section(&mut page)?;
        describe_subcommands(&command).to_writer(&mut page)?;
        let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        verbatim(Roff::new().control("SH", ["USE"]), &examples).to_writer(&mut page)
    };
    write().map_err(|cause| cannot_write(Path::new("the manual"), &cause))?;
    console::print(String::from_utf8_lossy(&page).trim_end())
}

/// Describes every subcommand in this one page, where the generator would point to a page each.
fn describe_subcommands(command: &clap::Command) -> Roff {
    let mut roff = Roff::new();
    roff.control("SH", ["COMMANDS"]);
    let leaves = command.get_subcommands().flat_map(|each| match each.has_subcommands() {
        true => each.get_subcommands().collect(),
        false => vec![each],
    });
    for leaf in leaves {
        roff.control("SS", leaf.get_bin_name());
        verbatim(&mut roff, &leaf.clone().term_width(70).render_help().to_string());
    }
    roff
}

fn verbatim<'a>(roff: &'a mut Roff, text: &str) -> &'a mut Roff {
    roff.control("nf", []).text([roman(text.trim_end())]).control("fi", [])
}
