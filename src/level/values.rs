//! The values that level files spell out: numbers, colours, keywords and texture names.

use std::ops::RangeInclusive;

use super::{Rgb, TextureOrigin};
use crate::source::{Diagnostic, Piece, quoted, unknown_word};

/// Parses a number of digits only, however many. A value too large for the type saturates.
pub(crate) fn whole_number(word: Piece, what: &str) -> Result<u32, Diagnostic> {
    let fault = |message: String| Diagnostic::error("bad-number", message);
    if word.is_empty() {
        return Err(fault(format!("the {what} is missing")).at(word, "expected a whole number"));
    }
    let Some(stray) = word.find(|character| !character.is_ascii_digit()) else {
        return Ok(word.text.parse().unwrap_or(u32::MAX));
    };
    let (label, help) = match stray.text {
        "+" | "-" if word.text.starts_with(stray.text) => ("a sign", "remove the sign"),
        "." => ("a decimal point", "round it to a whole number"),
        " " | "\t" => {
            ("a blank inside the number", "remove what follows, or add the missing comma")
        }
        _ => ("not a digit", "use only the digits 0 to 9"),
    };
    Err(fault(format!("the {what} must be a whole number, not {}", quoted(word.text)))
        .at(stray, label)
        .help(help))
}

/// Parses a number within `range` that may have a fraction.
pub(super) fn decimal(
    word: Piece,
    what: &str,
    range: RangeInclusive<f32>,
) -> Result<f32, Diagnostic> {
    word.text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        let fault = Diagnostic::error(
            "bad-number",
            format!("the {what} must be a number from {} to {}", range.start(), range.end()),
        );
        fault.at(word, if word.is_empty() { "it is missing" } else { "" })
    })
}

/// Parses one of the `known` words, in any letter case.
pub(crate) fn keyword<T: Copy>(
    word: Piece,
    what: &str,
    known: &[(&str, T)],
) -> Result<T, Diagnostic> {
    let found = known.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.text));
    found
        .map(|&(_, value)| value)
        .ok_or_else(|| unknown_word(what, word, known.iter().map(|(name, _)| *name)))
}

/// Parses an id, which is exactly one word.
pub(super) fn single_word<'a>(value: Piece<'a>, what: &str) -> Result<&'a str, Diagnostic> {
    match value.first_word() {
        (word, _) if word.is_empty() => {
            Err(Diagnostic::error("missing-value", format!("the {what} is missing")).at(word, ""))
        }
        (_, surplus) if !surplus.is_empty() => {
            Err(Diagnostic::error("surplus-value", format!("the {what} is one word"))
                .at(surplus, "too much"))
        }
        (word, _) => Ok(word.text),
    }
}

/// Parses a colour, and returns it with the trimmed text after it.
pub(super) fn leading_colour(value: Piece) -> Result<(Rgb, Piece), Diagnostic> {
    // The colour ends with the first word after its last comma.
    let after_comma = value.skip(value.text.rfind(',').map_or(0, |comma| comma + 1)).trim();
    let (blue, rest) = after_comma.first_word();
    let length = value.text.len() - after_comma.text.len() + blue.text.len();
    Ok((colour(value.slice(0..length))?, rest))
}

/// Parses `r,g,b`, with any blanks around the commas.
pub(crate) fn colour(value: Piece) -> Result<Rgb, Diagnostic> {
    const EXAMPLE: &str = "write red, green and blue, such as `220,100,0`";
    let parts: Vec<Piece> = value.split(',').take(4).map(Piece::trim).collect();
    let [red, green, blue] = parts[..] else {
        let commas = value.text.matches(',').count();
        let fault = Diagnostic::error(
            "bad-colour",
            format!("a colour needs 2 commas, but this has {commas}"),
        );
        let numbers = value.text.split(|character: char| !character.is_ascii_digit());
        let numbers: Vec<&str> =
            numbers.filter(|number| (1..=3).contains(&number.len())).take(4).collect();
        return Err(fault.at(value, "").help(match numbers.len() {
            3 => format!("write it as `{}`", numbers.join(",")),
            _ => EXAMPLE.to_owned(),
        }));
    };
    let channel = |word: Piece, name: &str| {
        u8::try_from(whole_number(word, &format!("{name} value"))?).map_err(|_| {
            Diagnostic::error("bad-colour", format!("the {name} value is above 255"))
                .at(word, "too large")
                .help("each value runs from 0 to 255")
        })
    };
    Ok([channel(red, "red")?, channel(green, "green")?, channel(blue, "blue")?])
}

/// Parses a path, which may be quoted and may use backslashes.
pub(super) fn path(value: Piece) -> Result<String, Diagnostic> {
    const MAX_LENGTH: usize = 4096;
    match unquote(value.text).unwrap_or(value.text) {
        "" => Err(Diagnostic::error("bad-path", "the path is empty").at(value, "expected a path")),
        path if path.len() > MAX_LENGTH => Err(Diagnostic::error(
            "bad-path",
            format!("the path is longer than {MAX_LENGTH} bytes"),
        )
        .at(value, "")),
        path => Ok(path.replace('\\', "/")),
    }
}

/// Parses `builtin:NAME`, or a path.
pub(super) fn texture(value: Piece) -> Result<TextureOrigin, Diagnostic> {
    let path = path(value)?;
    Ok(match path.strip_prefix("builtin:") {
        Some(name) => TextureOrigin::Builtin(name.to_owned()),
        None => TextureOrigin::File(path),
    })
}

const QUOTES: [char; 2] = ['"', '\''];

pub(super) fn unquote(text: &str) -> Option<&str> {
    QUOTES.into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote))
}

/// The offset past the closing quote of a text that begins in quotes and may go on after them.
pub(super) fn end_of_quotes(text: &str) -> Option<usize> {
    let quote = text.chars().next().filter(|it| QUOTES.contains(it))?;
    let ends_word = |end: &usize| text[*end..].chars().next().is_none_or(char::is_whitespace);
    text.match_indices(quote).skip(1).map(|(at, _)| at + 1).find(ends_word)
}
