//! Sorting a scene's lines into elements, comments and the rows of its map.

use std::sync::Arc;

use super::Edition;
use super::elements::Elements;
use super::identifier::Identifier;
use crate::level::definitions::Definitions;
use crate::level::{MAX_MAP_SIDE, Vocabulary};
use crate::source::{Diagnostic, Piece, Report, Severity, Source};

pub(super) struct Sections<'a> {
    /// The map's lines, without trailing blanks. Reading stops one line past the limit.
    pub(super) rows: Vec<Piece<'a>>,
    /// The map's first line, or the end of the file if there is no map.
    pub(super) map_start: Piece<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Blank,
    Comment,
    Element,
    Row,
    Unknown,
}

pub(super) fn read<'a>(
    source: &'a Arc<Source>,
    strict: Option<Edition>,
    vocabulary: &Vocabulary,
    elements: &mut Elements<'a>,
    report: &mut Report,
) -> Sections<'a> {
    let mut rows: Vec<Piece> = Vec::new();
    // The first blank or comment line since the latest row. It is a fault only if more rows follow.
    let mut gap: Option<Piece> = None;
    let mut last_line = source.whole().end();
    for line in source.lines().map(Piece::trim_end) {
        if rows.len() > MAX_MAP_SIDE || report.is_full(Severity::Error) {
            break;
        }
        let kind = classify(line, &elements.definitions, !rows.is_empty() && gap.is_none());
        if kind != Kind::Blank {
            last_line = line;
        }
        if let (Kind::Comment, Some(edition)) = (kind, strict) {
            report.add(edition.refuses("comments").at(line.trim(), "").help("remove the line"));
        }
        match (kind, rows.first()) {
            (Kind::Blank | Kind::Comment, None) => {}
            (Kind::Blank | Kind::Comment, Some(_)) => gap = gap.or(Some(line)),
            (Kind::Element | Kind::Unknown, None) => elements.read_line(line, vocabulary, report),
            (Kind::Element, Some(&first_row)) => {
                report.add(element_after_map(line, first_row));
                elements.read_line(line, vocabulary, report);
            }
            (Kind::Unknown, Some(_)) if gap.is_some() || !line.text.contains(['0', '1']) => {
                let fault = Diagnostic::error("text-after-map", "there is text after the map");
                report.add(fault.at(line.trim(), "").help("the map comes last: remove this line"));
            }
            (Kind::Row | Kind::Unknown, _) => {
                if let Some(gap) = gap.take() {
                    report.add(gap_in_map(gap));
                }
                rows.push(line);
            }
        }
    }
    Sections { map_start: rows.first().map_or(last_line.end(), |row| row.trim()), rows }
}

/// Decides what kind of line this is. For an invalid line, it picks the kind that gives the most
/// helpful message.
fn classify(line: Piece, definitions: &Definitions, follows_row: bool) -> Kind {
    let (word, rest) = line.first_word();
    let is_defined = |symbol: char| definitions.get(symbol).is_some();
    let is_all_cells = || {
        let is_cell = |symbol: char| "012NSEWD \t".contains(symbol) || is_defined(symbol);
        line.text.chars().all(is_cell)
            && line.text.contains(|symbol| symbol == '0' || symbol == '1' || is_defined(symbol))
    };
    let is_mostly_cells = || {
        let may_be_element = line.text.contains([',', '/']) || word.text.starts_with('R');
        !may_be_element && word.text.matches(['0', '1']).count() * 2 > word.text.len()
    };
    if word.is_empty() {
        Kind::Blank
    } else if word.text.starts_with('#') || word.text.starts_with("//") {
        Kind::Comment
    } else if Identifier::spelt(word.text).is_some() {
        // `S 0 1` is a row with the player at its start, but `S 1` names a file.
        let may_be_row = follows_row
            || (word.text == "S" && rest.text.starts_with(['0', '1']) && rest.text.len() > 1);
        if may_be_row && is_all_cells() { Kind::Row } else { Kind::Element }
    } else if word.text.starts_with(|first: char| first.is_ascii_digit())
        || is_all_cells()
        || is_mostly_cells()
    {
        Kind::Row
    } else {
        Kind::Unknown
    }
}

fn element_after_map(line: Piece, first_row: Piece) -> Diagnostic {
    Diagnostic::error("element-after-map", "an element comes after the start of the map")
        .at(line.trim(), "")
        .at(first_row.trim(), "the map starts here")
        .help("the map comes last: move this line above it")
}

fn gap_in_map(line: Piece) -> Diagnostic {
    let what = if line.is_empty() { "an empty line" } else { "a comment" };
    Diagnostic::error("gap-in-map", format!("there is {what} inside the map"))
        .at(line, "the map goes on below")
        .with_surroundings()
        .help("remove this line")
}
