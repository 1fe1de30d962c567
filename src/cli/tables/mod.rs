//! `cub3d tables check` and `cub3d tables export`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{Args, Subcommand};

use super::console::{self, counted};
use crate::Error;
use crate::content::ContentStore;
use crate::platform::output::OutputFile;
use crate::platform::{files, folders};
use crate::rules::{Assets, RulesLoader};
use crate::source::{Diagnostic, Report, printable};
use crate::tables::{self, Choices, Database, Export, Files, Side};

#[derive(Debug, Subcommand)]
pub(super) enum Command {
    /// Validate every schema and sheet
    Check(Input),
    /// Write the data as JSON, as a workbook, or as a folder of sources to edit
    Export(ExportArguments),
}

#[derive(Debug, Args)]
pub(super) struct Input {
    /// A folder of .tbs, .tsv and .xlsx files [default: the built-in data]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,

    /// Choose one of a field's `:variant` columns
    #[arg(long = "variant", value_name = "TABLE.FIELD=LABEL", value_parser = variant)]
    variants: Vec<(String, String)>,
}

#[derive(Debug, Args)]
pub(super) struct ExportArguments {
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

    /// Replace sources that are already there
    #[arg(long)]
    force: bool,
}

fn variant(text: &str) -> Result<(String, String), &'static str> {
    let parts = text.split_once('=').filter(|(field, _)| field.contains('.'));
    let (field, label) = parts.ok_or("a variant is chosen like StringTable.text=ko")?;
    Ok((field.to_owned(), label.to_owned()))
}

fn side(text: &str) -> Result<Side, &'static str> {
    match text {
        "c" => Ok(Side::Client),
        "s" => Ok(Side::Server),
        _ => Err("the sides are c and s"),
    }
}

pub(super) fn run(command: &Command) -> Result<(), Error> {
    let (summary, warnings) = match command {
        Command::Check(input) => check(input)?,
        Command::Export(arguments) => export(arguments)?,
    };
    console::print(&summary)?;
    console::message(&warnings.render(true));
    Ok(())
}

/// Loads the data with its warnings, or fails if it has errors.
fn load(folder: Option<&Path>, input: &Input) -> Result<(Files, Database, Report), Error> {
    let mut report = Report::default();
    let files = folder.map_or_else(
        || ContentStore::builtin().tables(),
        |folder| Files::read(folder, &mut report),
    );
    let choices = Choices { variants: input.variants.clone(), ..Choices::default() };
    let database = tables::load(&files, &choices, &mut report);
    if report.has_errors() { Err(Error::file(report)) } else { Ok((files, database, report)) }
}

fn check(input: &Input) -> Result<(String, Report), Error> {
    let (files, database, mut warnings) = load(input.folder.as_deref(), input)?;
    if RulesLoader::has_game_tables(&database) {
        warnings =
            RulesLoader::new(Arc::new(ContentStore::builtin()), input.folder.as_deref(), files)
                .check_all()?;
    }
    let (tables, rows) = database.size();
    Ok((format!("ok: {}, {}", counted(tables, "table"), counted(rows, "row")), warnings))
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

fn export(arguments: &ExportArguments) -> Result<(String, Report), Error> {
    let ExportArguments { input, output, .. } = arguments;
    let format = Format::of(output)?;
    let (files, database, mut warnings) = load(input.folder.as_deref(), input)?;
    let side = arguments.side.unwrap_or(Side::Both);
    let export = Export { files: &files, database: &database, side, is_text_only: arguments.text };
    match format {
        Format::Json => OutputFile::check(output)?.write(|writer| {
            serde_json::to_writer_pretty(&mut *writer, &export.json())?;
            writeln!(writer)
        })?,
        Format::Workbook => {
            let is_output = |path: &PathBuf| files::canonical(path) == files::canonical(output);
            if !arguments.force && files.paths().iter().any(is_output) {
                return Err(Error::file(would_replace(output, "is one of the sources")));
            }
            let bytes = export.workbook().map_err(Error::file)?;
            OutputFile::check(output)?.write(|writer| writer.write_all(&bytes))?;
        }
        Format::Folder => {
            write_folder(output, &export.sources().map_err(Error::file)?, arguments.force)?;
            // The export may not load: other files there can clash with these, and one side can
            // refer to the other.
            if !arguments.text && load(Some(output), input).is_err() {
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

fn would_replace(path: &Path, why: &str) -> Diagnostic {
    Diagnostic::error("would-replace", format!("{} {why}, so nothing was written", path.display()))
        .help("export somewhere else, or replace it with --force")
}

/// Writes the sources into `folder`, and leaves its other files alone. It finds every obstacle
/// before it writes a file.
fn write_folder(folder: &Path, sources: &[(PathBuf, String)], force: bool) -> Result<(), Error> {
    folders::create(folder)?;
    let mut obstacles = Report::default();
    for (name, text) in sources.iter().filter(|_| !force) {
        let path = folder.join(name);
        // One byte more than the text is enough to tell a longer file from it.
        let old = files::read_start(&path, text.len() as u64 + 1);
        if files::is_file(&path) && !old.is_ok_and(|old| old == text.as_bytes()) {
            obstacles.add(would_replace(&path, "is there with other contents"));
        }
    }
    if obstacles.has_errors() {
        return Err(Error::file(obstacles));
    }
    let outputs = sources.iter().map(|(name, _)| {
        let path = folder.join(name);
        let parent = path.parent().unwrap_or(folder);
        folders::create_with_parents(parent)?;
        OutputFile::check(&path)
    });
    for (output, (_, text)) in outputs.collect::<Result<Vec<_>, _>>()?.iter().zip(sources) {
        output.write(|writer| writer.write_all(text.as_bytes()))?;
    }
    Ok(())
}
