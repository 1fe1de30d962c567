//! The `binary` target: a file for each table and row set, and what goes with them.

mod baseline;
pub(in crate::tables) mod encodings;
mod file;
mod manifest;
mod report;

use std::time::{Duration, UNIX_EPOCH};

use super::columns::Column;
use super::{Job, Outputs, stored};
use crate::platform::clock;
use crate::source::{Diagnostic, Report, quoted};
use crate::tables::database::Contents;
use crate::tables::model::TableType;
use crate::tables::targets::is_plain_file_name;
use baseline::{Accepted, Baseline};
use file::{MAX_VALUES, Writer};
use manifest::Manifest;

pub(super) fn build(job: &Job, outputs: &mut Outputs, report: &mut Report) -> Option<()> {
    let tables = job.tables(report)?;
    let writer = Writer { model: &job.database.model, side: job.target.side() };
    let (mut files, mut choices) = (Vec::new(), Vec::new());
    for (table, columns) in tables.iter().filter(|(table, _)| table.side().is_in(writer.side)) {
        for name in [&table.name].into_iter().chain(table.sets.iter().map(|(_, whole)| whole)) {
            let contents = job.database.stored.get(name.pascal()).map(|it| &it.contents);
            let Some(Contents::Rows(rows)) = contents else { continue };
            let (bytes, chosen) = report.keep(writer.write(columns, rows).ok_or_else(|| {
                let message = format!("the file of {name} would have over {MAX_VALUES} values");
                table.entity.declaration().error("too-large", message)
            }))?;
            files.push((format!("{}{}", name.written(), job.data_extension()), bytes));
            choices.extend(chosen.into_iter().map(|choice| (name.written(), choice)));
        }
    }
    if let Some(path) = &job.target.encoding_report {
        let total = files.iter().map(|(_, bytes)| bytes.len()).sum();
        outputs.add(job.path(path), report::write(files.len(), total, &choices).into());
    }
    add_with_manifest(files, job, outputs, report);
    check_baseline(&tables, job, outputs, report)
}

/// The manifest comes after its files, so that it never lists one that is not there yet.
fn add_with_manifest(
    files: Vec<(String, Vec<u8>)>,
    job: &Job,
    outputs: &mut Outputs,
    report: &mut Report,
) -> Option<()> {
    let folder = job.path(&job.target.path);
    let path = folder.join(manifest::FILE_NAME);
    let help = "remove the manifest, and the build makes a new one";
    let old = stored::read(&path, "bad-manifest").map_err(|fault| fault.help(help));
    let old: Manifest = report.keep(old)?.unwrap_or_default();
    let now = UNIX_EPOCH + Duration::from_secs(clock::seconds_since_1970());
    let new = old.updated(&files, &humantime::format_rfc3339_seconds(now).to_string());
    for item in old.items.iter().filter(|item| is_plain_file_name(&item.name)) {
        outputs.remove_unless_added(folder.join(&item.name));
    }
    files.into_iter().for_each(|(name, bytes)| outputs.add(folder.join(name), bytes));
    outputs.add(path, stored::to_json(&new));
    Some(())
}

/// It covers both sides, so that the targets of each can share one baseline.
fn check_baseline(
    tables: &[(&TableType, Vec<Column>)],
    job: &Job,
    outputs: &mut Outputs,
    report: &mut Report,
) -> Option<()> {
    let path = job.path(job.target.schema_baseline.as_ref()?);
    let help = "restore the baseline from version control; a new one would check nothing";
    let old = stored::read(&path, "bad-baseline").map_err(|fault| fault.help(help));
    let mut baseline: Baseline = report.keep(old)?.unwrap_or_default();
    let names = job.target.accept_schema_changes.iter().flat_map(|it| it.get_ref());
    let mut accepted = Accepted::new(names.clone().map(|it| it.get_ref().as_str()));
    for (table, columns) in tables {
        baseline.update(table, columns, &mut accepted, report);
    }
    for (name, _) in names.zip(accepted.are_used()).filter(|(_, is_used)| !is_used) {
        let message = format!("{} has no change to accept", quoted(name.get_ref()));
        let warning = job.mark(Diagnostic::warning("stale-acceptance", message), name);
        report.add(warning.help("remove it, or it will let a later change through"));
    }
    outputs.add(path, stored::to_json(&baseline));
    Some(())
}
