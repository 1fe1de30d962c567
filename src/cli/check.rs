//! `cub3d check PATH...`: a verdict for each file on standard output, and the reasons on standard error.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use serde::Serialize;
use walkdir::WalkDir;

use super::BAD_FILE;
use super::arguments::Loading;
use super::console::{self, counted};
use crate::Error;
use crate::level::cub;
use crate::source::{Diagnostic, Report, Severity, describe_io_error, printable};

#[derive(Debug, Args)]
pub(super) struct Arguments {
    /// Scenes, or folders to search for them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    loading: Loading,

    /// Print one JSON object a file instead
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: &Arguments) -> Result<ExitCode, Error> {
    let mut verdicts =
        Verdicts { json: arguments.json, passed: 0, failed: 0, held_back: String::new() };
    for path in &arguments.paths {
        for (path, unreadable) in files_under(path) {
            let report = match unreadable {
                Some(fault) => fault.into(),
                None => arguments
                    .loading
                    .load(Some(&path))
                    .map_or_else(|error| error.report, |loaded| loaded.warnings),
            };
            verdicts.add(&path, &report)?;
        }
    }
    verdicts.finish()
}

/// The files to check in order of name, each with any reason why it cannot even be tried.
fn files_under(root: &Path) -> Vec<(PathBuf, Option<Diagnostic>)> {
    if !root.is_dir() {
        return vec![(root.to_owned(), None)];
    }
    let mut files = Vec::new();
    for entry in WalkDir::new(root).sort_by_file_name() {
        match entry {
            Ok(entry) if !entry.file_type().is_dir() && cub::has_extension(entry.path()) => {
                files.push((entry.into_path(), None))
            }
            Ok(_) => {}
            Err(error) => {
                let path = error.path().unwrap_or(root).to_owned();
                let message = format!(
                    "cannot read {}: {}",
                    path.display(),
                    error.io_error().map(describe_io_error).unwrap_or_default()
                );
                files.push((path, Some(Diagnostic::error("unreadable-file", message))));
            }
        }
    }
    if files.is_empty() {
        let message = format!("{} is a folder with no scenes in it", root.display());
        files.push((root.to_owned(), Some(Diagnostic::error("empty-folder", message))));
    }
    files
}

struct Verdicts {
    json: bool,
    passed: usize,
    failed: usize,
    /// Warnings that wait because a later file may fail, and `Error` must then come first.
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
