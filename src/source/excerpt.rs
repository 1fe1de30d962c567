//! Cutting a file's lines down to something that is safe to show in a terminal.

use std::ops::Range;

use super::Place;

pub(crate) const TAB_STOP: usize = 4;
/// How many columns of a long line are shown.
const WINDOW: usize = 96;
const CUT: char = '…';

/// A few lines around a place: tabs expanded, controls replaced, and long lines cut alike.
pub(super) struct Excerpt {
    pub(super) text: String,
    pub(super) first_line: usize,
    /// The bytes of `text` to underline.
    pub(super) marked: Range<usize>,
}

impl Excerpt {
    pub(super) fn new(place: &Place, lines_around: usize) -> Self {
        let start = place.line_start();
        let (earlier, rest) = place.file_text().split_at(start);
        let mut onward = rest.split_terminator('\n');
        let line = onward.next().unwrap_or("");
        let above: Vec<&str> = earlier.split_terminator('\n').rev().take(lines_around).collect();

        let column_of = |byte: usize| shown(&line[..(byte - start).min(line.len())]).count();
        let (from, to) = (column_of(place.bytes.start), column_of(place.bytes.end));
        let left = if from < WINDOW - 8 { 0 } else { from - WINDOW / 2 };

        let mut text: String = above.iter().rev().map(|line| window(line, left) + "\n").collect();
        let visible = window(line, left);
        let byte_of = |column: usize| {
            let offset = visible.char_indices().nth(column - left).map(|(offset, _)| offset);
            text.len() + offset.unwrap_or(visible.len())
        };
        let marked = byte_of(from)..byte_of(to);
        text += &visible;
        text.extend(onward.take(lines_around).map(|line| format!("\n{}", window(line, left))));
        Self { text, first_line: place.line_and_column().0 - above.len(), marked }
    }
}

fn window(line: &str, left: usize) -> String {
    let mut visible: Vec<char> = shown(line).skip(left).take(WINDOW + 1).collect();
    if let Some(overflow) = visible.get_mut(WINDOW) {
        *overflow = CUT;
    }
    if let Some(first) = visible.first_mut().filter(|_| left > 0) {
        *first = CUT;
    }
    visible.into_iter().collect()
}

fn shown(line: &str) -> impl Iterator<Item = char> {
    let mut column = 0;
    line.chars().flat_map(move |character| {
        let (shown, count) = match character {
            '\t' => (' ', TAB_STOP - column % TAB_STOP),
            other => (visible(other), 1),
        };
        column += count;
        std::iter::repeat_n(shown, count)
    })
}

/// Replaces any character that could control a terminal, or be invisible in it, with a symbol.
fn visible(character: char) -> char {
    const CONTROL_PICTURES: u32 = 0x2400;
    match character {
        '\0'..='\x1f' => char::from_u32(CONTROL_PICTURES + character as u32).unwrap_or('\u{fffd}'),
        '\x7f'..='\u{9f}'
        | '\u{61c}'
        | '\u{200b}'..='\u{200f}'
        | '\u{2028}'..='\u{202e}'
        | '\u{2060}'..='\u{2069}'
        | '\u{feff}' => '\u{fffd}',
        other => other,
    }
}

/// `text` with no control characters left in it.
pub(crate) fn printable(text: &str) -> String {
    text.chars().map(visible).collect()
}

/// JSON with the same meaning, and with every character that [`printable`] would replace escaped.
pub(crate) fn printable_json(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for character in json.chars() {
        // JSON has escaped the controls below a space already, except as its own white space.
        match character < ' ' || visible(character) == character {
            true => escaped.push(character),
            false => escaped += &format!("\\u{:04x}", character as u32),
        }
    }
    escaped
}

/// `text` in backticks, cut short if it is long, for use inside a message.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(WINDOW) {
        Some((end, _)) => format!("`{}{CUT}`", &text[..end]),
        None => format!("`{text}`"),
    }
}
