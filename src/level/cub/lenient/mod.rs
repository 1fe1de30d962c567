//! `--lenient`: reading the bonus scenes of other cub3D projects, each of which has its own format.
//!
//! It guesses only what walking through the map needs: walls, floor, doors, the start and textures.
//! The same letter is a monster in one project and a coin in the next, so it never guesses those.

mod cells;
mod element_lines;
mod layout;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::elements::Elements;
use super::sections::Sections;
use crate::level::Vocabulary;
use crate::source::{Diagnostic, Place, Report, Source};
pub(super) use cells::{Guess, guess_cells};

/// Warns of one thing that was guessed.
pub(crate) fn assume(report: &mut Report, what: impl AsRef<str>, place: Option<Place>) {
    let warning = Diagnostic::warning("assumed", what);
    report.add(place.into_iter().fold(warning, |warning, place| warning.at(place, "")));
    report.end_with("note: `--lenient` shows the other project's map, and not its game");
}

/// Finds the map wherever it is, and reads the other lines as elements. The warnings about lines
/// that mean nothing here go to `ignored`.
pub(super) fn sections<'a>(
    source: &'a Arc<Source>,
    vocabulary: &Vocabulary,
    elements: &mut Elements<'a>,
    ignored: &mut Report,
    report: &mut Report,
) -> Sections<'a> {
    let layout = report.keep(layout::find(source)).unwrap_or_default();
    element_lines::read(&layout.other_lines, vocabulary, elements, ignored, report);
    let map_start = layout.rows.first().map_or(source.whole().trim_end().end(), |row| row.trim());
    let missing: Vec<_> = elements.fill_gaps().iter().map(|it| it.spelling()).collect();
    if !missing.is_empty() {
        let message = format!("built-in defaults stand in for `{}`", missing.join("`, `"));
        assume(report, message, Some(map_start.into()));
    }
    for &gap in &layout.gaps {
        assume(report, "this empty line is a row outside the map", Some(gap.into()));
    }
    if let Some(line) = layout.first_after_map {
        assume(report, "the map ends before this line", Some(line.trim().into()));
    }
    Sections { rows: layout.rows, map_start }
}
