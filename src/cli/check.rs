//! `cub3d check PATH...`: a verdict for each file on standard output, and the reasons on standard
//! error.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use serde::Serialize;

use super::console::{self, counted};
use super::exit_codes::BAD_FILE;
use super::options::{GameData, Loading, level_of, stage_name};
use super::replacements;
use crate::Error;
use crate::content::mods::Replacement;
use crate::content::{LoadOptions, LoadedLevel, Lookahead, campaign, is_level, mods};
use crate::platform::{files, folders};
use crate::source::{Diagnostic, Report, Severity, printable};

#[derive(Debug, Args)]
pub(super) struct Arguments {
    /// Scenes and stages, folders to search for them, or zips
    #[arg(required_unless_present_any = ["stage", "mods"], value_name = "PATH")]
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
    let with = |ruleset| LoadOptions { is_check: true, ..arguments.loading.options(ruleset) };
    let options = with(arguments.game_data.read_default()?);
    // With nothing else to check, the mods' own levels are.
    let is_only_mods = arguments.paths.is_empty() && arguments.stage.is_none();
    check_mods(&options, usize::MAX, is_only_mods, &mut verdicts)?;
    if let Some(number) = arguments.stage {
        let (name, loaded) =
            (stage_name(number, &options)?, campaign::stage(number, options.clone()));
        verdicts.add(&name, &loaded.map_or_else(|error| error.report, |loaded| loaded.warnings))?;
    }
    let mut lookahead = Lookahead::default();
    for root in &arguments.paths {
        if mods::is_mod(root) {
            match arguments.game_data.over_mod(Some(root)).read_default().map(with) {
                Ok(own) => {
                    let count = |it: &LoadOptions| it.ruleset.store.mods().all().len();
                    check_mods(&own, count(&own) - count(&options), true, &mut verdicts)?;
                }
                Err(error) => verdicts.add(root, &error.report)?,
            }
            continue;
        }
        let root = level_of(root, false, &options.ruleset).unwrap_or_default();
        for (path, known) in files_under(&root, arguments.loading.strict.is_some()) {
            // In a folder, the stages that follow get verdicts of their own.
            let check = || check_level(&path, path == root, &options, &mut lookahead);
            verdicts.add(&path, &known.unwrap_or_else(check))?;
        }
    }
    verdicts.finish()
}

fn check_level(
    path: &Path,
    is_alone: bool,
    options: &LoadOptions,
    lookahead: &mut Lookahead,
) -> Report {
    let loaded = match LoadedLevel::from_file(path, options.clone()) {
        Ok(loaded) => loaded,
        Err(error) => return error.report,
    };
    let onward =
        (loaded.level.next.is_some() || is_alone).then(|| lookahead.check(&loaded)).flatten();
    let mut report = loaded.warnings;
    onward.into_iter().for_each(|fault| report.add(fault));
    report
}

/// Gives a verdict on each of the first `count` mods, with what it replaces, and on its levels if wanted.
fn check_mods(
    options: &LoadOptions,
    count: usize,
    with_levels: bool,
    verdicts: &mut Verdicts,
) -> Result<(), Error> {
    let ruleset = &options.ruleset;
    let mods = &ruleset.store.mods().all()[..count.min(ruleset.store.mods().all().len())];
    let (mut replacements, mut lookahead) = (ruleset.replacements(), Lookahead::default());
    for (position, each) in mods.iter().enumerate() {
        // The tables are checked as one, and their faults go to the mod that completes them.
        let mut report = each.warnings.clone();
        if position + 1 == mods.len() {
            report.merge(ruleset.check_tables().unwrap_or_else(|error| error.report));
            campaign::check_sequence(options).into_iter().for_each(|fault| report.add(fault));
        }
        if options.reading.strict().is_some() {
            report = report.warnings_as_errors();
        }
        let own = Vec::from_iter(replacements.extract_if(.., |it| it.by == each.path));
        verdicts.add_with(&each.path, &report, Some(&own))?;
        for path in each.levels.iter().filter(|_| with_levels) {
            verdicts.add(path, &check_level(path, false, options, &mut lookahead))?;
        }
    }
    Ok(())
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
        } else if is_level(path) {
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
        self.add_with(path, report, None)
    }

    fn add_with(
        &mut self,
        path: &Path,
        report: &Report,
        replaces: Option<&[Replacement]>,
    ) -> Result<(), Error> {
        let ok = !report.has_errors();
        if self.json {
            console::print_json(&FileRecord::new(path, report, replaces))?;
        } else {
            console::print(&verdict_line(path, report))?;
            replaces
                .into_iter()
                .flatten()
                .try_for_each(|it| console::print(&replacements::line(it)))?;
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
    /// For a mod.
    #[serde(skip_serializing_if = "Option::is_none")]
    replaces: Option<&'a [Replacement]>,
}

#[derive(Serialize)]
struct DiagnosticRecord<'a> {
    severity: Severity,
    code: &'static str,
    message: &'a str,
    line: Option<usize>,
    column: Option<usize>,
    /// For a fault in Tiled's files, which have no line to go to: the map, the layer and the tile.
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<String>,
}

impl<'a> FileRecord<'a> {
    fn new(path: &Path, report: &'a Report, replaces: Option<&'a [Replacement]>) -> Self {
        let diagnostics = report.diagnostics().into_iter().map(|diagnostic| {
            let place = diagnostic.place().and_then(|it| it.origin());
            let in_text = diagnostic.place().filter(|_| place.is_none());
            let (line, column) = in_text.map(|it| it.line_and_column()).unzip();
            DiagnosticRecord {
                severity: diagnostic.severity,
                code: diagnostic.code,
                message: &diagnostic.message,
                line,
                column,
                place,
            }
        });
        Self {
            path: path.to_string_lossy().into_owned(),
            ok: !report.has_errors(),
            diagnostics: diagnostics.collect(),
            replaces,
        }
    }
}
