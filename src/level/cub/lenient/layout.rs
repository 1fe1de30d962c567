//! Telling the rows of a map from the elements, legends and prose around it.

use std::ops::Range;
use std::sync::Arc;

use crate::level::cub::identifier::Identifier;
use crate::level::look::names_texture;
use crate::source::{Diagnostic, Piece, Source};

/// The limit on lines that are not empty. It is far above the tallest map with all its textures.
const MAX_LINES: usize = 100_000;
/// The fewest rows that can enclose a floor.
const MIN_ROWS: usize = 3;

#[derive(Default)]
pub(super) struct Layout<'a> {
    pub(super) rows: Vec<Piece<'a>>,
    /// The empty lines among the rows. Several in a row count as one.
    pub(super) gaps: Vec<Piece<'a>>,
    /// All but the rows, the comments and the empty lines.
    pub(super) other_lines: Vec<Piece<'a>>,
    pub(super) first_after_map: Option<Piece<'a>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Empty,
    Comment,
    /// It has a path, or a keyword and a value, and so it is never a row.
    Setting,
    /// It is mostly the usual cells.
    Row,
    /// It is a row if it lies between rows, or closes them.
    Doubtful,
}

pub(super) fn find(source: &Arc<Source>) -> Result<Layout<'_>, Diagnostic> {
    let mut lines: Vec<(Piece, Kind)> = Vec::new();
    for line in source.lines().map(Piece::trim_end) {
        if lines.len() == MAX_LINES {
            let message = format!("the scene has more than the limit of {MAX_LINES} lines");
            return Err(Diagnostic::error("too-many", message).at(line, "past the limit"));
        }
        if !line.is_empty() || lines.last().is_some_and(|last| last.1 != Kind::Empty) {
            lines.push((line, classify(line)));
        }
    }
    let parts = parts(&lines);
    let map = parts.first().zip(parts.last()).map_or(0..0, |(first, last)| first.start..last.end);
    let mut is_in_part = vec![false; lines.len()];
    parts.into_iter().for_each(|part| is_in_part[part].fill(true));

    let mut layout = Layout::default();
    for (index, (line, kind)) in lines.into_iter().enumerate() {
        let follows_gap = layout.rows.last().is_some_and(|row| row.is_empty());
        match kind {
            Kind::Empty if map.contains(&index) && !follows_gap => {
                layout.gaps.push(line);
                layout.rows.push(line);
            }
            Kind::Empty | Kind::Comment => {}
            Kind::Row if map.contains(&index) => layout.rows.push(line),
            _ if is_in_part[index] => layout.rows.push(line),
            Kind::Doubtful if line.text.trim_start().starts_with(['#', '/']) => {}
            _ => {
                let is_after_map = index >= map.end && !map.is_empty();
                layout.first_after_map = layout.first_after_map.or(is_after_map.then_some(line));
                layout.other_lines.push(line);
            }
        }
    }
    Ok(layout)
}

fn classify(line: Piece) -> Kind {
    let (word, rest) = line.first_word();
    let symbols = || line.text.chars().filter(|symbol| !symbol.is_whitespace());
    let is_gapped = || line.words().all(|word| word.text.chars().count() == 1);
    let has_keyword = || {
        let is_keyword = word.text.chars().all(|it| it.is_alphabetic() || "_:".contains(it));
        // `X   N X` has spaces for floor, but `R 1920 1080` and `FOV 90` end in numbers.
        let is_value = |it: char| it.is_ascii_digit() || " \t,.x".contains(it);
        is_keyword && !rest.is_empty() && rest.text.chars().all(is_value) && !is_gapped()
    };
    // A path need not end like an image's, as in `NO ./01`.
    let has_path = || {
        line.words().any(names_texture)
            || Identifier::spelt(word.text).is_some() && rest.text.contains(['/', '.'])
    };
    let is_mostly_cells = || {
        let usual = symbols().filter(|it| it.is_ascii_digit() || "NSEWD".contains(*it)).count();
        symbols().any(|symbol| symbol.is_ascii_digit()) && 2 * usual >= symbols().count()
    };
    let is_walled = || [symbols().next(), symbols().next_back()] == [Some('1'); 2];
    if word.is_empty() {
        Kind::Empty
    } else if word.text.starts_with('#') || word.text.starts_with("//") {
        // Some projects build their walls of `#`.
        match rest.is_empty() && word.text.ends_with(['#', '1']) && word.text.len() > 2 {
            true if word.text.ends_with('#') && is_mostly_cells() => Kind::Row,
            true => Kind::Doubtful,
            false => Kind::Comment,
        }
    } else if has_path() || has_keyword() || is_colour_line(line) {
        Kind::Setting
    } else if is_mostly_cells() || is_walled() {
        Kind::Row
    } else {
        Kind::Doubtful
    }
}

/// Whether it is like `F220,100,0` or `F 220,100,0 # sand`. A comma can be a cell too.
fn is_colour_line(line: Piece) -> bool {
    line.trim().text.starts_with(char::is_alphabetic) && line.text.matches(',').count() >= 2
}

/// The ranges of lines that could each be a closed map.
fn parts(lines: &[(Piece, Kind)]) -> Vec<Range<usize>> {
    let mut parts = Vec::new();
    let mut start = 0;
    for run in lines.split(|line| matches!(line.1, Kind::Empty | Kind::Setting)) {
        let is_row = |line: &(Piece, Kind)| line.1 == Kind::Row;
        if let (Some(mut top), Some(mut bottom)) =
            (run.iter().position(is_row), run.iter().rposition(is_row))
        {
            // A wall of unusual cells does not look like a row, but the floor beside it needs one.
            let is_open = |at: usize| run[at].0.text.contains(['0', 'N', 'S', 'E', 'W']);
            let is_doubtful = |at: usize| run.get(at).is_some_and(|it| it.1 == Kind::Doubtful);
            while top > 0 && is_open(top) && is_doubtful(top - 1) {
                top -= 1;
            }
            while is_open(bottom) && is_doubtful(bottom + 1) {
                bottom += 1;
            }
            if bottom + 1 - top >= MIN_ROWS {
                parts.push(start + top..start + bottom + 1);
            }
        }
        start += run.len() + 1;
    }
    // A line like `MP40` can pass for a row, and its neighbours for walls. Three of them cannot.
    let is_certain = |part: &Range<usize>| {
        lines[part.clone()].iter().filter(|line| line.1 == Kind::Row).count() >= MIN_ROWS
    };
    if parts.iter().any(is_certain) {
        parts.retain(is_certain);
    }
    parts
}
