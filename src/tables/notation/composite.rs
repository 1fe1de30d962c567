//! Vectors, quaternions and colours: one cell that becomes a record.

use std::sync::LazyLock;

use super::Scalar;
use super::scalar::widen;
use crate::source::{Diagnostic, quoted};
use crate::tables::name::Name;
use crate::tables::suggest::suggest;
use crate::tables::value::Value;

/// How far a quaternion's length may be from 1.
const QUATERNION_TOLERANCE: f64 = 1e-4;

static AXES: LazyLock<[Name; 4]> = LazyLock::new(|| ["X", "Y", "Z", "W"].map(Name::new));
static CHANNELS: LazyLock<[Name; 4]> = LazyLock::new(|| ["R", "G", "B", "A"].map(Name::new));

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::tables) enum Composite {
    Vector(usize, Scalar),
    Quaternion,
    Colour,
    ByteColour,
}

impl Composite {
    pub(in crate::tables) const NAMED: [(&str, Self); 9] = [
        ("vec2f", Self::Vector(2, Scalar::Float)),
        ("vec3f", Self::Vector(3, Scalar::Float)),
        ("vec4f", Self::Vector(4, Scalar::Float)),
        ("vec2i", Self::Vector(2, Scalar::Int)),
        ("vec3i", Self::Vector(3, Scalar::Int)),
        ("vec4i", Self::Vector(4, Scalar::Int)),
        ("quat", Self::Quaternion),
        ("color", Self::Colour),
        ("color32", Self::ByteColour),
    ];

    pub(in crate::tables) fn members(self) -> &'static [Name] {
        match self {
            Self::Vector(count, _) => &AXES[..count],
            Self::Quaternion => &*AXES,
            Self::Colour | Self::ByteColour => &*CHANNELS,
        }
    }

    /// Reads a cell as its components, perhaps with a warning about them.
    pub(in crate::tables) fn parse(
        self,
        text: &str,
    ) -> Result<(Vec<Value>, Option<Diagnostic>), Diagnostic> {
        let components = match (self, text.to_ascii_lowercase().as_str()) {
            (Self::Vector(count, scalar), "zero") => vec![scalar.parse("0")?; count],
            (Self::Vector(count, scalar), "one") => vec![scalar.parse("1")?; count],
            (Self::Vector(count, scalar), _) => tuple(text, scalar, count, count)?,
            (Self::Quaternion, "identity") => [0.0, 0.0, 0.0, 1.0].map(Value::Real).into(),
            (Self::Quaternion, _) => return quaternion(text),
            (_, word) if !word.contains(',') => {
                colour_word(text, word)?.map(|it| self.channel(it)).into()
            }
            _ => self.colour_tuple(text)?,
        };
        Ok((components, None))
    }

    fn channel(self, byte: u8) -> Value {
        match self {
            Self::ByteColour => Value::Integer(byte.into()),
            _ => Value::Real(widen(f32::from(byte) / 255.0)),
        }
    }

    fn colour_tuple(self, text: &str) -> Result<Vec<Value>, Diagnostic> {
        let is_bytes = self == Self::ByteColour;
        let refuse = |code| {
            Diagnostic::error(
                code,
                format!("{} is not made of integers from 0 to 255", quoted(text)),
            )
        };
        if is_bytes && text.contains('.') {
            return Err(refuse("bad-value").help("the type `color` takes fractions"));
        }
        let mut channels = tuple(text, if is_bytes { Scalar::Int } else { Scalar::Float }, 3, 4)?;
        if is_bytes && !channels.iter().all(|each| matches!(each, Value::Integer(0..=255))) {
            return Err(refuse("overflow"));
        }
        channels.resize(4, self.channel(255));
        Ok(channels)
    }
}

pub(in crate::tables) fn without_parentheses(text: &str) -> &str {
    text.strip_prefix('(').and_then(|inside| inside.strip_suffix(')')).unwrap_or(text)
}

fn tuple(text: &str, scalar: Scalar, least: usize, most: usize) -> Result<Vec<Value>, Diagnostic> {
    let parts = without_parentheses(text).split(',');
    let count = parts.clone().count();
    if !(least..=most).contains(&count) {
        let wanted = if least == most { most.to_string() } else { format!("{least} or {most}") };
        let message = format!("{} needs {wanted} components, and has {count}", quoted(text));
        return Err(Diagnostic::error("part-count", message));
    }
    parts.map(|part| scalar.parse(part.trim())).collect()
}

fn quaternion(text: &str) -> Result<(Vec<Value>, Option<Diagnostic>), Diagnostic> {
    let components = tuple(text, Scalar::Float, 4, 4)?;
    let square = |each: &Value| if let Value::Real(part) = each { part * part } else { 0.0 };
    let length = components.iter().map(square).sum::<f64>().sqrt();
    if length == 0.0 {
        return Err(Diagnostic::error("bad-value", "a quaternion of length 0 is no rotation")
            .help("write `identity`"));
    }
    let warning = ((length - 1.0).abs() > QUATERNION_TOLERANCE).then(|| {
        Diagnostic::warning("quaternion-length", format!("the length is {length:.5}, and not 1"))
    });
    Ok((components, warning))
}

/// A colour by name or in hexadecimal. `word` is `text` in lower case.
fn colour_word(text: &str, word: &str) -> Result<[u8; 4], Diagnostic> {
    let is_hex = |digits: &str, lengths: &[usize]| {
        lengths.contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
    };
    let names = csscolorparser::NAMED_COLORS.keys().map(|name| name.as_str());
    // The crate reads much more of CSS than the notation has, so it only gets what is allowed.
    let css = match (word.strip_prefix('#'), word.strip_prefix("0x")) {
        (Some(digits), _) if is_hex(digits, &[3, 4, 6, 8]) => Some(digits),
        (_, Some(digits)) if is_hex(digits, &[6, 8]) => Some(digits),
        _ => names.clone().chain(["transparent"]).find(|name| *name == word),
    };
    css.and_then(|css| csscolorparser::parse(css).ok()).map(|it| it.to_rgba8()).ok_or_else(|| {
        let fault = Diagnostic::error("bad-value", format!("{} is not a colour", quoted(text)))
            .note("a colour is `(r, g, b)`, `#RGB`, `#RRGGBB`, `0xRRGGBB` or a CSS name");
        suggest(fault, word, names)
    })
}
