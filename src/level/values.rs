//! The values that level files spell out: whole numbers, colours and texture names.

use super::{Rgb, TextureOrigin};
use crate::source::{Diagnostic, Piece, quoted};

/// Digits only, however many; a value too large for the type saturates.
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

/// `r,g,b`, with any blanks around the commas.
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

/// `builtin:NAME`, or a path, which may be quoted and may use backslashes.
pub(crate) fn texture(value: Piece) -> Result<TextureOrigin, Diagnostic> {
    const LONGEST_PATH: usize = 4096;
    let name = unquote(value.text).unwrap_or(value.text);
    if name.is_empty() {
        return Err(Diagnostic::error("bad-path", "the texture's path is empty")
            .at(value, "expected a path"));
    }
    if name.len() > LONGEST_PATH {
        return Err(Diagnostic::error(
            "bad-path",
            format!("the path is longer than {LONGEST_PATH} bytes"),
        )
        .at(value, ""));
    }
    Ok(match name.strip_prefix("builtin:") {
        Some(builtin) => TextureOrigin::Builtin(builtin.to_owned()),
        None => TextureOrigin::File(name.replace('\\', "/")),
    })
}

pub(super) fn unquote(text: &str) -> Option<&str> {
    ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote))
}
