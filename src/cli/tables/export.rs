//! `cub3d tables export`, which replaces nobody's work unless it is forced to.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;

use super::input::Input;
use crate::Error;
use crate::platform::output::OutputFile;
use crate::platform::{files, folders};
use crate::source::{Diagnostic, Report, Severity, printable, printable_json};
use crate::tables::{Export, Side, is_untouched_workbook};

#[derive(Debug, Args)]
pub(in crate::cli) struct Arguments {
    #[command(flatten)]
    input: Input,

    /// A .json or .xlsx file, or without an extension a folder
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,

    /// Only what the client (c) or the server (s) gets
    #[arg(long, value_name = "c|s", value_parser = side)]
    side: Option<Side>,

    /// Only the strings marked for translation
    #[arg(long)]
    text: bool,

    /// Replace edited sheets and workbooks, or put the built-in data among them
    #[arg(long)]
    force: bool,
}

fn side(text: &str) -> Result<Side, &'static str> {
    match text {
        "c" => Ok(Side::Client),
        "s" => Ok(Side::Server),
        _ => Err("the sides are c and s"),
    }
}

enum Format {
    Json,
    Workbook,
    Folder,
}

impl Format {
    fn of(path: &Path) -> Result<Self, Error> {
        match path.extension().map(|it| it.to_string_lossy().to_lowercase()).as_deref() {
            Some("json") => Ok(Self::Json),
            Some("xlsx") => Ok(Self::Workbook),
            Some(_) if !files::is_folder(path) => Err(Error::argument(format!(
                "cannot export to {}: the output is .json, .xlsx, or a folder with no extension",
                path.display()
            ))),
            _ => Ok(Self::Folder),
        }
    }
}

/// Returns a summary, and the warnings.
pub(super) fn run(arguments: &Arguments) -> Result<(String, Report), Error> {
    let Arguments { input, output, .. } = arguments;
    let format = Format::of(output)?;
    let sources = input.read()?;
    let (files, (database, mut warnings)) =
        (&*sources.files, input.load(&sources, matches!(format, Format::Workbook))?);
    let side = arguments.side.unwrap_or(Side::Both);
    let export = Export { files, database: &database, side, is_text_only: arguments.text };
    match format {
        Format::Json => {
            OutputFile::check(output)?.write(|writer| {
                let json = serde_json::to_string_pretty(&export.json())?;
                writeln!(writer, "{}", printable_json(&json))
            })?;
            // JSON is never read back as a sheet, so in the wrong place it can mislead but not harm.
            if let Err(mut fault) = arguments.check_company(&export, parent_of(output)) {
                fault.severity = Severity::Warning;
                warnings.add(fault);
            }
        }
        Format::Workbook => arguments.write_workbook(&export)?,
        Format::Folder => {
            arguments.write_folder(&export)?;
            // The export may not load: other files there can clash with these, and one side can
            // refer to the other.
            let reload = || input.load(&input.read_from(Some(output), &Default::default())?, false);
            if !arguments.text && reload().is_err() {
                let warning =
                    Diagnostic::warning("unloadable-export", "the folder does not load as it is");
                warnings.add(
                    warning.help(format!("`cub3d tables check {}` says why", output.display())),
                );
            }
        }
    }
    Ok((format!("wrote {}", printable(&output.to_string_lossy())), warnings))
}

impl Arguments {
    fn write_workbook(&self, export: &Export) -> Result<(), Error> {
        let output = &self.output;
        let file = OutputFile::check_replacement(output)?;
        let mut obstacles = Report::default();
        let is_used =
            files::read_start(output, 1).map_or(files::exists(output), |it| !it.is_empty());
        if is_used && !self.force {
            let is_output = |path: &PathBuf| files::canonical(path) == files::canonical(output);
            if export.files.paths().iter().any(is_output) {
                obstacles.add(would_replace(output, "is one of the sources"));
            } else if !is_untouched_workbook(output) {
                obstacles.add(would_replace(output, "has been edited, or is not an export"));
            }
        }
        obstacles.keep(self.check_company(export, parent_of(output)));
        if obstacles.has_errors() {
            return Err(Error::file(obstacles));
        }
        let bytes = export.workbook().map_err(Error::file)?;
        file.write(|writer| writer.write_all(&bytes))
    }

    /// Writes the sources, and leaves the folder's other files alone. It finds every obstacle
    /// before it writes a file.
    fn write_folder(&self, export: &Export) -> Result<(), Error> {
        let sources = export.sources().map_err(Error::file)?.into_iter();
        let is_there = |path: &Path, text: &str| {
            // One byte more than the text is enough to tell a longer file from it.
            files::read_start(path, text.len() as u64 + 1).is_ok_and(|old| old == text.as_bytes())
        };
        let changed: Vec<_> = (sources.map(|(name, text)| (self.output.join(name), text)))
            .filter(|(path, text)| !is_there(path, text))
            .collect();
        let mut obstacles = Report::default();
        if !changed.is_empty() {
            obstacles.keep(self.check_company(export, &self.output));
        }
        for (path, _) in changed.iter().filter(|(path, _)| !self.force && files::is_file(path)) {
            obstacles.add(would_replace(path, "is there with other contents"));
        }
        if obstacles.has_errors() {
            return Err(Error::file(obstacles));
        }
        folders::create(&self.output)?;
        let outputs = changed.iter().map(|(path, _)| {
            folders::create_with_parents(parent_of(path))?;
            OutputFile::check_replacement(path)
        });
        for (output, (_, text)) in outputs.collect::<Result<Vec<_>, _>>()?.iter().zip(&changed) {
            output.write(|writer| writer.write_all(text.as_bytes()))?;
        }
        Ok(())
    }

    /// Refuses to put the built-in data among somebody's own sheets. They have surely left out
    /// `DIR`, and would take the export for a copy of their work.
    fn check_company(&self, export: &Export, folder: &Path) -> Result<(), Diagnostic> {
        let is_in_doubt = self.input.folder.is_none() && !self.force;
        let Some(own) = is_in_doubt.then(|| export.different_sheet_at(folder)).flatten() else {
            return Ok(());
        };
        let here = folders::current().and_then(|it| files::canonical(&it)).unwrap_or_default();
        let shown = |path: &Path| match path.strip_prefix(&here).unwrap_or(path) {
            inside if inside.as_os_str().is_empty() => ".".to_owned(),
            inside => inside.display().to_string(),
        };
        let (folder, output) = (shown(&own.folder), self.output.display());
        let message = format!("this exports the built-in data, and not the sheets in {folder}");
        Err(Diagnostic::error("wrong-data", message)
            .note(format!("{} differs from the built-in data", shown(&own.file)))
            .help(format!("to export your own, run `cub3d tables export {folder} -o {output}`"))
            .help("for the built-in data, export somewhere else, or add --force"))
    }
}

fn parent_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn would_replace(path: &Path, why: &str) -> Diagnostic {
    Diagnostic::error("would-replace", format!("{} {why}, so nothing was written", path.display()))
        .help("export somewhere else, or replace it with --force")
}
