//! The `.cub` scene format: element lines, then a map. `docs/cub-format.md` is its reference.

mod elements;
mod identifier;
mod lenient;
mod map;
mod map_faults;
mod resolution;
mod rows;
mod sections;

use std::path::Path;
use std::sync::Arc;

use super::{Cell, Draft, Level, Room, Vocabulary, build, proof, tags};
use crate::source::{Diagnostic, Piece, Report, Severity, Source};
use elements::Elements;
pub(crate) use lenient::assume;

/// How closely a scene must keep to the format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Reading {
    /// Only what one edition of the 42 subject allows.
    Strict(Edition),
    #[default]
    Default,
    /// The habits of other projects are guessed at, with a warning for each guess.
    Lenient,
}

impl Reading {
    pub(crate) fn strict(self) -> Option<Edition> {
        match self {
            Self::Strict(edition) => Some(edition),
            _ => None,
        }
    }
}

/// An edition of the 42 subject, for checking that a scene uses nothing beyond it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edition {
    Of2020,
    Of2021,
}

impl Edition {
    fn year(self) -> u32 {
        match self {
            Self::Of2020 => 2020,
            Self::Of2021 => 2021,
        }
    }

    /// The error for `what` the default mode accepts and this edition does not.
    fn refuses(self, what: &str) -> Diagnostic {
        Diagnostic::error(
            "not-in-edition",
            format!("the {} subject does not allow {what}", self.year()),
        )
    }
}

pub(crate) fn has_extension(path: &Path) -> bool {
    let name = path.as_os_str().as_encoded_bytes();
    name[name.len().saturating_sub(4)..].eq_ignore_ascii_case(b".cub")
}

/// Parses as much of a scene as it can, and reports every fault on the way.
pub(crate) fn parse(
    source: &Arc<Source>,
    reading: Reading,
    vocabulary: &Vocabulary,
    report: &mut Report,
) -> Draft {
    let mut draft = Draft::default();
    let strict = reading.strict();
    strict.into_iter().for_each(|edition| check_name(source.path(), edition, report));
    if source.whole().text.trim().is_empty() {
        let fault =
            Diagnostic::error("empty-file", "the file is empty").at(source.whole().slice(0..0), "");
        report.add(
            fault.help("a scene has the lines `NO`, `SO`, `WE`, `EA`, `F` and `C`, and then a map"),
        );
        return draft;
    }
    let mut elements = Elements::new(reading);
    // A report keeps only so many warnings, and those about the map matter more than these.
    let mut ignored = Report::default();
    let sections = match reading {
        Reading::Lenient => {
            lenient::sections(source, vocabulary, &mut elements, &mut ignored, report)
        }
        _ => sections::read(source, strict, vocabulary, &mut elements, report),
    };
    let map = map::read(&sections, reading, &elements, &mut draft, report);
    elements.require_all(sections.map_start, map.first_sprite, report);
    report.merge(ignored);

    let start = draft.starts.first().copied().unwrap_or_default();
    let mut room = Room { entry: start.pose, music: elements.music, ..map.room };
    vocabulary.stage(None).theme.add_default_textures(
        &mut room,
        None,
        &mut elements.level.textures,
    );
    draft.level = Level { rooms: vec![room], start, ..elements.level };
    // After other errors, a check of the whole scene would only mislead.
    if let Some(rows) = map.rows.filter(|_| !report.has_errors()) {
        let place = |_, cell| (rows.place(cell), String::new());
        draft.report_all(tags::check(&draft.level), place, report);
        draft.report_all(Vec::from_iter(build::check(&draft.level)), place, report);
        if !draft.level.rooms[0].exits.is_empty() && !report.has_errors() {
            let verdict = proof::check(&draft.level, vocabulary, Severity::Warning);
            draft.report_all(verdict.findings, place, report);
        }
    }
    draft
}

/// The cell and the character of all that is not blank in the rows of a valid scene's map.
pub(crate) fn characters(lines: &[Piece]) -> Vec<(Cell, char)> {
    let Ok(rows) = rows::Rows::new(lines) else { return Vec::new() };
    (0..rows.size.y).flat_map(|y| rows.row(y)).collect()
}

fn check_name(path: &Path, edition: Edition, report: &mut Report) {
    if !path.as_os_str().as_encoded_bytes().ends_with(b".cub") {
        let name = format!("the name {}", path.display());
        report.add(edition.refuses(&name).help("end it in lower-case `.cub`"));
    } else if path.file_name().is_some_and(|name| name == ".cub") {
        let message =
            format!("{} has no name before `.cub`, so most programs refuse it", path.display());
        report.add(Diagnostic::warning("bare-name", message).help("name it like `map.cub`"));
    }
}

#[cfg(test)]
mod tests;
