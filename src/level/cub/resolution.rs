//! The value of the `R` element.

use glam::UVec2;

use super::identifier::Identifier;
use super::{Reading, assume};
use crate::level::{MAX_PICTURE_SIDE, values};
use crate::source::{Diagnostic, Piece, Report};

pub(super) fn parse(
    value: Piece,
    reading: Reading,
    report: &mut Report,
) -> Result<UVec2, Diagnostic> {
    let example = format!("write it like `{}`", Identifier::Resolution.example());
    let fault = Diagnostic::error("bad-resolution", "`R` takes a width and a height");
    let (width, rest) = value.first_word();
    let (width, height) = match (joined(value), rest.first_word()) {
        (Some((width, height)), _) => {
            let meant = format!("`R {} {}`", width.text, height.text);
            if reading != Reading::Lenient {
                return Err(fault.at(value, "").help(format!("write {meant}")));
            }
            assume(report, format!("this is read as {meant}"), Some(value.into()));
            (width, height)
        }
        (_, (height, _)) if height.is_empty() => {
            return Err(fault.at(value, "only one value").help(example));
        }
        (_, (_, surplus)) if !surplus.is_empty() => {
            return Err(fault.at(surplus, "one too many").help(example));
        }
        (_, (height, _)) => (width, height),
    };
    let side = |word: Piece, name: &str| match values::whole_number(word, name)? {
        0 => Err(Diagnostic::error("bad-resolution", format!("the {name} must be above 0"))
            .at(word, "")
            .help(&example)),
        pixels => Ok(pixels),
    };
    let wanted = UVec2::new(side(width, "width")?, side(height, "height")?);
    let size = wanted.min(UVec2::splat(MAX_PICTURE_SIDE));
    if size != wanted {
        let message = format!("the resolution is above the limit of {MAX_PICTURE_SIDE} a side");
        report.add(
            Diagnostic::warning("resolution-clamped", message)
                .at(value, format!("read as {} {}", size.x, size.y)),
        );
    }
    Ok(size)
}

/// The two numbers of a value like `640x360` or `640, 360`.
fn joined(value: Piece) -> Option<(Piece, Piece)> {
    let is_number = |it: Piece| {
        (1..=10).contains(&it.text.len()) && it.text.bytes().all(|it| it.is_ascii_digit())
    };
    let (width, height) = ['x', 'X', '×', ','].into_iter().find_map(|it| value.split_once(it))?;
    Some((width.trim(), height.trim())).filter(|it| is_number(it.0) && is_number(it.1))
}
