//! The benchmark's results as aligned columns of text, for people to read.

use super::phrases::{self, number, optional, precise};
use super::results::{Results, Row};
use crate::bench::{Paired, Timing};

/// The lines of a table that one result gives, each as cells.
type Lines = Vec<Vec<String>>;

pub(super) fn of_results(results: &Results) -> String {
    let effects = results.results.first().map(|row| row.effects.join(", ")).unwrap_or_default();
    let with = if effects.is_empty() { effects } else { format!(" with {effects}") };
    let title = format!("{}\nMilliseconds a frame{with}, and ratios of medians\n", results.adapter);
    let in_pairs = |who: &str| format!("{who}, timed in pairs; {}", phrases::CONFIDENCE);
    let verdicts = |reference, challenger| {
        ["part", reference, challenger, "ratio", "interval", "pairs", "verdict"]
    };
    let sections = [
        section(
            &title,
            &["median", "p99", "min", "cpu", "fill", "baseline", "/fill", "/baseline", "passes"],
            results,
            frame_lines,
        ),
        section(
            &in_pairs("Each renderer against the first"),
            &verdicts("first", "this"),
            results,
            |row| row.builtin.paired.as_ref().map(verdict_lines),
        ),
        section(
            &in_pairs("Your shaders against the built-in ones"),
            &verdicts("built-in", "yours"),
            results,
            |row| row.shaders.as_ref()?.entry.paired.as_ref().map(verdict_lines),
        ),
        phrases::busy_machine(results).map(str::to_owned),
        section(
            "Your shaders' picture",
            &["pixels differ", "of", "largest error", "PSNR", "picture"],
            results,
            picture_lines,
        ),
        section(
            phrases::COMPARISON_TITLE,
            &[&phrases::COMPARISON_COLUMNS[..], &["verdict"]].concat(),
            results,
            comparison_lines,
        ),
    ];
    Vec::from_iter(sections.into_iter().flatten()).join("\n\n")
}

/// A titled table of the lines that each result gives. `None` if none gives any.
fn section(
    title: &str,
    header: &[&str],
    results: &Results,
    lines: fn(&Row) -> Option<Lines>,
) -> Option<String> {
    let mut table = Lines::new();
    for row in &results.results {
        // Only a result's first line is labelled.
        let (renderer, quality) = (row.renderer.name(), row.quality.name());
        let mut label = [row.scene.clone(), row.size(), renderer.to_owned(), quality.to_owned()];
        for cells in lines(row).into_iter().flatten() {
            table.push(std::mem::take(&mut label).into_iter().chain(cells).collect());
        }
    }
    let header = [&["scene", "size", "renderer", "quality"], header].concat();
    (!table.is_empty()).then(|| format!("{title}\n{}", align(&header, table)))
}

fn frame_lines(row: &Row) -> Option<Lines> {
    let (timing, frame) = (&row.builtin.timing, row.builtin.timing.frame_ms);
    let times = [frame.median, frame.p99, frame.min, timing.cpu_ms, row.fill_ms].map(Some);
    let to_baseline = row.baseline_ms.map(|baseline| frame.median / baseline);
    let rest = [row.baseline_ms, Some(frame.median / row.fill_ms), to_baseline];
    Some(vec![times.into_iter().chain(rest).map(optional).chain([passes(timing)]).collect()])
}

fn verdict_lines(paired: &Paired) -> Lines {
    let lines = phrases::parts(paired).map(|(name, ratio)| {
        let numbers = [ratio.reference_ms, ratio.ms, ratio.ratio].map(precise);
        let rest = [phrases::interval(ratio), ratio.pairs.to_string(), phrases::verdict(ratio)];
        [name.to_owned()].into_iter().chain(numbers).chain(rest).collect()
    });
    lines.collect()
}

fn picture_lines(row: &Row) -> Option<Lines> {
    let shaders = row.shaders.as_ref()?;
    Some(vec![vec![
        shaders.picture.different_pixels.to_string(),
        shaders.picture.compared_pixels.to_string(),
        shaders.picture.largest_error.to_string(),
        phrases::psnr(&shaders.picture),
        phrases::users_picture(shaders),
    ]])
}

fn comparison_lines(row: &Row) -> Option<Lines> {
    let numbers = phrases::comparison_numbers(row)?;
    let verdict = phrases::comparison(&row.comparison?).to_owned();
    Some(vec![numbers.into_iter().chain([verdict]).collect()])
}

fn passes(timing: &Timing) -> String {
    let passes = timing.pass_ms.iter().map(|(name, &time)| format!("{name} {}", number(time)));
    Vec::from_iter(passes).join(", ")
}

/// Pads the cells into columns. The first and last hold words and align left, and the rest right.
pub(super) fn align(header: &[&str], mut rows: Vec<Vec<String>>) -> String {
    rows.insert(0, header.iter().map(|&title| title.to_owned()).collect());
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let widths: Vec<usize> = (0..header.len()).filter_map(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| {
            let is_word = column == 0 || column + 1 == header.len();
            if is_word { format!("{cell:width$}") } else { format!("{cell:>width$}") }
        });
        Vec::from_iter(cells).join("  ").trim_end().to_owned()
    };
    Vec::from_iter(rows.iter().map(line)).join("\n")
}
