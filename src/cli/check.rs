//! `cub3d check PATH...`: a verdict for each file on standard output, and the reasons on standard
//! error.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use serde::Serialize;

use super::console::{self, counted};
use super::exit_codes::BAD_FILE;
use super::options::{GameData, Loading, stage_name};
use crate::Error;
use crate::content::{LoadOptions, LoadedLevel, Lookahead, campaign, stage_heading};
use crate::level::cub;
use crate::platform::{files, folders};
use crate::source::{Diagnostic, Report, Severity, printable};

#[derive(Debug, Args)]
pub(super) struct Arguments {
    /// Scenes and stages, or folders to search for them
    #[arg(required_unless_present = "stage", value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Check this stage of the built-in campaign instead, as against your --tables
    #[arg(long, value_name = "N", conflicts_with = "paths", help_heading = "Game")]
    stage: Option<u32>,

    #[command(flatten)]
    loading: Loading,

    #[command(flatten)]
    game_data: GameData,

    /// Print one JSON object a file instead
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: &Arguments) -> Result<ExitCode, Error> {
    let mut verdicts =
        Verdicts { json: arguments.json, passed: 0, failed: 0, held_back: String::new() };
    let options = arguments.loading.options(arguments.game_data.read_default()?);
    let options = LoadOptions { is_check: true, ..options };
    if let Some(number) = arguments.stage {
        let (name, loaded) =
            (stage_name(number, &options)?, campaign::stage(number, options.clone()));
        verdicts.add(&name, &loaded.map_or_else(|error| error.report, |loaded| loaded.warnings))?;
    }
    let mut lookahead = Lookahead::default();
    for root in &arguments.paths {
        for (path, known) in files_under(root, arguments.loading.strict.is_some()) {
            let report = known.unwrap_or_else(|| {
                let loaded = match LoadedLevel::from_file(&path, options.clone()) {
                    Ok(loaded) => loaded,
                    Err(error) => return error.report,
                };
                // In a folder, the stages that follow get verdicts of their own.
                let looks_ahead = loaded.level.next.is_some() || path == *root;
                let onward = looks_ahead.then(|| lookahead.check(&loaded)).flatten();
                let mut report = loaded.warnings;
                onward.into_iter().for_each(|fault| report.add(fault));
                report
            });
            verdicts.add(&path, &report)?;
        }
    }
    verdicts.finish()
}

/// Lists the files to load, in order of name. A folder that has faults is listed too, with its
/// report.
fn files_under(root: &Path, strict: bool) -> Vec<(PathBuf, Option<Report>)> {
    if !files::is_folder(root) {
        return vec![(root.to_owned(), None)];
    }
    let mut files = Vec::new();
    // Folders that cannot be read are reported below, when their stages are listed.
    for entry in folders::walk(root).into_iter().flatten() {
        let path = entry.path();
        if entry.file_type().is_dir() || entry.depth() == 0 {
            let report = campaign::stages_in(path).map_or_else(
                |error| error.report,
                |stages| campaign::check_numbers(&stages, strict),
            );
            if !report.diagnostics().is_empty() {
                files.push((entry.into_path(), Some(report)));
            }
        } else if cub::has_extension(path) || stage_heading(path).is_some() {
            files.push((entry.into_path(), None));
        }
    }
    if files.is_empty() {
        let message = format!("{} is a folder with no scenes or stages in it", root.display());
        files.push((root.to_owned(), Some(Diagnostic::error("empty-folder", message).into())));
    }
    files
}

struct Verdicts {
    json: bool,
    passed: usize,
    failed: usize,
    /// Warnings that are held back because a later file may fail, and `Error` must then come first.
    held_back: String,
}

impl Verdicts {
    fn add(&mut self, path: &Path, report: &Report) -> Result<(), Error> {
        let ok = !report.has_errors();
        if self.json {
            console::print_json(&FileRecord::new(path, report))?;
        } else {
            console::print(&verdict_line(path, report))?;
            let messages = report.render(true);
            if !messages.is_empty() {
                self.held_back += &(messages + "\n");
            }
        }
        if !ok && self.failed == 0 {
            console::failure("");
        }
        *(if ok { &mut self.passed } else { &mut self.failed }) += 1;
        if self.failed > 0 {
            console::message(&std::mem::take(&mut self.held_back));
        }
        Ok(())
    }

    fn finish(self) -> Result<ExitCode, Error> {
        let summary = format!(
            "{}: {} passed, {} failed",
            counted(self.passed + self.failed, "file"),
            self.passed,
            self.failed
        );
        console::message(&self.held_back);
        if !self.json {
            console::print(&summary)?;
        } else if self.failed > 0 {
            console::message(&(summary + "\n"));
        }
        Ok(if self.failed > 0 { ExitCode::from(BAD_FILE) } else { ExitCode::SUCCESS })
    }
}

fn verdict_line(path: &Path, report: &Report) -> String {
    let path = printable(&path.to_string_lossy());
    match report.diagnostics()[..] {
        [] => format!("ok    {path}"),
        [first, ..] if report.has_errors() => format!("FAIL  {path}: {}", first.message),
        ref warnings => format!("ok    {path} ({})", counted(warnings.len(), "warning")),
    }
}

#[derive(Serialize)]
struct FileRecord<'a> {
    path: String,
    ok: bool,
    diagnostics: Vec<DiagnosticRecord<'a>>,
}

#[derive(Serialize)]
struct DiagnosticRecord<'a> {
    severity: Severity,
    code: &'static str,
    message: &'a str,
    line: Option<usize>,
    column: Option<usize>,
}

impl<'a> FileRecord<'a> {
    fn new(path: &Path, report: &'a Report) -> Self {
        let diagnostics = report.diagnostics().into_iter().map(|diagnostic| {
            let (line, column) = diagnostic.place().map(|place| place.line_and_column()).unzip();
            DiagnosticRecord {
                severity: diagnostic.severity,
                code: diagnostic.code,
                message: &diagnostic.message,
                line,
                column,
            }
        });
        Self {
            path: path.to_string_lossy().into_owned(),
            ok: !report.has_errors(),
            diagnostics: diagnostics.collect(),
        }
    }
}
