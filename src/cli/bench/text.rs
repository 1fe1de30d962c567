//! The benchmark's results as aligned columns of text, for people to read.

use super::results::{Results, Row};
use crate::bench::Timing;

pub(super) fn of_results(results: &Results) -> String {
    let rows = || results.results.iter();
    let mut sections =
        vec![format!("{}\nMilliseconds a frame, and ratios of medians", results.adapter)];
    let header =
        ["median", "p99", "min", "cpu", "fill", "baseline", "/fill", "/baseline", "passes"];
    sections.extend(section(&header, rows(), frame_cells));
    let header = ["yours", "/built-in", "pixels differ", "of", "passes"];
    sections.extend(section(&header, rows(), user_shader_cells));
    sections.extend(section(&["earlier", "now", "/earlier", "verdict"], rows(), comparison_cells));
    sections.join("\n\n")
}

/// A header and a line for each row that `cells` gives cells for. `None` if there is no such row.
fn section<'a>(
    header: &[&str],
    rows: impl Iterator<Item = &'a Row>,
    cells: fn(&Row) -> Option<Vec<String>>,
) -> Option<String> {
    let labelled = |row: &Row| {
        let result = &row.measurement;
        let label = [
            result.scene.clone(),
            format!("{}x{}", result.width, result.height),
            result.renderer.name().to_owned(),
        ];
        Some(label.into_iter().chain(cells(row)?).collect())
    };
    let rows: Vec<Vec<String>> = rows.filter_map(labelled).collect();
    (!rows.is_empty()).then(|| align(&[&["scene", "size", "renderer"], header].concat(), rows))
}

fn frame_cells(row: &Row) -> Option<Vec<String>> {
    let (result, frame) = (&row.measurement, row.measurement.timing.frame_ms);
    let times =
        [frame.median, frame.p99, frame.min, result.timing.cpu_ms, result.fill_ms].map(Some);
    let to_baseline = result.baseline_ms.map(|baseline| frame.median / baseline);
    let rest = [result.baseline_ms, Some(frame.median / result.fill_ms), to_baseline];
    let cells = times.into_iter().chain(rest).map(|value| value.map_or("-".to_owned(), number));
    Some(cells.chain([passes(&result.timing)]).collect())
}

fn user_shader_cells(row: &Row) -> Option<Vec<String>> {
    let result = row.measurement.shaders.as_ref()?;
    Some(vec![
        number(result.timing.frame_ms.median),
        number(result.ratio),
        result.different_pixels.to_string(),
        result.compared_pixels.to_string(),
        passes(&result.timing),
    ])
}

fn comparison_cells(row: &Row) -> Option<Vec<String>> {
    let comparison = row.comparison?;
    let verdict = match comparison.exceeds_noise {
        None => "too few frames to tell",
        Some(false) => "within the noise",
        Some(true) if comparison.ratio < 1.0 => "faster",
        Some(true) => "slower",
    };
    let numbers = [comparison.old_ms, row.measurement.timing.frame_ms.median, comparison.ratio];
    Some(numbers.map(number).into_iter().chain([verdict.to_owned()]).collect())
}

fn passes(timing: &Timing) -> String {
    let passes = timing.pass_ms.iter().map(|(name, time)| format!("{name} {time:.2}"));
    Vec::from_iter(passes).join(", ")
}

pub(super) fn number(value: f64) -> String {
    format!("{value:.2}")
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
