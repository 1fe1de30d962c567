//! For tests: reading back the text that quads show.

use glam::{UVec2, Vec2};

use crate::scene::{Fill, Quad};
use crate::ui::stamps::character_of;

/// A line without its spaces, and the corners of its ink.
#[derive(Debug)]
pub(crate) struct Line {
    pub(crate) text: String,
    pub(crate) low: Vec2,
    pub(crate) high: Vec2,
}

/// A line's ink is a run of quads, and the next line's shadows end it.
pub(crate) fn lines(quads: &[Quad]) -> Vec<Line> {
    let read = Vec::from_iter(quads.iter().map(|quad| match &quad.fill {
        Fill::Stamp(stamp) => Some((character_of(stamp)?, quad)),
        _ => None,
    }));
    let runs = read.split(Option::is_none).filter(|run| !run.is_empty());
    let line = |run: &[Option<(char, &Quad)>]| {
        let letters = || run.iter().flatten();
        Line {
            text: letters().map(|(character, _)| character).collect(),
            low: letters().fold(Vec2::MAX, |low, (_, quad)| low.min(quad.low)),
            high: letters().fold(Vec2::MIN, |high, (_, quad)| high.max(quad.high)),
        }
    };
    runs.map(line).collect()
}

/// The first line that has `words` in it.
pub(crate) fn find(quads: &[Quad], words: &str) -> Option<Line> {
    lines(quads).into_iter().find(|line| line.text.contains(&words.replace(' ', "")))
}

pub(crate) fn spells(quads: &[Quad], words: &str) -> bool {
    find(quads, words).is_some()
}

/// Checks that every line is within the picture, and that none touches another.
#[track_caller]
pub(crate) fn assert_legible(quads: &[Quad], picture: UVec2) {
    let lines = lines(quads);
    assert!(!lines.is_empty());
    for (index, line) in lines.iter().enumerate() {
        let is_within = line.low.min_element() >= 0.0 && line.high.cmple(picture.as_vec2()).all();
        assert!(is_within, "{line:?} in {picture}");
        for other in &lines[..index] {
            let overlaps = line.low.max(other.low).cmplt(line.high.min(other.high)).all();
            assert!(!overlaps, "{line:?} and {other:?} in {picture}");
        }
    }
}
