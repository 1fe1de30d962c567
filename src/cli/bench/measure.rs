//! A whole run of the benchmark: every scene at every size, and then all that is made of them.

use super::arguments::Arguments;
use super::compare::OldResults;
use super::lineup::Lineup;
use super::report::Page;
use super::results::{Edits, Results, Row, VERSION};
use super::runner::{Outcome, Runner};
use super::{check, phrases, text};
use crate::bench::{Benchmark, Patience, PicturePair, Workload};
use crate::cli::picture::PictureFile;
use crate::cli::{console, drivers};
use crate::source::{Diagnostic, Report};
use crate::{Error, difference};

/// The chance that any interval of a whole run misses. Its benchmarks share it equally.
const RISK: f64 = 0.05;

/// Every file is read, and every output is checked, before anything is timed, so that a fault in
/// one costs no wait.
pub(super) fn run(arguments: &Arguments, warnings: &mut Report) -> Result<(), Error> {
    if arguments.check && arguments.shaders.is_none() && arguments.compare.is_none() {
        return Err(Error::argument("`--check` needs `--shaders` or `--compare` to check"));
    }
    let old = arguments.compare.as_deref().map(OldResults::read).transpose()?;
    let lineup = Lineup::read(arguments, warnings)?;
    let workloads = lineup.workloads(arguments, warnings)?;
    let diff = arguments.diff.as_deref().map(PictureFile::check).transpose()?;
    let mut page = arguments.report.as_deref().map(Page::check).transpose()?;

    let gpu = drivers::headless_gpu(arguments.adapter.as_deref())?;
    let (adapter, mut runner) = (gpu.summary(), Runner::new(gpu, &lineup, arguments.tolerance)?);
    let (mut rows, worst) = time_all(arguments, &workloads, &mut runner, page.as_mut())?;
    for row in &mut rows {
        row.comparison = old.as_ref().and_then(|old| old.compare(row));
    }
    let edits = rows.iter().filter_map(|row| Some(row.shaders.as_ref()?.edits.clone()));
    let edits = edits.reduce(Edits::and);
    let mut results = Results { version: VERSION, adapter, results: rows, edits, check: None };
    results.check = arguments.check.then(|| check::of(&results, old.is_some()));

    let caveats = old.map(|old| old.caveats(&results)).unwrap_or_default();
    caveats.iter().for_each(|caveat| warnings.add(Diagnostic::warning("comparison", caveat)));
    phrases::unused_edits(&results).for_each(|it| warnings.add(Diagnostic::warning("shader", it)));
    match arguments.json {
        true => console::print_json(&results)?,
        false => console::print(&text::of_results(&results))?,
    }
    if let Some((diff, PicturePair { reference, challenger, .. })) = diff.zip(worst) {
        diff.save(&difference::picture(&reference, &challenger, arguments.tolerance))?;
    }
    page.map(|page| page.write(&results, warnings)).transpose()?;

    for failure in results.check.iter().flat_map(|check| &check.failures) {
        warnings.add(Diagnostic::error("check", failure));
    }
    if warnings.has_errors() { Err(Error::file(std::mem::take(warnings))) } else { Ok(()) }
}

/// Returns the rows, and the view in which the user's shaders were most wrong.
fn time_all(
    arguments: &Arguments,
    workloads: &[Workload],
    runner: &mut Runner,
    mut page: Option<&mut Page>,
) -> Result<(Vec<Row>, Option<PicturePair>), Error> {
    let (count, frames) = (workloads.len() * arguments.sizes.len(), arguments.frames);
    let patience = Patience { risk: RISK / count as f64, time_limit: arguments.time_limit() };
    let progress = console::progress_bar(count as u64 * u64::from(frames));
    let is_shown = arguments.diff.is_some() || page.is_some();
    let (mut all_rows, mut worst_of_all) = (Vec::new(), None);
    for workload in workloads {
        let mut worst_here = None;
        for &size in &arguments.sizes {
            let benchmark = Benchmark { workload, size, frames };
            let Outcome { rows, worst } =
                runner.run(&benchmark, patience, |it| progress.inc(it))?;
            all_rows.extend(rows);
            worst_here = worse(worst_here, worst.filter(|_| is_shown));
        }
        if let Some(page) = &mut page {
            page.add_scene(workload, arguments, runner, worst_here.as_ref())?;
        }
        worst_of_all = worse(worst_of_all, worst_here);
    }
    Ok((all_rows, worst_of_all))
}

fn worse(one: Option<PicturePair>, other: Option<PicturePair>) -> Option<PicturePair> {
    // Of equals, this takes the last, and so the earlier picture.
    other.into_iter().chain(one).max_by_key(PicturePair::wrongness)
}
