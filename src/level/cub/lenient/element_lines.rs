//! Reading other projects' element lines: aliases, repeats, and more after a value than we expect.

use super::assume;
use crate::level::Vocabulary;
use crate::level::cub::elements::Elements;
use crate::level::cub::identifier::Identifier;
use crate::level::look::{after_texture, names_texture};
use crate::level::values::end_of_quotes;
use crate::source::{Piece, Report, quoted};

/// How a line names its element. A surer way wins, wherever its line is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Naming {
    Exact,
    Alias,
    /// One of a series, such as `NO1` and `NO2`.
    Numbered,
}

struct Line<'a> {
    word: Piece<'a>,
    value: Piece<'a>,
    /// What stood around the value, and was dropped.
    surplus: Option<Piece<'a>>,
}

pub(super) fn read<'a>(
    lines: &[Piece<'a>],
    vocabulary: &Vocabulary,
    elements: &mut Elements<'a>,
    ignored: &mut Report,
    report: &mut Report,
) {
    let (mut known, mut prose) = (Vec::new(), Vec::new());
    for &whole in lines {
        let line = Line::split(whole);
        match line.identify() {
            Some((_, Identifier::Definition)) => elements.read_line(whole, vocabulary, report),
            Some((naming, identifier)) => known.push((naming, identifier, line)),
            None if line.is_element() => {
                let message = format!("the unknown element {} is ignored", quoted(line.word.text));
                assume(ignored, message, Some(line.word.into()));
            }
            None => prose.push(whole.trim()),
        }
    }
    known.sort_by_key(|(naming, ..)| *naming);
    for (_, identifier, Line { word, value, surplus }) in known {
        let (name, place) = (identifier.spelling(), Some(word.into()));
        if elements.has(identifier) {
            assume(ignored, format!("`{name}` is given twice, and this one is ignored"), place);
        } else if let Err(fault) = elements.take(identifier, (word, value), vocabulary, report) {
            assume(report, format!("this line is ignored, since {}", fault.message), place);
        } else {
            if Identifier::spelt(word.text) != Some(identifier) {
                assume(report, format!("{} is read as `{name}`", quoted(word.text)), place);
            }
            if let Some(surplus) = surplus {
                let message = format!("only {} is read from this line", quoted(value.text));
                assume(report, message, Some(surplus.into()));
            }
        }
    }
    if let Some(&first) = prose.first() {
        let message = match prose.len() {
            1 => "this line is no element and no row, and is ignored".to_owned(),
            count => {
                format!("{count} lines like this are no elements and no rows, and are ignored")
            }
        };
        assume(ignored, message, Some(first.into()));
    }
}

impl<'a> Line<'a> {
    fn split(line: Piece<'a>) -> Self {
        let line = line.trim();
        let is_in_word = |it: char| it.is_alphanumeric() || it == '_';
        let mut end = line.text.find(|it| !is_in_word(it)).unwrap_or(line.text.len());
        if line.text[end..].starts_with(',') {
            // In `F220,100,0` the digits begin the value.
            end = line.text[..end].trim_end_matches(|it: char| it.is_ascii_digit()).len();
        }
        let rest = line.skip(end).trim();
        let rest = rest.skip(usize::from(rest.text.starts_with([':', '=']))).trim();
        let (value, surplus) = value_in(rest);
        Self { word: line.slice(0..end), value, surplus }
    }

    fn identify(&self) -> Option<(Naming, Identifier)> {
        let (word, has_texture) = (self.word.text, names_texture(self.value));
        let series = word.trim_end_matches(|it: char| it.is_ascii_digit());
        let alias = |word| Identifier::aliased(word, has_texture);
        let found = (Identifier::spelt(word).map(|it| (Naming::Exact, it)))
            .or_else(|| Some((Naming::Alias, alias(word).filter(|_| self.is_element())?)))
            .or_else(|| Some((Naming::Numbered, alias(series).filter(|_| has_texture)?)))?;
        // `S3 ./key.xpm` and `SP k ./key.xpm` are about other cells than `2`.
        let is_labelled = self
            .surplus
            .is_some_and(|it| it.text.len() == 1 && it.text.starts_with(char::is_alphabetic));
        let is_other_sprite =
            found.1 == Identifier::Sprite && (found.0 == Naming::Numbered || is_labelled);
        (!is_other_sprite).then_some(found)
    }

    /// Whether it is a keyword and a value, and not a sentence or a legend.
    fn is_element(&self) -> bool {
        let has_value = names_texture(self.value)
            || self.value.text.contains('/')
            || self.value.text.starts_with(|it: char| it.is_ascii_digit());
        !self.word.is_empty() && has_value
    }
}

/// The first texture, or all before any comment, and the first thing that is dropped for it.
fn value_in(text: Piece) -> (Piece, Option<Piece>) {
    // Nothing between quotes needs a guess.
    if let Some(end) = end_of_quotes(text.text) {
        return (text.slice(0..end), Some(text.skip(end).trim()).filter(|it| !it.is_empty()));
    }
    let (value, after) = after_texture(text);
    let (before, last) = value.last_word();
    if !names_texture(last) && !names_texture(value) {
        let comment = [" #", "\t#", " //", "\t//"].iter().filter_map(|it| text.text.find(it)).min();
        return comment
            .map_or((text, None), |at| (text.slice(0..at).trim(), Some(text.skip(at).trim())));
    }
    // A path can have spaces, but it does not begin with a lone letter or a colour.
    let is_in_colour = |it: char| it.is_ascii_digit() || ", \t".contains(it);
    let is_colour = before.text.contains(',') && before.text.chars().all(is_in_colour);
    let is_label = before.text.chars().count() == 1 || is_colour;
    let starts_afresh = last.text.starts_with("./") || last.text.starts_with("../");
    if !before.is_empty() && (is_label || starts_afresh) {
        return (last, Some(before));
    }
    (value, Some(after).filter(|after| !after.is_empty()))
}
