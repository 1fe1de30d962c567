//! The `json`, `xlsx` and `text` targets, which write what `tables export` does.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Job, Outputs, stored};
use crate::platform::{files, folders};
use crate::source::{Diagnostic, Report, quoted};
use crate::tables::export::{Export, is_untouched_workbook, title};
use crate::tables::files::is_skipped;
use crate::tables::grid::Sheet;
use crate::tables::suggest::suggest;
use crate::tables::targets::TargetKind;

/// The workbook of the tabs that `workbooks` does not place.
const OTHER_TABS: &str = "data";

pub(super) fn build(job: &Job, outputs: &mut Outputs, report: &mut Report) -> Option<()> {
    let (target, path) = (job.target, job.path(&job.target.path));
    let is_text_only = target.kind == TargetKind::Text;
    let export =
        Export { files: job.files, database: job.database, side: target.side(), is_text_only };
    match (target.file_extension(), target.kind) {
        (Some("xlsx"), _) => {
            report.keep(refuse_edited(&path, job))?;
            outputs.add(path, report.keep(export.workbook())?);
        }
        (Some(_), _) => outputs.add(path, stored::to_json(&export.json())),
        (None, TargetKind::Xlsx) => {
            let beside = folders::list(&path).into_iter().flatten().map(|name| path.join(name));
            for other in beside.filter(|it| job.files.is_built(it) && !is_skipped(it)) {
                report.keep(refuse_edited(&other, job));
            }
            let sheets = report.keep(export.sheets())?;
            for (name, sheets) in report.keep(group(sheets, job))? {
                outputs.add(path.join(name), report.keep(export.workbook_of(&sheets))?);
            }
        }
        (None, _) => {
            let name = if is_text_only { "text.json" } else { "data.json" };
            outputs.add(path.join(name), stored::to_json(&export.json()));
        }
    }
    Some(())
}

/// A workbook where a target writes is not read, so any work in it would be ignored or replaced.
fn refuse_edited(path: &Path, job: &Job) -> Result<(), Diagnostic> {
    if !files::is_file(path) || is_untouched_workbook(path) {
        return Ok(());
    }
    let message = format!("{} has been edited, or is not from a build", path.display());
    Err(job
        .mark(Diagnostic::error("would-replace", message), &job.target.path)
        .help("move it away, or give this target another `path`"))
}

/// The sheets of each workbook, by the name of its file.
fn group(
    sheets: Vec<Arc<Sheet>>,
    job: &Job,
) -> Result<BTreeMap<PathBuf, Vec<Arc<Sheet>>>, Diagnostic> {
    let known: Vec<_> = job.files.sheets.iter().map(|sheet| title(sheet)).collect();
    let mut places = HashMap::new();
    for (workbook, tabs) in job.target.workbooks.iter().flat_map(|it| it.get_ref()) {
        let workbook = workbook.get_ref().trim_end_matches(".xlsx");
        for (position, written) in tabs.iter().enumerate() {
            let tab = written.get_ref();
            let refuse = |why: &str| {
                job.mark(Diagnostic::error("bad-config", format!("{} {why}", quoted(tab))), written)
            };
            if !known.contains(tab) {
                let fault = refuse("is not the name of a tab, or of a sheet's file");
                return Err(suggest(fault, tab, known.iter().map(String::as_str)));
            }
            if places.insert(tab, (workbook, position)).is_some() {
                return Err(refuse("is listed twice"));
            }
        }
    }
    let place =
        |sheet: &Sheet| places.get(&title(sheet)).copied().unwrap_or((OTHER_TABS, usize::MAX));
    let (mut sheets, mut workbooks) = (sheets, BTreeMap::<_, Vec<_>>::new());
    sheets.sort_by_cached_key(|sheet| place(sheet));
    for sheet in sheets {
        workbooks.entry(format!("{}.xlsx", place(&sheet).0).into()).or_default().push(sheet);
    }
    Ok(workbooks)
}
