//! `cub3d tables build`.

use std::path::PathBuf;

use clap::Args;

use super::check;
use super::input::{Input, Variants};
use crate::Error;
use crate::cli::console::counted;
use crate::source::{Diagnostic, Report, Severity};
use crate::tables::{self, Cache, Written};

#[derive(Debug, Args)]
pub(in crate::cli) struct Arguments {
    /// The folder that has tables.toml
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,

    #[command(flatten)]
    variants: Variants,

    /// Check the data, the rules and the baselines, and write nothing
    #[arg(long)]
    validate_only: bool,

    /// Build and write everything, even if nothing has changed
    #[arg(long)]
    full: bool,
}

/// Returns a summary, and the warnings.
pub(super) fn run(arguments: &Arguments) -> Result<(String, Report), Error> {
    let Arguments { folder, variants, validate_only, full } = arguments;
    let input = Input::of_folder(folder, variants);
    let sources = input.read()?;
    if sources.files.are_readable() && !sources.files.has_targets() && !validate_only {
        let message = format!("{} has no targets to build", folder.join("tables.toml").display());
        let help = "add one to it: `[[targets]]`, then `type = \"binary\"` and `path = \"out\"`";
        return Err(Error::file(Diagnostic::error("no-targets", message).help(help)));
    }
    // The first stage of rules can look at files that the cache knows nothing of.
    let validation = check::start(&sources)?;
    let cache = Cache::new(&sources.files, &variants.chosen);
    let is_sound = sources.files.are_readable();
    if is_sound && !full && !validate_only && cache.is_up_to_date() {
        return Ok(("up to date: nothing was written".to_owned(), Report::default()));
    }
    let (database, mut report) = check::finish(&input, &sources, validation, true)?;
    let outputs = tables::build(&sources.files, &database, &mut report);
    if report.has_errors() {
        return Err(Error::file(report));
    }
    if *validate_only {
        return Ok((check::summary(&database), report));
    }
    let Written { changed, unchanged, removed } = outputs.write(*full)?;
    // The outputs are whole without the cache, and the next build only takes longer.
    for fault in cache.store(&outputs).err().iter().flat_map(|it| it.report.diagnostics()) {
        report.add(Diagnostic::new(Severity::Warning, fault.code, &fault.message));
    }
    let mut summary = format!("wrote {}", counted(changed, "file"));
    for (count, what) in [(unchanged, "unchanged"), (removed, "removed")] {
        summary.extend((count > 0).then(|| format!(", {count} {what}")));
    }
    Ok((summary, report))
}
